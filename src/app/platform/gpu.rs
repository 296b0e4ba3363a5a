//! What the two painters share: the graphics context, pipelines and growing buffers.

use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferId, BufferLayout, BufferSource, BufferType,
    BufferUsage, Equation, Pipeline, PipelineParams, RenderingBackend, ShaderMeta, ShaderSource,
    UniformBlockLayout, UniformDesc, UniformType, VertexAttribute,
};

pub type Gpu = dyn RenderingBackend;

/// Lends out macroquad's graphics context. `use_gpu` must not draw through macroquad itself.
#[allow(unsafe_code)]
pub fn with<T>(use_gpu: impl FnOnce(&mut Gpu) -> T) -> T {
    // SAFETY: the reference must be the only one to the context. It cannot outlive the closure,
    // the painters never call macroquad, and macroquad checks that this is its own thread.
    let context = unsafe { macroquad::window::get_internal_gl() };
    use_gpu(context.quad_context)
}

/// A pipeline that blends premultiplied colours, and whose one uniform is `vec2 screen_size`.
pub fn pipeline(
    gpu: &mut Gpu,
    source: ShaderSource,
    textures: &[&str],
    buffers: &[BufferLayout],
    attributes: &[VertexAttribute],
) -> Pipeline {
    let uniforms = vec![UniformDesc::new("screen_size", UniformType::Float2)];
    let meta = ShaderMeta {
        images: textures.iter().map(ToString::to_string).collect(),
        uniforms: UniformBlockLayout { uniforms },
    };
    let shader = gpu.new_shader(source, meta).expect("the built-in shaders compile");
    let rest = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, rest));
    let params = PipelineParams { color_blend, ..PipelineParams::default() };
    gpu.new_pipeline(buffers, attributes, shader, params)
}

/// A buffer that is refilled on every frame, and grows to fit.
pub struct StreamBuffer {
    kind: BufferType,
    id: Option<BufferId>,
}

impl StreamBuffer {
    pub fn new(kind: BufferType) -> Self {
        Self { kind, id: None }
    }

    pub fn fill<T>(&mut self, gpu: &mut Gpu, items: &[T]) -> BufferId {
        if let Some(outgrown) = self.id.take_if(|id| gpu.buffer_size(*id) < size_of_val(items)) {
            gpu.delete_buffer(outgrown);
        }
        let id = *self.id.get_or_insert_with(|| {
            let room = BufferSource::empty::<T>(items.len().next_power_of_two());
            gpu.new_buffer(self.kind, BufferUsage::Stream, room)
        });
        gpu.buffer_update(id, BufferSource::slice(items));
        id
    }
}
