//! What becomes of a ball that meets something: a bounce, or the start of a rest.

use super::wave::Wave;
use crate::engine::books::{Blow, Fallback};
use crate::engine::collide::{Nearby, View, look_along};
use crate::engine::handle::{BallHandle, LineHandle};
use crate::engine::motion::Material;
use crate::engine::objects::{Contact, Partner};
use crate::engine::paths::Step;
use crate::engine::solve::{
    after_jolt, come_to_rest, deal_blow, hop, is_collapsing, report, stall_if_pinning,
    work_out_blow,
};
use crate::engine::tolerance::*;

enum Verdict {
    Bounce,
    /// Too slow to count as an impact, but its energy has to be kept.
    ElasticHop,
    Rest,
    /// It ought to bounce, but that would never end.
    GiveWay,
}

pub fn impact(step: &mut Step, memory: (&mut Nearby, &mut Wave), contact: Contact, time: f64) {
    let is_hidden = step.objects.is_beneath_support(contact.ball, contact.partner, time);
    if is_hidden || !stops_ball(step, &contact, time) || stall_if_pinning(step, &contact, time) {
        return;
    }
    if -contact.parting_speed() * step.objects.clock.tick_seconds > TOP_IMPACT_SPEED * contact.size
    {
        step.books.fallbacks.count(Fallback::AbsurdSpeed);
        return step.objects.balls_of(&contact).for_each(|slot| step.halt(slot, time));
    }
    step.count_impact(&contact, time);
    let material = step.objects.material(&contact);
    match judge(step, &contact, material) {
        Verdict::Bounce => bounce_now(step, memory, contact, material, time),
        Verdict::ElasticHop => hop(step, contact, time),
        Verdict::Rest => come_to_rest(step, contact, time),
        Verdict::GiveWay => {
            step.books.fallbacks.count(Fallback::NoRoom);
            come_to_rest(step, contact, time);
        }
    }
}

/// Whether a contact that has just been reached needs a response. A ball that meets
/// something that does not block it starts to pass through instead.
pub fn stops_ball(step: &mut Step, contact: &Contact, time: f64) -> bool {
    if let Partner::Line(index) = contact.partner
        && !step.objects.blocks(contact, time)
    {
        step.objects.balls[contact.ball].bonds_mut().passing.push(index);
        return false;
    }
    contact.parting_speed() < 0.0
}

fn judge(step: &Step, contact: &Contact, material: Material) -> Verdict {
    let ours = step.tally(contact.ball);
    let theirs = step.objects.movable(contact.partner).map_or(ours, |them| step.tally(them));
    let collapsing = ours.tight > COLLAPSE_IMPACTS
        && is_collapsing(step, contact, material.bounce, COLLAPSE_IMPACTS);
    let endless = step.is_endless(contact);

    // A ball that rattles among grains is carrying their weight, and belongs in the pile.
    let buried = step.objects.touches_grain(contact)
        && ours.on_grains.min(theirs.on_grains) > RATTLE_IMPACTS;

    if buried || contact.hops_less_than(NEGLIGIBLE_HEIGHT) || step.objects.touches_hand(contact) {
        Verdict::Rest
    } else if !material.is_elastic() {
        let slow =
            contact.hops_less_than(REST_HEIGHT) || step.objects.lands_softly_on_pile(contact);
        match (slow || collapsing, endless) {
            (true, _) => Verdict::Rest,
            (false, true) => Verdict::GiveWay,
            (false, false) => Verdict::Bounce,
        }
    } else if endless {
        Verdict::GiveWay
    } else if material.is_lossless() && contact.hops_less_than(REST_HEIGHT) {
        if step.objects.touches_grain(contact) { Verdict::Rest } else { Verdict::ElasticHop }
    } else {
        Verdict::Bounce
    }
}

/// Bounces `contact` by itself or, if its balls touch more, as the start of a wave.
fn bounce_now(
    step: &mut Step,
    (nearby, wave): (&mut Nearby, &mut Wave),
    contact: Contact,
    material: Material,
    time: f64,
) {
    let tamed = step.tame_bumper(&contact, material);
    let blow = work_out_blow(step.objects, &contact, tamed, time);
    if is_isolated(step.view(), nearby, &contact, &blow, time) || !wave.start(step, &contact, time)
    {
        step.books
            .fallbacks
            .count_many(Fallback::RunawayBumper, (tamed.bounce != material.bounce).into());
        deal_blow(step, &contact, &blow, tamed, time);
        report(step, &contact, material, time, blow);
        after_jolt(step, step.objects.balls_of(&contact), time);
    }
}

/// A quick way to see that nothing else touches the balls of a contact, as is nearly always so.
/// It searches the paths that `blow` would put them on, which they will be needing next.
#[inline(always)]
fn is_isolated(view: View, nearby: &mut Nearby, contact: &Contact, blow: &Blow, time: f64) -> bool {
    let Contact { ball: slot, partner, .. } = *contact;
    let them = view.objects.movable(partner);
    let sides =
        [(slot, blow.after[0]), them.map_or((slot, blow.after[0]), |them| (them, blow.after[1]))];
    let [(ours, our_way), (theirs, their_way)] = sides.map(|(slot, body)| {
        let (ball, pos) = (&view.objects.balls[slot], view.objects.balls[slot].pos_at(time));
        let way = view
            .broad
            .chart
            .proxy(look_along(ball, [pos, body.vel], 0.0, time, view.objects.clock.span).0);
        ((pos, ball.radius * (1.0 + 2.0 * SAME_INSTANT)), way)
    });
    if sides.iter().any(|&(slot, _)| !view.objects.balls[slot].ties().is_empty()) {
        return false;
    }
    view.broad.look_around(our_way.including(their_way), nearby);
    let discs = &[ours, theirs][..1 + usize::from(them.is_some())];
    discs.iter().for_each(|&disc| view.broad.add_swift_touching(disc, time, nearby));
    let misses_line = |&index: &LineHandle| {
        let (line, pose) = (&view.objects.lines[index], view.objects.lines[index].pose(time));
        discs.iter().all(|&(pos, radius)| line.nearest(&pose, pos).distance > radius)
    };
    let misses_ball = |&third: &BallHandle| {
        let (place, size) =
            (view.objects.balls[third].pos_at(time), view.objects.balls[third].radius);
        discs.iter().all(|&(pos, radius)| pos.distance_squared(place) > (radius + size).powi(2))
    };
    nearby.lines.iter().filter(|&&index| Partner::Line(index) != partner).all(misses_line)
        && nearby
            .balls
            .iter()
            .filter(|&&third| third != slot && Partner::Ball(third) != partner)
            .all(misses_ball)
}
