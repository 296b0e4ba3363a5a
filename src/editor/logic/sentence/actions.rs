//! A rule: when, on what condition, and what is then done.

use glam::DVec2;

use super::speaker::{Among, Kind, Speaker, spoken};
use super::triggers::{subject_of, trigger};
use crate::editor::logic::naming::{self, mentions, replaced};
use crate::editor::logic::quantities::Of;
use crate::editor::outline::bounds_at_start;
use crate::editor::{Item, names};
use crate::formula::quoted;
use crate::model::Pitch;
use crate::rounding::Decimals;
use crate::scene::assign::name_in;
use crate::scene::{
    Action, BallEntry, HexColor, NoteName, RuleEntry, SceneFile, ScoreEntry, Trigger, Vector,
};

/// Each kind of action as its sentence has it, and as a menu does.
pub const VERBS: [(&str, &str); 10] = [
    ("set", "set a number"),
    ("remove", "remove something"),
    ("paint", "paint something"),
    ("give a hue", "colour something by a formula"),
    ("add a ball", "add a ball"),
    ("add", "add to a score"),
    ("show", "show a text"),
    ("play", "play a note"),
    ("play the melody's next note", "play the melody's next note"),
    ("end the run", "end the run"),
];
/// In place of a verb, this takes its action out.
pub const NOTHING: &str = "do nothing";
/// And this gives the rule a condition.
pub const CONDITION: &str = "only if…";
const MIDDLE_C: Pitch = Pitch(60);
const USUAL_PAINT: HexColor = HexColor([0xe4, 0x57, 0x2e]);
/// What a thing's first action sets, of those that it has.
const USUAL_FIELDS: [&str; 6] = ["radius", "gravity.y", "spin", "length", "rate", "speed"];
/// A rule has no use for these.
const BOOKKEEPING: [&str; 8] =
    ["machine", "group", "number", "numbers_used", "seed", "tries", "emitted", "elapsed"];

pub fn rule(rule: &mut RuleEntry, speaker: &mut Speaker) -> Result<(), String> {
    let before = rule.when.clone();
    speaker.new_line();
    speaker.say("When");
    if let Some(file) = trigger(&mut rule.when, None, speaker)? {
        return rebind(rule, before, file);
    }
    if !rule.only_if.is_empty() {
        speaker.new_line();
        speaker.say("but only if");
        speaker.text(Kind::Formula, &mut rule.only_if);
    }
    for place in 0..rule.then.len() {
        speaker.new_line();
        if place > 0 {
            speaker.say("and");
        }
        match speaker.blank(Kind::Verb, VERBS[verb_of(&rule.then[place])].0) {
            Some((word, _)) if word == NOTHING => {
                rule.then.remove(place);
                return Ok(());
            }
            Some((word, file)) if word != VERBS[verb_of(&rule.then[place])].0 => {
                rule.then[place] = usual(&word, rule, file)?;
            }
            _ => action(&mut rule.then[place], rule.when.as_ref(), speaker)?,
        }
    }
    speaker.new_line();
    match speaker.blank(Kind::NextVerb, if rule.then.is_empty() { "do…" } else { "and…" }) {
        Some((word, _)) if word == CONDITION => rule.only_if = "time > 0".to_owned(),
        Some((word, file)) => rule.then.push(usual(&word, rule, file)?),
        None => {}
    }
    if !matches!(rule.when, Some(Trigger::At(_))) {
        let once = speaker.one_of(&["each time", "only once"], rule.once.into());
        rule.once = once.map_or(rule.once, |place| place == 1);
    }
    Ok(())
}

fn verb_of(action: &Action) -> usize {
    match action {
        Action::Set(..) => 0,
        Action::Remove(_) => 1,
        Action::Paint(..) => 2,
        Action::Hue(..) => 3,
        Action::Add(_) => 4,
        Action::Score(..) => 5,
        Action::Show(_) => 6,
        Action::Note(_) => 7,
        Action::Melody => 8,
        Action::End(_) => 9,
    }
}

/// All of an action that follows its verb.
fn action(
    action: &mut Action,
    when: Option<&Trigger>,
    speaker: &mut Speaker,
) -> Result<(), String> {
    match action {
        Action::Set(target, formula) => set(target, formula, when, speaker),
        Action::Remove(thing) => _ = speaker.thing(Among::Removable, thing),
        Action::Paint(thing, color) => {
            speaker.thing(Among::Paintable, thing);
            let [red, green, blue] = color.0;
            if let Some((word, _)) =
                speaker.blank(Kind::Color, &format!("#{red:02x}{green:02x}{blue:02x}"))
            {
                *color = word.try_into()?;
            }
        }
        Action::Hue(thing, formula) => {
            speaker.say("to");
            speaker.thing(Among::Paintable, thing);
            speaker.say("of");
            speaker.text(Kind::Formula, formula);
        }
        Action::Add(ball) => new_ball(ball, when, speaker)?,
        Action::Score(score, formula) => {
            speaker.text(Kind::Formula, formula);
            speaker.say("to");
            if let Some((word, file)) = speaker.blank(Kind::Score, score) {
                *score = if word.is_empty() { add_score(file) } else { word };
            }
        }
        Action::Show(text) => speaker.text(Kind::Text, text),
        Action::Note(note) => {
            if let Some((word, _)) = speaker.blank(Kind::Note, &note.0.to_string()) {
                *note = word.try_into()?;
            }
        }
        Action::Melody => {}
        Action::End(winner) => {
            speaker.say("won by");
            speaker.thing(Among::Winners, winner);
        }
    }
    Ok(())
}

fn set(target: &mut String, formula: &mut String, when: Option<&Trigger>, speaker: &mut Speaker) {
    let (owner, field) = halves_of(target);
    let mut new = None;
    if let Some(field) = &field {
        new =
            speaker.blank(Kind::Field(owner.clone()), field).map(|it| (owner.clone(), Some(it.0)));
        speaker.say("of");
    }
    if let Some((owner, file)) = speaker.blank(Kind::Thing(Among::Owners), spoken(&owner)) {
        let field = field_of(&owner, field.as_deref(), when, file);
        new = Some((owner, field));
    }
    speaker.say("to");
    speaker.text(Kind::Formula, formula);
    if let Some((owner, field)) = new {
        aim(target, formula, &owner, field.as_deref());
    }
}

/// The owner and the field. A score has no field.
fn halves_of(target: &str) -> (String, Option<String>) {
    let owner = name_in(target).unwrap_or(target);
    (owner.to_owned(), target.get(owner.len() + 1..).map(str::to_owned))
}

/// Gives a `Set` another target, in its formula too.
fn aim(target: &mut String, formula: &mut String, owner: &str, field: Option<&str>) {
    let path = |owner: &str, field: Option<&str>| {
        field.map_or(owner.to_owned(), |it| format!("{owner}.{it}"))
    };
    let (old_owner, old_field) = halves_of(target);
    *formula = replaced(
        formula,
        &path(&quoted(&old_owner), old_field.as_deref()),
        &path(&quoted(owner), field),
    );
    *target = path(owner, field);
}

/// The `wanted` number if the owner has it, and else one that it has.
fn field_of(
    owner: &str,
    wanted: Option<&str>,
    when: Option<&Trigger>,
    file: &SceneFile,
) -> Option<String> {
    let all = numbers_for(owner, when, file);
    let usual =
        wanted.into_iter().chain(USUAL_FIELDS).find(|field| all.iter().any(|it| it == field));
    usual.map(str::to_owned).or(all.into_iter().next())
}

/// The numbers that a rule can set of what it calls `owner`.
pub fn numbers_for(owner: &str, when: Option<&Trigger>, file: &SceneFile) -> Vec<String> {
    let pattern = match (owner, when) {
        _ if file.scores.iter().any(|score| score.name == owner) => return Vec::new(),
        ("it", Some(Trigger::Hit(party, _))) | ("other", Some(Trigger::Hit(_, party))) => party,
        _ => owner,
    };
    let start = pattern.strip_suffix('*').filter(|start| !start.is_empty());
    let mut names = Item::all(file).filter_map(|item| names::name_of(file, item));
    let name = start.and_then(|start| names.find(|name| name.starts_with(start)));
    let mut numbers = file.numbers_of(name.unwrap_or(pattern));
    let item = names::find(file, name.unwrap_or(pattern));
    if numbers.is_empty() && item.is_none() {
        let (name, pos) = (Some("ball".to_owned()), Some(Vector::default()));
        let balls = vec![BallEntry { name, pos, ..BallEntry::default() }];
        numbers = SceneFile { balls, ..SceneFile::default() }.numbers_of("ball");
    }
    let mut fields: Vec<_> = numbers.into_iter().map(|number| number.0).collect();
    // A run has these, though a file may leave them out or has them as switches: 0 is off.
    let implied: &[_] = match item {
        Some(Item::Link(place)) if file.links[place].clone().length_mut().is_some() => &["length"],
        _ if fields.iter().any(|it| it == "inertia") => &["bounce", "friction", "fixed", "solid"],
        _ if fields.iter().any(|it| it == "thickness") => &["bounce", "friction", "one_way"],
        _ => &[],
    };
    fields.retain(|it| !BOOKKEEPING.contains(&it.as_str()) && !implied.contains(&it.as_str()));
    fields.retain(|it| (owner, it.as_str()) != ("world", "rate"));
    fields.extend(implied.iter().map(|&it| it.to_owned()));
    fields
}

fn new_ball(
    ball: &mut BallEntry,
    when: Option<&Trigger>,
    speaker: &mut Speaker,
) -> Result<(), String> {
    const PLACES: &[&str] = &["where it happens", "at"];
    if !has_place(when) {
        speaker.say("at");
    } else if let Some((word, file)) =
        speaker.blank(Kind::OneOf(PLACES), PLACES[usize::from(ball.pos.is_some())])
    {
        ball.pos = (word == PLACES[1]).then(|| ball.pos.unwrap_or(middle_of(file)));
    }
    if let Some(Vector(pos)) = &mut ball.pos {
        speaker.number(&mut pos.x).and(speaker.number(&mut pos.y))?;
    }
    speaker.new_line();
    speaker.say("of radius");
    speaker.number(&mut ball.radius)?;
    speaker.say("and mass");
    speaker.number(&mut ball.mass)?;
    speaker.new_line();
    speaker.say("with velocity");
    speaker.number(&mut ball.vel.0.x).and(speaker.number(&mut ball.vel.0.y))
}

/// Such an event also has an `it`.
fn has_place(when: Option<&Trigger>) -> bool {
    matches!(when, Some(Trigger::Hit(..) | Trigger::Cross(_)))
}

fn middle_of(file: &SceneFile) -> Vector {
    let walls = file.world.walls.map(|it| (it.min.0 + it.max.0) / 2.0);
    let middle =
        walls.or_else(|| Some(bounds_at_start(file, |_| true)?.center())).unwrap_or(DVec2::ZERO);
    Vector(Decimals::resolving(middle.length().max(f64::MIN_POSITIVE) / 10.0).round_both(middle))
}

pub fn add_score(file: &mut SceneFile) -> String {
    let name = naming::fresh(file, "score");
    let label = crate::format::sentence(&name.replace("score", "score ")).trim_end().to_owned();
    file.scores.push(ScoreEntry { name: name.clone(), label, ..ScoreEntry::default() });
    name
}

/// A valid action with this verb.
fn usual(word: &str, rule: &RuleEntry, file: &mut SceneFile) -> Result<Action, String> {
    let when = rule.when.as_ref();
    let thing = |among: Among, file: &mut SceneFile| match has_place(when) {
        true => Ok("it".to_owned()),
        false => among.name_one(file),
    };
    Ok(match VERBS.iter().position(|verb| verb.0 == word) {
        Some(0) => {
            let owner = if has_place(when) { "it" } else { "world" };
            let target =
                format!("{owner}.{}", field_of(owner, None, when, file).unwrap_or_default());
            Action::Set(target.clone(), format!("{target} * 1.1"))
        }
        Some(1) => Action::Remove(thing(Among::Removable, file)?),
        Some(2) => Action::Paint(thing(Among::Paintable, file)?, USUAL_PAINT),
        Some(3) => Action::Hue(thing(Among::Paintable, file)?, "60 * time".to_owned()),
        Some(4) => {
            let model = file.balls.last().cloned().unwrap_or_default();
            let (radius, mass, pos) =
                (model.radius, model.mass, (!has_place(when)).then(|| middle_of(file)));
            Action::Add(Box::new(BallEntry { pos, radius, mass, ..BallEntry::default() }))
        }
        Some(5) => {
            let first = file.scores.first().map(|score| score.name.clone());
            Action::Score(first.unwrap_or_else(|| add_score(file)), "1".to_owned())
        }
        Some(6) => Action::Show("At {time} s".to_owned()),
        Some(7) => Action::Note(NoteName(MIDDLE_C)),
        Some(8) => Action::Melody,
        _ => Action::End(if has_place(when) { "it" } else { "" }.to_owned()),
    })
}

/// After a change of its event, names what a rule can no longer call `it` or `other`, and sets
/// only numbers that those have.
fn rebind(
    rule: &mut RuleEntry,
    before: Option<Trigger>,
    file: &mut SceneFile,
) -> Result<(), String> {
    let is_offered = |action: &Action| {
        let Action::Set(target, _) = action else { return false };
        let (owner, field) = halves_of(target);
        field.is_some_and(|field| numbers_for(&owner, before.as_ref(), file).contains(&field))
    };
    let offered: Vec<_> = rule.then.iter().map(is_offered).collect();
    let mut lost = Vec::new();
    if !matches!(rule.when, Some(Trigger::Hit(..))) {
        let other =
            if let Some(Trigger::Hit(_, other)) = &before { Some(other.clone()) } else { None };
        lost.push(("other", other));
    }
    if !has_place(rule.when.as_ref()) {
        lost.push(("it", before.as_ref().and_then(subject_of)));
        for action in &mut rule.then {
            if let Action::Add(ball) = action {
                ball.pos = ball.pos.or(Some(middle_of(file)));
            }
        }
    }
    for (pronoun, name) in lost {
        let mut name = name.filter(|name| names::find(file, name).is_some());
        for (text, is_formula) in texts_of(rule).filter(|text| mentions(text.0, pronoun)) {
            let name = match &name {
                Some(name) => name,
                None => name.insert(Of::Mover.name_one(file, None)?),
            };
            *text = replaced(text, pronoun, &if is_formula { quoted(name) } else { name.into() });
        }
    }
    if !matches!(rule.when, Some(Trigger::Hit(..))) {
        texts_of(rule).for_each(|(text, _)| *text = replaced(text, "impulse", "1"));
    }
    for (action, was_offered) in rule.then.iter_mut().zip(offered) {
        if let (Action::Set(target, formula), true) = (action, was_offered) {
            let (owner, field) = halves_of(target);
            let field = field_of(&owner, field.as_deref(), rule.when.as_ref(), file);
            aim(target, formula, &owner, field.as_deref());
        }
    }
    Ok(())
}

/// The names and formulas in a rule's actions and its condition, and whether each is a formula.
fn texts_of(rule: &mut RuleEntry) -> impl Iterator<Item = (&mut String, bool)> {
    let of_actions = rule.then.iter_mut().flat_map(|action| match action {
        Action::Set(name, formula) | Action::Hue(name, formula) => {
            vec![(name, false), (formula, true)]
        }
        Action::Remove(name) | Action::Paint(name, _) | Action::End(name) => vec![(name, false)],
        Action::Score(_, formula) => vec![(formula, true)],
        Action::Add(_) | Action::Show(_) | Action::Note(_) | Action::Melody => Vec::new(),
    });
    of_actions.chain([(&mut rule.only_if, true)])
}
