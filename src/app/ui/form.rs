//! Shows rows of a scene's fields, and takes new values for them.

use egui::color_picker::color_edit_button_srgb;
use egui::{
    Align, Align2, Checkbox, Id, Key, KeyboardShortcut, Layout, Modifiers, RichText, TextEdit, Ui,
};

use super::knobs::{self, Made};
use super::{theme, toolbar, typed};
use crate::editor::fields::{self, Cell, Entry, Label, Row, Subject, Value};
use crate::editor::logic::knob::Knob;
use crate::editor::{Editor, Item};
use crate::format;
use crate::picture::Color;
use crate::scene::{HexColor, SceneFile};

const NUMBER_WIDTH: f32 = 104.0;
/// For each half of a vector.
const PART_WIDTH: f32 = 68.0;
const TEXT_WIDTH: f32 = 2.0 * PART_WIDTH + GAP;
const GAP: f32 = 4.0;
/// The texts that may be too long for a row.
const LONG_TEXTS: [&str; 5] = ["About", "Text", "Melody", "Answer", "Formula"];
const SELECTIONS_KEPT: usize = 2;
const MIXED: &str = "mixed";

/// A row, and for each of its cells the number that a slider could set.
type Line = (Row, Vec<Option<Knob>>);

/// Reading a large selection takes too long for every frame, so its rows are kept.
#[derive(Default)]
pub struct Forms {
    /// The slider or the reading that has just been made from a row.
    pub made: Option<Made>,
    revision: u64,
    read: Vec<(Vec<Subject>, Vec<Line>)>,
    /// The row whose last value was refused, and why.
    refusal: Option<(Id, String)>,
}

impl Forms {
    /// Shows the rows that `subjects` share.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, subjects: &[Subject]) {
        self.show_but(ui, editor, subjects, &[]);
    }

    /// The same, without the rows of these names.
    pub fn show_but(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        subjects: &[Subject],
        left_out: &[&str],
    ) {
        // A pendulum that has just been drawn is both, and they have no row in common.
        if let [Subject::Object(ball @ Item::Ball(_)), Subject::Object(link @ Item::Link(_))] =
            *subjects
        {
            for item in [link, ball] {
                ui.label(theme::caption(item.noun()));
                self.show(ui, editor, &[Subject::Object(item)]);
            }
            return;
        }
        let of_models = matches!(subjects, [Subject::Model(_)]);
        let mut lines = match of_models {
            true => read(editor.models().file(), subjects),
            false => self.lines(editor, subjects),
        };
        lines.retain(|line| !left_out.contains(&line.0.label.name));
        // A half-typed value belongs to these subjects.
        let form_id = ui.make_persistent_id((subjects.first(), subjects.last(), subjects.len()));
        ui.spacing_mut().item_spacing.y = 3.0;
        let more_id = ui.make_persistent_id(("more rows", of_models));
        let shows_all = ui.data(|data| data.get_temp(more_id)).unwrap_or(false);
        for line in lines.iter().filter(|line| shows_all || !line.0.folded) {
            self.show_line(ui, form_id.with(line.0.label.name), editor, subjects, line);
        }
        let folded: Vec<_> =
            lines.iter().filter(|it| it.0.folded).map(|it| it.0.label.name).collect();
        if !folded.is_empty() {
            let link = ui.link(if shows_all { "Fewer" } else { "More…" });
            if link.on_hover_text(folded.join(", ")).clicked() {
                ui.data_mut(|data| data.insert_temp(more_id, !shows_all));
            }
        }
    }

    fn show_line(
        &mut self,
        ui: &mut Ui,
        id: Id,
        editor: &mut Editor,
        subjects: &[Subject],
        (row, knobs): &Line,
    ) {
        let shown = ui.scope(|ui| show_row(ui, id, row));
        let entered = shown.inner.map(|entry| {
            let entry = entry?;
            let outcome = match subjects {
                [Subject::Model(_)] => {
                    editor.revise_models(|file| fields::write(file, subjects, &entry))
                }
                _ => editor.enter(subjects, &entry, knobs.get(entry.cell).and_then(Option::as_ref)),
            };
            match (outcome, &row.cells[0].value, entry.value) {
                (Err(reason), Value::Text(shown), Value::Text(typed)) if !row.cells[0].mixed => {
                    typed::hold(ui, id.with(0usize), shown, typed, &reason);
                    Ok(None)
                }
                (outcome, ..) => outcome.map(|()| None),
            }
        });
        let knobs: Vec<_> = knobs.iter().flatten().cloned().collect();
        if let Some(outcome) = entered.or(knobs::show(ui, id, shown.response.rect, editor, &knobs))
        {
            self.made = outcome.clone().ok().flatten();
            self.refusal = outcome.err().map(|reason| (id, reason));
            ui.request_repaint();
        }
        typed::explain(ui, id.with(0usize));
        if let Some((_, reason)) = self.refusal.as_ref().filter(|refusal| refusal.0 == id) {
            typed::complain(ui, reason);
        }
    }

    fn lines(&mut self, editor: &Editor, subjects: &[Subject]) -> Vec<Line> {
        if self.revision != editor.document().revision() {
            (self.revision, self.read, self.refusal) =
                (editor.document().revision(), Vec::new(), None);
        }
        if let Some((_, lines)) = self.read.iter().find(|read| read.0 == subjects) {
            return lines.clone();
        }
        // Of all the selections that there have been, only the latest are worth keeping.
        let is_selection =
            |read: &(Vec<Subject>, _)| matches!(read.0.first(), Some(Subject::Object(_)));
        if self.read.iter().filter(|read| is_selection(read)).count() > SELECTIONS_KEPT {
            self.read.retain(|read| !is_selection(read));
        }
        let lines = read(editor.file(), subjects);
        self.read.push((subjects.to_vec(), lines.clone()));
        lines
    }
}

fn read(file: &SceneFile, subjects: &[Subject]) -> Vec<Line> {
    let line = |row| {
        let knobs =
            if let [subject] = *subjects { Knob::all_in(file, subject, &row) } else { Vec::new() };
        (row, knobs)
    };
    fields::read(file, subjects).into_iter().map(line).collect()
}

/// Returns what the user has entered, or why it makes no sense.
fn show_row(ui: &mut Ui, id: Id, Row { label, cells, .. }: &Row) -> Option<Result<Entry, String>> {
    let entry =
        |cell, value: Result<_, _>| Some(value.map(|value| Entry { row: label.name, cell, value }));
    let name = |ui: &mut Ui| {
        ui.label(label.name).on_hover_text(label.help);
        ui.label(RichText::new(label.unit).small().weak());
    };
    if LONG_TEXTS.contains(&label.name) {
        ui.horizontal(name);
        return entry(0, Ok(Value::Text(long_text(ui, id.with(0usize), label, &cells[0])?)));
    }
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        name(ui);
        let width = if cells.len() > 1 { PART_WIDTH } else { NUMBER_WIDTH };
        let mut entered = None;
        let mut show_cells = |ui: &mut Ui| {
            for (place, cell) in cells.iter().enumerate() {
                let value = show_cell(ui, id.with(place), label, cell, width);
                entered = value.and_then(|value| entry(place, value)).or(entered.take());
            }
        };
        if cells.len() > 1 {
            // From left to right, so that Tab goes from x to y.
            ui.add_space((ui.available_width() - TEXT_WIDTH).max(0.0));
            show_cells(ui);
        } else {
            ui.with_layout(Layout::right_to_left(Align::Center), show_cells);
        }
        entered
    });
    row.inner
}

fn show_cell(
    ui: &mut Ui,
    id: Id,
    label: &Label,
    cell: &Cell,
    width: f32,
) -> Option<Result<Value, String>> {
    let hint = if cell.mixed { MIXED } else { label.blank.unwrap_or_default() };
    let field =
        |ui: &mut Ui, shown: String, width, read: &dyn Fn(&str) -> Result<Value, String>| {
            let shown = if cell.mixed { "" } else { &shown };
            let is_text = matches!(cell.value, Value::Text(_) | Value::List(..));
            let align = if is_text { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER };
            let text = typed::field(
                ui,
                id,
                shown,
                |text| read(text).is_err(),
                |text| TextEdit::singleline(text).desired_width(width).align(align).hint_text(hint),
            );
            text.map(|text| read(&text))
        };
    match cell.value {
        Value::Number(number) => {
            let shown = number.map(|it| format::within(it, width)).unwrap_or_default();
            field(ui, shown, width, &|text| read_number(text, label))
        }
        Value::Text(ref text) => {
            field(ui, text.clone(), TEXT_WIDTH, &|text| Ok(Value::Text(text.trim().to_owned())))
        }
        Value::List(ref text, check) => field(ui, text.clone(), TEXT_WIDTH, &|text| {
            check.0(text).map(|()| Value::List(text.to_owned(), check))
        }),
        Value::Flag(mut on) => {
            let changed =
                ui.add(Checkbox::without_text(&mut on).indeterminate(cell.mixed)).changed();
            changed.then_some(Ok(Value::Flag(on)))
        }
        Value::Color(color) => {
            let hex = |[red, green, blue]: Color| format!("#{red:02x}{green:02x}{blue:02x}");
            let typed = field(ui, color.map(hex).unwrap_or_default(), width, &read_color);
            let mut picked = color.unwrap_or(theme::ink().palette.muted);
            ui.spacing_mut().interact_size = egui::vec2(TEXT_WIDTH - NUMBER_WIDTH - GAP, 20.0);
            let changed = color_edit_button_srgb(ui, &mut picked).changed();
            typed.or(changed.then_some(Ok(Value::Color(Some(picked)))))
        }
        Value::Choice(chosen, all) => {
            let (mut picked, shown) = (None, if cell.mixed { MIXED } else { all[chosen] });
            toolbar::menu(id).width(TEXT_WIDTH).selected_text(shown).show_ui(ui, |ui| {
                for (place, &word) in all.iter().enumerate() {
                    if ui.selectable_label(word == shown, word).clicked() {
                        picked = Some(Ok(Value::Choice(place, all)));
                    }
                }
            });
            picked
        }
    }
}

fn long_text(ui: &mut Ui, id: Id, label: &Label, cell: &Cell) -> Option<String> {
    let Value::Text(shown) = &cell.value else { return None };
    // Enter ends the typing, as in any other field.
    if ui.input(|input| input.key_pressed(Key::Enter) && !input.modifiers.shift) {
        ui.memory_mut(|memory| memory.surrender_focus(id));
    }
    let new_line = KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter);
    typed::field(
        ui,
        id,
        shown,
        |_| false,
        |text| {
            TextEdit::multiline(text)
                .desired_width(f32::INFINITY)
                .desired_rows(1)
                .hint_text(label.blank.unwrap_or_default())
                .return_key(new_line)
        },
    )
}

fn read_number(text: &str, label: &Label) -> Result<Value, String> {
    if label.blank.is_some() && text.trim().is_empty() {
        return Ok(Value::Number(None));
    }
    typed::number(text, label.unit).map(|number| Value::Number(Some(number)))
}

fn read_color(text: &str) -> Result<Value, String> {
    match text.trim().trim_start_matches('#') {
        "" => Ok(Value::Color(None)),
        digits => HexColor::try_from(format!("#{digits}"))
            .or_else(|_| HexColor::try_from(text.trim().to_owned()))
            .map(|it| Value::Color(Some(it.0))),
    }
}
