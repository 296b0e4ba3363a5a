//! Paints all of a picture's shapes in one instanced draw call.

mod atlas;

use glam::DVec2;
use lyon_tessellation::geometry_builder::{BuffersBuilder, Positions, VertexBuffers};
use lyon_tessellation::math::Point;
use lyon_tessellation::path::Polygon;
use lyon_tessellation::{FillOptions, FillTessellator};
use macroquad::miniquad::{
    Bindings, BufferId, BufferLayout, BufferSource, BufferType, BufferUsage, Pipeline,
    ShaderSource, TextureId, UniformsSource, VertexAttribute, VertexFormat, VertexStep, window,
};

use super::gpu::{self, Gpu, StreamBuffer};
use crate::app::sandbox::Sandbox;
use crate::picture::{Backdrop, Canvas, Color, Finish, Notes, Region, Shape};
use crate::scene::PictureEntry;
use atlas::Atlas;

const SHADERS: [&str; 2] = [
    include_str!("../../../assets/shaders/shape.vert"),
    include_str!("../../../assets/shaders/shape.frag"),
];
const SQUARE_CORNERS: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
const SQUARE_TRIANGLES: [u16; 6] = [0, 1, 2, 0, 2, 3];
/// The finish of an instance whose first three vectors are the corners of a triangle.
const TRIANGLE: f32 = 4.0;
/// The finishes after that one need the larger, adorned shader.
const PICTURE: f32 = 8.0;
const BAND: f32 = 9.0;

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

impl Projection {
    #[inline(always)]
    fn pixel(self, at: DVec2) -> [f32; 2] {
        let offset = (at - self.corner) * self.pixels_per_metre;
        [offset.x as f32, -offset.y as f32]
    }
}

impl Instance {
    /// Its edges are hard, so that no seam shows between it and the next.
    fn triangle([center, axis, half_size]: [[f32; 2]; 3], [red, green, blue]: Color) -> Self {
        let color = [red, green, blue, u8::MAX];
        Self { center, axis, half_size, radius: 0.0, finish: TRIANGLE, color }
    }

    /// Right across the window, from one height and colour to another.
    fn band(heights: [f32; 2], [[red, green, blue], lower]: [Color; 2]) -> Self {
        let (color, lower) = ([red, green, blue, u8::MAX], lower.map(f32::from));
        let (half_size, radius) = ([lower[0], lower[1]], lower[2]);
        Self { center: heights, axis: [0.0; 2], half_size, radius, finish: BAND, color }
    }

    #[inline(always)]
    fn new(shape: Shape, projection: Projection) -> Self {
        let pixels_per_metre = projection.pixels_per_metre;
        let [red, green, blue] = shape.color;
        Self {
            center: projection.pixel(shape.center),
            axis: [shape.axis.x as f32, -shape.axis.y as f32],
            half_size: (shape.half_size * pixels_per_metre).as_vec2().into(),
            radius: (shape.radius * pixels_per_metre) as f32,
            finish: match shape.finish {
                Finish::Plain => 0.0,
                Finish::Marked => 1.0,
                Finish::Hollow => 2.0,
                Finish::Oval => 3.0,
                Finish::Halo => 5.0,
                Finish::Streak => 6.0,
                Finish::Shaded => 7.0,
                Finish::Picture(_) => PICTURE,
            },
            color: [red, green, blue, shape.opacity],
        }
    }
}

/// The instances of one frame, while they are collected.
struct Batch<'a> {
    instances: &'a mut Vec<Instance>,
    tessellator: &'a mut FillTessellator,
    projection: Projection,
    area: Region,
    atlas: &'a mut Atlas,
    pictures: &'a [PictureEntry],
    is_adorned: bool,
}

impl Batch<'_> {
    fn backdrop(&mut self, backdrop: Backdrop) {
        let [top, bottom] = backdrop.heights.map(|y| self.projection.pixel(DVec2::Y * y)[1]);
        let heights = [0.0, top, bottom, window::screen_size().1]
            .map(|y| y.clamp(0.0, window::screen_size().1));
        let color_at =
            |y: f32| Backdrop { heights: [top.into(), bottom.into()], ..backdrop }.at(y.into());
        let bands = heights.array_windows().map(|&ends| Instance::band(ends, ends.map(color_at)));
        self.instances.extend(bands);
        self.is_adorned = true;
    }

    fn adorned(&mut self, shape: Shape) {
        let mut instance = Instance::new(shape, self.projection);
        if let Finish::Picture(emblem) = shape.finish {
            let Some(square) = emblem.square(self.pictures) else { return };
            instance.half_size[0] = self.atlas.place_of(square) as f32;
        }
        self.instances.push(instance);
        self.is_adorned = true;
    }
}

impl Canvas for Batch<'_> {
    #[inline(always)]
    fn shape(&mut self, shape: Shape) {
        let Some(shape) = shape.cropped_to(self.area) else { return };
        match shape.finish {
            Finish::Plain | Finish::Marked | Finish::Hollow | Finish::Oval => {
                self.instances.push(Instance::new(shape, self.projection));
            }
            Finish::Halo | Finish::Streak | Finish::Shaded | Finish::Picture(_) => {
                self.adorned(shape)
            }
        }
    }

    fn fill(&mut self, corners: &[DVec2], color: Color) {
        let points: Vec<Point> =
            corners.iter().map(|&at| self.projection.pixel(at).into()).collect();
        if !points.iter().all(|point| point.is_finite()) {
            return;
        }
        let mut mesh = VertexBuffers::<Point, u32>::with_capacity(points.len(), 3 * points.len());
        let outcome = self.tessellator.tessellate_polygon(
            Polygon { points: &points, closed: true },
            &FillOptions::non_zero(),
            &mut BuffersBuilder::new(&mut mesh, Positions),
        );
        // A shape that defeats it still has its outline.
        if outcome.is_ok() {
            let corner = |index: u32| mesh.vertices[index as usize].to_array();
            let triangles = mesh.indices.as_chunks::<3>().0.iter();
            self.instances.extend(triangles.map(|it| Instance::triangle(it.map(corner), color)));
        }
    }
}

pub struct ShapePainter {
    tessellator: FillTessellator,
    plain: Pipeline,
    /// With glows, shades and pictures, which would slow down a crowd that has none.
    adorned: Pipeline,
    atlas: Atlas,
    corners: BufferId,
    triangles: BufferId,
    instance_buffer: StreamBuffer,
    /// Kept between frames for its capacity.
    instances: Vec<Instance>,
    /// With the atlas, if they are adorned.
    prepared: Option<(BufferId, Option<TextureId>)>,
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
        let mut pipeline = |definitions: &str, textures| {
            // The version has to stay on the first line.
            let [vertex, fragment] = &SHADERS.map(|it| it.replacen('\n', definitions, 1));
            let source = ShaderSource::Glsl { vertex, fragment };
            gpu::pipeline(gpu, source, textures, &layouts, &attributes)
        };
        let (plain, adorned) = (pipeline("\n", &[]), pipeline("\n#define ADORNED\n", &["atlas"]));
        let mut constant = |kind, source| gpu.new_buffer(kind, BufferUsage::Immutable, source);
        Self {
            tessellator: FillTessellator::new(),
            plain,
            adorned,
            atlas: Atlas::default(),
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
        let (instances, tessellator) = (&mut self.instances, &mut self.tessellator);
        let (area, atlas, pictures) = (sheet.area, &mut self.atlas, &sheet.look.pictures);
        atlas.begin_frame();
        let mut batch =
            Batch { instances, tessellator, projection, area, atlas, pictures, is_adorned: false };
        // The window has been cleared to an even one.
        if !sheet.backdrop().is_even() {
            batch.backdrop(sheet.backdrop());
        }
        sandbox.picture().draw(sheet, notes, &mut batch);
        let atlas = batch.is_adorned.then(|| {
            let columns = self.atlas.columns() as f32;
            let pictures = self.instances.iter_mut().filter(|it| it.finish == PICTURE);
            pictures.for_each(|picture| picture.half_size[1] = columns);
            self.atlas.texture(gpu)
        });
        let any = !self.instances.is_empty();
        self.prepared = any.then(|| (self.instance_buffer.fill(gpu, &self.instances), atlas));
    }

    pub fn paint(&self, gpu: &mut Gpu) {
        let Some((instances, atlas)) = self.prepared else { return };
        gpu.apply_pipeline(if atlas.is_some() { &self.adorned } else { &self.plain });
        gpu.apply_bindings(&Bindings {
            vertex_buffers: vec![self.corners, instances],
            index_buffer: self.triangles,
            images: atlas.into_iter().collect(),
        });
        gpu.apply_uniforms(UniformsSource::table(&<[f32; 2]>::from(window::screen_size())));
        gpu.draw(0, SQUARE_TRIANGLES.len() as i32, self.instances.len() as i32);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_triangles_of_a_concave_shape_cover_just_its_area() {
        let (mut instances, tessellator) = (Vec::new(), &mut FillTessellator::new());
        let projection = Projection { corner: DVec2::ZERO, pixels_per_metre: 10.0 };
        let area = Region::around(DVec2::ZERO, 9.0);
        let notched = [(0.0, 0.0), (4.0, 0.0), (4.0, 3.0), (2.0, 1.0), (0.0, 3.0)].map(DVec2::from);
        let (atlas, pictures, is_adorned) = (&mut Atlas::default(), &[], false);
        Batch {
            instances: &mut instances,
            tessellator,
            projection,
            area,
            atlas,
            pictures,
            is_adorned,
        }
        .fill(&notched, [0; 3]);
        let covered = instances.iter().map(|it| {
            let [a, b, c] = [it.center, it.axis, it.half_size].map(glam::Vec2::from);
            (b - a).perp_dot(c - a).abs() / 2.0
        });
        assert_eq!(covered.sum::<f32>(), 800.0);
    }
}
