//! The sidebar's first tab: what the scene is, its sliders, and the player's keys.

use egui::{RichText, Ui};

use crate::app::sandbox::Sandbox;
use crate::app::sandbox::dials::Dials;
use crate::app::ui::bindings::Bindings;
use crate::app::ui::quantity::Quantity;
use crate::app::ui::section::Section;
use crate::app::ui::toolbar::choice;

const GRAVITY_PRESETS: [(f64, &str); 3] = [(9.81, "Earth"), (1.62, "Moon"), (0.0, "None")];
/// Far beyond any real use, and far below where the arithmetic would overflow.
const LARGEST_TYPED: f64 = 1e12;

const STRENGTH: Quantity = Quantity {
    name: "Strength",
    unit: "m/s²",
    explanation: "The acceleration of a falling ball.",
    slider: 0.0..=20.0,
    allowed: 0.0..=LARGEST_TYPED,
};
const DIRECTION: Quantity = Quantity {
    name: "Direction",
    unit: "°",
    explanation: "Where gravity points, counter-clockwise from straight down.",
    slider: -180.0..=180.0,
    allowed: -360.0..=360.0,
};
const BOUNCE: Quantity = Quantity {
    name: "Bounce",
    unit: "",
    explanation: "The speed of parting over the speed of approach. At 1 no energy is lost; \
                  type up to 2 for bumpers.",
    slider: 0.0..=1.0,
    allowed: 0.0..=2.0,
};
const FRICTION: Quantity = Quantity {
    name: "Friction",
    unit: "",
    explanation: "The greatest sideways force at a contact, over the force that presses it shut.",
    slider: 0.0..=1.0,
    allowed: 0.0..=LARGEST_TYPED,
};
const ROLLING: Quantity = Quantity {
    name: "Rolling resistance",
    unit: "",
    explanation: "The torque against rolling, over the radius times the pressing force.",
    slider: 0.0..=0.2,
    allowed: 0.0..=LARGEST_TYPED,
};
const ATTRACTION: Quantity = Quantity {
    name: "Attraction",
    unit: "N m²/kg²",
    explanation: "G in the pull G m₁ m₂ / r² between any two balls.",
    slider: 0.0..=1.0,
    allowed: 0.0..=LARGEST_TYPED,
};
const DRAG: Quantity = Quantity {
    name: "Drag",
    unit: "/s",
    explanation: "How fast balls lose their speed. At 1, a second leaves them 37% of it.",
    slider: 0.0..=1.0,
    allowed: 0.0..=LARGEST_TYPED,
};

/// Fails with the reason if the scene refuses a value.
pub fn show(
    ui: &mut Ui,
    sandbox: &mut Sandbox,
    bindings: &mut Bindings,
    title: &str,
) -> Result<(), String> {
    introduction(ui, sandbox, title);
    if sandbox.picture().player.is_some() {
        player_keys(ui, bindings);
    }
    let outcome = experiment(ui, sandbox).and(dials(ui, sandbox));
    ui.separator();
    ui.label(RichText::new("Sliders change the starting scene too.").small().weak());
    outcome
}

fn introduction(ui: &mut Ui, sandbox: &mut Sandbox, title: &str) {
    ui.heading(title);
    if !sandbox.scene().about().is_empty() {
        ui.label(RichText::new(sandbox.scene().about()).weak().line_height(Some(18.0)));
    }
    if sandbox.picture().has_tilting_lines() {
        ui.checkbox(&mut sandbox.tilting, "Tilt with the mouse").on_hover_text(
            "The lines with a blue pivot turn as the mouse moves left and right. \
             Switch this off to hold them still (T).",
        );
    }
}

fn player_keys(ui: &mut Ui, bindings: &mut Bindings) {
    let section = Section { name: "Player's keys", open: true, changed: bindings.is_changed() };
    if section.show(ui, |ui| bindings.show(ui)) {
        *bindings = Bindings::default();
    }
}

/// The scene's own sliders.
fn experiment(ui: &mut Ui, sandbox: &mut Sandbox) -> Result<(), String> {
    if sandbox.scene().sliders().next().is_none() {
        return Ok(());
    }
    let (mut moved, saved) = (Vec::new(), sandbox.moved_sliders());
    let section = Section { name: "Experiment", open: true, changed: !saved.is_empty() };
    let reset = section.show(ui, |ui| {
        for (index, slider) in sandbox.scene().sliders().enumerate() {
            let quantity = Quantity {
                name: slider.label,
                unit: slider.unit,
                explanation: "A value at the start. Changing it runs the experiment again.",
                slider: slider.min..=slider.max,
                allowed: slider.min..=slider.max,
            };
            let mut value = slider.value;
            ui.push_id(index, |ui| quantity.show(ui, &mut value));
            if value != slider.value {
                moved.push((index, value));
            }
        }
    });
    let values = if reset { saved } else { moved };
    if values.is_empty() { Ok(()) } else { sandbox.set_sliders(&values) }
}

/// The world's settings. The groups that matter most to the scene start unfolded.
fn dials(ui: &mut Ui, sandbox: &mut Sandbox) -> Result<(), String> {
    let scene = sandbox.saved_dials();
    let mut dials = sandbox.dials();
    let has_own = sandbox.scene().sliders().next().is_some() || sandbox.picture().player.is_some();
    let has_forces = scene.attraction > 0.0 || scene.drag > 0.0;

    let reset = Dials { gravity: scene.gravity, direction: scene.direction, ..dials };
    let open = !has_own && (scene.gravity > 0.0 || !has_forces);
    let gravity = Section { name: "Gravity", open, changed: dials != reset };
    if gravity.show(ui, |ui| {
        up_to(STRENGTH, sandbox.strong_gravity()).show(ui, &mut dials.gravity);
        dials.gravity = choice(ui, &GRAVITY_PRESETS, dials.gravity).unwrap_or(dials.gravity);
        DIRECTION.show(ui, &mut dials.direction);
    }) {
        dials = reset;
    }

    let reset =
        Dials { bounce: scene.bounce, friction: scene.friction, rolling: scene.rolling, ..dials };
    let open = !has_own && (scene.gravity == 0.0 || !has_forces);
    let contacts = Section { name: "Contacts", open, changed: dials != reset };
    if contacts.show(ui, |ui| {
        reaching(BOUNCE, scene.bounce).show(ui, &mut dials.bounce);
        reaching(FRICTION, scene.friction).show(ui, &mut dials.friction);
        reaching(ROLLING, scene.rolling).show(ui, &mut dials.rolling);
    }) {
        dials = reset;
    }

    let reset = Dials { attraction: scene.attraction, drag: scene.drag, ..dials };
    let forces = Section { name: "Attraction and drag", open: has_forces, changed: dials != reset };
    if forces.show(ui, |ui| {
        up_to(ATTRACTION, sandbox.strong_attraction()).show(ui, &mut dials.attraction);
        reaching(DRAG, scene.drag).show(ui, &mut dials.drag);
    }) {
        dials = reset;
    }
    sandbox.set_dials(dials)
}

/// Lengthens a slider that would otherwise stop short of the scene's own value.
fn reaching(quantity: Quantity, scene_value: f64) -> Quantity {
    if quantity.slider.contains(&scene_value) {
        return quantity;
    }
    let end = quantity.allowed.end().min(2.0 * scene_value);
    Quantity { slider: *quantity.slider.start()..=end, ..quantity }
}

/// Gives a slider the end that suits the scene's scale.
fn up_to(quantity: Quantity, end: f64) -> Quantity {
    Quantity { slider: 0.0..=end, allowed: 0.0..=quantity.allowed.end().max(end), ..quantity }
}
