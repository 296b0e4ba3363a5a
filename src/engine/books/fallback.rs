//! The ways in which the engine can give up exactness, and how often it has.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fallback {
    NoRoom,
    TooMuchWork,
    ElasticPile,
    Unsupportable,
    CrushedGrain,
    RunawayBumper,
    AbsurdSpeed,
    StiffSpring,
    CentresMet,
    UnexplainedEnergy,
}

/// In the order of [`Fallback`].
const REASONS: [&str; 10] = [
    "no room to bounce",
    "too much work in a tick",
    "elastic balls in a pile",
    "supports gave way",
    "crushed in a pile",
    "runaway bumper",
    "too fast to follow",
    "spring too stiff",
    "centres met",
    "unexplained energy",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fallbacks([u64; REASONS.len()]);

impl Fallbacks {
    pub fn count(&mut self, fallback: Fallback) {
        self.count_many(fallback, 1);
    }

    pub fn count_many(&mut self, fallback: Fallback, times: u64) {
        self.0[fallback as usize] += times;
    }

    pub fn total(self) -> u64 {
        self.0.iter().sum()
    }

    /// Those that there have been, each with its count.
    pub fn reasons(self) -> impl Iterator<Item = (&'static str, u64)> {
        REASONS.into_iter().zip(self.0).filter(|&(_, count)| count > 0)
    }
}
