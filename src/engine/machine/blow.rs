//! The impacts of a rig at one instant.
//!
//! They go in rounds, as through touching balls. Joints, and contacts that bear a load, pass a blow on
//! at once. So a ball bounces off a block on the floor as it would off the floor.

use glam::DVec3;

use super::rig::{Ask, Mishap, Part, Rig, Row};
use crate::engine::books::{Blow, Fallback, Ledger, Report};
use crate::engine::bounce::off_body;
use crate::engine::motion::{Impulse, Material, Motion};
use crate::engine::objects::{Duty, Objects, Partner, Stance};
use crate::engine::paths::{Step, Tally};
use crate::engine::solve::Law;
use crate::engine::tolerance::{
    BUSY_IMPACTS, COLLAPSE_IMPACTS, JAM_IMPACTS, REST_HEIGHT, SOLVED, TOP_BUMPER_SPEED,
    TOP_IMPACT_SPEED, TREMBLE_HEIGHT,
};
use crate::math::Vec2;

/// A jerk has no duration here. Whether it breaks a link goes by the force that it would be over so
/// many seconds.
const JERK_SECONDS: f64 = 0.01;
/// At bounce 1 without friction, only hops this many sizes high are stopped. Lower ones would be
/// too many.
const LOSSLESS_HEIGHT: f64 = 1e-7;
/// A contact that closes slower than this share of the fastest waits for a later round.
const COMPARABLE_SPEED: f64 = 1e-3;
/// The shares of their bounce that contacts are tried with, until together they gain no energy.
const REBOUNDS: [f64; 5] = [1.0, 0.9, 0.7, 0.4, 0.0];
/// The share of the energy of a blow that is rounding.
const NO_GAIN: f64 = 1e-9;
/// Ticks over which it is found how hard a gap is being pressed shut.
const GLANCE: f64 = 1e-3;

/// What a rig's impacts have come to so far. It is thrown away if they end in a mishap.
#[derive(Default)]
struct Outcome {
    ledger: Ledger,
    reports: Vec<Report>,
}

impl Outcome {
    fn keep(self, step: &mut Step, rig: &Rig) {
        step.books.ledger.join(&self.ledger);
        for report in self.reports {
            step.books.impacts += 1;
            let number = step.books.impacts;
            step.books.reports.extend(step.books.reporting.then_some(Report { number, ..report }));
        }
        rig.redirect(step);
    }
}

impl Row {
    fn material(&self) -> Material {
        match self.restraint.duty {
            Duty::Touch(touch) => touch.material,
            Duty::Stop(bounce) => Material { bounce, ..Material::default() },
            _ => Material::default(),
        }
    }

    fn is_joint(&self) -> bool {
        matches!(self.restraint.duty, Duty::Hold)
    }
}

impl Rig {
    /// Whether a row at this `speed` would hop too low to count, if it is pressed shut by at
    /// `least` so much.
    fn would_rest(&self, objects: &Objects, row: &Row, speed: f64, least: f64) -> bool {
        let height = if row.material().is_elastic() { LOSSLESS_HEIGHT } else { REST_HEIGHT }
            * row.restraint.size;
        let by_load = row.force[0].max(0.0) * self.give(row, &row.reading.arms);
        let is_low = |pressing: f64| {
            speed * speed <= row.least_blow.powi(2) + 2.0 * pressing.max(0.0) * height
        };
        is_low(by_load.max(least)) || {
            let seconds = GLANCE * objects.clock.tick_seconds;
            let later = row.stances.map(|it| it.after(seconds));
            is_low(
                by_load
                    + (row.reading.rate(&row.stances)
                        - row.restraint.gauge.read(&later).rate(&later))
                        / seconds,
            )
        }
    }

    /// The rows that are being hit, each with its speed.
    pub fn hits(&self, objects: &Objects) -> Vec<(usize, f64)> {
        let closing = self
            .rows
            .iter()
            .enumerate()
            .filter(|(_, row)| row.restraint.is_one_way() && row.is_close());
        let closing = closing.map(|(index, row)| (index, -row.rate(&self.rates)));
        closing
            .filter(|&(index, speed)| {
                speed > 0.0 && !self.would_rest(objects, &self.rows[index], speed, 0.0)
            })
            .collect()
    }

    fn motion(&self, row: &Row, end: usize, point: Vec2) -> Motion {
        let Some(node) = self.nodes.get(row.nodes[end]) else {
            return Motion::surface(row.stances[end].vel_of(point), row.stances[end].spin);
        };
        let (rates, inv_mass) = (self.rates[row.nodes[end]], node.mass.recip());
        Motion {
            inv_mass,
            inv_inertia: inv_mass / node.gyration.powi(2),
            ..Motion::surface(rates.truncate(), rates.z)
        }
    }
}

/// Bounces all that is closing. In a crowd, each contact does so by itself, and only once.
pub fn strike(step: &mut Step, rig: &mut Rig, is_crowd: bool) -> Result<(), Mishap> {
    let mut outcome = Outcome::default();
    let is_jerked =
        |row: &Row| row.is_joint() && !rig.would_rest(step.objects, row, row.rate(&rig.rates), 0.0);
    if !is_crowd && rig.rows.iter().any(is_jerked) {
        let joints =
            (0..rig.rows.len()).filter(|&it| rig.rows[it].is_joint() || is_support(&rig.rows[it]));
        bounce_together(step, rig, &joints.map(|it| (it, 0.0)).collect::<Vec<_>>(), &mut outcome)?;
    }
    for round in 0.. {
        let mut hits = rig.hits(step.objects);
        let top_speed = hits.iter().map(|hit| hit.1).fold(0.0, f64::max);
        hits.retain(|hit| hit.1 >= COMPARABLE_SPEED * top_speed);
        if hits.is_empty() || step.books.budget.is_exhausted() {
            break;
        }
        rig.has_been_hit = true;
        let bounces = hits.iter().map(|&hit| Ok((hit.0, bounce_of(step, rig, hit, round)?)));
        let mut bounces: Vec<_> = bounces.collect::<Result<_, _>>()?;
        if is_crowd {
            bounces.into_iter().for_each(|it| bounce_alone(step, rig, it, &mut outcome));
            break;
        }
        let are_dead = bounces.iter().all(|it| it.1 == 0.0);
        let is_spent = are_dead && hits.iter().any(|hit| rig.rows[hit.0].material().bounce > 0.0);
        let takes_part = |row: &Row| {
            let is_dead = are_dead && (is_spent || row.material().bounce == 0.0);
            row.is_joint()
                || is_support(row)
                || (is_dead && row.restraint.is_one_way() && row.is_close())
        };
        let others = (0..rig.rows.len()).filter(|it| {
            takes_part(&rig.rows[*it]) && hits.binary_search_by_key(it, |hit| hit.0).is_err()
        });
        bounces.extend(others.map(|it| (it, 0.0)));
        match bounces[..] {
            [lone]
                if rig.rows[lone.0]
                    .restraint
                    .touch()
                    .is_some_and(|it| it.material.rolling_arm == 0.0)
                    && rig.rows[lone.0].driver(step.objects, rig.time).is_none() =>
            {
                bounce_alone(step, rig, lone, &mut outcome);
            }
            _ => bounce_together(step, rig, &bounces, &mut outcome)?,
        }
        // Only rounding is left after that.
        if is_spent {
            break;
        }
        // Without any bounce it still closes, so there is no way out.
        if are_dead && round > COLLAPSE_IMPACTS as usize + rig.nodes.len() {
            match rig.rows.iter().find_map(|row| row.driver(step.objects, rig.time)) {
                Some(line) => return Err(Mishap::Jammed(line)),
                None => break,
            }
        }
    }
    outcome.keep(step, rig);
    let gravity = step.objects.laws.gravity.length();
    for index in 0..rig.rows.len() {
        let (row, rate) = (&rig.rows[index], rig.rows[index].rate(&rig.rates));
        let is_slow =
            || rig.would_rest(step.objects, row, rate, if rate > 0.0 { gravity } else { 0.0 });
        rig.rows[index].is_held =
            !row.restraint.is_one_way() || (rate < 0.0 && row.is_close()) || is_slow();
    }
    Ok(())
}

/// The impacts in which sticky balls have stuck. Their welds then stop what sliding and turning is
/// left.
pub fn land(step: &mut Step, rig: &mut Rig, rows: &[usize]) {
    let mut outcome = Outcome::default();
    rows.iter().for_each(|&index| bounce_alone(step, rig, (index, 0.0), &mut outcome));
    outcome.keep(step, rig);
}

fn is_support(row: &Row) -> bool {
    row.restraint.is_one_way() && row.is_loaded()
}

/// Counts a hit, and returns its bounce. That is none if bouncing would never end.
fn bounce_of(
    step: &mut Step,
    rig: &Rig,
    (index, speed): (usize, f64),
    round: usize,
) -> Result<f64, Mishap> {
    let (row, tick) = (&rig.rows[index], step.objects.clock.tick_seconds);
    let (material, pace) = (row.material(), speed / row.restraint.size);
    row.movers().for_each(|node| _ = step.count_flight(rig.nodes[node].slot, pace, rig.time));
    let least = |of: fn(Tally) -> u32| {
        row.movers().map(|it| of(step.tally(rig.nodes[it].slot))).min().unwrap_or(0)
    };
    let is_busy = least(|it| it.impacts) > BUSY_IMPACTS;
    let patience = COLLAPSE_IMPACTS + rig.nodes.len() as u32;
    let fallback = match row.driver(step.objects, rig.time) {
        Some(line) if is_busy && material.bounce >= 1.0 => return Err(Mishap::Jammed(line)),
        _ if pace * tick > TOP_IMPACT_SPEED => Fallback::AbsurdSpeed,
        _ if rig.sets_down(step.objects, row, speed) => return Ok(0.0),
        _ if !material.is_elastic() && (round as u32).max(least(|it| it.tight)) > patience => {
            return Ok(0.0);
        }
        _ if least(|it| it.jammed) > JAM_IMPACTS
            || (is_busy && step.books.budget.is_strained()) =>
        {
            Fallback::NoRoom
        }
        _ if material.bounce > 1.0 && pace * tick > TOP_BUMPER_SPEED => Fallback::RunawayBumper,
        _ => return Ok(material.bounce),
    };
    step.books.fallbacks.count(fallback);
    Ok(f64::from(fallback == Fallback::RunawayBumper))
}

fn bounce_alone(step: &Step, rig: &mut Rig, (index, bounce): (usize, f64), outcome: &mut Outcome) {
    let (row, before) = (&rig.rows[index], rig.rates.clone());
    let Some(touch) = row.restraint.touch().filter(|_| row.rate(&before) < 0.0) else { return };
    let (point, normal) = (touch.point(&row.reading), row.reading.normal());
    let [mut a, mut b] = [0, 1].map(|end| rig.motion(row, end, point));
    let arms = [0, 1]
        .map(|end| rig.nodes.get(row.nodes[end]).map_or(Vec2::ZERO, |it| point - it.stance.pos));
    let belt = normal.perp() * touch.belt;
    b.vel -= belt;
    let impulse = off_body(&mut a, &mut b, arms, normal, Material { bounce, ..touch.material });
    b.vel += belt;

    let mut asks = Vec::new();
    rig.ask_to_stop(index, Law::From(0.0), &mut asks);
    asks.iter_mut().zip([impulse.push, impulse.friction]).for_each(|(ask, it)| ask.impulse = it);
    for (node, motion) in row.nodes.into_iter().zip([a, b]) {
        rig.rates.get_mut(node).into_iter().for_each(|it| *it = motion.vel.extend(motion.spin));
    }
    outcome.ledger.join(&work_of(rig, &asks, &before));
    report(step, rig, &asks, &before, &[(index, bounce)], outcome);
}

fn bounce_together(
    step: &mut Step,
    rig: &mut Rig,
    bounces: &[(usize, f64)],
    outcome: &mut Outcome,
) -> Result<(), Mishap> {
    let before = rig.rates.clone();
    let whole = rig.with_static_friction(|rig| press_and_rebound(step, rig, bounces));
    rig.check(step, &whole, JERK_SECONDS)?;
    outcome.ledger.join(&work_of(rig, &whole, &before));
    report(step, rig, &whole, &before, bounces, outcome);
    Ok(())
}

/// First the rows are pressed until none closes. Then each gives back at least its bounce times the
/// impulse that this took. Friction acts through both.
fn press_and_rebound(step: &mut Step, rig: &mut Rig, bounces: &[(usize, f64)]) -> Vec<Ask> {
    let before = rig.rates.clone();
    let law = |row: &Row, least| Law::From(if row.is_joint() { f64::NEG_INFINITY } else { least });
    let mut pressing = Vec::new();
    bounces
        .iter()
        .for_each(|&(index, _)| rig.ask_to_stop(index, law(&rig.rows[index], 0.0), &mut pressing));
    meet(step, rig, &mut pressing);
    let (pressed, mut whole) = (rig.rates.clone(), pressing.clone());
    let pushes = || pressing.iter().filter(|ask| ask.part == Part::Push);
    let at_stake: f64 =
        pushes().map(|ask| (ask.impulse * rig.rows[ask.row].rate(&before)).abs()).sum();
    for share in REBOUNDS.into_iter().filter(|_| bounces.iter().any(|it| it.1 > 0.0)) {
        rig.rates.clone_from(&pressed);
        whole.clear();
        for (&(index, bounce), push) in bounces.iter().zip(pushes()) {
            rig.ask_to_stop(
                index,
                law(&rig.rows[index], share * bounce * push.impulse),
                &mut whole,
            );
        }
        meet(step, rig, &mut whole);
        whole.iter_mut().zip(&pressing).for_each(|(ask, first)| ask.impulse += first.impulse);
        let Ledger { impacts, friction, bumpers, .. } = work_of(rig, &whole, &before);
        if bumpers != 0.0 || impacts + friction <= NO_GAIN * at_stake {
            break;
        }
    }
    whole
}

pub fn meet(step: &mut Step, rig: &mut Rig, asks: &mut [Ask]) {
    let mut rates = rig.rates.clone();
    rig.solve(step, asks, &rig.rates, &mut rates);
    rig.rates = rates;
}

/// An impulse works at the mean of the velocities before and after it.
pub fn work_of(rig: &Rig, asks: &[Ask], before: &[DVec3]) -> Ledger {
    let mut ledger = Ledger::default();
    for (ask, row) in asks.iter().map(|ask| (ask, &rig.rows[ask.row])) {
        let [[first, surface], [last, _]] =
            [before, &rig.rates].map(|it| row.speeds(&ask.arms, it));
        let surface = surface + row.belt(ask.part);
        ledger.lines -= ask.impulse * surface;
        *match ask.part {
            Part::Push if row.material().bounce > 1.0 => &mut ledger.bumpers,
            Part::Push => &mut ledger.impacts,
            Part::Friction | Part::Rolling => &mut ledger.friction,
        } += ask.impulse * (first.midpoint(last) + surface);
    }
    // Off the centre, friction speeds up the parting, and the push would be credited with that.
    let lent = ledger.impacts.min(-ledger.friction).max(0.0);
    (ledger.impacts, ledger.friction) = (ledger.impacts - lent, ledger.friction + lent);
    ledger
}

/// Two things that meet side to side have one impact, where its impulses balance.
fn report(
    step: &Step,
    rig: &Rig,
    asks: &[Ask],
    before: &[DVec3],
    bounces: &[(usize, f64)],
    outcome: &mut Outcome,
) {
    let (objects, first) = (&*step.objects, outcome.reports.len());
    let pushes = asks.iter().enumerate().filter(|it| it.1.part == Part::Push);
    for ((place, ask), &(_, bounce)) in pushes.zip(bounces).filter(|it| it.0.1.impulse > 0.0) {
        let row = &rig.rows[ask.row];
        let least =
            (2.0 * objects.laws.gravity.length() * TREMBLE_HEIGHT * row.restraint.size).sqrt();
        let Some(touch) =
            row.restraint.touch().filter(|_| -row.rate(before) > least.max(row.least_blow))
        else {
            continue;
        };
        let is_first_ours = match rig.nodes.get(row.nodes[1]) {
            Some(second) => {
                row.nodes[0] < rig.nodes.len()
                    && (objects.body_of(touch.parties[0]).is_none()
                        || rig.nodes[row.nodes[0]].slot < second.slot)
            }
            None => true,
        };
        let (ends, side) = if is_first_ours { ([0, 1], 1.0) } else { ([1, 0], -1.0) };
        let (ball, partner) = (rig.nodes[row.nodes[ends[0]]].slot, touch.parties[ends[1]]);
        let (point, normal) = (touch.point(&row.reading), row.reading.normal() * side);
        let friction =
            asks.get(place + 1).filter(|it| it.part == Part::Friction).map_or(0.0, |it| it.impulse);
        let impulse = Impulse { push: ask.impulse, friction, torque: 0.0 };
        let is_same = |it: &&mut Report| {
            let is_same_partner = match (it.partner, partner) {
                (Partner::Line(one), Partner::Line(other)) => {
                    objects.holder_of(one) == objects.holder_of(other)
                }
                (one, other) => one == other,
            };
            it.ball == ball && is_same_partner && it.normal.dot(normal) > 0.5
        };
        if let Some(earlier) = outcome.reports[first..].iter_mut().find(is_same) {
            earlier.blow.impulse = earlier.blow.impulse.plus(impulse, 1.0);
            earlier.point = earlier.point.lerp(point, impulse.push / earlier.blow.impulse.push);
            continue;
        }
        let radius = |end: usize| {
            objects.ball_of(touch.parties[end]).map_or(0.0, |it| objects.balls[it].radius)
        };
        let after = ends.map(|end| Motion { radius: radius(end), ..rig.motion(row, end, point) });
        let earlier = |side: usize| match before.get(row.nodes[ends[side]]) {
            Some(rates) => Motion { vel: rates.truncate(), spin: rates.z, ..after[side] },
            None => after[side],
        };
        let shared = asks.iter().any(|it| it.row != ask.row && it.impulse != 0.0);
        let blow = Blow { before: [earlier(0), earlier(1)], after, impulse, bounce, shared };
        let (slice_time, time) = (rig.time, objects.clock.slice_start + rig.time);
        outcome.reports.push(Report {
            number: 0,
            slice_time,
            time,
            ball,
            partner,
            point,
            normal,
            blow,
        });
    }
}

/// Stops what is held from closing, however slowly it does. One that has borne a load stops parting
/// too, or a block would rock for ever.
pub fn steady(step: &mut Step, rig: &mut Rig) -> Result<(), Mishap> {
    let is_two_way =
        |row: &Row| row.is_joint() || (is_support(row) && !row.is_heir && !rig.has_been_hit);
    let is_held = |row: &Row| row.is_held && (row.is_joint() || row.restraint.is_one_way());
    let is_off = |row: &Row| {
        let rate = row.rate(&rig.rates);
        (if is_two_way(row) { rate.abs() } else { -rate })
            > SOLVED * row.restraint.size / step.objects.clock.tick_seconds
    };
    if rig.rows.iter().any(|row| is_held(row) && is_off(row)) {
        let before = rig.rates.clone();
        let laws: Vec<_> = (0..rig.rows.len())
            .filter(|&it| is_held(&rig.rows[it]))
            .map(|it| {
                (it, Law::From(if is_two_way(&rig.rows[it]) { f64::NEG_INFINITY } else { 0.0 }))
            })
            .collect();
        let asks = rig.with_static_friction(|rig| {
            let mut asks = Vec::new();
            for &(index, law) in &laws {
                let (row, with_push) = (&rig.rows[index], asks.len() + 1);
                rig.ask_to_stop(index, law, &mut asks);
                // Friction matters only in a landing, where the slip of the last hop would break the
                // static one for good.
                if row.is_loaded() || !row.clings() {
                    asks.truncate(with_push);
                }
            }
            meet(step, rig, &mut asks);
            asks
        });
        rig.check(step, &asks, JERK_SECONDS)?;
        step.books.ledger.join(&work_of(rig, &asks, &before));
        rig.redirect(step);
    }
    let moving = |stance: &mut Stance, rates: &DVec3| {
        (stance.vel, stance.spin) = (rates.truncate(), rates.z)
    };
    rig.nodes.iter_mut().zip(&rig.rates).for_each(|(node, rates)| moving(&mut node.stance, rates));
    for row in &mut rig.rows {
        (0..2).for_each(|end| {
            _ = rig.rates.get(row.nodes[end]).map(|rates| moving(&mut row.stances[end], rates))
        });
    }
    Ok(())
}
