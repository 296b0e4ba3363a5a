//! What a picture shows that a world does not remember, or has to be asked for.

mod electrics;
mod inspection;

use std::collections::VecDeque;

use glam::DVec2;

use super::flashes::Flashes;
use super::palette::mix;
use super::trails::Trails;
use super::{Canvas, Picture, Shape, Sheet};
use crate::scene::{Overlay, ViewEntry};
use crate::timeline::records::Subject;
use crate::world::{BallId, Collision, Force, LineId, Obstacle, World};
use electrics::Electrics;
pub use inspection::Inspection;

const MOST_IMAGES: usize = 100;
/// In a larger crowd only an even sample leaves strobe images.
const MOST_STROBED: usize = 50;
/// How much of its ball's colour the newest image has, and the oldest.
const IMAGE_STRENGTHS: [f64; 2] = [0.6, 0.2];
/// How long the point of an impact stays marked.
const FLASH_SECONDS: f64 = 0.5;
const MOST_FLASHES: usize = 500;
/// A sum of forces below this share of the greatest is what the solver leaves when they cancel.
const CANCELLED: f64 = 1e-7;
/// With more balls, or balls that act on each other from afar, finding all of their forces would slow the window down.
const MOST_WITH_FORCES: [usize; 2] = [4000, 200];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Traces {
    trails: Trails,
    /// Seconds between two images, if there is a strobe.
    strobe: Option<f64>,
    /// Oldest first.
    images: VecDeque<Image>,
    wants_contacts: bool,
    wants_forces: bool,
    /// If live values are shown, the names of what they are of while nothing is selected.
    inspected: Option<Vec<String>>,
    /// By its place among the scene's links.
    selected_link: Option<usize>,
    pub(super) inspection: Option<Inspection>,
    pub(super) electrics: Electrics,
    pub(super) bursts: Flashes,
    pub(super) flashes: VecDeque<Collision>,
    /// In the order of the balls, and then of the bodies.
    pub(super) forces: Vec<(Obstacle, Force)>,
}

/// Where things were at one flash of the strobe.
#[derive(Clone, Debug, PartialEq)]
struct Image {
    time: f64,
    balls: Vec<(BallId, DVec2)>,
    /// With their centres and their angles.
    bodies: Vec<(LineId, DVec2, f64)>,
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
        self.bursts.wanted = view.show.contains(&Overlay::Flashes);
        self.wants_contacts = view.show.contains(&Overlay::Contacts);
        self.wants_forces = [Overlay::Contacts, Overlay::Forces, Overlay::NetForce]
            .iter()
            .any(|it| view.show.contains(it));
        self.inspected = view.show.contains(&Overlay::Values).then(|| view.plot.balls.clone());
    }

    /// Makes the live values those of a link, whatever is in focus.
    pub fn select_link(&mut self, place: Option<usize>) {
        self.selected_link = place;
    }

    /// How many seconds back the trails and the strobe reach.
    pub fn reach(&self) -> f64 {
        self.trails
            .seconds()
            .max(self.strobe.unwrap_or(0.0) * MOST_IMAGES as f64)
            .max(self.bursts.reach())
    }

    pub fn wants_impacts(&self) -> bool {
        self.wants_contacts || self.bursts.wanted
    }

    /// Drops what lies in the future of a world that has gone back to `time`.
    pub fn forget_after(&mut self, time: f64) {
        self.trails.forget_after(time);
        self.bursts.forget_after(time);
        self.images.retain(|image| image.time < time);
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
            let balls = strobed.map(|ball| (ball.id, ball.pos.into())).collect();
            let bodies = world.bodies().step_by(world.bodies().len().div_ceil(MOST_STROBED).max(1));
            let bodies = bodies.map(|body| (body.line, body.pos.into(), body.angle)).collect();
            self.images.push_back(Image { time: world.time(), balls, bodies });
            self.images.drain(..self.images.len().saturating_sub(MOST_IMAGES));
        }
    }

    pub fn note(&mut self, collision: Collision) {
        self.bursts.note(&collision);
        if self.wants_contacts {
            self.flashes.push_back(collision);
            self.flashes.drain(..self.flashes.len().saturating_sub(MOST_FLASHES));
        }
    }

    /// A copy for a picture of `world`, with the forces in that.
    pub fn for_picture(&self, world: &World, focus: Option<Obstacle>) -> Self {
        let most = MOST_WITH_FORCES[usize::from(world.has_pair_forces())];
        let balls = world.balls().map(|ball| Obstacle::Ball(ball.id));
        let bodies = world.bodies().map(|body| Obstacle::Line(body.line));
        let movers: Vec<_> = match (self.wants_forces, balls.len() + bodies.len() <= most) {
            (false, _) => Vec::new(),
            (true, true) => balls.chain(bodies).collect(),
            (true, false) => focus.into_iter().collect(),
        };
        let inspection = self.inspected.as_ref().and_then(|names| {
            let selected = [self.selected_link.map(Subject::Link), focus.map(Subject::Mover)];
            let found = selected.into_iter().flatten().find_map(|it| Inspection::of(world, it));
            found.or_else(|| Inspection::of_first(world, names))
        });
        let (forces, electrics) = (world.forces_on(&movers), Electrics::of(world));
        Self { forces, inspection, electrics, ..self.clone() }
    }

    pub(super) fn forces_on(&self, mover: Obstacle) -> impl Iterator<Item = Force> + Clone {
        self.forces.iter().filter(move |it| it.0 == mover).map(|it| it.1)
    }

    pub(super) fn net_force_on(&self, mover: Obstacle) -> DVec2 {
        sum_of(self.forces_on(mover))
    }

    pub(super) fn draw(&self, picture: &Picture, sheet: Sheet, canvas: &mut impl Canvas) {
        let ground = picture.ground(sheet.look.palette);
        if let Some(seconds) = self.strobe {
            for image in self.images.iter().filter(|image| image.time <= picture.time) {
                let age = ((picture.time - image.time) / (seconds * MOST_IMAGES as f64)).min(1.0);
                let strength = IMAGE_STRENGTHS[0] + (IMAGE_STRENGTHS[1] - IMAGE_STRENGTHS[0]) * age;
                for &(id, place) in &image.balls {
                    let Some(ball) = picture.ball(id) else { continue };
                    let color = mix(ground, sheet.look.color_of(ball), strength);
                    canvas.shape(Shape::disc(place, ball.radius.max(2.0 * sheet.point), color));
                }
                for &(line, center, angle) in &image.bodies {
                    let Some(body) = picture.body(line) else { continue };
                    let color = mix(ground, sheet.look.color_of_body(body), strength);
                    picture.draw_image_of(body, body.shift_to(center, angle), color, sheet, canvas);
                }
            }
        }
        self.trails.draw(picture, sheet, &mut |shape| canvas.shape(shape));
    }
}

/// Where the forces cancel, it is exactly zero.
fn sum_of(forces: impl Iterator<Item = Force> + Clone) -> DVec2 {
    let greatest = forces.clone().map(|it| it.vector.length()).fold(0.0, f64::max);
    let sum: DVec2 = forces.map(|it| it.vector).sum();
    DVec2::select(sum.abs().cmpgt(DVec2::splat(CANCELLED * greatest)), sum, DVec2::ZERO)
}
