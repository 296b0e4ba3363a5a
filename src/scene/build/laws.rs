//! The settings that hold for a whole world.

use crate::model::{Laws, Range, Surface};
use crate::scene::check::{Checked, area, number, vector, whole};
use crate::scene::format::WorldEntry;

const TOP_RATE: f64 = 1_000_000.0;

pub fn laws(entry: &WorldEntry) -> Checked<Laws> {
    #[rustfmt::skip]
    let WorldEntry {
        gravity, bounce, friction, rolling, drag, attraction, softening, walls, rate, sleep,
        numbers_used: _, static_friction, air, coulomb, electric, magnetic,
    } = *entry;
    Ok(Laws {
        gravity: vector("gravity", gravity)?,
        bounce: number("bounce", bounce, Range::BOUNCE)?,
        friction: number("friction", friction, Range::NotNegative)?,
        static_friction: optional("static_friction", static_friction, Range::NotNegative)?,
        air: number("air", air, Range::NotNegative)?,
        rolling: number("rolling", rolling, Range::NotNegative)?,
        drag: number("drag", drag, Range::NotNegative)?,
        attraction: number("attraction", attraction, Range::NotNegative)?,
        softening: number("softening", softening, Range::NotNegative)?,
        coulomb: number("coulomb", coulomb, Range::NotNegative)?,
        electric: vector("electric", electric)?,
        magnetic: number("magnetic", magnetic, Range::Any)?,
        walls: area("walls", walls)?,
        rate: whole("rate", rate, Range::Between(1.0, TOP_RATE))?,
        sleep,
    })
}

/// Where a ball or a line departs from those.
pub fn surface(
    bounce: Option<f64>,
    friction: Option<f64>,
    static_friction: Option<f64>,
) -> Checked<Surface> {
    Ok(Surface {
        bounce: optional("bounce", bounce, Range::BOUNCE)?,
        friction: optional("friction", friction, Range::NotNegative)?,
        static_friction: optional("static_friction", static_friction, Range::NotNegative)?,
    })
}

pub fn optional(field: &'static str, value: Option<f64>, range: Range) -> Checked<Option<f64>> {
    value.map(|value| number(field, value, range)).transpose()
}
