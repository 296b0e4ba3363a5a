//! Tells which object of an edited scene was which object before.

use std::ops::Range;

use crate::model::PartModel;
use crate::scene::Scene;
use crate::scene::change::{Change, ListChange};
use crate::scene::spans::{Origin, spans};

/// For each object after the changes, the place that it had before them, unless it is new.
pub struct Lineage {
    /// All balls, those of grids and rings too.
    pub balls: Vec<Option<Ancestor>>,
    /// All pieces of lines and shapes.
    pub lines: Vec<Option<usize>>,
    pub links: Vec<Option<usize>>,
    pub parts: Vec<Option<usize>>,
}

#[derive(Clone, Copy)]
pub struct Ancestor {
    pub place: usize,
    /// Whether the entry that it comes from has changed.
    pub edited: bool,
}

impl Lineage {
    /// `changes` have made `new` out of `old`.
    pub fn trace(old_scene: &Scene, changes: &[Change], new_scene: &Scene) -> Self {
        let (old, new) = (old_scene.file(), new_scene.file());
        let lengths =
            [old.balls.len(), old.grids.len(), old.rings.len(), old.lines.len(), old.parts.len()];
        let [mut balls, mut grids, mut rings, mut lines, mut parts] =
            lengths.map(|length| (0..length).map(Some).collect::<Vec<_>>());
        let mut links: Vec<_> = (0..old.links.len()).map(Some).collect();
        for change in changes {
            match change {
                Change::Balls(change) => follow(change, &mut balls),
                Change::Grids(change) => follow(change, &mut grids),
                Change::Rings(change) => follow(change, &mut rings),
                Change::Lines(change) => follow(change, &mut lines),
                Change::Links(change) => follow(change, &mut links),
                Change::Parts(change) => follow(change, &mut parts),
                Change::Name(_)
                | Change::About(_)
                | Change::View(_)
                | Change::World(_)
                | Change::Player(_)
                | Change::Readings(_)
                | Change::Scores(_)
                | Change::Rules(_)
                | Change::Pictures(_)
                | Change::Sweep(_)
                | Change::Progress(_)
                | Change::Lesson(_)
                | Change::Sound(_)
                | Change::Sliders(_) => {}
            }
        }
        let old_spans: Vec<_> = spans(old).map(|(_, span)| span).collect();
        let (first_grid, first_ring) = (old.balls.len(), old.balls.len() + old.grids.len());
        let ancestors = spans(new).flat_map(|(origin, span)| {
            let entry = match origin {
                Origin::Ball(at) => balls[at].map(|was| (was, old.balls[was] != new.balls[at])),
                Origin::Grid(at) => {
                    grids[at].map(|was| (first_grid + was, old.grids[was] != new.grids[at]))
                }
                Origin::Ring(at) => {
                    rings[at].map(|was| (first_ring + was, old.rings[was] != new.rings[at]))
                }
            };
            let mut earlier = entry.map(|(was, edited)| (old_spans[was].clone(), edited));
            span.map(move |_| {
                let (places, edited) = earlier.as_mut()?;
                Some(Ancestor { place: places.next()?, edited: *edited })
            })
        });
        let old_runs: Vec<_> = old_scene.model().runs().collect();
        let pieces = lines.iter().zip(new_scene.model().runs()).flat_map(|(was, pieces)| {
            let mut earlier = was.map_or(0..0, |was| old_runs[was].clone());
            pieces.map(move |_| earlier.next())
        });
        let mut lines: Vec<_> = pieces.collect();
        for (place, was) in parts.iter().enumerate() {
            let mut earlier = was.map_or(0..0, |was| pieces_of(old_scene, was));
            lines.extend(pieces_of(new_scene, place).map(|_| earlier.next()));
        }
        Self { balls: ancestors.collect(), lines, links, parts }
    }
}

fn pieces_of(scene: &Scene, part: usize) -> Range<usize> {
    match &scene.model().parts[part].1 {
        PartModel::Shape(pieces) => pieces.clone(),
        _ => 0..0,
    }
}

fn follow<T>(change: &ListChange<T>, earlier_places: &mut Vec<Option<usize>>) {
    match *change {
        ListChange::Insert(place, _) => earlier_places.insert(place, None),
        ListChange::Replace(..) => {}
        ListChange::Remove(place) => _ = earlier_places.remove(place),
    }
}
