//! Sets a ball or a body down on a surface that it is put near, so that it starts without a jolt.

use glam::DVec2;

use super::cover::spots_at;
use super::geometry::{Motion, given, is_body, line_of, stance_of};
use super::selection::{Item, Items};
use super::snap::Snapper;
use crate::model::Course;
use crate::picture::Region;
use crate::scene::{PartEntry, SceneFile};

/// A surface pulls from this many points away, and pushes out what is this far in it.
const SURFACE_PULL: f64 = 6.0;
/// In a corner, leaving one surface can lead into another.
const MOST_PUSHES: usize = 8;
/// A point is level with a straight surface if the cosine between the way to it and the surface is
/// less than this.
const SQUARE: f64 = 1e-9;

/// All that lies within `radius` of some centre lines. Those of a ball are one point.
struct Solid {
    pieces: Vec<Course>,
    radius: f64,
}

/// How a thing stands to a surface.
#[derive(Clone, Copy)]
struct Contact {
    /// Negative if they overlap.
    gap: f64,
    /// Away from the surface.
    normal: DVec2,
}

/// Where a ball that is put `at` a place starts.
pub fn place_of_ball(file: &SceneFile, at: DVec2, radius: f64, snapper: Snapper) -> DVec2 {
    let shift = way_to_rest(&Solid::ball(at, radius), at, &surfaces(file, at, None), snapper);
    shift.map_or(at, |shift| snapper.decimals().for_turned().round_both(at + shift))
}

/// Sets down a ball or a free body. A box or a polygon is also turned, to lie on a side.
pub fn settle(file: &mut SceneFile, item: Item, snapper: Snapper) {
    let is_free = is_body(file, item) && line_of(file, item).is_some_and(|line| !line.hinged);
    let Some((middle, _)) = stance_of(file, item) else { return };
    if !(is_free || matches!(item, Item::Ball(_))) {
        return;
    }
    let (surfaces, mut solid) = (surfaces(file, middle, Some(item)), Solid::of(file, item));
    let Some(contact) = pulling(&solid, middle, &surfaces, snapper) else { return };
    let (items, decimals) = (Items::from([item]), snapper.decimals());
    if let Item::Part(part) = item
        && matches!(file.parts[part], PartEntry::Box(_) | PartEntry::Polygon(_))
    {
        let inward = solid.pieces.iter().map(|side| (side.ends[1] - side.ends[0]).perp());
        let turns = inward.map(|inward| inward.angle_to(contact.normal));
        let turn = turns.min_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or_default();
        Motion::turn(middle, turn.to_degrees(), decimals).apply(file, &items);
        // Turning about its middle lifts it off the surface, or sinks it in.
        let lift = Solid::of(file, item).depth(contact.normal) - solid.depth(contact.normal);
        Motion::shift(
            decimals.for_turned().round_both(contact.normal * (lift - contact.gap)),
            decimals,
        )
        .apply(file, &items);
        solid = Solid::of(file, item);
    }
    let middle = stance_of(file, item).map_or(middle, |stance| stance.0);
    if let Some(shift) = way_to_rest(&solid, middle, &surfaces, snapper) {
        Motion::shift(decimals.for_turned().round_both(shift), decimals).apply(file, &items);
    }
}

fn way_to_rest(
    solid: &Solid,
    middle: DVec2,
    surfaces: &[Solid],
    snapper: Snapper,
) -> Option<DVec2> {
    let first = pulling(solid, middle, surfaces, snapper)?;
    let mut shift = -first.normal * first.gap;
    for _ in 0..MOST_PUSHES {
        match closest(solid, middle, shift, surfaces) {
            Some(Contact { gap, normal }) if gap < 0.0 => shift -= normal * gap,
            _ => break,
        }
    }
    Some(shift)
}

/// What is deep in a surface was put there on purpose, as a wheel is on its axle.
fn pulling(solid: &Solid, middle: DVec2, surfaces: &[Solid], snapper: Snapper) -> Option<Contact> {
    let is_near = |it: &Contact| snapper.to.ends && it.gap.abs() <= SURFACE_PULL * snapper.point;
    closest(solid, middle, DVec2::ZERO, surfaces).filter(is_near)
}

/// The tightest contact that `solid` has after a `shift`. A ball rests on anything, and a body on
/// what is straight and under its middle.
fn closest(solid: &Solid, middle: DVec2, shift: DVec2, surfaces: &[Solid]) -> Option<Contact> {
    let is_ball = solid.pieces.iter().all(|piece| piece.ends[0] == piece.ends[1]);
    let contact = |piece: &Course, radius: f64| {
        let foot = piece.nearest(middle + shift);
        let normal = (middle + shift - foot).try_normalize()?;
        let along = (piece.ends[1] - piece.ends[0]).normalize_or_zero();
        let gap = (shift - foot).dot(normal) - solid.depth(normal) - radius;
        (is_ball || (piece.bulge == 0.0 && along.dot(normal).abs() < SQUARE))
            .then_some(Contact { gap, normal })
    };
    let all = surfaces.iter().flat_map(|it| it.pieces.iter().map(|piece| (piece, it.radius)));
    all.filter_map(|(piece, radius)| contact(piece, radius)).min_by(|a, b| a.gap.total_cmp(&b.gap))
}

/// The walls, and all lines and shapes `but` one. Nothing rests on the inside of what covers its
/// `middle`.
fn surfaces(file: &SceneFile, middle: DVec2, but: Option<Item>) -> Vec<Solid> {
    let around = spots_at(file, None, middle, 0.0);
    let is_surface = |item: &Item| Some(*item) != but && around.iter().all(|it| it.item != *item);
    let lines = (0..file.lines.len()).map(Item::Line).chain((0..file.parts.len()).map(Item::Part));
    let walls = file.world.walls.map(|walls| Solid {
        pieces: Region::between(walls.min.0, walls.max.0).sides().map(Course::straight).to_vec(),
        radius: 0.0,
    });
    lines.filter(is_surface).map(|item| Solid::of(file, item)).chain(walls).collect()
}

impl Solid {
    fn ball(at: DVec2, radius: f64) -> Self {
        Self { pieces: vec![Course::straight([at; 2])], radius }
    }

    fn of(file: &SceneFile, item: Item) -> Self {
        let pieces = match item {
            Item::Ball(ball) => {
                return Self::ball(given(file.balls[ball].pos), file.balls[ball].radius);
            }
            Item::Line(line) => file.lines[line].course().into_iter().collect(),
            Item::Part(part) => file.parts[part].pieces(),
            _ => Vec::new(),
        };
        Self { pieces, radius: line_of(file, item).map_or(0.0, |line| line.thickness / 2.0) }
    }

    /// How far below the origin it reaches, if `up` is up.
    fn depth(&self, up: DVec2) -> f64 {
        let depths = self.pieces.iter().map(|piece| -piece.extreme(-up).dot(up));
        depths.fold(f64::NEG_INFINITY, f64::max) + self.radius
    }
}
