//! What has been put inside a filled shape.

use std::f64::consts::PI;

use super::View;
use crate::engine::handle::BallHandle;
use crate::engine::objects::Partner;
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
                let way = courses()
                    .map(|it| it.nearest(pos) - pos)
                    .min_by(|a, b| a.length().total_cmp(&b.length()))?;
                let is_deep = !is_hollow || way.length() > 0.5 * ball.radius;
                let clearance = if is_hollow { 0.0 } else { ball.radius }
                    + objects.lines[first].model.half_thickness;
                is_deep.then(|| way + way.normalize_or(Vec2::Y) * clearance)
            },
        )
    }
}
