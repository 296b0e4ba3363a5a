//! Which grains lean on each other, however indirectly.

use super::Pile;
use super::layout::Layout;
use crate::engine::handle::{BallHandle, Handle};
use crate::engine::objects::{Objects, Partner, Role};
use crate::engine::parallel;

/// Sets of numbers. Each points at a lower one of its set, or at itself if there is none.
struct Sets(Vec<u32>);

impl Sets {
    fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    fn lowest(&mut self, mut number: u32) -> u32 {
        while self.0[number as usize] != number {
            self.0[number as usize] = self.0[self.0[number as usize] as usize];
            number = self.0[number as usize];
        }
        number
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.lowest(a), self.lowest(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}

impl Pile {
    /// The grains that a conveyor or a moving line bore on in the slice that has just ended, in
    /// order.
    pub fn carried_grains(&self) -> Vec<BallHandle> {
        let seam = &self.layout.seam;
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
        let mut sets = Sets::new(last.index() + 1);
        let Layout { partitions, seam, bearings, .. } = &self.layout;
        let within = parallel::share(partitions.iter(), |partition| {
            let mut sets = Sets::new(partition.members.len() + 1);
            partition.solver.for_pairs(|[a, b]| sets.join(a, b));
            (0..sets.0.len() as u32).map(|grain| sets.lowest(grain)).collect::<Vec<_>>()
        });
        for (partition, lowest) in partitions.iter().zip(within) {
            (1..).zip(&lowest[1..]).for_each(|(grain, &lowest)| {
                sets.0[partition.slot_of(grain).index()] = partition.slot_of(lowest).place();
            });
        }
        for entry in seam.entries.iter().filter(|entry| !objects.is_cut(entry.partner)) {
            objects
                .movable(entry.partner)
                .inspect(|&them| sets.join(entry.slot.place(), them.place()));
        }
        bearings
            .pairs()
            .chain(self.levers.pairs())
            .for_each(|[a, b]| sets.join(a.place(), b.place()));
        let (mut islands, mut island_of) = (Vec::new(), vec![0; sets.0.len()]);
        for &slot in &self.grains {
            let lowest = BallHandle::new(sets.lowest(slot.place()));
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
