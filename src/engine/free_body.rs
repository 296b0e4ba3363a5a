//! The lasting forces on a ball or a body between two ticks: its free-body diagram.

use std::borrow::Cow;

use super::Engine;
use super::collide::View;
use super::drive::drive_lines;
use super::forces::Mutual;
use super::forces::medium::Medium;
use super::handle::{BallHandle, Handle, JointHandle, LinkHandle};
use super::machine::{plan_machines, refit_machines};
use super::objects::{Ball, Between, Coupling, Duty, Grip, Objects, Partner, Role, Spring};
use super::paths::Step;
use super::pile::Pile;
use super::solve::{carry_each, untangle};
use super::tolerance::{GLIMPSE, GRAIN_MARGIN, REST_HEIGHT, TANGLE_DEPTH};
use crate::math::Vec2;
use crate::model::{End, JointKind, LinkKind};

/// Radians, and sizes, within which two contacts lie on one straight side.
const IN_LINE: f64 = 1e-3;

/// One force on a ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Force {
    /// What exerts it.
    pub kind: ForceKind,
    /// Where it acts, from the ball's centre.
    pub arm: Vec2,
    /// In newtons.
    pub vector: Vec2,
    /// A torque that comes with no force, in newton metres.
    pub couple: f64,
}

impl Force {
    fn at(kind: ForceKind, arm: Vec2, vector: Vec2) -> Self {
        Self { kind, arm, vector, couple: 0.0 }
    }

    /// About the centre, counter-clockwise.
    pub fn torque(&self) -> f64 {
        self.arm.perp_dot(self.vector) + self.couple
    }
}

/// What exerts a [`Force`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each has its name from the textbook")]
pub enum ForceKind {
    Weight,
    Attraction,
    Drag,
    Spring,
    Tension,
    Normal,
    Friction,
    /// Of a hinge, a rail, a weld, or their limits.
    Joint,
    Motor,
    Hand,
    Applied,
    Air,
    /// Of the uniform field and of all other charges.
    Electric,
    Magnetic,
}

impl ForceKind {
    /// What a diagram calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Weight => "weight",
            Self::Attraction => "attraction",
            Self::Drag => "drag",
            Self::Spring => "spring",
            Self::Tension => "tension",
            Self::Normal => "normal",
            Self::Friction => "friction",
            Self::Joint => "joint",
            Self::Motor => "motor",
            Self::Hand => "hand",
            Self::Applied => "applied",
            Self::Air => "air",
            Self::Electric => "electric",
            Self::Magnetic => "magnetic",
        }
    }
}

/// The free-body diagrams of a world's balls.
pub struct FreeBodies<'a>(Cow<'a, Engine>);

impl FreeBodies<'_> {
    pub fn forces_on(&self, slot: BallHandle) -> Vec<Force> {
        forces_on(self.0.view(), &self.0.pile, slot)
    }

    /// The newtons with which the link at a `place` among the model's pulls, or that a hinge there
    /// bears, unless it is cut.
    pub fn tension(&self, place: usize) -> Option<f64> {
        match self.0.objects.links.get(place)? {
            Some(_) => tension_of_link(self.0.view(), &self.0.pile, LinkHandle::at(place)),
            None => tension_of_joint(&self.0.objects, JointHandle::at(place)),
        }
    }
}

impl Engine {
    /// Contacts get their forces in a tick. At the start and after a change, a copy finds them. So it
    /// does in an experiment, where it would show that those of the last stretch lag behind.
    pub fn free_bodies(&self) -> FreeBodies<'_> {
        let awake = || self.paths.awake.iter().map(|&slot| &self.objects.balls[slot]);
        let lags = self.objects.is_experiment()
            && !self.objects.has_driven_lines()
            && awake().all(|ball| ball.role == Role::Exact)
            && awake().any(|ball| !ball.supports().is_empty() || !ball.grips().is_empty());
        if self.forces_are_known && !lags {
            return FreeBodies(Cow::Borrowed(self));
        }
        let mut copy = self.clone();
        copy.set_gates(&[]);
        copy.objects.nozzles.clear();
        find_resting_forces(&mut copy.lend());
        if copy.paths.awake.iter().any(|&slot| copy.objects.balls[slot].role == Role::Grain) {
            // The soft contacts of a pile need time to take up their load.
            copy.step(None);
        }
        FreeBodies(Cow::Owned(copy))
    }
}

fn find_resting_forces(step: &mut Step) {
    let share = GLIMPSE[usize::from(step.objects.has_driven_lines())];
    step.objects.clock.span = share * step.objects.clock.tick_seconds;
    step.objects.clock.is_glimpse = true;
    step.books.budget = step.books.budget.for_next_tick(step.objects.movable_count);
    drive_lines(step);
    untangle(step);
    refit_machines(step);
    step.enter_field(None);
    step.launch_balls();
    let mut exact = step.paths.awake.clone();
    exact.retain(|&slot| step.objects.balls[slot].role == Role::Exact);
    exact.iter().for_each(|&slot| rest_on_what_touches(step, slot));
    carry_each(step, &exact, 0.0);
    plan_machines(step);
    step.paths.changed.clear();
    step.objects.clock.is_glimpse = false;
}

/// Makes supports of the contacts that are too close and too slow for a hop that would show.
fn rest_on_what_touches(step: &mut Step, slot: BallHandle) {
    let resting = step.view().contacts_within(slot, TANGLE_DEPTH, 0.0).filter(|contact| {
        let is_slow = contact.parting_speed() == 0.0
            || step.objects.is_too_slow_to_rise(contact, REST_HEIGHT)
            || contact.hops_less_than(REST_HEIGHT);
        is_slow
            && !step.objects.touches_grain(contact)
            && !step.objects.balls[slot].rests_on(contact.partner)
    });
    resting.collect::<Vec<_>>().iter().for_each(|contact| step.objects.take_up(contact));
}

fn forces_on(view: View, pile: &Pile, slot: BallHandle) -> Vec<Force> {
    let (objects, ball) = (view.objects, &view.objects.balls[slot]);
    if ball.role == Role::Fixed {
        return Vec::new();
    }
    let central = |kind, vector| Force::at(kind, Vec2::ZERO, vector);
    let field_of = |law: Mutual| law.effects_on(objects, slot, 0.0).map(|it| it.0).sum::<Vec2>();
    let electric = objects.laws.electric + field_of(Mutual::coulomb(&objects.laws));
    let medium = Medium::of(objects, slot).unwrap_or_default();
    let mut forces = vec![
        central(ForceKind::Weight, objects.laws.gravity * ball.mass),
        central(ForceKind::Attraction, field_of(Mutual::attraction(&objects.laws)) * ball.mass),
        central(ForceKind::Drag, ball.vel * (-objects.laws.drag * ball.mass)),
        central(ForceKind::Applied, objects.extras_of(slot).force),
        central(ForceKind::Air, medium.by_air(ball.vel) * ball.mass),
        central(ForceKind::Electric, electric * objects.charge_of(slot)),
        central(ForceKind::Magnetic, medium.by_magnet(ball.vel) * ball.mass),
    ];
    if ball.sprung {
        let pulls = objects.springs().filter_map(|spring| pull_of(objects, &spring, slot));
        forces.extend(pulls.map(|pull| central(ForceKind::Spring, pull)));
    }
    for (partner, [push, friction]) in contact_forces(view, pile, slot) {
        let normal = objects.contact(slot, partner, 0.0).normal;
        if matches!(partner, Partner::Link(..)) {
            forces.push(central(ForceKind::Tension, normal * push));
        } else {
            let arm = normal * -ball.radius;
            forces.push(Force::at(ForceKind::Normal, arm, normal * push));
            forces.push(Force::at(ForceKind::Friction, arm, normal.perp() * friction));
        }
    }
    add_grips(objects, slot, &mut forces);
    forces.retain(|force| force.vector != Vec2::ZERO || force.couple != 0.0);
    forces
}

/// The forces of a body's contacts, and those of joints.
fn add_grips(objects: &Objects, slot: BallHandle, forces: &mut Vec<Force>) {
    let (ball, mut last) = (&objects.balls[slot], None);
    for grip in ball.grips() {
        let push = grip.normal * grip.force[0];
        let Between::Joint(index) = grip.between else {
            if ball.body().is_some() {
                let friction = grip.normal.perp() * fair_friction(grip, ball);
                forces.push(Force::at(ForceKind::Normal, grip.arm, push));
                forces.push(Force::at(ForceKind::Friction, grip.arm, friction));
            }
            continue;
        };
        let restraints = objects.restraints_of_joint(index);
        let Some((joint, restraint)) =
            objects.joints[index].as_ref().zip(restraints.get(grip.number as usize))
        else {
            continue;
        };
        let kind = match (restraint.duty, &joint.coupling) {
            (_, Coupling::Hand) => ForceKind::Hand,
            (Duty::Motor { .. }, _) => ForceKind::Motor,
            (Duty::Spring { .. }, _) => ForceKind::Spring,
            (_, Coupling::Given(JointKind::Link { .. })) if grip.number == 0 => ForceKind::Tension,
            _ => ForceKind::Joint,
        };
        // A hinge holds in two directions, with one force.
        match forces.last_mut().filter(|_| last.replace((index, kind)) == Some((index, kind))) {
            Some(force) => {
                (force.vector, force.couple) = (force.vector + push, force.couple + grip.couple)
            }
            None => forces.push(Force { kind, arm: grip.arm, vector: push, couple: grip.couple }),
        }
    }
}

/// Along one flat side the laws fix only the sum of the frictions. Each corner is given its share
/// by its push.
fn fair_friction(grip: &Grip, body: &Ball) -> f64 {
    let is_in_line = |it: &&Grip| {
        it.between == grip.between
            && it.normal.distance(grip.normal) < IN_LINE
            && grip.normal.dot(it.arm - grip.arm).abs() < IN_LINE * body.radius
    };
    let sum =
        |part: usize| body.grips().iter().filter(is_in_line).map(|it| it.force[part]).sum::<f64>();
    if grip.force[0] > 0.0 { sum(1) * grip.force[0] / sum(0) } else { grip.force[1] }
}

fn pull_of(objects: &Objects, spring: &Spring, slot: BallHandle) -> Option<Vec2> {
    let near = spring.link.ends.iter().position(|&end| end == End::Ball(slot))?;
    let (ball, (far, them, _)) =
        (&objects.balls[slot], objects.end_at(spring.link.ends[1 - near], 0.0));
    let (along, stretch) =
        ((far - ball.pos).normalize_or_zero(), far.distance(ball.pos) - spring.link.length);
    Some(along * (spring.stiffness * stretch + spring.damping * along.dot(them.vel - ball.vel)))
}

fn tension_of_link(view: View, pile: &Pile, index: LinkHandle) -> Option<f64> {
    let link = view.objects.links[index]?;
    if let LinkKind::Spring { stiffness, damping } = link.kind {
        let [(a, ours, _), (b, theirs, _)] = link.ends.map(|end| view.objects.end_at(end, 0.0));
        let growth = (b - a).normalize_or_zero().dot(theirs.vel - ours.vel);
        return Some(stiffness * (a.distance(b) - link.length) + damping * growth);
    }
    let mut balls = link.ends.into_iter().filter_map(End::ball);
    let bearer = balls.find(|&slot| view.objects.balls[slot].role != Role::Fixed);
    let mut forces = bearer.into_iter().flat_map(|slot| contact_forces(view, pile, slot));
    let own = forces.find(|it| matches!(it.0, Partner::Link(at, _) if at == index));
    Some(own.map_or(0.0, |(_, [pull, _])| pull))
}

fn tension_of_joint(objects: &Objects, index: JointHandle) -> Option<f64> {
    let joint = objects.joints.get(index.index())?.as_ref()?;
    let force = |number: u32| {
        let mut grips = joint.slots().flat_map(|slot| objects.balls[slot].grips());
        let own = grips.find(|it| it.between == Between::Joint(index) && it.number == number);
        own.map_or(0.0, |grip| grip.force[0])
    };
    Some(match joint.coupling {
        Coupling::Given(JointKind::Link {
            kind: LinkKind::Spring { stiffness, damping }, ..
        }) => {
            let spring = objects.restraints_of_joint(index)[0];
            let stances = objects.stances(spring.holders, 0.0);
            let reading = spring.gauge.read(&stances);
            -stiffness * reading.gap - damping * reading.rate(&stances)
        }
        Coupling::Given(JointKind::Link { .. }) => force(0),
        _ => force(0).hypot(force(1)),
    })
}

/// The push and the friction of each.
fn contact_forces(view: View, pile: &Pile, slot: BallHandle) -> Vec<(Partner, [f64; 2])> {
    let ball = &view.objects.balls[slot];
    if ball.role == Role::Exact {
        return ball
            .supports()
            .iter()
            .map(|it| (it.partner, [it.force.push, it.force.friction]))
            .collect();
    }
    let of_grain = |partner| {
        let keeper = view.objects.mirror(slot, partner).filter(|&(them, _)| them < slot);
        let (keeper, seen) = keeper.unwrap_or((slot, partner));
        (partner, pile.force_on(keeper, seen, view.objects.clock.tick_seconds))
    };
    // A body keeps the force between it and a grain.
    let of_body = |partner, body: BallHandle| {
        let grip = view.objects.balls[body]
            .grips()
            .iter()
            .find(|it| it.between == Between::Ball(slot, partner));
        (partner, grip.map_or([0.0; 2], |it| [it.force[0], it.force[1]]))
    };
    let near = view.surroundings(slot, GRAIN_MARGIN, 0.0);
    near.filter(|&it| view.objects.is_in_pile(&view.objects.contact(slot, it, 0.0)))
        .map(|it| view.objects.body_of(it).map_or_else(|| of_grain(it), |body| of_body(it, body)))
        .collect()
}
