//! Who is near whom.
//!
//! Every ball and line has a *pen*: a rectangle with room for it to move in. Only things whose
//! pens overlap can touch, so their lists stay good until something is about to leave its pen.

use smallvec::SmallVec;

use super::ball::{BySlot, Other, Slot};
use super::grid::Grid;
use super::line::Line;
use crate::math::Rect;

/// Radii across a grid cell: the pen of a typical ball at an ordinary speed just fits.
const CELL_RADII: f64 = 5.0;

#[derive(Clone, Debug, Default)]
struct Surroundings {
    pen: Option<Rect>,
    balls: SmallVec<[Slot; 8]>,
    lines: SmallVec<[u32; 4]>,
}

#[derive(Clone, Debug)]
pub struct Neighbours {
    of_ball: BySlot<Surroundings>,
    line_pens: BySlot<Option<Rect>>,
    ball_grid: Grid,
    line_grid: Grid,
    walls: Vec<u32>,
    found: Vec<u32>,
}

impl Neighbours {
    pub fn new(typical_radius: f64, lines: &BySlot<Line>) -> Self {
        let grid = Grid::new(CELL_RADII * typical_radius);
        let mut neighbours = Self {
            of_ball: BySlot::default(),
            line_pens: BySlot(vec![None; lines.0.len()]),
            ball_grid: grid.clone(),
            line_grid: grid,
            walls: Vec::new(),
            found: Vec::new(),
        };
        for (index, line) in (0..).zip(&lines.0) {
            if line.is_wall() {
                neighbours.walls.push(index);
            } else {
                neighbours.pen_line(index, line.sweep(0.0));
            }
        }
        neighbours
    }

    pub fn add_ball(&mut self, slot: Slot) {
        self.of_ball.put(slot, Surroundings::default());
    }

    pub fn balls(&self, slot: Slot) -> &[Slot] {
        &self.of_ball[slot].balls
    }

    pub fn lines(&self, slot: Slot) -> &[u32] {
        &self.of_ball[slot].lines
    }

    pub fn all(&self, slot: Slot) -> impl Iterator<Item = Other> {
        let lines = self.lines(slot).iter().map(|&line| Other::Line(line));
        lines.chain(self.balls(slot).iter().map(|&ball| Other::Ball(ball)))
    }

    /// The solid balls whose pens reach into `area`.
    pub fn balls_in(&self, area: Rect) -> Vec<Slot> {
        let mut found = Vec::new();
        self.ball_grid.query(area, &mut found);
        found
    }

    /// The walls, and the lines whose pens reach into `area`.
    pub fn lines_in(&self, area: Rect) -> Vec<u32> {
        let mut found = Vec::new();
        self.line_grid.query(area, &mut found);
        found.extend(&self.walls);
        found
    }

    /// Whether the ball's pen holds `needed` and is at most `roomy` times as wide and tall. A larger
    /// one lists too many neighbours.
    pub fn pen_suits(&self, slot: Slot, needed: Rect, roomy: f64) -> bool {
        self.of_ball[slot].pen.is_some_and(|pen| {
            pen.contains(needed) && pen.size().element_sum() <= roomy * needed.size().element_sum()
        })
    }

    /// Gives a ball a new pen and finds its neighbours. One that is not `solid` has only walls.
    pub fn pen_ball(&mut self, slot: Slot, pen: Rect, solid: bool, lines: &BySlot<Line>) {
        let (centre, reach) = (pen.centre(), 0.5 * pen.size().length());
        // A slanting line's pen is mostly empty, so one that keeps still is measured too.
        let may_touch = |&index: &u32| {
            let line = &lines[index];
            line.driven || line.nearest(&line.pose(0.0), centre).distance <= reach
        };
        let own = &mut self.of_ball[slot];
        let old_pen = own.pen.replace(pen);
        own.lines.clear();
        own.lines.extend(self.walls.iter().copied().filter(may_touch));
        if !solid {
            return;
        }
        self.line_grid.query(pen, &mut self.found);
        own.lines.extend(self.found.iter().copied().filter(may_touch));
        old_pen.inspect(|&old| self.ball_grid.remove(slot, old));
        self.ball_grid.query(pen, &mut self.found);
        self.ball_grid.insert(slot, pen);
        self.adopt_found(slot);
    }

    pub fn remove_ball(&mut self, slot: Slot) {
        self.found.clear();
        self.adopt_found(slot);
        if let Some(pen) = std::mem::take(&mut self.of_ball[slot]).pen {
            self.ball_grid.remove(slot, pen);
        }
    }

    /// Makes the balls that were just found the ball's neighbours, telling only those that are
    /// new or gone.
    fn adopt_found(&mut self, slot: Slot) {
        let mut own = std::mem::take(&mut self.of_ball[slot].balls);
        own.sort_unstable();
        for &gone in own.iter().filter(|ball| self.found.binary_search(ball).is_err()) {
            let list = &mut self.of_ball[gone].balls;
            if let Some(place) = list.iter().position(|&ball| ball == slot) {
                list.swap_remove(place);
            }
        }
        for &new in self.found.iter().filter(|ball| own.binary_search(ball).is_err()) {
            self.of_ball[new].balls.push(slot);
        }
        own.clear();
        own.extend_from_slice(&self.found);
        self.of_ball[slot].balls = own;
    }

    /// Gives a line a new pen, and returns the balls that are now its neighbours.
    pub fn pen_line(&mut self, index: u32, pen: Rect) -> Vec<Slot> {
        if let Some(old) = self.line_pens[index].replace(pen) {
            self.line_grid.remove(index, old);
            for slot in self.balls_in(old) {
                self.of_ball[slot].lines.retain(|line| *line != index);
            }
        }
        self.line_grid.insert(index, pen);
        let near = self.balls_in(pen);
        for &slot in &near {
            self.of_ball[slot].lines.push(index);
        }
        near
    }
}
