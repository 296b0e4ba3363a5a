//! The rows of a scene's own sliders, and of its readings and scores.

use super::{Form, label};
use crate::editor::names;
use crate::scene::{DriveEntry, SceneFile, SliderEntry};

pub fn slider(file: &mut SceneFile, place: usize, form: &mut Form) {
    let name = label("Name", "", "What formulas and sweeps call it: one word.").or("none");
    if let Some(name) = form.derived(name, file.sliders[place].name.clone()) {
        let old = std::mem::replace(&mut file.sliders[place].name, name.clone());
        rename_variable(file, &old, &name);
    }
    let slider = &mut file.sliders[place];
    form.row(label("Label", "", "What is written above it.").or("its name"), &mut slider.label);
    form.row(label("Unit", "", "Shown after its value.").or("none"), &mut slider.unit);
    form.required(label("Least", "", "Its left end."), &mut slider.min);
    form.required(label("Most", "", "Its right end."), &mut slider.max);
    let help = "Where it stands. Without a value, it shows what its first target holds.";
    form.row(label("Value", "", help).or("its target's"), &mut slider.value);
    form.if_given(label("Resumed", "", "It sets nothing until it is moved."), &mut slider.resumed);
}

pub fn drive(drive: &mut DriveEntry, form: &mut Form) {
    let target = "The number that it sets, such as world.bounce, red.mass or red.vel.x.";
    form.row(label("Target", "", target), &mut drive.target);
    let help = "What the target is set to, such as 10 * cos(angle). Angles are in degrees.";
    form.row(label("Formula", "", help).or("the slider's value"), &mut drive.formula);
    if drive.formula.is_empty() {
        let help = "The target is set to the scale times the slider's value to this power.";
        form.row(label("Scale", "", help), &mut drive.scale);
        form.row(label("Power", "", help), &mut drive.power);
    }
}

pub fn reading(file: &mut SceneFile, place: usize, form: &mut Form) {
    let name = label("Name", "", "What it is shown as, and what a sweep calls it.");
    if let Some(name) = form.derived(name, file.readings[place].name.clone()) {
        rename_reading(file, place, name);
    }
    let unit = label("Unit", "", "Shown after its value.").or("none");
    form.row(unit, &mut file.readings[place].unit);
}

pub fn score(file: &mut SceneFile, place: usize, form: &mut Form) {
    let name = label("Name", "", "What rules and formulas call it: one word.");
    if let Some(name) = form.derived(name, file.scores[place].name.clone()) {
        let old = std::mem::replace(&mut file.scores[place].name, name.clone());
        rename_variable(file, &old, &name);
    }
    let score = &mut file.scores[place];
    let help = "What is written beside it on the stage.";
    form.row(label("Label", "", help).or("its name"), &mut score.label);
    form.row(label("Starts at", "", "Its value at the start."), &mut score.value);
    form.row(label("Hidden", "", "Only the rules know of it."), &mut score.hidden);
}

/// Formulas and the sweep go on using it.
pub fn rename_reading(file: &mut SceneFile, place: usize, name: String) {
    let old = std::mem::replace(&mut file.readings[place].name, name.clone());
    if file.sweep.reading == old {
        file.sweep.reading.clone_from(&name);
    }
    rename_variable(file, &old, &name);
}

fn rename_variable(file: &mut SceneFile, old: &str, new: &str) {
    if old != new && !old.is_empty() && !new.is_empty() {
        file.redirect_formulas(&mut |name| (name == old).then(|| new.to_owned()));
    }
}

/// Adds a slider that sets nothing yet, for formulas to mention.
pub fn add_slider(file: &mut SceneFile) {
    let taken = file.sliders.iter().map(|slider| slider.name.clone()).collect();
    let (name, min, max, value) =
        (names::unused("slider1", &taken), Some(0.0), Some(1.0), Some(0.5));
    file.sliders.push(SliderEntry { name, min, max, value, ..SliderEntry::default() });
}

/// Its target is a number that every scene has, to be pointed at another. It changes nothing yet.
pub fn add_drive(file: &mut SceneFile, slider: usize) {
    let (target, formula) = ("world.softening".to_owned(), file.world.softening.to_string());
    let drives = &mut file.sliders[slider].drives;
    drives.push(drives.last().cloned().unwrap_or(DriveEntry { target, formula, ..<_>::default() }));
}

/// A slider without a value of its own goes with its last target.
pub fn remove_drive(file: &mut SceneFile, slider: usize, drive: usize) {
    file.sliders[slider].drives.remove(drive);
    file.sliders.retain(|it| !it.drives.is_empty() || (it.value.is_some() && !it.name.is_empty()));
}
