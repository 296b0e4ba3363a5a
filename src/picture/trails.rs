//! The paths that balls and bodies have lately taken, in bounded memory however many there are.

use std::collections::VecDeque;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::{Picture, Shape, Sheet, palette};
use crate::scene::Style;
use crate::world::{Obstacle, World};

/// In a larger crowd only an even sample leaves trails: more would be a smear.
const MOST_TRAILS: usize = 200;
/// The points of all trails together. The more trails there are, the coarser each one is.
const MOST_POINTS: usize = 12_000;
/// That of a diagram's trails, in points.
const WIDTH: f64 = 1.5;
/// In the other looks a trail starts nearly as wide as its ball, but no wider than this many
/// [`Sheet::gauge`], and tapers. Chalk has a third of that.
const WIDEST: f64 = 2.5;
const SHARE_OF_BALL: f64 = 0.85;
/// A wide trail is cut into at least so many steps of width and colour, or they would show.
const FEWEST_STEPS: f64 = 48.0;
/// A crowd's trails would be a smear if they were wide.
const MOST_WIDE_TRAILS: usize = 100;
/// Pieces shorter than this many points are drawn as one with the next.
const SHORTEST_PIECE: f64 = 2.0;
/// How much of its ball's colour the newest part of a trail has.
const BRIGHTNESS: f64 = 0.7;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trails {
    /// How far back they reach. At 0 nothing is recorded.
    seconds: f64,
    /// The time at which the next points are wanted.
    due: f64,
    /// Times, places and trips through portals so far, oldest first.
    paths: FxHashMap<Obstacle, VecDeque<(f64, DVec2, u8)>>,
}

impl Trails {
    pub fn lasting(seconds: f64) -> Self {
        Self { seconds, ..Self::default() }
    }

    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Drops what lies in the future of a world that has gone back to `time`.
    pub fn forget_after(&mut self, time: f64) {
        self.due = 0.0;
        self.paths.values_mut().for_each(|path| path.retain(|point| point.0 <= time));
    }

    /// Notes where their centres are, if that is due. To be called before every tick.
    pub fn record(&mut self, world: &World) {
        let now = world.time();
        if self.seconds == 0.0 || now < self.due {
            return;
        }
        let movers = || {
            let balls = world.balls().filter(|ball| !ball.fixed);
            let balls = balls.map(|it| (Obstacle::Ball(it.id), it.pos, it.jumps));
            balls.chain(world.bodies().map(|it| (Obstacle::Line(it.line), it.pos, 0)))
        };
        let traced = movers().step_by(movers().count().div_ceil(MOST_TRAILS).max(1));
        let paths = traced.map(|mover| (mover, self.paths.remove(&mover.0).unwrap_or_default()));
        let paths: Vec<_> = paths.collect();

        let points_each = MOST_POINTS / paths.len().max(1);
        self.due = now + self.seconds / points_each as f64;
        self.paths.clear();
        for ((mover, pos, jumps), mut path) in paths {
            let expired = path.partition_point(|&(time, ..)| time < now - self.seconds);
            path.drain(..expired.max((path.len() + 1).saturating_sub(points_each)));
            path.push_back((now, pos.into(), jumps));
            self.paths.insert(mover, path);
        }
    }

    /// Draws each trail back from its owner in `picture`, fading into the ground.
    pub(super) fn draw(&self, picture: &Picture, sheet: Sheet, paint: &mut impl FnMut(Shape)) {
        let (look, point, mut pieces) = (sheet.look, sheet.point, Vec::new());
        let (backdrop, style) = (sheet.backdrop(), look.palette.style);
        let ground = |at: DVec2| match style {
            Style::Diagram => picture.ground(look.palette),
            _ => backdrop.at(at.y),
        };
        let is_wide = style != Style::Diagram && self.paths.len() <= MOST_WIDE_TRAILS;
        let width_for = |radius: f64| {
            let share = if style == Style::Chalk { SHARE_OF_BALL / 3.0 } else { SHARE_OF_BALL };
            if is_wide { share * (2.0 * radius).min(WIDEST * sheet.gauge()) } else { 0.0 }
        };
        let balls = picture.balls.iter().take_while(|_| !self.paths.is_empty()).filter_map(|it| {
            let path = self.paths.get(&Obstacle::Ball(it.id))?;
            Some((path, (it.center, it.jumps), look.color_of(it), width_for(it.radius)))
        });
        let bodies = picture.bodies.iter().filter_map(|it| {
            let path = self.paths.get(&Obstacle::Line(it.line))?;
            Some((path, (it.center, 0), look.color_of_body(it), width_for(it.reach / 4.0)))
        });
        for (path, (mut head, mut head_jumps), color, widest) in balls.chain(bodies) {
            let (shortest, mut head_time) =
                ((SHORTEST_PIECE * point).max(widest / 8.0), picture.time);
            for &(time, place, jumps) in path.iter().rev() {
                let freshness = |time: f64| (1.0 - (picture.time - time) / self.seconds).min(1.0);
                if jumps != head_jumps {
                    (head, head_time, head_jumps) = (place, time, jumps);
                } else if freshness(time) > 0.0 && head.distance(place) >= shortest {
                    let wanted = FEWEST_STEPS * (head_time - time) / self.seconds;
                    let steps = wanted.min(head.distance(place) / shortest).ceil().max(1.0);
                    let steps = if is_wide { steps as u32 } else { 1 };
                    for step in 0..steps {
                        let shares = [step, step + 1].map(|it| f64::from(it) / f64::from(steps));
                        let [from, to] = shares.map(|share| head.lerp(place, share));
                        let time = head_time + (time - head_time) * shares[1];
                        let color = palette::mix(ground(to), color, BRIGHTNESS * freshness(time));
                        let width = (widest * freshness(time).sqrt()).max(WIDTH * point);
                        pieces.push((time, Shape::stroke(from, to, width, color)));
                    }
                    (head, head_time) = (place, time);
                }
            }
        }
        // See-through pieces would show beads where they overlap, so they are solid, and the
        // faded ones must not cover the fresh ones.
        pieces.sort_by(|a, b| a.0.total_cmp(&b.0));
        pieces.into_iter().for_each(|(_, piece)| paint(piece));
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::scene::Scene;

    #[test]
    fn trails_reach_back_as_asked_in_bounded_memory() {
        for columns in [1, 150, 3000] {
            let scene = format!(
                "(world: (gravity: (0, 0)),
                  grids: [(ball: (pos: (0, 0), vel: (0, 1)), columns: {columns}, step: (1, 1))])"
            );
            let mut world = World::new(&Scene::parse(&scene).unwrap());
            let mut trails = Trails::lasting(4.0);
            while world.time() < 6.0 {
                trails.record(&world);
                world.step();
            }
            assert!(trails.paths.values().map(VecDeque::len).sum::<usize>() <= MOST_POINTS);
            assert!(trails.paths.values().all(|path| (path[0].1.y - 2.0).abs() < 0.2));
        }
    }
}
