//! A graph, described without any graphics library. The window draws these, and so does `page`.

mod page;
pub mod swept;

use std::io;

use glam::DVec2;

use super::{Format, raster, svg};
use crate::picture::{Color, Palette};
use crate::rounding::round_step;

/// Values that differ by less than this share of their size, or of what is typical, differ by
/// rounding. An axis does not spread them out.
const NOISE: f64 = 1e-9;
/// At each end of an axis, as a share of what is on it.
const MARGIN: f64 = 0.05;
/// No axis has more numbers than this, whatever it is asked.
const MOST_TICKS: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub title: String,
    pub x: Axis,
    pub left: Axis,
    /// For a second unit.
    pub right: Option<Axis>,
    /// Whether a unit is as long across as it is upwards.
    pub is_to_scale: bool,
    /// From back to front.
    pub curves: Vec<Curve>,
}

#[derive(Clone, Debug, Default)]
pub struct Axis {
    pub name: String,
    pub unit: String,
    /// The size that values of this kind have in the scene, or 0 if that is not known.
    pub typical: f64,
    /// Values that are on it, whatever the curves do.
    pub reaches: Vec<f64>,
}

#[derive(Clone, Debug, Default)]
pub struct Curve {
    /// One without a name is not in the legend.
    pub name: String,
    pub color: Color,
    pub style: Style,
    pub is_on_right: bool,
    /// A line has a gap at a point that is not finite.
    pub points: Vec<DVec2>,
}

/// Widths are in points, but that of a bar is in the unit of x.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Style {
    #[default]
    Line,
    /// A line in the background. Its name is written at its top, and not in the legend.
    Faint,
    Dots,
    Bars {
        width: f64,
    },
    /// From the first point to the second.
    Arrow {
        width: f64,
    },
}

/// The two ends of an axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub min: f64,
    pub max: f64,
}

impl Graph {
    /// Those of x, of the left axis and of the right one.
    pub fn spans(&self) -> [Span; 3] {
        let heights = |is_on_right| {
            let curves = self.curves.iter().filter(move |it| it.is_on_right == is_on_right);
            curves.flat_map(Curve::finite_points).map(|at| at.y)
        };
        let places = self.curves.iter().flat_map(Curve::finite_points).map(|at| at.x);
        let right = self.right.as_ref().unwrap_or(&self.left);
        [self.x.span(places), self.left.span(heights(false)), right.span(heights(true))]
    }

    /// The first curve of each name.
    pub fn legend(&self) -> Vec<&Curve> {
        let mut named: Vec<&Curve> = Vec::new();
        for curve in self.curves.iter().filter(|it| !it.name.is_empty() && it.style != Style::Faint)
        {
            named.extend(named.iter().all(|other| other.name != curve.name).then_some(curve));
        }
        named
    }

    /// The contents of a file.
    pub fn picture(&self, format: Format, palette: &Palette) -> io::Result<Vec<u8>> {
        let (drawing, mut text) = (page::drawing(self, palette), Vec::new());
        match format {
            Format::Png => Ok(raster::paint(&drawing).encode_png()?),
            Format::Svg => svg::write(&mut text, &drawing).map(|()| text),
            _ => Err(io::Error::other("a graph can only be a PNG or an SVG")),
        }
    }
}

impl Axis {
    pub fn new(name: &str, unit: &str) -> Self {
        Self { name: name.to_owned(), unit: unit.to_owned(), ..Self::default() }
    }

    pub fn label(&self) -> String {
        let Self { name, unit, .. } = self;
        if unit.is_empty() { name.clone() } else { format!("{name} ({unit})") }
    }

    /// It keeps to the values, so that small changes show. What does not change is shown beside 0.
    fn span(&self, values: impl Iterator<Item = f64>) -> Span {
        let values = values.chain(self.reaches.iter().copied());
        let ends = values.map(|it| (it, it)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (min, max) = ends.unwrap_or_default();
        let size = min.abs().max(max.abs());
        let typical = Some(self.typical).filter(|it| it.is_normal());
        let noise = (NOISE * size.max(typical.unwrap_or(0.0))).max(f64::MIN_POSITIVE / NOISE);
        let (min, max) = match (max - min > noise, size > noise) {
            (true, _) => (min, max),
            (false, true) => (1.25 * min.min(0.0), 1.25 * max.max(0.0)),
            (false, false) => {
                (-round_step(typical.unwrap_or(1.0)), round_step(typical.unwrap_or(1.0)))
            }
        };
        Span { min: min - MARGIN * (max - min), max: max + MARGIN * (max - min) }
    }
}

impl Curve {
    pub fn finite_points(&self) -> impl Iterator<Item = DVec2> {
        self.points.iter().copied().filter(|at| at.is_finite())
    }

    /// The pieces between its gaps.
    pub fn stretches(&self) -> impl Iterator<Item = &[DVec2]> {
        self.points.split(|at| !at.is_finite()).filter(|stretch| stretch.len() > 1)
    }

    /// The first of its highest points.
    pub fn top(&self) -> Option<DVec2> {
        self.finite_points().reduce(|top, at| if at.y > top.y { at } else { top })
    }
}

impl Span {
    pub fn length(self) -> f64 {
        self.max - self.min
    }

    /// From 0 at the one end to 1 at the other.
    pub fn share_of(self, value: f64) -> f64 {
        (value - self.min) / self.length()
    }

    /// The value that is as far along `other` as this one is along this.
    pub fn carry_to(self, other: Self, value: f64) -> f64 {
        other.min + self.share_of(value) * other.length()
    }

    /// Round values on it that are at least a `share` of it apart, and the step between them.
    pub fn ticks(self, share: f64) -> (impl Iterator<Item = f64>, f64) {
        let step = round_step(share * self.length());
        let first = (self.min / step).ceil();
        let values = (0..MOST_TICKS).map(move |place| (first + place as f64) * step);
        (values.take_while(move |&value| value <= self.max), step)
    }
}

/// The ends of the two barbs of an arrow, which are `length` long at most.
pub fn barbs([tail, tip]: [DVec2; 2], length: f64) -> [DVec2; 2] {
    let back = (tail - tip).clamp_length_max(length);
    [0.45, -0.45].map(|side| tip + back + back.perp() * side)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::palette;

    fn span(typical: f64, values: [f64; 2]) -> Span {
        Axis { typical, ..Axis::default() }.span(values.into_iter())
    }

    #[test]
    fn an_axis_shows_a_small_change_but_not_rounding() {
        assert!(span(10.0, [9.81, 9.8101]).length() < 2e-4);
        let level = span(10.0, [9.81, 9.81 + 1e-14]);
        assert!(level.min < 0.0 && level.max > 9.81);
        assert!(span(10.0, [-4.5e-18, 2e-16]).length() > 10.0);
    }

    #[test]
    fn names_stay_text_in_an_svg_and_any_numbers_can_be_drawn() {
        for size in [0.0, 1e-320, 1.0, 1e300] {
            let curve = |name: &str, style, is_on_right| {
                let points = vec![DVec2::ZERO, DVec2::splat(size), DVec2::NAN];
                Curve { name: name.into(), style, is_on_right, points, ..Curve::default() }
            };
            let graph = Graph {
                title: "<b>&\u{1b}".into(),
                right: Some(Axis::new("force", "N")),
                curves: vec![curve("</text>", Style::Line, true), curve("a", Style::Dots, false)],
                ..Graph::default()
            };
            let svg = graph.picture(Format::Svg, &palette::LIGHT).unwrap();
            let svg = String::from_utf8(svg).unwrap();
            let tree = roxmltree::Document::parse(&svg).unwrap();
            let texts: Vec<_> = tree.descendants().filter_map(|node| node.text()).collect();
            assert!(["<b>&", "</text>", "force (N)"].iter().all(|it| texts.contains(it)), "{svg}");
            assert!(!svg.contains("NaN") && !svg.contains("inf\""), "{svg}");
        }
    }
}
