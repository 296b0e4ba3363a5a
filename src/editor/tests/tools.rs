use super::*;
use crate::editor::fields::Value;
use crate::editor::geometry::{ends_of, given};

#[test]
fn a_ball_is_aimed_by_dragging_and_aimed_again_by_dragging_on_it() {
    let mut bench = Bench::new("()");
    bench.with(Tool::Ball).drag(&[(1.004, 2.0), (1.5, 2.2), (2.0, 2.5)]).click((4.0, 4.0));
    bench.has("(balls: [(pos: (1, 2), vel: (4, 2)), (pos: (4, 4))])");
    bench.drag(&[(1.1, 2.0), (1.0, 1.0)]);
    bench.has("(balls: [(pos: (1, 2), vel: (0, -4)), (pos: (4, 4))])");
}

#[test]
fn a_line_is_dragged_or_clicked_and_snaps_to_an_end() {
    let mut bench = Bench::new("()");
    bench.with(Tool::Line).drag(&[(0.0, 3.0), (1.0, 1.0), (4.123, 2.0)]);
    bench.click((4.2, 2.1)).click((6.0, 1.0));
    bench.has(
        "(lines: [(from: (0, 3), to: (4.12, 2), thickness: 0.1),
                  (from: (4.12, 2), to: (6, 1), thickness: 0.1)])",
    );
}

#[test]
fn a_line_that_was_only_begun_leaves_nothing() {
    let mut bench = Bench::new("()");
    bench.with(Tool::Line).click((0.0, 0.0)).act((3.0, 0.0), Editor::point_at);
    assert_eq!(bench.editor.file().lines.len(), 1);
    bench.with(Tool::Select).has("()");
    assert_eq!(bench.editor.document().next_undo(), None);
}

#[test]
fn a_clicked_path_is_one_step_and_ends_at_its_start_or_with_a_second_click() {
    for (last, lines) in [((0.05, 0.0), 3), ((2.0, 2.0), 2)] {
        let mut bench = Bench::new("()");
        bench.with(Tool::Path).click((0.0, 0.0)).click((2.0, 0.0)).click((2.0, 2.0)).click(last);
        assert!(matches!(bench.editor.gesture(), Gesture::Idle));
        assert_eq!(bench.editor.file().lines.len(), lines);
        bench.editor.undo();
        bench.has("()");
    }
}

#[test]
fn a_freehand_path_and_a_box_have_no_gaps_even_when_they_spin() {
    let curve: Vec<_> = (0..40).map(|step| f64::from(step) / 10.0).map(|x| (x, x.sin())).collect();
    for (tool, path) in [(Tool::Path, &curve[..]), (Tool::Box, &[(0.0, 0.0), (3.0, 2.0)])] {
        let mut bench = Bench::new("()");
        bench.with(tool).drag(path).type_in("Spin", Value::Number(Some(90.0))).unwrap();
        bench.tell_the_world();
        let start = Picture::of(bench.run.world());
        (0..30).for_each(|_| bench.run.step());
        let lines = Picture::of(bench.run.world()).lines;
        assert!(lines.len() >= 4 && lines[0].ends[0].distance(start.lines[0].ends[0]) > 0.5);
        assert!(lines.windows(2).all(|two| two[0].ends[1].distance(two[1].ends[0]) < 1e-9));
    }
}

#[test]
fn a_line_snaps_to_the_corner_of_a_box() {
    let mut bench = Bench::new("()");
    bench.with(Tool::Box).drag(&[(0.1, 0.2), (3.3, 2.1)]);
    bench.with(Tool::Line).drag(&[(3.36, 2.14), (5.0, 5.0)]);
    assert_eq!(ends_of(&bench.editor.file().lines[0])[0], dvec2(3.3, 2.1));
}

#[test]
fn no_ball_is_given_a_name_that_reads_as_the_number_of_another() {
    let mut bench = Bench::new(r#"(balls: [(pos: (0, 0)), (name: "ball", pos: (2, 0))])"#);
    bench.with(Tool::Spring).drag(&[(5.0, 5.0), (5.0, 3.0)]).editor.select([Item::Ball(1)]);
    bench.editor.duplicate(POINT);
    let names: Vec<_> = bench.editor.file().balls.iter().map(|it| it.name.as_deref()).collect();
    assert_eq!(names, [None, Some("ball"), Some("A"), Some("B")]);
    for name in ["ball1", "Ball 1"] {
        assert!(bench.type_in("Name", Value::Text(name.into())).is_err());
    }
}

#[test]
fn the_brush_pours_only_where_there_is_room() {
    let mut bench = Bench::new(
        "(world: (walls: (min: (0, 0), max: (9, 9))), balls: [(pos: (2, 0.5), radius: 0.4)],
          lines: [(from: (4, 0), to: (4, 3))])",
    );
    bench.with(Tool::Brush).drag(&[(1.0, 0.3), (6.0, 0.3)]).drag(&[(6.0, 0.4), (1.0, 0.4)]);
    let balls = &bench.editor.file().balls;
    assert!(balls.len() > 30);
    for (place, ball) in balls.iter().enumerate() {
        let at = given(ball.pos);
        assert!(at.y >= ball.radius && (at.x - 4.0).abs() >= ball.radius);
        assert!(
            balls[..place].iter().all(|it| given(it.pos).distance(at) >= it.radius + ball.radius)
        );
    }
}

#[test]
fn links_name_their_balls_and_one_through_empty_space_is_a_pendulum() {
    let mut bench = Bench::new("(balls: [(pos: (5, 0))])");
    bench.with(Tool::Rod).drag(&[(0.0, 2.0), (2.0, 2.0)]);
    bench.with(Tool::Spring).drag(&[(2.1, 2.0), (5.0, 0.1)]);
    bench.with(Tool::Rope).click((5.0, 0.0)).click((5.0, 3.0));
    bench.has(
        r#"(balls: [(name: "B", pos: (5, 0)), (name: "A", pos: (2, 2))], links: [
            Rod(a: Point(0, 2), b: Ball("A")), Spring(a: Ball("A"), b: Ball("B")),
            Rope(a: Ball("B"), b: Point(5, 3))])"#,
    );
}

#[test]
fn a_ball_of_a_grid_can_be_linked_once_the_grid_is_broken_up() {
    let mut bench = Bench::new("(grids: [(ball: (pos: (0, 0), mass: 3), columns: 2)])");
    bench.with(Tool::Rod).drag(&[(0.5, 0.0), (2.0, 2.0)]);
    assert!(bench.editor.take_complaint().unwrap().contains("part of a grid"));

    bench.with(Tool::Select).click((0.0, 0.0)).editor.break_up();
    bench.with(Tool::Rod).drag(&[(0.5, 0.0), (2.0, 2.0)]).has(
        r#"(balls: [(pos: (0, 0), mass: 3), (name: "A", pos: (0.5, 0), mass: 3)],
            links: [Rod(a: Ball("A"), b: Point(2, 2))])"#,
    );
}

#[test]
fn there_is_only_one_player() {
    let mut bench = Bench::new("()");
    bench.with(Tool::Player).click((1.0, 1.0)).click((3.0, 1.0)).has("(player: (pos: (3, 1)))");
}

#[test]
fn a_quick_sweep_of_the_eraser_takes_all_that_it_crosses_in_one_step() {
    let scene = "(balls: [(pos: (1, 0)), (pos: (1, 2))], lines: [(from: (3, -1), to: (3, 1))])";
    let mut bench = Bench::new(scene);
    bench.with(Tool::Eraser).drag(&[(0.0, 0.0), (2.0, 0.0), (9.0, 0.0)]);
    bench.has("(balls: [(pos: (1, 2))])");
    bench.editor.undo();
    bench.has(scene);
}

#[test]
fn a_ball_that_does_not_fit_is_refused_with_the_reason() {
    let mut bench = Bench::new("(world: (walls: (min: (0, 0), max: (0.3, 0.3))))");
    bench.with(Tool::Ball).click((0.1, 0.1));
    assert!(bench.editor.take_complaint().unwrap().contains("too large"));
    assert!(!bench.editor.document().is_modified());
}
