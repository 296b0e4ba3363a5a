//! Finds room for a ball that grows or comes new. Nothing is left overlapping, and nothing gets any
//! speed, so it can neither blow its neighbours apart nor be squeezed through a line.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use smallvec::SmallVec;

use crate::engine::Engine;
use crate::engine::collide::Found;
use crate::engine::handle::{BallHandle, LineHandle};
use crate::engine::measure::energy_of;
use crate::engine::objects::{Partner, Role};
use crate::math::{Rect, Vec2, direction};
use crate::model::BallModel;

/// A ball grows only as far as leaves it this share of its radius to move in. With none, it would
/// bounce without end.
const ELBOW_ROOM: f64 = 0.02;
/// Halvings in the search for the largest radius that there is room for.
const HALVINGS: usize = 7;
/// After so many pushes of one ball or another, there is taken to be no room.
const MOST_PUSHES: usize = 300;
const HASTY_PUSHES: usize = 8;
/// No push is longer than this share of a radius, or takes a centre nearer than that to a line. So
/// none can take it across.
const STRIDE: f64 = 0.25;
/// All pushes but the first go this share of a radius too far, or they would never come to an end.
const OVERSHOOT: f64 = 2e-3;
/// An overlap of this share of a radius is rounding.
const TOUCH: f64 = 1e-10;
/// A new ball tries so many places on each of so many circles round the one that it asks for.
const PLACES_ON_A_CIRCLE: u32 = 12;
const CIRCLES: u32 = 3;
/// Steps along the way to such a place, each as long as the distance to the nearest line.
const MOST_STEPS: usize = 32;

type Moves = SmallVec<[(BallHandle, Vec2); 4]>;

impl Engine {
    /// Gives a ball as much of a larger radius as there is room for, and moves it and its neighbours
    /// apart. What that does to the energy is booked as an edit. Returns whether it has got all.
    ///
    /// Finding that there is no room is costly. `in_haste` gives up soon, and settles for no less.
    pub fn grow(&mut self, slot: BallHandle, wanted: f64, in_haste: bool) -> bool {
        let (balls, awake) = (&self.objects.balls, &self.paths.awake);
        if !(self.broad.has_forgotten && self.locator.prepare(balls, awake, wanted)) {
            self.parts().0.file_forgotten_balls();
        }
        if self.is_alone(slot, wanted * (1.0 + ELBOW_ROOM)) {
            self.tune_ball(slot, |ball| ball.radius = wanted);
            return true;
        }
        let (old, pushes) =
            (self.objects.balls[slot].radius, if in_haste { HASTY_PUSHES } else { MOST_PUSHES });
        let moves_for = |radius: f64| Shuffle::moves(self, (slot, radius), pushes);
        let has_room = |radius: f64| moves_for(radius * (1.0 + ELBOW_ROOM));
        let (mut fits, mut too_large, mut roomy) = (wanted, wanted, has_room(wanted));
        if roomy.is_none() && !in_haste && has_room(old).is_some() {
            fits = old;
            for _ in 0..HALVINGS {
                let middle = (fits * too_large).sqrt();
                match has_room(middle) {
                    Some(moves) => (fits, roomy) = (middle, Some(moves)),
                    None => too_large = middle,
                }
            }
        }
        let Some(roomy) = roomy else { return false };
        let moves = if roomy.is_empty() { roomy } else { moves_for(fits).unwrap_or(roomy) };
        let all = moves.iter().copied().chain([(slot, self.objects.balls[slot].pos)]);
        if self.broad.has_forgotten && all.into_iter().all(|it| self.is_in_the_open(it, fits)) {
            moves.into_iter().for_each(|(ball, pos)| self.shift_in_gas(ball, pos));
            self.tune_ball(slot, |ball| ball.radius = fits);
            return fits == wanted;
        }
        let mut grown = BallModel { radius: fits, ..self.objects.ball_now(slot) };
        for (ball, pos) in moves {
            match ball == slot {
                true => grown.pos = pos,
                false => self.change_ball(ball, &BallModel { pos, ..self.objects.ball_now(ball) }),
            }
        }
        self.change_ball(slot, &grown);
        fits == wanted
    }

    /// A quick way to see that nothing is within `reach` of a ball's centre, as is mostly so.
    fn is_alone(&self, slot: BallHandle, reach: f64) -> bool {
        let (balls, pos) = (&self.objects.balls, self.objects.balls[slot].pos);
        let is_near = |them: &&BallHandle| {
            let apart = reach + balls[**them].radius;
            pos.distance_squared(balls[**them].pos) <= apart * apart
        };
        self.balls_around(square(pos, reach)).iter().filter(is_near).count() == 1
            && balls[slot].solid
            && self.broad.lines_in(square(pos, reach)).is_empty()
    }

    /// Whether a ball in free flight would be clear of all lines at `pos`, even with this `radius`.
    fn is_in_the_open(&self, (slot, pos): (BallHandle, Vec2), radius: f64) -> bool {
        let ball = &self.objects.balls[slot];
        ball.is_free() && self.broad.lines_in(square(pos, radius.max(ball.radius))).is_empty()
    }

    fn shift_in_gas(&mut self, slot: BallHandle, pos: Vec2) {
        let before = energy_of(&self.objects, slot);
        let from = std::mem::replace(&mut self.objects.balls[slot].pos, pos);
        self.locator.allow_for(from.distance(pos));
        self.books.ledger.edits += energy_of(&self.objects, slot) - before;
    }

    /// The solid balls that reach into `area`, and some others.
    fn balls_around(&self, area: Rect) -> Found<BallHandle> {
        if !self.broad.has_forgotten {
            return self.broad.balls_in(area);
        }
        let mut found = self.broad.still_balls_in(area);
        self.locator.query(area, &mut found);
        found
    }

    /// A place for a new ball that can be seen from `wanted`, where something of the radius `beside`
    /// may be.
    pub fn room_near(&mut self, wanted: Vec2, beside: f64, radius: f64) -> Option<Vec2> {
        self.parts().0.file_forgotten_balls();
        let step = 2.0 * radius * (1.0 + ELBOW_ROOM);
        let around = (0..CIRCLES * PLACES_ON_A_CIRCLE).map(|count| {
            let distance =
                beside.max(radius) + step * (0.5 + f64::from(count / PLACES_ON_A_CIRCLE));
            wanted
                + direction(TAU * f64::from(count) / f64::from(PLACES_ON_A_CIRCLE)).perp()
                    * distance
        });
        let is_free = |&pos: &Vec2| {
            let mut balls = self
                .broad
                .balls_in(square(pos, radius))
                .into_iter()
                .map(|it| &self.objects.balls[it]);
            self.clearance(pos, radius) >= radius * (1.0 - TOUCH)
                && balls
                    .all(|ball| ball.pos.distance(pos) >= (ball.radius + radius) * (1.0 - TOUCH))
        };
        [wanted]
            .into_iter()
            .chain(around)
            .filter(is_free)
            .find(|&pos| self.is_in_sight(wanted, pos))
    }

    /// The distance to the nearest line, or `reach` if that is less.
    fn clearance(&self, pos: Vec2, reach: f64) -> f64 {
        let lines =
            self.broad.lines_in(square(pos, reach)).into_iter().map(|it| &self.objects.lines[it]);
        lines.map(|line| line.nearest(&line.pose(0.0), pos).distance).fold(reach, f64::min)
    }

    fn is_in_sight(&self, from: Vec2, mut to: Vec2) -> bool {
        (0..MOST_STEPS).any(|_| {
            let (left, free) = (from.distance(to), self.clearance(to, from.distance(to)));
            to += (from - to).normalize_or_zero() * free.max(0.0);
            free >= left * (1.0 - ELBOW_ROOM)
        })
    }
}

fn square(centre: Vec2, reach: f64) -> Rect {
    Rect::spanning(centre, centre).grown(reach)
}

/// Pushes balls apart on paper, round one that has grown.
struct Shuffle<'a> {
    engine: &'a Engine,
    grower: (BallHandle, f64),
    moves: Moves,
    unsettled: VecDeque<BallHandle>,
    pushes: usize,
    most_pushes: usize,
}

impl<'a> Shuffle<'a> {
    /// Where balls have to go for the `grower` to have its radius, if they can.
    fn moves(engine: &'a Engine, grower: (BallHandle, f64), most_pushes: usize) -> Option<Moves> {
        let (moves, unsettled) = Default::default();
        let mut shuffle = Self { engine, grower, moves, unsettled, pushes: 0, most_pushes };
        shuffle.settle(grower.0)?;
        while let Some(ball) = shuffle.unsettled.pop_front() {
            shuffle.settle(ball)?;
        }
        Some(shuffle.moves)
    }

    fn pos(&self, slot: BallHandle) -> Vec2 {
        let moved = self.moves.iter().find(|it| it.0 == slot);
        moved.map_or(self.engine.objects.balls[slot].pos, |it| it.1)
    }

    fn radius(&self, slot: BallHandle) -> f64 {
        if slot == self.grower.0 { self.grower.1 } else { self.engine.objects.balls[slot].radius }
    }

    fn can_move(&self, slot: BallHandle) -> bool {
        let ball = &self.engine.objects.balls[slot];
        ball.role != Role::Fixed && ball.ties().is_empty() && ball.joints().is_empty()
    }

    /// Those that stop a ball, within `reach` of where it is now.
    fn lines_near(&self, slot: BallHandle, reach: f64) -> SmallVec<[LineHandle; 4]> {
        let objects = &self.engine.objects;
        let stops = |&line: &LineHandle| {
            objects.balls[slot].role != Role::Fixed
                && objects.can_meet_line(slot, line)
                && objects.blocks(&objects.contact(slot, Partner::Line(line), 0.0), 0.0)
        };
        self.engine
            .broad
            .lines_in(square(self.pos(slot), reach))
            .into_iter()
            .filter(stops)
            .collect()
    }

    /// Pushes one ball clear of all that it overlaps by more than it did. Grains always overlap.
    fn settle(&mut self, slot: BallHandle) -> Option<()> {
        let (objects, radius) = (&self.engine.objects, self.radius(slot));
        let was = &objects.balls[slot];
        for line in self.lines_near(slot, radius).into_iter().map(|it| &objects.lines[it]) {
            let [then, now] =
                [was.pos, self.pos(slot)].map(|pos| line.nearest(&line.pose(0.0), pos));
            let depth = radius - now.distance + (then.distance - was.radius).min(0.0);
            if depth > TOUCH * radius {
                self.push(slot, now.normal, depth)?;
            }
        }
        // How they are found must have no say in the outcome.
        let pos = self.pos(slot);
        let mut others = self.engine.balls_around(square(pos, radius));
        others.retain(|them| {
            (objects.balls[*them].pos - pos).abs().max_element()
                <= radius + objects.balls[*them].radius
        });
        others.extend(self.moves.iter().map(|it| it.0).chain([self.grower.0]));
        others.sort_unstable();
        others.dedup();
        for them in others.into_iter().filter(|&them| them != slot && was.solid) {
            let (other, way) = (&objects.balls[them], self.pos(slot) - self.pos(them));
            let before = was.pos.distance(other.pos) - was.radius - other.radius;
            let depth = radius + self.radius(them) - way.length() + before.min(0.0);
            let are_fixed = was.role == Role::Fixed && other.role == Role::Fixed;
            if depth <= TOUCH * radius
                || are_fixed
                || objects.passes_through(slot, Partner::Ball(them))
            {
                continue;
            }
            let [ours, theirs] =
                [slot, them].map(|it| f64::from(self.can_move(it)) / objects.balls[it].mass);
            let share = if theirs > 0.0 { ours / (ours + theirs) } else { 1.0 };
            for (ball, sign, share) in [(slot, 1.0, share), (them, -1.0, 1.0 - share)] {
                if share > 0.0 {
                    self.push(ball, way.normalize_or(Vec2::Y) * sign, depth * share)?;
                }
            }
        }
        Some(())
    }

    fn push(&mut self, slot: BallHandle, way: Vec2, length: f64) -> Option<()> {
        let objects = &self.engine.objects;
        let (size, from) = (objects.balls[slot].radius, self.pos(slot));
        let near =
            self.lines_near(slot, self.radius(slot)).into_iter().map(|it| &objects.lines[it]);
        let distance =
            |line: &crate::engine::Line, pos| line.nearest(&line.pose(0.0), pos).distance;
        let near: SmallVec<[_; 4]> = near.collect();
        // A ball that has grown a lot has further to go, and may take longer strides once it is off.
        let free = near.iter().map(|line| distance(line, from)).fold(self.radius(slot), f64::min);
        let extra = if self.pushes == 0 { 0.0 } else { OVERSHOOT * size };
        let to = from + way * (length + extra).min(STRIDE * free.max(size));
        self.pushes += 1;
        let is_crushed =
            near.iter().any(|line| distance(line, to) < (STRIDE * size).min(distance(line, from)));
        if is_crushed || !self.can_move(slot) || self.pushes > self.most_pushes {
            return None;
        }
        self.moves.retain(|it| it.0 != slot);
        self.moves.push((slot, to));
        if !self.unsettled.contains(&slot) {
            self.unsettled.push_back(slot);
        }
        Some(())
    }
}
