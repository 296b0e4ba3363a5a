//! The window: events in, pixels out.

mod events;
mod gpu;
mod mesh_painter;
#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
mod page;
mod shape_painter;

use std::time::Duration;

use egui::FullOutput;
use macroquad::miniquad::PassAction;

use super::sandbox::Sandbox;
use crate::host::clock::Instant;
use crate::picture::Notes;
use mesh_painter::MeshPainter;
#[cfg(not(target_family = "wasm"))]
pub use native::{Shell, alert, open};
#[cfg(target_family = "wasm")]
pub use page::{Shell, open};
use shape_painter::ShapePainter;

pub struct Window {
    pub shell: Shell,
    egui: egui::Context,
    shapes: ShapePainter,
    meshes: MeshPainter,
}

impl Window {
    pub fn new(shell: Shell) -> Self {
        let egui = egui::Context::default();
        shell.serve(&egui);
        let (shapes, meshes) = gpu::with(|gpu| (ShapePainter::new(gpu), MeshPainter::new(gpu)));
        Self { shell, egui, shapes, meshes }
    }

    pub fn egui(&self) -> &egui::Context {
        &self.egui
    }

    /// Runs the interface on this frame's input, and does what it asks of the system.
    pub fn run_ui(&mut self, show: impl FnMut(&mut egui::Ui)) -> FullOutput {
        let output = self.egui.run_ui(self.shell.take_input(self.egui.zoom_factor()), show);
        self.shell.obey(&output);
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
}
