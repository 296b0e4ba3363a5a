//! An impact that runs through touching balls, all at one instant.
//!
//! It goes in rounds. In each, the contacts that are closing bounce together, which makes others
//! close for the next. So a cradle passes its blow on one ball at a time, and the two sides of a rack
//! keep in step. Contacts that do not bounce are stopped in one solve, where rounds would only creep
//! up on the answer.

use crate::engine::books::Fallback;
use crate::engine::collide::View;
use crate::engine::handle::BallHandle;
use crate::engine::objects::Contact;
use crate::engine::paths::Step;
use crate::engine::solve::{
    Group, Members, after_jolt, first_pinning, flood, gather, is_collapsing, jamming_drive,
    report_group, scatter, stall_if_pinning,
};
use crate::engine::tolerance::{COLLAPSE_IMPACTS, GROUP_ALLOWANCE, REST_HEIGHT, SAME_INSTANT};

/// A contact that closes slower than this share of the fastest waits for a later round. That is the
/// trembling of balls at rest, which must not make a cradle bounce as one.
const COMPARABLE_SPEED: f64 = 1e-3;
/// A blow may echo once for each ball that it runs through, up to so many times, before that counts
/// towards a collapse.
const MOST_ECHOES: usize = 256;

#[derive(Debug, Default)]
pub struct Wave {
    /// The balls whose contacts may be closing.
    front: Vec<BallHandle>,
    jolted: Members,
    /// The tight impacts that are a collapse.
    patience: u32,
    /// The operations of its solves of linked balls. Each round has to solve all of a net.
    linked_work: f64,
}

impl Wave {
    /// Returns whether a wave takes charge of `contact`.
    pub fn start(&mut self, step: &Step, contact: &Contact, time: f64) -> bool {
        let view = step.view();
        if !touches(view, contact.ball, time)
            .any(|it| it.partner == contact.partner && is_hit(step, &it))
        {
            return false;
        }
        // Another blow may land on the same balls at this very instant.
        let (members, _) = flood(view, contact.ball, usize::MAX, |slot| touches(view, slot, time));
        self.patience = COLLAPSE_IMPACTS + members.balls.len().min(MOST_ECHOES) as u32;
        self.linked_work = 0.0;
        self.front.extend(members.balls);
        true
    }

    pub fn is_running(&self) -> bool {
        !self.front.is_empty()
    }

    /// Does one round, or ends the wave.
    pub fn go_on(&mut self, step: &mut Step, time: f64) {
        self.front.sort_unstable();
        self.front.dedup();
        let all = self.front.drain(..).flat_map(|slot| touches(step.view(), slot, time));
        let hits: Vec<_> = all.filter(|it| is_hit(step, it)).collect();
        if hits.is_empty() || step.books.budget.is_exhausted() {
            return after_jolt(step, std::mem::take(&mut self.jolted).balls, time);
        }
        self.front.extend(hits.iter().map(|hit| hit.ball));
        if hits.iter().any(|hit| stall_if_pinning(step, hit, time)) {
            return;
        }
        // All are gathered before any bounces, so that none has a head start.
        let top_speed = hits.iter().map(|hit| -hit.parting_speed()).fold(0.0, f64::max);
        for group in self.gather_round(step, &hits, top_speed, time) {
            self.bounce(step, group, top_speed, time);
        }
    }

    fn gather_round(&self, step: &Step, hits: &[Contact], top_speed: f64, time: f64) -> Vec<Group> {
        let (view, objects) = (step.view(), &*step.objects);
        let is_due = |hit: &Contact| -hit.parting_speed() >= COMPARABLE_SPEED * top_speed;
        let is_dead = |it: &Contact| self.is_dead(step, it, top_speed) || step.is_endless(it);
        let all_are_dead = hits.iter().filter(|hit| is_due(hit)).all(is_dead);
        let takes_part =
            |it: &Contact| (is_due(it) && is_hit(step, it)) || (all_are_dead && is_dead(it));
        let links = |slot| {
            let supports = objects.support_contacts(slot, time);
            touches(view, slot, time)
                .filter(takes_part)
                .chain(supports.filter(|it| objects.is_taut(it)))
        };
        let (mut groups, mut gathered) = (Vec::new(), Members::default());
        for hit in hits.iter().filter(|hit| is_due(hit)) {
            if !gathered.contains(hit.ball) {
                let group = gather(view, hit.ball, usize::MAX, time, links);
                gathered.add_all(&group.balls);
                groups.push(group);
            }
        }
        groups
    }

    /// Whether a contact would not bounce from a blow of this `speed`.
    fn is_dead(&self, step: &Step, contact: &Contact, speed: f64) -> bool {
        let material = step.objects.material(contact);
        !material.is_elastic()
            && (material.bounce == 0.0
                || self.linked_work > GROUP_ALLOWANCE
                || would_rest(step, contact, speed)
                || is_collapsing(step, contact, material.bounce, self.patience))
    }

    fn bounce(&mut self, step: &mut Step, mut group: Group, top_speed: f64, time: f64) {
        self.front.extend_from_slice(&group.balls);
        // Contacts that face each other would take impulses without limit.
        let contacts = group.rows.iter().map(|row| row.contact).filter(|_| group.rows.len() > 1);
        if let Some(drive) = first_pinning(step.view(), contacts, time) {
            return step.stall(&drive, time);
        }
        let (mut liveliest, mut gives_way) = (0.0, false);
        for row in group.rows.iter_mut().filter(|row| !step.objects.is_taut(&row.contact)) {
            let tamed = step.tame_bumper(&row.contact, row.material).bounce;
            step.books
                .fallbacks
                .count_many(Fallback::RunawayBumper, (tamed != row.material.bounce).into());
            let is_dead = self.is_dead(step, &row.contact, top_speed);
            let is_endless = !is_dead && step.is_endless(&row.contact);
            row.material.bounce = if is_dead || is_endless { 0.0 } else { tamed };
            (liveliest, gives_way) = (row.material.bounce.max(liveliest), gives_way | is_endless);
        }
        step.books.fallbacks.count_many(Fallback::NoRoom, gives_way.into());
        for row in &mut group.rows {
            if step.objects.is_taut(&row.contact) {
                // A link hands on the whole blow, rebound included, so it keeps its length.
                row.material.bounce = liveliest;
            } else if !self.jolted.balls.is_empty() {
                step.count_impact(&row.contact, time);
            }
        }
        let work = if liveliest == 0.0 { group.stop() } else { group.bounce(true) };
        step.books.budget.spend(work);
        if group.rows.iter().any(|row| row.is_link()) {
            self.linked_work += work as f64;
        }
        if let Some(drive) = jamming_drive(step, &group, time) {
            return step.stall(&drive, time);
        }
        report_group(step, &group, time);
        scatter(step, &group, time);
        self.jolted.add_all(&group.balls);
    }
}

/// What touches a ball and could be hit by it. Grains, machines and taut links have other ways.
fn touches(view: View<'_>, slot: BallHandle, time: f64) -> impl Iterator<Item = Contact> {
    view.budget.spend(1);
    view.contacts_within(slot, SAME_INSTANT, time).filter(move |it| {
        !view.objects.touches_grain(it)
            && !view.objects.concerns_machine(slot, Some(it.partner))
            && !view.is_twin(it, time)
            && !view.objects.is_taut(it)
            && !view.objects.is_beneath_support(slot, it.partner, time)
    })
}

/// The tiny hops of an elastic support are left until the wave is over.
fn is_hit(step: &Step, contact: &Contact) -> bool {
    step.objects.is_closing(contact)
        && !(would_rest(step, contact, -contact.parting_speed())
            && step.objects.material(contact).is_elastic())
}

/// Whether what presses a contact shut would keep a hop at this `speed` too low to count.
fn would_rest(step: &Step, contact: &Contact, speed: f64) -> bool {
    let objects = &*step.objects;
    let inv_mass: f64 = objects.balls_of(contact).map(|slot| objects.balls[slot].inv_mass()).sum();
    let load = match objects.balls[contact.ball].rests_on(contact.partner) {
        true => objects.force_of(contact).push * inv_mass,
        false => contact.pressing(),
    };
    speed * speed < 2.0 * load * REST_HEIGHT * contact.size
}
