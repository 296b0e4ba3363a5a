//! `carom render`, run as a user runs it, and its files read back.

use std::fs::{self, File};
use std::process::Command;

use tempfile::TempDir;
use tiny_skia::Pixmap;

const RED: [u8; 3] = [255, 0, 0];
/// On a square page, the ball is at the middle after 1 s, and goes a quarter of the frame a second.
const GLIDE: &str = r##"(name: "<b> & \u{7}", view: (frame: (min: (-4, -4), max: (4, 4))),
    world: (gravity: (0, 0), rate: 4),
    balls: [(name: "a<b", pos: (-2, 2), vel: (2, -2), radius: 0.5, color: "#ff0000")])"##;

struct Studio(TempDir);

impl Studio {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("glide.ron"), GLIDE).unwrap();
        fs::write(folder.path().join("r.ron"), include_str!("fixtures/recording.ron")).unwrap();
        Self(folder)
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_carom"));
        command.arg("render").args(arguments.split(' ')).current_dir(self.0.path());
        command.env_remove("DISPLAY");
        command
    }

    /// Renders to a file of this name, and returns what is in it.
    fn render(&self, name: &str, arguments: &str) -> Vec<u8> {
        let output = self.command(&format!("{arguments} -o {name}")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn picture(&self, arguments: &str) -> Pixmap {
        Pixmap::decode_png(&self.render("a.PNG", arguments)).unwrap()
    }

    /// The exit status and the complaint of a command that must leave no file behind.
    fn failure(&self, command: &mut Command) -> (i32, String) {
        let files = || fs::read_dir(self.0.path()).unwrap().count();
        let (before, output) = (files(), command.output().unwrap());
        assert_eq!(files(), before);
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    }
}

/// The middle of the box around all red pixels.
fn ball_in(rgba: &[u8], width: usize) -> [f64; 2] {
    let red = || rgba.chunks(4).enumerate().filter(|(_, pixel)| pixel[..3] == RED).map(|it| it.0);
    let middle = |all: Vec<usize>| all.iter().min().unwrap() + all.iter().max().unwrap() + 1;
    [middle(red().map(|at| at % width).collect()), middle(red().map(|at| at / width).collect())]
        .map(|twice| twice as f64 / 2.0)
}

#[test]
fn a_picture_shows_the_last_moment_at_any_size_with_y_up() {
    let studio = Studio::new();
    let tall = studio.picture("glide.ron --time 1 --size 1080x1920");
    assert_eq!(
        (tall.width(), tall.height(), ball_in(tall.data(), 1080)),
        (1080, 1920, [540.0, 960.0])
    );
    let [x, y] = ball_in(studio.picture("glide.ron --time 0").data(), 1280);
    assert!(x < 640.0 - 150.0 && y < 360.0 - 150.0);
}

#[test]
fn a_planet_seen_from_its_surface_is_the_ground() {
    let studio = Studio::new();
    let scene = r##"(view: (frame: (min: (-1, -1), max: (1, 1))),
        balls: [(pos: (0, -1e9), radius: 1e9, fixed: true, color: "#ff0000")])"##;
    fs::write(studio.0.path().join("planet.ron"), scene).unwrap();
    let picture = studio.picture("planet.ron --time 0 --size 200x200");
    assert_eq!(ball_in(picture.data(), 200), [100.0, 150.0]);
}

#[test]
fn every_overlay_shows_and_a_recording_is_rendered_to_its_end() {
    let studio = Studio::new();
    let plain = studio.picture("glide.ron --time 1 --size 320x180");
    for extra in [
        "--overlay title",
        "--overlay time",
        "--overlay impacts",
        "--overlay names",
        "--overlay velocity",
        "--overlay momentum",
        "--overlay strobe",
        "--overlay center-of-mass",
        "--overlay grid",
        "--overlay ruler",
        "--color-by speed",
        "--color-by energy",
        "--light",
        "--trails 1",
    ] {
        assert!(studio.picture(&format!("glide.ron --time 1 --size 320x180 {extra}")) != plain);
    }
    let last = String::from_utf8(studio.render("a.svg", "r.ron --overlay time,impacts")).unwrap();
    assert!(last.contains(">3.00 s<") && last.contains(">1<"), "{last}");
}

#[test]
fn names_stay_text_in_an_svg() {
    let svg = Studio::new().render("a.svg", "glide.ron --time 1 --overlay title,names");
    let svg = String::from_utf8(svg).unwrap();
    let tree = roxmltree::Document::parse(&svg).unwrap();
    let named = |name| tree.descendants().filter(move |node| node.tag_name().name() == name);
    let texts: Vec<_> = named("text").filter_map(|node| node.text()).collect();
    assert_eq!(texts, ["a<b", "<b> &  "]);
    let ball = named("circle").find(|node| node.attribute("fill") == Some("#ff0000")).unwrap();
    // It is in the middle of the room below the title.
    assert_eq!([ball.attribute("cx"), ball.attribute("cy")], [Some("640.00"), Some("376.50")]);
}

#[test]
fn a_gif_loops_keeps_time_moves_between_ticks_and_leaves_no_smear() {
    let studio = Studio::new();
    studio.render("a.gif", "glide.ron --start 0.1 --time 1.25 --fps 30 --size 200x200");
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut film = options.read_info(File::open(studio.0.path().join("a.gif")).unwrap()).unwrap();
    assert_eq!(film.repeat(), gif::Repeat::Infinite);

    let (mut screen, mut hundredths, mut shown) = (vec![0; 200 * 200 * 4], 0, Vec::new());
    while let Some(frame) = film.read_next_frame().unwrap() {
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            let place = (top + at / width) * 200 + left + at % width;
            screen[4 * place..][..4].copy_from_slice(pixel);
        }
        hundredths += frame.delay;
        shown.push(screen.clone());
    }
    assert_eq!((shown.len(), hundredths), (35, 116));
    assert!(shown.windows(2).all(|two| ball_in(&two[0], 200)[0] < ball_in(&two[1], 200)[0]));
    assert!(shown[27] == studio.picture("glide.ron --time 1 --size 200x200").data());
}

#[test]
fn a_refused_export_names_its_cause_and_leaves_no_file() {
    let studio = Studio::new();
    for (arguments, status, cause) in [
        ("-o a.jpg", 2, ".png, .svg"),
        ("-o a.png --size 0x5", 2, "1080x1920"),
        ("-o a.png --size 99999x99999", 2, "8192"),
        ("-o a.gif --fps 60", 2, "at most 50"),
        ("-o a.gif --start 2", 2, "after the end"),
        ("-o a.mp4 --size 101x100", 2, "even"),
        ("-o no/a.png", 1, "folder does not exist"),
        ("-o a.mp4", 1, "ffmpeg, which is not on the PATH"),
    ] {
        let mut command = studio.command(&format!("glide.ron --time 1 {arguments}"));
        let failure = studio.failure(command.env("PATH", studio.0.path()));
        assert!(failure.0 == status && failure.1.contains(cause), "{arguments}: {failure:?}");
    }
}

#[test]
#[cfg(unix)]
fn ffmpeg_gets_every_frame_and_its_failure_is_passed_on() {
    let studio = Studio::new();
    // A shell script stands in for ffmpeg, whose last argument is the file to write.
    let stand_in = |script: &str| {
        let install =
            "printf '#!/bin/sh\\nfor last; do :; done\\n%s\\n' \"$0\" > ffmpeg; chmod +x ffmpeg";
        Command::new("sh").args(["-c", install, script]).current_dir(&studio.0).status().unwrap();
        let mut command = studio.command("glide.ron --time 1 --size 64x32 -o a.mp4");
        command.env("PATH", format!("{}:/usr/bin:/bin", studio.0.path().display()));
        command
    };
    let mut failing = stand_in("echo half > \"${last#file:}\"; echo no encoder >&2; exit 3");
    let (status, complaint) = studio.failure(&mut failing);
    assert!(status == 1 && complaint.contains("no encoder"), "{complaint}");

    assert!(stand_in("cat > \"${last#file:}\"").status().unwrap().success());
    assert_eq!(fs::metadata(studio.0.path().join("a.mp4")).unwrap().len(), 60 * 64 * 32 * 4);
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupted_export_leaves_no_file() {
    let studio = Studio::new();
    let files = || fs::read_dir(studio.0.path()).unwrap().count();
    let before = files();
    // Carom leaves signals alone that it is told to ignore, as it is in a background job.
    let mut command = Command::new("env");
    command.args([
        "--default-signal",
        env!("CARGO_BIN_EXE_carom"),
        "render",
        "glide.ron",
        "--time",
        "1e9",
        "-o",
        "a.gif",
    ]);
    let mut child = command.current_dir(studio.0.path()).spawn().unwrap();
    while files() == before && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    Command::new("sh").args(["-c", "kill $0", &child.id().to_string()]).status().unwrap();
    assert_eq!((child.wait().unwrap().code(), files()), (Some(130), before));
}
