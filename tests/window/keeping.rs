//! No work is lost, whatever happens to the window or to the file.

use std::fs;

use glam::{DVec2, dvec2};

use crate::desk::{Desk, MEMORY, SCENE_FILE};
use crate::{ERROR_TEXT, GREEN, RED, plain_scene};

/// Opens a scene, pauses it, and deletes its ball.
fn with_unsaved_work() -> Desk {
    let desk = Desk::open(Some(&plain_scene("Work")));
    desk.press("p");
    desk.press("e");
    desk.click(desk.find(GREEN).center);
    desk.wait_for_title("*Work");
    desk
}

/// The red button of a question, which gives up the work.
fn drastic_answer(desk: &Desk) -> DVec2 {
    desk.wait_for_dialog();
    desk.find(ERROR_TEXT).center
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_close_button_of_an_idle_window_asks_first() {
    let mut desk = with_unsaved_work();
    desk.wait_for_text(MEMORY, "lines");
    desk.press_close_button();
    desk.wait_for_dialog();
    desk.press("Escape");
    desk.find(RED);

    desk.press_close_button();
    desk.wait_for_dialog();
    desk.press("Return");
    assert!(desk.wait_for_exit().success());
    assert!(!desk.wait_for_text(SCENE_FILE, "Work").contains("#00ff00"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn another_scene_and_a_changed_file_both_ask_first() {
    let desk = with_unsaved_work();
    desk.write(SCENE_FILE, &plain_scene("Theirs"));
    desk.wait_for_dialog();
    desk.press("Return");
    desk.find(RED);
    desk.wait_for_title("*Work");

    desk.press("ctrl+n");
    desk.click(drastic_answer(&desk));
    desk.wait_for_title("Untitled");
    desk.wait_for_text(SCENE_FILE, "Theirs");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_start_after_a_kill_offers_the_work_back() {
    let mut desk = with_unsaved_work();
    desk.wait_for_text(MEMORY, "lines");
    desk.start_again(None);
    desk.wait_for_dialog();
    desk.press("Return");
    desk.wait_for_title("*Work");

    desk.press("ctrl+s");
    desk.wait_for_title("Work");
    assert!(!desk.wait_for_text(SCENE_FILE, "Work").contains("#00ff00"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_failed_save_says_so_and_leaves_the_file_and_the_work() {
    let desk = with_unsaved_work();
    let mut permissions = fs::metadata(desk.path(SCENE_FILE)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path(SCENE_FILE), permissions).unwrap();

    desk.press("ctrl+q");
    desk.wait_for_dialog();
    desk.press("Return");
    desk.wait_until("the error shows", |it| {
        it.blob(RED).is_some() && it.blob(ERROR_TEXT).is_some()
    });
    desk.wait_for_title("*Work");
    desk.wait_for_text(SCENE_FILE, "#00ff00");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_file_menu_remembers_a_file() {
    const LATEST_FILE: DVec2 = dvec2(270.0, 444.0);
    let mut desk = Desk::open(Some(&plain_scene("Yesterday")));
    desk.start_again(None);
    desk.wait_for_title("Ramps");
    desk.choose_from_file_menu(LATEST_FILE);
    desk.wait_for_title("Yesterday");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_comment_is_not_dropped_without_a_warning_and_a_copy() {
    let desk = Desk::open(Some(
        r##"// Stays.
        (world: (gravity: (0, 0)), balls: [(pos: (0, 0), /* Goes. */ color: "#00ff00")])"##,
    ));
    desk.press("e");
    desk.click(desk.find(GREEN).center);
    desk.wait_for_title("*scene.ron");
    desk.press("ctrl+s");
    desk.wait_for_dialog();
    desk.press("Return");
    desk.wait_for_title("scene.ron");
    desk.wait_for_text(SCENE_FILE, "Stays");
    desk.wait_for_text("scene.ron.1.bak", "Goes");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_shared_link_opens_when_it_is_pasted() {
    const SHARE: DVec2 = dvec2(1135.0, 22.0);
    let desk = Desk::open(Some(&plain_scene("Shared")));
    desk.click(SHARE);
    desk.wait_for_dialog();
    desk.press("Escape");
    desk.press("ctrl+n");
    desk.wait_for_title("Untitled");
    desk.press("ctrl+v");
    desk.wait_for_title("Shared");
}
