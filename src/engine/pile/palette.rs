//! Sorts contacts into *colours*, within which no two share a grain. A colour's contacts can then
//! be solved side by side, in batches.

use super::grain::GROUND;
use super::lanes::LANES;

/// Where a contact was filed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    colour: u32,
    index: u32,
}

#[derive(Clone, Debug, Default)]
struct Colour<Batch> {
    batches: Vec<Batch>,
    /// The lanes of them that are taken. The others keep their defaults.
    taken: u32,
    /// Those that were at the mark.
    marked: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Palette<Batch> {
    /// For each grain, a bit for each colour that it has a contact of.
    used: Vec<u32>,
    marked: Vec<u32>,
    colours: Vec<Colour<Batch>>,
}

impl<Batch: Default> Palette<Batch> {
    pub fn clear(&mut self) {
        self.used.clear();
        for Colour { batches, taken, marked } in &mut self.colours {
            batches.clear();
            (*taken, *marked) = (0, 0);
        }
    }

    /// Notes which contacts there are now.
    pub fn mark(&mut self) {
        self.marked.clone_from(&self.used);
        self.colours.iter_mut().for_each(|colour| colour.marked = colour.taken);
    }

    /// Takes out those that have come since, with a way to `vacate` a lane.
    pub fn rewind(&mut self, vacate: impl Fn(&mut Batch, usize)) {
        self.used.clone_from(&self.marked);
        for Colour { batches, taken, marked } in &mut self.colours {
            *taken = *marked;
            batches.truncate((*taken as usize).div_ceil(LANES));
            if let Some(last) = batches.get_mut(*taken as usize / LANES) {
                (*taken as usize % LANES..LANES).for_each(|lane| vacate(last, lane));
            }
        }
    }

    /// Finds a contact between two grains its place, which is this lane of this batch.
    #[inline(always)]
    pub fn add(&mut self, ends: [u32; 2]) -> (Place, &mut Batch, usize) {
        let [a, b] = ends.map(|end| end as usize);
        if a.max(b) >= self.used.len() {
            self.used.resize(2 * a.max(b) + 1, 0);
        }
        let number = (self.used[a] | self.used[b]).trailing_ones();
        let bit = 1u32.checked_shl(number).unwrap_or(0);
        self.used[a] |= bit;
        self.used[b] |= bit;
        self.used[GROUND as usize] = 0;

        if number as usize >= self.colours.len() {
            self.colours.resize_with(number as usize + 1, Colour::default);
        }
        let Colour { batches, taken, .. } = &mut self.colours[number as usize];
        let index = *taken as usize;
        // Where the bits have run out, each contact gets a batch to itself.
        *taken += if bit == 0 { LANES as u32 } else { 1 };
        if index.is_multiple_of(LANES) {
            batches.push(Batch::default());
        }
        (Place { colour: number, index: index as u32 }, &mut batches[index / LANES], index % LANES)
    }

    #[inline(always)]
    pub fn at(&self, Place { colour, index }: Place) -> (&Batch, usize) {
        (&self.colours[colour as usize].batches[index as usize / LANES], index as usize % LANES)
    }

    #[inline(always)]
    pub fn at_mut(&mut self, Place { colour, index }: Place) -> (&mut Batch, usize) {
        let batches = &mut self.colours[colour as usize].batches;
        (&mut batches[index as usize / LANES], index as usize % LANES)
    }

    pub fn len(&self) -> usize {
        self.colours.iter().map(|colour| colour.taken as usize).sum()
    }

    #[inline(always)]
    pub fn batches(&self) -> impl Iterator<Item = &Batch> {
        self.colours.iter().flat_map(|colour| &colour.batches)
    }

    #[inline(always)]
    pub fn colours_mut(&mut self) -> impl Iterator<Item = &mut [Batch]> {
        self.colours.iter_mut().map(|colour| colour.batches.as_mut_slice())
    }
}
