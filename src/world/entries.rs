//! Each object of a world as a scene would have it, to start from where it is now.

use rustc_hash::FxHashSet;

use super::parts::Part;
use super::placing::turn_shape;
use super::wording::{degrees, vector, written};
use super::{Member, World};
use crate::engine::{Handle, Line, LineHandle};
use crate::ids::BallId;
use crate::model::{Arrival, BallModel, Extras, Laws, PartModel, PlayerModel, Surface};
use crate::scene::format::{
    ArrivalEntry, BallEntry, GateEntry, PartEntry, PlayerEntry, WorldEntry,
};
use crate::scene::values::{NoteName, Vector};

impl World {
    pub(super) fn world_entry(&self) -> WorldEntry {
        #[rustfmt::skip]
        let Laws {
            gravity, bounce, friction, static_friction, rolling, drag, air, attraction, softening,
            coulomb, electric, magnetic, walls, rate, sleep,
        } = self.engine.objects().laws;
        WorldEntry {
            gravity: Vector(gravity),
            bounce,
            friction,
            static_friction,
            rolling,
            drag,
            air,
            attraction,
            softening,
            coulomb,
            electric: Vector(electric),
            magnetic,
            walls: walls.map(Into::into),
            rate: rate.into(),
            sleep,
            numbers_used: 0.0,
        }
    }

    pub(super) fn ball_entry(&self, Member { id, slot, label }: &Member) -> BallEntry {
        let BallModel {
            pos,
            vel,
            radius,
            mass,
            inertia,
            sticky,
            machine,
            angle,
            spin,
            surface: Surface { bounce, friction, static_friction },
            extras: Extras { force, charge, top_speed },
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
            inertia,
            sticky,
            machine: machine.into(),
            spin,
            bounce,
            friction,
            static_friction,
            charge,
            force: Vector(force),
            top_speed,
            fixed,
            solid,
            color,
            number,
            angle,
            passing,
            piled,
            picture: label.trim.picture.as_deref().cloned(),
            note: label.trim.note.map(NoteName),
            group: label.trim.group.into(),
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
                    turn_shape(
                        objects,
                        &seen(&objects.lines[LineHandle::at(pieces.start)]),
                        &mut entry,
                    );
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

/// Balls count from 1, and the player is 0.
pub fn number_of(ball: Option<BallId>) -> f64 {
    ball.map_or(0.0, |ball| ball.0 as f64 + 1.0)
}
