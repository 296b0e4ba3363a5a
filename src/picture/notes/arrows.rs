//! Velocities, momenta and forces, and the contacts that forces act at. Sizes are in points.

use glam::DVec2;

use super::Notepad;
use crate::format::measurement;
use crate::picture::{BallFigure, Color};
use crate::scene::Overlay;
use crate::world::ForceKind;

/// The length of a typical arrow, as a share of the scene's frame.
const USUAL_LENGTH: f64 = 0.13;
/// In a larger crowd only an even sample has arrows.
const MOST_ARROWS: usize = 700;
// With more balls than these, only the one in focus has numbers, or forces.
const MOST_NUMBERED: usize = 8;
const MOST_WITH_FORCES: usize = 40;
const DIGITS: usize = 3;
const WIDTH: f64 = 2.0;
/// Momentum lies under velocity, which points the same way.
const MOMENTUM_WIDTH: f64 = 4.5;
const HEAD: f64 = 9.0;
/// A shorter arrow has no direction to speak of.
const SHORTEST: f64 = 1.5;
/// Of the greatest force on a ball. A smaller one would be lost in that one's last digit.
const LEAST_FORCE_SHARE: f64 = 1e-3;
const NORMAL_LENGTH: f64 = 22.0;

impl Notepad<'_> {
    pub(super) fn arrows(&mut self) {
        let (look, picture) = (self.sheet.look, self.picture);
        let [velocity, momentum, forces] =
            [Overlay::Velocity, Overlay::Momentum, Overlay::Forces].map(|it| look.shows(it));
        if !(velocity || momentum || forces) {
            return;
        }
        let movable = || picture.balls.iter().filter(|ball| !ball.fixed);
        let (count, usual) = (movable().count(), look.proportions);
        let is_focus = |ball: &BallFigure| look.focus == Some(ball.id);
        let length = USUAL_LENGTH * look.view.arrow_scale * usual.frame.size().max_element();
        // A crowd needs shorter arrows, or they would be all that is seen.
        let length = length
            / (count.clamp(MOST_NUMBERED, MOST_ARROWS) as f64 / MOST_NUMBERED as f64).powf(0.3);
        let stride = count.div_ceil(MOST_ARROWS).max(1);
        for (_, ball) in
            movable().enumerate().filter(|(place, ball)| place % stride == 0 || is_focus(ball))
        {
            let numbered = count <= MOST_NUMBERED || is_focus(ball);
            let words = |name: &str, size: f64, unit: &str| {
                format!("{name} {} {unit}", measurement(size, DIGITS))
            };
            // Side by side, the two numbers cannot cover each other however long the arrows are.
            let left = ball.vel.normalize_or_zero().perp();
            if momentum {
                let (vector, color) = (ball.vel * ball.mass, look.palette.momentum);
                let tip = ball.center + vector * (length / usual.momentum);
                if self.arrow(ball.center, tip, MOMENTUM_WIDTH, color) && numbered {
                    self.taken.add_arrow(ball.id, [ball.center, tip]);
                    self.label(
                        ball,
                        &words("p", vector.length(), "kg m/s"),
                        self.clear_of(ball, tip) - left * 4.0 * self.sheet.point,
                        -left,
                        color,
                    );
                }
            }
            if velocity {
                let (tip, color) =
                    (ball.center + ball.vel * (length / usual.speed), look.palette.velocity);
                if self.arrow(ball.center, tip, WIDTH, color) && numbered {
                    self.taken.add_arrow(ball.id, [ball.center, tip]);
                    self.label(
                        ball,
                        &words("v", ball.vel.length(), "m/s"),
                        self.clear_of(ball, tip) + left * 4.0 * self.sheet.point,
                        left,
                        color,
                    );
                }
            }
            let has_forces = forces && (count <= MOST_WITH_FORCES || is_focus(ball));
            let own = picture.traces.forces.iter().filter(|it| has_forces && it.0 == ball.id);
            let greatest = own.clone().map(|it| it.1.vector.length()).fold(0.0, f64::max);
            for (_, force) in own {
                let (from, color) = (ball.center + force.arm, look.palette.force);
                let tip = from + force.vector * (length / usual.force);
                // The scale suits the heaviest ball. A light one's forces count all the same.
                let counts = self.arrow(from, tip, WIDTH, color)
                    || force.vector.length() > LEAST_FORCE_SHARE * greatest;
                if counts && numbered {
                    self.taken.add_arrow(ball.id, [from, tip]);
                    let text = words(name_of(force.kind), force.vector.length(), "N");
                    let away = force.vector.normalize_or(DVec2::Y);
                    self.label(ball, &text, self.clear_of(ball, tip), away, color);
                }
            }
        }
    }

    /// The tip of an arrow, or the ball's rim if it ends inside.
    fn clear_of(&self, ball: &BallFigure, tip: DVec2) -> DVec2 {
        let way = tip - ball.center;
        ball.center
            + way.normalize_or(DVec2::Y) * way.length().max(ball.radius + 3.0 * self.sheet.point)
    }

    /// Returns whether it is long enough to be drawn.
    fn arrow(&mut self, from: DVec2, tip: DVec2, width: f64, color: Color) -> bool {
        let length = from.distance(tip) / self.sheet.point;
        if !(SHORTEST..f64::INFINITY).contains(&length) {
            return false;
        }
        let back = (from - tip) / length * (HEAD + width).min(0.6 * length);
        let strokes = [from, tip + back + back.perp() * 0.45, tip + back - back.perp() * 0.45];
        // A rim in the ground's colour sets it off from a ball of a like colour.
        for (width, color) in [(width + 2.0, self.sheet.look.palette.background), (width, color)] {
            strokes.iter().for_each(|&end| self.line(end, tip, width, color));
        }
        true
    }

    /// The places where balls rest on something or have just bounced, each with its normal.
    pub(super) fn contacts(&mut self) {
        let (look, traces) = (self.sheet.look, &self.picture.traces);
        if !look.shows(Overlay::Contacts) {
            return;
        }
        // Both lists are in the order of the balls.
        let mut balls = self.picture.balls.iter().peekable();
        let normals = traces.forces.iter().filter(|it| it.1.kind == ForceKind::Normal);
        let lasting = normals.filter_map(|(id, force)| {
            while balls.next_if(|ball| ball.id != *id).is_some() {}
            Some((balls.peek()?.center + force.arm, -force.arm.normalize(), force.arm.length()))
        });
        let recent = traces.flashes.iter().filter(|it| it.time <= self.picture.time);
        let recent = recent.map(|it| (it.point(), it.normal, it.parties[0].radius));
        for (at, normal, radius) in lasting.chain(recent).collect::<Vec<_>>() {
            let radius = radius / self.sheet.point;
            self.line(
                at,
                at + normal * radius.min(NORMAL_LENGTH) * self.sheet.point,
                1.5,
                look.palette.line,
            );
            self.dot(at, (0.2 * radius).clamp(1.0, 3.5), look.palette.force);
        }
    }
}

fn name_of(kind: ForceKind) -> &'static str {
    match kind {
        ForceKind::Weight => "weight",
        ForceKind::Attraction => "attraction",
        ForceKind::Drag => "drag",
        ForceKind::Spring => "spring",
        ForceKind::Tension => "tension",
        ForceKind::Normal => "normal",
        ForceKind::Friction => "friction",
    }
}
