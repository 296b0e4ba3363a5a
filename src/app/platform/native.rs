//! A window on a desktop: its events, its clipboard, and no more frames than are needed.

mod desktop;
mod input;
mod startup;

use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use egui::{Event, FullOutput, OutputCommand, RawInput, ViewportCommand, ViewportId};
use macroquad::miniquad::{CursorIcon, window};

use crate::host::clipboard::{self, Clipboard};
use crate::host::clock::Instant;
use desktop::Desktop;
use input::Input;
pub use startup::{alert, open};

/// Caps the frame rate where there is no vsync, and is just too short to fight with it at 60 Hz.
const SHORTEST_FRAME: Duration = Duration::from_millis(16);
/// The time between idle frames where no other thread can wake the window.
const IDLE_FRAME: Duration = Duration::from_millis(100);

pub struct Shell {
    input: Input,
    clipboard: Clipboard,
    desktop: Desktop,
    cursor: CursorIcon,
    frame_started: Instant,
    /// Whether another frame is needed even if the user does nothing.
    animating: bool,
}

impl Shell {
    fn new(desktop: Desktop) -> Self {
        // The interface decides, since there may be unsaved work.
        macroquad::input::prevent_quit();
        Self {
            input: Input::new(desktop.strokes()),
            clipboard: Clipboard::connect(),
            desktop,
            cursor: CursorIcon::Default,
            frame_started: Instant::now(),
            animating: true,
        }
    }

    /// Lets other threads get a frame drawn with `request_repaint`.
    pub fn serve(&self, egui: &egui::Context) {
        let (wake, ui_thread) = (self.desktop.waker(), thread::current().id());
        egui.set_request_repaint_callback(move |_| {
            if thread::current().id() != ui_thread {
                wake();
            }
        });
    }

    pub fn take_dropped_file(&mut self) -> Option<PathBuf> {
        self.desktop.take_dropped_file()
    }

    /// Whether the window's close button has just been pressed.
    pub fn is_asked_to_close(&self) -> bool {
        macroquad::input::is_quit_requested()
    }

    /// `zoom` is egui's own magnification, on top of the display's.
    pub fn take_input(&mut self, zoom: f32) -> RawInput {
        let mut input = self.input.take(zoom, self.desktop.take_gestures());
        input.events.retain_mut(|event| match event {
            Event::Paste(text) => clipboard::read().map(|found| *text = found).is_some(),
            _ => true,
        });
        input
    }

    /// Does what the interface asks of the system.
    pub fn obey(&mut self, output: &FullOutput) {
        self.set_cursor(output.platform_output.cursor_icon);
        for command in &output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard.set(text);
            }
        }
        if let Some(viewport) = output.viewport_output.get(&ViewportId::ROOT) {
            self.animating = viewport.repaint_delay < Duration::MAX || self.input.has_backlog();
            for command in &viewport.commands {
                match command {
                    ViewportCommand::Title(title) => self.desktop.set_title(title),
                    ViewportCommand::Fullscreen(on) => self.desktop.set_fullscreen(*on),
                    ViewportCommand::Close => window::order_quit(),
                    _ => {}
                }
            }
        }
    }

    /// Shows the frame, and waits until there is a reason to draw another. Returns how long the
    /// frame kept this thread busy, the wait for the display included.
    pub async fn next_frame(&mut self) -> Duration {
        let polling = !self.animating && !self.desktop.can_wake();
        if self.animating || polling {
            window::schedule_update();
        }
        let until_shown = self.frame_started.elapsed();
        macroquad::window::next_frame().await;
        // An idle window sleeps in there, which is no part of the frame.
        let busy = if self.animating { self.frame_started.elapsed() } else { until_shown };

        let period = if polling { IDLE_FRAME } else { SHORTEST_FRAME };
        thread::sleep(period.saturating_sub(self.frame_started.elapsed()));
        self.frame_started = Instant::now();
        busy
    }

    fn set_cursor(&mut self, wanted: egui::CursorIcon) {
        let cursor = match wanted {
            egui::CursorIcon::Text => CursorIcon::Text,
            egui::CursorIcon::PointingHand | egui::CursorIcon::Grab => CursorIcon::Pointer,
            egui::CursorIcon::Grabbing | egui::CursorIcon::Move => CursorIcon::Move,
            egui::CursorIcon::Crosshair => CursorIcon::Crosshair,
            _ => CursorIcon::Default,
        };
        if cursor != self.cursor {
            self.cursor = cursor;
            window::set_mouse_cursor(cursor);
        }
    }
}
