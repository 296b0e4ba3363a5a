//! The menu beside a number, which makes a slider or a reading of it.

use egui::{
    Id, Popup, PopupCloseBehavior, Rect, Response, RichText, Sense, SetOpenCommand, Stroke,
    TextEdit, Ui, vec2,
};

use super::{theme, typed};
use crate::editor::Editor;
use crate::editor::logic::drives::named_sliders;
use crate::editor::logic::knob::Knob;
use crate::editor::logic::sentence::Sentence;
use crate::scene::SceneFile;

/// The button lies in the sidebar's margin, which is this wide.
const MARGIN: f32 = 16.0;
const BUTTON_HEIGHT: f32 = 24.0;
const MENU_WIDTH: f32 = 230.0;
/// Any other slider is named in the formula.
const MOST_SLIDERS_OFFERED: usize = 6;

/// What has been added to the scene, by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Made {
    Slider(usize),
    Reading(usize),
}

impl Made {
    pub fn of(sentence: Sentence) -> Option<Self> {
        if let Sentence::Reading(place) = sentence { Some(Self::Reading(place)) } else { None }
    }
}

/// What an edit from the menu came to.
pub type Outcome = Result<Option<Made>, String>;

/// For the numbers of the `row` that has just been shown. Under it goes what sets them.
pub fn show(
    ui: &mut Ui,
    id: Id,
    row: Rect,
    editor: &mut Editor,
    knobs: &[Knob],
) -> Option<Outcome> {
    if knobs.is_empty() {
        return None;
    }
    let formulas: Vec<_> = knobs.iter().filter_map(|knob| knob.formula(editor.file())).collect();
    if !formulas.is_empty() {
        let text = RichText::new(format!("= {}", formulas.join(",  "))).small();
        ui.label(text.color(theme::ink().accent)).on_hover_text("A slider sets this.");
    }
    if editor.document().is_locked() {
        return None;
    }
    let (button, popup_id) = (margin_button(ui, id.with("knob"), row), id.with("knob menu"));
    let is_pointed = ui.rect_contains_pointer(row.union(button.rect));
    let is_lit = button.hovered() || Popup::is_id_open(ui, popup_id) || !formulas.is_empty();
    if is_pointed || is_lit {
        let color = if is_lit { theme::ink().accent } else { theme::ink().muted };
        let middle = button.rect.center();
        for (rise, slide) in [(-3.5, 2.0), (3.5, -2.0)] {
            let rail = [vec2(-5.5, rise), vec2(5.5, rise)].map(|end| middle + end);
            ui.painter().line_segment(rail, Stroke::new(1.4, color));
            ui.painter().circle_filled(middle + vec2(slide, rise), 2.4, color);
        }
    }
    let command = match is_pointed && ui.input(|input| input.pointer.secondary_clicked()) {
        true => Some(SetOpenCommand::Bool(true)),
        false => button.clicked().then_some(SetOpenCommand::Toggle),
    };
    let button = button.on_hover_text("Make a slider or a reading of this");
    let popup = Popup::menu(&button).id(popup_id).open_memory(command);
    let popup = popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(MENU_WIDTH);
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding.x) = (2.0, 6.0);
        let outcomes = knobs.iter().enumerate().filter_map(|(place, knob)| {
            if place > 0 {
                ui.separator();
            }
            entries(ui, id.with(("formula", place)), editor, knob)
        });
        outcomes.fold(None, |_, outcome| Some(outcome))
    });
    let outcome = popup?.inner;
    if outcome.is_some() {
        Popup::close_id(ui, popup_id);
    }
    outcome
}

/// Room for an icon to the left of a row.
pub fn margin_button(ui: &Ui, id: Id, row: Rect) -> Response {
    let place =
        Rect::from_min_size(row.left_top() - vec2(MARGIN, 0.0), vec2(MARGIN, BUTTON_HEIGHT));
    ui.interact(place, id, Sense::CLICK)
}

fn entries(ui: &mut Ui, id: Id, editor: &mut Editor, knob: &Knob) -> Option<Outcome> {
    let (formula, mut outcome) = (knob.formula(editor.file()), None);
    let drive = |editor: &mut Editor, formula: &str| match formula.trim() {
        "" => editor.attempt("freeing a number", |file| knob.release(file)),
        _ => editor.attempt("setting a formula", |file| knob.drive(file, formula)),
    };
    ui.label(theme::caption(&knob.label()));
    if formula.is_none() && ui.button("Make a slider").clicked() {
        let make = |file: &mut SceneFile| knob.make_slider(file).map(|()| file.sliders.len() - 1);
        outcome = Some(editor.attempt("making a slider", make).map(|it| Some(Made::Slider(it))));
    }
    let sliders = named_sliders(editor.file()).filter(|it| Some(&it.name) != formula.as_ref());
    let names: Vec<_> = sliders.take(MOST_SLIDERS_OFFERED).map(|it| it.name.clone()).collect();
    for name in names {
        if ui.button(format!("Follow the slider {name}")).clicked() {
            outcome = Some(drive(editor, &name).map(|()| None));
        }
    }
    if formula.is_some() && ui.button("Free it from its slider").clicked() {
        outcome = Some(drive(editor, "").map(|()| None));
    }
    if ui.button("Take a reading of this").clicked() {
        outcome =
            Some(editor.attempt("adding a reading", |file| knob.take_reading(file)).map(Made::of));
    }
    let shown = formula.unwrap_or_default();
    let typed = typed::field(
        ui,
        id,
        &shown,
        |_| false,
        |text| {
            TextEdit::singleline(text).desired_width(f32::INFINITY).hint_text("Set it by a formula")
        },
    );
    if let Some(text) = typed {
        match drive(editor, &text) {
            Ok(()) => outcome = Some(Ok(None)),
            Err(reason) => typed::hold(ui, id, &shown, text, &reason),
        }
    }
    typed::explain(ui, id);
    outcome
}
