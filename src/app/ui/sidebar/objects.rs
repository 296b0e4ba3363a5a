//! The inspector: the starting values of what is selected, and of what the tool makes.

use egui::{Align, Align2, Checkbox, Layout, RichText, TextEdit, Ui};

use crate::app::sandbox::Sandbox;
use crate::app::ui::actions::Action;
use crate::app::ui::bindings::in_own_words;
use crate::app::ui::form::Forms;
use crate::app::ui::section::Section;
use crate::app::ui::toolbar::choice;
use crate::app::ui::{theme, typed, wearing};
use crate::editor::fields::Subject;
use crate::editor::tools::part::Kind;
use crate::editor::{Arrangement, Editor, Gesture, Item, Items, Tool, Turning, groups};
use crate::format;
use crate::scene::{LinkEntry, SceneFile};

const NUMBER_WIDTH: f32 = 104.0;
/// The rows that would take a group apart, or that it has its own for.
const NOT_FOR_GROUPS: [&str; 13] = [
    "Spin", "Tilts", "Pivot", "Position", "From", "To", "Centre", "Length", "Angle", "Arc",
    "Points", "Closed", "Smooth",
];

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
        let turning = editor.turning();
        let changed = turning.and_then(|turning| ui.scope(|ui| turning_rows(ui, turning)).inner);
        let left_out: &[_] = if turning.is_some() { &NOT_FOR_GROUPS } else { &[] };
        ui.scope(|ui| forms.show_but(ui, editor, &subjects, left_out));
        let wants_photo = wearing::show(ui, editor, &items);
        action = buttons(ui, editor, &items).or(wants_photo.then_some(Action::PickPhoto));
        // Last, since it may put other objects in the place of pegs.
        changed.inspect(|&turning| editor.set_turning(turning));
    } else if model.is_none() && editor.tool() != Tool::Part {
        ui.separator();
        ui.weak(
            "Nothing is selected. With the Select tool (V), click an object or drag a box around \
             several.",
        );
    }
    action
}

/// Returns how the group is to turn, if the user has changed that.
fn turning_rows(ui: &mut Ui, shown: Turning) -> Option<Turning> {
    const UNIT: &str = "°/s";
    let mut turning = shown;
    ui.spacing_mut().item_spacing.y = 3.0;
    let row = |ui: &mut Ui, [name, unit, help]: [&str; 3], cell: &mut dyn FnMut(&mut Ui)| {
        ui.horizontal(|ui| {
            ui.label(name).on_hover_text(help);
            ui.label(RichText::new(unit).small().weak());
            ui.with_layout(Layout::right_to_left(Align::Center), cell);
        });
    };
    row(ui, ["Spin", UNIT, "Its track and pegs turn as one, counter-clockwise."], &mut |ui| {
        let (id, read) =
            (ui.make_persistent_id("group spin"), |text: &str| typed::number(text, UNIT));
        let text = typed::field(
            ui,
            id,
            &format::setting(shown.spin),
            |text| read(text).is_err(),
            |text| {
                TextEdit::singleline(text).desired_width(NUMBER_WIDTH).align(Align2::RIGHT_CENTER)
            },
        );
        turning.spin = text.and_then(|text| read(&text).ok()).unwrap_or(shown.spin);
    });
    row(ui, ["Tilts", "", "It follows the mouse as one, under the Hand tool."], &mut |ui| {
        ui.add(Checkbox::without_text(&mut turning.tilt));
    });
    (turning != shown).then_some(turning)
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
    let kinds = kinds.collect::<Vec<_>>().join(", ");
    if groups::is_one(file, items) { format!("group of {kinds}") } else { kinds }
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
    let arrangements = [
        ("Group", "Select, move and spin them as one (Ctrl+G)", Arrangement::Group),
        ("Ungroup", "Ctrl+Shift+G. A double click selects one member", Arrangement::Ungroup),
        ("Shuffle", "Draw their places anew", Arrangement::Shuffle),
    ];
    let arrangements = arrangements.into_iter().filter(|it| {
        (it.2 != Arrangement::Shuffle || editor.selection().has_several_balls()) && editor.can(it.2)
    });
    let row = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let clicked = buttons
            .into_iter()
            .flatten()
            .chain(arrangements.map(|(label, help, it)| (label, help, Action::Arrange(it))))
            .filter(|it| ui.button(it.0).on_hover_text(in_own_words(ui, it.1)).clicked());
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
