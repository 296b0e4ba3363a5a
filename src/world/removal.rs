//! Takes objects out of a running world. A line, a link or a part keeps its place in its list, which
//! is what the scene knows it by.

use std::ops::Range;

use super::World;
use super::object::Object;
use crate::engine::{Handle, JointHandle, Line, energy_of};
use crate::model::{LineModel, PartModel};

impl World {
    pub(super) fn has(&self, object: Object) -> bool {
        let (objects, cast) = (self.engine.objects(), &self.cast);
        match object {
            Object::World => true,
            Object::Player => objects.player.is_some(),
            Object::Ball(id) => cast.place_of(id).is_some(),
            Object::Line(line) => {
                line.index() < cast.line_labels.len() && !objects.lines[line].model.gone
            }
            Object::Link(link) => {
                link.index() < cast.link_labels.len()
                    && (objects.links[link].is_some()
                        || objects.joints[JointHandle::at(link.index())].is_some())
            }
            Object::Part(place) => cast.parts.get(place).is_some_and(|part| !part.gone),
        }
    }

    /// The places among the lines of those of a line or a shape.
    pub(super) fn pieces_of(&self, object: Object) -> Option<Range<usize>> {
        match object {
            Object::Line(first) => {
                Some(first.index()..first.index() + self.engine.objects().pieces_of(first).count())
            }
            Object::Part(place) => self.cast.parts[place].pieces(),
            Object::World | Object::Player | Object::Ball(_) | Object::Link(_) => None,
        }
    }

    /// The number of lines before the pieces of the shapes.
    pub(super) fn single_lines(&self) -> usize {
        let first_shape = self.cast.parts.iter().find_map(super::Part::pieces);
        first_shape.map_or(self.cast.line_labels.len(), |pieces| pieces.start)
    }

    /// Takes out the ball at this place among the members, and returns the energy that goes with it.
    pub(super) fn dismiss(&mut self, place: usize) -> f64 {
        let member = self.cast.members.remove(place);
        let energy = energy_of(self.engine.objects(), member.slot);
        self.engine.remove_ball(member.slot);
        energy
    }

    /// The energy that goes with it is booked as an edit.
    pub(super) fn remove(&mut self, object: Object) {
        if let Some(pieces) = self.pieces_of(object) {
            self.remove_lines(pieces);
        }
        match object {
            Object::World | Object::Line(_) => {}
            Object::Player => self.engine.replace_player(None, false),
            Object::Ball(id) => {
                let energy = self.cast.place_of(id).map_or(0.0, |place| self.dismiss(place));
                self.engine.books_mut().ledger.edits -= energy;
            }
            Object::Link(link) => self.engine.remove_link(link),
            Object::Part(place) => {
                self.cast.parts[place].gone = true;
                if let PartModel::Emitter(_) = self.cast.parts[place].model {
                    let nozzle = self.nozzle_of(place);
                    self.engine.nozzles_mut()[nozzle].model.limit = Some(0);
                }
                self.renew_gates();
            }
        }
    }

    fn remove_lines(&mut self, places: Range<usize>) {
        let lines = &self.engine.objects().lines.as_slice()[places.clone()];
        let trace = |line: &Line| {
            let LineModel { centre, axis, half_length, bulge, pivot, fellows, .. } = line.model;
            let rest = LineModel { gone: true, ..LineModel::default() };
            Line::new(LineModel { centre, axis, half_length, bulge, pivot, fellows, ..rest })
        };
        let labels = self.cast.line_labels[places.clone()].iter().cloned();
        self.splice_body(places, labels.zip(lines.iter().map(trace)).collect(), None);
    }

    /// Gives the engine the gates of the parts as they are now.
    pub(super) fn renew_gates(&mut self) {
        let parts = (0..).zip(&self.cast.parts).filter(|(_, part)| !part.gone);
        let gates: Vec<_> = parts.flat_map(|(place, part)| part.model.gates(place)).collect();
        self.engine.set_gates(&gates);
    }
}
