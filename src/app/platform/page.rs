//! A canvas in a browser: its events in, and the interface's wishes out.

mod input;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use egui::{
    Context, Event, FullOutput, OutputCommand, RawInput, Vec2, ViewportCommand, ViewportId,
};
use macroquad::miniquad::conf::{Conf, Platform, WebGLVersion};
use macroquad::miniquad::window;
use serde::Serialize;

use super::events::next_input;
use crate::host::browser::{ask, tell};
use crate::host::clock::Instant;
use input::Message;

/// Runs `main` on the page's canvas, a frame whenever the page asks for one.
pub fn open(main: impl AsyncFnOnce(Shell) + 'static) {
    let platform = Platform { webgl_version: WebGLVersion::WebGL2, ..Platform::default() };
    let config = Conf { high_dpi: true, icon: None, platform, ..Conf::default() };
    macroquad::Window::from_config(config, async move {
        let now = Instant::now();
        let (backlog, dropped) = Default::default();
        main(Shell { started: now, frame_started: now, backlog, dropped }).await;
    });
}

pub struct Shell {
    started: Instant,
    frame_started: Instant,
    backlog: VecDeque<Event>,
    /// Files and links.
    dropped: VecDeque<PathBuf>,
}

/// How a frame has left things.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Aftermath {
    cursor: String,
    /// Where text is being typed, in the page's pixels.
    typing_at: Option<[f32; 2]>,
    has_backlog: bool,
    /// In milliseconds.
    next_frame_in: Option<u128>,
}

impl Shell {
    /// Lets jobs get a frame drawn with `request_repaint`.
    pub fn serve(&self, egui: &Context) {
        egui.set_request_repaint_callback(|wish| tell(("redrawIn", wish.delay.as_millis())));
        let agent: String = ask(["userAgent"]).unwrap_or_default();
        egui.set_os(egui::os::OperatingSystem::from_user_agent(&agent));
    }

    pub fn take_dropped_file(&mut self) -> Option<PathBuf> {
        self.dropped.pop_front()
    }

    /// A tab closes without asking the interface.
    pub fn is_asked_to_close(&self) -> bool {
        false
    }

    /// `zoom` is egui's own magnification, on top of the display's.
    pub fn take_input(&mut self, zoom: f32) -> RawInput {
        self.frame_started = Instant::now();
        for message in ask::<Vec<Message>>(["takeEvents"]).unwrap_or_default() {
            match message {
                Message::Open(name) => self.dropped.push_back(name.into()),
                other => self.backlog.extend(other.into_event(zoom)),
            }
        }
        let size = Vec2::from(window::screen_size()) / (window::dpi_scale() * zoom);
        next_input(&mut self.backlog, size, self.started)
    }

    /// Does what the interface asks of the browser.
    pub fn obey(&mut self, output: &FullOutput) {
        let (wishes, viewport) =
            (&output.platform_output, output.viewport_output.get(&ViewportId::ROOT));
        for command in &wishes.commands {
            if let OutputCommand::CopyText(text) = command {
                tell(("copy", text));
            }
        }
        for command in viewport.iter().flat_map(|it| &it.commands) {
            match command {
                ViewportCommand::Title(title) => tell(("setTitle", title)),
                ViewportCommand::Fullscreen(on) => tell(("setFullscreen", on)),
                _ => {}
            }
        }
        let zoom = output.pixels_per_point / window::dpi_scale();
        let has_backlog = !self.backlog.is_empty() || !self.dropped.is_empty();
        let delay = viewport.map(|it| it.repaint_delay).filter(|&it| it < Duration::MAX);
        let aftermath = Aftermath {
            cursor: heck::ToKebabCase::to_kebab_case(&*format!("{:?}", wishes.cursor_icon)),
            typing_at: wishes.ime.as_ref().map(|it| (it.rect.min * zoom).into()),
            has_backlog,
            next_frame_in: if has_backlog { Some(0) } else { delay.map(|it| it.as_millis()) },
        };
        tell(("endFrame", aftermath));
    }

    /// Puts what the canvas shows where a reload and a screen reader find it.
    pub fn mirror(&self, fragment: Option<&str>, notice: &str) {
        tell(("mirror", fragment, notice));
    }

    /// Waits for the next frame. Returns how long this one took.
    pub async fn next_frame(&mut self) -> Duration {
        let busy = self.frame_started.elapsed();
        macroquad::window::next_frame().await;
        busy
    }
}
