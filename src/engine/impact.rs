//! What becomes of a ball that meets something: a bounce, or the start of a rest.

use super::ball::Other;
use super::body::{Body, Material};
use super::contact::Contact;
use super::group::Group;
use super::index::Found;
use super::report::Blow;

use super::tolerance::*;
use super::{Engine, bounce};
use crate::math::Rect;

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
        let Some(mut group) = self.simultaneous_with(&contact, time) else {
            let blow = self.bounce_pair(&contact, material, time);
            self.report(&contact, material, time, blow);
            return self.after_jolt(self.balls_of(&contact), time);
        };
        let material = self.tame_bumper(&contact, material);
        for row in &mut group.rows {
            // A link hands on the whole blow, rebound included, so it keeps its length.
            row.material.bounce = if self.is_taut(&row.contact) {
                material.bounce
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
        if self.is_isolated(contact, time) {
            return None;
        }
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
    fn is_isolated(&self, contact: &Contact, time: f64) -> bool {
        let Contact { ball: slot, other, .. } = *contact;
        let them = self.movable(other).unwrap_or(slot);
        let balls = [&self.balls[slot], &self.balls[them]];
        if balls.iter().any(|ball| !ball.ties().is_empty()) {
            return false;
        }
        let discs = balls.map(|ball| (ball.pos_at(time), ball.radius * (1.0 + 2.0 * SAME_INSTANT)));
        let [ours, theirs] = discs.map(|(pos, radius)| Rect { min: pos, max: pos }.grown(radius));
        let area = self.neighbours.chart.pen(ours.including(theirs.min).including(theirs.max));

        let mut near = Found::new();
        self.neighbours.lines.query(area, &mut near);
        for &index in near.iter().filter(|&&index| Other::Line(index) != other) {
            let (line, pose) = (&self.lines[index], self.lines[index].pose(time));
            if discs.iter().any(|&(pos, radius)| line.nearest(&pose, pos).distance <= radius) {
                return false;
            }
        }
        near.clear();
        self.neighbours.query_balls(area, &mut near);
        near.iter().filter(|&&third| third != slot && Other::Ball(third) != other).all(|&third| {
            let (place, size) = (self.balls[third].pos_at(time), self.balls[third].radius);
            discs.iter().all(|&(pos, radius)| pos.distance_squared(place) > (radius + size).powi(2))
        })
    }

    /// Bounces one contact by itself.
    #[inline]
    pub(super) fn bounce_pair(&mut self, contact: &Contact, material: Material, time: f64) -> Blow {
        let material = self.tame_bumper(contact, material);
        let before = [self.balls[contact.ball].body_at(time), self.other_body(contact, time)];
        let [mut ours, mut theirs] = before;
        let impulse = if let Some(them) = self.ball_of(contact.other) {
            let impulse = bounce::off_ball(&mut ours, &mut theirs, contact.normal, material);
            self.redirect(them, theirs, time);
            impulse
        } else {
            bounce::off_line(&mut ours, theirs, contact.normal, material)
        };
        self.redirect(contact.ball, ours, time);
        let after = [ours, theirs];
        self.ledger.book_blow([before, after], contact.normal, impulse, material);
        Blow { before, after, impulse, bounce: material.bounce, shared: false }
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
