//! Rods, ropes, springs and hinges.

use super::bodies::drive;
use super::names::{Named, Names};
use crate::math::{Frame, Vec2, direction};
use crate::model::{
    Bearer, Connection, End, JointKind, JointModel, LinkKind, LinkModel, Model, Range, length_over,
};
use crate::scene::check::{Checked, fault, is_length, number, vector};
use crate::scene::format::LinkEntry;
use crate::scene::values::{EndEntry, Vector};

const MOST_PULLEYS: usize = 100;

pub fn link(entry: &LinkEntry, names: &Names, model: &Model) -> Checked<Connection> {
    let (kind, [a, b], length, over, breaks) = match entry {
        LinkEntry::Rod { name: _, a, b, length, breaks } => {
            (LinkKind::Rod, [a, b], length, &[][..], breaks)
        }
        LinkEntry::Rope { name: _, a, b, length, over, breaks } => {
            (LinkKind::Rope, [a, b], length, &over[..], breaks)
        }
        LinkEntry::Spring { name: _, a, b, length, stiffness, damping, breaks } => {
            let stiffness = number("stiffness", *stiffness, Range::NotNegative)?;
            let damping = number("damping", *damping, Range::NotNegative)?;
            (LinkKind::Spring { stiffness, damping }, [a, b], length, &[][..], breaks)
        }
        LinkEntry::Hinge { name: _, a, b, at, limits, motor, breaks } => {
            let (bearers, at) = (
                [bearer("a", a, names, model)?, bearer("b", b, names, model)?],
                vector("at", *at)?,
            );
            if bearers[0] == bearers[1] {
                return Err(fault(
                    "b",
                    "must differ from `a`; `hinged: true` pins a body to the world",
                ));
            }
            let mut drive = drive(*limits, *motor, 1f64.to_radians())?;
            let [first, second] = bearers.map(|it| start_of(it, model).1);
            drive.limits = drive.limits.map(|limits| limits.map(|it| it + second - first));
            return joint(JointKind::Hinge(drive), bearers.map(|it| (it, at)), *breaks, model);
        }
    };
    let ends = [end("a", a, names, model)?, end("b", b, names, model)?];
    if ends[0].0 == ends[1].0 && (over.is_empty() || ends[0].0 == Bearer::World) {
        return Err(fault(
            "b",
            "and `a` must be a ball or a body and a point, or two different ones",
        ));
    }
    let over = pulleys(over, ends.map(|end| end.1))?;
    let lengths =
        if matches!(kind, LinkKind::Spring { .. }) { Range::NotNegative } else { Range::Positive };
    let length =
        number("length", length.unwrap_or(length_over(ends.map(|it| it.1), &over)), lengths)?;
    if let [first, .., last] = over[..]
        && length <= length_over([first, last], &over)
    {
        return Err(fault("length", "is too short to reach over the pulleys"));
    }
    if ends[0].0 == ends[1].0 {
        return Err(fault("b", "must be on something else than `a`"));
    }
    let is_plain = |it: &EndEntry| !matches!(it, EndEntry::On(..));
    if !(is_plain(a) && is_plain(b) && over.is_empty() && breaks.is_none()) {
        return joint(JointKind::Link { kind, length, over }, ends, *breaks, model);
    }
    let ends = ends.map(|(bearer, at)| match bearer {
        Bearer::Ball(place) => End::Ball(place as u32),
        _ => End::Point(at),
    });
    Ok(Connection::Link(LinkModel { kind, ends, length }))
}

fn joint(
    kind: JointKind,
    ends: [(Bearer, Vec2); 2],
    breaks: Option<f64>,
    model: &Model,
) -> Checked<Connection> {
    let breaks = breaks.map(|force| number("breaks", force, Range::Positive)).transpose()?;
    let ends = ends.map(|(bearer, at)| {
        let (centre, angle) = start_of(bearer, model);
        (bearer, Frame { x_axis: direction(angle) }.turn_in(at - centre))
    });
    Ok(Connection::Joint(JointModel { kind, ends, breaks }))
}

/// Its centre and its angle.
fn start_of(bearer: Bearer, model: &Model) -> (Vec2, f64) {
    match bearer {
        Bearer::World => (Vec2::ZERO, 0.0),
        Bearer::Ball(place) => (model.balls[place].1.pos, model.balls[place].1.angle),
        Bearer::Body(place) => (model.bodies[place].spread.centre, 0.0),
    }
}

fn end(
    field: &'static str,
    entry: &EndEntry,
    names: &Names,
    model: &Model,
) -> Checked<(Bearer, Vec2)> {
    Ok(match entry {
        EndEntry::Ball(name) => {
            let place = names.ball(field, name)?;
            (Bearer::Ball(place), model.balls[place].1.pos)
        }
        EndEntry::Point(x, y) => (Bearer::World, vector(field, Vector(Vec2::new(*x, *y)))?),
        EndEntry::On(name, at) => (bearer(field, name, names, model)?, vector(field, *at)?),
    })
}

fn bearer(field: &'static str, name: &str, names: &Names, model: &Model) -> Checked<Bearer> {
    match names.find(field, name)? {
        Named::Ball(place) => Ok(Bearer::Ball(place)),
        Named::Lines(pieces) => model.body_of(pieces.start).map(Bearer::Body).ok_or_else(|| {
            fault(field, format!("names {name:?}, which has no `mass` and so is no body"))
        }),
        Named::Other => {
            Err(fault(field, format!("names {name:?}, which is neither a ball nor a body")))
        }
    }
}

fn pulleys(over: &[Vector], ends: [Vec2; 2]) -> Checked<Vec<Vec2>> {
    if over.len() > MOST_PULLEYS {
        return Err(fault("over", format!("may list at most {MOST_PULLEYS} points")));
    }
    let over: Vec<_> = over.iter().map(|&point| vector("over", point)).collect::<Checked<_>>()?;
    let mut outermost = over.first().into_iter().chain(over.last()).zip(ends);
    match outermost.all(|(pulley, end)| is_length(pulley.distance(end))) {
        true => Ok(over),
        false => Err(fault("over", "has a pulley right on an end of the rope")),
    }
}
