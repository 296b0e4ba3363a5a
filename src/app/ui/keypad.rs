//! On a touch screen, buttons over the stage for the keys of the player and of the rules. Each
//! finger can hold one.

use egui::{
    Align2, Area, Context, Event, FontId, Id, Key, Modifiers, Rect, Sense, StrokeKind, TouchId,
    TouchPhase, Vec2, vec2,
};

use super::bindings::Bindings;
use super::theme;
use crate::app::sandbox::Sandbox;

/// Enough for a thumb.
const BUTTON: Vec2 = vec2(56.0, 52.0);
const GAP: f32 = 8.0;
const OPACITY: f32 = 0.7;

#[derive(Default)]
pub struct Keypad {
    /// As they were last shown.
    buttons: Vec<(Rect, Key)>,
    held: Vec<(TouchId, Key)>,
}

impl Keypad {
    pub fn is_held(&self) -> bool {
        !self.held.is_empty()
    }

    /// Adds presses and releases of keys to this frame's input.
    pub fn press_keys(&mut self, egui: &Context) {
        egui.input_mut(|input| {
            let mut strokes = Vec::new();
            for event in &input.events {
                let &Event::Touch { id, phase, pos, .. } = event else { continue };
                let under = self.buttons.iter().find(|it| it.0.expand(GAP / 2.0).contains(pos));
                let was = self.held.iter().position(|it| it.0 == id);
                // A thumb may slide from one button to the next.
                let key = match phase {
                    TouchPhase::Start => under.map(|it| it.1),
                    TouchPhase::Move => was.map(|was| under.map_or(self.held[was].1, |it| it.1)),
                    TouchPhase::End | TouchPhase::Cancel => None,
                };
                if key != was.map(|was| self.held[was].1) {
                    strokes.extend(was.map(|was| (self.held.remove(was).1, false)));
                    strokes.extend(key.map(|key| (key, true)));
                    self.held.extend(key.map(|key| (id, key)));
                }
            }
            for (key, pressed) in strokes {
                _ = if pressed {
                    input.keys_down.insert(key)
                } else {
                    input.keys_down.remove(&key)
                };
                let (physical_key, modifiers) = (None, Modifiers::NONE);
                input.events.push(Event::Key {
                    key,
                    physical_key,
                    pressed,
                    repeat: false,
                    modifiers,
                });
            }
        });
    }

    pub fn show(&mut self, egui: &Context, stage: Rect, sandbox: &Sandbox, bindings: &Bindings) {
        self.buttons.clear();
        if !sandbox.is_playing() || !egui.input(|input| input.has_touch_screen()) {
            return;
        }
        let keys = keys_of(sandbox, bindings);
        // The left thumb gets the first half of them.
        let (left, right) = keys.split_at(keys.len().div_ceil(2));
        for (keys, corner) in [(left, Align2::LEFT_BOTTOM), (right, Align2::RIGHT_BOTTOM)] {
            let at = corner.pos_in_rect(&stage.shrink(GAP));
            Area::new(Id::unique(("keypad", corner))).pivot(corner).fixed_pos(at).show(
                egui,
                |ui| {
                    ui.set_max_width(stage.width() / 2.0 - GAP);
                    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
                    ui.horizontal_wrapped(|ui| keys.iter().for_each(|it| self.button(ui, *it)));
                },
            );
        }
    }

    fn button(&mut self, ui: &mut egui::Ui, (key, label): (Key, &str)) {
        let (rect, ink) = (ui.allocate_exact_size(BUTTON, Sense::DRAG).0, theme::ink());
        let fill = if self.held.iter().any(|it| it.1 == key) { ink.accent } else { ink.panel };
        let border = (1.0, ink.muted);
        ui.painter().rect(rect, 12, fill.gamma_multiply(OPACITY), border, StrokeKind::Inside);
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            label,
            FontId::proportional(15.0),
            ink.text,
        );
        self.buttons.push((rect, key));
    }
}

/// With their labels.
fn keys_of(sandbox: &Sandbox, bindings: &Bindings) -> Vec<(Key, &'static str)> {
    let [left, right, _walk, jet] =
        bindings.names().map(|row| row.iter().find_map(|it| Key::from_name(it)));
    let of_player = [(left, "Left"), (right, "Right"), (jet, "Jet")].into_iter();
    let of_player = of_player.filter(|_| sandbox.picture().player.is_some());
    let mut keys: Vec<_> = of_player.filter_map(|(key, label)| Some((key?, label))).collect();
    for key in sandbox.awaited_keys().filter_map(Key::from_name) {
        if keys.iter().all(|it| it.0 != key) {
            keys.push((key, key.name()));
        }
    }
    keys
}
