//! What is saved comes back, and what is given up can be had back.

use std::sync::mpsc::{self, Receiver};

use super::*;
use crate::app::sandbox::gestures::{Button, PointerEvent};
use crate::editor::names;
use crate::scene::{HexColor, Overlay, Panel, Variable};
use crate::timeline::Replay;
use crate::world::Command;

const TWO_BALLS: &str = "(world: (walls: (min: (0, 0), max: (16, 9))),
    balls: [(pos: (4, 8), vel: (1, 0)), (pos: (9, 5), vel: (2, 3))])";

fn scene(text: &str) -> Arc<Scene> {
    Scene::parse(text).unwrap().into()
}

fn reopened(saved: &Scene) -> Sandbox {
    let mut sandbox = sandbox(&saved.file().to_text());
    settle(&mut sandbox);
    sandbox
}

fn click_with_the_hand(sandbox: &mut Sandbox, at: DVec2) {
    sandbox.editor.set_tool(Tool::Hand);
    let press = PointerEvent::Press(Button::Primary, sandbox.camera.screen_position(at));
    [press, PointerEvent::Release].into_iter().for_each(|it| sandbox.handle_pointer(it, 0.0));
}

/// Follows the second ball from close by, with trails, an overlay and a plot of the first.
fn look_closely(sandbox: &mut Sandbox) {
    sandbox.set_follow(Some(Follow::Ball(sandbox.picture().balls[1].id)));
    sandbox.move_camera(f64::INFINITY);
    sandbox.camera.zoom(3.0, dvec2(300.0, 200.0));
    sandbox.set_trails(true);
    sandbox.look.set_shown(Overlay::Velocity, true);
    (sandbox.look.view.panel, sandbox.look.view.plot.y) = (Some(Panel::Plot), vec![Variable::Y]);
    sandbox.look.focus = Some(crate::world::Obstacle::Ball(sandbox.picture().balls[0].id));
    settle(sandbox);
}

#[track_caller]
fn assert_looks_alike(is: &Sandbox, was: &Sandbox) {
    let [a, b] = [is, was].map(|it| it.camera.view());
    assert!(
        a.min.abs_diff_eq(b.min, was.point()) && a.max.abs_diff_eq(b.max, was.point()),
        "{a:?} {b:?}"
    );
    let rest = |it: &Sandbox| {
        let view = it.look.view.clone();
        (it.follow(), it.subjects(), view.trails, view.show, view.panel, view.plot.y)
    };
    assert_eq!(rest(is), rest(was));
}

#[test]
fn a_scene_a_moment_and_a_recording_open_as_they_looked() {
    let mut first = sandbox(TWO_BALLS);
    look_closely(&mut first);
    assert_looks_alike(&reopened(&first.scene_as_seen().unwrap()), &first);

    let recording = Recording::parse(&first.recording_as_seen().unwrap().to_text()).unwrap();
    let mut replay = Sandbox::replaying(recording, || {}).unwrap();
    replay.camera.set_viewport(first.camera.viewport());
    assert_looks_alike(&replay, &first);

    step(&mut first, 30);
    first.move_camera(f64::INFINITY);
    assert_looks_alike(&reopened(&first.moment_as_seen().unwrap()), &first);
}

#[test]
fn a_view_comes_back_in_a_scene_that_has_outgrown_its_frame_and_follows_no_player() {
    let mut first = sandbox("(player: (pos: (0, 0)))");
    first.set_follow(None);
    first.move_camera(f64::INFINITY);
    draw_line(&mut first, [(-40.0, -9.0), (3.0, -9.0)]);
    first.camera.zoom(0.5, dvec2(100.0, 100.0));
    assert_looks_alike(&reopened(&first.scene_as_seen().unwrap()), &first);
}

#[test]
fn a_view_that_no_file_can_hold_costs_no_work() {
    let mut sandbox = sandbox(TWO_BALLS);
    sandbox.look.view.ruler = Some([DVec2::ONE; 2].into());
    sandbox.camera.pan(DVec2::splat(1e60));
    assert_eq!(sandbox.scene_as_seen().unwrap().file(), sandbox.editor.file());
    assert_eq!(sandbox.draft_as_seen(), *sandbox.editor.file());
}

#[test]
fn a_ball_that_has_been_drained_is_still_the_one_to_follow() {
    let mut sandbox = sandbox(
        r#"(view: (follow: Ball("a")), balls: [(name: "a", pos: (0, 0))],
            parts: [Drain(from: (-1, -1), to: (1, -1))])"#,
    );
    let follow = sandbox.follow();
    step(&mut sandbox, 60);
    sandbox.move_camera(1.0);
    assert!(sandbox.picture().balls.is_empty());
    assert_eq!(sandbox.scene_as_seen().unwrap().file(), sandbox.editor.file());
    sandbox.restart();
    assert_eq!(sandbox.tracker.follow(), follow);
}

#[test]
fn saving_leaves_the_run_the_view_and_undo_as_they_were() {
    let mut sandbox = sandbox(TWO_BALLS);
    sandbox.editor.make("naming", |file| _ = names::ensure(file, Item::Ball(1)));
    step(&mut sandbox, 50);
    sandbox.seek(20);
    look_closely(&mut sandbox);
    let view = sandbox.camera.view();
    sandbox.note_saved(&sandbox.scene_as_seen().unwrap()).unwrap();
    settle(&mut sandbox);
    assert_eq!((sandbox.snapshot().history.span.clone(), sandbox.camera.view()), (0..=50, view));
    assert!(!sandbox.editor.document().is_modified());

    sandbox.undo();
    assert_eq!(sandbox.editor.file().balls[1].name, None);
}

#[test]
fn a_reload_is_a_step_of_undo_and_the_view_stays() {
    let [mut sandbox, mut untouched] = [TWO_BALLS; 2].map(sandbox);
    draw_line(&mut sandbox, [(1.0, 1.0), (3.0, 1.0)]);
    [&mut sandbox, &mut untouched].into_iter().for_each(look_closely);
    let mine = sandbox.editor.file().clone();

    sandbox.reload(scene(&TWO_BALLS.replace("world: (", "world: (drag: 1, ")), None).unwrap();
    settle(&mut sandbox);
    assert_looks_alike(&sandbox, &untouched);
    assert!(sandbox.picture().lines.is_empty() && !sandbox.is_playing());
    assert!(!sandbox.editor.document().is_modified());

    sandbox.undo();
    assert_eq!(*sandbox.editor.file(), mine);
    assert_eq!(sandbox.next_undo(), Some("drawing a line"));
}

#[test]
fn a_reload_follows_the_same_ball_and_takes_only_what_the_files_view_has_changed() {
    let mut sandbox = sandbox(r#"(balls: [(pos: (0, 0)), (name: "b", pos: (2, 0))])"#);
    look_closely(&mut sandbox);
    let text = r#"(view: (trails: 7), balls: [(name: "b", pos: (2, 0))])"#;
    sandbox.reload(scene(text), None).unwrap();
    assert_eq!(sandbox.follow(), Some(Follow::Ball(sandbox.picture().balls[0].id)));
    assert!(sandbox.look.view.trails == 7.0 && sandbox.look.shows(Overlay::Velocity));
}

#[test]
fn undo_takes_back_what_was_done_last_by_the_hand_or_by_a_tool() {
    for ticks in [0, 25] {
        let mut sandbox = sandbox(TWO_BALLS);
        step(&mut sandbox, ticks);
        sandbox.editor.select([Item::Ball(0)]);
        sandbox.editor.nudge(DVec2::X, 0.01);
        step(&mut sandbox, ticks);
        let state = |it: &mut Sandbox| {
            settle(it);
            (it.picture().balls.len(), it.editor.file().balls[0].pos.unwrap().0.x)
        };
        let before = sandbox.snapshot().readings.hash;

        click_with_the_hand(&mut sandbox, dvec2(14.0, 7.0));
        step(&mut sandbox, ticks);
        assert_eq!(state(&mut sandbox), (3, 5.0));
        sandbox.undo();
        assert_eq!((state(&mut sandbox), sandbox.snapshot().readings.hash), ((2, 5.0), before));
        sandbox.undo();
        assert_eq!(state(&mut sandbox), (2, 4.0));
        sandbox.redo();
        sandbox.redo();
        assert_eq!(state(&mut sandbox), (3, 5.0));
        assert!(sandbox.snapshot().history.divergence.is_none());
    }
}

#[test]
fn a_deed_of_a_future_that_was_given_up_is_not_there_to_undo() {
    let mut sandbox = sandbox(TWO_BALLS);
    step(&mut sandbox, 10);
    click_with_the_hand(&mut sandbox, dvec2(14.0, 7.0));
    sandbox.seek(5);
    settle(&mut sandbox);
    assert_eq!(sandbox.next_undo(), Some("dropping a ball"));
    sandbox.branch();
    settle(&mut sandbox);
    assert_eq!(sandbox.next_undo(), None);
}

fn with_takes() -> (Sandbox, Receiver<Recording>) {
    let (mut sandbox, (sender, takes)) = (sandbox(TWO_BALLS), mpsc::channel());
    sandbox.keep_takes(Some(Arc::new(move |take| sender.send(take.clone()).unwrap())));
    (sandbox, takes)
}

#[test]
fn a_take_is_kept_however_it_is_given_up() {
    let ways: [fn(&mut Sandbox); 6] = [
        |_| {},
        Sandbox::restart,
        Sandbox::undo,
        |it| it.reload(scene("()"), None).unwrap(),
        |it| {
            it.go_to_start();
            settle(it);
            draw_line(it, [(1.0, 1.0), (3.0, 1.0)]);
        },
        |it| {
            it.seek(5);
            settle(it);
            it.branch();
        },
    ];
    for give_up in ways {
        let (mut sandbox, takes) = with_takes();
        step(&mut sandbox, 10);
        click_with_the_hand(&mut sandbox, dvec2(14.0, 7.0));
        step(&mut sandbox, 20);
        let hash = sandbox.snapshot().readings.hash;
        give_up(&mut sandbox);
        sandbox.end();
        let takes: Vec<_> = takes.iter().collect();
        assert_eq!(
            takes.iter().map(|it| (it.ticks, Some(it.hash))).collect::<Vec<_>>(),
            [(30, hash)]
        );
        assert!(matches!(takes[0].events[..], [(10, Event::Command(Command::AddBall { .. }))]));
    }
}

#[test]
fn a_run_that_was_only_watched_is_no_take() {
    let (mut sandbox, takes) = with_takes();
    step(&mut sandbox, 10);
    sandbox.end();
    assert_eq!(takes.iter().count(), 0);
}

#[test]
fn a_new_name_and_colour_hold_for_the_whole_run_and_cost_none_of_it() {
    const RED: [u8; 3] = [255, 0, 0];
    for edited_at in [0, 45, 90] {
        let mut sandbox = sandbox(
            r#"(balls: [(pos: (5, 0)), (name: "old", pos: (0, 0))],
                parts: [Finish(from: (-1, -1), to: (1, -1))])"#,
        );
        step(&mut sandbox, 10);
        sandbox.editor.select([Item::Ball(0)]);
        sandbox.editor.delete();
        step(&mut sandbox, 80);
        let hash = sandbox.snapshot().readings.hash;
        sandbox.seek(edited_at);
        settle(&mut sandbox);
        sandbox.editor.make("restyling", |file| {
            names::rename(file, Item::Ball(0), Some("new".into()));
            file.balls[0].color = Some(HexColor(RED));
        });

        for tick in [edited_at, 5, 25, 90] {
            sandbox.seek(tick);
            settle(&mut sandbox);
            let (picture, ball) = (sandbox.picture(), sandbox.picture().balls.last().unwrap());
            assert_eq!((picture.name_of(ball.id), ball.color), ("new".into(), Some(RED)));
        }
        assert_eq!(sandbox.snapshot().readings.hash, hash);

        let recording = sandbox.recording().unwrap();
        let mut film = Replay::new(Arc::clone(&recording.scene), Some(recording));
        (0..90).for_each(|_| film.step());
        assert!(film.divergence().is_none());
        for finish in [&film.world().parts()[0], &sandbox.picture().parts[0]] {
            let label = &finish.arrivals[0].label;
            assert_eq!((label.name.as_deref(), label.color), (Some("new"), Some(RED)));
        }
    }
}

#[test]
fn an_emitters_new_colour_reaches_the_balls_that_it_has_made() {
    let text = |color| format!(r#"(parts: [Emitter(ball: (pos: (0, 0), color: "{color}"))])"#);
    let [mut sandbox, mut wanted] = ["#00ff00", "#ff0000"].map(|color| sandbox(&text(color)));
    [&mut sandbox, &mut wanted].into_iter().for_each(|it| step(it, 70));
    sandbox.editor.make("restyling", |file| file.clone_from(wanted.editor.file()));
    settle(&mut sandbox);
    assert_eq!(sandbox.picture().balls, wanted.picture().balls);
}

#[test]
fn strobe_and_trails_show_the_past_whenever_they_are_switched_on() {
    let [mut late, mut early] = [TWO_BALLS; 2].map(sandbox);
    let switch_on = |sandbox: &mut Sandbox| {
        sandbox.look.set_shown(Overlay::Strobe, true);
        sandbox.set_trails(true);
        settle(sandbox);
    };
    switch_on(&mut early);
    for sandbox in [&mut late, &mut early] {
        step(sandbox, 30);
        click_with_the_hand(sandbox, dvec2(14.0, 7.0));
        step(sandbox, 60);
    }
    switch_on(&mut late);
    assert_eq!(late.picture().traces, early.picture().traces);

    for tick in [0, 90] {
        late.seek(tick);
        settle(&mut late);
    }
    assert_eq!(late.picture().traces, early.picture().traces);
}
