//! Bodies in the hand, and under the instruments.

use super::*;
use crate::app::sandbox::gestures::{Button, PointerEvent};
use crate::scene::{Panel, Variable};
use crate::world::Obstacle;

const CRATE: &str = r#"(
    world: (gravity: (0, 0), walls: (min: (-8, -5), max: (8, 5))),
    lines: [(from: (-6, 3), to: (-4, 3), arc: 90), (from: (4, 3), to: (6, 3), mass: 1)],
    parts: [
        Box(name: "crate", center: (0, 0), size: (2, 2), filled: true, line: (mass: 3)),
        Box(center: (5, -3), size: (2, 2), filled: true),
    ],
)"#;

/// Presses at the first place, goes through the others a tick apart, and does not let go.
fn drag(sandbox: &mut Sandbox, path: impl IntoIterator<Item = (f64, f64)>) {
    for (tick, at) in (0..).zip(path) {
        let (at, now) = (sandbox.camera.screen_position(at.into()), f64::from(tick) / 60.0);
        sandbox.playing = true;
        if tick == 0 {
            sandbox.handle_pointer(PointerEvent::Press(Button::Primary, at), now);
        }
        sandbox.handle_pointer(PointerEvent::Drag(at), now);
        sandbox.playing = false;
        step(sandbox, 1);
    }
}

fn let_go(sandbox: &mut Sandbox) {
    sandbox.playing = true;
    sandbox.handle_pointer(PointerEvent::Release, 0.0);
    sandbox.playing = false;
    settle(sandbox);
}

fn to_the_right() -> impl Iterator<Item = (f64, f64)> {
    (0..30).map(|tick| (0.05 * f64::from(tick), 0.0))
}

#[test]
fn a_body_is_thrown_by_its_inside_and_a_rewind_or_a_recording_repeats_that() {
    let mut sandbox = sandbox(CRATE);
    drag(&mut sandbox, to_the_right());
    let_go(&mut sandbox);
    step(&mut sandbox, 10);
    let (thrown, hash) = (sandbox.picture().bodies[1].clone(), sandbox.snapshot().readings.hash);
    assert!(thrown.vel.abs_diff_eq(dvec2(3.0, 0.0), 1e-9) && thrown.center.x > 1.5, "{thrown:?}");
    assert_eq!(sandbox.next_undo(), Some("carrying a body"));

    let recording = Recording::parse(&sandbox.recording().unwrap().to_text()).unwrap();
    let mut replay = Sandbox::replaying(recording, || {}).unwrap();
    replay.set_playing(false);
    sandbox.seek(10);
    settle(&mut sandbox);
    for it in [&mut sandbox, &mut replay] {
        it.seek(40);
        settle(it);
        assert_eq!(it.snapshot().readings.hash, hash);
    }
    sandbox.undo();
    step(&mut sandbox, 5);
    assert!(sandbox.picture().bodies[1].center.length() < 1e-9);
}

#[test]
fn a_new_future_from_the_middle_of_a_drag_lets_go_of_the_body() {
    let mut sandbox = sandbox(CRATE);
    drag(&mut sandbox, to_the_right());
    let_go(&mut sandbox);
    sandbox.seek(20);
    settle(&mut sandbox);
    let vel = sandbox.picture().bodies[1].vel;
    sandbox.simulation.queue(Request::Branch);
    step(&mut sandbox, 30);
    assert!(vel.x > 2.0 && sandbox.picture().bodies[1].vel.abs_diff_eq(vel, 1e-9));
}

#[test]
fn the_end_of_a_body_is_pulled_and_that_of_an_arc_turns_all_of_it() {
    let mut sandbox = sandbox(CRATE);
    drag(&mut sandbox, [(6.0, 3.0)].into_iter().chain([(6.0, 1.0); 120]));
    let_go(&mut sandbox);
    assert!(sandbox.picture().lines[2].ends[1].abs_diff_eq(dvec2(6.0, 1.0), 1e-2));

    drag(&mut sandbox, [(-4.0, 3.0)].into_iter().chain([(-4.0, 3.5); 60]));
    let [first, second] = [0, 1].map(|piece| sandbox.picture().lines[piece]);
    assert!(first.turn > 10.0 && first.ends[1].abs_diff_eq(second.ends[0], 1e-9));
}

#[test]
fn a_click_inside_a_solid_shape_drops_no_ball() {
    let mut sandbox = sandbox(CRATE);
    for (at, balls) in [((5.0, -3.0), 0), ((-5.0, -3.0), 1)] {
        drag(&mut sandbox, [at]);
        let_go(&mut sandbox);
        assert_eq!(sandbox.picture().balls.len(), balls);
    }
}

#[test]
fn a_clicked_body_is_plotted_and_stays_in_focus_through_edits_and_restarts() {
    let mut sandbox = sandbox(CRATE);
    sandbox.look.view.panel = Some(Panel::Plot);
    drag(&mut sandbox, to_the_right());
    let_go(&mut sandbox);
    step(&mut sandbox, 1);
    let series = &sandbox.snapshot().series[0];
    assert_eq!(
        series.subject,
        crate::timeline::records::Subject::Mover(Obstacle::Line(sandbox.picture().bodies[1].line))
    );
    assert!(
        (series.samples.back().unwrap().value(Variable::MomentumX, 0.0).unwrap() - 9.0).abs()
            < 1e-9
    );

    draw_line(&mut sandbox, [(-6.0, -4.0), (-4.0, -4.0)]);
    assert_eq!(sandbox.name_of(sandbox.look.focus.unwrap()), "crate");
    sandbox.restart();
    assert_eq!(sandbox.name_of(sandbox.look.focus.unwrap()), "crate");
}
