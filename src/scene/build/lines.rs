//! Lines.

use std::f64::consts::TAU;
use std::ops::Range as Places;

use super::bodies::{SPIN, add_body};
use super::laws::surface;
use crate::math::{Vec2, direction_in_degrees};
use crate::model::{Course, Label, LineModel, Model, Range};
use crate::scene::check::{self, Checked, fault, inside, is_length, number, vector};
use crate::scene::format::LineEntry;
use crate::scene::locate::Step;
use crate::scene::values::Vector;

/// With the pieces of all shapes.
pub const MOST_LINES: usize = if crate::host::IS_PAGE { 100_000 } else { 1_000_000 };
/// Following a motor costs work for every swing, so this keeps a tick affordable.
const SHAKE_FREQUENCY: Range = Range::Between(0.0, 10_000.0);
/// Headings that differ by less than this many radians leave no kink.
const NO_KINK: f64 = 1e-7;

/// Adds a line's pieces to the model, and returns their places.
pub fn add_line(entry: &LineEntry, model: &mut Model) -> Checked<Places<usize>> {
    let (centre, axis, length) = line_place(entry)?;
    let chord = LineModel { centre, axis, half_length: 0.5 * length, ..placeless(entry, centre)? };
    let arc = number("arc", entry.arc, Range::Any)?;
    if arc.abs() >= 360.0 {
        return Err(fault(
            "arc",
            format!("must be between -360 and 360, but it is {arc}; a `Hoop` is a whole circle"),
        ));
    }
    let pieces = match Course::turning(chord.course().ends, arc.to_radians()) {
        Course { bulge: 0.0, .. } => vec![chord],
        course => course.halves().map(|half| chord.along(half)).to_vec(),
    };
    let places = add_pieces(pieces, entry.name.as_deref(), entry, model)?;
    add_body(entry, places.clone(), model).map(|()| places)
}

/// Adds lines that move as one.
pub fn add_pieces(
    mut pieces: Vec<LineModel>,
    name: Option<&str>,
    entry: &LineEntry,
    model: &mut Model,
) -> Checked<Places<usize>> {
    let (first, count) = (model.lines.len(), pieces.len());
    if count > 1 && first + count > MOST_LINES {
        return Err(fault("line", format!("is repeated to more than {MOST_LINES} lines in all")));
    }
    for place in 0..count {
        let next = (place + 1) % count;
        let [ours, theirs] = [place, next].map(|it| pieces[it].course());
        let is_smooth = next != place
            && ours.ends[1].distance(theirs.ends[0]) < NO_KINK * ours.length()
            && ours.at(1.0).1.normalize().distance(theirs.at(0.0).1.normalize()) < NO_KINK;
        (pieces[place].smooth_ends[1], pieces[next].smooth_ends[0]) = (is_smooth, is_smooth);
        pieces[place].fellows = [place, count - 1 - place].map(|it| it as u32);
    }
    let label = Label {
        name: name.map(Box::from),
        color: entry.color.map(|it| it.0),
        trim: super::trim::of_line(entry)?,
    };
    model.lines.extend(pieces.into_iter().map(|piece| (label.clone(), piece)));
    Ok(first..first + count)
}

/// All of a line but its place. It turns about `middle` unless it has a pivot.
pub fn placeless(entry: &LineEntry, middle: Vec2) -> Checked<LineModel> {
    #[rustfmt::skip]
    let LineEntry {
        name: _, from: _, to: _, center: _, length: _, angle: _, thickness, bounce, friction,
        one_way, pivot, spin, shake, tilt, tilt_gain, conveyor, belt, color: _, arc: _, mass,
        vel: _, hinged: _, rail: _, limits: _, motor: _, machine, piled: _, note: _, group: _,
        static_friction, force: _,
    } = *entry;
    let conveyor = number("conveyor", conveyor, Range::Any)?;
    let shake = shake.map_or(Ok((Vec2::ZERO, 0.0, 0.0)), |shake| {
        let frequency = number("frequency", shake.frequency, SHAKE_FREQUENCY)?;
        let phase = number("phase", shake.phase, Range::Any)?.to_radians();
        Ok((vector("amplitude", shake.amplitude)?, TAU * frequency, phase))
    });
    let (shake_amplitude, shake_rate, shake_phase) = inside(&[Step::Field("shake")], shake)?;
    let tilt_gain = number("tilt_gain", tilt_gain, Range::Between(-360.0, 360.0))?;
    Ok(LineModel {
        half_thickness: 0.5 * number("thickness", thickness, Range::NotNegative)?,
        surface: surface(bounce, friction, static_friction)?,
        one_way,
        pivot: vector("pivot", pivot.unwrap_or(Vector(middle)))?,
        // That of a body is only the one that it starts with.
        spin: if mass.is_some() { 0.0 } else { number("spin", spin, SPIN)?.to_radians() },
        machine: check::machine(machine)?,
        shake_amplitude,
        shake_rate,
        shake_phase,
        tilt_gain: tilt.then_some(tilt_gain),
        conveyor,
        belt: belt || conveyor != 0.0,
        ..LineModel::default()
    })
}

/// A line's centre, direction and length, from either way of writing them.
fn line_place(entry: &LineEntry) -> Checked<(Vec2, Vec2, f64)> {
    const FORMS: &str = "a line takes either `from` and `to`, or `center`, `length` and `angle`";
    let missing = |field| fault(field, format!("is missing: {FORMS}"));
    if entry.from.is_none() && entry.to.is_none() {
        let centre = vector("center", entry.center.ok_or_else(|| missing("center"))?)?;
        let length =
            number("length", entry.length.ok_or_else(|| missing("length"))?, Range::Positive)?;
        let angle = number("angle", entry.angle.unwrap_or(0.0), Range::Any)?;
        return Ok((centre, direction_in_degrees(angle), length));
    }
    let others = [
        ("center", entry.center.is_some()),
        ("length", entry.length.is_some()),
        ("angle", entry.angle.is_some()),
    ];
    if let Some((field, _)) = others.into_iter().find(|other| other.1) {
        return Err(fault(field, format!("does not go with `from` and `to`: {FORMS}")));
    }
    let from = vector("from", entry.from.ok_or_else(|| missing("from"))?)?;
    let to = vector("to", entry.to.ok_or_else(|| missing("to"))?)?;
    let length = from.distance(to);
    if !is_length(length) {
        return Err(fault(
            "to",
            "must differ from `from`; for a peg, use a ball with `fixed: true`",
        ));
    }
    Ok((from.midpoint(to), (to - from) / length, length))
}

impl LineEntry {
    /// Its centre line, unless its place is faulty.
    pub fn course(&self) -> Option<Course> {
        let (centre, axis, length) = line_place(self).ok()?;
        let ends = [-0.5, 0.5].map(|share| centre + axis * (share * length));
        Some(Course::turning(
            self.from.zip(self.to).map_or(ends, |(a, b)| [a.0, b.0]),
            self.arc.to_radians(),
        ))
    }
}
