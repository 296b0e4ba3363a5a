//! A reading: what is taken, when, and which of several times counts.

use super::speaker::{Among, Kind, Speaker};
use super::triggers::{subject_of, trigger};
use crate::editor::logic::naming::{self, replaced};
use crate::editor::logic::quantities::{Quantity, recognise};
use crate::editor::names;
use crate::formula::quoted;
use crate::scene::{Keep, ReadingEntry, Trigger};

/// In the order of [`Keep::ALL`].
const KEEPS: &[&str] = &["the first", "the last", "the sum", "the least", "the greatest"];
/// The same for a reading without an event, whose first and last are both the value at the end.
const KEEPS_OF_TICKS: &[&str] = &["the last", "the sum", "the least", "the greatest"];

pub fn reading(reading: &mut ReadingEntry, speaker: &mut Speaker) -> Result<(), String> {
    let known = recognise(&reading.formula);
    let thing = known.as_ref().and_then(|known| known.1.clone());
    let about = thing.clone().or_else(|| subject_of(reading.when.as_ref()?));

    speaker.new_line();
    speaker.say("Take");
    let words = known.as_ref().map_or("this formula", |known| known.0.words);
    if let Some((formula, file)) = speaker.blank(Kind::Quantity, words) {
        let quantity = Quantity::with(&formula).ok_or("that cannot be measured")?;
        let stem = reading.name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        // A name that says what it was of would now mislead.
        if known.is_some_and(|known| known.0.name == stem) && stem != quantity.name {
            reading.name = naming::fresh(file, quantity.name);
        }
        let wanted = about.and_then(|name| names::find(file, &name));
        return quantity.apply(file, reading, wanted);
    }
    if let Some(((quantity, _), old)) = known.zip(thing) {
        speaker.say("of");
        if let Some((new, _)) = speaker.blank(Kind::Thing(Among::Measured(quantity.of)), &old) {
            reading.formula = format!("{}.{}", quoted(&new), quantity.formula);
            match &mut reading.when {
                Some(Trigger::Hit(first, _)) if *first == old => *first = new,
                Some(Trigger::Formula(formula)) => {
                    *formula = replaced(formula, &quoted(&old), &quoted(&new));
                }
                _ => {}
            }
            return Ok(());
        }
    }

    speaker.new_line();
    if reading.when.is_some() {
        speaker.say("when");
    }
    trigger(&mut reading.when, about, speaker)?;
    if !matches!(reading.when, Some(Trigger::At(_))) {
        speaker.new_line();
        speaker.say(if reading.when.is_some() { "and keep" } else { "and of all ticks keep" });
        let (words, skipped) =
            if reading.when.is_some() { (KEEPS, 0) } else { (KEEPS_OF_TICKS, 1) };
        if let Some(place) = speaker.one_of(words, (reading.keep as usize).saturating_sub(skipped))
        {
            reading.keep = if place == 0 { Keep::First } else { Keep::ALL[place + skipped] };
        }
    }
    speaker.new_line();
    speaker.say("Formula");
    speaker.text(Kind::Formula, &mut reading.formula);
    Ok(())
}
