//! Curves, bodies and joints.

use super::*;
use crate::editor::fields::{self, Subject, Value};
use crate::editor::geometry::given;
use crate::scene::PartEntry;

const CRATE: &str =
    r#"Box(name: "crate", center: (2, 2), size: (2, 1), filled: true, line: (mass: 3))"#;

fn crate_with(links: &str) -> String {
    format!("(parts: [{CRATE}], links: [{links}])")
}

#[test]
fn the_middle_of_a_selected_line_bends_it_and_straightens_it_again() {
    let mut bench = Bench::new("(lines: [(from: (0, 2), to: (4, 2)), (from: (0, 6), to: (4, 6))])");
    bench.with(Tool::Select).click((1.0, 2.0)).drag(&[(2.0, 2.0), (2.3, 0.0)]);
    assert_eq!(bench.editor.file().lines[0].arc, 180.0);

    // The line after an arc is still the second, though the arc is two pieces.
    assert_eq!(bench.click((1.0, 6.0)).selected(), [Item::Line(1)]);
    assert_eq!(bench.click((1.0, 2.0)).selected(), []);
    assert_eq!(bench.click((0.8, 0.4)).selected(), [Item::Line(0)]);
    bench.drag(&[(2.0, 0.0), (2.0, 1.95)]);
    assert_eq!(bench.editor.file().lines[0].arc, 0.0);
}

#[test]
fn a_stroke_is_one_smooth_path_whose_points_can_be_dragged() {
    let wave: Vec<_> = (0..=60).map(|step| f64::from(step) / 10.0).map(|x| (x, x.sin())).collect();
    let mut bench = Bench::new("()");
    bench.with(Tool::Path).drag(&wave).with(Tool::Select).drag(&[(0.0, 0.0), (-1.0, 1.0)]);
    let [PartEntry::Path(path)] = &bench.editor.file().parts[..] else { panic!("no path") };
    assert!(path.smooth && path.points.len() < 10 && bench.editor.file().lines.is_empty());
    assert_eq!(path.points[0].0, dvec2(-1.0, 1.0));
}

#[test]
fn only_a_body_has_the_rows_of_one() {
    let scene = "(lines: [(from: (0, 0), to: (2, 0))])";
    let mut bench = Bench::new(scene);
    bench.editor.select([Item::Line(0)]);
    let shown = |bench: &Bench| {
        let rows = fields::read(bench.editor.file(), &[Subject::Object(Item::Line(0))]);
        ["Mass", "Motor", "Tilts"].map(|name| rows.iter().any(|row| row.label.name == name))
    };
    assert_eq!(shown(&bench), [false, false, true]);
    bench.type_in("Body", Value::Flag(true)).unwrap();
    assert_eq!(shown(&bench), [true, false, false]);
    bench.type_in("Held by", Value::Choice(2, &[])).unwrap();
    bench.type_in("Motor", Value::Flag(true)).unwrap();
    bench.has("(lines: [(from: (0, 0), to: (2, 0), mass: 1, rail: (1, 0), motor: (speed: 1, most: 100))])");
    bench.type_in("Body", Value::Flag(false)).unwrap();
    bench.has(scene);
}

#[test]
fn a_link_ends_on_a_body_and_goes_with_it() {
    let mut bench = Bench::new(&crate_with(""));
    bench.with(Tool::Rod).drag(&[(2.5, 6.0), (2.5, 2.2)]);
    let rod = |at: &str| format!(r#"Rod(a: Point(2.5, 6), b: On("crate", {at}))"#);
    bench.has(&crate_with(&rod("(2.5, 2.2)")));
    bench.with(Tool::Select).drag(&[(2.5, 2.2), (2.96, 2.46)]).has(&crate_with(&rod("(3, 2.5)")));

    bench.drag(&[(1.5, 2.0), (2.5, 2.0)]);
    bench.type_in("Angle", Value::Number(Some(90.0))).unwrap();
    bench.type_in("Name", Value::Text("chest".into())).unwrap();
    let moved = crate_with(&rod("(2.5, 3)")).replace("(2, 2)", "(3, 2), angle: 90");
    bench.has(&moved.replace("crate", "chest"));
    bench.editor.delete();
    bench.has("()");
}

#[test]
fn a_link_to_a_body_that_has_moved_holds_the_same_point_of_it_from_the_start() {
    let scene = crate_with("").replace("mass: 3", "mass: 3, vel: (5, 0), spin: 90");
    let mut bench = Bench::new(&scene.replacen('(', "(world: (gravity: (0, 0)), ", 1));
    while bench.run.world().time() < 1.0 - 1e-9 {
        bench.run.step();
    }
    bench.with(Tool::Rope).drag(&[(7.0, 6.0), (7.2, 2.6)]);
    let rope = &bench.editor.file().links[0];
    assert_eq!(geometry::ends_of_link(bench.editor.file(), rope)[1], dvec2(2.6, 1.8));
}

#[test]
fn a_pulley_is_pulled_out_of_a_rope_and_pushed_back_into_it() {
    let rope = |over: &str| {
        crate_with(&format!(r#"Rope(a: On("crate", (2, 2.5)), b: Point(6, 2.5), {over})"#))
    };
    let mut bench = Bench::new(&rope(""));
    bench
        .with(Tool::Select)
        .click((5.0, 2.5))
        .drag(&[(4.0, 2.5), (2.0, 6.0)])
        .has(&rope("over: [(2, 6)]"));
    bench.drag(&[(4.0, 4.25), (6.0, 6.0)]).has(&rope("over: [(2, 6), (6, 6)]"));
    bench.drag(&[(2.0, 6.0), (4.0, 4.3)]).has(&rope("over: [(6, 6)]"));
}

#[test]
fn two_clicks_make_a_double_pendulum_of_two_lines_and_a_copy_has_its_own_hinge() {
    let mut bench = Bench::new("(lines: [(from: (0, 5), to: (0, 3)), (from: (0, 3), to: (2, 3))])");
    assert_eq!(bench.with(Tool::Hinge).click((0.03, 4.95)).selected(), [Item::Line(0)]);
    let pendulum = r#"(lines: [(name: "A", from: (0, 5), to: (0, 3), mass: 1, hinged: true, pivot: (0, 5)),
                               (name: "B", from: (0, 3), to: (2, 3), mass: 1)],
                       links: [Hinge(a: "A", b: "B", at: (0, 3))])"#;
    bench.click((0.02, 3.03)).has(pendulum);
    for (miss, reason) in [((0.0, 3.0), "already"), ((8.0, 8.0), "on a line")] {
        assert!(bench.click(miss).editor.take_complaint().unwrap().contains(reason));
    }
    assert_eq!(bench.with(Tool::Select).click((0.0, 3.0)).selected(), [Item::Link(0)]);

    bench.editor.select([Item::Line(0), Item::Line(1)]);
    bench.editor.duplicate(POINT);
    let copy = SceneFile::parse(r#"(links: [Hinge(a: "A2", b: "B2", at: (0.32, 2.68))])"#).unwrap();
    assert_eq!(bench.editor.file().links[1], copy.links[0]);
    bench.editor.undo();
    bench.has(pendulum);
}

#[test]
fn a_wheel_is_hinged_by_its_centre() {
    let scene = |rest: &str| {
        format!(r#"(balls: [(name: "wheel", pos: (1.4, 1.6))], parts: [{CRATE}], {rest})"#)
    };
    let mut bench = Bench::new(&scene(""));
    bench.with(Tool::Hinge).click((1.45, 1.65));
    bench.has(&scene(r#"links: [Hinge(a: "crate", b: "wheel", at: (1.4, 1.6))]"#));
}

#[test]
fn a_wheel_may_be_put_anywhere_in_a_body_or_only_touch_it() {
    for (click, axle) in [((1.5, 1.8), (1.5, 1.8)), ((1.5, 1.2), (1.5, 1.25))] {
        let mut bench = Bench::new(&crate_with(""));
        bench.with(Tool::Ball).click(click).with(Tool::Hinge).click(click);
        let file = bench.editor.file();
        assert_eq!(geometry::ends_of_link(file, &file.links[0]), [DVec2::from(axle); 2]);
    }
}

#[test]
fn a_ball_is_set_down_on_a_curve_unless_snapping_is_off() {
    let mut bench = Bench::new("(lines: [(from: (0, 2), to: (4, 2), arc: 180, thickness: 0.1)])");
    bench.with(Tool::Ball).click((1.0, 0.7)).free = true;
    bench.click((3.0, 0.7));
    let [set, free] = [0, 1].map(|ball| given(bench.editor.file().balls[ball].pos));
    assert!((set.distance(dvec2(2.0, 2.0)) - 1.7).abs() < 1e-6);
    assert_eq!(free, dvec2(3.0, 0.7));
}

#[test]
fn a_crate_that_is_dragged_to_a_slope_lies_flat_on_it_and_stays() {
    let slope = "(world: (friction: 0.8), lines: [(center: (8, 0), length: 8, angle: 20)], ";
    let mut bench = Bench::new(&crate_with("").replacen('(', slope, 1));
    bench.with(Tool::Select).drag(&[(2.0, 2.0), (8.0, 0.9)]).tell_the_world();
    let PartEntry::Box(it) = bench.editor.file().parts[0].clone() else { panic!("no box") };
    let height = (given(it.center) - dvec2(8.0, 0.0)).dot(DVec2::from_angle(110f64.to_radians()));
    assert!(it.angle == 20.0 && (height - 0.5).abs() < 1e-6, "{it:?}");

    (0..60).for_each(|_| bench.run.step());
    let body = bench.run.world().bodies().next().unwrap();
    assert!(given(it.center).distance(body.pos.into()) < 1e-3, "{body:?}");
}

#[test]
fn the_pieces_of_a_body_keep_its_curve_and_share_its_mass() {
    let mut bench = Bench::new("(parts: [Hoop(center: (0, 0), gaps: 0, line: (mass: 3))])");
    bench.editor.select([Item::Part(0)]);
    bench.editor.break_up();
    bench.has(
        "(lines: [(from: (1, 0), to: (-1, 0), arc: 180, mass: 1.5),
                  (from: (-1, 0), to: (1, 0), arc: 180, mass: 1.5)])",
    );
}
