//! Balls, one by one and in grids.

use std::f64::consts::TAU;

use oorandom::Rand64;

use super::laws::{optional, surface};
use crate::math::{Vec2, direction};
use crate::model::{BallModel, Extras, Label, Laws, MOST_BALLS, Model, Range};
use crate::scene::check::{
    self, Checked, Fault, fault, inside, number, required, tally, vector, whole,
};
use crate::scene::format::{BallEntry, GridEntry, SceneFile};
use crate::scene::locate::Step;
use crate::scene::values::Vector;

pub const COUNT: Range = Range::Between(1.0, MOST_BALLS as f64);

/// From all but a point at the centre, to a flywheel on an axle.
const INERTIA: Range = Range::Between(0.001, 1000.0);

pub fn ball(entry: &BallEntry, laws: &Laws) -> Checked<BallModel> {
    #[rustfmt::skip]
    let BallEntry {
        name: _, pos, vel, radius, mass, inertia, spin, bounce, friction, fixed, solid, sticky,
        machine, color: _, number: _, angle, passing, piled, picture: _, note: _, group: _,
        static_friction, charge, force, top_speed,
    } = *entry;
    let radius = number("radius", radius, Range::Positive)?;
    if !fixed {
        laws.check_room_for(radius).map_err(|rule| fault("radius", rule))?;
    }
    Ok(BallModel {
        pos: vector("pos", required("pos", pos)?)?,
        vel: vector("vel", vel)?,
        radius,
        mass: number("mass", mass, Range::Positive)?,
        inertia: number("inertia", inertia, INERTIA)?,
        sticky,
        machine: check::machine(machine)?,
        angle: number("angle", angle, Range::Any)?.to_radians(),
        spin: number("spin", spin, Range::Any)?.to_radians(),
        surface: surface(bounce, friction, static_friction)?,
        extras: Extras {
            force: vector("force", force)?,
            charge: number("charge", charge, Range::Any)?,
            top_speed: optional("top_speed", top_speed, Range::Positive)?,
        },
        fixed,
        solid,
        ignored_by_player: false,
        passing,
        piled: piled && !fixed,
    })
}

/// Numbers the model's balls from the place `first` on as `entry` asks, if it does.
pub fn number_from(first: usize, entry: &BallEntry, model: &mut Model) -> Checked<()> {
    if let Some(number) = entry.number {
        let serial = tally("number", number, 1.0)?.cast_unsigned() - 1;
        model.numbering.ask_for(first..model.balls.len(), serial);
    }
    Ok(())
}

/// Refuses too many balls before any memory is spent on them.
pub fn check_count(file: &SceneFile) -> Checked<()> {
    let grids =
        file.grids.iter().enumerate().map(|(place, it)| ("grids", place, it.columns * it.rows));
    let rings = file.rings.iter().enumerate().map(|(place, it)| ("rings", place, it.count));
    let mut total = 0.0;
    for (list, place, count) in
        [("balls", 0, file.balls.len() as f64)].into_iter().chain(grids).chain(rings)
    {
        // What is no count at all has a message of its own.
        total += if count.is_finite() { count.max(0.0) } else { 0.0 };
        if total > MOST_BALLS as f64 {
            let cause = format!("`{list}` would make more than {MOST_BALLS} balls in all");
            return Err(Fault::new(vec![Step::Field(list), Step::Item(place)], cause));
        }
    }
    Ok(())
}

pub fn add_grid(entry: &GridEntry, model: &mut Model) -> Checked<()> {
    let GridEntry { ref ball, columns, rows, step, stagger, jitter, speed, seed } = *entry;
    let columns = whole("columns", columns, COUNT)?;
    let rows = whole("rows", rows, COUNT)?;
    let (label, first) = pattern(ball, model)?;
    let step = vector("step", step.unwrap_or(Vector(Vec2::splat(2.0 * first.radius))))?;
    if (columns > 1 && step.x == 0.0) || (rows > 1 && step.y == 0.0) {
        return Err(fault("step", "of 0 would put the balls on one another"));
    }
    let stagger = number("stagger", stagger, Range::Any)?;
    let jitter = number("jitter", jitter, Range::NotNegative)?;
    let speed = number("speed", speed, Range::NotNegative)?;
    let (mut random, start) = (seeded(seed)?, model.balls.len());

    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let place =
            step * Vec2::new(column.into(), row.into()) + Vec2::X * stagger * f64::from(row % 2);
        let scatter = (Vec2::new(random.rand_float(), random.rand_float()) * 2.0 - 1.0) * jitter;
        let vel = first.vel + direction(TAU * random.rand_float()) * speed;
        model
            .balls
            .push((label.clone(), BallModel { pos: first.pos + place + scatter, vel, ..first }));
    }
    inside(&[Step::Field("ball")], number_from(start, ball, model))
}

/// The ball that a grid or a ring makes copies of.
pub fn pattern(entry: &BallEntry, model: &Model) -> Checked<(Label, BallModel)> {
    let first = repeated_ball(entry, &model.laws)?;
    let trim = inside(&[Step::Field("ball")], super::trim::of_ball(entry))?;
    Ok((Label { name: None, color: entry.color.map(|color| color.0), trim }, first))
}

pub fn repeated_ball(entry: &BallEntry, laws: &Laws) -> Checked<BallModel> {
    let named =
        entry.name.as_ref().map(|_| fault("name", "cannot be given to a ball that is repeated"));
    inside(&[Step::Field("ball")], named.map_or_else(|| ball(entry, laws), Err))
}

pub fn seeded(seed: f64) -> Checked<Rand64> {
    Ok(Rand64::new(check::seed(seed)?.into()))
}
