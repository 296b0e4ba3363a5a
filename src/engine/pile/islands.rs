//! Which grains lean on each other, however indirectly.

use super::Pile;
use super::solver::GROUND;
use crate::engine::handle::{BallHandle, Handle, PerBall};
use crate::engine::objects::{Objects, Partner, Role};

/// Sets of slots. Each slot points at a lower one of its set, or at itself if there is none.
struct Sets(PerBall<BallHandle>);

impl Sets {
    fn lowest(&mut self, mut slot: BallHandle) -> BallHandle {
        while self.0[slot] != slot {
            self.0[slot] = self.0[self.0[slot]];
            slot = self.0[slot];
        }
        slot
    }

    fn join(&mut self, a: BallHandle, b: BallHandle) {
        let (a, b) = (self.lowest(a), self.lowest(b));
        self.0[a.max(b)] = a.min(b);
    }
}

impl Pile {
    /// The grains that a conveyor or a moving line bore on in the slice that has just ended, in
    /// order.
    pub fn carried_grains(&self) -> Vec<BallHandle> {
        let entries = self.solvers.1.entries.iter().filter(|_| !self.grains.is_empty());
        let on_lines = entries
            .filter(|it| matches!(it.1, Partner::Line(_)) && it.2.warm_start.forces[0] > 0.0);
        let mut carried: Vec<_> = on_lines.map(|entry| entry.0).collect();
        carried.extend(self.levers.driven().filter(|_| !self.grains.is_empty()));
        carried.sort_unstable();
        carried
    }

    /// The grains of the slice that has just ended, in the sets that their contacts connect.
    pub fn islands(&self, objects: &Objects) -> Vec<Vec<BallHandle>> {
        let Some(&last) = self.grains.last() else { return Vec::new() };
        let mut sets = Sets((0..=last.place()).map(BallHandle::new).collect());
        let (partitions, seam) = &*self.solvers;
        for partition in partitions {
            for entry in partition.entries.iter().filter(|entry| entry.grains[1] != GROUND) {
                let [a, b] = entry.grains.map(|grain| partition.members[grain as usize - 1]);
                sets.join(a, b);
            }
        }
        for &(slot, partner, _) in seam.entries.iter().filter(|entry| !objects.is_cut(entry.1)) {
            objects.movable(partner).inspect(|&them| sets.join(slot, them));
        }
        self.levers.pairs().for_each(|[a, b]| sets.join(a, b));
        let (mut islands, mut island_of) = (Vec::new(), vec![0; sets.0.len()]);
        for &slot in &self.grains {
            let lowest = sets.lowest(slot);
            if lowest == slot {
                island_of[slot.index()] = islands.len();
                islands.push(Vec::new());
            }
            if objects.balls[slot].role == Role::Grain {
                islands[island_of[lowest.index()]].push(slot);
            }
        }
        islands.retain(|island| !island.is_empty());
        islands
    }
}
