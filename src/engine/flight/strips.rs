//! Runs the events of a busy slice on many cores, whatever they are: impacts, knocks in a pile, or
//! balls that come to rest.
//!
//! The world is cut into *strips*. Each thread takes a copy of all of it, and runs the events of one
//! strip and of a *halo* on each side. The other balls fly on through each other, so errors spread in
//! from the outer edges of the halos.
//!
//! An event can only affect another if their *footprints* overlap: the places that each has read or
//! changed. Around a border there is a *strait*, which the events of both sides reach into. If the two
//! strips have had the very same events there, no error has got across. Their journals are then played
//! back in the real world, which ends up as one thread would have left it, to the last bit. If not,
//! one thread runs the slice after all.

mod journal;
mod scribe;
#[cfg(test)]
mod tests;

use std::mem::take;

use glam::{Vec2 as Point, Vec4Swizzles};

use super::backoff::Backoff;
use super::borders::{Band, Borders, Extent};
use super::emit::next_birth;
use super::event_loop::{Audience, EventLoop};
use crate::engine::books::Books;
use crate::engine::collide::Event;
use crate::engine::handle::PerBall;
use crate::engine::objects::{Ball, Objects};
use crate::engine::parallel;
use crate::engine::paths::Step;
use crate::model::Effect;
use journal::Journal;
use scribe::{Scribe, Testimony};

/// A strip with fewer events gains less than it costs to hand over.
const FEWEST_EVENTS: usize = 150;
/// And so does a slice with more balls than this to be copied for each of its events.
const MOST_BALLS_FOR_EACH: usize = 8;
/// The copies have no more balls than this together, which take about 200 MiB.
const MOST_COPIED_BALLS: usize = 1_000_000;
/// The events that the borders are drawn by.
const SAMPLES: usize = 255;

#[derive(Debug, Default)]
pub struct Strips {
    pub expected_events: usize,
    backoff: Backoff,
    borders: Borders,
    strips: Vec<Strip>,
    #[cfg(test)]
    replays: u32,
}

#[derive(Debug, Default)]
struct Strip {
    balls: PerBall<Ball>,
    /// Where each was at the start of the slice, in the units of proxies.
    anchors: PerBall<Point>,
    first_events: Vec<Event>,
    event_loop: EventLoop,
    journal: Journal,
    testimony: Testimony,
}

impl Strips {
    /// Works out the slice that starts with the `first` events, if that pays and can be done. It
    /// changes nothing until [`Strips::replay`].
    pub fn fly(&mut self, step: &mut Step, first: &[Event]) -> bool {
        if !(self.backoff.is_over() && self.draw_borders(step, first)) {
            return false;
        }
        self.strips.resize_with(self.borders.strips(), Strip::default);
        // Without them the world is quick to clone, and each strip has its own memory to put them in.
        let balls = take(&mut step.objects.balls);
        let flights = parallel::share(self.strips.iter_mut().enumerate(), |(number, strip)| {
            strip.fly(step, &balls, first, self.borders.band_of(number))
        });
        step.objects.balls = balls;

        let operations: u64 = self.strips.iter().map(|it| it.journal.operations()).sum();
        let is_plain = flights.into_iter().all(|it| it) && operations <= step.books.budget.left();
        self.backoff.note(is_plain);
        is_plain && self.agree()
    }

    /// Returns whether there are any.
    fn draw_borders(&mut self, Step { objects, broad, .. }: &Step, first: &[Event]) -> bool {
        let count = rayon::current_num_threads().min(self.expected_events / FEWEST_EVENTS);
        let count = count.min(MOST_COPIED_BALLS / objects.balls.len().max(1));
        self.strips.truncate(count);
        let pays = count > 1 && self.expected_events * MOST_BALLS_FOR_EACH > objects.balls.len();
        if !(pays && has_only_local_events(objects)) {
            return false;
        }
        let sample = first.iter().step_by(first.len().div_ceil(SAMPLES).max(1));
        let proxies: Vec<_> = sample.filter_map(|event| broad.proxy_of(event.ball)).collect();
        let places: Vec<_> = proxies.iter().map(|it| it.centre().0.xy()).collect();
        let sizes: f32 = proxies.iter().map(|it| it.size().max_element()).sum();
        self.borders.draw(&places, sizes / places.len() as f32, count.min(places.len()).max(1));
        self.borders.strips() > 1
    }

    /// Widens the halos of the borders at which they do not.
    fn agree(&mut self) -> bool {
        let mut all_agree = true;
        for below in (0..self.strips.len() - 1).rev() {
            let [lower, upper] = [below, below + 1].map(|it| &self.strips[it].testimony);
            let strait = Extent { low: upper.reach.low, high: lower.reach.high };
            let is_covered = self.borders.band_of(below).zone(1).contains(strait);
            if !is_covered || lower.sum_within(strait) != upper.sum_within(strait) {
                self.borders.give_up_above(below);
                all_agree = false;
            }
        }
        all_agree
    }

    /// Lets the events happen in the real world.
    pub fn replay(&mut self, step: &mut Step, audience: &mut impl Audience) {
        #[cfg(test)]
        (self.replays += 1);
        journal::replay(self.strips.iter_mut().map(|it| &mut it.journal), step, audience);
    }
}

/// Links, machines and portals reach past any footprint, and a journal has no room for balls that come
/// or go.
fn has_only_local_events(objects: &Objects) -> bool {
    objects.links.is_empty()
        && !objects.has_machines
        && objects.gates.iter().all(|gate| gate.model.effect == Effect::Count)
        && next_birth(objects).is_none()
}

impl Strip {
    /// Returns whether it has got through within the budget, with no fallback and no line stalled.
    fn fly(&mut self, world: &Step, balls: &PerBall<Ball>, first: &[Event], band: Band) -> bool {
        let (mut objects, mut broad) = (world.objects.clone(), world.broad.clone());
        let (mut field, mut paths) = (world.field.clone(), world.paths.branch());
        let Books { budget, reporting, .. } = &*world.books;
        let mut books = Books { budget: budget.clone(), reporting: *reporting, ..Books::default() };
        objects.balls = take(&mut self.balls);
        (*objects.balls).clone_from(balls);
        self.anchors.clear();
        self.anchors.extend(objects.balls.iter().map(|ball| broad.chart.point(ball.pos)));
        self.first_events.clear();
        self.first_events.extend(first.iter().filter(|it| band.follows(self.anchors[it.ball])));

        let (objects, books, broad) = (&mut objects, &mut books, &mut broad);
        let step = &mut Step { objects, books, broad, field: &mut field, paths: &mut paths };
        let mut scribe =
            Scribe::new(step, band, &self.anchors, &mut self.journal, &mut self.testimony);
        self.event_loop.run(step, &self.first_events, &mut scribe);
        self.balls = take(&mut step.objects.balls);
        step.objects.lines.is_same_as(&world.objects.lines)
            && step.books.fallbacks.total() == 0
            && !step.books.budget.is_strained()
    }
}
