//! The system's clipboard.
//!
//! On X11, macroquad's own throws away all input that arrives while it is being read, and waits
//! for ever if the program that owns it does not answer.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// A program that takes longer to hand over its text has frozen.
const PATIENCE: Duration = Duration::from_secs(2);

/// What has been copied stays on offer while this lasts. `None` if the system has no clipboard.
pub struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    pub fn connect() -> Self {
        Self(arboard::Clipboard::new().ok())
    }

    pub fn set(&mut self, text: &str) {
        if let Some(clipboard) = &mut self.0 {
            clipboard.set_text(text).ok();
        }
    }
}

/// Reads on a thread that can be left behind, since arboard gives a silent owner 24 s.
pub fn read() -> Option<String> {
    let (outbox, inbox) = mpsc::channel();
    thread::spawn(move || outbox.send(arboard::Clipboard::new().ok()?.get_text().ok()?).ok());
    inbox.recv_timeout(PATIENCE).ok()
}
