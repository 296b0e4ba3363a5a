//! Translates macroquad's events into egui's.
//!
//! They are read in order from a subscription. macroquad's `is_key_pressed` and the like merge the
//! events of a frame, and so lose double clicks, wheel notches and quick chords.

mod stroke;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, VecDeque};

use egui::os::OperatingSystem;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Vec2};
use macroquad::input::{is_mouse_button_down, utils};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, window};

use crate::app::platform::events::next_input;
use crate::host::clock::Instant;
pub use stroke::{Stroke, Strokes};
use stroke::{is_text, usual_key};

/// What Windows reports for one notch of the wheel. Sideways it counts the other way from egui.
const WINDOWS_NOTCH: Vec2 = Vec2::new(-120.0, 120.0);
const BUTTONS: [(MouseButton, PointerButton); 3] = [
    (MouseButton::Left, PointerButton::Primary),
    (MouseButton::Right, PointerButton::Secondary),
    (MouseButton::Middle, PointerButton::Middle),
];

pub struct Input {
    system: OperatingSystem,
    /// macroquad's own time is the wall clock's, which can be set back.
    started: Instant,
    strokes: Option<Strokes>,
    /// Without `strokes`: the last press and its event, until the character that names it comes.
    unnamed: Option<(KeyCode, Event)>,
    /// The names that the keys that are down have got so. They are released by the same.
    names: HashMap<KeyCode, Option<Key>>,
    subscription: usize,
    backlog: VecDeque<Event>,
    modifiers: Modifiers,
    /// The buttons that egui has been told are down.
    held: Vec<PointerButton>,
    /// The button that the left one counts as, until it is released.
    stands_in: Option<MouseButton>,
    /// In points.
    pointer: Pos2,
    pixels_per_point: f32,
    /// In pixels.
    size: Vec2,
}

impl Input {
    pub fn new(strokes: Option<Strokes>) -> Self {
        Self::on(OperatingSystem::from_target_os(), strokes, utils::register_input_subscriber())
    }

    fn on(system: OperatingSystem, strokes: Option<Strokes>, subscription: usize) -> Self {
        Self {
            system,
            started: Instant::now(),
            strokes,
            unnamed: None,
            names: HashMap::new(),
            subscription,
            backlog: VecDeque::new(),
            modifiers: Modifiers::NONE,
            held: Vec::new(),
            stands_in: None,
            pointer: Pos2::ZERO,
            pixels_per_point: 1.0,
            size: Vec2::ONE,
        }
    }

    /// The input for one frame. `zoom` is egui's own magnification, on top of the display's.
    /// The `gestures` are those that macroquad has not seen.
    pub fn take(&mut self, zoom: f32, gestures: Vec<Event>) -> RawInput {
        self.pixels_per_point = window::dpi_scale() * zoom;
        utils::repeat_all_miniquad_input(self, self.subscription);
        self.undo_false_releases();
        gestures.into_iter().for_each(|gesture| self.add_gesture(gesture));
        self.set_size(window::screen_size().into());
        next_input(&mut self.backlog, self.size / self.pixels_per_point, self.started)
    }

    /// Whether events are waiting for a later frame.
    pub fn has_backlog(&self) -> bool {
        !self.backlog.is_empty()
    }

    /// On Windows a minimised window has a single pixel, which would squash the panels for good.
    fn set_size(&mut self, pixels: Vec2) {
        if pixels != Vec2::ONE {
            self.size = pixels;
        }
    }

    fn add_gesture(&mut self, mut gesture: Event) {
        if let Event::MouseWheel { modifiers, .. } = &mut gesture {
            *modifiers = self.modifiers;
        }
        self.backlog.push_back(gesture);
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
            None => {
                let name = self.names.get(&code).copied();
                self.names.retain(|&other, _| pressed || other != code);
                Some(Stroke { key: name.unwrap_or(usual_key(code)), pressed, ..Stroke::default() })
            }
        };
        let Some(stroke) = stroke else { return };
        self.set_modifiers(self.modifiers_after(code, stroke.pressed, before));
        stroke.text.chars().for_each(|character| self.type_in(character, before));
        let event = self.event_of(&stroke);
        // Shift types nothing, so no character is its own.
        let may_type = pressed && !matches!(code, KeyCode::LeftShift | KeyCode::RightShift);
        self.unnamed = event.clone().filter(|_| may_type).map(|event| (code, event));
        self.backlog.extend(event);
    }

    /// macroquad names a key by its place on a US keyboard, where a French one's A is Q.
    fn name_last_press(&mut self, character: char) {
        let Some((code, event)) = self.unnamed.take() else { return };
        if self.backlog.pop_back_if(|last| *last == event).is_some() {
            let stroke = Stroke::of(usual_key(code), Some(character));
            let key = *self.names.entry(code).or_insert(stroke.key);
            self.backlog.extend(self.event_of(&Stroke { key, pressed: true, ..stroke }));
        }
    }

    fn event_of(&self, &Stroke { key, pressed, is_borrowed, .. }: &Stroke) -> Option<Event> {
        let (key, modifiers) = (key?, self.modifiers);
        let is_chord = pressed && modifiers.command;
        // Windows has an older set of keys for the clipboard too.
        let on_windows = |modifier: bool| pressed && modifier && self.is_windows();
        Some(match key {
            Key::C if is_chord => Event::Copy,
            Key::Insert if on_windows(modifiers.ctrl) => Event::Copy,
            Key::X if is_chord => Event::Cut,
            Key::Delete if on_windows(modifiers.shift_only()) => Event::Cut,
            // Its text is read when its turn comes, since a copy may still be waiting before it.
            Key::V if is_chord => Event::Paste(String::new()),
            Key::Insert if on_windows(modifiers.shift) => Event::Paste(String::new()),
            // egui works out by itself which presses are repeats.
            _ => {
                let physical_key = is_borrowed.then_some(key);
                Event::Key { key, physical_key, pressed, repeat: false, modifiers }
            }
        })
    }

    fn type_in(&mut self, character: char, keys: KeyMods) {
        // Ctrl with Alt is how Windows reports AltGr, which types characters.
        let is_shortcut = keys.logo || (keys.ctrl && !keys.alt);
        if !is_shortcut && is_text(character) {
            self.backlog.push_back(Event::Text(character.into()));
        }
    }

    /// X11 reports the modifiers as they were before the key that changes them.
    fn modifiers_after(&self, code: KeyCode, pressed: bool, mut keys: KeyMods) -> Modifiers {
        match code {
            KeyCode::LeftControl | KeyCode::RightControl => keys.ctrl = pressed,
            KeyCode::LeftShift | KeyCode::RightShift => keys.shift = pressed,
            KeyCode::LeftAlt | KeyCode::RightAlt => keys.alt = pressed,
            KeyCode::LeftSuper | KeyCode::RightSuper => keys.logo = pressed,
            _ => {}
        }
        let KeyMods { shift, ctrl, alt, logo } = keys;
        // That is AltGr, with which a German Q types @ and must not quit.
        let ctrl = ctrl && !(alt && self.is_windows());
        let mac = self.system == OperatingSystem::Mac;
        Modifiers { alt, ctrl, shift, mac_cmd: mac && logo, command: if mac { logo } else { ctrl } }
    }

    fn is_windows(&self) -> bool {
        self.system == OperatingSystem::Windows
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
        // A Mac's mouse may have only one button.
        let is_menu = self.system == OperatingSystem::Mac && self.modifiers.ctrl;
        let stands_in = (is_menu && button == MouseButton::Left).then_some(MouseButton::Right);
        self.stands_in = stands_in.or(self.stands_in);
        self.set_button(stands_in.unwrap_or(button), true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _x: f32, _y: f32) {
        match button {
            // The pointer came back with no button down: any release outside went unreported.
            MouseButton::Unknown => self.release_buttons(),
            MouseButton::Left => {
                let button = self.stands_in.take().unwrap_or(button);
                self.set_button(button, false);
            }
            _ => self.set_button(button, false),
        }
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.backlog.push_back(Event::MouseWheel {
            unit: egui::MouseWheelUnit::Line,
            delta: match self.system {
                OperatingSystem::Windows => Vec2::new(x, y) / WINDOWS_NOTCH,
                _ => Vec2::new(x, y),
            },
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
            self.name_last_press(character);
            self.type_in(character, keys);
        }
    }

    /// Despite its name this reports a loss of focus, after which no release arrives.
    fn window_minimized_event(&mut self) {
        self.release_buttons();
        self.names.clear();
        self.stands_in = None;
        self.set_modifiers(Modifiers::NONE);
        self.backlog.push_back(Event::WindowFocused(false));
    }

    fn window_restored_event(&mut self) {
        self.backlog.push_back(Event::WindowFocused(true));
    }
}
