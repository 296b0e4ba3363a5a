//! A scene's own sliders and its readings, and what they are changed with.

use egui::{Align, Layout, Margin, Rect, RichText, Sides, Ui};

use crate::app::sandbox::Sandbox;
use crate::app::ui::form::Forms;
use crate::app::ui::icons::Icon;
use crate::app::ui::knobs::{self, Made};
use crate::app::ui::quantity::Quantity;
use crate::app::ui::section::Section;
use crate::app::ui::sentence::Sentences;
use crate::app::ui::theme;
use crate::editor::Editor;
use crate::editor::fields::{self, Subject};
use crate::editor::logic::sentence::Sentence;
use crate::editor::logic::{drives, starters};
use crate::format;
use crate::scene::Panel;

/// As many as the engine gets right.
const READING_DIGITS: usize = 6;
const READING_SIZE: f32 = 20.0;

/// What the sidebar's tabs edit a scene with.
#[derive(Default)]
pub struct Bench {
    pub forms: Forms,
    pub sentences: Sentences,
    /// The slider or the reading that is unfolded in the World tab.
    pub open: Option<Made>,
}

/// The group in the World tab. Fails with the reason if the scene refuses a value.
pub fn show(ui: &mut Ui, sandbox: &mut Sandbox, bench: &mut Bench) -> Result<(), String> {
    let file = sandbox.editor.file();
    if file.sliders.is_empty() && file.readings.is_empty() {
        return Ok(());
    }
    let (saved, mut outcome) = (sandbox.moved_sliders(), Ok(()));
    let section = Section { name: "Experiment", open: true, changed: !saved.is_empty() };
    let reset = section.show(ui, |ui| {
        let mut bench = (!sandbox.is_locked()).then_some(bench);
        outcome = sliders(ui, sandbox, bench.as_deref_mut());
        readings(ui, sandbox, bench.as_deref_mut());
        ui.horizontal(|ui| {
            bench
                .as_deref_mut()
                .into_iter()
                .for_each(|bench| add_reading(ui, &mut sandbox.editor, bench));
            let file = sandbox.editor.file();
            let help = "Runs it for many values of a slider, and draws the graph";
            if !file.sliders.is_empty()
                && !file.readings.is_empty()
                && ui.button("Sweep").on_hover_text(help).clicked()
            {
                sandbox.look.view.panel = Some(Panel::Sweep);
            }
        });
        bench.inspect(|bench| bench.sentences.explain(ui, &sandbox.editor, None));
    });
    if reset { sandbox.set_sliders(&saved) } else { outcome }
}

/// With a `bench`, each can be unfolded and changed.
pub fn sliders(
    ui: &mut Ui,
    sandbox: &mut Sandbox,
    mut bench: Option<&mut Bench>,
) -> Result<(), String> {
    let (scene, mut moved) = (sandbox.scene().clone(), Vec::new());
    for (place, slider) in scene.sliders().enumerate() {
        let quantity = Quantity {
            name: slider.label,
            unit: slider.unit,
            explanation: "A value at the start. Changing it runs the experiment again.",
            slider: slider.min..=slider.max,
            allowed: slider.min..=slider.max,
        };
        let mut value = slider.value;
        let row = ui.push_id(place, |ui| quantity.show(ui, &mut value)).response.rect;
        moved.extend((value != slider.value).then_some((place, value)));
        if let Some(bench) = &mut bench
            && unfold(ui, row, Made::Slider(place), &mut bench.open)
            && !inset(ui, |ui| slider_editor(ui, &mut sandbox.editor, &mut bench.forms, place))
        {
            bench.open = None;
            return Ok(());
        }
    }
    if moved.is_empty() { Ok(()) } else { sandbox.set_sliders(&moved) }
}

pub fn readings(ui: &mut Ui, sandbox: &mut Sandbox, mut bench: Option<&mut Bench>) {
    let scene = sandbox.scene().clone();
    for (place, reading) in scene.file().readings.iter().enumerate() {
        // The run hears of a new reading a frame later.
        let taken = sandbox.snapshot().taken.get(place).filter(|it| *it.name == *reading.name);
        let value = taken.and_then(|taken| taken.value);
        let name =
            |ui: &mut Ui| drop(ui.label(title_of(&reading.name)).on_hover_text(&reading.formula));
        let shown = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            match value {
                _ if sandbox.hides_readings() => return ui.button("Show").clicked(),
                Some(value) => {
                    ui.weak(&reading.unit);
                    let digits = RichText::new(format::measurement(value, READING_DIGITS));
                    ui.label(digits.font(theme::bold(READING_SIZE)).color(theme::ink().accent));
                }
                None => drop(
                    ui.weak("not yet")
                        .on_hover_text("Its event has not come, or its formula has no value."),
                ),
            }
            false
        };
        let sides = Sides::new().shrink_left().truncate().height(READING_SIZE + 6.0);
        let row = ui.scope(|ui| sides.show(ui, name, shown).1);
        if row.inner {
            sandbox.show_readings();
        }
        if let Some(bench) = &mut bench
            && unfold(ui, row.response.rect, Made::Reading(place), &mut bench.open)
            && !inset(ui, |ui| reading_editor(ui, &mut sandbox.editor, bench, place))
        {
            return bench.open = None;
        }
    }
}

/// A symbol such as "x" or "vx" keeps its case.
fn title_of(name: &str) -> String {
    if name.chars().count() > 2 {
        format::sentence(&name.replace('_', " "))
    } else {
        name.to_owned()
    }
}

/// The arrow beside a row. Returns whether that is unfolded.
fn unfold(ui: &Ui, row: Rect, own: Made, open: &mut Option<Made>) -> bool {
    let button = knobs::margin_button(ui, ui.make_persistent_id(own), row);
    if button.clicked() {
        *open = (*open != Some(own)).then_some(own);
    }
    let (icon, ink) = (if *open == Some(own) { Icon::Menu } else { Icon::Folded }, theme::ink());
    icon.paint(
        ui.painter(),
        button.rect.center(),
        if button.hovered() { ink.accent } else { ink.muted },
    );
    button.on_hover_text("Change it");
    *open == Some(own)
}

pub fn inset<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = theme::panel(Margin::same(7)).stroke((1.0, theme::ink().border)).corner_radius(6);
    let inside = |ui: &mut Ui| {
        ui.take_available_width();
        contents(ui)
    };
    frame.show(ui, inside).inner
}

pub fn link(ui: &mut Ui, text: &str) -> bool {
    ui.link(RichText::new(text).small()).clicked()
}

/// Returns whether the slider is still there.
pub fn slider_editor(ui: &mut Ui, editor: &mut Editor, forms: &mut Forms, slider: usize) -> bool {
    const STEP: &str = "changing the sliders";
    let count = editor.file().sliders.len();
    forms.show(ui, editor, &[Subject::Slider(slider)]);
    for drive in 0..editor.file().sliders[slider].drives.len() {
        ui.separator();
        forms.show(ui, editor, &[Subject::Drive { slider, drive }]);
        if link(ui, "Remove this target") {
            editor.make(STEP, |file| fields::remove_drive(file, slider, drive));
            return editor.file().sliders.len() == count;
        }
    }
    ui.separator();
    ui.horizontal(|ui| {
        if link(ui, "Add a target") {
            editor.make(STEP, |file| fields::add_drive(file, slider));
        }
        if ui
            .with_layout(Layout::right_to_left(Align::Center), |ui| link(ui, "Remove the slider"))
            .inner
        {
            editor.make(STEP, |file| drives::remove_slider(file, slider));
        }
    });
    editor.file().sliders.len() == count
}

/// The same.
pub fn reading_editor(ui: &mut Ui, editor: &mut Editor, bench: &mut Bench, place: usize) -> bool {
    ui.spacing_mut().item_spacing.y = 3.0;
    bench.sentences.show(ui, editor, Sentence::Reading(place));
    bench.forms.show(ui, editor, &[Subject::Reading(place)]);
    let goes = link(ui, "Remove the reading");
    if goes {
        editor.make("removing a reading", |file| Sentence::Reading(place).remove(file));
    }
    !goes
}

pub fn add_reading(ui: &mut Ui, editor: &mut Editor, bench: &mut Bench) {
    if let Some(added) = bench.sentences.offer(ui, editor, "Add a reading", starters::READINGS) {
        bench.open = Made::of(added);
    }
}
