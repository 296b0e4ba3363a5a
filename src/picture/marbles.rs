//! A ball in each look. The sizes named here are in its radius, unless they say otherwise.

use glam::{DVec2, dvec2};

use super::palette::{BLACK, WHITE, mix};
use super::shapes::{Finish, LIT_SPOT};
use super::{BallFigure, Canvas, Color, Emblem, Picture, Shape, Sheet};
use crate::scene::Style;

/// The radius in points below which a ball would flicker between pixels.
const SMALLEST_BALL: f64 = 0.75;
/// The same where there are few balls, so that none is lost from sight in a wide view.
const SMALLEST_LONE_BALL: f64 = 2.5;
const FEW_BALLS: usize = 40;
/// In a larger crowd every look has plain balls, which are the quickest to draw.
const MOST_ADORNED: usize = 5000;
/// The radius in points below which a ball has no room for more than a colour.
const SMALLEST_ADORNED: f64 = 1.5;

/// What shadows are made of, and the dark sides of toys.
pub(super) const SHADOW: Color = [0x1a, 0x14, 0x4a];
/// How far a shadow lies from a thing, in [`Sheet::gauge`].
pub(super) const SHADOW_OFFSET: DVec2 = dvec2(0.22, -0.42);
/// How far a ball's glow reaches beyond it, and the most that this can be in [`Sheet::gauge`].
const GLOW_REACH: f64 = 2.3;
const LONGEST_GLOW: f64 = 5.0;
/// The ring of its own colour around a ball's picture.
const PICTURE_RIM: f64 = 0.07;
/// Where the strokes cross a ball of chalk, from its centre.
const HATCHES: [f64; 5] = [-0.6, -0.3, 0.0, 0.3, 0.6];

/// A ball as it is to be drawn, be it in the world or in a list.
#[derive(Clone, Copy)]
pub struct Marble {
    pub center: DVec2,
    pub radius: f64,
    /// Degrees.
    pub angle: f64,
    pub color: Color,
    pub emblem: Option<Emblem>,
    /// A peg does not turn, so it needs nothing to show that it does.
    pub fixed: bool,
}

impl Marble {
    /// One that stands upright, with the picture of this name if any.
    pub fn at(center: DVec2, radius: f64, color: Color, worn: Option<&str>, sheet: Sheet) -> Self {
        let emblem = worn.and_then(|name| Emblem::named(name, &sheet.look.pictures));
        Self { center, radius, angle: 0.0, color, emblem, fixed: true }
    }

    /// Its shadow or its glow.
    fn aura(&self, sheet: Sheet) -> Option<Shape> {
        let (gauge, Self { center, radius, color, .. }) = (sheet.gauge(), *self);
        match sheet.look.palette.style {
            Style::Toy => {
                let size = radius.min(gauge);
                let shadow =
                    Shape::halo(center + SHADOW_OFFSET * size, radius + 0.8 * size, SHADOW);
                Some(shadow.faded(0.5))
            }
            Style::Neon => {
                let reach = radius + (GLOW_REACH * radius).min(LONGEST_GLOW * gauge);
                Some(Shape::halo(center, reach, color).faded(if self.fixed { 0.4 } else { 0.62 }))
            }
            Style::Diagram | Style::Chalk => None,
        }
    }

    pub fn draw(&self, sheet: Sheet, paint: &mut impl FnMut(Shape)) {
        let (palette, Self { center, radius, color, .. }) = (sheet.look.palette, *self);
        let axis = DVec2::from_angle(self.angle.to_radians());
        let disc = Shape { axis, ..Shape::disc(center, radius, color) };
        match (self.emblem, palette.style) {
            (Some(emblem), _) => {
                paint(disc);
                let radius = (1.0 - PICTURE_RIM) * radius;
                paint(Shape { radius, finish: Finish::Picture(emblem), ..disc });
            }
            (None, Style::Diagram) => paint(disc),
            (None, Style::Toy) => {
                paint(disc);
                if !self.fixed {
                    // The vane in a glass marble, which shows its spin.
                    let vane = Shape::oval(center, dvec2(0.92, 0.24) * radius, WHITE);
                    paint(Shape { axis, ..vane }.faded(0.3));
                }
            }
            (None, Style::Neon) => {
                paint(disc);
                paint(Shape::halo(center, 1.05 * radius, WHITE).faded(0.85));
            }
            (None, Style::Chalk) => self.hatch(axis, sheet, paint),
        }
        if palette.style == Style::Toy {
            self.shine(paint);
        }
    }

    fn shine(&self, paint: &mut impl FnMut(Shape)) {
        let Self { center, radius, .. } = *self;
        // A picture has colours of its own, and should not be hidden.
        let (shade, gleam) = match self.emblem {
            Some(_) => (Shape::disc(center, radius, BLACK).faded(0.5), 0.3),
            None => (Shape::disc(center, radius, mix(self.color, SHADOW, 0.62)), 0.55),
        };
        paint(Shape { finish: Finish::Shaded, ..shade });
        paint(Shape::halo(center + LIT_SPOT * radius, 0.6 * radius, WHITE).faded(gleam));
        let glint =
            Shape::oval(center + 1.2 * LIT_SPOT * radius, dvec2(0.23, 0.14) * radius, WHITE);
        paint(Shape { axis: LIT_SPOT.perp().normalize(), ..glint }.faded(gleam + 0.35));
    }

    /// A circle that is filled in with strokes, which turn with it.
    fn hatch(&self, axis: DVec2, sheet: Sheet, paint: &mut impl FnMut(Shape)) {
        let Self { center, radius, color, .. } = *self;
        let width = (0.17 * radius).clamp(0.8 * sheet.point, 3.0 * sheet.point);
        paint(Shape::disc(center, radius, color));
        if self.fixed || radius < 4.0 * width {
            return;
        }
        let inside = radius - width;
        paint(Shape::disc(center, inside, mix(sheet.look.palette.background, color, 0.45)));
        let slant = axis.rotate(DVec2::ONE.normalize());
        for (across, lean) in HATCHES.into_iter().zip([0.05, -0.04].into_iter().cycle()) {
            let half = 0.92 * (1.0 - across * across).sqrt();
            let end = |side: f64| {
                center + slant.rotate(dvec2(half * side, 1.1 * across + lean * side)) * inside
            };
            paint(Shape::stroke(end(-1.0), end(1.0), 0.75 * width, color));
        }
    }
}

impl Picture {
    /// Calls `each` with every ball, its colour, and the least radius in points that it may have.
    #[inline(always)]
    fn for_each_ball(&self, sheet: Sheet, mut each: impl FnMut(&BallFigure, Color, f64)) {
        let look = sheet.look;
        let smallest =
            if self.balls.len() <= FEW_BALLS { SMALLEST_LONE_BALL } else { SMALLEST_BALL };
        let scale = look.scale().map(|scale| (scale, look.palette.shades()));
        for ball in &self.balls {
            let color = match &scale {
                Some((scale, shades)) if !ball.fixed => shades.at(scale.share_of(ball)),
                _ => look.color_of(ball),
            };
            each(ball, color, smallest);
        }
    }

    /// None for one that is better off as a plain disc.
    fn marble(&self, ball: &BallFigure, disc: Shape, sheet: Sheet) -> Option<Marble> {
        if !ball.solid || disc.radius < SMALLEST_ADORNED * sheet.point {
            return None;
        }
        let marble = Marble::at(disc.center, disc.radius, disc.color, self.worn_by(ball.id), sheet);
        let is_adorned = marble.emblem.is_some() || self.has_adorned_balls(sheet);
        is_adorned.then_some(Marble { angle: ball.angle, fixed: ball.fixed, ..marble })
    }

    fn has_adorned_balls(&self, sheet: Sheet) -> bool {
        sheet.look.palette.style != Style::Diagram && self.balls.len() <= MOST_ADORNED
    }

    /// Their shadows or their glows, which lie behind the lines too.
    pub(super) fn draw_auras(&self, sheet: Sheet, canvas: &mut impl Canvas) {
        if self.has_adorned_balls(sheet) {
            self.for_each_ball(sheet, |ball, color, smallest| {
                // One that passes through things casts no shadow, but it can glow.
                let solid = ball.solid || sheet.look.palette.style == Style::Neon;
                let ball = &BallFigure { solid, ..*ball };
                let marble = self.marble(ball, ball.shape(color, smallest, sheet.point), sheet);
                marble.and_then(|it| it.aura(sheet)).inspect(|&aura| canvas.shape(aura));
            });
        }
    }

    pub(super) fn draw_balls(&self, sheet: Sheet, canvas: &mut impl Canvas) {
        // A crowd gets a loop of its own, with nothing in it that it does not need.
        if self.worn.is_empty() && !self.has_adorned_balls(sheet) {
            return self.for_each_ball(sheet, |ball, color, smallest| {
                canvas.shape(ball.shape(color, smallest, sheet.point));
            });
        }
        self.for_each_ball(sheet, |ball, color, smallest| {
            let disc = ball.shape(color, smallest, sheet.point);
            match self.marble(ball, disc, sheet) {
                Some(marble) => marble.draw(sheet, &mut |shape| canvas.shape(shape)),
                None => canvas.shape(disc),
            }
        });
    }
}
