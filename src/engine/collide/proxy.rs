//! A *proxy* is a rectangle that something stays inside for now. Only things whose proxies overlap can
//! touch.

use glam::{Vec2 as Point, Vec4, Vec4Swizzles};

use crate::math::{Rect, Vec2};

/// Whatever is farther out is put here, where sums and sizes are still finite.
const EDGE: f32 = 1e30;
/// Adding this to an `f32` leaves the nearest whole number in its lowest bits, if that is no
/// farther from zero than `FARTHEST_CELL`.
const TO_WHOLE: f32 = 12_582_912.0;
const FARTHEST_CELL: f32 = 4e6;

/// Left, bottom, minus right and minus top, so that one comparison covers all four sides.
#[derive(Clone, Copy, Debug)]
pub struct Proxy(pub Vec4);

impl Default for Proxy {
    fn default() -> Self {
        Self::NONE
    }
}

impl Proxy {
    /// It is inside out, and overlaps nothing.
    pub const NONE: Self = Self(Vec4::INFINITY);

    /// One without width or height.
    #[inline(always)]
    pub fn at(Point { x, y }: Point) -> Self {
        Self(Vec4::new(x, y, -x, -y))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0.cmple(-other.0.zwxy()).all()
    }

    pub fn contains(self, other: Self) -> bool {
        self.0.cmple(other.0).all()
    }

    pub fn including(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    /// Width and height, and the same again.
    pub fn size(self) -> Vec4 {
        -(self.0 + self.0.zwxy())
    }

    /// The proxy without width or height at its centre.
    pub fn centre(self) -> Self {
        Self(0.5 * (self.0 - self.0.zwxy()))
    }
}

/// A number for the cell that a coordinate is in, which is measured in cells.
#[inline(always)]
pub fn whole_cell(coordinate: f32) -> u32 {
    (coordinate.clamp(-FARTHEST_CELL, FARTHEST_CELL) + TO_WHOLE).to_bits()
}

/// The same for four at once.
#[inline(always)]
pub fn whole_cells(coordinates: Vec4) -> [u32; 4] {
    let within = coordinates.max(Vec4::splat(-FARTHEST_CELL)).min(Vec4::splat(FARTHEST_CELL));
    let [a, b, c, d] = (within + TO_WHOLE).to_array();
    [a.to_bits(), b.to_bits(), c.to_bits(), d.to_bits()]
}

/// Turns rectangles into proxies, whose `f32` needs an origin and a unit that suit the scene.
///
/// Rounding keeps the order of numbers, so rectangles that overlap always give proxies that do. Far
/// from the origin proxies are merely coarser.
#[derive(Clone, Copy, Debug)]
pub struct Chart {
    pub origin: Vec2,
    pub per_metre: f64,
}

impl Chart {
    /// Centred on the median of the balls' places, with the median of their radii for its unit.
    pub fn suiting(balls: impl Iterator<Item = (Vec2, f64)> + Clone) -> Self {
        let median = |part: fn((Vec2, f64)) -> f64| {
            let mut values: Vec<f64> = balls.clone().map(part).collect();
            let middle = values.len() / 2;
            (!values.is_empty()).then(|| *values.select_nth_unstable_by(middle, f64::total_cmp).1)
        };
        let [x, y] = [median(|ball| ball.0.x), median(|ball| ball.0.y)];
        Self {
            origin: Vec2::new(x.unwrap_or(0.0), y.unwrap_or(0.0)),
            per_metre: median(|ball| ball.1).map_or(1.0, f64::recip),
        }
    }

    #[inline(always)]
    pub fn point(&self, pos: Vec2) -> Point {
        ((pos - self.origin) * self.per_metre)
            .as_vec2()
            .clamp(Point::splat(-EDGE), Point::splat(EDGE))
    }

    pub fn proxy(&self, rect: Rect) -> Proxy {
        let min = (rect.min - self.origin) * self.per_metre;
        let max = (self.origin - rect.max) * self.per_metre;
        let sides = Vec4::new(min.x as f32, min.y as f32, max.x as f32, max.y as f32);
        Proxy(sides.min(Vec4::splat(EDGE)).max(Vec4::splat(-EDGE)))
    }
}
