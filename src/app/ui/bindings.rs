//! The keys that steer the player, the rows in which they are changed, and what keys are called.

use egui::os::OperatingSystem;
use egui::{Align, Button, Context, Event, Key, Layout, RichText, Ui};

use super::{actions, theme};
use crate::runner::Steering;

const CONTROLS: [&str; 4] = ["Left", "Right", "Walk", "Jetpack"];
const USUAL_KEYS: Keys = [
    [Some(Key::ArrowLeft), Some(Key::A)],
    [Some(Key::ArrowRight), Some(Key::D)],
    [Some(Key::ShiftLeft), Some(Key::ShiftRight)],
    [Some(Key::Space), None],
];
/// These stay with the window, so that one can always pause, get help and reach the controls.
const RESERVED: [Key; 3] = [Key::P, Key::F1, Key::Tab];
const BUTTON_WIDTH: f32 = 90.0;

/// Two for each of the [`CONTROLS`].
type Keys = [[Option<Key>; 2]; CONTROLS.len()];

/// The same by name, for the settings file.
pub type KeyNames = [[String; 2]; CONTROLS.len()];

pub struct Bindings {
    keys: Keys,
    /// The control and the place in its row that the next key goes to.
    listening: Option<(usize, usize)>,
    /// A reserved key that has just been offered.
    refused: Option<Key>,
}

impl Default for Bindings {
    fn default() -> Self {
        Self { keys: USUAL_KEYS, listening: None, refused: None }
    }
}

impl Bindings {
    /// A name that is no key's, or that of a reserved one, binds nothing.
    pub fn named(names: &KeyNames) -> Self {
        let key = |name: &String| Key::from_name(name).filter(|key| !RESERVED.contains(key));
        Self { keys: names.each_ref().map(|row| row.each_ref().map(key)), ..Self::default() }
    }

    pub fn names(&self) -> KeyNames {
        self.keys.map(|row| row.map(|key| key.map_or("", Key::name).to_owned()))
    }

    pub fn is_changed(&self) -> bool {
        self.keys != USUAL_KEYS
    }

    /// Each control's name, and its keys in words.
    pub fn describe(&self) -> impl Iterator<Item = (&'static str, String)> {
        let words = |keys: [Option<Key>; 2]| match keys {
            [Some(Key::ShiftLeft), Some(Key::ShiftRight)] => "Shift".to_owned(),
            [None, None] => "No key".to_owned(),
            _ => keys.into_iter().flatten().map(name).collect::<Vec<_>>().join(" or "),
        };
        CONTROLS.into_iter().zip(self.keys.map(words))
    }

    /// Reads the player's keys, and takes them out of this frame's input so that they do nothing
    /// else. While a widget has the keyboard, all count as released.
    pub fn take_steering(&mut self, egui: &Context) -> Steering {
        if self.listening.is_some() {
            egui.input_mut(|input| input.events.retain(|event| !self.hear(event)));
            return Steering::default();
        }
        if actions::widget_has_keys(egui) {
            return Steering::default();
        }
        egui.input_mut(|input| {
            // A tap shorter than a frame is no longer down, but was pressed.
            let is_on =
                |key| !input.modifiers.command && (input.key_down(key) || input.key_pressed(key));
            let [left, right, walk, jet] =
                self.keys.map(|row| row.into_iter().flatten().any(is_on));
            input.events.retain(|event| !self.is_bound(event));
            Steering { left, right, walk, jet }
        })
    }

    pub fn is_listening(&self) -> bool {
        self.listening.is_some()
    }

    pub fn stop_listening(&mut self) {
        (self.listening, self.refused) = (None, None);
    }

    fn is_bound(&self, event: &Event) -> bool {
        let key = match event {
            Event::Key { key, modifiers, .. } if !modifiers.command => Some(*key),
            Event::Text(text) => Key::from_name(text),
            _ => None,
        };
        key.is_some() && self.keys.as_flattened().contains(&key)
    }

    /// Binds the key that `event` presses. Returns whether the event is used up.
    fn hear(&mut self, event: &Event) -> bool {
        match (event, self.listening) {
            (&Event::Key { key, pressed: true, .. }, _) if RESERVED.contains(&key) => {
                self.refused = Some(key);
            }
            (&Event::Key { key, pressed: true, .. }, Some((control, place))) => {
                match key {
                    Key::Escape => {}
                    Key::Backspace | Key::Delete => self.keys[control][place] = None,
                    _ => {
                        for slot in self.keys.as_flattened_mut() {
                            slot.take_if(|bound| *bound == key);
                        }
                        self.keys[control][place] = Some(key);
                    }
                }
                self.stop_listening();
            }
            _ => {}
        }
        matches!(event, Event::Key { .. } | Event::Text(_))
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if ui.input(|input| input.pointer.any_pressed()) {
            self.stop_listening();
        }
        for (control, label) in CONTROLS.into_iter().enumerate() {
            ui.horizontal(|ui| {
                ui.label(label);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    ui.spacing_mut().button_padding.x = 2.0;
                    self.button(ui, control, 1);
                    self.button(ui, control, 0);
                });
            });
        }
        let hint = match (self.refused, self.listening) {
            (Some(key), _) => RichText::new(format!("{} is taken. Press another key.", name(key)))
                .color(theme::ink().error),
            (_, Some(_)) => RichText::new("Esc keeps the old key; Delete clears it.").weak(),
            _ => RichText::new("Click a key to change it.").weak(),
        };
        ui.label(hint.small());
    }

    fn button(&mut self, ui: &mut Ui, control: usize, place: usize) {
        let listening = self.listening == Some((control, place));
        let text = match self.keys[control][place] {
            _ if listening => RichText::new("Press a key"),
            Some(key) => RichText::new(name(key)),
            None => RichText::new("–").weak(),
        };
        let size = [BUTTON_WIDTH, ui.spacing().interact_size.y];
        let button = ui.add_sized(size, Button::new(text).selected(listening));
        if button.clicked() {
            self.listening = Some((control, place));
            button.surrender_focus();
        }
    }
}

/// A text that names keys as a PC has them, in the words of the user's own keyboard. That is known
/// only at run time, since the page may be open on a Mac.
pub fn in_own_words(egui: &Context, text: &str) -> String {
    match egui.os() {
        OperatingSystem::Mac | OperatingSystem::IOS => {
            text.replace("Ctrl+Y", "Ctrl+Shift+Z").replace("Ctrl", "Cmd")
        }
        _ => text.to_owned(),
    }
}

fn name(key: Key) -> &'static str {
    match key {
        Key::ArrowLeft => "Left arrow",
        Key::ArrowRight => "Right arrow",
        Key::ArrowUp => "Up arrow",
        Key::ArrowDown => "Down arrow",
        Key::ShiftLeft => "Left Shift",
        Key::ShiftRight => "Right Shift",
        _ => key.name(),
    }
}

#[cfg(test)]
mod tests {
    use egui::{Modifiers, RawInput};

    use super::*;
    use crate::app::ui::actions::Action;

    fn key(key: Key, pressed: bool) -> Event {
        Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
    }

    /// What one frame's events ask of the player and of the window.
    fn frame(egui: &Context, bindings: &mut Bindings, events: &[Event]) -> (Steering, Vec<Action>) {
        let mut asked = None;
        let input = RawInput { events: events.to_vec(), ..RawInput::default() };
        let read = |ui: &mut Ui| asked = Some((bindings.take_steering(ui), actions::from_keys(ui)));
        egui.run_ui(input, read).drop_without_applying_deltas();
        asked.unwrap()
    }

    #[test]
    fn a_tap_within_one_frame_counts_and_does_not_pause() {
        let (egui, mut bindings) = Default::default();
        let tap = [key(Key::Space, true), key(Key::Space, false)];
        let (steering, actions) = frame(&egui, &mut bindings, &tap);
        assert!(steering.jet && actions.is_empty());
        let pause = frame(&egui, &mut bindings, &[key(Key::P, true)]);
        assert_eq!(pause, (Steering::default(), vec![Action::TogglePlay]));
    }

    #[test]
    fn a_mac_has_its_own_words_for_keys() {
        let egui = Context::default();
        egui.set_os(OperatingSystem::Windows);
        assert_eq!(in_own_words(&egui, "Ctrl+Z, Ctrl+Y"), "Ctrl+Z, Ctrl+Y");
        egui.set_os(OperatingSystem::Mac);
        assert_eq!(in_own_words(&egui, "Ctrl+Z, Ctrl+Y"), "Cmd+Z, Cmd+Shift+Z");
    }

    #[test]
    fn keys_come_back_from_their_names() {
        assert_eq!(Bindings::named(&Bindings::default().names()).keys, USUAL_KEYS);
    }

    #[test]
    fn losing_the_focus_releases_every_key() {
        let (egui, mut bindings) = Default::default();
        frame(&egui, &mut bindings, &[key(Key::D, true)]);
        assert!(frame(&egui, &mut bindings, &[]).0.right);
        assert!(!frame(&egui, &mut bindings, &[Event::WindowFocused(false)]).0.right);
    }

    #[test]
    fn a_new_key_leaves_its_old_control_and_a_reserved_one_is_refused() {
        let egui = Context::default();
        let mut bindings = Bindings { listening: Some((3, 1)), ..Bindings::default() };
        assert!(frame(&egui, &mut bindings, &[key(Key::P, true), key(Key::A, true)]).1.is_empty());
        let (steering, _) = frame(&egui, &mut bindings, &[]);
        assert_eq!(steering, Steering { jet: true, ..Steering::default() });
    }
}
