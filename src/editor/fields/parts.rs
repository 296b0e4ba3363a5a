//! The rows of emitters, gates, labels and shapes.

use super::objects::{COLOR, POSITION, SEED, ball, line_without_place};
use super::{Form, Label, label};
use crate::editor::geometry::places_of;
use crate::editor::outline::of_part;
use crate::picture::Region;
use crate::scene::{EmitterEntry, PartEntry, PortalEntry, Vector};

const CENTER: Label = label("Centre", "m", "Its middle.");
const ANGLE: Label = label("Angle", "°", "How far it is turned, counter-clockwise.");
const RADIUS: Label = label("Radius", "m", "From its centre to its corners.");

pub fn part(part: &mut PartEntry, form: &mut Form) {
    match part {
        PartEntry::Emitter(it) => emitter(it, form),
        PartEntry::Drain(it) | PartEntry::Counter(it) | PartEntry::Finish(it) => {
            form.required(label("From", "m", "Its first end."), &mut it.from);
            form.required(label("To", "m", "Its second end."), &mut it.to);
            form.row(COLOR, &mut it.color);
            form.if_given(label("Count", "", "What it has counted already."), &mut it.count);
            form.if_given(label("Clock", "s", "The time that it starts from."), &mut it.elapsed);
            let has_standings = !it.arrivals.is_empty();
            let standings = label("Standings", "", "It remembers who has finished already.");
            if has_standings && form.derived(standings, true).is_some() {
                (it.count, it.arrivals, it.also_finished) = Default::default();
            }
        }
        PartEntry::Portal(it) => portal(it, form),
        PartEntry::Label(it) => {
            form.row(label("Text", "", "What it says."), &mut it.text);
            form.required(POSITION, &mut it.pos);
            form.row(label("Text size", "m", "The height of a line of it."), &mut it.size);
            form.row(COLOR, &mut it.color);
        }
        PartEntry::Path(it) => {
            form.row(label("Points", "m", "Its corners, as in (0, 0), (2, 1)."), &mut it.points);
            form.row(label("Closed", "", "Its last point is joined to its first."), &mut it.closed);
            form.row(label("Smooth", "", "It curves through its points."), &mut it.smooth);
        }
        PartEntry::Box(it) => {
            form.required(CENTER, &mut it.center);
            form.required(label("Size", "m", "Its width and its height."), &mut it.size);
            form.row(ANGLE, &mut it.angle);
        }
        PartEntry::Polygon(it) => {
            form.required(CENTER, &mut it.center);
            form.row(RADIUS, &mut it.radius);
            form.row(label("Sides", "", "3 or more."), &mut it.sides);
            form.row(ANGLE, &mut it.angle);
        }
        PartEntry::Hoop(it) => {
            form.required(CENTER, &mut it.center);
            form.row(RADIUS, &mut it.radius);
            form.row(label("Gaps", "", "How many openings it has, evenly spaced."), &mut it.gaps);
            form.row(label("Gap", "°", "The width of each."), &mut it.gap);
            form.row(ANGLE, &mut it.angle);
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
    form.row(label("Rate", "/s", "Balls in a second, if there is room for them."), &mut it.rate);
    form.row(label("Limit", "", "It stops after so many balls.").or("none"), &mut it.limit);
    form.row(label("Start", "s", "The time of its first ball."), &mut it.start);
    form.row(label("Spread", "°", "The width of the fan of directions."), &mut it.spread);
    form.row(label("Width", "m", "Balls start anywhere across this."), &mut it.width);
    let largest = label("Largest radius", "m", "Sizes vary up to this, and masses with them.");
    form.row(largest.or("the radius"), &mut it.max_radius);
    let colors = label("Colours", "", r##"Handed out in turn, as in "#e69f00", "#56b4e9"."##);
    form.row(colors.or("automatic"), &mut it.colors);
    form.row(SEED, &mut it.seed);
    form.if_given(label("Emitted", "", "The balls that it has made already."), &mut it.emitted);
    ball(&mut it.ball, form);
}

fn portal(it: &mut PortalEntry, form: &mut Form) {
    const HELP: &str = "A ball is turned as far as the exit is turned from the entry.";
    let openings =
        [(&mut it.entry, ["Entry from", "Entry to"]), (&mut it.exit, ["Exit from", "Exit to"])];
    for (opening, [from, to]) in openings {
        let opening = opening.get_or_insert_default();
        form.row(label(from, "m", HELP), &mut opening.from);
        form.row(label(to, "m", HELP), &mut opening.to);
    }
    form.row(label("Two way", "", "The exit leads back to the entry."), &mut it.two_way);
    form.row(COLOR, &mut it.color);
}
