//! What a picture shows that a world does not remember, or has to be asked for.

use std::collections::VecDeque;

use glam::DVec2;

use super::palette::mix;
use super::trails::Trails;
use super::{Picture, Shape, Sheet};
use crate::scene::{Overlay, ViewEntry};
use crate::world::{BallId, Collision, Force, World};

const MOST_IMAGES: usize = 100;
/// In a larger crowd only an even sample leaves strobe images.
const MOST_STROBED: usize = 50;
/// How much of its ball's colour the newest image has, and the oldest.
const IMAGE_STRENGTHS: [f64; 2] = [0.6, 0.2];
/// How long the point of an impact stays marked.
const FLASH_SECONDS: f64 = 0.5;
const MOST_FLASHES: usize = 500;
/// With more balls, or attracting balls, finding all of their forces would slow the window down.
const MOST_WITH_FORCES: [usize; 2] = [4000, 200];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Traces {
    trails: Trails,
    /// Seconds between two images, if there is a strobe.
    strobe: Option<f64>,
    /// Times and places, oldest first.
    images: VecDeque<(f64, Vec<(BallId, DVec2)>)>,
    wants_contacts: bool,
    wants_forces: bool,
    pub(super) flashes: VecDeque<Collision>,
    /// In the order of the balls.
    pub(super) forces: Vec<(BallId, Force)>,
}

impl Traces {
    /// Records what `view` shows from now on.
    pub fn suit(&mut self, view: &ViewEntry) {
        if self.trails.seconds() != view.trails {
            self.trails = Trails::lasting(view.trails);
        }
        let strobe = view.show.contains(&Overlay::Strobe).then_some(view.strobe);
        if std::mem::replace(&mut self.strobe, strobe) != strobe {
            self.images.clear();
        }
        self.wants_contacts = view.show.contains(&Overlay::Contacts);
        self.wants_forces = self.wants_contacts || view.show.contains(&Overlay::Forces);
    }

    /// How many seconds back the trails and the strobe reach.
    pub fn reach(&self) -> f64 {
        self.trails.seconds().max(self.strobe.unwrap_or(0.0) * MOST_IMAGES as f64)
    }

    pub fn wants_impacts(&self) -> bool {
        self.wants_contacts
    }

    /// Drops what lies in the future of a world that has gone back to `time`.
    pub fn forget_after(&mut self, time: f64) {
        self.trails.forget_after(time);
        self.images.retain(|image| image.0 < time);
        self.flashes.retain(|flash| flash.time <= time);
    }

    /// To be called before every tick.
    pub fn record(&mut self, world: &World) {
        self.trails.record(world);
        self.flashes.retain(|flash| flash.time > world.time() - FLASH_SECONDS);
        let Some(seconds) = self.strobe else { return };
        let ticks = (seconds * f64::from(world.settings().rate)).round().max(1.0) as u64;
        if world.ticks().is_multiple_of(ticks) {
            let movable = || world.balls().filter(|ball| !ball.fixed);
            let strobed = movable().step_by(movable().count().div_ceil(MOST_STROBED).max(1));
            self.images.push_back((
                world.time(),
                strobed.map(|ball| (ball.id, ball.pos.into())).collect(),
            ));
            self.images.drain(..self.images.len().saturating_sub(MOST_IMAGES));
        }
    }

    pub fn note(&mut self, collision: Collision) {
        if self.wants_contacts {
            self.flashes.push_back(collision);
            self.flashes.drain(..self.flashes.len().saturating_sub(MOST_FLASHES));
        }
    }

    /// A copy for a picture of `world`, with the forces in that.
    pub fn for_picture(&self, world: &World, focus: Option<BallId>) -> Self {
        let is_few =
            world.balls().len() <= MOST_WITH_FORCES[usize::from(world.settings().attraction > 0.0)];
        let balls: Vec<_> = match (self.wants_forces, is_few) {
            (false, _) => Vec::new(),
            (true, true) => world.balls().map(|ball| ball.id).collect(),
            (true, false) => focus.into_iter().collect(),
        };
        Self { forces: world.forces_on(&balls), ..self.clone() }
    }

    pub(super) fn draw(&self, picture: &Picture, sheet: Sheet, paint: &mut impl FnMut(Shape)) {
        let ground = picture.ground(sheet.look.palette);
        if let Some(seconds) = self.strobe {
            for (time, places) in self.images.iter().filter(|image| image.0 <= picture.time) {
                let age = ((picture.time - time) / (seconds * MOST_IMAGES as f64)).min(1.0);
                let strength = IMAGE_STRENGTHS[0] + (IMAGE_STRENGTHS[1] - IMAGE_STRENGTHS[0]) * age;
                for (ball, place) in
                    places.iter().filter_map(|(id, place)| Some((picture.ball(*id)?, *place)))
                {
                    let color = mix(ground, sheet.look.color_of(ball), strength);
                    paint(Shape::disc(place, ball.radius.max(2.0 * sheet.point), color));
                }
            }
        }
        self.trails.draw(picture, sheet, paint);
    }
}
