//! An object that is being drawn.

use glam::DVec2;

use super::brush::Pour;
use super::easel::Easel;
use super::joint::{LinkEnd, Pin, add_link};
use super::part::Kind;
use super::path::{self, Stroke};
use super::{AIM_SECONDS, Models, Tool};
use crate::editor::geometry::joints_in;
use crate::editor::outline::{Outline, at_start};
use crate::editor::selection::Item;
use crate::editor::snap::{Snapper, Snapping};
use crate::editor::stage::{REACH, Stage};
use crate::editor::{clipboard, rest};
use crate::rounding::{Decimals, significant};
use crate::scene::{BallEntry, PlayerEntry, SceneFile, Vector};

#[derive(Debug)]
pub enum Sketch {
    Ball {
        at: DVec2,
        vel: DVec2,
    },
    Pour(Pour),
    Line([DVec2; 2]),
    /// `stroke` leads from the last corner to `tip` while the button is dragged.
    Path {
        corners: Vec<DVec2>,
        stroke: Option<Stroke>,
        tip: DVec2,
    },
    Link(Tool, [LinkEnd; 2]),
    Hinge(Pin),
    Player(DVec2),
    Part(Kind, [DVec2; 2], Snapper),
}

impl Sketch {
    /// `None` for the tools that draw nothing.
    pub fn begin(tool: Tool, at: DVec2, easel: Easel) -> Option<Self> {
        let place = easel.place(at, None);
        Some(match tool {
            Tool::Hand | Tool::Select | Tool::Eraser => return None,
            Tool::Ball => Self::Ball { at: easel.place_of_ball(at), vel: DVec2::ZERO },
            Tool::Brush => Self::Pour(Pour::new(at, easel.models.grain(at).radius)),
            Tool::Line => Self::Line([place; 2]),
            Tool::Path => Self::Path { corners: vec![place], stroke: None, tip: place },
            Tool::Box => Self::Part(Kind::Frame, [place; 2], easel.snapper),
            Tool::Rod | Tool::Rope | Tool::Spring => {
                Self::Link(tool, [LinkEnd::at(at, None, easel); 2])
            }
            Tool::Hinge => Self::Hinge(Pin::at(at, easel)),
            Tool::Player => Self::Player(easel.place_clear_of_ends(at)),
            Tool::Part => Self::Part(easel.models.part(), [place; 2], easel.snapper),
        })
    }

    /// The name of its step in the history.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Ball { .. } => "adding a ball",
            Self::Pour(_) => "pouring balls",
            Self::Line(_) => "drawing a line",
            Self::Path { .. } => "drawing a path",
            Self::Part(Kind::Frame, ..) => "drawing a box",
            Self::Link(..) => "adding a link",
            Self::Hinge(_) => "adding a hinge",
            Self::Player(_) => "placing the player",
            Self::Part(..) => "adding a part",
        }
    }

    /// Whether it is part of the scene while it is still being drawn. In a running world a ball
    /// would otherwise fall away while it is aimed, and a line would sweep through the balls.
    pub fn acts_at_once(&self, playing: bool) -> bool {
        match self {
            Self::Pour(_) | Self::Path { .. } => true,
            Self::Link(..) | Self::Hinge(_) => false,
            _ => !playing,
        }
    }

    /// Follows the pointer. `dragging` is whether it has travelled with the button down.
    pub fn point_at(&mut self, pointer: DVec2, dragging: bool, easel: Easel) {
        match self {
            Self::Ball { at, vel } if dragging => *vel = aim(*at, pointer, easel.snapper),
            Self::Ball { .. } => {}
            Self::Pour(pour) => pour.sweep(pointer, easel.file, easel.stage),
            Self::Line([from, to]) => *to = easel.place(pointer, Some(*from)),
            Self::Path { corners, stroke, tip } => {
                let last = corners[corners.len() - 1];
                if dragging {
                    let begin = || Stroke::new(last, easel.stage.point);
                    stroke.get_or_insert_with(begin).extend(pointer);
                }
                // A path can be closed, once it has gone far enough to come back.
                let start = corners.first().copied().filter(|_| corners.len() > 2 || dragging);
                let ends = joints_in(easel.file).chain(start);
                *tip = easel.snapper.place(pointer, Some(last).filter(|_| !dragging), ends);
            }
            Self::Part(kind, ..) if kind.is_point() && !dragging => {}
            Self::Part(kind, [from, to], snapper) => {
                *snapper = easel.snapper;
                *to = easel.place(pointer, Some(*from).filter(|_| *kind != Kind::Frame))
            }
            Self::Link(_, [from, to]) => *to = LinkEnd::at(pointer, Some(from.at), easel),
            Self::Hinge(pin) => *pin = Pin::at(pointer, easel),
            Self::Player(at) => *at = easel.place_clear_of_ends(pointer),
        }
    }

    /// Takes a press that comes while it is unfinished. Returns whether that finishes it.
    pub fn press(&mut self, stage: Stage) -> bool {
        let Self::Path { corners, tip, .. } = self else { return false };
        if corners[corners.len() - 1].distance(*tip) <= REACH * stage.point {
            return true;
        }
        corners.push(*tip);
        corners[0] == *tip
    }

    /// Returns whether letting go finishes it. What has two ends can also be made by two clicks.
    pub fn release(&mut self, stage: Stage) -> bool {
        match self {
            Self::Ball { .. } | Self::Pour(_) | Self::Hinge(_) | Self::Player(_) => true,
            Self::Line([from, to]) => !stage.is_click(*from, *to),
            Self::Link(_, [from, to]) => !stage.is_click(from.at, to.at),
            Self::Part(kind, [from, to], _) => kind.is_point() || !stage.is_click(*from, *to),
            Self::Path { stroke, .. } => stroke.is_some(),
        }
    }

    /// Drops the part that only follows the pointer. Returns whether anything is left.
    pub fn stop(&mut self) -> bool {
        match self {
            Self::Path { corners, stroke: None, tip } => *tip = corners[corners.len() - 1],
            _ => return false,
        }
        true
    }

    pub fn add_to(&self, file: &mut SceneFile, models: &Models) -> Result<(), String> {
        match self {
            &Self::Ball { at, vel } => {
                file.balls.push(BallEntry { vel: Vector(vel), ..models.ball(at) });
            }
            Self::Pour(pour) => file.balls.extend(pour.poured.iter().map(|&at| models.grain(at))),
            &Self::Line(ends) => path::add_corners(&ends, file, models),
            Self::Path { corners, stroke: None, tip } => {
                path::add_corners(&[&corners[..], &[*tip]].concat(), file, models);
            }
            Self::Path { corners, stroke: Some(stroke), tip } => {
                path::add_corners(corners, file, models);
                stroke.add_to(*tip, file, models);
            }
            Self::Hinge(pin) => pin.add_to(file, models)?,
            &Self::Link(tool, ends) => add_link(tool, ends, file, models)?,
            &Self::Part(kind, ends, snapper) => {
                let place = file.parts.len();
                clipboard::merge(file, kind.drawn(ends, models));
                if place < file.parts.len() {
                    rest::settle(file, Item::Part(place), snapper);
                }
            }
            &Self::Player(at) => {
                let player = file.player.get_or_insert_with(|| new_player(models));
                player.pos = Some(Vector(at));
            }
        }
        Ok(())
    }

    /// What to show of it while it is not yet part of the scene.
    pub fn outlines(&self, models: &Models) -> Vec<Outline> {
        let radius = models.ball(DVec2::ZERO).radius;
        match *self {
            Self::Ball { at, .. } => vec![Outline::disc(at, radius)],
            Self::Player(at) => vec![Outline::oval(at, new_player(models).half_axes.0)],
            Self::Part(kind, ends, _) => {
                at_start(&kind.drawn(ends, models)).map(|it| it.1).collect()
            }
            Self::Link(_, [from, to]) => {
                let bob = from.on.or(to.on).is_none().then(|| Outline::disc(to.at, radius));
                [Outline::stroke([from.at, to.at], 0.0)].into_iter().chain(bob).collect()
            }
            Self::Line(ends) => vec![Outline::stroke(ends, models.line(ends).thickness)],
            Self::Hinge(ref pin) => vec![Outline::disc(pin.at, 0.0)],
            Self::Pour(_) | Self::Path { .. } => Vec::new(),
        }
    }

    /// The straight piece that follows the pointer, if there is one.
    pub fn reach(&self) -> Option<[DVec2; 2]> {
        match self {
            Self::Line(ends) => Some(*ends),
            Self::Part(kind, ends, _) if !kind.is_point() && *kind != Kind::Frame => Some(*ends),
            Self::Path { corners, stroke: None, tip } => Some([*corners.last()?, *tip]),
            Self::Link(_, ends) => Some(ends.map(|end| end.at)),
            _ => None,
        }
    }

    /// The object that it changes, if it adds none.
    pub fn subject(&self) -> Option<Item> {
        match self {
            Self::Hinge(pin) if pin.things.len() == 1 => pin.things.first().copied(),
            _ => None,
        }
    }
}

/// The velocity whose arrow leads from `ball` to the pointer. One that is drawn back into the
/// middle of the ball is none.
pub fn aim(ball: DVec2, pointer: DVec2, snapper: Snapper) -> DVec2 {
    if ball.distance(pointer) <= REACH * snapper.point {
        return DVec2::ZERO;
    }
    let snapper = Snapper { to: Snapping { grid: false, ..snapper.to }, ..snapper };
    let arrow = snapper.place(pointer - ball, Some(DVec2::ZERO), std::iter::empty());
    Decimals::resolving(snapper.point).for_turned().round_both(arrow / AIM_SECONDS)
}

/// The usual player, as much larger as the scene's balls are than the usual ball.
fn new_player(models: &Models) -> PlayerEntry {
    let scale = significant(models.ball(DVec2::ZERO).radius / BallEntry::default().radius, 1);
    let (usual, scaled) = (PlayerEntry::default(), |size| significant(size * scale, 2));
    PlayerEntry {
        half_axes: Vector(usual.half_axes.0.map(scaled)),
        speed: scaled(usual.speed),
        jet_speed: scaled(usual.jet_speed),
        ..usual
    }
}
