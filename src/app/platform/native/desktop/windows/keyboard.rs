//! Reads the keys as the user's layout means them. macroquad names a key by its place on a US
//! keyboard, where a French one's A is Q.

use egui::Key;
use windows_sys::Win32::Foundation::{LPARAM, WPARAM};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{self as keys, VIRTUAL_KEY};

use crate::app::platform::native::input::Stroke;

/// The place of the right Shift key, which has the same code as the left one.
const RIGHT_SHIFT: u8 = 0x36;

/// Puts text together from the units of UTF-16 that Windows sends one by one.
#[derive(Default)]
pub struct Keyboard {
    first_half: Option<u16>,
}

impl Keyboard {
    pub fn text(&mut self, unit: u16) -> String {
        let units = self.first_half.take().into_iter().chain([unit]);
        let text: String = char::decode_utf16(units).flatten().collect();
        self.first_half = text.is_empty().then_some(unit);
        text
    }
}

/// What the two numbers of a key's message stand for. Its text follows in messages of its own.
pub fn stroke(code: WPARAM, details: LPARAM, pressed: bool) -> Stroke {
    let code = code as VIRTUAL_KEY;
    let usual = usual_key(code, is_right_shift(details));
    // SAFETY: It takes no pointer. The bits that are cut off say whether it is a dead key.
    let engraved = unsafe { keys::MapVirtualKeyW(code.into(), keys::MAPVK_VK_TO_CHAR) } as u16;
    let Stroke { key, is_borrowed, .. } = Stroke::of(usual, char::from_u32(engraved.into()));
    // A French keyboard's digits need Shift, but its Ctrl+0 should not.
    let digit = usual.filter(|_| (keys::VK_0..=keys::VK_9).contains(&code));
    Stroke { key: key.or(digit), pressed, is_borrowed, text: String::new() }
}

/// When both Shift keys are down, only the release of the last is reported. This is the other's.
pub fn silent_release(code: WPARAM, details: LPARAM) -> Option<Stroke> {
    let other = usual_key(keys::VK_SHIFT, !is_right_shift(details));
    (code == WPARAM::from(keys::VK_SHIFT)).then(|| Stroke { key: other, ..Stroke::default() })
}

fn is_right_shift(details: LPARAM) -> bool {
    (details >> 16) as u8 == RIGHT_SHIFT
}

/// What a code is on a US keyboard. The codes of letters follow any layout that has them.
fn usual_key(code: VIRTUAL_KEY, is_right_shift: bool) -> Option<Key> {
    Some(match code {
        keys::VK_0..=keys::VK_9 | keys::VK_A..=keys::VK_Z => {
            Key::from_name(&char::from(code as u8).to_string())?
        }
        keys::VK_F1..=keys::VK_F24 => Key::from_name(&format!("F{}", code - keys::VK_F1 + 1))?,
        keys::VK_SHIFT if is_right_shift => Key::ShiftRight,
        keys::VK_SHIFT => Key::ShiftLeft,
        keys::VK_BACK => Key::Backspace,
        keys::VK_TAB => Key::Tab,
        keys::VK_RETURN => Key::Enter,
        keys::VK_ESCAPE => Key::Escape,
        keys::VK_SPACE => Key::Space,
        keys::VK_PRIOR => Key::PageUp,
        keys::VK_NEXT => Key::PageDown,
        keys::VK_END => Key::End,
        keys::VK_HOME => Key::Home,
        keys::VK_LEFT => Key::ArrowLeft,
        keys::VK_UP => Key::ArrowUp,
        keys::VK_RIGHT => Key::ArrowRight,
        keys::VK_DOWN => Key::ArrowDown,
        keys::VK_INSERT => Key::Insert,
        keys::VK_DELETE => Key::Delete,
        keys::VK_OEM_PLUS => Key::Equals,
        keys::VK_OEM_MINUS => Key::Minus,
        keys::VK_OEM_COMMA => Key::Comma,
        keys::VK_OEM_PERIOD => Key::Period,
        keys::VK_OEM_4 => Key::OpenBracket,
        keys::VK_OEM_6 => Key::CloseBracket,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_in_two_halves_is_typed_once_it_is_whole() {
        let mut keyboard = Keyboard::default();
        let typed: Vec<_> = "é🎱a".encode_utf16().map(|unit| keyboard.text(unit)).collect();
        assert_eq!(typed, ["é", "", "🎱", "a"]);
    }
}
