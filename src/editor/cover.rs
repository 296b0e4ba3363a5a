//! Finds the balls, lines and shapes that cover a point, and which of their own points that is.

use std::f64::consts::PI;

use glam::DVec2;

use super::geometry::line_of;
use super::outline::{Outline, Sight, at_start};
use super::selection::Item;
use crate::scene::{BoxEntry, HoopEntry, PartEntry, PathEntry, PolygonEntry, SceneFile};

/// A point of a thing.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub item: Item,
    /// Where that point is in the starting scene.
    pub start: DVec2,
}

/// What is within `reach` of a point, where it is in `sight` or where it starts. Of two things, the
/// later one in the scene comes first.
pub fn spots_at(file: &SceneFile, sight: Option<Sight>, at: DVec2, reach: f64) -> Vec<Spot> {
    let gone = sight.map(|sight| sight.gone(file)).unwrap_or_default();
    let is_thing = |&(item, _): &(Item, Outline)| {
        (matches!(item, Item::Ball(_)) || line_of(file, item).is_some()) && !gone.contains(&item)
    };
    let start: Vec<_> = at_start(file).filter(is_thing).collect();
    let now: Vec<_> = sight.into_iter().flat_map(|it| it.outlines(file)).filter(is_thing).collect();
    let things = [&now, &start].into_iter().flat_map(|all| all.chunk_by(|a, b| a.0 == b.0).rev());

    let mut spots = Vec::<Spot>::new();
    for pieces in things.filter(|pieces| covers(file, pieces, at, reach)) {
        let (item, first) = pieces[0];
        if spots.iter().all(|spot| spot.item != item)
            && let Some(&(_, origin)) = start.iter().find(|it| it.0 == item)
        {
            let heading = |it: Outline| (it.ends[1] - it.ends[0]).normalize_or(DVec2::X);
            let turn = DVec2::from_angle(heading(first).angle_to(heading(origin)));
            spots.push(Spot { item, start: origin.ends[0] + turn.rotate(at - first.ends[0]) });
        }
    }
    spots
}

fn covers(file: &SceneFile, pieces: &[(Item, Outline)], at: DVec2, reach: f64) -> bool {
    // Seen from inside, the pieces of a closed shape go once round; seen from outside, not at all.
    let angle = |(_, it): &(Item, Outline)| {
        let [from, to] = it.ends.map(|end| end - at);
        from.perp_dot(to).atan2(from.dot(to))
    };
    pieces.iter().any(|(_, piece)| piece.gap_to(at) <= reach)
        || (is_filled(file, pieces[0].0) && pieces.iter().map(angle).sum::<f64>().abs() > PI)
}

fn is_filled(file: &SceneFile, item: Item) -> bool {
    let Item::Part(place) = item else { return false };
    matches!(
        file.parts[place],
        PartEntry::Path(PathEntry { filled: true, .. })
            | PartEntry::Box(BoxEntry { filled: true, .. })
            | PartEntry::Polygon(PolygonEntry { filled: true, .. })
            | PartEntry::Hoop(HoopEntry { filled: true, .. })
    )
}
