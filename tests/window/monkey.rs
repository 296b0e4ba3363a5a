//! A stream of random clicks, drags and keys. `MONKEY_DEEDS=20000` makes it a long one.

use glam::{DVec2, dvec2};
use oorandom::Rand64;

use crate::desk::{Desk, FILE_MENU};

/// None of them saves, quits or opens a file.
const KEYS: &str = "g v v v e 0 0 1 2 3 4 5 6 7 8 9 space space Home End r t l c f m n shift+n comma period \
    bracketleft bracketright plus minus Left Up Delete ctrl+z ctrl+y ctrl+a ctrl+c ctrl+v ctrl+d F3 Tab";
/// Below the toolbar, whose menu has Quit.
const REACH: [DVec2; 2] = [dvec2(0.0, 48.0), dvec2(1279.0, 719.0)];
/// A dialog is closed before a click could go far in it.
const DEEDS_BETWEEN_ESCAPES: u32 = 3;
/// The scene is emptied for each reading of the memory, which would otherwise grow with the scene.
const DEEDS_BETWEEN_READINGS: u32 = 500;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn random_input_never_ends_the_program() {
    let number = |name| std::env::var(name).ok().and_then(|text| text.parse::<u32>().ok());
    let mut desk = Desk::open(Some(include_str!("../fixtures/every-field.ron")));
    let keys: Vec<_> = KEYS.split_whitespace().collect();
    let mut random = Rand64::new(number("MONKEY_SEED").unwrap_or(1).into());
    for deed in 1..=number("MONKEY_DEEDS").unwrap_or(150) {
        let [from, to] = [(); 2].map(|()| {
            REACH[0] + (REACH[1] - REACH[0]) * dvec2(random.rand_float(), random.rand_float())
        });
        match random.rand_range(0..10) {
            0..4 => desk.press(keys[random.rand_range(0..keys.len() as u64) as usize]),
            4..6 => desk.drag(from, to),
            6 => desk.right_click(from),
            _ => desk.click(from),
        }
        if deed % DEEDS_BETWEEN_ESCAPES == 0 {
            desk.press("Escape");
        }
        assert!(desk.is_running(), "it ended at deed {deed}");
        if deed % DEEDS_BETWEEN_READINGS == 0 {
            for key in ["Escape", "Escape", "v", "ctrl+a", "Delete"] {
                desk.press(key);
            }
            println!("deed {deed}: {}", desk.memory());
        }
    }
    desk.press("Escape");
    let before = desk.screenshot();
    desk.press("ctrl+o");
    desk.wait_until("it still answers", |screen| {
        screen.pixel(FILE_MENU) != before.pixel(FILE_MENU)
    });
}
