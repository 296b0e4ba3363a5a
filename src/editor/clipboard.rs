//! Copies objects out of a scene as a small scene of their own, and adds such a one to another.

use rustc_hash::{FxHashMap, FxHashSet};

use super::selection::{Item, Items};
use super::{groups, names, wardrobe};
use crate::scene::{BallEntry, LinkEntry, PartEntry, RuleEntry, SceneFile};

/// `items` with their pictures, and the links and rules that are about nothing but them.
pub fn extract(file: &SceneFile, items: &Items) -> SceneFile {
    let inner: Items = groups::links_within(file, items).collect();
    let mut part = SceneFile::default();
    for &item in items.union(&inner) {
        match item {
            Item::Ball(place) => part.balls.push(file.balls[place].clone()),
            Item::Grid(place) => part.grids.push(file.grids[place].clone()),
            Item::Ring(place) => part.rings.push(file.rings[place].clone()),
            Item::Line(place) => part.lines.push(file.lines[place].clone()),
            Item::Link(place) => part.links.push(file.links[place].clone()),
            Item::Part(place) => part.parts.push(file.parts[place].clone()),
            Item::Player => part.player.clone_from(&file.player),
        }
    }
    add_rules(&mut part, file);
    wardrobe::supply(&mut part, &file.pictures);
    part
}

/// Gives `part` the rules of `file` that are about its objects alone, and the scores that they keep.
fn add_rules(part: &mut SceneFile, file: &SceneFile) {
    if file.rules.is_empty() {
        return;
    }
    let own = names::of_objects(part);
    let mut foreign = &names::of_objects(file) - &own;
    foreign.extend(file.sliders.iter().map(|slider| slider.name.clone()));
    foreign.extend(part.player.is_none().then(|| "player".to_owned()));
    let mut needed = FxHashSet::default();
    for rule in &file.rules {
        let rules = vec![RuleEntry { spent: false, ..rule.clone() }];
        let mut alone = SceneFile { rules, ..SceneFile::default() };
        let mentioned = names::mentioned(&mut alone);
        if !mentioned.is_disjoint(&own) && mentioned.is_disjoint(&foreign) {
            part.rules.append(&mut alone.rules);
            needed.extend(mentioned);
        }
    }
    part.scores = file.scores.iter().filter(|it| needed.contains(&it.name)).cloned().collect();
}

/// Adds the objects and rules of `part` to `file`. Objects whose names are taken get new ones, a
/// score of the same name is the same score, and a second player is left out.
pub fn merge(file: &mut SceneFile, mut part: SceneFile) {
    let theirs = names::in_use(file);
    let mut taken = &theirs | &names::in_use(&part);
    let mut renamed = FxHashMap::default();
    let balls = part.balls.iter_mut().map(|BallEntry { name, .. }| name);
    let lines = part.lines.iter_mut().map(|line| &mut line.name);
    let links = part.links.iter_mut().map(LinkEntry::name_mut);
    let parts = part.parts.iter_mut().map(PartEntry::name_mut);
    for name in
        balls.chain(lines).chain(links).chain(parts).flatten().filter(|name| theirs.contains(*name))
    {
        let new = names::unused(name, &taken);
        taken.insert(new.clone());
        renamed.insert(std::mem::replace(name, new.clone()), new);
    }
    names::redirect(&mut part, |name| renamed.get(name).cloned());
    wardrobe::hand_over(&mut part, file);
    part.scores.retain(|score| file.scores.iter().all(|own| own.name != score.name));

    file.scores.append(&mut part.scores);
    file.rules.append(&mut part.rules);
    file.balls.append(&mut part.balls);
    file.grids.append(&mut part.grids);
    file.rings.append(&mut part.rings);
    file.lines.append(&mut part.lines);
    file.links.append(&mut part.links);
    file.parts.append(&mut part.parts);
    if let Some(mut player) = part.player {
        player.ignores.retain(|name| taken.contains(name));
        file.player.get_or_insert(player);
    }
}
