//! What a ball has beyond being a plain disc, and what makes a slot a body.
//!
//! A body has a slot among the balls, for its centre of mass and its angle. So it falls, is attracted,
//! sleeps and is measured as they are. The slot is not solid: what touches things is its lines.

use glam::DVec3;

use super::partner::Partner;
use super::stance::Stance;
use crate::engine::handle::{BallHandle, JointHandle, LineHandle};
use crate::math::Vec2;
use crate::model::{BallModel, BodyModel, DISC_INERTIA};

#[derive(Clone, Debug)]
pub struct Gear {
    /// The moment of inertia, over the mass and the square of the radius.
    pub inertia: f64,
    pub sticky: bool,
    pub machine: u32,
    pub body: Option<BodyModel>,
    /// An angle that it has lately had, and the unit vector at that, which is slow to work out.
    pub heading: (f64, Vec2),
    pub joints: Vec<JointHandle>,
    /// Whether it is a ball that touches a machine, and is solved with it.
    pub rides: bool,
    /// The time in the slice before which nothing is to befall it.
    pub quiet_until: f64,
    /// What it touched or was joined to when it was last solved.
    pub grips: Vec<Grip>,
}

impl Gear {
    pub const PLAIN: Self = Self {
        inertia: DISC_INERTIA,
        sticky: false,
        machine: 0,
        body: None,
        heading: (0.0, Vec2::X),
        joints: Vec::new(),
        rides: false,
        quiet_until: 0.0,
        grips: Vec::new(),
    };

    pub fn take_after(&mut self, model: &BallModel) {
        (self.inertia, self.sticky, self.machine) = (model.inertia, model.sticky, model.machine);
    }

    /// Whether the solver of machines is in charge of it, whatever it touches.
    pub fn is_machinery(&self) -> bool {
        self.body.is_some() || self.sticky || !self.joints.is_empty()
    }

    pub fn is_plain(&self) -> bool {
        !self.is_machinery() && !self.rides && self.inertia == DISC_INERTIA && self.machine == 0
    }
}

/// Which two things a restraint is between.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Between {
    /// The lower comes first.
    Lines([LineHandle; 2]),
    /// Of two balls, the lower comes first.
    Ball(BallHandle, Partner),
    Joint(JointHandle),
}

/// A restraint as one of its two sides remembers it.
#[derive(Clone, Copy, Debug)]
pub struct Grip {
    pub between: Between,
    /// Which of the restraints between those it is.
    pub number: u32,
    /// The direction of its push on this side.
    pub normal: Vec2,
    /// Where it acts, from the centre.
    pub arm: Vec2,
    /// Its push, its friction, and its force against rolling.
    pub force: [f64; 3],
    /// The torque that it has beside that of those forces.
    pub couple: f64,
    /// Whether the planned forces keep it from closing.
    pub is_held: bool,
}

impl Grip {
    /// Leaves it this `share` of its force, if that is below 1.
    pub fn weaken(&mut self, share: f64) {
        /// That there is a force at all tells which sides are in touch.
        const LEAST_SHARE: f64 = 1e-9;
        if share < 1.0 {
            self.force = self.force.map(|part| part * share.max(LEAST_SHARE));
        }
    }
}

/// The path of a body, as each of its lines knows it.
#[derive(Clone, Debug)]
pub struct Carriage {
    pub slot: BallHandle,
    /// Where the centre of mass is in the lines' models.
    pub centre: Vec2,
    pub since: f64,
    pub stance: Stance,
    /// The place and the angle that the body had when the broad phase was last told of the line.
    pub filed: DVec3,
}

/// No body is anywhere near this.
pub const UNFILED: DVec3 = DVec3::INFINITY;
