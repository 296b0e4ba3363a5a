//! What becomes of a ball that meets something: a bounce, or the start of a rest.

use super::ball::Other;
use super::body::{Body, Material};
use super::contact::Contact;
use super::forecast::look_along;
use super::group::Group;
use super::report::Blow;
use super::slots::Slot;

use super::tolerance::*;
use super::{Engine, bounce};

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

impl Engine {
    pub(super) fn impact(&mut self, contact: Contact, time: f64) {
        if !self.stops_ball(&contact, time) || self.stall_if_pinning(&contact, time) {
            return;
        }
        if -contact.parting_speed() * self.tick_seconds > TOP_IMPACT_SPEED * contact.size {
            self.fallbacks += 1;
            return self.balls_of(&contact).for_each(|slot| self.halt(slot, time));
        }
        self.count_impact(&contact, time);
        let material = self.material(&contact);
        match self.judge(&contact, material) {
            Verdict::Bounce => self.bounce_now(contact, material, time),
            Verdict::ElasticHop => self.hop(contact, time),
            Verdict::Rest => self.come_to_rest(contact, time),
            Verdict::GiveWay => {
                self.fallbacks += 1;
                self.come_to_rest(contact, time);
            }
        }
    }

    /// Whether a contact that has just been reached needs a response. A ball that meets
    /// something that does not block it starts to pass through instead.
    pub(super) fn stops_ball(&mut self, contact: &Contact, time: f64) -> bool {
        if let Other::Line(index) = contact.other
            && !self.blocks(contact, time)
        {
            self.balls[contact.ball].bonds_mut().passing.push(index);
            return false;
        }
        contact.parting_speed() < 0.0
    }

    fn judge(&self, contact: &Contact, material: Material) -> Verdict {
        let ours = self.tally(contact.ball);
        let theirs = self.movable(contact.other).map_or(ours, |them| self.tally(them));
        // At bounce 1 only friction can cause a collapse, and it has no hold on a head-on hit.
        let head_on = contact.sliding_speed().abs() < -TIGHT_FLIGHT * contact.parting_speed();
        let dissipates = material.bounce < 1.0 || !head_on;
        let collapsing = dissipates && ours.tight.min(theirs.tight) > COLLAPSE_IMPACTS;
        let endless = ours.jammed.min(theirs.jammed) > JAM_IMPACTS
            || (self.budget.is_strained() && ours.impacts.max(theirs.impacts) > BUSY_IMPACTS);

        // A ball that rattles among grains is carrying their weight, and belongs in the pile.
        let buried =
            self.touches_grain(contact) && ours.on_grains.min(theirs.on_grains) > RATTLE_IMPACTS;

        if buried || contact.hops_less_than(NEGLIGIBLE_HEIGHT) || self.touches_hand(contact) {
            Verdict::Rest
        } else if !material.is_elastic() {
            let slow = contact.hops_less_than(REST_HEIGHT) || self.lands_softly_on_pile(contact);
            match (slow || collapsing, endless) {
                (true, _) => Verdict::Rest,
                (false, true) => Verdict::GiveWay,
                (false, false) => Verdict::Bounce,
            }
        } else if endless {
            Verdict::GiveWay
        } else if material.is_lossless() && contact.hops_less_than(REST_HEIGHT) {
            if self.touches_grain(contact) { Verdict::Rest } else { Verdict::ElasticHop }
        } else {
            Verdict::Bounce
        }
    }

    fn count_impact(&mut self, contact: &Contact, time: f64) {
        let on_grain = self.touches_grain(contact);
        for slot in self.balls_of(contact) {
            let tally = self.tally_mut(slot);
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
    fn bounce_now(&mut self, contact: Contact, material: Material, time: f64) {
        let tamed = self.tame_bumper(&contact, material);
        let blow = self.work_out_blow(&contact, tamed, time);
        let is_isolated = self.is_isolated(&contact, &blow, time);
        let Some(mut group) =
            (!is_isolated).then(|| self.simultaneous_with(&contact, time)).flatten()
        else {
            self.deal_blow(&contact, &blow, tamed, time);
            self.report(&contact, material, time, blow);
            return self.after_jolt(self.balls_of(&contact), time);
        };
        // Contacts that face each other would take impulses without limit.
        if let Some(drive) = self.first_pinning(group.rows.iter().map(|row| row.contact), time) {
            return self.stall(&drive, time);
        }
        for row in &mut group.rows {
            // A link hands on the whole blow, rebound included, so it keeps its length.
            let is_own = row.a == 0 && row.contact.other == contact.other;
            row.material.bounce = if is_own || self.is_taut(&row.contact) {
                tamed.bounce
            } else {
                self.tame_bumper(&row.contact, row.material).bounce
            };
        }
        let before = group.bodies.clone();
        self.budget.spend(group.bounce(true));
        for row in group.rows.iter().filter(|row| row.impulse.push > 0.0) {
            let [before, after] =
                [&before, &group.bodies].map(|bodies: &Vec<Body>| [bodies[row.a], bodies[row.b]]);
            let blow = Blow {
                before,
                after,
                impulse: row.impulse,
                bounce: row.material.bounce,
                shared: true,
            };
            self.report(&row.contact, self.material(&row.contact), time, blow);
        }
        self.scatter(&group, time);
        self.after_jolt(group.balls, time);
    }

    /// Whether a contact is a rod, or a rope that carries a load.
    pub(super) fn is_taut(&self, contact: &Contact) -> bool {
        matches!(contact.other, Other::Link(..)) && self.balls[contact.ball].rests_on(contact.other)
    }

    /// The group of impacts that `contact` is one of, with the links that bear them, unless it
    /// is alone.
    fn simultaneous_with(&self, contact: &Contact, time: f64) -> Option<Group> {
        let slowest = COMPARABLE_SPEED * contact.parting_speed();
        let hits = |slot| {
            let ties =
                self.balls[slot].ties().iter().map(move |&tie| self.contact(slot, tie, time));
            let touches = self.contacts_within(slot, SAME_INSTANT, time).filter(move |hit| {
                hit.parting_speed() < slowest
                    && self.is_closing(hit)
                    && !self.touches_grain(hit)
                    && !self.balls[slot].rests_on(hit.other)
                    && !self.is_beneath_support(slot, hit.other, time)
            });
            touches.chain(ties.filter(|tie| self.is_taut(tie)))
        };
        let only_hits = |(slot, other)| hits(slot).all(|hit| hit.other == other);
        if only_hits((contact.ball, contact.other))
            && self.mirror(contact.ball, contact.other).is_none_or(only_hits)
        {
            return None;
        }
        let group = self.gather(contact.ball, LARGEST_SIMULTANEOUS, time, hits);
        group
            .rows
            .iter()
            .any(|row| row.a == 0 && row.contact.other == contact.other)
            .then_some(group)
    }

    /// A quick way to see that nothing else touches the balls of a contact, as is nearly always so.
    /// It searches the paths that `blow` would put them on, which they will be needing next.
    #[inline(always)]
    fn is_isolated(&mut self, contact: &Contact, blow: &Blow, time: f64) -> bool {
        let Contact { ball: slot, other, .. } = *contact;
        let them = self.movable(other);
        let sides = [
            (slot, blow.after[0]),
            them.map_or((slot, blow.after[0]), |them| (them, blow.after[1])),
        ];
        let [(ours, our_way), (theirs, their_way)] = sides.map(|(slot, body)| {
            let (ball, pos) = (&self.balls[slot], self.balls[slot].pos_at(time));
            let way = self
                .neighbours
                .chart
                .pen(look_along(ball, [pos, body.vel], 0.0, time, self.span).0);
            ((pos, ball.radius * (1.0 + 2.0 * SAME_INSTANT)), way)
        });
        if sides.iter().any(|&(slot, _)| !self.balls[slot].ties().is_empty()) {
            return false;
        }
        self.neighbours.look_around(our_way.including(their_way), &mut self.nearby);
        let discs = &[ours, theirs][..1 + usize::from(them.is_some())];
        let misses_line = |&index: &u32| {
            let (line, pose) = (&self.lines[index], self.lines[index].pose(time));
            discs.iter().all(|&(pos, radius)| line.nearest(&pose, pos).distance > radius)
        };
        let misses_ball = |&third: &Slot| {
            let (place, size) = (self.balls[third].pos_at(time), self.balls[third].radius);
            discs.iter().all(|&(pos, radius)| pos.distance_squared(place) > (radius + size).powi(2))
        };
        self.nearby.lines.iter().filter(|&&index| Other::Line(index) != other).all(misses_line)
            && self
                .nearby
                .balls
                .iter()
                .filter(|&&third| third != slot && Other::Ball(third) != other)
                .all(misses_ball)
    }

    /// Bounces one contact by itself.
    pub(super) fn bounce_pair(&mut self, contact: &Contact, material: Material, time: f64) {
        self.deal_blow(contact, &self.work_out_blow(contact, material, time), material, time);
    }

    #[inline(always)]
    fn work_out_blow(&self, contact: &Contact, material: Material, time: f64) -> Blow {
        let before = [self.balls[contact.ball].body_at(time), self.other_body(contact, time)];
        let [mut ours, mut theirs] = before;
        let impulse = match self.ball_of(contact.other) {
            Some(_) => bounce::off_ball(&mut ours, &mut theirs, contact.normal, material),
            None => bounce::off_line(&mut ours, theirs, contact.normal, material),
        };
        Blow { before, after: [ours, theirs], impulse, bounce: material.bounce, shared: false }
    }

    #[inline(always)]
    fn deal_blow(&mut self, contact: &Contact, blow: &Blow, material: Material, time: f64) {
        if let Some(them) = self.ball_of(contact.other) {
            self.redirect(them, blow.after[1], time);
        }
        self.redirect(contact.ball, blow.after[0], time);
        self.ledger.book_blow([blow.before, blow.after], contact.normal, blow.impulse, material);
    }

    fn tame_bumper(&mut self, contact: &Contact, material: Material) -> Material {
        let top_speed = TOP_BUMPER_SPEED * contact.size / self.tick_seconds;
        if material.bounce > 1.0 && -contact.parting_speed() > top_speed {
            self.fallbacks += 1;
            return Material { bounce: 1.0, ..material };
        }
        material
    }
}
