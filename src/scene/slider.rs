//! The sliders that a scene declares.
//!
//! A slider has no value of its own: it shows what its first target holds. So a scene states
//! each number once, and a slider never overrules a value that was set some other way.

use super::assign::Fields;
use super::check::{Checked, fault, inside, number, required};
use super::format::{DriveEntry, SceneFile, SliderEntry};
use super::locate::Step::{Field, Item};
use crate::model::Range;

/// A slider that a scene declares.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slider<'a> {
    /// What it changes.
    pub label: &'a str,
    /// The unit of its value, which may be empty.
    pub unit: &'a str,
    /// Its left end.
    pub min: f64,
    /// Its right end.
    pub max: f64,
    /// Where it stands.
    pub value: f64,
}

impl<'a> Slider<'a> {
    pub(super) fn of(entry: &'a SliderEntry, value: f64) -> Self {
        let (min, max) = (entry.min.unwrap_or_default(), entry.max.unwrap_or_default());
        Self { label: &entry.label, unit: &entry.unit, min, max, value }
    }
}

/// Checks the sliders, and reads where each stands.
pub fn values(file: &mut SceneFile) -> Checked<Vec<f64>> {
    if file.sliders.is_empty() {
        return Ok(Vec::new());
    }
    let sliders = file.sliders.clone().into_iter().enumerate();
    let fields = &mut Fields::of(file);
    sliders
        .map(|(index, entry)| inside(&[Field("sliders"), Item(index)], value(&entry, fields)))
        .collect()
}

/// Removes the sliders that have lost a target, or cannot reach what their first one holds.
pub fn drop_broken(file: &mut SceneFile) {
    let mut sliders = std::mem::take(&mut file.sliders);
    let fields = &mut Fields::of(file);
    // Asking first saves the search for a name to suggest.
    sliders.retain(|entry| {
        entry.drives.iter().all(|drive| fields.has_object_of(&drive.target))
            && value(entry, fields).is_ok()
    });
    file.sliders = sliders;
}

pub fn set(file: &mut SceneFile, index: usize, value: f64) -> Result<(), String> {
    let slider = file.sliders.get(index).ok_or(format!("the scene has no slider {index}"))?;
    let (drives, mut fields) = (slider.drives.clone(), Fields::of(file));
    for DriveEntry { target, scale, power, .. } in drives {
        *fields.number(&target)? = scale * libm::pow(value, power);
    }
    Ok(())
}

fn value(entry: &SliderEntry, fields: &mut Fields) -> Checked<f64> {
    required("label", Some(&entry.label).filter(|label| !label.is_empty()))?;
    let min = number("min", required("min", entry.min)?, Range::Any)?;
    if number("max", required("max", entry.max)?, Range::Any)? <= min {
        return Err(fault("max", "must be above `min`"));
    }
    let mut first = None;
    for (index, drive) in entry.drives.iter().enumerate() {
        first.get_or_insert(inside(&[Field("drives"), Item(index)], read_back(drive, fields))?);
    }
    first.ok_or_else(|| fault("drives", "must list at least one target"))
}

/// The slider's value that gives a target the number it has.
fn read_back(drive: &DriveEntry, fields: &mut Fields) -> Checked<f64> {
    for (field, factor) in [("scale", drive.scale), ("power", drive.power)] {
        if number(field, factor, Range::Any)? == 0.0 {
            return Err(fault(field, "must not be 0"));
        }
    }
    let refusal = |cause| fault("target", format!("{:?} cannot be driven: {cause}", drive.target));
    let held = *fields.number(&drive.target).map_err(refusal)?;
    let value = libm::pow(held / drive.scale, 1.0 / drive.power);
    if value.is_finite() {
        return Ok(value + 0.0);
    }
    Err(refusal(format!("no value of the slider gives its {held}")))
}
