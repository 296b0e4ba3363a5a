mod bodies;
mod keeping;
mod teaching;

use glam::{DVec2, dvec2};

use super::*;
use crate::editor::{Item, Pointer, Tool};

pub fn sandbox(scene: &str) -> Sandbox {
    let mut sandbox = Sandbox::new(Scene::parse(scene).unwrap().into(), || {});
    sandbox.camera.set_viewport(Region { min: DVec2::ZERO, max: dvec2(1000.0, 600.0) });
    sandbox.set_playing(false);
    sandbox
}

fn falling_ball() -> Sandbox {
    sandbox("(balls: [(pos: (0, 0))])")
}

/// Runs frames until the simulation's thread has caught up.
fn settle(sandbox: &mut Sandbox) {
    sandbox.end_frame(0.0);
    while sandbox.simulation.is_busy() {
        std::thread::yield_now();
        assert_eq!(sandbox.begin_frame(), None);
        sandbox.end_frame(0.0);
    }
}

pub fn step(sandbox: &mut Sandbox, ticks: usize) {
    (0..ticks).for_each(|_| sandbox.step());
    settle(sandbox);
}

fn draw_line(sandbox: &mut Sandbox, ends: [(f64, f64); 2]) {
    let [from, to] = ends.map(|at| Pointer { at: at.into(), ..Pointer::default() });
    sandbox.editor.set_tool(Tool::Line);
    sandbox.build(|editor, stage| {
        editor.press(from, stage);
        editor.point_at(to, stage);
        editor.release(stage);
    });
    settle(sandbox);
}

#[test]
fn a_restart_keeps_the_sliders_and_what_was_built_while_running() {
    let mut sandbox = falling_ball();
    step(&mut sandbox, 5);
    sandbox.set_dials(Dials { direction: 180.0, ..sandbox.dials() }).unwrap();
    assert!(!sandbox.is_built_on());
    draw_line(&mut sandbox, [(-1.0, 2.0), (1.0, 2.0)]);
    assert_eq!((sandbox.picture().lines.len(), sandbox.snapshot().history.tick), (1, 5));

    sandbox.restart();
    step(&mut sandbox, 1);
    assert!(sandbox.picture().balls[0].center.y > 0.0 && sandbox.picture().lines.len() == 1);
}

#[test]
fn acting_after_a_rewind_keeps_the_edits_of_the_lost_future() {
    let mut sandbox = falling_ball();
    step(&mut sandbox, 10);
    draw_line(&mut sandbox, [(-1.0, -2.0), (1.0, -2.0)]);
    sandbox.seek(3);
    settle(&mut sandbox);
    assert!(sandbox.snapshot().history.has_edits_ahead && sandbox.picture().lines.is_empty());

    draw_line(&mut sandbox, [(-1.0, 2.0), (1.0, 2.0)]);
    assert_eq!(
        (sandbox.picture().lines.len(), sandbox.snapshot().history.span.clone()),
        (2, 0..=3)
    );
}

#[test]
fn the_preview_is_the_path_that_the_ball_then_takes() {
    let mut sandbox = falling_ball();
    sandbox.editor.select([Item::Ball(0)]);
    draw_line(&mut sandbox, [(-2.0, -1.0), (2.0, -2.0)]);
    let mut world = crate::world::World::new(sandbox.scene());
    while world.time() < PREVIEW_SECONDS {
        world.step();
    }
    let end = DVec2::from(world.balls().next().unwrap().pos);
    assert!(end.x > 2.0);
    let deadline = std::time::Instant::now() + std::time::Duration::from_secs(300);
    while sandbox.preview().first().and_then(|path| path.points.last()) != Some(&end) {
        assert!(std::time::Instant::now() < deadline, "the preview ends elsewhere");
        std::thread::yield_now();
    }
}

#[test]
fn a_recording_replays_its_edits_and_leaves_the_edited_scene_to_work_on() {
    let mut sandbox = falling_ball();
    step(&mut sandbox, 10);
    draw_line(&mut sandbox, [(-2.0, -1.0), (2.0, -2.0)]);
    step(&mut sandbox, 50);

    let mut replay = Sandbox::replaying(sandbox.recording().unwrap(), || {}).unwrap();
    assert_eq!(replay.editor.file(), sandbox.editor.file());
    step(&mut replay, 60);
    assert_eq!(replay.snapshot().readings.hash, sandbox.snapshot().readings.hash);
}

#[test]
fn a_scenes_slider_restarts_it_and_can_be_undone() {
    let mut sandbox =
        sandbox(r#"(sliders: [(label: "B", min: 0, max: 1, drives: [(target: "world.bounce")])])"#);
    step(&mut sandbox, 1);
    sandbox.set_sliders(&[(0, 0.5)]).unwrap();
    assert_eq!((sandbox.snapshot().readings.time, sandbox.dials().bounce), (0.0, 0.5));
    assert_eq!(sandbox.moved_sliders(), [(0, 0.7)]);
    sandbox.editor.undo();
    assert_eq!(sandbox.moved_sliders(), []);
}

#[test]
fn opening_and_restarting_do_not_wait_for_helper_threads_that_are_busy() {
    /// Only a failing test waits this long.
    const PATIENCE: std::time::Duration = std::time::Duration::from_secs(60);
    // As in a slow tick of the run that is left, no helper is free until the gate opens.
    let gate = Arc::new(std::sync::Barrier::new(rayon::current_num_threads() + 1));
    let theirs = Arc::clone(&gate);
    rayon::spawn_broadcast(move |_| (0..2).for_each(|_| _ = theirs.wait()));
    gate.wait();
    let (done, has_restarted) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        crate::host::jobs::do_without_helpers();
        // Adding up the energy of so many attracting balls is work that the engine shares out.
        let mut sandbox = sandbox(
            "(world: (attraction: 1), grids: [(ball: (pos: (0, 0)), columns: 50, rows: 50, step: (1, 1))])",
        );
        sandbox.restart();
        done.send(()).ok();
    });
    let outcome = has_restarted.recv_timeout(PATIENCE);
    gate.wait();
    assert!(outcome.is_ok());
}

#[test]
fn time_spent_paused_is_not_made_up_for() {
    let mut sandbox = falling_ball();
    sandbox.set_playing(true);
    sandbox.end_frame(0.0);
    sandbox.set_playing(false);
    sandbox.set_playing(true);
    sandbox.end_frame(60.0);
    sandbox.set_playing(false);
    settle(&mut sandbox);
    assert_eq!(sandbox.snapshot().readings.time, 0.0);
}

#[test]
fn the_speed_stops_at_both_ends_of_its_range() {
    let mut sandbox = falling_ball();
    for (steps, speed) in [(1, 2.0), (99, 8.0), (-99, 0.01)] {
        sandbox.change_speed(steps);
        assert_eq!(sandbox.speed, speed);
    }
}
