//! A test bench: builds scenes in few words, and measures them.

use carom::{LinkKind, Scene, World};
use glam::DVec2;

pub const G10: &str = "gravity: (0, -10)";
pub const FLOOR: &str = "(from: (-1000, 0), to: (1000, 0))";

/// A world without gravity, at bounce 1, with balls of radius 0.1, unless the fields given for
/// the world and for each ball say otherwise.
pub fn world(laws: &str, balls: &[impl AsRef<str>], lines: &[&str]) -> World {
    let with = |fields: &str, defaults: &[(&str, &str)]| {
        let missing = defaults.iter().filter(|(name, _)| !fields.contains(name));
        missing.map(|(name, value)| format!("{name} {value}, ")).collect::<String>() + fields
    };
    let laws = with(laws, &[("gravity:", "(0, 0)"), ("bounce:", "1")]);
    let ball = |fields: &str| format!("({}),", with(fields, &[("radius:", "0.1")]));
    let balls: String = balls.iter().map(|fields| ball(fields.as_ref())).collect();
    parse(&format!("(world: ({laws}), balls: [{balls}], lines: [{}])", lines.join(",")))
}

pub fn parse(text: &str) -> World {
    World::new(&Scene::parse(text).unwrap_or_else(|error| panic!("{error}")))
}

/// Four separate lines around (0, 0) to (`width`, `height`).
pub fn box_of_lines(width: f64, height: f64) -> String {
    path(&[(0.0, 0.0), (width, 0.0), (width, height), (0.0, height), (0.0, 0.0)])
}

/// Separate lines, end to end.
pub fn path(points: &[(f64, f64)]) -> String {
    let lines = points.windows(2).map(|ends| format!("(from: {:?}, to: {:?})", ends[0], ends[1]));
    lines.collect::<Vec<_>>().join(",")
}

pub trait Bench {
    /// Steps to the tick nearest `time`, and insists that the engine stayed exact.
    fn run_to(&mut self, time: f64) -> &mut Self;
    fn run_with_fallbacks_to(&mut self, time: f64) -> &mut Self;
    fn nth_ball(&self, index: usize) -> carom::Ball<'_>;
    fn line(&self, index: usize) -> carom::Line<'_>;
    fn body(&self, index: usize) -> carom::Body<'_>;
    /// Steps until `value` changes its sign, and returns the time of that, between the two ticks.
    fn run_to_zero_of(&mut self, value: impl Fn(&World) -> f64) -> f64;
    fn pos(&self, index: usize) -> DVec2;
    fn vel(&self, index: usize) -> DVec2;
    fn top_speed(&self) -> f64;
    /// The depth of each overlap between two balls, in the smaller radius.
    fn overlaps(&self) -> Vec<f64>;
    fn worst_overlap(&self) -> f64;
    /// The share of its length by which the worst rod is off, or the worst rope too long.
    fn worst_strain(&self) -> f64;
    /// Whether every ball is inside (0, 0) to `size`, but for `sunk` of its radius.
    fn all_inside(&self, size: (f64, f64), sunk: f64) -> bool;
}

impl Bench for World {
    #[track_caller]
    fn run_to(&mut self, time: f64) -> &mut Self {
        self.run_with_fallbacks_to(time);
        assert_eq!(self.fallback_reasons().collect::<Vec<_>>(), [], "fallbacks by {time} s");
        self
    }

    fn run_with_fallbacks_to(&mut self, time: f64) -> &mut Self {
        while self.ticks() < (time * f64::from(self.settings().rate)).round() as u64 {
            self.step();
        }
        self
    }

    fn nth_ball(&self, index: usize) -> carom::Ball<'_> {
        self.balls().nth(index).unwrap()
    }

    fn line(&self, index: usize) -> carom::Line<'_> {
        self.lines().nth(index).unwrap()
    }

    fn body(&self, index: usize) -> carom::Body<'_> {
        self.bodies().nth(index).unwrap()
    }

    #[track_caller]
    fn run_to_zero_of(&mut self, value: impl Fn(&World) -> f64) -> f64 {
        let deadline = self.time() + 30.0;
        while self.time() < deadline {
            let (then, before) = (self.time(), value(self));
            self.step();
            if before * value(self) < 0.0 {
                assert_eq!(self.fallbacks(), 0);
                return then + (self.time() - then) * before / (before - value(self));
            }
        }
        panic!("it keeps its sign")
    }

    fn pos(&self, index: usize) -> DVec2 {
        self.nth_ball(index).pos.into()
    }

    fn vel(&self, index: usize) -> DVec2 {
        self.nth_ball(index).vel.into()
    }

    fn top_speed(&self) -> f64 {
        self.balls().map(|ball| DVec2::from(ball.vel).length()).fold(0.0, f64::max)
    }

    fn overlaps(&self) -> Vec<f64> {
        let mut balls: Vec<_> = self.balls().map(|b| (DVec2::from(b.pos), b.radius)).collect();
        balls.sort_by(|a, b| (a.0.x - a.1).total_cmp(&(b.0.x - b.1)));
        let mut depths = Vec::new();
        for (index, &(pos, radius)) in balls.iter().enumerate() {
            let near = balls[index + 1..].iter().take_while(|b| b.0.x - b.1 < pos.x + radius);
            depths.extend(near.map(|&(p, r)| (radius + r - pos.distance(p)) / radius.min(r)));
        }
        depths.retain(|&depth| depth > 0.0);
        depths
    }

    fn worst_overlap(&self) -> f64 {
        self.overlaps().into_iter().fold(0.0, f64::max)
    }

    fn worst_strain(&self) -> f64 {
        let strains = self.links().map(|link| {
            let strain = DVec2::from(link.a).distance(link.b.into()) / link.length - 1.0;
            match link.kind {
                LinkKind::Rod => strain.abs(),
                LinkKind::Rope => strain,
                _ => 0.0,
            }
        });
        strains.fold(0.0, f64::max)
    }

    fn all_inside(&self, size: (f64, f64), sunk: f64) -> bool {
        self.balls().all(|ball| {
            let pos = DVec2::from(ball.pos);
            pos.is_finite()
                && pos.min(DVec2::from(size) - pos).min_element() >= ball.radius * (1.0 - sunk)
        })
    }
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

#[track_caller]
pub fn assert_at(actual: DVec2, expected: impl Into<DVec2>, tolerance: f64) {
    let expected = expected.into();
    assert!(actual.distance(expected) <= tolerance, "{actual} is not {expected} ± {tolerance}");
}
