//! What has befallen each ball in this slice.

use super::Step;
use crate::engine::handle::BallHandle;
use crate::engine::motion::Material;
use crate::engine::objects::Contact;
use crate::engine::tolerance::{
    BUSY_IMPACTS, JAM_IMPACTS, SAME_INSTANT, TIGHT_FLIGHT, TOP_BUMPER_SPEED,
};
use crate::math::Vec2;

/// Counts that tell when to give way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub impacts: u32,
    /// Impacts after hardly any flight.
    pub tight: u32,
    /// Impacts in a row after no flight at all.
    pub jammed: u32,
    /// Times that it sank into what should have carried it.
    pub sinkings: u32,
    /// Times that something firm stopped it, as a grain.
    pub stops: u32,
    /// The direction in which that last happened.
    pub brace: Vec2,
    /// Impacts with grains.
    pub on_grains: u32,
    /// Times that a moving line bore on it.
    pub pushes: u32,
    /// Times that something made its group be solved out of turn.
    pub upsets: u32,
    /// Times that its top speed has slowed it.
    pub slowings: u32,
    pub last_impact: f64,
    /// The operations that solving its rig has taken.
    pub work: f64,
    /// The seconds for which its latest solve left it in peace, and until when.
    pub quiet: [f64; 2],
}

impl Step<'_> {
    pub fn tally(&self, slot: BallHandle) -> Tally {
        self.place_of_tally(slot).map_or_else(Tally::default, |place| self.paths.tallies[place].1)
    }

    pub fn tally_mut(&mut self, slot: BallHandle) -> &mut Tally {
        let place = self.place_of_tally(slot).unwrap_or_else(|| {
            self.objects.balls[slot].tally = self.paths.tallies.len() as u32;
            self.paths.tallies.push((slot, Tally::default()));
            self.paths.tallies.len() - 1
        });
        &mut self.paths.tallies[place].1
    }

    #[inline(always)]
    fn place_of_tally(&self, slot: BallHandle) -> Option<usize> {
        let place = self.objects.balls[slot].tally as usize;
        self.paths.tallies.get(place).filter(|(owner, _)| *owner == slot).map(|_| place)
    }

    #[inline]
    pub fn count_impact(&mut self, contact: &Contact, time: f64) {
        let on_grain = self.objects.touches_grain(contact);
        for slot in self.objects.balls_of(contact) {
            self.count_flight(slot, -contact.parting_speed() / contact.size, time).on_grains +=
                u32::from(on_grain);
        }
    }

    /// Counts an impact at this `pace`, in radii a second.
    #[inline(always)]
    pub fn count_flight(&mut self, slot: BallHandle, pace: f64, time: f64) -> &mut Tally {
        let tally = self.tally_mut(slot);
        let flown = pace * (time - tally.last_impact);
        tally.impacts += 1;
        tally.tight += u32::from(flown < TIGHT_FLIGHT);
        tally.jammed = if flown < SAME_INSTANT { tally.jammed + 1 } else { 0 };
        tally.last_impact = time;
        tally
    }

    /// Whether bouncing this contact would never end.
    #[inline]
    pub fn is_endless(&self, contact: &Contact) -> bool {
        let ours = self.tally(contact.ball);
        let theirs = self.objects.movable(contact.partner).map_or(ours, |them| self.tally(them));
        ours.jammed.min(theirs.jammed) > JAM_IMPACTS
            || (ours.impacts.max(theirs.impacts) > BUSY_IMPACTS && self.books.budget.is_strained())
    }

    /// Takes the gain out of a bumper that is hit too fast.
    #[inline]
    pub fn tame_bumper(&self, contact: &Contact, material: Material) -> Material {
        let top_speed = || TOP_BUMPER_SPEED * contact.size / self.objects.clock.tick_seconds;
        let is_wild = material.bounce > 1.0 && -contact.parting_speed() > top_speed();
        if is_wild { Material { bounce: 1.0, ..material } } else { material }
    }
}

#[cfg(test)]
mod tests {
    use crate::engine::{BallHandle, Engine, Handle};
    use crate::scene::Scene;

    #[test]
    fn a_sleeper_that_a_solve_has_counted_starts_the_next_slice_with_nothing() {
        let scene =
            "(world: (gravity: (0, 0)), balls: [(pos: (0, 0)), (pos: (9, 0), vel: (1, 0))])";
        let mut engine = Engine::new(Scene::parse(scene).unwrap().model());
        let (sleeper, other) = (BallHandle::at(0), BallHandle::at(1));
        (0..20).for_each(|_| engine.step(None));
        assert!(engine.objects.balls[sleeper].asleep);
        engine.parts().0.tally_mut(sleeper).impacts = 5;
        engine.step(None);
        let step = &mut engine.parts().0;
        assert_eq!(step.tally(sleeper).impacts, 0);
        step.tally_mut(other).impacts = 7;
        assert_eq!(step.tally(sleeper).impacts, 0);
    }
}
