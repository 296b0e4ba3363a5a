//! Names for the objects of a scene, and the set of them that the user has picked.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::scene::{Origin, SceneFile};
use crate::world::{BallId, Run};

/// An object, by its place in one of the scene's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Item {
    Ball(usize),
    Grid(usize),
    Ring(usize),
    Line(usize),
    Link(usize),
    Part(usize),
    Player,
}

pub type Items = BTreeSet<Item>;

/// One of the balls that an item stands for: a grid or a ring has many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BallOf {
    pub item: Item,
    pub nth: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    pub items: Items,
    /// The ball that was selected last. Its path stays on show while lines are put in its way.
    pub watched: Option<BallOf>,
}

impl Item {
    /// The objects that `file` has beyond those of `earlier`, which it was made from by adding.
    pub fn added(earlier: &SceneFile, file: &SceneFile) -> impl Iterator<Item = Self> + use<> {
        let player = file.player.is_some() && file.player != earlier.player;
        (earlier.balls.len()..file.balls.len())
            .map(Self::Ball)
            .chain((earlier.grids.len()..file.grids.len()).map(Self::Grid))
            .chain((earlier.rings.len()..file.rings.len()).map(Self::Ring))
            .chain((earlier.lines.len()..file.lines.len()).map(Self::Line))
            .chain((earlier.links.len()..file.links.len()).map(Self::Link))
            .chain((earlier.parts.len()..file.parts.len()).map(Self::Part))
            .chain(player.then_some(Self::Player))
    }

    pub fn all(file: &SceneFile) -> impl Iterator<Item = Self> + use<> {
        Self::added(&SceneFile::default(), file)
    }

    /// What kind of object it is.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Ball(_) => "ball",
            Self::Grid(_) => "grid",
            Self::Ring(_) => "ring",
            Self::Line(_) => "line",
            Self::Link(_) => "link",
            Self::Part(_) => "part",
            Self::Player => "player",
        }
    }

    pub fn has_balls(self) -> bool {
        matches!(self, Self::Ball(_) | Self::Grid(_) | Self::Ring(_))
    }
}

impl BallOf {
    /// For each ball of a running world, where its scene has it. One that came later is not there.
    pub fn all_in(run: &Run) -> Vec<Option<Self>> {
        Self::of_each(run, run.world().balls().map(|ball| ball.id))
    }

    pub fn of_each(run: &Run, ids: impl Iterator<Item = BallId>) -> Vec<Option<Self>> {
        let mut origins = FxHashMap::default();
        for (origin, balls) in run.origins().all() {
            let item = match origin {
                Origin::Ball(place) => Item::Ball(place),
                Origin::Grid(place) => Item::Grid(place),
                Origin::Ring(place) => Item::Ring(place),
            };
            origins.extend(balls.iter().enumerate().map(|(nth, &id)| (id, Self { item, nth })));
        }
        ids.map(|id| origins.get(&id).copied()).collect()
    }
}

impl Selection {
    /// Selects just these. If that is one ball, it is watched from now on.
    pub fn replace(&mut self, items: impl IntoIterator<Item = Item>) {
        self.items = items.into_iter().collect();
        if let Some(item @ Item::Ball(_)) = self.only() {
            self.watched = Some(BallOf { item, nth: 0 });
        }
    }

    /// The selected object, if there is exactly one.
    pub fn only(&self) -> Option<Item> {
        self.items.first().copied().filter(|_| self.items.len() == 1)
    }

    pub fn has_several_balls(&self) -> bool {
        // Balls come first.
        matches!(self.items.iter().nth(1), Some(Item::Ball(_)))
    }

    /// Selects nothing, and keeps watching the same ball though `removed` have left its list.
    pub fn clear_after_removing(&mut self, removed: &Items) {
        self.items.clear();
        self.watched = self.watched.filter(|ball| !removed.contains(&ball.item)).map(|ball| {
            let moved_up = |kind: fn(usize) -> Item, place| {
                kind(place - removed.range(kind(0)..kind(place)).count())
            };
            let item = match ball.item {
                Item::Ball(place) => moved_up(Item::Ball, place),
                Item::Grid(place) => moved_up(Item::Grid, place),
                Item::Ring(place) => moved_up(Item::Ring, place),
                other => other,
            };
            BallOf { item, ..ball }
        });
    }
}
