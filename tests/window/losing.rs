//! No slip of the hand destroys anything, and what is saved comes back.

use std::fs;

use glam::{DVec2, dvec2};

use crate::desk::{Desk, MEMORY, SCENE_FILE, SIDEBAR};
use crate::{ERROR_TEXT, GREEN, ball_is, line_is_at, plain_scene, scene};

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_saved_scene_opens_as_it_looked() {
    let mut desk = Desk::open(Some(&plain_scene("View")));
    let fitted = desk.find(GREEN);
    desk.press("p");
    desk.point_at(fitted.center);
    desk.press("c");
    desk.point_at(SIDEBAR);
    desk.wait_until("the ball is followed", ball_is(|at| at.y > fitted.center.y + 150.0));
    desk.press_at_once(&["equal", "equal", "equal", "l", "ctrl+s"]);
    let text = desk.wait_for_text(SCENE_FILE, "zoom: 1.953");
    assert!(text.contains("follow: Ball(") && text.contains("trails: 2"), "{text}");

    desk.start_again(Some(SCENE_FILE));
    desk.wait_until("the ball is as large again", |screen| {
        screen.blob(GREEN).is_some_and(|ball| (ball.width / fitted.width - 1.95).abs() < 0.1)
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_double_click_on_save_replaces_no_file() {
    const SAVE: DVec2 = dvec2(895.0, 571.0);
    let desk = Desk::open(Some(&plain_scene("Mine")));
    let other = desk.write("other.ron", "// Not mine.");
    desk.press("ctrl+shift+s");
    desk.wait_for_dialog();
    for key in ["o", "t", "h", "e", "r"] {
        desk.press(key);
    }
    desk.click(SAVE);
    desk.find(ERROR_TEXT);
    desk.click(SAVE);
    // Once a later key has had its effect, so has the click.
    desk.press("Escape");
    desk.find(GREEN);
    assert_eq!(fs::read_to_string(other).unwrap(), "// Not mine.");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_clicker_leaves_a_scene_of_ones_own_alone_and_a_reload_can_be_undone() {
    let desk = Desk::open(Some(&plain_scene("Before")));
    desk.press_at_once(&["Next", "Prior"]);
    desk.write(SCENE_FILE, &plain_scene("Afterwards"));
    desk.wait_for_title("Afterwards");
    desk.press("ctrl+z");
    desk.wait_for_title("*Before");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn saving_asks_before_it_replaces_a_change_that_came_meanwhile() {
    let desk = Desk::open(Some(&plain_scene("Mine")));
    desk.press("e");
    desk.click(desk.find(GREEN).center);
    desk.wait_for_title("*Mine");
    desk.press("ctrl+q");
    desk.wait_for_dialog();
    desk.write(SCENE_FILE, &plain_scene("Theirs"));
    desk.press("Return");
    // This keeps the scene in the window, and Ctrl+Z shows that the window is still there.
    desk.press("Return");
    desk.wait_until("the question is answered", |screen| screen.blob(ERROR_TEXT).is_none());
    desk.press("ctrl+z");
    desk.find(GREEN);
    desk.wait_for_text(SCENE_FILE, "Theirs");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_take_can_be_had_back_after_quitting_without_a_question() {
    const EARLIER_TAKES: DVec2 = dvec2(270.0, 367.0);
    const ONLY_TAKE: DVec2 = dvec2(640.0, 406.0);
    let mut desk = Desk::open(Some(&scene("Tilt", (8.0, 3.0), true)));
    desk.point_at(desk.find(crate::RED).center + dvec2(200.0, 0.0));
    desk.wait_until("the line is at 20°", line_is_at(20.0));
    desk.point_at(SIDEBAR);
    desk.press("ctrl+q");
    assert!(desk.wait_for_exit().success());
    desk.wait_for_text(MEMORY, "Tilt(");

    desk.start_again(Some(SCENE_FILE));
    desk.press("t");
    desk.choose_from_file_menu(EARLIER_TAKES);
    desk.wait_for_dialog();
    desk.click(ONLY_TAKE);
    desk.wait_until("the take has tilted the line again", |screen| {
        screen.blob(crate::RED).is_some_and(|line| line.degrees > 15.0)
    });
}
