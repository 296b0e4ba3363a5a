//! The edits of the right-click menu, which put the selection in order. Each is one step.

use glam::DVec2;

use super::geometry::Motion;
use super::outline::{bounds_at_start, bounds_of_each};
use super::tools::repeat::{Pattern, Repeat};
use super::warp::Warp;
use super::{Editor, Gesture, Item, Items, clipboard, groups, marbles};
use crate::picture::Region;
use crate::rounding::Decimals;
use crate::scene::{Axis, SceneFile};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrangement {
    Group,
    Ungroup,
    /// Reverses an axis, where the selection is.
    Mirror(Axis),
    /// Adds the image in a mirror through the middle of the scene.
    MirrorCopy(Axis),
    /// Lines up the points that are this share of the way across each thing. A single thing is
    /// lined up with the walls.
    Align(Axis, f64),
    /// Leaves equal gaps.
    Distribute(Axis),
    Repeat(Pattern),
    /// Exchanges the places of balls at random.
    Shuffle,
}

impl Editor {
    pub fn can(&self, arrangement: Arrangement) -> bool {
        let (file, items) = (self.file(), &self.selection.items);
        let lots = || groups::count_lots(file, items);
        match arrangement {
            Arrangement::Group => lots() > 1 + usize::from(items.contains(&Item::Player)),
            Arrangement::Ungroup => items.iter().any(|&it| groups::group_of(file, it).is_some()),
            Arrangement::Mirror(_) | Arrangement::MirrorCopy(_) | Arrangement::Repeat(_) => {
                !items.is_empty()
            }
            Arrangement::Align(..) => lots() > usize::from(file.world.walls.is_none()),
            Arrangement::Distribute(_) => lots() > 2,
            Arrangement::Shuffle => marbles::in_field(file, items).len() > 1,
        }
    }

    /// `point` is the metres in one point of the screen.
    pub fn arrange(&mut self, arrangement: Arrangement, point: f64) {
        self.finish();
        if !self.can(arrangement) {
            return;
        }
        let (decimals, items) = (Decimals::resolving(point), self.selection.items.clone());
        let bounds = bounds_at_start(self.file(), |item| items.contains(&item));
        match (arrangement, bounds) {
            (Arrangement::Shuffle, _) => {
                let seed = self.document.revision();
                self.make("shuffling", |file| marbles::shuffle(file, &items, seed));
            }
            (_, None) => {}
            (Arrangement::Group, _) => self.group(),
            (Arrangement::Ungroup, _) => self.ungroup(),
            (Arrangement::Mirror(axis), Some(bounds)) => {
                let warp = Warp::mirror(bounds.center(), axis, decimals);
                self.make("mirroring", |file| warp.apply(file, &items));
            }
            (Arrangement::MirrorCopy(axis), Some(bounds)) => {
                let mut part = clipboard::extract(self.file(), &items);
                let (middle, all) =
                    (extent(self.file()).unwrap_or(bounds).center(), Item::all(&part));
                Warp::mirror(middle, axis, decimals).apply(&mut part, &all.collect());
                self.add("mirroring a copy", part, DVec2::ZERO, point);
            }
            (Arrangement::Align(axis, share), Some(bounds)) => {
                self.make("aligning", |file| align(file, &items, bounds, (axis, share), decimals));
            }
            (Arrangement::Distribute(axis), Some(bounds)) => {
                self.make("distributing", |file| distribute(file, &items, bounds, axis, decimals));
            }
            (Arrangement::Repeat(pattern), Some(bounds)) => {
                self.document.begin("repeating", &self.selection);
                self.set_repeat(Repeat::of(items, bounds, pattern, decimals));
            }
        }
    }

    /// Shows the copies anew. They stay when the step is finished.
    pub fn set_repeat(&mut self, mut repeat: Repeat) {
        let mut file = self.document.before().clone();
        repeat.refusal = repeat.add_to(&mut file).and_then(|()| self.document.put(file)).err();
        self.select_added();
        self.selection.items.extend(&repeat.items);
        self.gesture = Gesture::Repeat(repeat);
    }
}

/// The walls, or else the room that all objects take.
fn extent(file: &SceneFile) -> Option<Region> {
    file.world.walls.map(Region::from).or_else(|| bounds_at_start(file, |_| true))
}

fn align(
    file: &mut SceneFile,
    items: &Items,
    all: Region,
    (axis, share): (Axis, f64),
    decimals: Decimals,
) {
    let lots = lots_with_bounds(file, items);
    let all = file.world.walls.filter(|_| lots.len() == 1).map_or(all, Region::from);
    let mark = |bounds: Region| bounds.min.lerp(bounds.max, share)[axis as usize];
    for (lot, bounds) in lots {
        slide(file, &lot, axis, mark(all) - mark(bounds), decimals);
    }
}

fn distribute(file: &mut SceneFile, items: &Items, all: Region, axis: Axis, decimals: Decimals) {
    let (mut lots, along) = (lots_with_bounds(file, items), axis as usize);
    lots.sort_by(|a, b| a.1.center()[along].total_cmp(&b.1.center()[along]));
    let taken: f64 = lots.iter().map(|(_, bounds)| bounds.size()[along]).sum();
    let gap = (all.size()[along] - taken) / (lots.len() as f64 - 1.0);
    let mut start = all.min[along];
    for (lot, bounds) in lots {
        slide(file, &lot, axis, start - bounds.min[along], decimals);
        start += bounds.size()[along] + gap;
    }
}

fn lots_with_bounds(file: &SceneFile, items: &Items) -> Vec<(Items, Region)> {
    let each = bounds_of_each(file);
    let with_bounds = |lot: Items| {
        let bounds = lot.iter().filter_map(|item| each.get(item).copied()).reduce(Region::union)?;
        Some((lot, bounds))
    };
    groups::lots(file, items).into_iter().filter_map(with_bounds).collect()
}

fn slide(file: &mut SceneFile, lot: &Items, axis: Axis, distance: f64, decimals: Decimals) {
    let shift = DVec2::AXES[axis as usize] * decimals.for_turned().round(distance);
    Motion::shift(shift, decimals).apply(file, lot);
}
