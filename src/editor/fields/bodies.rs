//! The rows that make a body of a line or a shape, and those that only what has a mass has.

use glam::{DVec2, dvec2};

use super::{Form, Label, label};
use crate::editor::geometry::make_body;
use crate::rounding::{Decimals, significant};
use crate::scene::{LineEntry, MotorEntry, Vector};

pub const MACHINE: Label =
    label("Machine", "", "Things with the same number pass through each other, unless it is 0.");
const MOUNTS: &[&str] = &["Nothing", "A hinge", "A rail"];
/// In kilograms.
const USUAL_MASS: f64 = 1.0;
/// The digits shown of a vector's size. Its parts keep three more, so a typed size reads as typed.
const SIZE_DIGITS: i32 = 11;
/// In degrees, for the same reason.
const FINEST_DIRECTION: f64 = 1e-8;

/// The units of what a hinge or a rail allows, and what new limits and a new motor are like.
pub struct Freedom {
    place: &'static str,
    speed: &'static str,
    effort: Label,
    usual_limit: f64,
    usual_motor: MotorEntry,
}

pub const TURNING: Freedom = Freedom {
    place: "°",
    speed: "°/s",
    effort: label("Most torque", "N m", "The motor stalls against more."),
    usual_limit: 45.0,
    usual_motor: MotorEntry { speed: 90.0, most: 100.0 },
};

const SLIDING: Freedom = Freedom {
    place: "m",
    speed: "m/s",
    effort: label("Most force", "N", "The motor stalls against more."),
    usual_limit: 1.0,
    usual_motor: MotorEntry { speed: 1.0, most: 100.0 },
};

pub fn mass(line: &mut LineEntry, form: &mut Form) {
    let body = label("Body", "", "It has a mass: it falls, turns and is pushed.");
    match form.derived(body, line.mass.is_some()) {
        Some(true) => make_body(line, USUAL_MASS),
        Some(false) => {
            (line.mass, line.vel, line.hinged, line.piled) = Default::default();
            (line.rail, line.limits, line.motor, line.force) = Default::default();
        }
        None => {}
    }
    if let Some(mass) = &mut line.mass {
        form.row(label("Mass", "kg", "It lies evenly along it, or over it if it is filled."), mass);
    }
}

pub fn motion(line: &mut LineEntry, form: &mut Form) {
    if line.mass.is_none() {
        return form.if_given(MACHINE, &mut line.machine);
    }
    let held = label("Held by", "", "On a hinge it only turns, and on a rail it only slides.");
    let mount = if line.rail.is_some() { 2 } else { usize::from(line.hinged) };
    if let Some(mount) = form.choice(held, mount, MOUNTS) {
        (line.hinged, line.rail) = (mount == 1, (mount == 2).then_some(Vector(DVec2::X)));
        (line.limits, line.motor) = (None, None);
    }
    if let Some(rail) = &mut line.rail {
        form.row(label("Rail", "", "The direction that it slides in."), rail);
        drive(&mut line.limits, &mut line.motor, &SLIDING, form);
    }
    let help = "What its centre of mass starts with.";
    if line.hinged {
        drive(&mut line.limits, &mut line.motor, &TURNING, form);
        form.if_given(label("Velocity", "m/s", help), &mut line.vel);
    } else {
        velocity(&mut line.vel, help, form);
    }
    force(&mut line.force, form);
    form.seldom(line.machine == 0.0, |form| form.row(MACHINE, &mut line.machine));
    form.if_given(label("Piled", "", "It starts as part of a pile."), &mut line.piled);
}

pub fn velocity(vel: &mut Vector, help: &'static str, form: &mut Form) {
    form.row(label("Velocity", "m/s", help), vel);
    let speed = label("Speed", "m/s", "The size of its velocity.");
    let direction = label("Direction", "°", "That of its velocity: 0 is to the right, 90 is up.");
    size_and_angle([speed, direction], vel, form);
}

pub fn force(force: &mut Vector, form: &mut Form) {
    form.seldom(force.0 == DVec2::ZERO, |form| {
        form.row(label("Force", "N", "A steady push on its centre of mass."), force);
        let size = label("Force size", "N", "How hard it is pushed.");
        let direction = label("Force direction", "°", "0 is to the right, 90 is up.");
        size_and_angle([size, direction], force, form);
    });
}

/// The other way to type a vector. One of no size could not keep a direction, so it gets a size of 1.
fn size_and_angle(labels: [Label; 2], Vector(vector): &mut Vector, form: &mut Form) {
    let size = significant(vector.length(), SIZE_DIGITS);
    let degrees = Decimals::resolving(FINEST_DIRECTION).round(vector.to_angle().to_degrees());
    let (size, degrees) = match (form.derived(labels[0], size), form.derived(labels[1], degrees)) {
        (Some(size), _) => (size, degrees),
        (_, Some(degrees)) => (if size == 0.0 { 1.0 } else { size }, degrees),
        (None, None) => return,
    };
    let (sin, cos) = libm::sincos(degrees.to_radians());
    *vector =
        Decimals::resolving(size.abs()).for_sums().for_turned().round_both(size * dvec2(cos, sin));
}

pub fn drive(
    limits: &mut Option<Vector>,
    motor: &mut Option<MotorEntry>,
    freedom: &Freedom,
    form: &mut Form,
) {
    let usual = || Vector(dvec2(-1.0, 1.0) * freedom.usual_limit);
    if let Some(limits) = form.optional(label("Limited", "", "It has two stops."), limits, usual) {
        let help = "The least and the most, counted from where it starts.";
        form.row(label("Limits", freedom.place, help), limits);
    }
    let driven = label("Motor", "", "It is driven towards a speed. At a speed of 0 it is braked.");
    if let Some(MotorEntry { speed, most }) = form.optional(driven, motor, || freedom.usual_motor) {
        let help = "Counter-clockwise, or along the rail.";
        form.row(label("Motor speed", freedom.speed, help), speed);
        form.row(freedom.effort, most);
    }
}
