//! What a body can touch, at one moment: a convex polygon with round edges, or an arc.

use smallvec::{SmallVec, smallvec};

use super::Objects;
use super::line::{Line, Shape};
use super::stance::{Holder, Stance};
use super::surface::Tip;
use crate::engine::handle::{Handle, LineHandle};
use crate::math::{Rect, Vec2, direction};
use crate::model::Fill;

/// To a body, the player is a polygon of so many sides inside its ellipse.
const PLAYER_SIDES: u32 = 24;

/// A flat side. Places along it go by `normal.perp()`.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub normal: Vec2,
    pub from: Vec2,
    pub span: [f64; 2],
}

impl Face {
    pub fn height_of(&self, point: Vec2) -> f64 {
        self.normal.dot(point - self.from)
    }

    /// How far a point is beyond its nearer end.
    pub fn lead_of(&self, point: Vec2) -> f64 {
        let along = self.normal.perp_dot(point - self.from);
        (self.span[0] - along).max(along - self.span[1])
    }

    /// The end of a straight line is a side of no length.
    pub fn has_length(&self) -> bool {
        self.span[0] < self.span[1]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Bow {
    pub centre: Vec2,
    pub radius: f64,
    pub tips: [Tip; 2],
}

impl Bow {
    /// How far a point is beyond its nearer end.
    pub fn lead_of(&self, point: Vec2) -> f64 {
        self.tips[0].lead_of(point).max(self.tips[1].lead_of(point))
    }

    /// The two points at which its circle goes through the plane of a face.
    pub fn crossings(&self, face: &Face) -> Option<[Vec2; 2]> {
        let height = face.height_of(self.centre);
        let (foot, squared) =
            (self.centre - face.normal * height, (self.radius - height) * (self.radius + height));
        let half_chord = (squared > 0.0).then(|| face.normal.perp() * squared.sqrt())?;
        Some([foot - half_chord, foot + half_chord])
    }
}

#[derive(Clone, Debug)]
pub struct Hull {
    pub stance: Stance,
    /// Half of its thickness.
    pub rounding: f64,
    /// A wall has none, and an arc has only the ends that are not smooth.
    pub corners: SmallVec<[Vec2; 4]>,
    pub faces: SmallVec<[Face; 4]>,
    pub bow: Option<Bow>,
}

impl Hull {
    /// The way from one of its corners into it.
    pub fn behind(&self, corner: Vec2) -> Vec2 {
        match self.bow {
            Some(Bow { tips: [first, last], .. }) => {
                let heading = if first.pos == corner { first.heading } else { last.heading };
                heading * (-0.25 * first.pos.distance(last.pos))
            }
            None => self.corners.iter().sum::<Vec2>() / self.corners.len() as f64 - corner,
        }
    }

    /// The lower and the upper, if it is a straight line.
    pub fn sides(&self) -> Option<[Face; 2]> {
        (self.corners.len() == 2 && self.bow.is_none()).then(|| [self.faces[0], self.faces[1]])
    }

    /// One of its faces, with all behind it solid.
    pub fn wall(&self, face: Face) -> Self {
        Self { corners: SmallVec::new(), faces: smallvec![face], bow: None, ..*self }
    }

    /// One of its corners, by itself.
    pub fn corner(&self, at: Vec2) -> Self {
        Self { corners: smallvec![at], faces: SmallVec::new(), bow: None, ..*self }
    }
}

/// The time in the slice from which a straight line has been on its parabola, if it is on one.
#[inline]
fn set_off(line: &Line) -> Option<f64> {
    let since = line.carriage.as_ref().map(|it| it.since).or((!line.driven).then_some(0.0));
    since.filter(|_| line.shape == Shape::Capsule && !line.is_arc())
}

impl Objects {
    /// The line that stands for the hull that this one is in. Only a solid polygon is one hull of
    /// several.
    pub fn hull_line(&self, index: LineHandle) -> LineHandle {
        let line = &self.lines[index];
        if line.model.fill == Fill::Polygon { line.first_fellow(index) } else { index }
    }

    pub fn pieces_of_hull(&self, index: LineHandle) -> impl Iterator<Item = LineHandle> + use<> {
        let model = &self.lines[index].model;
        let more = if model.fill == Fill::Polygon { model.fellows[1] } else { 0 };
        (index.place()..index.place() + more + 1).map(LineHandle::new)
    }

    /// How far it reaches from what it turns about, at most.
    pub fn reach_of_hull(&self, index: LineHandle) -> f64 {
        match self.lines[index].body().and_then(|slot| self.balls[slot].body()) {
            Some(body) => body.spread.reach,
            None => self.pieces_of_hull(index).map(|it| self.lines[it].reach()).fold(0.0, f64::max),
        }
    }

    /// A rectangle that holds a hull for the rest of the slice.
    pub fn sweep_of_hull(&self, index: LineHandle) -> Rect {
        let sweeps = self.pieces_of_hull(index).map(|it| self.lines[it].sweep(self.clock.span));
        sweeps.reduce(Rect::union).unwrap_or_default()
    }

    /// A quick way to see that two straight lines stay over a `gap` apart for the rest of the slice.
    /// It cannot tell for arcs, nor for what a motor moves.
    #[inline]
    pub fn stay_apart(&self, pair: [LineHandle; 2], gap: f64) -> bool {
        let [ours, theirs] = pair.map(|it| &self.lines[it]);
        let (Some(our_start), Some(their_start)) = (set_off(ours), set_off(theirs)) else {
            return false;
        };
        let now = our_start.max(their_start);
        // Each keeps its axis here, and is made thicker by as much as it turns.
        let at_now = |line: &Line, since: f64| {
            let (pose, past, left) = (line.start(), now - since, self.clock.span - since);
            let reach = (pose.centre - pose.pivot).abs().element_sum() + line.model.half_length;
            (
                pose.centre + (pose.pivot_vel + pose.pivot_acc * (0.5 * past)) * past,
                pose.pivot_vel + pose.pivot_acc * past,
                pose.axis * line.model.half_length,
                line.model.half_thickness + reach * line.top_spin(left) * left,
            )
        };
        let (a, b, left) =
            (at_now(ours, our_start), at_now(theirs, their_start), self.clock.span - now);
        let (offset, way) = (a.0 - b.0, (a.1 - b.1) * left);
        let swerve = (ours.start().pivot_acc - theirs.start().pivot_acc) * (0.5 * left * left);
        let clearance_along = |axis: Vec2| {
            let axis = axis * axis.dot(offset).signum();
            axis.dot(offset) - axis.dot(a.2).abs() - axis.dot(b.2).abs()
                + axis.dot(way).min(0.0)
                + axis.dot(swerve).min(0.0)
        };
        let (first, second) = (ours.start().axis, theirs.start().axis);
        let axes = [first.perp(), second.perp(), first, second];
        axes.into_iter().any(|axis| clearance_along(axis) > gap + a.3 + b.3)
    }

    pub fn hull(&self, index: LineHandle, time: f64) -> Hull {
        let (line, holder) = (&self.lines[index], self.holder_of(index));
        let stance = self.stance(holder, time);
        let origin = match (holder, &line.carriage) {
            (Holder::Slot(_), Some(carriage)) => carriage.centre,
            _ => line.model.pivot,
        };
        let mut hull = Hull {
            stance,
            rounding: line.model.half_thickness,
            corners: SmallVec::new(),
            faces: SmallVec::new(),
            bow: None,
        };
        let side = |Line { model, .. }: &Line| {
            let from = stance.place(model.centre - model.axis * model.half_length - origin);
            Face {
                normal: -stance.arm(model.axis).perp(),
                from,
                span: [0.0, 2.0 * model.half_length],
            }
        };
        match line.shape {
            Shape::Wall => {
                let span = [f64::NEG_INFINITY, f64::INFINITY];
                hull.faces.push(Face {
                    normal: line.model.axis.perp(),
                    from: line.model.centre,
                    span,
                });
                return hull;
            }
            Shape::Player(ellipse) => {
                let angle =
                    |it: u32| std::f64::consts::TAU * f64::from(it) / f64::from(PLAYER_SIDES);
                let corner = |it| stance.pos + direction(angle(it)) * ellipse.half_axes;
                hull.faces.extend((0..PLAYER_SIDES).map(|it| {
                    let (along, length) = (corner(it + 1) - corner(it)).normalize_and_length();
                    Face { normal: -along.perp(), from: corner(it), span: [0.0, length] }
                }));
            }
            Shape::Capsule if line.is_arc() => {
                let pose = line.pose_in(&stance, origin);
                let tips = line.tips(&pose);
                hull.bow =
                    Some(Bow { centre: line.circle_centre(&pose), radius: line.radius(), tips });
                hull.corners.extend(tips.iter().filter(|tip| !tip.is_smooth).map(|tip| tip.pos));
                return hull;
            }
            Shape::Capsule if line.model.fill == Fill::Polygon => {
                hull.faces.extend(self.pieces_of(index).map(|piece| side(&self.lines[piece])));
            }
            Shape::Capsule => {
                let under @ Face { normal, from, span } = side(line);
                let (along, to) = (normal.perp(), from + normal.perp() * span[1]);
                let end = |normal, from| Face { normal, from, span: [0.0; 2] };
                let faces = SmallVec::from_buf([
                    under,
                    Face { normal: -normal, from: to, span },
                    end(along, to),
                    end(-along, from),
                ]);
                return Hull {
                    faces,
                    corners: SmallVec::from_buf_and_len([from, to, to, to], 2),
                    ..hull
                };
            }
        }
        hull.faces.iter().for_each(|face| hull.corners.push(face.from));
        hull
    }
}
