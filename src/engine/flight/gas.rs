//! A *gas* is a crowd of free balls, among lines and pegs that keep still. All that happens in it
//! is plain bounces, and those can be worked out on many cores.
//!
//! It is cut into *strips*. Each runs the whole slice by itself, with a *halo* of its neighbours'
//! balls. At the outer edge of a halo it will miss impacts, and the errors spread inwards. But one
//! side of a border can only affect the other through balls that touch the border. So if two strips
//! give all of those the same histories, each is right on its own side, to the last bit. If not,
//! they run as one.
//!
//! Nothing in the world is changed before that is known. A slice in which anything else comes up,
//! such as a ball coming to rest, is left to the general event loop.

mod cells;
mod flyer;
mod lanes;
mod outcome;
mod sieve;
mod sketch;
mod strip;
mod survey;
#[cfg(test)]
mod tests;

use std::sync::{Mutex, PoisonError};

use super::backoff::Backoff;
use super::borders::Borders;
use super::show_reports;
use crate::engine::books::{Budget, Report, Toll};
use crate::engine::collide::View;
use crate::engine::forces::has_field;
use crate::engine::handle::Handle;
use crate::engine::objects::{FETCH_AHEAD, Role};
use crate::engine::parallel::{self, PIECE};
use crate::engine::paths::Step;
use crate::engine::scratch::Scratch;
use crate::engine::solve::{deal_blow, report, work_out_blow};
use crate::math::Vec2;
use outcome::{Hit, Outcome};
use sketch::{Easel, Scale};
use strip::{NoGas, Setting, Strip, ensure};
use survey::{Survey, sample};

/// Fewer balls take next to no time either way.
const FEWEST_BALLS: usize = PIECE;
/// The passes over all slots pay only if at least one in so many has a ball that moves.
const MOST_SLOTS_FOR_EACH: usize = 4;
/// The operations that an impact would cost the general loop.
const IMPACT_COST: u64 = 10;
/// A strip with more balls and impacts outgrows the cache of its core. With fewer balls than the
/// second, its halos and the handing over would take all that another core gains.
const LARGEST_STRIP: usize = 11_000;
const SMALLEST_STRIP: usize = 1_000;

#[derive(Clone, Debug, Default)]
pub struct Gas {
    backoff: Backoff,
    /// Whether the last slice was that of a gas, and has left no ball that might sleep.
    pub all_move: bool,
    borders: Scratch<Borders>,
    survey: Scratch<Survey>,
    /// One for each thread.
    strips: Scratch<Vec<Mutex<Strip>>>,
    /// One for each strip.
    outcomes: Scratch<Vec<Outcome>>,
}

impl Gas {
    /// Whether to try the slice as a gas. This looks at no ball.
    pub fn is_worth_trying(&mut self, Step { objects, paths, .. }: &Step) -> bool {
        let balls = objects.movable_count;
        let is_crowd = balls >= FEWEST_BALLS.max(objects.balls.len() / MOST_SLOTS_FOR_EACH);
        let all_fall_alike = !has_field(objects) && !objects.has_extras() && objects.hand.is_none();
        let has_moving_parts = objects.has_driven_lines()
            || objects.has_machines
            || !objects.gates.is_empty()
            || objects.nozzles.iter().any(|nozzle| !nozzle.is_spent());
        self.all_move = false;
        self.backoff.is_over()
            && is_crowd
            && all_fall_alike
            && !has_moving_parts
            && paths.awake.len() == balls
            && paths.tangled.is_empty()
    }

    /// Works out the impacts of the slice, if it is that of a gas. Returns how many radii a typical
    /// ball covers in it, and how many impacts it has. [`Gas::land`] then makes it so.
    pub fn fly(&mut self, step: &mut Step) -> Option<[f64; 2]> {
        let flown = self.try_to_fly(step).ok();
        self.backoff.note(flown.is_some());
        let each = 2.0 * self.impacts() as f64 / step.objects.movable_count as f64;
        flown.map(|scale| [scale.travel().into(), each])
    }

    fn try_to_fly(&mut self, step: &mut Step) -> Result<Scale, NoGas> {
        step.sort_awake();
        let (easel, awake) = (Easel::new(step.broad.chart, step.objects), &step.paths.awake);
        let (sample, scale) = sample(step.objects, awake, &easel).ok_or(NoGas)?;
        let strips =
            (awake.len() + awake.len().min(self.impacts() as usize)).div_ceil(LARGEST_STRIP);
        let strips = strips.next_multiple_of(rayon::current_num_threads());
        let places: Vec<_> = sample.iter().map(|it| it.start).collect();
        self.borders.draw(&places, scale.reach, strips.min(awake.len() / SMALLEST_STRIP).max(1));
        self.strips.resize_with(rayon::current_num_threads(), Mutex::default);
        self.outcomes.resize_with(self.borders.strips(), Outcome::default);
        self.outcomes.iter_mut().for_each(|outcome| outcome.is_known = false);
        let most_impacts = step.books.budget.left() / IMPACT_COST;
        while self.outcomes.iter().any(|outcome| !outcome.is_known) {
            ensure(self.survey.take(step.objects, &easel, scale, &self.borders))?;
            if self.fly_strips(step, &easel, scale, most_impacts).is_ok() {
                self.join_strips_that_differ();
            } else {
                // With more than one strip, that may have been one of the errors of a halo.
                ensure(self.outcomes.len() > 1)?;
                self.borders.give_up_all();
                self.outcomes.truncate(1);
                self.outcomes[0].is_known = false;
            }
        }
        ensure(self.impacts() <= most_impacts).map(|()| scale)
    }

    /// Runs those whose outcomes are not yet known.
    fn fly_strips(
        &mut self,
        step: &Step,
        easel: &Easel,
        scale: Scale,
        most_impacts: u64,
    ) -> Result<(), NoGas> {
        let (survey, borders, strips) = (&*self.survey, &*self.borders, &*self.strips);
        let due: Vec<_> =
            self.outcomes.iter_mut().enumerate().filter(|it| !it.1.is_known).collect();
        let flights = parallel::share(due.into_iter(), |(number, outcome)| {
            // What the halos cost must not count, since it goes by the number of threads.
            let view = View { budget: &Budget::default(), ..step.view() };
            let (band, is_watched) = (borders.band_of(number), step.books.reporting);
            let setting = Setting { view, easel, band, scale, most_impacts, is_watched };
            let strip = &strips[rayon::current_thread_index().unwrap_or(0)];
            let mut strip = strip.lock().unwrap_or_else(PoisonError::into_inner);
            strip.fly(&survey.members_of(number), &setting, outcome)
        });
        flights.into_iter().collect()
    }

    /// Gives up each border on which two strips differ. They then have to be run as one.
    fn join_strips_that_differ(&mut self) {
        let differ = |[lower, upper]: &[Outcome; 2]| lower.testimony[1] != upper.testimony[0];
        let pairs = self.outcomes.array_windows().enumerate();
        let failed: Vec<_> = pairs.filter(|it| differ(it.1)).map(|it| it.0).collect();
        for &below in failed.iter().rev() {
            self.borders.give_up_above(below);
            self.outcomes.remove(below + 1);
            self.outcomes[below].is_known = false;
        }
    }

    fn impacts(&self) -> u64 {
        self.outcomes.iter().map(|outcome| outcome.impacts).sum()
    }

    /// Lets the impacts happen one by one, for someone who watches. It leaves the books as they
    /// were.
    pub fn show(&self, step: &mut Step, show: &mut impl FnMut(&Step, &Report)) {
        if !step.books.reporting {
            return;
        }
        let mut hits: Vec<_> = self.outcomes.iter().flat_map(|outcome| &outcome.log).collect();
        hits.sort_by(|a, b| a.time.total_cmp(&b.time).then(a.ball.cmp(&b.ball)));
        let books = (step.books.ledger, step.books.impacts);
        step.broad.forget_awake_balls();
        for (place, &&Hit { time, ball, partner }) in hits.iter().enumerate() {
            if let Some(coming) = hits.get(place + FETCH_AHEAD / 2) {
                let sides = [Some(coming.ball), step.objects.ball_of(coming.partner)];
                sides.into_iter().flatten().for_each(|slot| step.objects.prefetch_for_report(slot));
            }
            let contact = step.objects.contact(ball, partner, time);
            let material = step.objects.material(&contact);
            let blow = work_out_blow(step.objects, &contact, material, time);
            deal_blow(step, &contact, &blow, material, time);
            report(step, &contact, material, time, blow);
            step.paths.changed.clear();
            show_reports(step, show);
        }
        (step.books.ledger, step.books.impacts) = books;
    }

    /// Moves every ball to the end of the slice.
    pub fn land(&mut self, step: &mut Step) {
        let (span, pieces) = (step.objects.clock.span, step.objects.balls.chunks_mut(PIECE));
        let landings = parallel::share(pieces.enumerate(), |(piece, balls)| {
            let mut tolls = [&Toll::NONE; PIECE];
            for outcome in self.outcomes.iter() {
                for flyer in outcome.flyers_in(piece) {
                    flyer.hand_back(&mut balls[flyer.slot.index() % PIECE]);
                    tolls[flyer.slot.index() % PIECE] = &flyer.toll;
                }
            }
            // In the order of the slots, which does not go by the strips.
            let (mut toll, mut all_move) = (Toll::NONE, true);
            for place in 0..balls.len() {
                balls.get(place + FETCH_AHEAD).inspect(|ball| ball.prefetch());
                toll.add(*tolls[place]);
                let ball = &mut balls[place];
                if ball.role != Role::Fixed {
                    ball.advance(span);
                    ball.since = 0.0;
                    all_move &= ball.vel != Vec2::ZERO;
                }
            }
            (toll, all_move)
        });
        landings.iter().for_each(|&(toll, _)| step.books.ledger.book(toll));
        self.all_move = landings.iter().all(|&(_, all_move)| all_move);
        step.books.impacts += self.impacts();
        step.books.budget.spend_alone((self.impacts() * IMPACT_COST) as usize);
        step.broad.forget_awake_balls();
    }
}
