//! A strip's own copy of a ball, which it makes when that may have an impact.

use std::mem::ManuallyDrop;

use glam::Vec2 as Point;
use prefetch_index::prefetch_index;

use crate::engine::books::Toll;
use crate::engine::flight::borders::fingerprint;
use crate::engine::handle::{BallHandle, Handle};
use crate::engine::motion::Motion;
use crate::engine::objects::{Ball, NO_TALLY, Objects, Partner, Role};
use crate::math::Vec2;
use crate::model::Surface;

/// Like a ball it fills two cache lines, and a forecast reads only the first.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Flyer {
    pos: Vec2,
    vel: Vec2,
    since: f64,
    radius: f64,
    mass: f64,
    spin: f64,

    angle: f64,
    /// Of the impacts that it has led. Each is led by the movable ball with the lower slot.
    pub toll: Toll,
    /// Two strips have the same here only if they have given it the very same impacts.
    pub history: u64,
    /// Where it is filed in the sieve.
    pub anchor: Point,
    pub slot: BallHandle,
    /// Whether it has touched the strip's lower border, and its upper.
    pub has_touched: [bool; 2],
    /// Whether this strip has the last word on it.
    pub is_owned: bool,
    has_surface: bool,
}

const _: () = assert!(size_of::<Flyer>() == 128);

impl Flyer {
    #[inline(always)]
    pub fn new(
        slot: BallHandle,
        ball: &Ball,
        anchor: Point,
        is_owned: bool,
        has_touched: [bool; 2],
    ) -> Self {
        let Ball { pos, vel, since, radius, mass, spin, angle, has_surface, .. } = *ball;
        let (toll, history) = (Toll::NONE, slot.place().into());
        Self {
            pos,
            vel,
            since,
            radius,
            mass,
            spin,
            angle,
            toll,
            history,
            anchor,
            slot,
            has_touched,
            is_owned,
            has_surface,
        }
    }

    /// A plain ball on its path. That has nothing to drop, and so need never be in memory.
    #[inline(always)]
    pub fn ball(&self, gravity: Vec2) -> ManuallyDrop<Ball> {
        let Self { pos, vel, since, radius, mass, spin, angle, .. } = *self;
        ManuallyDrop::new(Ball {
            pos,
            vel,
            acc: gravity,
            since,
            radius,
            mass,
            angle,
            spin,
            spin_acc: 0.0,
            bonds: None,
            path_version: 0,
            ticket: 0,
            tally: NO_TALLY,
            role: Role::Exact,
            asleep: false,
            solid: true,
            sprung: false,
            ignored_by_player: false,
            has_surface: false,
            jumps: 0,
        })
    }

    #[inline(always)]
    pub fn surface(&self, objects: &Objects) -> Surface {
        if self.has_surface { objects.surfaces[self.slot] } else { Surface::default() }
    }

    /// Starts a new path at `time`, after an impact with `partner`.
    #[inline(always)]
    pub fn redirect(
        &mut self,
        Motion { vel, spin, .. }: Motion,
        time: f64,
        partner: Partner,
        gravity: Vec2,
    ) {
        let mut ball = self.ball(gravity);
        ball.advance(time);
        (self.pos, self.angle, self.vel, self.spin, self.since) =
            (ball.pos, ball.angle, vel, spin, time);
        self.history = fingerprint((
            self.history,
            partner,
            time.to_bits(),
            vel.x.to_bits(),
            vel.y.to_bits(),
            spin.to_bits(),
        ));
    }

    /// Asks the memory early for what a forecast reads.
    #[inline(always)]
    pub fn prefetch_path(&self) {
        prefetch_index(std::slice::from_ref(&self.pos), 0);
    }

    /// The same for all that an impact needs.
    #[inline(always)]
    pub fn prefetch(&self) {
        self.prefetch_path();
        prefetch_index(std::slice::from_ref(&self.angle), 0);
    }

    pub fn has_bounced(&self) -> bool {
        self.history != u64::from(self.slot.place())
    }

    /// Puts the world's `ball` on its path.
    #[inline(always)]
    pub fn hand_back(&self, ball: &mut Ball) {
        (ball.pos, ball.vel, ball.since) = (self.pos, self.vel, self.since);
        (ball.angle, ball.spin) = (self.angle, self.spin);
        ball.path_version = ball.path_version.wrapping_add(1);
    }
}
