//! Lines.

use std::f64::consts::TAU;

use crate::math::{Vec2, direction_in_degrees};
use crate::model::{LineModel, Range};
use crate::scene::check::{Checked, fault, inside, is_length, number, surface, vector};
use crate::scene::format::LineEntry;
use crate::scene::locate::Step;
use crate::scene::values::Vector;

/// Following a motor costs work for every turn or swing, so these keep a tick affordable.
const MOTOR_SPIN: Range = Range::Between(-10_000_000.0, 10_000_000.0);
const SHAKE_FREQUENCY: Range = Range::Between(0.0, 10_000.0);

pub fn line(entry: &LineEntry) -> Checked<LineModel> {
    let (centre, axis, length) = line_place(entry)?;
    Ok(LineModel { centre, axis, half_length: 0.5 * length, ..placeless(entry, centre)? })
}

/// All of a line but its place. It turns about `middle` unless it has a pivot.
pub fn placeless(entry: &LineEntry, middle: Vec2) -> Checked<LineModel> {
    #[rustfmt::skip]
    let LineEntry {
        name: _, from: _, to: _, center: _, length: _, angle: _, thickness, bounce, friction,
        one_way, pivot, spin, shake, tilt, tilt_gain, conveyor, belt, color: _,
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
        surface: surface(bounce, friction)?,
        one_way,
        pivot: vector("pivot", pivot.unwrap_or(Vector(middle)))?,
        spin: number("spin", spin, MOTOR_SPIN)?.to_radians(),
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
