//! What becomes of a ball that meets something: a bounce, or the start of a rest.

use crate::engine::books::{Blow, Report};
use crate::engine::collide::{Nearby, View, look_along};
use crate::engine::handle::{BallHandle, LineHandle};
use crate::engine::motion::{Material, Motion};
use crate::engine::objects::{Contact, Partner};
use crate::engine::paths::Step;
use crate::engine::solve::{
    Group, after_jolt, come_to_rest, deal_blow, first_pinning, gather, hop, scatter,
    stall_if_pinning, work_out_blow,
};
use crate::engine::tolerance::*;

/// The most balls whose impacts at one instant are solved together. The rest follow at the same
/// instant, in further rounds.
const LARGEST_SIMULTANEOUS: usize = LARGEST_LOSSLESS_GROUP;
/// An impact that closes slower than this share of another does not join it. That is the
/// trembling of balls at rest, and a cradle must still pass its blow along one ball at a time.
const COMPARABLE_SPEED: f64 = 1e-3;

enum Verdict {
    Bounce,
    /// Too slow to count as an impact, but its energy has to be kept.
    ElasticHop,
    Rest,
    /// It ought to bounce, but that would never end.
    GiveWay,
}

pub fn impact(step: &mut Step, nearby: &mut Nearby, contact: Contact, time: f64) {
    if !stops_ball(step, &contact, time) || stall_if_pinning(step, &contact, time) {
        return;
    }
    if -contact.parting_speed() * step.objects.clock.tick_seconds > TOP_IMPACT_SPEED * contact.size
    {
        step.books.fallbacks += 1;
        return step.objects.balls_of(&contact).for_each(|slot| step.halt(slot, time));
    }
    count_impact(step, &contact, time);
    let material = step.objects.material(&contact);
    match judge(step, &contact, material) {
        Verdict::Bounce => bounce_now(step, nearby, contact, material, time),
        Verdict::ElasticHop => hop(step, contact, time),
        Verdict::Rest => come_to_rest(step, contact, time),
        Verdict::GiveWay => {
            step.books.fallbacks += 1;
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
    // At bounce 1 only friction can cause a collapse, and it has no hold on a head-on hit.
    let head_on = contact.sliding_speed().abs() < -TIGHT_FLIGHT * contact.parting_speed();
    let dissipates = material.bounce < 1.0 || !head_on;
    let collapsing = dissipates && ours.tight.min(theirs.tight) > COLLAPSE_IMPACTS;
    let endless = ours.jammed.min(theirs.jammed) > JAM_IMPACTS
        || (step.books.budget.is_strained() && ours.impacts.max(theirs.impacts) > BUSY_IMPACTS);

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

fn count_impact(step: &mut Step, contact: &Contact, time: f64) {
    let on_grain = step.objects.touches_grain(contact);
    for slot in step.objects.balls_of(contact) {
        let tally = step.tally_mut(slot);
        let flown = -contact.parting_speed() * (time - tally.last_impact) / contact.size;
        tally.impacts += 1;
        tally.on_grains += u32::from(on_grain);
        tally.tight += u32::from(flown < TIGHT_FLIGHT);
        tally.jammed = if flown < SAME_INSTANT { tally.jammed + 1 } else { 0 };
        tally.last_impact = time;
    }
}

/// Bounces `contact`, together with any that close on the same balls at the same instant.
/// One after the other, a symmetric double hit would come out lopsided.
fn bounce_now(
    step: &mut Step,
    nearby: &mut Nearby,
    contact: Contact,
    material: Material,
    time: f64,
) {
    let tamed = tame_bumper(step, &contact, material);
    let blow = work_out_blow(step.objects, &contact, tamed, time);
    let is_isolated = is_isolated(step.view(), nearby, &contact, &blow, time);
    let Some(mut group) =
        (!is_isolated).then(|| simultaneous_with(step.view(), &contact, time)).flatten()
    else {
        deal_blow(step, &contact, &blow, tamed, time);
        report(step, &contact, material, time, blow);
        return after_jolt(step, step.objects.balls_of(&contact), time);
    };
    // Contacts that face each other would take impulses without limit.
    if let Some(drive) = first_pinning(step.view(), group.rows.iter().map(|row| row.contact), time)
    {
        return step.stall(&drive, time);
    }
    for row in &mut group.rows {
        // A link hands on the whole blow, rebound included, so it keeps its length.
        let is_own = row.a == 0 && row.contact.partner == contact.partner;
        row.material.bounce = if is_own || step.objects.is_taut(&row.contact) {
            tamed.bounce
        } else {
            tame_bumper(step, &row.contact, row.material).bounce
        };
    }
    let before = group.bodies.clone();
    step.books.budget.spend(group.bounce(true));
    for row in group.rows.iter().filter(|row| row.impulse.push > 0.0) {
        let [before, after] =
            [&before, &group.bodies].map(|bodies: &Vec<Motion>| [bodies[row.a], bodies[row.b]]);
        let blow =
            Blow { before, after, impulse: row.impulse, bounce: row.material.bounce, shared: true };
        report(step, &row.contact, step.objects.material(&row.contact), time, blow);
    }
    scatter(step, &group, time);
    after_jolt(step, group.balls, time);
}

/// The group of impacts that `contact` is one of, with the links that bear them, unless it
/// is alone.
fn simultaneous_with(view: View, contact: &Contact, time: f64) -> Option<Group> {
    let slowest = COMPARABLE_SPEED * contact.parting_speed();
    let hits = |slot| {
        let ties = view.objects.balls[slot]
            .ties()
            .iter()
            .map(move |&tie| view.objects.contact(slot, tie, time));
        let touches = view.contacts_within(slot, SAME_INSTANT, time).filter(move |hit| {
            hit.parting_speed() < slowest
                && view.objects.is_closing(hit)
                && !view.objects.touches_grain(hit)
                && !view.objects.balls[slot].rests_on(hit.partner)
                && !view.objects.is_beneath_support(slot, hit.partner, time)
        });
        touches.chain(ties.filter(|tie| view.objects.is_taut(tie)))
    };
    let only_hits = |(slot, partner)| hits(slot).all(|hit| hit.partner == partner);
    if only_hits((contact.ball, contact.partner))
        && view.objects.mirror(contact.ball, contact.partner).is_none_or(only_hits)
    {
        return None;
    }
    let group = gather(view, contact.ball, LARGEST_SIMULTANEOUS, time, hits);
    group
        .rows
        .iter()
        .any(|row| row.a == 0 && row.contact.partner == contact.partner)
        .then_some(group)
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

fn tame_bumper(step: &mut Step, contact: &Contact, material: Material) -> Material {
    let top_speed = TOP_BUMPER_SPEED * contact.size / step.objects.clock.tick_seconds;
    if material.bounce > 1.0 && -contact.parting_speed() > top_speed {
        step.books.fallbacks += 1;
        return Material { bounce: 1.0, ..material };
    }
    material
}

/// Counts a bounce, unless it is just the tug of a link or the trembling of a ball at rest.
#[inline(always)]
fn report(step: &mut Step, contact: &Contact, material: Material, time: f64, blow: Blow) {
    let Contact { ball, partner, normal, .. } = *contact;
    let height = if material.is_elastic() { NEGLIGIBLE_HEIGHT } else { TREMBLE_HEIGHT };
    if step.objects.is_too_slow_to_rise(contact, height) || matches!(partner, Partner::Link(..)) {
        return;
    }
    step.books.impacts += 1;
    if step.books.reporting {
        let (number, slice_time, time) =
            (step.books.impacts, time, step.objects.clock.slice_start + time);
        step.books.reports.push(Report { number, slice_time, time, ball, partner, normal, blow });
    }
}
