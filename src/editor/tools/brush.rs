//! The brush, which fills the room that it passes over with balls.

use glam::{DVec2, I64Vec2};
use oorandom::Rand32;
use rustc_hash::FxHashSet;

use crate::editor::outline::{self, Outline};
use crate::editor::stage::Stage;
use crate::picture::Region;
use crate::rounding::Decimals;
use crate::scene::SceneFile;

// Lengths here are in radii of the poured balls.
pub const BRUSH_RADIUS: f64 = 5.0;
/// Between the places of a staggered lattice. It leaves room for the jitter.
const SPACING: f64 = 2.4;
/// Without this, balls would land exactly on one another and stand in towers.
const JITTER: f64 = 0.12;
/// Positions are rounded to this.
const PRECISION: f64 = 0.02;
/// One sweep of the pointer pours at most this far: across a wide view it could pour millions.
const LONGEST_SWEEP: f64 = 200.0;

#[derive(Debug)]
pub struct Pour {
    radius: f64,
    last: DVec2,
    /// The places of the lattice that have had their turn.
    visited: FxHashSet<I64Vec2>,
    random: Rand32,
    pub poured: Vec<DVec2>,
}

impl Pour {
    pub fn new(at: DVec2, radius: f64) -> Self {
        let (visited, poured) = Default::default();
        Self { radius, last: at, visited, random: Rand32::new(0), poured }
    }

    /// Pours along the way to `to`, wherever `file` and the running world leave room.
    pub fn sweep(&mut self, to: DVec2, file: &SceneFile, stage: Stage) {
        let from = to.move_towards(self.last, LONGEST_SWEEP * self.radius);
        self.last = to;
        let swept = Outline { ends: [from, to], radius: BRUSH_RADIUS * self.radius };
        let places = self.fresh_places(swept);
        if places.is_empty() {
            return;
        }
        let surroundings = Outline { radius: swept.radius + 2.0 * self.radius, ..swept };
        let balls = stage.picture.balls.iter().map(|ball| Outline::disc(ball.center, ball.radius));
        let obstacles = outline::at_start(file).map(|(_, outline)| outline).chain(balls);
        let obstacles: Vec<_> = obstacles.filter(|it| it.overlaps(surroundings)).collect();
        let room = file.world.walls.map(|it| Region::between(it.min.0, it.max.0));
        self.poured.extend(places.into_iter().filter(|&at| {
            room.is_none_or(|room| room.grown(-self.radius).contains(at))
                && obstacles.iter().all(|obstacle| obstacle.gap_to(at) >= self.radius)
        }));
    }

    fn fresh_places(&mut self, swept: Outline) -> Vec<DVec2> {
        let step = DVec2::new(1.0, 0.75f64.sqrt()) * SPACING * self.radius;
        let Region { min, max } = swept.bounds();
        let (first, last) = ((min / step).floor().as_i64vec2(), (max / step).ceil().as_i64vec2());
        let decimals = Decimals::resolving(PRECISION * self.radius);
        let mut places = Vec::new();
        for row in first.y..=last.y {
            for column in first.x..=last.x {
                let cell = I64Vec2::new(column, row);
                let place = (cell.as_dvec2() + DVec2::X * 0.5 * (row & 1) as f64) * step;
                if swept.gap_to(place) <= 0.0 && self.visited.insert(cell) {
                    let jitter = [(); 2].map(|()| f64::from(self.random.rand_float()) * 2.0 - 1.0);
                    let jitter = DVec2::from(jitter) * JITTER * self.radius;
                    places.push(decimals.round_both(place + jitter));
                }
            }
        }
        places
    }
}
