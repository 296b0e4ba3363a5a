//! The events of a slice, in time order.

use std::collections::BinaryHeap;

use crate::engine::collide::Event;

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
