//! The race of mutual gravity, against `particular`.

use anyhow::{Context, Result};
use glam::DVec2;

use crate::Race;
use crate::cases::SKIES;
use crate::figures::{Table, median, median_ratio, three_digits};
use crate::peers::particular::{Method, Sky};
use crate::score::{ForceError, exact_pull};
use crate::setup::Setup;

/// Errors are taken over this many bodies. A sky lists its bodies in random order.
const SAMPLE: usize = 2_000;
/// The opening angle in `particular`'s own examples.
const USUAL_THETA: f32 = 0.5;
/// Narrower angles than the last are slower than the SIMD sum.
const THETAS: [f32; 12] = [1.0, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.25, 0.2, 0.15, 0.1, 0.05];
/// With more bodies than this the scalar sums take minutes, and are far behind.
const MOST_FOR_SCALAR_SUMS: usize = 10_000;

pub fn run(race: &Race) -> Result<()> {
    let mut table = Table::new(
        "Mutual gravity: a whole tick of Carom, against the forces alone from particular.",
        ["case", "threads", "method", "ms", "times Carom's", "median error", "99th percentile"],
    );
    for case in SKIES.iter().filter(|case| race.includes(case.name)) {
        let setup = (case.setup)();
        let attraction = setup.attraction.context("a sky without attraction")?;
        let sample = setup.balls.iter().take(SAMPLE);
        let exact: Vec<_> = sample.map(|ball| exact_pull(ball, &setup.balls, attraction)).collect();
        let sky = Sky::new(&setup.balls, attraction);
        let error_of = |method| ForceError::new(&sky.pulls(method, exact.len()), &exact);
        let our_error = ForceError::new(&carom_pulls(race, &setup)?, &exact);
        let methods = rivals(setup.balls.len(), |method| error_of(method).is_within(our_error));

        for &threads in &race.threads {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
            let (mut ours, mut theirs) = (Vec::new(), vec![Vec::new(); methods.len()]);
            for _ in 0..race.rounds {
                ours.push(race.carom.run(&setup, threads)?.step_seconds / f64::from(setup.ticks));
                for (&method, times) in methods.iter().zip(&mut theirs) {
                    times.push(pool.install(|| sky.seconds(method)));
                }
            }
            let mut row = |method: &str, times: &[f64], error: ForceError| {
                table.row([
                    case.name,
                    &threads.to_string(),
                    method,
                    &three_digits(1e3 * median(times.iter().copied())),
                    &three_digits(median_ratio(times, &ours)),
                    &format!("{:.1e}", error.median),
                    &format!("{:.1e}", error.percentile_99),
                ]);
            };
            row("Carom", &ours, our_error);
            for (&method, times) in methods.iter().zip(&theirs) {
                row(&method.to_string(), times, error_of(method));
            }
        }
    }
    Ok(())
}

/// The direct sums, the usual tree, and the quickest tree that is as accurate as Carom, if any is.
fn rivals(bodies: usize, is_as_accurate: impl Fn(Method) -> bool) -> Vec<Method> {
    let mut methods = vec![Method::Simd];
    if bodies <= MOST_FOR_SCALAR_SUMS {
        methods.extend([Method::Scalar, Method::ScalarPairs]);
    }
    methods.push(Method::BarnesHut { theta: USUAL_THETA });
    let mut trees = THETAS.into_iter().map(|theta| Method::BarnesHut { theta });
    methods.extend(trees.find(|&tree| is_as_accurate(tree)));
    methods.dedup();
    methods
}

/// From the velocities after one tick that is too short for anything to move.
fn carom_pulls(race: &Race, setup: &Setup) -> Result<Vec<DVec2>> {
    let instant = Setup { rate: 1_000_000, ticks: 1, ..setup.clone() };
    let end = race.carom.run(&instant, 1)?.balls;
    Ok(end
        .iter()
        .zip(&setup.balls)
        .map(|(end, at)| (end.vel - at.vel) / instant.seconds())
        .collect())
}
