//! The sidebar's last tab: what is drawn over the world, and how the window looks.

mod film;

use egui::Ui;

use crate::app::sandbox::Sandbox;
use crate::app::ui::quantity::Quantity;
use crate::app::ui::section::Section;
use crate::app::ui::theme;
use crate::app::ui::toolbar::choice;
use crate::picture::Look;
use crate::scene::{Overlay, Shading, ViewEntry};

const ARROW_SCALE: Quantity = Quantity {
    name: "Arrow length",
    unit: "×",
    explanation: "Makes all arrows longer or shorter.",
    slider: 0.1..=4.0,
    allowed: 1e-6..=1e6,
};
const STROBE: Quantity = Quantity {
    name: "Strobe every",
    unit: "s",
    explanation: "The time between two images, to the nearest tick.",
    slider: 0.05..=1.0,
    allowed: 1e-6..=1e6,
};
const ARROWS: [Overlay; 5] =
    [Overlay::Velocity, Overlay::Momentum, Overlay::Forces, Overlay::NetForce, Overlay::Components];
const AIDS: [Overlay; 7] = [
    Overlay::Values,
    Overlay::Names,
    Overlay::Strobe,
    Overlay::CenterOfMass,
    Overlay::Contacts,
    Overlay::Grid,
    Overlay::Ruler,
];
const SIZES: [(f32, &str); 4] = [(1.0, "100%"), (1.25, "125%"), (1.5, "150%"), (2.0, "200%")];

fn words(overlay: Overlay) -> (&'static str, &'static str) {
    match overlay {
        Overlay::Velocity => ("Velocity", "An arrow on each ball"),
        Overlay::Momentum => ("Momentum", "Mass times velocity"),
        Overlay::Forces => {
            ("Forces", "Weight, normal forces, friction and the rest, each by itself")
        }
        Overlay::Names => ("Names", "The names or the numbers of the balls"),
        Overlay::Strobe => ("Strobe", "Images of the balls at equal steps of time"),
        Overlay::CenterOfMass => ("Mass centre", "The centre of mass of the balls that can move"),
        Overlay::Contacts => {
            ("Contacts", "Where balls rest or have just bounced, with the normals")
        }
        Overlay::Grid => ("Grid", "With coordinates and a scale"),
        Overlay::Ruler => {
            ("Ruler", "Drag its ends or its middle. It clings to the centres of balls.")
        }
        Overlay::Title => ("Title", "The scene's name"),
        Overlay::Time => ("Time", "The simulated seconds"),
        Overlay::Impacts => ("Impacts", "Their number, large"),
        Overlay::NetForce => ("Net force", "The sum of all forces on each ball and body"),
        Overlay::Components => ("Components", "The x and y parts of the arrows"),
        Overlay::Values => ("Values", "The place, motion and energy of what is selected"),
        Overlay::Standings => {
            ("Standings", "The order of the race to a finish line, and its winner")
        }
        Overlay::Left => ("Balls left", "How many are still in play"),
        Overlay::Flashes => ("Flashes", "A burst of light at each impact"),
    }
}

pub fn show(ui: &mut Ui, sandbox: &mut Sandbox) {
    super::looks::show(ui, sandbox);
    film::show(ui, sandbox);
    let (now, saved) = (&sandbox.look.view, &sandbox.editor.file().view);
    let ViewEntry { color_by, strobe, arrow_scale, ruler, .. } = *saved;
    let is_usual =
        |it: &Overlay| if film::CAPTIONS.contains(it) { now } else { saved }.show.contains(it);
    let show: Vec<_> = Overlay::ALL.iter().copied().filter(is_usual).collect();
    let is_same = Overlay::ALL.iter().all(|it| show.contains(it) == now.show.contains(it));
    let usual = ViewEntry { color_by, strobe, arrow_scale, ruler, ..now.clone() };
    let (changed, usual) = (*now != usual || !is_same, ViewEntry { show, ..usual });
    if (Section { name: "Overlays", open: true, changed }).show(ui, |ui| overlays(ui, sandbox)) {
        sandbox.look.view = usual;
    }
    Section { name: "Window", open: true, changed: false }.show(ui, |ui| {
        if let Some(light) = choice(ui, &[(false, "Dark"), (true, "Light")], theme::is_light()) {
            theme::set_light(ui, light);
        }
        choice(ui, &SIZES, ui.zoom_factor()).inspect(|&size| ui.set_zoom_factor(size));
    });
}

fn overlays(ui: &mut Ui, sandbox: &mut Sandbox) {
    let look = &mut sandbox.look;
    switches(ui, &[&ARROWS[..], &AIDS].concat(), look);
    ui.label("Colour the balls by");
    let shadings =
        [(None, "Nothing"), (Some(Shading::Speed), "Speed"), (Some(Shading::Energy), "Energy")];
    look.view.color_by = choice(ui, &shadings, look.view.color_by).unwrap_or(look.view.color_by);
    if ARROWS.iter().any(|&overlay| look.shows(overlay)) {
        ARROW_SCALE.show(ui, &mut look.view.arrow_scale);
    }
    if look.shows(Overlay::Strobe) {
        STROBE.show(ui, &mut look.view.strobe);
    }
}

/// In two columns.
fn switches(ui: &mut Ui, overlays: &[Overlay], look: &mut Look) {
    ui.columns(2, |columns| {
        for (ui, overlays) in columns.iter_mut().zip(overlays.chunks(overlays.len().div_ceil(2))) {
            ui.spacing_mut().item_spacing.y = 1.0;
            for &overlay in overlays {
                let ((name, help), mut shown) = (words(overlay), look.shows(overlay));
                if ui.checkbox(&mut shown, name).on_hover_text(help).changed() {
                    look.set_shown(overlay, shown);
                }
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_overlay_has_one_switch() {
        let mut all = [&ARROWS[..], &AIDS, &film::CAPTIONS].concat();
        all.sort();
        assert_eq!(all, Overlay::ALL);
    }
}
