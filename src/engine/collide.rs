//! Who is near whom, and when they will touch. It changes nothing but its own indexes.

mod approach;
mod broad_phase;
mod event;
mod forecast;
mod index;
mod meeting;
mod proxy;
mod reach;
mod restraints;
mod search;
mod sides;
mod solids;
mod swift;

use super::books::Budget;
use super::handle::{BallHandle, GateHandle};
use super::objects::{Contact, Holder, Objects, Partner, Restraint, Role};
use super::tolerance::GRAIN_MARGIN;
use crate::math::{Rect, Vec2};
pub use broad_phase::{BroadPhase, Nearby, Shelf};
pub use event::{Event, Happening};
pub use forecast::{Outlook, Scope};
pub use index::{Found, Roll, place_in_ring};
pub use proxy::{Chart, Proxy, whole_cell, whole_cells};
pub use reach::{Leg, PROXY_MARGIN, look_ahead, look_along};
pub use restraints::{HullPair, Margin};
pub use search::{Depth, Finding, straight_touch};

/// All that a search needs. It only reads, so threads can share it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub objects: &'a Objects,
    pub broad: &'a BroadPhase,
    pub budget: &'a Budget,
}

impl<'a> View<'a> {
    /// The ball's contacts that are within `gap` radii of touching and can stop it, and its rods.
    pub fn contacts_within(
        self,
        slot: BallHandle,
        gap: f64,
        time: f64,
    ) -> impl Iterator<Item = Contact> + use<'a> {
        let ball = &self.objects.balls[slot];
        let pos = ball.pos_at(time);
        // Most neighbours are plainly too far, which needs no square root to see.
        let close = move |&partner: &Partner| match partner {
            Partner::Ball(them) => {
                let reach = ball.radius * (1.0 + gap) + self.objects.balls[them].radius;
                pos.distance_squared(self.objects.balls[them].pos_at(time)) <= reach * reach
            }
            _ => true,
        };
        let contacts = self
            .surroundings(slot, gap, time)
            .filter(close)
            .map(move |partner| self.objects.contact(slot, partner, time));
        contacts.filter(move |c| {
            (c.gap <= gap * c.size && self.objects.blocks(c, time))
                || self.objects.is_rod(c.partner)
        })
    }

    /// Everything that may be within `gap` radii of the ball, and what it is tied to.
    pub fn surroundings(
        self,
        slot: BallHandle,
        gap: f64,
        time: f64,
    ) -> impl Iterator<Item = Partner> + use<'a> {
        let area = self.objects.balls[slot].outline(time, gap);
        let lines = self.broad.lines_in(area).into_iter();
        let lines =
            lines.filter(move |&line| self.objects.can_meet_line(slot, line)).map(Partner::Line);
        let balls = self.balls_beside(slot, gap, time).map(Partner::Ball);
        lines.chain(balls).chain(self.objects.balls[slot].ties().iter().copied())
    }

    /// The other balls among those.
    pub fn balls_beside(
        self,
        slot: BallHandle,
        gap: f64,
        time: f64,
    ) -> impl Iterator<Item = BallHandle> + use<'a> {
        let ball = &self.objects.balls[slot];
        let near = if ball.solid {
            self.broad.balls_at(ball.outline(time, gap), time)
        } else {
            Found::default()
        };
        let objects = self.objects;
        near.into_iter()
            .filter(move |&them| them != slot && !objects.passes_through(slot, Partner::Ball(them)))
    }

    /// The sleepers that a grain cannot be awake without: grains close by, and what it is tied to.
    pub fn sleepers_beside(self, slot: BallHandle) -> impl Iterator<Item = BallHandle> + use<'a> {
        let grain = &self.objects.balls[slot];
        let is_near = move |&them: &BallHandle| {
            let other = &self.objects.balls[them];
            let reach = (grain.radius + other.radius) * (1.0 + GRAIN_MARGIN);
            grain.solid
                && other.role == Role::Grain
                && grain.pos.distance_squared(other.pos) <= reach * reach
        };
        let is_asleep = move |&them: &BallHandle| self.objects.balls[them].asleep;
        let near = self.broad.still_balls_in(grain.outline(0.0, GRAIN_MARGIN)).into_iter();
        let near = near.filter(is_asleep).filter(is_near);
        near.chain(
            grain.ties().iter().filter_map(move |&tie| self.objects.movable(tie)).filter(is_asleep),
        )
        .chain(
            self.objects
                .has_machines
                .then(|| self.sleeping_machinery_beside(slot))
                .into_iter()
                .flatten(),
        )
    }

    fn sleeping_machinery_beside(self, slot: BallHandle) -> Vec<BallHandle> {
        let (balls, mut found) = (&self.objects.balls, Vec::new());
        let is_wanted = |them: BallHandle| balls[them].asleep && balls[them].role == Role::Grain;
        let mut list = |it: Restraint| {
            found
                .extend(it.holders.into_iter().filter_map(Holder::slot).filter(|&it| is_wanted(it)))
        };
        self.joints_of(slot, is_wanted).for_each(&mut list);
        if balls[slot].body().is_some()
            || self.bodies_in(balls[slot].outline(0.0, GRAIN_MARGIN)).any(is_wanted)
        {
            // Less than what joins an island, or two could keep waking each other.
            self.contacts_of(
                slot,
                0.0,
                Margin { sizes: 0.5 * GRAIN_MARGIN, seconds: 0.0 },
                is_wanted,
                list,
            );
        }
        found
    }

    /// The gates that a ball goes through if it is moved by `shift` at once, each with whether
    /// that is downwards. A counter that it is on will notice by itself.
    pub fn gates_on_way(self, slot: BallHandle, shift: Vec2) -> Vec<(GateHandle, bool)> {
        let ball = &self.objects.balls[slot];
        let mut gates = self.gates_crossed(ball.pos, ball.pos + shift);
        gates.retain(|(gate, _)| ball.crossing().iter().all(|it| it.0 != *gate));
        gates
    }

    pub fn gates_crossed(self, from: Vec2, to: Vec2) -> Vec<(GateHandle, bool)> {
        let near = self.broad.gates_in(Rect::spanning(from, to)).into_iter();
        near.filter_map(|gate| Some((gate, self.objects.gates[gate].opening.crossed_by(from, to)?)))
            .collect()
    }
}
