//! Walks down the tree, and settles each source at the largest cell from which it is distant.
//!
//! A cell gets from its parent a field, and the sources that were too near to go into that. Its
//! children take what they can of those into their own fields, and hand on the rest.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use rayon::prelude::*;

use super::WORTH_SHARING;
use super::far::{Field, Fields, Lanes};
use super::lanes::LANES;
use super::leaf::{Leaf, Leaves};
use super::tree::Cell;

/// Of two cells that are too near, the target is opened if it has this share of the source's size.
const OPENED_FROM: f64 = 0.6;
/// Room for the sources that one cell's children usually look at.
const USUAL_SOURCES: usize = 128;

pub fn leaves<S: Simd>(simd: S, root: &Cell, softening: f64) -> Leaves<'_> {
    let mut leaves = Vec::new();
    visit(simd, root, Field::none(&root.outline, softening), Vec::new(), softening, &mut leaves);
    Leaves::new(leaves)
}

/// Lists the leaves in a cell. Every body outside it is either in `field` or in one of `near`.
#[simd]
fn visit<'a, S: Simd>(
    simd: S,
    cell: &'a Cell,
    field: Field,
    near: Vec<&'a Cell>,
    softening: f64,
    leaves: &mut Vec<Leaf<'a>>,
) {
    if cell.is_leaf() {
        return leaves.push(Leaf { cell, field, near });
    }
    let mut fields = field.handed_down(simd, cell, softening);
    let too_near = settle(simd, &cell.children, &mut fields, &near);
    let visit_child = |lane: usize, leaves: &mut Vec<Leaf<'a>>| {
        visit(
            simd,
            &cell.children[lane],
            fields.lane(lane),
            near_to(lane, &too_near),
            softening,
            leaves,
        );
    };
    let lanes = 0..cell.children.len();
    if cell.bodies.len() < WORTH_SHARING {
        lanes.for_each(|lane| visit_child(lane, leaves));
    } else {
        let mut lists: Vec<_> = lanes.map(|_| Vec::new()).collect();
        lists.par_iter_mut().enumerate().for_each(|(lane, list)| visit_child(lane, list));
        lists.iter_mut().for_each(|list| leaves.append(list));
    }
}

/// Adds to the targets' fields what is distant of the `sources` and of each other. Returns the
/// rest, each with the targets that it is too near to. Only leaves are left for a leaf.
#[simd]
fn settle<'a, S: Simd>(
    simd: S,
    targets: &'a [Cell],
    fields: &mut Fields<S>,
    sources: &[&'a Cell],
) -> Vec<(&'a Cell, Lanes)> {
    let all = Lanes::MAX >> (LANES - targets.len());
    let leaves =
        targets.iter().rev().fold(0, |lanes, cell| lanes << 1 | Lanes::from(cell.is_leaf()));
    let mut undecided = Vec::with_capacity(USUAL_SOURCES);
    undecided.extend(sources.iter().map(|&source| (source, all)));
    undecided.extend(targets.iter().enumerate().map(|(lane, cell)| (cell, all & !(1 << lane))));

    let mut distant = Vec::with_capacity(USUAL_SOURCES);
    let mut too_near = Vec::with_capacity(USUAL_SOURCES);
    while let Some((source, lanes)) = undecided.pop() {
        let sighting = fields.sight(&source.outline);
        let lanes = lanes & !sighting.coincident;
        let (mut far, mut near) = (lanes & sighting.distant, lanes & !sighting.distant);
        let opening = near & (leaves | fields.smaller_than(OPENED_FROM * source.outline.radius));
        if opening != 0 && !source.is_leaf() {
            // More lanes cost nothing, so those that could do without come along.
            undecided.extend(source.children.iter().map(|child| (child, opening | far)));
            (far, near) = (0, near & !opening);
        }
        if far != 0 {
            distant.push(sighting.only_from(far));
        }
        if near != 0 {
            too_near.push((source, near));
        }
    }
    fields.add(simd, &distant);
    too_near
}

/// The sources whose bit for `lane` is set. A branch on each would be a coin toss to the processor.
fn near_to<'a>(lane: usize, sources: &[(&'a Cell, Lanes)]) -> Vec<&'a Cell> {
    let mut near: Vec<_> = sources.iter().map(|&(source, _)| source).collect();
    let mut count = 0;
    for &(source, lanes) in sources {
        near[count] = source;
        count += usize::from(lanes >> lane & 1);
    }
    near.truncate(count);
    near
}
