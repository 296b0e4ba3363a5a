//! The settings that hold for a whole world.

use crate::model::{Laws, Range};
use crate::scene::check::{Checked, area, number, vector, whole};
use crate::scene::format::WorldEntry;

const TOP_RATE: f64 = 1_000_000.0;

pub fn laws(entry: &WorldEntry) -> Checked<Laws> {
    #[rustfmt::skip]
    let WorldEntry {
        gravity, bounce, friction, rolling, drag, attraction, softening, walls, rate, sleep,
        numbers_used: _, static_friction: _, air: _, coulomb: _, electric: _, magnetic: _,
    } = *entry;
    Ok(Laws {
        gravity: vector("gravity", gravity)?,
        bounce: number("bounce", bounce, Range::BOUNCE)?,
        friction: number("friction", friction, Range::NotNegative)?,
        rolling: number("rolling", rolling, Range::NotNegative)?,
        drag: number("drag", drag, Range::NotNegative)?,
        attraction: number("attraction", attraction, Range::NotNegative)?,
        softening: number("softening", softening, Range::NotNegative)?,
        walls: area("walls", walls)?,
        rate: whole("rate", rate, Range::Between(1.0, TOP_RATE))?,
        sleep,
    })
}
