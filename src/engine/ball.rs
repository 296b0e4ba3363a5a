//! A ball, and the parabola that it is on.

use smallvec::SmallVec;

use super::body::{Body, Impulse};
use crate::math::{Rect, Vec2};
use crate::model::{BallModel, Finish};

/// A place in the engine's list of balls.
pub type Slot = u32;

/// What a ball can touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Other {
    Ball(Slot),
    Line(u32),
    /// A rod or a rope, and which of its two ends is the far one.
    Link(u32, u8),
}

/// A lasting contact. Between two movable balls, both keep a copy.
#[derive(Clone, Copy, Debug)]
pub struct Support {
    pub other: Other,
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

/// Counts of what has befallen a ball in this slice, which tell when to give way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub impacts: u32,
    /// Impacts after hardly any flight.
    pub tight: u32,
    /// Impacts in a row after no flight at all.
    pub jammed: u32,
    /// Times that it sank into what should have carried it.
    pub sinkings: u32,
    /// The direction in which something firm last stopped it, as a grain.
    pub brace: Vec2,
    /// Impacts with grains.
    pub on_grains: u32,
    /// Times that a moving line bore on it.
    pub pushes: u32,
    pub last_impact: f64,
}

/// Times are seconds from the start of the slice. Each ball has its own clock, `since`, so an
/// impact touches only the balls that take part in it.
#[derive(Clone, Debug)]
#[repr(C)] // Keeps what a neighbour reads in one stretch of memory.
pub struct Ball {
    pub pos: Vec2,
    pub vel: Vec2,
    pub acc: Vec2,
    pub since: f64,
    pub radius: f64,
    pub role: Role,
    pub asleep: bool,
    pub solid: bool,
    /// Changes with the path, which voids the events that other balls foresaw with this one.
    pub path_version: u32,
    /// Changes with each forecast, which voids this ball's earlier event.
    pub ticket: u32,
    /// Zero in a slot that is free.
    pub mass: f64,
    pub angle: f64,
    pub spin: f64,
    pub spin_acc: f64,
    pub supports: Vec<Support>,
    /// When the forces of the supports run out.
    pub review_at: f64,
    /// The rate at which lines work on it through its supports.
    pub line_power: f64,
    pub tally: Tally,
    pub finish: Finish,
    /// The lines that it is inside of, because they let it pass.
    pub passing: SmallVec<[u32; 4]>,
    /// Its rods and ropes.
    pub ties: Vec<Other>,
    /// Whether it is on a spring.
    pub sprung: bool,
    pub ignored_by_player: bool,
    /// Its place in the order in which the balls came, which no later one gets again.
    pub serial: u64,
}

impl Ball {
    pub fn new(model: &BallModel, serial: u64) -> Self {
        Self {
            pos: model.pos,
            vel: if model.fixed { Vec2::ZERO } else { model.vel },
            acc: Vec2::ZERO,
            since: 0.0,
            radius: model.radius,
            role: if model.fixed { Role::Fixed } else { Role::Exact },
            asleep: false,
            solid: model.solid,
            path_version: 0,
            ticket: 0,
            mass: model.mass,
            angle: 0.0,
            spin: if model.fixed { 0.0 } else { model.spin },
            spin_acc: 0.0,
            supports: Vec::new(),
            review_at: f64::INFINITY,
            line_power: 0.0,
            tally: Tally::default(),
            finish: model.finish,
            passing: SmallVec::new(),
            ties: Vec::new(),
            sprung: false,
            ignored_by_player: model.ignored_by_player,
            serial,
        }
    }

    pub fn inv_mass(&self) -> f64 {
        if self.role == Role::Fixed { 0.0 } else { 1.0 / self.mass }
    }

    pub fn pos_at(&self, time: f64) -> Vec2 {
        let t = time - self.since;
        self.pos + (self.vel + self.acc * (0.5 * t)) * t
    }

    pub fn vel_at(&self, time: f64) -> Vec2 {
        self.vel + self.acc * (time - self.since)
    }

    pub fn body_at(&self, time: f64) -> Body {
        let spin = self.spin + self.spin_acc * (time - self.since);
        Body::disc(self.vel_at(time), spin, self.radius, self.inv_mass())
    }

    /// Moves along the path to `time`, and returns the work that lines did on the way.
    #[must_use]
    pub fn advance(&mut self, time: f64) -> f64 {
        let t = time - self.since;
        (self.pos, self.vel) = (self.pos_at(time), self.vel_at(time));
        self.angle += (self.spin + self.spin_acc * (0.5 * t)) * t;
        self.spin += self.spin_acc * t;
        self.since = time;
        self.line_power * t
    }

    /// Sets the accelerations from the ball's present moment on, with no review to come.
    pub fn accelerate(&mut self, acc: Vec2, spin_acc: f64) {
        (self.acc, self.spin_acc) = (acc, spin_acc);
        (self.review_at, self.line_power) = (f64::INFINITY, 0.0);
    }

    pub fn stop(&mut self) {
        (self.vel, self.spin) = (Vec2::ZERO, 0.0);
        self.accelerate(Vec2::ZERO, 0.0);
    }

    /// A rectangle that holds the whole ball from `start` to `end`.
    pub fn sweep(&self, start: f64, end: f64) -> Rect {
        // A parabola stays inside the triangle of its ends and the meeting of their tangents.
        let from = self.pos_at(start);
        let corner = from + self.vel_at(start) * (0.5 * (end - start));
        Rect::spanning(from, self.pos_at(end)).including(corner).grown(self.radius)
    }

    pub fn rests_on(&self, other: Other) -> bool {
        self.supports.iter().any(|support| support.other == other)
    }
}

/// A list that is indexed by the compact numbers which the engine stores.
#[derive(Clone, Debug, Default)]
pub struct BySlot<T>(pub Vec<T>);

impl<T> std::ops::Index<Slot> for BySlot<T> {
    type Output = T;

    fn index(&self, slot: Slot) -> &T {
        &self.0[slot as usize]
    }
}

impl<T> std::ops::IndexMut<Slot> for BySlot<T> {
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.0[slot as usize]
    }
}

impl<T> BySlot<T> {
    /// Stores `value` in `slot`, which is in use or the next new one.
    pub fn put(&mut self, slot: Slot, value: T) {
        match self.0.get_mut(slot as usize) {
            Some(place) => *place = value,
            None => self.0.push(value),
        }
    }
}
