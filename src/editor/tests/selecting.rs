use super::*;
use crate::editor::geometry::given;

const VALLEY: &str = "(balls: [(pos: (1, 5)), (pos: (3, 5), vel: (4, 0))],
    lines: [(from: (0, 2), to: (2, 0)), (from: (2, 0), to: (4, 2)), (center: (8, 0), length: 2)])";

fn valley() -> Bench {
    let mut bench = Bench::new(VALLEY);
    bench.with(Tool::Select);
    bench
}

#[test]
fn clicks_shift_clicks_a_band_and_a_double_click_select() {
    let mut bench = valley();
    assert_eq!(bench.click((1.0, 5.0)).click((3.0, 5.1)).selected(), [Item::Ball(1)]);
    bench.shift = true;
    bench.click((1.0, 1.0)).click((1.0, 5.0)).click((3.0, 5.0));
    assert_eq!(bench.selected(), [Item::Ball(0), Item::Line(0)]);
    bench.shift = false;
    assert_eq!(bench.drag(&[(2.5, 6.0), (5.0, 1.5)]).selected(), [Item::Ball(1), Item::Line(1)]);
    assert_eq!(bench.click((6.0, 6.0)).selected(), []);
    bench.click((1.0, 1.0)).act((1.0, 1.0), Editor::double_click);
    assert_eq!(bench.selected(), [Item::Line(0), Item::Line(1)]);
    assert_eq!(bench.editor.document().next_undo(), None);
}

#[test]
fn selecting_all_leaves_out_what_an_unfinished_sketch_only_showed() {
    let mut bench = Bench::new("(balls: [(pos: (1, 5))])");
    bench.with(Tool::Line).click((0.0, 0.0)).act((3.0, 0.0), Editor::point_at);
    assert_eq!(bench.selected(), [Item::Line(0)]);
    bench.editor.select_all();
    assert_eq!(bench.selected(), [Item::Ball(0)]);
}

#[test]
fn a_drag_moves_the_whole_selection_in_one_step() {
    let mut bench = valley();
    bench.drag(&[(0.0, 6.0), (4.0, 4.0)]).drag(&[(1.0, 5.0), (7.0, 7.0), (1.1, 5.2)]);
    bench.has(&VALLEY.replace("(1, 5)", "(1.1, 5.2)").replace("(3, 5)", "(3.1, 5.2)"));
    bench.editor.undo();
    bench.has(VALLEY);
    assert!(!bench.editor.document().is_modified());
}

#[test]
fn a_joint_is_dragged_whole_unless_it_is_pulled_apart() {
    let mut bench = valley();
    bench.drag(&[(2.0, 0.0), (2.0, -1.0)]).has(&VALLEY.replace("(2, 0)", "(2, -1)"));
    bench.editor.undo();
    bench.free = true;
    bench.click((1.0, 1.0)).drag(&[(2.0, 0.0), (1.0, 0.0)]);
    bench.has(&VALLEY.replace("to: (2, 0)", "to: (1, 0)"));
}

#[test]
fn a_line_that_is_written_by_its_centre_stays_so() {
    let mut bench = valley();
    bench.drag(&[(9.0, 0.0), (7.0, 4.0)]);
    bench.has(&VALLEY.replace("(8, 0), length: 2", "(7, 2), length: 4, angle: 90"));
}

#[test]
fn the_turning_handle_turns_places_and_velocities_by_round_angles() {
    let mut bench = Bench::new("(balls: [(pos: (-1, 0)), (pos: (1, 0), vel: (-1, 0))])");
    bench.with(Tool::Select).drag(&[(-2.0, -1.0), (2.0, 1.0)]).shift = true;
    bench.drag(&[(0.0, 0.8), (-2.0, 0.1)]);
    bench.has("(balls: [(pos: (0, -1)), (pos: (0, 1), vel: (0, -1))])");
}

#[test]
fn a_ball_that_has_flown_starts_from_where_it_is_put() {
    let mut bench = Bench::new("(world: (gravity: (0, 0)), balls: [(pos: (0, 0), vel: (6, 0))])");
    (0..60).for_each(|_| bench.run.step());
    bench.with(Tool::Select).drag(&[(6.1, 0.0), (6.1, 1.0)]).tell_the_world();
    assert_eq!(given(bench.editor.file().balls[0].pos), dvec2(6.0, 1.0));
    assert_eq!(bench.run.world().balls().next().unwrap().pos, [6.0, 1.0]);
}

#[test]
fn a_ball_stays_watched_while_other_things_are_moved_and_deleted() {
    let mut bench = valley();
    bench.click((3.0, 5.0)).drag(&[(1.0, 1.0), (1.0, 2.0)]);
    bench.with(Tool::Eraser).click((1.0, 5.0));
    assert_eq!(bench.editor.selection().watched, Some(BallOf { item: Item::Ball(0), nth: 0 }));
    assert_eq!(bench.click((3.0, 5.0)).editor.selection().watched, None);
}

const PENDULUM: &str = r#"(
    view: (follow: Ball("bob")), balls: [(name: "bob", pos: (0, 0))],
    links: [Rod(name: "rod", a: Ball("bob"), b: Point(0, 2), length: 2)],
    player: (pos: (5, 0), ignores: ["bob"]),
    sliders: [(label: "L", min: 1, max: 3, drives: [(target: "rod.length"), (target: "bob.vel.x")])])"#;

#[test]
fn deleting_a_ball_takes_along_whatever_depends_on_it() {
    let mut bench = Bench::new(PENDULUM);
    bench.with(Tool::Select).click((0.0, 0.0)).editor.delete();
    bench.has("(player: (pos: (5, 0)))");
    bench.editor.undo();
    bench.has(PENDULUM);
    assert_eq!(bench.selected(), [Item::Ball(0)]);
}

#[test]
fn a_copy_is_a_scene_and_is_pasted_with_its_links_under_new_names() {
    let mut bench = Bench::new(PENDULUM);
    let text = bench.with(Tool::Select).click((0.0, 0.0)).editor.copy().unwrap();
    assert!(Scene::parse(&text).is_ok(), "{text}");

    bench.editor.paste(&text, dvec2(3.0, 0.875), POINT);
    assert_eq!(bench.selected(), [Item::Ball(1), Item::Link(1)]);
    let pasted = SceneFile::parse(&bench.editor.copy().unwrap()).unwrap();
    let expected = r#"(balls: [(name: "bob2", pos: (3, 0))],
        links: [Rod(name: "rod2", a: Ball("bob2"), b: Point(3, 2), length: 2)])"#;
    assert_eq!(pasted, SceneFile::parse(expected).unwrap());
}

#[test]
fn text_that_is_no_scene_is_not_pasted() {
    let bad_values = ["(balls: [(pos: (0, 0), radius: -1)])", "(balls: [()])", "(lines: [()])"];
    for text in ["", "hello", "()", "(balls: [(pos: (NaN, inf))])"].iter().chain(&bad_values) {
        let mut bench = valley();
        bench.editor.paste(text, DVec2::ZERO, POINT);
        assert!(bench.editor.take_complaint().is_some(), "{text}");
        bench.has(VALLEY);
    }
}
