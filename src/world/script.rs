//! What a world's rules and readings remember, and which objects their names stand for.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::object::Object;
use super::story::{Cue, Ending, Message, Story, Tally, Winner};
use super::{Obstacle, World};
use crate::engine::{Handle, LineHandle, LinkHandle};
use crate::ids::BallId;
use crate::math::Vec2;
use crate::model::mixed;
use crate::scene::script::{Reading, Rule, Script, When};

/// More are not worth reading.
const MOST_COMPLAINTS: usize = 20;
/// Beyond so many balls and pairs, the times of their last events are forgotten.
const MOST_REMEMBERED: usize = 100_000;

#[derive(Clone, Debug, Default)]
pub struct Director {
    pub(super) script: Arc<Script>,
    /// For each of the script's things.
    pub(super) bound: Arc<Vec<Bound>>,
    pub(super) rules: Vec<Memory>,
    pub(super) readings: Vec<Memory>,
    pub story: Story,
    pub cues: Vec<Cue>,
    /// Those that the next tick to end will hand over.
    pub(super) coming_cues: Vec<Cue>,
    /// What the rules' clock showed at the start, which is not 0 in a saved moment.
    pub(super) elapsed: f64,
    pub(super) notes_played: u64,
    /// Counts the actions, so that each has random numbers of its own.
    pub(super) draws: u64,
    /// The balls that have had no room to grow in this tick.
    pub(super) cramped: usize,
}

/// The objects of one name or pattern.
#[derive(Clone, Debug, Default)]
pub struct Bound {
    pub objects: Vec<Object>,
    /// The balls among them, in order.
    pub balls: Vec<BallId>,
    /// Where the first of them was at the start.
    pub start: Option<Vec2>,
}

/// That of one rule or reading.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    /// Of a reading.
    pub value: Option<f64>,
    /// Whether a rule will never fire again.
    pub is_spent: bool,
    /// Whether its formula was true when it was last looked at.
    pub holds: bool,
    latest: FxHashMap<Likeness, f64>,
}

/// What two events of a rule have to share for the time between them to be a period: who takes
/// part, and for a crossing the direction.
pub type Likeness = ([Option<Obstacle>; 2], bool);

impl Memory {
    /// Notes an event, and returns the seconds since the last one like it.
    pub fn period(&mut self, likeness: Likeness, time: f64) -> Option<f64> {
        if self.latest.len() > MOST_REMEMBERED {
            self.latest.clear();
        }
        self.latest.insert(likeness, time).map(|before| time - before)
    }
}

impl Director {
    pub(super) fn is_idle(&self) -> bool {
        self.script.rules.is_empty() && self.script.readings.is_empty()
    }

    fn waits_for(&self, is_it: impl Fn(&When) -> bool) -> bool {
        self.live_rules().any(|(_, when)| is_it(when))
            || self.open_readings().any(|(_, when)| is_it(when))
    }

    pub fn minds_hits(&self) -> bool {
        self.waits_for(|when| matches!(when, When::Hit(_)))
    }

    pub fn minds_crossings(&self) -> bool {
        self.waits_for(|when| matches!(when, When::Cross(_)))
    }

    pub(super) fn live_rules(&self) -> impl Iterator<Item = (usize, &When)> {
        let all = self.script.rules.iter().map(|rule| &rule.when).enumerate();
        all.filter(|(place, _)| !self.rules[*place].is_spent)
    }

    /// The readings that an event can still change.
    pub(super) fn open_readings(&self) -> impl Iterator<Item = (usize, &When)> {
        let all = self.script.readings.iter().zip(&self.readings).enumerate();
        all.filter(|(_, (reading, memory))| reading.is_open(memory.value))
            .filter_map(|(place, (reading, _))| Some((place, reading.when.as_ref()?)))
    }

    /// Only the first about each `subject` is kept.
    pub(super) fn complain(&mut self, subject: &str, time: f64, cause: impl std::fmt::Display) {
        let complaints = &mut self.story.complaints;
        let is_said = |it: &String| it.strip_prefix(subject).is_some_and(|it| it.starts_with(','));
        if complaints.len() < MOST_COMPLAINTS && !complaints.iter().any(is_said) {
            complaints.push(format!("{subject}, at {time:.3} s: {cause}"));
        }
    }

    fn resume(&mut self, script: &Script) {
        let progress = &script.progress;
        (self.elapsed, self.notes_played) = (progress.elapsed, progress.notes as u64);
        self.draws = progress.draws as u64;
        let message = Message { text: progress.text.as_str().into(), time: -progress.text_age };
        self.story.message = Some(message).filter(|it| !it.text.is_empty());
        let (name, color) = (progress.winner.as_str().into(), progress.winner_color.map(|it| it.0));
        let winner = Some(Winner { name, color, ball: None }).filter(|it| !it.name.is_empty());
        self.story.ending = progress.ended.then_some(Ending { time: 0.0, winner });
    }
}

impl World {
    /// Takes the script of a new scene, or of one that has been edited. What is written as before
    /// keeps its memory.
    pub(super) fn adopt(&mut self, new: &Arc<Script>) {
        let director = &mut self.director;
        let old = director.script.clone();
        if old.progress != new.progress {
            director.resume(new);
        }
        let mut is_taken = vec![false; old.rules.len()];
        let rule = |rule: &Rule| {
            let was =
                (0..old.rules.len()).find(|&at| !is_taken[at] && old.rules[at].entry == rule.entry);
            was.inspect(|&was| is_taken[was] = true);
            let fresh = || Memory { is_spent: rule.entry.spent, ..Memory::default() };
            was.map_or_else(fresh, |was| director.rules[was].clone())
        };
        director.rules = new.rules.iter().map(rule).collect();
        let reading = |reading: &Reading| {
            let was = old.readings.iter().position(|it| it.entry == reading.entry);
            let fresh = || Memory { value: reading.entry.taken, ..Memory::default() };
            was.map_or_else(fresh, |was| director.readings[was].clone())
        };
        director.readings = new.readings.iter().map(reading).collect();
        let tallies = new.scores.iter().map(|score| {
            let was = old.scores.iter().position(|it| it.name == score.name);
            let now = |was: usize| director.story.scores[was].value;
            let value =
                was.map_or(score.value, |was| mixed(old.scores[was].value, score.value, now(was)));
            let label = if score.label.is_empty() { &score.name } else { &score.label };
            let label = (!score.hidden).then(|| label.as_str().into());
            Tally { name: score.name.as_str().into(), label, value }
        });
        director.story.scores = tallies.collect();
        self.readopt(new);
        self.review_formulas();
    }

    /// The same for a script that differs in its names alone.
    pub(super) fn readopt(&mut self, script: &Arc<Script>) {
        let director = &self.director;
        if (script.rules.len(), script.readings.len(), script.scores.len())
            != (director.rules.len(), director.readings.len(), director.story.scores.len())
        {
            return self.adopt(script);
        }
        let mut bound = self.objects_called(&script.things);
        for (bound, name) in bound.iter_mut().zip(&script.things) {
            let saved = script.progress.starts.iter().find(|it| *it.name == **name);
            let before = director.bound.iter().find(|it| it.objects == bound.objects);
            let now = || self.place_of_mover(*bound.objects.first()?);
            bound.start = before.and_then(|it| it.start).or(saved.map(|it| it.pos.0)).or_else(now);
        }
        (self.director.script, self.director.bound) = (script.clone(), bound.into());
    }

    fn objects_called(&self, things: &[Box<str>]) -> Vec<Bound> {
        let mut bound = vec![Bound::default(); things.len()];
        if things.is_empty() {
            return bound;
        }
        let places: FxHashMap<&str, _> = things.iter().map(|it| &**it).zip(0..).collect();
        let patterns: Vec<_> =
            places.iter().filter_map(|(name, &at)| Some((name.strip_suffix('*')?, at))).collect();
        let cast = &self.cast;
        let balls = cast.members.iter().map(|it| (&it.label, Object::Ball(it.id)));
        let lines = cast.line_labels.iter().zip(self.engine.objects().lines.iter()).enumerate();
        let lines =
            lines.take(self.single_lines()).filter(|(_, (_, line))| line.model.fellows[0] == 0);
        let lines = lines.map(|(at, (label, _))| (label, Object::Line(LineHandle::at(at))));
        let links = cast.link_labels.iter().enumerate();
        let links = links.map(|(at, label)| (label, Object::Link(LinkHandle::at(at))));
        let parts = cast.parts.iter().enumerate().map(|(at, it)| (&it.label, Object::Part(at)));
        let all = balls.chain(lines).chain(links).chain(parts);
        let named = all.filter_map(|(label, object)| Some((label.name.as_deref()?, object)));
        for (name, object) in named.chain(self.player().map(|_| ("player", Object::Player))) {
            let alike = patterns.iter().filter(|it| name.starts_with(it.0)).map(|it| it.1);
            let exact = places.get(name).copied().filter(|_| !name.ends_with('*'));
            for place in alike.chain(exact) {
                let bound: &mut Bound = &mut bound[place];
                bound.objects.push(object);
                bound.balls.extend(if let Object::Ball(id) = object { Some(id) } else { None });
            }
        }
        bound
    }
}
