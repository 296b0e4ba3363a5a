//! Names, and the words that keep their place on the sheet. Sizes are in points.

use glam::{DVec2, dvec2};

use super::{Anchor, Notepad, SMALL_TEXT, USUAL_TEXT};
use crate::format::{count, setting};
use crate::picture::look::Scale;
use crate::picture::{BallFigure, Look, Region, Shape};
use crate::scene::{Overlay, Shading};
use crate::world::Obstacle;

const CAPTION_SIZE: f64 = 22.0;
/// From the top to the middle of the title and of the time.
const CAPTION_DROP: f64 = 22.0;
const MARGIN: f64 = 20.0;
const COUNT_SIZE: f64 = 56.0;
/// From the top to the number of impacts, and to the word below it.
const COUNT_DROPS: [f64; 2] = [80.0, 122.0];
/// Among so few balls, those without a name are shown with their number.
const MOST_NUMBERED: usize = 24;
const LEGEND: DVec2 = dvec2(170.0, 9.0);
const LEGEND_SHADES: u32 = 34;

/// How much of the top of a sheet the captions keep to themselves.
pub fn headroom(look: &Look) -> f64 {
    let has_any = look.shows(Overlay::Title) || look.shows(Overlay::Time);
    if has_any && !look.shot.is_filmed() { 1.5 * CAPTION_DROP } else { 0.0 }
}

impl<'a> Notepad<'a> {
    /// The balls that are shown with a name, or with their number.
    pub(super) fn named_balls(&self) -> impl Iterator<Item = (&'a BallFigure, String)> + use<'a> {
        let (picture, focus) = (self.picture, self.sheet.look.focus);
        let is_few = picture.balls.iter().filter(|ball| !ball.fixed).count() <= MOST_NUMBERED;
        let mut names = picture.names.iter().peekable();
        picture.balls.iter().filter_map(move |ball| {
            let name = names.next_if(|name| name.0 == ball.id).map(|name| name.1.to_string());
            let is_numbered = (is_few && !ball.fixed) || focus == Some(Obstacle::Ball(ball.id));
            Some((ball, name.or_else(|| is_numbered.then(|| ball.id.number().to_string()))?))
        })
    }

    pub(super) fn names(&mut self) {
        let (look, picture) = (self.sheet.look, self.picture);
        if !look.shows(Overlay::Names) || self.is_filmed() {
            return;
        }
        for (ball, name) in self.named_balls() {
            self.label(
                ball,
                &name,
                ball.center + DVec2::Y * ball.radius,
                DVec2::Y,
                look.palette.line,
            );
        }
        for body in &picture.bodies {
            let Some(name) = &body.name else { continue };
            let (at, away) = match picture.pieces_of(body) {
                [stick] => {
                    let up = stick.direction().perp() * stick.direction().x.signum();
                    (body.center + up * (stick.thickness / 2.0), up)
                }
                pieces => {
                    let tops = pieces.iter().map(|piece| piece.bounds().max.y);
                    (dvec2(body.center.x, tops.fold(body.center.y, f64::max)), DVec2::Y)
                }
            };
            self.label_body(body, name, at, away, look.palette.line);
        }
    }

    pub(super) fn captions(&mut self) {
        let look = self.sheet.look;
        look.scale().inspect(|&scale| self.legend(scale));
        let taken = if self.is_filmed() { 0.0 } else { self.plain_captions() };
        self.tell_story(taken);
    }

    /// Returns how far down they reach.
    fn plain_captions(&mut self) -> f64 {
        self.arrivals();
        let (sheet, look, color) = (self.sheet, self.sheet.look, self.sheet.look.palette.line);
        let below_top = |drop: f64| sheet.pinned((0.5, 1.0), dvec2(0.0, -drop));
        if look.shows(Overlay::Title) {
            self.write(&look.title, below_top(CAPTION_DROP), CAPTION_SIZE, Anchor::Middle, color);
        }
        if look.shows(Overlay::Time) {
            let at = sheet.pinned((1.0, 1.0), dvec2(-MARGIN, -CAPTION_DROP));
            self.write(
                &format!("{:.2} s", self.picture.time),
                at,
                CAPTION_SIZE,
                Anchor::End,
                color,
            );
        }
        if look.shows(Overlay::Impacts) {
            let [upper, lower] = COUNT_DROPS.map(below_top);
            self.write(&count(self.picture.impacts), upper, COUNT_SIZE, Anchor::Middle, color);
            self.write("impacts", lower, USUAL_TEXT, Anchor::Middle, look.palette.muted);
            return COUNT_DROPS[1] + USUAL_TEXT;
        }
        headroom(look) + MARGIN / 2.0
    }

    fn legend(&mut self, Scale(shading, top): Scale) {
        let (sheet, palette) = (self.sheet, self.sheet.look.palette);
        let at = |share: f64, rise: f64| {
            sheet.pinned(
                (1.0, 0.0),
                dvec2((share - 1.0) * LEGEND.x - 2.0 * MARGIN, 2.0 * MARGIN + rise),
            )
        };
        let card = Region::between(at(0.0, -14.0), at(1.0, 24.0));
        self.taken.words.push(card);
        self.notes.over.push(Shape {
            radius: 10.0 * sheet.point,
            ..Shape::rectangle(card, palette.background)
        });
        for shade in 0..LEGEND_SHADES {
            // Each runs to the end, so that no seam can show between two.
            let share = f64::from(shade) / f64::from(LEGEND_SHADES);
            let patch = Region::between(at(share, 0.0), at(1.0, LEGEND.y));
            self.notes.over.push(Shape::rectangle(patch, palette.shade(share)));
        }
        let name = match shading {
            Shading::Speed => "Speed, m/s",
            Shading::Energy => "Translational energy, J",
        };
        self.write(name, at(0.0, 21.0), SMALL_TEXT, Anchor::Start, palette.line);
        for (share, anchor) in [(0.0, Anchor::Start), (0.5, Anchor::Middle), (1.0, Anchor::End)] {
            self.write(&setting(share * top), at(share, -11.0), SMALL_TEXT, anchor, palette.line);
        }
    }
}
