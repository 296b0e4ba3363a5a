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
                PartEntry::Box(BoxEntry { center, size, line, ..<_>::default() })
            }
            Self::Polygon => {
                PartEntry::Polygon(PolygonEntry { center, radius, angle, line, ..<_>::default() })
            }
            Self::Hoop => {
                PartEntry::Hoop(HoopEntry { center, radius, angle, line, ..<_>::default() })
            }
        });
        file
    }
}
