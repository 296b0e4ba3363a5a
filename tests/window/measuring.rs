//! Measuring, parts, the gallery and exports.

use std::fs;

use glam::{DVec2, dvec2};

use crate::desk::{Desk, SCENE_FILE, poll};
use crate::screenshot::Color;
use crate::{GREEN, plain_scene};

const CSV_BUTTON: DVec2 = dvec2(920.0, 425.0);
const CHOSEN: Color = [0x35, 0x6b, 0xa8];
const STEPS_TAB: DVec2 = dvec2(430.0, 418.0);
const DROP: &str = r##"(world: (gravity: (0, -10), bounce: 0.5, walls: (min: (0, 0), max: (16, 9))),
    balls: [(name: "=ball", pos: (8, 5.5), radius: 0.5, color: "#00ff00")])"##;

fn wait_for_start(desk: &Desk, name: &str, start: &[u8]) {
    poll(|| fs::read(desk.path(name)).ok().filter(|bytes| bytes.starts_with(start))).expect(name);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_run_stops_at_an_impact_whose_numbers_are_saved() {
    let desk = Desk::open(Some(DROP));
    desk.press("Home");
    desk.press("n");
    desk.wait_until("the inspector opens", |screen| screen.has_near(STEPS_TAB, CHOSEN));
    desk.click(CSV_BUTTON);
    desk.wait_for_dialog();
    desk.enter_text("hits");
    let table = desk.wait_for_text("hits.csv", "wall");
    let first: Vec<_> = table.lines().nth(1).unwrap().split(',').collect();
    let is_near =
        |column: usize, value: f64| (first[column].parse::<f64>().unwrap() - value).abs() < 1e-9;
    assert!(
        first[1] == "'=ball" && is_near(0, 1.0) && is_near(5, -10.0) && is_near(7, 5.0),
        "{table}"
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_emitter_is_placed_and_fills_the_world() {
    let desk = Desk::open(Some("(name: \"Empty\", world: (walls: (min: (0, 0), max: (16, 9))))"));
    desk.press("0");
    desk.drag(dvec2(300.0, 200.0), dvec2(360.0, 200.0));
    desk.wait_until("its second ball shows", |screen| screen.blob([0x56, 0xb4, 0xe9]).is_some());
    desk.press("ctrl+s");
    desk.wait_for_text(SCENE_FILE, "Emitter(");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_screenshot_and_a_film_are_saved() {
    let desk = Desk::open(Some(&plain_scene("Still")));
    desk.find(GREEN);
    desk.press("F12");
    wait_for_start(&desk, "scene-1.png", b"\x89PNG");
    desk.press("ctrl+e");
    desk.wait_for_dialog();
    desk.press("Return");
    desk.wait_until("the picker shows", |screen| screen.pixel(dvec2(640.0, 130.0))[2] == 0x30);
    desk.enter_text("film");
    wait_for_start(&desk, "film.gif", b"GIF89a");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_gallery_opens_a_scene() {
    let desk = Desk::open(None);
    desk.press("b");
    desk.wait_until("the billiard table's picture shows", |screen| {
        screen.blob([0x2f, 0x8f, 0x6b]).is_some()
    });
    desk.click(desk.find([0x2f, 0x8f, 0x6b]).center);
    desk.wait_for_title("Billiard break");
}
