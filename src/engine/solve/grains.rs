//! Hands balls over to the piles.

use super::blow::bounce_pair;
use super::gather::supported_group;
use crate::engine::handle::BallHandle;
use crate::engine::motion::Material;
use crate::engine::objects::{Contact, Role};
use crate::engine::paths::{Newcomer, Step};

pub fn join_pile(step: &mut Step, contact: Contact, time: f64) {
    let material = step.objects.material(&contact);
    step.objects.balls_of(&contact).for_each(|slot| make_grains(step, slot, time));
    if contact.parting_speed() < 0.0 {
        bounce_pair(step, &contact, Material { bounce: 0.0, ..material }, time);
    }
}

/// Makes grains of a ball and all that it shares supports with. They keep their paths until
/// the solver takes over in the next slice.
pub fn make_grains(step: &mut Step, seed: BallHandle, time: f64) {
    if step.objects.balls[seed].role != Role::Exact {
        return;
    }
    for slot in supported_group(step.view(), seed, time).balls {
        step.wake(slot);
        step.redirect(slot, step.objects.balls[slot].motion_at(time), time);
        let ball = &mut step.objects.balls[slot];
        ball.role = Role::Grain;
        ball.bonds_mut().supports.clear();
        ball.drop_empty_bonds();
        ball.accelerate(ball.acc, ball.spin_acc);
        step.paths.newcomers.push(Newcomer { ball: slot, has_woken: false });
    }
}
