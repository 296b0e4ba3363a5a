//! Objects with the same `group` number are picked, moved and turned as one.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::names::{linked, name_of};
use super::selection::{Item, Items};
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

/// Makes one group of `items`, whatever groups they were in. Returns its number.
pub fn gather(file: &mut SceneFile, items: &Items) -> Option<u32> {
    items.iter().for_each(|&item| put_in(file, item, None));
    let number = unused(file).next();
    items.iter().for_each(|&item| put_in(file, item, number));
    number
}

/// `items`, all that is in a group with any of them, and the links within those groups.
pub fn completed(file: &SceneFile, items: impl IntoIterator<Item = Item>) -> Items {
    let mut items: Items = items.into_iter().collect();
    let groups: BTreeSet<_> = items.iter().filter_map(|&item| group_of(file, item)).collect();
    if groups.is_empty() {
        return items;
    }
    let is_member = |item: &Item| group_of(file, *item).is_some_and(|it| groups.contains(&it));
    let members: Items = Item::all(file).filter(is_member).collect();
    items.extend(links_within(file, &members).chain(members.iter().copied()));
    items
}

/// The links that hang on nothing but `items`.
pub fn links_within<'a>(
    file: &'a SceneFile,
    items: &Items,
) -> impl Iterator<Item = Item> + use<'a> {
    let names: FxHashSet<_> = items.iter().filter_map(|&item| name_of(file, item)).collect();
    let is_inner = move |place: &usize| linked(&file.links[*place]).all(|it| names.contains(&*it));
    (0..file.links.len()).filter(is_inner).map(Item::Link)
}

/// Whether `items` are one group, and all of it.
pub fn is_one(file: &SceneFile, items: &Items) -> bool {
    items.len() > 1 && completed(file, items.first().copied()) == *items
}

pub fn count_lots(file: &SceneFile, items: &Items) -> usize {
    let things = items.iter().filter(|item| !matches!(item, Item::Link(_)));
    let groups: BTreeSet<_> = things.clone().filter_map(|&item| group_of(file, item)).collect();
    groups.len() + things.filter(|&&item| group_of(file, item).is_none()).count()
}

/// `items` in the lots that move as one. A link goes with the lot that it hangs on.
pub fn lots(file: &SceneFile, items: &Items) -> Vec<Items> {
    let (mut lots, mut groups) = (Vec::new(), BTreeMap::<u32, Items>::new());
    for &item in items.iter().filter(|item| !matches!(item, Item::Link(_))) {
        match group_of(file, item) {
            Some(group) => _ = groups.entry(group).or_default().insert(item),
            None => lots.push(Items::from([item])),
        }
    }
    lots.extend(groups.into_values());
    for lot in lots.iter_mut().filter(|_| !file.links.is_empty()) {
        lot.extend(links_within(file, lot).filter(|link| items.contains(link)));
    }
    lots
}
