//! The energy account as it is shown: from the zero that the user has chosen, and without noise.

use glam::DVec2;

use crate::world::{Account, World};

/// A sum smaller than this share of its terms is what rounding leaves when they cancel.
pub const ROUNDING_NOISE: f64 = 1e-12;

/// The sizes of a world that its account depends on.
#[derive(Clone, Copy)]
pub struct Scales {
    /// Of all that can move, in newtons.
    pub weight: f64,
    /// The size of the terms that their energy of height is the sum of.
    terms: f64,
}

impl Scales {
    pub fn of(world: &World) -> Self {
        let balls = world.balls().filter(|it| !it.fixed).map(|it| (it.mass, it.pos, it.radius));
        let all = balls.chain(world.bodies().map(|it| (it.mass, it.pos, it.reach)));
        let sum = all.map(|(mass, [x, y], size)| DVec2::new(1.0, x.abs() + y.abs() + size) * mass);
        let sum = sum.sum::<DVec2>() * DVec2::from(world.settings().gravity).length();
        Self { weight: sum.x, terms: sum.y }
    }
}

/// What moving the zero adds to an account.
#[derive(Clone, Copy)]
pub struct Remainders {
    /// What the weight that has come or gone since the start gains by it.
    pub reweighed: f64,
    /// It is the same from any zero.
    pub unexplained: f64,
}

/// The account with its potential energy measured from the height `zero`.
pub fn seen_from(
    zero: f64,
    mut account: Account,
    opening_weight: f64,
    Scales { weight, terms }: Scales,
) -> (Account, Remainders) {
    let mut unexplained = account.unexplained();
    let mut reweighed = (opening_weight - weight) * zero;
    let Account { opening, now, ledger } = &mut account;
    let sizes = [terms, weight * zero, *opening, now.kinetic, now.elastic, ledger.largest()];
    let noise = ROUNDING_NOISE * sizes.into_iter().map(f64::abs).fold(0.0, f64::max);
    *opening -= opening_weight * zero;
    now.gravitational -= weight * zero;
    let kinds = [&mut now.kinetic, &mut now.rotational, &mut now.gravitational, &mut now.elastic];
    let rest = [&mut now.electric, opening, &mut reweighed, &mut unexplained];
    kinds.into_iter().chain(rest).filter(|it| it.abs() < noise).for_each(|it| *it = 0.0);
    (account, Remainders { reweighed, unexplained })
}
