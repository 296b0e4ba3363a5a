//! What the commands print about a world.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::play::printable;
use crate::engine::shared_time;
use crate::world::{BallId, Part, Reading, World};

/// A summary lists no more balls, bodies or arrivals than this. `--json` has them all.
const MOST_BALLS_LISTED: usize = 10;

#[derive(Serialize)]
struct Report<'a> {
    time: f64,
    ticks: u64,
    impacts: u64,
    fallbacks: u64,
    fallback_reasons: BTreeMap<&'static str, u64>,
    hash: String,
    step_seconds: f64,
    serial_seconds: f64,
    energy: Energy,
    momentum: [f64; 2],
    balls: Vec<Ball<'a>>,
    bodies: Vec<Body<'a>>,
    player: Option<Player>,
    counters: Vec<Counter<'a>>,
    #[serde(serialize_with = "as_object")]
    readings: Vec<(&'a str, Option<f64>)>,
    #[serde(serialize_with = "as_object")]
    scores: Vec<(&'a str, f64)>,
    winner: Option<&'a str>,
    ended: Option<f64>,
}

/// The keys keep the order of the scene.
fn as_object<S: Serializer>(pairs: &[(&str, impl Serialize)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}

#[derive(Serialize)]
struct Counter<'a> {
    name: Option<&'a str>,
    kind: &'static str,
    count: u64,
    blocked: bool,
    arrivals: Vec<Arrival<'a>>,
}

#[derive(Serialize)]
struct Arrival<'a> {
    name: Option<&'a str>,
    number: u64,
    time: f64,
}

impl<'a> Counter<'a> {
    fn of(part: &'a Part) -> Option<Self> {
        let kind = part.model.counts_as().filter(|_| !part.gone)?;
        let arrivals = part.arrivals.iter().map(|it| Arrival {
            name: it.label.name.as_deref(),
            number: it.ball.map_or(0, BallId::number),
            time: it.time,
        });
        Some(Self {
            name: part.label.name.as_deref(),
            kind,
            count: part.count.unsigned_abs(),
            blocked: part.blocked,
            arrivals: arrivals.collect(),
        })
    }
}

#[derive(Serialize)]
struct Energy {
    kinetic: f64,
    potential: f64,
    total: f64,
    unexplained: f64,
}

#[derive(Serialize)]
struct Ball<'a> {
    name: Option<&'a str>,
    pos: [f64; 2],
    vel: [f64; 2],
    spin: f64,
    radius: f64,
    mass: f64,
}

#[derive(Serialize)]
struct Body<'a> {
    name: Option<&'a str>,
    pos: [f64; 2],
    vel: [f64; 2],
    angle: f64,
    spin: f64,
    mass: f64,
}

impl<'a> Body<'a> {
    fn of(body: crate::world::Body<'a>) -> Self {
        let crate::world::Body { name, pos, vel, angle, spin, mass, .. } = body;
        Self { name, pos, vel, angle, spin, mass }
    }
}

#[derive(Serialize)]
struct Player {
    pos: [f64; 2],
    vel: [f64; 2],
}

pub fn json(out: &mut impl Write, world: &World, step_time: Duration) -> io::Result<()> {
    let energy = world.energy();
    let balls =
        world.balls().map(|crate::world::Ball { name, pos, vel, spin, radius, mass, .. }| Ball {
            name,
            pos,
            vel,
            spin,
            radius,
            mass,
        });
    let ending = world.story().ending.as_ref();
    let report = Report {
        time: world.time(),
        ticks: world.ticks(),
        impacts: world.impacts(),
        fallbacks: world.fallbacks(),
        fallback_reasons: world.fallback_reasons().collect(),
        hash: hash(world),
        step_seconds: step_time.as_secs_f64(),
        serial_seconds: step_time.saturating_sub(shared_time()).as_secs_f64(),
        energy: Energy {
            kinetic: energy.kinetic,
            potential: energy.potential,
            total: energy.total(),
            unexplained: energy.unexplained,
        },
        momentum: world.momentum(),
        balls: balls.collect(),
        bodies: world.bodies().map(Body::of).collect(),
        player: world.player().map(|it| Player { pos: it.pos, vel: it.vel }),
        counters: world.parts().iter().filter_map(Counter::of).collect(),
        readings: world.readings().map(|it| (it.name, it.value)).collect(),
        scores: world.story().scores.iter().map(|it| (&*it.name, it.value)).collect(),
        winner: ending.and_then(|it| Some(&*it.winner.as_ref()?.name)),
        ended: ending.map(|it| it.time),
    };
    serde_json::to_writer(&mut *out, &report)?;
    writeln!(out)
}

pub fn summary(out: &mut impl Write, world: &World, step_time: Duration) -> io::Result<()> {
    let energy = world.energy();
    let (kinetic, potential) = (number(energy.kinetic), number(energy.potential));
    writeln!(out, "scene      {}", contents(world))?;
    writeln!(out, "time       {}, {}", duration(world), count(world.ticks(), "tick"))?;
    writeln!(out, "impacts    {}", world.impacts())?;
    writeln!(out, "fallbacks  {}", world.fallbacks())?;
    for (reason, count) in world.fallback_reasons() {
        writeln!(out, "           {reason}: {count}")?;
    }
    writeln!(
        out,
        "energy     {} J: {kinetic} kinetic, {potential} potential",
        number(energy.total())
    )?;
    writeln!(out, "           {} J unexplained", number(energy.unexplained))?;
    writeln!(out, "momentum   {} kg m/s", vector(world.momentum()))?;
    writeln!(out, "hash       {}", hash(world))?;
    writeln!(out, "computed   in {step_time:.1?}")?;
    story(out, world)?;
    // Quoting also keeps a name's control characters away from the terminal.
    let called = |name: Option<&str>, number: u64| {
        name.map_or(number.to_string(), |name| format!("{name:?}"))
    };
    for (place, counter) in
        (1..).zip(world.parts()).filter_map(|(place, part)| Some((place, Counter::of(part)?)))
    {
        writeln!(
            out,
            "{:10} {}: {}{}",
            counter.kind,
            called(counter.name, place),
            count(counter.count, "ball"),
            if counter.blocked { ", and blocked" } else { "" }
        )?;
        for (place, it) in (1..).zip(counter.arrivals.iter().take(MOST_BALLS_LISTED)) {
            let who = match it.number {
                0 => "the player".to_owned(),
                number => format!("ball {}", called(it.name, number)),
            };
            writeln!(out, "{place:10} {who} at {} s", number(it.time))?;
        }
    }
    if world.balls().len() <= MOST_BALLS_LISTED {
        for ball in world.balls() {
            let name = called(ball.name, ball.id.number());
            writeln!(out, "ball       {name} at {} moving {}", vector(ball.pos), vector(ball.vel))?;
        }
    }
    if world.bodies().len() <= MOST_BALLS_LISTED {
        for (place, body) in (1..).zip(world.bodies()) {
            let name = called(body.name, place);
            writeln!(out, "body       {name} at {} moving {}", vector(body.pos), vector(body.vel))?;
            let (angle, spin) = (number(body.angle), number(body.spin));
            writeln!(out, "           turned {angle} deg, spinning {spin} deg/s")?;
        }
    }
    Ok(())
}

/// What the scene's readings and rules have to tell.
fn story(out: &mut impl Write, world: &World) -> io::Result<()> {
    for Reading { name, unit, value } in world.readings() {
        let value = value.map_or("not taken".into(), |it| format!("{} {unit}", number(it)));
        writeln!(out, "reading    {name:?}: {}", printable(value.trim_end()))?;
    }
    for score in &world.story().scores {
        writeln!(out, "score      {:?}: {}", score.name, number(score.value))?;
    }
    if let Some(ending) = &world.story().ending {
        writeln!(out, "ended      at {} s", number(ending.time))?;
        ending.winner.iter().try_for_each(|it| writeln!(out, "winner     {:?}", it.name))?;
    }
    Ok(())
}

/// An arc or a shape counts as one line, however many pieces it has.
pub fn contents(world: &World) -> String {
    let lines = world.lines().filter(|line| line.body.is_none() && line.fellows[0] == 0);
    let balls = count(world.balls().len() as u64, "ball");
    let lines = count(lines.count() as u64, "line");
    match world.bodies().len() {
        0 => format!("{balls} and {lines}"),
        1 => format!("{balls}, 1 body and {lines}"),
        bodies => format!("{balls}, {bodies} bodies and {lines}"),
    }
}

pub fn duration(world: &World) -> String {
    format!("{} s", number(world.time()))
}

fn hash(world: &World) -> String {
    format!("{:016x}", world.hash())
}

pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn vector([x, y]: [f64; 2]) -> String {
    format!("({}, {})", number(x), number(y))
}

/// Ten significant digits, without trailing zeros.
fn number(value: f64) -> String {
    let rounded: f64 = format!("{value:.9e}").parse().unwrap_or(value);
    format!("{:?}", rounded + 0.0).trim_end_matches(".0").to_owned()
}
