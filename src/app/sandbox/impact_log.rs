//! The latest few impacts, with what a table of them needs to know.

use carom::{BallId, Impact, Obstacle, World};
use glam::DVec2;

use crate::timeline::Timeline;

pub const CAPACITY: usize = 3;

/// Oldest first.
#[derive(Clone, Debug, Default)]
pub struct ImpactLog(Vec<Entry>);

#[derive(Clone, Debug)]
pub struct Entry {
    pub time: f64,
    pub ball: Party,
    pub other: Other,
}

/// What a ball hit.
#[derive(Clone, Debug)]
pub enum Other {
    Ball(Party),
    /// Something that the impact does not move, by name. It is left out of the totals.
    Surface(String),
}

#[derive(Clone, Debug)]
pub struct Party {
    pub id: BallId,
    pub name: String,
    mass: f64,
    /// Before and after.
    pub velocity: [DVec2; 2],
}

impl ImpactLog {
    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    pub fn forget_after(&mut self, time: f64) {
        self.0.retain(|entry| entry.time <= time);
    }

    /// Runs a tick, and notes its impacts.
    pub fn step(&mut self, timeline: &mut Timeline) {
        // A tick may hold a million impacts, so only those that may be kept are looked into.
        let mut latest = Vec::new();
        timeline.step_observing(|impact| {
            push(&mut latest, impact, |impact| matches!(impact.other, Obstacle::Ball(_)));
        });
        for entry in latest.iter().filter_map(|impact| Entry::of(impact, timeline.world())) {
            push(&mut self.0, entry, |entry| matches!(entry.other, Other::Ball(_)));
        }
    }
}

/// Bounces off walls and lines make room first, or they would soon crowd out the rarer impacts
/// between two balls.
fn push<T>(list: &mut Vec<T>, item: T, is_between_balls: impl Fn(&T) -> bool) {
    if list.len() == CAPACITY {
        list.remove(list.iter().position(|old| !is_between_balls(old)).unwrap_or(0));
    }
    list.push(item);
}

impl Entry {
    fn of(impact: &Impact, world: &World) -> Option<Self> {
        let party = |id, side: usize| {
            let (index, ball) = world.balls().enumerate().find(|(_, ball)| ball.id == id)?;
            let name = ball.name.map_or_else(|| format!("ball {}", index + 1), str::to_owned);
            let velocity = [impact.before[side].into(), impact.after[side].into()];
            Some((Party { id, name, mass: ball.mass, velocity }, ball.fixed))
        };
        let other = match impact.other {
            Obstacle::Ball(id) => match party(id, 1)? {
                (peg, true) => Other::Surface(peg.name),
                (ball, false) => Other::Ball(ball),
            },
            Obstacle::Line(id) => {
                let line = world.lines().find(|line| line.id == id)?;
                Other::Surface(line.name.unwrap_or("line").to_owned())
            }
            Obstacle::Player => Other::Surface("player".to_owned()),
            _ => Other::Surface("wall".to_owned()),
        };
        Some(Self { time: impact.time, ball: party(impact.ball, 0)?.0, other })
    }

    /// Before and after.
    pub fn momentum(&self) -> [DVec2; 2] {
        [0, 1].map(|when| self.balls().map(|ball| ball.mass * ball.velocity[when]).sum())
    }

    /// The largest term or total in [`Self::momentum`].
    pub fn momentum_scale(&self) -> f64 {
        let terms =
            self.balls().flat_map(|ball| ball.velocity.map(|velocity| ball.mass * velocity));
        terms.chain(self.momentum()).map(DVec2::length).fold(0.0, f64::max)
    }

    /// The highest speed before or after.
    pub fn velocity_scale(&self) -> f64 {
        self.balls().flat_map(|ball| ball.velocity).map(DVec2::length).fold(0.0, f64::max)
    }

    /// The kinetic energy before and after, without that of spin.
    pub fn energy(&self) -> [f64; 2] {
        let energy = |ball: &Party, when: usize| ball.mass * ball.velocity[when].length_squared();
        [0, 1].map(|when| self.balls().map(|ball| energy(ball, when) / 2.0).sum())
    }

    pub fn balls(&self) -> impl Iterator<Item = &Party> {
        let other = if let Other::Ball(ball) = &self.other { Some(ball) } else { None };
        [&self.ball].into_iter().chain(other)
    }
}

#[cfg(test)]
mod tests {
    use carom::Scene;

    use super::*;

    #[test]
    fn an_impact_between_balls_keeps_its_totals_and_outlasts_bounces_off_the_walls() {
        let scene = "(world: (gravity: (0, 0), bounce: 1, walls: (min: (-99, -1), max: (99, 1))),
            balls: [(pos: (-1, 0), vel: (3, 1)), (pos: (1, 0), vel: (-1, 1), mass: 3)])";
        let mut timeline = Timeline::new(Scene::parse(scene).unwrap());
        let mut log = ImpactLog::default();
        while timeline.world().impacts() < 20 {
            log.step(&mut timeline);
        }
        let [pair, _, _] = log.entries() else { panic!("{log:?}") };
        assert_eq!(pair.balls().count(), 2);
        assert!(pair.energy().iter().all(|energy| (energy - 8.0).abs() < 1e-9));
        assert!(pair.momentum()[0].abs_diff_eq(pair.momentum()[1], 1e-9));
    }
}
