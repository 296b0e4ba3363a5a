//! Velocities, momenta, forces and torques, and the contacts that forces act at. Sizes are in points.

mod strokes;

use glam::DVec2;

use super::Notepad;
use crate::format::measurement;
use crate::picture::{BallFigure, BodyFigure, Color, Palette, Picture};
use crate::scene::Overlay;
use crate::world::{Force, ForceKind, Obstacle};
use strokes::{Arrow, HEAD, barbs};

/// The length of a typical arrow, as a share of the scene's frame.
const USUAL_LENGTH: f64 = 0.13;
/// In a larger crowd only an even sample has arrows.
const MOST_ARROWS: usize = 700;
// With more balls than these, only the one in focus has numbers, or forces.
const MOST_NUMBERED: usize = 8;
const MOST_WITH_FORCES: usize = 40;
const DIGITS: usize = 3;
const WIDTH: f64 = 2.0;
/// Momentum lies under velocity, which points the same way, and the net force under a lone force.
const WIDE: f64 = 4.5;
const COMPONENT_WIDTH: f64 = 1.25;
/// Of the greater component. A smaller one would be lost in that one's last digit.
const LEAST_COMPONENT: f64 = 1e-3;
/// Of the greatest force on a ball. A smaller one would be lost in that one's last digit.
const LEAST_FORCE_SHARE: f64 = 1e-3;
/// A tip this far from its ball has room for a number of its own.
const FAR: f64 = 40.0;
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
    /// Whether its arrows have numbers.
    numbered: bool,
}

impl Picture {
    fn movers(&self) -> impl Iterator<Item = Mover<'_>> {
        let balls = self.balls.iter().filter(|ball| !ball.fixed).map(|ball| {
            let &BallFigure { id, center, vel, mass, .. } = ball;
            let (id, ball) = (Obstacle::Ball(id), Some(ball));
            Mover { id, center, vel, mass, ball, body: None, numbered: false }
        });
        balls.chain(self.bodies.iter().map(|body| {
            let &BodyFigure { line, center, vel, mass, .. } = body;
            let (id, body) = (Obstacle::Line(line), Some(body));
            Mover { id, center, vel, mass, ball: None, body, numbered: false }
        }))
    }
}

/// A vector that belongs to a mover, and how it is shown.
#[derive(Clone, Copy)]
struct Quantity {
    name: &'static str,
    unit: &'static str,
    vector: DVec2,
    /// Where its arrow starts.
    from: DVec2,
    /// The metres of arrow to one unit.
    scale: f64,
    width: f64,
    color: Color,
}

impl Quantity {
    fn words(&self) -> String {
        words(self.name, self.vector.length(), self.unit)
    }
}

impl Notepad<'_> {
    pub(super) fn arrows(&mut self) {
        let (look, picture) = (self.sheet.look, self.picture);
        let [velocity, momentum, forces, net] =
            [Overlay::Velocity, Overlay::Momentum, Overlay::Forces, Overlay::NetForce]
                .map(|it| look.shows(it));
        // By themselves, the components are those of the velocity.
        let velocity =
            velocity || (look.shows(Overlay::Components) && !(momentum || forces || net));
        if !(velocity || momentum || forces || net) {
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
            let mover = Mover { numbered: count <= MOST_NUMBERED || is_focus(&mover), ..mover };
            let motion = Quantity {
                name: "v",
                unit: "m/s",
                vector: mover.vel,
                from: mover.center,
                scale: length / usual.speed,
                width: WIDTH,
                color: look.palette.velocity,
            };
            // Side by side, the two numbers cannot cover each other however long the arrows are.
            let left = mover.vel.normalize_or_zero().perp();
            if momentum {
                let momentum = Quantity {
                    name: "p",
                    unit: "kg m/s",
                    vector: mover.vel * mover.mass,
                    scale: length / usual.momentum,
                    width: WIDE,
                    color: look.palette.momentum,
                    ..motion
                };
                self.motion(mover, momentum, -left);
            }
            if velocity {
                self.motion(mover, motion, left);
            }
            if (forces || net) && (count <= MOST_WITH_FORCES || is_focus(&mover)) {
                let (name, unit, vector) =
                    ("net force", "N", picture.traces.net_force_on(mover.id));
                let (scale, color) = (length / usual.force, look.palette.line);
                let sum = Quantity { name, unit, vector, scale, width: WIDE, color, ..motion };
                if net {
                    self.net_force(mover, sum);
                }
                if forces {
                    self.forces(mover, sum.scale);
                }
            }
        }
    }

    /// A velocity or a momentum, with its number on one `side`.
    fn motion(&mut self, mover: Mover, motion: Quantity, side: DVec2) {
        let arrow = self.fitted(motion.from, motion.vector * motion.scale);
        if self.arrow(arrow, motion.width, motion.color) {
            self.number(mover, &motion.words(), arrow, (side, SIDE_GAP), motion.color);
            self.components(mover, motion, arrow);
        }
    }

    /// It has its number even without an arrow: that the forces cancel is worth knowing.
    fn net_force(&mut self, mover: Mover, sum: Quantity) {
        let arrow = self.fitted(sum.from, sum.vector * sum.scale);
        let is_drawn = self.arrow(arrow, sum.width, sum.color);
        // It may well lie on one of the forces, whose number is beyond the tip.
        let side = sum.vector.normalize_or(DVec2::NEG_Y).perp();
        self.number(mover, &sum.words(), arrow, (side, SIDE_GAP), sum.color);
        if is_drawn {
            self.components(mover, sum, arrow);
        }
    }

    /// The free-body diagram, with so many metres to a newton.
    fn forces(&mut self, mover: Mover, scale: f64) {
        let (look, picture) = (self.sheet.look, self.picture);
        let own = picture.traces.forces_on(mover.id);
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
        let mut radius = TURN_RADII[0];
        for force in own.clone() {
            let (name, color) = (force.kind.name(), color_of(force.kind, look.palette));
            let (from, vector) = (mover.center + force.arm, force.vector);
            let shown = Quantity { name, unit: "N", vector, from, scale, width: WIDTH, color };
            let arrow = self.fitted(from, vector * scale);
            let is_drawn = self.arrow(arrow, WIDTH, color);
            // The scale suits the heaviest thing. A light one's forces count all the same.
            if is_drawn || vector.length() > least {
                let (mut text, own_torque) = (shown.words(), torque(&force) - force.couple);
                if has_torques && counts(own_torque) {
                    text = words(&format!("{text},"), own_torque, "N m");
                }
                self.number(mover, &text, arrow, (vector.normalize_or(DVec2::Y), 0.0), color);
            }
            if is_drawn {
                self.components(mover, shown, arrow);
            }
            if counts(force.couple) {
                self.turning_arrow(
                    from,
                    radius,
                    force.couple,
                    mover.numbered.then_some(name),
                    color,
                );
                radius += TURN_RADII[1];
            }
        }
        let net = own.map(|force| torque(&force)).sum();
        if has_torques && mover.numbered && counts(net) {
            self.turning_arrow(axis, radius, net, Some("net torque"), look.palette.line);
        }
    }

    /// The x and y parts of a quantity, as two sides of the rectangle that its `arrow` crosses.
    fn components(&mut self, mover: Mover, whole: Quantity, arrow: Arrow) {
        let parts = whole.vector.abs();
        // An arrow along an axis is its own component.
        let is_slanted = parts.min_element() > LEAST_COMPONENT * parts.max_element();
        if !(self.sheet.look.shows(Overlay::Components) && is_slanted) {
            return;
        }
        let reach = arrow.tip - arrow.from;
        for (axis, letter) in [(DVec2::X, "x"), (DVec2::Y, "y")] {
            let part = Arrow { tip: arrow.from + reach * axis, ..arrow };
            self.guide([part.tip, arrow.tip], whole.color);
            self.arrow(part, COMPONENT_WIDTH, whole.color);
            let space = if whole.name.len() > 1 { " " } else { "" };
            let name = format!("{}{space}{letter}", whole.name);
            let text = words(&name, whole.vector.dot(axis), whole.unit);
            // Outside the rectangle, which the whole arrow fills.
            let away = reach.signum() * (2.0 * axis - 1.0);
            self.number(mover, &text, part, (away.normalize(), 0.0), whole.color);
        }
    }

    /// Writes by the tip of an arrow, with a `gap` along the unit vector `away`.
    fn number(
        &mut self,
        mover: Mover,
        text: &str,
        Arrow { from, tip, is_broken }: Arrow,
        (away, gap): (DVec2, f64),
        color: Color,
    ) {
        if !mover.numbered {
            return;
        }
        let at = mover.ball.map_or(tip, |ball| self.clear_of(ball, tip, away));
        let (at, away) = self.kept_on_sheet(text, at + away * gap * self.sheet.point, away);
        // A ball's number falls back on the ball, which would not tell so many arrows apart.
        let is_far = mover
            .ball
            .is_some_and(|it| tip.distance(it.center) > it.radius + FAR * self.sheet.point);
        if is_far && (is_broken || self.sheet.look.shows(Overlay::Components)) {
            self.taken.strokes.push([from, tip]);
            self.write_beside(text, at, away, color);
        } else if let Some(ball) = mover.ball {
            self.taken.add_arrow(ball.id, [from, tip]);
            self.label(ball, text, at, away, color);
        } else if let Some(body) = mover.body {
            self.taken.strokes.push([from, tip]);
            self.label_body(body, text, at, away, color);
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

    /// The tip of an arrow, or the ball's rim if it ends inside: `away` from the centre if it has
    /// no length.
    fn clear_of(&self, ball: &BallFigure, tip: DVec2, away: DVec2) -> DVec2 {
        let way = tip - ball.center;
        ball.center
            + way.normalize_or(away) * way.length().max(ball.radius + 3.0 * self.sheet.point)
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

/// Those of the electric field and of the magnetic one, and of their forces.
pub fn field_colors(palette: &Palette) -> [Color; 2] {
    [palette.stalled_line, palette.tilting_line]
}

fn color_of(kind: ForceKind, palette: &Palette) -> Color {
    match (kind, field_colors(palette)) {
        (ForceKind::Electric, [color, _]) | (ForceKind::Magnetic, [_, color]) => color,
        _ => palette.force,
    }
}

fn words(name: &str, size: f64, unit: &str) -> String {
    format!("{name} {} {unit}", measurement(size, DIGITS))
}

#[cfg(test)]
mod tests;
