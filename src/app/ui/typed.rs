//! A field whose text counts only once it has been typed to the end.

use egui::text::{CCursor, CCursorRange};
use egui::{Id, Key, Label, Margin, RichText, TextEdit, Ui};

use super::theme;

/// A text that the scene has refused. It stays in its field, to be put right.
#[derive(Clone)]
struct Held {
    /// What it was typed in place of.
    shown: String,
    text: String,
    reason: String,
}

/// Shows `shown`, and returns what was typed in its place when the user leaves the field by any
/// means but Esc. `is_wrong` judges the text meanwhile, and `make` builds the field around it.
pub fn field(
    ui: &mut Ui,
    id: Id,
    shown: &str,
    is_wrong: impl Fn(&str) -> bool,
    make: impl FnOnce(&mut String) -> TextEdit<'_>,
) -> Option<String> {
    // There is a draft from the first change until the field is left.
    let draft_id = id.with("draft");
    let mut draft: Option<String> = ui.data_mut(|data| data.remove_temp(draft_id));
    let held = ui.data(|data| data.get_temp::<Held>(id)).filter(|held| held.shown == shown);
    let held = held.map(|held| held.text);
    let mut text = draft.clone().or(held.clone()).unwrap_or_else(|| shown.to_owned());
    let color = draft.as_deref().map_or(held.is_some(), is_wrong).then_some(theme::ink().error);
    let edit = make(&mut text).id(id).margin(Margin::symmetric(7, 3)).text_color_opt(color);
    let mut output = edit.show(ui);

    let response = &output.response;
    if response.changed() {
        draft = Some(text);
    } else if held.is_none() && (response.gained_focus() || (response.clicked() && draft.is_none()))
    {
        // Typing then replaces the value.
        let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
        output.state.cursor.set_char_range(Some(all));
        output.state.store(ui, id);
    }
    if !response.has_focus() {
        let is_given_up = ui.input(|input| input.key_pressed(Key::Escape));
        if held.is_none() || draft.is_some() || (is_given_up && response.lost_focus()) {
            ui.data_mut(|data| data.remove::<Held>(id));
        }
        return draft.filter(|_| !is_given_up);
    }
    if let Some(draft) = draft {
        ui.data_mut(|data| data.insert_temp(draft_id, draft));
    }
    None
}

/// Keeps a refused `text` in its field, until it is changed or Esc is pressed there.
pub fn hold(ui: &Ui, id: Id, shown: &str, text: String, reason: &str) {
    let held = Held { shown: shown.to_owned(), text, reason: reason.to_owned() };
    ui.data_mut(|data| data.insert_temp(id, held));
    ui.request_repaint();
}

/// Says why the text in a field is held, if it is.
pub fn explain(ui: &mut Ui, id: Id) {
    if let Some(held) = ui.data(|data| data.get_temp::<Held>(id)) {
        complain(ui, &held.reason);
    }
}

pub fn complain(ui: &mut Ui, reason: &str) {
    let stop = if reason.ends_with('?') { "" } else { "." };
    let text = format!("Not changed: {}{stop}", reason.replace('`', ""));
    // A menu would otherwise stretch its lines.
    ui.vertical(|ui| {
        ui.add(Label::new(RichText::new(text).small().color(theme::ink().error)).wrap())
    });
}

/// Reads a number, with or without its unit, and with either kind of decimal mark.
pub fn number(text: &str, unit: &str) -> Result<f64, String> {
    let digits = text.trim().trim_end_matches(unit).trim_end().replace('−', "-");
    let value = digits.replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite());
    let value = value.ok_or("that is not a number")?;
    match digits.split_once(',') {
        Some((whole, rest)) if rest.len() == 3 && (1.0..1000.0).contains(&value.abs()) => {
            Err(format!("that could be {whole}{rest} or {whole}.{rest}; type one of those"))
        }
        _ => Ok(value),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_is_a_decimal_mark_unless_it_could_part_thousands() {
        for (text, value) in
            [("1,5", 1.5), (" −.5 kg", -0.5), ("0,125", 0.125), ("5.", 5.0), ("1.500", 1.5)]
        {
            assert_eq!(number(text, "kg"), Ok(value));
        }
        assert!(number("1,500", "kg").unwrap_err().contains("1500 or 1.500"));
        assert!(
            ["1,000.5", "5 g", "NaN", "1e999", ""].iter().all(|text| number(text, "kg").is_err())
        );
    }
}
