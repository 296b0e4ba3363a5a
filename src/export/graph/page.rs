//! Lays a graph out on a page. Lengths are in pixels.

use glam::{DVec2, UVec2, dvec2};

use super::{Curve, Graph, Span, Style, barbs};
use crate::export::drawing::{Drawing, Form};
use crate::export::lettering::lettering;
use crate::format;
use crate::picture::{Anchor, Color, Palette, palette};

/// Sharp enough for half a page of print.
const SIZE: UVec2 = UVec2::new(1600, 1000);
/// Of the window's points, in which the widths of lines are given.
const POINT: f64 = 1.8;
const MARGIN: f64 = 36.0;
const TITLE_SIZE: f64 = 32.0;
const TEXT_SIZE: f64 = 24.0;
const ROW: f64 = 36.0;
const GAP: f64 = 12.0;
/// From the middle of a line of text down to its baseline, in its size.
const BASELINE_DROP: f64 = 0.36;
/// The least distance between the numbers on an axis, as a share of it.
const NUMBER_SPACING: f64 = 1.0 / 11.0;
/// Any more would leave the curves no room.
const MOST_IN_LEGEND: usize = 12;
const MOST_LETTERS: usize = 90;
/// How much of the background is mixed into a faint line, and into a bar.
const FADING: f64 = 0.62;

struct Page<'a> {
    drawing: Drawing,
    palette: &'a Palette,
}

/// Where the curves are on the page, and the values at its edges.
#[derive(Clone, Copy)]
struct Frame {
    across: Span,
    /// From the bottom to the top, so its `min` is the greater.
    upwards: Span,
    x: Span,
    y: Span,
}

impl Frame {
    fn place(self, at: DVec2) -> DVec2 {
        dvec2(self.x.carry_to(self.across, at.x), self.y.carry_to(self.upwards, at.y))
    }

    /// Shows more of x or of y, so that both have one scale.
    fn to_scale(self) -> Self {
        let pixels = dvec2(self.across.length(), -self.upwards.length());
        let reach = pixels / 2.0 * (dvec2(self.x.length(), self.y.length()) / pixels).max_element();
        let around = |span: Span, reach: f64| {
            let middle = span.min.midpoint(span.max);
            Span { min: middle - reach, max: middle + reach }
        };
        Self { x: around(self.x, reach.x), y: around(self.y, reach.y), ..self }
    }
}

pub fn drawing(graph: &Graph, palette: &Palette) -> Drawing {
    let mut page = Page { drawing: Drawing::blank(SIZE, palette.background), palette };
    let ([width, height], [x, left, right]) = (SIZE.as_dvec2().to_array(), graph.spans());
    let mut top = MARGIN;
    if !graph.title.is_empty() {
        let at = dvec2(MARGIN, top + TITLE_SIZE / 2.0);
        page.write(&graph.title, at, TITLE_SIZE, Anchor::Start, palette.line);
        top += ROW + GAP;
    }
    top = page.legend(graph, top) + ROW / 2.0;
    page.label(&graph.left.label(), dvec2(MARGIN, top), Anchor::Start);
    if let Some(axis) = &graph.right {
        page.label(&axis.label(), dvec2(width - MARGIN, top), Anchor::End);
    }
    let room_for = |span| numbers(span).map(|it| width_of(&it.1)).fold(ROW, f64::max) + 2.0 * GAP;
    let room_on_right = if graph.right.is_some() { room_for(right) } else { ROW };
    let frame = Frame {
        across: Span { min: MARGIN + room_for(left), max: width - MARGIN - room_on_right },
        upwards: Span { min: height - MARGIN - 2.0 * ROW, max: top + ROW },
        x,
        y: left,
    };
    let frame = if graph.is_to_scale { frame.to_scale() } else { frame };
    page.axes(frame, graph.right.as_ref().map(|_| right));
    let middle = frame.across.min.midpoint(frame.across.max);
    page.label(&graph.x.label(), dvec2(middle, height - MARGIN - GAP), Anchor::Middle);
    for curve in &graph.curves {
        page.curve(curve, if curve.is_on_right { Frame { y: right, ..frame } } else { frame });
    }
    page.drawing
}

impl Page<'_> {
    /// Fills rows from `top` down, and returns where they end.
    fn legend(&mut self, graph: &Graph, top: f64) -> f64 {
        let curves = graph.legend();
        let mut at = dvec2(MARGIN, top + ROW / 2.0);
        for curve in curves.iter().take(MOST_IN_LEGEND) {
            let width = 2.0 * GAP + width_of(&curve.name);
            if at.x > MARGIN && at.x + width > f64::from(SIZE.x) - MARGIN {
                at = dvec2(MARGIN, at.y + ROW);
            }
            self.drawing.add(Form::Disc { center: at + DVec2::X * 8.0, radius: 8.0 }, curve.color);
            self.label(&curve.name, at + DVec2::X * 2.0 * GAP, Anchor::Start);
            at.x += width + ROW;
        }
        if curves.is_empty() { top } else { at.y + ROW / 2.0 + GAP }
    }

    fn axes(&mut self, frame: Frame, right: Option<Span>) {
        let Frame { across, upwards, .. } = frame;
        let Palette { grid, muted, .. } = *self.palette;
        for (value, text) in numbers(frame.x) {
            let x = frame.x.carry_to(across, value);
            self.stroke(vec![dvec2(x, upwards.min), dvec2(x, upwards.max)], 1.5, grid);
            self.write(&text, dvec2(x, upwards.min + 2.0 * GAP), TEXT_SIZE, Anchor::Middle, muted);
        }
        for (value, text) in numbers(frame.y) {
            let y = frame.y.carry_to(upwards, value);
            self.stroke(vec![dvec2(across.min, y), dvec2(across.max, y)], 1.5, grid);
            self.write(&text, dvec2(across.min - GAP, y), TEXT_SIZE, Anchor::End, muted);
        }
        for (span, (value, text)) in right.iter().flat_map(|&it| numbers(it).map(move |n| (it, n)))
        {
            let at = dvec2(across.max, span.carry_to(upwards, value));
            self.stroke(vec![at, at + DVec2::X * GAP / 2.0], 2.0, muted);
            self.write(&text, at + DVec2::X * GAP, TEXT_SIZE, Anchor::Start, muted);
        }
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]
            .map(|(x, y)| dvec2([across.min, across.max][x], [upwards.min, upwards.max][y]));
        self.stroke(corners.to_vec(), 2.0, muted);
    }

    fn curve(&mut self, curve: &Curve, frame: Frame) {
        let (color, faded) =
            (curve.color, palette::mix(curve.color, self.palette.background, FADING));
        let placed = |points: &[DVec2]| Vec::from_iter(points.iter().map(|&at| frame.place(at)));
        match curve.style {
            Style::Line => {
                curve.stretches().for_each(|it| self.stroke(placed(it), 2.0 * POINT, color))
            }
            Style::Faint => {
                curve.stretches().for_each(|it| self.stroke(placed(it), 1.5 * POINT, faded));
                if let Some(top) = curve.top().map(|at| frame.place(at)) {
                    let is_on_left = frame.across.share_of(top.x) < 0.5;
                    let anchor = if is_on_left { Anchor::Start } else { Anchor::End };
                    let at = top - DVec2::Y * 1.2 * GAP;
                    self.write(&curve.name, at, 0.8 * TEXT_SIZE, anchor, self.palette.muted);
                }
            }
            Style::Dots => {
                for center in curve.finite_points().map(|at| frame.place(at)) {
                    self.drawing.add(Form::Disc { center, radius: 3.5 * POINT }, color);
                }
            }
            Style::Bars { width } => {
                for top in curve.finite_points().filter(|at| at.y != 0.0) {
                    let corners = [(-0.5, 0.0), (-0.5, top.y), (0.5, top.y), (0.5, 0.0)];
                    let corners = placed(&corners.map(|(side, y)| dvec2(top.x + side * width, y)));
                    self.drawing
                        .add(Form::Polygon { corners: corners.clone(), radius: 0.0 }, faded);
                    self.stroke(corners, POINT, color);
                }
            }
            Style::Arrow { width } => {
                for shaft in curve.stretches().map(placed) {
                    let [left, right] = barbs([shaft[0], shaft[1]], 11.0 * POINT);
                    self.stroke(vec![left, shaft[1], right], width * POINT, color);
                    self.stroke(shaft, width * POINT, color);
                }
            }
        }
    }

    fn stroke(&mut self, points: Vec<DVec2>, width: f64, color: Color) {
        self.drawing.add(Form::Stroke { points, width }, color);
    }

    fn label(&mut self, text: &str, at: DVec2, anchor: Anchor) {
        self.write(text, at, TEXT_SIZE, anchor, self.palette.line);
    }

    /// `at` is halfway up the letters.
    fn write(&mut self, text: &str, at: DVec2, size: f64, anchor: Anchor, color: Color) {
        let (text, at) = (one_line(text), at + DVec2::Y * BASELINE_DROP * size);
        if !text.is_empty() {
            self.drawing.add(Form::Text { text, at, size, anchor }, color);
        }
    }
}

/// The values that are marked on an axis, as they are written.
fn numbers(span: Span) -> impl Iterator<Item = (f64, String)> {
    let (values, step) = span.ticks(NUMBER_SPACING);
    values.map(move |value| (value, format::tick(value, step)))
}

/// Without what XML cannot hold, or the page has no room for.
fn one_line(text: &str) -> String {
    let is_unfit = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    let letters = text.chars().map(|letter| if is_unfit(letter) { ' ' } else { letter });
    letters.take(MOST_LETTERS).collect::<String>().trim().to_owned()
}

fn width_of(text: &str) -> f64 {
    let outline = lettering(&one_line(text), DVec2::ZERO, TEXT_SIZE as f32, Anchor::Start);
    outline.map_or(0.0, |it| it.bounds().right().into())
}
