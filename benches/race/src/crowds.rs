//! The race of colliding balls and bodies, against Box2D and Rapier.

use anyhow::Result;

use crate::Race;
use crate::cases::CROWDS;
use crate::figures::{Table, median, median_ratio, percent, three_digits};
use crate::outcome::Outcome;
use crate::score::CrowdScore;

pub fn run(race: &Race) -> Result<()> {
    let mut table = Table::new(
        "Crowds. Overlaps are shares of the smaller radius, or of half a body's width, at the end of the run. \
         The serial share is the time in which only one thread had work, over that of a run on one thread.",
        [
            "case",
            "threads",
            "engine",
            "ms a simulated second",
            "times Carom's",
            "mean overlap",
            "worst overlap",
            "escaped",
            "energy drift",
            "peak MiB",
            "serial share",
        ],
    );
    let names: Vec<_> = ["Carom"].into_iter().chain(race.peers.iter().map(|p| p.name())).collect();
    for case in CROWDS.iter().filter(|case| race.includes(case.name)) {
        let (setup, mut alone) = ((case.setup)(), None);
        for &threads in &race.threads {
            let mut runs: Vec<Vec<Outcome>> = names.iter().map(|_| Vec::new()).collect();
            for _ in 0..race.rounds {
                runs[0].push(race.carom.run(&setup, threads)?);
                for (peer, runs) in race.peers.iter().zip(&mut runs[1..]) {
                    runs.push(peer.run(case, threads)?);
                }
            }
            let times = |runs: &[Outcome]| -> Vec<f64> {
                runs.iter().map(|run| 1e3 * run.step_seconds / setup.seconds()).collect()
            };
            if threads == 1 {
                alone = Some(median(runs[0].iter().map(|run| run.step_seconds)));
            }
            let serial_share = |runs: &[Outcome]| {
                let serial: Option<Vec<_>> = runs.iter().map(|run| run.serial_seconds).collect();
                Some(median(serial?) / alone.filter(|_| threads > 1)?)
            };
            for (name, own) in names.iter().zip(&runs) {
                let score = CrowdScore::new(&setup, &own[0]);
                table.row([
                    case.name,
                    &threads.to_string(),
                    name,
                    &three_digits(median(times(own))),
                    &three_digits(median_ratio(&times(own), &times(&runs[0]))),
                    &percent(score.mean_overlap),
                    &percent(score.worst_overlap),
                    &score.escaped.to_string(),
                    &score.energy_drift.map(|drift| format!("{drift:.1e}")).unwrap_or_default(),
                    &own[0].peak_mib.map(|mib| format!("{mib:.0}")).unwrap_or_default(),
                    &serial_share(own).map(percent).unwrap_or_default(),
                ]);
            }
        }
    }
    Ok(())
}
