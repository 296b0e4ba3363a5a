//! The geometry of an upright ellipse about the origin.

use crate::math::Vec2;

/// Newton's method needs about six steps; a very flat ellipse, a few dozen.
const MOST_STEPS: usize = 64;

/// Where a point is in relation to a surface.
pub struct Nearest {
    /// Points from the surface to the point.
    pub normal: Vec2,
    /// Below zero inside.
    pub distance: f64,
    /// The curvature of a path around the surface through the point: 0 beside a flat part.
    pub curvature: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ellipse {
    pub half_axes: Vec2,
}

impl Ellipse {
    /// Its farthest point in `direction`.
    pub fn extreme(self, direction: Vec2) -> Vec2 {
        self.half_axes * (self.half_axes * direction).normalize()
    }

    pub fn nearest(self, point: Vec2) -> Nearest {
        // The nearest point is a² x / (a² + t) on each axis, for the t that puts it on the rim.
        // Counting t from -(the shorter axis)² keeps both denominators above zero.
        let squares = self.half_axes * self.half_axes;
        let (shortest, off_axis) = (squares.min_element(), self.half_axes * f64::EPSILON);
        let (excess, folded) = (squares - shortest, point.abs().max(off_axis));
        let mut t = (self.half_axes * folded - excess).max_element();
        for _ in 0..MOST_STEPS {
            let on_circle = self.half_axes * folded / (excess + t);
            let slope = 2.0 * (on_circle * on_circle / (excess + t)).element_sum();
            let next = t + (on_circle.length_squared() - 1.0) / slope;
            // The steps only ever go up, until rounding stops them.
            if next <= t {
                break;
            }
            t = next;
        }
        let outward = (folded / (excess + t)).copysign(point);
        let (normal, distance) = (outward.normalize(), (t - shortest) * outward.length());
        let rim_radius = squares.element_product() / (self.half_axes * normal).length().powi(3);
        Nearest { normal, distance, curvature: 1.0 / (rim_radius + distance.max(0.0)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::direction_in_degrees;

    #[test]
    fn a_point_set_off_along_a_normal_is_found_again() {
        for half_axes in [Vec2::new(0.2, 0.5), Vec2::new(30.0, 1.0), Vec2::ONE] {
            let ellipse = Ellipse { half_axes };
            for degrees in (0..360).step_by(15) {
                for distance in [-0.01, 0.0, 0.3, 100.0] {
                    let normal = direction_in_degrees(degrees.into());
                    let found = ellipse.nearest(ellipse.extreme(normal) + normal * distance);
                    assert!(
                        found.normal.abs_diff_eq(normal, 1e-11)
                            && (found.distance - distance).abs() < 1e-12
                    );
                }
            }
            assert!((ellipse.nearest(Vec2::ZERO).distance + half_axes.min_element()).abs() < 1e-12);
        }
    }
}
