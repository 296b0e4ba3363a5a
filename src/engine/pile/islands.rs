//! Which grains lean on each other, however indirectly.

use super::Pile;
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
        let seam = &self.solvers.1;
        let entries = seam.entries.iter().filter(|_| !self.grains.is_empty());
        let on_lines = entries.filter(|it| {
            matches!(it.partner, Partner::Line(_)) && seam.solver.impulse(it.place)[0] > 0.0
        });
        let mut carried: Vec<_> = on_lines.map(|entry| entry.slot).collect();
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
            let pairs = partition.solver.pairs();
            pairs.for_each(|[a, b]| sets.join(partition.slot_of(a), partition.slot_of(b)));
        }
        for entry in seam.entries.iter().filter(|entry| !objects.is_cut(entry.partner)) {
            objects.movable(entry.partner).inspect(|&them| sets.join(entry.slot, them));
        }
        self.bearings.pairs().chain(self.levers.pairs()).for_each(|[a, b]| sets.join(a, b));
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
