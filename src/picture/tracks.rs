//! Lines, shapes and walls in the looks that are not a diagram. The sizes named here are in
//! [`Sheet::gauge`], unless they say otherwise.

use glam::{DVec2, dvec2};

use super::line::{FINE_WIDTH, THINNEST_LINE, fill, strands};
use super::marbles::{SHADOW, SHADOW_OFFSET};
use super::palette::{WHITE, mix};
use super::shapes::LIT_SPOT;
use super::{Canvas, Color, LineFigure, Picture, Region, Shape, Sheet};
use crate::scene::Style;

/// A line that is wider than this is drawn as a slab with an edge, and not as a tube.
const WIDEST_TUBE: f64 = 1.6;
const WALL_WIDTH: f64 = 0.7;
/// How far a lamp's far and near glows reach beyond it, and how dense each is.
const GLOWS: [(f64, f64); 2] = [(3.0, 0.3), (0.7, 0.55)];
/// A blur hides the corners of chords that stray from a curve by this share of its reach.
const BLUR_STRAY: f64 = 0.04;
/// A line that is wider than this is ground more than track, and has no glow or shadow.
const WIDEST_WITH_AURA: f64 = 8.0;
/// The least points between two specks where the board shows through chalk.
const SPECK_SPACING: f64 = 1.0;
/// Keeps the work for chalk bounded, however many lines there are and however long.
const MOST_SPECKS: usize = 8000;
/// A line goes on from another if the gap is less than this share of its length.
const JOINED: f64 = 0.01;
const MOST_COATS: usize = 3;

/// A line through some points, which is drawn in several coats.
struct Track {
    points: Vec<DVec2>,
    width: f64,
    color: Color,
    /// Whether it has a flat face: a broad line has, and a conveyor, for its arrowheads.
    is_slab: bool,
}

/// One stroke along a track.
struct Coat {
    color: Color,
    /// How far it keeps from the track's edges.
    inset: f64,
    /// How far it is moved towards the light.
    lift: f64,
}

impl Picture {
    /// Each line or shape that is no body, with its colour. Those that join have the same.
    fn colored_shapes(&self, sheet: Sheet) -> Vec<(&[LineFigure], Color)> {
        let (palette, mut dealt, mut last_end) = (sheet.look.palette, 0, None);
        // Those that are gone are dealt a colour too, or all later ones would change theirs.
        let shapes = self.lines.chunk_by(|_, next| next.fellows[0] > 0);
        let shapes = shapes.filter(|pieces| pieces[0].body.is_none()).map(|pieces| {
            let end = last_end.replace(pieces[pieces.len() - 1].ends[1]);
            let [from, to] = pieces[0].ends;
            dealt +=
                usize::from(end.is_some_and(|end| end.distance(from) > JOINED * from.distance(to)));
            (pieces, palette.tracks[dealt % palette.tracks.len()])
        });
        shapes.filter(|(pieces, _)| !pieces[0].gone).collect()
    }

    /// Like `draw_lines`, with the shadows or the glows of the balls behind them.
    pub(super) fn draw_tracks(&self, sheet: Sheet, canvas: &mut impl Canvas) {
        let (palette, mut points) = (sheet.look.palette, Vec::new());
        let (shapes, ground) = (self.colored_shapes(sheet), self.ground(palette));
        let fixed = shapes.iter().flat_map(|&(pieces, dealt)| {
            Track::along(pieces, move |piece| piece.color_or(dealt, palette), sheet)
        });
        let fixed: Vec<_> =
            self.walls.map(|it| Track::around(it, sheet)).into_iter().chain(fixed).collect();
        let in_view = self.bodies.iter().filter(|body| {
            sheet.area.grown(body.reach + GLOWS[0].0 * sheet.gauge()).contains(body.center)
        });
        let bodies = in_view.map(|body| {
            let color = sheet.look.shade_of_body(body);
            (body, color, Track::along(self.pieces_of(body), |_| color, sheet))
        });
        let bodies: Vec<_> = bodies.collect();

        let inside = |color, is_body: bool| match palette.style {
            Style::Toy => mix(color, WHITE, if is_body { 0.25 } else { 0.4 }),
            _ => mix(ground, color, if is_body { 0.3 } else { 0.14 }),
        };
        let all = || fixed.iter().chain(bodies.iter().flat_map(|body| &body.2));
        if palette.style == Style::Toy {
            all().for_each(|track| track.cast_shadow(sheet, canvas));
        }
        for &(pieces, dealt) in &shapes {
            let color = inside(pieces[0].color_or(dealt, palette), false);
            fill(pieces, color, sheet, &mut points, canvas);
        }
        if palette.style == Style::Neon {
            GLOWS.iter().for_each(|&glow| all().for_each(|it| it.glow(glow, sheet, canvas)));
        }
        self.draw_auras(sheet, canvas);
        self.bodies.iter().for_each(|body| body.draw_rail(ground, sheet, canvas));

        let mut specks_left = MOST_SPECKS;
        draw_coats(&fixed, sheet, canvas);
        for (pieces, _) in &shapes {
            draw_specks(pieces, &mut specks_left, sheet, canvas);
        }
        for (body, color, tracks) in &bodies {
            let pieces = self.pieces_of(body);
            body.draw_bracket(pieces, *color, sheet.point, canvas);
            fill(pieces, inside(*color, true), sheet, &mut points, canvas);
            draw_coats(tracks, sheet, canvas);
            draw_specks(pieces, &mut specks_left, sheet, canvas);
            body.draw_spin_mark(pieces, *color, sheet.point, canvas);
        }
    }
}

fn is_slab(piece: &LineFigure, sheet: Sheet) -> bool {
    piece.thickness > WIDEST_TUBE * sheet.gauge() || piece.conveyor != 0.0
}

/// Each coat goes on all of them before the next, so that no seam shows where two meet.
fn draw_coats(tracks: &[Track], sheet: Sheet, canvas: &mut impl Canvas) {
    let (mut moved, towards_light) = (Vec::new(), LIT_SPOT.normalize());
    for layer in 0..MOST_COATS {
        for track in tracks {
            let Some(Coat { color, inset, lift }) = track.coat(layer, sheet) else { continue };
            moved.clear();
            moved.extend(track.points.iter().map(|&at| at + towards_light * lift));
            canvas.path(&moved, track.width - 2.0 * inset, color);
        }
    }
}

/// Lets the board show through chalk. A speck keeps its place on its line as that moves.
fn draw_specks(pieces: &[LineFigure], left: &mut usize, sheet: Sheet, canvas: &mut impl Canvas) {
    if sheet.look.palette.style != Style::Chalk {
        return;
    }
    // In whole powers of two, so that they hold still while the view is zoomed a little.
    let spacing = (SPECK_SPACING * sheet.point).log2().ceil().exp2();
    for piece in pieces.iter().filter(|it| it.bounds().overlaps(sheet.area) && !is_slab(it, sheet))
    {
        let (course, width) = (piece.course(), piece.width_on(sheet));
        let count = (course.length() / spacing).round() as usize;
        let Some(rest) = left.checked_sub(count) else { continue };
        *left = rest;
        let mut dice = oorandom::Rand64::new(piece.id.index() as u128);
        for index in 0..count {
            let [along, across, length, strength] = [(); 4].map(|()| dice.rand_float());
            let (at, way) = course.at((index as f64 + along) / count as f64);
            let way = way.normalize_or(DVec2::X);
            let at = at + way.perp() * (across - 0.5) * 1.1 * width;
            let size = (0.22 * width).min(spacing);
            let end = at + way * (4.0 * length * length * size);
            let speck = Shape::stroke(at, end, size, sheet.backdrop().at(at.y));
            canvas.shape(speck.faded(0.25 + 0.5 * strength));
        }
    }
}

impl Track {
    fn along(
        pieces: &[LineFigure],
        color_of: impl Fn(&LineFigure) -> Color,
        sheet: Sheet,
    ) -> Vec<Self> {
        // The glow of an arc is seen before the arc is.
        let wider = Sheet { area: sheet.area.grown(GLOWS[0].0 * sheet.gauge()), ..sheet };
        let mut tracks = Vec::new();
        strands(pieces, &color_of, wider, &mut Vec::new(), |points, first| {
            let (width, color) = (first.width_on(sheet), color_of(first));
            let is_slab = is_slab(first, sheet);
            tracks.push(Self { points: points.to_vec(), width, color, is_slab });
        });
        tracks
    }

    /// It lies outside the walls, so that a ball at rest just touches it.
    fn around(walls: Region, sheet: Sheet) -> Self {
        let palette = sheet.look.palette;
        let width = if palette.style == Style::Neon { FINE_WIDTH } else { WALL_WIDTH };
        let width = (width * sheet.gauge()).max(THINNEST_LINE * sheet.point);
        let Region { min, max } = walls.grown(width / 2.0);
        let points = vec![min, dvec2(max.x, min.y), max, dvec2(min.x, max.y), min];
        Self { points, width, color: palette.wall, is_slab: false }
    }

    /// They count from the back.
    fn coat(&self, layer: usize, sheet: Sheet) -> Option<Coat> {
        let (palette, color) = (sheet.look.palette, self.color);
        // The edge of a slab does not grow with it.
        let size = if self.is_slab { self.width.min(sheet.gauge()) } else { self.width };
        let (color, inset, lift) = match (palette.style, layer, self.is_slab) {
            (Style::Toy, 0, _) => (mix(color, SHADOW, 0.3), 0.0, 0.0),
            (Style::Toy, 1, _) => (color, 0.14, 0.09),
            (Style::Toy, 2, false) => (mix(color, WHITE, 0.5), 0.4, 0.22),
            (_, 0, _) => (color, 0.0, 0.0),
            (Style::Neon, 1, false) => (mix(color, WHITE, 0.72), 0.32, 0.0),
            (_, 1, true) => (mix(palette.background, color, 0.32), 0.17, 0.0),
            _ => return None,
        };
        Some(Coat { color, inset: inset * size, lift: lift * size })
    }

    fn cast_shadow(&self, sheet: Sheet, canvas: &mut impl Canvas) {
        let (reach, offset) =
            (0.6 * self.width + 0.7 * sheet.gauge(), SHADOW_OFFSET * sheet.gauge());
        self.blur(reach, sheet, |from, to| {
            canvas.shape(Shape::streak(from + offset, to + offset, reach, SHADOW).faded(0.26));
        });
    }

    fn glow(&self, (beyond, density): (f64, f64), sheet: Sheet, canvas: &mut impl Canvas) {
        let reach = self.width + beyond * sheet.gauge();
        self.blur(reach, sheet, |from, to| {
            canvas.shape(Shape::streak(from, to, reach, self.color).faded(density));
        });
    }

    /// Goes along it in chords that are as long as a blur of this `reach` allows. Each costs at
    /// least the square of that, however short it is.
    fn blur(&self, reach: f64, sheet: Sheet, mut chord: impl FnMut(DVec2, DVec2)) {
        if self.width > WIDEST_WITH_AURA * sheet.gauge() {
            return;
        }
        let mut rest = &self.points[..];
        while let &[from, _, ..] = rest {
            let fits = |&end: &usize| {
                let way = (rest[end] - from).normalize_or_zero();
                let is_near = |at: DVec2| way.perp_dot(at - from).abs() < BLUR_STRAY * reach;
                let goes_on = way.dot(rest[end] - rest[end - 1]) > 0.0;
                goes_on && is_near(rest[end / 2]) && is_near(rest[end - 1])
            };
            let end = (2..rest.len()).take_while(fits).last().unwrap_or(1);
            if from != rest[end] {
                chord(from, rest[end]);
            }
            rest = &rest[end..];
        }
    }
}
