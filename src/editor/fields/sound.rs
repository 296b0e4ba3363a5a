//! The rows of how a scene sounds.

use super::{Form, label};
use crate::scene::{Instrument, SoundEntry};

const INSTRUMENTS: &[&str] = &["Marimba", "Music box", "Bell", "Harp", "Piano"];

pub fn sound(SoundEntry { instrument, clicks, melody, midi }: &mut SoundEntry, form: &mut Form) {
    let played = label("Instrument", "", "What plays the notes of balls, lines, rules and music.");
    if let Some(chosen) = form.choice(played, *instrument as usize, INSTRUMENTS) {
        *instrument = Instrument::ALL[chosen];
    }
    let help = "How loud impacts without a note are, from 0 to 2.";
    form.row(label("Clicks", "×", help), clicks);
    let help = "Notes that are played in turn, one to a bounce. A + joins the notes of a chord.";
    if let Some(typed) =
        form.derived(label("Melody", "", help).or("none; try C4 E4 G4+C5"), melody.clone())
    {
        (*melody, *midi) = (typed, String::new());
    }
}
