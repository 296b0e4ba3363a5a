//! Drives the real window with real mouse and key events, and judges it by its pixels and title.
//!
//! Each test starts its own X server: `cargo test --test window -- --ignored`.

#![cfg(target_os = "linux")]

#[path = "window/building.rs"]
mod building;
#[path = "window/desk.rs"]
mod desk;
#[path = "window/drop.rs"]
mod drop;
#[path = "window/exporting.rs"]
mod exporting;
#[path = "window/hearing.rs"]
mod hearing;
#[path = "window/keeping.rs"]
mod keeping;
#[path = "window/losing.rs"]
mod losing;
#[path = "window/measuring.rs"]
mod measuring;
#[path = "window/monkey.rs"]
mod monkey;
#[path = "window/screenshot.rs"]
mod screenshot;
#[path = "window/showing.rs"]
mod showing;
#[path = "window/teaching.rs"]
mod teaching;
#[path = "window/typing.rs"]
mod typing;

use std::process::Command;

use glam::{DVec2, dvec2};

use desk::{Desk, SIDEBAR};
use screenshot::{Color, Screenshot};

// The scenes below use colours that the interface does not.
const RED: Color = [255, 0, 0];
const GREEN: Color = [0, 255, 0];
const ERROR_TEXT: Color = [0xff, 0x8a, 0x8a];
const PLAYER: Color = [0xf3, 0xf0, 0xe8];

/// A box that is all in view, so that the camera keeps still, with a player in the middle.
const PLAYGROUND: &str = "(world: (walls: (min: (0, 0), max: (16, 9))), player: (pos: (8, 0.5)))";

/// A weightless box with a green ball in its middle, and a red line through `line_center`.
fn scene(name: &str, line_center: (f64, f64), tilt: bool) -> String {
    format!(
        r##"(
            name: "{name}",
            world: (gravity: (0, 0), bounce: 0, walls: (min: (0, 0), max: (16, 9))),
            balls: [(pos: (8, 7.5), radius: 0.4, color: "#00ff00")],
            lines: [
                (center: {line_center:?}, length: 5, thickness: 0.1, tilt: {tilt}, color: "#ff0000"),
            ],
        )"##
    )
}

fn plain_scene(name: &str) -> String {
    scene(name, (3.0, 3.0), false)
}

/// To within the angle of one pixel at the line's end.
fn line_is_at(degrees: f64) -> impl Fn(&Screenshot) -> bool {
    move |screen| screen.blob(RED).is_some_and(|line| (line.degrees - degrees).abs() < 0.5)
}

fn ball_is(test: impl Fn(DVec2) -> bool) -> impl Fn(&Screenshot) -> bool {
    move |screen| screen.blob(GREEN).is_some_and(|ball| test(ball.center))
}

fn player_is(test: impl Fn(DVec2) -> bool) -> impl Fn(&Screenshot) -> bool {
    move |screen| screen.blob(PLAYER).is_some_and(|player| test(player.center))
}

#[test]
fn without_a_display_there_is_one_plain_message() {
    let mut carom = Command::new(env!("CARGO_BIN_EXE_carom"));
    let output = carom.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);

    assert_eq!(output.status.code(), Some(1));
    assert_eq!(message.lines().count(), 1, "{message}");
    assert!(message.contains("carom run") && !message.contains("panic"), "{message}");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_opening_scene_is_already_moving_and_quits_cleanly() {
    let mut desk = Desk::open(None);
    desk.wait_for_title("Ramps");
    for _ in 0..3 {
        let before = desk.screenshot();
        desk.wait_until("the stage changes", |screen| screen.stage_differs_from(&before));
    }
    desk.press("ctrl+q");
    assert!(desk.wait_for_exit().success());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_marked_line_follows_the_pointer_except_over_a_panel() {
    let desk = Desk::open(Some(&scene("Tilt", (8.0, 3.0), true)));
    desk.wait_until("the line is level", line_is_at(0.0));
    let middle = desk.find(RED).center;

    desk.point_at(middle + dvec2(200.0, 0.0));
    desk.wait_until("the line is at 20°", line_is_at(20.0));
    desk.point_at(middle - dvec2(150.0, 0.0));
    desk.wait_until("the line is at -15°", line_is_at(-15.0));

    // The ball's fall to the wall proves that time has passed with the pointer on the panel.
    let start = desk.find(GREEN).center;
    desk.type_value(desk::DIRECTION, "90");
    desk.type_value(desk::STRENGTH, "10");
    desk.wait_until("the ball has crossed the box", ball_is(|at| at.x > start.x + 400.0));
    assert!(line_is_at(-15.0)(&desk.screenshot()));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn dragging_an_end_turns_a_line_whether_playing_or_paused() {
    let desk = Desk::open(Some(&scene("Drag", (8.0, 3.0), false)));
    let line = desk.find(RED);
    let end_at = |degrees: f64| {
        line.center + DVec2::from_angle(-degrees.to_radians()) * (line.width / 2.0 - 2.0)
    };

    desk.drag(end_at(0.0), end_at(30.0));
    desk.point_at(SIDEBAR);
    desk.wait_until("the line is at 30°", line_is_at(30.0));

    desk.press("space");
    desk.drag(end_at(30.0), end_at(-45.0));
    desk.point_at(SIDEBAR);
    desk.wait_until("the line is at -45°", line_is_at(-45.0));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_sliders_change_the_motion_and_outlast_a_restart() {
    let desk = Desk::open(Some(&plain_scene("Sliders")));
    let start = desk.find(GREEN).center;
    let is_low = ball_is(|at| at.y > start.y + 250.0);
    let is_high = ball_is(|at| at.y < start.y + 100.0);

    desk.drag_slider_to_its_end(desk::STRENGTH);
    desk.wait_until("the ball lies on the floor", ball_is(|at| at.y > start.y + 390.0));

    desk.drag_slider_to_its_end(desk::BOUNCE);
    desk.press("r");
    desk.wait_until("the scene has restarted", &is_high);
    desk.wait_until("the ball has fallen again", &is_low);
    desk.wait_until("the ball has bounced back up", &is_high);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_typed_value_that_is_not_allowed_is_refused_visibly() {
    let desk = Desk::open(Some(&plain_scene("Typing")));
    desk.type_value(desk::BOUNCE, "7");
    desk.wait_until("the refusal shows", |screen| screen.blob(ERROR_TEXT).is_some());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_ball_can_be_carried_and_removed() {
    let desk = Desk::open(Some(&plain_scene("Carry")));
    let start = desk.find(GREEN).center;
    let goal = start + dvec2(250.0, 200.0);

    desk.hold_and_move(start, goal);
    desk.wait_until("the ball is carried", ball_is(|at| at.distance(goal) < 3.0));
    desk.press("space");
    desk.let_go();
    desk.right_click(goal);
    desk.wait_until("the ball is gone", |screen| screen.blob(GREEN).is_none());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_click_drops_a_ball() {
    let desk = Desk::open(Some(&plain_scene("Click")));
    let spot = desk.find(GREEN).center + dvec2(250.0, 200.0);
    let empty = desk.screenshot().pixel(spot);
    desk.click(spot);
    desk.wait_until("there is a ball", |screen| screen.pixel(spot) != empty);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_wheel_zooms_towards_the_pointer_and_f_fits_again() {
    let desk = Desk::open(Some(&plain_scene("Zoom")));
    let ball = desk.find(GREEN);
    let is_in_place = ball_is(|at| at.distance(ball.center) < 3.0);
    let width = |screen: &Screenshot| screen.blob(GREEN).map_or(0.0, |ball| ball.width);

    desk.scroll_up(ball.center, 4);
    desk.wait_until("the ball is larger", |s| width(s) > 1.5 * ball.width && is_in_place(s));
    desk.point_at(SIDEBAR);
    desk.press("f");
    desk.wait_until("the ball is as it was", |s| width(s) == ball.width && is_in_place(s));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_picker_opens_a_file() {
    let desk = Desk::open(Some(&plain_scene("First")));
    desk.write("more/second one.ron", &scene("Second", (12.0, 3.0), false));
    let before = desk.find(RED).center;

    desk.press("ctrl+o");
    desk.wait_until("the picker covers the stage", |screen| screen.blob(RED).is_none());
    desk.enter_text("more");
    desk.press("Down");
    desk.press("Return");

    desk.wait_for_title("Second");
    desk.wait_until("the new line shows", |screen| {
        screen.blob(RED).is_some_and(|line| line.center.x > before.x + 400.0)
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_dropped_file_opens() {
    let desk = Desk::open(Some(&plain_scene("First")));
    let path = desk.write("two words.ron", &plain_scene("Dropped"));
    desk.press("space");
    desk.drop_uri(&format!("file://{}", path.display()).replace(' ', "%20"));
    desk.wait_for_title("Dropped");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_changed_file_reloads_while_paused_and_keeps_the_view() {
    let desk = Desk::open(Some(&plain_scene("Before")));
    let start = desk.find(GREEN).center;
    let is_panned = ball_is(|at| at.distance(start + dvec2(100.0, 0.0)) < 2.0);
    desk.press("space");
    desk.drag(dvec2(700.0, 400.0), dvec2(800.0, 400.0));
    desk.wait_until("the view has moved", &is_panned);

    desk.write(
        desk::SCENE_FILE,
        &plain_scene("Afterwards").replace("length: 5", "length: 5, angle: 40"),
    );
    desk.wait_for_title("Afterwards");
    desk.wait_until("the new line shows", line_is_at(40.0));
    assert!(is_panned(&desk.screenshot()));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_bad_file_shows_its_error_and_leaves_the_scene_running() {
    let spinning = plain_scene("Spinning").replace("length: 5", "length: 5, spin: 20");
    let desk = Desk::open(Some(&spinning));
    let shows_an_error = |screen: &Screenshot| screen.blob(ERROR_TEXT).is_some();

    desk.write(desk::SCENE_FILE, "(balls: [(pos: (1, 1), radius: oops)])");
    desk.wait_until("the error shows", shows_an_error);
    let angle = desk.find(RED).degrees;
    desk.wait_until("the line turns on", |screen| {
        screen.blob(RED).is_some_and(|line| (line.degrees - angle).abs() > 5.0)
    });
    desk.wait_for_title("Spinning");

    desk.write(desk::SCENE_FILE, &plain_scene("Mended"));
    desk.wait_for_title("Mended");
    desk.wait_until("the error is gone", |screen| !shows_an_error(screen));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_player_runs_walks_and_flies_by_its_keys() {
    let desk = Desk::open(Some(PLAYGROUND));
    let start = desk.find(PLAYER).center;

    desk.hold_key("d");
    desk.wait_until("the player is at the right wall", player_is(|at| at.x > start.x + 425.0));
    desk.release_key("d");
    desk.hold_key("shift+Left");
    desk.wait_until("the player has walked left", player_is(|at| at.x < start.x + 350.0));
    desk.release_key("shift+Left");

    desk.hold_key("space");
    desk.wait_until("the player hovers", player_is(|at| at.y < start.y - 200.0));
    desk.release_key("space");
    desk.wait_until("the player has landed", player_is(|at| at.y > start.y - 5.0));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_rebound_key_steers_the_player_and_does_nothing_else() {
    const SECOND_JET_KEY: usize = 3;
    let desk = Desk::open(Some(PLAYGROUND));
    let start = desk.find(PLAYER).center;

    // H would otherwise cover the stage with the help.
    desk.click_button(SECOND_JET_KEY);
    desk.press("h");
    desk.hold_key("h");
    desk.wait_until("the player hovers", player_is(|at| at.y < start.y - 200.0));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_scenes_own_slider_restarts_the_experiment() {
    let desk = Desk::open(Some(
        r##"(
            world: (gravity: (0, -10), bounce: 0, walls: (min: (0, 0), max: (16, 9))),
            balls: [(name: "ball", pos: (8, 7.5), radius: 0.4, color: "#00ff00")],
            sliders: [(label: "Radius", min: 0.1, max: 1, drives: [(target: "ball.radius")])],
        )"##,
    ));
    desk.wait_until("the ball lies on the floor", ball_is(|at| at.y > 570.0));
    let width = desk.find(GREEN).width;

    desk.press("p");
    desk.drag_slider_to_its_end(0);
    desk.wait_until("a larger ball is back at the start", |screen| {
        screen.blob(GREEN).is_some_and(|ball| ball.width > 2.0 * width && ball.center.y < 200.0)
    });
}
