//! Objects with the same `group` number are picked, moved and turned as one.

use std::collections::BTreeSet;

use super::selection::Item;
use crate::scene::{PartEntry, SceneFile};

/// Reaches the number of an object's group, by `&` or by `&mut`. Links and the player have none.
macro_rules! number {
    ($file:ident, $item:ident, $($borrow:tt)+) => {
        Some(match $item {
            Item::Ball(place) => $($borrow)+ $file.balls[place].group,
            Item::Grid(place) => $($borrow)+ $file.grids[place].ball.group,
            Item::Ring(place) => $($borrow)+ $file.rings[place].ball.group,
            Item::Line(place) => $($borrow)+ $file.lines[place].group,
            Item::Part(place) => match $($borrow)+ $file.parts[place] {
                PartEntry::Emitter(it) => $($borrow)+ it.ball.group,
                PartEntry::Drain(it) | PartEntry::Counter(it) | PartEntry::Finish(it) => {
                    $($borrow)+ it.group
                }
                PartEntry::Portal(it) => $($borrow)+ it.group,
                PartEntry::Label(it) => $($borrow)+ it.group,
                PartEntry::Path(it) => $($borrow)+ it.line.group,
                PartEntry::Box(it) => $($borrow)+ it.line.group,
                PartEntry::Polygon(it) => $($borrow)+ it.line.group,
                PartEntry::Hoop(it) => $($borrow)+ it.line.group,
            },
            Item::Link(_) | Item::Player => return None,
        })
    };
}

pub fn group_of(file: &SceneFile, item: Item) -> Option<u32> {
    number!(file, item, &).map(|number| *number as u32).filter(|number| *number != 0)
}

fn number_mut(file: &mut SceneFile, item: Item) -> Option<&mut f64> {
    number!(file, item, &mut)
}

pub fn put_in(file: &mut SceneFile, item: Item, group: Option<u32>) {
    if let Some(number) = number_mut(file, item) {
        *number = group.unwrap_or(0).into();
    }
}

fn all_in(file: &SceneFile) -> BTreeSet<u32> {
    Item::all(file).filter_map(|item| group_of(file, item)).collect()
}

/// The numbers that no group has yet.
fn unused(file: &SceneFile) -> impl Iterator<Item = u32> + use<> {
    let taken = all_in(file);
    (1..).filter(move |number| !taken.contains(number))
}

/// Gives the groups of `part` numbers that `file` does not have. A lone member is in no group.
pub fn renumber(part: &mut SceneFile, file: &SceneFile) {
    let mut members: Vec<_> =
        Item::all(part).filter_map(|item| Some((group_of(part, item)?, item))).collect();
    members.sort();
    for (group, number) in members.chunk_by(|a, b| a.0 == b.0).zip(unused(file)) {
        let number = (group.len() > 1).then_some(number);
        group.iter().for_each(|&(_, item)| put_in(part, item, number));
    }
}
