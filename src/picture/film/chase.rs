//! A camera that goes after the leader of a race.
//!
//! It hangs on a critically damped spring, which irons out bounces and never overshoots. The spring
//! runs on the world's time and is solved exactly, so the rate of frames makes no difference.

use glam::DVec2;

use super::lens::{Lens, indoors};
use super::race::Race;
use crate::picture::{Picture, Region};
use crate::world::BallId;

/// Per second. The camera trails a steady leader by its speed times 2 / `STIFFNESS`.
const STIFFNESS: f64 = 5.0;
/// With this, the way from one leader to the next takes about a second.
const HANDOVER_STIFFNESS: f64 = 7.0;
/// The leader is free to stray this share of the way from the middle of the view to its edge. From
/// there on it draws the view along more and more firmly, and never gets beyond the second share.
const STRAYING: [f64; 2] = [0.35, 0.65];
/// In half views: from how far off the camera starts to look ahead to the finish line.
const FINISH_IN_REACH: f64 = 2.0;
/// The most of the way from the leader to the line that it looks ahead.
const LOOK_AHEAD: f64 = 0.6;
/// The seconds that it stays on the line after the winner has crossed.
const WINNERS_MOMENT: f64 = 1.0;
/// A step of time outside these seconds is a leap along the timeline, which starts the chase anew.
const STEPS: std::ops::RangeInclusive<f64> = -0.25..=1.5;

#[derive(Clone, Copy, Debug)]
pub struct Chase {
    time: f64,
    quarry: Quarry,
    /// Where that was last seen.
    at: DVec2,
    /// What is left of the way from the present quarry back to the one before. The second spring
    /// hangs on the first, so that it does not start with a jolt.
    handover: [Spring; 2],
    /// Where the camera was last pulled to.
    aim: DVec2,
    camera: Spring,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Quarry {
    /// With its trips through portals, since after one it is somewhere else at once.
    Ball(BallId, u8),
    Finish,
}

#[derive(Clone, Copy, Debug, Default)]
struct Spring {
    pos: DVec2,
    vel: DVec2,
}

impl Chase {
    /// Starts with the camera at rest on the leader.
    pub fn new(race: Race, picture: &Picture, lens: &Lens) -> Self {
        let (quarry, at) = quarry_in(race).unwrap_or((Quarry::Finish, race.middle()));
        let aim = aim_for(at, race, picture, lens);
        let (handover, camera) = ([Spring::default(); 2], Spring { pos: aim, vel: DVec2::ZERO });
        Self { time: picture.time, quarry, at, handover, aim, camera }
    }

    /// Whether it can go on to this picture. At the start, things may have been moved by hand.
    pub fn leads_to(&self, picture: &Picture) -> bool {
        picture.time > 0.0 && STEPS.contains(&(picture.time - self.time))
    }

    pub fn go_on(&mut self, race: Race, picture: &Picture, lens: &Lens) {
        let seconds = picture.time - std::mem::replace(&mut self.time, picture.time);
        let [first, second] = &mut self.handover;
        let before = first.pos;
        first.pull([DVec2::ZERO; 2], HANDOVER_STIFFNESS, seconds);
        second.pull([before, first.pos], HANDOVER_STIFFNESS, seconds);

        if let Quarry::Ball(id, jumps) = self.quarry
            && let Some(ball) = picture.ball(id).filter(|ball| ball.jumps == jumps)
        {
            self.at = ball.center;
        }
        let aim = aim_for(self.at, race, picture, lens);
        self.camera.pull([std::mem::replace(&mut self.aim, aim), aim], STIFFNESS, seconds);

        let (quarry, at) = quarry_in(race).unwrap_or((Quarry::Finish, race.nearest_to(self.at)));
        if quarry != self.quarry {
            // The camera is with the new one at once, and the handover makes up for its leap.
            let from = self.on_quarry(picture, lens);
            (self.quarry, self.at, self.aim) = (quarry, at, aim_for(at, race, picture, lens));
            self.camera.pos += self.aim - aim;
            let leap = self.on_quarry(picture, lens) - from;
            self.handover.iter_mut().for_each(|spring| spring.pos -= leap);
        }
    }

    /// The middle of the view.
    pub fn center(&self, picture: &Picture, lens: &Lens) -> DVec2 {
        indoors(self.on_quarry(picture, lens) + self.handover[1].pos, lens.seen, picture.walls)
    }

    /// Where that would be without a handover.
    fn on_quarry(&self, picture: &Picture, lens: &Lens) -> DVec2 {
        let (bounds, half) = (bounds(self.at, picture, lens), lens.seen / 2.0);
        let best = indoors(self.at, lens.seen, bounds);
        // By a wall the quarry is off the middle even so, which leaves less room for straying. With
        // this power, a camera that it drags along slows down evenly and stops as it gets there.
        let room = (1.0 - (self.at - best).abs() / half).max(DVec2::splat(f64::EPSILON));
        let reach = half * room.powf(STRAYING[1].recip());
        indoors(best + ((self.camera.pos - best) / reach).map(reined_in) * reach, lens.seen, bounds)
    }
}

/// The leader and its place, unless it is the line that is to be seen.
fn quarry_in(race: Race) -> Option<(Quarry, DVec2)> {
    let is_won = race.arrivals().first().is_some_and(|it| race.age_of(it) < WINNERS_MOMENT);
    race.leader().filter(|_| !is_won).map(|it| (Quarry::Ball(it.id, it.jumps), it.center))
}

/// Being pulled to no place beyond the walls, the camera slows down before it gets to them.
fn aim_for(subject: DVec2, race: Race, picture: &Picture, lens: &Lens) -> DVec2 {
    let way = race.nearest_to(subject) - subject;
    let nearness = (1.0 - (2.0 * way / lens.seen).length() / FINISH_IN_REACH).max(0.0);
    let share = LOOK_AHEAD * nearness * nearness * (3.0 - 2.0 * nearness);
    indoors(subject + way * share, lens.seen, bounds(subject, picture, lens))
}

/// The walls, or else the course. That stretches after a ball that leaves it.
fn bounds(subject: DVec2, picture: &Picture, lens: &Lens) -> Option<Region> {
    let stretched = |course: Region| {
        let beyond = subject - subject.clamp(course.min, course.max);
        course.union(Region::around(subject + beyond, 0.0))
    };
    picture.walls.or(lens.course.map(stretched))
}

/// Leaves a small share as it is, and bends a large one smoothly towards the most that is allowed.
fn reined_in(share: f64) -> f64 {
    let [free, most] = STRAYING;
    let excess = (share.abs() - free).max(0.0);
    share.clamp(-free, free) + ((most - free) * (excess / (most - free)).tanh()).copysign(share)
}

impl Spring {
    /// Its other end moves steadily `from` one place `to` another, in so many `seconds`.
    fn pull(&mut self, [from, to]: [DVec2; 2], stiffness: f64, seconds: f64) {
        /// In less time than this, the end's speed would be lost in rounding.
        const SHORTEST: f64 = 1e-9;
        if seconds < SHORTEST {
            return;
        }
        let pace = (to - from) / seconds;
        let lag = pace * (2.0 / stiffness);
        let (off, drift) = (self.pos - (from - lag), self.vel - pace);
        let (growth, decay) = (drift + off * stiffness, (-stiffness * seconds).exp());
        self.pos = to - lag + (off + growth * seconds) * decay;
        self.vel = pace + (drift - growth * (stiffness * seconds)) * decay;
    }
}
