//! The rows of balls, grids, rings, lines, links and the player.

use glam::DVec2;

use super::{Form, Label, label};
use crate::editor::geometry::{self, given};
use crate::editor::names::{LinkFields, link_fields};
use crate::rounding::significant;
use crate::scene::{
    BallEntry, EndEntry, GridEntry, LineEntry, LinkEntry, PlayerEntry, RingEntry, SceneFile, Shake,
    Vector,
};

pub const NAME: Label =
    label("Name", "", "What links, sliders and the command line call it.").or("none");
pub const POSITION: Label = label("Position", "m", "Where its centre starts.");
pub const SPIN: Label = label("Spin", "°/s", "How fast it turns, counter-clockwise.");
pub const TILTS: Label = label("Tilts", "", "It follows the mouse, under the Hand tool.");
const BOUNCE: Label =
    label("Bounce", "", "Parting speed over meeting speed, from 0 to 2.").or("the world's");
const FRICTION: Label = label("Friction", "", "The Coulomb coefficient.").or("the world's");
pub const COLOR: Label = label("Colour", "", "Written like #e4572e.").or("automatic");
pub const SEED: Label = label("Seed", "", "A whole number that picks the random numbers.");
pub const REST_LENGTH: Label =
    label("Rest length", "m", "Its length without a load.").or("as drawn");
pub const KIND: Label =
    label("Kind", "", "A rod keeps its length, a rope goes slack, a spring stretches.");
const LINK_KINDS: &[&str] = &["Rod", "Rope", "Spring"];
/// A new shake's amplitude, as a share of the line's length.
const USUAL_SHAKE: f64 = 0.02;

pub fn ball(ball: &mut BallEntry, form: &mut Form) {
    ball_rows(ball, true, form);
}

/// A tool's model is not `placed`, and lacks what only one ball could have.
pub fn ball_rows(ball: &mut BallEntry, placed: bool, form: &mut Form) {
    #[rustfmt::skip]
    let BallEntry {
        name: _, pos, vel, radius, mass, spin, bounce, friction, fixed, solid, color, number, angle,
        passing, piled,
    } = ball;
    if placed {
        form.required(POSITION, pos);
        form.row(label("Velocity", "m/s", "What it starts with."), vel);
        form.row(SPIN, spin);
    }
    form.row(label("Radius", "m", "Half of its width."), radius);
    form.row(label("Mass", "kg", "It does not follow from the radius."), mass);
    form.row(BOUNCE, bounce);
    form.row(FRICTION, friction);
    form.row(COLOR, color);
    form.row(label("Fixed", "", "It never moves: a peg, or a pinned sun."), fixed);
    form.row(label("Solid", "", "If not, only the walls stop it."), solid);
    if placed {
        let help = "Its name and colour go by this, unless it has its own.";
        form.if_given(label("Number", "", help).or("the next"), number);
        form.if_given(label("Angle", "°", "How far it has turned already."), angle);
        let help = "It is on its way through the one-way line that it is in.";
        form.if_given(label("Passing", "", help), passing);
        form.if_given(label("Piled", "", "It starts as a grain of a pile."), piled);
    }
}

pub fn grid(grid: &mut GridEntry, form: &mut Form) {
    let shown_step = geometry::step_of(grid);
    let GridEntry { ball: pattern, columns, rows, step, stagger, jitter, speed, seed } = grid;
    form.row(label("Columns", "", "The balls in a row."), columns);
    form.row(label("Rows", "", "The balls in a column."), rows);
    let help = "From one column, and from one row, to the next.";
    *step = form.derived(label("Step", "m", help), Vector(shown_step)).or(*step);
    form.row(label("Stagger", "m", "Shifts every second row to the right."), stagger);
    form.row(label("Jitter", "m", "Shifts each ball at random, by up to this."), jitter);
    let help = "Added to each velocity, in a random direction.";
    form.row(label("Random speed", "m/s", help), speed);
    form.row(SEED, seed);
    ball(pattern, form);
}

pub fn ring(ring: &mut RingEntry, form: &mut Form) {
    let RingEntry { ball: pattern, count, inner, outer, seed } = ring;
    form.row(label("Count", "", "The balls, each of which starts in orbit."), count);
    form.row(label("Inner radius", "m", "No ball is nearer the centre."), inner);
    form.required(label("Outer radius", "m", "No ball is further out."), outer);
    form.row(SEED, seed);
    ball(pattern, form);
}

pub fn line(line: &mut LineEntry, form: &mut Form) {
    line_place(line, form);
    let (center, length, _) = geometry::pose_of(line);
    line_without_place(line, Vector(center), length, form);
}

/// For a line or a shape of this `center` and `length`.
pub fn line_without_place(line: &mut LineEntry, center: Vector, length: f64, form: &mut Form) {
    line_body(line, form);
    let (conveyor, was) = (
        label("Conveyor", "m/s", "The speed at which its upper side runs to the right."),
        line.conveyor,
    );
    form.row(conveyor, &mut line.conveyor);
    line.stay_a_belt(was);
    form.if_given(label("Belt", "", "It stands still, but grips as a conveyor."), &mut line.belt);
    form.row(SPIN, &mut line.spin);
    let pivot = label("Pivot", "m", "What it turns about; its centre, unless this is changed.");
    if let Some(pivot) = form.derived(pivot, line.pivot.unwrap_or(center)) {
        line.pivot = (pivot != center).then_some(pivot);
    }
    form.row(TILTS, &mut line.tilt);
    if line.tilt || line.tilt_gain != LineEntry::default().tilt_gain {
        let gain = label("Tilt gain", "°/pt", "Its turn for each point that the mouse travels.");
        form.row(gain, &mut line.tilt_gain);
    }
    let amplitude = Vector(DVec2::Y * significant(USUAL_SHAKE * length, 1));
    let usual = || Shake { amplitude, frequency: 2.0, ..Shake::default() };
    let shakes = label("Shakes", "", "It swings back and forth without turning.");
    if let Some(shake) = form.optional(shakes, &mut line.shake, usual) {
        form.row(label("Amplitude", "m", "How far it swings each way."), &mut shake.amplitude);
        form.row(label("Frequency", "Hz", "Its swings in a second."), &mut shake.frequency);
        form.row(label("Phase", "°", "How far into a swing it starts."), &mut shake.phase);
    }
}

/// A line is then written in the way that its place was typed, so that the number stays exact.
fn line_place(line: &mut LineEntry, form: &mut Form) {
    let [from, to] = geometry::ends_of(line).map(Vector);
    let new_from = form.derived(label("From", "m", "Its first end."), from);
    let new_to = form.derived(label("To", "m", "Its second end."), to);
    if new_from.or(new_to).is_some() {
        geometry::write_ends(line, [new_from.unwrap_or(from).0, new_to.unwrap_or(to).0]);
    }
    let pose = geometry::pose_of(line);
    let (mut center, mut length, mut angle) = (Vector(pose.0), pose.1, pose.2);
    form.row(label("Centre", "m", "Midway between its ends."), &mut center);
    form.row(label("Length", "m", "From end to end."), &mut length);
    form.row(label("Angle", "°", "Counter-clockwise from level."), &mut angle);
    if (center.0, length, angle) != pose {
        geometry::write_pose(line, (center.0, length, angle));
    }
}

pub fn line_body(line: &mut LineEntry, form: &mut Form) {
    #[rustfmt::skip]
    let LineEntry {
        name: _, from: _, to: _, center: _, length: _, angle: _, thickness, bounce, friction,
        one_way, pivot: _, spin: _, shake: _, tilt: _, tilt_gain: _, conveyor: _, belt: _, color,
    } = line;
    form.row(label("Thickness", "m", "Its full width."), thickness);
    form.row(BOUNCE, bounce);
    form.row(FRICTION, friction);
    form.row(COLOR, color);
    let help = "Balls pass through it in the direction of its arrows.";
    form.row(label("One way", "", help), one_way);
}

pub fn link(file: &mut SceneFile, place: usize, form: &mut Form) {
    const BALL: &str = "The name of the ball at this end. Without one, the end is fixed.";
    const POINT: &str = "The fixed point at this end.";
    let mut link = file.links[place].clone();
    link_kind(&mut link, form);
    let LinkFields { ends, length, .. } = link_fields(&mut link);
    for (end, words) in ends.into_iter().zip([["Ball A", "Point A"], ["Ball B", "Point B"]]) {
        let old = if let EndEntry::Ball(name) = end { name.clone() } else { String::new() };
        match form.derived(label(words[0], "", BALL).or("none"), old.clone()) {
            Some(name) if name.is_empty() => {
                let ball = file.balls.iter().find(|ball| ball.name.as_ref() == Some(&old));
                let at = given(ball.and_then(|ball| ball.pos));
                *end = EndEntry::Point(at.x, at.y);
            }
            Some(name) => *end = EndEntry::Ball(name),
            None => {}
        }
        if let EndEntry::Point(x, y) = end
            && let Some(at) = form.derived(label(words[1], "m", POINT), Vector(DVec2::new(*x, *y)))
        {
            (*x, *y) = at.0.into();
        }
    }
    form.row(REST_LENGTH, length);
    if let LinkEntry::Spring { stiffness, damping, .. } = &mut link {
        form.row(label("Stiffness", "N/m", "The force for each metre of stretch."), stiffness);
        form.row(label("Damping", "N s/m", "The force against the speed of stretching."), damping);
    }
    file.links[place] = link;
}

fn link_kind(link: &mut LinkEntry, form: &mut Form) {
    let kind = match link {
        LinkEntry::Rod { .. } => 0,
        LinkEntry::Rope { .. } => 1,
        LinkEntry::Spring { .. } => 2,
    };
    let Some(kind) = form.choice(KIND, kind, LINK_KINDS) else { return };
    let (name, [a, b], length) = link.common();
    let (name, a, b) = (name.clone(), a.clone(), b.clone());
    *link = match kind {
        0 => LinkEntry::Rod { name, a, b, length },
        1 => LinkEntry::Rope { name, a, b, length },
        _ => LinkEntry::Spring { name, a, b, length, stiffness: 100.0, damping: 0.0 },
    };
}

pub fn player(player: &mut PlayerEntry, form: &mut Form) {
    let PlayerEntry { pos, half_axes, speed, jet_speed, fuel, ignores, vel, fuel_used } = player;
    form.required(POSITION, pos);
    form.row(label("Half size", "m", "Half of its width and height."), half_axes);
    form.row(label("Speed", "m/s", "Running; it walks at a third of this."), speed);
    form.row(label("Jet speed", "m/s", "How fast it climbs at first."), jet_speed);
    form.row(label("Fuel", "s", "Seconds of jet in a full tank.").or("unlimited"), fuel);
    form.if_given(label("Fuel used", "s", "What the tank lacks at the start."), fuel_used);
    form.if_given(label("Velocity", "m/s", "What it starts with."), vel);
    let help = "The names of balls and lines that it passes through, with commas between.";
    if let Some(list) = form.derived(label("Ignores", "", help).or("nothing"), ignores.join(", ")) {
        let names = list.split(',').map(str::trim).filter(|name| !name.is_empty());
        *ignores = names.map(str::to_owned).collect();
    }
}
