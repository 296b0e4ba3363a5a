//! A ball, and the parabola that it is on.

use prefetch_index::prefetch_index;
use smallvec::SmallVec;

use super::gear::{Gear, Grip};
use super::partner::Partner;
use super::stance::Stance;
use crate::engine::handle::{GateHandle, JointHandle, LineHandle};
use crate::engine::motion::{Impulse, Motion};
use crate::engine::tolerance::{GRAIN_MARGIN, VIOLENT_SWERVE};
use crate::math::{Rect, Vec2, direction};
use crate::model::{BallModel, BodyModel, DISC_INERTIA, Surface};

/// The memory is asked for a ball so many places before it is needed.
pub const FETCH_AHEAD: usize = 16;

/// A place that no list of tallies has, and so need not be looked at.
pub const NO_TALLY: u32 = u32::MAX;

/// A lasting contact. Between two movable balls, both keep a copy.
#[derive(Clone, Copy, Debug)]
pub struct Support {
    pub partner: Partner,
    /// The force found last, from which the next solve starts.
    pub force: Impulse,
}

/// Which part of the engine moves a ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It flies, or rests on rigid supports. Its impacts are exact.
    Exact,
    /// It is part of a pile.
    Grain,
    Fixed,
}

/// The rates at which a ball's supports work on it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Power {
    pub works: Works,
    /// A constant force works ever more or less as the motion changes. Per second.
    pub trend: Works,
}

/// Each goes to the ledger's entry of its name.
#[derive(Clone, Copy, Debug, Default)]
pub struct Works {
    /// By the pushes of contacts that are still closing, and of links that give.
    pub impacts: f64,
    pub friction: f64,
    pub drag: f64,
    pub lines: f64,
    pub hand: f64,
}

impl Works {
    /// With so many `times` the `other`.
    #[inline(always)]
    pub fn plus(self, other: Self, times: f64) -> Self {
        Self {
            impacts: self.impacts + other.impacts * times,
            friction: self.friction + other.friction * times,
            drag: self.drag + other.drag * times,
            lines: self.lines + other.lines * times,
            hand: self.hand + other.hand * times,
        }
    }
}

/// What holds a ball, or lets it through. A ball in free flight has none of it.
#[derive(Clone, Debug)]
pub struct Bonds {
    pub supports: SmallVec<[Support; 2]>,
    /// When the forces of the supports run out.
    pub review_at: f64,
    pub power: Power,
    /// The tick up to which its group is too busy to be followed closely.
    pub hurried_until: u64,
    /// The lines that it is inside of, because they let it pass.
    pub passing: SmallVec<[LineHandle; 4]>,
    /// Its rods and ropes.
    pub ties: Vec<Partner>,
    /// The counters that it is on, each with whether it came from the upper side.
    pub crossing: Vec<(GateHandle, bool)>,
    pub gear: Option<Box<Gear>>,
}

/// Times are seconds from the start of the slice. Each ball has its own clock, `since`, so an
/// impact touches only the balls that take part in it.
///
/// Speed in a crowd is a matter of memory: a ball fills two cache lines, and the first is all that
/// its neighbours usually read.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Ball {
    pub pos: Vec2,
    pub vel: Vec2,
    pub acc: Vec2,
    pub since: f64,
    pub radius: f64,

    /// Zero in a slot that is free.
    pub mass: f64,
    pub angle: f64,
    pub spin: f64,
    pub spin_acc: f64,
    pub bonds: Option<Box<Bonds>>,
    /// Changes with the path, which voids the events that other balls foresaw with this one.
    pub path_version: u32,
    /// Changes with each forecast, which voids this ball's earlier event.
    pub ticket: u32,
    /// Where its tally is in this slice, unless that place is empty or another's.
    pub tally: u32,
    pub role: Role,
    pub asleep: bool,
    pub solid: bool,
    /// Whether it is on a spring.
    pub sprung: bool,
    pub ignored_by_player: bool,
    /// Whether it has a bounce or a friction of its own.
    pub has_surface: bool,
    /// Counts its trips through portals, round and round.
    pub jumps: u8,
}

const _: () = assert!(size_of::<Ball>() == 128);

impl Ball {
    pub fn new(model: &BallModel) -> Self {
        let mut ball = Self {
            pos: model.pos,
            vel: if model.fixed { Vec2::ZERO } else { model.vel },
            acc: Vec2::ZERO,
            since: 0.0,
            radius: model.radius,
            mass: model.mass,
            angle: model.angle,
            spin: if model.fixed { 0.0 } else { model.spin },
            spin_acc: 0.0,
            bonds: None,
            path_version: 0,
            ticket: 0,
            tally: NO_TALLY,
            role: match model {
                BallModel { fixed: true, .. } => Role::Fixed,
                BallModel { piled: true, .. } => Role::Grain,
                _ => Role::Exact,
            },
            asleep: false,
            solid: model.solid,
            sprung: false,
            ignored_by_player: model.ignored_by_player,
            has_surface: model.surface != Surface::default(),
            jumps: 0,
        };
        if model.sticky || model.inertia != DISC_INERTIA || model.machine != 0 {
            ball.gear_mut().take_after(model);
        }
        ball
    }

    /// Asks the memory early for both of its cache lines.
    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch_index(std::slice::from_ref(&self.pos), 0);
        prefetch_index(std::slice::from_ref(&self.mass), 0);
    }

    #[inline(always)]
    pub fn gear(&self) -> Option<&Gear> {
        self.bonds.as_ref()?.gear.as_deref()
    }

    pub fn gear_mut(&mut self) -> &mut Gear {
        self.bonds_mut().gear.get_or_insert_with(|| Box::new(Gear::PLAIN))
    }

    #[inline(always)]
    pub fn inertia(&self) -> f64 {
        self.gear().map_or(DISC_INERTIA, |gear| gear.inertia)
    }

    #[inline]
    pub fn body(&self) -> Option<&BodyModel> {
        self.gear()?.body.as_ref()
    }

    pub fn joints(&self) -> &[JointHandle] {
        self.gear().map_or(&[], |gear| &gear.joints)
    }

    pub fn grips(&self) -> &[Grip] {
        self.gear().map_or(&[], |gear| &gear.grips)
    }

    /// Gives a body a grip, unless it has one between the same two. That tells which side of each other
    /// thin things are on.
    pub fn remember(&mut self, grip: Grip) {
        if self.body().is_some() && self.grips().iter().all(|it| it.between != grip.between) {
            self.gear_mut().grips.push(grip);
        }
    }

    pub fn is_machinery(&self) -> bool {
        self.gear().is_some_and(Gear::is_machinery)
    }

    /// Whether the solver of machines is in charge of it for now.
    pub fn is_geared(&self) -> bool {
        self.gear().is_some_and(|gear| gear.rides || gear.is_machinery())
    }

    pub fn stance_at(&self, time: f64) -> Stance {
        let t = time - self.since;
        let (angle, spin) = (
            self.angle + (self.spin + self.spin_acc * (0.5 * t)) * t,
            self.spin + self.spin_acc * t,
        );
        let known = self.gear().map(|gear| gear.heading).filter(|it| it.0 == angle);
        let (pos, vel, turn) = (
            self.pos_at(time),
            self.vel_at(time),
            known.map_or_else(|| direction(angle), |it| it.1),
        );
        Stance { pos, vel, acc: self.acc, angle, turn, spin, spin_acc: self.spin_acc, wobble: 0.0 }
    }

    pub fn supports(&self) -> &[Support] {
        self.bonds.as_ref().map_or(&[], |bonds| &bonds.supports)
    }

    pub fn ties(&self) -> &[Partner] {
        self.bonds.as_ref().map_or(&[], |bonds| &bonds.ties)
    }

    /// Whether nothing holds it, and it can hit others.
    #[inline(always)]
    pub fn is_free(&self) -> bool {
        self.role == Role::Exact && self.solid && self.bonds.is_none()
    }

    pub fn is_linked(&self) -> bool {
        self.sprung || !self.ties().is_empty() || self.body().is_some() || !self.joints().is_empty()
    }

    pub fn is_hurried(&self, ticks: u64) -> bool {
        self.bonds.as_ref().is_some_and(|bonds| ticks < bonds.hurried_until)
    }

    pub fn crossing(&self) -> &[(GateHandle, bool)] {
        self.bonds.as_ref().map_or(&[], |bonds| &bonds.crossing)
    }

    pub fn is_passing(&self, line: LineHandle) -> bool {
        self.bonds.as_ref().is_some_and(|bonds| bonds.passing.contains(&line))
    }

    pub fn is_passing_any(&self) -> bool {
        self.bonds.as_ref().is_some_and(|bonds| !bonds.passing.is_empty())
    }

    pub fn bonds_mut(&mut self) -> &mut Bonds {
        self.bonds.get_or_insert_with(|| {
            Box::new(Bonds {
                supports: SmallVec::new(),
                review_at: f64::INFINITY,
                power: Power::default(),
                hurried_until: 0,
                passing: SmallVec::new(),
                ties: Vec::new(),
                crossing: Vec::new(),
                gear: None,
            })
        })
    }

    /// Forgets all of its links.
    pub fn untie(&mut self) {
        self.sprung = false;
        if let Some(bonds) = &mut self.bonds {
            bonds.ties.clear();
            bonds.supports.retain(|support| !matches!(support.partner, Partner::Link(..)));
        }
    }

    pub fn drop_empty_bonds(&mut self) {
        self.bonds.take_if(|b| {
            b.gear.take_if(|gear| gear.is_plain());
            b.gear.is_none()
                && b.supports.is_empty()
                && b.passing.is_empty()
                && b.ties.is_empty()
                && b.crossing.is_empty()
        });
    }

    #[inline]
    pub fn inv_mass(&self) -> f64 {
        if self.role == Role::Fixed { 0.0 } else { 1.0 / self.mass }
    }

    /// Of motion and spin, at its own moment.
    #[inline(always)]
    pub fn kinetic_energy(&self) -> f64 {
        0.5 * self.mass
            * (self.vel.length_squared() + self.inertia() * (self.spin * self.radius).powi(2))
    }

    #[inline]
    pub fn pos_at(&self, time: f64) -> Vec2 {
        let t = time - self.since;
        self.pos + (self.vel + self.acc * (0.5 * t)) * t
    }

    #[inline]
    pub fn vel_at(&self, time: f64) -> Vec2 {
        self.vel + self.acc * (time - self.since)
    }

    #[inline]
    pub fn motion_at(&self, time: f64) -> Motion {
        let spin = self.spin + self.spin_acc * (time - self.since);
        let disc = Motion::disc(self.vel_at(time), spin, self.radius, self.inv_mass());
        self.gear().map_or(disc, |gear| Motion {
            inv_inertia: disc.inv_inertia * DISC_INERTIA / gear.inertia,
            ..disc
        })
    }

    /// Moves along the path to `time`.
    #[inline(always)]
    pub fn advance(&mut self, time: f64) {
        let t = time - self.since;
        (self.pos, self.vel) = (self.pos_at(time), self.vel_at(time));
        self.angle += (self.spin + self.spin_acc * (0.5 * t)) * t;
        self.spin += self.spin_acc * t;
        self.since = time;
    }

    /// Sets the accelerations from the ball's present moment on, with no review to come.
    pub fn accelerate(&mut self, acc: Vec2, spin_acc: f64) {
        (self.acc, self.spin_acc) = (acc, spin_acc);
        if let Some(bonds) = &mut self.bonds {
            (bonds.review_at, bonds.power) = (f64::INFINITY, Power::default());
        }
    }

    pub fn stop(&mut self) {
        (self.vel, self.spin) = (Vec2::ZERO, 0.0);
        self.accelerate(Vec2::ZERO, 0.0);
    }

    /// A rectangle that holds the whole ball from `start` to `end`.
    pub fn sweep(&self, start: f64, end: f64) -> Rect {
        let track = Rect::around_parabola(self.vel_at(start), self.acc, end - start);
        track.grown(self.radius).moved_by(self.pos_at(start))
    }

    /// A rectangle that holds the ball at `time`, with `margin` radii to spare.
    pub fn outline(&self, time: f64, margin: f64) -> Rect {
        let pos = self.pos_at(time);
        Rect { min: pos, max: pos }.grown(self.radius * (1.0 + margin))
    }

    pub fn rests_on(&self, partner: Partner) -> bool {
        self.supports().iter().any(|support| support.partner == partner)
    }
}

/// Radii of a slice's travel that a grain's proxy allows for. A faster one is left to its knocks.
const FARTHEST_LOOK: f64 = 4.0;

pub fn expected_travel(grain: &Ball, span: f64) -> Vec2 {
    (grain.vel * span).clamp_length_max(FARTHEST_LOOK * grain.radius)
}

/// A rectangle that reaches all that a grain might touch in a slice of `span` seconds.
#[inline]
pub fn grain_reach(grain: &Ball, span: f64) -> Rect {
    Rect::spanning(grain.pos, grain.pos + expected_travel(grain, span))
        .grown(grain.radius * (1.0 + GRAIN_MARGIN))
}

/// For a grain that has been knocked off its path. The forces that were to brake it hard would now
/// drive it on, with energy from nowhere.
pub fn drop_violent_plan(grain: &mut Ball, span: f64) {
    let acc = grain.acc.abs().max_element().max(grain.spin_acc.abs() * grain.radius);
    if acc * span * span > VIOLENT_SWERVE * grain.radius {
        grain.accelerate(Vec2::ZERO, 0.0);
    }
}
