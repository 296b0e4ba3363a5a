//! The system's clipboard.
//!
//! On X11, macroquad's own throws away all input that arrives while it is being read, and waits
//! for ever if the program that owns it does not answer.

use egui::Event;

/// Holds `None` on a system that has no clipboard to offer.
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

    /// Gives each paste its text, and drops it if there is none.
    pub fn fill_pastes(&mut self, events: &mut Vec<Event>) {
        let mut read = || self.0.as_mut()?.get_text().ok();
        events.retain_mut(|event| match event {
            Event::Paste(text) => read().map(|found| *text = found).is_some(),
            _ => true,
        });
    }
}
