//! Translates the events of `assets/web/` into egui's.

use egui::{
    Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, TouchDeviceId,
    TouchId, TouchPhase, Vec2,
};
use serde::Deserialize;

/// As browsers number them.
const BUTTONS: [PointerButton; 3] =
    [PointerButton::Primary, PointerButton::Middle, PointerButton::Secondary];

/// Places and lengths are in the page's pixels.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Message {
    Move([f32; 2]),
    Button {
        at: [f32; 2],
        button: usize,
        down: bool,
        held: Held,
    },
    Gone(()),
    Scroll {
        by: [f32; 2],
        held: Held,
    },
    Zoom(f32),
    Touch {
        id: u64,
        phase: Phase,
        at: [f32; 2],
    },
    /// The `name` is what the key types, and the `code` its place on a US keyboard.
    Key {
        name: String,
        code: String,
        down: bool,
        held: Held,
    },
    Held(Held),
    Text(String),
    Copy(()),
    Cut(()),
    Paste(String),
    Focus(bool),
    /// A file's name, or a link.
    Open(String),
}

#[derive(Clone, Copy, Deserialize)]
pub struct Held {
    alt: bool,
    ctrl: bool,
    shift: bool,
    /// Apple's Cmd.
    cmd: bool,
    /// Whichever of those two the system has its shortcuts on.
    command: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Phase {
    Start,
    Move,
    End,
}

impl From<Held> for Modifiers {
    fn from(Held { alt, ctrl, shift, cmd, command }: Held) -> Self {
        Self { alt, ctrl, shift, mac_cmd: cmd, command }
    }
}

impl Message {
    pub fn into_event(self, zoom: f32) -> Option<Event> {
        let place = |at: [f32; 2]| Pos2::from(at) / zoom;
        Some(match self {
            Self::Move(at) => Event::PointerMoved(place(at)),
            Self::Button { at, button, down, held } => Event::PointerButton {
                pos: place(at),
                button: *BUTTONS.get(button)?,
                pressed: down,
                modifiers: held.into(),
            },
            Self::Gone(()) => Event::PointerGone,
            Self::Scroll { by, held } => Event::MouseWheel {
                unit: MouseWheelUnit::Point,
                delta: Vec2::from(by) / zoom,
                phase: TouchPhase::Move,
                source: MouseWheelSource::Unknown,
                modifiers: held.into(),
            },
            Self::Zoom(factor) => Event::Zoom(factor),
            Self::Touch { id, phase, at } => Event::Touch {
                device_id: TouchDeviceId(0),
                id: TouchId(id),
                phase: match phase {
                    Phase::Start => TouchPhase::Start,
                    Phase::Move => TouchPhase::Move,
                    Phase::End => TouchPhase::End,
                },
                pos: place(at),
                force: None,
            },
            Self::Key { name, code, down, held } => {
                // A key that types another script stands for its letter on a Latin keyboard.
                let (typed, placed) = (Key::from_name(&name), Key::from_name(&code));
                let is_borrowed = name.chars().count() == 1 && name.as_str() >= "\u{370}";
                let is_named = name.len() > 1 && name.is_ascii();
                let key = typed.or(placed.filter(|_| is_borrowed || is_named))?;
                let physical_key = is_borrowed.then_some(key);
                Event::Key {
                    key,
                    physical_key,
                    pressed: down,
                    repeat: false,
                    modifiers: held.into(),
                }
            }
            Self::Held(held) => Event::ModifiersChanged(held.into()),
            Self::Text(text) => Event::Text(text),
            Self::Copy(()) => Event::Copy,
            Self::Cut(()) => Event::Cut,
            Self::Paste(text) => Event::Paste(text),
            Self::Focus(has_it) => Event::WindowFocused(has_it),
            Self::Open(_) => return None,
        })
    }
}
