//! The tab with a scene's rules and its scores.

use egui::{RichText, Sides, Ui};

use super::experiment::{Bench, inset, link};
use crate::app::sandbox::Sandbox;
use crate::app::ui::section::Section;
use crate::app::ui::theme;
use crate::editor::Editor;
use crate::editor::fields::Subject;
use crate::editor::logic::sentence::{Sentence, add_score};
use crate::editor::logic::starters;
use crate::format;

pub fn show(ui: &mut Ui, sandbox: &mut Sandbox, bench: &mut Bench) {
    ui.separator();
    for complaint in &sandbox.snapshot().story.complaints {
        let text = format::sentence(&complaint.replace('`', ""));
        ui.label(RichText::new(text).small().color(theme::ink().warning));
    }
    if sandbox.is_locked() {
        ui.disable();
    }
    let editor = &mut sandbox.editor;
    if editor.file().rules.is_empty() {
        ui.weak(
            "A rule makes something happen: at a hit, at a gate, at a time or at a key. Select \
             what it is about, add one, and click its words to change them.",
        );
    }
    for place in 0..editor.file().rules.len() {
        if !inset(ui, |ui| rule(ui, editor, bench, place)) {
            break;
        }
    }
    if bench.sentences.offer(ui, editor, "Add a rule", starters::RULES).is_some() {
        ui.scroll_to_cursor(None);
    }
    bench.sentences.explain(ui, editor, None);
    Section { name: "Scores", open: true, changed: false }.show(ui, |ui| scores(ui, editor, bench));
}

/// Returns whether the list of rules is as long as it was.
fn rule(ui: &mut Ui, editor: &mut Editor, bench: &mut Bench, place: usize) -> bool {
    ui.spacing_mut().item_spacing.y = 3.0;
    let title = |ui: &mut Ui| ui.label(theme::caption(&format!("Rule {}", place + 1)));
    let links = |ui: &mut Ui| (link(ui, "Remove"), link(ui, "Duplicate"));
    let (_, (goes, is_copied)) = Sides::new().height(16.0).show(ui, title, links);
    bench.sentences.show(ui, editor, Sentence::Rule(place));
    if goes {
        editor.make("removing a rule", |file| Sentence::Rule(place).remove(file));
    } else if is_copied {
        editor
            .make("duplicating a rule", |file| file.rules.insert(place, file.rules[place].clone()));
    }
    !goes && !is_copied
}

fn scores(ui: &mut Ui, editor: &mut Editor, bench: &mut Bench) {
    for place in 0..editor.file().scores.len() {
        let goes = inset(ui, |ui| {
            bench.forms.show(ui, editor, &[Subject::Score(place)]);
            link(ui, "Remove the score")
        });
        if goes {
            return editor.make("removing a score", |file| {
                let gone = file.scores.remove(place).name;
                file.forget_in_formulas(&|name| name == gone);
            });
        }
    }
    let help = "A number that rules count with. It is shown on the stage.";
    if ui.button("Add a score").on_hover_text(help).clicked() {
        editor.make("adding a score", |file| drop(add_score(file)));
    }
}
