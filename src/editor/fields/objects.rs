//! The rows of balls, grids, rings, lines and the player.

use glam::DVec2;

use super::{Check, Field, Form, Label, Value, bodies, label};
use crate::editor::geometry;
use crate::model::DISC_INERTIA;
use crate::rounding::significant;
use crate::scene::{
    BallEntry, GridEntry, LineEntry, NoteName, PlayerEntry, RingEntry, Shake, Vector,
};

pub const NAME: Label =
    label("Name", "", "What links, sliders and the command line call it.").or("none");
pub const POSITION: Label = label("Position", "m", "Where its centre starts.");
pub const SPIN: Label = label("Spin", "°/s", "How fast it turns, counter-clockwise.");
pub const TILTS: Label = label("Tilts", "", "It follows the mouse, under the Hand tool.");
const BOUNCE: Label =
    label("Bounce", "", "Parting speed over meeting speed, from 0 to 2.").or("the world's");
const FRICTION: Label = label("Friction", "", "The Coulomb coefficient.").or("the world's");
const STATIC_FRICTION: Label =
    label("Static friction", "", "The coefficient that holds it until it slips.").or("automatic");
const NOTE: Label =
    label("Note", "", "What it plays when it is hit, such as C4 or F#5.").or("none");
pub const COLOR: Label = label("Colour", "", "Written like #e4572e.").or("automatic");
pub const SEED: Label = label("Seed", "", "A whole number that picks the random numbers.");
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
        passing, piled, inertia, sticky, machine, static_friction, charge, force, top_speed,
        picture: _, note, group: _,
    } = ball;
    if placed {
        form.required(POSITION, pos);
        form.seldom(*fixed, |form| {
            bodies::velocity(vel, "What it starts with.", form);
            form.row(SPIN, spin);
        });
    }
    form.row(label("Radius", "m", "Half of its width."), radius);
    form.row(label("Mass", "kg", "It does not follow from the radius."), mass);
    form.row(BOUNCE, bounce);
    form.row(FRICTION, friction);
    form.row(COLOR, color);
    form.row(label("Fixed", "", "It never moves: a peg, or a pinned sun."), fixed);
    form.row(label("Solid", "", "If not, only the walls stop it."), solid);
    let is_sticky = label("Sticky", "", "It is welded for good to what it hits.");
    form.seldom(!*sticky, |form| form.row(is_sticky, sticky));
    grip_and_note(static_friction, note, form);
    let help = "Charges push and pull each other, and feel the world's fields.";
    form.seldom(*charge == 0.0, |form| form.row(label("Charge", "C", help), charge));
    let fastest = label("Top speed", "m/s", "It is never faster than this.").or("none");
    form.seldom(top_speed.is_none(), |form| form.row(fastest, top_speed));
    if placed {
        bodies::force(force, form);
        let help = "k in I = k m r²: 0.4 for a sphere, 0.5 for a disc, 1 for a hoop.";
        form.seldom(*inertia == DISC_INERTIA, |form| form.row(label("Inertia", "", help), inertia));
        form.seldom(*machine == 0.0, |form| form.row(bodies::MACHINE, machine));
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
    let help = "How far it curves to the left between its ends: 180 is half a circle.";
    form.row(label("Arc", "°", help), &mut line.arc);
    let (center, length, _) = geometry::pose_of(line);
    line_without_place(line, Vector(center), length, form);
}

/// For a line or a shape of this `center` and `length`.
pub fn line_without_place(line: &mut LineEntry, center: Vector, length: f64, form: &mut Form) {
    bodies::mass(line, form);
    bodies::motion(line, form);
    material(line, form);
    let (conveyor, was) = (
        label("Conveyor", "m/s", "The speed at which its upper side runs to the right."),
        line.conveyor,
    );
    form.row(conveyor, &mut line.conveyor);
    line.stay_a_belt(was);
    form.if_given(label("Belt", "", "It stands still, but grips as a conveyor."), &mut line.belt);
    form.row(SPIN, &mut line.spin);
    let pivot = label("Pivot", "m", "What it turns about; its centre, unless this is changed.");
    if (line.mass.is_none() || line.hinged)
        && let Some(pivot) = form.derived(pivot, line.pivot.unwrap_or(center))
    {
        line.pivot = (pivot != center).then_some(pivot);
    }
    if line.mass.is_some() {
        return;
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

pub fn material(line: &mut LineEntry, form: &mut Form) {
    #[rustfmt::skip]
    let LineEntry {
        name: _, from: _, to: _, center: _, length: _, angle: _, thickness, bounce, friction,
        one_way, pivot: _, spin: _, shake: _, tilt: _, tilt_gain: _, conveyor: _, belt: _, color,
        arc: _, mass: _, vel: _, hinged: _, rail: _, limits: _, motor: _, machine: _, piled: _,
        static_friction, force: _, note, group: _,
    } = line;
    form.row(label("Thickness", "m", "Its full width."), thickness);
    form.row(BOUNCE, bounce);
    form.row(FRICTION, friction);
    form.row(COLOR, color);
    let help = "Balls pass through it in the direction of its arrows.";
    form.row(label("One way", "", help), one_way);
    grip_and_note(static_friction, note, form);
}

fn grip_and_note(static_friction: &mut Option<f64>, note: &mut Option<NoteName>, form: &mut Form) {
    form.seldom(static_friction.is_none(), |form| form.row(STATIC_FRICTION, static_friction));
    form.seldom(note.is_none(), |form| form.row(NOTE, note));
}

impl Field for Option<NoteName> {
    fn values(&self) -> Vec<Value> {
        let text = self.map(|note| note.0.to_string()).unwrap_or_default();
        vec![Value::List(text, Check(|text| read_note(text).map(drop)))]
    }

    fn set(&mut self, _: usize, value: &Value) {
        if let Value::List(text, _) = value {
            *self = read_note(text).unwrap_or(*self);
        }
    }
}

fn read_note(text: &str) -> Result<Option<NoteName>, String> {
    (!text.trim().is_empty()).then(|| text.parse().map(NoteName)).transpose()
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
