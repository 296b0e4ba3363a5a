//! The choices that are remembered from one start to the next.

use serde::{Deserialize, Serialize};

use super::bindings::{Bindings, KeyNames};
use super::{App, theme};
use crate::editor::snap::Snapping;

/// A stored zoom beyond these would leave a window that cannot be used to change it.
const ZOOMS: std::ops::RangeInclusive<f32> = 0.5..=3.0;

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    zoom: f32,
    light: bool,
    snapping: Snapping,
    preview: bool,
    performance: bool,
    player_keys: KeyNames,
    volume: f32,
    muted: bool,
    page_address: String,
}

impl Default for Settings {
    fn default() -> Self {
        let (snapping, player_keys) = (Snapping::default(), Bindings::default().names());
        Self {
            zoom: 1.0,
            light: false,
            snapping,
            preview: true,
            performance: false,
            player_keys,
            volume: 1.0,
            muted: false,
            page_address: String::new(),
        }
    }
}

impl App {
    pub(super) fn adopt_settings(&mut self) {
        let Settings {
            zoom,
            light,
            snapping,
            preview,
            performance,
            ref player_keys,
            volume,
            muted,
            ref page_address,
        } = self.settings;
        let zoom = if ZOOMS.contains(&zoom) { zoom } else { 1.0 };
        self.egui.options_mut(|options| options.zoom_factor = zoom);
        theme::set_light(&self.egui, light);
        self.sandbox.editor.snapping = snapping;
        self.sandbox.previewing = preview;
        self.overlay.shown = performance;
        self.bindings = Bindings::named(player_keys);
        self.page_address.clone_from(page_address);
        self.volume.set(volume, muted);
        self.settings = self.present_settings();
    }

    pub(super) fn store_settings(&mut self) {
        let settings = self.present_settings();
        if settings != self.settings {
            if let Some(Err(error)) = self.folders.as_ref().map(|it| it.store_settings(&settings)) {
                self.notices.mention(format!("This will not be remembered: {error}"));
            }
            self.settings = settings;
        }
    }

    fn present_settings(&self) -> Settings {
        let (volume, muted) = self.volume.get();
        Settings {
            zoom: self.egui.zoom_factor(),
            light: theme::is_light(),
            snapping: self.sandbox.editor.snapping,
            preview: self.sandbox.previewing,
            performance: self.overlay.shown,
            player_keys: self.bindings.names(),
            volume,
            muted,
            page_address: self.page_address.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::files::Folders;

    #[test]
    fn every_choice_that_the_first_release_stored_is_read() {
        let Settings {
            zoom,
            light,
            snapping,
            preview,
            performance,
            player_keys,
            volume,
            muted,
            ..
        } = Folders::of_first_release().settings();
        assert_eq!((zoom, light, preview, performance), (1.25, true, false, true));
        assert_eq!((volume, muted), (1.0, false));
        assert_eq!(snapping, Snapping { grid: true, ends: false, angles: true });
        let keys = [["Left", "A"], ["Right", "D"], ["ShiftLeft", "ShiftRight"], ["Space", "W"]];
        assert_eq!(Bindings::named(&player_keys).names(), keys);
    }
}
