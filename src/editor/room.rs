//! Finds a free place for what is added without being pointed at one, and makes more room.

use glam::DVec2;

use super::outline::bounds_of_each;
use super::selection::Item;
use crate::picture::Region;
use crate::rounding::Decimals;
use crate::scene::{Area, PartEntry, SceneFile, Vector};

/// In radii of a marble: what is kept free at the top, for the marbles to start in.
pub const HEADROOM: f64 = 14.0;

/// The highest place for something of this `size` that is halfway across `room`, and a `gap` above
/// and below clear of all objects but the end of the course. It may stick out at the bottom.
pub fn highest_free(file: &SceneFile, room: Region, size: DVec2, gap: f64) -> Region {
    let mut taken = bounds_of_each(file);
    end_of_course(file).inspect(|(part, _)| _ = taken.remove(&Item::Part(*part)));
    let mut taken: Vec<_> = taken.into_values().collect();
    taken.retain(|it| (it.center().x - room.center().x).abs() < (it.size().x + size.x) / 2.0);
    taken.sort_by(|a, b| b.max.y.total_cmp(&a.max.y));
    let below = |top: f64, it: Region| {
        if it.max.y + gap > top - size.y { top.min(it.min.y - gap) } else { top }
    };
    let top = taken.into_iter().fold(room.max.y, below);
    Region::between(DVec2::ZERO, size).centered_on(room.center().with_y(top - size.y / 2.0))
}

/// The place and the height of a finish line or the like that reaches from wall to wall, in the
/// lower half and below all other objects.
pub fn end_of_course(file: &SceneFile) -> Option<(usize, f64)> {
    let walls = Region::from(file.world.walls?);
    let (item, bounds) =
        bounds_of_each(file).into_iter().min_by(|a, b| a.1.min.y.total_cmp(&b.1.min.y))?;
    let Item::Part(part) = item else { return None };
    let reaches = bounds.min.x <= walls.min.x && bounds.max.x >= walls.max.x;
    (is_gate(&file.parts[part]) && reaches && bounds.max.y < walls.center().y)
        .then_some((part, bounds.max.y))
}

/// A gate that reached a wall still does, and the end of the course goes along with the floor.
pub fn move_walls(file: &mut SceneFile, to: Region) {
    let (Some(from), last) = (file.world.walls.map(Region::from), end_of_course(file)) else {
        return;
    };
    file.world.walls = Some(Area { min: Vector(to.min), max: Vector(to.max) });
    let decimals = Decimals::resolving(to.size().y).for_sums();
    for (place, gate) in file.parts.iter_mut().enumerate().filter(|(_, part)| is_gate(part)) {
        for Vector(end) in gate.places_mut() {
            let is_on = [end.cmpeq(from.min), end.cmpeq(from.max)];
            if last.is_some_and(|(part, _)| part == place) {
                end.y = decimals.round(end.y + to.min.y - from.min.y);
            }
            *end = DVec2::select(is_on[0], to.min, DVec2::select(is_on[1], to.max, *end));
        }
    }
}

fn is_gate(part: &PartEntry) -> bool {
    matches!(part, PartEntry::Drain(_) | PartEntry::Counter(_) | PartEntry::Finish(_))
}
