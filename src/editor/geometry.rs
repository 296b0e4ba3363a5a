//! Reads and changes where the entries of a scene are.

use std::collections::{BTreeSet, VecDeque};

use glam::DVec2;
use rustc_hash::FxHashSet;

use super::names::{self, name_of};
use super::selection::{Item, Items};
use crate::model::fit_to_links;
use crate::picture::Region;
use crate::rounding::{self, Decimals};
use crate::scene::{
    BallEntry, EndEntry, GridEntry, LineEntry, LinkEntry, PartEntry, Scene, SceneFile, Vector,
};

/// Ends that are nearer than this share of a line's length are one joint. A line that is given by
/// its centre has ends that are worked out, and so differ in their last digits.
const JOINT_GAP: f64 = 1e-4;
/// Angles are kept to a millionth of a degree.
const FINEST_ANGLE: f64 = 1e-6;
/// The digits kept of a length or a velocity that has been worked out.
const DERIVED_DIGITS: i32 = 8;

/// A vector that every valid scene has, though the type lets it be missing.
pub fn given(vector: Option<Vector>) -> DVec2 {
    vector.unwrap_or_default().0
}

pub fn ends_of(line: &LineEntry) -> [DVec2; 2] {
    if let (Some(from), Some(to)) = (line.from, line.to) {
        return [from.0, to.0];
    }
    let along = DVec2::from_angle(line.angle.unwrap_or(0.0).to_radians());
    let half = along * line.length.unwrap_or(0.0) / 2.0;
    [given(line.center) - half, given(line.center) + half]
}

/// A line's centre, length and angle, in whichever way it is written.
pub fn pose_of(line: &LineEntry) -> (DVec2, f64, f64) {
    if let (Some(center), Some(length)) = (line.center, line.length) {
        return (center.0, length, line.angle.unwrap_or(0.0));
    }
    let [from, to] = ends_of(line);
    let length = rounding::significant(from.distance(to), DERIVED_DIGITS);
    let center = Decimals::resolving(length).for_sums().round_both(from.midpoint(to));
    (center, length, round_angle((to - from).to_angle().to_degrees()))
}

/// What the pieces of a shape can take from a line.
pub fn placeless(line: &LineEntry) -> LineEntry {
    LineEntry {
        name: None,
        from: None,
        to: None,
        center: None,
        length: None,
        angle: None,
        arc: 0.0,
        ..line.clone()
    }
}

/// Writes a line by its ends.
pub fn write_ends(line: &mut LineEntry, [from, to]: [DVec2; 2]) {
    (line.from, line.to) = (Some(Vector(from)), Some(Vector(to)));
    (line.center, line.length, line.angle) = (None, None, None);
}

/// Writes a line by its centre, length and angle.
pub fn write_pose(line: &mut LineEntry, (center, length, angle): (DVec2, f64, f64)) {
    (line.from, line.to) = (None, None);
    (line.center, line.length) = (Some(Vector(center)), Some(length));
    line.angle = (angle != 0.0 || line.angle.is_some()).then_some(angle);
}

/// Moves one end of a line. The line stays written as it was, since a slider may drive its `angle`.
fn move_end(line: &mut LineEntry, end: usize, to: DVec2) {
    let (mut ends, had_center) = (ends_of(line), line.center.is_some());
    ends[end] = to;
    let mut moved = LineEntry::default();
    write_ends(&mut moved, ends);
    if had_center { write_pose(line, pose_of(&moved)) } else { write_ends(line, ends) }
}

/// Moves one end of a line, and the links and hinges that are fastened right there.
pub fn move_end_with_its_links(file: &mut SceneFile, line: usize, end: usize, to: DVec2) {
    let line = &mut file.lines[line];
    let ends = ends_of(line);
    let carry = |Vector(at): &mut Vector| {
        if at.distance(ends[end]) <= JOINT_GAP * ends[0].distance(ends[1]) {
            *at = to;
        }
    };
    move_end(line, end, to);
    line.pivot.iter_mut().filter(|_| line.hinged).for_each(carry);
    let is_on_line = |name: &String| line.name.as_ref() == Some(name);
    for link in &mut file.links {
        match link {
            LinkEntry::Hinge { a, b, at, .. } if is_on_line(a) || is_on_line(b) => carry(at),
            _ => link.change_ends(|_, end| match end {
                EndEntry::On(name, at) if is_on_line(name) => carry(at),
                _ => {}
            }),
        }
    }
}

/// The lines that have an end at `joint`, each with the index of that end.
pub fn ends_at(file: &SceneFile, joint: DVec2) -> impl Iterator<Item = (usize, usize)> {
    file.lines.iter().enumerate().filter_map(move |(place, line)| {
        let ends = ends_of(line);
        let gap = JOINT_GAP * ends[0].distance(ends[1]);
        Some((place, ends.iter().position(|end| end.distance(joint) <= gap)?))
    })
}

/// What a new line can be joined to: the ends of lines and paths, and the corners of boxes.
pub fn joints_in(file: &SceneFile) -> impl Iterator<Item = DVec2> {
    let boxes = file.parts.iter().filter(|part| matches!(part, PartEntry::Box(_)));
    let corners = boxes
        .flat_map(PartEntry::pieces)
        .map(|side| Decimals::resolving(side.length()).for_sums().round_both(side.ends[0]));
    let tips = file.parts.iter().filter_map(|part| match part {
        PartEntry::Path(path) => Some([path.points.first()?.0, path.points.last()?.0]),
        _ => None,
    });
    file.lines.iter().map(ends_of).chain(tips).flatten().chain(corners)
}

/// A line itself, or what the pieces of a shape are like.
pub fn line_of(file: &SceneFile, item: Item) -> Option<&LineEntry> {
    match item {
        Item::Line(place) => Some(&file.lines[place]),
        Item::Part(place) => file.parts[place].line(),
        _ => None,
    }
}

pub fn line_of_mut(file: &mut SceneFile, item: Item) -> Option<&mut LineEntry> {
    match item {
        Item::Line(place) => Some(&mut file.lines[place]),
        Item::Part(place) => file.parts[place].line_mut(),
        _ => None,
    }
}

/// A body can neither be tilted nor shaken.
pub fn make_body(line: &mut LineEntry, mass: f64) {
    (line.mass, line.tilt, line.shake) = (line.mass.or(Some(mass)), false, None);
}

pub fn is_body(file: &SceneFile, item: Item) -> bool {
    line_of(file, item).is_some_and(|line| line.mass.is_some())
}

/// The middle of a ball, a line or a shape, and the degrees that it is turned by.
pub fn stance_of(file: &SceneFile, item: Item) -> Option<(DVec2, f64)> {
    match item {
        Item::Ball(place) => Some((given(file.balls[place].pos), 0.0)),
        Item::Line(place) => {
            let (center, _, angle) = pose_of(&file.lines[place]);
            Some((center, angle))
        }
        Item::Part(place) if file.parts[place].line().is_some() => {
            let mut shape = file.parts[place].clone();
            let places = places_of(&shape).into_iter().map(|at| Region::around(at, 0.0));
            Some((places.reduce(Region::union)?.center(), shape.angle_mut().map_or(0.0, |it| *it)))
        }
        _ => None,
    }
}

/// Where an end of a link starts. `ball` gives the centre of the one with a name.
pub fn place_of_end(end: &EndEntry, ball: impl Fn(&str) -> Option<DVec2>) -> DVec2 {
    match end {
        EndEntry::Ball(name) => ball(name).unwrap_or_default(),
        EndEntry::Point(x, y) => DVec2::new(*x, *y),
        EndEntry::On(_, at) => at.0,
    }
}

/// Where the ends of a link start.
pub fn ends_of_link(file: &SceneFile, link: &LinkEntry) -> [DVec2; 2] {
    let ball = |name: &str| Some(stance_of(file, names::find(file, name)?)?.0);
    link.ends().map(|end| place_of_end(&end, ball))
}

/// From one of a link's `ends` over its pulleys to the other.
pub fn route_of(link: &LinkEntry, [from, to]: [DVec2; 2]) -> Vec<DVec2> {
    [from].into_iter().chain(link.pulleys().iter().map(|it| it.0)).chain([to]).collect()
}

/// Gives those of some lines that are joined end to end one pivot, so that they stay joined when
/// they turn. Lines that have a pivot keep it.
pub fn share_pivots(file: &mut SceneFile, mut lines: BTreeSet<usize>) {
    lines.retain(|&line| {
        let LineEntry { spin, tilt, pivot, mass, .. } = file.lines[line];
        (spin != 0.0 || tilt) && pivot.is_none() && mass.is_none()
    });
    while let Some(first) = lines.pop_first() {
        let others = chain_of(file, first).into_iter().filter_map(|item| match item {
            Item::Line(line) => lines.take(&line),
            _ => None,
        });
        let joined: Vec<_> = others.chain([first]).collect();
        let ends = joined.iter().flat_map(|&line| ends_of(&file.lines[line]));
        let bounds = ends.map(|end| Region::around(end, 0.0)).reduce(Region::union);
        if let Some(bounds) = bounds.filter(|_| joined.len() > 1) {
            let decimals = Decimals::resolving(bounds.size().max_element()).for_sums();
            let pivot = Some(Vector(decimals.round_both(bounds.center())));
            joined.into_iter().for_each(|line| file.lines[line].pivot = pivot);
        }
    }
}

/// A line and all that are joined to it, end to end.
pub fn chain_of(file: &SceneFile, line: usize) -> Items {
    let (mut chain, mut unexplored) = (Items::from([Item::Line(line)]), vec![line]);
    while let Some(line) = unexplored.pop() {
        let joined = ends_of(&file.lines[line]).into_iter().flat_map(|end| ends_at(file, end));
        unexplored.extend(joined.map(|it| it.0).filter(|&next| chain.insert(Item::Line(next))));
    }
    chain
}

/// Where the balls start that do not fit their rods and ropes as they are written.
pub fn fitted_places(file: &SceneFile) -> Vec<(u32, DVec2)> {
    let Ok(scene) = Scene::from_file(file.clone()) else { return Vec::new() };
    let links: Vec<_> = scene.model().links.iter().filter_map(|link| link.1.link()).collect();
    let rounded = |(ball, at): (u32, DVec2)| {
        (ball, Decimals::resolving(file.balls[ball as usize].radius).for_sums().round_both(at))
    };
    let ball = |place: u32| scene.model().balls[place as usize].1;
    fit_to_links(&links, ball).into_iter().map(rounded).collect()
}

/// The points that say where a part is.
pub fn places_of(part: &PartEntry) -> Vec<DVec2> {
    part.clone().places_mut().into_iter().map(|place| place.0).collect()
}

/// The corners of some lines in order, if they are joined end to end in one row or loop.
pub fn corners_of(lines: &[&LineEntry]) -> Option<Vec<DVec2>> {
    let mut left: Vec<_> = lines.iter().map(|line| ends_of(line)).collect();
    let mut corners = VecDeque::from(*left.first()?);
    left.remove(0);
    while !left.is_empty() {
        let tips = [corners[corners.len() - 1], corners[0]];
        let joint = |(place, ends): (usize, &[DVec2; 2])| {
            let meets = |&(tip, end): &(usize, usize)| {
                tips[tip].distance(ends[end]) <= JOINT_GAP * ends[0].distance(ends[1])
            };
            [(0, 0), (0, 1), (1, 1), (1, 0)]
                .into_iter()
                .find(meets)
                .map(|(tip, end)| (place, tip, ends[1 - end]))
        };
        let (place, tip, onward) = left.iter().enumerate().find_map(joint)?;
        left.remove(place);
        if tip == 0 { corners.push_back(onward) } else { corners.push_front(onward) }
    }
    Some(corners.into())
}

pub fn step_of(grid: &GridEntry) -> DVec2 {
    grid.step.map_or(DVec2::splat(2.0 * grid.ball.radius), |step| step.0)
}

/// From a grid's first ball to its last, before stagger and jitter.
pub fn span_of(grid: &GridEntry) -> DVec2 {
    step_of(grid) * DVec2::new(grid.columns - 1.0, grid.rows - 1.0)
}

pub fn round_angle(degrees: f64) -> f64 {
    Decimals::resolving(FINEST_ANGLE).round(degrees)
}

/// Puts the ends and the hinges that are on `items` where `new_place` says.
pub fn carry_ends(file: &mut SceneFile, items: &Items, new_place: impl Fn(DVec2) -> DVec2) {
    if file.links.is_empty() {
        return;
    }
    let moved: FxHashSet<_> =
        items.iter().filter_map(|&item| Some(name_of(file, item)?.to_owned())).collect();
    let balls: FxHashSet<_> = file.balls.iter().filter_map(|it| it.name.as_ref()).collect();
    for (place, link) in file.links.iter_mut().enumerate() {
        if let LinkEntry::Hinge { a, b, at, .. } = link {
            // An axle stays in the middle of its wheel.
            let is_on_wheel =
                [&*a, &*b].iter().any(|it| balls.contains(it) && !moved.contains(*it));
            let is_carried = (moved.contains(a) || moved.contains(b)) && !is_on_wheel;
            if is_carried || items.contains(&Item::Link(place)) {
                at.0 = new_place(at.0);
            }
            continue;
        }
        link.change_ends(|_, end| match end {
            EndEntry::On(name, at) if moved.contains(name) => at.0 = new_place(at.0),
            _ => {}
        });
    }
}

/// A turn about a point, followed by a shift.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    about: DVec2,
    degrees: f64,
    shift: DVec2,
    decimals: Decimals,
}

impl Motion {
    /// `decimals` are those of the pointer.
    pub fn shift(shift: DVec2, decimals: Decimals) -> Self {
        Self { about: DVec2::ZERO, degrees: 0.0, shift, decimals: decimals.for_sums() }
    }

    pub fn turn(about: DVec2, degrees: f64, decimals: Decimals) -> Self {
        Self { about, degrees, shift: DVec2::ZERO, decimals: decimals.for_turned() }
    }

    /// From one place and angle of a thing to another.
    pub fn between(from: (DVec2, f64), to: (DVec2, f64), decimals: Decimals) -> Self {
        Self { shift: to.0 - from.0, ..Self::turn(from.0, to.1 - from.1, decimals) }
    }

    /// Grids and the player move along, but stay upright.
    pub fn apply(self, file: &mut SceneFile, items: &Items) {
        if self.degrees == 0.0 && self.shift == DVec2::ZERO {
            return;
        }
        for &item in items {
            match item {
                Item::Ball(place) => self.move_ball(&mut file.balls[place], DVec2::ZERO),
                Item::Grid(place) => {
                    let grid = &mut file.grids[place];
                    let to_middle = span_of(grid) / 2.0;
                    self.move_ball(&mut grid.ball, to_middle);
                }
                Item::Ring(place) => self.move_ball(&mut file.rings[place].ball, DVec2::ZERO),
                Item::Line(place) => self.move_line(&mut file.lines[place]),
                Item::Link(place) => self.move_link(&mut file.links[place]),
                Item::Part(place) => self.move_part(&mut file.parts[place]),
                Item::Player => file.player.iter_mut().for_each(|it| self.move_place(&mut it.pos)),
            }
        }
        self.carry_links(file, items);
    }

    /// Moves the ends and the hinges that are on `items`.
    pub fn carry_links(self, file: &mut SceneFile, items: &Items) {
        carry_ends(file, items, |at| self.moved(at));
    }

    /// Moves what is fixed to the world.
    fn move_link(self, link: &mut LinkEntry) {
        link.change_ends(|_, end| {
            if let EndEntry::Point(x, y) = end {
                (*x, *y) = self.moved(DVec2::new(*x, *y)).into();
            }
        });
        link.pulleys_mut().into_iter().flatten().for_each(|at| at.0 = self.moved(at.0));
    }

    fn move_ball(self, ball: &mut BallEntry, to_middle: DVec2) {
        let pos = self.moved(given(ball.pos) + to_middle) - to_middle;
        ball.pos = Some(Vector(self.decimals.round_both(pos)));
        self.turn_vector(&mut ball.vel);
    }

    fn move_line(self, line: &mut LineEntry) {
        for place in [&mut line.from, &mut line.to, &mut line.center, &mut line.pivot] {
            self.move_place(place);
        }
        if line.center.is_some() && self.degrees != 0.0 {
            line.angle = Some(round_angle(line.angle.unwrap_or(0.0) + self.degrees));
        }
        let shake = line.shake.as_mut().map(|shake| &mut shake.amplitude);
        for vector in [Some(&mut line.vel), line.rail.as_mut(), shake].into_iter().flatten() {
            self.turn_vector(vector);
        }
    }

    fn move_part(self, part: &mut PartEntry) {
        part.places_mut().into_iter().for_each(|place| place.0 = self.moved(place.0));
        if let Some(angle) = part.angle_mut().filter(|_| self.degrees != 0.0) {
            *angle = round_angle(*angle + self.degrees);
        }
        part.line_mut().into_iter().for_each(|line| self.move_line(line));
        if let PartEntry::Emitter(emitter) = part {
            self.turn_vector(&mut emitter.ball.vel);
        }
    }

    fn move_place(self, place: &mut Option<Vector>) {
        *place = place.map(|Vector(at)| Vector(self.moved(at)));
    }

    fn turn_vector(self, Vector(vector): &mut Vector) {
        if self.degrees != 0.0 {
            *vector = self.decimals.round_both(self.rotation().rotate(*vector));
        }
    }

    fn moved(self, at: DVec2) -> DVec2 {
        self.decimals.round_both(self.about + self.rotation().rotate(at - self.about) + self.shift)
    }

    fn rotation(self) -> DVec2 {
        DVec2::from_angle(self.degrees.to_radians())
    }
}
