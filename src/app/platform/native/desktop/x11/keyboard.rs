//! Reads the keys as the user's layout means them.
//!
//! macroquad names a key by the first layout alone, knows only the symbols of a US keyboard, and
//! says nothing of dead keys. So a connection of our own listens to the same key events, and
//! macroquad's only say when each is due, which keeps them in order with the mouse.

use std::collections::HashMap;

use egui::Key;
use kbvm::lookup::LookupTable;
use kbvm::xkb::Context;
use kbvm::xkb::compose::{self, ComposeTable, FeedResult};
use kbvm::xkb::x11::KbvmX11Ext as _;
use kbvm::{GroupIndex, Keycode, Keysym, ModifierMask, evdev, syms};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xkb::{self, ConnectionExt as _, EventType, MapPart, PerClientFlag};
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt as _, EventMask, KeyPressEvent, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::Result;
use crate::app::platform::native::input::Stroke;

/// X11 holds so many layouts at once.
const MOST_LAYOUTS: u32 = 4;
/// The first key of each row of letters, and what a US keyboard has from there on.
const US_ROWS: [(Keycode, &str); 3] =
    [(evdev::Q, "qwertyuiop[]"), (evdev::A, "asdfghjkl;'"), (evdev::Z, "zxcvbnm,.")];

pub struct Keyboard {
    x: RustConnection,
    /// `None` when the user has changed them, until the next key.
    layouts: Option<LookupTable>,
    /// What dead keys and the Compose key make, and how far the user has got with one.
    composer: Option<(ComposeTable, compose::State)>,
    /// A key is released under the name that it was pressed by, whatever has changed since.
    held: HashMap<u8, Key>,
}

impl Keyboard {
    pub fn listen(window: Window) -> Result<Self> {
        let (x, _) = x11rb::connect(None)?;
        x.setup_xkb_extension()?;
        let (core, none) = (xkb::ID::USE_CORE_KBD.into(), xkb::BoolCtrl::default());
        // As macroquad has it: a key that repeats is not released in between.
        let repeat = PerClientFlag::DETECTABLE_AUTO_REPEAT;
        x.xkb_per_client_flags(core, repeat, repeat, none, none, none)?.reply()?;
        let changes = EventType::NEW_KEYBOARD_NOTIFY | EventType::MAP_NOTIFY;
        let parts = MapPart::KEY_TYPES | MapPart::KEY_SYMS;
        x.xkb_select_events(core, EventType::default(), changes, parts, parts, &<_>::default())?;
        let keys = EventMask::KEY_PRESS | EventMask::KEY_RELEASE;
        x.change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(keys))?
            .check()?;
        let table = Context::default().compose_table_builder().build(Vec::new());
        let composer = table.map(|table| {
            let state = table.create_state();
            (table, state)
        });
        Ok(Self { layouts: Some(read_layouts(&x)?), x, composer, held: HashMap::new() })
    }

    /// To be called once for each of macroquad's key events. `None` if it is not the user's.
    pub fn next_stroke(&mut self) -> Option<Stroke> {
        loop {
            // The server may have written to macroquad, and not yet to us.
            let waiting = || self.x.poll_for_event().ok()?;
            match waiting().or_else(|| self.x.sync().ok().and_then(|()| waiting()))? {
                Event::KeyPress(event) if super::is_wake(&self.x, &event) => return None,
                Event::KeyPress(event) => return self.press(&event),
                Event::KeyRelease(event) => {
                    return Some(Stroke { key: self.held.remove(&event.detail), ..<_>::default() });
                }
                Event::XkbNewKeyboardNotify(_) | Event::XkbMapNotify(_) => self.layouts = None,
                _ => {}
            }
        }
    }

    fn press(&mut self, event: &KeyPressEvent) -> Option<Stroke> {
        self.layouts = self.layouts.take().or_else(|| read_layouts(&self.x).ok());
        let layouts = self.layouts.as_ref()?;
        // XKB packs the modifiers into the low byte, and the layout into bits 13 and 14.
        let state = u32::from(event.state);
        let (modifiers, layout) = (ModifierMask(state & 0xff), state >> 13 & 3);
        let code = Keycode::from_x11(event.detail.into());
        let typed = symbol(layouts, layout, modifiers, code);

        let is_chord = modifiers.contains(ModifierMask::CONTROL);
        let is_latin = |layout| symbol(layouts, layout, ModifierMask::NONE, evdev::S).0 < 0x100;
        let own = || key_of(symbol(layouts, layout, ModifierMask::NONE, code));
        let key = if is_latin(layout) || typed.is_keypad() {
            // Shift changes a key only on the keypad, or where a chord's `+` or digit needs it.
            key_of(typed).filter(|_| is_chord || typed.is_keypad()).or_else(own)
        } else if let Some(latin) = (0..MOST_LAYOUTS).find(|&other| is_latin(other)) {
            key_of(symbol(layouts, latin, ModifierMask::NONE, code))
        } else {
            us_key(code).or_else(own)
        };
        let key = key.map(|key| *self.held.entry(event.detail).or_insert(key));
        let is_borrowed = !is_latin(layout) && typed.char().is_some_and(|it| !it.is_ascii());
        Some(Stroke { key, pressed: true, is_borrowed, text: self.compose(typed) })
    }

    /// What a symbol types, after those before it.
    fn compose(&mut self, symbol: Keysym) -> String {
        let text = |symbol: Keysym| symbol.char().map(String::from);
        match self.composer.as_mut().and_then(|(table, state)| table.feed(state, symbol)) {
            Some(FeedResult::Pending) => None,
            Some(FeedResult::Composed { string, keysym }) => {
                keysym.and_then(text).or(string.map(String::from))
            }
            Some(FeedResult::Aborted) | None => text(symbol),
        }
        .unwrap_or_default()
    }
}

fn read_layouts(x: &RustConnection) -> Result<LookupTable> {
    Ok(x.get_xkb_keymap(x.get_xkb_core_device_id()?)?.to_builder().build_lookup_table())
}

fn symbol(layouts: &LookupTable, layout: u32, modifiers: ModifierMask, code: Keycode) -> Keysym {
    let lookup = layouts.lookup(GroupIndex(layout), modifiers, code);
    let first = lookup.with_ctrl_fallback(false).into_iter().next();
    first.map_or(syms::NoSymbol, |it| it.keysym())
}

fn us_key(code: Keycode) -> Option<Key> {
    US_ROWS.into_iter().find_map(|(first, row)| {
        let place = code.raw().checked_sub(first.raw())? as usize;
        Key::from_name(row.get(place..=place)?)
    })
}

fn key_of(symbol: Keysym) -> Option<Key> {
    let printed = symbol.char().filter(|it| it.is_ascii_graphic()).map(String::from);
    let name = printed.as_deref().or(symbol.name())?;
    Key::from_name(match name.trim_start_matches("KP_") {
        "space" => "Space",
        "BackSpace" => "Backspace",
        "ISO_Left_Tab" => "Tab",
        "Prior" | "Page_Up" => "PageUp",
        "Next" | "Page_Down" => "PageDown",
        "Shift_L" => "ShiftLeft",
        "Shift_R" => "ShiftRight",
        name => name,
    })
}
