//! What has been done to a run, in order.

use std::mem::discriminant;

use crate::scene::{Change, ListChange};
use crate::world::{Command, Event};

pub struct Log {
    /// Each with the number of ticks that had run before it.
    events: Vec<(u64, Event)>,
    bytes: usize,
    most_bytes: usize,
}

impl Log {
    pub fn holding(most_bytes: usize) -> Self {
        Self { events: Vec::new(), bytes: 0, most_bytes }
    }

    pub fn events(&self) -> &[(u64, Event)] {
        &self.events
    }

    pub fn after(&self, tick: u64) -> &[(u64, Event)] {
        &self.events[self.events.partition_point(|event| event.0 <= tick)..]
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn push(&mut self, tick: u64, event: Event) {
        self.bytes += bytes_of(&event);
        self.events.push((tick, event));
    }

    pub fn pop(&mut self) -> Option<Event> {
        let (_, event) = self.events.pop()?;
        self.bytes -= bytes_of(&event);
        Some(event)
    }

    pub fn count_before(&self, tick: u64) -> usize {
        self.events.partition_point(|event| event.0 < tick)
    }

    pub fn edits(&self) -> impl Iterator<Item = (u64, &[Change])> {
        self.events.iter().filter_map(|(tick, event)| match event {
            Event::Edit(changes) => Some((*tick, &changes[..])),
            Event::Command(_) => None,
        })
    }

    /// Takes one new edit for each that it has.
    pub fn replace_edits(&mut self, edits: Vec<Vec<Change>>) {
        let old = self.events.iter_mut().filter(|(_, event)| matches!(event, Event::Edit(_)));
        old.zip(edits).for_each(|((_, event), changes)| *event = Event::Edit(changes));
        self.bytes = self.events.iter().map(|(_, event)| bytes_of(event)).sum();
    }

    /// Keeps the first `count` events, and returns the others.
    pub fn split_off(&mut self, count: usize) -> Vec<Event> {
        let mut future: Vec<_> = (count..self.events.len()).filter_map(|_| self.pop()).collect();
        future.reverse();
        future
    }

    /// If it has grown too large, the tick from which on it would be half as large as it may be.
    pub fn overflow(&self) -> Option<u64> {
        if self.bytes <= self.most_bytes {
            return None;
        }
        let mut left = self.bytes;
        let is_enough = |(_, event): &&(u64, Event)| {
            left -= bytes_of(event);
            left <= self.most_bytes / 2
        };
        self.events.iter().find(is_enough).map(|(tick, _)| tick + 1)
    }

    pub fn forget_before(&mut self, tick: u64) {
        let count = self.count_before(tick);
        self.bytes -= self.events.drain(..count).map(|(_, event)| bytes_of(&event)).sum::<usize>();
    }

    /// Whether `event` and the last one are edits, and it overwrites all that the last one wrote.
    pub fn is_redone_by(&self, event: &Event) -> bool {
        let (Some((_, Event::Edit(last))), Event::Edit(next)) = (self.events.last(), event) else {
            return false;
        };
        let overwrites = |(last, next): (&Change, &Change)| {
            discriminant(last) == discriminant(next)
                && replaced_place(last).is_some_and(|place| replaced_place(next) == Some(place))
        };
        last.len() == next.len() && last.iter().zip(next).all(overwrites)
    }

    /// The commands that let go of whatever ball, body and keys are held at its end.
    pub fn releases(&self) -> impl Iterator<Item = Command> + use<> {
        let commands = || {
            self.events.iter().rev().filter_map(|(_, event)| match event {
                Event::Command(command) => Some(command),
                _ => None,
            })
        };
        let hand = commands().find_map(|command| match *command {
            Command::Hold { ball, .. } => Some(Some(Command::Release { ball, vel: None })),
            Command::HoldBody { line, .. } => Some(Some(Command::ReleaseBody { line, vel: None })),
            Command::Release { .. } | Command::ReleaseBody { .. } => Some(None),
            _ => None,
        });
        let idle = Command::Steer { direction: 0.0, walk: false, jet: false };
        let keys = commands().find(|command| matches!(command, Command::Steer { .. }));
        hand.flatten().into_iter().chain(keys.is_some_and(|keys| *keys != idle).then_some(idle))
    }
}

pub fn changes_of(event: Event) -> Vec<Change> {
    if let Event::Edit(changes) = event { changes } else { Vec::new() }
}

fn bytes_of(event: &Event) -> usize {
    let changes = if let Event::Edit(changes) = event { changes.len() } else { 0 };
    size_of::<(u64, Event)>() + changes * size_of::<Change>()
}

/// The place of the entry that a change replaces, which is 0 for what a scene has only one of.
fn replaced_place(change: &Change) -> Option<usize> {
    match *change {
        Change::Balls(ListChange::Replace(place, _))
        | Change::Grids(ListChange::Replace(place, _))
        | Change::Rings(ListChange::Replace(place, _))
        | Change::Lines(ListChange::Replace(place, _))
        | Change::Links(ListChange::Replace(place, _))
        | Change::Parts(ListChange::Replace(place, _))
        | Change::Readings(ListChange::Replace(place, _))
        | Change::Scores(ListChange::Replace(place, _))
        | Change::Rules(ListChange::Replace(place, _))
        | Change::Pictures(ListChange::Replace(place, _))
        | Change::Sliders(ListChange::Replace(place, _)) => Some(place),
        Change::Name(_)
        | Change::About(_)
        | Change::View(_)
        | Change::World(_)
        | Change::Sweep(_)
        | Change::Progress(_)
        | Change::Lesson(_)
        | Change::Sound(_)
        | Change::Player(_) => Some(0),
        _ => None,
    }
}
