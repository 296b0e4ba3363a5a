//! What the buttons and the keyboard can ask for, and the keys that ask for it.

use std::path::PathBuf;

use egui::{Context, Event, Key, Modifiers};
use glam::DVec2;

use crate::editor::{Arrangement, Tool};
use crate::export::Format;
use crate::host::IS_PAGE;
use crate::scene::FilmShape;

const ZOOM_STEP: f64 = 1.25;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    TogglePlay,
    Step,
    StepBack,
    GoToStart,
    GoToEnd,
    Restart,
    ChangeSpeed(isize),

    ToggleTilting,
    ToggleTrails,
    TogglePreview,
    ToggleOverlay,
    ToggleDock,
    /// Plays until the next impact of the ball in focus, or of any.
    NextImpact {
        of_focus: bool,
    },
    /// Follows the ball under the pointer, or else the player, or else nothing.
    FollowPointed,
    Fit,
    Zoom(f64),
    /// Moves the selection, or else the view, in this direction of the world.
    Arrow(DVec2),

    Take(Tool),
    Undo,
    Redo,
    /// Ends a path that is being clicked.
    Finish,
    SelectAll,
    Copy,
    Cut,
    Paste(String),
    Duplicate,
    Delete,
    AddGrid,
    AddRing,
    BreakUp,
    Join,
    Arrange(Arrangement),
    ToggleShelf,
    AskToShelve,
    AskForNames,
    PickDrawing,
    /// For the selected balls to wear.
    PickPhoto,
    PickMusic,
    /// A box for a film of this shape, or else the usual one.
    New(Option<FilmShape>),
    ToggleGallery,
    OpenNeighbour(isize),
    OpenFile(PathBuf),
    PickFile,
    Save,
    SaveAs,
    SavePresent,
    SaveRecording,
    ShowTakes,
    /// Saves what the panel shows as CSV.
    SaveTable,
    SaveGraph(Format),
    Export,
    Share,
    Screenshot,
    Quit,

    ToggleHelp,
    Escape,
}

/// The key that takes a tool.
pub fn key_of(tool: Tool) -> Key {
    match tool {
        Tool::Hand => Key::G,
        Tool::Select => Key::V,
        Tool::Ball => Key::Num1,
        Tool::Brush => Key::Num2,
        Tool::Line => Key::Num3,
        Tool::Path => Key::Num4,
        Tool::Box => Key::Num5,
        Tool::Rod => Key::Num6,
        Tool::Rope => Key::Num7,
        Tool::Spring => Key::Num8,
        Tool::Hinge => Key::J,
        Tool::Player => Key::Num9,
        Tool::Part => Key::Num0,
        Tool::Eraser => Key::E,
    }
}

pub fn widget_has_keys(egui: &Context) -> bool {
    egui.egui_wants_keyboard_input() || egui.any_popup_open()
}

/// The actions asked for by this frame's keys.
pub fn from_keys(egui: &Context) -> Vec<Action> {
    let widget_has_keys = widget_has_keys(egui);
    let action = |event: &Event| match *event {
        Event::Key { key, pressed: true, modifiers, .. } if modifiers.command => {
            for_file_chord(key, modifiers)
                .or(for_edit_chord(key, modifiers).filter(|_| !widget_has_keys))
        }
        _ if widget_has_keys => None,
        // Shift changes next to nothing, since a walking player holds it down.
        Event::Key { key, physical_key, pressed: true, repeat, modifiers }
            if !modifiers.alt && !modifiers.ctrl =>
        {
            // Where a key types Cyrillic, say, it also stands for its symbol on a Latin keyboard.
            for_key(key, repeat, modifiers.shift)
                .or_else(|| for_symbol(physical_key?.symbol_or_name()))
        }
        Event::Text(ref text) => for_symbol(text),
        Event::Copy => Some(Action::Copy),
        Event::Cut => Some(Action::Cut),
        Event::Paste(ref text) => Some(Action::Paste(text.clone())),
        _ => None,
    };
    egui.input(|input| input.events.iter().filter_map(action).collect())
}

fn for_file_chord(key: Key, modifiers: Modifiers) -> Option<Action> {
    Some(match key {
        Key::N => Action::New(None),
        Key::O => Action::PickFile,
        Key::S if modifiers.shift => Action::SaveAs,
        Key::S => Action::Save,
        Key::Q if !IS_PAGE => Action::Quit,
        Key::E => Action::Export,
        _ => return None,
    })
}

/// A field that is being typed in has its own use for these.
fn for_edit_chord(key: Key, modifiers: Modifiers) -> Option<Action> {
    Some(match key {
        Key::Z if modifiers.shift => Action::Redo,
        Key::Z => Action::Undo,
        Key::Y => Action::Redo,
        Key::A => Action::SelectAll,
        Key::D => Action::Duplicate,
        Key::G if modifiers.shift => Action::Arrange(Arrangement::Ungroup),
        Key::G => Action::Arrange(Arrangement::Group),
        _ => return None,
    })
}

fn for_key(key: Key, repeat: bool, shift: bool) -> Option<Action> {
    Some(match key {
        Key::ArrowLeft => Action::Arrow(DVec2::NEG_X),
        Key::ArrowRight => Action::Arrow(DVec2::X),
        Key::ArrowUp => Action::Arrow(DVec2::Y),
        Key::ArrowDown => Action::Arrow(DVec2::NEG_Y),
        _ if repeat => return None,
        Key::Space | Key::P => Action::TogglePlay,
        Key::Home => Action::GoToStart,
        Key::End => Action::GoToEnd,
        Key::R => Action::Restart,
        Key::T => Action::ToggleTilting,
        Key::L => Action::ToggleTrails,
        Key::C => Action::FollowPointed,
        Key::F => Action::Fit,
        Key::G => Action::Take(Tool::Hand),
        Key::V => Action::Take(Tool::Select),
        Key::J => Action::Take(Tool::Hinge),
        Key::E => Action::Take(Tool::Eraser),
        Key::Enter => Action::Finish,
        Key::Delete | Key::Backspace => Action::Delete,
        Key::PageUp => Action::OpenNeighbour(-1),
        Key::PageDown => Action::OpenNeighbour(1),
        Key::F1 | Key::H => Action::ToggleHelp,
        Key::F3 => Action::ToggleOverlay,
        Key::F12 => Action::Screenshot,
        Key::M => Action::ToggleDock,
        Key::K => Action::ToggleShelf,
        Key::B => Action::ToggleGallery,
        Key::N => Action::NextImpact { of_focus: shift },
        Key::Escape => Action::Escape,
        _ => return None,
    })
}

/// Symbols and digits go by the character typed, since every keyboard layout puts them somewhere
/// else.
fn for_symbol(text: &str) -> Option<Action> {
    Some(match text {
        "." => Action::Step,
        "," => Action::StepBack,
        "[" => Action::ChangeSpeed(-1),
        "]" => Action::ChangeSpeed(1),
        "+" | "=" => Action::Zoom(ZOOM_STEP),
        "-" => Action::Zoom(ZOOM_STEP.recip()),
        "?" => Action::ToggleHelp,
        _ if text.parse::<u8>().is_err() => return None,
        digit => Action::Take(Tool::ALL.into_iter().find(|&tool| key_of(tool).name() == digit)?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_tool_is_taken_by_the_key_that_its_button_shows() {
        for tool in Tool::ALL {
            let key = key_of(tool);
            assert_eq!(
                for_key(key, false, false).or(for_symbol(key.name())),
                Some(Action::Take(tool))
            );
        }
    }
}
