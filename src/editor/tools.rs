//! The tools, and the models that they make new objects after.

pub mod brush;
pub mod easel;
pub mod frame;
pub mod grip;
pub mod joint;
pub mod part;
pub mod path;
pub mod repeat;
pub mod sketch;

use glam::DVec2;

use super::geometry::write_ends;
use super::selection::Item;
use crate::rounding::significant;
use crate::scene::{BallEntry, LineEntry, SceneFile, Vector};

/// A velocity is drawn as the way that it covers in this time.
pub const AIM_SECONDS: f64 = 0.25;
/// A poured ball's radius, and a new line's thickness, as shares of a new ball's radius.
const GRAIN_SIZE: f64 = 0.5;
const LINE_THICKNESS: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// Plays with the running world and leaves the scene alone, so the editor has no part in it.
    Hand,
    Select,
    Ball,
    Brush,
    Line,
    Path,
    Box,
    Rod,
    Rope,
    Spring,
    Hinge,
    Player,
    /// Makes what the [`Models`] say.
    Part,
    Eraser,
}

impl Tool {
    pub const ALL: [Self; 14] = {
        use Tool::*;
        [Hand, Select, Ball, Brush, Line, Path, Box, Rod, Rope, Spring, Hinge, Player, Part, Eraser]
    };

    /// What it makes copies of, among the [`Models`].
    pub fn model(self) -> Option<Item> {
        match self {
            Self::Ball => Some(Item::Ball(0)),
            Self::Brush => Some(Item::Ball(1)),
            Self::Line | Self::Path | Self::Box => Some(Item::Line(0)),
            _ => None,
        }
    }
}

/// A ball, a poured ball and a line. They are kept as a small scene, so that their values are
/// shown and checked like any others.
pub struct Models(pub(super) SceneFile, pub(super) part::Kind);

impl Models {
    /// Suits a scene whose typical ball has this radius and mass.
    pub fn suiting(radius: f64, mass: f64) -> Self {
        let ball = |size: f64| BallEntry {
            pos: Some(Vector::default()),
            radius: significant(radius * size, 2),
            mass: significant(mass * size * size, 2),
            ..BallEntry::default()
        };
        let thickness = significant(radius * LINE_THICKNESS, 1);
        let mut line = LineEntry { thickness, ..LineEntry::default() };
        write_ends(&mut line, [DVec2::ZERO, DVec2::X]);
        let (balls, lines) = (vec![ball(1.0), ball(GRAIN_SIZE)], vec![line]);
        Self(SceneFile { balls, lines, ..SceneFile::default() }, part::Kind::Emitter)
    }

    pub fn file(&self) -> &SceneFile {
        &self.0
    }

    pub fn part(&self) -> part::Kind {
        self.1
    }

    pub fn ball(&self, at: DVec2) -> BallEntry {
        BallEntry { pos: Some(Vector(at)), ..self.0.balls[0].clone() }
    }

    pub fn grain(&self, at: DVec2) -> BallEntry {
        BallEntry { pos: Some(Vector(at)), ..self.0.balls[1].clone() }
    }

    pub fn line(&self, ends: [DVec2; 2]) -> LineEntry {
        let mut line = self.0.lines[0].clone();
        write_ends(&mut line, ends);
        line
    }
}
