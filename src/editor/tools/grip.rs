//! The handles of a selection, and what dragging them or the selection itself does.

use glam::DVec2;

use super::frame::{Edge, FRAME_GAP};
use super::sketch::aim;
use super::{AIM_SECONDS, joint};
use crate::editor::geometry::{self, Motion, ends_of, given, places_of};
use crate::editor::outline::{Outline, bounds_at_start};
use crate::editor::selection::{Item, Items};
use crate::editor::snap::Snapper;
use crate::editor::stage::REACH;
use crate::editor::{groups, rest};
use crate::model::Course;
use crate::scene::{EndEntry, HoopEntry, LinkEntry, PartEntry, PolygonEntry, SceneFile, Vector};

/// How many points the pointer may miss a handle by.
const HANDLE_REACH: f64 = 9.0;
/// How many points above the selection the handle that turns it stands.
pub const TURN_HANDLE_RISE: f64 = 36.0;
/// In a larger selection the handles of its members would leave nothing to move it by.
const MOST_ITEMS_WITH_HANDLES: usize = 8;
/// The same for a path of more points.
const MOST_PLACES_WITH_HANDLES: usize = 40;
/// The same for a line that is shorter than this many points.
const SHORTEST_LINE_WITH_HANDLES: f64 = 24.0;
/// The same for the handle in the middle of a line or a rope.
const SHORTEST_LINE_TO_BEND: f64 = 60.0;
/// In degrees. A whole turn would be a circle of no end.
const GREATEST_ARC: f64 = 345.0;

/// Something to drag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    /// The selection, by a point `held` of it. In the starting scene that point is at `start`.
    Move {
        held: DVec2,
        start: DVec2,
        by_end: bool,
    },
    Turn {
        about: DVec2,
    },
    /// Of the box around the selection.
    Scale(Edge),
    Walls(Edge),
    LineEnd {
        line: usize,
        end: usize,
    },
    /// The middle of a line, which makes an arc of it.
    Bend {
        line: usize,
    },
    /// That of a line or a shape, and of all that are selected and share it.
    Pivot {
        item: Item,
    },
    /// A pulley of a rope, or the middle of the stretch before it, where a new one is made.
    Pulley {
        link: usize,
        pulley: usize,
        is_new: bool,
    },
    /// A hinge, or an end of a link that is not at the centre of a ball.
    Anchor {
        link: usize,
        end: usize,
    },
    Velocity {
        ball: usize,
    },
    /// One of the points that say where a part is.
    Place {
        part: usize,
        place: usize,
    },
    /// The middle of a portal's entry, or of its exit.
    Opening {
        part: usize,
        is_exit: bool,
    },
    /// The tip of an emitter's velocity, or the rim of a round shape.
    Reach {
        part: usize,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Handle {
    pub at: DVec2,
    pub grip: Grip,
}

/// A drag, from the press to where the pointer is now.
#[derive(Clone, Copy)]
pub struct Pull {
    pub from: DVec2,
    pub to: DVec2,
    pub snapper: Snapper,
    /// Whether the end of a line leaves behind those that are joined to it.
    pub alone: bool,
}

pub fn handles(file: &SceneFile, items: &Items, point: f64) -> Vec<Handle> {
    let mut handles = Vec::new();
    if items.iter().all(|&it| matches!(it, Item::Link(_)) || groups::group_of(file, it).is_some())
        && items.len() > 1
    {
        // Groups are handled as wholes.
        handles.extend(items.iter().find_map(|&item| pivot_handle(file, item)));
    } else if items.len() <= MOST_ITEMS_WITH_HANDLES {
        handles.extend(items.iter().flat_map(|&item| handles_of(file, item, point)));
    }
    if let Some(&item) = items.first().filter(|_| items.len() == 1) {
        handles.extend(middle_handles(file, item, point));
    }
    let can_turn = items.len() > 1
        || match items.first() {
            Some(&Item::Part(at)) => {
                !matches!(file.parts[at], PartEntry::Label(_) | PartEntry::Emitter(_))
            }
            first => matches!(first, Some(Item::Line(_))),
        };
    // Any other single thing is sized by handles of its own.
    let can_scale = items.len() > 1
        || match items.first() {
            Some(&Item::Part(at)) => {
                matches!(file.parts[at], PartEntry::Path(_) | PartEntry::Box(_))
            }
            first => matches!(first, Some(Item::Grid(_) | Item::Ring(_))),
        };
    let bounds = (can_turn || can_scale).then(|| bounds_at_start(file, |it| items.contains(&it)));
    let Some(bounds) = bounds.flatten() else { return handles };
    if can_turn {
        let about = bounds.center();
        let at = about.with_y(bounds.max.y + TURN_HANDLE_RISE * point);
        handles.push(Handle { at, grip: Grip::Turn { about } });
    }
    let edges = Edge::all_of(bounds, point).filter(|_| can_scale);
    handles
        .extend(edges.map(|it| Handle { at: it.place(FRAME_GAP * point), grip: Grip::Scale(it) }));
    handles
}

fn pivot_handle(file: &SceneFile, item: Item) -> Option<Handle> {
    Some(Handle { at: geometry::line_of(file, item)?.pivot?.0, grip: Grip::Pivot { item } })
}

/// Only what is selected by itself has these, as a thing is often moved by its middle.
fn middle_handles(file: &SceneFile, item: Item, point: f64) -> Vec<Handle> {
    let handle = |course: Course, grip| {
        (course.length() >= SHORTEST_LINE_TO_BEND * point)
            .then(|| Handle { at: course.middle(), grip })
    };
    match item {
        Item::Line(line) => {
            let bend = file.lines[line].course().and_then(|it| handle(it, Grip::Bend { line }));
            bend.into_iter().collect()
        }
        Item::Link(link) if matches!(file.links[link], LinkEntry::Rope { .. }) => {
            let route = route_of_rope(file, link);
            let stretches = route.windows(2).map(|two| Course::straight([two[0], two[1]]));
            let new = |(pulley, it)| handle(it, Grip::Pulley { link, pulley, is_new: true });
            stretches.enumerate().filter_map(new).collect()
        }
        _ => Vec::new(),
    }
}

pub fn handles_of(file: &SceneFile, item: Item, point: f64) -> Vec<Handle> {
    let handle = |at, grip| Handle { at, grip };
    let pivot = pivot_handle(file, item);
    match item {
        Item::Ball(ball) if file.balls[ball].vel.0 != DVec2::ZERO => {
            let tip = given(file.balls[ball].pos) + file.balls[ball].vel.0 * AIM_SECONDS;
            vec![handle(tip, Grip::Velocity { ball })]
        }
        Item::Line(line) => {
            let ends = ends_of(&file.lines[line]);
            let is_long = ends[0].distance(ends[1]) >= SHORTEST_LINE_WITH_HANDLES * point;
            let ends = [0, 1].map(|end| handle(ends[end], Grip::LineEnd { line, end }));
            ends.into_iter().filter(|_| is_long).chain(pivot).collect()
        }
        Item::Link(link) => {
            let entry = &file.links[link];
            let count = if matches!(entry, LinkEntry::Hinge { .. }) { 1 } else { 2 };
            let ends = entry.ends().into_iter().take(count).enumerate();
            let anchors = ends.filter_map(|(end, entry)| match entry {
                EndEntry::Point(x, y) => Some(handle(DVec2::new(x, y), Grip::Anchor { link, end })),
                EndEntry::On(_, at) => Some(handle(at.0, Grip::Anchor { link, end })),
                EndEntry::Ball(_) => None,
            });
            let pulleys = entry.pulleys().iter().enumerate();
            let pulleys = pulleys
                .map(|(pulley, at)| handle(at.0, Grip::Pulley { link, pulley, is_new: false }));
            anchors.chain(pulleys).collect()
        }
        Item::Part(part) => {
            part_handles(&file.parts[part], part).into_iter().chain(pivot).collect()
        }
        _ => Vec::new(),
    }
}

fn part_handles(entry: &PartEntry, part: usize) -> Vec<Handle> {
    let places = places_of(entry);
    let reach = |way: DVec2| vec![Handle { at: places[0] + way, grip: Grip::Reach { part } }];
    let each =
        (0..).zip(&places).map(|(place, &at)| Handle { at, grip: Grip::Place { part, place } });
    match *entry {
        PartEntry::Emitter(ref it) if it.ball.vel.0 != DVec2::ZERO => {
            reach(it.ball.vel.0 * AIM_SECONDS)
        }
        PartEntry::Polygon(PolygonEntry { radius, angle, .. })
        | PartEntry::Hoop(HoopEntry { radius, angle, .. }) => {
            reach(DVec2::from_angle(angle.to_radians()) * radius)
        }
        PartEntry::Portal(_) => {
            let middles = [false, true].into_iter().zip(places.chunks(2));
            let middles = middles.map(|(is_exit, ends)| Handle {
                at: ends[0].midpoint(ends[1]),
                grip: Grip::Opening { part, is_exit },
            });
            each.chain(middles).collect()
        }
        _ if (2..=MOST_PLACES_WITH_HANDLES).contains(&places.len()) => each.collect(),
        _ => Vec::new(),
    }
}

pub fn handle_at(handles: Vec<Handle>, at: DVec2, point: f64) -> Option<Handle> {
    let near = handles.into_iter().filter(|it| it.at.distance(at) <= HANDLE_REACH * point);
    near.min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)))
}

impl Grip {
    /// Takes hold of the selection by `item`, which was pressed `at` a place on its `outline`.
    pub fn moving(
        file: &SceneFile,
        items: &Items,
        item: Item,
        outline: Outline,
        at: DVec2,
    ) -> Self {
        let start = match item {
            Item::Ball(place) => given(file.balls[place].pos),
            Item::Grid(place) => given(file.grids[place].ball.pos),
            Item::Ring(place) => given(file.rings[place].ball.pos),
            Item::Player => given(file.player.as_ref().and_then(|player| player.pos)),
            Item::Line(place) => {
                let [first, second] = ends_of(&file.lines[place]);
                if first.distance(at) <= second.distance(at) { first } else { second }
            }
            Item::Link(_) => at,
            Item::Part(place) => places_of(&file.parts[place])[0],
        };
        // A single thing that has flown off is brought along, and starts from where it is put.
        let is_carried = items.len() == 1 && matches!(item, Item::Ball(_) | Item::Player);
        let held = if is_carried { outline.center() } else { start };
        Self::Move { held, start, by_end: matches!(item, Item::Line(_)) }
    }

    /// The name of its step in the history.
    pub fn name(self) -> &'static str {
        match self {
            Self::Move { .. } => "moving",
            Self::Turn { .. } => "turning",
            Self::Scale(_) => "scaling",
            Self::Walls(_) => "moving a wall",
            Self::LineEnd { .. }
            | Self::Anchor { .. }
            | Self::Place { .. }
            | Self::Opening { .. } => "moving an end",
            Self::Bend { .. } => "bending a line",
            Self::Pivot { .. } => "moving a pivot",
            Self::Pulley { .. } => "moving a pulley",
            Self::Velocity { .. } | Self::Reach { .. } => "aiming",
        }
    }

    /// Changes `file`, which is the scene as it was at the press.
    pub fn apply(self, file: &mut SceneFile, items: &Items, pull: Pull) {
        let Pull { to, snapper, .. } = pull;
        match self {
            Self::Move { held, start, by_end } => {
                let wanted = held + to - pull.from;
                let targets = ends_but(file, |line| !by_end || items.contains(&Item::Line(line)));
                let end = snapper.end_near(wanted, targets);
                let shift = match end {
                    Some(end) => end - start,
                    None if snapper.to.grid || held != start => {
                        snapper.place(wanted, None, std::iter::empty()) - start
                    }
                    None => snapper.decimals().round_both(wanted - start),
                };
                Motion::shift(shift, snapper.decimals()).apply(file, items);
                if let Some(&item) = items.first().filter(|_| items.len() == 1 && end.is_none()) {
                    rest::settle(file, item, snapper);
                }
            }
            Self::Turn { about } => {
                let turned = (pull.from - about).angle_to(to - about).to_degrees();
                // A single line snaps to round slopes, and several by round turns.
                let own = match items.first() {
                    Some(&Item::Line(line)) if items.len() == 1 => {
                        geometry::pose_of(&file.lines[line]).2
                    }
                    _ => 0.0,
                };
                let degrees = snapper.angle(own + turned) - own;
                Motion::turn(about, degrees, snapper.decimals()).apply(file, items);
            }
            Self::Scale(edge) => edge.scale(file, items, to - pull.from, snapper.decimals()),
            Self::Walls(edge) => edge.move_walls(file, to, snapper),
            Self::LineEnd { line, end } => {
                let ends = ends_of(&file.lines[line]);
                let mut joint = vec![(line, end)];
                if !pull.alone {
                    joint = geometry::ends_at(file, ends[end]).collect();
                }
                let targets = ends_but(file, |line| joint.iter().any(|it| it.0 == line));
                let place = snapper.place(to, Some(ends[1 - end]), targets);
                for (line, end) in joint {
                    geometry::move_end_with_its_links(file, line, end, place);
                }
            }
            Self::Bend { line } => {
                file.lines[line].arc = arc_towards(ends_of(&file.lines[line]), to, snapper)
            }
            Self::Pivot { item } => {
                let middle = geometry::stance_of(file, item).map(|stance| stance.0);
                let place = snapper.place(to, None, geometry::joints_in(file).chain(middle));
                let old = geometry::line_of(file, item).and_then(|line| line.pivot);
                for &item in items {
                    let line = geometry::line_of_mut(file, item).filter(|line| line.pivot == old);
                    line.into_iter().for_each(|line| line.pivot = Some(Vector(place)));
                }
            }
            Self::Anchor { link, end } => joint::move_end(file, link, end, to, snapper),
            Self::Pulley { link, pulley, is_new } => {
                let place = snapper.place(to, None, geometry::joints_in(file));
                move_pulley(file, link, (pulley, is_new), place, snapper.point);
            }
            Self::Place { part, place } => {
                let at = snapper.place(to, None, ends_but(file, |_| false));
                *file.parts[part].places_mut()[place] = Vector(at);
            }
            Self::Opening { part, is_exit } => {
                let shift = snapper.decimals().round_both(to - pull.from);
                for end in
                    file.parts[part].places_mut().into_iter().skip(2 * usize::from(is_exit)).take(2)
                {
                    end.0 = snapper.decimals().for_sums().round_both(end.0 + shift);
                }
            }
            Self::Reach { part } => {
                let middle = places_of(&file.parts[part])[0];
                match &mut file.parts[part] {
                    PartEntry::Emitter(it) => it.ball.vel = Vector(aim(middle, to, snapper)),
                    PartEntry::Polygon(PolygonEntry { radius, angle, .. })
                    | PartEntry::Hoop(HoopEntry { radius, angle, .. }) => {
                        *radius = snapper.decimals().round(middle.distance(to));
                        *angle = snapper.angle((to - middle).to_angle().to_degrees());
                    }
                    _ => {}
                }
            }
            Self::Velocity { ball } => {
                let ball = &mut file.balls[ball];
                ball.vel = Vector(aim(given(ball.pos), to, snapper));
            }
        }
    }
}

/// The degrees of the arc between two `ends` whose middle is as far out as the `pointer`.
fn arc_towards([from, to]: [DVec2; 2], pointer: DVec2, snapper: Snapper) -> f64 {
    let to_the_right = (pointer - from).perp_dot((to - from).normalize_or_zero());
    if snapper.to.ends && to_the_right.abs() <= REACH * snapper.point {
        return 0.0;
    }
    let course = Course { ends: [from, to], bulge: 2.0 * to_the_right / from.distance(to) };
    snapper.angle(course.turn().to_degrees()).clamp(-GREATEST_ARC, GREATEST_ARC)
}

fn route_of_rope(file: &SceneFile, link: usize) -> Vec<DVec2> {
    geometry::route_of(&file.links[link], geometry::ends_of_link(file, &file.links[link]))
}

/// A pulley that is put where the rope would run without it is taken away.
fn move_pulley(
    file: &mut SceneFile,
    link: usize,
    (pulley, is_new): (usize, bool),
    to: DVec2,
    point: f64,
) {
    let route = route_of_rope(file, link);
    let shortcut = Outline::stroke([route[pulley], route[pulley + 2 - usize::from(is_new)]], 0.0);
    let place = (shortcut.gap_to(to) > REACH * point).then_some(Vector(to));
    if let LinkEntry::Rope { over, length, .. } = &mut file.links[link] {
        // With another number of pulleys, the old length would hardly fit.
        length.take_if(|_| place.is_some() == is_new);
        over.splice(pulley..pulley + usize::from(!is_new), place);
    }
}

fn ends_but(file: &SceneFile, left_out: impl Fn(usize) -> bool) -> impl Iterator<Item = DVec2> {
    let lines = file.lines.iter().enumerate();
    lines.filter(move |(place, _)| !left_out(*place)).flat_map(|(_, line)| ends_of(line))
}
