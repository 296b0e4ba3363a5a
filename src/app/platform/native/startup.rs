//! Opening the window, or saying plainly why it cannot be opened.

use std::{panic, process};

use macroquad::conf::{Conf, UpdateTrigger};
use macroquad::miniquad::conf::{self as native, Icon, Platform};
use macroquad::texture::Image;

use super::Shell;
use super::desktop::Desktop;

/// The window's size at the start, in points.
const SIZE: [u16; 2] = [1280, 720];

/// Opens the window and runs `main` in it until it is closed.
pub fn open(main: impl AsyncFnOnce(Shell) + 'static) {
    // A panic is the only way in which macroquad reports that it could not open a window.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|panic| {
        let message = failure_message(panic.payload_as_str().unwrap_or_default());
        eprintln!("{message}");
        alert(&message);
        process::exit(1);
    }));

    let title = Desktop::first_title();
    macroquad::Window::from_config(config(title.clone()), async move {
        let shell = Shell::new(Desktop::connect(&title, SIZE));
        panic::set_hook(usual_hook);
        main(shell).await;
    });
}

/// Says why there will be no window, to somebody who has started Carom without a terminal.
#[cfg(not(target_os = "linux"))]
pub fn alert(message: &str) {
    if !Desktop::has_terminal() {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog.set_title("Carom").set_description(message).show();
    }
}

/// X11 has no dialog of its own to say it in.
#[cfg(target_os = "linux")]
pub fn alert(_message: &str) {}

fn failure_message(panic_message: &str) -> String {
    let cause = if panic_message.contains("XOpenDisplay") {
        "there is no display"
    } else {
        "there is no display with working OpenGL, or its libraries are missing"
    };
    format!(
        "cannot open a window: {cause}. \
         To simulate without one, use `carom run SCENE --time SECONDS`."
    )
}

fn config(title: String) -> Conf {
    let any_input = UpdateTrigger {
        key_down: true,
        mouse_down: true,
        mouse_up: true,
        mouse_motion: true,
        mouse_wheel: true,
        touch: true,
        specific_key: None,
    };
    let platform =
        Platform { blocking_event_loop: true, linux_wm_class: "carom", ..Platform::default() };
    let miniquad_conf = native::Conf {
        window_title: title,
        window_width: SIZE[0].into(),
        window_height: SIZE[1].into(),
        high_dpi: true,
        icon: icon(),
        platform,
        ..native::Conf::default()
    };
    Conf { miniquad_conf, update_on: Some(any_input), ..Conf::default() }
}

fn icon() -> Option<Icon> {
    fn pixels<const BYTES: usize>(png: &[u8]) -> Option<[u8; BYTES]> {
        Image::from_file_with_format(png, None).ok()?.bytes.try_into().ok()
    }
    Some(Icon {
        small: pixels(include_bytes!("../../../../assets/icon-16.png"))?,
        medium: pixels(include_bytes!("../../../../assets/icon-32.png"))?,
        big: pixels(include_bytes!("../../../../assets/icon-64.png"))?,
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_icons_have_the_right_sizes() {
        assert!(super::icon().is_some());
    }
}
