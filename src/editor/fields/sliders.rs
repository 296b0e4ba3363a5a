//! The rows of a scene's own sliders.

use super::{Form, label};
use crate::scene::{DriveEntry, SceneFile, SliderEntry};

pub fn slider(slider: &mut SliderEntry, form: &mut Form) {
    form.row(label("Label", "", "What the slider is called."), &mut slider.label);
    form.row(label("Unit", "", "Shown after its value.").or("none"), &mut slider.unit);
    form.required(label("Least", "", "Its left end."), &mut slider.min);
    form.required(label("Most", "", "Its right end."), &mut slider.max);
}

pub fn drive(drive: &mut DriveEntry, form: &mut Form) {
    let target = "The number that it sets, such as world.bounce, red.mass or red.vel.x.";
    form.row(label("Target", "", target), &mut drive.target);
    let formula = "The target is set to the scale times the slider's value to this power.";
    form.row(label("Scale", "", formula), &mut drive.scale);
    form.row(label("Power", "", formula), &mut drive.power);
}

/// Adds a slider for a number that every scene has, to be pointed at another.
pub fn add_slider(file: &mut SceneFile) {
    let (label, min, max) = ("Bounce".to_owned(), Some(0.0), Some(1.0));
    file.sliders.push(SliderEntry { label, min, max, ..SliderEntry::default() });
    add_drive(file, file.sliders.len() - 1);
}

pub fn add_drive(file: &mut SceneFile, slider: usize) {
    let drives = &mut file.sliders[slider].drives;
    let usual = || DriveEntry { target: "world.bounce".to_owned(), ..DriveEntry::default() };
    drives.push(drives.last().cloned().unwrap_or_else(usual));
}

/// A slider goes with its last target.
pub fn remove_drive(file: &mut SceneFile, slider: usize, drive: usize) {
    file.sliders[slider].drives.remove(drive);
    file.sliders.retain(|slider| !slider.drives.is_empty());
}
