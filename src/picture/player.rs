//! The player: an upright ellipse with eyes, feet and a jetpack.
//!
//! Its parts are placed in half-axes from its centre, with x the way it faces, so they fit an
//! ellipse of any shape.

use std::f64::consts::PI;

use glam::{DVec2, dvec2};

use super::{Palette, Shape, palette};
use crate::scene::Style;
use crate::world::World;

/// Slower than this many half-widths a second, it keeps facing the way it did.
const TURNING_SPEED: f64 = 1.0;
/// The length of a step, in half-heights.
const STRIDE: f64 = 1.4;
/// The length of the flame while hovering and at full power, in half-heights.
const FLAME_LENGTHS: [f64; 2] = [0.6, 1.7];
const FLICKER_SHARE: f64 = 0.12;
/// Radians a second.
const FLICKER_RATE: f64 = 70.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerFigure {
    pub center: DVec2,
    pub half_axes: DVec2,
    /// 1 to the right, -1 to the left.
    pub facing: f64,
    pub running: bool,
    pub jetting: bool,
    /// From 1 at full power to 0 when hovering.
    pub jet_power: f64,
    /// The share that is left, if the scene limits it.
    pub fuel: Option<f64>,
}

impl PlayerFigure {
    pub fn of(world: &World, earlier: Option<&Self>) -> Option<Self> {
        let player = world.player()?;
        let moving = player.vel[0].abs() > TURNING_SPEED * player.half_axes[0];
        let faced = earlier.map_or(1.0, |figure| figure.facing);
        Some(Self {
            center: player.pos.into(),
            half_axes: player.half_axes.into(),
            facing: if moving { player.vel[0].signum() } else { faced },
            running: moving && player.on_ground,
            jetting: player.jetting,
            jet_power: player.jet_power,
            fuel: player.fuel,
        })
    }

    pub(super) fn draw(&self, time: f64, colors: &Palette, paint: &mut impl FnMut(Shape)) {
        let place = |x: f64, y| self.center + dvec2(x * self.facing, y) * self.half_axes;
        let oval = |x, y, size, color| Shape::oval(place(x, y), size * self.half_axes, color);
        let slimmest = self.half_axes.min_element();

        if self.jetting {
            let [hovering, full] = FLAME_LENGTHS;
            let flicker = 1.0 + FLICKER_SHARE * (time * FLICKER_RATE).sin();
            let length = (hovering + (full - hovering) * self.jet_power) * flicker;
            for (share, color) in [(1.0, palette::FLAME), (0.6, palette::FLAME_CORE)] {
                let size = dvec2(0.32, length / 2.0) * share;
                paint(oval(-1.0, -0.3 - size.y, size, color));
            }
        }
        paint(Shape::stroke(place(-1.0, -0.25), place(-1.0, 0.2), 0.85 * slimmest, palette::PACK));

        // Steps go by distance, so that the feet keep up at any speed.
        let phase = PI * self.center.x * self.facing / (STRIDE * self.half_axes.y);
        let foot = |side: f64| {
            let swing =
                if self.running { DVec2::from_angle(-phase) } else { DVec2::X * 0.55 } * side;
            let lift = 0.12 * swing.y.max(0.0);
            oval(0.1 + 0.6 * swing.x, lift - 0.9, dvec2(0.45, 0.1), palette::BOOT)
        };
        paint(foot(-1.0));
        // White would be lost on a toy's backdrop, and grey would be dull.
        let is_toy = colors.style == Style::Toy;
        let suit = if is_toy { palette::TOY_SUIT } else { colors.legible(palette::PLAYER) };
        paint(oval(0.0, 0.0, DVec2::ONE, suit));
        paint(foot(1.0));

        paint(Shape::stroke(place(0.0, 0.42), place(0.52, 0.42), 0.9 * slimmest, palette::VISOR));
        for x in [0.1, 0.55] {
            paint(Shape::oval(place(x, 0.42), dvec2(0.12, 0.2) * slimmest, palette::EYE));
        }
    }
}
