//! Names for what a formula is about to mention, and the names that a formula has in it.

use rustc_hash::FxHashSet;

use crate::editor::{Item, names};
use crate::scene::{LinkEntry, SceneFile};

/// Objects, sliders, scores and readings all get different names, so that none can be mistaken.
fn taken(file: &SceneFile) -> FxHashSet<String> {
    let mut taken = names::in_use(file);
    taken.extend(file.sliders.iter().map(|it| it.name.clone()));
    taken.extend(file.scores.iter().map(|it| it.name.clone()));
    taken.extend(file.readings.iter().map(|it| it.name.clone()));
    taken
}

/// A name that nothing has yet: "rest_length" or "rest_length2" for "Rest length".
pub fn fresh(file: &SceneFile, words: &str) -> String {
    let (name, taken) = (words.to_lowercase().replace(' ', "_"), taken(file));
    if taken.contains(&name) { names::unused(&name, &taken) } else { name }
}

/// What formulas call an object, if it has a name yet.
pub fn known(file: &SceneFile, item: Item) -> Option<&str> {
    if item == Item::Player { Some("player") } else { names::name_of(file, item) }
}

/// The same, with a name given to it if it has none.
pub fn ensure(file: &mut SceneFile, item: Item) -> Result<String, String> {
    if let Some(name) = known(file, item) {
        return Ok(name.to_owned());
    }
    if let Item::Ball(_) = item {
        return Ok(names::ensure(file, item));
    }
    let name = fresh(file, &noun(file, item));
    let nameless = "the balls of a grid or a ring have no names; break it up first";
    *names::name_mut(file, item).ok_or(nameless)? = Some(name.clone());
    Ok(name)
}

/// Such as "line", "rope" or "finish".
pub fn noun(file: &SceneFile, item: Item) -> String {
    match item {
        Item::Part(place) => file.parts[place].word(),
        Item::Link(place) => match file.links[place] {
            LinkEntry::Rod { .. } => "rod",
            LinkEntry::Rope { .. } => "rope",
            LinkEntry::Spring { .. } => "spring",
            LinkEntry::Hinge { .. } => "hinge",
        },
        _ => item.noun(),
    }
    .to_lowercase()
}

/// A formula in pieces: each name with its fields, each number, and each sign between them.
fn pieces(formula: &str) -> Vec<&str> {
    let (mut pieces, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (at, letter) in formula.char_indices() {
        is_quoted ^= letter == '\'';
        if !(is_quoted || letter.is_alphanumeric() || "_.'".contains(letter)) {
            let end = at + letter.len_utf8();
            pieces.extend([&formula[start..at], &formula[at..end]]);
            start = end;
        }
    }
    pieces.push(&formula[start..]);
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// What follows `name` in a piece that is that name, or a field of it.
fn after<'a>(piece: &'a str, name: &str) -> Option<&'a str> {
    piece.strip_prefix(name).filter(|rest| rest.is_empty() || rest.starts_with('.'))
}

pub fn mentions(formula: &str, name: &str) -> bool {
    pieces(formula).into_iter().any(|piece| after(piece, name).is_some())
}

/// `formula` with `new` wherever it has the name `old`.
pub fn replaced(formula: &str, old: &str, new: &str) -> String {
    let replace = |piece| after(piece, old).map_or(piece.to_owned(), |rest| [new, rest].concat());
    pieces(formula).into_iter().map(replace).collect()
}

/// Whether a formula is one name or one number without a sign, and so needs no brackets.
pub fn is_single(formula: &str) -> bool {
    pieces(formula).len() == 1
}
