//! Paints all of a picture's shapes in one instanced draw call.

use glam::DVec2;
use macroquad::miniquad::{
    Bindings, BufferId, BufferLayout, BufferSource, BufferType, BufferUsage, Pipeline,
    ShaderSource, UniformsSource, VertexAttribute, VertexFormat, VertexStep, window,
};

use super::gpu::{self, Gpu, StreamBuffer};
use crate::app::sandbox::Sandbox;
use crate::picture::{Finish, Notes, Shape};

const SHADER: ShaderSource = ShaderSource::Glsl {
    vertex: include_str!("../../../assets/shaders/shape.vert"),
    fragment: include_str!("../../../assets/shaders/shape.frag"),
};
const SQUARE_CORNERS: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
const SQUARE_TRIANGLES: [u16; 6] = [0, 1, 2, 0, 2, 3];

/// One shape in pixels, laid out as `shape.vert` reads it.
#[repr(C)]
struct Instance {
    center: [f32; 2],
    axis: [f32; 2],
    half_size: [f32; 2],
    radius: f32,
    finish: f32,
    color: [u8; 4],
}

/// From the world to pixels. The view's corner is subtracted in f64, so that a scene far from the
/// origin is drawn as well as any.
#[derive(Clone, Copy)]
struct Projection {
    /// The place in the world that is at the window's upper left corner.
    corner: DVec2,
    pixels_per_metre: f64,
}

impl Instance {
    #[inline(always)]
    fn new(shape: Shape, Projection { corner, pixels_per_metre }: Projection) -> Self {
        let offset = (shape.center - corner) * pixels_per_metre;
        let [red, green, blue] = shape.color;
        Self {
            center: [offset.x as f32, -offset.y as f32],
            axis: [shape.axis.x as f32, -shape.axis.y as f32],
            half_size: (shape.half_size * pixels_per_metre).as_vec2().into(),
            radius: (shape.radius * pixels_per_metre) as f32,
            finish: match shape.finish {
                Finish::Plain => 0.0,
                Finish::Marked => 1.0,
                Finish::Hollow => 2.0,
                Finish::Oval => 3.0,
            },
            color: [red, green, blue, u8::MAX],
        }
    }
}

pub struct ShapePainter {
    pipeline: Pipeline,
    corners: BufferId,
    triangles: BufferId,
    instance_buffer: StreamBuffer,
    /// Kept between frames for its capacity.
    instances: Vec<Instance>,
    prepared: Option<BufferId>,
}

impl ShapePainter {
    pub fn new(gpu: &mut Gpu) -> Self {
        let per_shape = BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() };
        let attributes = [
            VertexAttribute::with_buffer("corner", VertexFormat::Float2, 0),
            VertexAttribute::with_buffer("placement", VertexFormat::Float4, 1),
            VertexAttribute::with_buffer("form", VertexFormat::Float4, 1),
            VertexAttribute::with_buffer("color", VertexFormat::Byte4, 1),
        ];
        let layouts = [BufferLayout::default(), per_shape];
        let pipeline = gpu::pipeline(gpu, SHADER, &[], &layouts, &attributes);
        let mut constant = |kind, source| gpu.new_buffer(kind, BufferUsage::Immutable, source);
        Self {
            pipeline,
            corners: constant(BufferType::VertexBuffer, BufferSource::slice(&SQUARE_CORNERS)),
            triangles: constant(BufferType::IndexBuffer, BufferSource::slice(&SQUARE_TRIANGLES)),
            instance_buffer: StreamBuffer::new(BufferType::VertexBuffer),
            instances: Vec::new(),
            prepared: None,
        }
    }

    /// Turns the picture into shapes, and hands them to the GPU.
    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        sandbox: &Sandbox,
        notes: &Notes,
        pixels_per_point: f32,
    ) {
        let (camera, sheet) = (&sandbox.camera, sandbox.sheet());
        let projection = Projection {
            corner: camera.world_position(DVec2::ZERO),
            pixels_per_metre: camera.points_per_metre() * f64::from(pixels_per_point),
        };
        self.instances.clear();
        sandbox.picture().draw(
            sheet,
            notes,
            #[inline(always)]
            |shape| {
                if let Some(shape) = shape.cropped_to(sheet.area) {
                    self.instances.push(Instance::new(shape, projection));
                }
            },
        );
        let any = !self.instances.is_empty();
        self.prepared = any.then(|| self.instance_buffer.fill(gpu, &self.instances));
    }

    pub fn paint(&self, gpu: &mut Gpu) {
        let Some(instances) = self.prepared else { return };
        gpu.apply_pipeline(&self.pipeline);
        gpu.apply_bindings(&Bindings {
            vertex_buffers: vec![self.corners, instances],
            index_buffer: self.triangles,
            images: Vec::new(),
        });
        gpu.apply_uniforms(UniformsSource::table(&<[f32; 2]>::from(window::screen_size())));
        gpu.draw(0, SQUARE_TRIANGLES.len() as i32, self.instances.len() as i32);
    }
}
