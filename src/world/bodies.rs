//! The bodies of a world: how they are shown, changed and written down.

use std::ops::Range;

use super::{Body, World};
use crate::engine::{BallHandle, Engine, Handle, Heir, Line, LineHandle};
use crate::ids::LineId;
use crate::math::{Vec2, direction};
use crate::model::{BodyModel, Guide, Label, LineModel};

impl World {
    /// The lines that have a mass, in the order of the scene, and then the shapes that have.
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = Body<'_>> {
        self.engine.objects().bodies.iter().map(|&slot| {
            let ball = &self.engine.objects().balls[slot];
            let body = ball.body().expect("the slot of a body has one");
            let label = &self.cast.line_labels[body.pieces.start];
            Body {
                line: LineId(body.pieces.start as u32),
                name: label.name.as_deref(),
                pos: ball.pos.into(),
                vel: ball.vel.into(),
                angle: ball.angle.to_degrees(),
                spin: ball.spin.to_degrees(),
                mass: ball.mass,
                inertia: ball.mass * body.spread.gyration.powi(2),
                asleep: ball.asleep,
                reach: body.spread.reach,
                guide: body.mount.map(|mount| mount.guide),
                stops: body.mount.and_then(|mount| match mount.guide {
                    Guide::Rail(way) => {
                        Some(mount.drive.limits?.map(|limit| body.spread.centre + way * limit))
                    }
                    Guide::Hinge(_) => None,
                }),
            }
        })
    }

    /// The slot of the body that a line is a piece of.
    pub(super) fn body_slot(&self, line: LineId) -> Option<BallHandle> {
        self.engine.objects().lines.get(line.index())?.body()
    }

    /// Puts `new` in the place of some lines, and `body` in that of any body that they were. Its
    /// pieces count from the first of them.
    pub(super) fn splice_body(
        &mut self,
        places: Range<usize>,
        new: Vec<(Label, Line)>,
        body: Option<BodyModel>,
    ) {
        let objects = self.engine.objects();
        let moved = |place: usize| {
            if place >= places.end { place + new.len() - places.len() } else { place }
        };
        let successor = |&slot: &BallHandle| {
            let old = objects.balls[slot].body()?;
            let (is_replaced, start) =
                (places.contains(&old.pieces.start), moved(old.pieces.start));
            let body = if is_replaced { body.as_ref()? } else { old };
            let heir = Heir { slot, goes_on: !is_replaced };
            Some((
                BodyModel { pieces: start..start + body.pieces.len(), ..body.clone() },
                Some(heir),
            ))
        };
        let mut bodies: Vec<_> = objects.bodies.iter().filter_map(successor).collect();
        let place = bodies.binary_search_by_key(&places.start, |it| it.0.pieces.start);
        if let (Err(place), Some(body)) = (place, body) {
            let pieces = places.start..places.start + body.pieces.len();
            bodies.insert(place, (BodyModel { pieces, ..body }, None));
        }
        self.rebuild_lines(places, new, bodies);
    }

    /// The same, with all the bodies that there are then.
    pub(super) fn rebuild_lines(
        &mut self,
        places: Range<usize>,
        new: Vec<(Label, Line)>,
        bodies: Vec<(BodyModel, Option<Heir>)>,
    ) {
        let lines = self.cast.splice_lines(places.clone(), new);
        self.engine.rebuild(|engine: &mut Engine| {
            engine.splice_lines(places, lines);
            bodies
        });
    }

    /// Takes a body that has been built from where this line is now. It is turned back to how it
    /// was first given, which is what its joints and its angle go by.
    pub(super) fn turn_back(
        &self,
        first: usize,
        lines: &mut [(Label, LineModel)],
        body: &mut BodyModel,
    ) {
        let objects = self.engine.objects();
        let slot = objects.lines[LineHandle::at(first)].body();
        if let Some(slot) =
            slot.filter(|_| !matches!(body.mount.map(|it| it.guide), Some(Guide::Rail(_))))
        {
            body.angle = objects.balls[slot].angle;
            let (back, centre): (Vec2, _) = (direction(-body.angle), body.spread.centre);
            for (_, line) in lines {
                (line.centre, line.axis) =
                    (centre + back.rotate(line.centre - centre), back.rotate(line.axis));
            }
        }
    }
}
