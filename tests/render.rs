//! `carom render`, run as a user runs it, and its files read back.

#[path = "render/films.rs"]
mod films;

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
fn a_scenes_zoom_and_pan_are_in_the_picture() {
    let studio = Studio::new();
    let place = |view: &str| {
        let scene = GLIDE.replace("view: (", &format!("view: ({view}"));
        fs::write(studio.0.path().join("near.ron"), scene).unwrap();
        ball_in(studio.picture("near.ron --time 0.5 --size 200x400").data(), 200)
    };
    let ([fitted, _], [zoomed, _]) = (place(""), place("zoom: 2, "));
    assert!(((100.0 - zoomed) - 2.0 * (100.0 - fitted)).abs() <= 1.0, "{fitted} {zoomed}");
    assert_eq!(place("zoom: 2, pan: (-1, 1), "), [100.0, 200.0]);
}

#[test]
fn a_filled_shape_is_one_colour_inside_and_leaves_its_notch_empty() {
    let studio = Studio::new();
    let scene = r##"(view: (frame: (min: (-2, -2), max: (2, 2))), world: (gravity: (0, 0)),
        parts: [Path(points: [(-2, -2), (2, -2), (2, 2), (0, 0), (-2, 2)], closed: true, filled: true,
                     line: (mass: 1, color: "#ff0000"))])"##;
    fs::write(studio.0.path().join("notch.ron"), scene).unwrap();
    let page = studio.picture("notch.ron --time 0 --size 200x200");
    let inside = page.pixel(100, 150).unwrap();
    assert!(inside.red() > 4 * inside.blue());
    assert!((20..180).all(|x| (110..180).all(|y| page.pixel(x, y) == Some(inside))));
    assert_eq!(page.pixel(100, 50), page.pixel(0, 0));
    let svg = String::from_utf8(studio.render("a.svg", "notch.ron --time 0")).unwrap();
    assert_eq!((svg.matches("<polygon").count(), svg.matches("<polyline").count()), (1, 1));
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
    assert_eq!(texts, ["<b> &  ", "a<b"]);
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
        ("-o a.gif --speed 0", 2, "from 0.001 to 1000"),
        ("-o a.gif --sound", 2, "needs an .mp4"),
        ("-o no/a.png", 1, "folder does not exist"),
        ("-o a.mp4", 1, "ffmpeg, which is not on the PATH"),
    ] {
        let mut command = studio.command(&format!("glide.ron --time 1 {arguments}"));
        let failure = studio.failure(command.env("PATH", studio.0.path()));
        assert!(failure.0 == status && failure.1.contains(cause), "{arguments}: {failure:?}");
    }
}

#[test]
fn accents_and_emoji_are_drawn() {
    let studio = Studio::new();
    let titled = |title: &str| {
        fs::write(studio.0.path().join("t.ron"), format!("(name: \"{title}\")")).unwrap();
        studio.picture("t.ron --time 0 --size 320x180 --overlay title")
    };
    assert!(titled("Zoe\u{308}") == titled("Zo\u{eb}") && titled("Zoe") != titled("Zo\u{eb}"));
    let [rocket, trophy, unknown, none] = ["a 🚀", "a 🏆", "a \u{10ffff}", "a  "].map(titled);
    assert!(rocket != trophy && rocket != unknown && rocket != none);
    assert!(titled("a \u{2764}\u{fe0f}") == titled("a \u{2764}"));
}

#[test]
fn fallbacks_get_a_note() {
    let studio = Studio::new();
    let scene = r#"(balls: [(name: "a", pos: (2, 0))],
        links: [Spring(a: Ball("a"), b: Point(0, 0), stiffness: 1e15)])"#;
    fs::write(studio.0.path().join("stiff.ron"), scene).unwrap();
    for (scene, is_noted) in [("stiff.ron", true), ("glide.ron", false)] {
        let output = studio.command(&format!("{scene} --time 0.1 -o a.svg")).output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success() && errors.contains("fallback") == is_noted, "{errors}");
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn an_mp4_is_h264_with_every_frame_in_its_true_colours() {
    let studio = Studio::new();
    studio.render("a.mp4", "glide.ron --time 2 --fps 30 --size 200x200");
    let mut player = Command::new("ffmpeg");
    player.args("-i a.mp4 -f rawvideo -pix_fmt rgba -".split(' ')).current_dir(&studio.0);
    let played = player.output().unwrap();
    let about = String::from_utf8_lossy(&played.stderr);
    assert!(about.contains("Video: h264") && about.contains("Duration: 00:00:02.00"), "{about}");

    let frames: Vec<_> = played.stdout.chunks(200 * 200 * 4).collect();
    assert_eq!(frames.len(), 60);
    let middle = |frame: usize| &frames[frame][(100 * 200 + 100) * 4..][..3];
    let is_red = |pixel: &[u8]| pixel.iter().zip(RED).all(|(is, red)| is.abs_diff(red) < 8);
    assert!(is_red(middle(30)) && !is_red(middle(15)) && !is_red(middle(45)), "{:?}", middle(30));
}

#[test]
#[cfg(unix)]
#[ignore = "needs ffmpeg"]
fn an_mp4_that_does_not_fit_on_the_disk_leaves_the_old_one() {
    let studio = Studio::new();
    let arguments = "glide.ron --time 2 --size 200x200";
    let blocks = studio.render("a.mp4", arguments).len().div_ceil(512);
    fs::write(studio.0.path().join("a.mp4"), "old").unwrap();
    for limit in [0, 1, blocks / 2, blocks - 1] {
        let script = format!("ulimit -f {limit}; trap '' XFSZ; \"$0\" render {arguments} -o a.mp4");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_carom")]).current_dir(&studio.0);
        let (status, complaint) = studio.failure(&mut shell);
        assert!(status == 1 && complaint.contains("did not finish"), "{limit}: {complaint}");
        assert_eq!(fs::read(studio.0.path().join("a.mp4")).unwrap(), b"old");
    }
}

/// Runs the real ffmpeg through a script, in which `$real` is its path.
#[cfg(unix)]
fn wrap_ffmpeg(studio: &Studio, script: &str, command: &mut Command) {
    let install = r#"printf '#!/bin/sh\nreal=%s\n%s\n' "$(command -v ffmpeg)" "$0" > ffmpeg
        chmod +x ffmpeg"#;
    Command::new("sh").args(["-c", install, script]).current_dir(&studio.0).status().unwrap();
    command
        .env("PATH", format!("{}:{}", studio.0.path().display(), std::env::var("PATH").unwrap()));
}

#[test]
#[cfg(unix)]
#[ignore = "needs ffmpeg"]
fn an_ffmpeg_without_h264_is_refused() {
    let studio = Studio::new();
    let mut command = studio.command("glide.ron --time 1 --size 64x32 -o a.mp4");
    let script = r#""$real" "$@" | grep -v -e libx264 -e openh264 -e h264_videotoolbox; true"#;
    wrap_ffmpeg(&studio, script, &mut command);
    let (status, complaint) = studio.failure(&mut command);
    assert!(status == 1 && complaint.contains("cannot encode H.264"), "{complaint}");
}

#[test]
#[cfg(unix)]
#[ignore = "needs ffmpeg"]
fn an_mp4_that_is_ended_while_ffmpeg_starts_leaves_no_file() {
    let studio = Studio::new();
    let mut command = studio.command("glide.ron --time 1e9 --size 16x16 -o a.mp4");
    // It ends Carom, and starts only once that has gone.
    let script = r#"case "$*" in *mp4*) echo $$ > pid; sleep 0.2; kill $PPID
        while kill -0 $PPID; do sleep 0.01; done;; esac 2> /dev/null; exec "$real" "$@""#;
    wrap_ffmpeg(&studio, script, &mut command);
    assert_eq!(command.status().unwrap().code(), Some(130));

    let check = "! kill -0 $(cat pid) 2> /dev/null && ! ls -a | grep carom-";
    assert!(
        Command::new("sh").args(["-c", check]).current_dir(&studio.0).status().unwrap().success()
    );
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
