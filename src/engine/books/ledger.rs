//! Where the balls' energy has gone to and come from.
//!
//! Each entry is the work of some force or impulse, booked where it acts. None is worked out from
//! the others, so whatever the engine gets wrong shows as a sum that does not come out.

use crate::engine::motion::{Impulse, Material, Motion, Pair};
use crate::engine::objects::{Ball, Role, Works};
use crate::math::Vec2;

/// Joules that the balls have got since the start. What they have lost is negative.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ledger {
    /// By the pushes of bounces at or below 1.
    pub impacts: f64,
    /// By sliding and rolling, in bounces and on supports.
    pub friction: f64,
    /// By the soft contacts of piles, where those two cannot be told apart.
    pub piles: f64,
    /// By the drag and the air, and by the damping of springs.
    pub drag: f64,
    /// By bounces above 1.
    pub bumpers: f64,
    /// By moving lines, motors, conveyors and the player.
    pub lines: f64,
    /// By emitters, drains and portals.
    pub parts: f64,
    /// By carrying, throwing, adding and removing balls.
    pub hand: f64,
    /// By changes of gravity, attraction and electric forces.
    pub sliders: f64,
    /// By edits of the scene while it runs, and by moving balls out of each other.
    pub edits: f64,
    /// By what rules add, remove and change, and by top speeds.
    pub rules: f64,
    /// By applied forces.
    pub applied: f64,
}

/// The forces on a ball, constant through a slice, whose work no potential energy stands for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pushes {
    pub applied: Vec2,
    pub air: Vec2,
}

/// The work of some blows. Each part goes to the ledger's entry of its name.
#[derive(Clone, Copy, Debug, Default)]
pub struct Toll {
    impacts: f64,
    friction: f64,
    bumpers: f64,
    lines: f64,
}

impl Toll {
    pub const NONE: Self = Self { impacts: 0.0, friction: 0.0, bumpers: 0.0, lines: 0.0 };

    /// An impulse between two bodies works at the mean of their motions before and after.
    #[inline(always)]
    pub fn of_blow(
        [before, after]: [[Motion; 2]; 2],
        normal: Vec2,
        impulse: Impulse,
        material: Material,
    ) -> Self {
        let mean = |side: usize| Motion {
            vel: before[side].vel.midpoint(after[side].vel),
            spin: 0.5 * (before[side].spin + after[side].spin),
            ..before[side]
        };
        let (mut a, mut b) = (mean(0), mean(1));
        let lines = if b.inv_mass == 0.0 { impulse.work(normal, b) } else { 0.0 };
        let pair = Pair { a: &mut a, b: &mut b, normal };
        let push = impulse.push * pair.parting_speed();
        let (impacts, bumpers) = if material.bounce > 1.0 { (0.0, push) } else { (push, 0.0) };
        Self { impacts, friction: pair.rubbing_power(impulse), bumpers, lines }
    }

    #[inline(always)]
    pub fn add(&mut self, other: Self) {
        self.impacts += other.impacts;
        self.friction += other.friction;
        self.bumpers += other.bumpers;
        self.lines += other.lines;
    }
}

impl Ledger {
    /// All entries together.
    pub fn net(&self) -> f64 {
        self.entries().iter().sum()
    }

    /// The size of the largest entry.
    pub fn largest(&self) -> f64 {
        self.entries().into_iter().map(f64::abs).fold(0.0, f64::max)
    }

    fn entries(&self) -> [f64; 12] {
        let Self {
            impacts,
            friction,
            piles,
            drag,
            bumpers,
            lines,
            parts,
            hand,
            sliders,
            edits,
            rules,
            applied,
        } = *self;
        [
            impacts, friction, piles, drag, bumpers, lines, parts, hand, sliders, edits, rules,
            applied,
        ]
    }

    /// Books an impulse between two bodies.
    #[inline(always)]
    pub fn book_blow(
        &mut self,
        motions: [[Motion; 2]; 2],
        normal: Vec2,
        impulse: Impulse,
        material: Material,
    ) {
        self.book(Toll::of_blow(motions, normal, impulse, material));
    }

    #[inline(always)]
    pub fn book(&mut self, toll: Toll) {
        self.impacts += toll.impacts;
        self.friction += toll.friction;
        self.bumpers += toll.bumpers;
        self.lines += toll.lines;
    }

    /// Books what `pushes` do to a ball on its way to `time`.
    #[inline(always)]
    pub fn book_pushes(&mut self, pushes: Option<&Pushes>, ball: &Ball, time: f64) {
        if let Some(Pushes { applied, air }) = pushes {
            let t = time - ball.since;
            let way = (ball.vel + ball.acc * (0.5 * t)) * t;
            self.applied += applied.dot(way);
            self.drag += air.dot(way);
        }
    }

    /// Moves a ball along its path to `time`, and books what its contacts do on the way.
    #[inline(always)]
    pub fn advance(&mut self, ball: &mut Ball, time: f64, free_fall: impl Fn() -> Vec2) {
        let t = time - ball.since;
        if ball.role == Role::Grain {
            let way = (ball.vel + ball.acc * (0.5 * t)) * t;
            let turn = (ball.spin + ball.spin_acc * (0.5 * t)) * t;
            let torque = ball.inertia() * ball.radius * ball.radius * ball.spin_acc;
            self.piles += ball.mass * ((ball.acc - free_fall()).dot(way) + torque * turn);
        } else if let Some(bonds) = &mut ball.bonds {
            let power = &mut bonds.power;
            let Works { impacts, friction, drag, lines, hand } =
                power.works.plus(power.trend, 0.5 * t);
            self.impacts += impacts * t;
            self.friction += friction * t;
            self.drag += drag * t;
            self.lines += lines * t;
            self.hand += hand * t;
            power.works = power.works.plus(power.trend, t);
        }
        ball.advance(time);
    }

    /// Adds what has been booked elsewhere.
    #[inline]
    pub fn join(&mut self, other: &Self) {
        self.impacts += other.impacts;
        self.friction += other.friction;
        self.piles += other.piles;
        self.drag += other.drag;
        self.bumpers += other.bumpers;
        self.lines += other.lines;
        self.parts += other.parts;
        self.hand += other.hand;
        self.sliders += other.sliders;
        self.edits += other.edits;
        self.rules += other.rules;
        self.applied += other.applied;
    }
}
