//! The window.
//!
//! | module | job | uses |
//! |---|---|---|
//! | [`spelling`] | typed, pasted and dropped paths | no graphics |
//! | [`filing`] | the scene's file, and the copy of unsaved work | no graphics |
//! | [`jobs`] | exports and thumbnails | no graphics |
//! | [`sandbox`] | a scene being built and played with: editor, world, camera | no graphics |
//! | [`ui`] | the panels, dialogs and keys | egui |
//! | [`platform`] | the native window: events in, pixels out | macroquad and egui |

mod filing;
mod jobs;
mod platform;
mod sandbox;
mod spelling;
mod ui;

use crate::source::{Opened, Source};
use platform::Window;
use ui::App;

/// Opens the window on what was read from `source`, and returns when it is closed.
///
/// If no window can be opened, this says why and ends the process with status 1.
pub fn run(source: Source, opened: Opened) {
    open(source, opened, false);
}

/// The same, in presentation mode.
pub fn present(source: Source, opened: Opened) {
    open(source, opened, true);
}

fn open(source: Source, opened: Opened, presenting: bool) {
    platform::open(async move |shell| {
        let mut window = Window::new(shell);
        let label = source.label();
        let mut app = App::new(window.egui(), source, opened).unwrap_or_else(|error| {
            eprintln!("{label}: {error}");
            std::process::exit(1)
        });
        if presenting {
            app.toggle_presentation();
        }
        loop {
            if let Some(path) = window.shell.take_dropped_file() {
                app.open_file(path);
            }
            if window.shell.is_asked_to_close() {
                app.quit();
            }
            let interface = window.run_ui(|ui| app.show(ui));
            let preparing = window.paint(app.sandbox(), app.notes(), interface);
            app.note_frame(window.shell.next_frame().await, preparing);
        }
    });
}
