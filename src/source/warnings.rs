//! What a scene may do, but hardly on purpose.

use std::collections::HashSet;

use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};

use crate::math::{Rect, Vec2};
use crate::model::{BallModel, Bearer, Connection, End, JointKind, LineModel, LinkKind, Model};
use crate::scene::check::Fault;
use crate::scene::locate::Step::{Field, Item};
use crate::scene::spans::{Origin, spans};
use crate::scene::{Scene, SceneError};

/// The share of its radius by which a ball may be out of place without a warning. Rounded numbers
/// stay within it. The grains of a saved pile are pressed in by their load, and get no warning.
const HARMLESS_DEPTH: f64 = 0.1;
/// The same for a rod or a rope, as a share of its length.
const HARMLESS_STRAIN: f64 = 0.01;

/// One warning of each kind at most, placed in the `text` that the scene was read from.
pub fn warnings(scene: &Scene, text: &str) -> Vec<SceneError> {
    let balls: Vec<_> = scene.model().balls.iter().map(|(_, ball)| ball).collect();
    let movable = || balls.iter().copied().enumerate().filter(|(_, ball)| !ball.fixed);
    let depth = |ball: &BallModel| if ball.piled { 1.0 } else { HARMLESS_DEPTH };
    let core = |ball: &BallModel| square(ball).grown(-depth(ball) * ball.radius);
    let is_outside =
        |ball| scene.model().laws.walls.is_some_and(|walls| !walls.contains(core(ball)));
    let outside = movable().filter(|(_, ball)| is_outside(ball)).map(|(place, _)| place).collect();

    let hinges = hinged_pairs(scene.model());
    let kinds: [(Vec<_>, _); 3] = [
        (outside, ["outside the walls", "outside the walls", "in"]),
        (overlapping(&balls, &hinges), ["overlapping another", "overlapping others", "apart"]),
        (in_lines(scene.model(), &hinges), ["inside a line", "inside lines", "out"]),
    ];
    let warning = |(places, [one, many, remedy]): (Vec<usize>, [&str; 3])| {
        let (origin, _) = spans(scene.file())
            .find(|entry| places.first().is_some_and(|it| entry.1.contains(it)))?;
        let path = match origin {
            Origin::Ball(place) => vec![Field("balls"), Item(place), Field("pos")],
            Origin::Grid(place) => vec![Field("grids"), Item(place)],
            Origin::Ring(place) => vec![Field("rings"), Item(place)],
        };
        let finding = match places.len() {
            1 => format!("this ball starts {one}"),
            count => format!("{count} balls start {many}, the first of them here"),
        };
        Some(
            Fault::new(path, format!("warning: {finding}, and will be moved {remedy}"))
                .found_in(text),
        )
    };
    kinds.into_iter().filter_map(warning).chain(misfit_links(scene.model(), text)).collect()
}

/// The warning for rods and ropes whose ends are not as far apart as their lengths allow.
fn misfit_links(model: &Model, text: &str) -> Option<SceneError> {
    let misfit = |(place, (_, link)): (usize, &(_, Connection))| {
        let link = link.link()?;
        let [a, b] = link.ends.map(|end| match end {
            End::Ball(at) => model.balls[at as usize].1.pos,
            End::Point(at) => at,
        });
        let strain = a.distance(b) / link.length - 1.0;
        let kind = match link.kind {
            LinkKind::Rod if strain.abs() > HARMLESS_STRAIN => "rod",
            LinkKind::Rope if strain > HARMLESS_STRAIN => "rope",
            _ => return None,
        };
        Some((place, kind, link.length, a.distance(b) as f32))
    };
    let mut misfits = model.links.iter().enumerate().filter_map(misfit);
    let (place, kind, length, span) = misfits.next()?;
    let others = match misfits.count() {
        0 => String::new(),
        count => format!(" (and so for {count} more)"),
    };
    let finding = format!(
        "warning: this {kind} is {length} m long, but its ends start {span} m apart, \
         and will be moved to fit{others}"
    );
    Some(Fault::new(vec![Field("links"), Item(place), Field("length")], finding).found_in(text))
}

/// The places of the loose balls that overlap a line which stops them.
fn in_lines(model: &Model, hinges: &HashSet<[Bearer; 2]>) -> Vec<usize> {
    let lines: Vec<_> = model.lines.iter().map(|it| &it.1).collect();
    let passes = |(place, ball): (usize, &BallModel), at: usize| {
        let is_hinged = |body| hinges.contains(&[Bearer::Ball(place), Bearer::Body(body)]);
        lines[at].one_way
            || is_one_machine(ball.machine, lines[at].machine)
            || model.body_of(at - lines[at].fellows[0] as usize).is_some_and(is_hinged)
    };
    let swing = |line: &LineModel| line.shake_amplitude * libm::sin(line.shake_phase);
    let bounds = |line: &&LineModel| {
        let Rect { min, max } = line.course().bounds();
        Rect::spanning(min + swing(line), max + swing(line)).grown(line.half_thickness)
    };
    let Some(index) = index_of(lines.iter().map(bounds)) else { return Vec::new() };
    let gap = |point: Vec2, line: &LineModel| {
        let point = point - swing(line);
        point.distance(line.course().nearest(point)) - line.half_thickness
    };
    let is_in_one = |place: usize, ball: &BallModel| {
        let Rect { min, max } = square(ball);
        let mut near = index.query_iter(min.x, min.y, max.x, max.y);
        near.any(|at| {
            !passes((place, ball), at)
                && gap(ball.pos, lines[at]) < (1.0 - HARMLESS_DEPTH) * ball.radius
        })
    };
    let balls = model.balls.iter().map(|it| &it.1).enumerate();
    balls
        .filter(|&(place, ball)| ball.solid && is_loose(ball) && is_in_one(place, ball))
        .map(|it| it.0)
        .collect()
}

/// What is hinged together, both ways round. Such things pass through each other.
fn hinged_pairs(model: &Model) -> HashSet<[Bearer; 2]> {
    let joints = model.links.iter().filter_map(|link| link.1.joint());
    let hinges = joints.filter(|joint| matches!(joint.kind, JointKind::Hinge(_)));
    hinges.map(|hinge| hinge.ends.map(|end| end.0)).flat_map(|[a, b]| [[a, b], [b, a]]).collect()
}

fn is_one_machine(one: u32, other: u32) -> bool {
    one != 0 && one == other
}

fn index_of(rects: impl ExactSizeIterator<Item = Rect>) -> Option<StaticAABB2DIndex<f64>> {
    let mut index = StaticAABB2DIndexBuilder::new(rects.len());
    for Rect { min, max } in rects {
        index.add(min.x, min.y, max.x, max.y);
    }
    index.build().ok()
}

/// The places of the loose balls that overlap any other.
fn overlapping(balls: &[&BallModel], hinges: &HashSet<[Bearer; 2]>) -> Vec<usize> {
    let solid: Vec<_> = balls.iter().enumerate().filter(|(_, ball)| ball.solid).collect();
    let Some(index) = index_of(solid.iter().map(|it| square(it.1))) else { return Vec::new() };
    let overlaps = |&&(place, ball): &&(usize, &&BallModel)| {
        let Rect { min, max } = square(ball);
        index.query_iter(min.x, min.y, max.x, max.y).map(|near| solid[near]).any(|(at, other)| {
            let depth = ball.radius + other.radius - ball.pos.distance(other.pos);
            at != place
                && depth > HARMLESS_DEPTH * ball.radius.min(other.radius)
                && !is_one_machine(ball.machine, other.machine)
                && !hinges.contains(&[place, at].map(Bearer::Ball))
        })
    };
    solid
        .iter()
        .filter(|(_, ball)| is_loose(ball))
        .filter(overlaps)
        .map(|&(place, _)| place)
        .collect()
}

fn is_loose(ball: &BallModel) -> bool {
    !ball.fixed && !ball.piled
}

fn square(ball: &BallModel) -> Rect {
    Rect::spanning(ball.pos, ball.pos).grown(ball.radius)
}
