//! What the system and other programs do around the window.

use std::process::Command;
use std::{fs, iter};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConfigureWindowAux, ConnectionExt, CreateWindowAux, WindowClass};

use super::Desk;

impl Desk {
    /// Takes a list such as `ru,us`, of which the first is in use.
    pub fn set_layouts(&self, layouts: &str) {
        // xdotool's keyboard brings its own layout along when it is first used.
        self.press("Shift_L");
        let status = Command::new("setxkbmap").env("DISPLAY", &self.display).arg(layouts).status();
        assert!(status.expect("setxkbmap is installed").success());
    }

    pub fn resize(&self, width: u32, height: u32) {
        let size = ConfigureWindowAux::new().width(width).height(height);
        self.x.configure_window(self.window().unwrap().0, &size).unwrap().check().unwrap();
    }

    pub fn has_loaded(&self, library: &str) -> bool {
        fs::read_to_string(format!("/proc/{}/maps", self.carom.0.id())).unwrap().contains(library)
    }

    /// Plays a program that has copied something, and then frozen. Returns a function that counts
    /// how often it has been asked for its text.
    pub fn own_clipboard_in_silence(&self) -> impl Fn() -> usize + use<> {
        let (x, _) = x11rb::connect(Some(&self.display)).unwrap();
        let (owner, root) = (x.generate_id().unwrap(), x.setup().roots[0].root);
        let plain = CreateWindowAux::new();
        x.create_window(0, owner, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &plain).unwrap();
        let clipboard = x.intern_atom(false, b"CLIPBOARD").unwrap().reply().unwrap().atom;
        x.set_selection_owner(owner, clipboard, x11rb::CURRENT_TIME).unwrap().check().unwrap();
        move || {
            let events = iter::from_fn(|| x.poll_for_event().unwrap());
            events.filter(|event| matches!(event, Event::SelectionRequest(_))).count()
        }
    }
}
