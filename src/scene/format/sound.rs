//! How a scene sounds.

use super::part;
use crate::scene::check::Checked;

part!(SoundEntry as "Sound" {
    melody: String,
    midi: String,
});

impl SoundEntry {
    pub fn has_music(&self) -> bool {
        !self.melody.is_empty() || !self.midi.is_empty()
    }

    pub fn check(&self) -> Checked<()> {
        Ok(())
    }
}
