//! What has been put inside a filled shape.

use std::f64::consts::PI;

use super::View;
use crate::engine::handle::BallHandle;
use crate::engine::objects::{Opening, Partner};
use crate::math::{Rect, Vec2};
use crate::model::Fill;

impl View<'_> {
    /// If the centre of a ball or a body is inside a solid shape, the shortest shift that takes it
    /// out.
    pub fn way_out_of_solids(self, slot: BallHandle) -> Option<Vec2> {
        let (objects, ball) = (self.objects, &self.objects.balls[slot]);
        if !objects.has_solids || !(ball.solid || ball.body().is_some()) {
            return None;
        }
        // A point on its own outline is sure to be part of a body.
        let outline = objects.pieces_of_body(slot).next().map(|it| &objects.lines[it]);
        let is_hollow = outline.is_some_and(|it| it.model.fill != Fill::Polygon);
        let pos =
            outline.filter(|_| is_hollow).map_or(ball.pos, |it| it.course(&it.pose(0.0)).middle());
        // Whatever surrounds a point has a piece above it.
        let above = self.broad.lines_in(Rect::spanning(pos, pos.with_y(f64::INFINITY))).into_iter();
        let solids = above.filter(|&it| {
            objects.lines[it].model.fill != Fill::Empty && !objects.lines[it].model.one_way
        });
        let mut shapes: Vec<_> = solids.map(|it| objects.lines[it].first_fellow(it)).collect();
        shapes.sort_unstable();
        shapes.dedup();
        shapes.into_iter().filter(|&it| !objects.passes_through(slot, Partner::Line(it))).find_map(
            |first| {
                let courses = || {
                    objects
                        .pieces_of(first)
                        .map(|it| objects.lines[it].course(&objects.lines[it].pose(0.0)))
                };
                (courses().map(|it| it.angle_from(pos)).sum::<f64>().abs() > PI).then_some(())?;
                let clearance = if is_hollow { 0.0 } else { ball.radius }
                    + objects.lines[first].model.half_thickness;
                let clear = |way: Vec2| way + way.normalize_or(Vec2::Y) * clearance;
                let ways = || courses().map(|it| it.nearest(pos) - pos);
                let depth = ways().map(Vec2::length).fold(f64::INFINITY, f64::min);
                (!is_hollow || depth > 0.5 * ball.radius).then_some(())?;
                // A body may have been pressed into another, against a wall.
                let is_pressed = objects.lines[first].body().is_some();
                let open = ways()
                    .map(clear)
                    .filter(|&it| !(is_pressed && self.is_barred(ball.pos, ball.pos + it)));
                open.min_by(|a, b| a.length().total_cmp(&b.length()))
            },
        )
    }

    /// Whether a straight way crosses a straight line that is no body's.
    fn is_barred(self, from: Vec2, to: Vec2) -> bool {
        let lines = self
            .broad
            .lines_in(Rect::spanning(from, to))
            .into_iter()
            .map(|it| &self.objects.lines[it]);
        lines
            .filter(|it| it.body().is_none() && it.plank().is_some())
            .any(|line| Opening::between(line.ends(&line.pose(0.0))).crossed_by(from, to).is_some())
    }
}
