//! What the toolbar and the keyboard can ask for, and the keys that ask for it.

use egui::{Context, Event, Key};
use glam::DVec2;

const ZOOM_STEP: f64 = 1.25;
/// In points.
const PAN_STEP: f64 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    TogglePlay,
    Step,
    Restart,
    ChangeSpeed(isize),
    ToggleTilting,
    ToggleTrails,
    /// Follows the ball under the pointer, or else the player, or else nothing.
    FollowPointed,
    Fit,
    Zoom(f64),
    Pan(DVec2),
    OpenBuiltIn(&'static str),
    OpenNeighbour(isize),
    PickFile,
    ToggleHelp,
    Dismiss,
    Quit,
}

pub fn widget_has_keys(egui: &Context) -> bool {
    egui.egui_wants_keyboard_input() || egui.any_popup_open()
}

/// The actions asked for by this frame's keys.
pub fn from_keys(egui: &Context) -> Vec<Action> {
    let widget_has_keys = widget_has_keys(egui);
    let action = |event: &Event| match *event {
        Event::Key { key, pressed: true, modifiers, .. } if modifiers.command => for_chord(key),
        _ if widget_has_keys => None,
        // Shift changes nothing, since a walking player holds it down.
        Event::Key { key, pressed: true, repeat, modifiers, .. }
            if !modifiers.alt && !modifiers.ctrl =>
        {
            for_key(key, repeat)
        }
        Event::Text(ref text) => for_symbol(text),
        _ => None,
    };
    egui.input(|input| input.events.iter().filter_map(action).collect())
}

fn for_chord(key: Key) -> Option<Action> {
    match key {
        Key::O => Some(Action::PickFile),
        Key::Q => Some(Action::Quit),
        _ => None,
    }
}

fn for_key(key: Key, repeat: bool) -> Option<Action> {
    Some(match key {
        Key::ArrowLeft => Action::Pan(DVec2::X * PAN_STEP),
        Key::ArrowRight => Action::Pan(DVec2::NEG_X * PAN_STEP),
        Key::ArrowUp => Action::Pan(DVec2::Y * PAN_STEP),
        Key::ArrowDown => Action::Pan(DVec2::NEG_Y * PAN_STEP),
        _ if repeat => return None,
        Key::Space | Key::P => Action::TogglePlay,
        Key::R => Action::Restart,
        Key::T => Action::ToggleTilting,
        Key::L => Action::ToggleTrails,
        Key::C => Action::FollowPointed,
        Key::F => Action::Fit,
        Key::PageUp => Action::OpenNeighbour(-1),
        Key::PageDown => Action::OpenNeighbour(1),
        Key::F1 | Key::H => Action::ToggleHelp,
        Key::Escape => Action::Dismiss,
        _ => return None,
    })
}

/// Symbols go by the character typed, since every keyboard layout puts them somewhere else.
fn for_symbol(text: &str) -> Option<Action> {
    Some(match text {
        "." => Action::Step,
        "[" => Action::ChangeSpeed(-1),
        "]" => Action::ChangeSpeed(1),
        "+" | "=" => Action::Zoom(ZOOM_STEP),
        "-" => Action::Zoom(ZOOM_STEP.recip()),
        "?" => Action::ToggleHelp,
        _ => return None,
    })
}
