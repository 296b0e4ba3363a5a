//! The rows of emitters, gates, labels and shapes.

use super::objects::{COLOR, POSITION, SEED, ball, line_without_place};
use super::{Form, Label, label};
use crate::editor::geometry::places_of;
use crate::editor::outline::of_part;
use crate::picture::Region;
use crate::scene::{
    BoxEntry, EmitterEntry, GateEntry, HoopEntry, LabelEntry, PartEntry, PathEntry, PolygonEntry,
    PortalEntry, Vector,
};

const CENTER: Label = label("Centre", "m", "Its middle.");
const ANGLE: Label = label("Angle", "°", "How far it is turned, counter-clockwise.");
const FILLED: Label = label("Filled", "", "It is solid, and not only a rim.");
const RADIUS: Label = label("Radius", "m", "From its centre to its corners.");

pub fn part(part: &mut PartEntry, form: &mut Form) {
    match part {
        PartEntry::Emitter(it) => emitter(it, form),
        PartEntry::Drain(it) | PartEntry::Counter(it) | PartEntry::Finish(it) => gate(it, form),
        PartEntry::Portal(it) => portal(it, form),
        PartEntry::Label(LabelEntry { name: _, text, pos, size, color, group: _ }) => {
            form.row(label("Text", "", "What it says."), text);
            form.required(POSITION, pos);
            form.row(label("Text size", "m", "The height of a line of it."), size);
            form.row(COLOR, color);
        }
        PartEntry::Path(PathEntry { name: _, points, closed, smooth, filled, line: _ }) => {
            form.row(label("Points", "m", "Its corners, as in (0, 0), (2, 1)."), points);
            form.row(label("Closed", "", "Its last point is joined to its first."), closed);
            form.row(label("Smooth", "", "It curves through its points."), smooth);
            *filled &= *closed;
            if *closed {
                form.row(FILLED, filled);
            }
        }
        PartEntry::Box(BoxEntry { name: _, center, size, angle, filled, line: _ }) => {
            form.required(CENTER, center);
            form.required(label("Size", "m", "Its width and its height."), size);
            form.row(ANGLE, angle);
            form.row(FILLED, filled);
        }
        PartEntry::Polygon(PolygonEntry {
            name: _,
            center,
            radius,
            sides,
            angle,
            filled,
            line: _,
        }) => {
            form.required(CENTER, center);
            form.row(RADIUS, radius);
            form.row(label("Sides", "", "3 or more."), sides);
            form.row(ANGLE, angle);
            form.row(FILLED, filled);
        }
        PartEntry::Hoop(HoopEntry {
            name: _,
            center,
            radius,
            gaps,
            gap,
            angle,
            filled,
            line: _,
        }) => {
            form.required(CENTER, center);
            form.row(RADIUS, radius);
            form.row(label("Gaps", "", "How many openings it has, evenly spaced."), gaps);
            form.row(label("Gap", "°", "The width of each."), gap);
            form.row(ANGLE, angle);
            *filled &= *gaps == 0.0;
            if let Some(is_filled) = form.derived(FILLED, *filled) {
                (*filled, *gaps) = (is_filled, 0.0);
            }
        }
    }
    let around_places =
        places_of(part).into_iter().map(|at| Region::around(at, 0.0)).reduce(Region::union);
    let bounds = of_part(part).into_iter().map(|piece| piece.bounds()).reduce(Region::union);
    if let Some(line) = part.line_mut() {
        let center = Vector(around_places.map(Region::center).unwrap_or_default());
        line_without_place(line, center, bounds.map_or(1.0, |it| it.size().max_element()), form);
    }
}

fn emitter(it: &mut EmitterEntry, form: &mut Form) {
    #[rustfmt::skip]
    let EmitterEntry {
        name: _, rate, limit, start, spread, width, max_radius, colors: list, seed, emitted,
        tries: _, ball: pattern,
    } = it;
    form.row(label("Rate", "/s", "Balls in a second, if there is room for them."), rate);
    form.row(label("Limit", "", "It stops after so many balls.").or("none"), limit);
    form.row(label("Start", "s", "The time of its first ball."), start);
    form.row(label("Spread", "°", "The width of the fan of directions."), spread);
    form.row(label("Width", "m", "Balls start anywhere across this."), width);
    let largest = label("Largest radius", "m", "Sizes vary up to this, and masses with them.");
    form.row(largest.or("the radius"), max_radius);
    let colors = label("Colours", "", r##"Handed out in turn, as in "#e69f00", "#56b4e9"."##);
    form.row(colors.or("automatic"), list);
    form.row(SEED, seed);
    form.if_given(label("Emitted", "", "The balls that it has made already."), emitted);
    ball(pattern, form);
}

fn gate(it: &mut GateEntry, form: &mut Form) {
    let GateEntry { name: _, from, to, color, count, elapsed, arrivals, also_finished, group: _ } =
        it;
    form.required(label("From", "m", "Its first end."), from);
    form.required(label("To", "m", "Its second end."), to);
    form.row(COLOR, color);
    form.if_given(label("Count", "", "What it has counted already."), count);
    form.if_given(label("Clock", "s", "The time that it starts from."), elapsed);
    let standings = label("Standings", "", "It remembers who has finished already.");
    if !arrivals.is_empty() && form.derived(standings, true).is_some() {
        (*count, *arrivals, *also_finished) = Default::default();
    }
}

fn portal(it: &mut PortalEntry, form: &mut Form) {
    let PortalEntry { name: _, entry, exit, two_way, color, group: _ } = it;
    const HELP: &str = "A ball is turned as far as the exit is turned from the entry.";
    let openings = [(entry, ["Entry from", "Entry to"]), (exit, ["Exit from", "Exit to"])];
    for (opening, [from, to]) in openings {
        let opening = opening.get_or_insert_default();
        form.row(label(from, "m", HELP), &mut opening.from);
        form.row(label(to, "m", HELP), &mut opening.to);
    }
    form.row(label("Two way", "", "The exit leads back to the entry."), two_way);
    form.row(COLOR, color);
}
