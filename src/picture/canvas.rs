//! What a picture is drawn on: the window, or the page of an export.

use glam::DVec2;

use super::{Color, Region, Shape};

/// It is handed things from back to front, in metres.
pub trait Canvas {
    fn shape(&mut self, shape: Shape);

    /// The inside of a polygon, which may be concave or cross itself. Its edge need not be smooth,
    /// since a path is drawn over that.
    fn fill(&mut self, corners: &[DVec2], color: Color);

    /// A line through some points, with round ends and corners.
    fn path(&mut self, points: &[DVec2], width: f64, color: Color) {
        strokes(points, width, color).for_each(|stroke| self.shape(stroke));
    }
}

/// A path as plain shapes.
pub fn strokes(points: &[DVec2], width: f64, color: Color) -> impl Iterator<Item = Shape> {
    points.windows(2).map(move |piece| Shape::stroke(piece[0], piece[1], width, color))
}

/// Cuts off what lies outside `view`, one side at a time, as Sutherland and Hodgman do.
pub(super) fn crop_polygon(corners: &mut Vec<DVec2>, view: Region) {
    for (axis, limit, outward) in
        [0, 1].into_iter().flat_map(|it| [(it, view.min[it], -1.0), (it, view.max[it], 1.0)])
    {
        let beyond = |at: DVec2| (at[axis] - limit) * outward;
        if corners.iter().all(|&at| beyond(at) <= 0.0) {
            continue;
        }
        let whole = std::mem::take(corners);
        for (&from, &to) in whole.iter().zip(whole.iter().cycle().skip(1)) {
            let (out, next_out) = (beyond(from), beyond(to));
            corners.extend((out <= 0.0).then_some(from));
            if (out <= 0.0) != (next_out <= 0.0) {
                let mut crossing = from.lerp(to, out / (out - next_out));
                crossing[axis] = limit;
                corners.push(crossing);
            }
        }
    }
}

/// Keeps what is drawn, for a test to look at.
#[cfg(test)]
#[derive(Default)]
pub(super) struct Sketch {
    pub shapes: Vec<Shape>,
    pub fills: Vec<(Vec<DVec2>, Color)>,
    pub paths: Vec<(Vec<DVec2>, Color)>,
}

#[cfg(test)]
impl Sketch {
    /// A scene at its start, on a sheet that is 1000 points wide.
    pub fn of(scene: &str, area: Region) -> Self {
        let world = crate::world::World::new(&crate::scene::Scene::parse(scene).unwrap());
        let (look, mut sketch) = (&super::Look::plain(&world), Self::default());
        let sheet = super::Sheet { look, area, point: area.size().x / 1000.0 };
        super::Picture::of(&world).draw_over(&[], sheet, &mut sketch);
        sketch
    }
}

#[cfg(test)]
impl Canvas for Sketch {
    fn shape(&mut self, shape: Shape) {
        self.shapes.push(shape);
    }

    fn fill(&mut self, corners: &[DVec2], color: Color) {
        self.fills.push((corners.to_vec(), color));
    }

    fn path(&mut self, points: &[DVec2], _width: f64, color: Color) {
        self.paths.push((points.to_vec(), color));
    }
}
