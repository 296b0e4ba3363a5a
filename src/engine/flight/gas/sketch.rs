//! A *sketch* is a rough copy of a free ball's path, which is enough to tell whom it cannot meet.
//!
//! It is drawn as seen by someone who falls freely from the start of the slice, so it is straight.
//! Its lengths are those of proxies, and its time runs from 0 to 1.

use glam::Vec2 as Point;

use crate::engine::collide::{Chart, PROXY_MARGIN, Proxy};
use crate::engine::objects::{Ball, Objects};
use crate::engine::tolerance::ROUNDING;
use crate::math::{Rect, Vec2};

/// The relative error that a dozen operations leave in an `f32`.
const ROUGHNESS: f32 = 1e-6;
/// A ball that reaches this many times as far as is typical is a *giant*.
const GIANT_REACH: f32 = 6.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Sketch {
    /// Where the path would have been at the start of the slice.
    pub start: Point,
    /// How far it goes in a whole slice.
    pub way: Point,
    /// With room for all rounding, so that the true ball is always inside.
    pub radius: f32,
}

impl Sketch {
    #[inline(always)]
    pub fn at(&self, time: f32) -> Point {
        self.start + self.way * time
    }

    #[inline(always)]
    pub fn middle(&self) -> Point {
        self.at(0.5)
    }

    /// How far it gets from its middle, along either axis.
    #[inline(always)]
    pub fn reach(&self) -> f32 {
        let way = self.way.abs();
        self.radius + 0.5 * if way.x > way.y { way.x } else { way.y }
    }

    /// A proxy around it, from `now` to the end of the slice.
    #[inline(always)]
    pub fn bounds_from(&self, now: f32) -> Proxy {
        let (start, way) = (Proxy::at(self.start).0, Proxy::at(self.way).0);
        Proxy((start + way * now).min(start + way) - self.radius)
    }
}

/// The medians of the sketches.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub radius: f32,
    pub reach: f32,
}

impl Scale {
    /// In radii a slice.
    pub fn travel(self) -> f32 {
        2.0 * (self.reach / self.radius - 1.0)
    }

    #[inline(always)]
    pub fn is_giant(self, sketch: &Sketch) -> bool {
        sketch.reach() > GIANT_REACH * self.reach
    }
}

/// Draws the sketches of one slice.
#[derive(Clone, Copy)]
pub struct Easel {
    chart: Chart,
    gravity: Vec2,
    span: f64,
    /// A proxy around the fall of the onlooker.
    fall: Proxy,
    /// For the rounding that is the same for all balls.
    slack: f32,
}

impl Easel {
    pub fn new(chart: Chart, objects: &Objects) -> Self {
        let (gravity, span) = (objects.laws.gravity, objects.clock.span);
        let drop = Rect::spanning(Vec2::ZERO, gravity * (0.5 * span * span));
        let fall = Chart { origin: Vec2::ZERO, ..chart }.proxy(drop);
        let far_out = 4.0 * ROUNDING * chart.origin.abs().element_sum() * chart.per_metre;
        let slack = far_out as f32 + ROUGHNESS * fall.size().max_element();
        Self { chart, gravity, span, fall, slack }
    }

    #[inline(always)]
    pub fn sketch(&self, ball: &Ball) -> Sketch {
        let vel = ball.vel - self.gravity * ball.since;
        let way_so_far = (vel + self.gravity * (0.5 * ball.since)) * ball.since;
        self.draw(ball.pos - self.chart.origin - way_so_far, vel, ball.radius)
    }

    /// The same for a ball that has had no impact yet.
    #[inline(always)]
    pub fn sketch_at_start(&self, ball: &Ball) -> Sketch {
        self.draw(ball.pos - self.chart.origin, ball.vel, ball.radius)
    }

    #[inline(always)]
    fn draw(&self, start: Vec2, vel: Vec2, radius: f64) -> Sketch {
        let per_metre = self.chart.per_metre;
        let (start, way) =
            ((start * per_metre).as_vec2(), (vel * (self.span * per_metre)).as_vec2());
        let radius = (radius * ((1.0 + PROXY_MARGIN) * per_metre)) as f32;
        let rounding = self.slack + ROUGHNESS * (start.abs() + way.abs()).element_sum();
        Sketch { start, way, radius: radius + rounding }
    }

    /// Turns the bounds of sketches into a proxy for among things that keep still.
    #[inline(always)]
    pub fn on_ground(&self, bounds: Proxy) -> Proxy {
        Proxy(bounds.0 + self.fall.0)
    }
}
