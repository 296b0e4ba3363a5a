//! Solves the impulses of a few contacts together, rigidly and in `f64`.

use smallvec::SmallVec;

use crate::engine::handle::BallHandle;
use crate::engine::motion::{Impulse, Material, Motion, Pair};
use crate::engine::objects::Contact;
use crate::engine::tolerance::{MOST_SWEEPS, NEARLY_SOLVED, SOLVED};
use crate::math::Vec2;

/// Most groups have no more balls or rows than this, and then need no allocation.
pub const FEW: usize = 4;

/// One contact's demand on two of a group's bodies.
#[derive(Clone, Copy)]
pub struct Row {
    pub contact: Contact,
    pub a: usize,
    pub b: usize,
    pub normal: Vec2,
    pub material: Material,
    /// The contact pushes only as hard as it must for its parting speed to reach this.
    pub least_parting: f64,
    /// A rod also pulls, to keep its parting speed from exceeding that.
    pub two_way: bool,
    pub impulse: Impulse,
}

/// The movable balls come first among the bodies. Each row with a line or a fixed ball has an
/// immovable body of its own after them.
#[derive(Clone, Default)]
pub struct Group {
    pub balls: SmallVec<[BallHandle; FEW]>,
    pub bodies: Vec<Motion>,
    pub rows: Vec<Row>,
    /// Whether a close answer will do, because another solve will soon follow it.
    pub hurried: bool,
}

/// Which parts of the impulses a solve may change.
#[derive(Clone, Copy, PartialEq)]
pub enum Solve {
    Everything,
    Pushes,
    Friction,
}

/// How the solving of one row is going.
struct Progress {
    mass: f64,
    inv_mass: f64,
    inv_size: f64,
    change: Impulse,
    momentum: Impulse,
}

impl Progress {
    fn new(size: f64, pair: &Pair) -> Self {
        let (mass, inv_mass, none) =
            (pair.mass(), pair.a.inv_mass + pair.b.inv_mass, Impulse::default());
        Self { mass, inv_mass, inv_size: size.recip(), change: none, momentum: none }
    }

    /// About the energy that `impulse` would give the row's bodies from rest.
    fn size_of(&self, Impulse { push, friction, torque }: Impulse) -> f64 {
        (push.powi(2) + friction.powi(2) + (torque * self.inv_size).powi(2)) * self.inv_mass
    }
}

impl Group {
    #[inline(always)]
    pub fn pair(&mut self, row: usize) -> Pair<'_> {
        let Row { a, b, normal, .. } = self.rows[row];
        let [a, b] =
            self.bodies.get_disjoint_mut([a, b]).expect("a row joins two different bodies");
        Pair { a, b, normal }
    }

    /// Adds `impulse` to a row and to the motion of its bodies.
    #[inline(always)]
    pub fn add(&mut self, row: usize, impulse: Impulse) {
        self.rows[row].impulse = self.rows[row].impulse.plus(impulse, 1.0);
        self.pair(row).apply(impulse);
    }

    /// The speed of the fastest line that the group touches.
    pub fn top_surface_speed(&self) -> f64 {
        self.bodies[self.balls.len()..].iter().map(|body| body.vel.length()).fold(0.0, f64::max)
    }

    /// The work of the pushes on what the rows miss their demands by. A full solve leaves none.
    pub fn wasted_work(&mut self) -> f64 {
        (0..self.rows.len())
            .map(|row| {
                let Row { impulse, least_parting, .. } = self.rows[row];
                (impulse.push * (self.pair(row).parting_speed() - least_parting)).abs()
            })
            .sum()
    }

    /// Meets every row's demand, and returns the number of operations that it took.
    ///
    /// Meeting them one at a time, over and over, converges slowly where a light ball lies
    /// between heavy ones. So while the sweeps keep their direction they are given momentum, as
    /// in the method of conjugate gradients.
    pub fn solve(&mut self, parts: Solve) -> usize {
        let count = self.rows.len();
        let (solved, most_sweeps) =
            if self.hurried { (NEARLY_SOLVED, MOST_SWEEPS / 4) } else { (SOLVED, MOST_SWEEPS) };
        let mut progress: SmallVec<[Progress; FEW]> = SmallVec::new();
        progress.extend(
            (0..count).map(|row| Progress::new(self.rows[row].contact.size, &self.pair(row))),
        );
        let progress = progress.as_mut_slice();
        let mut last_change = f64::INFINITY;
        for sweep in 1..most_sweeps {
            let (change, total) = self.sweep(parts, progress);
            // The push and the friction of a lone contact do not disturb each other.
            let direct = count == 1 && self.rows[0].material.rolling_arm == 0.0;
            if direct || change <= solved * solved * total {
                return sweep * count;
            }
            let kept = change / last_change;
            for (row, Progress { momentum, change, .. }) in progress.iter_mut().enumerate() {
                if kept > 0.0 && kept < 1.0 {
                    let boost = momentum.times(kept);
                    self.add(row, boost);
                    *momentum = boost.plus(*change, 1.0);
                } else {
                    *momentum = *change;
                }
            }
            last_change = change;
        }
        // A boost may have broken a limit, so a sweep has the last word.
        self.sweep(parts, progress);
        most_sweeps * count
    }

    /// Meets each row's demand in turn. Returns the sizes of the changes and of the impulses.
    fn sweep(&mut self, parts: Solve, progress: &mut [Progress]) -> (f64, f64) {
        let (mut change_size, mut total_size) = (0.0, 0.0);
        let bodies = self.bodies.as_mut_slice();
        for (row, progress) in self.rows.iter_mut().zip(progress) {
            let (mut a, mut b) = (bodies[row.a], bodies[row.b]);
            let mut pair = Pair { a: &mut a, b: &mut b, normal: row.normal };
            let (before, mut after) = (row.impulse, row.impulse);
            if parts != Solve::Friction {
                let needed =
                    before.push + (row.least_parting - pair.parting_speed()) * progress.mass;
                after.push = if row.two_way || needed > 0.0 { needed } else { 0.0 };
                pair.push(after.push - before.push);
            }
            if parts != Solve::Pushes {
                pair.resist(&mut after, row.material);
            }
            for (body, moved) in [(row.a, a), (row.b, b)] {
                (bodies[body].vel, bodies[body].spin) = (moved.vel, moved.spin);
            }
            (row.impulse, progress.change) = (after, after.plus(before, -1.0));
            change_size += progress.size_of(progress.change);
            total_size += progress.size_of(after);
        }
        (change_size, total_size)
    }

    /// Bounces all rows at once, where each is closing, and returns the operations it took.
    ///
    /// First the contacts are pressed until none closes. Then each gives back its `bounce` times
    /// the impulse that this took. For one row that is the ordinary law of restitution.
    pub fn bounce(&mut self, with_friction: bool) -> usize {
        let before = self.clone();
        let mut operations = self.solve(Solve::Pushes);
        let with_rebound = |row: &Row| (1.0 + row.material.bounce) * row.impulse.push;
        let pushes: Vec<f64> = self.rows.iter().map(with_rebound).collect();

        // Unequal bounces, or a solve that fell short, could add energy. Taken as one contact,
        // the group may part no faster than its liveliest member allows.
        let liveliest = self.rows.iter().map(|row| row.material.bounce).fold(0.0, f64::max);
        let uniform = self.rows.iter().all(|row| row.material.bounce == liveliest);
        *self = before.clone();
        let closing = -self.parting_along(&pushes);
        self.push_all(&pushes, 1.0);
        let gained = self.parting_along(&pushes) + closing;
        *self = before;
        if closing > 0.0 && gained > 0.0 {
            let exact = (1.0 + liveliest) * closing / gained;
            self.push_all(&pushes, if uniform { exact } else { exact.min(1.0) });
        }
        if with_friction {
            operations += self.solve(Solve::Friction);
        }
        operations
    }

    fn push_all(&mut self, pushes: &[f64], factor: f64) {
        for (row, push) in pushes.iter().enumerate() {
            self.add(row, Impulse { push: push * factor, ..Impulse::default() });
        }
    }

    /// The rows' parting speeds, weighted by `pushes`.
    fn parting_along(&mut self, pushes: &[f64]) -> f64 {
        pushes.iter().enumerate().map(|(row, push)| push * self.pair(row).parting_speed()).sum()
    }
}
