//! Feeds in what macroquad reports on Windows and macOS. These run on any system.

use super::*;

const NONE: KeyMods = KeyMods { shift: false, ctrl: false, alt: false, logo: false };
const CTRL: KeyMods = KeyMods { ctrl: true, ..NONE };
const CMD: KeyMods = KeyMods { logo: true, ..NONE };

fn on(system: OperatingSystem) -> Input {
    Input::on(system, None, 0)
}

/// The events of a press of the key in the place `code`, which types `character`.
fn press(input: &mut Input, code: KeyCode, character: char, keys: KeyMods) -> Vec<Event> {
    input.key_down_event(code, keys, false);
    input.char_event(character, keys, false);
    input.backlog.drain(..).filter(|it| !matches!(it, Event::ModifiersChanged(_))).collect()
}

fn key(key: Key, pressed: bool, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }
}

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
        assert_eq!(usual_key(code), Some(key));
    }
}

#[test]
fn a_french_a_selects_all_and_is_released_as_an_a() {
    let (mut mac, cmd) = (on(OperatingSystem::Mac), Modifiers::MAC_CMD | Modifiers::COMMAND);
    assert_eq!(press(&mut mac, KeyCode::Q, 'a', CMD), [key(Key::A, true, cmd)]);
    mac.key_up_event(KeyCode::Q, CMD);
    assert_eq!(mac.backlog, [key(Key::A, false, cmd)]);
}

#[test]
fn copying_follows_the_layout_too() {
    // These are two of Dvorak's keys.
    let (mut mac, cmd) = (on(OperatingSystem::Mac), Modifiers::MAC_CMD | Modifiers::COMMAND);
    assert_eq!(press(&mut mac, KeyCode::I, 'c', CMD), [Event::Copy]);
    assert_eq!(press(&mut mac, KeyCode::C, 'j', CMD), [key(Key::J, true, cmd)]);
}

#[test]
fn only_a_letter_of_another_script_borrows_its_keys_name() {
    let mut mac = on(OperatingSystem::Mac);
    let russian = press(&mut mac, KeyCode::LeftBracket, 'х', NONE);
    assert!(matches!(russian[0], Event::Key { physical_key: Some(Key::OpenBracket), .. }));
    mac.key_up_event(KeyCode::LeftBracket, NONE);
    mac.backlog.clear();
    assert_eq!(press(&mut mac, KeyCode::LeftBracket, 'ü', NONE), [Event::Text("ü".into())]);
    let arrow = press(&mut mac, KeyCode::Left, '\u{f702}', NONE);
    assert_eq!(arrow, [key(Key::ArrowLeft, true, Modifiers::NONE)]);
}

#[test]
fn alt_gr_types_and_is_no_shortcut() {
    let mut windows = on(OperatingSystem::Windows);
    let events = press(&mut windows, KeyCode::Q, '@', KeyMods { alt: true, ..CTRL });
    assert_eq!(
        (events.last(), windows.modifiers),
        (Some(&Event::Text("@".into())), Modifiers::ALT)
    );
}

#[test]
fn a_click_with_ctrl_is_a_right_click_on_a_mac_alone() {
    for (system, expected) in [
        (OperatingSystem::Mac, PointerButton::Secondary),
        (OperatingSystem::Windows, PointerButton::Primary),
    ] {
        let mut input = on(system);
        input.key_down_event(KeyCode::LeftControl, CTRL, false);
        input.mouse_button_down_event(MouseButton::Left, 0.0, 0.0);
        assert_eq!(input.held, [expected]);
        input.key_up_event(KeyCode::LeftControl, NONE);
        input.mouse_button_up_event(MouseButton::Left, 0.0, 0.0);
        assert_eq!(input.held, []);
    }
}

#[test]
fn a_notch_to_the_right_and_up_is_the_same_on_windows_and_x11() {
    let (mut windows, mut x11) = (on(OperatingSystem::Windows), on(OperatingSystem::Nix));
    windows.mouse_wheel_event(120.0, 120.0);
    x11.mouse_wheel_event(-1.0, 1.0);
    assert_eq!(windows.backlog, x11.backlog);
}

#[test]
fn a_minimised_window_keeps_its_size() {
    let mut windows = on(OperatingSystem::Windows);
    windows.set_size(Vec2::new(1280.0, 720.0));
    windows.set_size(Vec2::ONE);
    assert_eq!(windows.size, Vec2::new(1280.0, 720.0));
}
