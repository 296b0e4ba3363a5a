//! Checks a scene's scores, readings and rules.

use rustc_hash::FxHashSet;

use super::vocabulary::{BUILT_IN_NAMES, Context, Purpose, Vocabulary};
use super::{Deed, Formula, Piece, Reading, Rule, Script, Side, Variable, When, Who, holes};
use crate::formula::is_plain_name;
use crate::model::{Label, Laws, Range};
use crate::scene::build::{balls, trim};
use crate::scene::check::{Checked, Fault, fault, inside, number, required, tally, vector};
use crate::scene::format::{
    Action, BallEntry, Keep, ProgressEntry, ReadingEntry, RuleEntry, SceneFile, Trigger,
    check_picture_name,
};
use crate::scene::locate::Step::{Field, Item};
use crate::scene::values::Vector;

/// Those that have a word. The others are capitals and digits.
pub const KEYS: [&str; 6] = ["Left", "Right", "Up", "Down", "Space", "Enter"];

/// Of rules, of readings and of scores. Every hit is held against every rule.
const MOST_ENTRIES: usize = 1000;
const MOST_ACTIONS: usize = 100;
const LONGEST_TEXT: usize = 500;
/// Seconds between the turns of an `Every`.
const PERIOD: Range = Range::Between(0.001, 1e15);

/// `sliders` is where each of the file's stands.
pub fn compile(file: &mut SceneFile, laws: &Laws, sliders: Vec<f64>) -> Checked<Script> {
    inside(&[Field("progress")], check_progress(&file.progress))?;
    let (scores, progress) = (file.scores.clone(), file.progress.clone());
    let mut script = Script { sliders, scores, progress, ..Script::default() };
    let (readings, rules) = (file.readings.clone(), file.rules.clone());
    let plays_melody = |rule: &RuleEntry| rule.then.contains(&Action::Melody);
    if file.sound.has_music() && !rules.iter().any(plays_melody) {
        let when = When::Hit([Side::Anything; 2]);
        script.rules.push(implied("the music".to_owned(), when, Deed::Melody));
    }
    if file.sliders.is_empty() && readings.is_empty() && rules.is_empty() {
        return Ok(script);
    }
    let mut vocabulary = Vocabulary::of(file);
    let words = &mut vocabulary;
    for (place, entry) in readings.iter().enumerate() {
        script
            .readings
            .push(inside(&[Field("readings"), Item(place)], reading(entry, place, words))?);
    }
    let own = rules.iter().enumerate().map(|(place, entry)| {
        inside(&[Field("rules"), Item(place)], rule(entry, place, laws, words))
    });
    script.rules.splice(..0, own.collect::<Checked<Vec<_>>>()?);
    script.rules.extend(drives_in_time(words)?);
    let Vocabulary { things, minds_periods, minds_starts, .. } = vocabulary;
    Ok(Script { things, minds_periods, minds_starts, ..script })
}

impl SceneFile {
    /// Checks the numbers and the names of its sliders, scores and readings.
    pub(in crate::scene) fn check_variables(&self) -> Checked<()> {
        let lists = [
            ("sliders", self.sliders.iter().map(|it| &it.name).collect::<Vec<_>>()),
            ("scores", self.scores.iter().map(|it| &it.name).collect()),
            ("readings", self.readings.iter().map(|it| &it.name).collect()),
        ];
        let counts = lists.iter().map(|it| (it.0, it.1.len())).chain([("rules", self.rules.len())]);
        if let Some((list, _)) = counts.skip(1).find(|it| it.1 > MOST_ENTRIES) {
            return Err(fault(list, format!("may have only {MOST_ENTRIES} entries")));
        }
        let mut taken = FxHashSet::default();
        for (list, names) in lists {
            for (place, name) in names.into_iter().enumerate() {
                let rule = match name.as_str() {
                    "" if list == "sliders" => continue,
                    "" => "is missing".to_owned(),
                    _ if BUILT_IN_NAMES.contains(&name.as_str()) && list != "readings" => {
                        format!("cannot be {name:?}, which has a meaning of its own")
                    }
                    _ if !is_plain_name(name) && list != "readings" => {
                        format!("must be one word of letters, digits and _, but it is {name:?}")
                    }
                    _ if !taken.insert(name) => {
                        format!("must be unique, but {name:?} is used twice")
                    }
                    _ => continue,
                };
                return inside(&[Field(list), Item(place)], Err(fault("name", rule)));
            }
        }
        self.scores.iter().enumerate().try_for_each(|(place, score)| {
            inside(&[Field("scores"), Item(place)], number("value", score.value, Range::Any))
                .map(drop)
        })
    }
}

fn check_progress(progress: &ProgressEntry) -> Checked<()> {
    number("elapsed", progress.elapsed, Range::NotNegative)?;
    number("text_age", progress.text_age, Range::NotNegative)?;
    progress.starts.iter().try_for_each(|start| vector("starts", start.pos).map(drop))?;
    tally("notes", progress.notes, 0.0).and(tally("draws", progress.draws, 0.0)).map(drop)
}

fn implied(title: String, when: When, deed: Deed) -> Rule {
    Rule { entry: RuleEntry::default(), title, when, only_if: None, then: vec![deed] }
}

/// A slider's formula that mentions the time goes on acting.
fn drives_in_time(words: &mut Vocabulary) -> Checked<Vec<Rule>> {
    let (mut rules, context) = (Vec::new(), &Context::default());
    for (slider, entry) in words.file().sliders.clone().into_iter().enumerate() {
        for (place, drive) in entry.drives.iter().enumerate().filter(|it| !it.1.formula.is_empty())
        {
            let path = [Field("sliders"), Item(slider), Field("drives"), Item(place)];
            let formula = inside(&path, formula("formula", &drive.formula, context, words))?;
            if formula.variables().iter().any(|it| matches!(it, Variable::Time)) {
                let target = words.number(&drive.target, Purpose::Set, context);
                let (who, property) = inside(&path, target.map_err(about("target")))?;
                let title = format!("the formula for {}", drive.target);
                rules.push(implied(title, When::Tick, Deed::Set(who, property, formula)));
            }
        }
    }
    Ok(rules)
}

fn about(field: &'static str) -> impl Fn(String) -> Fault {
    move |cause| fault(field, format!("is wrong: {cause}"))
}

fn formula(
    field: &'static str,
    text: &str,
    context: &Context,
    words: &mut Vocabulary,
) -> Checked<Formula> {
    words.formula(text, context).map_err(|cause| fault(field, cause))
}

fn reading(entry: &ReadingEntry, place: usize, words: &mut Vocabulary) -> Checked<Reading> {
    let mut context = Context { readings: place, ..Context::default() };
    let when = entry.when.as_ref().map(|it| when(it, &mut context, words)).transpose()?;
    let gathers = !matches!(entry.keep, Keep::First | Keep::Last);
    entry.taken.map(|taken| number("taken", taken, Range::Any)).transpose()?;
    Ok(Reading {
        entry: entry.clone(),
        formula: formula("formula", &entry.formula, &context, words)?,
        when: when.or(gathers.then_some(When::Tick)),
        keep: entry.keep,
    })
}

/// Also tells the `context` what such an event has.
fn when(trigger: &Trigger, context: &mut Context, words: &mut Vocabulary) -> Checked<When> {
    let when = match trigger {
        Trigger::Hit(first, second) => {
            context.parties = vec![first.clone(), second.clone()];
            let [first, second] = [first, second].map(|it| words.side(it).map_err(about("when")));
            When::Hit([first?, second?])
        }
        Trigger::Cross(gate) => {
            context.parties = vec!["*".to_owned()];
            When::Cross(words.gate(gate).map_err(about("when"))?)
        }
        Trigger::At(time) => When::At(number("when", *time, Range::NotNegative)?),
        Trigger::Every(period) => When::Every(number("when", *period, PERIOD)?),
        Trigger::Key(name) => When::Key { key: key(name)?, down: true },
        Trigger::KeyUp(name) => When::Key { key: key(name)?, down: false },
        Trigger::Formula(text) => When::Formula(formula("when", text, context, words)?),
    };
    context.has_event = true;
    Ok(when)
}

fn key(name: &str) -> Checked<Box<str>> {
    match (name.as_bytes(), KEYS.iter().find(|key| key.eq_ignore_ascii_case(name))) {
        (_, Some(&key)) => Ok(key.into()),
        ([letter], _) if letter.is_ascii_alphanumeric() => Ok(name.to_ascii_uppercase().into()),
        _ => Err(about("when")(format!(
            "{name:?} is no key; they are A to Z, 0 to 9, {}",
            KEYS.join(", ")
        ))),
    }
}

fn rule(entry: &RuleEntry, place: usize, laws: &Laws, words: &mut Vocabulary) -> Checked<Rule> {
    let RuleEntry { when: trigger, only_if, then, once: _, spent: _ } = entry;
    let mut context = Context { readings: usize::MAX, ..Context::default() };
    let when = when(required("when", trigger.as_ref())?, &mut context, words)?;
    let only_if = (!only_if.is_empty()).then(|| formula("only_if", only_if, &context, words));
    if then.len() > MOST_ACTIONS {
        return Err(fault("then", format!("may have only {MOST_ACTIONS} actions")));
    }
    let only_if = only_if.transpose()?;
    let deeds = then.iter().enumerate().map(|(place, action)| {
        let deed = deed(action, laws, &mut context, words);
        deed.map_err(|cause| Fault::new(vec![Field("then"), Item(place)], cause))
    });
    let then = deeds.collect::<Checked<_>>()?;
    Ok(Rule { entry: entry.clone(), title: format!("rule {}", place + 1), when, only_if, then })
}

fn deed(
    action: &Action,
    laws: &Laws,
    context: &mut Context,
    words: &mut Vocabulary,
) -> Result<Deed, String> {
    let formula = |text, words: &mut Vocabulary| {
        words.formula(text, context).map_err(|cause| format!("the formula {cause}"))
    };
    let object = |name: &str, words: &mut Vocabulary| match words.who(name, context)? {
        Who::Named(_) if name == "world" && words.side(name).is_err() => {
            Err("that cannot be done to the world".to_owned())
        }
        who => Ok(who),
    };
    Ok(match action {
        Action::Set(target, text) if target.contains('.') => {
            let (who, property) = words.number(target, Purpose::Set, context)?;
            if who == Who::World && target == "world.rate" {
                return Err("the rate cannot change in a run".to_owned());
            }
            Deed::Set(who, property, formula(text, words)?)
        }
        Action::Set(name, text) => Deed::SetScore(score(name, words)?, formula(text, words)?),
        Action::Score(name, text) => Deed::AddToScore(score(name, words)?, formula(text, words)?),
        Action::Remove(name) => Deed::Remove(object(name, words)?),
        Action::Paint(name, color) => Deed::Paint(object(name, words)?, color.0),
        Action::Hue(name, text) => Deed::Hue(object(name, words)?, formula(text, words)?),
        Action::Add(ball) => {
            context.has_new = true;
            addition(ball, laws, context, words.file()).map_err(|fault| fault.cause)?
        }
        Action::Show(text) => Deed::Show(pieces(text, context, words)?),
        Action::Note(note) => Deed::Note(note.0),
        Action::Melody => Deed::Melody,
        Action::End(name) if name.is_empty() => Deed::End(None),
        Action::End(name) => Deed::End(Some(object(name, words)?)),
    })
}

fn score(name: &str, words: &Vocabulary) -> Result<usize, String> {
    words.file().scores.iter().position(|score| score.name == name).ok_or_else(|| {
        format!("no score is named `{name}`; list it as in scores: [(name: {name:?})]")
    })
}

fn addition(entry: &BallEntry, laws: &Laws, context: &Context, file: &SceneFile) -> Checked<Deed> {
    if entry.pos.is_none() && context.parties.is_empty() {
        return Err(fault("pos", "is missing, which only a hit or a crossing can do without"));
    }
    entry.picture.iter().try_for_each(|name| check_picture_name(name, &file.pictures))?;
    let placed = BallEntry { pos: entry.pos.or(Some(Vector::default())), ..entry.clone() };
    let color = entry.color.map(|color| color.0);
    Ok(Deed::Add {
        ball: Box::new(balls::repeated_ball(&placed, laws)?),
        label: Label { name: None, color, trim: trim::of_ball(entry)? },
        has_place: entry.pos.is_some(),
    })
}

fn pieces(text: &str, context: &Context, words: &mut Vocabulary) -> Result<Vec<Piece>, String> {
    if text.chars().count() > LONGEST_TEXT {
        return Err(format!("a text may have only {LONGEST_TEXT} characters"));
    }
    let (mut pieces, mut done) = (Vec::new(), 0);
    for hole in holes(text) {
        pieces.push(Piece::Words(text[done..hole.start - 1].into()));
        done = hole.end + 1;
        pieces.push(match text[hole].trim() {
            name @ ("it" | "other" | "new" | "survivor") => Piece::Name(words.who(name, context)?),
            inside => Piece::Number(
                words.formula(inside, context).map_err(|cause| format!("the formula {cause}"))?,
            ),
        });
    }
    pieces.push(Piece::Words(text[done..].into()));
    Ok(pieces)
}
