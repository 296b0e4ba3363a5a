//! Copies of the selection in a row, in a grid or round a circle.

use glam::{DVec2, dvec2};

use crate::editor::geometry::Motion;
use crate::editor::selection::{Item, Items};
use crate::editor::{clipboard, groups};
use crate::picture::Region;
use crate::rounding::{Decimals, significant};
use crate::scene::SceneFile;

/// With more than these, the stage would lag behind the count. A grid of balls has no such limit.
pub const MOST_COPIES: u32 = 400;
const MOST_OBJECTS: usize = 10_000;
/// From one copy to the next at first, in sizes of the selection.
const USUAL_SPACING: f64 = 1.25;
/// The same for a single ball, so that others can pass between.
const BALL_SPACING: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Row,
    Grid,
    Circle,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Repeat {
    /// The originals, which count as the first.
    pub items: Items,
    pub pattern: Pattern,
    /// In a row, or round the circle.
    pub count: u32,
    /// Of a grid.
    pub rows: u32,
    /// Whether every second row is shifted by half a step.
    pub staggered: bool,
    /// From the middle of the originals: to the next copy, which in a grid is the one across the
    /// corner, or to the centre of the circle.
    pub reach: DVec2,
    /// Why the copies on show are not those that are asked for.
    pub refusal: Option<String>,
    pub middle: DVec2,
    size: DVec2,
    decimals: Decimals,
}

impl Repeat {
    pub fn of(items: Items, bounds: Region, pattern: Pattern, decimals: Decimals) -> Self {
        let first = Self {
            items,
            pattern,
            count: 0,
            rows: 3,
            staggered: false,
            reach: DVec2::ZERO,
            refusal: None,
            middle: decimals.for_turned().round_both(bounds.center()),
            size: bounds.size(),
            decimals,
        };
        first.in_pattern(pattern)
    }

    /// With the count and the reach that suit that.
    pub fn in_pattern(self, pattern: Pattern) -> Self {
        let is_ball = self.items.len() == 1 && matches!(self.items.first(), Some(Item::Ball(_)));
        let room = self.size.max(DVec2::splat(self.size.max_element() / 4.0));
        let step =
            room.map(|it| significant(it * if is_ball { BALL_SPACING } else { USUAL_SPACING }, 2));
        let (count, reach) = match pattern {
            // What is wide is stacked, and anything else is put side by side.
            Pattern::Row if step.x > step.y => (3, dvec2(0.0, -step.y)),
            Pattern::Row => (3, dvec2(step.x, 0.0)),
            Pattern::Grid => (3, dvec2(step.x, -step.y)),
            Pattern::Circle => (6, dvec2(0.0, -step.max_element())),
        };
        Self { pattern, count, reach, ..self }
    }

    /// Where the pointer holds it.
    pub fn handle(&self) -> DVec2 {
        self.middle + self.reach
    }

    pub fn pull_to(&mut self, place: DVec2) {
        self.reach = self.decimals.for_turned().round_both(place - self.middle);
    }

    /// Adds the copies to the scene that has the originals.
    pub fn add_to(&self, file: &mut SceneFile) -> Result<(), String> {
        let rows = if self.pattern == Pattern::Grid { self.rows } else { 1 };
        let original = clipboard::extract(file, &self.items);
        let (all, count) =
            (Item::all(&original).collect::<Items>(), self.count.saturating_mul(rows));
        if count > MOST_COPIES || all.len() * count as usize > MOST_OBJECTS {
            return Err(format!(
                "that is more than {MOST_COPIES} copies or {MOST_OBJECTS} objects"
            ));
        }
        for nth in 1..count {
            let mut copy = original.clone();
            self.motion_of(nth).apply(&mut copy, &all);
            groups::renumber(&mut copy, file);
            clipboard::merge(file, copy);
        }
        Ok(())
    }

    fn motion_of(&self, nth: u32) -> Motion {
        let (row, column) = (nth / self.count, f64::from(nth % self.count));
        let stagger = if self.staggered && row % 2 == 1 { 0.5 } else { 0.0 };
        match self.pattern {
            Pattern::Row => Motion::shift(self.reach * column, self.decimals),
            Pattern::Grid => {
                Motion::shift(self.reach * dvec2(column + stagger, row.into()), self.decimals)
            }
            Pattern::Circle => {
                Motion::turn(self.handle(), 360.0 * column / f64::from(self.count), self.decimals)
            }
        }
    }
}
