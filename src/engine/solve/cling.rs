//! Which of its two coefficients of friction a contact goes by.
//!
//! The solvers know only one for each contact. So a contact that is not sliding is tried with the
//! static one. If it slips for all that, it has broken loose, and the solve is repeated with the
//! kinetic one.

use crate::engine::motion::Material;
use crate::engine::tolerance::{NEARLY_SOLVED, SHORTEST_HORIZON};

/// A contact starts a stretch without sliding if it slips by less than this share of the speeds at
/// play. Rolling round a curve leaves nearly that much.
const CREEP: f64 = 1e-4;
/// One that slips by more than this share after a solve has not been held.
const SLIP: f64 = 2.0 * NEARLY_SOLVED;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cling {
    Holds,
    Slides,
    /// It has been tried with the static friction, in vain.
    Broken,
}

impl Cling {
    /// At the start of a stretch. The `speed` is that of the fastest thing in the solve, with what a
    /// tick's fall adds.
    pub fn at(slip: f64, speed: f64) -> Self {
        if is_creep(slip, speed) { Self::Holds } else { Self::Slides }
    }

    pub fn coefficient(self, material: Material) -> f64 {
        if self == Self::Holds { material.static_friction } else { material.friction }
    }

    /// Learns from a solve that has taken the slip from the `first` to the `last`. Returns whether that
    /// has to be repeated.
    pub fn revise(&mut self, [first, last]: [f64; 2], speed: f64) -> bool {
        *self = match *self {
            Self::Holds if slips(last, speed) => Self::Broken,
            Self::Slides if turns_round([first, last], speed) => Self::Holds,
            _ => return false,
        };
        true
    }

    /// The share of a stretch after which sliding stops, if the forces so far would take the slip from
    /// the `first` to the `last`. The stretch should end there, where static friction has its chance.
    pub fn share_to_stop(self, [first, last]: [f64; 2]) -> Option<f64> {
        let share = first / (first - last);
        (self == Self::Slides && first * last < 0.0 && share > SHORTEST_HORIZON).then_some(share)
    }
}

pub fn is_creep(slip: f64, speed: f64) -> bool {
    slip.abs() <= CREEP * speed
}

fn slips(slip: f64, speed: f64) -> bool {
    slip.abs() > SLIP * speed
}

fn turns_round([first, last]: [f64; 2], speed: f64) -> bool {
    first * last < 0.0 && slips(last, speed)
}
