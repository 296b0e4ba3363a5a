//! The geometry of a line's surface.

use super::ellipse::{Ellipse, Nearest};
use super::line::{Line, Pose, Shape};
use crate::math::{Rect, Vec2, least_of_parabola};
use crate::model::{Course, LineModel};

/// An end of a line, and the unit vector that leads on from there.
#[derive(Clone, Copy, Debug)]
pub struct Tip {
    pub pos: Vec2,
    pub heading: Vec2,
    pub is_smooth: bool,
}

impl Tip {
    /// How far a point is past it. Below zero that is beside the line.
    pub fn lead_of(&self, point: Vec2) -> f64 {
        self.heading.dot(point - self.pos)
    }
}

/// A straight line that keeps still, as most do.
#[derive(Clone, Copy)]
pub struct Plank {
    centre: Vec2,
    axis: Vec2,
    half_length: f64,
    half_thickness: f64,
}

impl Plank {
    /// The normal of the side that faces `point`, and how far that is above the side's plane.
    #[inline(always)]
    pub fn side_of(&self, point: Vec2) -> (Vec2, f64) {
        let height = self.axis.perp_dot(point - self.centre);
        (self.axis.perp() * 1f64.copysign(height), height.abs() - self.half_thickness)
    }

    /// Whether a parabola is sure to stay farther than `reach` from it for so many `seconds`. All of it
    /// lies behind its side, and behind the tangent at its nearest point.
    #[inline(always)]
    pub fn stays_beyond(&self, reach: f64, [pos, vel, acc]: [Vec2; 3], seconds: f64) -> bool {
        let least_along = |way: Vec2| least_of_parabola(way.dot(vel), way.dot(acc), seconds);
        let (normal, height) = self.side_of(pos);
        let along = self.axis.dot(pos - self.centre).clamp(-self.half_length, self.half_length);
        let (offset, clear) = (pos - self.centre - self.axis * along, reach + self.half_thickness);
        // This is the distance from the tangent, times the length of the offset.
        let least = offset.length_squared() + least_along(offset);
        (height + least_along(normal) > reach)
            | (least * least.abs() > clear * clear * offset.length_squared())
    }
}

impl Line {
    #[inline(always)]
    pub fn is_arc(&self) -> bool {
        self.model.bulge != 0.0
    }

    pub fn ends(&self, pose: &Pose) -> [Vec2; 2] {
        let half = pose.axis * self.model.half_length;
        [pose.centre - half, pose.centre + half]
    }

    pub fn course(&self, pose: &Pose) -> Course {
        Course { ends: self.ends(pose), bulge: self.model.bulge }
    }

    /// The cosine and the sine of half of its turn.
    fn half_turn(&self) -> Vec2 {
        let bulge = self.model.bulge;
        Vec2::new(1.0 - bulge * bulge, 2.0 * bulge) / (1.0 + bulge * bulge)
    }

    /// That of the circle of an arc.
    pub fn radius(&self) -> f64 {
        self.model.half_length / self.half_turn().y.abs()
    }

    pub fn circle_centre(&self, pose: &Pose) -> Vec2 {
        pose.centre
            + pose.axis.perp() * (self.model.half_length * self.half_turn().x / self.half_turn().y)
    }

    pub fn tips(&self, pose: &Pose) -> [Tip; 2] {
        let (ends, turn) = (self.ends(pose), self.half_turn());
        let headings = [turn * Vec2::new(-1.0, 1.0), turn].map(|it| pose.frame().turn_back(it));
        [0, 1].map(|end| Tip {
            pos: ends[end],
            heading: headings[end],
            is_smooth: self.model.smooth_ends[end],
        })
    }

    pub fn nearer_tip(&self, pose: &Pose, point: Vec2) -> Tip {
        self.tips(pose)[usize::from(pose.axis.dot(point - pose.centre) > 0.0)]
    }

    /// Whether a point is past an end from which a fellow goes on smoothly, and so is that one's
    /// concern.
    pub fn hands_on(&self, pose: &Pose, point: Vec2) -> bool {
        let tip = self.nearer_tip(pose, point);
        tip.is_smooth && tip.lead_of(point) > 0.0
    }

    /// A rectangle that holds it all through the rest of a slice of `span` seconds.
    pub fn sweep(&self, span: f64) -> Rect {
        let start = self.start();
        let core = match self.shape {
            Shape::Player(Ellipse { half_axes }) => {
                Rect::spanning(start.centre - half_axes, start.centre + half_axes)
            }
            Shape::Wall => return self.outside(),
            Shape::Capsule => self.course(start).bounds(),
        };
        let Some(carriage) = self.carriage.as_ref().filter(|_| self.driven) else {
            return core.grown(self.model.half_thickness + self.travel(span));
        };
        let left = (span - carriage.since).max(0.0);
        let way = Rect::around_parabola(start.pivot_vel, start.pivot_acc, left);
        let turning = self.reach() * (carriage.stance.top_spin(left) * left).min(2.0);
        Rect { min: core.min + way.min, max: core.max + way.max }
            .grown(self.model.half_thickness + turning)
    }

    /// All that is behind a wall.
    fn outside(&self) -> Rect {
        let (inwards, face) = (self.model.axis.perp(), self.model.centre);
        Rect {
            min: Vec2::select(inwards.cmplt(Vec2::ZERO), face, Vec2::NEG_INFINITY),
            max: Vec2::select(inwards.cmpgt(Vec2::ZERO), face, Vec2::INFINITY),
        }
    }

    /// Whether none of it reaches farther along `normal` than `level`.
    pub fn lies_behind(&self, pose: &Pose, normal: Vec2, level: f64) -> bool {
        self.shape == Shape::Capsule
            && normal.dot(self.course(pose).extreme(normal)) + self.model.half_thickness <= level
    }

    #[inline(always)]
    pub fn plank(&self) -> Option<Plank> {
        let (Pose { centre, axis, .. }, LineModel { half_length, half_thickness, .. }) =
            (*self.start(), self.model);
        let is_plank = !self.driven & (self.shape == Shape::Capsule) & !self.is_arc();
        is_plank.then_some(Plank { centre, axis, half_length, half_thickness })
    }

    /// Where `point` is in relation to the surface.
    #[inline(always)]
    pub fn nearest(&self, pose: &Pose, point: Vec2) -> Nearest {
        if let Shape::Player(ellipse) = self.shape {
            return ellipse.nearest(point - pose.centre);
        } else if self.is_arc() {
            return self.nearest_of_arc(pose, point);
        }
        let local = pose.frame().turn_in(point - pose.centre);
        let half_length = self.model.half_length;
        let past_end = local.x - local.x.clamp(-half_length, half_length);
        let (local_normal, distance) = if past_end != 0.0 {
            let offset = Vec2::new(past_end, local.y);
            (offset / offset.length(), offset.length())
        } else if local.y >= 0.0 || self.is_wall() {
            (Vec2::Y, local.y)
        } else {
            (-Vec2::Y, -local.y)
        };
        Nearest {
            normal: pose.frame().turn_back(local_normal),
            distance: distance - self.model.half_thickness,
            curvature: if past_end == 0.0 { 0.0 } else { 1.0 / distance },
        }
    }

    #[inline(never)]
    fn nearest_of_arc(&self, pose: &Pose, point: Vec2) -> Nearest {
        let tip = self.nearer_tip(pose, point);
        if tip.lead_of(point) <= 0.0 {
            return self.nearest_of_circle(pose, point);
        }
        let (normal, distance) = (point - tip.pos).normalize_and_length();
        Nearest {
            normal,
            distance: distance - self.model.half_thickness,
            curvature: 1.0 / distance,
        }
    }

    /// The same for an arc that went on beyond its ends. It reckons from the arc's middle, since the
    /// centre of a slight one is too far off.
    pub fn nearest_of_circle(&self, pose: &Pose, point: Vec2) -> Nearest {
        let bend = self.half_turn().y / self.model.half_length;
        let from_middle = pose.frame().turn_in(point - pose.centre)
            + Vec2::Y * (self.model.bulge * self.model.half_length);
        // The way to the centre, in radii. It points to the left.
        let inward = Vec2::Y - from_middle * bend;
        let to_left =
            (2.0 * from_middle.y - bend * from_middle.length_squared()) / (1.0 + inward.length());
        let side = if to_left >= 0.0 { 1.0 } else { -1.0 };
        Nearest {
            normal: pose.frame().turn_back(inward.normalize_or(Vec2::Y) * side),
            distance: side * to_left - self.model.half_thickness,
            curvature: -side * bend / inward.length().max(f64::EPSILON),
        }
    }
}
