//! What makes a body of a line or a shape.

use std::ops::Range as Places;

use crate::math::Vec2;
use crate::model::{BodyModel, Course, Drive, Fill, Guide, Model, Motor, Mount, Range, Spread};
use crate::scene::check::{Checked, fault, inside, is_length, number, vector};
use crate::scene::format::LineEntry;
use crate::scene::locate::Step::Field;
use crate::scene::values::{MotorEntry, Vector};

/// Each costs as much as some dozens of balls.
const MOST_BODIES: usize = 100_000;
/// Each piece of a body is moved whenever the body's path changes.
const MOST_PIECES: usize = 5_000;
/// Following a body costs work for every turn.
pub const SPIN: Range = Range::Between(-10_000_000.0, 10_000_000.0);

/// Makes a body of the model's lines at `pieces`, if their `entry` has a mass.
pub fn add_body(entry: &LineEntry, pieces: Places<usize>, model: &mut Model) -> Checked<()> {
    let Some(mass) = entry.mass else { return refuse_without_mass(entry) };
    let mass = number("mass", mass, Range::Positive)?;
    for (field, is_given) in [("tilt", entry.tilt), ("shake", entry.shake.is_some())] {
        if is_given {
            return Err(fault(field, "does not go with a `mass`; a `motor` can drive a body"));
        }
    }
    if model.bodies.len() == MOST_BODIES {
        return Err(fault("mass", format!("would make more than {MOST_BODIES} bodies")));
    }
    if pieces.len() > MOST_PIECES {
        return Err(fault("mass", format!("cannot be given to more than {MOST_PIECES} pieces")));
    }
    let first = model.lines[pieces.start].1;
    let courses: Vec<Course> = model.lines[pieces.clone()].iter().map(|it| it.1.course()).collect();
    let spread = Spread::of(&courses, first.half_thickness, first.fill != Fill::Empty);
    if !(spread.gyration <= spread.reach && is_length(spread.gyration)) {
        return Err(fault("mass", "needs a shape with a size to lie on"));
    }
    let mount = mount(entry, first.pivot)?;
    let (vel, spin) = (vector("vel", entry.vel)?, number("spin", entry.spin, SPIN)?.to_radians());
    let (vel, spin) = match mount.map(|it| it.guide) {
        Some(Guide::Hinge(pivot)) => ((spread.centre - pivot).perp() * spin, spin),
        Some(Guide::Rail(way)) => (way * way.dot(vel), 0.0),
        None => (vel, spin),
    };
    model.bodies.push(BodyModel {
        pieces,
        mass,
        spread,
        vel,
        angle: 0.0,
        spin,
        force: vector("force", entry.force)?,
        piled: entry.piled,
        mount,
    });
    Ok(())
}

fn refuse_without_mass(entry: &LineEntry) -> Checked<()> {
    let given = [
        ("hinged", entry.hinged),
        ("rail", entry.rail.is_some()),
        ("limits", entry.limits.is_some()),
        ("motor", entry.motor.is_some()),
        ("vel", entry.vel.0 != Vec2::ZERO),
        ("force", entry.force.0 != Vec2::ZERO),
    ];
    let refusal = |(field, _)| Err(fault(field, "is for a body; give it a `mass` too"));
    given.into_iter().find(|field| field.1).map_or(Ok(()), refusal)
}

fn mount(entry: &LineEntry, pivot: Vec2) -> Checked<Option<Mount>> {
    let (guide, unit) = match (entry.hinged, entry.rail) {
        (true, Some(_)) => return Err(fault("rail", "does not go with `hinged`")),
        (true, None) => (Guide::Hinge(pivot), 1f64.to_radians()),
        (false, Some(way)) => match vector("rail", way)?.try_normalize() {
            Some(way) => (Guide::Rail(way), 1.0),
            None => return Err(fault("rail", "must be a direction, such as (1, 0)")),
        },
        (false, None) if entry.limits.is_none() && entry.motor.is_none() => return Ok(None),
        (false, None) => {
            let field = if entry.limits.is_some() { "limits" } else { "motor" };
            return Err(fault(field, "needs `hinged: true` or a `rail`"));
        }
    };
    Ok(Some(Mount { guide, drive: drive(entry.limits, entry.motor, unit)? }))
}

/// The file counts places and speeds in this `unit`.
pub fn drive(limits: Option<Vector>, motor: Option<MotorEntry>, unit: f64) -> Checked<Drive> {
    let limits = limits.map(|it| vector("limits", it)).transpose()?;
    if limits.is_some_and(|it| it.x > 0.0 || it.y < 0.0) {
        return Err(fault("limits", "count from the start, so they must have 0 between them"));
    }
    let motor = motor.map(|MotorEntry { speed, most }| {
        let speed = number("speed", speed, SPIN)? * unit;
        Ok(Motor { speed, most: number("most", most, Range::NotNegative)? })
    });
    let motor = inside(&[Field("motor")], motor.transpose())?;
    Ok(Drive { limits: limits.map(|it| (it * unit).to_array()), motor })
}
