//! Emitters, gates and labels.

use super::balls::repeated_ball;
use super::shapes::add_shape;
use crate::model::{EmitterModel, Laws, Model, PartModel, Range};
use crate::scene::check::{Checked, ends, fault, number, required, seed, segment, vector, whole};
use crate::scene::format::{EmitterEntry, PartEntry};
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
        shape => (PartModel::Shape(add_shape(shape, model)?), None),
    })
}

fn emitter(entry: &EmitterEntry, laws: &Laws) -> Checked<EmitterModel> {
    let ball = repeated_ball(&entry.ball, laws)?;
    if ball.fixed {
        return Err(fault("ball", "cannot be `fixed`, or it would never leave the emitter"));
    }
    let max_radius =
        number("max_radius", entry.max_radius.unwrap_or(ball.radius), Range::Positive)?;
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
    let limit =
        entry.limit.map(|limit| whole("limit", limit, Range::Between(0.0, u32::MAX.into())));
    let own_color = entry.ball.color.filter(|_| entry.colors.is_empty());
    Ok(EmitterModel {
        ball,
        max_radius,
        rate: number("rate", entry.rate, EMISSION_RATE)?,
        spread: number("spread", entry.spread, Range::Between(0.0, 360.0))?.to_radians(),
        width: number("width", entry.width, Range::NotNegative)?,
        colors: entry.colors.iter().chain(&own_color).map(|color| color.0).collect(),
        limit: limit.transpose()?.map(u64::from),
        start: number("start", entry.start, Range::NotNegative)?,
        seed: seed(entry.seed)?,
    })
}
