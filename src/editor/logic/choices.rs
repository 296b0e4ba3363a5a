//! What the menu of a blank offers.

use std::collections::BTreeMap;

use super::sentence::{
    AT_THE_END, Among, Answer, CONDITION, EVENTS, Kind, NOTHING, Sentence, TURNS, VERBS,
    numbers_for, spoken,
};
use super::{naming, quantities};
use crate::editor::Item;
use crate::model::Pitch;
use crate::scene::script::KEYS;
use crate::scene::{Action, SceneFile, Trigger};

/// Any other thing is chosen by pointing at it.
const MOST_THINGS: usize = 40;
const MOST_NAMELESS_THINGS: usize = 8;
/// From C2 to C7.
const NOTES: std::ops::RangeInclusive<u8> = 36..=96;

/// Any other is given by its hue.
const COLORS: [(&str, &str); 10] = [
    ("#e4572e", "red"),
    ("#f39237", "orange"),
    ("#f7d046", "yellow"),
    ("#59b36b", "green"),
    ("#2ec4b6", "turquoise"),
    ("#4a90e2", "blue"),
    ("#9b6bdf", "violet"),
    ("#f27eb2", "pink"),
    ("#ffffff", "white"),
    ("#6b7280", "grey"),
];

pub struct Choice {
    pub label: String,
    pub answer: Answer,
}

fn choice(word: &str, label: &str) -> Choice {
    Choice { label: label.to_owned(), answer: Answer::Word(word.to_owned()) }
}

fn plain(word: impl AsRef<str>) -> Choice {
    choice(word.as_ref(), word.as_ref())
}

/// There are none for a blank that is typed into.
pub fn of(file: &SceneFile, sentence: Sentence, kind: &Kind) -> Vec<Choice> {
    let rule = if let Sentence::Rule(place) = sentence { file.rules.get(place) } else { None };
    let verbs = VERBS.iter().map(|verb| choice(verb.0, verb.1));
    match kind {
        Kind::OneOf(words) => words.iter().map(plain).collect(),
        Kind::Event => events(file, sentence),
        Kind::Verb => verbs.chain([plain(NOTHING)]).collect(),
        Kind::NextVerb => {
            verbs.chain(rule.filter(|it| it.only_if.is_empty()).map(|_| plain(CONDITION))).collect()
        }
        Kind::Thing(among) => {
            let words = stand_ins(file, sentence, *among).into_iter();
            words.map(|word| choice(word, spoken(word))).chain(things(file, *among)).collect()
        }
        Kind::Field(owner) => numbers_for(owner, rule.and_then(|it| it.when.as_ref()), file)
            .iter()
            .map(plain)
            .collect(),
        Kind::Quantity => {
            let is_there = |of: quantities::Of| {
                of == quantities::Of::Nothing || Item::all(file).any(|item| of.suits(file, item))
            };
            let all = quantities::ALL.iter().filter(|it| is_there(it.of));
            all.map(|it| choice(it.formula, it.words)).collect()
        }
        Kind::Score => file
            .scores
            .iter()
            .map(|it| plain(&it.name))
            .chain([choice("", "a new score")])
            .collect(),
        Kind::Key => {
            let letters = ('A'..='Z').chain('0'..='9').map(|letter| plain(letter.to_string()));
            KEYS.iter().map(plain).chain(letters).collect()
        }
        Kind::Note => NOTES.map(|key| plain(Pitch(key).to_string())).collect(),
        Kind::Color => COLORS.iter().map(|color| choice(color.0, color.1)).collect(),
        Kind::Number | Kind::Formula | Kind::Text => Vec::new(),
    }
}

/// A reading of an impulse needs a hit, and one of a period needs any event.
fn events(file: &SceneFile, sentence: Sentence) -> Vec<Choice> {
    let events = EVENTS.iter().map(|event| choice(event.0, event.1));
    let events = events.chain(TURNS.iter().map(|turn| choice(turn.0, turn.1)));
    let Sentence::Reading(place) = sentence else { return events.collect() };
    let needs = |word| naming::mentions(&file.readings[place].formula, word);
    if needs("impulse") {
        return events.take(1).collect();
    }
    (!needs("period")).then(|| plain(AT_THE_END)).into_iter().chain(events).collect()
}

/// The words that a blank takes besides the names of objects.
fn stand_ins(file: &SceneFile, sentence: Sentence, among: Among) -> Vec<&str> {
    let mut words = Vec::new();
    match (among, sentence) {
        (Among::Hitters, _) => {
            words.extend(["*"].into_iter().chain(file.world.walls.map(|_| "wall")))
        }
        (Among::Gates | Among::Measured(_), _) | (_, Sentence::Reading(_)) => {}
        (_, Sentence::Rule(place)) => {
            let rule = &file.rules[place];
            match rule.when {
                Some(Trigger::Hit(..)) => words.extend(["it", "other"]),
                Some(Trigger::Cross(_)) => words.push("it"),
                _ => {}
            }
            words.extend(rule.then.iter().any(|it| matches!(it, Action::Add(_))).then_some("new"));
        }
    }
    match among {
        Among::Owners => {
            words.extend(["world"].into_iter().chain(file.scores.iter().map(|it| &*it.name)))
        }
        Among::Winners => words.extend(["survivor", ""]),
        _ => {}
    }
    words
}

fn things(file: &SceneFile, among: Among) -> Vec<Choice> {
    let suited = || Item::all(file).filter(|&item| among.suits(file, item));
    let names: Vec<_> = suited().filter_map(|item| naming::known(file, item)).collect();
    let mut families = BTreeMap::<_, usize>::new();
    if matches!(among, Among::Hitters | Among::Gates | Among::Removable | Among::Paintable) {
        for name in &names {
            let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
            *families.entry(stem).or_default() += usize::from(!stem.is_empty());
        }
    }
    let families = families.into_iter().filter(|family| family.1 > 1);
    let mut choices: Vec<_> =
        families.map(|(stem, _)| choice(&format!("{stem}*"), &format!("any {stem}…"))).collect();
    choices.extend(names.iter().take(MOST_THINGS).map(plain));

    let nameless: Vec<_> = suited().filter(|&item| naming::known(file, item).is_none()).collect();
    if nameless.len() <= MOST_NAMELESS_THINGS {
        choices.extend(nameless.into_iter().filter_map(|item| {
            let (Item::Ball(place) | Item::Line(place) | Item::Link(place) | Item::Part(place)) =
                item
            else {
                return None;
            };
            let label = format!("{} {}", naming::noun(file, item), place + 1);
            Some(Choice { label, answer: Answer::Item(item) })
        }));
    }
    choices
}
