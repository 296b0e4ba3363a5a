//! The panel on the right: what the scene is, the sliders, and its energy and momentum.

use carom::SceneError;
use egui::{Align, Button, Layout, Margin, Panel, RichText, ScrollArea, Ui};

use super::bindings::Bindings;
use super::quantity::Quantity;
use super::section::Section;
use super::{format, theme};
use crate::app::sandbox::Sandbox;
use crate::app::sandbox::dials::Dials;
use crate::app::sandbox::simulation::Readings;

const WIDTH: f32 = 280.0;
const READINGS_HEIGHT: f32 = 118.0;
const GRAVITY_PRESETS: [(&str, f64); 3] = [("Earth", 9.81), ("Moon", 1.62), ("None", 0.0)];
/// Far beyond any real use, and far below where the arithmetic would overflow.
const LARGEST_TYPED: f64 = 1e12;
const READING_DIGITS: usize = 5;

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

/// Returns why the scene refused a value of one of its own sliders, if it did.
pub fn show(
    ui: &mut Ui,
    sandbox: &mut Sandbox,
    bindings: &mut Bindings,
    title: &str,
) -> Option<SceneError> {
    let mut refusal = None;
    let panel = Panel::right("sidebar").exact_size(WIDTH).resizable(false);
    panel.frame(theme::panel(Margin::ZERO)).show(ui, |ui| {
        let footer = Panel::bottom("readings").exact_size(READINGS_HEIGHT).resizable(false);
        footer
            .frame(theme::panel(Margin::symmetric(16, 10)))
            .show(ui, |ui| readings(ui, sandbox.readings()));
        // Half-typed values, refusals and folds belong to one scene.
        ui.push_id(title, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                theme::panel(Margin { bottom: 6, ..Margin::symmetric(16, 14) }).show(ui, |ui| {
                    introduction(ui, sandbox, title);
                    if sandbox.picture().player.is_some() {
                        player_keys(ui, bindings);
                    }
                    refusal = experiment(ui, sandbox).err();
                    dials(ui, sandbox);
                });
            });
        });
    });
    refusal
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
fn experiment(ui: &mut Ui, sandbox: &mut Sandbox) -> Result<(), SceneError> {
    if sandbox.scene().sliders().next().is_none() {
        return Ok(());
    }
    let mut moved = None;
    let section = Section { name: "Experiment", open: true, changed: sandbox.has_moved_sliders() };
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
                moved = Some((index, value));
            }
        }
    });
    if reset {
        sandbox.reset_sliders();
    }
    moved.map_or(Ok(()), |(index, value)| sandbox.set_slider(index, value))
}

/// The world's settings. The groups that matter most to the scene start unfolded.
fn dials(ui: &mut Ui, sandbox: &mut Sandbox) {
    let scene = sandbox.scene_dials();
    let mut dials = sandbox.dials();
    let has_own = sandbox.scene().sliders().next().is_some() || sandbox.picture().player.is_some();
    let has_forces = scene.attraction > 0.0 || scene.drag > 0.0;

    let reset = Dials { gravity: scene.gravity, direction: scene.direction, ..dials };
    let open = !has_own && (scene.gravity > 0.0 || !has_forces);
    let gravity = Section { name: "Gravity", open, changed: dials != reset };
    if gravity.show(ui, |ui| {
        up_to(STRENGTH, sandbox.strong_gravity()).show(ui, &mut dials.gravity);
        presets(ui, &mut dials.gravity);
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
    sandbox.set_dials(dials);
}

fn presets(ui: &mut Ui, gravity: &mut f64) {
    ui.columns(GRAVITY_PRESETS.len(), |columns| {
        for (ui, (name, preset)) in columns.iter_mut().zip(GRAVITY_PRESETS) {
            let size = [ui.available_width(), ui.spacing().interact_size.y];
            if ui.add_sized(size, Button::new(name).selected(*gravity == preset)).clicked() {
                *gravity = preset;
            }
        }
    });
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

fn readings(ui: &mut Ui, Readings { energy, momentum, .. }: Readings) {
    let rows = [
        ("Kinetic energy", energy.kinetic, "J"),
        ("Potential energy", energy.potential, "J"),
        ("Total energy", energy.total(), "J"),
        ("Momentum x", momentum[0], "kg m/s"),
        ("Momentum y", momentum[1], "kg m/s"),
    ];
    ui.spacing_mut().interact_size.y = 16.0;
    ui.spacing_mut().item_spacing.y = 4.0;
    for (name, value, unit) in rows {
        ui.horizontal(|ui| {
            ui.weak(name);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(format!("{} {unit}", format::measurement(value, READING_DIGITS)));
            });
        });
    }
}
