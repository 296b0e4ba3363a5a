//! Decides which rules fire, and in what order.

use prefetch_index::prefetch_index;

use super::notebook::Notebook;
use super::occasion::Occasion;
use super::scope::Scope;
use crate::formula::NoValue;
use crate::scene::script::{Formula, Rule, Script, When};
use crate::world::{Obstacle, World};

/// Rules may make each other's formulas true, so many times in a row within a tick.
const MOST_ROUNDS: usize = 32;
/// Actions on objects in one tick. It is ten for each hit of a gas of a hundred thousand.
const MOST_DEEDS: usize = 200_000;
/// So many firings take about as long as the memory does to answer.
const FIRINGS_AHEAD: usize = 3;

impl World {
    /// Each firing of the tick that has just run, in the order of the events and then of the rules.
    pub(super) fn rules_due(&self, notebook: Notebook) -> Vec<(usize, Occasion)> {
        let Notebook { hits: mut due, crossings, .. } = notebook;
        let hits = due.len();
        for (rule, when) in self.director.live_rules() {
            due.extend(self.occasions(when, &crossings).into_iter().map(|it| (rule, it)));
        }
        if due.len() > hits {
            due.sort_by(|a, b| a.1.time.total_cmp(&b.1.time).then(a.0.cmp(&b.0)));
        }
        due
    }

    /// Fires them, and then those whose formulas have come true. What that does to the energy is
    /// the rules' work.
    pub(super) fn fire_all(&mut self, mut due: Vec<(usize, Occasion)>) {
        let (script, ledger) = (self.director.script.clone(), self.ledger());
        let mut deeds = 0;
        self.director.cramped = 0;
        for round in 0.. {
            let mut firings = due.into_iter();
            while let Some((place, occasion)) = firings.next() {
                self.prefetch_parties(firings.as_slice());
                if deeds > MOST_DEEDS {
                    let cause =
                        format!("a tick has only {MOST_DEEDS} actions, and the rest are left out");
                    self.director.complain(&script.rules[place].title, self.time(), cause);
                    break;
                }
                deeds += self.fire(&script, place, occasion);
            }
            due = self.rules_come_true(&script);
            let Some(&(first, _)) = due.first() else { break };
            if round == MOST_ROUNDS {
                let cause = format!(
                    "rules keep setting each other off, and are stopped after {MOST_ROUNDS} rounds"
                );
                self.director.complain(&script.rules[first].title, self.time(), cause);
                break;
            }
        }
        let now = &mut self.engine.books_mut().ledger;
        now.rules += (now.edits - ledger.edits) + (now.sliders - ledger.sliders);
        (now.edits, now.sliders) = (ledger.edits, ledger.sliders);
    }

    /// Asks the memory early for the balls of the `coming` firings: first for where each is kept,
    /// and then for the ball. In a gas, waiting for them would be much of a rule's cost.
    fn prefetch_parties(&self, coming: &[(usize, Occasion)]) {
        let place_of = |ahead: usize| match coming.get(ahead)?.1.parties[0]? {
            Obstacle::Ball(ball) => self.cast.place_of(ball),
            _ => None,
        };
        place_of(2 * FIRINGS_AHEAD).inspect(|&it| prefetch_index(&self.cast.members, it));
        place_of(FIRINGS_AHEAD)
            .inspect(|&it| self.engine.objects().balls[self.cast.members[it].slot].prefetch());
    }

    fn rules_come_true(&mut self, script: &Script) -> Vec<(usize, Occasion)> {
        let mut due = Vec::new();
        for (place, rule) in script.rules.iter().enumerate() {
            if let When::Formula(formula) = &rule.when {
                let holds = self.condition(rule, formula, &Occasion::at(self.time()));
                let held = std::mem::replace(&mut self.director.rules[place].holds, holds);
                due.extend((holds && !held).then(|| (place, Occasion::at(self.time()))));
            }
        }
        due
    }

    /// A formula that is true from the start, or by an edit, has not become so.
    pub(in crate::world) fn review_formulas(&mut self) {
        let script = self.director.script.clone();
        let holds = |when: Option<&When>| matches!(when, Some(When::Formula(formula)) if self.holds(formula, self.time()));
        let rules = script.rules.iter().map(|rule| Some(&rule.when));
        let readings = script.readings.iter().map(|reading| reading.when.as_ref());
        let truths: Vec<_> = rules.chain(readings).map(holds).collect();
        let memories = self.director.rules.iter_mut().chain(&mut self.director.readings);
        memories.zip(truths).for_each(|(memory, holds)| memory.holds = holds);
    }

    fn condition(&mut self, rule: &Rule, formula: &Formula, occasion: &Occasion) -> bool {
        let value = Scope::new(self, self.time(), occasion).value(formula);
        if let Err(NoValue::Because(cause)) = &value {
            self.director.complain(&rule.title, self.time(), format!("its condition {cause}"));
        }
        value.is_ok_and(|value| value != 0.0)
    }

    /// Returns how many objects it has acted on.
    fn fire(&mut self, script: &Script, place: usize, occasion: Occasion) -> usize {
        let (rule, memory) = (&script.rules[place], &mut self.director.rules[place]);
        if memory.is_spent || self.director.story.ending.is_some() {
            return 0;
        }
        memory.is_spent = matches!(rule.when, When::At(_));
        let occasion = occasion.timed(memory, script.minds_periods);
        self.director.draws += 1;
        if rule.only_if.as_ref().is_some_and(|it| !self.condition(rule, it, &occasion)) {
            return 1;
        }
        self.director.rules[place].is_spent |= rule.entry.once;
        let (mut newcomer, mut count) = (None, 0);
        for deed in &rule.then {
            self.director.draws += 1;
            count += self.perform(deed, &occasion, &mut newcomer).unwrap_or_else(|failure| {
                if let NoValue::Because(cause) = failure {
                    let cause = format!("{cause}, so that action is left out");
                    self.director.complain(&rule.title, self.time(), cause);
                }
                1
            });
        }
        count
    }
}
