//! The one shape that nearly everything is drawn with.
//!
//! The sizes named here are in points, so they look the same at any zoom.

use glam::DVec2;

use super::{BallFigure, Color, Emblem, Region};

/// The radius below which a spin mark is only noise.
const SMALLEST_MARKED_BALL: f64 = 3.5;
/// Where the light falls on a ball, in radii from its centre.
pub const LIT_SPOT: DVec2 = DVec2::new(-0.28, 0.36);

/// A rectangle grown by a radius: a disc when the rectangle is a point, and a line with round
/// ends when it has no height. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub center: DVec2,
    /// The unit vector along the rectangle's length.
    pub axis: DVec2,
    /// Half the rectangle's length and half its height.
    pub half_size: DVec2,
    pub radius: f64,
    pub color: Color,
    /// Out of 255.
    pub opacity: u8,
    pub finish: Finish,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Plain,
    /// With a darker dot towards the rim along the axis, which shows a ball's spin.
    Marked,
    /// An outline around a see-through inside, for a ball that passes through things.
    Hollow,
    /// Only the ellipse that fits into the rectangle.
    Oval,
    /// A disc that fades away towards its rim: a glow or a shadow.
    Halo,
    /// A line that is blurred as far as its radius. Those that follow one another add up to one
    /// glow without a seam, so its opacity is a density: two that overlap are as one of their sum.
    Streak,
    /// A disc that is clear at its [`LIT_SPOT`], and thickens away from that.
    Shaded,
    /// A disc that is filled with a picture, whose right is along the axis.
    Picture(Emblem),
}

impl Shape {
    pub(super) fn disc(center: DVec2, radius: f64, color: Color) -> Self {
        Self {
            center,
            axis: DVec2::X,
            half_size: DVec2::ZERO,
            radius,
            color,
            opacity: u8::MAX,
            finish: Finish::Plain,
        }
    }

    pub(super) fn stroke(from: DVec2, to: DVec2, width: f64, color: Color) -> Self {
        Self {
            axis: (to - from).normalize_or(DVec2::X),
            half_size: DVec2::new(from.distance(to) / 2.0, 0.0),
            ..Self::disc(from.midpoint(to), width / 2.0, color)
        }
    }

    pub(super) fn oval(center: DVec2, half_size: DVec2, color: Color) -> Self {
        Self { half_size, finish: Finish::Oval, ..Self::disc(center, 0.0, color) }
    }

    pub(super) fn rectangle(region: Region, color: Color) -> Self {
        Self { half_size: region.size() / 2.0, ..Self::disc(region.center(), 0.0, color) }
    }

    pub(super) fn halo(center: DVec2, radius: f64, color: Color) -> Self {
        Self { finish: Finish::Halo, ..Self::disc(center, radius, color) }
    }

    pub(super) fn streak(from: DVec2, to: DVec2, reach: f64, color: Color) -> Self {
        Self { finish: Finish::Streak, ..Self::stroke(from, to, 2.0 * reach, color) }
    }

    /// The same with a `share` of its opacity.
    pub(super) fn faded(self, share: f64) -> Self {
        Self { opacity: (f64::from(self.opacity) * share + 0.5) as u8, ..self }
    }

    /// The same shape with the parts that are far outside `view` cut off; `None` if all are.
    ///
    /// This keeps the numbers small enough for a renderer's f32, however long a line is.
    #[inline(always)] // Balls are by far the most shapes.
    pub fn cropped_to(self, view: Region) -> Option<Self> {
        if self.half_size == DVec2::ZERO || self.finish == Finish::Oval {
            let reach = self.radius + self.half_size.max_element();
            return view.grown(reach).contains(self.center).then_some(self);
        }
        self.rectangle_cropped_to(view)
    }

    fn rectangle_cropped_to(self, view: Region) -> Option<Self> {
        let offset = view.center() - self.center;
        let local_center = DVec2::new(self.axis.dot(offset), self.axis.perp_dot(offset));
        let kept = Region::around(local_center, view.size().length() / 2.0 + self.radius);
        let core = Region { min: kept.min.max(-self.half_size), max: kept.max.min(self.half_size) };
        core.min.cmple(core.max).all().then(|| Self {
            center: self.center + self.axis.rotate(core.center()),
            half_size: core.size() / 2.0,
            ..self
        })
    }
}

impl BallFigure {
    #[inline(always)]
    pub(super) fn shape(&self, color: Color, smallest: f64, point: f64) -> Shape {
        let disc = Shape::disc(self.center, self.radius.max(smallest * point), color);
        if !self.solid {
            Shape { finish: Finish::Hollow, ..disc }
        } else if self.fixed || self.radius < SMALLEST_MARKED_BALL * point {
            disc
        } else {
            let axis = DVec2::from_angle(self.angle.to_radians());
            Shape { axis, finish: Finish::Marked, ..disc }
        }
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn cropping_shortens_a_long_line_and_drops_what_is_out_of_view() {
        let view = Region::around(DVec2::new(5.0, 0.0), 1.0);
        let stroke =
            |y| Shape::stroke(DVec2::new(-1e9, y), DVec2::new(1e9, y), 0.1, Color::default());

        let cropped = stroke(0.5).cropped_to(view).unwrap();
        assert!(cropped.center.abs_diff_eq(DVec2::new(5.0, 0.5), 1e-9));
        assert!((1.0..2.0).contains(&cropped.half_size.x));
        assert_eq!(stroke(3.0).cropped_to(view), None);
        assert_eq!(Shape::disc(DVec2::ZERO, 3.0, Color::default()).cropped_to(view), None);
        assert!(Shape::disc(DVec2::ZERO, 4.5, Color::default()).cropped_to(view).is_some());
    }
}
