//! The clause that says when.

use super::speaker::{Among, Kind, Speaker};
use crate::editor::logic::quantities::{HIGHEST, LEFTMOST, Of, thing_and_field};
use crate::editor::names;
use crate::formula::quoted;
use crate::scene::{SceneFile, Trigger};

/// For a reading that waits for nothing.
pub const AT_THE_END: &str = "at the end";
/// Each kind of event as its sentence has it, and as a menu does.
pub const EVENTS: [(&str, &str); 7] = [
    ("hits", "something hits something"),
    ("a ball crosses", "a ball crosses a gate"),
    ("the time is", "a time has come"),
    ("another", "every so many seconds"),
    ("you press", "a key is pressed"),
    ("you let go of", "a key is let go"),
    ("this becomes true:", "a formula becomes true"),
];
/// The same for two formulas that are often wanted, with what follows the name in each.
pub const TURNS: [(&str, &str, &str); 2] = [
    ("is at its highest", "something is at its highest", HIGHEST),
    ("turns to the right", "something turns to the right", LEFTMOST),
];

/// Returns the scene if the event now has other parties. `about` is the name of a thing that
/// a new event may be about.
pub fn trigger<'a>(
    when: &mut Option<Trigger>,
    about: Option<String>,
    speaker: &mut Speaker<'a>,
) -> Result<Option<&'a mut SceneFile>, String> {
    let about = when.as_ref().and_then(subject_of).or(about);
    let event =
        |speaker: &mut Speaker<'a>, place: usize| speaker.blank(Kind::Event, EVENTS[place].0);
    let chosen;
    match when {
        None => chosen = speaker.blank(Kind::Event, AT_THE_END),
        Some(Trigger::Hit(first, second)) => {
            let changed = speaker.thing(Among::Hitters, first);
            chosen = event(speaker, 0);
            if let Some(file) = changed.or(speaker.thing(Among::Hitters, second)) {
                return Ok(Some(file));
            }
        }
        Some(Trigger::Cross(gate)) => {
            chosen = event(speaker, 1);
            speaker.thing(Among::Gates, gate);
        }
        Some(Trigger::At(time)) => {
            chosen = event(speaker, 2);
            speaker.number(time)?;
            speaker.say("s");
        }
        Some(Trigger::Every(period)) => {
            chosen = event(speaker, 3);
            speaker.number(period)?;
            speaker.say("s");
            speaker.say("have passed");
        }
        Some(Trigger::Key(key)) => {
            chosen = event(speaker, 4);
            speaker.text(Kind::Key, key);
        }
        Some(Trigger::KeyUp(key)) => {
            chosen = event(speaker, 5);
            speaker.text(Kind::Key, key);
        }
        Some(Trigger::Formula(formula)) => match turn_in(formula) {
            Some((name, turn)) => {
                if let Some((name, _)) =
                    speaker.blank(Kind::Thing(Among::Measured(Of::Mover)), &name)
                {
                    *formula = format!("{}{}", quoted(&name), TURNS[turn].2);
                }
                chosen = speaker.blank(Kind::Event, TURNS[turn].0);
            }
            None => {
                chosen = event(speaker, 6);
                speaker.text(Kind::Formula, formula);
            }
        },
    }
    let Some((word, file)) = chosen else { return Ok(None) };
    let new = usual(&word, about, when.as_ref(), file)?;
    if new.as_ref().map(kind_of) != when.as_ref().map(kind_of) {
        *when = new;
    }
    Ok(Some(file))
}

/// The name of the one thing that an event is about.
pub fn subject_of(trigger: &Trigger) -> Option<String> {
    match trigger {
        Trigger::Hit(name, _) if !name.ends_with('*') && name != "wall" => Some(name.clone()),
        Trigger::Formula(formula) => turn_in(formula).map(|turn| turn.0),
        _ => None,
    }
}

/// The name in a formula that is one of the [`TURNS`], and which that is.
fn turn_in(formula: &str) -> Option<(String, usize)> {
    let turn = TURNS.iter().position(|turn| formula.ends_with(turn.2))?;
    let (velocity, _comparison) = formula.rsplit_once(['<', '>'])?;
    Some((thing_and_field(velocity.trim_end())?.0, turn))
}

fn kind_of(trigger: &Trigger) -> impl PartialEq + use<> {
    let turn = if let Trigger::Formula(formula) = trigger { turn_in(formula) } else { None };
    (std::mem::discriminant(trigger), turn.map(|turn| turn.1))
}

/// A valid event of the kind that `word` stands for, with what can be kept of the `old` one.
fn usual(
    word: &str,
    about: Option<String>,
    old: Option<&Trigger>,
    file: &mut SceneFile,
) -> Result<Option<Trigger>, String> {
    let item = about.and_then(|name| names::find(file, &name));
    if let Some(turn) = TURNS.iter().find(|turn| turn.0 == word) {
        let name = Of::Mover.name_one(file, item)?;
        return Ok(Some(Trigger::Formula(format!("{}{}", quoted(&name), turn.2))));
    }
    let key = match old {
        Some(Trigger::Key(key) | Trigger::KeyUp(key)) => key.clone(),
        _ => "Enter".to_owned(),
    };
    let hitter = item.filter(|&item| Among::Hitters.suits(file, item));
    let hitter = hitter.and_then(|item| names::name_of(file, item)).unwrap_or("*").to_owned();
    Ok(Some(match EVENTS.iter().position(|event| event.0 == word) {
        None => return Ok(None),
        Some(0) => Trigger::Hit(hitter, "*".to_owned()),
        Some(1) => Trigger::Cross(Among::Gates.name_one(file)?),
        Some(2) => Trigger::At(1.0),
        Some(3) => Trigger::Every(1.0),
        Some(4) => Trigger::Key(key),
        Some(5) => Trigger::KeyUp(key),
        Some(_) => Trigger::Formula("time > 1".to_owned()),
    }))
}
