//! Random scenes of bodies, balls and joints, in a closed box of thin lines.

use carom::World;
use glam::DVec2;

use crate::random::Dice;

/// Each thing starts in a square of its own, of this side.
const CELL: f64 = 1.0;
const COLUMNS: usize = 6;

pub struct Workshop {
    pub bounce: f64,
    pub friction: f64,
    pub gravity: f64,
    pub things: usize,
    pub has_joints: bool,
    pub has_paddle: bool,
}

impl Workshop {
    pub fn size(&self) -> DVec2 {
        DVec2::new(COLUMNS as f64, (self.things.div_ceil(COLUMNS) + 2) as f64) * CELL
    }

    /// Whether no ball or line has got out by more than this.
    pub fn holds(&self, world: &World, slack: f64) -> bool {
        let ends = world.lines().flat_map(|line| [line.from, line.to]);
        let mut places = ends.chain(world.balls().map(|ball| ball.pos)).map(DVec2::from);
        places.all(|place| place.min(self.size() - place).min_element() >= -slack)
    }

    /// About the energy that there is to gain or lose.
    pub fn energy_scale(&self, world: &World) -> f64 {
        let masses = world.bodies().map(|it| it.mass).chain(world.balls().map(|it| it.mass));
        world.energy().kinetic + masses.sum::<f64>() * (1.0 + self.gravity * self.size().y)
    }

    pub fn ron(&self, dice: &mut Dice) -> String {
        let (DVec2 { x, y }, Self { bounce, friction, gravity, .. }) = (self.size(), self);
        let [mut balls, mut lines, mut links] = [const { String::new() }; 3];
        let mut parts =
            format!("Path(points: [(0, 0), ({x}, 0), ({x}, {y}), (0, {y})], closed: true),\n");
        lines += dice.pick(&[
            "",
            "(from: (0.2, 0.9), to: (2.5, 0.6), arc: 60),",
            "(from: (3, 0.2), to: (5, 0.8), thickness: 0.1),",
        ]);
        balls += dice.pick(&["", "(pos: (2.8, 0.5), radius: 0.15, fixed: true),"]);
        if self.has_paddle {
            lines +=
                &format!("(center: (3, 0.7), length: 1.2, spin: {}),", dice.pick(&[30, 200, -900]));
        }
        let centre_of =
            |it: usize| DVec2::new((it % COLUMNS) as f64 + 0.5, (it / COLUMNS) as f64 + 2.0) * CELL;
        for thing in 0..self.things {
            let (at, size, angle) = (
                centre_of(thing),
                dice.between(0.1, 0.33) * CELL,
                dice.pick(&[0.0, 1.0, 1.0]) * dice.between(0.0, 360.0),
            );
            let lively = dice.pick(&[0.0, 1.0, 1.0]);
            let (vel, spin) =
                (dice.vector(-4.0, 4.0) * lively, dice.between(-600.0, 600.0) * lively);
            let motion =
                format!("mass: {}, vel: {vel}, spin: {spin}", dice.pick(&[0.1, 1.0, 1.0, 10.0]));
            let mount = match dice.pick(&[0, 0, 0, 0, 1, 2]) * u8::from(self.has_joints) {
                1 => format!(
                    "hinged: true, pivot: {}, {}",
                    at + DVec2::X * 0.1,
                    dice.pick(&["", "limits: (-40, 60)"])
                ),
                2 => "rail: (1, 0.2), limits: (-0.1, 0.1)".to_owned(),
                _ => String::new(),
            };
            let body = format!("{motion}, thickness: {}, {mount}", dice.pick(&[0.0, 0.0, 0.06]));
            let (name, filled) = (format!("name: \"{thing}\""), dice.pick(&[true, true, false]));
            let corner = |(x, y): (f64, f64)| {
                (at + DVec2::from_angle(angle.to_radians()).rotate(DVec2::new(x, y) * size))
                    .to_string()
            };
            let bent = [(-1.0, -1.0), (1.0, -1.0), (1.0, 0.0), (0.0, 0.0), (0.0, 1.0), (-1.0, 1.0)]
                .map(corner)
                .join(", ");
            match dice.pick(&[0, 0, 1, 1, 2, 3, 3, 4, 5, 6]) {
                0 => {
                    balls += &format!(
                        "({name}, pos: {at}, radius: {size}, inertia: {}, {motion}),\n",
                        dice.pick(&[0.5, 0.4])
                    )
                }
                1 => {
                    lines += &format!(
                        "({name}, center: {at}, length: {}, angle: {angle}, {body}),\n",
                        2.5 * size
                    )
                }
                2 => {
                    lines += &format!(
                        "({name}, center: {at}, length: {}, angle: {angle}, arc: {}, {body}),\n",
                        2.0 * size,
                        dice.pick(&[40, 180])
                    )
                }
                3 => {
                    parts += &format!(
                        "Box({name}, center: {at}, size: ({}, {size}), angle: {angle}, filled: {filled}, line: ({body})),\n",
                        2.0 * size
                    )
                }
                4 => {
                    parts += &format!(
                        "Polygon({name}, center: {at}, radius: {size}, sides: {}, angle: {angle}, filled: {filled}, line: ({body})),\n",
                        dice.pick(&[3, 6])
                    )
                }
                5 => {
                    parts += &format!(
                        "Hoop({name}, center: {at}, radius: {size}, gaps: 0, filled: {filled}, line: ({body})),\n"
                    )
                }
                _ => {
                    parts += &format!(
                        "Path({name}, points: [{bent}], closed: true, filled: {filled}, smooth: {}, line: ({body})),\n",
                        dice.pick(&[false, false, true])
                    )
                }
            }
            if self.has_joints && thing % COLUMNS > 0 {
                let [ours, theirs] = [thing, thing - 1]
                    .map(|it| format!("On(\"{it}\", {})", centre_of(it) + dice.vector(-0.1, 0.1)));
                links += &match dice.pick(&[0, 1, 2, 3, 4, 5, 5, 5, 5]) {
                    0 => format!(
                        "Hinge(a: \"{thing}\", b: \"{}\", at: {}),\n",
                        thing - 1,
                        at - DVec2::X * (0.5 * CELL)
                    ),
                    1 => format!("Rod(a: {ours}, b: {theirs}),\n"),
                    2 => format!("Rope(a: {ours}, b: {theirs}, length: 1.3),\n"),
                    3 => format!("Spring(a: {ours}, b: {theirs}),\n"),
                    4 => format!("Rope(a: {ours}, b: {theirs}, over: [({}, {y})]),\n", at.x),
                    _ => String::new(),
                };
            }
        }
        let laws = format!("gravity: (0, -{gravity}), bounce: {bounce}, friction: {friction}");
        format!(
            "(world: ({laws}),\nballs: [{balls}],\nlines: [{lines}],\nparts: [{parts}],\nlinks: [{links}])"
        )
    }

    pub fn any(dice: &mut Dice, things: &[usize]) -> Self {
        Self {
            bounce: dice.pick(&[0.0, 0.3, 0.7, 0.95]),
            friction: dice.pick(&[0.0, 0.2, 0.6, 1.5]),
            gravity: dice.pick(&[0.0, 9.81, 9.81, 9.81]),
            things: dice.pick(things),
            has_joints: dice.pick(&[false, true]),
            has_paddle: false,
        }
    }
}
