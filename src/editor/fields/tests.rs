use super::*;
use crate::scene::{LinkEntry, Scene};

fn file(text: &str) -> SceneFile {
    SceneFile::parse(text).unwrap()
}

fn subjects_of(file: &SceneFile) -> Vec<Subject> {
    let mut subjects = vec![Subject::Title, Subject::Laws, Subject::World, Subject::View];
    subjects.splice(..0, Item::all(file).map(Subject::Object));
    // A link can only be fastened to what is in its place.
    subjects.sort_by_key(|subject| matches!(subject, Subject::Object(Item::Link(_))));
    for (slider, entry) in file.sliders.iter().enumerate() {
        subjects.push(Subject::Slider(slider));
        subjects.extend((0..entry.drives.len()).map(|drive| Subject::Drive { slider, drive }));
    }
    subjects
}

#[test]
fn every_field_of_the_format_can_be_typed_in() {
    assert_can_be_typed_in(file(include_str!("../../../tests/fixtures/every-field.ron")));
}

#[test]
fn so_can_those_of_bodies_and_joints() {
    assert_can_be_typed_in(file(include_str!("../../../tests/fixtures/machines.ron")));
}

fn assert_can_be_typed_in(wanted: SceneFile) {
    let mut typed = SceneFile {
        balls: vec![<_>::default(); wanted.balls.len()],
        grids: vec![<_>::default(); wanted.grids.len()],
        rings: vec![<_>::default(); wanted.rings.len()],
        lines: vec![
            file("(lines: [(from: (0, 0), to: (1, 0))])").lines.remove(0);
            wanted.lines.len()
        ],
        links: wanted
            .links
            .iter()
            .map(|link| match link {
                LinkEntry::Hinge { .. } => r#"(links: [Hinge(a: "", b: "", at: (0, 0))])"#,
                _ => "(links: [Rod(a: Point(0, 0), b: Point(0, 0))])",
            })
            .map(|text| file(text).links.remove(0))
            .collect(),
        player: wanted.player.as_ref().map(|_| <_>::default()),
        parts: wanted
            .parts
            .iter()
            .map(|part| file(&format!("(parts: [{}()])", part.word())).parts.remove(0))
            .collect(),
        ..SceneFile::default()
    };
    for (place, slider) in wanted.sliders.iter().enumerate() {
        add_slider(&mut typed);
        slider.drives.iter().for_each(|_| add_drive(&mut typed, place));
    }

    for subject in subjects_of(&wanted) {
        // A line is typed in the way that it is written.
        let is_typed = |name: &str| match subject {
            Subject::Object(Item::Line(place)) if wanted.lines[place].center.is_some() => {
                !["From", "To"].contains(&name)
            }
            _ => true,
        };
        for row in read(&wanted, &[subject]).into_iter().filter(|row| is_typed(row.label.name)) {
            for (cell, Cell { value, .. }) in row.cells.into_iter().enumerate() {
                write(&mut typed, &[subject], &Entry { row: row.label.name, cell, value });
            }
        }
    }
    assert_eq!(typed.to_text(), wanted.to_text());
}

#[test]
fn several_objects_show_what_they_share_and_take_one_value() {
    let mut scene = file(
        "(balls: [(pos: (1, 2), bounce: 0.5), (pos: (3, 2))], lines: [(center: (0, 0), length: 1)])",
    );
    let all: Vec<_> = Item::all(&scene).map(Subject::Object).collect();
    let names: Vec<_> = read(&scene, &all).iter().map(|row| row.label.name).collect();
    assert_eq!(names, ["Spin", "Bounce", "Friction", "Colour", "Static friction", "Note"]);

    let position = read(&scene, &all[..2]).remove(0);
    assert_eq!([position.cells[0].mixed, position.cells[1].mixed], [true, false]);
    write(
        &mut scene,
        &all[..2],
        &Entry { row: "Position", cell: 1, value: Value::Number(Some(7.0)) },
    );
    let places: Vec<_> = scene.balls.iter().map(|ball| ball.pos.unwrap().0.to_array()).collect();
    assert_eq!(places, [[1.0, 7.0], [3.0, 7.0]]);
}

#[test]
fn a_new_name_is_used_wherever_the_old_one_was() {
    let text = include_str!("../../../tests/fixtures/every-field.ron");
    let mut scene = file(text);
    let entry = Entry { row: "Name", cell: 0, value: Value::Text("rose".into()) };
    write(&mut scene, &[Subject::Object(Item::Ball(0))], &entry);
    assert_eq!(scene, file(&text.replace("\"red", "\"rose")));
    assert!(Scene::from_file(scene).is_ok());
}

#[test]
fn a_new_length_moves_the_start_of_the_balls_on_that_rod_and_of_no_others() {
    let pendulums = |pos: &str, length: &str| {
        file(&format!(
            r#"(balls: [(name: "a", pos: {pos}), (name: "b", pos: (9, -4))],
                links: [Rod(a: Point(0, 0), b: Ball("a"), {length}),
                        Rod(a: Point(9, 0), b: Ball("b"), length: 2)])"#
        ))
    };
    let mut scene = pendulums("(3, -4)", "");
    let entry = Entry { row: "Rest length", cell: 0, value: Value::Number(Some(1.0)) };
    write(&mut scene, &[Subject::Object(Item::Link(0))], &entry);
    assert_eq!(scene, pendulums("(0.6, -0.8)", "length: 1"));
}

#[test]
fn a_velocity_can_be_typed_as_a_speed_and_a_direction_in_either_order() {
    let ball = [Subject::Object(Item::Ball(0))];
    for typed in [[("Speed", 10.0), ("Direction", 30.0)], [("Direction", 30.0), ("Speed", 10.0)]] {
        let mut scene = file("(balls: [(pos: (0, 0))])");
        for (row, number) in typed {
            write(&mut scene, &ball, &Entry { row, cell: 0, value: Value::Number(Some(number)) });
        }
        let vel = scene.balls[0].vel.0;
        assert!((vel.x - 75f64.sqrt()).abs() < 1e-11 && vel.y == 5.0, "{vel}");
        for (name, number) in typed {
            let row = read(&scene, &ball).into_iter().find(|row| row.label.name == name).unwrap();
            assert_eq!(row.cells[0].value, Value::Number(Some(number)));
        }
    }
}

#[test]
fn a_rare_row_is_folded_away_until_it_is_used() {
    let scene = file("(balls: [(pos: (0, 0)), (pos: (1, 0), charge: 2)])");
    let is_folded = |ball| {
        let rows = read(&scene, &[Subject::Object(Item::Ball(ball))]);
        rows.into_iter().find(|row| row.label.name == "Charge").unwrap().folded
    };
    assert_eq!([0, 1].map(is_folded), [true, false]);
}
