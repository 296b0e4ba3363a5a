//! The inspector: the starting values of what is selected, and of what the tool makes.

use egui::{RichText, Ui};

use crate::app::sandbox::Sandbox;
use crate::app::ui::actions::Action;
use crate::app::ui::form::Forms;
use crate::app::ui::section::Section;
use crate::app::ui::{format, theme};
use crate::editor::fields::Subject;
use crate::editor::{Item, Items, Tool};

pub fn show(ui: &mut Ui, sandbox: &mut Sandbox, forms: &mut Forms) -> Option<Action> {
    let has_run = sandbox.snapshot().history.tick > 0;
    let editor = &mut sandbox.editor;
    let (items, model) = (editor.selection().items.clone(), editor.tool().model());
    let mut action = None;
    if let Some(model) = model {
        let name = match editor.tool() {
            Tool::Ball => "The next ball",
            Tool::Brush => "The next balls",
            _ => "The next lines",
        };
        // Above the selection, so that it stays in its place while one thing after another is made.
        Section { name, open: true, changed: false }
            .show(ui, |ui| forms.show(ui, editor, &[Subject::Model(model)]));
    }
    if !items.is_empty() {
        ui.separator();
        ui.label(RichText::new(format::sentence(&summary(&items))).font(theme::bold(15.0)));
        let reach = match has_run {
            true => "Starting values. A change acts now too.",
            false => "Starting values.",
        };
        ui.label(RichText::new(reach).small().weak());
        let subjects: Vec<_> = items.iter().copied().map(Subject::Object).collect();
        ui.scope(|ui| forms.show(ui, editor, &subjects));
        action = buttons(ui, &items);
    } else if model.is_none() {
        ui.separator();
        ui.weak(
            "Nothing is selected. With the Select tool (V), click an object or drag a box around \
             several.",
        );
    }
    action
}

/// Such as "2 balls, 1 line".
fn summary(items: &Items) -> String {
    let nouns: Vec<_> = items.iter().map(|item| item.noun()).collect();
    if let [noun] = nouns[..] {
        return noun.to_owned();
    }
    let kinds =
        nouns.chunk_by(|a, b| a == b).map(|same| format::several(same.len() as u64, same[0]));
    kinds.collect::<Vec<_>>().join(", ")
}

fn buttons(ui: &mut Ui, items: &Items) -> Option<Action> {
    let has_crowd = items.iter().any(|item| matches!(item, Item::Grid(_) | Item::Ring(_)));
    let buttons = [
        Some(("Duplicate", "Ctrl+D", Action::Duplicate)),
        Some(("Delete", "The Delete key", Action::Delete)),
        has_crowd.then_some(("Break up", "Turn it into single balls", Action::BreakUp)),
    ];
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let clicked = buttons
            .into_iter()
            .flatten()
            .filter(|it| ui.button(it.0).on_hover_text(it.1).clicked());
        clicked.fold(None, |_, button| Some(button.2))
    });
    row.inner
}
