//! What the editor is told of the window: the pointer, and what is on show.

use glam::DVec2;

use super::cover::{Spot, spots_at};
use super::outline::{self, Outline, Sight};
use super::selection::{BallOf, Item};
use crate::picture::Picture;
use crate::scene::{LinkEntry, SceneFile};

/// How many points the pointer may miss an object by.
pub const REACH: f64 = 6.0;
/// A press that travels fewer points than this is a click: no hand is perfectly still.
pub const CLICK_SLACK: f64 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pointer {
    /// In the world.
    pub at: DVec2,
    /// Adds to the selection, and keeps to round angles.
    pub shift: bool,
    /// Switches snapping off, and pulls joined lines apart.
    pub free: bool,
}

#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub picture: &'a Picture,
    /// Where the scene has each ball of the picture. `None` while the world on show lacks objects
    /// of the scene or has others, as it does after a rewind to before an edit.
    pub origins: Option<&'a [Option<BallOf>]>,
    /// The metres in one point.
    pub point: f64,
    pub playing: bool,
}

impl<'a> Stage<'a> {
    pub fn sight(self) -> Option<Sight<'a>> {
        Some(Sight { picture: self.picture, origins: self.origins? })
    }

    /// Each object where it is now, and then each where it starts. It can be grabbed in both
    /// places, unless a rule has removed it.
    pub fn outlines(self, file: &SceneFile) -> impl Iterator<Item = (Item, Outline)> {
        let now = self.sight().into_iter().flat_map(|sight| sight.outlines(file));
        let gone = self.sight().map(|sight| sight.gone(file)).unwrap_or_default();
        now.chain(outline::at_start(file).filter(move |(item, _)| !gone.contains(item)))
    }

    /// The object that a press `at` this place means.
    pub fn object_at(self, file: &SceneFile, at: DVec2) -> Option<(Item, Outline)> {
        // A hinge lies on top of what it joins, and the inside of a shape under everything.
        let is_hinge = |(item, _): &(Item, Outline)| matches!(item, Item::Link(link) if matches!(file.links[*link], LinkEntry::Hinge { .. }));
        let has_hinges = file.links.iter().any(|link| matches!(link, LinkEntry::Hinge { .. }));
        let hinge = has_hinges.then(|| self.nearest(self.outlines(file).filter(is_hinge), at));
        let inside = || Some((self.spots_at(file, at).first()?.item, Outline::disc(at, 0.0)));
        hinge.flatten().or_else(|| self.nearest(self.outlines(file), at)).or_else(inside)
    }

    /// The single balls, lines and shapes that are under the pointer.
    pub fn spots_at(self, file: &SceneFile, at: DVec2) -> Vec<Spot> {
        spots_at(file, self.sight(), at, REACH * self.point)
    }

    /// The ball that a press means.
    pub fn ball_at(self, file: &SceneFile, at: DVec2) -> Option<(BallOf, Outline)> {
        let now = self.sight().into_iter().flat_map(Sight::balls);
        let starts = outline::at_start(file).take(file.balls.len());
        self.nearest(now.chain(starts.map(|(item, it)| (BallOf { item, nth: 0 }, it))), at)
    }

    pub fn is_click(self, from: DVec2, to: DVec2) -> bool {
        from.distance(to) < CLICK_SLACK * self.point
    }

    /// Of several that are under the pointer, the one whose edge is nearest: else a small thing in
    /// front of a large one could never be picked. A link loses to the balls that it ends in.
    fn nearest<T>(
        self,
        candidates: impl Iterator<Item = (T, Outline)>,
        at: DVec2,
    ) -> Option<(T, Outline)> {
        let gaps = candidates.map(|candidate| (candidate.1.gap_to(at), candidate));
        let near = gaps.filter(|(gap, _)| *gap <= REACH * self.point);
        let order = |a: f64, b: f64| (a >= 0.0).cmp(&(b >= 0.0)).then(a.abs().total_cmp(&b.abs()));
        near.min_by(|a, b| order(a.0, b.0)).map(|(_, candidate)| candidate)
    }
}
