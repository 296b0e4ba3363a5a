//! Rods and ropes, as contacts.
//!
//! A rope is a ball on the inside of a circle about its other end, and is treated like any other
//! surface. A rod is a taut rope that can also push, and that never lets go.

use super::Objects;
use super::partner::Partner;
use crate::engine::handle::{BallHandle, LinkHandle};
use crate::engine::motion::Motion;
use crate::math::Vec2;
use crate::model::{End, LinkKind, LinkModel};

/// A link between the balls of an engine.
pub type Link = LinkModel<BallHandle>;

/// A spring with what it takes to work out its force.
#[derive(Clone, Copy, Debug)]
pub struct Spring {
    pub link: Link,
    pub stiffness: f64,
    pub damping: f64,

    /// Of its two ends together.
    pub inv_mass: f64,
}

impl Objects {
    pub fn springs(&self) -> impl Iterator<Item = Spring> {
        self.links.iter().flatten().filter_map(|&link| {
            let LinkKind::Spring { stiffness, damping } = link.kind else { return None };
            let balls = link.ends.into_iter().filter_map(End::ball);
            let inv_mass = balls.map(|slot| self.balls[slot].inv_mass()).sum();
            Some(Spring { link, stiffness, damping, inv_mass })
        })
    }

    #[inline]
    pub fn is_rod(&self, partner: Partner) -> bool {
        let Partner::Link(index, _) = partner else { return false };
        self.links[index].is_some_and(|link| link.kind == LinkKind::Rod)
    }

    pub fn is_cut(&self, partner: Partner) -> bool {
        matches!(partner, Partner::Link(index, _) if self.links[index].is_none())
    }

    pub fn has_rod(&self, slot: BallHandle) -> bool {
        self.balls[slot].ties().iter().any(|&tie| self.is_rod(tie))
    }

    /// The end `far` of a link that a ball is tied to, and the link's length.
    #[inline(never)] // Keeps the code for links out of the way of that for balls.
    pub fn far_end(&self, index: LinkHandle, far: u8) -> (End<BallHandle>, f64) {
        let link = self.links[index].expect("a cut link is untied from its balls");
        (link.ends[usize::from(far)], link.length)
    }

    /// The place, motion and acceleration of an end of a link.
    pub fn end_at(&self, end: End<BallHandle>, time: f64) -> (Vec2, Motion, Vec2) {
        match end {
            End::Point(pos) => (pos, Motion::default(), Vec2::ZERO),
            End::Ball(slot) => {
                let ball = &self.balls[slot];
                (ball.pos_at(time), ball.motion_at(time), ball.acc)
            }
        }
    }

    /// The place nearest to `wanted` that is within so many `lengths` of each of a ball's links.
    pub fn within_reach(&self, slot: BallHandle, wanted: Vec2, lengths: f64) -> Vec2 {
        self.balls[slot].ties().iter().fold(wanted, |place, &tie| {
            let Partner::Link(index, far) = tie else { return place };
            let (end, length) = self.far_end(index, far);
            let anchor = self.end_at(end, 0.0).0;
            anchor + (place - anchor).clamp_length_max(lengths * length)
        })
    }
}
