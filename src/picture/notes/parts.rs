//! Emitters, drains, portals, counters, finish lines and labels. Sizes are in points.

use glam::{DVec2, dvec2};

use super::{Anchor, Notepad, USUAL_TEXT, headroom};
use crate::format::count;
use crate::model::{EmitterModel, PartModel};
use crate::picture::palette::mix;
use crate::picture::{Color, Region, Shape};
use crate::scene::Overlay;
use crate::world::{BallId, Part};

const DASH: f64 = 6.0;
/// The tangent beyond which a gate is neither level nor upright.
const SLANTED: f64 = 0.6;
/// The squares of a finish line, and those in a film.
const CHEQUERS: [f64; 2] = [5.0, 11.0];
/// Keeps the work for a gate bounded however far the view is zoomed in.
const MOST_DASHES: f64 = 400.0;
/// The widths of a portal's bands, from the outside in, and how much of its colour each has.
const GLOW: [(f64, f64); 3] = [(14.0, 0.15), (9.0, 0.35), (4.0, 1.0)];
const MOST_PLACINGS: usize = 10;
/// The size of a row on the board, and its distance from the upper right corner.
const BOARD_ROW: DVec2 = dvec2(176.0, 22.0);
const BOARD_INSET: DVec2 = dvec2(22.0, 62.0);
const LONGEST_NAME: usize = 10;

impl Notepad<'_> {
    pub(super) fn parts(&mut self) {
        let palette = self.sheet.look.palette;
        for part in self.picture.parts.iter().filter(|part| !part.gone) {
            let own = part.label.color.map(|color| palette.legible(color));
            match part.model {
                PartModel::Emitter(ref emitter) if part.blocked => self.blocked_emitter(emitter),
                PartModel::Emitter(ref emitter) => self.emitter(emitter, palette.muted),
                PartModel::Drain(ends) => {
                    let color = own.unwrap_or(palette.force);
                    self.band(ends, 9.0, mix(self.ground(), color, 0.25));
                    self.dashes(ends, color);
                    self.tally(part, ends, color);
                }
                PartModel::Counter(ends) => {
                    self.dashes(ends, own.unwrap_or(palette.velocity));
                    self.tally(part, ends, own.unwrap_or(palette.velocity));
                }
                PartModel::Finish(ends) => self.chequers(ends, own.unwrap_or(palette.line)),
                PartModel::Portal { entry, exit, two_way } => {
                    let color = own.unwrap_or(palette.tilting_line);
                    self.portal(entry, color);
                    self.portal(
                        exit,
                        if two_way { color } else { own.unwrap_or(palette.stalled_line) },
                    );
                }
                PartModel::Label { ref text, pos, size } => {
                    self.write(
                        text,
                        pos,
                        size / self.sheet.point,
                        Anchor::Middle,
                        own.unwrap_or(palette.line),
                    );
                }
                PartModel::Shape(_) => {}
            }
        }
    }

    /// A small board for each finish line, unless the standings tell the same.
    pub(super) fn arrivals(&mut self) {
        if self.sheet.look.shows(Overlay::Standings) {
            return;
        }
        // They start below the window's gauges, and those below the captions.
        let captions = (headroom(self.sheet.look) / BOARD_ROW.y).ceil() as usize;
        let gauges = self.picture.player.map(|it| captions + usize::from(it.fuel.is_some()));
        let mut rows = gauges.unwrap_or(0);
        for part in self.picture.parts.iter().filter(|part| !part.gone) {
            rows += self.board(part, rows);
        }
    }

    fn ground(&self) -> Color {
        self.picture.ground(self.sheet.look.palette)
    }

    fn band(&mut self, [from, to]: [DVec2; 2], width: f64, color: Color) {
        self.notes.under.push(Shape::stroke(from, to, width * self.sheet.point, color));
    }

    /// Cuts a gate into an odd number of pieces of about this `length`.
    fn pieces(
        &self,
        [from, to]: [DVec2; 2],
        length: f64,
    ) -> impl Iterator<Item = [DVec2; 2]> + use<> {
        let count = (from.distance(to) / (length * self.sheet.point)).min(MOST_DASHES) as u32 | 1;
        (0..count).map(move |piece| {
            [piece, piece + 1].map(|end| from.lerp(to, f64::from(end) / f64::from(count)))
        })
    }

    fn dashes(&mut self, ends: [DVec2; 2], color: Color) {
        self.pieces(ends, DASH).step_by(2).for_each(|dash| self.band(dash, 2.0, color));
    }

    fn chequers(&mut self, ends: [DVec2; 2], color: Color) {
        let size = CHEQUERS[usize::from(self.is_filmed())];
        let half = 0.5 * size * self.sheet.point;
        for ([from, to], side) in self.pieces(ends, size).zip([half, -half].into_iter().cycle()) {
            let mut square = Shape::stroke(from, to, 0.0, color);
            (square.center, square.half_size.y) = (square.center + square.axis.perp() * side, half);
            self.notes.under.push(square);
        }
    }

    fn portal(&mut self, ends: [DVec2; 2], color: Color) {
        GLOW.into_iter()
            .for_each(|(width, share)| self.band(ends, width, mix(self.ground(), color, share)));
    }

    /// A cup that opens the way that the balls leave.
    fn emitter(&mut self, emitter: &EmitterModel, color: Color) {
        let depth = (1.2 * emitter.max_radius).max(5.0 * self.sheet.point) + 2.0 * self.sheet.point;
        let half_width = emitter.width / 2.0 + depth;
        let corner = |along: f64, across: f64| {
            emitter.ball.pos + emitter.heading().rotate(dvec2(along * depth, across))
        };
        let flare = half_width + 0.4 * depth;
        let corners = [
            corner(1.0, flare),
            corner(0.2, half_width),
            corner(-1.0, half_width),
            corner(-1.0, -half_width),
            corner(0.2, -half_width),
            corner(1.0, -flare),
        ];
        corners.windows(2).for_each(|side| self.band([side[0], side[1]], 3.0, color));
    }

    fn blocked_emitter(&mut self, emitter: &EmitterModel) {
        let color = self.sheet.look.palette.stalled_line;
        self.emitter(emitter, color);
        // Behind the cup, where no ball is. A word beside it needs room for half of its length.
        let room = USUAL_TEXT * (1.2 + 1.5 * emitter.heading().x.abs()) * self.sheet.point;
        let at = emitter.ball.pos - emitter.heading() * (1.2 * emitter.max_radius + room);
        self.write("blocked", at, USUAL_TEXT, Anchor::Middle, color);
    }

    /// The count: over a level gate, at the top of an upright one, and outside one that cuts a corner.
    fn tally(&mut self, part: &Part, [from, to]: [DVec2; 2], color: Color) {
        let way = (to - from).abs();
        let (middle, across) = (from.midpoint(to), (to - from).normalize_or_zero().perp());
        let (place, away) = if way.min_element() > SLANTED * way.max_element() {
            let outward = middle - self.sheet.look.proportions.frame.center();
            (middle, across * across.dot(outward).signum())
        } else if way.x >= way.y {
            (middle, DVec2::Y)
        } else {
            (if from.y > to.y { from } else { to }, DVec2::Y)
        };
        let at = place + away * USUAL_TEXT * self.sheet.point;
        self.write(&count(part.count.unsigned_abs()), at, USUAL_TEXT, Anchor::Middle, color);
    }

    /// Lists the arrivals at a finish line, below so many rows of others. Returns the rows it took.
    fn board(&mut self, part: &Part, first_row: usize) -> usize {
        let (sheet, palette) = (self.sheet, self.sheet.look.palette);
        let arrivals = &part.arrivals[..part.arrivals.len().min(MOST_PLACINGS)];
        if arrivals.is_empty() {
            return 0;
        }
        let at = |x: f64, row: usize| {
            sheet.pinned(
                (1.0, 1.0),
                dvec2(x - BOARD_ROW.x, -BOARD_ROW.y * (first_row + row) as f64) - BOARD_INSET,
            )
        };
        let card =
            Region::between(at(0.0, 0), at(BOARD_ROW.x, arrivals.len())).grown(4.0 * sheet.point);
        self.taken.words.push(card);
        for (radius, color) in [(11.0, palette.grid), (10.0, palette.background)] {
            self.notes
                .over
                .push(Shape { radius: radius * sheet.point, ..Shape::rectangle(card, color) });
        }
        let (size, title) = (USUAL_TEXT - 2.0, part.label.name.as_deref().unwrap_or("Finish"));
        self.write(&shortened(title), at(0.0, 0), size, Anchor::Start, palette.muted);
        self.write(
            &count(part.count.unsigned_abs()),
            at(BOARD_ROW.x, 0),
            size,
            Anchor::End,
            palette.muted,
        );
        for (row, arrival) in (1..).zip(arrivals) {
            let numbered = arrival.ball.map(BallId::label);
            let name =
                arrival.label.name.as_deref().map(shortened).or(numbered).unwrap_or_default();
            let color = arrival.ball.map(|ball| sheet.look.color_for(ball, arrival.label.color));
            self.write(&row.to_string(), at(14.0, row), size, Anchor::End, palette.muted);
            self.dot(at(27.0, row), 6.0, color.unwrap_or(palette.line));
            self.write(&name, at(40.0, row), size, Anchor::Start, palette.line);
            self.write(
                &format!("{:.2} s", arrival.time),
                at(BOARD_ROW.x, row),
                size,
                Anchor::End,
                palette.line,
            );
        }
        arrivals.len() + 3
    }
}

fn shortened(name: &str) -> String {
    let name = name.replace('\n', " ");
    if name.chars().count() <= LONGEST_NAME {
        name
    } else {
        name.chars().take(LONGEST_NAME - 1).chain(['…']).collect()
    }
}
