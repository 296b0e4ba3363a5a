//! Checks single values, and remembers the way to one that is wrong.

use std::fmt;

use super::SceneError;
use super::locate::{self, Step};
use super::tokens::cleaned;
use super::values::{Area, Segment, Vector};
use crate::math::{Rect, Vec2};
use crate::model::Range;

/// A wrong value, and the way to it.
#[derive(Debug)]
pub struct Fault {
    pub path: Vec<Step>,
    pub cause: String,
}

impl Fault {
    pub fn new(path: Vec<Step>, cause: String) -> Self {
        Self { path, cause }
    }

    /// The error, with its place in the text that was read.
    pub fn found_in(self, text: &str) -> SceneError {
        let text = &cleaned(text);
        SceneError::new(self.cause).at(text, locate::find(text, &self.path))
    }
}

impl From<Fault> for SceneError {
    fn from(fault: Fault) -> Self {
        Self::new(fault.cause)
    }
}

pub type Checked<T> = Result<T, Fault>;

pub fn fault(field: &'static str, rule: impl fmt::Display) -> Fault {
    Fault::new(vec![Step::Field(field)], format!("`{field}` {rule}"))
}

pub fn required<T>(field: &'static str, value: Option<T>) -> Checked<T> {
    value.ok_or_else(|| fault(field, "is missing"))
}

pub fn inside<T>(steps: &[Step], checked: Checked<T>) -> Checked<T> {
    checked.map_err(|fault| Fault { path: [steps, &fault.path].concat(), ..fault })
}

pub fn area(field: &'static str, area: Option<Area>) -> Checked<Option<Rect>> {
    let Some(area) = area else { return Ok(None) };
    inside(&[Step::Field(field)], vector("min", area.min).and(vector("max", area.max)))?;
    if area.rect().size().min_element() <= 0.0 {
        return Err(fault(field, "must have its `max` above and to the right of its `min`"));
    }
    Ok(Some(area.rect()))
}

/// Two ends that differ.
pub fn ends(from: Option<Vector>, to: Option<Vector>) -> Checked<[Vec2; 2]> {
    let ends = [vector("from", required("from", from)?)?, vector("to", required("to", to)?)?];
    if is_length(ends[0].distance(ends[1])) {
        Ok(ends)
    } else {
        Err(fault("to", "must differ from `from`"))
    }
}

pub fn segment(field: &'static str, Segment { from, to }: Segment) -> Checked<[Vec2; 2]> {
    inside(&[Step::Field(field)], ends(Some(from), Some(to)))
}

/// Whether two points this far apart give a direction.
pub fn is_length(distance: f64) -> bool {
    Range::Positive.check(distance.min(1.0)).is_ok()
}

pub fn seed(seed: f64) -> Checked<u32> {
    whole("seed", seed, Range::Between(0.0, u32::MAX.into()))
}

pub fn machine(number: f64) -> Checked<u32> {
    whole("machine", number, Range::Between(0.0, u32::MAX.into()))
}

/// Whole numbers up to this are exact in an `f64`, with room to count on.
pub const MOST_COUNTED: f64 = 1e15;

/// A whole number from `least` up, which may be as large as a long run can count to.
pub fn tally(field: &'static str, value: f64, least: f64) -> Checked<i64> {
    whole(field, value, Range::Between(least, MOST_COUNTED)).map(|_| value as i64)
}

pub fn vector(field: &'static str, Vector(value): Vector) -> Checked<Vec2> {
    Ok(Vec2::new(number(field, value.x, Range::Any)?, number(field, value.y, Range::Any)?))
}

pub fn whole(field: &'static str, value: f64, range: Range) -> Checked<u32> {
    if number(field, value, range)?.fract() != 0.0 {
        return Err(fault(field, format!("must be a whole number, but it is {value}")));
    }
    Ok(value as u32)
}

pub fn number(field: &'static str, value: f64, range: Range) -> Checked<f64> {
    range.check(value).map(|()| value).map_err(|rule| fault(field, rule))
}
