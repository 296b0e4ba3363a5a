//! Exports from the window.

use std::fs;
use std::process::Command;

use glam::{DVec2, dvec2};
use tiny_skia::Pixmap;

use crate::GREEN;
use crate::desk::{Desk, poll};

const TALL: &str = r##"(world: (gravity: (0, 0), walls: (min: (0, 0), max: (9, 16))),
    balls: [(pos: (4.5, 8), radius: 2, color: "#00ff00")])"##;
// In the dialog as it opens.
const PNG: DVec2 = dvec2(490.0, 282.0);
const MP4: DVec2 = dvec2(721.0, 282.0);
const PORTRAIT: DVec2 = dvec2(690.0, 317.0);
/// On the button beside the progress bar, clear of its text.
const CANCEL: DVec2 = dvec2(646.0, 570.0);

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

/// The ffmpeg that is writing into the desk's folder, by its process id.
fn ffmpeg_of(desk: &Desk) -> Option<String> {
    let draft = format!("file:{}", desk.path(".carom-").display());
    let mut processes = fs::read_dir("/proc").unwrap().flatten();
    let writer = processes.find(|process| {
        fs::read_to_string(process.path().join("cmdline")).is_ok_and(|it| it.contains(&draft))
    });
    writer?.file_name().into_string().ok()
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn cancelling_an_mp4_does_not_wait_for_ffmpeg_and_leaves_nothing() {
    let desk = Desk::open(Some(TALL));
    desk.find(GREEN);
    let stage = desk.screenshot().pixel(CANCEL);
    export(&desk, MP4, "film");
    let ffmpeg = poll(|| ffmpeg_of(&desk)).expect("ffmpeg starts");
    let signal = |name| Command::new("sh").args(["-c", "kill -$0 $1", name, &ffmpeg]).status();
    assert!(signal("STOP").unwrap().success());

    desk.wait_until("the progress shows", |screen| screen.pixel(CANCEL) == [0x2e, 0x37, 0x48]);
    desk.click(CANCEL);
    desk.wait_until("the progress is gone", |screen| screen.pixel(CANCEL) == stage);

    signal("CONT").unwrap();
    let names = || fs::read_dir(desk.path("")).unwrap().flatten().map(|it| it.file_name());
    let is_left = || names().any(|name| name.to_string_lossy().starts_with(".carom-"));
    poll(|| (!is_left()).then_some(())).expect("the draft goes");
    assert!(ffmpeg_of(&desk).is_none() && !desk.path("film.mp4").exists());
}
