//! The rows of what belongs to a scene as a whole: its title, world, view and sliders.

use glam::DVec2;

use super::{Form, Label, label};
use crate::editor::outline::bounds_at_start;
use crate::editor::{Item, names};
use crate::picture::Region;
use crate::rounding::{Decimals, round_step};
use crate::scene::{
    Area, DriveEntry, FollowEntry, Panel, SceneFile, Shading, SliderEntry, Variable, Vector,
    ViewEntry, WorldEntry,
};

const FOLLOWED: &[&str] = &["Nothing", "Everything", "Centre of mass", "The player", "A ball"];
const SHADINGS: &[&str] = &["Nothing", "Speed", "Energy"];
const PANELS: &[&str] = &["None", "Plot", "Energy", "Momentum", "Speeds", "Impacts", "Steps"];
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
        sleep: _, numbers_used: _,
    } = world;
    form.row(label("Gravity", "m/s²", "The acceleration of a free ball."), gravity);
    form.row(label("Bounce", "", "Parting speed over meeting speed."), bounce);
    form.row(label("Friction", "", "The Coulomb coefficient."), friction);
    let help = "The torque against rolling, over the radius times the pressing force.";
    form.row(label("Rolling", "", help), rolling);
    form.row(label("Drag", "/s", "How fast balls lose their speed."), drag);
    let help = "G in the pull G m₁ m₂ / r² between balls.";
    form.row(label("Attraction", "N m²/kg²", help), attraction);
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

pub fn view(file: &mut SceneFile, form: &mut Form) {
    follow(file, form);
    let view = &mut file.view;
    form.row(label("Trails", "s", "How much path is drawn behind the balls."), &mut view.trails);
    form.row(label("Zoom", "×", "How far the view starts zoomed in on its frame."), &mut view.zoom);
    form.row(label("Pan", "m", "How far the view starts from its frame's middle."), &mut view.pan);
    overlays(view, form);
    panel(view, form);
    let frame = label("Frame", "", "What is in view at the start, if not the walls or everything.");
    file.view.frame = area(frame, file.view.frame, file, form);
}

fn overlays(view: &mut ViewEntry, form: &mut Form) {
    form.row(label("Show", "", "Overlays, as in Velocity, Names.").or("nothing"), &mut view.show);
    let shading = view.color_by.map_or(0, |it| it as usize + 1);
    if let Some(chosen) =
        form.choice(label("Colour by", "", "What the colours show."), shading, SHADINGS)
    {
        view.color_by = chosen.checked_sub(1).map(|place| Shading::ALL[place]);
    }
    form.row(label("Strobe", "s", "The time between two strobe images."), &mut view.strobe);
    form.row(
        label("Arrow scale", "", "Makes all arrows longer or shorter."),
        &mut view.arrow_scale,
    );
    let placed = label("Place the ruler", "", "If not, it lies across the middle of the view.");
    if let Some(ruler) = form.optional(placed, &mut view.ruler, || [DVec2::ZERO, DVec2::X].into()) {
        form.row(label("Ruler from", "m", "Its first end."), &mut ruler.from);
        form.row(label("Ruler to", "m", "Its second end."), &mut ruler.to);
    }
}

fn panel(ViewEntry { panel, plot, .. }: &mut ViewEntry, form: &mut Form) {
    let open = panel.map_or(0, |it| it as usize + 1);
    if let Some(chosen) =
        form.choice(label("Panel", "", "What is open under the stage."), open, PANELS)
    {
        *panel = chosen.checked_sub(1).map(|place| Panel::ALL[place]);
    }
    form.row(
        label("Plot balls", "", r#"Their names, as in "red", "blue"."#).or("none"),
        &mut plot.balls,
    );
    form.row(label("Plot the world", "", "Plots the totals beside those balls."), &mut plot.world);
    if let Some(chosen) =
        form.choice(label("Plot x", "", "What runs across."), plot.x as usize, Variable::WORDS)
    {
        plot.x = Variable::ALL[chosen];
    }
    form.row(
        label("Plot y", "", "What runs upwards, as in MomentumX, MomentumY.").or("energies"),
        &mut plot.y,
    );
}

fn follow(file: &mut SceneFile, form: &mut Form) {
    let followed = match file.view.follow {
        None if file.player.is_some() => 3,
        None | Some(FollowEntry::Nothing) => 0,
        Some(FollowEntry::Everything) => 1,
        Some(FollowEntry::CenterOfMass) => 2,
        Some(FollowEntry::Player) => 3,
        Some(FollowEntry::Ball(_)) => 4,
    };
    let follow = label("Follow", "", "What the view moves with when the scene is opened.");
    if let Some(followed) = form.choice(follow, followed, FOLLOWED) {
        file.view.follow = match followed {
            1 => Some(FollowEntry::Everything),
            2 => Some(FollowEntry::CenterOfMass),
            3 => Some(FollowEntry::Player),
            4 if !file.balls.is_empty() => {
                let named = file.balls.iter().position(|ball| ball.name.is_some());
                Some(FollowEntry::Ball(names::ensure(file, Item::Ball(named.unwrap_or(0)))))
            }
            _ => file.player.as_ref().map(|_| FollowEntry::Nothing),
        };
    }
    if let Some(FollowEntry::Ball(name)) = &mut file.view.follow {
        form.row(label("Ball", "", "The name of the ball to follow."), name);
    }
}

fn area(switch: Label, mut area: Option<Area>, file: &SceneFile, form: &mut Form) -> Option<Area> {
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

pub fn slider(slider: &mut SliderEntry, form: &mut Form) {
    form.row(label("Label", "", "What the slider is called."), &mut slider.label);
    form.row(label("Unit", "", "Shown after its value.").or("none"), &mut slider.unit);
    form.required(label("Least", "", "Its left end."), &mut slider.min);
    form.required(label("Most", "", "Its right end."), &mut slider.max);
}

pub fn drive(drive: &mut DriveEntry, form: &mut Form) {
    let target = "The number that it sets, such as world.bounce, red.mass or red.vel.x.";
    form.row(label("Target", "", target), &mut drive.target);
    let formula = "The target is set to the scale times the slider's value to this power.";
    form.row(label("Scale", "", formula), &mut drive.scale);
    form.row(label("Power", "", formula), &mut drive.power);
}

/// Adds a slider for a number that every scene has, to be pointed at another.
pub fn add_slider(file: &mut SceneFile) {
    let (label, min, max) = ("Bounce".to_owned(), Some(0.0), Some(1.0));
    file.sliders.push(SliderEntry { label, min, max, ..SliderEntry::default() });
    add_drive(file, file.sliders.len() - 1);
}

pub fn add_drive(file: &mut SceneFile, slider: usize) {
    let drives = &mut file.sliders[slider].drives;
    let usual = || DriveEntry { target: "world.bounce".to_owned(), ..DriveEntry::default() };
    drives.push(drives.last().cloned().unwrap_or_else(usual));
}

/// A slider goes with its last target.
pub fn remove_drive(file: &mut SceneFile, slider: usize, drive: usize) {
    file.sliders[slider].drives.remove(drive);
    file.sliders.retain(|slider| !slider.drives.is_empty());
}
