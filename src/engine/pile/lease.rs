//! For how long a pile's layout is kept.

use glam::DVec3;

use crate::engine::forces::has_field;
use crate::engine::handle::{BallHandle, PerBall};
use crate::engine::objects::{Ball, Objects};
use crate::engine::parallel::{self, PIECE};

/// Radii that a grain may move before the layout is drawn again. It comes out of the margin within
/// which grains count as near, and is a fifth of that.
const PLAY: f64 = 0.02;
/// The same in a world with bodies, whose contacts keep their normals and their arms meanwhile.
const BODY_PLAY: f64 = 0.002;
/// A layout is only worth keeping if it is likely to last for so many slices.
const FEWEST_SLICES: f64 = 2.0;
/// It is drawn again after so many in any case, since which corner of a body bears on which side
/// can change without a move.
const MOST_SLICES: u32 = 61;
/// A smaller pile is laid out in next to no time.
const FEWEST_GRAINS: usize = 100;

/// What a layout was drawn for.
#[derive(Clone, Debug, Default)]
pub struct Lease {
    /// If there are none, it is not being kept.
    grains: Vec<BallHandle>,
    /// The place and the angle of each.
    anchors: PerBall<DVec3>,
    /// The seconds of a sub-step, which its impulses go by.
    substep: f32,
    slices: u32,
    /// The most radii that any grain has moved in the last slice.
    pub unrest: f64,
}

impl Lease {
    /// Whether the layout will do for another slice of these `grains`. If not, it has to be drawn
    /// again.
    pub fn renew(&mut self, objects: &Objects, grains: &[BallHandle], substep: f32) -> bool {
        let has_bodies = !objects.bodies.is_empty();
        let play = if has_bodies { BODY_PLAY } else { PLAY };
        // Nothing would tell a body of a line that comes near. A field copies the world in each slice.
        let may_last = self.unrest * FEWEST_SLICES < play
            && grains.len() >= FEWEST_GRAINS
            && !(has_field(objects) || (has_bodies && objects.has_driven_lines()));
        self.slices += 1;
        let is_same = self.grains == grains && self.substep == substep;
        if may_last && is_same && self.slices < MOST_SLICES && self.all_stay(objects, play) {
            return true;
        }
        self.end();
        (self.substep, self.slices) = (substep, 0);
        if may_last {
            self.grains.extend(grains);
            self.anchors.resize(objects.balls.len(), DVec3::ZERO);
            for &slot in grains {
                self.anchors[slot] = objects.balls[slot].pos.extend(objects.balls[slot].angle);
            }
        }
        false
    }

    pub fn is_running(&self) -> bool {
        !self.grains.is_empty()
    }

    pub fn end(&mut self) {
        self.grains.clear();
        self.anchors.clear();
    }

    /// How far a grain and its rim have moved since the layout was drawn.
    #[inline(always)]
    pub fn shift_of(&self, slot: BallHandle, grain: &Ball) -> DVec3 {
        (grain.pos.extend(grain.angle) - self.anchors[slot]) * DVec3::new(1.0, 1.0, grain.radius)
    }

    fn all_stay(&self, objects: &Objects, play: f64) -> bool {
        // Only a body's contacts go by its angle.
        let counts = DVec3::new(1.0, 1.0, f64::from(!objects.bodies.is_empty()));
        let stays = |&slot: &BallHandle| {
            let grain = &objects.balls[slot];
            let way = grain.vel.extend(grain.spin * grain.radius) * objects.clock.span;
            (self.shift_of(slot, grain).abs() + way.abs()).dot(counts) < play * grain.radius
        };
        let answers = parallel::share(self.grains.chunks(PIECE), |grains| grains.iter().all(stays));
        answers.into_iter().all(|all_stay| all_stay)
    }
}
