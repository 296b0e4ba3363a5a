//! Who is near whom: the pens of all solid balls and of the lines.

use super::index::{Found, Index, Roll};
use super::line::Line;
use super::pen::{Chart, Pen};
use super::slots::{BySlot, Slot};
use crate::math::Rect;

/// Which index a ball is in. One whose role changes, or that wakes, may stay in its old one for
/// the rest of the slice.
#[derive(Clone, Copy, PartialEq)]
pub enum Shelf {
    Exact,
    Grains,
    /// The fixed balls and the sleepers, which cost nothing while they stay so.
    Still,
}

/// The balls and lines whose pens reach into an area.
#[derive(Clone, Debug, Default)]
pub struct Nearby {
    pub area: Pen,
    pub balls: Found,
    pub lines: Found,
}

#[derive(Clone, Debug)]
pub struct Neighbours {
    pub chart: Chart,
    pub exact: Index,
    pub grains: Index,
    pub still: Index,
    pub lines: Index,
    pub gates: Index,
    /// Sleepers that have woken, and may still be filed as such.
    pub roused: Vec<Slot>,
}

impl Neighbours {
    pub fn new(chart: Chart, lines: &BySlot<Line>) -> Self {
        let [exact, grains, still, no_lines, gates] = Default::default();
        let mut neighbours =
            Self { chart, exact, grains, still, lines: no_lines, gates, roused: Vec::new() };
        neighbours.index_lines(lines);
        neighbours
    }

    pub fn index_lines(&mut self, lines: &BySlot<Line>) {
        let pens = lines.0.iter().map(|line| self.chart.pen(line.sweep(0.0)));
        self.lines = Index::of(&(0..).zip(pens).collect::<Vec<_>>());
    }

    /// The solid balls whose pens reach into `area`.
    #[inline]
    pub fn balls_in(&self, area: Rect) -> Found {
        let mut found = Found::new();
        self.query_balls(self.chart.pen(area), &mut found);
        found
    }

    #[inline(always)]
    pub fn query_balls(&self, area: Pen, found: &mut Found) {
        self.exact.query(area, found);
        self.grains.query(area, found);
        self.still.query(area, found);
    }

    #[inline(always)]
    pub fn look_around(&self, area: Pen, nearby: &mut Nearby) {
        nearby.area = area;
        nearby.balls.clear();
        nearby.lines.clear();
        self.query_balls(area, &mut nearby.balls);
        self.lines.query(area, &mut nearby.lines);
    }

    /// The balls in `area` that are fixed, asleep or only just woken.
    #[inline]
    pub fn still_balls_in(&self, area: Rect) -> Found {
        let mut found = Found::new();
        self.still.query(self.chart.pen(area), &mut found);
        found
    }

    /// The lines and walls whose pens reach into `area`.
    #[inline]
    pub fn lines_in(&self, area: Rect) -> Found {
        let mut found = Found::new();
        self.lines.query(self.chart.pen(area), &mut found);
        found
    }

    /// The gates whose pens reach into `area`.
    pub fn gates_in(&self, area: Rect) -> Found {
        let mut found = Found::new();
        self.gates.query(self.chart.pen(area), &mut found);
        found
    }

    /// Gives all of the balls that are awake new pens.
    pub fn pen_all(&mut self, exact: &mut [Roll], grains: &mut [Roll]) {
        self.roused.drain(..).for_each(|slot| self.still.remove(slot));
        self.exact.rebuild(exact);
        self.grains.rebuild(grains);
    }

    /// Files a ball on `shelf`. Call [`Neighbours::tidy`] after one or many of these, or the next.
    pub fn shelve(&mut self, slot: Slot, pen: Pen, shelf: Shelf) {
        if !self.index_of(shelf).change(slot, pen) {
            self.remove_ball(slot);
            self.index_of(shelf).add(slot, pen);
        }
    }

    /// Changes the pen of a ball that is awake.
    #[inline]
    pub fn repen(&mut self, slot: Slot, pen: Pen) {
        if !(self.exact.change(slot, pen) || self.grains.change(slot, pen)) {
            self.shelve(slot, pen, Shelf::Exact);
        }
    }

    fn index_of(&mut self, shelf: Shelf) -> &mut Index {
        match shelf {
            Shelf::Exact => &mut self.exact,
            Shelf::Grains => &mut self.grains,
            Shelf::Still => &mut self.still,
        }
    }

    pub fn remove_ball(&mut self, slot: Slot) {
        for index in [&mut self.exact, &mut self.grains, &mut self.still] {
            index.remove(slot);
        }
    }

    #[inline]
    pub fn tidy(&mut self) {
        self.exact.tidy();
        self.grains.tidy();
        self.still.tidy();
    }

    /// Gives a line a new pen, and returns the balls that are now its neighbours.
    pub fn pen_line(&mut self, index: u32, pen: Rect) -> Found {
        self.lines.change(index, self.chart.pen(pen));
        self.lines.tidy();
        self.balls_in(pen)
    }
}
