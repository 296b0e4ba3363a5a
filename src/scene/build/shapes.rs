//! Shapes: lines that move as one.

use std::ops::Range as Places;

use super::bodies::add_body;
use super::lines::{add_pieces, placeless};
use crate::math::{Rect, Vec2, direction_in_degrees};
use crate::model::{Course, Fill, LineModel, Model, Range};
use crate::scene::check::{Checked, fault, inside, is_length, number, required, vector, whole};
use crate::scene::format::{
    BoxEntry, HoopEntry, LineEntry, PartEntry, PathEntry, PolygonEntry, no_shape,
};
use crate::scene::locate::Step::Field;
use crate::scene::values::Vector;

const MOST_POINTS: usize = 50_000;
const SIDES: Range = Range::Between(3.0, 1000.0);
const GAPS: Range = Range::Between(0.0, 360.0);
/// A solid polygon of more sides is quicker to meet side by side.
const FEW_SIDES: usize = 32;
/// An area of less than this share of the square of its rim is none.
const LEAST_AREA: f64 = 1e-9;

/// Where a shape is.
pub struct Figure {
    /// What it turns about, unless it has a pivot.
    pub middle: Vec2,
    /// Those of a round shape, and of one that is filled, run counter-clockwise.
    pub pieces: Vec<Course>,
    pub filled: bool,
}

/// Adds a shape's pieces to the model, and returns their places among its lines.
pub fn add_shape(entry: &PartEntry, model: &mut Model) -> Checked<Places<usize>> {
    let Figure { middle, pieces, filled } = figure(entry)?;
    let line = required("line", entry.line())?;
    let usual =
        inside(&[Field("line")], refuse_own_place(line).and_then(|()| placeless(line, middle)))?;
    let usual = LineModel { fill: if filled { fill_of(&pieces) } else { Fill::Empty }, ..usual };
    let pieces = pieces.into_iter().map(|piece| usual.along(piece)).collect();
    let places = add_pieces(pieces, entry.name().as_deref(), line, model)?;
    inside(&[Field("line")], add_body(line, places.clone(), model)).map(|()| places)
}

fn fill_of(pieces: &[Course]) -> Fill {
    let is_hull = |Course { ends: [from, to], bulge }: &Course| {
        let is_inside = |it: &Course| {
            (*to - *from).perp_dot(it.ends[0] - *from) >= -LEAST_AREA * from.distance_squared(*to)
        };
        *bulge == 0.0 && pieces.iter().all(is_inside)
    };
    if pieces.len() <= FEW_SIDES && pieces.iter().all(is_hull) {
        Fill::Polygon
    } else {
        Fill::Figure
    }
}

fn refuse_own_place(line: &LineEntry) -> Checked<()> {
    let given = [
        ("name", line.name.is_some()),
        ("from", line.from.is_some()),
        ("to", line.to.is_some()),
        ("center", line.center.is_some()),
        ("length", line.length.is_some()),
        ("angle", line.angle.is_some()),
    ];
    if line.arc != 0.0 {
        return Err(fault("arc", "is for a single line; a `Path` can be `smooth`"));
    }
    let refusal = |(field, _)| Err(fault(field, "belongs to the shape, and not to its `line`"));
    given.into_iter().find(|field| field.1).map_or(Ok(()), refusal)
}

/// Any other part has no pieces.
pub fn figure(entry: &PartEntry) -> Checked<Figure> {
    let (field, figure) = match entry {
        PartEntry::Path(it) => ("points", path(it)?),
        PartEntry::Box(it) => ("size", rectangle(it)?),
        PartEntry::Polygon(it) => ("radius", polygon(it)?),
        PartEntry::Hoop(it) => ("radius", hoop(it)?),
        no_shape!() => return Ok(Figure { middle: Vec2::ZERO, pieces: Vec::new(), filled: false }),
    };
    if figure.pieces.iter().all(|it| is_length(it.ends[0].distance(it.ends[1]))) {
        return Ok(figure);
    }
    Err(fault(field, "would give the shape a side of no length"))
}

fn path(entry: &PathEntry) -> Checked<Figure> {
    let PathEntry { name: _, ref points, closed, smooth, filled, line: _ } = *entry;
    let points: Vec<_> =
        points.iter().map(|&point| vector("points", point)).collect::<Checked<_>>()?;
    let fewest = if closed { 3 } else { 2 };
    if !(fewest..=MOST_POINTS).contains(&points.len()) {
        return Err(fault("points", format!("must list from {fewest} to {MOST_POINTS} points")));
    }
    let bounds =
        points.iter().fold(Rect::spanning(points[0], points[0]), |all, &it| all.including(it));
    let mut pieces = if smooth { smoothed(&points, closed) } else { joined(&points, closed) };
    if filled {
        if !closed {
            return Err(fault("filled", "needs `closed: true`"));
        }
        let swept = |(pos, way): (Vec2, Vec2)| 0.5 * (pos - points[0]).perp_dot(way);
        let area: f64 = pieces.iter().flat_map(|it| it.samples()).map(swept).sum();
        if area.abs() <= LEAST_AREA * pieces.iter().map(|it| it.length()).sum::<f64>().powi(2) {
            return Err(fault("filled", "needs an area inside the `points`"));
        }
        if area < 0.0 {
            pieces = pieces.iter().rev().map(|it| it.reversed()).collect();
        }
    }
    Ok(Figure { middle: bounds.min.midpoint(bounds.max), pieces, filled })
}

/// A curve through the points, which at each runs parallel to the line between its two neighbours.
/// From one to the next it is four arcs, which follow a cubic Bézier curve.
fn smoothed(points: &[Vec2], closed: bool) -> Vec<Course> {
    let count = points.len();
    let at = |place: usize, shift: isize| {
        let place = place.cast_signed() + shift;
        let wrapped = if closed { place.rem_euclid(count.cast_signed()) } else { place.max(0) };
        points[wrapped.cast_unsigned().min(count - 1)]
    };
    let mut curve = Vec::new();
    for place in 0..if closed { count } else { count - 1 } {
        let [before, from, to, after] = [-1, 0, 1, 2].map(|shift| at(place, shift));
        let [first, last] =
            [to - before, after - from].map(|it| it.normalize_or((to - from).normalize_or_zero()));
        // Handles that go by the span's own length keep a short span from looping.
        let reach = from.distance(to) / 3.0;
        let middle = from.midpoint(to) + (first - last) * (0.375 * reach);
        let onward = (to - from - (first + last) * (0.5 * reach)).normalize_or(first);
        let halves = [([from, middle], [first, onward]), ([middle, to], [onward, last])];
        let arcs =
            halves.into_iter().flat_map(|(ends, headings)| Course::pair_between(ends, headings));
        curve.extend(
            arcs.flat_map(|arc| if arc.bulge.abs() > 1.0 { arc.pieces() } else { vec![arc] }),
        );
    }
    curve
}

fn rectangle(entry: &BoxEntry) -> Checked<Figure> {
    let BoxEntry { name: _, center, size, angle, filled, line: _ } = *entry;
    let (middle, angle) = pose(center, angle)?;
    let size = vector("size", required("size", size)?)?;
    number("size", size.min_element(), Range::Positive)?;
    let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
        .map(|shares| middle + direction_in_degrees(angle).rotate(size * Vec2::from(shares)));
    Ok(Figure { middle, pieces: joined(&corners, true), filled })
}

fn polygon(entry: &PolygonEntry) -> Checked<Figure> {
    let PolygonEntry { name: _, center, radius, sides, angle, filled, line: _ } = *entry;
    let (middle, angle) = pose(center, angle)?;
    let (radius, sides) =
        (number("radius", radius, Range::Positive)?, whole("sides", sides, SIDES)?);
    let corner = |side| {
        middle + direction_in_degrees(angle + 360.0 * f64::from(side) / f64::from(sides)) * radius
    };
    Ok(Figure { middle, pieces: joined(&(0..sides).map(corner).collect::<Vec<_>>(), true), filled })
}

fn hoop(entry: &HoopEntry) -> Checked<Figure> {
    let HoopEntry { name: _, center, radius, gaps, gap, angle, filled, line: _ } = *entry;
    let (middle, angle) = pose(center, angle)?;
    let (radius, gaps) = (number("radius", radius, Range::Positive)?, whole("gaps", gaps, GAPS)?);
    let gap = if gaps == 0 { 0.0 } else { number("gap", gap, Range::Positive)? };
    let period = 360.0 / f64::from(gaps.max(1));
    if gap >= period {
        return Err(fault(
            "gap",
            format!("must be below {period}, or nothing is left of the hoop"),
        ));
    }
    if filled && gaps > 0 {
        return Err(fault("filled", "needs `gaps: 0`"));
    }
    let half = |half: u32| {
        let turn = 0.5 * (period - gap);
        let start = angle + 0.5 * gap + period * f64::from(half / 2) + turn * f64::from(half % 2);
        let ends =
            [start, start + turn].map(|degrees| middle + direction_in_degrees(degrees) * radius);
        Course::turning(ends, turn.to_radians())
    };
    Ok(Figure { middle, pieces: (0..2 * gaps.max(1)).map(half).collect(), filled })
}

fn pose(center: Option<Vector>, angle: f64) -> Checked<(Vec2, f64)> {
    Ok((
        vector("center", required("center", center)?)?,
        number("angle", angle, Range::Any)? % 360.0,
    ))
}

fn joined(corners: &[Vec2], closed: bool) -> Vec<Course> {
    let ends = corners[1..].iter().chain(corners.first().filter(|_| closed));
    corners.iter().zip(ends).map(|(&from, &to)| Course::straight([from, to])).collect()
}

impl PartEntry {
    /// The lines that a shape is made of. Any other part has none, and nor has a faulty
    /// one.
    pub fn pieces(&self) -> Vec<Course> {
        figure(self).map(|figure| figure.pieces).unwrap_or_default()
    }
}
