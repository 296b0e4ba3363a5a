//! Which side of a straight line a body is on.
//!
//! A thin line has no inside to tell that by, so a piece that a heap has pressed through it would seem
//! to belong there. But unless a body can reach round an end of the line, all of it is on one side. The
//! line is then a wall to it, behind which everything is solid.

use super::View;
use crate::engine::handle::LineHandle;
use crate::engine::objects::{Between, Face, Hull};
use crate::engine::tolerance::JOINT_STEP;
use crate::math::{Rect, Vec2};
use crate::model::Fill;

/// Sizes by which a body's centre may have been pressed through a line.
const DEEPEST: f64 = 0.5;
/// The cosine within which a contact bears on the side of a line, and not on its end.
const SQUARE_ON: f64 = 0.99;
/// Sizes within which two lines meet in a corner. A grain sinks less.
const SEAL: f64 = 0.1;

/// A body, at one moment.
#[derive(Clone, Copy)]
struct Visitor<'a> {
    view: View<'a>,
    /// Any of its lines.
    line: LineHandle,
    centre: Vec2,
    size: f64,
    reach: f64,
    time: f64,
}

impl View<'_> {
    /// The wall that a `line` is to the hull of a body, and stays while that moves by a `margin`.
    pub(super) fn wall_to(
        self,
        [(line, hull), (their_line, theirs)]: [(LineHandle, &Hull); 2],
        margin: f64,
        time: f64,
    ) -> Option<Hull> {
        let (objects, [under, top]) = (self.objects, hull.sides()?);
        let ball = &objects.balls[objects.lines[their_line].body()?];
        let (centre, size, reach) = (theirs.stance.pos, ball.radius, ball.body()?.spread.reach);
        let is_fixed = objects.lines[line].body().is_none() && !objects.lines[line].driven;
        if objects.lines[line].model.one_way || (!is_fixed && top.lead_of(centre) > -reach) {
            return None;
        }
        let visitor = Visitor { view: self, line: their_line, centre, size, reach, time };
        let mut face = if visitor.is_before(line, top.normal, top.from)? { top } else { under };
        for (end, outward) in [(0, -1.0), (1, 1.0)] {
            let (along, at) = (face.normal.perp(), face.span[end]);
            let (tip, outward) = (face.from + along * at, along * outward);
            if outward.dot(centre - tip) > -reach - margin {
                (is_fixed && visitor.is_in_corner(line, &face, tip, outward)).then_some(())?;
                face.span[end] = outward.dot(along) * f64::INFINITY;
            }
        }
        Some(hull.wall(face))
    }
}

impl Visitor<'_> {
    /// Whether it is on the side of a `line` that has this `normal`, unless nothing tells.
    fn is_before(self, line: LineHandle, normal: Vec2, point: Vec2) -> Option<bool> {
        let (objects, height) = (self.view.objects, normal.dot(self.centre - point));
        let grips = objects.balls[objects.lines[self.line].body()?].grips();
        let remembered = grips.iter().find_map(|grip| {
            let is_with_line = matches!(grip.between, Between::Lines(pair) if pair.contains(&line));
            Some(grip.normal.dot(normal)).filter(|it| is_with_line && it.abs() > SQUARE_ON)
        });
        let seen = Some(height).filter(|it| it.abs() > JOINT_STEP * self.size);
        remembered.filter(|_| height.abs() < DEEPEST * self.size).or(seen).map(|it| it > 0.0)
    }

    /// Whether another fixed line keeps it from the `tip` of a `line`, past which that `face` would go
    /// on `outward`.
    fn is_in_corner(self, line: LineHandle, face: &Face, tip: Vec2, outward: Vec2) -> bool {
        let (lines, seal) = (&self.view.objects.lines, SEAL * self.size);
        let own = &lines[self.line];
        let is_convex =
            own.model.fill == Fill::Polygon || (own.model.fellows == [0; 2] && !own.is_arc());
        let near = self.view.broad.lines_in(Rect::spanning(tip, tip).grown(seal));
        near.into_iter().any(|index| {
            let (other, pose) = (&lines[index], lines[index].pose(self.time));
            let is_firm = other.plank().is_some() && other.body().is_none() && !other.model.one_way;
            let far = other
                .ends(&pose)
                .into_iter()
                .max_by(|a, b| face.height_of(*a).total_cmp(&face.height_of(*b)));
            let (arm, inward) = (far.unwrap_or(tip) - tip, pose.axis.perp());
            // What is not convex might reach round the far end of that one too.
            let needed = if is_convex {
                0.0
            } else {
                arm.normalize_or_zero().dot(self.centre - tip) + self.reach
            };
            let inward = inward * -inward.dot(outward).signum();
            (index != line && is_firm && other.nearest(&pose, tip).distance < seal)
                && face.normal.dot(arm) > 2.0 * seal
                && arm.length() > needed
                && self.is_before(index, inward, pose.centre) == Some(true)
        })
    }
}
