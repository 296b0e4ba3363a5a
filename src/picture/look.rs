//! How a picture is to be drawn, and on what.

use glam::DVec2;

use super::film::Shot;
use super::palette::{Color, Palette, mix};
use super::{BallFigure, Proportions, Region};
use crate::rounding::significant;
use crate::scene::{Overlay, PictureEntry, Scene, Shading, ViewEntry};
use crate::world::{BallId, Obstacle};

/// The top of the colour scale, in typical speeds. Few balls of a gas are faster.
const TOP_SHADED_SPEED: f64 = 1.6;
/// The least and the most points in [`Sheet::gauge`].
const GAUGES: [f64; 2] = [3.5, 20.0];

#[derive(Clone, Debug)]
pub struct Look {
    /// That of the view's look and background.
    pub palette: &'static Palette,
    /// The overlays and their settings.
    pub view: ViewEntry,
    pub proportions: Proportions,
    pub title: String,
    /// The ball or the body that has its numbers shown even in a crowd.
    pub focus: Option<Obstacle>,
    /// Those that are stored in the scene.
    pub pictures: Vec<PictureEntry>,
    pub shot: Shot,
}

/// The window or the page.
#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub look: &'a Look,
    /// The part of the world that it covers.
    pub area: Region,
    /// The metres in one point.
    pub point: f64,
}

/// What is behind everything: one colour that turns into another on the way down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Backdrop {
    pub colors: [Color; 2],
    /// The heights at which it has them. It stays the same beyond these.
    pub heights: [f64; 2],
}

impl Backdrop {
    pub fn at(&self, height: f64) -> Color {
        let share = (height - self.heights[0]) / (self.heights[1] - self.heights[0]);
        mix(self.colors[0], self.colors[1], share.clamp(0.0, 1.0))
    }

    pub fn is_even(&self) -> bool {
        self.colors[0] == self.colors[1]
    }
}

/// What the balls are coloured by, and the value at the top of the scale.
#[derive(Clone, Copy)]
pub struct Scale(pub Shading, pub f64);

impl Look {
    /// The one that a scene asks for.
    pub fn new(scene: &Scene, theme: &'static Palette, proportions: Proportions) -> Self {
        let (view, title) = (scene.file().view.clone(), scene.name().to_owned());
        let (palette, pictures) = (theme.dressed_for(&view), scene.file().pictures.clone());
        Self { palette, view, proportions, title, focus: None, pictures, shot: Shot::default() }
    }

    /// Takes up the look that the view has now, and the `pictures` that the scene has.
    pub fn dress(&mut self, theme: &'static Palette, pictures: &[PictureEntry]) {
        self.palette = theme.dressed_for(&self.view);
        if self.pictures != pictures {
            self.pictures = pictures.to_vec();
        }
    }

    #[cfg(test)]
    pub fn plain(world: &crate::world::World) -> Self {
        let proportions = Proportions::of(world, &super::Picture::of(world), None);
        Self {
            palette: &super::palette::DARK,
            view: <_>::default(),
            proportions,
            title: String::new(),
            focus: None,
            pictures: Vec::new(),
            shot: Shot::default(),
        }
    }

    pub fn shows(&self, overlay: Overlay) -> bool {
        self.view.show.contains(&overlay)
    }

    pub fn set_shown(&mut self, overlay: Overlay, shown: bool) {
        self.view.show.retain(|other| *other != overlay);
        self.view.show.extend(shown.then_some(overlay));
        self.view.show.sort();
    }

    pub(super) fn scale(&self) -> Option<Scale> {
        let speed = TOP_SHADED_SPEED * self.proportions.speed;
        self.view.color_by.map(|shading| match shading {
            Shading::Speed => Scale(shading, significant(speed, 1)),
            Shading::Energy => {
                Scale(shading, significant(0.5 * self.proportions.usual_mass * speed * speed, 1))
            }
        })
    }

    /// A ball's colour, when the balls are not coloured by anything.
    #[inline]
    pub fn color_of(&self, ball: &BallFigure) -> Color {
        if ball.fixed && ball.color.is_none() {
            self.palette.peg
        } else {
            self.color_for(ball.id, ball.color)
        }
    }

    /// Going by its id, a ball keeps its colour when others go, and through a rewind.
    #[inline]
    pub fn color_for(&self, ball: BallId, own: Option<Color>) -> Color {
        let dealt =
            || self.palette.balls[(ball.serial() % self.palette.balls.len() as u64) as usize];
        own.map_or_else(dealt, |own| self.palette.solid(own))
    }
}

impl Scale {
    #[inline]
    pub fn share_of(self, ball: &BallFigure) -> f64 {
        self.share_at(ball.vel, ball.mass)
    }

    #[inline]
    pub(super) fn share_at(self, vel: DVec2, mass: f64) -> f64 {
        match self {
            Self(Shading::Speed, top) => vel.length() / top,
            Self(Shading::Energy, top) => 0.5 * mass * vel.length_squared() / top,
        }
    }
}

impl Sheet<'_> {
    /// It spans the film's frame if there is one, so that the window shows what the film will.
    pub fn backdrop(&self) -> Backdrop {
        let span = self.look.shot.frame.unwrap_or(self.area);
        Backdrop { colors: self.look.palette.backdrop, heights: [span.max.y, span.min.y] }
    }

    /// The metres that a look's widths, glows and shadows are in proportion to: the radius of a
    /// typical ball, unless that is too small or too large on this sheet to be a good measure.
    pub(super) fn gauge(&self) -> f64 {
        self.look.proportions.ball_radius.clamp(GAUGES[0] * self.point, GAUGES[1] * self.point)
    }

    /// The place that is so many `points` right of and above a place on the sheet, which is given
    /// in shares of its width and height.
    pub(super) fn pinned(&self, shares: (f64, f64), points: DVec2) -> DVec2 {
        self.area.min + self.area.size() * DVec2::from(shares) + points * self.point
    }
}
