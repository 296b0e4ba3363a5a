//! What a scene looks like, apart from what happens in it: names, colours, pictures, notes,
//! groups, words and the view.
//!
//! An edit of these alone changes no run, so it is made to every version that the run has had.

use rustc_hash::FxHashMap;

use super::geometry::{line_of, line_of_mut};
use super::selection::Item;
use super::{difference, groups, names, wardrobe};
use crate::scene::{BallEntry, Change, ListChange, SceneFile, Trigger};

/// Whether `new` is `old` with other looks, and nothing else.
pub fn are_all_that_differs(old: &SceneFile, new: &SceneFile) -> bool {
    old.world == new.world
        && Item::all(old).eq(Item::all(new))
        && families_stay(old, new)
        && dressed(old, new, Some) == *new
}

/// A hit on `peg*` is one on all whose names start like that, so a name can change what happens.
fn families_stay(old: &SceneFile, new: &SceneFile) -> bool {
    let rules = old.rules.iter().map(|rule| &rule.when);
    let triggers = rules.chain(old.readings.iter().map(|reading| &reading.when)).flatten();
    let hit = triggers.filter_map(|trigger| match trigger {
        Trigger::Hit(first, second) => Some([first, second]),
        _ => None,
    });
    hit.flatten().filter_map(|name| name.strip_suffix('*')).all(|start| {
        let belongs = |file, item| names::name_of(file, item).unwrap_or("").starts_with(start);
        Item::all(old).all(|item| belongs(old, item) == belongs(new, item))
    })
}

/// The first version of a scene and the edits that follow it, all with the looks of `latest`.
/// That has the same objects as the version that they lead to.
pub fn throughout(
    first: &SceneFile,
    edits: &[&[Change]],
    latest: &SceneFile,
) -> Option<(SceneFile, Vec<Vec<Change>>)> {
    let mut tags = Tags::of(first);
    edits.iter().copied().flatten().try_for_each(|change| tags.follow(change))?;
    let heirs: FxHashMap<_, _> = Item::all(latest).map(|item| (tags.get(item), item)).collect();
    let dress = |file: &SceneFile, tags: &Tags| {
        dressed(file, latest, |item| heirs.get(&Some(tags.get(item)?)).copied())
    };

    let (mut version, mut tags) = (first.clone(), Tags::of(first));
    let opening = dress(&version, &tags);
    let mut shown = opening.clone();
    let edits = edits.iter().map(|&edit| {
        version.change(edit).ok()?;
        // What comes and goes has to do so as it did, or the run would take one thing for another.
        let mut changes: Vec<_> =
            edit.iter().filter(|it| shift_of(it).is_some()).cloned().collect();
        changes.iter().try_for_each(|change| tags.follow(change))?;
        shown.change(&changes).ok()?;
        let wanted = dress(&version, &tags);
        changes.extend(difference::between(&shown, &wanted));
        shown = wanted;
        Some(changes)
    });
    Some((opening, edits.collect::<Option<_>>()?))
}

/// `file` with the looks of `model`, in which `heir` finds each object that is still there.
fn dressed(file: &SceneFile, model: &SceneFile, heir: impl Fn(Item) -> Option<Item>) -> SceneFile {
    let mut file = SceneFile { view: <_>::default(), sweep: <_>::default(), ..file.clone() };
    let mentioned = names::mentioned(&mut file);
    let theirs = names::in_use(model);
    let mut taken = &theirs | &names::in_use(&file);
    let mut renamed = FxHashMap::default();
    for item in Item::all(&file) {
        let heir = heir(item);
        heir.inspect(|&heir| paint(&mut file, item, model, heir));
        let Some(name) = names::name_mut(&mut file, item) else { continue };
        let old = name.take();
        let is_needed = |old: &&String| heir.is_none() || mentioned.contains(*old);
        *name =
            match (heir.and_then(|it| names::name_of(model, it)), old.as_ref().filter(is_needed)) {
                (Some(new), _) => Some(new.to_owned()),
                // Its name has since passed to something else.
                (None, Some(old)) if theirs.contains(old) => {
                    let new = names::unused(old, &taken);
                    taken.insert(new.clone());
                    Some(new)
                }
                (None, old) => old.cloned(),
            };
        renamed.extend(old.zip(name.clone()).filter(|(old, new)| old != new));
    }
    names::redirect(&mut file, |name| renamed.get(name).cloned());
    (file.name, file.about) = (model.name.clone(), model.about.clone());
    file.view = model.view.clone();
    names::tidy_view(&mut file);
    (file.lesson, file.sweep) = (model.lesson.clone(), model.sweep.clone());
    file.sound = model.sound.clone();
    // A ball that has been deleted since still needs its picture here.
    let earlier = std::mem::replace(&mut file.pictures, model.pictures.clone());
    wardrobe::supply(&mut file, &earlier);
    file
}

fn paint(file: &mut SceneFile, item: Item, model: &SceneFile, heir: Item) {
    let dress = |ball: &mut BallEntry, model: &BallEntry| {
        (ball.color, ball.note, ball.picture) = (model.color, model.note, model.picture.clone());
    };
    match (item, heir) {
        (Item::Ball(at), Item::Ball(it)) => dress(&mut file.balls[at], &model.balls[it]),
        (Item::Grid(at), Item::Grid(it)) => dress(&mut file.grids[at].ball, &model.grids[it].ball),
        (Item::Ring(at), Item::Ring(it)) => dress(&mut file.rings[at].ball, &model.rings[it].ball),
        (Item::Part(at), Item::Part(it)) => file.parts[at].take_looks(&model.parts[it]),
        _ => {}
    }
    if let Some((line, model)) = line_of_mut(file, item).zip(line_of(model, heir)) {
        (line.color, line.note) = (model.color, model.note);
    }
    groups::put_in(file, item, groups::group_of(model, heir));
}

/// A number for each object, which stays with it while others come and go.
struct Tags {
    lists: [Vec<usize>; 6],
    next: usize,
}

impl Tags {
    fn of(file: &SceneFile) -> Self {
        let mut tags = Self { lists: Default::default(), next: 0 };
        for (list, _) in Item::all(file).filter_map(list_and_place) {
            tags.lists[list].push(tags.next);
            tags.next += 1;
        }
        tags
    }

    fn get(&self, item: Item) -> Option<usize> {
        let (list, place) = list_and_place(item)?;
        self.lists[list].get(place).copied()
    }

    /// Fails if the change is at a place that there is not.
    fn follow(&mut self, change: &Change) -> Option<()> {
        let Some((item, comes)) = shift_of(change) else { return Some(()) };
        let (list, place) = list_and_place(item)?;
        let list = &mut self.lists[list];
        self.next += 1;
        match comes {
            true => (place <= list.len()).then(|| list.insert(place, self.next)),
            false => (place < list.len()).then(|| _ = list.remove(place)),
        }
    }
}

fn list_and_place(item: Item) -> Option<(usize, usize)> {
    Some(match item {
        Item::Ball(place) => (0, place),
        Item::Grid(place) => (1, place),
        Item::Ring(place) => (2, place),
        Item::Line(place) => (3, place),
        Item::Link(place) => (4, place),
        Item::Part(place) => (5, place),
        Item::Player => return None,
    })
}

/// The object that a change adds (`true`) or removes, if it does either.
fn shift_of(change: &Change) -> Option<(Item, bool)> {
    fn of<T>(change: &ListChange<T>, kind: fn(usize) -> Item) -> Option<(Item, bool)> {
        match *change {
            ListChange::Insert(place, _) => Some((kind(place), true)),
            ListChange::Remove(place) => Some((kind(place), false)),
            ListChange::Replace(..) => None,
        }
    }
    match change {
        Change::Balls(change) => of(change, Item::Ball),
        Change::Grids(change) => of(change, Item::Grid),
        Change::Rings(change) => of(change, Item::Ring),
        Change::Lines(change) => of(change, Item::Line),
        Change::Links(change) => of(change, Item::Link),
        Change::Parts(change) => of(change, Item::Part),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(text: &str) -> SceneFile {
        SceneFile::parse(text).unwrap()
    }

    #[test]
    fn a_name_passes_from_a_deleted_ball_to_one_that_a_link_once_needed_another_for() {
        let first = file(
            r#"(balls: [(name: "a", pos: (0, 0)), (name: "b", pos: (2, 0))],
                links: [Rod(a: Ball("a"), b: Ball("b"))])"#,
        );
        let edit = difference::between(&first, &file(r#"(balls: [(name: "b", pos: (2, 0))])"#));
        let latest = file(r##"(balls: [(name: "a", pos: (2, 0), color: "#ff0000")])"##);
        let (mut scene, edits) = throughout(&first, &[&edit], &latest).unwrap();
        let opening = file(
            r##"(balls: [(name: "a2", pos: (0, 0)), (name: "a", pos: (2, 0), color: "#ff0000")],
                 links: [Rod(a: Ball("a2"), b: Ball("a"))])"##,
        );
        assert_eq!(scene, opening);
        scene.change(&edits[0]).unwrap();
        assert_eq!(scene, latest);
    }
}
