//! An overlay that shows where the time goes.

use std::time::Duration;

use egui::{Align, Align2, Area, Id, Layout, Margin, Rect, RichText, Ui, vec2};

use super::theme;
use crate::app::sandbox::Sandbox;
use crate::runner::Average;

const WIDTH: f32 = 230.0;
const MARGIN: f32 = 12.0;

#[derive(Default)]
pub struct Overlay {
    pub shown: bool,
    frame: Average,
    preparing: Average,
}

impl Overlay {
    pub fn note_frame(&mut self, whole: Duration, preparing: Duration) {
        self.frame.note(whole);
        self.preparing.note(preparing);
    }

    pub fn show(&self, ui: &Ui, stage: Rect, sandbox: &Sandbox) {
        if !self.shown {
            return;
        }
        let area = Area::new(Id::unique("performance")).interactable(false);
        let corner = stage.right_bottom() - vec2(MARGIN, MARGIN);
        area.pivot(Align2::RIGHT_BOTTOM).fixed_pos(corner).show(ui, |ui| {
            theme::card(Margin::symmetric(12, 10)).show(ui, |ui| self.contents(ui, sandbox));
        });
    }

    fn contents(&self, ui: &mut Ui, sandbox: &Sandbox) {
        ui.set_width(WIDTH);
        ui.spacing_mut().interact_size.y = 15.0;
        ui.spacing_mut().item_spacing.y = 2.0;
        let (snapshot, pace) = (sandbox.snapshot(), sandbox.pace());
        ui.label(theme::caption("Performance (F3)"));
        row(ui, "Tick", milliseconds(snapshot.costs.tick));
        for (name, time) in &snapshot.costs.phases {
            row(ui, &format!("    {}", name.to_lowercase()), milliseconds(*time));
        }
        row(ui, "Copy for the window", milliseconds(snapshot.costs.snapshot));
        row(ui, "Frame", milliseconds(self.frame));
        row(ui, "    preparing for the GPU", milliseconds(self.preparing));
        row(ui, "Pace", format!("{:.0}%", 100.0 * pace.shortfall().unwrap_or(1.0)));
        row(ui, "Behind real time", format!("{:.1} s", pace.seconds_behind()));
        row(
            ui,
            "History",
            format!("{:.1} MiB", snapshot.history.bytes as f64 / f64::from(1 << 20)),
        );
        let hash =
            snapshot.readings.hash.map_or("when paused".into(), |hash| format!("{hash:016x}"));
        row(ui, "Hash", hash);
    }
}

fn row(ui: &mut Ui, name: &str, value: String) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(name).small().weak());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.small(value));
    });
}

fn milliseconds(average: Average) -> String {
    format!("{:.2} ms", 1000.0 * average.seconds())
}
