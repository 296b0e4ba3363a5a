//! A private X server with Carom's window on it, and the hands and eyes to use it.

#[path = "desk/system.rs"]
mod system;

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use glam::{DVec2, dvec2};
use tempfile::TempDir;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, Window};
use x11rb::rust_connection::RustConnection;

use crate::screenshot::{Blob, Color, Screenshot};

/// Only a failing test waits this long, so it can be generous to a busy machine.
const PATIENCE: Duration = Duration::from_secs(60);
const POLL_INTERVAL: Duration = Duration::from_millis(30);

pub const SCENE_FILE: &str = "scene.ron";
/// The folder for settings, recent files and unsaved work.
pub const MEMORY: &str = ".memory";
/// A file with such a name is still being saved.
const DRAFT_PREFIX: &str = ".carom-";

/// A point on the sidebar that is clear of its controls.
pub const SIDEBAR: DVec2 = dvec2(1272.0, 700.0);
pub const FILE_MENU: DVec2 = dvec2(40.0, 22.0);
const PANEL_COLOR: Color = [0x1e, 0x24, 0x30];

// The sidebar's quantities, counted from the top.
pub const STRENGTH: usize = 0;
pub const DIRECTION: usize = 1;
pub const BOUNCE: usize = 2;
/// A column of pixels that crosses each quantity's typing field, clear of its text.
const FIELD_COLUMN: f64 = 1178.0;
const INSPECTOR_COLUMN: f64 = 1188.0;
/// A point on that tab's button, clear of its text.
const OBJECTS_TAB: DVec2 = dvec2(1082.0, 65.0);
const FIELD_COLOR: Color = [0x12, 0x16, 0x1e];
/// The same for the buttons at the sidebar's right edge.
const BUTTON_COLUMN: f64 = 1259.0;
const BUTTON_COLOR: Color = [0x2e, 0x37, 0x48];
/// How far a slider lies below the middle of its field.
const SLIDER_DROP: f64 = 22.0;
const SLIDER_ENDS: [f64; 2] = [1024.0, 1270.0];

pub struct Desk {
    // Fields are dropped in order: Carom before its server.
    carom: Process,
    _server: Process,
    display: String,
    x: RustConnection,
    folder: TempDir,
}

impl Desk {
    /// Opens the scene with the given text, or else the opening scene, and waits until it shows.
    pub fn open(scene: Option<&str>) -> Self {
        Self::open_with(scene, &[])
    }

    /// The same with more variables in Carom's environment.
    pub fn open_with(scene: Option<&str>, variables: &[(&str, &str)]) -> Self {
        let (server, display) = start_server();
        let (x, _) = x11rb::connect(Some(&display)).unwrap();
        let folder = tempfile::tempdir().unwrap();

        if let Some(scene) = scene {
            fs::write(folder.path().join(SCENE_FILE), scene).unwrap();
        }
        let carom = start_carom(&display, folder.path(), scene.map(|_| SCENE_FILE), variables);
        let desk = Self { carom, _server: server, display, x, folder };
        desk.wait_until("the window shows", |screen| screen.pixel(SIDEBAR) == PANEL_COLOR);
        desk
    }

    /// Kills Carom if it is still running, and starts it again as the same user.
    pub fn start_again(&mut self, scene: Option<&str>) {
        self.carom.stop();
        self.wait_until("the window is gone", |screen| screen.pixel(SIDEBAR) == [0; 3]);
        self.carom = start_carom(&self.display, self.folder.path(), scene, &[]);
        self.wait_until("the window shows", |screen| screen.pixel(SIDEBAR) != [0; 3]);
    }

    /// Runs a command of Carom's beside the scene, and returns what it prints.
    pub fn command(&self, arguments: &[&str]) -> String {
        let mut carom = Command::new(env!("CARGO_BIN_EXE_carom"));
        let output = carom.current_dir(&self.folder).args(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Waits for a file beside the scene, or anywhere in a folder there, that holds `wanted`.
    pub fn wait_for_text(&self, name: &str, wanted: &str) -> String {
        poll(|| text_with(&self.path(name), wanted)).unwrap_or_else(|| {
            let found = text_with(&self.path(name), "");
            self.give_up(&format!("{name} holds {wanted:?} instead of {found:?}"))
        })
    }

    /// Does what a window manager does when the close button is pressed.
    pub fn press_close_button(&self) {
        let atom =
            |name: &str| self.x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let (window, data) = (self.window().unwrap().0, [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
        let message = ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), data);
        self.x.send_event(false, window, EventMask::NO_EVENT, message).unwrap();
        self.x.flush().unwrap();
    }

    /// Writes a file beside the scene, and returns its path.
    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    pub fn screenshot(&self) -> Screenshot {
        Screenshot::take(&self.x)
    }

    pub fn wait_until(&self, what: &str, holds: impl Fn(&Screenshot) -> bool) {
        self.wait_for(what, |screen| holds(screen).then_some(()));
    }

    /// Waits for something of this colour to show.
    pub fn find(&self, color: Color) -> Blob {
        self.wait_for(&format!("{color:?} shows"), |screen| screen.blob(color))
    }

    pub fn wait_for_title(&self, scene_name: &str) {
        let title = format!("{scene_name} - Carom");
        // That of a scene with a name of its own goes on with its file, in brackets.
        let with_file = format!("{scene_name} (");
        poll(|| self.window().filter(|(_, name)| *name == title || name.starts_with(&with_file)))
            .unwrap_or_else(|| panic!("the title is not {title:?}: {:?}", self.window()));
    }

    /// A dialog dims the rest of the window.
    pub fn wait_for_dialog(&self) {
        self.wait_until("a dialog shows", |screen| screen.pixel(SIDEBAR)[2] < PANEL_COLOR[2] / 2);
    }

    pub fn choose_from_file_menu(&self, item: DVec2) {
        self.wait_until("no dialog shows", |screen| screen.pixel(SIDEBAR) == PANEL_COLOR);
        self.click(FILE_MENU);
        self.wait_until("the menu is open", |screen| screen.pixel(item) == PANEL_COLOR);
        self.click(item);
    }

    pub fn is_running(&mut self) -> bool {
        self.carom.0.try_wait().unwrap().is_none()
    }

    /// The memory that Carom holds, as the system words it.
    pub fn memory(&self) -> String {
        let status = fs::read_to_string(format!("/proc/{}/status", self.carom.0.id())).unwrap();
        status.lines().find(|line| line.starts_with("VmRSS")).unwrap_or_default().to_owned()
    }

    pub fn wait_for_exit(&mut self) -> ExitStatus {
        poll(|| self.carom.0.try_wait().unwrap()).expect("Carom is still running")
    }

    pub fn point_at(&self, at: DVec2) {
        let at = at.round();
        self.xdotool(&["mousemove", &at.x.to_string(), &at.y.to_string()]);
    }

    pub fn click(&self, at: DVec2) {
        self.point_at(at);
        self.xdotool(&["click", "1"]);
    }

    pub fn right_click(&self, at: DVec2) {
        self.point_at(at);
        self.xdotool(&["click", "3"]);
    }

    pub fn scroll_up(&self, at: DVec2, notches: u32) {
        self.point_at(at);
        self.xdotool(&["click", "--repeat", &notches.to_string(), "--delay", "1", "4"]);
    }

    pub fn hold_and_move(&self, from: DVec2, to: DVec2) {
        self.point_at(from);
        self.xdotool(&["mousedown", "1"]);
        self.point_at(to);
    }

    pub fn let_go(&self) {
        self.xdotool(&["mouseup", "1"]);
    }

    pub fn drag(&self, from: DVec2, to: DVec2) {
        self.hold_and_move(from, to);
        self.let_go();
    }

    pub fn press(&self, key: &str) {
        self.xdotool(&["key", key]);
    }

    /// Presses keys with no pause between them, so that they arrive within one frame.
    pub fn press_at_once(&self, keys: &[&str]) {
        self.xdotool(&[&["key", "--delay", "0"], keys].concat());
    }

    pub fn hold_key(&self, key: &str) {
        self.xdotool(&["keydown", key]);
    }

    pub fn release_key(&self, key: &str) {
        self.xdotool(&["keyup", key]);
    }

    /// Clicks one of the sidebar's buttons, counted from the top.
    pub fn click_button(&self, index: usize) {
        self.click(self.wait_for("the button shows", |screen| {
            screen.runs_down(BUTTON_COLUMN, BUTTON_COLOR).get(index).copied()
        }));
    }

    /// Types `text` and presses Enter.
    pub fn enter_text(&self, text: &str) {
        self.xdotool(&["type", text]);
        self.press("Return");
    }

    pub fn type_value(&self, quantity: usize, value: &str) {
        self.click(self.field(quantity));
        self.enter_text(value);
    }

    /// Types into one of the inspector's fields, counted from the top. A vector counts by its x.
    pub fn inspect(&self, field: usize, value: &str) {
        self.click(self.wait_for("the inspector shows", |screen| {
            // The World tab has fields in that column too.
            let is_inspector = screen.pixel(OBJECTS_TAB) != PANEL_COLOR;
            let fields = screen.runs_down(INSPECTOR_COLUMN, FIELD_COLOR);
            fields.get(field).copied().filter(|_| is_inspector)
        }));
        self.enter_text(value);
    }

    pub fn drag_slider_to_its_end(&self, quantity: usize) {
        let y = self.field(quantity).y + SLIDER_DROP;
        self.drag(dvec2(SLIDER_ENDS[0], y), dvec2(SLIDER_ENDS[1], y));
    }

    pub fn drop_uri(&self, uri: &str) {
        let (window, _) = self.window().unwrap();
        crate::drop::drop_uri(&self.x, window, uri);
    }

    /// Finds a quantity's field by its looks, so that the tests survive changes to the layout.
    fn field(&self, quantity: usize) -> DVec2 {
        self.wait_for("the sidebar shows", |screen| {
            screen.runs_down(FIELD_COLUMN, FIELD_COLOR).get(quantity).copied()
        })
    }

    fn wait_for<T>(&self, what: &str, look: impl Fn(&Screenshot) -> Option<T>) -> T {
        poll(|| look(&self.screenshot())).unwrap_or_else(|| self.give_up(what))
    }

    fn give_up(&self, what: &str) -> ! {
        let name = format!("{}.ppm", thread::current().name().unwrap_or("window"));
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        self.screenshot().save(&path);
        panic!("gave up waiting until {what}; the screen is saved as {}", path.display())
    }

    /// The one window that has a title, and that title.
    fn window(&self) -> Option<(Window, String)> {
        let tree = self.x.query_tree(self.x.setup().roots[0].root).ok()?.reply().ok()?;
        tree.children.into_iter().find_map(|window| {
            let name = self.x.get_property(false, window, AtomEnum::WM_NAME, AtomEnum::ANY, 0, 256);
            let name = String::from_utf8(name.ok()?.reply().ok()?.value).ok()?;
            (!name.is_empty()).then_some((window, name))
        })
    }

    fn xdotool(&self, arguments: &[&str]) {
        let status = Command::new("xdotool").env("DISPLAY", &self.display).args(arguments).status();
        assert!(status.expect("xdotool is installed").success());
    }
}

/// Tries again and again until there is an answer or the patience runs out.
pub fn poll<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        let answer = attempt();
        if answer.is_some() || Instant::now() > deadline {
            return answer;
        }
        thread::sleep(POLL_INTERVAL);
    }
}

fn text_with(path: &Path, wanted: &str) -> Option<String> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flatten()
            .filter(|entry| !entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX))
            .find_map(|entry| text_with(&entry.path(), wanted)),
        Err(_) => fs::read_to_string(path).ok().filter(|text| text.contains(wanted)),
    }
}

/// Starts Carom with everything that it remembers kept in `folder`.
fn start_carom(
    display: &str,
    folder: &Path,
    scene: Option<&str>,
    variables: &[(&str, &str)],
) -> Process {
    let mut carom = Command::new(env!("CARGO_BIN_EXE_carom"));
    // Tests are not to be heard in the room.
    carom.env("PULSE_SERVER", format!("unix:{}", folder.join("no-sound").display()));
    carom.envs(variables.iter().copied());
    for variable in ["XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "HOME"]
    {
        carom.env(variable, folder.join(MEMORY));
    }
    Process(carom.env("DISPLAY", display).current_dir(folder).args(scene).spawn().unwrap())
}

/// Starts an X server on a free display, which it names once it is ready.
fn start_server() -> (Process, String) {
    let mut server = Command::new("Xvfb");
    server.args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]);
    // It then ends by itself with its last client, even if the test is killed.
    server.arg("-terminate").stdout(Stdio::piped()).stderr(Stdio::null());
    let mut server = Process(server.spawn().expect("Xvfb is installed"));

    let mut number = String::new();
    BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
    (server, format!(":{}", number.trim()))
}

/// A child process that does not outlive its test.
struct Process(Child);

impl Process {
    fn stop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}
