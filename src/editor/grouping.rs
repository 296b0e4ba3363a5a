//! Makes and dissolves groups, and has one turn as a whole.

use glam::DVec2;

use super::edits::balls_in;
use super::geometry::{line_of, line_of_mut};
use super::outline::{self, Outline};
use super::{Editor, Item, Items, groups, names};
use crate::rounding::Decimals;
use crate::scene::{BallEntry, HoopEntry, LineEntry, PartEntry, SceneFile, Vector};

/// How a group turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turning {
    /// In degrees per second.
    pub spin: f64,
    pub tilt: bool,
}

impl Editor {
    pub(super) fn group(&mut self) {
        self.regroup("grouping", groups::gather);
    }

    pub(super) fn ungroup(&mut self) {
        let items = self.selection.items.clone();
        self.make("ungrouping", |file| items.iter().for_each(|&it| groups::put_in(file, it, None)));
    }

    /// That of the selection, if it is one group, with track or pegs in it.
    pub fn turning(&self) -> Option<Turning> {
        let (file, items) = (self.file(), &self.selection.items);
        let track = items.iter().find_map(|&item| track_of(file, item));
        let can_turn = track.is_some() || items.iter().any(|&item| is_peg(file, item));
        (can_turn && groups::is_one(file, items)).then(|| Turning {
            spin: track.map_or(0.0, |line| line.spin),
            tilt: track.is_some_and(|line| line.tilt),
        })
    }

    /// Gives all track and pegs of the selection one motion about one pivot.
    pub fn set_turning(&mut self, Turning { spin, tilt }: Turning) {
        self.finish();
        if self.turning().is_none() {
            return;
        }
        let turns = spin != 0.0 || tilt;
        self.regroup("changing how a group turns", |file, items| {
            let group = items.iter().find_map(|&item| groups::group_of(file, item));
            let mut items = if turns { pegs_to_hoops(file, items) } else { items.clone() };
            items.retain(|&item| track_of(file, item).is_some());
            let pivot = common_pivot(file, &items).unwrap_or_else(|| middle_of(file, &items));
            for &item in &items {
                if let Some(line) = line_of_mut(file, item) {
                    (line.spin, line.tilt, line.pivot) = (spin, tilt, turns.then_some(pivot));
                }
            }
            group
        });
    }

    /// A step that selects the group whose number `change` returns. A grid cannot be turned, so
    /// one of pegs is broken up.
    fn regroup(
        &mut self,
        name: &'static str,
        change: impl FnOnce(&mut SceneFile, &Items) -> Option<u32>,
    ) {
        self.finish();
        let (mut items, balls_before) = (self.selection.items.clone(), self.file().balls.len());
        let is_patch = |item: &Item| matches!(item, Item::Grid(_)) && is_peg(self.file(), *item);
        let patches: Items = items.extract_if(.., is_patch).collect();
        let pegs = (!patches.is_empty()).then(|| balls_in(self.document.scene(), &patches));
        let mut group = None;
        if self.step(name, |file| {
            file.balls.extend(pegs.into_iter().flatten());
            items.extend((balls_before..file.balls.len()).map(Item::Ball));
            group = change(file, &items);
            names::remove_from(&mut file.grids, Item::Grid, &patches);
        }) {
            let file = self.document.file();
            let member = Item::all(file).find(|&item| groups::group_of(file, item) == group);
            self.selection.items = groups::completed(file, member);
            // The place of the watched ball may have passed to another.
            self.selection
                .watched
                .take_if(|_| !patches.is_empty() || file.balls.len() != balls_before);
        }
        self.document.end();
    }
}

/// A line or a shape that is no body.
fn track_of(file: &SceneFile, item: Item) -> Option<&LineEntry> {
    line_of(file, item).filter(|line| line.mass.is_none())
}

fn is_peg(file: &SceneFile, item: Item) -> bool {
    match item {
        Item::Ball(place) => file.balls[place].fixed && file.balls[place].solid,
        Item::Grid(place) => file.grids[place].ball.fixed && file.grids[place].ball.solid,
        _ => false,
    }
}

/// A fixed ball never moves, but a small filled hoop can. Returns the lines and shapes of `items`,
/// with those hoops.
fn pegs_to_hoops(file: &mut SceneFile, items: &Items) -> Items {
    let pegs: Items = items.iter().copied().filter(|&item| is_peg(file, item)).collect();
    let first = file.parts.len();
    let balls = file.balls.iter().enumerate().filter(|(at, _)| pegs.contains(&Item::Ball(*at)));
    file.parts.extend(balls.map(|(_, peg)| hoop_like(peg)));
    names::remove_from(&mut file.balls, Item::Ball, &pegs);
    names::tidy_view(file);
    let others = items.iter().copied().filter(|item| !item.has_balls());
    others.chain((first..file.parts.len()).map(Item::Part)).collect()
}

fn hoop_like(peg: &BallEntry) -> PartEntry {
    let BallEntry { bounce, friction, static_friction, machine, color, note, group, .. } = *peg;
    let line = LineEntry {
        bounce,
        friction,
        static_friction,
        machine,
        color,
        note,
        group,
        ..<_>::default()
    };
    let (name, center, radius) = (peg.name.clone(), peg.pos, peg.radius);
    PartEntry::Hoop(HoopEntry {
        name,
        center,
        radius,
        gaps: 0.0,
        filled: true,
        line,
        ..<_>::default()
    })
}

fn common_pivot(file: &SceneFile, items: &Items) -> Option<Vector> {
    let mut pivots = items.iter().map(|&item| line_of(file, item)?.pivot);
    let first = pivots.next()??;
    pivots.all(|pivot| pivot == Some(first)).then_some(first)
}

/// Where they would balance if they were of wire. For three spokes, the middle of a box around
/// them would be off the hub.
fn middle_of(file: &SceneFile, items: &Items) -> Vector {
    let pieces = outline::at_start(file).filter(|(item, _)| items.contains(item));
    let add = |(sum, all): (DVec2, f64), (_, piece): (Item, Outline)| {
        let length = piece.ends[0].distance(piece.ends[1]);
        (sum + piece.center() * length, all + length)
    };
    let (sum, length) = pieces.fold((DVec2::ZERO, 0.0), add);
    Vector(Decimals::resolving(length).for_turned().round_both(sum / length))
}
