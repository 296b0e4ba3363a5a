//! The sliders that a scene declares.
//!
//! One that has a `value` sets its targets whenever the scene is checked. One without shows what
//! its first target holds, so that the scene states that number only once.

use super::assign::Fields;
use super::check::{Checked, Fault, fault, inside, number, required};
use super::error::suggestion;
use super::format::{DriveEntry, SceneFile, SliderEntry};
use super::locate::Step::{Field, Item};
use super::read_value;
use crate::formula::{Formula, Mention, Mistake};
use crate::model::Range;

/// A slider that a scene declares.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slider<'a> {
    /// What formulas and [`Scene::set`](super::Scene::set) know it by, which may be empty.
    pub name: &'a str,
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
        let label = if entry.label.is_empty() { &entry.name } else { &entry.label };
        Self { name: &entry.name, label, unit: &entry.unit, min, max, value }
    }
}

/// Checks the sliders, has those with a `value` set their targets, and returns where each stands.
pub fn apply_all(file: &mut SceneFile) -> Checked<Vec<f64>> {
    if file.sliders.is_empty() {
        return Ok(Vec::new());
    }
    let (sliders, fields) = (file.sliders.clone(), &mut Fields::of(file));
    let values = standings(&sliders, fields)?;
    for (index, entry) in sliders.iter().enumerate() {
        if entry.value.is_some() && !entry.resumed {
            inside(&[Field("sliders"), Item(index)], apply(&sliders, index, &values, fields))?;
        }
    }
    Ok(values)
}

/// For a saved moment: the sliders stand at `values`, and leave their targets as they are until
/// they are moved. Those that nothing else can name go when they have lost a target.
pub fn resume(file: &mut SceneFile, values: &[f64]) {
    let mut sliders = std::mem::take(&mut file.sliders);
    let (fields, mut values) = (&mut Fields::of(file), values.iter().copied());
    sliders.retain_mut(|entry| {
        let (count, stood) = (entry.drives.len(), values.next());
        // Asking first saves the search for a name to suggest.
        entry.drives.retain(|drive| fields.has_object_of(&drive.target));
        if entry.value.is_none() && entry.name.is_empty() {
            return entry.drives.len() == count && value(entry, fields).is_ok();
        }
        (entry.value, entry.resumed) = (stood, true);
        !entry.name.is_empty() || !entry.drives.is_empty()
    });
    file.sliders = sliders;
}

pub fn set(file: &mut SceneFile, index: usize, value: f64) -> Result<(), String> {
    let slider = file.sliders.get_mut(index).ok_or(format!("the scene has no slider {index}"))?;
    if slider.value.is_some() {
        (slider.value, slider.resumed) = (Some(value), false);
        return Ok(());
    }
    let (sliders, fields) = (file.sliders.clone(), &mut Fields::of(file));
    let mut values = standings(&sliders, fields).map_err(|fault| fault.cause)?;
    values[index] = value;
    apply(&sliders, index, &values, fields).map_err(|fault| fault.cause)
}

/// Carries out `NAME=VALUE`, for a slider or a score.
pub fn assign(file: &mut SceneFile, assignment: &str) -> Result<(), String> {
    let (name, text) = assignment.split_once('=').unwrap_or_default();
    let name = name.trim();
    if let Some(index) = file.sliders.iter().position(|it| !name.is_empty() && it.name == name) {
        return set(file, index, read_value(text)?);
    } else if let Some(score) = file.scores.iter_mut().find(|it| it.name == name) {
        return read_value(text).map(|value| score.value = value);
    }
    let names = file.sliders.iter().map(|it| it.name.as_str());
    Err(match &names.filter(|name| !name.is_empty()).collect::<Vec<_>>()[..] {
        [] => "write it as NAME.FIELD, like red.mass".to_owned(),
        names => format!("no slider is named `{name}`; {}", suggestion(name, names)),
    })
}

/// Frees the fields of these assignments from the sliders that would overrule them.
pub fn let_go_of(file: &mut SceneFile, assignments: &[&str]) {
    let is_assigned = |target: &str| {
        let mut fields = assignments.iter().filter_map(|it| Some(it.split_once('=')?.0.trim()));
        fields.any(|field| {
            target.strip_prefix(field).is_some_and(|it| ["", ".x", ".y"].contains(&it))
        })
    };
    file.sliders.retain_mut(|slider| {
        slider.drives.retain(|drive| slider.value.is_none() || !is_assigned(&drive.target));
        !slider.name.is_empty() || !slider.drives.is_empty()
    });
}

fn standings(sliders: &[SliderEntry], fields: &mut Fields) -> Checked<Vec<f64>> {
    let each = sliders.iter().enumerate();
    each.map(|(index, it)| inside(&[Field("sliders"), Item(index)], value(it, fields))).collect()
}

fn value(entry: &SliderEntry, fields: &mut Fields) -> Checked<f64> {
    required("label", [&entry.label, &entry.name].into_iter().find(|it| !it.is_empty()))?;
    let min = number("min", required("min", entry.min)?, Range::Any)?;
    if number("max", required("max", entry.max)?, Range::Any)? <= min {
        return Err(fault("max", "must be above `min`"));
    }
    if entry.drives.is_empty() && (entry.name.is_empty() || entry.value.is_none()) {
        return Err(fault("drives", "must list at least one target"));
    }
    if let Some(value) = entry.value {
        return number("value", value, Range::Any);
    }
    if !entry.drives[0].formula.is_empty() {
        return Err(fault("value", "is missing, which a slider with a formula needs"));
    }
    let mut first = None;
    for (index, drive) in entry.drives.iter().enumerate().filter(|it| it.1.formula.is_empty()) {
        first.get_or_insert(inside(&[Field("drives"), Item(index)], read_back(drive, fields))?);
    }
    required("value", first)
}

/// Has one slider set its targets.
fn apply(
    sliders: &[SliderEntry],
    index: usize,
    values: &[f64],
    fields: &mut Fields,
) -> Checked<()> {
    let drives = &sliders[index].drives;
    for (place, drive) in drives.iter().enumerate() {
        // A scene is checked again and again, and has to come out the same each time.
        let later = sliders[index + 1..].iter().filter(|it| it.value.is_some());
        let later = later.flat_map(|it| &it.drives).chain(&drives[place..]);
        let mut read = |path: &str| {
            let slider = sliders.iter().position(|it| it.name == path).map(|at| values[at]);
            let score = fields.file().scores.iter().find(|it| it.name == path).map(|it| it.value);
            match slider.or(score) {
                Some(value) => Ok(value),
                None if path == "time" => Ok(fields.file().progress.elapsed),
                None if !path.contains('.') => {
                    let names: Vec<_> = sliders.iter().map(|it| it.name.as_str()).collect();
                    Err(format!("no slider is named `{path}`; {}", suggestion(path, &names)))
                }
                None if later.clone().any(|drive| drive.target == path) => {
                    Err(format!("`{path}` is itself set by this formula or a later one"))
                }
                None => fields.get(path),
            }
        };
        let result = result_of(drive, values[index], &mut read);
        let done = result.and_then(|result| {
            fields.put(&drive.target, result).map_err(|cause| cannot_drive(drive, cause))
        });
        inside(&[Field("drives"), Item(place)], done)?;
    }
    Ok(())
}

fn result_of(
    DriveEntry { target: _, formula: text, scale, power }: &DriveEntry,
    slider: f64,
    read: &mut impl FnMut(&str) -> Result<f64, String>,
) -> Checked<f64> {
    if text.is_empty() {
        return Ok(scale * libm::pow(slider, *power));
    } else if (*scale, *power) != (1.0, 1.0) {
        return Err(fault("formula", "does not go with `scale` or `power`"));
    }
    let mut find = |Mention { path, span }: &Mention| {
        read(path).map_err(|cause| Mistake { offset: span.start, cause })
    };
    let formula = Formula::parse(text).and_then(|formula| formula.bind(&mut find));
    let formula = formula.map_err(|mistake| fault("formula", mistake.in_text(text)))?;
    formula.value(&mut |&value| Ok(value)).map_err(|cause| {
        fault("formula", format!("{text:?} {cause} when its slider is at {slider}"))
    })
}

fn cannot_drive(drive: &DriveEntry, cause: String) -> Fault {
    fault("target", format!("{:?} cannot be driven: {cause}", drive.target))
}

/// The slider's value that gives a target the number it has.
fn read_back(drive: &DriveEntry, fields: &mut Fields) -> Checked<f64> {
    for (field, factor) in [("scale", drive.scale), ("power", drive.power)] {
        if number(field, factor, Range::Any)? == 0.0 {
            return Err(fault(field, "must not be 0"));
        }
    }
    let refusal = |cause| cannot_drive(drive, cause);
    let held = *fields.number(&drive.target).map_err(refusal)?;
    let value = libm::pow(held / drive.scale, 1.0 / drive.power);
    if value.is_finite() {
        return Ok(value + 0.0);
    }
    Err(refusal(format!("no value of the slider gives its {held}")))
}
