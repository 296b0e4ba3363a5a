//! Musical notes.

use std::fmt;
use std::str::FromStr;

const NAMES: [&str; 12] = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];

/// A key of the piano, by its MIDI number: 69 is A4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pitch(pub u8);

impl Pitch {
    pub fn hertz(self) -> f64 {
        440.0 * libm::exp2((f64::from(self.0) - 69.0) / 12.0)
    }
}

impl FromStr for Pitch {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = || {
            let (letter, rest) = text.trim().split_at_checked(1)?;
            let step = NAMES.iter().position(|name| name.eq_ignore_ascii_case(letter))? as u8;
            let shifted = |signs: [char; 2], shift| Some((shift, rest.strip_prefix(signs)?));
            let (shift, octave) =
                shifted(['#', '♯'], 1).or(shifted(['b', '♭'], -1)).unwrap_or((0, rest));
            let octave = octave.parse::<u8>().ok().filter(|octave| *octave <= 8)?;
            let key = (12 * (octave + 1) + step).checked_add_signed(shift)?;
            (12..120).contains(&key).then_some(Self(key))
        };
        read()
            .ok_or(format!("a note is written like \"A4\" or \"F#3\", from C0 to B8, not {text:?}"))
    }
}

impl fmt::Display for Pitch {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", NAMES[usize::from(self.0 % 12)], i32::from(self.0 / 12) - 1)
    }
}
