//! The scenes that are raced, and the changes that Carom's own checks make to them.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, dvec2};
use oorandom::Rand64;

use crate::setup::{Attraction, Ball, Body, Form, Setup};

pub struct Case {
    pub name: &'static str,
    pub setup: fn() -> Setup,
}

pub const CROWDS: [Case; 9] = [
    Case { name: "gas-10k", setup: gas_10k },
    Case { name: "gas-100k", setup: gas_100k },
    Case { name: "gas-dense", setup: || gas(100, 100, 0.65).lasting(5) },
    Case { name: "pile-10k", setup: || pile(10_000) },
    Case { name: "pile-50k", setup: || pile(50_000) },
    Case { name: "galton", setup: galton },
    Case { name: "hopper", setup: hopper },
    Case { name: "pyramid", setup: pyramid },
    Case { name: "sticks", setup: sticks },
];

pub const SKIES: [Case; 6] = [
    Case { name: "disc-1k", setup: || disc(1_000) },
    Case { name: "disc-10k", setup: || disc(10_000) },
    Case { name: "disc-100k", setup: || disc(100_000) },
    Case { name: "clusters-1k", setup: || clusters(1_000) },
    Case { name: "clusters-10k", setup: || clusters(10_000) },
    Case { name: "clusters-100k", setup: || clusters(100_000) },
];

const RATE: u32 = 60;
const RADIUS: f64 = 0.1;
const SKY_RADIUS: f64 = 100.0;

pub fn gas_10k() -> Setup {
    gas(100, 100, 0.2).lasting(10)
}

pub fn gas_100k() -> Setup {
    gas(400, 250, 0.2).lasting(3)
}

/// Elastic balls at 2 m/s, which cover the share `packing` of their box.
fn gas(columns: usize, rows: usize, packing: f64) -> Setup {
    let pitch = RADIUS * (PI / packing).sqrt();
    let balls = Lattice { count: columns * rows, columns, pitch, bottom: 0.0 }.balls(2.0);
    Setup { bounce: 1.0, rate: RATE, balls, ..Setup::default() }
        .boxed_in(pitch * dvec2(columns as f64, rows as f64))
}

/// Balls that drop into a layer about 50 deep.
pub fn pile(count: usize) -> Setup {
    let (width, pitch) = (2.0 * RADIUS * count as f64 / 50.0, 0.25);
    let lattice = Lattice { count, columns: (width / pitch).round() as usize, pitch, bottom: 0.0 };
    Setup { bounce: 0.2, friction: 0.3, ..falling(lattice) }.boxed_in(dvec2(width, 20.0))
}

/// 5,000 balls that rain through 2,000 short slanted lines.
pub fn galton() -> Setup {
    let peg = |(row, column): (u8, u8)| {
        let centre = dvec2(0.2, 4.0)
            + dvec2(0.8, 0.6) * dvec2(f64::from(column) + 0.5 * f64::from(row % 2), row.into());
        let degrees: f64 = if (row + column).is_multiple_of(2) { 30.0 } else { -30.0 };
        let half = 0.15 * DVec2::from_angle(degrees.to_radians());
        [centre - half, centre + half]
    };
    let places = (0..20).flat_map(|row| (0..100).map(move |column| (row, column)));
    let lattice = Lattice { count: 5_000, columns: 250, pitch: 0.32, bottom: 16.0 };
    Setup { bounce: 0.5, friction: 0.1, lines: places.map(peg).collect(), ..falling(lattice) }
        .boxed_in(dvec2(80.0, 24.0))
}

/// 8,000 grains, the largest three times as wide as the smallest, that pour through a funnel.
fn hopper() -> Setup {
    let mut setup = falling(Lattice { count: 8_000, columns: 100, pitch: 0.24, bottom: 16.0 });
    let mut random = Rand64::new(2);
    for ball in &mut setup.balls {
        let share = (1.0 + 2.0 * random.rand_float()) / 3.0;
        (ball.radius, ball.mass) = (share * RADIUS, share * share);
    }
    let lines = vec![[dvec2(0.0, 16.0), dvec2(11.0, 8.0)], [dvec2(13.0, 8.0), dvec2(24.0, 16.0)]];
    Setup { bounce: 0.3, friction: 0.3, lines, ..setup }.boxed_in(dvec2(24.0, 36.0))
}

/// 210 boxes in 20 rows, each of which drops a little onto the one below.
fn pyramid() -> Setup {
    let places = (0..20).flat_map(|row| (0..20 - row).map(move |column| (row, column)));
    let square = |(row, column): (u8, u8)| {
        let cell = dvec2(f64::from(column) + 0.5 * f64::from(row), row.into());
        let pos = dvec2(5.0, 0.26) + dvec2(0.55, 0.51) * cell;
        Body { pos, angle: 0.0, spin: 0.0, form: Form::Square { side: 0.5 } }
    };
    Setup { bounce: 0.1, friction: 0.5, bodies: places.map(square).collect(), ..on_earth() }
        .boxed_in(dvec2(20.0, 12.0))
}

/// 1,000 sticks that tumble into a heap.
fn sticks() -> Setup {
    let mut random = Rand64::new(5);
    let stick = |index: u32| Body {
        pos: dvec2(0.3, 0.4) + 0.6 * dvec2((index % 50).into(), (index / 50).into()),
        angle: 360.0 * random.rand_float(),
        spin: 400.0 * (random.rand_float() - 0.5),
        form: Form::Stick { length: 0.5, thickness: 0.04 },
    };
    Setup { bounce: 0.2, friction: 0.3, bodies: (0..1_000).map(stick).collect(), ..on_earth() }
        .boxed_in(dvec2(30.0, 30.0))
}

fn on_earth() -> Setup {
    Setup { gravity: dvec2(0.0, -9.81), rate: RATE, ..Setup::default() }.lasting(10)
}

fn falling(lattice: Lattice) -> Setup {
    Setup { balls: lattice.balls(0.0), ..on_earth() }
}

/// Square cells, filled row by row.
struct Lattice {
    count: usize,
    columns: usize,
    pitch: f64,
    bottom: f64,
}

impl Lattice {
    /// One ball somewhere in each cell, heading anywhere.
    fn balls(&self, speed: f64) -> Vec<Ball> {
        let mut random = Rand64::new(1);
        let play = 0.9 * (self.pitch - 2.0 * RADIUS);
        let ball = |index: usize| {
            let cell = dvec2((index % self.columns) as f64, (index / self.columns) as f64);
            let shift = play * (dvec2(random.rand_float(), random.rand_float()) - 0.5);
            let pos = self.pitch * (cell + 0.5) + shift + self.bottom * DVec2::Y;
            Ball { pos, vel: speed * heading(&mut random), radius: RADIUS, mass: 1.0 }
        };
        (0..self.count).map(ball).collect()
    }
}

/// Equal bodies, spread evenly over a disc.
pub fn disc(count: u32) -> Setup {
    sky(count, |random| (anywhere_in_sky(random), 1.0))
}

/// Twelve Plummer clusters of different sizes, whose bodies differ in mass by up to 100 times.
fn clusters(count: u32) -> Setup {
    let mut random = Rand64::new(3);
    let clusters: [_; 12] =
        std::array::from_fn(|_| (anywhere_in_sky(&mut random), 10f64.powf(random.rand_float())));
    sky(count, |random| {
        let (centre, core) = clusters[random.rand_range(0..clusters.len() as u64) as usize];
        let share_within = random.rand_float();
        let distance = core * (share_within / (1.0 - share_within)).sqrt();
        (centre + distance * heading(random), 0.04 * 100f64.powf(random.rand_float()))
    })
}

/// The pull is weak, so that the sky keeps its shape for as long as it is timed.
fn sky(count: u32, mut pos_and_mass: impl FnMut(&mut Rand64) -> (DVec2, f64)) -> Setup {
    let mut random = Rand64::new(1);
    let body = |_| {
        let (pos, mass) = pos_and_mass(&mut random);
        // Rounded, so that an engine in single precision starts from the very same places.
        Ball { pos: pos.as_vec2().as_dvec2(), vel: DVec2::ZERO, radius: RADIUS, mass }
    };
    Setup {
        attraction: Some(Attraction { constant: 0.01 / f64::from(count), softening: RADIUS }),
        rate: RATE,
        ticks: 2_000_000 / count,
        balls: (0..count).map(body).collect(),
        ..Setup::default()
    }
}

fn anywhere_in_sky(random: &mut Rand64) -> DVec2 {
    SKY_RADIUS * random.rand_float().sqrt() * heading(random)
}

fn heading(random: &mut Rand64) -> DVec2 {
    DVec2::from_angle(TAU * random.rand_float())
}

pub fn with_lines_cut_in_ten(setup: Setup) -> Setup {
    let pieces = |&[from, to]: &[DVec2; 2]| {
        (0..10).map(move |piece| [piece, piece + 1].map(|end| from.lerp(to, f64::from(end) / 10.0)))
    };
    Setup { lines: setup.lines.iter().flat_map(pieces).collect(), ..setup }
}

/// Puts a ball of a hundred times the radius in the place of those in the middle.
pub fn with_huge_ball(mut setup: Setup) -> Setup {
    let huge = Ball { pos: setup.corner / 2.0, vel: DVec2::X, radius: 100.0 * RADIUS, mass: 1e4 };
    setup.balls.retain(|ball| ball.pos.distance(huge.pos) > ball.radius + huge.radius);
    setup.balls.push(huge);
    setup
}

pub fn with_far_ball(mut setup: Setup) -> Setup {
    setup.balls.push(Ball { pos: DVec2::splat(1e6), vel: DVec2::X, radius: RADIUS, mass: 1.0 });
    setup
}

pub fn shuffled(mut setup: Setup) -> Setup {
    let mut random = Rand64::new(4);
    setup.balls.sort_by_cached_key(|_| random.rand_u64());
    setup
}
