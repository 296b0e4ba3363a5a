//! The Taylor series in x and y by which one cell acts on another.
//!
//! A body at `k` from the centre of one cell gives the point `h` from the centre of another the
//! depth (the potential, without its minus sign) `strength × f(d + k - h)`, where `d` leads from
//! the second centre to the first and `f(v) = 1 / √(v² + softening²)`. In powers of both offsets,
//!
//! ```text
//! depth(h) = Σ (-h)ⁿ/n!  Σ ∂ⁿ⁺ᵐf(d)  Σ strength × kᵐ/m!
//!            n           m           bodies
//! ```
//!
//! where `n` and `m` each stand for a power of x and one of y. The last sum is a *moment* of the
//! source, which is found once for each cell. The middle one is a derivative of the *field* about
//! the target's centre, and those add up over all sources. So no body has to meet a distant one.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use seq_macro::seq;

/// The highest degree that is kept.
pub const DEGREE: usize = 8;
pub const TERMS: usize = terms_up_to(DEGREE);

/// One number for each term, in the order 1, x, y, x², xy, y², x³ and so on.
pub type Series<T> = [T; TERMS];

const fn terms_up_to(degree: usize) -> usize {
    (degree + 1) * (degree + 2) / 2
}

/// The place of xⁱ yʲ in a series.
const fn term(i: usize, j: usize) -> usize {
    terms_up_to(i + j) - i - 1
}

/// The powers of x and y in each term.
const POWERS: Series<(usize, usize)> = {
    let (mut powers, mut place) = ([(0, 0); TERMS], 1);
    while place < TERMS {
        powers[place] = match powers[place - 1] {
            (0, j) => (j + 1, 0),
            (i, j) => (i - 1, j + 1),
        };
        place += 1;
    }
    powers
};

const fn degree(place: usize) -> usize {
    POWERS[place].0 + POWERS[place].1
}

const fn factorial(n: usize) -> f32 {
    if n == 0 { 1.0 } else { n as f32 * factorial(n - 1) }
}

/// About the centre of mass the moments of degree 1 vanish. That of degree 0 is the whole, 1. Only
/// strengths of two signs need those.
const LOWEST_MOMENT: usize = 2;

/// A loop that is written out, so that every index in it is a constant.
macro_rules! for_each_term {
    ($place:ident => { $($body:tt)* }) => {
        const _: () = assert!(TERMS == 45);
        seq!($place in 0..45 { { $($body)* } })
    };
}

/// `first`, and its products with the powers of `ratio`.
#[inline(always)]
pub fn geometric<S: Simd>(first: f32x8<S>, ratio: f32x8<S>) -> [f32x8<S>; DEGREE + 1] {
    let mut products = [first; DEGREE + 1];
    for power in 1..=DEGREE {
        products[power] = products[power - 1] * ratio;
    }
    products
}

/// Adds `share × xⁱ yʲ` of eight bodies to the sum for each term.
#[inline(always)]
pub fn add_moments<S: Simd>(sums: &mut Series<f32x8<S>>, [x, y]: [f32x8<S>; 2], share: f32x8<S>) {
    let (along_x, along_y) = (geometric(share, x), geometric(f32x8::splat(x.simd, 1.0), y));
    for_each_term!(M => {
        if const { degree(M) >= LOWEST_MOMENT } {
            sums[M] += along_x[POWERS[M].0] * along_y[POWERS[M].1];
        }
    });
}

/// Those of degree 0 and 1 are left at zero.
#[inline(always)]
pub fn total_moments<S: Simd>(sums: &Series<f32x8<S>>) -> Series<f32> {
    let mut moments = [0.0; TERMS];
    for_each_term!(M => {
        let weight = const { 1.0 / (factorial(POWERS[M].0) * factorial(POWERS[M].1)) };
        moments[M] = sums[M].reduce_sum() * weight;
    });
    moments
}

/// The eighth root of the mean of (x² + y²)⁴, multiplied out.
pub fn spread(moments: &Series<f32>) -> f32 {
    let mean = |i, j| moments[term(i, j)] * (factorial(i) * factorial(j));
    let sum = mean(8, 0) + 4.0 * mean(6, 2) + 6.0 * mean(4, 4) + 4.0 * mean(2, 6) + mean(0, 8);
    sum.sqrt().sqrt().sqrt()
}

/// The derivatives of `f` at a place whose softened distance is 1.
///
/// `(v² + softening²) ∂f/∂x = -x f`, and differentiating that gives each from lower ones.
#[inline(always)]
fn derivatives<S: Simd>([x, y]: [f32x8<S>; 2]) -> Series<f32x8<S>> {
    let mut all = [f32x8::splat(x.simd, 1.0); TERMS];
    for_each_term!(N => {
        let (i, j) = POWERS[N];
        if const { degree(N) > 0 } {
            // The rule holds with x and y swapped too, and is shorter one way round.
            all[N] = if j == 0 || (i > 0 && i < j) {
                next_derivative([x, y], i, j, |i, j| all[term(i, j)])
            } else {
                next_derivative([y, x], j, i, |j, i| all[term(i, j)])
            };
        }
    });
    all
}

/// The derivative `i` times along x, at least once, and `j` times along y.
#[inline(always)]
fn next_derivative<S: Simd>(
    [x, y]: [f32x8<S>; 2],
    i: usize,
    j: usize,
    lower: impl Fn(usize, usize) -> f32x8<S>,
) -> f32x8<S> {
    let mut sum = lower(i - 1, j) * (x * (1.0 - 2.0 * i as f32));
    if i > 1 {
        sum -= lower(i - 2, j) * ((i - 1) * (i - 1)) as f32;
    }
    if j > 0 {
        sum -= lower(i, j - 1) * (y * (2 * j) as f32);
    }
    if j > 1 {
        sum -= lower(i, j - 2) * (j * (j - 1)) as f32;
    }
    sum
}

/// How a source cell lies to eight targets. Lengths are shares of each softened distance, so that
/// their powers fit in single precision at any scale.
pub struct Bearing<S: Simd> {
    /// From the target to the source.
    pub direction: [f32x8<S>; 2],
    pub source_size: f32x8<S>,
    pub target_size: f32x8<S>,
    /// The source's strength over the distance squared, in the unit of the target's field.
    pub pull: f32x8<S>,
}

/// Adds the derivatives of a source's depth to `field`, all but the depth itself. That is returned,
/// as a share of strength over distance.
#[inline(always)]
pub fn add_source<S: Simd>(
    field: &mut Series<f32x8<S>>,
    moments: &Series<f32>,
    is_signed: bool,
    bearing: &Bearing<S>,
) -> f32x8<S> {
    let derivatives = derivatives(bearing.direction);
    let source_scale = geometric(f32x8::splat(bearing.pull.simd, 1.0), bearing.source_size);
    let target_scale = geometric(bearing.pull, -bearing.target_size);
    // The middle sum of the formula, for as many `n` at a time as there are registers to spare.
    let mut sums = derivatives;
    if is_signed {
        for_each_term!(N => { sums[N] *= moments[0]; });
        add_multiples::<S, 0, DEGREE, 1>(&mut sums, source_scale[1] * moments[1], &derivatives);
        add_multiples::<S, 0, DEGREE, 2>(&mut sums, source_scale[1] * moments[2], &derivatives);
    }
    add_products::<S, 0, 3>(&mut sums, moments, &source_scale, &derivatives);
    add_products::<S, 4, 5>(&mut sums, moments, &source_scale, &derivatives);
    add_products::<S, 6, DEGREE>(&mut sums, moments, &source_scale, &derivatives);
    for_each_term!(N => {
        if const { degree(N) > 0 } {
            field[N] -= target_scale[const { degree(N).saturating_sub(1) }] * sums[N];
        }
    });
    sums[0]
}

/// Adds what the moments give to the sums of the degrees `FROM..=TO`.
#[inline(always)]
fn add_products<S: Simd, const FROM: usize, const TO: usize>(
    sums: &mut Series<f32x8<S>>,
    moments: &Series<f32>,
    scale: &[f32x8<S>; DEGREE + 1],
    derivatives: &Series<f32x8<S>>,
) {
    for_each_term!(M => {
        if const { degree(M) >= LOWEST_MOMENT && degree(M) + FROM <= DEGREE } {
            let moment = scale[const { degree(M) }] * moments[M];
            add_multiples::<S, FROM, TO, M>(sums, moment, derivatives);
        }
    });
}

/// The same for the one moment `M`.
#[inline(always)]
fn add_multiples<S: Simd, const FROM: usize, const TO: usize, const M: usize>(
    sums: &mut Series<f32x8<S>>,
    moment: f32x8<S>,
    derivatives: &Series<f32x8<S>>,
) {
    for_each_term!(N => {
        if const { FROM <= degree(N) && degree(N) <= TO && degree(N) + degree(M) <= DEGREE } {
            sums[N] += moment * derivatives[const { product(N, M) }];
        }
    });
}

/// The place of the product of two terms, if the series goes that far.
const fn product(a: usize, b: usize) -> usize {
    let place = term(POWERS[a].0 + POWERS[b].0, POWERS[a].1 + POWERS[b].1);
    if place < TERMS { place } else { 0 }
}

/// The derivatives of a field at eight `offset`s from its centre.
#[inline(always)]
pub fn moved<S: Simd>(field: &Series<f32>, [x, y]: [f32x8<S>; 2]) -> Series<f32x8<S>> {
    let mut before = [x; TERMS];
    for_each_term!(N => {
        before[N] = f32x8::splat(x.simd, field[N]);
    });
    let (mut between, mut after) = (before, before);
    for_each_term!(N => { between[N] = along::<S, N, 2>(&before, y); });
    for_each_term!(N => { after[N] = along::<S, N, 1>(&between, x); });
    after
}

/// Derivative `N` after a step along the axis whose term is `AXIS`, by Horner's rule.
#[inline(always)]
fn along<S: Simd, const N: usize, const AXIS: usize>(
    field: &Series<f32x8<S>>,
    step: f32x8<S>,
) -> f32x8<S> {
    let ((i, j), (di, dj)) = (POWERS[N], POWERS[AXIS]);
    let highest = const { DEGREE - degree(N) };
    let mut sum = field[term(i + highest * di, j + highest * dj)];
    for power in (0..highest).rev() {
        sum =
            field[term(i + power * di, j + power * dj)] + sum * (step * (1.0 / (power + 1) as f32));
    }
    sum
}

/// Changes a field's unit of pull by `pull`, and its unit of length by `length`.
#[inline(always)]
pub fn rescale<S: Simd>(field: &mut Series<f32x8<S>>, pull: f32x8<S>, length: f32x8<S>) {
    let scale = geometric(pull, length);
    for_each_term!(N => {
        field[N] *= scale[const { degree(N).saturating_sub(1) }];
    });
}
