//! Keyboards that are not American, and a clipboard that does not answer.

use glam::dvec2;

use crate::desk::{Desk, SIDEBAR};
use crate::screenshot::Screenshot;
use crate::{GREEN, PLAYER, PLAYGROUND, ball_is, plain_scene, player_is};

// X11's numbers for keys, named by what a US keyboard has there. They stand for real presses,
// whatever the layout makes of them.
const EQUALS: &str = "21";
const E: &str = "26";
const O: &str = "32";
const RIGHT_BRACKET: &str = "35";
const S: &str = "39";
const D: &str = "40";
const PERIOD: &str = "60";
const KEYPAD_HOME: &str = "79";
const KEYPAD_MINUS: &str = "82";
const KEYPAD_PLUS: &str = "86";

const FALLING: &str = r##"(name: "Fall", world: (bounce: 0, walls: (min: (0, 0), max: (16, 9))),
    balls: [(pos: (8, 7.5), radius: 0.4, color: "#00ff00")])"##;

fn ball_width(screen: &Screenshot) -> f64 {
    screen.blob(GREEN).map_or(0.0, |ball| ball.width)
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn tools_and_shortcuts_work_while_the_keys_type_cyrillic() {
    for layouts in ["ru,us", "ru"] {
        let desk = Desk::open(Some(FALLING));
        desk.set_layouts(layouts);
        desk.wait_until("the ball lies on the floor", ball_is(|at| at.y > 570.0));
        desk.press("Home");
        desk.wait_until("the ball is back", ball_is(|at| at.y < 200.0));
        let start = desk.find(GREEN).center;
        desk.press_at_once(&[PERIOD; 20]);
        desk.wait_until("the ball has been stepped down", ball_is(|at| at.y > start.y + 25.0));

        desk.press(E);
        desk.click(desk.find(GREEN).center);
        desk.wait_until("the ball is erased", |screen| screen.blob(GREEN).is_none());
        desk.press(&format!("ctrl+{S}"));
        desk.wait_for_title("Fall");
        desk.press(&format!("ctrl+{O}"));
        desk.wait_for_dialog();
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_player_runs_while_a_cyrillic_key_is_held_and_no_longer() {
    let desk = Desk::open(Some(PLAYGROUND));
    desk.set_layouts("ru,us");
    let start = desk.find(PLAYER).center;
    desk.hold_key(D);
    desk.wait_until("the player is at the right wall", player_is(|at| at.x > start.x + 425.0));
    desk.release_key(D);
    // Both keys together would leave it standing.
    desk.hold_key("Left");
    desk.wait_until("the player has run left", player_is(|at| at.x < start.x + 350.0));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_dead_key_puts_its_accent_on_the_next_letter() {
    let desk = Desk::open(Some(&plain_scene("Accents")));
    desk.set_layouts("de");
    desk.press("ctrl+shift+s");
    desk.wait_for_dialog();
    desk.press("ctrl+a");
    for key in ["c", "a", "f", EQUALS, E, &format!("shift+{EQUALS}"), "shift+a", "Return"] {
        desk.press(key);
    }
    desk.wait_for_text("caféÀ.ron", "Accents");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn plus_minus_and_home_work_on_a_german_keyboard_and_on_its_keypad() {
    let desk = Desk::open(Some(FALLING));
    desk.set_layouts("de");
    desk.wait_until("the ball lies on the floor", ball_is(|at| at.y > 570.0));
    desk.press(KEYPAD_HOME);
    desk.wait_until("the ball is back", ball_is(|at| at.y < 200.0));

    let usual = desk.find(GREEN).width;
    for plus in [RIGHT_BRACKET, KEYPAD_PLUS] {
        desk.press(plus);
        desk.wait_until("the view is closer", |screen| ball_width(screen) > 1.2 * usual);
        desk.press(KEYPAD_MINUS);
        desk.wait_until("it is as before", |screen| (ball_width(screen) - usual).abs() <= 1.0);
    }
    let (panel, beside) = (desk.screenshot().pixel(SIDEBAR), dvec2(985.0, 300.0));
    for plus in [RIGHT_BRACKET, KEYPAD_PLUS] {
        desk.press(&format!("ctrl+{plus}"));
        desk.wait_until("the sidebar is wider", |screen| screen.pixel(beside) == panel);
        desk.press(&format!("ctrl+{KEYPAD_MINUS}"));
        desk.wait_until("it is as before", |screen| screen.pixel(beside) != panel);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_paste_from_a_program_that_has_frozen_is_given_up() {
    let desk = Desk::open(Some(&plain_scene("Paste")));
    let asked = desk.own_clipboard_in_silence();
    desk.press("ctrl+v");
    desk.press("ctrl+o");
    desk.wait_for_dialog();
    // arboard asks for one format after another, and would have gone through all six by itself.
    assert!((1..6).contains(&asked()), "the window waited for every format");
}
