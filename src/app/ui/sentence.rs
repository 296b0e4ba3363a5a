//! Shows a rule or a reading as a sentence whose blanks are menus and fields.

use egui::containers::menu::MenuButton;
use egui::{
    Align, Button, Id, Label, RichText, ScrollArea, TextEdit, TextStyle, TextWrapMode, Ui, vec2,
};

use super::{theme, typed};
use crate::editor::Editor;
use crate::editor::logic::choices;
use crate::editor::logic::sentence::{Among, Answer, Blank, Kind, Piece, Sentence};
use crate::editor::logic::starters::Starter;
use crate::format;
use crate::scene::HexColor;

const TALLEST_MENU: f32 = 400.0;
const NARROWEST_FIELD: f32 = 40.0;
/// A field's margins, and room for one more letter.
const FIELD_SLACK: f32 = 24.0;
const SWATCH_WIDTH: f32 = 36.0;

#[derive(Default)]
pub struct Sentences {
    /// The blank that waits for a click on the stage.
    pointing: Option<(Sentence, usize, Among)>,
    /// Why a choice was refused, in which sentence and in which version of the scene.
    refusal: Option<(Option<Sentence>, u64, String)>,
}

impl Sentences {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, sentence: Sentence) {
        let id = ui.make_persistent_id(sentence);
        for line in sentence.read(editor.file()) {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
                ui.spacing_mut().button_padding.x = 6.0;
                for piece in &line {
                    match piece {
                        Piece::Words(words) => drop(ui.add(Label::new(*words).extend())),
                        Piece::Blank(blank) => {
                            self.blank(ui, id.with(blank.nth), editor, sentence, blank)
                        }
                    }
                }
            });
            for piece in line {
                if let Piece::Blank(
                    blank @ Blank { kind: Kind::Number | Kind::Formula | Kind::Text, .. },
                ) = piece
                {
                    typed::explain(ui, id.with(blank.nth));
                }
            }
        }
        self.explain(ui, editor, Some(sentence));
    }

    /// A menu of ready-made sentences. Returns the one that has been added.
    pub fn offer(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        title: &str,
        all: &[Starter],
    ) -> Option<Sentence> {
        let menu = ui.menu_button(title, |ui| {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding.x) = (2.0, 6.0);
            let clicked =
                all.iter().filter(|it| ui.button(it.name).on_hover_text(it.help).clicked());
            clicked.fold(None, |_, starter| Some(starter))
        });
        let (starter, selected) = (menu.inner??, editor.selection().only());
        let added = editor.attempt("adding to the scene", |file| (starter.add)(file, selected));
        self.note(editor, None, added)
    }

    /// Says why a choice in a sentence was refused, or with `None` why none could be added.
    pub fn explain(&self, ui: &mut Ui, editor: &Editor, sentence: Option<Sentence>) {
        if let Some((place, revision, reason)) = &self.refusal
            && (*place, *revision) == (sentence, editor.document().revision())
        {
            typed::complain(ui, reason);
        }
    }

    /// What may be clicked on the stage, while a blank waits for that.
    pub fn pointing(&self) -> Option<Among> {
        self.pointing.map(|pointing| pointing.2)
    }

    /// Ends the pointing, with or without an answer.
    pub fn point_at(&mut self, editor: &mut Editor, answer: Option<Answer>) {
        if let Some(((sentence, nth, _), answer)) = self.pointing.take().zip(answer) {
            let outcome = fill(editor, sentence, nth, answer);
            self.note(editor, Some(sentence), outcome);
        }
    }

    fn note<T>(
        &mut self,
        editor: &Editor,
        sentence: Option<Sentence>,
        outcome: Result<T, String>,
    ) -> Option<T> {
        self.refusal = outcome
            .as_ref()
            .err()
            .map(|reason| (sentence, editor.document().revision(), reason.clone()));
        outcome.ok()
    }

    fn blank(
        &mut self,
        ui: &mut Ui,
        id: Id,
        editor: &mut Editor,
        sentence: Sentence,
        blank: &Blank,
    ) {
        if matches!(blank.kind, Kind::Number | Kind::Formula | Kind::Text) {
            return field(ui, id, editor, sentence, blank);
        }
        let is_pointing = self.pointing.is_some_and(|it| (it.0, it.1) == (sentence, blank.nth));
        let button = match blank.kind {
            Kind::Color => swatch(&blank.shown),
            Kind::NextVerb => Button::new(RichText::new(&blank.shown).weak()),
            Kind::Thing(_) => Button::new(RichText::new(&blank.shown).font(theme::bold(13.5))),
            _ => Button::new(&blank.shown),
        };
        let button = button.selected(is_pointing).wrap_mode(TextWrapMode::Truncate);
        let (_, menu) = MenuButton::from_button(button).ui(ui, |ui| {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding.x) = (1.0, 6.0);
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            if let Kind::Thing(among) = blank.kind {
                if ui.button("Point at it on the stage").clicked() {
                    self.pointing = Some((sentence, blank.nth, among));
                }
                ui.separator();
            }
            let list = ScrollArea::vertical().max_height(TALLEST_MENU).show(ui, |ui| {
                let all = choices::of(editor.file(), sentence, &blank.kind).into_iter();
                let clicked = all.filter(|choice| {
                    let is_shown = choice.label == blank.shown
                        || choice.answer == Answer::Word(blank.shown.clone());
                    let button = ui.add(Button::selectable(is_shown, &choice.label));
                    if is_shown && ui.is_sizing_pass() {
                        button.scroll_to_me(Some(Align::Center));
                    }
                    button.clicked()
                });
                clicked.fold(None, |_, choice| Some(choice.answer))
            });
            list.inner
        });
        if let Some(answer) = menu.and_then(|menu| menu.inner) {
            let outcome = fill(editor, sentence, blank.nth, answer);
            self.note(editor, Some(sentence), outcome);
        }
    }
}

fn field(ui: &mut Ui, id: Id, editor: &mut Editor, sentence: Sentence, blank: &Blank) {
    let read = |text: &str| match blank.kind {
        Kind::Number => typed::number(text, "").map(|number| number.to_string()),
        _ => Ok(text.trim().to_owned()),
    };
    let shown = match blank.shown.parse() {
        Ok(number) if blank.kind == Kind::Number => format::setting(number),
        _ => blank.shown.clone(),
    };
    let (painter, font, room) =
        (ui.painter().clone(), TextStyle::Body.resolve(ui.style()), ui.max_rect().width());
    let typed = typed::field(
        ui,
        id,
        &shown,
        |text| read(text).is_err(),
        |text| {
            let written = painter.layout_no_wrap(text.clone(), font, theme::ink().text).size().x;
            TextEdit::singleline(text)
                .desired_width((written + FIELD_SLACK).max(NARROWEST_FIELD).min(room))
        },
    );
    if let Some(text) = typed
        && let Err(reason) =
            read(&text).and_then(|word| fill(editor, sentence, blank.nth, Answer::Word(word)))
    {
        typed::hold(ui, id, &shown, text, &reason);
    }
}

fn fill(editor: &mut Editor, sentence: Sentence, nth: usize, answer: Answer) -> Result<(), String> {
    let name =
        if let Sentence::Rule(_) = sentence { "changing a rule" } else { "changing a reading" };
    editor.attempt(name, |file| sentence.fill(file, nth, answer))
}

fn swatch(hex: &str) -> Button<'static> {
    let color =
        HexColor::try_from(hex.to_owned()).map_or(theme::ink().muted, |it| theme::color(it.0));
    Button::new("").fill(color).min_size(vec2(SWATCH_WIDTH, 0.0))
}
