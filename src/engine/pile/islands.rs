//! Which grains lean on each other, however indirectly.

use super::solver::GROUND;
use crate::engine::Engine;
use crate::engine::ball::{Other, Role};
use crate::engine::slots::Slot;

/// Sets of slots. Each slot points at a lower one of its set, or at itself if there is none.
struct Sets(Vec<Slot>);

impl Sets {
    fn lowest(&mut self, mut slot: Slot) -> Slot {
        while self.0[slot as usize] != slot {
            self.0[slot as usize] = self.0[self.0[slot as usize] as usize];
            slot = self.0[slot as usize];
        }
        slot
    }

    fn join(&mut self, a: Slot, b: Slot) {
        let (a, b) = (self.lowest(a), self.lowest(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}

impl Engine {
    /// The grains that a conveyor or a moving line bore on in the slice that has just ended, in
    /// order.
    pub(in crate::engine) fn carried_grains(&self) -> Vec<Slot> {
        let entries = self.pile.solvers.1.entries.iter().filter(|_| !self.pile.grains.is_empty());
        let on_lines =
            entries.filter(|it| matches!(it.1, Other::Line(_)) && it.2.grip.forces[0] > 0.0);
        let mut carried: Vec<_> = on_lines.map(|entry| entry.0).collect();
        carried.sort_unstable();
        carried
    }

    /// The grains of the slice that has just ended, in the sets that their contacts connect.
    pub(in crate::engine) fn islands(&self) -> Vec<Vec<Slot>> {
        let Some(&last) = self.pile.grains.last() else { return Vec::new() };
        let mut sets = Sets((0..=last).collect());
        let (districts, seam) = &*self.pile.solvers;
        for district in districts {
            for entry in district.entries.iter().filter(|entry| entry.grains[1] != GROUND) {
                let [a, b] = entry.grains.map(|grain| district.members[grain as usize - 1]);
                sets.join(a, b);
            }
        }
        for &(slot, other, _) in seam.entries.iter().filter(|entry| !self.is_cut(entry.1)) {
            self.movable(other).inspect(|&them| sets.join(slot, them));
        }
        let (mut islands, mut island_of) = (Vec::new(), vec![0; sets.0.len()]);
        for &slot in &self.pile.grains {
            let lowest = sets.lowest(slot);
            if lowest == slot {
                island_of[slot as usize] = islands.len();
                islands.push(Vec::new());
            }
            if self.balls[slot].role == Role::Grain {
                islands[island_of[lowest as usize]].push(slot);
            }
        }
        islands.retain(|island| !island.is_empty());
        islands
    }
}
