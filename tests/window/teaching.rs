//! Presentation mode with a clicker, and the keys of rules.

use glam::dvec2;

use crate::desk::Desk;
use crate::{GREEN, RED, ball_is};

const BLACK: [u8; 3] = [0; 3];

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_clicker_starts_a_presented_lesson_and_blanks_the_screen() {
    let desk = Desk::open(Some(
        r##"(world: (bounce: 0, walls: (min: (0, 0), max: (16, 9))),
            balls: [(pos: (8, 7.5), radius: 0.4, color: "#00ff00")],
            lesson: (paused: true, steps: [(text: "Where will it land?", answer: "Below.")]))"##,
    ));
    let beside_the_step = desk.find(GREEN).center;
    desk.press("F5");
    desk.wait_until("the step has left its side", ball_is(|at| at.x < beside_the_step.x - 100.0));
    let start = desk.find(GREEN).center;
    desk.press("Next");
    desk.wait_until("the ball has fallen", ball_is(|at| at.y > start.y + 300.0));

    desk.press("b");
    desk.wait_until("all is black", |screen| {
        screen.blob(GREEN).is_none() && screen.pixel(dvec2(1200.0, 600.0)) == BLACK
    });
    desk.press("b");
    desk.press("Escape");
    desk.wait_until("all is as before", ball_is(|at| (at.x - beside_the_step.x).abs() < 2.0));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_rule_gets_its_key_before_the_window_does() {
    let desk = Desk::open(Some(
        r##"(world: (gravity: (0, 0), walls: (min: (0, 0), max: (16, 9))),
            balls: [(name: "lamp", pos: (8, 5), radius: 0.4, color: "#00ff00")],
            rules: [(when: Key("Space"), then: [Paint("lamp", "#ff0000")]),
                    (when: KeyUp("Space"), then: [Paint("lamp", "#00ff00")])])"##,
    ));
    desk.find(GREEN);
    // Had Space paused the scene, neither rule would act.
    desk.hold_key("space");
    desk.wait_until("the lamp is red", |screen| screen.blob(RED).is_some());
    desk.release_key("space");
    desk.wait_until("it is green again", |screen| screen.blob(GREEN).is_some());
}
