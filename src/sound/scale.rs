//! What is loud, large and far to the right in a scene, whether it is of atoms or of planets.

use crate::math::{Rect, Vec2};
use crate::model::Model;
use crate::scene::Scene;

/// An open scene is at least so many radii of its typical ball wide.
const FEWEST_RADII_ACROSS: f64 = 24.0;
/// A ball of this share of the scene's width clicks at the usual pitch.
const USUAL_RADIUS: f64 = 1.0 / 64.0;
/// A hard blow is that of a fall through the scene, or through so many radii if that is less. In a
/// tall track the balls fall only from one ramp to the next.
const HARD_FALL: f64 = 30.0;
/// Where nothing moves or falls at the start, a typical speed crosses the scene in these seconds.
const CROSSING_SECONDS: f64 = 5.0;
/// How far a pitch may go from the usual one, as a factor.
const PITCH_RANGE: [f64; 2] = [0.2, 3.0];
/// Of a sound at the edge of the scene. One that is in a single ear is tiring.
const WIDEST_PAN: f64 = 0.8;

#[derive(Clone, Copy, Debug)]
pub struct Scale {
    /// That of a hard blow to a typical ball.
    impulse: f64,
    frame: Rect,
}

impl Scale {
    pub fn of(scene: &Scene) -> Self {
        let model = scene.model();
        let balls = model.balls.iter().map(|it| &it.1).filter(|ball| !ball.fixed);
        let balls = balls.chain(model.emitters().map(|it| &it.1.ball));
        let bodies = model.bodies.iter().map(|it| (it.spread.size, it.mass, it.vel));
        let movers: Vec<_> = balls.map(|it| (it.radius, it.mass, it.vel)).chain(bodies).collect();
        let radius = median(movers.iter().map(|it| it.0));
        let mass = median(movers.iter().map(|it| it.1)).unwrap_or(1.0);

        let chosen = scene.file().view.frame.map(|it| it.rect());
        let frame = model.laws.walls.or(chosen).unwrap_or_else(|| extent(model, radius));
        let span = frame.size().max_element();
        let height = radius.map_or(frame.size().y, |it| frame.size().y.min(HARD_FALL * it));
        let falling = (2.0 * model.laws.gravity.length() * height).sqrt();
        let total_mass: f64 = movers.iter().map(|it| it.1).sum();
        let orbiting = (2.0 * model.laws.attraction * total_mass / span).sqrt();
        let own = movers.iter().map(|it| it.2.length()).filter(|&speed| speed > 0.0);
        let speed = Some(median(own).unwrap_or(0.0).max(falling).max(orbiting));
        let speed = speed.filter(|it| it.is_normal()).unwrap_or(span / CROSSING_SECONDS);
        Self { impulse: 2.0 * mass * speed, frame }
    }

    /// In proportion to the impulse up to 1, which is a hard blow. From there it tends to 2.
    pub fn strength(&self, impulse: f64) -> f64 {
        let share = impulse / self.impulse;
        if share > 1.0 { 2.0 - 1.0 / share } else { share }
    }

    /// The factor by which a thing of this radius sounds higher: an octave for a quarter the size.
    pub fn pitch(&self, radius: f64) -> f64 {
        let usual = USUAL_RADIUS * self.frame.size().max_element();
        (usual / radius).sqrt().clamp(PITCH_RANGE[0], PITCH_RANGE[1])
    }

    pub fn pan(&self, x: f64) -> f64 {
        let share = (x - self.frame.min.x) / self.frame.size().x;
        WIDEST_PAN * (2.0 * share - 1.0).clamp(-1.0, 1.0)
    }
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<_> = values.collect();
    let middle = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle, f64::total_cmp).1)
}

/// Around all that a scene starts with.
fn extent(model: &Model, radius: Option<f64>) -> Rect {
    let balls = model.balls.iter().map(|it| it.1.pos);
    let lines = model.lines.iter().flat_map(|it| it.1.course().ends);
    let places = balls.chain(lines).chain(model.parts.iter().flat_map(|it| it.1.places()));
    let all = places.fold(None, |all: Option<Rect>, at| {
        Some(all.map_or(Rect::spanning(at, at), |it| it.including(at)))
    });
    let all = all.unwrap_or(Rect::spanning(Vec2::ZERO, Vec2::ZERO));
    let (middle, reach) =
        (all.min.midpoint(all.max), radius.unwrap_or(1.0) * FEWEST_RADII_ACROSS / 2.0);
    all.including(middle - reach).including(middle + reach)
}
