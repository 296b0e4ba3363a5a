//! The things that happen inside a slice, in time order.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::ball::Other;
use super::slots::Slot;

#[derive(Clone, Copy, Debug)]
pub enum Happening {
    /// The ball meets something, and bounces or comes to rest.
    Impact(Other),
    /// The ball is at the top of a tiny elastic hop.
    Rest(Other),
    /// A grain presses too far into something, and has to pass its motion on.
    Knock(Other),
    /// The ball has come clear of a one-way line that it was passing through.
    Clear(u32),
    /// The forces of the ball's supports have run out.
    Review,
    /// The ball is sinking into a support.
    Sinking,
    /// The ball's centre reaches a gate. It is then through a drain or a portal, and on a counter.
    Cross(u32),
    /// The ball has come clear of a counter that it was on.
    Beyond(u32),
    /// The forecast reached no farther.
    LookAgain,
}

impl Happening {
    pub fn other(self) -> Option<Other> {
        match self {
            Self::Impact(other) | Self::Rest(other) | Self::Knock(other) => Some(other),
            _ => None,
        }
    }
}

/// A ball's first event voids its others. Stale ones stay queued, and are known by their
/// `ticket` or by `their_version` of the other ball's path.
#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub time: f64,
    pub ball: Slot,
    pub ticket: u32,
    pub their_version: u32,
    pub what: Happening,
}

/// The earliest event is the greatest, since that is what a `BinaryHeap` gives first.
impl Ord for Event {
    fn cmp(&self, other: &Self) -> Ordering {
        other.time.total_cmp(&self.time).then(other.ball.cmp(&self.ball))
    }
}

impl PartialOrd for Event {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Event {}

/// Events of a slice's start for each day of its calendar.
const EVENTS_A_DAY: usize = 3;
const NO_MORE: u32 = u32::MAX;

/// The slice is cut into *days*. Filing an event under its day takes no comparison, and only
/// those of the present day have to be put in order.
#[derive(Debug, Default)]
pub struct Calendar {
    today: BinaryHeap<Event>,
    day: usize,
    days_per_second: f64,
    /// The place in `later` of each day's last event. Each leads to the one before it.
    days: Vec<u32>,
    later: Vec<(Event, u32)>,
}

impl Calendar {
    /// Empties it, for a slice of `span` seconds that starts with about so many `events`.
    pub fn open(&mut self, span: f64, events: usize) {
        self.today.clear();
        self.later.clear();
        self.days.clear();
        self.days.resize(events / EVENTS_A_DAY + 1, NO_MORE);
        (self.day, self.days_per_second) = (0, self.days.len() as f64 / span);
    }

    pub fn push(&mut self, event: Event) {
        let day = ((event.time * self.days_per_second) as u32 as usize).min(self.days.len() - 1);
        if day <= self.day {
            self.today.push(event);
        } else {
            let before = std::mem::replace(&mut self.days[day], self.later.len() as u32);
            self.later.push((event, before));
        }
    }

    pub fn today(&self) -> usize {
        self.day
    }

    /// The events that are filed under a day to come.
    pub fn events_of(&self, day: usize) -> impl Iterator<Item = &Event> {
        let last = self.days.get(day).and_then(|&place| self.later.get(place as usize));
        std::iter::successors(last, |(_, before)| self.later.get(*before as usize))
            .map(|(event, _)| event)
    }

    /// The earliest event that still `counts`.
    pub fn pop(&mut self, counts: impl Fn(&Event) -> bool) -> Option<Event> {
        loop {
            while let Some(event) = self.today.pop() {
                if counts(&event) {
                    return Some(event);
                }
            }
            self.day += 1;
            let mut next = *self.days.get(self.day)?;
            while let Some(&(event, before)) = self.later.get(next as usize) {
                if counts(&event) {
                    self.today.push(event);
                }
                next = before;
            }
        }
    }
}
