//! The window.
//!
//! | module | job | uses |
//! |---|---|---|
//! | [`source`] | finds scenes and watches their files | no graphics |
//! | [`sandbox`] | a scene being played with: world, camera, sliders, gestures | no graphics |
//! | [`ui`] | the panels, dialogs and keys | egui |
//! | [`platform`] | the native window: events in, pixels out | macroquad and egui |

mod platform;
mod sandbox;
mod source;
mod ui;

use carom::Scene;

use platform::Window;
use source::Source;
use ui::App;

/// Opens the window on `scene`, which came from `source`, and returns when it is closed.
///
/// If no window can be opened, this says why and ends the process with status 1.
pub fn run(source: Source, scene: Scene) {
    platform::open(async move |mut window: Window| {
        let mut app = App::new(window.egui(), source, scene);
        loop {
            if let Some(path) = window.take_dropped_file() {
                app.open(Source::File(path));
            }
            let interface = window.run_ui(|ui| app.show(ui));
            window.paint(app.sandbox().picture(), &app.sandbox().camera, interface);
            window.next_frame().await;
        }
    });
}
