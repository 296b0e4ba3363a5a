//! The sidebar's section on sound, and taking a MIDI file into the scene.

use std::path::Path;

use egui::{RichText, Ui};

use super::App;
use super::actions::Action;
use super::form::Forms;
use crate::editor::Editor;
use crate::editor::fields::Subject;
use crate::host::read_at_most;
use crate::scene::{LARGEST_MIDI_FILE, SceneError, SoundEntry};

/// Old tunes that everybody knows, and that still work with any rhythm.
const TUNES: [(&str, &str); 5] = [
    ("Up and down", "C4 D4 E4 G4 A4 C5 D5 E5 G5 E5 D5 C5 A4 G4 E4 D4"),
    (
        "Ode to Joy",
        "C3+E4 E4 F4 G4 | G3+G4 F4 E4 D4 | C3+C4 C4 D4 E4 | G3+E4 D4 D4 | \
         C3+E4 E4 F4 G4 | G3+G4 F4 E4 D4 | C3+C4 C4 D4 E4 | G3+D4 C4 C3+C4",
    ),
    (
        "Für Elise",
        "E5 D#5 E5 D#5 E5 B4 D5 C5 A3+A4 C4 E4 A4 E3+B4 E4 G#4 B4 A3+C5 E4 | \
         E5 D#5 E5 D#5 E5 B4 D5 C5 A3+A4 C4 E4 A4 E3+B4 E4 C5 B4 A3+A4",
    ),
    (
        "Prelude in C",
        "C4 E4 G4 C5 E5 G4 C5 E5 | C4 D4 A4 D5 F5 A4 D5 F5 | \
         B3 D4 G4 D5 F5 G4 D5 F5 | C4 E4 G4 C5 E5 G4 C5 E5",
    ),
    (
        "Mountain King",
        "B3 C#4 D4 E4 F#4 D4 F#4 | F4 C#4 F4 E4 C4 E4 | B3 C#4 D4 E4 F#4 D4 F#4 B4 | A4 F#4 D4 F#4 A4",
    ),
];

pub fn show(ui: &mut Ui, editor: &mut Editor, forms: &mut Forms) -> Option<Action> {
    forms.show(ui, editor, &[Subject::Sound]);
    let (mut melody, mut action) = (None, None);
    if !editor.file().sound.midi.is_empty() {
        ui.horizontal(|ui| {
            ui.label("It plays a MIDI file.");
            melody = ui.link(RichText::new("Remove").small()).clicked().then_some("");
        });
    }
    ui.horizontal(|ui| {
        ui.menu_button("Pick a tune", |ui| {
            for (name, notes) in TUNES {
                melody = melody.or(ui.button(name).clicked().then_some(notes));
            }
        });
        let help = "Its notes are played one to a bounce. You can also drop one on the window.";
        action = ui.button("MIDI file…").on_hover_text(help).clicked().then_some(Action::PickMusic);
    });
    if let Some(melody) = melody {
        editor.make("changing the music", |file| {
            (file.sound.melody, file.sound.midi) = (melody.to_owned(), String::new());
        });
    }
    action
}

pub fn is_midi_file(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| ["mid", "midi"].iter().any(|end| it.eq_ignore_ascii_case(end)))
}

impl App {
    /// Makes a MIDI file the scene's music.
    pub(super) fn import_music(&mut self, path: &Path) {
        match with_midi_file(&self.sandbox.editor.file().sound, path) {
            Ok((sound, notes)) => {
                self.sandbox.editor.make("changing the music", |file| file.sound = sound);
                let notes = crate::format::several(notes as u64, "note");
                self.notices.mention(format!("The scene now plays {notes}, one to a bounce"));
            }
            Err(cause) => self.notices.report(&format!("Could not use {}", path.display()), &cause),
        }
    }
}

/// Also returns the number of its notes and chords.
fn with_midi_file(sound: &SoundEntry, path: &Path) -> Result<(SoundEntry, usize), String> {
    let file = read_at_most(path, LARGEST_MIDI_FILE).map_err(|error| error.to_string())?;
    let file = file.ok_or(format!("It is larger than {} KiB.", LARGEST_MIDI_FILE / 1024))?;
    let mut sound = sound.clone();
    sound.set_midi(&file);
    let music =
        sound.music().map_err(|it| SceneError::from(it).to_string().replace("`midi`", "It"))?;
    if music.is_empty() { Err("It is empty.".into()) } else { Ok((sound, music.len())) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tune_can_be_played() {
        for (name, melody) in TUNES {
            let sound = SoundEntry { melody: melody.to_owned(), ..SoundEntry::default() };
            assert!(sound.music().is_ok_and(|it| it.len() >= 16), "{name}");
        }
    }
}
