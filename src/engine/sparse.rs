//! Finds how masses that are joined by stiff springs answer a push, all at once.
//!
//! That is a system of linear equations, whose matrix is nearly all zeros. Numbered so that
//! neighbours have close numbers, the rest lies near the diagonal, and stays there as the matrix is
//! factored into L D Lᵀ. A chain thus costs time in proportion to its length.

use std::ops::Range;

/// The x and y of a node's motion, and then the speed of its rim.
pub use glam::DVec3 as Rates;

/// How a spring's stretch follows from the motion of two nodes. A node past the last keeps still.
#[derive(Clone, Copy, Debug)]
pub struct Lever {
    pub nodes: [usize; 2],
    pub arms: [Rates; 2],
}

impl Lever {
    #[inline(always)]
    pub fn rate(&self, motions: &[Rates]) -> f64 {
        let of =
            |side: usize| motions.get(self.nodes[side]).map_or(0.0, |it| it.dot(self.arms[side]));
        of(0) + of(1)
    }

    #[inline(always)]
    pub fn apply(&self, impulse: f64, momenta: &mut [Rates]) {
        for (node, arm) in self.nodes.into_iter().zip(self.arms) {
            if let Some(momentum) = momenta.get_mut(node) {
                *momentum += arm * impulse;
            }
        }
    }
}

/// A numbering of the nodes in which neighbours are close: that of Cuthill and McKee, reversed.
#[derive(Clone, Debug, Default)]
pub struct Order {
    /// Each node, and the neighbour of it that comes first, or itself.
    nodes: Vec<[usize; 2]>,
    /// The most steps from one node to another, roughly.
    pub diameter: usize,
    /// Multiplications in a factoring, if each node had one unknown.
    pub work: usize,
}

impl Order {
    pub fn new(count: usize, pairs: impl Iterator<Item = [usize; 2]> + Clone) -> Self {
        let pairs = pairs.filter(|pair| pair[0].max(pair[1]) < count);
        let (mut nodes, diameter) = match count {
            // Any order is as good as another.
            ..=3 => ((0..count).map(|node| [node; 2]).collect(), count),
            _ => walk_across(count, pairs.clone()),
        };
        nodes.reverse();
        let mut ranks = vec![0; count];
        nodes.iter().enumerate().for_each(|(rank, &[node, _])| ranks[node] = rank);
        for pair in pairs {
            let [a, b] = pair.map(|node| ranks[node]);
            let (early, late) = (a.min(b), a.max(b));
            if early < ranks[nodes[late][1]] {
                nodes[late][1] = nodes[early][0];
            }
        }
        let work = nodes.iter().map(|&[node, first]| (ranks[node] - ranks[first] + 1).pow(2) / 2);
        Self { work: work.sum(), nodes, diameter }
    }
}

/// Lists each connected set breadth first from one of its far ends. Also returns the most levels.
fn walk_across(count: usize, pairs: impl Iterator<Item = [usize; 2]>) -> (Vec<[usize; 2]>, usize) {
    const NONE: usize = usize::MAX;
    // Each node's latest arc. An arc is a neighbour and the arc before it.
    let (mut latest, mut arcs) = (vec![NONE; count], Vec::with_capacity(2 * count));
    for (from, to) in pairs.flat_map(|[a, b]| [(a, b), (b, a)]) {
        arcs.push((to, std::mem::replace(&mut latest[from], arcs.len())));
    }
    let (mut listed, mut levels, mut diameter) = (Vec::with_capacity(count), vec![NONE; count], 0);
    let walk = |root: usize, listed: &mut Vec<[usize; 2]>, levels: &mut [usize]| {
        let mut next = listed.len();
        listed.push([root; 2]);
        levels[root] = 1;
        while let Some(&[node, _]) = listed.get(next) {
            let mut arc = latest[node];
            while let Some(&(to, before)) = arcs.get(arc) {
                if levels[to] == NONE {
                    levels[to] = levels[node] + 1;
                    listed.push([to; 2]);
                }
                arc = before;
            }
            next += 1;
        }
        listed[next - 1][0]
    };
    for seed in 0..count {
        if levels[seed] == NONE {
            let start = listed.len();
            let far_end = walk(seed, &mut listed, &mut levels);
            listed.drain(start..).for_each(|[node, _]| levels[node] = NONE);
            let other_end = walk(far_end, &mut listed, &mut levels);
            diameter = diameter.max(levels[other_end]);
        }
    }
    (listed, diameter)
}

/// The matrix of the masses and the springs, or its factors.
pub struct Matrix {
    /// Each node's rows: two, or three if it spins.
    unknowns: Vec<Range<usize>>,
    rows: Vec<Row>,
    /// Each row from its first column that is not zero, up to the diagonal.
    values: Vec<f64>,
    work: Vec<f64>,
}

#[derive(Clone, Copy)]
struct Row {
    first: usize,
    /// Where its column 0 would be among the values.
    origin: usize,
    mass: f64,
    inv_pivot: f64,
}

impl Matrix {
    /// A node whose rim has no mass does not spin.
    pub fn new(order: &Order, masses: &[Rates]) -> Self {
        let (mut unknowns, mut rows) =
            (vec![0..0; masses.len()], Vec::with_capacity(3 * masses.len()));
        let mut size = 0;
        for &[node, neighbour] in &order.nodes {
            unknowns[node] = rows.len()..rows.len() + 2 + usize::from(masses[node].z > 0.0);
            let first = unknowns[neighbour].start;
            for (row, mass) in unknowns[node].clone().zip(masses[node].to_array()) {
                rows.push(Row { first, origin: size - first, mass, inv_pivot: 0.0 });
                size += row + 1 - first;
            }
        }
        Self { unknowns, values: vec![0.0; size], work: vec![0.0; rows.len()], rows }
    }

    /// Multiplications in one [`Matrix::solve`].
    pub fn size(&self) -> usize {
        2 * self.values.len()
    }

    /// Gets ready to solve for these springs, each with its stiffness. Returns the multiplications.
    pub fn factor<'a>(&mut self, springs: impl Iterator<Item = (&'a Lever, f64)>) -> usize {
        self.values.fill(0.0);
        springs.for_each(|(lever, stiffness)| self.add(lever, stiffness));
        let mut work = 0;
        for index in 0..self.rows.len() {
            let row = self.rows[index];
            let (above, rest) = self.values.split_at_mut(row.origin + row.first);
            let (ours, diagonal) = rest.split_at_mut(index - row.first);
            for column in row.first + 1..index {
                let earlier = self.rows[column];
                let from = earlier.first.max(row.first);
                let theirs = &above[earlier.origin + from..earlier.origin + column];
                ours[column - row.first] -=
                    dot(&ours[from - row.first..column - row.first], theirs);
            }
            let mut stiffness = diagonal[0];
            for (value, earlier) in ours.iter_mut().zip(&self.rows[row.first..]) {
                let share = *value * earlier.inv_pivot;
                stiffness -= share * std::mem::replace(value, share);
            }
            // Springs can only add to a mass, whatever rounding says.
            self.rows[index].inv_pivot = 1.0 / (row.mass + stiffness.max(0.0));
            work += ours.len().pow(2) / 2;
        }
        work
    }

    #[inline(always)]
    fn add(&mut self, lever: &Lever, stiffness: f64) {
        let (mut terms, mut count) = ([(0, 0.0); 6], 0);
        for (node, arm) in lever.nodes.into_iter().zip(lever.arms) {
            for term in self.unknowns.get(node).cloned().unwrap_or_default().zip(arm.to_array()) {
                (terms[count], count) = (term, count + 1);
            }
        }
        for (place, &(a, a_arm)) in terms[..count].iter().enumerate() {
            for &(b, b_arm) in &terms[..=place] {
                self.values[self.rows[a.max(b)].origin + a.min(b)] += stiffness * a_arm * b_arm;
            }
        }
    }

    /// Turns the pushes on the nodes into the motions that they bring about.
    pub fn solve(&mut self, pushes: &mut [Rates]) {
        let Self { unknowns, rows, values, work } = self;
        for (unknowns, push) in unknowns.iter().zip(&*pushes) {
            unknowns.clone().zip(push.to_array()).for_each(|(row, part)| work[row] = part);
        }
        let left_of = |index: usize, row: &Row| &values[row.origin + row.first..row.origin + index];
        for (index, row) in rows.iter().enumerate() {
            work[index] -= dot(left_of(index, row), &work[row.first..index]);
        }
        work.iter_mut().zip(&*rows).for_each(|(value, row)| *value *= row.inv_pivot);
        for (index, row) in rows.iter().enumerate().rev() {
            let found = work[index];
            let earlier = work[row.first..index].iter_mut().zip(left_of(index, row));
            earlier.for_each(|(value, share)| *value -= share * found);
        }
        for (unknowns, motion) in unknowns.iter().zip(pushes) {
            let found = &work[unknowns.clone()];
            *motion = Rates::new(found[0], found[1], found.get(2).copied().unwrap_or(0.0));
        }
    }
}

/// Four sums side by side, which the compiler turns into vectors without changing a bit.
#[inline(always)]
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_fours, a_rest), (b_fours, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let rest: f64 = a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum();
    if a_fours.is_empty() {
        return rest;
    }
    let mut sums = [0.0; 4];
    for (a, b) in a_fours.iter().zip(b_fours) {
        (0..4).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    (sums[0] + sums[2]) + (sums[1] + sums[3]) + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solution_balances_its_pushes() {
        let mut dice = oorandom::Rand64::new(1);
        for count in [1, 3, 4, 40] {
            let mut rates = || Rates::from_array([(); 3].map(|()| dice.rand_float()));
            let spins = |node: usize| Rates::new(1.0, 1.0, (node % 2) as f64);
            let masses: Vec<_> = (0..count).map(|node| (rates() + 0.1) * spins(node)).collect();
            let pushes: Vec<_> = (0..count).map(|node| rates() * spins(node)).collect();
            let lever =
                |nodes: [usize; 2]| Lever { nodes, arms: nodes.map(|it| rates() * spins(it)) };
            let pairs = (0..count).map(|node| [node, (node * 7 + 2) % (count + 1)]);
            let pairs = pairs.filter(|pair| pair[0] != pair[1]);
            let levers: Vec<_> = pairs.clone().map(lever).collect();

            let (mut matrix, mut motions) =
                (Matrix::new(&Order::new(count, pairs), &masses), pushes.clone());
            matrix.factor(levers.iter().map(|lever| (lever, 50.0)));
            matrix.solve(&mut motions);
            let mut sums: Vec<_> =
                masses.iter().zip(&motions).map(|(mass, it)| mass * it).collect();
            levers.iter().for_each(|lever| lever.apply(50.0 * lever.rate(&motions), &mut sums));
            assert!(sums.iter().zip(&pushes).all(|(sum, push)| sum.distance(*push) < 1e-12));
        }
    }

    #[test]
    fn a_chain_costs_in_proportion_to_its_length_however_it_is_numbered() {
        let links = (0..999)
            .map(|link| [link * 37 % 1000, (link + 1) * 37 % 1000].map(|it| (it + 500) % 1000));
        let order = Order::new(1000, links);
        assert_eq!((order.diameter, order.work), (1000, 2 * 999));
    }
}
