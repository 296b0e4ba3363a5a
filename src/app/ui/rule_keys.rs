//! Hands a scene's rules the keys that they name.

use egui::{Context, Event, Key};

use super::actions;
use crate::app::sandbox::Sandbox;

/// While the scene plays, takes those keys out of this frame's input so that they do nothing else.
/// They count as released once it is paused, or something else has the keyboard.
pub fn take(egui: &Context, sandbox: &mut Sandbox, has_dialog: bool) {
    if has_dialog || !sandbox.is_playing() || actions::widget_has_keys(egui) {
        return sandbox.release_keys();
    }
    let keep = |event: &Event| match *event {
        Event::Key { key, pressed, modifiers, .. } if sandbox.awaits_key(key.name()) => {
            let is_chord = pressed && modifiers.command;
            if !is_chord {
                sandbox.set_key(key.name(), pressed);
            }
            // One can always pause.
            is_chord || key == Key::P
        }
        Event::Text(ref text) => {
            !Key::from_name(text).is_some_and(|it| sandbox.awaits_key(it.name()))
        }
        Event::WindowFocused(false) => {
            sandbox.release_keys();
            true
        }
        _ => true,
    };
    egui.input_mut(|input| input.events.retain(keep));
}
