//! What is on show outlasts what the system does to the window and to the clock.

use glam::dvec2;

use crate::desk::Desk;
use crate::{GREEN, ball_is, plain_scene};

/// Debian's `libfaketime`, which gives a program a wall clock that is set by a file.
const FAKE_CLOCK: [(&str, &str); 4] = [
    ("LD_PRELOAD", "/usr/$LIB/faketime/libfaketimeMT.so.1"),
    ("FAKETIME_TIMESTAMP_FILE", "clock"),
    ("FAKETIME_NO_CACHE", "1"),
    ("FAKETIME_DONT_FAKE_MONOTONIC", "1"),
];

#[test]
#[ignore = "needs Xvfb, xdotool and libfaketime"]
fn a_run_goes_on_when_the_systems_clock_is_set_back() {
    let scene = r##"(world: (gravity: (0, 0), bounce: 1, walls: (min: (0, 0), max: (16, 9))),
        balls: [(pos: (8, 4), vel: (6, 0), radius: 0.4, color: "#00ff00")])"##;
    let desk = Desk::open_with(Some(scene), &FAKE_CLOCK);
    assert!(desk.has_loaded("libfaketime"));
    desk.find(GREEN);
    desk.write("clock", "-1h");
    for _ in 0..2 {
        desk.wait_until("the ball is on the left", ball_is(|at| at.x < 400.0));
        desk.wait_until("the ball is on the right", ball_is(|at| at.x > 650.0));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_panel_keeps_the_height_that_it_was_dragged_to_through_being_minimised() {
    let desk = Desk::open(Some(&plain_scene("Small")));
    let whole = desk.find(GREEN).width;
    desk.press("space");
    desk.press("m");
    let ball_has = |test: &dyn Fn(f64) -> bool| {
        desk.wait_until("the stage has its size", |it| {
            it.blob(GREEN).is_some_and(|it| test(it.width))
        });
    };
    ball_has(&|width| width < 0.7 * whole);
    desk.drag(dvec2(500.0, 407.0), dvec2(500.0, 280.0));
    ball_has(&|width| width < 0.4 * whole);
    let dragged = desk.find(GREEN).width;

    for (width, height) in [(1, 1), (1280, 300)] {
        desk.resize(width, height);
        desk.wait_until("the window is small", |screen| screen.pixel(dvec2(9.0, 400.0)) == [0; 3]);
        desk.resize(1280, 720);
        desk.wait_until("the window is back", |screen| screen.pixel(dvec2(9.0, 700.0)) != [0; 3]);
        ball_has(&|width| (width - dragged).abs() <= 1.0);
    }
}
