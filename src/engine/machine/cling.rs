//! Static friction in a rig. `solve::cling` has the method.

use glam::DVec3;

use super::rig::{Ask, Part, Rig, Row};
use crate::engine::motion::Material;
use crate::engine::objects::{Between, Objects};
use crate::engine::paths::Step;
use crate::engine::solve::{Cling, Law};

/// A body that falls less than so many of its sizes has been set down, not dropped.
const SET_DOWN: f64 = 0.1;

impl Row {
    pub fn clings(&self) -> bool {
        self.restraint.touch().is_some_and(|touch| touch.material.clings())
    }

    /// How fast its surfaces slide over each other.
    fn slip(&self, rates: &[DVec3]) -> f64 {
        let sliding =
            self.resistances(&self.reading, &self.stances).find(|it| it.0 == Part::Friction);
        sliding.map_or(0.0, |(part, arms, _)| self.speed(&arms, rates) + self.belt(part))
    }
}

impl Rig {
    pub fn clings(&self) -> bool {
        self.rows.iter().any(Row::clings)
    }

    /// Whether a hit at this `speed` sets a body down where only static friction can hold it. It must
    /// not bounce then: its hops would leave it sliding, and nobody can place it without a gap.
    pub fn sets_down(&self, objects: &Objects, row: &Row, speed: f64) -> bool {
        let Some(Material { friction, static_friction, bounce, .. }) =
            row.restraint.touch().map(|touch| touch.material).filter(|it| it.clings())
        else {
            return false;
        };
        let is_steep = |node: usize| {
            let (normal, fall) = (row.reading.normal(), objects.steady_fall(self.nodes[node].slot));
            let (pressing, pulling) = (normal.dot(fall).abs(), normal.perp_dot(fall).abs());
            friction * pressing < pulling
                && pulling <= static_friction * pressing
                && speed * speed < 2.0 * pressing * SET_DOWN * row.restraint.size
        };
        bounce <= 1.0
            && matches!(row.restraint.between, Between::Lines(_))
            && row.movers().any(is_steep)
    }

    /// The speed of its fastest member or belt.
    fn top_speed(&self) -> f64 {
        let members = self.nodes.iter().zip(&self.rates);
        let speeds = members.map(|(node, rates)| (rates * node.scale()).abs().max_element());
        speeds.chain(self.rows.iter().map(|row| row.belt(Part::Friction).abs())).fold(0.0, f64::max)
    }

    /// The same, with what a tick's fall adds.
    pub fn speed_at_play(&self, step: &Step) -> f64 {
        let falls = self.nodes.iter().map(|node| step.free_fall(node.slot).length());
        self.top_speed() + falls.fold(0.0, f64::max) * step.objects.clock.tick_seconds
    }

    /// Tells the contacts that slide from those that do not. Returns the speed that this goes by.
    pub fn sort_clings(&mut self, step: &Step) -> f64 {
        let speed = self.speed_at_play(step);
        for row in self.rows.iter_mut().filter(|row| row.clings()) {
            row.cling = Cling::at(row.slip(&self.rates), speed);
        }
        speed
    }

    /// The share of so many `seconds` after which the first sliding stops, if the forces stay as they
    /// were found last.
    pub fn share_to_stop(&mut self, step: &Step, seconds: f64) -> f64 {
        self.sort_clings(step);
        let mut end = self.rates.clone();
        for (rates, node) in end.iter_mut().zip(&self.nodes) {
            *rates += step.free_fall(node.slot).extend(0.0) * seconds;
        }
        for row in &self.rows {
            let resisting = row.resistances(&row.reading, &row.stances).map(|it| (it.0, it.1));
            for (part, arms) in resisting.chain([(Part::Push, row.reading.arms)]) {
                for (place, arm) in row.nodes.into_iter().zip(arms) {
                    let Some(node) = self.nodes.get(place) else { continue };
                    let impulse = row.force[part as usize] * seconds;
                    end[place] += arm / (node.scale() * node.scale()) * (impulse / node.mass);
                }
            }
        }
        let rubbing = self.rows.iter().filter(|row| row.clings() && row.is_loaded());
        let stops = rubbing
            .filter_map(|row| row.cling.share_to_stop([row.slip(&self.rates), row.slip(&end)]));
        stops.fold(1.0, f64::min)
    }

    /// Learns from some solved `asks`. Returns whether they have to be solved again.
    pub fn revise_clings(&mut self, asks: &[Ask], speed: f64) -> bool {
        let mut is_changed = false;
        for ask in asks.iter().filter(|ask| ask.part == Part::Friction) {
            let row = &mut self.rows[ask.row];
            if row.clings() && matches!(ask.law, Law::Rubs(_, push) if asks[push].impulse > 0.0) {
                let slips = [row.slip(&self.rates), ask.excess];
                is_changed |= row.cling.revise(slips, speed);
            }
        }
        is_changed
    }

    /// Deals a `blow`, which returns what it has solved. Static friction stops what slips it can.
    pub fn with_static_friction(
        &mut self,
        mut blow: impl FnMut(&mut Self) -> Vec<Ask>,
    ) -> Vec<Ask> {
        if !self.clings() {
            return blow(self);
        }
        self.rows.iter_mut().for_each(|row| row.cling = Cling::Holds);
        let (before, speed) = (self.rates.clone(), self.top_speed());
        loop {
            let asks = blow(self);
            if !self.revise_clings(&asks, speed.max(self.top_speed())) {
                return asks;
            }
            self.rates.clone_from(&before);
        }
    }
}
