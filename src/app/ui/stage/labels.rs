//! The words and gauges on the stage.

use egui::{Align2, Area, Id, Margin, Rect, Stroke, Ui, vec2};

use super::pen::Pen;
use crate::app::sandbox::Sandbox;
use crate::app::ui::{gauges, theme};
use crate::picture::headroom;

const MARGIN: f32 = 14.0;
/// The tags fit into the room that the camera leaves around a scene.
const TAG_MARGIN: f32 = 5.0;

pub fn show(ui: &Ui, pen: &Pen, stage: Rect, sandbox: &mut Sandbox) {
    let painter = &pen.painter;
    if sandbox.is_tilting() && sandbox.picture().has_tilting_lines() {
        // Where the pointer leaves the lines at their own angle.
        for (edge, inwards) in [(stage.center_top(), 1.0), (stage.center_bottom(), -1.0)] {
            let notch = [edge, edge + vec2(0.0, inwards * MARGIN / 2.0)];
            painter.line_segment(notch, Stroke::new(2.0, theme::ink().accent));
        }
    }
    if let Some(player) = &sandbox.picture().player {
        let drop = MARGIN + headroom(&sandbox.look) as f32;
        gauges::show(painter, stage.right_top() + vec2(-MARGIN, drop), player);
    }
    tags(pen, stage, sandbox);
    if sandbox.snapshot().history.has_edits_ahead && sandbox.is_building() && offer_edits(ui, stage)
    {
        sandbox.branch();
    }
}

/// Says what the pointer changes, and whether the world is paused or replayed.
fn tags(pen: &Pen, stage: Rect, sandbox: &Sandbox) {
    let history = &sandbox.snapshot().history;
    let reach = match sandbox.is_building() {
        true if history.tick == 0 => ("Editing the starting scene", theme::ink().selection),
        true => ("Editing the starting scene, and this run from now on", theme::ink().selection),
        false => ("The hand changes only this run", theme::ink().border),
    };
    let state = match (sandbox.is_playing(), history.is_rewound()) {
        _ if sandbox.snapshot().caught.is_some() => Some("At the instant of an impact"),
        _ if history.at_end_of_recording && sandbox.picture().story.ending.is_some() => {
            Some("The run has ended")
        }
        _ if history.at_end_of_recording => Some("End of the recording"),
        (true, false) => None,
        (true, true) => Some("Replaying"),
        (false, false) => Some("Paused"),
        (false, true) => Some("Rewound: a change starts a new future"),
    };
    let mut corner = stage.left_top() + vec2(TAG_MARGIN, TAG_MARGIN);
    for (text, fill) in [reach].into_iter().chain(state.map(|text| (text, theme::ink().border))) {
        corner.x = pen.tag(corner, Align2::LEFT_TOP, text.into(), fill).right() + TAG_MARGIN;
    }
}

/// Returns whether the user wants the later edits now.
fn offer_edits(ui: &Ui, stage: Rect) -> bool {
    let area = Area::new(Id::unique("later edits")).pivot(Align2::CENTER_TOP);
    let area = area.fixed_pos(stage.center_top() + vec2(0.0, 2.5 * MARGIN));
    let offer = |ui: &mut Ui| {
        ui.label("This moment is from before your latest edits.");
        ui.button("Make them from here on").clicked()
    };
    let card = theme::card(Margin::symmetric(12, 8));
    area.show(ui, |ui| card.show(ui, |ui| ui.horizontal(offer).inner).inner).inner
}
