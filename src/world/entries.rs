//! Each object of a world as a scene would have it, to start from where it is now.

use rustc_hash::FxHashSet;

use super::parts::Part;
use super::{Member, World};
use crate::engine::{Handle, Line, LineHandle};
use crate::ids::BallId;
use crate::math::{Frame, Vec2};
use crate::model::{Arrival, BallModel, Label, Laws, LineModel, PartModel, PlayerModel, Surface};
use crate::scene::format::{
    ArrivalEntry, BallEntry, GateEntry, LineEntry, PartEntry, PlayerEntry, WorldEntry,
};
use crate::scene::values::{HexColor, Shake, Vector};

impl World {
    pub(super) fn world_entry(&self) -> WorldEntry {
        let Laws {
            gravity,
            bounce,
            friction,
            rolling,
            drag,
            attraction,
            softening,
            walls,
            rate,
            sleep,
        } = self.engine.objects().laws;
        let (gravity, walls, rate, numbers_used) =
            (Vector(gravity), walls.map(Into::into), rate.into(), 0.0);
        WorldEntry {
            gravity,
            bounce,
            friction,
            rolling,
            drag,
            attraction,
            softening,
            walls,
            rate,
            sleep,
            numbers_used,
        }
    }

    pub(super) fn ball_entry(&self, Member { id, slot, label }: &Member) -> BallEntry {
        let BallModel {
            pos,
            vel,
            radius,
            mass,
            angle,
            spin,
            surface: Surface { bounce, friction },
            fixed,
            solid,
            ignored_by_player: _,
            passing,
            piled,
        } = self.engine.objects().ball_now(*slot);
        let ((name, color), number) = (written(label), Some(number_of(Some(*id))));
        let (pos, vel, angle, spin) =
            (Some(vector(pos)), vector(vel), degrees(angle), degrees(spin));
        BallEntry {
            name,
            pos,
            vel,
            radius,
            mass,
            spin,
            bounce,
            friction,
            fixed,
            solid,
            color,
            number,
            angle,
            passing,
            piled,
        }
    }

    /// Without what it ignores, which its objects know.
    pub(super) fn player_entry(&self) -> Option<PlayerEntry> {
        let objects = self.engine.objects();
        let player = objects.player.as_ref()?;
        let PlayerModel { pos: _, vel: _, half_axes, speed, jet_speed, fuel, fuel_used: _ } =
            player.gait.model;
        Some(PlayerEntry {
            pos: Some(vector(objects.lines[player.line].model.centre)),
            vel: vector(player.vel.with_y(player.gait.air_speed())),
            half_axes: Vector(half_axes),
            speed,
            jet_speed,
            fuel,
            fuel_used: player.gait.fuel_used(),
            ignores: Vec::new(),
        })
    }

    /// A shape is turned as far as `seen` makes its lines out to be.
    pub(super) fn part_entry(&self, place: usize, seen: fn(&Line) -> Line) -> PartEntry {
        let (objects, part) = (self.engine.objects(), &self.cast.parts[place]);
        let mut entry = PartEntry::clone(&part.entry);
        match &mut entry {
            PartEntry::Emitter(entry) => {
                let nozzle = &objects.nozzles[self.nozzle_of(place)].model;
                entry.start = (nozzle.start - self.time()).max(0.0);
                (entry.emitted, entry.tries) = (nozzle.emitted as f64, nozzle.tries as f64);
            }
            PartEntry::Drain(gate) | PartEntry::Counter(gate) => gate.count = part.count as f64,
            PartEntry::Finish(gate) => write_standings(part, self.time(), gate),
            PartEntry::Portal(_) | PartEntry::Label(_) => {}
            PartEntry::Path(_) | PartEntry::Box(_) | PartEntry::Polygon(_) | PartEntry::Hoop(_) => {
                if let PartModel::Shape(pieces) = &part.model {
                    turn_shape(&seen(&objects.lines[LineHandle::at(pieces.start)]), &mut entry);
                }
            }
        }
        entry
    }

    /// The place among the nozzles of that of an emitter.
    pub(super) fn nozzle_of(&self, part: usize) -> usize {
        self.engine.objects().nozzles.partition_point(|nozzle| (nozzle.part as usize) < part)
    }
}

/// A line with a `pivot`, and with `from` and `to` if it is to be written `by_ends`.
pub fn line_entry(line: &Line, label: &Label, by_ends: bool) -> LineEntry {
    let LineModel {
        centre,
        axis,
        half_length,
        half_thickness,
        surface: Surface { bounce, friction },
        one_way,
        pivot,
        spin,
        shake_amplitude,
        shake_rate,
        shake_phase,
        tilt_gain,
        conveyor,
        belt,
        fellows: _,
        ignored_by_player: _,
    } = line.model;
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
        thickness: 2.0 * half_thickness,
        bounce,
        friction,
        one_way,
        pivot: Some(vector(pivot)),
        spin: degrees(spin),
        shake: (shake_amplitude != Vec2::ZERO).then_some(shake),
        tilt: tilt_gain.is_some(),
        tilt_gain: tilt_gain.unwrap_or(LineEntry::default().tilt_gain),
        conveyor,
        belt,
        color,
    };
    move_line(line, &mut entry);
    entry
}

/// Writes a line's present place into the entry that it started from, in the form that that has.
pub fn move_line(line: &Line, entry: &mut LineEntry) {
    let (model, pose) = (&line.model, line.pose(0.0));
    move_motor(line, entry);
    if pose.axis == model.axis {
        return;
    }
    let swing = pose.pivot - model.pivot;
    let centre = if entry.pivot.is_some() { pose.centre - swing } else { model.centre };
    if entry.center.is_some() {
        (entry.center, entry.angle) = (Some(vector(centre)), Some(angle_of(pose.axis)));
    } else {
        let half = pose.axis * model.half_length;
        (entry.from, entry.to) = (Some(vector(centre - half)), Some(vector(centre + half)));
    }
}

/// A shaken line is written at the middle of its swing, with the phase that it has reached.
fn move_motor(line: &Line, entry: &mut LineEntry) {
    entry.belt = line.model.belt && line.model.conveyor == 0.0;
    entry.shake.iter_mut().for_each(|shake| shake.phase = degrees(line.shake_phase()));
}

fn turn_shape(first: &Line, entry: &mut PartEntry) {
    entry.line_mut().into_iter().for_each(|line| move_motor(first, line));
    let (axis, pivot) = (first.pose(0.0).axis, first.model.pivot);
    if axis == first.model.axis {
        return;
    }
    let turn = Frame { x_axis: first.model.axis }.turn_in(axis);
    entry.line_mut().into_iter().for_each(|line| line.pivot = Some(vector(pivot)));
    for place in entry.places_mut() {
        *place = vector(pivot + turn.rotate(place.0 - pivot));
    }
    entry.angle_mut().into_iter().for_each(|angle| *angle += angle_of(turn));
}

fn write_standings(part: &Part, now: f64, entry: &mut GateEntry) {
    let arrival = |Arrival { ball, label, time }: &Arrival| {
        let (name, color) = written(label);
        ArrivalEntry { name, number: number_of(*ball), time: *time, color }
    };
    (entry.count, entry.elapsed) = (part.count as f64, part.elapsed + now);
    entry.arrivals = part.arrivals.iter().map(arrival).collect();
    let listed: FxHashSet<_> = part.arrivals.iter().map(|it| it.ball).collect();
    entry.also_finished = part.finished.difference(&listed).copied().map(number_of).collect();
    entry.also_finished.sort_by(f64::total_cmp);
}

fn written(Label { name, color }: &Label) -> (Option<String>, Option<HexColor>) {
    (name.as_deref().map(str::to_owned), color.map(HexColor))
}

fn angle_of(direction: Vec2) -> f64 {
    degrees(libm::atan2(direction.y, direction.x))
}

/// Balls count from 1, and the player is 0.
pub fn number_of(ball: Option<BallId>) -> f64 {
    ball.map_or(0.0, |ball| ball.0 as f64 + 1.0)
}

/// Adding zero turns a minus zero, which nobody would write, into a plain one.
fn vector(value: Vec2) -> Vector {
    Vector(value + 0.0)
}

/// Prefers a round number that gives the same radians, so that 30 does not come back as 29.99….
fn degrees(radians: f64) -> f64 {
    let degrees = radians.to_degrees();
    let rounded: f64 = format!("{degrees:.12e}").parse().unwrap_or(degrees);
    0.0 + if rounded.to_radians() == radians { rounded } else { degrees }
}
