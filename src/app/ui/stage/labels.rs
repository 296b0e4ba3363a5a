//! The words and gauges on the stage.

use egui::emath::GuiRounding;
use egui::{Align2, Area, Color32, Id, Margin, Rect, Stroke, StrokeKind, Ui, vec2};

use super::pen::Pen;
use crate::app::sandbox::Sandbox;
use crate::app::ui::{gauges, theme};
use crate::picture::headroom;

const MARGIN: f32 = 14.0;
/// The tags fit into the room that the camera leaves around a scene.
const TAG_MARGIN: f32 = 5.0;
/// Of 255, outside the frame of a film: with the hand, and with a tool that builds.
const DIMMING: [u8; 2] = [140, 60];

pub fn show(ui: &Ui, pen: &Pen, stage: Rect, sandbox: &mut Sandbox) {
    let painter = &pen.painter;
    if let Some(frame) = sandbox.look.shot.frame {
        film_frame(pen, stage, pen.rect(frame), sandbox.is_building());
    }
    if sandbox.is_tilting() && sandbox.picture().has_tilting_lines() {
        // Where the pointer leaves the lines at their own angle.
        for (edge, inwards) in [(stage.center_top(), 1.0), (stage.center_bottom(), -1.0)] {
            let notch = [edge, edge + vec2(0.0, inwards * MARGIN / 2.0)];
            painter.line_segment(notch, Stroke::new(2.0, theme::stage().accent));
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

/// Dims what the film leaves out, and less so while that is being built.
fn film_frame(pen: &Pen, stage: Rect, frame: Rect, is_building: bool) {
    let shade = Color32::from_black_alpha(DIMMING[usize::from(is_building)]);
    let [min, max] = [frame.min, frame.max]
        .map(|it| stage.clamp(it).round_to_pixels(pen.painter.pixels_per_point()));
    let beside = stage.with_min_y(min.y).with_max_y(max.y);
    let above_and_below = [stage.with_max_y(min.y), stage.with_min_y(max.y)];
    for band in
        above_and_below.into_iter().chain([beside.with_max_x(min.x), beside.with_min_x(max.x)])
    {
        pen.painter.rect_filled(band, 0.0, shade);
    }
    let edge = Stroke::new(1.5, theme::stage().accent);
    pen.painter.rect_stroke(frame.intersect(stage.expand(MARGIN)), 0.0, edge, StrokeKind::Outside);
}

/// Says what the pointer changes, and whether the world is paused or replayed.
fn tags(pen: &Pen, stage: Rect, sandbox: &Sandbox) {
    let history = &sandbox.snapshot().history;
    let reach = match sandbox.is_building() {
        true if history.tick == 0 => ("Editing the starting scene", theme::stage().selection),
        true => ("Editing the starting scene, and this run from now on", theme::stage().selection),
        false => ("The hand changes only this run", theme::stage().border),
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
    let reach = Some(reach).filter(|_| !sandbox.presenting && !sandbox.is_locked());
    let mut corner = stage.left_top() + vec2(TAG_MARGIN, TAG_MARGIN);
    for (text, fill) in reach.into_iter().chain(state.map(|text| (text, theme::stage().border))) {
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
