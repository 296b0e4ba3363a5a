//! Random scenes, which can be written out turned, mirrored or scaled.

use std::fmt::Write;

use glam::{DMat2, DVec2};
use oorandom::Rand64;

/// The side of the square that everything starts in.
pub const SIDE: f64 = 4.0;

pub struct Dice(Rand64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Rand64::new(seed.into()))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.rand_float()
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.rand_range(0..choices.len() as u64) as usize]
    }

    pub fn vector(&mut self, low: f64, high: f64) -> DVec2 {
        DVec2::new(self.between(low, high), self.between(low, high))
    }
}

struct Ball {
    pos: DVec2,
    vel: DVec2,
    radius: f64,
    mass: f64,
    fixed: bool,
    /// Further fields, as they are written.
    more: String,
}

#[derive(Default)]
struct Line {
    ends: [DVec2; 2],
    thickness: f64,
    spin: f64,
    shake: DVec2,
    one_way: bool,
}

#[derive(Default)]
pub struct Draft {
    pub gravity: DVec2,
    pub bounce: f64,
    pub friction: f64,
    pub rolling: f64,
    pub attraction: f64,
    /// Further fields of the world, as they are written.
    laws: String,
    balls: Vec<Ball>,
    lines: Vec<Line>,
    /// Further fields of the scene, as they are written.
    pub extras: String,
}

impl Draft {
    pub fn add_box(&mut self) {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|corner| corner * SIDE);
        for side in 0..4 {
            self.lines
                .push(Line { ends: [corners[side], corners[(side + 1) % 4]], ..Line::default() });
        }
    }

    /// Still lines, some of them one-way, and a peg.
    pub fn add_obstacles(&mut self, dice: &mut Dice) {
        for _ in 0..dice.pick(&[1, 3, 6]) {
            let one_way = dice.pick(&[false, false, true]);
            self.lines.push(Line { one_way, ..random_line(dice) });
        }
        let (pos, radius) = (dice.vector(0.5, SIDE - 0.5), dice.between(0.05, 0.4));
        self.balls.push(Ball {
            pos,
            vel: DVec2::ZERO,
            radius,
            mass: 1.0,
            fixed: true,
            more: String::new(),
        });
    }

    pub fn add_moving_lines(&mut self, dice: &mut Dice) {
        for _ in 0..dice.pick(&[1, 2, 3]) {
            let spin = dice.pick(&[0.0, 20.0, 90.0, 700.0]) * dice.between(-1.0, 1.0);
            let shake = dice.vector(-1.0, 1.0) * dice.pick(&[0.0, 0.05, 0.5]);
            self.lines.push(Line { spin, shake, ..random_line(dice) });
        }
    }

    /// Up to `count` balls, clear of everything so far.
    pub fn add_balls(&mut self, dice: &mut Dice, count: usize) {
        let (speed, mass_range) = (dice.pick(&[0.0, 1.0, 5.0, 50.0]), dice.pick(&[0.0, 1.0, 3.0]));
        self.scatter_balls(dice, count, speed, mass_range);
    }

    /// The same, with masses from 1 to ten to the power of `mass_range`.
    pub fn scatter_balls(&mut self, dice: &mut Dice, count: usize, speed: f64, mass_range: f64) {
        for _ in 0..count {
            let radius = dice.between(0.05, 0.15);
            let pos = dice.vector(radius, SIDE - radius);
            let clear_of = |Line { ends: [a, b], thickness, .. }: &Line| {
                let along = ((pos - *a).dot(*b - *a) / a.distance_squared(*b)).clamp(0.0, 1.0);
                pos.distance(a.lerp(*b, along)) > radius + thickness / 2.0
            };
            if self.balls.iter().all(|ball| ball.pos.distance(pos) > ball.radius + radius)
                && self.lines.iter().all(clear_of)
            {
                let (vel, mass) =
                    (dice.vector(-speed, speed), 10f64.powf(dice.between(0.0, mass_range)));
                self.balls.push(Ball { pos, vel, radius, mass, fixed: false, more: String::new() });
            }
        }
    }

    /// Some of static friction, air, fields, charges, applied forces and top speeds.
    pub fn add_forces(&mut self, dice: &mut Dice) {
        let mass: f64 = self.balls.iter().map(|ball| ball.mass).sum();
        let (air, magnetic) = (dice.pick(&[0.0, 0.0, 1.2, 300.0]), dice.pick(&[0.0, 0.5, -8.0]));
        let (coulomb, electric) =
            (dice.pick(&[0.0, 0.0, 5.0]) / mass, dice.vector(-5.0, 5.0) * dice.pick(&[0.0, 1.0]));
        let static_friction = self.friction + dice.pick(&[0.0, 0.1, 0.6]);
        self.laws = format!(
            "static_friction: {static_friction}, air: {air}, magnetic: {magnetic}, coulomb: {coulomb}, electric: {electric}"
        );
        for ball in &mut self.balls {
            let charge = ball.mass * dice.pick(&[0.0, 1.0, -0.5]);
            let force = dice.vector(-12.0, 12.0) * ball.mass * dice.pick(&[0.0, 0.0, 1.0]);
            let top_speed = dice.pick(&["", "", "", "top_speed: 0.5", "top_speed: 4"]);
            ball.more = format!("charge: {charge}, force: {force}, {top_speed}");
        }
    }

    /// Ties neighbours in the list of balls together, and some of them to points.
    pub fn add_links(&mut self, dice: &mut Dice, kinds: &[&str]) {
        self.extras += "links: [";
        for index in 0..self.balls.len().min(dice.pick(&[2, 6, 12])) {
            let anchor = dice.vector(0.0, SIDE);
            let far = if index > 0 && dice.pick(&[true, true, false]) {
                format!(r#"Ball("{}")"#, index - 1)
            } else {
                format!("Point({}, {})", anchor.x, anchor.y)
            };
            writeln!(self.extras, r#"{}(a: Ball("{index}"), b: {far}),"#, dice.pick(kinds))
                .unwrap();
        }
        self.extras += "],";
    }

    /// A box of balls whose number is on one side or the other of some threshold, with masses up to a million
    /// times each other, and perhaps with links or attraction.
    pub fn across_thresholds(dice: &mut Dice) -> Self {
        let (bounce, friction) =
            (dice.pick(&[0.0, 0.3, 0.7, 0.95, 1.0]), dice.pick(&[0.0, 0.0, 0.3, 1.0]));
        let gravity = DVec2::new(0.0, dice.pick(&[0.0, -9.81, -9.81]));
        let mut draft = Self { gravity, bounce, friction, ..Self::default() };
        draft.add_box();
        draft.add_obstacles(dice);
        let (count, mass_range) =
            (dice.pick(&[3, 8, 18, 24, 48, 60, 70]), dice.pick(&[0.0, 1.0, 3.0, 6.0]));
        let speed = dice.pick(&[0.0, 1.0, 5.0]);
        draft.scatter_balls(dice, count, speed, mass_range);
        let mass: f64 = draft.balls.iter().map(|ball| ball.mass).sum();
        draft.attraction = dice.pick(&[0.0, 0.0, 0.1, 10.0]) / mass;
        match dice.pick(&[0, 1, 2, 3]) {
            0 => draft.add_links(dice, &["Rod", "Rope"]),
            1 => draft.add_links(dice, &["Rod", "Rope", "Spring"]),
            _ => {}
        }
        draft
    }

    pub fn ron(&self) -> String {
        self.ron_through(DMat2::IDENTITY)
    }

    /// The scene as `map` shows it, which may turn, mirror and scale.
    pub fn ron_through(&self, map: DMat2) -> String {
        let (scale, handedness) = (map.x_axis.length(), map.determinant().signum());
        let Self { bounce, friction, rolling, laws, .. } = self;
        let (gravity, attraction) = (map * self.gravity, self.attraction * scale.powi(3));
        let mut text = format!(
            "(world: (gravity: {gravity}, bounce: {bounce}, friction: {friction}, rolling: {rolling}, attraction: {attraction}, {laws}),\nballs: [\n"
        );
        for (name, Ball { pos, vel, radius, mass, fixed, more }) in self.balls.iter().enumerate() {
            let (pos, vel, radius) = (map * *pos, map * *vel, radius * scale);
            writeln!(
                text,
                "(name: \"{name}\", pos: {pos}, vel: {vel}, radius: {radius}, mass: {mass}, fixed: {fixed}, {more}),"
            )
            .unwrap();
        }
        text += "], lines: [\n";
        for Line { ends, thickness, spin, shake, one_way } in &self.lines {
            // A mirror swaps left and right, so a one-way line has to swap its ends.
            let [from, to] =
                if handedness > 0.0 { *ends } else { [ends[1], ends[0]] }.map(|end| map * end);
            let (thickness, spin, shake) = (thickness * scale, spin * handedness, map * *shake);
            writeln!(
                text,
                "(from: {from}, to: {to}, thickness: {thickness}, spin: {spin}, one_way: {one_way}, \
                 shake: (amplitude: {shake}, frequency: 1.3)),"
            )
            .unwrap();
        }
        text + "], " + &self.extras + ")"
    }
}

fn random_line(dice: &mut Dice) -> Line {
    let (centre, half) = (dice.vector(0.3, SIDE - 0.3), dice.vector(-1.0, 1.0));
    Line {
        ends: [centre - half, centre + half],
        thickness: dice.pick(&[0.0, 0.1]),
        ..Line::default()
    }
}
