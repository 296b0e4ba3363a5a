//! Finds a free place for what is added without being pointed at one.

use glam::DVec2;

use super::outline::bounds_of_each;
use crate::picture::Region;
use crate::scene::SceneFile;

/// In radii of a marble: what is kept free at the top, for the marbles to start in.
pub const HEADROOM: f64 = 12.0;

/// The middle of the highest place for something of this `size` that is halfway across `room`,
/// and a `gap` above and below clear of all objects.
pub fn highest_free(file: &SceneFile, room: Region, size: DVec2, gap: f64) -> Option<DVec2> {
    let mut taken: Vec<_> = bounds_of_each(file).into_values().collect();
    taken.retain(|it| (it.center().x - room.center().x).abs() < (it.size().x + size.x) / 2.0);
    taken.sort_by(|a, b| b.max.y.total_cmp(&a.max.y));
    let below = |top: f64, it: Region| {
        if it.max.y + gap > top - size.y { top.min(it.min.y - gap) } else { top }
    };
    let top = taken.into_iter().fold(room.max.y, below);
    (top - size.y >= room.min.y).then(|| room.center().with_y(top - size.y / 2.0))
}
