//! The events of a slice, in time order.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::engine::collide::Event;

/// Events of a slice's start for each day of its calendar.
const EVENTS_A_DAY: usize = 3;
const NO_MORE: u32 = u32::MAX;

/// What a calendar can hold.
pub trait Dated: Copy {
    fn time(&self) -> f64;
    fn is_before(&self, other: &Self) -> bool;
}

impl Dated for Event {
    #[inline(always)]
    fn time(&self) -> f64 {
        self.time
    }

    #[inline(always)]
    fn is_before(&self, other: &Self) -> bool {
        let by_chance = || (self.ball, self.what).cmp(&(other.ball, other.what));
        self.time.total_cmp(&other.time).then_with(by_chance).is_lt()
    }
}

/// The slice is cut into *days*. Filing an event under its day takes no comparison, and only
/// those of the present day have to be put in order.
#[derive(Debug)]
pub struct Calendar<E> {
    today: BinaryHeap<Soonest<E>>,
    day: usize,
    days_per_second: f64,
    /// The place in `later` of each day's last event. Each leads to the one before it.
    days: Vec<u32>,
    later: Vec<(E, u32)>,
    /// The same for the places that are free again, and still in the cache.
    free: u32,
}

impl<E: Dated> Default for Calendar<E> {
    fn default() -> Self {
        let (today, days, later) = Default::default();
        Self { today, day: 0, days_per_second: 0.0, days, later, free: NO_MORE }
    }
}

impl<E: Dated> Calendar<E> {
    /// Empties it, for a slice of `span` seconds that starts with about so many `events`.
    pub fn open(&mut self, span: f64, events: usize) {
        self.today.clear();
        self.later.clear();
        self.free = NO_MORE;
        self.days.clear();
        self.days.resize(events / EVENTS_A_DAY + 1, NO_MORE);
        (self.day, self.days_per_second) = (0, self.days.len() as f64 / span);
    }

    #[inline]
    pub fn push(&mut self, event: E) {
        let day = ((event.time() * self.days_per_second) as u32 as usize).min(self.days.len() - 1);
        if day <= self.day {
            self.today.push(Soonest(event));
        } else if let Some(node) = self.later.get_mut(self.free as usize) {
            let before = std::mem::replace(&mut self.days[day], self.free);
            self.free = std::mem::replace(node, (event, before)).1;
        } else {
            let before = std::mem::replace(&mut self.days[day], self.later.len() as u32);
            self.later.push((event, before));
        }
    }

    pub fn today(&self) -> usize {
        self.day
    }

    /// The events that are filed under a day to come.
    pub fn events_of(&self, day: usize) -> impl Iterator<Item = &E> {
        let last = self.days.get(day).and_then(|&place| self.later.get(place as usize));
        std::iter::successors(last, |(_, before)| self.later.get(*before as usize))
            .map(|(event, _)| event)
    }

    /// The earliest event that still `counts`.
    pub fn pop(&mut self, counts: impl Fn(&E) -> bool) -> Option<E> {
        loop {
            while let Some(Soonest(event)) = self.today.pop() {
                if counts(&event) {
                    return Some(event);
                }
            }
            self.day += 1;
            let mut next = *self.days.get(self.day)?;
            while let Some((event, before)) = self.later.get_mut(next as usize) {
                if counts(event) {
                    self.today.push(Soonest(*event));
                }
                (next, *before, self.free) = (*before, self.free, next);
            }
        }
    }
}

/// The earliest event is the greatest, since that is what a `BinaryHeap` gives first.
#[derive(Debug)]
struct Soonest<E>(E);

impl<E: Dated> Ord for Soonest<E> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.is_before(&other.0).cmp(&other.0.is_before(&self.0))
    }
}

impl<E: Dated> PartialOrd for Soonest<E> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    fn le(&self, other: &Self) -> bool {
        !self.0.is_before(&other.0)
    }
}

impl<E: Dated> PartialEq for Soonest<E> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<E: Dated> Eq for Soonest<E> {}
