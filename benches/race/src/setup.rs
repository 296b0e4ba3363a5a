//! A scene as plain numbers, from which every engine builds its own.

use std::fmt;

use glam::DVec2;

#[derive(Clone, Copy)]
pub struct Ball {
    pub pos: DVec2,
    pub vel: DVec2,
    pub radius: f64,
    pub mass: f64,
}

/// A body of 1 kg, which starts at rest but for its spin.
#[derive(Clone, Copy)]
pub struct Body {
    pub pos: DVec2,
    /// In degrees, and in degrees a second.
    pub angle: f64,
    pub spin: f64,
    pub form: Form,
}

#[derive(Clone, Copy)]
pub enum Form {
    Square { side: f64 },
    Stick { length: f64, thickness: f64 },
}

/// Mutual gravity between balls that pass through each other.
#[derive(Clone, Copy)]
pub struct Attraction {
    pub constant: f64,
    pub softening: f64,
}

#[derive(Clone, Default)]
pub struct Setup {
    pub gravity: DVec2,
    pub attraction: Option<Attraction>,
    pub bounce: f64,
    pub friction: f64,
    pub sleep: bool,
    /// Ticks in a simulated second.
    pub rate: u32,
    pub ticks: u32,
    /// The far corner of the box that the balls should stay in. The near one is the origin.
    pub corner: DVec2,
    /// Fixed and thin. The box's sides are among them.
    pub lines: Vec<[DVec2; 2]>,
    pub balls: Vec<Ball>,
    pub bodies: Vec<Body>,
    /// Further fields of the scene, as they are written. The peers know nothing of them.
    pub more: &'static str,
}

impl Setup {
    pub fn seconds(&self) -> f64 {
        f64::from(self.ticks) / f64::from(self.rate)
    }

    pub fn lasting(self, seconds: u32) -> Self {
        Self { ticks: seconds * self.rate, ..self }
    }

    pub fn boxed_in(mut self, corner: DVec2) -> Self {
        let round = [DVec2::ZERO, corner * DVec2::X, corner, corner * DVec2::Y, DVec2::ZERO];
        self.lines.extend(round.array_windows());
        Self { corner, ..self }
    }
}

/// The text of a scene file.
impl fmt::Display for Setup {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { gravity, bounce, friction, rate, sleep, .. } = self;
        write!(out, "Scene(\n    world: (gravity: {gravity}, bounce: {bounce}, ")?;
        if let Some(Attraction { constant, softening }) = self.attraction {
            write!(out, "attraction: {constant}, softening: {softening}, ")?;
        }
        writeln!(out, "friction: {friction}, rate: {rate}, sleep: {sleep}),\n    balls: [")?;
        let solid = if self.attraction.is_some() { ", solid: false" } else { "" };
        for Ball { pos, vel, radius, mass } in &self.balls {
            writeln!(
                out,
                "        (pos: {pos}, vel: {vel}, radius: {radius}, mass: {mass}{solid}),"
            )?;
        }
        writeln!(out, "    ],\n    lines: [")?;
        for [from, to] in &self.lines {
            writeln!(out, "        (from: {from}, to: {to}),")?;
        }
        for Body { pos, angle, spin, form } in &self.bodies {
            if let Form::Stick { length, thickness } = form {
                write!(out, "        (center: {pos}, length: {length}, angle: {angle}, ")?;
                writeln!(out, "thickness: {thickness}, mass: 1, spin: {spin}),")?;
            }
        }
        writeln!(out, "    ],\n    parts: [")?;
        for Body { pos, angle, spin, form } in &self.bodies {
            if let Form::Square { side } = form {
                write!(out, "        Box(center: {pos}, size: ({side}, {side}), angle: {angle}, ")?;
                writeln!(out, "filled: true, line: (mass: 1, spin: {spin})),")?;
            }
        }
        writeln!(out, "    ],\n    {}\n)", self.more)
    }
}
