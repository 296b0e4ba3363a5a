//! Emitters, gates and labels.

use super::balls::repeated_ball;
use super::shapes::add_shape;
use crate::ids::BallId;
use crate::model::{Arrival, EmitterModel, Label, Laws, Model, PartModel, Range, Score};
use crate::scene::check::{
    Checked, MOST_COUNTED, ends, fault, inside, number, required, seed, segment, tally, vector,
    whole,
};
use crate::scene::format::{ArrivalEntry, EmitterEntry, GateEntry, PartEntry};
use crate::scene::locate::Step::{Field, Item};
use crate::scene::values::HexColor;

/// Balls in a second. The fastest fills a world in under a minute.
const EMISSION_RATE: Range = Range::Between(1e-6, 100_000.0);

/// Returns the part and its colour. The pieces of a shape are added to the model's lines.
pub fn part(entry: &PartEntry, model: &mut Model) -> Checked<(PartModel, Option<HexColor>)> {
    Ok(match entry {
        PartEntry::Emitter(it) => (PartModel::Emitter(emitter(it, &model.laws)?), it.ball.color),
        PartEntry::Drain(it) => (PartModel::Drain(ends(it.from, it.to)?), it.color),
        PartEntry::Counter(it) => (PartModel::Counter(ends(it.from, it.to)?), it.color),
        PartEntry::Finish(it) => (PartModel::Finish(ends(it.from, it.to)?), it.color),
        PartEntry::Portal(it) => {
            let entry = segment("entry", required("entry", it.entry)?)?;
            let exit = segment("exit", required("exit", it.exit)?)?;
            (PartModel::Portal { entry, exit, two_way: it.two_way }, it.color)
        }
        PartEntry::Label(it) => {
            let text =
                required("text", Some(it.text.as_str()).filter(|text| !text.is_empty()))?.into();
            let pos = vector("pos", required("pos", it.pos)?)?;
            (
                PartModel::Label { text, pos, size: number("size", it.size, Range::Positive)? },
                it.color,
            )
        }
        PartEntry::Path(_) | PartEntry::Box(_) | PartEntry::Polygon(_) | PartEntry::Hoop(_) => {
            (PartModel::Shape(add_shape(entry, model)?), None)
        }
    })
}

fn emitter(entry: &EmitterEntry, laws: &Laws) -> Checked<EmitterModel> {
    #[rustfmt::skip]
    let EmitterEntry {
        name: _, rate, limit, start, spread, width, max_radius, ref colors, seed: given_seed,
        emitted, tries, ball: ref pattern,
    } = *entry;
    let ball = repeated_ball(pattern, laws)?;
    if ball.fixed {
        return Err(fault("ball", "cannot be `fixed`, or it would never leave the emitter"));
    }
    if pattern.number.is_some() || ball.piled {
        return Err(fault("ball", "of an emitter cannot have a `number` or be `piled`"));
    }
    let max_radius = number("max_radius", max_radius.unwrap_or(ball.radius), Range::Positive)?;
    if max_radius < ball.radius {
        return Err(fault(
            "max_radius",
            format!("must be at least the ball's radius of {}", ball.radius),
        ));
    }
    laws.check_room_for(max_radius).map_err(|rule| fault("max_radius", rule))?;
    if Range::Positive.check(ball.mass * (max_radius / ball.radius).powi(2)).is_err() {
        return Err(fault("max_radius", "would make a ball too heavy"));
    }
    let limit = limit.map(|limit| whole("limit", limit, Range::Between(0.0, u32::MAX.into())));
    let own_color = pattern.color.filter(|_| colors.is_empty());
    Ok(EmitterModel {
        ball,
        max_radius,
        rate: number("rate", rate, EMISSION_RATE)?,
        spread: number("spread", spread, Range::Between(0.0, 360.0))?.to_radians(),
        width: number("width", width, Range::NotNegative)?,
        colors: colors.iter().chain(&own_color).map(|color| color.0).collect(),
        limit: limit.transpose()?.map(u64::from),
        start: number("start", start, Range::NotNegative)?,
        seed: seed(given_seed)?,
        emitted: tally("emitted", emitted, 0.0)?.cast_unsigned(),
        tries: tally("tries", tries, 0.0)?.cast_unsigned(),
    })
}

/// What a part says that it has counted already.
pub fn score(entry: &PartEntry) -> Checked<Score> {
    let only_count = |gate: &GateEntry, least| {
        let given = [
            ("elapsed", gate.elapsed != 0.0),
            ("arrivals", !gate.arrivals.is_empty()),
            ("also_finished", !gate.also_finished.is_empty()),
        ];
        match given.into_iter().find(|field| field.1) {
            Some((field, _)) => Err(fault(field, "belongs to a `Finish`")),
            None => tally("count", gate.count, least),
        }
    };
    let count = match entry {
        PartEntry::Finish(gate) => return standings(gate),
        PartEntry::Emitter(emitter) => tally("emitted", emitter.emitted, 0.0)?,
        PartEntry::Drain(gate) => only_count(gate, 0.0)?,
        PartEntry::Counter(gate) => only_count(gate, -MOST_COUNTED)?,
        PartEntry::Portal(_) | PartEntry::Label(_) => 0,
        PartEntry::Path(_) | PartEntry::Box(_) | PartEntry::Polygon(_) | PartEntry::Hoop(_) => 0,
    };
    Ok(Score { count, ..Score::default() })
}

fn standings(gate: &GateEntry) -> Checked<Score> {
    let arrivals = gate.arrivals.iter().enumerate();
    let arrivals = arrivals.map(|(at, it)| inside(&[Field("arrivals"), Item(at)], arrival(it)));
    let others = gate.also_finished.iter().map(|&it| finisher("also_finished", it));
    Ok(Score {
        count: tally("count", gate.count, 0.0)?,
        elapsed: number("elapsed", gate.elapsed, Range::NotNegative)?,
        arrivals: arrivals.collect::<Checked<_>>()?,
        also_finished: others.collect::<Checked<_>>()?,
    })
}

fn arrival(entry: &ArrivalEntry) -> Checked<Arrival> {
    let (name, color) = (entry.name.as_deref().map(Box::from), entry.color.map(|it| it.0));
    Ok(Arrival {
        ball: finisher("number", entry.number)?,
        label: Label { name, color, ..Label::default() },
        time: number("time", entry.time, Range::NotNegative)?,
    })
}

/// The ball of this number, or for 0 the player.
fn finisher(field: &'static str, number: f64) -> Checked<Option<BallId>> {
    Ok(tally(field, number, 0.0)?.cast_unsigned().checked_sub(1).map(BallId))
}
