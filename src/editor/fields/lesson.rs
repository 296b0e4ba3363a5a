//! The rows of a lesson and of its steps.

use super::{Form, label};
use crate::scene::{LessonEntry, StepEntry};

pub fn lesson(
    LessonEntry { paused, locked, hide_readings, steps: _ }: &mut LessonEntry,
    form: &mut Form,
) {
    form.row(
        label("Starts paused", "", "Each run waits, so that there is time to predict."),
        paused,
    );
    let help = "The hand and the tools leave the objects alone. The sliders still work.";
    form.row(label("Locked", "", help), locked);
    form.row(label("Hides readings", "", "They show only after a click."), hide_readings);
}

pub fn step(StepEntry { title, text, answer }: &mut StepEntry, form: &mut Form) {
    form.row(label("Title", "", "Such as Predict or Measure.").or("none"), title);
    form.row(
        label("Text", "", "What to do or to think about. Shift+Enter starts a new line."),
        text,
    );
    form.row(label("Answer", "", "Hidden until it is asked for.").or("none"), answer);
}
