//! An object that is being drawn.

use glam::DVec2;

use super::brush::Pour;
use super::part::Kind;
use super::path::Stroke;
use super::{AIM_SECONDS, Models, Tool};
use crate::editor::geometry::joints_in;
use crate::editor::outline::{Outline, at_start};
use crate::editor::selection::Item;
use crate::editor::snap::{Snapper, Snapping};
use crate::editor::stage::{REACH, Stage};
use crate::editor::{clipboard, names};
use crate::rounding::{Decimals, significant};
use crate::scene::{BallEntry, EndEntry, LinkEntry, PlayerEntry, SceneFile, Vector};

/// A new spring's stiffness over the mass of a new ball, which then swings 1.6 times a second.
const STIFFNESS_PER_KILOGRAM: f64 = 100.0;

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
    Player(DVec2),
    Part(Kind, [DVec2; 2]),
}

#[derive(Clone, Copy, Debug)]
pub struct LinkEnd {
    at: DVec2,
    ball: Option<Item>,
}

/// What a sketch is drawn among.
#[derive(Clone, Copy)]
pub struct Easel<'a> {
    /// The scene without the sketch.
    pub file: &'a SceneFile,
    pub stage: Stage<'a>,
    pub snapper: Snapper,
    pub models: &'a Models,
}

impl Sketch {
    /// `None` for the tools that draw nothing.
    pub fn begin(tool: Tool, at: DVec2, easel: Easel) -> Option<Self> {
        let place = easel.place(at, None);
        Some(match tool {
            Tool::Hand | Tool::Select | Tool::Eraser => return None,
            Tool::Ball => Self::Ball { at: easel.place_clear_of_ends(at), vel: DVec2::ZERO },
            Tool::Brush => Self::Pour(Pour::new(at, easel.models.grain(at).radius)),
            Tool::Line => Self::Line([place; 2]),
            Tool::Path => Self::Path { corners: vec![place], stroke: None, tip: place },
            Tool::Box => Self::Part(Kind::Frame, [place; 2]),
            Tool::Rod | Tool::Rope | Tool::Spring => {
                Self::Link(tool, [easel.link_end(at, None); 2])
            }
            Tool::Player => Self::Player(easel.place_clear_of_ends(at)),
            Tool::Part => Self::Part(easel.models.part(), [place; 2]),
        })
    }

    /// The name of its step in the history.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Ball { .. } => "adding a ball",
            Self::Pour(_) => "pouring balls",
            Self::Line(_) => "drawing a line",
            Self::Path { .. } => "drawing a path",
            Self::Part(Kind::Frame, _) => "drawing a box",
            Self::Link(..) => "adding a link",
            Self::Player(_) => "placing the player",
            Self::Part(..) => "adding a part",
        }
    }

    /// Whether it is part of the scene while it is still being drawn. In a running world a ball
    /// would otherwise fall away while it is aimed, and a line would sweep through the balls.
    pub fn acts_at_once(&self, playing: bool) -> bool {
        match self {
            Self::Pour(_) | Self::Path { .. } => true,
            Self::Link(..) => false,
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
            Self::Part(kind, _) if kind.is_point() && !dragging => {}
            Self::Part(kind, [from, to]) => {
                *to = easel.place(pointer, Some(*from).filter(|_| *kind != Kind::Frame))
            }
            Self::Link(_, [from, to]) => *to = easel.link_end(pointer, Some(from.at)),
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
            Self::Ball { .. } | Self::Pour(_) | Self::Player(_) => true,
            Self::Line([from, to]) => !stage.is_click(*from, *to),
            Self::Link(_, [from, to]) => !stage.is_click(from.at, to.at),
            Self::Part(kind, [from, to]) => kind.is_point() || !stage.is_click(*from, *to),
            Self::Path { corners, stroke, tip } => {
                stroke.take().map(|stroke| corners.extend(stroke.corners(*tip))).is_some()
            }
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
            Self::Line(_) | Self::Path { .. } => {
                file.lines.extend(self.pieces().into_iter().map(|ends| models.line(ends)));
            }
            &Self::Link(tool, ends) => add_link(tool, ends, file, models)?,
            &Self::Part(kind, ends) => clipboard::merge(file, kind.drawn(ends, models)),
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
            Self::Part(kind, ends) => at_start(&kind.drawn(ends, models)).map(|it| it.1).collect(),
            Self::Link(_, [from, to]) => {
                let bob = from.ball.or(to.ball).is_none().then(|| Outline::disc(to.at, radius));
                [Outline::stroke([from.at, to.at], 0.0)].into_iter().chain(bob).collect()
            }
            _ => {
                let line = |ends| Outline::stroke(ends, models.line(ends).thickness);
                self.pieces().into_iter().map(line).collect()
            }
        }
    }

    /// The straight piece that follows the pointer, if there is one.
    pub fn reach(&self) -> Option<[DVec2; 2]> {
        match self {
            Self::Line(ends) => Some(*ends),
            Self::Part(kind, ends) if !kind.is_point() && *kind != Kind::Frame => Some(*ends),
            Self::Path { corners, stroke: None, tip } => Some([*corners.last()?, *tip]),
            Self::Link(_, ends) => Some(ends.map(|end| end.at)),
            _ => None,
        }
    }

    fn pieces(&self) -> Vec<[DVec2; 2]> {
        let mut pieces = match self {
            Self::Line(ends) => vec![*ends],
            Self::Path { corners, stroke, tip } => {
                let rest = stroke.as_ref().map_or(vec![*tip], |stroke| stroke.corners(*tip));
                [&corners[..], &rest].concat().windows(2).map(|two| [two[0], two[1]]).collect()
            }
            _ => Vec::new(),
        };
        pieces.retain(|[from, to]| from != to);
        pieces
    }
}

impl Easel<'_> {
    pub fn place(self, at: DVec2, from: Option<DVec2>) -> DVec2 {
        self.snapper.place(at, from, joints_in(self.file))
    }

    /// On the end of a line, a ball would start inside that line.
    pub fn place_clear_of_ends(self, at: DVec2) -> DVec2 {
        self.snapper.place(at, None, std::iter::empty())
    }

    fn link_end(self, at: DVec2, from: Option<DVec2>) -> LinkEnd {
        match self.stage.ball_at(self.file, at) {
            Some((ball, outline)) => LinkEnd { at: outline.center(), ball: Some(ball.item) },
            None => LinkEnd { at: self.place(at, from), ball: None },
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

fn add_link(
    tool: Tool,
    mut ends: [LinkEnd; 2],
    file: &mut SceneFile,
    models: &Models,
) -> Result<(), String> {
    let bob = models.ball(ends[1].at);
    let stiffness = significant(STIFFNESS_PER_KILOGRAM * bob.mass, 2);
    // A link needs a ball, so one that is drawn through empty space becomes a pendulum.
    if ends.iter().all(|end| end.ball.is_none()) {
        ends[1].ball = Some(Item::Ball(file.balls.len()));
        file.balls.push(bob);
    }
    let [a, b] = ends.map(|end| match end.ball {
        None => Ok(EndEntry::Point(end.at.x, end.at.y)),
        Some(Item::Ball(place)) => Ok(EndEntry::Ball(names::of_ball(file, place))),
        Some(crowd) => {
            Err(format!("that ball is part of a {}; select it and break it up first", crowd.noun()))
        }
    });
    let (name, a, b, length) = (None, a?, b?, None);
    file.links.push(match tool {
        Tool::Rope => LinkEntry::Rope { name, a, b, length },
        Tool::Spring => LinkEntry::Spring { name, a, b, length, stiffness, damping: 0.0 },
        _ => LinkEntry::Rod { name, a, b, length },
    });
    Ok(())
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
