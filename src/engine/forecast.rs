//! What will befall a ball next: the earliest of its meetings with all of its neighbours.

use std::ops::Range;

use super::Engine;
use super::ball::{Ball, Other, Role};
use super::contact::Contact;
use super::crew::PIECE;
use super::event::{Event, Happening};
use super::index::Found;
use super::neighbours::Neighbours;
use super::pen::Pen;
use super::search::{Finding, straight_touch};
use super::slots::Slot;
use super::tolerance::*;
use crate::math::{Rect, Vec2, least_of_parabola, time_to_close};

/// Radii that a fast ball looks ahead after an impact. Looking to the end of the tick would
/// make every bullet a neighbour of everything.
const SHORTEST_LOOK: f64 = 4.0;
/// Radii of room around a path, so that what the ball all but touches is a neighbour too.
const PEN_MARGIN: f64 = 4.0 * REST_HEIGHT;

/// A rectangle that holds the ball's path from `now`, and until when it does.
#[inline(always)]
fn look_ahead(ball: &Ball, now: f64, span: f64) -> (Rect, f64) {
    let (pos, vel) =
        if now == ball.since { (ball.pos, ball.vel) } else { (ball.pos_at(now), ball.vel_at(now)) };
    look_along(ball, [pos, vel], now - ball.since, now, span)
}

/// The same from a place and a velocity, after so many seconds of undisturbed `flight`.
#[inline(always)]
pub fn look_along(
    ball: &Ball,
    [pos, vel]: [Vec2; 2],
    flight: f64,
    now: f64,
    span: f64,
) -> (Rect, f64) {
    let (mut track, mut until) = (Rect::around_parabola(vel, ball.acc, span - now), span);
    if track.size().cmpgt(Vec2::splat(SHORTEST_LOOK * ball.radius)).any() {
        let (speed, acc) = (vel.length(), ball.acc.length());
        // The look doubles while nothing is hit, so any speed takes few of them.
        let look = (SHORTEST_LOOK * ball.radius).max(speed * flight);
        until = span.min(now + time_to_close(look, -speed, -acc));
        track = Rect::around_parabola(vel, ball.acc, until - now);
    }
    (track.grown((1.0 + PEN_MARGIN) * ball.radius).moved_by(pos), until)
}

/// Whether two balls at the start of a slice can get within reach of each other in it.
#[inline(always)]
fn may_come_close(a: &Ball, b: &Ball, span: f64) -> bool {
    let (offset, way) = (a.pos - b.pos, (a.vel - b.vel) * span);
    let swerve = (a.acc - b.acc).abs().element_sum() * (0.5 * span * span);
    let reach = (a.radius + b.radius) * (1.0 + PEN_MARGIN) + swerve;
    let share = (-offset.dot(way) / (way.length_squared() + f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    (offset + way * share).length_squared() <= reach * reach
}

/// A stretch of a ball's path, and the pen that holds it.
#[derive(Clone, Copy)]
pub struct Penned {
    slot: Slot,
    pen: Pen,
    now: f64,
    until: f64,
}

/// What some forecasts have found.
#[derive(Default)]
pub struct Outlook {
    pub events: Vec<Event>,
    tangled: Vec<Slot>,
    operations: usize,
}

/// Which neighbours a forecast has to consider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    All,
    /// None. At the start of a slice those of the exact balls are looked at pair by pair.
    Bonds,
    /// What keeps still. This is for a grain whose meetings with other grains the pile solver
    /// has settled, while the exact balls look out for themselves.
    Obstacles,
}

/// The earliest thing found so far.
struct Next {
    time: f64,
    what: Option<Happening>,
    /// Whether some neighbour overlaps the ball too deeply.
    tangled: bool,
}

impl Next {
    fn before(time: f64) -> Self {
        Self { time, what: None, tangled: false }
    }

    fn offer(&mut self, finding: Finding, what: Happening) {
        let (time, what) = match finding {
            Finding::Never => return,
            Finding::At(time) => (time, what),
            Finding::NotBefore(time) => (time, Happening::LookAgain),
        };
        if time < self.time {
            (self.time, self.what) = (time, Some(what));
        }
    }
}

impl Engine {
    /// Gives a ball the pen for its path from `now`.
    #[inline(always)]
    pub(super) fn pen_path(&mut self, slot: Slot, now: f64) -> Penned {
        let ball = &self.balls[slot];
        let (area, until) = look_ahead(ball, now, self.span);
        let pen = self.neighbours.chart.pen(area);
        if ball.solid {
            self.neighbours.repen(slot, pen);
        }
        Penned { slot, pen, now, until }
    }

    /// Finds the first event on a stretch of a ball's path.
    pub(super) fn forecast(&self, path: Penned, scope: Scope, outlook: &mut Outlook) {
        let (neighbours, solid) = (&self.neighbours, self.balls[path.slot].solid);
        let mut near = Found::new();
        match scope {
            Scope::All if solid => neighbours.query_balls(path.pen, &mut near),
            Scope::Obstacles if solid => neighbours.still.query(path.pen, &mut near),
            _ => {}
        }
        let balls = near.len();
        if scope != Scope::Bonds || !solid {
            neighbours.lines.query(path.pen, &mut near);
        }
        self.forecast_among(&path, near.split_at(balls), outlook);
    }

    /// The same for the one or two balls of an event. Their pens mostly overlap, and then one
    /// search does for both, or the impact's own.
    pub(super) fn forecast_together(
        &mut self,
        first: Penned,
        second: Option<Penned>,
        outlook: &mut Outlook,
    ) {
        let last = second.unwrap_or(first);
        if !(first.pen.overlaps(last.pen)
            && self.balls[first.slot].solid
            && self.balls[last.slot].solid)
        {
            return [first]
                .into_iter()
                .chain(second)
                .for_each(|path| self.forecast(path, Scope::All, outlook));
        }
        let area = first.pen.including(last.pen);
        if !self.nearby.area.contains(area) {
            self.neighbours.look_around(area, &mut self.nearby);
        }
        // Each would find the same meeting with the other, so it is left to the first.
        self.nearby.balls.retain(|slot| *slot != first.slot);
        let near = (self.nearby.balls.as_slice(), self.nearby.lines.as_slice());
        self.forecast_among(&first, near, outlook);
        second.inspect(|second| self.forecast_among(second, near, outlook));
    }

    fn forecast_among(
        &self,
        path: &Penned,
        (balls, lines): (&[Slot], &[u32]),
        outlook: &mut Outlook,
    ) {
        let Penned { slot, now, until, .. } = *path;
        let (ball, mut next) = (&self.balls[slot], Next::before(self.span));
        next.offer(Finding::NotBefore(until), Happening::LookAgain);
        if let Some(bonds) = &ball.bonds {
            next.offer(Finding::At(bonds.review_at), Happening::Review);
        }
        for &them in balls.iter().filter(|&&them| them != slot) {
            self.meet_ball(slot, them, now, &mut next);
        }
        for &line in lines.iter().filter(|&&line| self.can_meet_line(slot, line)) {
            self.meet_line(slot, line, now, &mut next);
        }
        for &tie in ball.ties() {
            self.meet(self.contact(slot, tie, now), now, &mut next);
        }
        if !self.gates.0.is_empty() {
            self.meet_gates(path, &mut next);
        }
        outlook.operations += 1 + (balls.len() + lines.len()) / 2;
        self.note(slot, next, outlook);
    }

    fn meet_gates(&self, &Penned { slot, pen, now, .. }: &Penned, next: &mut Next) {
        let mut near = Found::new();
        self.neighbours.gates.query(pen, &mut near);
        near.into_iter().for_each(|gate| self.meet_gate(slot, gate, now, next));
        for &(gate, _) in self.balls[slot].crossing() {
            next.offer(Finding::At(self.time_beyond(slot, gate, now)), Happening::Beyond(gate));
        }
    }

    fn meet_gate(&self, slot: Slot, gate: u32, now: f64, next: &mut Next) {
        if let Some(time) = self.time_of_crossing(slot, gate, now) {
            next.offer(Finding::At(time), Happening::Cross(gate));
        }
    }

    /// At the start of a slice, finds the crossings of all balls that have pens.
    pub(super) fn forecast_gates(&self, outlook: &mut Outlook) {
        let (Neighbours { exact, grains, gates, .. }, mut pairs) = (&self.neighbours, Vec::new());
        for balls in [exact, grains] {
            balls
                .shares(PIECE)
                .for_each(|share| balls.pairs_with(self.simd, share, gates, &mut pairs));
        }
        for [slot, gate] in pairs {
            let mut next = Next::before(self.span);
            self.meet_gate(slot, gate, 0.0, &mut next);
            self.note(slot, next, outlook);
        }
    }

    /// At the start of a slice, finds the first event of each pair that one `share` of the exact
    /// balls is in. Most balls are in none, and are not even read.
    pub(super) fn forecast_pairs(&self, share: Range<usize>, outlook: &mut Outlook) {
        let Neighbours { exact, grains, still, lines, .. } = &self.neighbours;
        let (mut with_balls, mut with_lines) = (Vec::with_capacity(4 * share.len()), Vec::new());
        exact.pairs_within(self.simd, share.clone(), &mut with_balls);
        exact.pairs_with(self.simd, share.clone(), grains, &mut with_balls);
        exact.pairs_with(self.simd, share.clone(), still, &mut with_balls);
        exact.pairs_with(self.simd, share, lines, &mut with_lines);
        outlook.operations += (with_balls.len() + with_lines.len()) / 2;
        // This loop has no branch to guess at, so it fetches many balls from memory at once.
        let close: Vec<_> = with_balls
            .iter()
            .map(|&[slot, them]| may_come_close(&self.balls[slot], &self.balls[them], self.span))
            .collect();
        for ([slot, them], _) in with_balls.into_iter().zip(close).filter(|pair| pair.1) {
            let mut next = Next::before(self.span);
            self.meet_ball(slot, them, 0.0, &mut next);
            self.note(slot, next, outlook);
        }
        for [slot, line] in with_lines {
            let mut next = Next::before(self.span);
            self.meet_line(slot, line, 0.0, &mut next);
            self.note(slot, next, outlook);
        }
    }

    /// Puts what was found in the calendar, and leaves `outlook` empty.
    #[inline(always)]
    pub(super) fn take_in(&mut self, outlook: &mut Outlook) {
        while let Some(event) = outlook.events.pop() {
            self.events.push(event);
        }
        if !outlook.tangled.is_empty() {
            self.tangled.append(&mut outlook.tangled);
        }

        self.budget.spend_alone(std::mem::take(&mut outlook.operations));
    }

    #[inline(always)]
    fn note(&self, slot: Slot, next: Next, outlook: &mut Outlook) {
        if next.tangled {
            outlook.tangled.push(slot);
        }
        if let Some(what) = next.what {
            let ticket = self.balls[slot].ticket;
            let them = what.other().and_then(|other| self.ball_of(other));
            let their_version = them.map_or(0, |them| self.balls[them].path_version);
            outlook.events.push(Event { time: next.time, ball: slot, ticket, their_version, what });
        }
    }

    #[inline(always)]
    fn meet_ball(&self, slot: Slot, them: Slot, now: f64, next: &mut Next) {
        let (ball, other) = (&self.balls[slot], &self.balls[them]);
        let offset = ball.pos_at(now) - other.pos_at(now);
        let (vel, acc) = (ball.vel_at(now) - other.vel_at(now), ball.acc - other.acc);
        let (reach, left) = (ball.radius + other.radius, next.time - now);
        let distance_squared = offset.length_squared();
        let free = ball.role == Role::Exact && ball.supports().is_empty();
        if free && acc == Vec2::ZERO {
            if distance_squared >= reach * reach {
                let noise = || self.noise(slot, Other::Ball(them));
                if let Some(wait) = straight_touch(offset, vel, reach, left, noise) {
                    next.offer(Finding::At(now + wait), Happening::Impact(Other::Ball(them)));
                }
                return;
            }
            // Two that have just bounced overlap by a rounding error, half of the time.
            let shallow = reach - SKIM_DEPTH * ball.radius.min(other.radius);
            if offset.dot(vel) > 0.0 && distance_squared >= shallow * shallow {
                return;
            }
        } else {
            // Most neighbours stay clear of the other's present tangent in the time that is left.
            let clear = reach + REST_HEIGHT * ball.radius;
            let least =
                distance_squared + least_of_parabola(offset.dot(vel), offset.dot(acc), left);
            if least > 0.0 && least * least > clear * clear * distance_squared {
                return;
            }
        }
        self.meet(self.contact(slot, Other::Ball(them), now), now, next);
    }

    fn meet_line(&self, slot: Slot, index: u32, now: f64, next: &mut Next) {
        let (ball, line, other) = (&self.balls[slot], &self.lines[index], Other::Line(index));
        if ball.is_passing(index) {
            return next
                .offer(self.search_exit(slot, other, now, next.time), Happening::Clear(index));
        }
        let contact = self.contact(slot, other, now);
        let nearest = least_of_parabola(
            contact.parting_speed(),
            contact.normal.dot(contact.acc),
            next.time - now,
        );
        let stays_clear = !line.driven && contact.gap + nearest > REST_HEIGHT * contact.size;
        if !stays_clear && !self.is_beneath_support(slot, other, now) {
            self.meet(contact, now, next);
        }
    }

    /// Offers what comes of `contact`, which depends on who is in charge of it.
    fn meet(&self, contact: Contact, now: f64, next: &mut Next) {
        let (other, sunk) = (contact.other, (-contact.gap).max(0.0));
        next.tangled |= self.excess(&contact) > self.allowed_overlap(&contact);
        let (in_pile, rests) =
            (self.is_in_pile(&contact), self.balls[contact.ball].rests_on(other));
        // A rod or a taut rope has no far side to sink through, so it needs no watching.
        if matches!(other, Other::Link(..)) && (in_pile || rests) {
            return;
        }
        let (depth, what) = if in_pile {
            let Some(give) = self.grain_give(&contact) else { return };
            (sunk + give, Happening::Knock(other))
        } else if rests {
            (sunk + REST_HEIGHT * contact.size, Happening::Sinking)
        } else if let Some(wait) = self.time_to_top_of_elastic_hop(&contact, now) {
            return next.offer(Finding::At(now + wait), Happening::Rest(other));
        } else {
            (0.0, Happening::Impact(other))
        };
        next.offer(self.search(contact, depth, now, next.time), what);
    }

    /// At bounce 1 a tiny hop never dies away. It is caught at its top, where the ball has no
    /// speed to lose, and the ball rests at that invisible height.
    fn time_to_top_of_elastic_hop(&self, contact: &Contact, now: f64) -> Option<f64> {
        let headroom = REST_HEIGHT - contact.gap / contact.size;
        let caught = headroom > 0.0
            && contact.hops_less_than(headroom.min(REST_HEIGHT))
            && !self.is_closing(contact)
            && self.material(contact).is_lossless()
            && self.blocks(contact, now);
        caught.then(|| contact.parting_speed().max(0.0) / contact.pressing())
    }

    /// Whether a line lies level with or behind a flat surface that the ball rests on. The ball
    /// cannot hit it while it stays there, whatever rounding says about the joint.
    pub(super) fn is_beneath_support(&self, slot: Slot, other: Other, now: f64) -> bool {
        let (ball, Other::Line(index)) = (&self.balls[slot], other) else { return false };
        !ball.rests_on(other)
            && ball.supports().iter().filter(|support| support.force.push > 0.0).any(|support| {
                let floor = self.contact(slot, support.other, now);
                self.is_hidden_by(index, &floor, now)
            })
    }

    /// Whether the line `index` keeps still behind the flat, still surface of `floor`.
    pub(super) fn is_hidden_by(&self, index: u32, floor: &Contact, now: f64) -> bool {
        let line = &self.lines[index];
        let floor_is_still = matches!(floor.other, Other::Line(at) if !self.lines[at].driven);
        let level = || floor.normal.dot(self.surface_point(floor, now)) + JOINT_STEP * floor.size;
        floor.bend == 0.0
            && floor_is_still
            && !line.driven
            && line.lies_behind(&line.pose(now), floor.normal, level())
    }
}
