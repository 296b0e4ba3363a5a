//! The rows of rods, ropes, springs and hinges.

use glam::DVec2;

use super::bodies::{TURNING, drive};
use super::{Form, Label, label};
use crate::editor::geometry::{ends_of_link, given, stance_of};
use crate::editor::{Item, names};
use crate::scene::{EndEntry, LinkEntry, SceneFile, Vector};

pub const REST_LENGTH: Label =
    label("Rest length", "m", "Its length without a load.").or("as drawn");
pub const KIND: Label =
    label("Kind", "", "A rod keeps its length, a rope goes slack, a spring stretches.");
const KINDS: &[&str] = &["Rod", "Rope", "Spring"];

pub fn link(file: &mut SceneFile, place: usize, form: &mut Form) {
    let mut link = file.links[place].clone();
    kind(&mut link, form);
    if !matches!(link, LinkEntry::Hinge { .. }) {
        let places = ends_of_link(file, &link);
        link.change_ends(|index, entry| end(file, entry, index, places[index], form));
    }
    link.length_mut().into_iter().for_each(|length| form.row(REST_LENGTH, length));
    match &mut link {
        LinkEntry::Rod { .. } => {}
        LinkEntry::Rope { over, .. } => {
            let help =
                "The points that it runs over, as in (0, 3), (2, 3). Drag its middle to add one.";
            form.row(label("Pulleys", "m", help).or("none"), over);
        }
        LinkEntry::Spring { stiffness, damping, .. } => {
            form.row(label("Stiffness", "N/m", "The force for each metre of stretch."), stiffness);
            form.row(
                label("Damping", "N s/m", "The force against the speed of stretching."),
                damping,
            );
        }
        LinkEntry::Hinge { name: _, a, b, at, limits, motor, breaks: _ } => {
            form.row(label("End A", "", "The name of a ball or a body."), a);
            form.row(
                label(
                    "End B",
                    "",
                    "Its limits and its motor count how far this one turns against A.",
                ),
                b,
            );
            form.row(label("At", "m", "The point that the two share."), at);
            drive(limits, motor, &TURNING, form);
        }
    }
    let breaks = label("Breaks at", "N", "It snaps under a greater force.").or("never");
    form.row(breaks, link.breaks_mut());
    file.links[place] = link;
}

/// The rows of an end, which starts `at` this place.
fn end(file: &SceneFile, end: &mut EndEntry, index: usize, at: DVec2, form: &mut Form) {
    const NAME: &str = "The name of the ball or body at this end. Without one, the end is fixed.";
    const POINT: &str = "Where this end starts. On a ball, it may be off the centre.";
    let words = [["End A", "Point A"], ["End B", "Point B"]][index];
    let name = end.name().cloned().unwrap_or_default();
    let new_name = form.derived(label(words[0], "", NAME).or("fixed"), name.clone());
    let new_place = form.derived(label(words[1], "m", POINT), Vector(at));
    if new_name.is_none() && new_place.is_none() {
        return;
    }
    let name = new_name.unwrap_or(name);
    let bearer = names::find(file, &name);
    let middle = || Some(stance_of(file, bearer?)?.0);
    let at = new_place.map(|it| it.0).or_else(middle).unwrap_or(at);
    *end = match bearer {
        _ if name.is_empty() => EndEntry::Point(at.x, at.y),
        Some(Item::Ball(ball)) if given(file.balls[ball].pos) == at => EndEntry::Ball(name),
        _ => EndEntry::On(name, Vector(at)),
    };
}

fn kind(link: &mut LinkEntry, form: &mut Form) {
    let (kind, length, breaks) = match *link {
        LinkEntry::Rod { length, breaks, .. } => (0, length, breaks),
        LinkEntry::Rope { length, breaks, .. } => (1, length, breaks),
        LinkEntry::Spring { length, breaks, .. } => (2, length, breaks),
        LinkEntry::Hinge { .. } => return,
    };
    let Some(kind) = form.choice(KIND, kind, KINDS) else { return };
    let (name, [a, b]) = (link.name().clone(), link.ends());
    *link = match kind {
        0 => LinkEntry::Rod { name, a, b, length, breaks },
        1 => LinkEntry::Rope { name, a, b, length, over: Vec::new(), breaks },
        _ => LinkEntry::Spring { name, a, b, length, stiffness: 100.0, damping: 0.0, breaks },
    };
}
