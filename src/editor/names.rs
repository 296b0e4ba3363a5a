//! Links, formulas, rules, the view and the player refer to objects by name. These edits keep
//! such references whole.

use rustc_hash::FxHashSet;

use super::selection::{Item, Items};
use super::wardrobe;
use crate::scene::{EndEntry, FollowEntry, LineEntry, LinkEntry, PartEntry, SceneFile};

/// The names of the balls and bodies at a link's ends.
pub fn linked(link: &LinkEntry) -> impl Iterator<Item = String> {
    link.ends().into_iter().filter_map(|end| end.name().cloned())
}

pub fn find(file: &SceneFile, name: &str) -> Option<Item> {
    Item::all(file).find(|&item| name_of(file, item) == Some(name))
}

pub fn name_of(file: &SceneFile, item: Item) -> Option<&str> {
    match item {
        Item::Ball(place) => file.balls[place].name.as_deref(),
        Item::Line(place) => file.lines[place].name.as_deref(),
        Item::Link(place) => file.links[place].name().as_deref(),
        Item::Part(place) => file.parts[place].name().as_deref(),
        Item::Grid(_) | Item::Ring(_) | Item::Player => None,
    }
}

pub fn of_objects(file: &SceneFile) -> FxHashSet<String> {
    Item::all(file).filter_map(|item| Some(name_of(file, item)?.to_owned())).collect()
}

/// Those of sliders and scores too, which a formula could not tell from an object's.
pub fn in_use(file: &SceneFile) -> FxHashSet<String> {
    let mut names = of_objects(file);
    names.extend(file.sliders.iter().map(|slider| slider.name.clone()));
    names.extend(file.scores.iter().map(|score| score.name.clone()));
    names
}

/// The names that anything refers to. The scene is not changed.
pub fn mentioned(file: &mut SceneFile) -> FxHashSet<String> {
    let mut mentioned = FxHashSet::default();
    redirect(file, |name| {
        mentioned.insert(name.to_owned());
        None
    });
    mentioned
}

/// The number in a name such as "ball 2" or "Ball2", which is how a ball without a name is shown.
fn ball_number(name: &str) -> Option<usize> {
    name.to_lowercase().strip_prefix("ball")?.trim_start_matches([' ', '_', '-']).parse().ok()
}

/// Refuses a ball's new name if it reads as the number of another ball.
pub fn check_renaming(old: &SceneFile, new: &SceneFile) -> Result<(), String> {
    let pairs = old.balls.iter().zip(&new.balls).filter(|_| old.balls.len() == new.balls.len());
    let mut new_names =
        pairs.filter(|(was, is)| was.name != is.name).filter_map(|(_, is)| is.name.as_deref());
    match new_names.find_map(ball_number) {
        Some(number) => Err(format!("a ball without a name may be shown as ball {number}")),
        None => Ok(()),
    }
}

/// A name like `model` that is not `taken`: "bob2" for "bob" or "bob1".
pub fn unused(model: &str, taken: &FxHashSet<String>) -> String {
    let stem = model.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let first = model[stem.len()..].parse::<u32>().map_or(2, u64::from);
    let mut candidates = (first..).map(|number| format!("{stem}{number}"));
    let name = candidates.find(|name| !taken.contains(name)).unwrap_or_default();
    if ball_number(&name).is_some() { unused_letter(taken) } else { name }
}

/// "A" to "Z", then "A2" and so on. Numbers are for the balls that have no name.
fn unused_letter(taken: &FxHashSet<String>) -> String {
    let rounds = [String::new()].into_iter().chain((2u64..).map(|round| round.to_string()));
    let mut names = rounds.flat_map(|round| ('A'..='Z').map(move |it| format!("{it}{round}")));
    names.find(|name| !taken.contains(name)).unwrap_or_default()
}

/// The object's name, which it is given now if it has none.
pub fn ensure(file: &mut SceneFile, item: Item) -> String {
    let name = name_of(file, item).map_or_else(|| unused_letter(&in_use(file)), str::to_owned);
    if let Some(own) = name_mut(file, item) {
        *own = Some(name.clone());
    }
    name
}

/// Takes out of the view whatever the scene does not have.
pub fn tidy_view(file: &mut SceneFile) {
    if !file.view.plot.balls.is_empty() {
        let used = of_objects(file);
        file.view.plot.balls.retain(|name| used.contains(name));
    }
    let can_follow = file.view.follow.as_ref().is_none_or(|follow| can_follow(file, follow));
    file.view.follow.take_if(|_| !can_follow);
}

fn can_follow(file: &SceneFile, follow: &FollowEntry) -> bool {
    let has_mass = |line: &LineEntry| line.mass.is_some();
    match (follow, follow.name().and_then(|name| find(file, name))) {
        (FollowEntry::Ball(_), Some(Item::Ball(_))) => true,
        (FollowEntry::Ball(_), Some(Item::Line(at))) => has_mass(&file.lines[at]),
        (FollowEntry::Ball(_), Some(Item::Part(at))) => file.parts[at].line().is_some_and(has_mass),
        (FollowEntry::Leader(_), Some(Item::Part(at))) => {
            matches!(file.parts[at], PartEntry::Finish(_))
        }
        (FollowEntry::Ball(_) | FollowEntry::Leader(_), _) => false,
        (FollowEntry::Player, _) => file.player.is_some(),
        _ => true,
    }
}

/// Where an object's name is kept, if it can have one.
pub fn name_mut(file: &mut SceneFile, item: Item) -> Option<&mut Option<String>> {
    Some(match item {
        Item::Ball(place) => &mut file.balls[place].name,
        Item::Line(place) => &mut file.lines[place].name,
        Item::Link(place) => file.links[place].name_mut(),
        Item::Part(place) => file.parts[place].name_mut(),
        Item::Grid(_) | Item::Ring(_) | Item::Player => return None,
    })
}

/// Names an object, or takes its name away. What referred to it still does.
pub fn rename(file: &mut SceneFile, item: Item, name: Option<String>) {
    let Some(own) = name_mut(file, item) else { return };
    if let (Some(old), Some(new)) = (std::mem::replace(own, name.clone()), name) {
        redirect(file, |name| (name == old).then(|| new.clone()));
    }
}

/// Changes each reference to the name that `new_name` gives for it, if it gives one.
pub fn redirect(file: &mut SceneFile, mut new_name: impl FnMut(&str) -> Option<String>) {
    let mut change = |name: &mut String| {
        if let Some(new) = new_name(name) {
            *name = new;
        }
    };
    for link in &mut file.links {
        link.change_ends(|_, end| {
            if let EndEntry::Ball(name) | EndEntry::On(name, _) = end {
                change(name);
            }
        });
    }
    file.player.iter_mut().flat_map(|player| &mut player.ignores).for_each(&mut change);
    file.view.plot.balls.iter_mut().for_each(&mut change);
    file.view.follow.iter_mut().filter_map(FollowEntry::name_mut).for_each(&mut change);
    file.redirect_formulas(&mut new_name);
}

/// Removes `items`, the links on them, every mention of them, and the pictures that only they wore.
pub fn remove(file: &mut SceneFile, items: &Items) {
    let worn_before = wardrobe::worn(file);
    let named = |item: &Item| name_of(file, *item).map(str::to_owned);
    let mut gone: FxHashSet<_> = items.iter().filter_map(named).collect();
    let is_loose = |place: &usize| linked(&file.links[*place]).any(|it| gone.contains(&it));
    let loose: Items = (0..file.links.len()).filter(is_loose).map(Item::Link).collect();
    gone.extend(loose.iter().filter_map(named));

    let items = items | &loose;
    remove_from(&mut file.balls, Item::Ball, &items);
    remove_from(&mut file.grids, Item::Grid, &items);
    remove_from(&mut file.rings, Item::Ring, &items);
    remove_from(&mut file.lines, Item::Line, &items);
    remove_from(&mut file.links, Item::Link, &items);
    remove_from(&mut file.parts, Item::Part, &items);
    if let Some(player) = &mut file.player {
        player.ignores.retain(|name| !gone.contains(name));
    }
    if items.contains(&Item::Player) {
        file.player = None;
        gone.insert("player".to_owned());
    }
    tidy_view(file);
    file.forget_in_formulas(&|name| gone.contains(name));
    let shed = &worn_before - &wardrobe::worn(file);
    file.pictures.retain(|picture| !shed.contains(&picture.name));
}

/// Takes entries out of one list, and leaves every mention of them as it is.
pub fn remove_from<T>(list: &mut Vec<T>, kind: fn(usize) -> Item, items: &Items) {
    let mut places = 0..;
    list.retain(|_| places.next().is_some_and(|place| !items.contains(&kind(place))));
}
