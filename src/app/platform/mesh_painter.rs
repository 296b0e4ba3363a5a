//! Paints the textured triangles that egui turns the interface into.

use std::collections::HashMap;

use egui::epaint::{ImageDelta, Mesh, Primitive};
use egui::{ClippedPrimitive, ImageData, Pos2, Rect, TexturesDelta, Vec2};
use macroquad::miniquad::{
    Bindings, BufferLayout, BufferType, Pipeline, ShaderSource, TextureId, UniformsSource,
    VertexAttribute, VertexFormat, window,
};

use super::gpu::{self, Gpu, StreamBuffer};

const SHADER: ShaderSource = ShaderSource::Glsl {
    vertex: include_str!("../../../assets/shaders/mesh.vert"),
    fragment: include_str!("../../../assets/shaders/mesh.frag"),
};

pub struct MeshPainter {
    pipeline: Pipeline,
    vertices: StreamBuffer,
    indices: StreamBuffer,
    textures: HashMap<egui::TextureId, TextureId>,
}

impl MeshPainter {
    pub fn new(gpu: &mut Gpu) -> Self {
        let attributes = [
            VertexAttribute::new("position", VertexFormat::Float2),
            VertexAttribute::new("uv", VertexFormat::Float2),
            VertexAttribute::new("color", VertexFormat::Byte4),
        ];
        Self {
            pipeline: gpu::pipeline(
                gpu,
                SHADER,
                &["atlas"],
                &[BufferLayout::default()],
                &attributes,
            ),
            vertices: StreamBuffer::new(BufferType::VertexBuffer),
            indices: StreamBuffer::new(BufferType::IndexBuffer),
            textures: HashMap::new(),
        }
    }

    pub fn paint(
        &mut self,
        gpu: &mut Gpu,
        primitives: Vec<ClippedPrimitive>,
        mut textures: TexturesDelta,
        pixels_per_point: f32,
    ) {
        for (id, changes) in textures.set.drain() {
            for change in changes {
                self.update_texture(gpu, id, &change);
            }
        }

        let screen = Rect::from_min_size(Pos2::ZERO, Vec2::from(window::screen_size()));
        gpu.apply_pipeline(&self.pipeline);
        gpu.apply_uniforms(UniformsSource::table(&(screen.size() / pixels_per_point)));
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let clip = (clip_rect * pixels_per_point).intersect(screen);
            if let Primitive::Mesh(mesh) = primitive
                && clip.is_positive()
            {
                clip_to(gpu, clip, screen);
                self.paint_mesh(gpu, mesh);
            }
        }
        clip_to(gpu, screen, screen);

        for id in textures.free.drain() {
            if let Some(texture) = self.textures.remove(&id) {
                gpu.delete_texture(texture);
            }
        }
    }

    fn paint_mesh(&mut self, gpu: &mut Gpu, mesh: Mesh) {
        let Some(&texture) = self.textures.get(&mesh.texture_id) else { return };
        for part in mesh.split_to_u16() {
            let bindings = Bindings {
                vertex_buffers: vec![self.vertices.fill(gpu, &part.vertices)],
                index_buffer: self.indices.fill(gpu, &part.indices),
                images: vec![texture],
            };
            gpu.apply_bindings(&bindings);
            gpu.draw(0, part.indices.len() as i32, 1);
        }
    }

    fn update_texture(&mut self, gpu: &mut Gpu, id: egui::TextureId, change: &ImageDelta) {
        let ImageData::Color(image) = &change.image;
        let bytes: Vec<u8> = image.pixels().iter().flat_map(|pixel| pixel.to_array()).collect();
        let [width, height] = image.resolution();
        if let (Some([x, y]), Some(&texture)) = (change.pos, self.textures.get(&id)) {
            let [x, y, width, height] = [x, y, width, height].map(|texels| texels as i32);
            gpu.texture_update_part(texture, x, y, width, height, &bytes);
        } else {
            let texture = gpu.new_texture_from_rgba8(width as u16, height as u16, &bytes);
            if let Some(replaced) = self.textures.insert(id, texture) {
                gpu.delete_texture(replaced);
            }
        }
    }
}

/// Both rectangles are in pixels with y down; OpenGL counts from the bottom.
fn clip_to(gpu: &mut Gpu, clip: Rect, screen: Rect) {
    let [left, right, bottom, top] =
        [clip.min.x, clip.max.x, screen.max.y - clip.max.y, screen.max.y - clip.min.y]
            .map(|edge| edge.round() as i32);
    gpu.apply_scissor_rect(left, bottom, right - left, top - bottom);
}
