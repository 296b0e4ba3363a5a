//! Stops computing balls that are at rest.

use super::handle::BallHandle;
use super::machine::resting_rigs;
use super::objects::{Ball, Objects, Partner, Role, Support};
use super::paths::Step;
use super::pile::Pile;
use super::solve::{is_crowded, supported_group};
use super::tolerance::{DRIFT_SPEED, LARGEST_GROUP, STILL};
use crate::math::Vec2;

/// Breaks up the piles that have dwindled, and puts to sleep what has come to rest.
pub fn tidy_up(step: &mut Step, pile: &Pile) {
    let carried = pile.carried_grains();
    for island in pile.islands(step.objects) {
        let loose =
            island.iter().filter(|&&slot| step.objects.balls[slot].ties().is_empty()).count();
        let small = loose <= LARGEST_GROUP / 2;
        if small && !is_crowded(step.view(), island[0], 0.0) {
            island.into_iter().for_each(|slot| step.objects.leave_pile(slot));
        } else if island
            .iter()
            .all(|slot| pile.is_calm(step.objects, *slot) && carried.binary_search(slot).is_err())
            && !is_drifting(step.objects, &island)
        {
            put_to_sleep(step, &island);
        }
    }
    for index in 0..step.paths.awake.len() {
        let ball = &step.objects.balls[step.paths.awake[index]];
        if ball.role == Role::Exact
            && !ball.asleep
            && !ball.is_geared()
            && is_still(step.objects, ball)
        {
            let group = supported_group(step.view(), step.paths.awake[index], 0.0).balls;
            if group.iter().all(|&slot| is_still(step.objects, &step.objects.balls[slot])) {
                put_to_sleep(step, &group);
            }
        }
    }
    if step.objects.has_machines {
        resting_rigs(step.view(), &step.paths.awake).iter().for_each(|rig| put_to_sleep(step, rig));
    }
    step.paths.awake.retain(|&slot| !step.objects.balls[slot].asleep);
    step.broad.roused.retain(|&slot| !step.objects.balls[slot].asleep);
    step.broad.tidy();
}

fn is_still(objects: &Objects, ball: &Ball) -> bool {
    let gravity = objects.laws.gravity.length();
    let speed = ball.vel.abs().max_element().max(ball.spin.abs() * ball.radius);
    let acc = ball.acc.abs().max_element().max(ball.spin_acc.abs() * ball.radius);
    let is_running = |support: &Support| matches!(support.partner, Partner::Line(at) if objects.lines[at].is_running());
    // Without gravity nothing slows a ball, so any speed at all is real.
    (gravity == 0.0 || !ball.supports().is_empty())
        && speed <= STILL * (gravity * ball.radius).sqrt()
        && acc <= STILL * gravity
        && !ball.supports().iter().any(is_running)
}

/// Whether calm grains slide or turn as a whole. A pile that settles only sinks and trembles,
/// so the test is of the motion across gravity.
fn is_drifting(objects: &Objects, island: &[BallHandle]) -> bool {
    let (down, gravity) = objects.laws.gravity.normalize_and_length();
    let grains = || island.iter().map(|&slot| &objects.balls[slot]);
    let mass: f64 = grains().map(|grain| grain.mass).sum();
    let mean = |of: &dyn Fn(&Ball) -> f64| grains().map(|it| it.mass * of(it)).sum::<f64>() / mass;
    let (sideways, level) = (|vel: Vec2| down.perp_dot(vel), mean(&|it| down.dot(it.pos)));
    let depth = |grain: &Ball| down.dot(grain.pos) - level;
    let height = mean(&|it| depth(it).powi(2) + it.radius * it.radius).sqrt();
    let sliding = mean(&|it| sideways(it.vel));
    let turning = mean(&|it| sideways(it.vel) * depth(it)) / height;
    sliding.abs().max(turning.abs()) > DRIFT_SPEED * (gravity * mean(&|it| it.radius)).sqrt()
}

fn put_to_sleep(step: &mut Step, balls: &[BallHandle]) {
    // Attraction, charges and springs act from afar, where nothing would tell a sleeper of a change.
    let restless = |&slot: &BallHandle| {
        step.objects.is_held(slot)
            || step.objects.balls[slot].sprung
            || step.objects.feels_others(slot)
    };
    if !step.objects.laws.sleep || balls.iter().any(restless) {
        return;
    }
    for &slot in balls {
        let ball = &mut step.objects.balls[slot];
        ball.stop();
        ball.asleep = true;
        step.fit_proxy_in_place(slot);
        step.carry_lines(slot);
    }
}
