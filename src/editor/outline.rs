//! The room that each object takes, at the start and in the running world: what the pointer hits.

use std::collections::BTreeMap;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::geometry::{given, place_of_end, places_of, route_of, span_of};
use super::selection::{BallOf, Item, Items};
use crate::model::{Course, PartModel};
use crate::picture::{LineFigure, Picture, Region};
use crate::scene::{LineEntry, LinkEntry, PartEntry, SceneFile};
use crate::world::Part;

/// How far the straight pieces that stand in for an arc may stray, as a share of its length.
const ARC_TOLERANCE: f64 = 5e-4;
const MOST_PIECES_OF_AN_ARC: usize = 64;

/// All that lies within `radius` of a straight piece: a disc, or a line with round ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    pub ends: [DVec2; 2],
    pub radius: f64,
}

impl Outline {
    pub fn disc(center: DVec2, radius: f64) -> Self {
        Self { ends: [center; 2], radius }
    }

    pub fn stroke(ends: [DVec2; 2], thickness: f64) -> Self {
        Self { ends, radius: thickness / 2.0 }
    }

    /// Straight pieces that follow a line, which may be an arc.
    pub fn along(course: Course, thickness: f64) -> impl Iterator<Item = Self> {
        let points = course.points(ARC_TOLERANCE * course.length(), MOST_PIECES_OF_AN_ARC);
        points.clone().zip(points.skip(1)).map(move |ends| Self::stroke(ends.into(), thickness))
    }

    /// The nearest likeness of an upright ellipse.
    pub fn oval(center: DVec2, half_axes: DVec2) -> Self {
        let radius = half_axes.min_element();
        Self { ends: [center - (half_axes - radius), center + (half_axes - radius)], radius }
    }

    pub fn center(self) -> DVec2 {
        self.ends[0].midpoint(self.ends[1])
    }

    pub fn bounds(self) -> Region {
        Region::between(self.ends[0], self.ends[1]).grown(self.radius)
    }

    /// How far `point` is outside it; negative inside.
    pub fn gap_to(self, point: DVec2) -> f64 {
        let [from, to] = self.ends;
        let along = to - from;
        let share =
            if from == to { 0.0 } else { (point - from).dot(along) / along.length_squared() };
        point.distance(from + along * share.clamp(0.0, 1.0)) - self.radius
    }

    pub fn overlaps(self, other: Self) -> bool {
        let straddles = |[from, to]: [DVec2; 2], ends: [DVec2; 2]| {
            let [first, second] = ends.map(|end| (to - from).perp_dot(end - from));
            first * second < 0.0
        };
        let reaches = |a: Self, b: Self| b.ends.iter().any(|&end| a.gap_to(end) <= b.radius);
        // Two straight pieces that do not cross are nearest at one of their four ends.
        (straddles(self.ends, other.ends) && straddles(other.ends, self.ends))
            || reaches(self, other)
            || reaches(other, self)
    }

    pub fn touches(self, region: Region) -> bool {
        region.contains(self.ends[0])
            || region.sides().into_iter().any(|side| self.overlaps(Self::stroke(side, 0.0)))
    }
}

/// Where each object starts, apart from grids and rings.
pub fn at_start(file: &SceneFile) -> impl Iterator<Item = (Item, Outline)> {
    let balls = file.balls.iter().map(|ball| Outline::disc(given(ball.pos), ball.radius));
    let lines = file.lines.iter().map(of_line);
    let linkable = file.balls.iter().filter(|_| !file.links.is_empty());
    let named: FxHashMap<_, _> =
        linkable.filter_map(|ball| Some((ball.name.as_deref()?, given(ball.pos)))).collect();
    let links = file.links.iter().map(move |link| {
        of_link(link, link.ends().map(|end| place_of_end(&end, |name| named.get(name).copied())))
    });
    let player = file.player.iter().map(|it| Outline::oval(given(it.pos), it.half_axes.0));
    numbered(Item::Ball, balls)
        .chain(numbered_pieces(Item::Line, lines))
        .chain(numbered_pieces(Item::Link, links))
        .chain(numbered_pieces(Item::Part, file.parts.iter().map(of_part)))
        .chain(numbered(|_| Item::Player, player))
}

fn of_line(line: &LineEntry) -> impl Iterator<Item = Outline> {
    let pieces = line.course().into_iter().flat_map(Course::pieces);
    pieces.flat_map(|piece| Outline::along(piece, line.thickness))
}

fn of_link(link: &LinkEntry, ends: [DVec2; 2]) -> Vec<Outline> {
    route_of(link, ends).windows(2).map(|two| Outline::stroke([two[0], two[1]], 0.0)).collect()
}

pub fn of_part(part: &PartEntry) -> Vec<Outline> {
    /// The width of a letter, in the size of its text.
    const LETTER_WIDTH: f64 = 0.55;
    match part {
        PartEntry::Emitter(it) => {
            let across = it.ball.vel.0.normalize_or(DVec2::Y).perp() * it.width / 2.0;
            let (at, radius) = (given(it.ball.pos), 1.5 * it.max_radius.unwrap_or(it.ball.radius));
            vec![Outline { ends: [at - across, at + across], radius }]
        }
        PartEntry::Label(it) => {
            let letters = it.text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
            let size =
                DVec2::new(LETTER_WIDTH * letters as f64, 1.25 * it.text.lines().count() as f64);
            vec![Outline::oval(given(it.pos), size.max(DVec2::ONE) * it.size / 2.0)]
        }
        _ if let Some(line) = part.line() => part
            .pieces()
            .into_iter()
            .flat_map(|piece| Outline::along(piece, line.thickness))
            .collect(),
        // Any other is where its places are, a pair at a time.
        _ => {
            let stroke = |ends: &[DVec2]| Outline::stroke([ends[0], ends[ends.len() - 1]], 0.0);
            places_of(part).chunks(2).map(stroke).collect()
        }
    }
}

/// The room in which the balls of each grid and ring start.
pub fn crowds_at_start(file: &SceneFile) -> impl Iterator<Item = (Item, Region)> {
    let grids = file.grids.iter().map(|grid| {
        let first = given(grid.ball.pos);
        let rows = Region::between(first, first + span_of(grid));
        let stagger = DVec2::X * if grid.rows > 1.0 { grid.stagger } else { 0.0 };
        rows.union(rows.centered_on(rows.center() + stagger)).grown(grid.ball.radius + grid.jitter)
    });
    let rings = file.rings.iter().map(|ring| {
        Region::around(given(ring.ball.pos), ring.outer.unwrap_or_default() + ring.ball.radius)
    });
    numbered(Item::Grid, grids).chain(numbered(Item::Ring, rings))
}

/// The smallest region that holds the start of every object that is `wanted`.
pub fn bounds_at_start(file: &SceneFile, wanted: impl Fn(Item) -> bool) -> Option<Region> {
    let all = at_start(file).map(|(item, it)| (item, it.bounds())).chain(crowds_at_start(file));
    all.filter(|(item, _)| wanted(*item)).map(|(_, bounds)| bounds).reduce(Region::union)
}

/// The room in which each object starts.
pub fn bounds_of_each(file: &SceneFile) -> BTreeMap<Item, Region> {
    let mut each = BTreeMap::<Item, Region>::new();
    let all = at_start(file).map(|(item, it)| (item, it.bounds())).chain(crowds_at_start(file));
    for (item, bounds) in all {
        each.entry(item).and_modify(|own| *own = own.union(bounds)).or_insert(bounds);
    }
    each
}

fn numbered<T>(
    kind: fn(usize) -> Item,
    things: impl Iterator<Item = T>,
) -> impl Iterator<Item = (Item, T)> {
    things.enumerate().map(move |(place, thing)| (kind(place), thing))
}

fn numbered_pieces<Pieces: IntoIterator<Item = Outline>>(
    kind: fn(usize) -> Item,
    things: impl Iterator<Item = Pieces>,
) -> impl Iterator<Item = (Item, Outline)> {
    numbered(kind, things).flat_map(|(item, pieces)| pieces.into_iter().map(move |it| (item, it)))
}

/// A picture of a world that has the same objects as the scene being edited.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub picture: &'a Picture,
    pub origins: &'a [Option<BallOf>],
}

impl Sight<'_> {
    pub fn balls(self) -> impl Iterator<Item = (BallOf, Outline)> {
        let balls = self.origins.iter().zip(&self.picture.balls);
        balls.filter_map(|(origin, it)| Some(((*origin)?, Outline::disc(it.center, it.radius))))
    }

    /// The lines and parts that a rule has removed.
    pub fn gone(self, file: &SceneFile) -> Items {
        let Picture { lines, parts, .. } = self.picture;
        let is_gone = |part: &Part| match &part.model {
            PartModel::Shape(pieces) => part.gone || lines[pieces.start].gone,
            _ => part.gone,
        };
        let firsts = lines.iter().filter(|line| line.fellows[0] == 0).take(file.lines.len());
        let all = numbered(Item::Line, firsts.map(|line| line.gone))
            .chain(numbered(Item::Part, parts.iter().map(is_gone)));
        all.filter_map(|(item, is_gone)| is_gone.then_some(item)).collect()
    }

    /// Where each object of `file` is now. A grid or a ring comes once for each of its balls.
    pub fn outlines(self, file: &SceneFile) -> impl Iterator<Item = (Item, Outline)> {
        let Picture { lines, links, parts, player, .. } = self.picture;
        let shapes = parts.iter().map(|part| match &part.model {
            PartModel::Shape(pieces) => of_figures(&lines[pieces.clone()]),
            _ => of_figures(&[]),
        });
        // A ball that is removed by hand takes its links along, and the rest then lose their
        // places.
        let links = if links.len() == file.links.len() { &links[..] } else { &[] };
        let links = file.links.iter().zip(links).map(|(link, it)| of_link(link, it.ends));
        // The two halves of an arc are one line.
        let lines = lines.chunk_by(|_, next| next.fellows[0] > 0);
        let player = player.iter().map(|it| Outline::oval(it.center, it.half_axes));
        self.balls()
            .map(|(ball, outline)| (ball.item, outline))
            .chain(numbered_pieces(Item::Line, lines.take(file.lines.len()).map(of_figures)))
            .chain(numbered_pieces(Item::Part, shapes))
            .chain(numbered_pieces(Item::Link, links))
            .chain(numbered(|_| Item::Player, player))
    }
}

fn of_figures(pieces: &[LineFigure]) -> impl Iterator<Item = Outline> {
    let present = pieces.iter().filter(|piece| !piece.gone);
    present.flat_map(|piece| Outline::along(piece.course(), piece.thickness))
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    #[test]
    fn a_line_touches_a_region_that_it_only_passes_through() {
        let region = Region::around(DVec2::ZERO, 1.0);
        let level = |y| Outline::stroke([dvec2(-5.0, y), dvec2(5.0, y)], 0.2);
        assert_eq!([0.0, 1.05, 1.2].map(|y| level(y).touches(region)), [true, true, false]);
    }
}
