//! Systems other than X11, where only macroquad's own means are used.

use std::path::PathBuf;

use macroquad::miniquad::window;

use crate::app::platform::native::input::Strokes;

pub struct Desktop {
    last_dropped: Option<PathBuf>,
}

impl Desktop {
    pub fn first_title() -> String {
        "Carom".into()
    }

    pub fn connect(_title: &str, _size: [u16; 2]) -> Self {
        Self { last_dropped: None }
    }

    pub fn set_title(&self, _title: &str) {}

    pub fn set_fullscreen(&self, on: bool) {
        window::set_fullscreen(on);
    }

    pub fn strokes(&self) -> Option<Strokes> {
        None
    }

    pub fn can_wake(&self) -> bool {
        false
    }

    pub fn waker(&self) -> impl Fn() + Send + Sync + use<> {
        || {}
    }

    pub fn take_dropped_file(&mut self) -> Option<PathBuf> {
        let announced = macroquad::input::get_dropped_files().into_iter().find_map(|f| f.path);
        // On Windows a drop is not announced; only the record of the last one changes.
        let last = window::dropped_file_path(0);
        let changed = last != std::mem::replace(&mut self.last_dropped, last.clone());
        announced.or(last.filter(|_| changed))
    }
}
