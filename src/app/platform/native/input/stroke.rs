//! A press or a release of a key, and how the key gets its name.

use std::ops::RangeInclusive;

use egui::Key;
use macroquad::miniquad::KeyCode;

/// macOS reports its function and arrow keys as these characters.
const PRIVATE_USE: RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';
/// From Greek to the scripts of Asia. Before them come the Latin letters, and after them signs.
const OTHER_SCRIPTS: [RangeInclusive<char>; 2] = ['\u{370}'..='\u{1dff}', '\u{3040}'..='\u{d7ff}'];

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

impl Stroke {
    /// Names a key by the `character` that it has in the user's layout. One that has none, or a
    /// letter of another script, keeps the `usual` name that it has on a US keyboard.
    pub fn of(usual: Option<Key>, character: Option<char>) -> Self {
        let character = character.filter(|&it| is_text(it));
        let is_borrowed = character.is_some_and(|it| OTHER_SCRIPTS.iter().any(|s| s.contains(&it)));
        let key = match character {
            Some(character) if !is_borrowed => Key::from_name(&character.to_string()),
            _ => usual,
        };
        Self { key, is_borrowed, ..Self::default() }
    }
}

pub fn is_text(character: char) -> bool {
    !character.is_control() && !PRIVATE_USE.contains(&character)
}

/// The two libraries name most keys alike, apart from the prefixes of `Key1` and `KpEnter`.
pub fn usual_key(code: KeyCode) -> Option<Key> {
    match code {
        KeyCode::LeftShift => Some(Key::ShiftLeft),
        KeyCode::RightShift => Some(Key::ShiftRight),
        KeyCode::LeftBracket => Some(Key::OpenBracket),
        KeyCode::RightBracket => Some(Key::CloseBracket),
        KeyCode::Apostrophe => Some(Key::Quote),
        KeyCode::GraveAccent => Some(Key::Backtick),
        KeyCode::KpAdd => Some(Key::Plus),
        KeyCode::KpSubtract => Some(Key::Minus),
        _ => Key::from_name(format!("{code:?}").trim_start_matches("Key").trim_start_matches("Kp")),
    }
}
