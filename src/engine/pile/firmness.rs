//! How finely piles are stepped. It follows their load, so that heavy piles are stiffer.

use crate::engine::tolerance::{LINK_TWANG, MEAN_SAG, MOST_SUBSTEPS, WORST_SAG};

/// Fewer sub-steps in a slice would leave even a shallow pile springy.
const FEWEST_SUBSTEPS: f64 = 4.0;
/// The factors by which the sub-steps may rise or fall in a tick. A sudden change of stiffness
/// would jolt the pile.
const STIFFEN: f64 = 1.2;

const SOFTEN: f64 = 0.99;
/// The sub-steps fall only once the load has needed less than this share of them for so many
/// ticks. Following the load as it swings would pump the swing up.
const SLACK: f64 = 0.85;

const SLACK_TICKS: f64 = 60.0;
/// In a flow, single contacts take blows that are over before the grains have sunk under them. A
/// load that lasts fewer ticks than this may be so many times as large.
const LASTING_TICKS: f64 = 8.0;

const PASSING_SAG: f64 = 2.5;
/// A small pile is made firmer than it has to be, with up to so many sub-steps, as long as that
/// takes no more than this many contact solves in a tick.
const CHEAP_SUBSTEPS: f64 = 20.0;

const CHEAP_WORK: f64 = 60_000.0;
/// The pile of a small world is firmer still, with up to so many sub-steps for up to this
/// many solves. A blow then sinks it less, so that it has less to give back.
const SMALL_WORLD_SUBSTEPS: f64 = 100.0;
const SMALL_WORLD_WORK: f64 = 10_000.0;
/// Those of a ball in a dense pile, counting each pair once.
const CONTACTS_PER_BALL: f64 = 3.0;
/// Under a very heavy ball it may have up to so many, for up to this many contact solves.
const MOST_SMALL_SUBSTEPS: f64 = 4096.0;
const MOST_WORK: f64 = 1_000_000.0;

/// What the loads of one slice came to.
#[derive(Clone, Debug, Default)]
pub struct Strain {
    worst_sag: f32,
    total_sag: f32,
    loaded: u32,
    /// Radians in a tick at which the tautest link swings sideways.
    pub twang: f64,
}

impl Strain {
    /// That of so many `loaded` contacts.
    pub fn of(worst_sag: f32, total_sag: f32, loaded: u32) -> Self {
        Self { worst_sag, total_sag, loaded, twang: 0.0 }
    }

    /// Notes a contact whose load, if it has any, sinks it by `sag` radii.
    pub fn add(&mut self, sag: f32) {
        self.join(&Self::of(sag, sag, u32::from(sag > 0.0)));
    }

    pub fn join(&mut self, partner: &Self) {
        self.worst_sag = self.worst_sag.max(partner.worst_sag);
        self.total_sag += partner.total_sag;
        self.loaded += partner.loaded;
        self.twang = self.twang.max(partner.twang);
    }
}

/// Times are in ticks here.
#[derive(Clone, Debug, Default)]
pub struct Firmness {
    substeps: f64,
    /// What would be cheap if all of the world were in the pile.
    fewest: f64,
    slack_time: f64,
    /// The recent mean of the worst sag, as it would be with one sub-step in a tick.
    lasting_sag: f64,
    twang: f64,
}

impl Firmness {
    /// For a world of so many `balls` that can move. A new pile is as firm as that at once, since it
    /// has no load yet that could jolt it.
    pub fn suit(&mut self, balls: usize) {
        self.fewest =
            (SMALL_WORLD_WORK / (CONTACTS_PER_BALL * balls as f64)).min(SMALL_WORLD_SUBSTEPS);
        if self.substeps == 0.0 {
            self.substeps = self.fewest;
        }
    }

    pub fn substeps_in(&self, slice: f64) -> f64 {
        (self.substeps * slice).max(FEWEST_SUBSTEPS).ceil()
    }

    /// The longest slice that the links in piles allow.
    pub fn longest_slice(&self) -> f64 {
        LINK_TWANG / self.twang
    }

    /// Adapts to the `strain` that a `slice` of so many `contacts` ended in.
    pub fn adapt(&mut self, strain: &Strain, slice: f64, contacts: usize) {
        let [stiffen, soften] = [STIFFEN, SOFTEN].map(|factor| libm::pow(factor, slice));
        self.twang =
            strain.twang.min(stiffen * self.twang.max(LINK_TWANG)).max(soften * self.twang);

        // Sag goes with the square of the sub-step.
        let mean_sag = f64::from(strain.total_sag) / f64::from(strain.loaded);
        let to_one_substep = (self.substeps_in(slice) / slice).powi(2);
        let worst = f64::from(strain.worst_sag) * to_one_substep;
        self.lasting_sag += (worst - self.lasting_sag) * slice / LASTING_TICKS;
        let worst = self.lasting_sag.min(worst).max(worst / PASSING_SAG);
        let for_load = (worst / WORST_SAG).max(mean_sag * to_one_substep / MEAN_SAG).sqrt();
        let needed =
            for_load.max((CHEAP_WORK / contacts as f64).min(CHEAP_SUBSTEPS)).max(self.fewest);
        self.slack_time =
            if needed < SLACK * self.substeps { self.slack_time + slice } else { 0.0 };
        if needed > self.substeps {
            let most = (MOST_WORK / contacts as f64).clamp(MOST_SUBSTEPS, MOST_SMALL_SUBSTEPS);
            self.substeps = needed.min(self.substeps.max(FEWEST_SUBSTEPS) * stiffen).min(most);
        } else if self.slack_time > SLACK_TICKS {
            self.substeps *= soften;
        }
    }
}
