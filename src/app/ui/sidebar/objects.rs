//! The inspector: the starting values of what is selected, and of what the tool makes.

use egui::{RichText, Ui};

use crate::app::sandbox::Sandbox;
use crate::app::ui::actions::Action;
use crate::app::ui::form::Forms;
use crate::app::ui::section::Section;
use crate::app::ui::theme;
use crate::app::ui::toolbar::choice;
use crate::editor::fields::Subject;
use crate::editor::tools::part::Kind;
use crate::editor::{Editor, Gesture, Item, Items, Tool};
use crate::format;
use crate::scene::{LinkEntry, SceneFile};

pub fn show(ui: &mut Ui, sandbox: &mut Sandbox, forms: &mut Forms) -> Option<Action> {
    let has_run = sandbox.snapshot().history.tick > 0;
    let editor = &mut sandbox.editor;
    // A change here would end a sketch, and could take away the very objects that it is meant for.
    if matches!(editor.gesture(), Gesture::Draw(_)) && is_in_use(ui) {
        editor.finish();
    }
    let (items, model) = (editor.selection().items.clone(), editor.tool().model());
    let mut action = None;
    if editor.tool() == Tool::Part {
        Section { name: "The next part", open: true, changed: false }
            .show(ui, |ui| part_menu(ui, editor));
    }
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
        ui.label(
            RichText::new(format::sentence(&summary(editor.file(), &items)))
                .font(theme::bold(15.0)),
        );
        let reach = match has_run {
            true => "Starting values. A change acts now too.",
            false => "Starting values.",
        };
        ui.label(RichText::new(reach).small().weak());
        let subjects: Vec<_> = items.iter().copied().map(Subject::Object).collect();
        ui.scope(|ui| forms.show(ui, editor, &subjects));
        action = buttons(ui, editor, &items);
    } else if model.is_none() && editor.tool() != Tool::Part {
        ui.separator();
        ui.weak(
            "Nothing is selected. With the Select tool (V), click an object or drag a box around \
             several.",
        );
    }
    action
}

fn is_in_use(ui: &Ui) -> bool {
    let is_pressed = ui.input(|input| input.pointer.any_pressed());
    (is_pressed && ui.rect_contains_pointer(ui.clip_rect())) || ui.egui_wants_keyboard_input()
}

fn part_menu(ui: &mut Ui, editor: &mut Editor) {
    let chosen = editor.models().part();
    for kinds in Kind::ALL.chunks(3) {
        let row: Vec<_> = kinds.iter().map(|&kind| (kind, kind.words().0)).collect();
        choice(ui, &row, chosen).inspect(|&kind| editor.choose_part(kind));
    }
    ui.label(RichText::new(chosen.words().1).small().weak());
}

/// Such as "2 balls, 1 line".
fn summary(file: &SceneFile, items: &Items) -> String {
    if let (1, Some(&Item::Part(place))) = (items.len(), items.first()) {
        return file.parts[place].word().to_owned();
    }
    if let (1, Some(&Item::Link(place))) = (items.len(), items.first())
        && matches!(file.links[place], LinkEntry::Hinge { .. })
    {
        return "hinge".to_owned();
    }
    let nouns: Vec<_> = items.iter().map(|item| item.noun()).collect();
    if let [noun] = nouns[..] {
        return noun.to_owned();
    }
    let kinds =
        nouns.chunk_by(|a, b| a == b).map(|same| format::several(same.len() as u64, same[0]));
    kinds.collect::<Vec<_>>().join(", ")
}

fn buttons(ui: &mut Ui, editor: &Editor, items: &Items) -> Option<Action> {
    let has_whole = items.iter().any(|&item| editor.can_break_up(item));
    let are_lines = items.len() > 1 && items.iter().all(|item| matches!(item, Item::Line(_)));
    let buttons = [
        Some(("Duplicate", "Ctrl+D", Action::Duplicate)),
        Some(("Delete", "The Delete key", Action::Delete)),
        has_whole.then_some(("Break up", "Turn it into single balls or lines", Action::BreakUp)),
        are_lines.then_some((
            "Join",
            "Make one shape of them, which moves as a whole",
            Action::Join,
        )),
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

#[cfg(test)]
mod tests {
    use egui::{Context, Event, Modifiers, PointerButton, RawInput, pos2};

    use super::*;
    use crate::app::sandbox::tests::sandbox;
    use crate::editor::Pointer;

    #[test]
    fn a_press_in_the_inspector_ends_a_half_drawn_line() {
        let (mut sandbox, egui) = (sandbox("()"), Context::default());
        theme::install(&egui);
        sandbox.editor.set_tool(Tool::Line);
        sandbox.build(|editor, stage| {
            editor.press(Pointer::default(), stage);
            editor.release(stage);
            editor.point_at(Pointer { at: (3.0, 0.0).into(), ..Pointer::default() }, stage);
        });
        let mut selected_after = |event| {
            let input = RawInput { events: vec![event], ..RawInput::default() };
            let mut output =
                egui.run_ui(input, |ui| _ = show(ui, &mut sandbox, &mut Forms::default()));
            output.textures_delta.clear();
            sandbox.editor.selection().items.len()
        };
        let (pos, button, modifiers) = (pos2(40.0, 40.0), PointerButton::Primary, Modifiers::NONE);
        assert_eq!(selected_after(Event::PointerMoved(pos)), 1);
        assert_eq!(
            selected_after(Event::PointerButton { pos, button, pressed: true, modifiers }),
            0
        );
    }
}
