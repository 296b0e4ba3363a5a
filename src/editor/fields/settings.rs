//! The rows of what belongs to a scene as a whole: its title and its world.

use glam::DVec2;

use super::{Form, Label, label};
use crate::editor::outline::bounds_at_start;
use crate::picture::Region;
use crate::rounding::{Decimals, round_step};
use crate::scene::{Area, SceneFile, Vector, WorldEntry};

/// New walls around nothing.
const USUAL_AREA: Region = Region { min: DVec2::ZERO, max: DVec2::new(16.0, 9.0) };
/// New walls leave at least this share of the contents' size free around them.
const AREA_MARGIN: f64 = 0.05;

pub fn title(file: &mut SceneFile, form: &mut Form) {
    form.row(label("Title", "", "Shown above the sliders.").or("none"), &mut file.name);
    form.row(label("About", "", "A sentence on what to try.").or("nothing"), &mut file.about);
}

pub fn laws(world: &mut WorldEntry, form: &mut Form) {
    #[rustfmt::skip]
    let WorldEntry {
        gravity, bounce, friction, rolling, drag, attraction, softening: _, walls: _, rate: _,
        sleep: _, numbers_used: _, static_friction, air, coulomb, electric, magnetic,
    } = world;
    form.row(label("Gravity", "m/s²", "The acceleration of a free ball."), gravity);
    form.row(label("Bounce", "", "Parting speed over meeting speed."), bounce);
    form.row(label("Friction", "", "The Coulomb coefficient."), friction);
    let help = "The torque against rolling, over the radius times the pressing force.";
    form.row(label("Rolling", "", help), rolling);
    form.row(label("Drag", "/s", "How fast balls lose their speed."), drag);
    let help = "G in the pull G m₁ m₂ / r² between balls.";
    form.row(label("Attraction", "N m²/kg²", help), attraction);
    form.seldom(static_friction.is_none(), |form| {
        let help = "The coefficient that holds a thing at rest. It is at least the friction.";
        form.row(label("Static friction", "", help).or("the same"), static_friction);
    });
    form.seldom(*air == 0.0, |form| {
        let help = "The air's density times the drag coefficient: about 0.6 for a ball on Earth.";
        form.row(label("Air", "kg/m³", help), air);
    });
    form.seldom(*electric == Vector::default(), |form| {
        form.row(label("Electric", "N/C", "A uniform field: the force is q E."), electric);
    });
    form.seldom(*magnetic == 0.0, |form| {
        let help = "A uniform field out of the screen: a positive charge circles clockwise.";
        form.row(label("Magnetic", "T", help), magnetic);
    });
    form.seldom(*coulomb == WorldEntry::default().coulomb, |form| {
        form.row(label("Coulomb", "N m²/C²", "k in the push k q₁ q₂ / r²."), coulomb);
    });
}

pub fn world(file: &mut SceneFile, form: &mut Form) {
    let softening = label("Softening", "m", "The distance within which the attraction fades.");
    form.row(softening, &mut file.world.softening);
    let rate = label("Rate", "/s", "Ticks in a simulated second. A change waits for a restart.");
    form.row(rate, &mut file.world.rate);
    let sleep = label("Sleep", "", "Balls at rest may stop being computed.");
    form.row(sleep, &mut file.world.sleep);
    file.world.walls =
        area(label("Walls", "", "A box that no ball leaves."), file.world.walls, file, form);
}

pub fn area(
    switch: Label,
    mut area: Option<Area>,
    file: &SceneFile,
    form: &mut Form,
) -> Option<Area> {
    if let Some(area) = form.optional(switch, &mut area, || area_around(file)) {
        form.row(label("Lower left", "m", "The corner with the least x and y."), &mut area.min);
        form.row(label("Upper right", "m", "The corner with the greatest x and y."), &mut area.max);
    }
    area
}

/// A box with round numbers that holds everything.
fn area_around(file: &SceneFile) -> Area {
    let Region { min, max } = bounds_at_start(file, |_| true).map_or(USUAL_AREA, |all| {
        let step = round_step(AREA_MARGIN * all.size().max_element());
        let decimals = Decimals::resolving(step);
        let outer = all.grown(2.0 * step);
        Region { min: decimals.round_both(outer.min), max: decimals.round_both(outer.max) }
    });
    Area { min: Vector(min), max: Vector(max) }
}
