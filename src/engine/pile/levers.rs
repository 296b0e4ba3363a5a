//! The joints in piles, and the contacts of bodies there with moving lines and conveyors. They are
//! soft as the other contacts are, and are solved one by one after those in each sub-step.

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::Pile;
use super::bearings::is_soft;
use super::cling::coefficient;
use super::firmness::Strain;
use super::grain::{Grain, RECOVERY, Rates, SHEDDING, STIFFNESS};
use super::partition::{Partition, Seat};
use super::units::Units;
use crate::engine::collide::Margin;
use crate::engine::handle::{BallHandle, LineHandle};
use crate::engine::objects::{Arms, Between, Duty, Objects, Reading, Restraint, Role, arms_at};
use crate::engine::paths::Step;
use crate::engine::tolerance::{ESCAPE_RATIO, LINK_FIRMNESS, PILE_REST_HEIGHT};

/// The sizes by which a line may squeeze a body with more than the weight of all grains.
const CRUSHING_SAG: f32 = 0.1;
/// The cosine within which a push drives a body into a surface, and not along it.
const HEAD_ON: f64 = 0.5;

/// One impulse between two stand-ins. The first stand-in is for all that cannot move.
#[derive(Clone, Copy, Debug, Default)]
struct Lever {
    arms: [Rates; 2],
    /// What a unit of impulse adds to each one's motion.
    answers: [Rates; 2],
    mass: f32,
    /// The speed that a moving line or a conveyor adds.
    drift: f32,
    impulse: f32,
}

#[derive(Clone, Copy, Debug)]
enum Law {
    /// It pushes up to any strength, and pulls up to this one.
    Firm {
        pull: f32,
        ease: f32,
        friction: f32,
    },
    Spring {
        stiffness: f32,
        damping: f32,
    },
    Motor {
        speed: f32,
        most: f32,
    },
}

#[derive(Clone, Copy, Debug)]
struct Row {
    ends: [u32; 2],
    gap: f32,
    law: Law,
    push: Lever,
    rub: Lever,
    /// What has not come from the pile, or gone to it: the work of a line, a motor, a spring or the
    /// hand.
    work: f32,
}

#[derive(Debug, Default)]
pub struct Levers {
    rows: Vec<Row>,
    sources: Vec<(Restraint, Reading)>,
    stand_ins: Vec<Grain>,
    /// Of each stand-in but the first.
    members: Vec<(BallHandle, Seat)>,
    stand_in_of: FxHashMap<BallHandle, u32>,
}

impl Lever {
    #[inline(always)]
    fn speed(&self, motions: &[Rates; 2]) -> f32 {
        (self.arms[0] * motions[0] + self.arms[1] * motions[1]).element_sum() + self.drift
    }

    #[inline(always)]
    fn set(&mut self, impulse: f32, motions: &mut [Rates; 2]) {
        let change = impulse - std::mem::replace(&mut self.impulse, impulse);
        (0..2).for_each(|end| motions[end] += self.answers[end] * change);
    }
}

impl Row {
    /// How deep its load sinks it, in its `size`.
    fn sag(&self, size: f32) -> f32 {
        self.push.impulse.abs() / (self.push.mass * STIFFNESS * size)
    }

    #[inline(always)]
    fn solve(&mut self, grains: [Grain; 2], substep: f32) -> [Rates; 2] {
        let (mut motions, Lever { mass, impulse: old, drift, .. }) =
            (grains.map(|it| it.motion), self.push);
        let gap = self.gap + self.push.speed(&grains.map(|it| it.shift)) + drift * (substep - 1.0);
        let speed = self.push.speed(&motions);
        match self.law {
            Law::Firm { pull, ease, friction } => {
                let most = old.abs() / mass * (RECOVERY / STIFFNESS) + ease;
                let (allowance, kept) = if gap > pull {
                    (gap, 1.0)
                } else {
                    ((gap * RECOVERY).clamp(-most, most), 1.0 - SHEDDING)
                };
                self.push.set(((old - mass * (speed + allowance)) * kept).max(-pull), &mut motions);
                let most = friction * self.push.impulse.max(0.0);
                self.rub.set(
                    (self.rub.impulse - self.rub.mass * self.rub.speed(&motions))
                        .max(-most)
                        .min(most),
                    &mut motions,
                );
                self.work -= self.push.impulse * drift + self.rub.impulse * self.rub.drift;
            }
            Law::Spring { stiffness, damping } => {
                let firmness = stiffness + damping;
                self.push.set(
                    old - (old + stiffness * gap + firmness * speed) / (1.0 + firmness / mass),
                    &mut motions,
                );
                let speed = self.push.speed(&motions);
                self.work -= stiffness * (gap + 0.5 * speed) * speed;
            }
            Law::Motor { speed: wanted, most } => {
                self.push.set((old - mass * (speed - wanted)).max(-most).min(most), &mut motions);
                self.work += self.push.impulse * self.push.speed(&motions);
            }
        }
        motions
    }
}

impl Levers {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// The pairs of grains that it joins.
    pub fn pairs(&self) -> impl Iterator<Item = [BallHandle; 2]> {
        let slot = |end: u32| Some(self.members.get((end as usize).checked_sub(1)?)?.0);
        self.rows.iter().filter_map(move |row| Some([slot(row.ends[0])?, slot(row.ends[1])?]))
    }

    /// The grains that a line, a motor or the hand works on.
    pub fn driven(&self) -> impl Iterator<Item = BallHandle> {
        let is_driven = |(row, (restraint, _)): &(&Row, &(Restraint, Reading))| match restraint.duty
        {
            Duty::Spring { is_hand, .. } => is_hand,
            Duty::Motor { speed, .. } => speed != 0.0,
            _ => row.push.impulse != 0.0 && (row.push.drift != 0.0 || row.rub.drift != 0.0),
        };
        let rows = self.rows.iter().zip(&self.sources).filter(is_driven);
        rows.map(|(row, _)| self.members[row.ends[0].max(row.ends[1]) as usize - 1].0)
    }

    /// That of lines, motors, springs and the hand in the slice.
    pub fn work(&self, units: Units) -> f64 {
        self.rows.iter().map(|row| units.newtons(row.work) * units.length).sum()
    }

    /// A moving line that has done far more work in the slice than it takes to push all `grains`
    /// along, or that squeezes too hard, and a body that it bears on. That has no way out, so the line has to stall.
    pub fn crushing_line(
        &self,
        step: &Step,
        grains: &[BallHandle],
        units: Units,
    ) -> Option<(LineHandle, BallHandle)> {
        let objects = &*step.objects;
        let touches = self.rows.iter().zip(&self.sources).filter(|it| it.1.0.touch().is_some());
        let pushes = touches.filter_map(|(row, (restraint, reading))| {
            let line = objects.driver_of(restraint, 0.0)?;
            let body = self.members[row.ends[0].max(row.ends[1]) as usize - 1].0;
            let stances = [0.0, objects.clock.span].map(|time| objects.lines[line].stance(time));
            let [first, last] = stances.map(|stance| stance.vel_of(reading.points[0]).length());
            let speed = first.max(last) + objects.lines[line].model.conveyor.abs();
            Some((units.newtons(row.work) * units.length, speed, line, body, row, restraint))
        });
        let (work, speed, line, body, row, restraint) =
            pushes.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let at_stake = |&slot: &BallHandle| {
            let (grain, fall) = (&objects.balls[slot], step.free_fall(slot).length());
            grain.mass * speed * (speed + grain.vel.length() + fall * objects.clock.span)
        };
        let weight = |&slot: &BallHandle| objects.balls[slot].mass * step.free_fall(slot).length();
        let squeezes = work > 0.0
            && row.sag(units.length(restraint.size)) > CRUSHING_SAG
            && units.newtons(row.push.impulse) > grains.iter().map(weight).sum();
        let grinds = work > ESCAPE_RATIO * grains.iter().map(at_stake).sum::<f64>();
        (squeezes || grinds).then_some((line, body)).or_else(|| self.burying_line(step))
    }

    /// A moving line that pushes a body on into something fixed, in which it has sunk already. A light
    /// one puts up too little force for that to show in the line's work.
    fn burying_line(&self, step: &Step) -> Option<(LineHandle, BallHandle)> {
        let objects = &*step.objects;
        let pushes = self.rows.iter().zip(&self.sources).filter(|it| it.0.work > 0.0);
        pushes.filter(|it| it.1.0.touch().is_some()).find_map(|(row, (push, reading))| {
            let line = objects.driver_of(push, 0.0)?;
            let body = self.members[row.ends[0].max(row.ends[1]) as usize - 1].0;
            let direction = |restraint: &Restraint, reading: &Reading| {
                let is_first = restraint.holders[0].slot() == Some(body);
                if is_first { reading.normal() } else { -reading.normal() }
            };
            let is_fixed = |slot: BallHandle| objects.balls[slot].role == Role::Fixed;
            let mut is_buried = false;
            step.view().contacts_of(
                body,
                0.0,
                Margin { sizes: 0.0, seconds: 0.0 },
                is_fixed,
                |it| {
                    let sunk = it.gauge.read(&objects.stances(it.holders, 0.0));
                    is_buried |= it.touch().is_some()
                        && sunk.gap < -f64::from(CRUSHING_SAG) * it.size
                        && direction(&it, &sunk).dot(direction(push, reading)) < -HEAD_ON;
                },
            );
            is_buried.then_some((line, body))
        })
    }

    pub fn sweep(&mut self, partitions: &mut [Partition], substep: u32) {
        for (stand_in, (_, seat)) in self.stand_ins.iter_mut().skip(1).zip(&self.members) {
            *stand_in = partitions[seat.partition as usize].solver.grains.get(seat.grain);
        }
        for row in &mut self.rows {
            let motions =
                row.solve(row.ends.map(|end| self.stand_ins[end as usize]), substep as f32);
            (0..2).for_each(|end| self.stand_ins[row.ends[end] as usize].motion = motions[end]);
        }
        for (stand_in, (_, seat)) in self.stand_ins.iter().skip(1).zip(&self.members) {
            partitions[seat.partition as usize].solver.grains.motions[seat.grain as usize] =
                stand_in.motion;
        }
    }

    /// Keeps the forces for the next slice, books the work, and breaks what has been pulled too hard.
    pub fn unload(
        &self,
        step: &mut Step,
        partitions: &mut [Partition],
        units: Units,
        strain: &mut Strain,
    ) {
        let has_grips = |objects: &Objects, slot: BallHandle| objects.balls[slot].is_machinery();
        for &(slot, _) in self.members.iter() {
            // A plain ball may still have those from when it rode on a body.
            if step.objects.balls[slot].gear().is_some() {
                step.objects.balls[slot].gear_mut().grips.clear();
            }
        }
        for (row, (restraint, reading)) in self.rows.iter().zip(&self.sources) {
            let force = [row.push.impulse, row.rub.impulse, 0.0].map(|it| units.newtons(it));
            let is_joint = !restraint.is_one_way();
            for end in (0..2).filter(|&end| row.ends[end] > 0) {
                let (slot, seat) = self.members[row.ends[end] as usize - 1];
                let findings =
                    &mut partitions[seat.partition as usize].findings[seat.grain as usize];
                findings.loaded |= is_joint || (row.ends[1 - end] > 0 && force[0] > 0.0);
                findings.in_touch |=
                    row.ends[1 - end] > 0 && reading.gap < PILE_REST_HEIGHT * restraint.size;
                if has_grips(step.objects, slot) {
                    let grip =
                        restraint.grip(end, reading, step.objects.balls[slot].pos, force, true);
                    step.objects.balls[slot].gear_mut().grips.push(grip);
                }
            }
            if let Law::Firm { .. } = row.law {
                let sag = row.sag(units.length(restraint.size));
                strain.add(sag * if is_joint { LINK_FIRMNESS } else { 1.0 });
            }
            let (work, ledger) = (units.newtons(row.work) * units.length, &mut step.books.ledger);
            ledger.piles -= work;
            match restraint.duty {
                Duty::Spring { is_hand: true, .. } => ledger.hand += work,
                Duty::Spring { .. } => {}
                _ => ledger.lines += work,
            }
            if let Between::Joint(index) = restraint.between
                && reading.normal() != glam::DVec2::ZERO
                && step.objects.joints[index]
                    .as_ref()
                    .and_then(|it| it.breaks)
                    .is_some_and(|most| force[0].abs() > most)
            {
                step.break_joint(index, 0.0);
            }
        }
    }
}

impl Pile {
    pub fn load_levers(
        &self,
        step: &Step,
        levers: &mut Levers,
        contacts: impl Iterator<Item = Restraint>,
        partitions: &mut [Partition],
        units: Units,
    ) {
        levers.rows.clear();
        levers.sources.clear();
        levers.members.clear();
        levers.stand_in_of.clear();
        let (objects, view) = (&*step.objects, step.view());
        let mut load = |restraint| self.load_lever(objects, restraint, levers, partitions, units);
        for slot in self.machinery(objects) {
            // A joint between two grains is listed by the one with the lower slot.
            let is_ours = |them: BallHandle| {
                objects.balls[them].role != Role::Exact && !(is_soft(objects, them) && them < slot)
            };
            view.joints_of(slot, is_ours).for_each(&mut load);
        }
        contacts.for_each(load);
        levers.stand_ins.clear();
        levers.stand_ins.resize(levers.members.len() + 1, Grain::default());
    }

    fn load_lever(
        &self,
        objects: &Objects,
        restraint: Restraint,
        levers: &mut Levers,
        partitions: &mut [Partition],
        units: Units,
    ) {
        let stances = objects.stances(restraint.holders, 0.0);
        let mut reading = restraint.gauge.read(&stances);
        if restraint.touch().is_none() {
            // Pulling along where it was at the start, a joint would feed its own swinging.
            reading.arms = restraint
                .gauge
                .read(&stances.map(|it| it.shifted(it.rates() * (0.5 * objects.clock.span))))
                .arms;
        }
        let movers = restraint.holders.map(|it| it.slot().filter(|&it| is_soft(objects, it)));
        let ends = movers.map(|slot| {
            slot.map_or(0, |slot| {
                *levers.stand_in_of.entry(slot).or_insert_with(|| {
                    levers.members.push((slot, self.seats[slot]));
                    levers.members.len() as u32
                })
            })
        });
        let point = restraint.touch().map_or(reading.points[0], |touch| touch.point(&reading));
        let grip = |end: usize| objects.grip_of(movers[end]?, &restraint, point - stances[end].pos);
        let force = grip(0).or_else(|| grip(1)).map_or([0.0; 3], |grip| grip.force);
        let mut ease = f32::INFINITY;
        let mut lever = |arms: Arms, drift: f64, force: f64| {
            let (mut lever, mut drift) =
                (Lever { impulse: units.per_substep(force), ..Lever::default() }, drift);
            for end in 0..2 {
                let Some(slot) = movers[end] else {
                    let gain =
                        stances[end].acc.extend(stances[end].spin_acc) * (0.5 * objects.clock.span);
                    drift += arms[end].dot(stances[end].rates() + gain);
                    continue;
                };
                let (ball, seat) = (&objects.balls[slot], self.seats[slot]);
                let own = arms[end] / DVec3::new(1.0, 1.0, ball.radius);
                let answer = own / DVec3::new(1.0, 1.0, ball.inertia()) * (units.mass / ball.mass);
                (lever.arms[end], lever.answers[end]) =
                    (own.as_vec3().extend(0.0), answer.as_vec3().extend(0.0));
                let partition = &mut partitions[seat.partition as usize];
                *partition.solver.gain(seat.grain) += lever.answers[end] * lever.impulse;
                ease = ease.min(partition.traits.get(seat.grain).ease);
            }
            let give = lever.arms[0].dot(lever.answers[0]) + lever.arms[1].dot(lever.answers[1]);
            Lever { mass: give.recip(), drift: units.length(drift * units.time), ..lever }
        };
        let push = lever(reading.arms, 0.0, force[0]);
        let rub = restraint.touch().filter(|touch| touch.material.has_friction());
        let rub = rub.map_or_else(Lever::default, |touch| {
            lever(arms_at(&stances, [point; 2], reading.normal().perp()), touch.belt, force[1])
        });
        let law = match restraint.duty {
            Duty::Touch(touch) => {
                partitions[0].damps_elastic |= touch.material.is_elastic()
                    && force[0] > 0.0
                    && ends.iter().all(|&end| end > 0);
                let friction = match movers[0].or(movers[1]).filter(|_| touch.material.clings()) {
                    Some(grain) => {
                        let vel = stances[0].vel_of(point) - stances[1].vel_of(point);
                        let slip = reading.normal().perp_dot(vel) + touch.belt;
                        coefficient(objects, touch.material, grain, slip)
                    }
                    None => touch.material.friction as f32,
                };
                Law::Firm { pull: 0.0, ease, friction }
            }
            Duty::Stop(_) => Law::Firm { pull: 0.0, ease, friction: 0.0 },
            Duty::Hold => Law::Firm { pull: f32::MAX, ease, friction: 0.0 },
            Duty::Spring { stiffness, damping, .. } => Law::Spring {
                stiffness: (stiffness * units.time.powi(2) / units.mass) as f32,
                damping: (damping * units.time / units.mass) as f32,
            },
            Duty::Motor { speed, most } => Law::Motor {
                speed: units.length(speed * units.time),
                most: units.per_substep(most),
            },
        };
        if push.mass.is_finite() && push.mass > 0.0 {
            levers.rows.push(Row {
                ends,
                gap: units.length(reading.gap),
                law,
                push,
                rub,
                work: 0.0,
            });
            levers.sources.push((restraint, reading));
        }
    }
}
