//! Makes a scene's sliders, readings and rules from menus and by pointing.
//!
//! | module | job |
//! |---|---|
//! | [`knob`] | which number of the scene a row of the inspector stands for |
//! | [`drives`] | has a slider or a formula set such a number |
//! | [`sentence`] | a rule or a reading as words with blanks |
//! | [`choices`] | what a blank may be filled with |
//! | [`starters`] | ready-made rules and readings |

pub mod choices;
pub mod drives;
pub mod knob;
mod naming;
mod quantities;
pub mod sentence;
pub mod starters;

use super::fields::{self, Entry, Subject, Value};
use super::tools::grip::Grip;
use super::{Editor, Gesture};
use crate::scene::SceneFile;
use knob::Knob;

pub const LOCKED: &str = "this lesson's objects are locked; the World tab can unlock them";

impl Editor {
    /// Makes a change as a step of its own, or says why it cannot be made.
    pub fn attempt<T>(
        &mut self,
        name: &'static str,
        change: impl FnOnce(&mut SceneFile) -> Result<T, String>,
    ) -> Result<T, String> {
        self.finish();
        let mut changed = self.file().clone();
        let made = change(&mut changed)?;
        let outcome = self.revise(name, |file| *file = changed);
        self.finish();
        outcome.map(|()| made)
    }

    /// Takes a value from the inspector, unless a slider would only set it back. `knob` is that of
    /// its cell.
    pub fn enter(
        &mut self,
        subjects: &[Subject],
        entry: &Entry,
        knob: Option<&Knob>,
    ) -> Result<(), String> {
        if !matches!(self.gesture, Gesture::Idle) {
            self.finish();
        }
        let mut changed = self.file().clone();
        let number = if let Value::Number(number) = entry.value { number } else { None };
        if !knob.zip(number).is_some_and(|(knob, number)| knob.enter(&mut changed, number)) {
            fields::write(&mut changed, subjects, entry);
            drives::objection(self.file(), &mut changed).map_or(Ok(()), Err)?;
        }
        self.revise("changing a value", |file| *file = changed)
    }

    /// Why the drag that is going on does not have its usual effect, if it does not.
    pub fn hindrance(&self) -> Option<String> {
        let Gesture::Drag { grip, .. } = &self.gesture else { return None };
        if self.document.is_locked() {
            return Some(LOCKED.to_owned());
        }
        let of_velocity = matches!(grip, Grip::Velocity { .. });
        drives::objection_to_drag(self.file(), &self.selection.items, of_velocity)
    }
}

#[cfg(test)]
mod tests;
