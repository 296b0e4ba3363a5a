//! Makes room in a *knot*: a large crowd that lies several balls deep.
//!
//! Nudges would take ages to get its edge out of the way, and meanwhile each ball would have
//! dozens of contacts. So it is first enlarged as a whole, which keeps its shape.

use rustc_hash::FxHashSet;

use super::shift::{Crossed, shift_ball};
use crate::engine::collide::View;
use crate::engine::handle::BallHandle;
use crate::engine::objects::{Ball, Partner, Role};
use crate::engine::paths::Step;
use crate::engine::tolerance::{GRAIN_TANGLE_DEPTH, SKIN};
use crate::math::{Rect, Vec2};

/// A ball overlaps four others, on average, for each time that their crowd could cover its ground.
/// With more than this it is a knot. No pile has more than six.
const KNOTTED: f64 = 8.0;
/// What that is brought down to. Nudges soon part a crowd that covers two fifths of its ground.
const ROOMY: f64 = 1.6;
/// Fewer balls are left to the nudges, which take a moment over them and move them less far.
const LARGE_KNOT: usize = 500;
/// Less growth than this is left to the nudges.
const LEAST_GROWTH: f64 = 0.1;
/// The points of a knot's bounds that may stay where they are, if its centre of mass cannot.
const ANCHORS: [[f64; 2]; 8] = [
    [0.5, 0.0],
    [0.5, 1.0],
    [0.0, 0.5],
    [1.0, 0.5],
    [0.0, 0.0],
    [1.0, 0.0],
    [0.0, 1.0],
    [1.0, 1.0],
];

pub fn spread_knots(step: &mut Step, crossed: &mut Vec<Crossed>) {
    let mut seen = FxHashSet::default();
    for seed in step.paths.tangled.clone() {
        if seen.contains(&seed) || !is_in_knot(step.view(), seed) {
            continue;
        }
        let (mut knot, mut overlaps) = (vec![seed], 0);
        seen.insert(seed);
        for next in 0.. {
            let Some(&slot) = knot.get(next) else { break };
            for (them, depth) in overlaps_of(step.view(), slot) {
                overlaps += 1;
                knot.extend((depth > GRAIN_TANGLE_DEPTH && seen.insert(them)).then_some(them));
            }
        }
        let mean = f64::from(overlaps) / knot.len() as f64;
        if mean > KNOTTED && knot.len() >= LARGE_KNOT {
            enlarge(step, &knot, (mean / ROOMY).sqrt() - 1.0, crossed);
        }
    }
}

fn is_in_knot(view: View, slot: BallHandle) -> bool {
    is_loose(&view.objects.balls[slot]) && overlaps_of(view, slot).count() as f64 > KNOTTED
}

fn is_loose(ball: &Ball) -> bool {
    ball.role != Role::Fixed && !ball.is_linked()
}

/// The loose balls that overlap this one, each with the depth in radii of the smaller.
fn overlaps_of(view: View<'_>, slot: BallHandle) -> impl Iterator<Item = (BallHandle, f64)> {
    let ball = &view.objects.balls[slot];
    view.balls_beside(slot, 0.0, 0.0).filter_map(move |them| {
        let other = &view.objects.balls[them];
        let depth = ball.radius + other.radius - ball.pos.distance(other.pos);
        (depth > 0.0 && is_loose(other)).then(|| (them, depth / ball.radius.min(other.radius)))
    })
}

/// Adds up to `growth` times the distance from one point to each ball's, as far as there is room.
fn enlarge(step: &mut Step, knot: &[BallHandle], growth: f64, crossed: &mut Vec<Crossed>) {
    let balls = || knot.iter().map(|&slot| &step.objects.balls[slot]);
    let first = step.objects.balls[knot[0]].pos;
    let bounds = balls().fold(Rect::spanning(first, first), |rect, ball| rect.including(ball.pos));
    let mass: f64 = balls().map(|ball| ball.mass).sum();
    let centre = first + balls().map(|ball| (ball.pos - first) * ball.mass).sum::<Vec2>() / mass;

    let edges = ANCHORS.map(|share| bounds.min + bounds.size() * Vec2::from(share));
    let mut best = (centre, 0.0);
    for anchor in [centre].into_iter().chain(edges) {
        let least = LEAST_GROWTH.max(best.1);
        let room = knot.iter().try_fold(growth, |growth, &slot| {
            let shift = (step.objects.balls[slot].pos - anchor) * growth;
            Some(growth * clear_share(step.view(), slot, shift)).filter(|&it| it > least)
        });
        best = room.map_or(best, |room| (anchor, room));
    }
    let (anchor, growth @ LEAST_GROWTH..) = best else { return };
    for &slot in knot {
        step.wake(slot);
        step.objects.let_go_of_all(slot);
        shift_ball(step, slot, (step.objects.balls[slot].pos - anchor) * growth, crossed);
    }
    step.broad.tidy();
}

/// A share of `shift` that surely takes a ball into no line and no fixed ball.
fn clear_share(view: View, slot: BallHandle, shift: Vec2) -> f64 {
    let ball = &view.objects.balls[slot];
    let way = Rect::spanning(ball.pos, ball.pos + shift).grown(ball.radius);
    let lines = view.broad.lines_in(way).into_iter().map(Partner::Line);
    let pegs = view.broad.still_balls_in(way).into_iter();
    let pegs = pegs.filter(|&peg| view.objects.balls[peg].role == Role::Fixed).map(Partner::Ball);
    let shares = lines.chain(pegs).map(|obstacle| {
        let contact = view.objects.contact(slot, obstacle, 0.0);
        let (room, closing) =
            (contact.gap.max(0.0) + SKIN * ball.radius, -contact.normal.dot(shift));
        if closing > room { room / closing } else { 1.0 }
    });
    shares.fold(1.0, f64::min)
}
