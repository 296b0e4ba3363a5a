//! What will befall a ball next: the earliest of its meetings with all of its neighbours.

use std::ops::Range;

use super::View;
use super::broad_phase::{BroadPhase, Nearby};
use super::event::{Event, Happening};
use super::index::{Found, bits};
use super::meeting::Next;
use super::reach::{Leg, whole_path};
use super::search::Finding;
use crate::engine::handle::{BallHandle, LineHandle};
use crate::engine::parallel::PIECE;
use crate::model::Effect;

/// So many comparisons of two tracks cost about one operation.
const COMPARISONS_PER_OPERATION: usize = 8;

/// What some forecasts have found.
#[derive(Debug, Default)]
pub struct Outlook {
    pub events: Vec<Event>,
    pub tangled: Vec<BallHandle>,
    pub operations: usize,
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
    /// All but the swift balls, which are looked at pair by pair too.
    Proxies,
}

impl View<'_> {
    /// Finds the first event on a stretch of a ball's path.
    pub fn forecast(self, path: Leg, scope: Scope, outlook: &mut Outlook) {
        let (broad, solid) = (self.broad, self.objects.balls[path.slot].solid);
        let ball = &self.objects.balls[path.slot];
        if ball.body().is_some() {
            let mut next = Next::before(self.objects.clock.span);
            ball.bonds
                .iter()
                .for_each(|it| next.offer(Finding::At(it.review_at), Happening::Review));
            self.meet_with_joints(path.slot, path.now, &mut next);
            self.meet_with_body(path.slot, path.now, scope, &mut next);
            if !self.objects.gates.is_empty() {
                let proxy = broad.chart.proxy(ball.sweep(path.now, self.objects.clock.span));
                self.meet_gates(&Leg { proxy, ..path }, &mut next);
            }
            return self.note(path.slot, next, outlook);
        }
        let (mut near, mut lines) = (Found::new(), Found::new());
        match scope {
            Scope::All if solid => {
                broad.query_balls(path.proxy, &mut near);
                self.add_swift_along(&path, &mut near);
            }
            Scope::Proxies => broad.query_balls(path.proxy, &mut near),
            Scope::Obstacles if solid => broad.still.query(path.proxy, &mut near),
            _ => {}
        }

        if scope != Scope::Bonds || !solid {
            broad.lines.query(path.proxy, &mut lines);
        }
        self.forecast_among(&path, (&near, &lines), outlook);
    }

    /// The same for the one or two balls of an event. Their proxies mostly overlap, and then one
    /// search does for both, or the impact's own.
    pub fn forecast_together(
        self,
        first: Leg,
        second: Option<Leg>,
        nearby: &mut Nearby,
        outlook: &mut Outlook,
    ) {
        let last = second.unwrap_or(first);
        if !(first.proxy.overlaps(last.proxy)
            && self.objects.balls[first.slot].solid
            && self.objects.balls[last.slot].solid)
        {
            return [first]
                .into_iter()
                .chain(second)
                .for_each(|path| self.forecast(path, Scope::All, outlook));
        }
        let area = first.proxy.including(last.proxy);
        if !nearby.area.contains(area) {
            self.broad.look_around(area, nearby);
        }
        self.add_swift_along(&first, &mut nearby.balls);
        second.inspect(|second| self.add_swift_along(second, &mut nearby.balls));
        // Each would find the same meeting with the other, so it is left to the first.
        nearby.balls.retain(|slot| *slot != first.slot);
        let near = (nearby.balls.as_slice(), nearby.lines.as_slice());
        self.forecast_among(&first, near, outlook);
        second.inspect(|second| self.forecast_among(second, near, outlook));
    }

    #[inline(always)]
    fn add_swift_along(self, path: &Leg, near: &mut Found<BallHandle>) {
        self.broad.swift.query_along(&self.objects.balls[path.slot], [path.now, path.until], near);
    }

    fn forecast_among(
        self,
        path: &Leg,
        (balls, lines): (&[BallHandle], &[LineHandle]),
        outlook: &mut Outlook,
    ) {
        let Leg { slot, now, until, .. } = *path;
        let (ball, mut next) = (&self.objects.balls[slot], Next::before(self.objects.clock.span));
        next.offer(Finding::NotBefore(until), Happening::LookAgain);
        if let Some(bonds) = &ball.bonds {
            next.offer(Finding::At(bonds.review_at), Happening::Review);
            if bonds.gear.is_some() {
                self.meet_with_joints(slot, now, &mut next);
            }
        }
        let times = [now, next.time];
        let mut close = Found::new();
        for_those(
            balls,
            |them| (them != slot) & !self.stay_clear(ball, them, times),
            |them| close.push(them),
        );
        close.sort_unstable();
        for &them in &close {
            self.meet_ball(slot, them, now, &mut next);
        }
        for_those(
            lines,
            |line| self.objects.can_meet_line(slot, line) & !self.stays_clear_of(ball, line, times),
            |line| self.meet_line(slot, line, now, &mut next),
        );
        for &tie in ball.ties() {
            self.meet(self.objects.contact(slot, tie, now), now, &mut next);
        }
        if !self.objects.gates.is_empty() {
            self.meet_gates(path, &mut next);
        }
        outlook.operations += 1 + (balls.len() + lines.len()) / 2;
        self.note(slot, next, outlook);
    }

    fn meet_gates(self, &Leg { slot, proxy, now, .. }: &Leg, next: &mut Next) {
        let mut near = Found::new();
        self.broad.gates.query(proxy, &mut near);
        if self.objects.balls[slot].body().is_some() {
            // Its centre of mass is counted, but nothing drains it or sends it elsewhere.
            near.retain(|gate| self.objects.gates[*gate].model.effect == Effect::Count);
        }
        near.into_iter().for_each(|gate| self.meet_gate(slot, gate, now, next));
        for &(gate, _) in self.objects.balls[slot].crossing() {
            next.offer(
                Finding::At(self.objects.time_beyond(slot, gate, now)),
                Happening::Beyond(gate),
            );
        }
    }

    /// At the start of a slice, finds the crossings of all balls that have proxies.
    pub fn forecast_gates(self, outlook: &mut Outlook) {
        let (BroadPhase { exact, grains, gates, .. }, mut pairs) = (&self.broad, Vec::new());
        for balls in [exact, grains] {
            balls
                .shares(PIECE)
                .for_each(|share| balls.pairs_with(self.broad.simd, share, gates, &mut pairs));
        }
        for (slot, gate) in pairs {
            let mut next = Next::before(self.objects.clock.span);
            self.meet_gate(slot, gate, 0.0, &mut next);
            self.note(slot, next, outlook);
        }
    }

    /// At the start of a slice, finds what the swift balls meet.
    pub fn forecast_swift(self) -> Outlook {
        let (BroadPhase { swift, chart, .. }, span) = (self.broad, self.objects.clock.span);
        let operations = swift.comparisons / COMPARISONS_PER_OPERATION;
        let mut outlook = Outlook { operations, ..Outlook::default() };
        for (slot, them) in swift.pairs() {
            let mut next = Next::before(span);
            self.meet_ball(slot, them, 0.0, &mut next);
            self.note(slot, next, &mut outlook);
            outlook.operations += 1;
        }
        let exposed = swift.branches().filter(|it| self.broad.count_in(chart.proxy(it.0)) > 0);
        for slot in exposed.flat_map(|(_, balls)| balls) {
            let proxy = chart.proxy(whole_path(&self.objects.balls[slot], 0.0, span));
            self.forecast(Leg { slot, proxy, now: 0.0, until: span }, Scope::Proxies, &mut outlook);
        }
        outlook
    }

    /// At the start of a slice, finds the first event of each pair that one `share` of the exact
    /// balls is in. Most balls are in none, and are not even read.
    pub fn forecast_pairs(self, share: Range<usize>, outlook: &mut Outlook) {
        let BroadPhase { exact, grains, still, lines, .. } = &self.broad;
        let (mut with_balls, mut with_lines) = (Vec::with_capacity(4 * share.len()), Vec::new());
        exact.pairs_within(self.broad.simd, share.clone(), &mut with_balls);
        exact.pairs_with(self.broad.simd, share.clone(), grains, &mut with_balls);
        exact.pairs_with(self.broad.simd, share.clone(), still, &mut with_balls);
        exact.pairs_with(self.broad.simd, share, lines, &mut with_lines);
        outlook.operations += (with_balls.len() + with_lines.len()) / 2;
        let (balls, times) = (&self.objects.balls, [0.0, self.objects.clock.span]);
        for_those(
            &with_balls,
            |(slot, them)| !self.stay_clear(&balls[slot], them, times),
            |(slot, them)| {
                let mut next = Next::before(self.objects.clock.span);
                self.meet_ball(slot, them, 0.0, &mut next);
                self.note(slot, next, outlook);
            },
        );
        for_those(
            &with_lines,
            |(slot, line)| !self.stays_clear_of(&balls[slot], line, times),
            |(slot, line)| {
                let mut next = Next::before(self.objects.clock.span);
                self.meet_line(slot, line, 0.0, &mut next);
                self.note(slot, next, outlook);
            },
        );
    }

    #[inline(always)]
    fn note(self, slot: BallHandle, next: Next, outlook: &mut Outlook) {
        if next.tangled {
            outlook.tangled.push(slot);
        }
        if let Some(what) = next.what {
            let ticket = self.objects.balls[slot].ticket;
            let them = what.partner().and_then(|partner| self.objects.ball_of(partner));
            let their_version = them.map_or(0, |them| self.objects.balls[them].path_version);
            let quiet = self.objects.balls[slot].gear().filter(|it| it.rides || it.is_machinery());
            let time = quiet
                .map_or(next.time, |it| it.quiet_until.min(self.objects.clock.span).max(next.time));
            outlook.events.push(Event { time, ball: slot, ticket, their_version, what });
        }
    }
}

/// Visits the `items` that are `wanted`. Many are tested before any is visited, so that the processor
/// need not guess how each test comes out, and fetches them all from memory at once.
#[inline(always)]
fn for_those<T: Copy>(items: &[T], wanted: impl Fn(T) -> bool, mut visit: impl FnMut(T)) {
    for items in items.chunks(u64::BITS as usize) {
        let mut mask = 0;
        for (place, &item) in items.iter().enumerate() {
            mask |= u64::from(wanted(item)) << place;
        }
        bits(mask).for_each(|place| visit(items[place]));
    }
}
