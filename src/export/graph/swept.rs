//! The graph of a sweep, and the equations of its fits.

use glam::{DVec2, dvec2};

use super::{Axis, Curve, Graph, Style};
use crate::fit::{self, Fitted, Law, Unfit};
use crate::format;
use crate::picture::Palette;
use crate::scene::Fit;
use crate::sweep::{Column, Sweep};

const CURVE_PIECES: u32 = 120;

/// One reading against the first of what is varied, for one set of values of the rest.
pub struct Family {
    /// Those values. It is empty if only one thing is varied.
    pub name: String,
    pub points: Vec<DVec2>,
    pub fitted: Option<Result<Fitted, Unfit>>,
}

/// What a sweep has found of one reading.
pub struct Findings<'a> {
    x: &'a Column,
    y: &'a Column,
    pub families: Vec<Family>,
}

impl<'a> Findings<'a> {
    /// `None` if nothing is varied, or there is no reading at that place.
    pub fn of(sweep: &'a Sweep, reading: usize, fit: Option<Fit>) -> Option<Self> {
        let ((x, others), y) = (sweep.varied.split_first()?, sweep.readings.get(reading)?);
        let mut rows: Vec<_> = sweep.rows().collect();
        // The sort is stable, so x stays in order.
        rows.sort_by(|a, b| a.values[1..].partial_cmp(&b.values[1..]).expect("they are finite"));
        let families = rows.chunk_by(|a, b| a.values[1..] == b.values[1..]).map(|rows| {
            let settings = others.iter().zip(&rows[0].values[1..]);
            let settings = settings.map(|(it, &value)| format::named(&it.name, value, &it.unit));
            let points =
                rows.iter().filter_map(|it| Some(dvec2(it.values[0], it.readings[reading]?)));
            let points: Vec<_> = points.collect();
            let fitted = fit.map(|kind| fit::fit(kind, &points));
            Family { name: Vec::from_iter(settings).join(", "), points, fitted }
        });
        Some(Self { x, y, families: families.collect() })
    }

    /// The family's name, and its equation or why it has none.
    pub fn caption(&self, family: &Family) -> String {
        let fit = family.fitted.iter().map(|fitted| match fitted {
            Ok(fitted) => equation(fitted, &self.x.name, &self.y.name),
            Err(cause) => format!("no fit: {cause}"),
        });
        let name = Some(family.name.clone()).filter(|name| !name.is_empty());
        Vec::from_iter(name.into_iter().chain(fit)).join(":  ")
    }

    pub fn graph(&self, palette: &Palette) -> Graph {
        let mut curves = Vec::new();
        for (place, family) in self.families.iter().enumerate() {
            // Beyond the colours that can be told apart, they run from the first to the last.
            let color = match self.families.len() {
                count if count <= palette.balls.len() => palette.balls[place],
                count => palette.shade(place as f64 / (count - 1) as f64),
            };
            let curve = |style, points| Curve {
                name: self.caption(family),
                color,
                style,
                points,
                ..Curve::default()
            };
            if let Some(Ok(Fitted { law, .. })) = family.fitted {
                curves.push(curve(Style::Line, along(law, &family.points)));
            }
            curves.push(curve(Style::Dots, family.points.clone()));
        }
        let [x, left] = [self.x, self.y].map(|column| Axis::new(&column.name, &column.unit));
        Graph { x, left, curves, ..Graph::default() }
    }
}

/// A law from the first of some points to the last.
fn along(law: Law, points: &[DVec2]) -> Vec<DVec2> {
    // A power below 0 has no value at 0, and would climb out of sight on the way there.
    let places = || points.iter().map(|at| at.x).filter(|&x| law.at(x).is_finite());
    let Some((from, to)) = places().next().zip(places().next_back()) else { return Vec::new() };
    let shares = (0..=CURVE_PIECES).map(|piece| f64::from(piece) / f64::from(CURVE_PIECES));
    shares.map(|share| from + (to - from) * share).map(|x| dvec2(x, law.at(x))).collect()
}

fn equation(Fitted { rounded, r_squared, .. }: &Fitted, x: &str, y: &str) -> String {
    let terms = match *rounded {
        Law::Polynomial([c0, c1, c2]) => {
            vec![(c2, format!(" {x}²")), (c1, format!(" {x}")), (c0, String::new())]
        }
        Law::Power { factor, exponent } => {
            vec![(factor, format!(" {x}^{}", format::exact(exponent)))]
        }
    };
    let mut sum = String::new();
    for (factor, power) in terms.into_iter().filter(|term| term.0 != 0.0) {
        let signs = if sum.is_empty() { ["", "-"] } else { [" + ", " - "] };
        sum +=
            &format!("{}{}{power}", signs[usize::from(factor < 0.0)], format::exact(factor.abs()));
    }
    let quality = r_squared.map(|it| format!(",  R² = {it:.6}")).unwrap_or_default();
    format!("{y} = {}{quality}", if sum.is_empty() { "0" } else { &sum })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equations_read_as_in_a_textbook() {
        let text = |law, r_squared| equation(&Fitted { law, rounded: law, r_squared }, "x", "y");
        let parabola = Law::Polynomial([-2.0, 0.0, -4.905]);
        assert_eq!(text(parabola, Some(0.5)), "y = -4.905 x² - 2,  R² = 0.500000");
        assert_eq!(
            text(Law::Power { factor: 6.674e-11, exponent: -2.0 }, None),
            "y = 6.674e-11 x^-2"
        );
        assert_eq!(text(Law::Polynomial([0.0; 3]), None), "y = 0");
    }
}
