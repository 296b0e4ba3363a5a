//! Where the hulls of piled bodies touch others.
//!
//! That takes far longer to find than to solve. But each such *spot* is a gauge between points and
//! planes of the two hulls' own, so it holds for as long as they lie as they did.

use smallvec::SmallVec;

use crate::engine::collide::{HullPair, Margin, View};
use crate::engine::handle::Handle;
use crate::engine::motion::Material;
use crate::engine::objects::{Feature, Gauge, Stance};
use crate::engine::tolerance::GRAIN_MARGIN;
use crate::math::Vec2;

/// Sizes by which two hulls may shift against each other before they are looked at again. A corner
/// may thus bear on a side until it is this far past its end.
const PLAY: f64 = 0.02;
/// They are also looked at every so many ticks, since what else they touch has a say in it.
const TICKS_BETWEEN_LOOKS: u64 = 32;

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub gauge: Gauge,
    /// Of the disc, which is on the second hull if it `is_flipped`.
    pub radius: f64,
    pub is_flipped: bool,
    pub number: u32,
}

/// What two hulls were like when they were last looked at.
#[derive(Clone, Debug)]
pub struct Pairing {
    pair: HullPair,
    /// Whether it has been asked for in this slice.
    is_wanted: bool,
    /// The centre and the angle of each, as the other saw them.
    seen: [Vec2; 2],
    angle: f64,
    /// How far each reaches from its centre, if it is a body's.
    reaches: [f64; 2],
    pub size: f64,
    pub material: Material,
    pub spots: SmallVec<[Spot; 2]>,
}

/// The pairings that one body keeps.
#[derive(Clone, Debug, Default)]
pub struct Surroundings(Vec<Pairing>);

impl Surroundings {
    /// That of two hulls with these `stances`, of which any that is no body's keeps still.
    pub fn pairing(&mut self, view: View, pair: HullPair, stances: [&Stance; 2]) -> &Pairing {
        let place = self.0.iter().position(|it| it.pair == pair).unwrap_or(self.0.len());
        match self.0.get_mut(place) {
            Some(known) if known.holds(view, stances) => known.is_wanted = true,
            Some(known) => *known = Pairing::find(view, pair, stances),
            None => self.0.push(Pairing::find(view, pair, stances)),
        }
        &self.0[place]
    }

    /// Forgets the pairings that have not been asked for since the last time.
    pub fn tidy(&mut self) {
        self.0.retain_mut(|it| std::mem::take(&mut it.is_wanted));
    }
}

impl Pairing {
    fn find(view: View, pair: HullPair, [a, b]: [&Stance; 2]) -> Self {
        let objects = view.objects;
        let margin = Margin { sizes: GRAIN_MARGIN + PLAY, seconds: objects.clock.span };
        let (hulls, mut spots) =
            ([&objects.hull(pair[0], 0.0), &objects.hull(pair[1], 0.0)], SmallVec::new());
        view.features_within(pair, hulls, 0.0, margin, |feature, _| {
            let Feature { gauge, radius, is_flipped, number, .. } = *feature;
            spots.push(Spot { gauge, radius, is_flipped, number });
        });
        let [ours, theirs] = pair.map(|it| objects.lines[it].surface());
        Self {
            pair,
            is_wanted: true,
            seen: [b.own_point(a.pos), a.own_point(b.pos)],
            angle: a.angle - b.angle,
            reaches: pair
                .map(|it| objects.lines[it].body().map_or(0.0, |_| objects.reach_of_hull(it))),
            size: view.size_of(pair),
            material: Material::between(ours, theirs, &objects.laws, 0.0),
            spots,
        }
    }

    /// Whether it is still true, and will be through the slice.
    fn holds(&self, view: View, stances: [&Stance; 2]) -> bool {
        let (clock, [first, second]) = (view.objects.clock, self.pair);
        // No point of a body has shifted farther than its centre and its turn allow.
        let body = usize::from(self.reaches[0] == 0.0);
        let (ours, theirs) = (stances[body], stances[1 - body]);
        let turn = (stances[0].angle - stances[1].angle - self.angle).abs();
        let shift = (theirs.own_point(ours.pos) - self.seen[body]).abs().element_sum();
        let speed = (ours.vel - theirs.vel).abs().element_sum()
            + ours.spin.abs() * self.reaches[body]
            + theirs.spin.abs() * self.reaches[1 - body];
        let turn_to_look = clock.ticks + u64::from(first.place()) + u64::from(second.place());
        shift + turn * self.reaches[body] + speed * clock.span < PLAY * self.size
            && !turn_to_look.is_multiple_of(TICKS_BETWEEN_LOOKS)
    }
}
