//! The leaves of the tree, and which of two that are near to each other does their pairs.

use super::far::Field;
use super::tree::Cell;

pub struct Leaf<'a> {
    pub cell: &'a Cell,
    pub field: Field,
    /// The leaves that are not in its field.
    pub near: Vec<&'a Cell>,
}

pub struct Leaves<'a> {
    /// In the order of their bodies.
    pub all: Vec<Leaf<'a>>,
    /// At the first body of each leaf, which leaf that is.
    by_first_body: Vec<u32>,
}

/// The cells whose pairs with a leaf it has to do.
#[derive(Default)]
pub struct Partners<'a> {
    /// First the leaf itself, then those that feel it in turn, then those that have it in their
    /// field.
    pub cells: Vec<&'a Cell>,
    /// How many of them feel the leaf, itself included.
    pub feeling: usize,
}

impl<'a> Leaves<'a> {
    pub fn new(all: Vec<Leaf<'a>>) -> Self {
        let mut by_first_body = vec![0; all.last().map_or(0, |leaf| leaf.cell.bodies.end)];
        for (index, leaf) in (0..).zip(&all) {
            by_first_body[leaf.cell.bodies.start] = index;
        }
        Self { all, by_first_body }
    }

    #[inline(always)]
    pub fn find_partners(&self, leaf: &Leaf<'a>, Partners { cells, feeling }: &mut Partners<'a>) {
        cells.clear();
        cells.push(leaf.cell);
        *feeling = 1;
        // The smaller of the two does the work for both, as its units keep more digits.
        let rank = |cell: &Cell| (cell.outline.radius, cell.bodies.start);
        for &other in &leaf.near {
            let theirs = &self.all[self.by_first_body[other.bodies.start] as usize].near;
            // Counting has no branches, and so is quicker than stopping at the first.
            if theirs.iter().filter(|&&cell| std::ptr::eq(cell, leaf.cell)).count() == 0 {
                cells.push(other);
            } else if rank(leaf.cell) < rank(other) {
                cells.push(other);
                let last = cells.len() - 1;
                cells.swap(*feeling, last);
                *feeling += 1;
            }
        }
    }
}

impl<'a> Partners<'a> {
    pub fn that_feel(&self) -> &[&'a Cell] {
        &self.cells[..self.feeling]
    }
}
