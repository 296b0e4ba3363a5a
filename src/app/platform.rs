//! The native window: events in, pixels out, and no more frames than are needed.

mod desktop;
mod gpu;
mod input;
mod mesh_painter;
mod shape_painter;
mod startup;

use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use egui::{Event, FullOutput, OutputCommand, ViewportCommand, ViewportId};
use macroquad::miniquad::{CursorIcon, PassAction, window};

use super::sandbox::Sandbox;
use crate::host::clipboard::{self, Clipboard};
use crate::host::clock::Instant;
use crate::picture::Notes;
use desktop::Desktop;
use input::Input;
use mesh_painter::MeshPainter;
use shape_painter::ShapePainter;
pub use startup::open;

/// Caps the frame rate where there is no vsync, and is just too short to fight with it at 60 Hz.
const SHORTEST_FRAME: Duration = Duration::from_millis(16);
/// The time between idle frames where no other thread can wake the window.
const IDLE_FRAME: Duration = Duration::from_millis(100);

pub struct Window {
    egui: egui::Context,
    input: Input,
    clipboard: Clipboard,
    shapes: ShapePainter,
    meshes: MeshPainter,
    desktop: Desktop,
    cursor: CursorIcon,
    frame_started: Instant,
    /// Whether another frame is needed even if the user does nothing.
    animating: bool,
}

impl Window {
    fn new(desktop: Desktop) -> Self {
        let egui = egui::Context::default();
        // Lets other threads get a frame drawn with `request_repaint`.
        let (wake, ui_thread) = (desktop.waker(), thread::current().id());
        egui.set_request_repaint_callback(move |_| {
            if thread::current().id() != ui_thread {
                wake();
            }
        });
        let (shapes, meshes) = gpu::with(|gpu| (ShapePainter::new(gpu), MeshPainter::new(gpu)));
        // The interface decides, since there may be unsaved work.
        macroquad::input::prevent_quit();
        Self {
            egui,
            input: Input::new(desktop.strokes()),
            clipboard: Clipboard::connect(),
            shapes,
            meshes,
            desktop,
            cursor: CursorIcon::Default,
            frame_started: Instant::now(),
            animating: true,
        }
    }

    pub fn egui(&self) -> &egui::Context {
        &self.egui
    }

    pub fn take_dropped_file(&mut self) -> Option<PathBuf> {
        self.desktop.take_dropped_file()
    }

    /// Whether the window's close button has just been pressed.
    pub fn is_asked_to_close(&self) -> bool {
        macroquad::input::is_quit_requested()
    }

    /// Runs the interface on this frame's input, and does what it asks of the system.
    pub fn run_ui(&mut self, show: impl FnMut(&mut egui::Ui)) -> FullOutput {
        let mut input = self.input.take(self.egui.zoom_factor());
        input.events.retain_mut(|event| match event {
            Event::Paste(text) => clipboard::read().map(|found| *text = found).is_some(),
            _ => true,
        });
        let output = self.egui.run_ui(input, show);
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
        output
    }

    /// Paints the world, and the interface on top of it. Returns how long it took to turn the
    /// picture into shapes and to hand those to the GPU.
    pub fn paint(&mut self, sandbox: &Sandbox, notes: &Notes, interface: FullOutput) -> Duration {
        let FullOutput { shapes, textures_delta, pixels_per_point, .. } = interface;
        let meshes = self.egui.tessellate(shapes, pixels_per_point);
        let [red, green, blue] =
            sandbox.look.palette.background.map(|channel| f32::from(channel) / 255.0);
        gpu::with(|gpu| {
            gpu.begin_default_pass(PassAction::clear_color(red, green, blue, 1.0));
            let started = Instant::now();
            self.shapes.prepare(gpu, sandbox, notes, pixels_per_point);
            let preparing = started.elapsed();
            self.shapes.paint(gpu);
            self.meshes.paint(gpu, meshes, textures_delta, pixels_per_point);
            gpu.end_render_pass();
            preparing
        })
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
