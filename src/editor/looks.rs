//! What a scene looks like, apart from what happens in it: names, colours, words and the view.
//!
//! An edit of these alone changes no run, so it is made to every version that the run has had.

use rustc_hash::{FxHashMap, FxHashSet};

use super::selection::Item;
use super::{difference, names};
use crate::scene::{Change, ListChange, SceneFile};

/// Whether `new` is `old` with other looks, and nothing else.
pub fn are_all_that_differs(old: &SceneFile, new: &SceneFile) -> bool {
    old.world == new.world && Item::all(old).eq(Item::all(new)) && dressed(old, new, Some) == *new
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
    let mut file = SceneFile { view: <_>::default(), ..file.clone() };
    let mut mentioned = FxHashSet::default();
    names::redirect(&mut file, |name| {
        mentioned.insert(name.to_owned());
        None
    });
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
        renamed.extend(old.zip(name.clone()));
    }
    names::redirect(&mut file, |name| renamed.get(name).cloned());
    (file.name, file.about) = (model.name.clone(), model.about.clone());
    file.view = model.view.clone();
    names::tidy_view(&mut file);
    file
}

fn paint(file: &mut SceneFile, item: Item, model: &SceneFile, heir: Item) {
    match (item, heir) {
        (Item::Ball(at), Item::Ball(it)) => file.balls[at].color = model.balls[it].color,
        (Item::Grid(at), Item::Grid(it)) => file.grids[at].ball.color = model.grids[it].ball.color,
        (Item::Ring(at), Item::Ring(it)) => file.rings[at].ball.color = model.rings[it].ball.color,
        (Item::Line(at), Item::Line(it)) => file.lines[at].color = model.lines[it].color,
        (Item::Part(at), Item::Part(it)) => file.parts[at].take_looks(&model.parts[it]),
        _ => {}
    }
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
