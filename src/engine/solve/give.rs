//! Links that are overstrained.

use super::group::{Group, Row};
use crate::engine::paths::Step;

/// No tension can hold a load on a straight line of links. Where it would be over so many times the load,
/// links stretch as real ones do, by this share of their length for each time.
const OVERSTRAIN: f64 = 20.0;
const GIVE: f64 = 1e-7;
/// Radii a tick squared. The least acceleration that a load is reckoned with.
const LEAST_LOAD: f64 = 1e-6;

/// The strain of a group's links for each newton, if the `force` of any is too much for them to be rigid.
pub fn give_under(step: &Step, group: &Group, force: impl Fn(&Row) -> f64) -> Option<f64> {
    let links = group.rows.iter().filter(|row| row.is_link() && group.rows.len() > 1);
    let tension = links.map(|row| force(row).abs()).reduce(f64::max)?;
    let load = load_on_links(step, group);
    (tension > OVERSTRAIN * load).then(|| GIVE / load)
}

/// About the most that links would have to bear, if they had no leverage against them.
fn load_on_links(step: &Step, group: &Group) -> f64 {
    let weights = group
        .balls
        .iter()
        .map(|&slot| step.objects.balls[slot].mass * step.free_fall(slot).length());
    let mass: f64 = group.balls.iter().map(|&slot| step.objects.balls[slot].mass).sum();
    let swerve = |row: &Row| row.contact.sliding_speed().powi(2) * row.contact.curvature.abs();
    let shortest = group.rows.iter().map(|row| row.contact.size).fold(f64::INFINITY, f64::min);
    let least = LEAST_LOAD * shortest / step.objects.clock.tick_seconds.powi(2);
    weights.sum::<f64>()
        + mass * (group.rows.iter().map(swerve).sum::<f64>() / group.rows.len() as f64).max(least)
}
