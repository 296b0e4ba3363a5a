//! How a scene sounds.

mod midi;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;

use super::{part, words};
use crate::model::{Pitch, Range};
use crate::scene::check::{Checked, fault, number};

/// A symphony's MIDI file is smaller.
pub const LARGEST_MIDI_FILE: u64 = 512 * 1024;
/// The notes and chords of a melody that is written out.
const LONGEST_MELODY: usize = 10_000;
/// As many as one hand and a bass line have.
const LARGEST_CHORD: usize = 6;
const LOUDEST_CLICKS: f64 = 2.0;

/// Notes that sound together, from the lowest up.
pub type Chord = Vec<Pitch>;

part!(SoundEntry as "Sound" {
    instrument: Instrument = Instrument::Marimba,
    clicks: f64 = 1.0,
    melody: String,
    midi: String,
});

words! { Instrument: Marimba, MusicBox, Bell, Harp, Piano }

impl SoundEntry {
    pub fn has_music(&self) -> bool {
        !self.melody.is_empty() || !self.midi.is_empty()
    }

    pub fn check(&self) -> Checked<()> {
        number("clicks", self.clicks, Range::Between(0.0, LOUDEST_CLICKS))?;
        self.music().map(drop)
    }

    /// What is played in turn, one to a bounce.
    pub fn music(&self) -> Checked<Vec<Chord>> {
        match (self.melody.is_empty(), self.midi.is_empty()) {
            (true, true) => Ok(Vec::new()),
            (false, true) => read_melody(&self.melody).map_err(|rule| fault("melody", rule)),
            (true, false) => read_midi(&self.midi).map_err(|rule| fault("midi", rule)),
            (false, false) => Err(fault("midi", "cannot be given together with `melody`")),
        }
    }

    /// Takes the contents of a MIDI file in place of any other music.
    pub fn set_midi(&mut self, file: &[u8]) {
        (self.melody, self.midi) = (String::new(), STANDARD.encode(file));
    }
}

fn read_melody(text: &str) -> Result<Vec<Chord>, String> {
    let words = text.split(|it: char| it.is_whitespace() || ",|".contains(it));
    let words = words.filter(|word| !word.is_empty());
    let chord = |(word, place): (&str, usize)| {
        if place > LONGEST_MELODY {
            return Err(format!("may have at most {LONGEST_MELODY} notes and chords"));
        }
        let notes: Result<Chord, _> = word.split('+').map(str::parse).collect();
        let mut notes = notes.map_err(|cause| format!("has a mistake in note {place}: {cause}"))?;
        notes.sort_unstable();
        notes.dedup();
        match notes.len() {
            ..=LARGEST_CHORD => Ok(notes),
            _ => Err(format!("has more than {LARGEST_CHORD} notes at once in note {place}")),
        }
    };
    let chords: Vec<_> = words.zip(1..).map(chord).collect::<Result<_, _>>()?;
    if chords.is_empty() { Err("has no notes".into()) } else { Ok(chords) }
}

fn read_midi(text: &str) -> Result<Vec<Chord>, String> {
    // The `base64` program breaks its lines.
    let letters: Vec<u8> = text.bytes().filter(|it| !it.is_ascii_whitespace()).collect();
    if letters.len() as u64 > 4 * LARGEST_MIDI_FILE.div_ceil(3) {
        return Err(format!("may hold a file of at most {} KiB", LARGEST_MIDI_FILE / 1024));
    }
    let file = STANDARD.decode(letters).map_err(|_| "must be a MIDI file, written in base64")?;
    midi::chords(&file, LARGEST_CHORD)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Scene;

    fn music(fields: &str) -> Result<Vec<String>, String> {
        let scene = Scene::parse(&format!("(sound: ({fields}))")).map_err(|it| it.to_string())?;
        let written = |it: &Chord| it.iter().map(Pitch::to_string).collect::<Vec<_>>().join("+");
        Ok(scene.file().sound.music().unwrap().iter().map(written).collect())
    }

    /// A field with a file that has one track of these events, at 96 ticks to a beat.
    fn midi(events: &[u8]) -> String {
        let length = (events.len() as u32).to_be_bytes();
        let file = [b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk", &length[..], events].concat();
        format!("midi: {:?}", STANDARD.encode(file))
    }

    #[test]
    fn a_melody_is_notes_and_chords() {
        assert_eq!(music(r#"melody: "C4, eb4 | G4+C4""#).unwrap(), ["C4", "D#4", "C4+G4"]);
    }

    #[test]
    fn a_midi_file_gives_its_chords_without_drums_and_releases() {
        let (drum, release) = ([0, 0x99, 36, 90], [90, 0x90, 60, 0]);
        let events = [[0, 0x90, 64, 90], [2, 0x91, 60, 90], drum, release, [6, 0x90, 69, 90]];
        assert_eq!(music(&midi(events.as_flattened())).unwrap(), ["C4+E4", "A4"]);
    }

    #[test]
    fn bad_music_is_refused_with_its_cause() {
        for (fields, cause) in [
            (r#"melody: "C4 H4""#.to_owned(), "mistake in note 2"),
            (r#"melody: " ""#.to_owned(), "has no notes"),
            (format!("melody: {:?}", "C4 ".repeat(LONGEST_MELODY + 1)), "at most 10000"),
            (r#"midi: "tune.mid""#.to_owned(), "written in base64"),
            (r#"midi: "AAAA""#.to_owned(), "is not a MIDI file"),
            (midi(&[0, 0x99, 36, 90]), "no notes but drums"),
            (format!("midi: {:?}", "AAAA".repeat(180_000)), "at most 512 KiB"),
            (r#"melody: "C4", midi: "AAAA""#.to_owned(), "together with `melody`"),
        ] {
            let error = music(&fields).unwrap_err();
            assert!(error.contains(cause), "{cause}");
        }
    }
}
