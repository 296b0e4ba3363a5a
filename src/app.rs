//! The window.
//!
//! | module | job | uses |
//! |---|---|---|
//! | [`spelling`] | typed, pasted and dropped paths | no graphics |
//! | [`filing`] | the scene's file, and the copy of unsaved work | no graphics |
//! | [`jobs`] | exports and thumbnails | no graphics |
//! | [`sandbox`] | a scene being built and played with: editor, world, camera | no graphics |
//! | [`ui`] | the panels, dialogs and keys | egui |
//! | [`platform`] | the window or the canvas: events in, pixels out | macroquad and egui |

mod filing;
mod jobs;
mod platform;
mod sandbox;
#[cfg(target_os = "linux")]
mod spelling;
mod ui;

use crate::source::{Opened, Source};
use platform::Window;
#[cfg(not(target_family = "wasm"))]
pub use platform::alert;
use ui::App;

/// Opens the window on what was read from `source`, and returns when it is closed.
///
/// If no window can be opened, this says why and ends the process with status 1.
#[cfg(not(target_family = "wasm"))]
pub fn run(source: Source, opened: Opened, presenting: bool) {
    platform::open(async move |shell| {
        let (mut window, label) = (Window::new(shell), source.label());
        let mut app = App::new(window.egui(), source, opened).unwrap_or_else(|error| {
            let message = format!("{label}: {error}");
            eprintln!("{message}");
            alert(&message);
            std::process::exit(1)
        });
        if presenting {
            app.begin_presentation();
        }
        loop {
            frame(&mut window, &mut app).await;
        }
    });
}

/// Fills the page, with the scene of its link if that can be read.
#[cfg(target_family = "wasm")]
pub fn visit(link: Option<Source>) {
    platform::open(async move |shell| {
        let mut window = Window::new(shell);
        let first = Source::opening().read().map_err(|error| error.to_string());
        let app = first.and_then(|opened| App::new(window.egui(), Source::opening(), opened));
        let mut app = app.expect("the opening scene is valid");
        link.into_iter().for_each(|link| app.open(link));
        loop {
            frame(&mut window, &mut app).await;
        }
    });
}

async fn frame(window: &mut Window, app: &mut App) {
    if let Some(path) = window.shell.take_dropped_file() {
        app.open_file(path);
    }
    if window.shell.is_asked_to_close() {
        app.quit();
    }
    let interface = window.run_ui(|ui| app.show(ui));
    #[cfg(target_family = "wasm")]
    window.shell.mirror(app.fragment(), &app.notice());
    let preparing = window.paint(app.sandbox(), app.notes(), interface);
    app.note_frame(window.shell.next_frame().await, preparing);
}
