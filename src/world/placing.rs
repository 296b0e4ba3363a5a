//! Lines, shapes and joints as a scene would have them, to start from where they are now.

use super::wording::{angle_of, degrees, vector, written};
use crate::engine::{Coupling, Handle, Joint, Line, LineHandle, Objects, Role};
use crate::math::{Frame, Vec2};
use crate::model::{Drive, Guide, JointKind, Label, LineModel, LinkKind, Mount, Surface};
use crate::scene::format::{LineEntry, LinkEntry, PartEntry};
use crate::scene::values::{EndEntry, MotorEntry, NoteName, Shake, Vector};

/// The single line whose first piece this is, with a `pivot`, and with `from` and `to` if it is to
/// be written `by_ends`.
pub fn line_entry(objects: &Objects, first: LineHandle, label: &Label, by_ends: bool) -> LineEntry {
    let line = objects.lines[first].untilted();
    #[rustfmt::skip]
    let LineModel {
        mut centre, mut axis, mut half_length, bulge: _, smooth_ends: _, fill: _, machine, half_thickness,
        surface: Surface { bounce, friction, static_friction }, one_way, pivot, spin, shake_amplitude,
        shake_rate, shake_phase, tilt_gain, conveyor, belt, fellows, ignored_by_player: _, gone: _,
    } = line.model;
    if fellows[1] > 0 {
        let ends = [
            line.model.course().ends[0],
            objects.lines[LineHandle::at(first.index() + 1)].model.course().ends[1],
        ];
        LineModel { centre, axis, half_length, .. } =
            line.model.along(crate::model::Course::straight(ends));
    }
    let ((name, color), half) = (written(label), axis * half_length);
    let shake = Shake {
        amplitude: vector(shake_amplitude),
        frequency: shake_rate / std::f64::consts::TAU,
        phase: degrees(shake_phase),
    };
    let mut entry = LineEntry {
        name,
        from: by_ends.then(|| vector(centre - half)),
        to: by_ends.then(|| vector(centre + half)),
        center: (!by_ends).then(|| vector(centre)),
        length: (!by_ends).then_some(2.0 * half_length),
        angle: (!by_ends).then(|| angle_of(axis)),
        arc: degrees(2.0 * line.model.course().turn()),
        thickness: 2.0 * half_thickness,
        machine: machine.into(),
        bounce,
        friction,
        static_friction,
        one_way,
        pivot: Some(vector(pivot)),
        spin: degrees(spin),
        shake: (shake_amplitude != Vec2::ZERO).then_some(shake),
        tilt: tilt_gain.is_some(),
        tilt_gain: tilt_gain.unwrap_or(LineEntry::default().tilt_gain),
        conveyor,
        belt,
        color,
        note: label.trim.note.map(NoteName),
        group: label.trim.group.into(),
        // Those of a body are written next.
        ..LineEntry::default()
    };
    move_line(objects, &line, &mut entry);
    entry
}

/// How a line has moved from where its model has it.
#[derive(Clone, Copy)]
struct Move {
    from: Vec2,
    to: Vec2,
    turn: Vec2,
}

impl Move {
    /// A shaken line is written at the middle of its swing.
    fn of(line: &Line) -> Option<Self> {
        let (model, pose) = (&line.model, line.pose(0.0));
        let turn = if pose.axis == model.axis {
            Vec2::X
        } else {
            Frame { x_axis: model.axis }.turn_in(pose.axis)
        };
        let (from, to) =
            line.carriage.as_ref().map_or((model.pivot, model.pivot), |it| (it.centre, pose.pivot));
        (turn != Vec2::X || from != to).then_some(Self { from, to, turn })
    }

    fn apply(self, place: &mut Vector) {
        *place = vector(self.to + self.turn.rotate(place.0 - self.from));
    }
}

/// Writes the present place of a single line, of which this is the `first` piece, into the entry
/// that it started from, in the form that that has.
pub fn move_line(objects: &Objects, first: &Line, entry: &mut LineEntry) {
    move_motor(objects, first, entry);
    if let Some(motion) = Move::of(first) {
        [&mut entry.from, &mut entry.to, &mut entry.center]
            .into_iter()
            .flatten()
            .for_each(|it| motion.apply(it));
        let angle = entry.angle.unwrap_or(0.0) + angle_of(motion.turn);
        entry.angle = entry.center.map(|_| angle);
    }
}

pub fn turn_shape(objects: &Objects, first: &Line, entry: &mut PartEntry) {
    entry.line_mut().into_iter().for_each(|line| move_motor(objects, first, line));
    if let Some(motion) = Move::of(first) {
        let unpinned = entry.line_mut().into_iter().filter(|_| first.body().is_none());
        unpinned.for_each(|line| line.pivot = Some(vector(first.model.pivot)));
        entry.places_mut().into_iter().for_each(|place| motion.apply(place));
        entry.angle_mut().into_iter().for_each(|angle| *angle += angle_of(motion.turn));
    }
}

/// Writes the phase that a shaken line has reached, and the motion and the mount of a body.
fn move_motor(objects: &Objects, line: &Line, entry: &mut LineEntry) {
    entry.belt = line.model.belt && line.model.conveyor == 0.0;
    entry.shake.iter_mut().for_each(|shake| shake.phase = degrees(line.shake_phase()));
    let Some(ball) = line.body().map(|slot| &objects.balls[slot]) else { return };
    let Some(body) = ball.body() else { return };
    (entry.mass, entry.vel, entry.spin) = (Some(ball.mass), vector(ball.vel), degrees(ball.spin));
    (entry.force, entry.piled) = (Vector(body.force), ball.role == Role::Grain);
    let Some(Mount { guide, drive }) = body.mount else { return };
    (entry.limits, entry.motor) = match guide {
        Guide::Hinge(pivot) => {
            (entry.hinged, entry.pivot, entry.vel) = (true, Some(vector(pivot)), Vector::default());
            drive_entry(drive, ball.angle - body.angle, degrees)
        }
        Guide::Rail(way) => {
            (entry.rail, entry.spin) = (entry.rail.or(Some(vector(way))), 0.0);
            drive_entry(drive, way.dot(ball.pos - body.spread.centre), |metres| metres)
        }
    };
}

/// Limits count from the start, which is to be where it has `got` to.
fn drive_entry(
    Drive { limits, motor }: Drive,
    got: f64,
    unit: fn(f64) -> f64,
) -> (Option<Vector>, Option<MotorEntry>) {
    let limits = limits.map(|[least, most]| {
        vector(Vec2::new(unit(least - got).min(0.0), unit(most - got).max(0.0)))
    });
    (limits, motor.map(|it| MotorEntry { speed: unit(it.speed), most: it.most }))
}

/// A joint as it is now, between things of these names. A fixed point has none.
pub fn joint_entry(
    objects: &Objects,
    joint: &Joint,
    name: Option<String>,
    names: [Option<String>; 2],
) -> Option<LinkEntry> {
    let (Coupling::Given(kind), breaks) = (&joint.coupling, joint.breaks) else { return None };
    let places = objects.joint_ends(joint, 0.0);
    let [a, b] = [0, 1].map(|end| match (names[end].clone(), joint.ends[end]) {
        (Some(name), (holder, Vec2::ZERO))
            if holder.slot().is_some_and(|it| objects.balls[it].body().is_none()) =>
        {
            EndEntry::Ball(name)
        }
        (Some(name), _) => EndEntry::On(name, vector(places[end])),
        (None, _) => EndEntry::Point(places[end].x, places[end].y),
    });
    Some(match *kind {
        JointKind::Hinge(drive) => {
            let [first, second] = joint.ends.map(|end| objects.stance(end.0, 0.0).angle);
            let ((limits, motor), [a, b]) = (drive_entry(drive, second - first, degrees), names);
            LinkEntry::Hinge { name, a: a?, b: b?, at: vector(places[0]), limits, motor, breaks }
        }
        JointKind::Link { kind, length, ref over } => {
            link_entry(kind, name, [a, b], length, over, breaks)
        }
    })
}

pub fn link_entry(
    kind: LinkKind,
    name: Option<String>,
    [a, b]: [EndEntry; 2],
    length: f64,
    over: &[Vec2],
    breaks: Option<f64>,
) -> LinkEntry {
    let length = Some(length);
    match kind {
        LinkKind::Rod => LinkEntry::Rod { name, a, b, length, breaks },
        LinkKind::Rope => LinkEntry::Rope {
            name,
            a,
            b,
            length,
            over: over.iter().copied().map(Vector).collect(),
            breaks,
        },
        LinkKind::Spring { stiffness, damping } => {
            LinkEntry::Spring { name, a, b, length, stiffness, damping, breaks }
        }
    }
}
