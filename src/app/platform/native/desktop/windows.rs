//! Reaches the window on Windows, by seeing its messages before macroquad does.

// All of Windows' own interface is `unsafe`. Its calls check the handles that they are given, so
// what has to be right is the pointers, and each of those is to a local value of the right size.
#![allow(unsafe_code)]

mod console;
mod frame;
mod keyboard;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::{process, ptr};

use macroquad::miniquad::window;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{ReleaseCapture, SetCapture};
use windows_sys::Win32::UI::Shell::{
    DefSubclassProc, DragFinish, DragQueryFileW, HDROP, SetWindowSubclass,
};
use windows_sys::Win32::UI::WindowsAndMessaging as system;

use crate::app::platform::native::input::{Stroke, Strokes};
use frame::Frame;
use keyboard::Keyboard;

#[cfg(target_arch = "aarch64")]
compile_error!(
    "macroquad's window takes no input on Windows for ARM. Build with \
     `--target x86_64-pc-windows-msvc`, which such a computer also runs."
);

/// Our own message, which asks for a frame.
const WAKE: u32 = system::WM_APP;
/// The bits of a mouse message that say that the left, the right or the middle button is down.
const ANY_BUTTON: WPARAM = 0x13;

thread_local! {
    static INBOX: RefCell<Inbox> = RefCell::default();
}

/// What the messages have brought since the last frame.
#[derive(Default)]
struct Inbox {
    keyboard: Keyboard,
    strokes: VecDeque<Stroke>,
    dropped: Option<PathBuf>,
}

pub struct Desktop {
    window: HWND,
    frame: Frame,
    /// Whether the messages reach us. If not, that costs only the conveniences.
    is_listening: bool,
}

impl Desktop {
    /// A title that no other window has. macroquad keeps the window's handle to itself, so this
    /// is what the window is found by.
    pub fn first_title() -> String {
        format!("Carom ({})", process::id())
    }

    /// Finds the window called `title`, and makes it `size` points large.
    pub fn connect(title: &str, size: [u16; 2]) -> Self {
        console::close_if_ours();
        // An input method would take the letter keys for the start of a word.
        window::set_ime_enabled(false);
        // SAFETY: The title ends in a zero, and `listen` lasts as long as the program.
        let window = unsafe { system::FindWindowW(ptr::null(), wide(title).as_ptr()) };
        let is_listening = unsafe { SetWindowSubclass(window, Some(listen), 0, 0) } != 0;
        let frame = Frame::of(window);
        frame.resize(size.map(|points| (f32::from(points) * window::dpi_scale()) as i32));
        Self { window, frame, is_listening }
    }

    /// Whether anybody would see what the program prints as it ends.
    pub fn has_terminal() -> bool {
        console::keeps_errors()
    }

    pub fn set_title(&self, title: &str) {
        // SAFETY: The title ends in a zero.
        unsafe { system::SetWindowTextW(self.window, wide(title).as_ptr()) };
    }

    pub fn set_fullscreen(&mut self, on: bool) {
        self.frame.set_fullscreen(on);
    }

    pub fn strokes(&self) -> Option<Strokes> {
        let next = || INBOX.with_borrow_mut(|inbox| inbox.strokes.pop_front());
        self.is_listening.then(|| Box::new(next) as Strokes)
    }

    pub fn can_wake(&self) -> bool {
        self.is_listening
    }

    /// A function that any thread may call to have a frame drawn.
    pub fn waker(&self) -> impl Fn() + Send + Sync + use<> {
        // A handle is a mere number, though its type is that of a pointer.
        let number = self.window.addr();
        move || wake(ptr::without_provenance_mut(number))
    }

    pub fn take_dropped_file(&mut self) -> Option<PathBuf> {
        INBOX.with_borrow_mut(|inbox| inbox.dropped.take())
    }

    /// A touchpad's gestures arrive as turns of the wheel.
    pub fn take_gestures(&mut self) -> Vec<egui::Event> {
        Vec::new()
    }
}

/// Gets each of the window's messages, and passes most of them on to macroquad.
unsafe extern "system" fn listen(
    window: HWND,
    message: u32,
    word: WPARAM,
    long: LPARAM,
    _subclass: usize,
    _data: usize,
) -> LRESULT {
    // SAFETY: A message is passed on as it came, or else is one of a key, which holds no pointer.
    let pass_on = |message, word, long| unsafe { DefSubclassProc(window, message, word, long) };
    // A stroke is due when macroquad reports a key, which keeps it in order with the mouse.
    let queue = |stroke| INBOX.with_borrow_mut(|inbox| inbox.strokes.push_back(stroke));
    let queue_alone = |stroke| {
        queue(stroke);
        pass_on(system::WM_KEYDOWN, 0, 0);
    };
    match message {
        WAKE => window::schedule_update(),
        system::WM_KEYDOWN | system::WM_SYSKEYDOWN => queue(keyboard::stroke(word, long, true)),
        system::WM_KEYUP | system::WM_SYSKEYUP => {
            keyboard::silent_release(word, long).into_iter().for_each(queue_alone);
            queue(keyboard::stroke(word, long, false));
            wake(window);
        }
        system::WM_CHAR => {
            let text = INBOX.with_borrow_mut(|inbox| inbox.keyboard.text(word as u16));
            queue_alone(Stroke { text, ..Stroke::default() });
            return 0;
        }
        // Only a window that has captured the mouse hears of a drag that goes on outside it.
        system::WM_LBUTTONDOWN | system::WM_RBUTTONDOWN | system::WM_MBUTTONDOWN => {
            // SAFETY: It takes no pointer.
            unsafe { SetCapture(window) };
        }
        system::WM_LBUTTONUP | system::WM_RBUTTONUP | system::WM_MBUTTONUP
            if word & ANY_BUTTON == 0 =>
        {
            // SAFETY: It takes no pointer.
            unsafe { ReleaseCapture() };
        }
        // macroquad would read all that is dropped, and panic if that is a folder.
        system::WM_DROPFILES => {
            let path = take_first_path(word as HDROP);
            INBOX.with_borrow_mut(|inbox| inbox.dropped = path);
            wake(window);
            return 0;
        }
        // macroquad takes note of these, but draws no frame for them.
        system::WM_CLOSE | system::WM_ACTIVATE | system::WM_SIZE | system::WM_PAINT => wake(window),
        _ => {}
    }
    pass_on(message, word, long)
}

/// Only a message that is posted ends macroquad's wait.
fn wake(window: HWND) {
    // SAFETY: The message holds no pointer. Once the window is gone, it merely fails.
    unsafe { system::PostMessageW(window, WAKE, 0, 0) };
}

fn take_first_path(files: HDROP) -> Option<PathBuf> {
    // SAFETY: The first call says how much room the second needs, but for the zero at its end.
    unsafe {
        let length = DragQueryFileW(files, 0, ptr::null_mut(), 0);
        let mut path = vec![0; length as usize + 1];
        DragQueryFileW(files, 0, path.as_mut_ptr(), length + 1);
        DragFinish(files);
        (length > 0).then(|| OsString::from_wide(&path[..length as usize]).into())
    }
}

fn wide(text: &str) -> Vec<u16> {
    text.encode_utf16().chain([0]).collect()
}
