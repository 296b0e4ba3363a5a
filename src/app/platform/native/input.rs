//! Translates macroquad's events into egui's.
//!
//! They are read in order from a subscription. macroquad's `is_key_pressed` and the like merge the
//! events of a frame, and so lose double clicks, wheel notches and quick chords.

use std::collections::VecDeque;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2};
use macroquad::input::{is_mouse_button_down, utils};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, window};

use crate::app::platform::events::take_one_frame;
use crate::host::clock::Instant;

/// What macroquad reports for one notch of the wheel.
const WHEEL_NOTCH: f32 = cfg_select! {
    windows => 120.0,
    target_os = "macos" => 10.0,
    _ => 1.0,
};
/// macOS reports its function and arrow keys as these characters.
const PRIVATE_USE: std::ops::RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';
const BUTTONS: [(MouseButton, PointerButton); 3] = [
    (MouseButton::Left, PointerButton::Primary),
    (MouseButton::Right, PointerButton::Secondary),
    (MouseButton::Middle, PointerButton::Middle),
];

/// A press or a release of a key.
#[derive(Default)]
pub struct Stroke {
    pub key: Option<Key>,
    pub pressed: bool,
    /// Whether the key is named as on a Latin keyboard, while it types a letter of another script.
    pub is_borrowed: bool,
    pub text: String,
}

/// Says what macroquad's next key event really is, on a system where that knows better.
pub type Strokes = Box<dyn FnMut() -> Option<Stroke>>;

pub struct Input {
    /// macroquad's own time is the wall clock's, which can be set back.
    started: Instant,
    strokes: Option<Strokes>,
    subscription: usize,
    backlog: VecDeque<Event>,
    modifiers: Modifiers,
    /// The buttons that egui has been told are down.
    held: Vec<PointerButton>,
    /// In points.
    pointer: Pos2,
    pixels_per_point: f32,
}

impl Input {
    pub fn new(strokes: Option<Strokes>) -> Self {
        Self {
            started: Instant::now(),
            strokes,
            subscription: utils::register_input_subscriber(),
            backlog: VecDeque::new(),
            modifiers: Modifiers::NONE,
            held: Vec::new(),
            pointer: Pos2::ZERO,
            pixels_per_point: 1.0,
        }
    }

    /// The input for one frame. `zoom` is egui's own magnification, on top of the display's.
    pub fn take(&mut self, zoom: f32) -> RawInput {
        self.pixels_per_point = window::dpi_scale() * zoom;
        utils::repeat_all_miniquad_input(self, self.subscription);
        self.undo_false_releases();

        let size = Vec2::from(window::screen_size()) / self.pixels_per_point;
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size)),
            time: Some(self.started.elapsed().as_secs_f64()),
            events: take_one_frame(&mut self.backlog),
            ..RawInput::default()
        };
        let viewport = input.viewports.entry(input.viewport_id).or_default();
        viewport.native_pixels_per_point = Some(window::dpi_scale());
        input
    }

    /// Whether events are waiting for a later frame.
    pub fn has_backlog(&self) -> bool {
        !self.backlog.is_empty()
    }

    /// When a drag leaves the window and returns, macroquad announces that the button went up,
    /// though it knows better.
    fn undo_false_releases(&mut self) {
        for (native, button) in BUTTONS {
            let release = self.backlog.iter().rposition(
                |event| matches!(event, Event::PointerButton { button: b, .. } if *b == button),
            );
            if let Some(release) = release
                && is_mouse_button_down(native)
                && !self.held.contains(&button)
            {
                self.backlog.remove(release);
                self.held.push(button);
            }
        }
    }

    fn set_button(&mut self, native: MouseButton, pressed: bool) {
        let Some((_, button)) = BUTTONS.into_iter().find(|pair| pair.0 == native) else { return };
        if pressed == self.held.contains(&button) {
            return;
        }
        self.held.retain(|&held| held != button);
        self.held.extend(pressed.then_some(button));
        let (pos, modifiers) = (self.pointer, self.modifiers);
        self.backlog.push_back(Event::PointerButton { pos, button, pressed, modifiers });
    }

    fn release_buttons(&mut self) {
        for (native, _) in BUTTONS {
            self.set_button(native, false);
        }
    }

    fn set_modifiers(&mut self, modifiers: Modifiers) {
        if modifiers != self.modifiers {
            self.modifiers = modifiers;
            self.backlog.push_back(Event::ModifiersChanged(modifiers));
        }
    }

    fn set_key(&mut self, code: KeyCode, before: KeyMods, pressed: bool) {
        let stroke = match &mut self.strokes {
            Some(next) => next(),
            None => Some(Stroke { key: egui_key(code), pressed, ..Stroke::default() }),
        };
        let Some(Stroke { key, pressed, is_borrowed, text }) = stroke else { return };
        let modifiers = modifiers_after(code, pressed, before);
        self.set_modifiers(modifiers);
        text.chars().for_each(|character| self.type_in(character, before));
        self.backlog.extend(key.map(|key| match key {
            Key::C if pressed && modifiers.command => Event::Copy,
            Key::X if pressed && modifiers.command => Event::Cut,
            // Its text is read when its turn comes, since a copy may still be waiting before it.
            Key::V if pressed && modifiers.command => Event::Paste(String::new()),
            // egui works out by itself which presses are repeats.
            _ => {
                let physical_key = is_borrowed.then_some(key);
                Event::Key { key, physical_key, pressed, repeat: false, modifiers }
            }
        }));
    }

    fn type_in(&mut self, character: char, keys: KeyMods) {
        // Ctrl with Alt is how Windows reports AltGr, which types characters.
        let is_shortcut = keys.logo || (keys.ctrl && !keys.alt);
        if !is_shortcut && !character.is_control() && !PRIVATE_USE.contains(&character) {
            self.backlog.push_back(Event::Text(character.into()));
        }
    }
}

impl EventHandler for Input {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.pointer = Pos2::new(x, y) / self.pixels_per_point;
        self.backlog.push_back(Event::PointerMoved(self.pointer));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.pointer = Pos2::new(x, y) / self.pixels_per_point;
        self.set_button(button, true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _x: f32, _y: f32) {
        match button {
            // The pointer came back with no button down: any release outside went unreported.
            MouseButton::Unknown => self.release_buttons(),
            _ => self.set_button(button, false),
        }
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.backlog.push_back(Event::MouseWheel {
            unit: egui::MouseWheelUnit::Line,
            delta: Vec2::new(x, y) / WHEEL_NOTCH,
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
            modifiers: self.modifiers,
        });
    }

    fn key_down_event(&mut self, code: KeyCode, before: KeyMods, _repeat: bool) {
        self.set_key(code, before, true);
    }

    fn key_up_event(&mut self, code: KeyCode, before: KeyMods) {
        self.set_key(code, before, false);
    }

    fn char_event(&mut self, character: char, keys: KeyMods, _repeat: bool) {
        if self.strokes.is_none() {
            self.type_in(character, keys);
        }
    }

    /// Despite its name this reports a loss of focus, after which no release arrives.
    fn window_minimized_event(&mut self) {
        self.release_buttons();
        self.set_modifiers(Modifiers::NONE);
        self.backlog.push_back(Event::WindowFocused(false));
    }

    fn window_restored_event(&mut self) {
        self.backlog.push_back(Event::WindowFocused(true));
    }
}

/// X11 reports the modifiers as they were before the key that changes them.
fn modifiers_after(code: KeyCode, pressed: bool, mut keys: KeyMods) -> Modifiers {
    match code {
        KeyCode::LeftControl | KeyCode::RightControl => keys.ctrl = pressed,
        KeyCode::LeftShift | KeyCode::RightShift => keys.shift = pressed,
        KeyCode::LeftAlt | KeyCode::RightAlt => keys.alt = pressed,
        KeyCode::LeftSuper | KeyCode::RightSuper => keys.logo = pressed,
        _ => {}
    }
    let KeyMods { shift, ctrl, alt, logo } = keys;
    let mac = cfg!(target_os = "macos");
    Modifiers { alt, ctrl, shift, mac_cmd: mac && logo, command: if mac { logo } else { ctrl } }
}

/// The two libraries name most keys alike, apart from the prefixes of `Key1` and `KpEnter`.
fn egui_key(code: KeyCode) -> Option<Key> {
    match code {
        KeyCode::LeftShift => Some(Key::ShiftLeft),
        KeyCode::RightShift => Some(Key::ShiftRight),
        KeyCode::KpAdd => Some(Key::Plus),
        KeyCode::KpSubtract => Some(Key::Minus),
        _ => Key::from_name(format!("{code:?}").trim_start_matches("Key").trim_start_matches("Kp")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_translated_by_name() {
        let pairs = [
            (KeyCode::K, Key::K),
            (KeyCode::Key7, Key::Num7),
            (KeyCode::KpEnter, Key::Enter),
            (KeyCode::Left, Key::ArrowLeft),
            (KeyCode::Equal, Key::Equals),
            (KeyCode::PageDown, Key::PageDown),
        ];
        for (code, key) in pairs {
            assert_eq!(egui_key(code), Some(key));
        }
    }
}
