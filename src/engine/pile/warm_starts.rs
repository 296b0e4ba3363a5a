//! The forces of a grain's contacts in the last slice, from which the next one starts.

use std::hint::select_unpredictable;

use crate::engine::handle::Handle;
use crate::engine::objects::Partner;

/// Of two grains only the one with the lower slot remembers, so few have more than this.
const USUAL: usize = 4;

/// A contact's push, friction and torque, in the solver's units but with the tick for its time.
pub type Forces = [f32; 3];

/// A [`Partner`] in one number, which is quicker to look for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Key(u32);

impl From<Partner> for Key {
    /// None is the default one, which marks a free place.
    #[inline(always)]
    fn from(partner: Partner) -> Self {
        Self(!match partner {
            Partner::Ball(slot) => slot.place() << 2,
            Partner::Line(index) => index.place() << 2 | 1,
            Partner::Link(index, far) => index.place() << 2 | 2 | u32::from(far),
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct WarmStarts {
    partners: [Key; USUAL],
    forces: [Forces; USUAL],
    more: Option<Box<More>>,
}

#[derive(Clone, Debug, Default)]
struct More(Vec<(Key, Forces)>);

impl WarmStarts {
    /// `USUAL` if it is not among those. There is no branch in this for the processor to guess at.
    #[inline(always)]
    fn place_of(&self, partner: Key) -> usize {
        let bit = |place: usize| u32::from(self.partners[place] == partner) << place;
        (0..USUAL).fold(1 << USUAL, |mask, place| mask | bit(place)).trailing_zeros() as usize
    }

    #[inline(always)]
    pub fn forces_on(&self, partner: Key) -> Forces {
        if let Some(more) = &self.more
            && let Some(&(_, forces)) = more.0.iter().find(|it| it.0 == partner)
        {
            return forces;
        }
        let place = self.place_of(partner);
        *select_unpredictable(place < USUAL, &self.forces[place % USUAL], &[0.0; 3])
    }

    #[inline(always)]
    pub fn add(&mut self, partner: Key, forces: Forces) {
        match self.place_of(Key::default()) {
            place @ ..USUAL => (self.partners[place], self.forces[place]) = (partner, forces),
            _ => self.more.get_or_insert_default().0.push((partner, forces)),
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.partners = Default::default();
        if self.more.is_some() {
            self.more = None;
        }
    }

    #[inline(always)]
    pub fn copy(&mut self, source: &Self) {
        (self.partners, self.forces) = (source.partners, source.forces);
        if self.more.is_some() | source.more.is_some() {
            self.more.clone_from(&source.more);
        }
    }

    pub fn forget_friction(&mut self) {
        self.all().for_each(|forces| forces[1..].fill(0.0));
    }

    /// Scales down those that push harder than this.
    pub fn limit_to(&mut self, most: f32) {
        for forces in self.all().filter(|forces| forces[0] > most) {
            *forces = forces.map(|part| part * (most / forces[0]));
        }
    }

    fn all(&mut self) -> impl Iterator<Item = &mut Forces> {
        let more = self.more.iter_mut().flat_map(|more| &mut more.0).map(|it| &mut it.1);
        self.forces.iter_mut().chain(more)
    }
}
