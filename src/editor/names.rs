//! Links, sliders, the view and the player refer to objects by name. These edits keep such
//! references whole.

use carom::internal::{EndEntry, FollowEntry, LinkEntry, SceneFile};
use rustc_hash::FxHashSet;

use super::selection::{Item, Items};

/// The fields that every kind of link has.
pub struct LinkFields<'a> {
    pub name: &'a mut Option<String>,
    pub ends: [&'a mut EndEntry; 2],
    pub length: &'a mut Option<f64>,
}

pub fn link_fields(link: &mut LinkEntry) -> LinkFields<'_> {
    let (LinkEntry::Rod { name, a, b, length }
    | LinkEntry::Rope { name, a, b, length }
    | LinkEntry::Spring { name, a, b, length, .. }) = link;
    LinkFields { name, ends: [a, b], length }
}

/// The names of the balls at a link's ends.
pub fn linked_balls(link: &LinkEntry) -> impl Iterator<Item = &str> {
    link.common().1.into_iter().filter_map(|end| match end {
        EndEntry::Ball(name) => Some(name.as_str()),
        EndEntry::Point(..) => None,
    })
}

pub fn name_of(file: &SceneFile, item: Item) -> Option<&str> {
    match item {
        Item::Ball(place) => file.balls[place].name.as_deref(),
        Item::Line(place) => file.lines[place].name.as_deref(),
        Item::Link(place) => file.links[place].common().0.as_deref(),
        Item::Part(place) => file.parts[place].name().as_deref(),
        Item::Grid(_) | Item::Ring(_) | Item::Player => None,
    }
}

pub fn in_use(file: &SceneFile) -> FxHashSet<String> {
    Item::all(file).filter_map(|item| Some(name_of(file, item)?.to_owned())).collect()
}

/// A name like `model` that is not `taken`: "bob2" for "bob" or "bob1".
pub fn unused(model: &str, taken: &FxHashSet<String>) -> String {
    let stem = model.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let first = model[stem.len()..].parse::<u32>().map_or(2, u64::from);
    let mut candidates = (first..).map(|number| format!("{stem}{number}"));
    candidates.find(|name| !taken.contains(name)).unwrap_or_default()
}

/// The ball's name, which it is given now if it has none.
pub fn of_ball(file: &mut SceneFile, place: usize) -> String {
    let name = file.balls[place].name.clone().unwrap_or_else(|| unused("ball1", &in_use(file)));
    file.balls[place].name.insert(name).clone()
}

/// Names an object, or takes its name away. What referred to it still does.
pub fn rename(file: &mut SceneFile, item: Item, name: Option<String>) {
    let own = match item {
        Item::Ball(place) => &mut file.balls[place].name,
        Item::Line(place) => &mut file.lines[place].name,
        Item::Link(place) => link_fields(&mut file.links[place]).name,
        Item::Part(place) => file.parts[place].name_mut(),
        Item::Grid(_) | Item::Ring(_) | Item::Player => return,
    };
    if let (Some(old), Some(new)) = (std::mem::replace(own, name.clone()), name) {
        redirect(file, |name| (name == old).then(|| new.clone()));
    }
}

/// Changes each reference to the name that `new_name` gives for it, if it gives one.
pub fn redirect(file: &mut SceneFile, new_name: impl Fn(&str) -> Option<String>) {
    let change = |name: &mut String| {
        if let Some(new) = new_name(name) {
            *name = new;
        }
    };
    for end in file.links.iter_mut().flat_map(|link| link_fields(link).ends) {
        if let EndEntry::Ball(name) = end {
            change(name);
        }
    }
    file.player.iter_mut().flat_map(|player| &mut player.ignores).for_each(change);
    file.view.plot.balls.iter_mut().for_each(change);
    if let Some(FollowEntry::Ball(name)) = &mut file.view.follow {
        change(name);
    }
    for drive in file.sliders.iter_mut().flat_map(|slider| &mut slider.drives) {
        let owner = owner_of(&drive.target);
        if let Some(new) = new_name(owner) {
            drive.target.replace_range(..owner.len(), &new);
        }
    }
}

/// Removes `items`, the links on them, and every mention of them.
pub fn remove(file: &mut SceneFile, items: &Items) {
    let named = |item: &Item| name_of(file, *item).map(str::to_owned);
    let mut gone: FxHashSet<_> = items.iter().filter_map(named).collect();
    let is_loose = |place: &usize| linked_balls(&file.links[*place]).any(|it| gone.contains(it));
    let loose: Items = (0..file.links.len()).filter(is_loose).map(Item::Link).collect();
    gone.extend(loose.iter().filter_map(named));

    let items = items | &loose;
    remove_from(&mut file.balls, Item::Ball, &items);
    remove_from(&mut file.grids, Item::Grid, &items);
    remove_from(&mut file.rings, Item::Ring, &items);
    remove_from(&mut file.lines, Item::Line, &items);
    remove_from(&mut file.links, Item::Link, &items);
    remove_from(&mut file.parts, Item::Part, &items);
    file.view.plot.balls.retain(|name| !gone.contains(name));
    if let Some(player) = &mut file.player {
        player.ignores.retain(|name| !gone.contains(name));
    }
    if items.contains(&Item::Player) {
        file.player = None;
        gone.insert("player".to_owned());
    }
    file.view.follow.take_if(|follow| match follow {
        FollowEntry::Ball(name) => gone.contains(name),
        FollowEntry::Player => file.player.is_none(),
        _ => false,
    });
    file.sliders.retain_mut(|slider| {
        slider.drives.retain(|drive| !gone.contains(owner_of(&drive.target)));
        !slider.drives.is_empty()
    });
}

fn remove_from<T>(list: &mut Vec<T>, kind: fn(usize) -> Item, items: &Items) {
    let mut places = 0..;
    list.retain(|_| places.next().is_some_and(|place| !items.contains(&kind(place))));
}

/// The name in a slider's target: "red" in "red.vel.x".
fn owner_of(target: &str) -> &str {
    let field = target.strip_suffix(".x").or(target.strip_suffix(".y")).unwrap_or(target);
    field.rsplit_once('.').map_or(field, |(owner, _)| owner)
}
