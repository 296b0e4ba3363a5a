//! The line, parabola or power law that comes nearest to some points, by least squares.

use glam::DVec2;

use crate::scene::Fit;

/// Values that differ by less than this share of their size differ by rounding, and a term that
/// adds less than it is none.
const NOISE: f64 = 1e-10;
/// Coefficients are rounded so that the curve moves by less than this share of the way from the
/// points' mean to the farthest of them, which is under a pixel on a graph.
const UNSEEN: f64 = 1e-3;
const FEWEST_DIGITS: usize = 4;
const MOST_DIGITS: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Law {
    /// The coefficients of 1, x and x².
    Polynomial([f64; 3]),
    Power {
        factor: f64,
        exponent: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fitted {
    pub law: Law,
    /// The same, with no more digits than it takes to draw it.
    pub rounded: Law,
    /// The share of the points' variance that it explains. None if they are all level.
    pub r_squared: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Unfit {
    #[error("this fit needs readings at {0} different values or more")]
    TooFew(usize),
    #[error("a power law needs values above 0, and readings that all have one sign")]
    Signs,
    #[error("the numbers are too large or too small to fit")]
    OutOfRange,
}

impl Law {
    pub fn at(self, x: f64) -> f64 {
        match self {
            Self::Polynomial([c0, c1, c2]) => c0 + x * (c1 + x * c2),
            Self::Power { factor, exponent } => factor * libm::pow(x, exponent),
        }
    }

    fn to_digits(self, digits: usize) -> Self {
        let round = |value: f64| format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
        match self {
            Self::Polynomial(terms) => Self::Polynomial(terms.map(round)),
            Self::Power { factor, exponent } => {
                Self::Power { factor: round(factor), exponent: round(exponent) }
            }
        }
    }
}

/// A power law is the line through the logarithms, as on log-log paper. That has no place for a
/// point at x = 0, which is left out.
pub fn fit(kind: Fit, points: &[DVec2]) -> Result<Fitted, Unfit> {
    let points: Vec<_> =
        points.iter().copied().filter(|at| kind != Fit::Power || at.x != 0.0).collect();
    let law = match kind {
        Fit::Line => Law::Polynomial(polynomial(&points, 2)?),
        Fit::Parabola => Law::Polynomial(polynomial(&points, 3)?),
        Fit::Power => power(&points)?,
    };
    if !points.iter().all(|at| law.at(at.x).is_finite()) {
        return Err(Unfit::OutOfRange);
    }
    // In units of the largest, so that no square overflows.
    let size = largest(points.iter().map(|at| at.y)).max(f64::MIN_POSITIVE);
    let mean = points.iter().map(|at| at.y).sum::<f64>() / points.len() as f64;
    let spread = largest(points.iter().map(|at| at.y - mean));
    let squares = |about: &dyn Fn(f64) -> f64| {
        points.iter().map(|at| ((at.y - about(at.x)) / size).powi(2)).sum::<f64>()
    };
    let is_level = spread <= NOISE * size;
    let r_squared = (!is_level).then(|| 1.0 - squares(&|x| law.at(x)) / squares(&|_| mean));

    let leeway = UNSEEN * if is_level { size } else { spread };
    let looks_alike =
        |it: &Law| points.iter().all(|at| (it.at(at.x) - law.at(at.x)).abs() <= leeway);
    let rounded =
        (FEWEST_DIGITS..=MOST_DIGITS).map(|digits| law.to_digits(digits)).find(looks_alike);
    Ok(Fitted { law, rounded: rounded.unwrap_or(law), r_squared })
}

fn power(points: &[DVec2]) -> Result<Law, Unfit> {
    let sign = points.first().map_or(1.0, |at| at.y.signum());
    if points.iter().any(|at| at.x < 0.0 || at.y * sign <= 0.0) {
        return Err(Unfit::Signs);
    }
    let logarithms: Vec<_> = points.iter().map(|at| at.abs().map(libm::log)).collect();
    let [level, exponent, _] = polynomial(&logarithms, 2)?;
    Ok(Law::Power { factor: sign * libm::exp(level), exponent })
}

/// The polynomial of so many `terms`.
///
/// The normal equations would square the rounding errors. So this takes polynomials that are
/// orthogonal over the points, as Forsythe does, and the share of each is a plain quotient.
fn polynomial(points: &[DVec2], terms: usize) -> Result<[f64; 3], Unfit> {
    let mut places: Vec<_> = points.iter().map(|at| at.x).collect();
    places.sort_by(f64::total_cmp);
    places.dedup();
    if places.len() < terms {
        return Err(Unfit::TooFew(terms));
    }
    // They are polynomials of u, which runs from -1 to 1.
    let (first, last) = (places[0], places[places.len() - 1]);
    let (middle, reach) = (first.midpoint(last), (last - first) / 2.0);
    let us: Vec<_> = points.iter().map(|at| (at.x - middle) / reach).collect();
    let values = |it: [f64; 3]| us.iter().map(move |&u| Law::Polynomial(it).at(u));
    let share = |of: [f64; 3], data: &[f64]| {
        values(of).zip(data).map(|(a, b)| a * b).sum::<f64>()
            / values(of).map(|a| a * a).sum::<f64>()
    };
    let plus = |a: [f64; 3], factor: f64, b: [f64; 3]| [0, 1, 2].map(|at| a[at] + factor * b[at]);

    let mut rest: Vec<_> = points.iter().map(|at| at.y).collect();
    let (mut basis, mut sum) = (Vec::new(), [0.0; 3]);
    for degree in 0..terms {
        let mut next = [0, 1, 2].map(|at| f64::from(at == degree));
        for &earlier in &basis {
            next = plus(next, -share(earlier, &Vec::from_iter(values(next))), earlier);
        }
        let amount = share(next, &rest);
        rest.iter_mut().zip(values(next)).for_each(|(rest, value)| *rest -= amount * value);
        sum = plus(sum, amount, next);
        basis.push(next);
    }

    let noise = NOISE * largest(points.iter().map(|at| at.y));
    let [a0, a1, a2] = sum.map(|term| if term.abs() <= noise { 0.0 } else { term });
    let shift = middle / reach;
    let of_x =
        [a0 - shift * (a1 - shift * a2), (a1 - 2.0 * shift * a2) / reach, a2 / reach / reach];
    let farthest = first.abs().max(last.abs());
    let matters = |degree: usize| (of_x[degree] * farthest.powi(degree as i32)).abs() > noise;
    match of_x.iter().all(|term| term.is_finite()) {
        true => Ok([0, 1, 2].map(|degree| if matters(degree) { of_x[degree] } else { 0.0 })),
        false => Err(Unfit::OutOfRange),
    }
}

fn largest(values: impl Iterator<Item = f64>) -> f64 {
    values.map(f64::abs).fold(0.0, f64::max)
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    fn points(from: f64, step: f64, law: impl Fn(f64) -> f64) -> Vec<DVec2> {
        (0..11).map(|place| from + step * f64::from(place)).map(|x| dvec2(x, law(x))).collect()
    }

    #[test]
    fn anscombes_first_set_has_its_published_line() {
        let xs = [10.0, 8.0, 13.0, 9.0, 11.0, 14.0, 6.0, 4.0, 12.0, 7.0, 5.0];
        let ys = [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68];
        let points: Vec<_> = xs.into_iter().zip(ys).map(DVec2::from).collect();
        let Fitted { law, rounded, r_squared } = fit(Fit::Line, &points).unwrap();
        assert!((law.at(0.0) - 3.000_090_909).abs() < 1e-9);
        assert_eq!(rounded, Law::Polynomial([3.0, 0.5001, 0.0]));
        assert!((r_squared.unwrap() - 0.666_542_46).abs() < 1e-8);
    }

    #[test]
    fn exact_laws_come_back_without_terms_of_noise() {
        let rounded = |kind, points: Vec<_>| fit(kind, &points).unwrap().rounded;
        let fall = points(0.1, 0.3, |t| 4.905 * t * t);
        assert_eq!(rounded(Fit::Parabola, fall), Law::Polynomial([0.0, 0.0, 4.905]));
        let push = points(0.0, 0.7, |force| force / 2.5);
        assert_eq!(rounded(Fit::Parabola, push.clone()), Law::Polynomial([0.0, 0.4, 0.0]));
        assert_eq!(rounded(Fit::Power, push), Law::Power { factor: 0.4, exponent: 1.0 });
        let well = points(1.0, 2.0, |r| -3.0 / r.sqrt());
        assert_eq!(rounded(Fit::Power, well), Law::Power { factor: -3.0, exponent: -0.5 });
    }

    #[test]
    fn a_parabola_far_from_the_origin_keeps_its_shape_and_gets_the_digits_that_takes() {
        let points = points(10_000.0, 0.1, |x| 7.0 - 3.0 * (x - 10_000.37).powi(2));
        let Fitted { law, rounded, r_squared } = fit(Fit::Parabola, &points).unwrap();
        assert!(matches!(law, Law::Polynomial([_, _, bend]) if (bend + 3.0).abs() < 1e-9));
        assert!(points.iter().all(|at| (rounded.at(at.x) - at.y).abs() < 1e-3));
        assert!(r_squared.unwrap() > 1.0 - 1e-12);
    }

    #[test]
    fn level_points_have_no_slope_and_no_r_squared() {
        let level = fit(Fit::Line, &points(1.0, 1.0, |x| 2.0 + 1e-15 * x)).unwrap();
        assert_eq!((level.rounded, level.r_squared), (Law::Polynomial([2.0, 0.0, 0.0]), None));
        assert_eq!(fit(Fit::Line, &points(1.0, 1.0, |_| 0.0)).unwrap().r_squared, None);
    }

    #[test]
    fn points_that_allow_no_fit_say_why() {
        assert_eq!(fit(Fit::Line, &[]), Err(Unfit::TooFew(2)));
        assert_eq!(fit(Fit::Parabola, &points(1.0, 0.0, |x| x)), Err(Unfit::TooFew(3)));
        assert_eq!(fit(Fit::Power, &points(1.0, 1.0, |x| x - 5.5)), Err(Unfit::Signs));
        assert_eq!(
            fit(Fit::Parabola, &points(0.0, 1e-300, |x| (x * 1e300).powi(2))),
            Err(Unfit::OutOfRange)
        );
    }
}
