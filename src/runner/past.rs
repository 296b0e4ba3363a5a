//! What the runner does to the run so far: keeping it, restyling it and taking deeds back.

use std::mem;

use rustc_hash::FxHashMap;

use super::Runner;
use super::instruments::{Trap, Wishes};
use super::recap::Recap;
use crate::editor::looks;
use crate::host::clock::Instant;
use crate::scene::{Overlay, SceneFile};
use crate::world::{Command, Obstacle, World};

impl Runner {
    /// To be called before the run, or its future, is given up.
    pub fn keep_take(&mut self) {
        if mem::take(&mut self.is_unkept)
            && let Some(keeper) = &self.keeper
            && let Ok(recording) = self.timeline.recording()
        {
            keeper(&recording);
        }
    }

    pub(super) fn begin_deed(&mut self, number: u64, command: Command) {
        self.take_new_course().branch();
        self.deeds.push((number, self.timeline.mark()));
        self.last_deed = number;
        self.apply(command);
    }

    pub(super) fn take_back(&mut self, number: u64) {
        let Some(place) = self.deeds.iter().position(|deed| deed.0 == number) else { return };
        let Some((_, mark)) = self.deeds.split_off(place).first().copied() else { return };
        self.keep_take();
        self.timeline.take_back_to(mark);
        self.is_unkept = !self.deeds.is_empty();
        self.take_new_course();
        self.forget_after(self.world().time());
        self.begin_recap();
    }

    /// Gives the whole run the looks of `latest`.
    pub(super) fn restyle(&mut self, latest: &SceneFile) {
        let first = self.timeline.first_scene();
        let (tick, old_names) = (self.now(), names_in(self.world()));
        let restyled = looks::throughout(first.file(), &self.timeline.edits(), latest);
        if let Some(Err(refusal)) =
            restyled.map(|(first, edits)| self.timeline.restyle(first, edits))
        {
            self.remark = Some(format!("this run keeps its looks, since {refusal}"));
        }
        if self.now() != tick {
            self.seeking.get_or_insert(tick);
        } else {
            let pairs = old_names.into_iter().zip(names_in(self.world()));
            let called = |(thing, name): (_, Option<String>)| {
                name.unwrap_or_else(|| self.world().numbered(thing))
            };
            let renamed: FxHashMap<_, _> = (pairs.filter(|(old, new)| old != new))
                .map(|(old, new)| (called(old), called(new)))
                .collect();
            self.instruments.records.rename(|name| renamed.get(name).cloned());
        }
        // The instant that is on show is a copy with the old looks.
        if let Some(shown) = self.instruments.catch.take().map(|it| it.impact.collision) {
            self.revisit(shown.tick, Trap { after: shown.number - 1, of: None });
        }
    }

    pub(super) fn grant(&mut self, wishes: Wishes) {
        let traced = |Wishes { view, .. }: &Wishes| {
            (view.trails, view.show.contains(&Overlay::Strobe).then_some(view.strobe))
        };
        let is_new = traced(&wishes) != traced(self.instruments.wishes());
        self.instruments.grant(wishes);
        self.instruments.records.renew(self.timeline.world());
        if is_new {
            self.begin_recap();
        }
    }

    pub(super) fn begin_recap(&mut self) {
        self.recap = Recap::of(&self.timeline, &self.instruments.wishes().view);
    }

    /// It gets only the time that the run itself has left over.
    pub(super) fn pursue_recap(&mut self, deadline: Instant) {
        self.recap.take_if(|recap| self.seeking.is_some() || recap.is_pointless(&self.timeline));
        let recap = self.recap.as_mut();
        if let Some(traces) =
            recap.and_then(|it| it.pursue(&self.timeline, || Instant::now() < deadline))
        {
            self.recap = None;
            self.instruments.adopt(traces);
        }
    }
}

fn names_in(world: &World) -> Vec<(Obstacle, Option<String>)> {
    let balls = world.balls().map(|ball| (Obstacle::Ball(ball.id), ball.name));
    let lines = world.lines().map(|line| (Obstacle::Line(line.id), line.name));
    balls.chain(lines).map(|(thing, name)| (thing, name.map(str::to_owned))).collect()
}
