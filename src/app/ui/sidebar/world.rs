//! The sidebar's first tab: the scene's sliders and readings, the world's dials, and the player's keys.

use egui::{RichText, Ui};
use glam::DVec2;

use super::experiment::{self, Bench};
use crate::app::sandbox::Sandbox;
use crate::app::sandbox::dials::Dials;
use crate::app::ui::bindings::Bindings;
use crate::app::ui::knobs;
use crate::app::ui::quantity::Quantity;
use crate::app::ui::section::Section;
use crate::app::ui::toolbar::choice;
use crate::editor::Editor;
use crate::editor::logic::knob::{Aspect, Knob};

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
const STATIC_FRICTION: Quantity = Quantity {
    name: "Static friction",
    explanation: "The friction on a thing at rest, which may be harder to start than to push.",
    ..FRICTION
};
const AIR: Quantity = Quantity {
    name: "Air",
    unit: "kg/m³",
    explanation: "Its density times the drag coefficient: about 0.6 for a ball on Earth. It \
                  resists with the square of the speed.",
    slider: 0.0..=2.0,
    allowed: 0.0..=LARGEST_TYPED,
};
const ELECTRIC_X: Quantity = Quantity {
    name: "Electric x",
    unit: "N/C",
    explanation: "A uniform field, which pushes a charge q with q E.",
    slider: -10.0..=10.0,
    allowed: -LARGEST_TYPED..=LARGEST_TYPED,
};
const ELECTRIC_Y: Quantity = Quantity { name: "Electric y", ..ELECTRIC_X };
const MAGNETIC: Quantity = Quantity {
    name: "Magnetic",
    unit: "T",
    explanation: "A uniform field out of the screen, in which a positive charge circles clockwise.",
    ..ELECTRIC_X
};

/// Fails with the reason if the scene refuses a value.
pub fn show(
    ui: &mut Ui,
    sandbox: &mut Sandbox,
    bindings: &mut Bindings,
    bench: &mut Bench,
) -> Result<(), String> {
    if sandbox.picture().has_tilting_lines() {
        ui.checkbox(&mut sandbox.tilting, "Tilt with the mouse").on_hover_text(
            "The lines with a blue pivot turn as the mouse moves left and right. \
             Switch this off to hold them still (T).",
        );
    }
    if sandbox.picture().player.is_some() {
        player_keys(ui, bindings);
    }
    let outcome = experiment::show(ui, sandbox, bench).and(dials(ui, sandbox, bench));
    ui.separator();
    ui.label(RichText::new("Sliders change the starting scene too.").small().weak());
    outcome
}

fn player_keys(ui: &mut Ui, bindings: &mut Bindings) {
    let section = Section { name: "Player's keys", open: true, changed: bindings.is_changed() };
    if section.show(ui, |ui| bindings.show(ui)) {
        *bindings = Bindings::default();
    }
}

/// Shows the world's dials, each with the menu that makes a slider of the scene's own from it.
struct Dialling<'a> {
    editor: &'a mut Editor,
    outcome: knobs::Outcome,
}

impl Dialling<'_> {
    /// `field` is the world's.
    fn show(&mut self, ui: &mut Ui, quantity: Quantity<'static>, field: &str, value: &mut f64) {
        self.show_aspect(ui, quantity, (field, Aspect::Number), value);
    }

    fn show_aspect(
        &mut self,
        ui: &mut Ui,
        quantity: Quantity<'static>,
        (field, aspect): (&str, Aspect),
        value: &mut f64,
    ) {
        let Quantity { name, unit, .. } = quantity;
        // A vector's label gets its axis anyway.
        let row = if field.contains('.') { name.trim_end_matches([' ', 'x', 'y']) } else { name };
        let knob = Knob {
            owner: None,
            field: field.to_owned(),
            aspect,
            row,
            cell: 0,
            unit,
            value: Some(*value),
        };
        let is_free = knob.formula(self.editor.file()).is_none();
        let shown = ui.add_enabled_ui(is_free, |ui| quantity.show(ui, value)).response.rect;
        let id = ui.make_persistent_id(name);
        if let Some(outcome) = knobs::show(ui, id, shown, self.editor, &[knob]) {
            self.outcome = outcome;
        }
    }
}

/// The world's settings. The groups that matter most to the scene start unfolded.
fn dials(ui: &mut Ui, sandbox: &mut Sandbox, bench: &mut Bench) -> Result<(), String> {
    let (scene, before) = (sandbox.saved_dials(), sandbox.dials());
    let (mut dials, file) = (before, sandbox.editor.file());
    let has_own = !file.sliders.is_empty() || sandbox.picture().player.is_some();
    let has_forces = scene.attraction > 0.0 || scene.drag > 0.0 || scene.air > 0.0;
    let (strong_gravity, strong_attraction) =
        (sandbox.strong_gravity(), sandbox.strong_attraction());
    let mut all = Dialling { editor: &mut sandbox.editor, outcome: Ok(None) };

    let reset = Dials { gravity: scene.gravity, direction: scene.direction, ..dials };
    let open = !has_own && (scene.gravity > 0.0 || !has_forces);
    let gravity = Section { name: "Gravity", open, changed: dials != reset };
    if gravity.show(ui, |ui| {
        all.show_aspect(
            ui,
            up_to(STRENGTH, strong_gravity),
            ("gravity", Aspect::Size),
            &mut dials.gravity,
        );
        dials.gravity = choice(ui, &GRAVITY_PRESETS, dials.gravity).unwrap_or(dials.gravity);
        all.show_aspect(ui, DIRECTION, ("gravity", Aspect::Angle), &mut dials.direction);
    }) {
        dials = reset;
    }

    let Dials { bounce, friction, rolling, .. } = scene;
    let reset = Dials { bounce, friction, rolling, ..dials };
    let open = !has_own && (scene.gravity == 0.0 || !has_forces);
    let contacts = Section { name: "Contacts", open, changed: dials != reset };
    if contacts.show(ui, |ui| {
        all.show(ui, reaching(BOUNCE, bounce), "bounce", &mut dials.bounce);
        all.show(ui, reaching(FRICTION, friction), "friction", &mut dials.friction);
        all.show(ui, reaching(ROLLING, rolling), "rolling", &mut dials.rolling);
    }) {
        dials = reset;
    }

    let reset = Dials { attraction: scene.attraction, drag: scene.drag, air: scene.air, ..dials };
    let forces = Section { name: "Attraction and drag", open: has_forces, changed: dials != reset };
    if forces.show(ui, |ui| {
        all.show(ui, up_to(ATTRACTION, strong_attraction), "attraction", &mut dials.attraction);
        all.show(ui, reaching(DRAG, scene.drag), "drag", &mut dials.drag);
        all.show(ui, reaching(AIR, scene.air), "air", &mut dials.air);
    }) {
        dials = reset;
    }

    let Dials { static_friction, electric, magnetic, .. } = scene;
    let reset = Dials { static_friction, electric, magnetic, ..dials };
    let open =
        !has_own && (static_friction.is_some() || electric != DVec2::ZERO || magnetic != 0.0);
    let rare = Section { name: "Grip and fields", open, changed: dials != reset };
    if rare.show(ui, |ui| {
        let grip = reaching(STATIC_FRICTION, static_friction.unwrap_or(friction));
        let shown = dials.static_friction.unwrap_or(dials.friction);
        let mut set = shown;
        all.show(ui, grip, "static_friction", &mut set);
        if set != shown {
            dials.static_friction = (set > dials.friction).then_some(set);
        }
        let strongest = electric.abs().max_element();
        all.show(ui, both_ways(ELECTRIC_X, strongest), "electric.x", &mut dials.electric.x);
        all.show(ui, both_ways(ELECTRIC_Y, strongest), "electric.y", &mut dials.electric.y);
        all.show(ui, both_ways(MAGNETIC, magnetic.abs()), "magnetic", &mut dials.magnetic);
    }) {
        dials = reset;
    }
    bench.forms.made = all.outcome?.or(bench.forms.made);
    if dials == before { Ok(()) } else { sandbox.set_dials(dials) }
}

/// Has a slider span twice the scene's own value in either direction, if it has one.
fn both_ways(quantity: Quantity, size: f64) -> Quantity {
    if size > 0.0 { Quantity { slider: -2.0 * size..=2.0 * size, ..quantity } } else { quantity }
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
