//! Sliders, readings and rules refer to things by name. These edits keep such references whole.

use super::assign::name_in;
use super::format::{Action, DriveEntry, ReadingEntry, RuleEntry, SceneFile, Trigger};
use super::script::{answers_to, holes};
use crate::formula::{Formula, Mention, quoted};

/// Is shown each name, and may give another for it.
type Visitor<'a> = &'a mut dyn FnMut(&str) -> Option<String>;

impl SceneFile {
    /// Changes each name of an object, a slider or a score to what `new_name` gives for it, if that
    /// gives anything.
    pub fn redirect_formulas(&mut self, new_name: Visitor) {
        self.sliders.iter_mut().flat_map(|it| &mut it.drives).for_each(|it| in_drive(it, new_name));
        self.readings.iter_mut().for_each(|reading| in_reading(reading, new_name));
        for rule in &mut self.rules {
            in_condition(rule, new_name);
            rule.then.iter_mut().for_each(|action| in_action(action, new_name));
        }
        self.sweep.vary.iter_mut().for_each(|vary| in_target(&mut vary.name, new_name));
        self.progress.starts.iter_mut().for_each(|start| in_name(&mut start.name, new_name));
    }

    /// Drops whatever cannot do without the objects, sliders or scores that are gone.
    pub fn forget_in_formulas(&mut self, is_gone: &dyn Fn(&str) -> bool) {
        let mut lost: Vec<String> = Vec::new();
        let objects: Vec<_> = self.names().map(str::to_owned).collect();
        let gone = self.progress.gone.clone();
        let is_spent = |pattern: &str| {
            pattern.len() > 1
                && pattern.ends_with('*')
                && !objects.iter().chain(&gone).any(|name| answers_to(name, pattern))
        };
        let needs = |lost: &[String], visit: &mut dyn FnMut(Visitor)| {
            let mut needs = false;
            visit(&mut |name| {
                needs |= is_gone(name) || is_spent(name) || lost.iter().any(|it| it == name);
                None
            });
            needs
        };
        self.sliders.retain_mut(|slider| {
            slider.drives.retain_mut(|drive| !needs(&lost, &mut |it| in_drive(drive, it)));
            if slider.value.is_none()
                && slider.drives.first().is_none_or(|it| !it.formula.is_empty())
            {
                // Its place was that of a target.
                slider.value = slider.min;
            }
            !slider.drives.is_empty() || !slider.name.is_empty()
        });
        self.readings.retain_mut(|reading| {
            let goes = needs(&lost, &mut |it| in_reading(reading, it));
            lost.extend(goes.then(|| reading.name.clone()));
            !goes
        });
        self.rules.retain_mut(|rule| {
            let had_actions = !rule.then.is_empty();
            rule.then.retain_mut(|action| !needs(&lost, &mut |it| in_action(action, it)));
            had_actions != rule.then.is_empty() && !needs(&lost, &mut |it| in_condition(rule, it))
        });
        self.sweep.vary.retain_mut(|vary| !needs(&lost, &mut |it| in_target(&mut vary.name, it)));
        if lost.contains(&self.sweep.reading) {
            self.sweep.reading.clear();
        }
    }

    /// Those of its objects.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let balls = self.balls.iter().map(|it| &it.name);
        let lines = self.lines.iter().map(|it| &it.name);
        let links = self.links.iter().map(|it| it.name());
        let parts = self.parts.iter().map(|it| it.name());
        let all = balls.chain(lines).chain(links).chain(parts).filter_map(Option::as_deref);
        all.chain(self.player.as_ref().map(|_| "player"))
    }
}

fn in_drive(drive: &mut DriveEntry, visit: Visitor) {
    in_target(&mut drive.target, visit);
    in_formula(&mut drive.formula, visit);
}

fn in_reading(reading: &mut ReadingEntry, visit: Visitor) {
    reading.when.iter_mut().for_each(|trigger| in_trigger(trigger, visit));
    in_formula(&mut reading.formula, visit);
}

fn in_condition(rule: &mut RuleEntry, visit: Visitor) {
    rule.when.iter_mut().for_each(|trigger| in_trigger(trigger, visit));
    in_formula(&mut rule.only_if, visit);
}

fn in_trigger(trigger: &mut Trigger, visit: Visitor) {
    match trigger {
        Trigger::Hit(first, second) => {
            [first, second].into_iter().for_each(|it| in_name(it, visit))
        }
        Trigger::Cross(gate) => in_name(gate, visit),
        Trigger::Formula(formula) => in_formula(formula, visit),
        Trigger::At(_) | Trigger::Every(_) | Trigger::Key(_) | Trigger::KeyUp(_) => {}
    }
}

fn in_action(action: &mut Action, visit: Visitor) {
    match action {
        Action::Set(target, formula) => {
            in_target(target, visit);
            in_formula(formula, visit);
        }
        Action::Hue(name, formula) | Action::Score(name, formula) => {
            in_name(name, visit);
            in_formula(formula, visit);
        }
        Action::Remove(name) | Action::Paint(name, _) | Action::End(name) => in_name(name, visit),
        Action::Show(text) => {
            for hole in holes(text).collect::<Vec<_>>().into_iter().rev() {
                let mut formula = text[hole.clone()].to_owned();
                in_formula(&mut formula, visit);
                text.replace_range(hole, &formula);
            }
        }
        Action::Add(_) | Action::Note(_) | Action::Melody => {}
    }
}

fn in_name(name: &mut String, visit: Visitor) {
    if let Some(new) = visit(name) {
        *name = new;
    }
}

/// `NAME.FIELD`, or the name of a slider or a score.
fn in_target(target: &mut String, visit: Visitor) {
    let owner = name_in(target).unwrap_or(target);
    if let Some(new) = visit(owner) {
        target.replace_range(..owner.len(), &new);
    }
}

fn in_formula(text: &mut String, visit: Visitor) {
    let Ok(formula) = Formula::parse(text) else { return };
    let mut mentions = formula.variables();
    mentions.sort_by_key(|mention| mention.span.start);
    for Mention { path, span } in mentions.into_iter().rev() {
        let owner = name_in(path).unwrap_or(path);
        if let Some(new) = visit(owner) {
            text.replace_range(span.clone(), &[&quoted(&new), &path[owner.len()..]].concat());
        }
    }
}
