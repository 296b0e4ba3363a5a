//! Rules and readings that are often wanted, each made with one click. They are about the
//! `selected` object if that suits, and else about another that does.

use super::knob::{Aspect, Knob};
use super::naming;
use super::quantities::{self, HIGHEST, Of, Quantity};
use super::sentence::{Among, Sentence, add_score};
use crate::editor::Item;
use crate::editor::geometry::line_of;
use crate::formula::quoted;
use crate::scene::{Action, ReadingEntry, RuleEntry, SceneFile, Trigger};

pub struct Starter {
    pub name: &'static str,
    pub help: &'static str,
    pub add: fn(&mut SceneFile, selected: Option<Item>) -> Result<Sentence, String>,
}

/// In seconds.
const START_DELAY: f64 = 3.0;

pub const RULES: &[Starter] = &[
    Starter {
        name: "Grow with each hit",
        help: "A ball gets a twentieth larger whenever it hits anything.",
        add: |file, selected| {
            let is_ball = |item: &Item| matches!(item, Item::Ball(_));
            let ball = selected.filter(is_ball).or(Item::all(file).find(is_ball));
            let ball = naming::ensure(file, ball.ok_or("the scene has no single ball")?)?;
            rule(file, hit(ball), Action::Set("it.radius".into(), "it.radius * 1.05".into()))
        },
    },
    Starter {
        name: "Break when hit",
        help: "A line or a shape goes when anything hits it.",
        add: |file, selected| {
            let line = barrier(file, selected)?;
            rule(file, hit(line), Action::Remove("it".into()))
        },
    },
    Starter {
        name: "Start gate",
        help: "A line holds the balls back for three seconds.",
        add: |file, selected| {
            let line = barrier(file, selected)?;
            rule(file, Trigger::At(START_DELAY), Action::Remove(line))
        },
    },
    Starter {
        name: "Score at a gate",
        help: "A point for each ball that crosses a counter, a finish line or a drain.",
        add: |file, selected| {
            let (gate, score) = (Of::Gate.name_one(file, selected)?, add_score(file));
            rule(file, Trigger::Cross(gate), Action::Score(score, "1".into()))
        },
    },
    Starter {
        name: "First across wins",
        help: "The run ends when a ball crosses a finish line.",
        add: |file, selected| {
            let gate = Of::Gate.name_one(file, selected)?;
            rule(file, Trigger::Cross(gate), Action::End("it".into()))
        },
    },
    Starter {
        name: "Something else",
        help: "A rule that does nothing yet.",
        add: |file, selected| {
            let hitter = selected.filter(|&item| Among::Hitters.suits(file, item));
            let hitter = hitter.map_or(Ok("*".to_owned()), |item| naming::ensure(file, item))?;
            file.rules.push(RuleEntry { when: Some(hit(hitter)), ..RuleEntry::default() });
            Ok(Sentence::Rule(file.rules.len() - 1))
        },
    },
];

pub const READINGS: &[Starter] = &[
    Starter {
        name: "Range",
        help: "How far a ball has gone along x when it first hits something.",
        add: |file, selected| reading(file, selected, "range", "moved.x", Some(hit)),
    },
    Starter {
        name: "Time of flight",
        help: "The time at which a ball first hits something.",
        add: |file, selected| reading(file, selected, "flight", "time", Some(hit)),
    },
    Starter {
        name: "Greatest height",
        help: "How far a ball has risen when it turns to fall.",
        add: |file, selected| {
            let top = |name: String| Trigger::Formula(format!("{}{HIGHEST}", quoted(&name)));
            reading(file, selected, "height", "moved.y", Some(top))
        },
    },
    Starter {
        name: "Period",
        help: "The time of one swing there and back.",
        add: |file, selected| reading(file, selected, "period", "period", None),
    },
    Starter {
        name: "Acceleration",
        help: "Along x, just after the start.",
        add: |file, selected| reading(file, selected, "acceleration", "acc.x", None),
    },
    Starter {
        name: "Speed at a gate",
        help: "The speed of a ball as it crosses a counter or a finish line.",
        add: |file, selected| {
            let when = Some(Trigger::Cross(Of::Gate.name_one(file, selected)?));
            let sentence = reading(file, selected, "speed", "speed", None)?;
            file.readings.last_mut().into_iter().for_each(|it| it.when.clone_from(&when));
            Ok(sentence)
        },
    },
    Starter {
        name: "Something else",
        help: "Any quantity or formula, at any event.",
        add: |file, selected| match Item::all(file).any(|item| Of::Mover.suits(file, item)) {
            true => reading(file, selected, "speed", "speed", None),
            false => reading(file, selected, "total_kinetic", "world.kinetic", None),
        },
    },
];

fn hit(name: String) -> Trigger {
    Trigger::Hit(name, "*".to_owned())
}

/// The name of a line or a shape. The one drawn last is the likeliest.
fn barrier(file: &mut SceneFile, selected: Option<Item>) -> Result<String, String> {
    let is_barrier = |item: &Item| line_of(file, *item).is_some();
    let last_line = file.lines.len().checked_sub(1).map(Item::Line);
    let found = selected.filter(is_barrier).or(last_line).or(Item::all(file).find(is_barrier));
    naming::ensure(file, found.ok_or("the scene has no line or shape")?)
}

fn rule(file: &mut SceneFile, when: Trigger, action: Action) -> Result<Sentence, String> {
    file.rules.push(RuleEntry { when: Some(when), then: vec![action], ..RuleEntry::default() });
    Ok(Sentence::Rule(file.rules.len() - 1))
}

/// `when` makes its event from the name of what it is about.
fn reading(
    file: &mut SceneFile,
    selected: Option<Item>,
    name: &str,
    quantity: &str,
    when: Option<fn(String) -> Trigger>,
) -> Result<Sentence, String> {
    let when = when.map(|when| Of::Mover.name_one(file, selected).map(when)).transpose()?;
    let mut entry = ReadingEntry { name: naming::fresh(file, name), when, ..<_>::default() };
    Quantity::with(quantity).ok_or("that cannot be measured")?.apply(file, &mut entry, selected)?;
    file.readings.push(entry);
    Ok(Sentence::Reading(file.readings.len() - 1))
}

impl Knob {
    /// Adds a reading of its value at the end of the run.
    pub fn take_reading(&self, file: &mut SceneFile) -> Result<Sentence, String> {
        let target = self.prepare(file)?;
        let owner = quoted(&target[..target.len() - self.field.len() - 1]);
        let [x, y] = ["x", "y"].map(|axis| format!("{owner}.{}.{axis}", self.field));
        let formula = match (self.aspect, self.field.as_str()) {
            (Aspect::Number, field) => format!("{owner}.{field}"),
            (Aspect::Size, "vel") => format!("{owner}.speed"),
            (Aspect::Size, _) => format!("hypot({x}, {y})"),
            (Aspect::Angle, "gravity") => format!("atan2({x}, -{y})"),
            (Aspect::Angle, _) => format!("atan2({y}, {x})"),
        };
        let name = quantities::recognise(&formula).map_or(self.label(), |it| it.0.name.to_owned());
        let (name, unit) = (naming::fresh(file, &name), self.unit.to_owned());
        file.readings.push(ReadingEntry { name, unit, formula, ..ReadingEntry::default() });
        Ok(Sentence::Reading(file.readings.len() - 1))
    }
}
