//! Small pieces of geometry and algebra.

pub use glam::DVec2 as Vec2;

/// The unit vector at `radians`. `libm` gives the same bits on every platform.
pub fn direction(radians: f64) -> Vec2 {
    let (sin, cos) = libm::sincos(radians);
    Vec2::new(cos, sin)
}

/// The unit vector at `degrees`, exact at right angles so that upright lines are truly upright.
pub fn direction_in_degrees(degrees: f64) -> Vec2 {
    let quarters = (degrees / 90.0).round();
    let rest = direction((degrees - 90.0 * quarters).to_radians());
    match quarters.rem_euclid(4.0) as u8 {
        0 => rest,
        1 => rest.perp(),
        2 => -rest,
        _ => -rest.perp(),
    }
}

/// A rotated frame of reference. The unit vector of its x axis holds the cosine and sine of the
/// rotation, so no angle is ever computed.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub x_axis: Vec2,
}

impl Frame {
    /// A world vector as this frame sees it.
    pub fn turn_in(self, v: Vec2) -> Vec2 {
        Vec2::new(self.x_axis.dot(v), self.x_axis.perp_dot(v))
    }

    /// A vector of this frame as the world sees it.
    pub fn turn_back(self, v: Vec2) -> Vec2 {
        self.x_axis.rotate(v)
    }
}

/// The first time at which `room + speed t + acc t² / 2` falls to zero, or infinity if it never
/// does. `room` is not negative.
pub fn time_to_close(room: f64, speed: f64, acc: f64) -> f64 {
    let discriminant = speed * speed - 2.0 * acc * room;
    // Each branch takes the form of the quadratic formula that subtracts no near-equal numbers.
    if speed < 0.0 && discriminant >= 0.0 {
        2.0 * room / (discriminant.sqrt() - speed)
    } else if acc < 0.0 && discriminant < f64::MIN_POSITIVE {
        // The products have underflowed.
        (2.0 * room / -acc).sqrt()
    } else if acc < 0.0 {
        (speed + discriminant.sqrt()) / -acc
    } else {
        f64::INFINITY
    }
}

/// A bound from below on `speed t + acc t² / 2` from 0 to `time`, and never above 0.
#[inline(always)]
pub fn least_of_parabola(speed: f64, acc: f64, time: f64) -> f64 {
    Rect::around_parabola(Vec2::splat(speed), Vec2::splat(acc), time).min.x
}

/// The point that is nearest to the origin, on a straight `way` from `start`.
#[inline(always)]
pub fn nearest_on_way(start: Vec2, way: Vec2) -> Vec2 {
    let share = -start.dot(way) / (way.length_squared() + f64::MIN_POSITIVE);
    start + way * share.clamp(0.0, 1.0)
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn spanning(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// One that holds a parabola from the origin for `time`. That stays inside the triangle of its
    /// ends and the meeting of their tangents.
    #[inline(always)]
    pub fn around_parabola(vel: Vec2, acc: Vec2, time: f64) -> Self {
        let corner = vel * (0.5 * time);
        let end = corner + corner + acc * (0.5 * time * time);
        Self::spanning(corner, end).including(Vec2::ZERO)
    }

    pub fn moved_by(self, shift: Vec2) -> Self {
        Self { min: self.min + shift, max: self.max + shift }
    }

    pub fn including(self, point: Vec2) -> Self {
        Self { min: self.min.min(point), max: self.max.max(point) }
    }

    pub fn union(self, other: Self) -> Self {
        self.including(other.min).including(other.max)
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn contains(self, other: Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn right_angles_are_exact() {
        assert_eq!(direction_in_degrees(90.0), Vec2::Y);
        assert_eq!(direction_in_degrees(-90.0), Vec2::NEG_Y);
        assert_eq!(direction_in_degrees(540.0), Vec2::NEG_X);
        assert!((direction_in_degrees(-150.0).y + 0.5).abs() < 1e-15);
    }

    #[test]
    fn the_first_closing_time_is_found() {
        assert_eq!(time_to_close(5.0, 0.0, -10.0), 1.0);
        assert_eq!(time_to_close(0.0, 5.0, -10.0), 1.0);
        assert_eq!(time_to_close(6.0, -2.0, 0.0), 3.0);
        assert_eq!(time_to_close(2.0, -3.0, 2.0), 1.0);
        assert_eq!(time_to_close(3.0, -3.0, 2.0), f64::INFINITY);
        assert_eq!(time_to_close(1.0, 1.0, 0.0), f64::INFINITY);
        assert!(time_to_close(1e-6, 0.0, -1e-321) > 1e100);
    }
}
