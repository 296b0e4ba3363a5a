//! Exports from the window.

use std::fs;

use glam::{DVec2, dvec2};
use tiny_skia::Pixmap;

use crate::GREEN;
use crate::desk::{Desk, poll};

const TALL: &str = r##"(world: (gravity: (0, 0), walls: (min: (0, 0), max: (9, 16))),
    balls: [(pos: (4.5, 8), radius: 2, color: "#00ff00")])"##;
// In the dialog as it opens.
const PNG: DVec2 = dvec2(490.0, 282.0);
const PORTRAIT: DVec2 = dvec2(690.0, 317.0);

/// Exports 1080 by 1920 pixels in this format.
fn export(desk: &Desk, format: DVec2, name: &str) {
    desk.press("ctrl+e");
    desk.wait_for_dialog();
    desk.click(PORTRAIT);
    desk.click(format);
    desk.press("Return");
    desk.wait_until("the picker shows", |screen| screen.pixel(dvec2(640.0, 130.0))[2] == 0x30);
    desk.enter_text(name);
}

/// The width of the green ball in an exported picture.
fn exported_width(desk: &Desk, name: &str) -> f64 {
    let picture = poll(|| Pixmap::decode_png(&fs::read(desk.path(name)).ok()?).ok()).unwrap();
    assert_eq!([picture.width(), picture.height()], [1080, 1920]);
    let green = |row: &[u8]| row.chunks(4).filter(|pixel| pixel[..3] == GREEN).count();
    picture.data().chunks(4 * 1080).map(green).max().unwrap() as f64
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn zooming_in_enlarges_an_export_of_another_shape_as_much_as_the_stage() {
    let desk = Desk::open(Some(TALL));
    let before = desk.find(GREEN);
    desk.scroll_up(before.center, 1);
    desk.wait_until("the ball grows", |screen| {
        screen.blob(GREEN).is_some_and(|ball| ball.width > 1.05 * before.width)
    });
    export(&desk, PNG, "zoomed");
    let zoomed = exported_width(&desk, "zoomed.png");
    let zoom = desk.find(GREEN).width / before.width;

    desk.command(&[
        "render",
        "scene.ron",
        "--time",
        "0",
        "--size",
        "1080x1920",
        "-o",
        "fitted.png",
    ]);
    let growth = zoomed / exported_width(&desk, "fitted.png");
    assert!((growth / zoom - 1.0).abs() < 0.03, "{growth} against {zoom}");
}
