//! Pieces of the shelf, marbles from names, drawings, and what comes along with a copy.

use super::*;
use crate::editor::marbles::names_in;
use crate::editor::shelf::Piece;
use crate::picture::Region;
use crate::scene::PartEntry;
use crate::world::World;

const TALL: &str = "(world: (bounce: 0.3, friction: 0.2, walls: (min: (0, 0), max: (9, 14))))";
const VIEW: Region = Region { min: DVec2::ZERO, max: DVec2::splat(10.0) };

impl Bench {
    fn add_marbles(&mut self, list: &str) -> &mut Self {
        self.editor.add_marbles(&names_in(list).unwrap(), VIEW);
        self
    }

    fn add_piece(&mut self, piece: &Piece) -> Region {
        let piece = self.editor.fitted(piece).unwrap();
        let place = self.editor.stack_piece(&piece, VIEW, POINT);
        assert_eq!(self.editor.take_complaint(), None);
        place
    }

    fn import(&mut self, inside: &str) -> Result<(), String> {
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99">{inside}</svg>"#
        );
        self.editor.add_drawing(svg.as_bytes(), VIEW, POINT)
    }
}

#[test]
fn eight_marbles_get_through_every_piece_of_the_shelf() {
    for piece in Piece::built_in() {
        let mut bench = Bench::new(TALL);
        let bottom = bench.add_marbles("a, b, c, d, e, f, g, h").add_piece(&piece).min.y;
        // Marbles that lie about on the floor would only take time.
        let drain = SceneFile::parse("(parts: [Drain(from: (0, 1), to: (9, 1))])").unwrap();
        assert!(bottom > 1.0);
        bench.editor.make("adding a drain", |file| file.parts.extend(drain.parts));
        let mut world = World::new(bench.editor.document().scene());
        let mut ticks = (0..20 * 60).map(|_| {
            world.step();
            world.balls().all(|ball| ball.fixed)
        });
        assert!(ticks.any(|are_through| are_through), "{}", piece.file.name);
    }
}

#[test]
fn a_second_gate_has_a_name_and_a_rule_of_its_own_which_go_when_it_does() {
    let (mut bench, gate) = (Bench::new(TALL), &Piece::built_in()[0]);
    assert!(bench.add_piece(gate).min.y > bench.add_piece(gate).max.y);
    let rules = |text: &str| SceneFile::parse(&format!("(rules: [{text}])")).unwrap().rules;
    let [first, second] =
        ["gate", "gate2"].map(|it| format!("(when: At(1), then: [Remove({it:?})]),"));
    assert_eq!(bench.editor.file().rules, rules(&(first.clone() + &second)));
    bench.editor.delete();
    assert_eq!(bench.editor.file().rules, rules(&first));
    assert!(bench.editor.take_complaint().unwrap().starts_with("1 rule"));
}

#[test]
fn a_tall_box_grows_for_its_pieces_and_its_finish_stays_below_them() {
    let mut bench = Bench::new(
        "(world: (walls: (min: (0, 0), max: (9, 14))), parts: [Finish(from: (0, 2), to: (9, 2))])",
    );
    let pegs = &Piece::built_in()[1];
    let lowest = [(); 4].map(|()| bench.add_piece(pegs).min.y)[3];
    let (_, finish) = room::end_of_course(bench.editor.file()).unwrap();
    assert!(finish < lowest && lowest < 0.0);
    assert!((finish - bench.editor.file().world.walls.unwrap().min.0.y - 2.0).abs() < 1e-9);
}

#[test]
fn a_piece_of_ones_own_is_one_group_in_the_size_of_the_scene_that_it_goes_to() {
    let mut bench = Bench::new("(lines: [(from: (0, 0), to: (2, 0)), (from: (0, 1), to: (2, 1))])");
    bench.editor.select_all();
    let piece = Piece::parse(&bench.editor.shelved("Mine").unwrap()).unwrap();
    let mut small = Editor::new(Scene::parse("()").unwrap().into(), Models::suiting(0.025, 1.0));
    small.add_piece(&small.fitted(&piece).unwrap(), DVec2::ZERO, POINT / 10.0);
    let wanted = "(lines: [(from: (-0.1, -0.05), to: (0.1, -0.05), group: 1),
                           (from: (-0.1, 0.05), to: (0.1, 0.05), group: 1)])";
    assert_eq!(small.file(), &SceneFile::parse(wanted).unwrap());
}

#[test]
fn names_are_read_as_they_are_typed_or_copied_from_a_spreadsheet() {
    for list in ["Ada Lo, Bo,,", "Ada Lo\r\n\r\n Bo \r\n", "Ada Lo\tBo\n", "Ada\tLo\nBo\t\n"] {
        assert_eq!(names_in(list).unwrap(), ["Ada Lo", "Bo"], "{list:?}");
    }
    assert_eq!(names_in("\"Lo, Ada\"; Bo").unwrap(), ["Lo, Ada", "Bo"]);
    assert!(names_in(&"a,".repeat(501)).unwrap_err().contains("500"));
    assert!(names_in(&"a".repeat(41)).unwrap_err().contains("40"));
}

#[test]
fn marbles_differ_in_name_and_colour_fit_under_the_ceiling_and_change_places() {
    let mut bench = Bench::new(TALL);
    let balls = bench.add_marbles(&"Bo, world,".repeat(100)).editor.file().balls.clone();
    let names: Vec<_> = balls.iter().filter_map(|ball| ball.name.as_deref()).collect();
    assert_eq!(names[..3], ["Bo", "world 2", "Bo 2"]);
    for (nth, ball) in balls.iter().enumerate() {
        let at = ball.pos.unwrap().0;
        assert!(
            Region::between(dvec2(0.0, 10.5), dvec2(9.0, 14.0)).grown(-ball.radius).contains(at)
        );
        for other in &balls[..nth] {
            assert!(
                other.color != ball.color && other.pos.unwrap().0.distance(at) > 2.0 * ball.radius
            );
        }
    }
    bench.editor.arrange(Arrangement::Shuffle, POINT);
    let shuffled = &bench.editor.file().balls;
    assert!(
        *shuffled != balls && balls.iter().all(|was| shuffled.iter().any(|is| is.pos == was.pos))
    );
}

#[test]
fn a_pasted_ball_brings_its_picture_and_a_deleted_one_takes_it_along() {
    let scene = |data: &str| {
        let text =
            format!(r#"(balls: [(picture: "face")], pictures: [(name: "face", data: "{data}")])"#);
        SceneFile::parse(&text).unwrap()
    };
    let (mut file, first) = (scene("ours"), Items::from([Item::Ball(0)]));
    for data in ["ours", "theirs"] {
        clipboard::merge(&mut file, clipboard::extract(&scene(data), &first));
    }
    let worn: Vec<_> = file.balls.iter().filter_map(|ball| ball.picture.as_deref()).collect();
    assert_eq!(worn, ["face", "face", "face2"]);
    assert_eq!(file.pictures[1].data, scene("theirs").pictures[0].data);
    names::remove(&mut file, &Items::from([Item::Ball(0), Item::Ball(2)]));
    assert_eq!(file, scene("ours"));
}

#[test]
fn notes_and_groups_are_looks_but_a_name_that_leaves_its_family_is_not() {
    let scene = |ball: &str| {
        let rules = r#"rules: [(when: Hit("peg*", "*"), then: [Melody])]"#;
        SceneFile::parse(&format!("(balls: [({ball})], {rules})")).unwrap()
    };
    let is_look = |ball| looks::are_all_that_differs(&scene(r#"name: "peg1""#), &scene(ball));
    assert!(is_look(r#"name: "peg2", note: "C4", group: 3"#) && !is_look(r#"name: "post""#));
}

#[test]
fn a_drawing_is_fitted_the_right_way_up_with_its_transforms_and_shapes() {
    let mut bench = Bench::new("()");
    let drawing = r##"<rect width="99" height="99" fill="white"/>
        <path d="M0 0 L47 0 L94 0 L94 94" fill="none" stroke="#ff0000" stroke-width="2"/>
        <g transform="translate(20 60) scale(2)"><circle r="5"/><path d="M9 0 h9" stroke="black"/></g>"##;
    bench.import(drawing).unwrap();
    bench.has(
        r##"(lines: [(from: (4.1, 3.7), to: (5.9, 3.7), thickness: 0.2, group: 1)], parts: [
            Path(points: [(0.3, 9.7), (9.7, 9.7), (9.7, 0.3)], line: (thickness: 0.2, color: "red", group: 1)),
            Hoop(center: (2.3, 3.7), gaps: 0, filled: true, line: (group: 1))])"##,
    );
}

#[test]
fn a_drawn_curve_becomes_a_smooth_path_of_few_points_that_stays_on_it() {
    let mut bench = Bench::new("()");
    bench.import(r#"<path d="M0 0 Q47 94 94 0" fill="none" stroke="black"/>"#).unwrap();
    let [shape @ PartEntry::Path(path)] = &bench.editor.file().parts[..] else {
        panic!("one path")
    };
    assert!(path.smooth && path.points.len() <= 17, "{:?}", path.points);
    for at in shape.pieces().into_iter().map(|piece| piece.middle()) {
        let (height, slope) = (2.65 + (at.x - 5.0).powi(2) / 4.7, (at.x - 5.0) / 2.35);
        assert!((at.y - height).abs() / slope.hypot(1.0) < 0.015, "{at}");
    }
}

#[test]
fn a_drawing_that_cannot_be_used_gets_the_reason_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let other = folder.path().join("other.svg");
    std::fs::write(&other, r#"<svg xmlns="http://www.w3.org/2000/svg"><circle r="5"/></svg>"#)
        .unwrap();
    let doubling =
        |nth| format!(r##"<g id="a{}"><use href="#a{nth}"/><use href="#a{nth}"/></g>"##, nth + 1);
    let cases = [
        ("<text>Hello</text>".to_owned(), "only text"),
        (format!(r#"<image href="{}" width="9" height="9"/>"#, other.display()), "only pictures"),
        (r#"<circle r="5" display="none"/>"#.to_owned(), "no visible"),
        ("<circle".to_owned(), "not an SVG"),
        (r#"<circle r="5"/>"#.repeat(2001), "more than 2000"),
        ("<g>".repeat(100) + &"</g>".repeat(100), "deep"),
        ((0..25).map(doubling).collect(), "larger than 4 MiB"),
    ];
    for (inside, reason) in cases {
        let mut bench = Bench::new("()");
        let refusal = bench.import(&inside).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
        bench.has("()");
    }
}
