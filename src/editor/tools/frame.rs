//! The sides and corners of a box: that around the selection, which scales it, and the walls.

use glam::{DVec2, dvec2};

use crate::editor::geometry::{given, step_of};
use crate::editor::room;
use crate::editor::selection::{Item, Items};
use crate::editor::snap::Snapper;
use crate::editor::stage::REACH;
use crate::editor::warp::Warp;
use crate::picture::Region;
use crate::rounding::{Decimals, significant};
use crate::scene::{GridEntry, SceneFile, Vector};

/// How many points the handles stand off, clear of those of the ends of lines.
pub const FRAME_GAP: f64 = 12.0;
/// In points. A shorter side has no handle, and a selection without a longer one has none at all.
const SHORTEST_SIDE: f64 = 36.0;
/// One drag shrinks nothing to less than this share.
const LEAST_FACTOR: f64 = 0.05;
/// A slip of the hand should not make a million balls.
const MOST_IN_A_ROW: f64 = 200.0;

/// A side or a corner of a box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub of: Region,
    /// Outwards, by -1, 0 or 1 on each axis.
    pub way: DVec2,
}

impl Edge {
    /// Those by which a selection of these `bounds` is scaled.
    pub fn all_of(bounds: Region, point: f64) -> impl Iterator<Item = Self> {
        let is_long = bounds.size().cmpge(DVec2::splat(SHORTEST_SIDE * point));
        let ways = [-1.0, 0.0, 1.0].into_iter().flat_map(|x| [-1.0, 0.0, 1.0].map(|y| dvec2(x, y)));
        let is_wanted = move |way: &DVec2| match way.abs().element_sum() {
            0.0 => false,
            1.0 => is_long.all(),
            _ => is_long.any(),
        };
        ways.filter(is_wanted).map(move |way| Self { of: bounds, way })
    }

    /// That of the walls which is under the pointer.
    pub fn of_walls(file: &SceneFile, at: DVec2, point: f64) -> Option<Self> {
        let (walls, reach) = (Region::from(file.world.walls?), REACH * point);
        let (offset, half) = (at - walls.center(), walls.size() / 2.0);
        let outside = offset.abs() - half;
        // A corner is easier to hit than the two sides that meet in it.
        let way =
            DVec2::select(outside.cmpge(DVec2::splat(-2.0 * reach)), offset.signum(), DVec2::ZERO);
        (outside.max_element().abs() <= reach).then_some(Self { of: walls, way })
    }

    /// Its middle, if the box were larger by a `gap`.
    pub fn place(self, gap: f64) -> DVec2 {
        self.of.center() + self.way * (self.of.size() / 2.0 + gap)
    }

    /// The one or two sides that it moves.
    pub fn sides(self) -> impl Iterator<Item = [DVec2; 2]> {
        let is_moved = [self.way.y < 0.0, self.way.x > 0.0, self.way.y > 0.0, self.way.x < 0.0];
        self.of.sides().into_iter().zip(is_moved).filter_map(|(side, is)| is.then_some(side))
    }

    /// A corner keeps the proportions, and a side stretches. A grid gets more or fewer balls.
    pub fn scale(self, file: &mut SceneFile, items: &Items, shift: DVec2, decimals: Decimals) {
        let (size, growth) = (self.of.size(), shift * self.way);
        if let (1, Some(&Item::Grid(place))) = (items.len(), items.first()) {
            return self.extend(&mut file.grids[place], growth, decimals);
        }
        let factor = match self.way.cmpne(DVec2::ZERO).all() {
            true => DVec2::splat(1.0 + growth.dot(size) / size.length_squared()),
            false => 1.0 + growth / size,
        };
        let factor = factor.map(|it| significant(it.max(LEAST_FACTOR), 3));
        let opposite = Self { way: -self.way, ..self }.place(0.0);
        Warp::scale(decimals.round_both(opposite), factor, decimals).apply(file, items);
    }

    fn extend(self, grid: &mut GridEntry, growth: DVec2, decimals: Decimals) {
        let (step, counts) = (step_of(grid), dvec2(grid.columns, grid.rows));
        let steps = DVec2::select(step.cmpeq(DVec2::ZERO), DVec2::ZERO, growth / step.abs());
        let most = counts.max(DVec2::splat(MOST_IN_A_ROW));
        let new = (counts + steps.round()).clamp(DVec2::ONE, most);
        // What is added on the side of the first ball comes before it.
        let before = DVec2::select((step * self.way).cmplt(DVec2::ZERO), new - counts, DVec2::ZERO);
        let mut first = given(grid.ball.pos) - step * before;
        if before.y % 2.0 != 0.0 {
            first.x += grid.stagger;
            grid.stagger = 0.0 - grid.stagger;
        }
        grid.ball.pos = Some(Vector(decimals.for_sums().round_both(first)));
        (grid.columns, grid.rows) = new.into();
    }

    /// Moves it, as a wall, to the pointer.
    pub fn move_walls(self, file: &mut SceneFile, to: DVec2, snapper: Snapper) {
        let (to, Region { min, max }) = (snapper.place(to, None, std::iter::empty()), self.of);
        let least = self.of.size() * LEAST_FACTOR;
        let [low, high] =
            [to.min(max - least), to.max(min + least)].map(|it| snapper.decimals().round_both(it));
        let min = DVec2::select(self.way.cmplt(DVec2::ZERO), low, min);
        let max = DVec2::select(self.way.cmpgt(DVec2::ZERO), high, max);
        room::move_walls(file, Region { min, max });
    }
}
