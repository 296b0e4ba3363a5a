//! A plot and a sweep have their choices beside their graph. A phone has room for one or the other.

use egui::{Context, Id, Ui};

use crate::app::ui::layout;

#[derive(Clone, Copy, PartialEq)]
pub enum Halves {
    Both,
    Choices,
    Graph,
}

impl Halves {
    pub fn shown(egui: &Context) -> Self {
        let chosen = || egui.data(|data| data.get_temp(Id::unique("half"))).unwrap_or(Self::Graph);
        if layout::is_compact(egui) { chosen() } else { Self::Both }
    }

    pub fn show_switch(ui: &mut Ui) {
        let (label, other) = match Self::shown(ui) {
            Self::Both => return,
            Self::Choices => ("Graph", Self::Graph),
            Self::Graph => ("Set up, or save", Self::Choices),
        };
        if ui.button(label).clicked() {
            ui.data_mut(|data| data.insert_temp(Id::unique("half"), other));
        }
    }
}
