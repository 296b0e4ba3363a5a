//! Bodies and joints come, go and change, and the hand takes hold of a body.

use crate::engine::Engine;
use crate::engine::handle::{BallHandle, Handle, JointHandle, LineHandle};
use crate::engine::measure::{energy_of, measure};
use crate::engine::objects::{Ball, Coupling, Holder, Joint, Objects, Partner, Role};
use crate::engine::paths::{Newcomer, Step};
use crate::math::{Frame, Vec2, direction};
use crate::model::{
    BallModel, Bearer, BodyModel, Drive, Extras, Guide, JointKind, JointModel, Mount,
};

/// The slot that a body has had so far.
#[derive(Clone, Copy, Debug)]
pub struct Heir {
    pub slot: BallHandle,
    /// Whether it stays where it is, and keeps its motion.
    pub goes_on: bool,
}

impl Joint {
    /// `None` if a ball or a body that it is on has gone.
    pub fn of(model: &JointModel, find: impl Fn(Bearer) -> Option<BallHandle>) -> Option<Self> {
        let [a, b] = model.ends.map(|(bearer, point)| match bearer {
            Bearer::World => Some((Holder::World, point)),
            _ => Some((Holder::Slot(find(bearer)?), point)),
        });
        Some(Self {
            coupling: Coupling::Given(model.kind.clone()),
            ends: [a?, b?],
            breaks: model.breaks,
        })
    }

    fn mounting(slot: BallHandle, body: &BodyModel) -> Option<Self> {
        let (Mount { guide, drive }, centre) = (body.mount?, body.spread.centre);
        let (coupling, at) = match guide {
            Guide::Hinge(pivot) => {
                let limits = drive.limits.map(|limits| limits.map(|it| it + body.angle));
                (Coupling::Given(JointKind::Hinge(Drive { limits, ..drive })), pivot)
            }
            Guide::Rail(way) => (Coupling::Rail(way, drive), centre),
        };
        let own = Frame { x_axis: direction(body.angle) }.turn_in(at - centre);
        Some(Self {
            coupling,
            ends: [(Holder::World, at), (Holder::Slot(slot), own)],
            breaks: None,
        })
    }
}

impl Engine {
    /// Changes lines and whatever goes with them. What that does to the energy of bodies is booked
    /// as an edit.
    pub fn rebuild(&mut self, change: impl FnOnce(&mut Self) -> Vec<(BodyModel, Option<Heir>)>) {
        let unbooked =
            |it: &Self| measure(&it.objects, None, 0.0, &[]).energy() - it.books.ledger.net();
        let before = (!self.objects.bodies.is_empty()).then(|| unbooked(self));
        // Waking goes by a body's lines, which are about to move in their list.
        self.objects.bodies.clone().into_iter().for_each(|slot| self.lend().wake(slot));
        let bodies = change(self);
        if before.is_some() || !bodies.is_empty() {
            let before = before.unwrap_or_else(|| unbooked(self));
            self.lend().set_bodies(bodies);
            self.books.ledger.edits += unbooked(self) - before;
        }
    }

    /// One for each link of the scene that is a joint.
    pub fn replace_joints(&mut self, joints: Vec<Option<Joint>>) {
        let stored = |objects: &Objects| {
            objects.joints.iter().flatten().map(|it| objects.stored_in_joint(it, 0.0)).sum::<f64>()
        };
        if joints[..] != self.objects.joints.as_slice()[..self.objects.given_joints] {
            let before = stored(&self.objects);
            self.lend().set_joints(joints);
            self.books.ledger.edits += stored(&self.objects) - before;
        }
    }

    /// Gives a joint new values. What its ends are on stays.
    pub fn change_joint(&mut self, index: JointHandle, joint: Joint) {
        let old = self.objects.joints[index].replace(joint.clone());
        let stored = |it: &Joint| self.objects.stored_in_joint(it, 0.0);
        self.books.ledger.edits += stored(&joint) - old.as_ref().map_or(0.0, stored);
        for slot in joint.slots() {
            self.lend().wake(slot);
            self.paths.askew.push(slot);
        }
    }

    /// Has the hand pull a body towards `target`. It takes hold by the `point` that is there now,
    /// unless it has already.
    pub fn grasp(&mut self, slot: BallHandle, point: Vec2, target: Vec2) {
        let held = self.let_go_of_body().filter(|it| it.0 == Holder::Slot(slot));
        let held = held.unwrap_or((
            Holder::Slot(slot),
            self.objects.balls[slot].stance_at(0.0).own_point(point),
        ));
        self.lend().wake(slot);
        let objects = &mut self.objects;
        // Its place of a moment ago is mostly free again.
        let index = objects.joints.len()
            - usize::from(
                objects.joints.len() > objects.given_joints && objects.joints.last() == Some(&None),
            );
        objects.join(
            JointHandle::at(index),
            Joint { coupling: Coupling::Hand, ends: [(Holder::World, target), held], breaks: None },
        );
    }

    /// Returns where the hand held one.
    fn let_go_of_body(&mut self) -> Option<(Holder, Vec2)> {
        let is_hand =
            |it: &Option<Joint>| it.as_ref().is_some_and(|it| it.coupling == Coupling::Hand);
        let index = self.objects.joints.iter().rposition(is_hand)?;
        self.forces_are_known = false;
        Some(self.objects.unjoin(JointHandle::at(index))?.ends[1])
    }

    /// Lets go of a body, and throws it if it is free to fly.
    pub fn ungrasp(&mut self, slot: BallHandle, vel: Option<Vec2>) {
        self.let_go_of_body();
        if let Some(vel) =
            vel.filter(|_| self.objects.balls[slot].body().is_some_and(|it| it.mount.is_none()))
        {
            self.lend().wake(slot);
            self.books.ledger.hand -= energy_of(&self.objects, slot);
            self.objects.balls[slot].vel = vel;
            self.books.ledger.hand += energy_of(&self.objects, slot);
        }
    }
}

impl Step<'_> {
    pub fn set_bodies(&mut self, bodies: Vec<(BodyModel, Option<Heir>)>) {
        let mut heirs: Vec<_> = bodies.iter().filter_map(|it| Some(it.1?.slot)).collect();
        heirs.sort_unstable();
        for slot in std::mem::take(&mut self.objects.bodies) {
            if heirs.binary_search(&slot).is_err() {
                self.objects.balls[slot].gear_mut().body = None;
                self.cut_joints(slot);
                self.remove_ball(slot);
            }
        }
        self.objects.in_players_way.clear();
        for (body, heir) in bodies {
            let slot = self.place_body(&body, heir);
            for piece in body.pieces.clone().map(LineHandle::at) {
                self.objects.lines[piece].mount_on(slot, body.spread.centre);
            }
            let gear = self.objects.balls[slot].gear_mut();
            // Its grips know lines by their places.
            if gear.body.replace(body.clone()).is_none_or(|old| old.pieces != body.pieces)
                || heir.is_some_and(|it| !it.goes_on)
            {
                gear.grips.clear();
            }
            self.objects.bodies.push(slot);
            self.objects.has_machines = true;
        }
        self.carry_all_lines();
        for slot in self.objects.bodies.clone() {
            self.paths.askew.push(slot);
            let pieces: Vec<_> = self.objects.pieces_of_body(slot).collect();
            let near = pieces
                .into_iter()
                .flat_map(|it| self.broad.balls_in(self.objects.lines[it].sweep(0.0)));
            near.collect::<Vec<_>>().into_iter().for_each(|ball| self.wake(ball));
        }
        self.set_joints(self.objects.joints.as_slice()[..self.objects.given_joints].to_vec());
    }

    fn place_body(&mut self, body: &BodyModel, heir: Option<Heir>) -> BallHandle {
        let machine = self.objects.lines[LineHandle::at(body.pieces.start)].model.machine;
        let start = BallModel {
            vel: body.vel,
            angle: body.angle,
            spin: body.spin,
            inertia: (body.spread.gyration / body.spread.size).powi(2),
            extras: Extras { force: body.force, ..Extras::default() },
            solid: false,
            piled: body.piled,
            machine,
            ..BallModel::plain(body.spread.centre, body.spread.size, body.mass)
        };
        let Some(Heir { slot, goes_on }) = heir else {
            // It is no ball, so it takes no number.
            let slot = self.store_ball(&start);
            (self.objects.serials[slot], self.objects.balls_added) =
                (u64::MAX - 1, self.objects.balls_added - 1);
            return slot;
        };
        self.objects.set_extras(slot, start.extras);
        let ball: &mut Ball = &mut self.objects.balls[slot];
        (ball.mass, ball.radius) = (start.mass, start.radius);
        ball.gear_mut().take_after(&start);
        if !goes_on {
            (ball.pos, ball.vel, ball.angle, ball.spin) =
                (start.pos, start.vel, start.angle, start.spin);
            ball.role = if start.piled { Role::Grain } else { Role::Exact };
            self.paths
                .newcomers
                .extend(start.piled.then_some(Newcomer { ball: slot, has_woken: false }));
        }
        slot
    }

    /// The `given` joints come first. The mounts are made anew, and welds and the hand stay.
    pub fn set_joints(&mut self, given: Vec<Option<Joint>>) {
        let old: Vec<_> = self.objects.joints.handles().map(|it| self.objects.unjoin(it)).collect();
        let slots: Vec<_> = old.iter().chain(&given).flatten().flat_map(Joint::slots).collect();
        let objects = &mut *self.objects;
        let kept = old
            .into_iter()
            .flatten()
            .filter(|it| matches!(it.coupling, Coupling::Weld(_) | Coupling::Hand));
        let mounts = objects
            .bodies
            .iter()
            .filter_map(|&slot| Joint::mounting(slot, objects.balls[slot].body()?));
        objects.given_joints = given.len();
        let all: Vec<_> = given.into_iter().chain(mounts.chain(kept).map(Some)).collect();
        *objects.joints = vec![None; all.len()];
        for (place, joint) in all.into_iter().enumerate() {
            joint.into_iter().for_each(|joint| objects.join(JointHandle::at(place), joint));
        }
        for slot in slots
            .into_iter()
            .filter(|&slot| self.objects.balls[slot].role != Role::Fixed)
            .collect::<Vec<_>>()
        {
            self.wake(slot);
            self.paths.askew.push(slot);
        }
    }

    /// Frees the sticky balls on these lines. They stick again to what they still touch.
    pub fn unstick_from(&mut self, lines: &[LineHandle]) {
        for index in self.objects.joints.handles() {
            let is_on = |joint: &Joint| matches!(joint.ends[1].0, Holder::Line(line) if lines.binary_search(&line).is_ok());
            if self.objects.joints[index].as_ref().is_some_and(is_on) {
                self.objects
                    .unjoin(index)
                    .into_iter()
                    .flat_map(|it| it.slots())
                    .for_each(|slot| self.wake(slot));
            }
        }
        let is_gone =
            |it: &Partner| matches!(it, Partner::Line(line) if lines.binary_search(line).is_ok());
        for ball in self.objects.balls.iter_mut().filter(|_| !self.objects.bodies.is_empty()) {
            // The lines of a body are not where the balls that ride on it could be looked for.
            ball.bonds
                .iter_mut()
                .for_each(|bonds| bonds.supports.retain(|it| !is_gone(&it.partner)));
        }
    }
}
