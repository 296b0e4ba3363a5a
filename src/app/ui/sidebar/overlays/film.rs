//! The Show tab's section for making a film.

use egui::Ui;

use super::switches;
use crate::app::sandbox::Sandbox;
use crate::app::ui::quantity::Quantity;
use crate::app::ui::section::Section;
use crate::app::ui::toolbar::choice;
use crate::picture::Follow;
use crate::scene::{Axis, FilmShape, Overlay, ViewEntry};

/// The overlays that are for an audience, and not for measuring.
pub const CAPTIONS: [Overlay; 6] = [
    Overlay::Title,
    Overlay::Time,
    Overlay::Impacts,
    Overlay::Standings,
    Overlay::Left,
    Overlay::Flashes,
];
const SHAPES: [(Option<FilmShape>, &str); 4] = [
    (None, "None"),
    (Some(FilmShape::Portrait), "9:16"),
    (Some(FilmShape::Square), "1:1"),
    (Some(FilmShape::Landscape), "16:9"),
];
const AXES: [(Option<Axis>, &str); 3] =
    [(None, "Freely"), (Some(Axis::X), "Across"), (Some(Axis::Y), "Up, down")];
const ZOOM: Quantity = Quantity {
    name: "Zoom",
    unit: "×",
    explanation: "How close the film's frame is.",
    slider: 0.5..=4.0,
    allowed: 1e-3..=1e6,
};
const SPEED: Quantity = Quantity {
    name: "Speed of the film",
    unit: "×",
    explanation: "Below 1, an exported film is in slow motion.",
    slider: 0.1..=2.0,
    allowed: ViewEntry::SPEEDS,
};

pub fn show(ui: &mut Ui, sandbox: &mut Sandbox) {
    Section { name: "Film", open: true, changed: false }.show(ui, |ui| {
        if let Some(film) = choice(ui, &SHAPES, sandbox.look.view.film) {
            sandbox.set_film(film);
        }
        switches(ui, &CAPTIONS, &mut sandbox.look);
        if sandbox.look.view.film.is_some() {
            camera(ui, sandbox);
            countdown(ui, &mut sandbox.look.view.countdown);
            SPEED.show(ui, &mut sandbox.look.view.speed);
        }
    });
}

fn camera(ui: &mut Ui, sandbox: &mut Sandbox) {
    let mut choices = sandbox.follow_choices().into_iter().map(|choice| choice.0);
    if let Some(leader) = choices.find(|it| matches!(it, Some(Follow::Leader(_)))) {
        let mut follows = matches!(sandbox.follow(), Some(Follow::Leader(_)));
        if ui.checkbox(&mut follows, "Follow the leader").changed() {
            sandbox.set_follow(leader.filter(|_| follows));
        }
    }
    if sandbox.follow().is_some_and(|follow| follow != Follow::Everything) {
        let along = &mut sandbox.look.view.along;
        *along = choice(ui, &AXES, *along).unwrap_or(*along);
    }
    ZOOM.show(ui, &mut sandbox.look.view.zoom);
    if sandbox.camera.is_moved() {
        let link = ui.link("Film what I see").on_hover_text("Moves the frame to this view");
        if link.clicked() {
            sandbox.film_what_is_seen();
        }
    }
}

fn countdown(ui: &mut Ui, seconds: &mut f64) {
    const USUAL: f64 = 3.0;
    let mut counts = *seconds > 0.0;
    if ui.checkbox(&mut counts, "Count down to the start").changed() {
        *seconds = if counts { USUAL } else { 0.0 };
    }
}
