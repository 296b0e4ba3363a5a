//! Turns an SVG drawing into track.

mod reading;

use glam::{DVec2, dvec2};

use super::geometry::placeless;
use super::tools::path::curve_through;
use super::{Editor, Item, groups, outline::Outline};
use crate::picture::Region;
use crate::rounding::{Decimals, significant};
use crate::scene::{HexColor, HoopEntry, LineEntry, PartEntry, PathEntry, SceneFile, Vector};
pub use reading::LARGEST_DRAWING;
use reading::{Drawing, Figure};

/// How far the track may be from the drawing, as a share of the drawing's size.
const FAITHFULNESS: f64 = 1e-3;
/// The share of the room that a drawing fills.
const FILLING: f64 = 0.94;

impl Editor {
    /// Adds a drawing as one group, as large as fits into the walls, or else into the `view`.
    /// Fails with the reason if it cannot be used.
    pub fn add_drawing(&mut self, svg: &[u8], view: Region, point: f64) -> Result<(), String> {
        let Drawing { mut figures, has_more } = Drawing::read(svg)?;
        let room = self.file().world.walls.map_or(view, Region::from);
        let all = figures.iter().map(Figure::bounds).reduce(Region::union).unwrap_or(room);
        let scale = FILLING * (room.size() / all.size()).min_element();
        // A drawing has y down.
        let fitted = |at: DVec2| room.center() + (at - all.center()) * dvec2(scale, -scale);
        for figure in &mut figures {
            figure.runs.iter_mut().flatten().for_each(|at| *at = fitted(*at));
            figure.width *= scale;
        }

        let tolerance = FAITHFULNESS * scale * all.size().max_element();
        let usual =
            LineEntry { mass: None, ..placeless(&self.models.line([DVec2::ZERO, DVec2::X])) };
        let bounds: Vec<_> = figures.iter().map(Figure::bounds).collect();
        let mut part = SceneFile::default();
        for (figure, own) in figures.iter().zip(&bounds) {
            // A shape that others are drawn on is the ground of a picture, and no solid.
            let is_inside = |it: &Region| it != own && own.contains(it.min) && own.contains(it.max);
            let filled = figure.is_filled && !bounds.iter().any(is_inside);
            let thickness = match figure.width {
                0.0 if filled => 0.0,
                0.0 => usual.thickness,
                width => significant(width, 2),
            };
            let line = LineEntry { thickness, color: figure.color.map(HexColor), ..usual.clone() };
            add_figure(figure, filled, &line, tolerance, &mut part);
        }
        let items: super::Items = Item::all(&part).collect();
        if items.is_empty() {
            return Err("its lines are too small to make track of".to_owned());
        }
        groups::gather(&mut part, &items);
        self.add("importing a drawing", part, DVec2::ZERO, point);
        self.complaint.take().map_or(Ok(()), Err)?;
        self.complaint = has_more.then(|| "its text and pictures were left out".to_owned());
        Ok(())
    }
}

/// Adds the simplest entries that stay within `tolerance` of a figure.
fn add_figure(
    figure: &Figure,
    filled: bool,
    line: &LineEntry,
    tolerance: f64,
    part: &mut SceneFile,
) {
    let decimals = Decimals::resolving(tolerance / 2.0);
    let path = |samples: &[DVec2], smooth: bool| {
        let mut kept = if smooth { samples.to_vec() } else { corners_of(samples, tolerance) };
        kept.iter_mut().for_each(|at| *at = decimals.round_both(*at));
        kept.dedup();
        if smooth {
            return curve_through(&kept, tolerance);
        }
        let closed = kept.len() > 3 && kept.first() == kept.last();
        kept.truncate(kept.len() - usize::from(closed));
        PathEntry { points: kept.into_iter().map(Vector).collect(), closed, ..<_>::default() }
    };
    let is_curved = |run: &[DVec2]| corners_of(run, tolerance).len() > 2;
    let paths = match &figure.runs[..] {
        [run] if let Some((center, radius)) = circle_of(run, tolerance) => {
            let (center, radius) =
                (Some(Vector(decimals.round_both(center))), decimals.round(radius));
            let hoop = HoopEntry {
                center,
                radius,
                gaps: 0.0,
                filled,
                line: line.clone(),
                ..<_>::default()
            };
            return part.parts.push(PartEntry::Hoop(hoop));
        }
        // A smooth path has no corners, and a solid has to be one path.
        runs if !runs.iter().any(|run| is_curved(run)) || (filled && figure.has_corners) => {
            vec![path(&runs.concat(), false)]
        }
        runs => runs.iter().map(|run| path(run, is_curved(run))).collect(),
    };
    for path in paths {
        if let [from, to] = path.points[..] {
            part.lines.push(LineEntry { from: Some(from), to: Some(to), ..line.clone() });
            continue;
        }
        // One that crosses itself may have no area to fill, and a speck has no pieces at all.
        let shape =
            |filled| PartEntry::Path(PathEntry { filled, line: line.clone(), ..path.clone() });
        let shapes = [filled && path.closed, false].into_iter().map(shape);
        part.parts.extend(shapes.filter(|shape| !shape.pieces().is_empty()).take(1));
    }
}

/// The centre and the radius, if the samples go once round a circle.
fn circle_of(samples: &[DVec2], tolerance: f64) -> Option<(DVec2, f64)> {
    let bounds = samples.iter().map(|&at| Region::around(at, 0.0)).reduce(Region::union)?;
    let (center, radius) = (bounds.center(), bounds.size().element_sum() / 4.0);
    let is_round = samples.iter().all(|at| (at.distance(center) - radius).abs() <= tolerance);
    (samples.first() == samples.last() && is_round && radius > tolerance)
        .then_some((center, radius))
}

/// As few of the samples as keep straight lines between them within `tolerance` of all, by the
/// method of Douglas and Peucker.
fn corners_of(samples: &[DVec2], tolerance: f64) -> Vec<DVec2> {
    let (mut corners, mut from, mut ahead) = (vec![samples[0]], 0, vec![samples.len() - 1]);
    while let Some(&to) = ahead.last() {
        let chord = Outline::stroke([samples[from], samples[to]], 0.0);
        let gaps = (from + 1..to).map(|place| (chord.gap_to(samples[place]), place));
        match gaps.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((gap, place)) if gap > tolerance => ahead.push(place),
            _ => {
                corners.push(samples[to]);
                from = to;
                ahead.pop();
            }
        }
    }
    corners
}
