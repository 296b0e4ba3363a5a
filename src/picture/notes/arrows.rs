//! Velocities, momenta, forces and torques, and the contacts that forces act at. Sizes are in points.

use glam::DVec2;

use super::Notepad;
use crate::format::measurement;
use crate::picture::{BallFigure, BodyFigure, Color, Picture};
use crate::scene::Overlay;
use crate::world::{Force, ForceKind, Obstacle};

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
/// From the tip of a velocity or a momentum to its number.
const SIDE_GAP: f64 = 4.0;
/// The radius of a thing's first turning arrow, and how much larger each further one is.
const TURN_RADII: [f64; 2] = [20.0, 11.0];
/// The radians that such an arrow covers, and its straight pieces.
const TURN_SWEEP: f64 = 4.2;
const TURN_PIECES: u32 = 20;

/// A ball that can move, or a body.
#[derive(Clone, Copy)]
struct Mover<'a> {
    id: Obstacle,
    center: DVec2,
    vel: DVec2,
    mass: f64,
    ball: Option<&'a BallFigure>,
    body: Option<&'a BodyFigure>,
}

impl Picture {
    fn movers(&self) -> impl Iterator<Item = Mover<'_>> {
        let balls = self.balls.iter().filter(|ball| !ball.fixed).map(|ball| {
            let &BallFigure { id, center, vel, mass, .. } = ball;
            Mover { id: Obstacle::Ball(id), center, vel, mass, ball: Some(ball), body: None }
        });
        balls.chain(self.bodies.iter().map(|body| {
            let &BodyFigure { line, center, vel, mass, .. } = body;
            Mover { id: Obstacle::Line(line), center, vel, mass, ball: None, body: Some(body) }
        }))
    }
}

impl Notepad<'_> {
    pub(super) fn arrows(&mut self) {
        let (look, picture) = (self.sheet.look, self.picture);
        let [velocity, momentum, forces] =
            [Overlay::Velocity, Overlay::Momentum, Overlay::Forces].map(|it| look.shows(it));
        if !(velocity || momentum || forces) {
            return;
        }
        let (count, usual) = (picture.movers().count(), look.proportions);
        let is_focus = |mover: &Mover| look.focus == Some(mover.id);
        let length = USUAL_LENGTH * look.view.arrow_scale * usual.frame.size().max_element();
        // A crowd needs shorter arrows, or they would be all that is seen.
        let length = length
            / (count.clamp(MOST_NUMBERED, MOST_ARROWS) as f64 / MOST_NUMBERED as f64).powf(0.3);
        let stride = count.div_ceil(MOST_ARROWS).max(1);
        for (_, mover) in
            picture.movers().enumerate().filter(|(place, it)| place % stride == 0 || is_focus(it))
        {
            let numbered = count <= MOST_NUMBERED || is_focus(&mover);
            // Side by side, the two numbers cannot cover each other however long the arrows are.
            let left = mover.vel.normalize_or_zero().perp();
            if momentum {
                let (vector, color) = (mover.vel * mover.mass, look.palette.momentum);
                let tip = mover.center + vector * (length / usual.momentum);
                if self.arrow(mover.center, tip, MOMENTUM_WIDTH, color) && numbered {
                    let text = words("p", vector.length(), "kg m/s");
                    self.number(mover, &text, [mover.center, tip], (-left, SIDE_GAP), color);
                }
            }
            if velocity {
                let (tip, color) =
                    (mover.center + mover.vel * (length / usual.speed), look.palette.velocity);
                if self.arrow(mover.center, tip, WIDTH, color) && numbered {
                    let text = words("v", mover.vel.length(), "m/s");
                    self.number(mover, &text, [mover.center, tip], (left, SIDE_GAP), color);
                }
            }
            if forces && (count <= MOST_WITH_FORCES || is_focus(&mover)) {
                self.forces(mover, length / usual.force, numbered);
            }
        }
    }

    /// The free-body diagram, with so many metres to a newton.
    fn forces(&mut self, mover: Mover, scale: f64, numbered: bool) {
        let (look, picture) = (self.sheet.look, self.picture);
        let own = picture.traces.forces.iter().filter(|it| it.0 == mover.id).map(|it| it.1);
        let own = match mover.body {
            Some(body) => picture.resultants(body, own),
            None => own.collect(),
        };
        let own = own.iter().copied();
        let least =
            LEAST_FORCE_SHARE * own.clone().map(|it| it.vector.length()).fold(0.0, f64::max);
        // About a hinge, its own force drops out and the law of the lever is left.
        let hinge = mover.body.and_then(BodyFigure::hinge);
        let axis = hinge.unwrap_or(mover.center);
        let torque = |force: &Force| force.torque() + (mover.center - axis).perp_dot(force.vector);
        let longest =
            own.clone().map(|it| (mover.center + it.arm).distance(axis)).fold(0.0, f64::max);
        let counts = |torque: f64| torque.abs() > least * longest;
        let has_torques = mover.body.is_some() && (hinge.is_some() || look.focus == Some(mover.id));
        let (color, mut radius) = (look.palette.force, TURN_RADII[0]);
        for force in own.clone() {
            let from = mover.center + force.arm;
            let tip = from + force.vector * scale;
            // The scale suits the heaviest thing. A light one's forces count all the same.
            if (self.arrow(from, tip, WIDTH, color) || force.vector.length() > least) && numbered {
                let (mut text, own_torque) = (
                    words(name_of(force.kind), force.vector.length(), "N"),
                    torque(&force) - force.couple,
                );
                if has_torques && counts(own_torque) {
                    text = words(&format!("{text},"), own_torque, "N m");
                }
                let away = force.vector.normalize_or(DVec2::Y);
                self.number(mover, &text, [from, tip], (away, 0.0), color);
            }
            if counts(force.couple) {
                let name = numbered.then(|| name_of(force.kind));
                self.turning_arrow(from, radius, force.couple, name, color);
                radius += TURN_RADII[1];
            }
        }
        let net = own.map(|force| torque(&force)).sum();
        if has_torques && numbered && counts(net) {
            self.turning_arrow(axis, radius, net, Some("net torque"), look.palette.line);
        }
    }

    /// Writes by the tip of an arrow, with a `gap` along the unit vector `away`.
    fn number(
        &mut self,
        mover: Mover,
        text: &str,
        arrow @ [_, tip]: [DVec2; 2],
        (away, gap): (DVec2, f64),
        color: Color,
    ) {
        let aside = away * gap * self.sheet.point;
        if let Some(ball) = mover.ball {
            self.taken.add_arrow(ball.id, arrow);
            self.label(ball, text, self.clear_of(ball, tip) + aside, away, color);
        } else if let Some(body) = mover.body {
            self.taken.strokes.push(arrow);
            self.label_body(body, text, tip + aside, away, color);
        }
    }

    /// An arrow that goes round `center` the way that a `torque` turns. With a `name`, it has its
    /// number.
    fn turning_arrow(
        &mut self,
        center: DVec2,
        radius: f64,
        torque: f64,
        name: Option<&str>,
        color: Color,
    ) {
        let radius = radius * self.sheet.point;
        let at = |share: f64| {
            let turn = (share - 0.5) * TURN_SWEEP * torque.signum();
            center + DVec2::from_angle(turn).rotate(DVec2::Y * radius)
        };
        let shares = (0..=TURN_PIECES).map(|step| f64::from(step) / f64::from(TURN_PIECES));
        let mut strokes: Vec<_> =
            shares.clone().zip(shares.skip(1)).map(|(a, b)| [at(a), at(b)]).collect();
        let (tip, head) = (at(1.0), HEAD * self.sheet.point);
        strokes.extend(barbs(tip, at(1.0 - head / (radius * TURN_SWEEP)) - tip));
        self.rimmed(&strokes, WIDTH, color);
        if let Some(name) = name {
            self.taken.strokes.extend(strokes);
            self.write_beside(
                &words(name, torque, "N m"),
                at(0.5) + DVec2::Y * self.sheet.point,
                DVec2::Y,
                color,
            );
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
        let [left, right] = barbs(tip, back);
        self.rimmed(&[[from, tip], left, right], width, color);
        true
    }

    /// A rim in the ground's colour sets strokes off from a ball of a like colour.
    fn rimmed(&mut self, strokes: &[[DVec2; 2]], width: f64, color: Color) {
        for (width, color) in [(width + 2.0, self.sheet.look.palette.background), (width, color)] {
            strokes.iter().for_each(|&[from, to]| self.line(from, to, width, color));
        }
    }

    /// The places where things rest on something or have just bounced, each with its normal.
    pub(super) fn contacts(&mut self) {
        let (look, traces) = (self.sheet.look, &self.picture.traces);
        if !look.shows(Overlay::Contacts) {
            return;
        }
        let picture = self.picture;
        let normals = traces.forces.iter().filter(|it| it.1.kind == ForceKind::Normal);
        let lasting = normals.filter_map(|&(mover, force)| {
            let (center, size) = match mover {
                Obstacle::Ball(id) => picture.ball(id).map(|it| (it.center, it.radius))?,
                Obstacle::Line(id) => picture.body(id).map(|it| (it.center, it.reach))?,
                _ => return None,
            };
            Some((center + force.arm, force.vector.try_normalize()?, size))
        });
        let recent = traces.flashes.iter().filter(|it| it.time <= picture.time).map(|it| {
            let first = it.parties[0];
            (it.point, it.normal, first.radius.max(first.pos.distance(it.point)))
        });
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

/// The two strokes of an arrowhead that reaches `back` from its `tip`.
fn barbs(tip: DVec2, back: DVec2) -> [[DVec2; 2]; 2] {
    [0.45, -0.45].map(|spread| [tip + back + back.perp() * spread, tip])
}

fn words(name: &str, size: f64, unit: &str) -> String {
    format!("{name} {} {unit}", measurement(size, DIGITS))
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
        ForceKind::Joint => "joint",
        ForceKind::Motor => "motor",
        ForceKind::Hand => "hand",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::{Look, Notes, Region, Sheet};
    use crate::scene::Scene;
    use crate::world::World;

    fn numbers(arm: &str, overlay: Overlay) -> Vec<String> {
        let scene = format!(
            "(world: (gravity: (0, -10)),
              lines: [(from: (0, 0), to: (2, 0), mass: 3, hinged: true, pivot: (0, 0), {arm})])"
        );
        let world = World::new(&Scene::parse(&scene).unwrap());
        let (mut picture, mut look) = (Picture::of(&world), Look::plain(&world));
        look.set_shown(overlay, true);
        picture.traces.suit(&look.view);
        picture.traces = picture.traces.for_picture(&world, None);
        let sheet = Sheet { look: &look, area: Region::around(DVec2::ZERO, 4.0), point: 0.01 };
        Notes::of(&picture, sheet).texts.into_iter().map(|it| it.text).collect()
    }

    #[test]
    fn a_hinged_rod_has_its_torques_about_the_hinge() {
        // As it starts to fall, its hinge bears a quarter of its weight.
        let falling = ["weight 30.0 N, -30.0 N m", "joint 7.50 N", "net torque -30.0 N m"];
        assert_eq!(numbers("", Overlay::Forces), falling);
        let held = numbers("motor: (speed: 0, most: 99)", Overlay::Forces);
        assert_eq!(held[1..], ["joint 30.0 N", "motor 30.0 N m"]);
    }

    #[test]
    fn a_body_has_the_velocity_of_its_centre_of_mass() {
        assert_eq!(numbers("spin: 90", Overlay::Velocity), ["v 1.57 m/s"]);
    }
}
