//! Reaches the window on macOS, through AppKit.

// A few of AppKit's calls take or give pointers.
#![allow(unsafe_code)]

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::ptr::{self, NonNull};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use block2::RcBlock;
use dispatch2::DispatchQueue;
use egui::{Event, MouseWheelSource, MouseWheelUnit, TouchPhase, vec2};
use macroquad::input::{get_dropped_files, is_quit_requested};
use macroquad::miniquad::window;
use objc2::rc::Retained;
use objc2::{MainThreadMarker, sel};
use objc2_app_kit::{
    NSApplication, NSEvent, NSEventMask, NSEventModifierFlags, NSEventType, NSView, NSWindow,
};
use objc2_foundation::{NSPoint, NSString};

use crate::app::platform::native::input::Strokes;

/// The longest that a dropped file, or Quit in a menu, may go unnoticed in an idle window.
const LOOKOUT_INTERVAL: Duration = Duration::from_millis(50);

pub struct Desktop {
    window: Option<Retained<NSWindow>>,
    drops: Receiver<PathBuf>,
    gestures: Receiver<Event>,
}

impl Desktop {
    pub fn first_title() -> String {
        "Carom".into()
    }

    /// macroquad has already taken the size as points.
    pub fn connect(_title: &str, _size: [u16; 2]) -> Self {
        // SAFETY: macroquad's view is an `NSView`, and lasts as long as the program.
        let view = unsafe { window::apple_view().cast::<NSView>().as_ref() };
        let window = view.and_then(NSView::window);
        let ((drop_outbox, drops), (gesture_outbox, gestures)) = (mpsc::channel(), mpsc::channel());
        if let Some(window) = &window {
            listen(window.windowNumber(), gesture_outbox);
        }
        thread::spawn(move || keep_lookout(&drop_outbox));
        keep_pace_with_the_display();
        complete_the_menu();
        Self { window, drops, gestures }
    }

    /// Whether anybody would see what the program prints as it ends.
    pub fn has_terminal() -> bool {
        io::stderr().is_terminal()
    }

    pub fn set_title(&self, title: &str) {
        if let Some(window) = &self.window {
            window.setTitle(&NSString::from_str(title));
        }
    }

    pub fn set_fullscreen(&mut self, on: bool) {
        window::set_fullscreen(on);
    }

    /// A key is named by the character that macroquad reports with it.
    pub fn strokes(&self) -> Option<Strokes> {
        None
    }

    pub fn can_wake(&self) -> bool {
        true
    }

    /// A function that any thread may call to have a frame drawn.
    pub fn waker(&self) -> impl Fn() + Send + Sync + use<> {
        || DispatchQueue::main().exec_async(wake)
    }

    pub fn take_dropped_file(&mut self) -> Option<PathBuf> {
        self.drops.try_recv().ok().or_else(dropped_file)
    }

    /// Scrolling and pinching.
    pub fn take_gestures(&mut self) -> Vec<Event> {
        self.gestures.try_iter().collect()
    }
}

/// Takes the scrolling and the pinches that are meant for the window with this number. macroquad
/// knows no pinch, and does not say whether it has scrolled by points or by lines.
fn listen(window_number: isize, gestures: Sender<Event>) {
    let monitor = RcBlock::new(move |pointer: NonNull<NSEvent>| {
        // SAFETY: AppKit lends the event for this call.
        let event = unsafe { pointer.as_ref() };
        // macroquad would draw no frame for the release of a key, or for the close button.
        window::schedule_update();
        match gesture(event).filter(|_| event.windowNumber() == window_number) {
            Some(gesture) => {
                gestures.send(gesture).ok();
                ptr::null_mut()
            }
            None => pointer.as_ptr(),
        }
    });
    let kinds = NSEventMask::ScrollWheel
        | NSEventMask::Magnify
        | NSEventMask::KeyDown
        | NSEventMask::KeyUp
        | NSEventMask::FlagsChanged
        | NSEventMask::LeftMouseDown;
    // SAFETY: The monitor returns the event that it was given, or none. It is never removed.
    std::mem::forget(unsafe {
        NSEvent::addLocalMonitorForEventsMatchingMask_handler(kinds, &monitor)
    });
}

fn gesture(event: &NSEvent) -> Option<Event> {
    match event.r#type() {
        NSEventType::Magnify => Some(Event::Zoom((event.magnification() as f32).exp())),
        NSEventType::ScrollWheel => Some(Event::MouseWheel {
            unit: match event.hasPreciseScrollingDeltas() {
                true => MouseWheelUnit::Point,
                false => MouseWheelUnit::Line,
            },
            delta: vec2(event.scrollingDeltaX() as f32, event.scrollingDeltaY() as f32),
            phase: TouchPhase::Move,
            source: MouseWheelSource::Unknown,
            modifiers: egui::Modifiers::NONE,
        }),
        _ => None,
    }
}

/// macroquad takes note of a drop and of a wish to quit, but draws no frame for them.
fn keep_lookout(drops: &Sender<PathBuf>) {
    loop {
        thread::sleep(LOOKOUT_INTERVAL);
        DispatchQueue::main().exec_sync(|| {
            let has_dropped = dropped_file().is_some_and(|path| drops.send(path).is_ok());
            if has_dropped || is_quit_requested() {
                wake();
            }
        });
    }
}

fn dropped_file() -> Option<PathBuf> {
    get_dropped_files().into_iter().find_map(|file| file.path)
}

/// On the main thread. macroquad sleeps until there is an event, so this sends it an empty one.
fn wake() {
    window::schedule_update();
    let (kind, keys) = (NSEventType::ApplicationDefined, NSEventModifierFlags::empty());
    let event = NSEvent::otherEventWithType_location_modifierFlags_timestamp_windowNumber_context_subtype_data1_data2(
        kind, NSPoint::ZERO, keys, 0.0, 0, None, 0, 0, 0,
    );
    if let Some((application, event)) = application().zip(event) {
        application.postEvent_atStart(&event, false);
    }
}

/// macroquad turns vsync off, and has nothing in its place for a window that may go idle.
#[allow(deprecated, reason = "so is all of OpenGL on macOS")]
fn keep_pace_with_the_display() {
    use objc2_app_kit::{NSOpenGLContext, NSOpenGLContextParameter};
    if let Some(context) = NSOpenGLContext::currentContext() {
        let interval = NSOpenGLContextParameter::SwapInterval;
        // SAFETY: This parameter is a single number.
        unsafe { context.setValues_forParameter(NonNull::from(&1), interval) };
    }
}

/// The keys that work in every Mac program come from its menu, and macroquad's has only Quit.
fn complete_the_menu() -> Option<()> {
    let menu = application()?.mainMenu()?.itemAtIndex(0)?.submenu()?;
    let items = [
        ("Hide Carom", sel!(hide:), "h"),
        ("Minimize", sel!(performMiniaturize:), "m"),
        ("Close", sel!(performClose:), "w"),
    ];
    for (place, (title, action, key)) in (0..).zip(items) {
        let [title, key] = [title, key].map(NSString::from_str);
        // SAFETY: These are AppKit's own actions, of an application and of a window.
        unsafe {
            menu.insertItemWithTitle_action_keyEquivalent_atIndex(&title, Some(action), &key, place)
        };
    }
    Some(())
}

/// `None` off the main thread.
fn application() -> Option<Retained<NSApplication>> {
    MainThreadMarker::new().map(NSApplication::sharedApplication)
}
