//! Records the window through a sound server of the test's own, whose only output leads nowhere.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use glam::dvec2;
use tempfile::TempDir;

use crate::desk::{Desk, MEMORY, SCENE_FILE, poll};

/// A ball on the left that clicks on the floor after 0.4 s, and then every 0.8 s.
const BOUNCING: &str = "(world: (gravity: (0, -10), bounce: 1, walls: (min: (0, 0), max: (4, 2))),
    balls: [(pos: (1, 1), radius: 0.2)])";
const MUTE_BUTTON: glam::DVec2 = dvec2(906.0, 677.0);
/// Samples of a click: ten milliseconds.
const CLICK: usize = 480;

struct Server {
    /// The recorder and the server.
    processes: Vec<Child>,
    folder: TempDir,
}

impl Server {
    fn start() -> Self {
        let mut server = Self { processes: Vec::new(), folder: TempDir::new().unwrap() };
        let socket = server.folder.path().join("socket");
        let door =
            format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display());
        let mut daemon = server.command("pulseaudio");
        daemon.args(["-n", "--use-pid-file=no", "--exit-idle-time=-1", "--realtime=no"]);
        daemon.args(["-L", "module-null-sink rate=48000 format=s16le norewinds=1", "-L", &door]);
        server.processes.push(daemon.spawn().expect("pulseaudio is installed"));
        poll(|| socket.exists().then_some(())).expect("the sound server starts");

        let mut recorder = server.command("parec");
        recorder.args([
            "--device=null.monitor",
            "--rate=48000",
            "--format=s16le",
            "--latency-msec=50",
        ]);
        recorder.stdout(File::create(server.tape()).unwrap());
        server.processes.insert(0, recorder.spawn().expect("parec is installed"));
        server
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        let homes =
            ["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"].map(|it| (it, self.folder.path()));
        command.envs(homes).env("PULSE_SERVER", self.address()).stderr(Stdio::null());
        command
    }

    fn address(&self) -> String {
        format!("unix:{}", self.folder.path().join("socket").display())
    }

    fn tape(&self) -> PathBuf {
        self.folder.path().join("tape")
    }

    /// Left and right in turn.
    fn heard(&self) -> Vec<i16> {
        let bytes = fs::read(self.tape()).unwrap();
        bytes.chunks_exact(2).map(|it| i16::from_le_bytes([it[0], it[1]])).collect()
    }

    fn wait_for_streams(&self, count: usize) {
        let list =
            || self.command("pactl").args(["list", "short", "sink-inputs"]).output().unwrap();
        let has_them = || String::from_utf8_lossy(&list().stdout).lines().count() == count;
        poll(|| has_them().then_some(()))
            .unwrap_or_else(|| panic!("there are not {count} streams"));
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        for process in &mut self.processes {
            process.kill().ok();
            process.wait().ok();
        }
    }
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn the_window_plays_the_samples_of_the_file_and_lets_go_when_paused_or_muted() {
    let server = Server::start();
    let desk = Desk::open_with(Some(BOUNCING), &[("PULSE_SERVER", &server.address())]);
    desk.command(&["render", SCENE_FILE, "--time", "0.5", "-o", "a.wav"]);
    let mut wav = hound::WavReader::open(desk.path("a.wav")).unwrap();
    let click: Vec<i16> =
        wav.samples().skip(2 * 19_200).take(2 * CLICK).map(Result::unwrap).collect();
    assert!(click.iter().any(|it| it.abs() > 1000));
    // A busy machine may tear some clicks, but not all.
    let is_heard = || server.heard().windows(click.len()).any(|it| it == click);
    poll(|| is_heard().then_some(())).expect("the click is heard");

    desk.press("space");
    server.wait_for_streams(0);
    desk.press("space");
    server.wait_for_streams(1);
    desk.click(MUTE_BUTTON);
    server.wait_for_streams(0);
    desk.wait_for_text(MEMORY, "muted: true");
}
