//! What the part tool makes of a drag.

use glam::DVec2;

use super::{AIM_SECONDS, Models};
use crate::editor::geometry::placeless;
use crate::rounding::{Decimals, significant};
use crate::scene::{
    BallEntry, BoxEntry, EmitterEntry, GateEntry, HoopEntry, LabelEntry, LineEntry, PartEntry,
    PolygonEntry, PortalEntry, SceneFile, Vector,
};

// In radii of a new ball, and in those per second.
const LABEL_SIZE: f64 = 2.0;
const BELT_SPEED: f64 = 8.0;
const BELT_THICKNESS: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Emitter,
    Drain,
    Portal,
    Counter,
    Finish,
    Conveyor,
    Frame,
    Polygon,
    Hoop,
    Label,
}

impl Kind {
    pub const ALL: [Self; 10] = {
        use Kind::*;
        [Emitter, Drain, Portal, Counter, Finish, Conveyor, Frame, Polygon, Hoop, Label]
    };

    /// Its name, and how it is drawn.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Emitter => ("Emitter", "Click to place a source of balls; drag to aim it."),
            Self::Drain => ("Drain", "Drag a line that takes away the balls that cross it."),
            Self::Portal => ("Portal", "Drag its entry. Then move its exit with the Select tool."),
            Self::Counter => ("Counter", "Drag a line that counts the balls that cross it."),
            Self::Finish => ("Finish", "Drag a line that lists balls in their order of arrival."),
            Self::Conveyor => ("Conveyor", "Drag a belt the way that it is to run."),
            Self::Frame => ("Box", "Drag from corner to corner. Its sides move as one."),
            Self::Polygon => ("Polygon", "Drag from its centre to a corner."),
            Self::Hoop => ("Hoop", "Drag from its centre to its gap."),
            Self::Label => ("Label", "Click where the text goes, then type it below."),
        }
    }

    /// Whether a click is enough to make one.
    pub fn is_point(self) -> bool {
        matches!(self, Self::Emitter | Self::Label)
    }

    /// A scene of just the part that is drawn between two places. It is empty if they are too
    /// close.
    pub fn drawn(self, [from, to]: [DVec2; 2], models: &Models) -> SceneFile {
        let (mut file, ball) = (SceneFile::default(), models.ball(from));
        let tidy =
            |vector| Vector(Decimals::resolving(ball.radius).for_turned().round_both(vector));
        let gate =
            || GateEntry { from: Some(Vector(from)), to: Some(Vector(to)), ..<_>::default() };
        let (center, line) = (Some(Vector(from)), placeless(&models.line([from, to])));
        // A crate is what is wanted of a box with a mass, as a rule.
        let filled = line.mass.is_some();
        let (radius, angle) =
            (significant(from.distance(to), 3), (to - from).to_angle().to_degrees().round() + 0.0);
        file.parts.push(match self {
            Self::Emitter => {
                let ball = BallEntry {
                    vel: tidy((to - from) / AIM_SECONDS),
                    fixed: false,
                    ..ball.clone()
                };
                PartEntry::Emitter(EmitterEntry { ball, ..<_>::default() })
            }
            Self::Label => {
                let size = significant(LABEL_SIZE * ball.radius, 1);
                PartEntry::Label(LabelEntry {
                    text: "Text".into(),
                    pos: Some(Vector(to)),
                    size,
                    ..<_>::default()
                })
            }
            _ if from == to || (self == Self::Frame && from.cmpeq(to).any()) => return file,
            Self::Drain => PartEntry::Drain(gate()),
            Self::Counter => PartEntry::Counter(gate()),
            Self::Finish => PartEntry::Finish(gate()),
            Self::Portal => {
                let beside = (to - from).perp() * (to.x - from.x).signum();
                let exit = [from, to].map(|end| tidy(end + beside).0);
                PartEntry::Portal(PortalEntry {
                    entry: Some([from, to].into()),
                    exit: Some(exit.into()),
                    ..<_>::default()
                })
            }
            Self::Conveyor => {
                let conveyor = significant(BELT_SPEED * ball.radius, 1) * (to.x - from.x).signum();
                let thickness = significant(BELT_THICKNESS * ball.radius, 1);
                file.lines.push(LineEntry { conveyor, thickness, ..models.line([from, to]) });
                return file;
            }
            Self::Frame => {
                let (center, size) = (Some(tidy(from.midpoint(to))), Some(tidy((to - from).abs())));
                PartEntry::Box(BoxEntry { center, size, filled, line, ..<_>::default() })
            }
            Self::Polygon => PartEntry::Polygon(PolygonEntry {
                center,
                radius,
                angle,
                filled,
                line,
                ..<_>::default()
            }),
            Self::Hoop => {
                PartEntry::Hoop(HoopEntry { center, radius, angle, line, ..<_>::default() })
            }
        });
        file
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::PART_WORDS;

    #[test]
    fn every_part_but_a_path_can_be_drawn() {
        let draw = |kind: Kind| kind.drawn([DVec2::ZERO, DVec2::ONE], &Models::suiting(0.25, 1.0));
        let drawn: Vec<_> = Kind::ALL.into_iter().flat_map(|kind| draw(kind).parts).collect();
        // A path is made by joining lines.
        for word in PART_WORDS.iter().filter(|word| **word != "Path") {
            assert!(drawn.iter().any(|part| part.word() == *word), "no tool draws a {word}");
        }
    }
}
