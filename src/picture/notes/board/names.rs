//! The names of the marbles in a film. Each keeps its place above its marble, since one that hopped
//! about in search of room could not be read. It fades where it would run into other words.

use glam::{DVec2, dvec2};

use super::{Board, GAP, LETTERS, box_at, shortened, width_of};
use crate::picture::Region;
use crate::scene::Overlay;

const SIZE: f64 = 15.0;
/// In that size.
const LONGEST: f64 = 9.0;
/// A name has gone once it runs this far into other words.
const FADING_DEPTH: f64 = 5.0;
/// A page has room for no more.
const MOST_NAMES: usize = 150;

impl Board<'_, '_> {
    pub(super) fn names(&mut self) {
        if !(self.pad.is_filmed() && self.shows(Overlay::Names)) {
            return;
        }
        let (picture, page) = (self.pad.picture, Region::between(DVec2::ZERO, self.size));
        let mut words: Vec<_> = self.cards.iter().map(|&card| (card, 1.0)).collect();
        let balls = self.pad.named_balls().map(|(ball, name)| (ball.center, ball.radius, name));
        let bodies = picture.bodies.iter();
        let bodies = bodies.filter_map(|it| Some((it.center, 0.0, it.name.as_deref()?.to_owned())));
        let area = self.pad.sheet.area;
        let in_view = balls.chain(bodies).filter(|it| area.contains(it.0));
        for (center, radius, name) in in_view.take(MOST_NAMES) {
            let name = shortened(&name, LONGEST);
            let size = dvec2(width_of(&name), 1.0) * SIZE;
            let above = self.on_page(center + DVec2::Y * radius) - DVec2::Y * (SIZE + GAP) / 2.0;
            let within = page.grown(-GAP / 2.0);
            let middle = above.min(within.max - size / 2.0).max(within.min + size / 2.0);
            let room = box_at(middle, size);
            let hidden = words.iter().map(|(other, opacity)| {
                let depth = (room.max.min(other.max) - room.min.max(other.min)).min_element();
                (depth / FADING_DEPTH).clamp(0.0, 1.0) * opacity
            });
            let opacity = 1.0 - hidden.fold(0.0, f64::max);
            if opacity > 0.0 {
                words.push((room, opacity));
                self.outlined(name, middle, SIZE, LETTERS, opacity);
            }
        }
    }
}
