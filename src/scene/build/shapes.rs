//! Shapes: lines that move as one.

use std::ops::Range as Places;

use super::lines::placeless;
use crate::math::{Rect, Vec2, direction_in_degrees};
use crate::model::{Label, LineModel, Model, Range};
use crate::scene::check::{Checked, fault, inside, is_length, number, required, vector, whole};
use crate::scene::format::{
    BoxEntry, HoopEntry, LineEntry, PartEntry, PathEntry, PolygonEntry, no_shape,
};
use crate::scene::locate::Step::Field;
use crate::scene::values::Vector;

/// With the pieces of all shapes.
pub const MOST_LINES: usize = 1_000_000;
const MOST_POINTS: usize = 50_000;
const SIDES: Range = Range::Between(3.0, 1000.0);
const GAPS: Range = Range::Between(0.0, 360.0);
/// Degrees in a piece of a hoop, at most. It is then round to a thousandth of its radius.
const HOOP_PIECE: f64 = 5.0;
/// The pieces of a smooth path from one point to the next.
const SMOOTH_PIECES: usize = 12;

/// Where a shape is.
pub struct Figure {
    /// What it turns about, unless it has a pivot.
    pub middle: Vec2,
    /// The ends of each. Those of a round shape run counter-clockwise.
    pub pieces: Vec<[Vec2; 2]>,
}

/// Adds a shape's pieces to the model, and returns their places among its lines.
pub fn add_shape(entry: &PartEntry, model: &mut Model) -> Checked<Places<usize>> {
    let Figure { middle, pieces } = figure(entry)?;
    let line = required("line", entry.line())?;
    let usual =
        inside(&[Field("line")], refuse_own_place(line).and_then(|()| placeless(line, middle)))?;
    let first = model.lines.len();
    if first + pieces.len() > MOST_LINES {
        return Err(fault("line", format!("is repeated to more than {MOST_LINES} lines in all")));
    }
    let label =
        Label { name: entry.name().as_deref().map(Box::from), color: line.color.map(|it| it.0) };
    for (place, &[from, to]) in pieces.iter().enumerate() {
        let (length, fellows) =
            (from.distance(to), [place, pieces.len() - 1 - place].map(|it| it as u32));
        let (centre, axis) = (from.midpoint(to), (to - from) / length);
        model.lines.push((
            label.clone(),
            LineModel { centre, axis, half_length: 0.5 * length, fellows, ..usual },
        ));
    }
    Ok(first..model.lines.len())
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
        no_shape!() => return Ok(Figure { middle: Vec2::ZERO, pieces: Vec::new() }),
    };
    if figure.pieces.iter().all(|[from, to]| is_length(from.distance(*to))) {
        return Ok(figure);
    }
    Err(fault(field, "would give the shape a side of no length"))
}

fn path(entry: &PathEntry) -> Checked<Figure> {
    let PathEntry { name: _, ref points, closed, smooth, line: _ } = *entry;
    let points: Vec<_> =
        points.iter().map(|&point| vector("points", point)).collect::<Checked<_>>()?;
    let fewest = if closed { 3 } else { 2 };
    if !(fewest..=MOST_POINTS).contains(&points.len()) {
        return Err(fault("points", format!("must list from {fewest} to {MOST_POINTS} points")));
    }
    let bounds =
        points.iter().fold(Rect::spanning(points[0], points[0]), |all, &it| all.including(it));
    let corners = if smooth { smoothed(&points, closed) } else { points };
    Ok(Figure { middle: bounds.min.midpoint(bounds.max), pieces: joined(&corners, closed) })
}

/// A curve through the points, which at each runs parallel to the line between its two neighbours.
fn smoothed(points: &[Vec2], closed: bool) -> Vec<Vec2> {
    let count = points.len();
    let at = |place: usize, shift: isize| {
        let place = place.cast_signed() + shift;
        let wrapped = if closed { place.rem_euclid(count.cast_signed()) } else { place.max(0) };
        points[wrapped.cast_unsigned().min(count - 1)]
    };
    let mut curve = Vec::new();
    for place in 0..if closed { count } else { count - 1 } {
        let [before, from, to, after] = [-1, 0, 1, 2].map(|shift| at(place, shift));
        // Handles that go by the span's own length keep a short span from looping.
        let reach = from.distance(to) / 3.0;
        let handles = [
            from + (to - before).normalize_or_zero() * reach,
            to - (after - from).normalize_or_zero() * reach,
        ];
        curve.extend((0..SMOOTH_PIECES).map(|piece| {
            let t = piece as f64 / SMOOTH_PIECES as f64;
            let [a, b, c] =
                [from.lerp(handles[0], t), handles[0].lerp(handles[1], t), handles[1].lerp(to, t)];
            a.lerp(b, t).lerp(b.lerp(c, t), t)
        }));
    }
    curve.extend(points.last().filter(|_| !closed));
    curve
}

fn rectangle(entry: &BoxEntry) -> Checked<Figure> {
    let BoxEntry { name: _, center, size, angle, line: _ } = *entry;
    let (middle, angle) = pose(center, angle)?;
    let size = vector("size", required("size", size)?)?;
    number("size", size.min_element(), Range::Positive)?;
    let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
        .map(|shares| middle + direction_in_degrees(angle).rotate(size * Vec2::from(shares)));
    Ok(Figure { middle, pieces: joined(&corners, true) })
}

fn polygon(entry: &PolygonEntry) -> Checked<Figure> {
    let PolygonEntry { name: _, center, radius, sides, angle, line: _ } = *entry;
    let (middle, angle) = pose(center, angle)?;
    let (radius, sides) =
        (number("radius", radius, Range::Positive)?, whole("sides", sides, SIDES)?);
    let corner = |side| {
        middle + direction_in_degrees(angle + 360.0 * f64::from(side) / f64::from(sides)) * radius
    };
    Ok(Figure { middle, pieces: joined(&(0..sides).map(corner).collect::<Vec<_>>(), true) })
}

fn hoop(entry: &HoopEntry) -> Checked<Figure> {
    let HoopEntry { name: _, center, radius, gaps, gap, angle, line: _ } = *entry;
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
    let count = ((period - gap) / HOOP_PIECE).ceil();
    let arc = |arc: u32| {
        let start = angle + 0.5 * gap + period * f64::from(arc);
        let corner = |piece| {
            middle
                + direction_in_degrees(start + (period - gap) * f64::from(piece) / count) * radius
        };
        joined(&(0..=count as u32).map(corner).collect::<Vec<_>>(), false)
    };
    Ok(Figure { middle, pieces: (0..gaps.max(1)).flat_map(arc).collect() })
}

fn pose(center: Option<Vector>, angle: f64) -> Checked<(Vec2, f64)> {
    Ok((
        vector("center", required("center", center)?)?,
        number("angle", angle, Range::Any)? % 360.0,
    ))
}

fn joined(corners: &[Vec2], closed: bool) -> Vec<[Vec2; 2]> {
    let ends = corners[1..].iter().chain(corners.first().filter(|_| closed));
    corners.iter().zip(ends).map(|(&from, &to)| [from, to]).collect()
}

impl PartEntry {
    /// The ends of the lines that a shape is made of. Any other part has none, and nor has a faulty
    /// one.
    pub fn pieces(&self) -> Vec<[Vec2; 2]> {
        figure(self).map(|figure| figure.pieces).unwrap_or_default()
    }
}
