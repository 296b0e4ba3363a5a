//! Moves overlapping balls apart, without giving them any speed.

use super::shift::{Crossed, shift_ball};
use super::spread::spread_knots;
use crate::engine::collide::View;
use crate::engine::forces::has_field;
use crate::engine::handle::BallHandle;
use crate::engine::measure::measure;
use crate::engine::objects::{Contact, Partner, Role};
use crate::engine::paths::Step;
use crate::engine::tolerance::{LONGEST_NUDGE, SKIN, TANGLE_DEPTH, UNTANGLE_ROUNDS, UNTANGLE_WORK};
use crate::math::Vec2;

/// How far along the list of tangled balls the work starts, from one tick to the next. A prime,
/// so that it comes to every place in a list of almost any length.
const TURN_STRIDE: usize = 7919;

/// Returns the gates that the nudges take balls through.
pub fn untangle(step: &mut Step) -> Vec<Crossed> {
    if step.paths.tangled.is_empty() || !has_field(step.objects) {
        return part_all(step);
    }
    // What each nudge does to the attraction would cost as much to find as what all of them do.
    let is_pile =
        step.paths.tangled.iter().all(|&slot| step.objects.balls[slot].role == Role::Grain);
    let unbooked =
        |step: &Step| measure(step.objects, None, 0.0, &[]).energy() - step.books.ledger.net();
    let (before, crossed) = (unbooked(step), part_all(step));
    let (work, ledger) = (unbooked(step) - before, &mut step.books.ledger);
    *(if is_pile { &mut ledger.piles } else { &mut ledger.edits }) += work;
    crossed
}

fn part_all(step: &mut Step) -> Vec<Crossed> {
    let (mut work, mut crossed) = (0, Vec::new());
    spread_knots(step, &mut crossed);
    for _ in 0..UNTANGLE_ROUNDS {
        let mut tangled = std::mem::take(&mut step.paths.tangled);
        tangled.sort_unstable();
        tangled.dedup();
        // What is left over is found again by the forecasts. Starting elsewhere each tick gives
        // every ball its turn.
        let first = (step.objects.clock.ticks as usize)
            .wrapping_mul(TURN_STRIDE)
            .checked_rem(tangled.len());
        tangled.rotate_left(first.unwrap_or(0));
        for slot in tangled {
            if work > UNTANGLE_WORK + step.paths.awake.len() {
                return crossed;
            }
            if let Some(way) = step.view().way_out_of_solids(slot) {
                step.wake(slot);
                shift_ball(step, slot, way, &mut crossed);
                step.broad.tidy();
            }
            let surroundings: Vec<_> = step.view().surroundings(slot, 0.0, 0.0).collect();
            for partner in surroundings.iter().copied() {
                let before = step.objects.balls[slot].pos;
                part(step, step.objects.contact(slot, partner, 0.0), &mut crossed);
                // A nudge may mean listing all of the neighbours anew.
                let nudged = step.objects.balls[slot].pos != before;
                work += 1 + usize::from(nudged) * surroundings.len() / 8;
            }
        }
    }
    crossed
}

/// Takes one step towards ending an overlap. Two balls keep their centre of mass.
fn part(step: &mut Step, mut contact: Contact, crossed: &mut Vec<Crossed>) {
    let (excess, allowed) = (step.objects.excess(&contact), step.objects.allowed_overlap(&contact));
    // A rod that is too short pushes its ball away.
    contact.normal *= -contact.gap.signum();
    if excess <= allowed || !step.objects.blocks(&contact, 0.0) {
        return;
    }
    let kept = if step.objects.is_in_pile(&contact) { allowed * (1.0 - TANGLE_DEPTH) } else { 0.0 };
    let mut way = excess - kept;
    // A ball that starts outside the walls is put inside at once, however far off it is.
    if !matches!(contact.partner, Partner::Line(index) if step.objects.lines[index].is_wall()) {
        way = way.min(LONGEST_NUDGE * contact.size);
    }
    let mut share = 1.0;
    if let Some(them) = step.objects.movable(contact.partner) {
        let (ours, theirs) = (step.objects.balls[contact.ball].mass, step.objects.balls[them].mass);
        share = theirs / (ours + theirs);
        // What one ball cannot move, because it is against a line, the other has to.
        let moved =
            -contact.normal.dot(nudge(step, them, contact.normal * (way * (share - 1.0)), crossed));
        share = 1.0 - moved.max(0.0) / way;
    }
    nudge(step, contact.ball, contact.normal * (way * share), crossed);
}

/// Moves a ball by as much of `shift` as takes it no deeper into a line or a fixed ball, and
/// returns what that was.
fn nudge(step: &mut Step, slot: BallHandle, mut shift: Vec2, crossed: &mut Vec<Crossed>) -> Vec2 {
    step.wake(slot);
    if shift.length() <= step.objects.balls[slot].radius {
        shift = slide_past_obstacles(step.view(), slot, shift);
    }
    shift_ball(step, slot, shift, crossed);
    step.broad.tidy();
    shift
}

fn slide_past_obstacles(view: View, slot: BallHandle, mut shift: Vec2) -> Vec2 {
    let is_obstacle = |&partner: &Partner| match partner {
        Partner::Ball(them) => view.objects.balls[them].role == Role::Fixed,
        Partner::Line(_) => true,
        Partner::Link(..) => false,
    };
    let reach = shift.length() / view.objects.balls[slot].radius;
    let others = view.surroundings(slot, reach, 0.0).filter(is_obstacle);
    let contacts = others.map(|partner| view.objects.contact(slot, partner, 0.0));
    let obstacles: Vec<_> = contacts.filter(|contact| view.objects.blocks(contact, 0.0)).collect();
    let excess = |shift: Vec2, c: &Contact| -shift.dot(c.normal) - c.gap.max(0.0);
    for obstacle in &obstacles {
        shift += obstacle.normal * excess(shift, obstacle).max(0.0);
    }
    let clear = obstacles.iter().all(|c| excess(shift, c) <= SKIN * c.size);
    if clear { shift } else { Vec2::ZERO }
}
