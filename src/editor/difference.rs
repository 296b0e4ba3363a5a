//! Finds the changes that turn one version of a scene into another.
//!
//! With this, an edit is any function on a scene's fields. Nothing else in the editor has to say
//! what it changed, or how to undo that.

use crate::scene::{Change, ListChange, SceneFile};

pub fn between(old: &SceneFile, new: &SceneFile) -> Vec<Change> {
    // Taken apart in full, so that a new field cannot be forgotten here.
    let SceneFile {
        version: _,
        name,
        about,
        view,
        world,
        balls,
        grids,
        rings,
        lines,
        links,
        parts,
        player,
        sliders,
        readings,
        scores,
        rules,
        pictures,
        sweep,
        progress,
        lesson,
        sound,
    } = new;
    let single = [
        (old.name != *name).then(|| Change::Name(name.clone())),
        (old.about != *about).then(|| Change::About(about.clone())),
        (old.view != *view).then(|| Change::View(view.clone())),
        (old.world != *world).then(|| Change::World(world.clone())),
        (old.player != *player).then(|| Change::Player(player.clone())),
        (old.sweep != *sweep).then(|| Change::Sweep(sweep.clone())),
        (old.progress != *progress).then(|| Change::Progress(progress.clone())),
        (old.lesson != *lesson).then(|| Change::Lesson(lesson.clone())),
        (old.sound != *sound).then(|| Change::Sound(sound.clone())),
    ];
    let mut changes: Vec<_> = single.into_iter().flatten().collect();
    changes.extend(in_list(&old.balls, balls).map(Change::Balls));
    changes.extend(in_list(&old.grids, grids).map(Change::Grids));
    changes.extend(in_list(&old.rings, rings).map(Change::Rings));
    changes.extend(in_list(&old.lines, lines).map(Change::Lines));
    changes.extend(in_list(&old.links, links).map(Change::Links));
    changes.extend(in_list(&old.parts, parts).map(Change::Parts));
    changes.extend(in_list(&old.sliders, sliders).map(Change::Sliders));
    changes.extend(in_list(&old.readings, readings).map(Change::Readings));
    changes.extend(in_list(&old.scores, scores).map(Change::Scores));
    changes.extend(in_list(&old.rules, rules).map(Change::Rules));
    changes.extend(in_list(&old.pictures, pictures).map(Change::Pictures));
    changes
}

/// No edit both adds to a list and takes from it. So the first entries of the longer list that
/// find no match are taken to be the surplus, and any mismatch after them to be a new value. That
/// way the objects that an edit leaves alone stay the same objects in a running world.
fn in_list<T: Clone + PartialEq>(old: &[T], new: &[T]) -> impl Iterator<Item = ListChange<T>> {
    let (mut added, mut removed, mut replaced) = (Vec::new(), Vec::new(), Vec::new());
    let (mut was, mut is) = (0, 0);
    while was < old.len() || is < new.len() {
        let (old_left, new_left) = (old.len() - was, new.len() - is);
        let differs = old.get(was) != new.get(is);
        if differs && old_left > new_left {
            removed.push(ListChange::Remove(was));
            was += 1;
        } else if differs && new_left > old_left {
            added.push(ListChange::Insert(is, new[is].clone()));
            is += 1;
        } else {
            replaced.extend(differs.then(|| ListChange::Replace(is, new[is].clone())));
            (was, is) = (was + 1, is + 1);
        }
    }
    // Removing from the back keeps the places of those still to be removed.
    removed.into_iter().rev().chain(added).chain(replaced)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_that_stay_are_not_touched() {
        let changes = |old: &str, new: &str| in_list(old.as_bytes(), new.as_bytes()).collect();
        let (fewer, more): (Vec<_>, Vec<_>) = (changes("abcd", "bd"), changes("bd", "abcd"));
        assert_eq!(fewer, [ListChange::Remove(2), ListChange::Remove(0)]);
        assert_eq!(more, [ListChange::Insert(0, b'a'), ListChange::Insert(2, b'c')]);
        assert_eq!(changes("abc", "axc"), [ListChange::Replace(1, b'x')]);
    }
}
