//! Carom against itself: what a change to a scene costs.

use anyhow::Result;

use crate::Race;
use crate::cases::*;
use crate::figures::{Table, median, median_ratio, three_digits};
use crate::setup::Setup;

pub struct Check {
    pub name: &'static str,
    change: &'static str,
    /// The scene before and after the change.
    setups: fn() -> [Setup; 2],
    /// Simulated seconds at the start whose cost is left out.
    settling: u32,
}

const fn check(name: &'static str, change: &'static str, setups: fn() -> [Setup; 2]) -> Check {
    Check { name, change, setups, settling: 0 }
}

const SCORING: &str = r#"scores: [(name: "n")],
    rules: [(when: Hit("*", "*"), then: [Score("n", "1"), Hue("it", "n")])]"#;
const SHRINKING: &str =
    r#"rules: [(when: Hit("*", "*"), then: [Set("it.radius", "it.radius * 0.9999")])]"#;
const GROWING: &str =
    r#"rules: [(when: Hit("*", "*"), then: [Set("it.radius", "it.radius * 1.0001")])]"#;

fn with(rules: &'static str) -> [Setup; 2] {
    [gas_10k(), Setup { more: rules, ..gas_10k() }]
}

pub const CHECKS: [Check; 13] = [
    check("more-gas", "10,000 balls to 100,000", || [gas_10k().lasting(3), gas_100k()]),
    check("more-pile", "5,000 balls to 50,000", || [pile(5_000), pile(50_000)]),
    check("more-bodies", "10,000 bodies to 100,000", || [disc(10_000), disc(100_000)]),
    check("more-lines", "galton's lines cut in ten", || {
        [galton(), with_lines_cut_in_ten(galton())]
    }),
    check("huge-ball", "in gas-10k, 100 times as wide", || [gas_10k(), with_huge_ball(gas_10k())]),
    check("far-ball", "1,000 km from gas-10k", || [gas_10k(), with_far_ball(gas_10k())]),
    check("far-body", "1,000 km from disc-10k", || [disc(10_000), with_far_ball(disc(10_000))]),
    check("shuffled-gas", "gas-100k in random order", || [gas_100k(), shuffled(gas_100k())]),
    check("shuffled-pile", "pile-10k in random order", || [pile(10_000), shuffled(pile(10_000))]),
    check("rule-score", "each hit in gas-10k scores and recolours", || with(SCORING)),
    check("rule-set", "each hit in gas-10k sets a radius", || with(SHRINKING)),
    check("rule-grow", "each hit in gas-10k grows a ball", || with(GROWING)),
    Check {
        name: "sleep",
        change: "pile-10k may sleep, from 20 s on",
        // The sleeping run is long, so that noise in the cost of settling counts for little.
        setups: || [pile(10_000).lasting(40), Setup { sleep: true, ..pile(10_000).lasting(220) }],
        settling: 20,
    },
];

pub fn run(race: &Race) -> Result<()> {
    let mut table = Table::new(
        "Carom alone, before and after a change to the scene.",
        ["check", "change", "threads", "ms a tick before", "after", "ratio"],
    );
    for check in CHECKS.iter().filter(|check| race.includes(check.name)) {
        let setups = (check.setups)();
        for &threads in &race.threads {
            let (mut before, mut after) = (Vec::new(), Vec::new());
            for _ in 0..race.rounds {
                before.push(check.ms_a_tick(race, &setups[0], threads)?);
                after.push(check.ms_a_tick(race, &setups[1], threads)?);
            }
            let ratio = median_ratio(&after, &before);
            let [before, after, ratio] = [median(before), median(after), ratio].map(three_digits);
            table.row([check.name, check.change, &threads.to_string(), &before, &after, &ratio]);
        }
    }
    Ok(())
}

impl Check {
    fn ms_a_tick(&self, race: &Race, setup: &Setup, threads: usize) -> Result<f64> {
        let mut seconds = race.carom.run(setup, threads)?.step_seconds;
        let start = setup.clone().lasting(self.settling);
        if start.ticks > 0 {
            seconds -= race.carom.run(&start, threads)?.step_seconds;
        }
        Ok(1e3 * seconds / f64::from(setup.ticks - start.ticks))
    }
}
