//! What has befallen each ball in this slice.

use super::Step;
use crate::engine::handle::BallHandle;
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
    pub last_impact: f64,
}

impl Step<'_> {
    pub fn tally(&self, slot: BallHandle) -> Tally {
        let place = self.objects.balls[slot].tally.checked_sub(1);
        place.map_or_else(Tally::default, |place| self.paths.tallies[place as usize])
    }

    pub fn tally_mut(&mut self, slot: BallHandle) -> &mut Tally {
        let number = &mut self.objects.balls[slot].tally;
        if *number == 0 {
            self.paths.tallies.push(Tally::default());
            *number = self.paths.tallies.len() as u32;
        }
        &mut self.paths.tallies[*number as usize - 1]
    }
}
