//! When a body will next touch something, or a rope or a limit will next take hold.

use super::View;
use super::event::Happening;
use super::forecast::Scope;
use super::meeting::Next;
use super::restraints::HullPair;
use super::search::{Depth, Finding};
use crate::engine::handle::{BallHandle, LineHandle};
use crate::engine::objects::{
    Between, Finder, Gauge, Holder, NEAR_END, Partner, Restraint, Role, Stance,
};
use crate::engine::tolerance::{
    GRAIN_GIVE, GRAZE, JOINT_STEP, LEAST_BLOW, MOST_SEARCH_STEPS, REST_HEIGHT, ROUNDING,
    SKIM_DEPTH, SKIN,
};
use crate::math::{Rect, Vec2};

/// Radians that a piled body may turn in a slice, for the contacts that the pile has found to hold.
const SLOW_TURN: f64 = 0.2;

/// What a search has to do about one gap.
enum Advice {
    Act,
    Wait(f64),
}

/// How deep a gap may get.
#[derive(Clone, Copy)]
struct Leeway {
    size: f64,
    /// For one that is held, or only grazes.
    at_rest: f64,
    /// Whether that holds for any.
    is_soft: bool,
}

impl View<'_> {
    pub fn meet_with_joints(self, slot: BallHandle, now: f64, next: &mut Next) {
        let (objects, ball) = (self.objects, &self.objects.balls[slot]);
        for stop in
            self.joints_of(slot, |_| true).filter(|it| it.is_one_way() && ball.role == Role::Exact)
        {
            let other = stop.holders.into_iter().filter_map(Holder::slot).find(|&it| it != slot);
            let is_held = objects.grip_of(slot, &stop, Vec2::ZERO).is_some_and(|it| it.is_held);
            if !is_held {
                next.offer(self.search_stop(&stop, now, next.time), Happening::Touch(other));
            }
        }
    }

    fn search_stop(self, stop: &Restraint, now: f64, limit: f64) -> Finding {
        let sunk = (-stop.gauge.read(&self.objects.stances(stop.holders, now)).gap).max(0.0);
        let leeway =
            Leeway { size: stop.size, at_rest: sunk + REST_HEIGHT * stop.size, is_soft: false };
        self.follow(now, limit, |time| {
            self.advise(
                &stop.gauge,
                &self.objects.stances(stop.holders, time),
                leeway,
                false,
                limit - time,
            )
        })
    }

    fn follow(self, now: f64, limit: f64, mut advise: impl FnMut(f64) -> Advice) -> Finding {
        let mut time = now;
        for _ in 0..MOST_SEARCH_STEPS {
            self.budget.spend(1);
            match advise(time) {
                Advice::Wait(seconds) if seconds >= limit - time => return Finding::Never,
                Advice::Wait(seconds) if time + seconds > time => time += seconds,
                _ => return Finding::At(time),
            }
        }
        Finding::NotBefore(time)
    }

    fn advise(
        self,
        gauge: &Gauge,
        stances: &[Stance; 2],
        leeway: Leeway,
        is_held: bool,
        left: f64,
    ) -> Advice {
        let (reading, Leeway { size, at_rest, is_soft }) = (gauge.read(stances), leeway);
        let (rate, point) = (reading.rate(stances), reading.points[0]);
        let sliding = stances[0].vel_of(point).distance(stances[1].vel_of(point));
        let least_blow = GRAZE * sliding + LEAST_BLOW * size / self.objects.clock.tick_seconds;
        let noise = SKIN * size
            + ROUNDING * (point.abs().element_sum() + reading.points[1].abs().element_sum());
        let rests = is_soft || is_held;
        if rate < 0.0
            && (reading.gap + at_rest <= SKIM_DEPTH * size
                || (!rests && reading.gap <= noise && rate < -least_blow))
        {
            return Advice::Act;
        }
        let room = match reading.gap {
            gap if rests || (gap <= REST_HEIGHT * size && rate.abs() <= least_blow) => {
                (gap + at_rest).max(SKIM_DEPTH * size)
            }
            gap => gap.max(noise),
        };
        Advice::Wait(gauge.safe_time(&reading, stances, room, rate, left))
    }

    pub fn meet_with_body(self, slot: BallHandle, now: f64, scope: Scope, next: &mut Next) {
        let (objects, body) = (self.objects, &self.objects.balls[slot]);
        // The pile has then seen to all but the exact sleepers, who look out for nothing.
        let is_planned =
            scope == Scope::Obstacles && (body.spin * objects.clock.span).abs() < SLOW_TURN;
        let is_sleeper =
            |it: BallHandle| objects.balls[it].asleep && objects.balls[it].role == Role::Exact;
        if is_planned && !objects.laws.sleep {
            return;
        }
        // At the start of a slice, each pair is left to the first that is exact.
        let is_theirs = |them: BallHandle| {
            let ball = &objects.balls[them];
            scope == Scope::Bonds && them < slot && ball.role == Role::Exact && !ball.asleep
        };
        let is_wanted = |them: BallHandle| !is_theirs(them) && (!is_planned || is_sleeper(them));
        for line in self.hulls_of(slot) {
            let area = objects.sweep_of_hull(line).grown(REST_HEIGHT * body.radius);
            for other in self.hulls_near(slot, line, area, is_wanted) {
                let them = objects.lines[other].body();
                if !is_planned || them.is_some() {
                    let pair = [line.min(other), line.max(other)];
                    next.offer(self.search_hulls(pair, now, next.time), Happening::Touch(them));
                }
            }
            let balls = if is_planned {
                self.broad.still_balls_in(area)
            } else {
                self.broad.balls_in(area)
            };
            for ball in balls.into_iter().filter(|&it| !is_planned || is_sleeper(it)) {
                let mut theirs = Next::before(next.time);
                let pieces =
                    objects.pieces_of_hull(line).filter(|&it| objects.can_meet_line(ball, it));
                pieces.for_each(|piece| self.meet_piece(slot, ball, piece, now, &mut theirs));
                match theirs.what {
                    Some(Happening::LookAgain) => {
                        next.offer(Finding::NotBefore(theirs.time), Happening::LookAgain)
                    }
                    Some(Happening::Clear(_)) | None => {}
                    Some(_) => next.offer(Finding::At(theirs.time), Happening::Touch(Some(ball))),
                }
            }
        }
    }

    /// A fixed ball has no supports to say that a body rests on it.
    fn meet_piece(
        self,
        body: BallHandle,
        ball: BallHandle,
        piece: LineHandle,
        now: f64,
        next: &mut Next,
    ) {
        let (body, partner) = (&self.objects.balls[body], Partner::Line(piece));
        let is_held = || {
            body.grips().iter().any(|it| it.between == Between::Ball(ball, partner) && it.is_held)
        };
        let depth = match self.objects.balls[ball].role {
            Role::Fixed if body.role == Role::Grain => GRAIN_GIVE,
            Role::Fixed if is_held() => REST_HEIGHT,
            _ => return self.meet_line(ball, piece, now, next),
        };
        let contact = self.objects.contact(ball, partner, now);
        let depth = depth * contact.size + (-contact.gap).max(0.0);
        next.offer(self.search(contact, Depth::exactly(depth), now, next.time), Happening::Sinking);
    }

    /// As with a ball, each step goes only as far as is sure to be safe.
    fn search_hulls(self, pair: HullPair, now: f64, limit: f64) -> Finding {
        let objects = self.objects;
        let bodies = pair.map(|it| objects.lines[it].body());
        let is_soft = bodies.iter().flatten().all(|&it| objects.balls[it].role == Role::Grain);
        let grips = bodies.iter().flatten().take(1).flat_map(|&it| objects.balls[it].grips());
        let held = grips.filter(|it| it.between == Between::Lines(pair) && it.is_held);
        let (mut known, mut sunk) = (None, None);
        self.follow(now, limit, |time| {
            let hulls = [&objects.hull(pair[0], time), &objects.hull(pair[1], time)];
            let (size, left) = (self.size_of(pair), limit - time);
            let speed = self.top_speed(pair, hulls, left);
            if speed * left < size * if is_soft { GRAIN_GIVE } else { 0.0 } || speed == 0.0 {
                return Advice::Wait(left);
            }
            let leaning = known.get_or_insert_with(|| self.leaning(pair, hulls, time));
            let mut finder = Finder::new(leaning, speed * left + REST_HEIGHT * size);
            finder.with_guards = true;
            let is_sure = self.find_features(pair, hulls, time, &mut finder);
            let features = &finder.found;
            let nearest =
                features.iter().filter(|it| it.is_real).min_by(|a, b| a.gap.total_cmp(&b.gap));
            let sunk = *sunk.get_or_insert(nearest.map_or(0.0, |it| (-it.gap).max(0.0)));
            let leeway = Leeway {
                size,
                at_rest: sunk + size * if is_soft { GRAIN_GIVE } else { REST_HEIGHT },
                is_soft,
            };
            let mut wait = if is_sure { left } else { 0.5 * NEAR_END * size / speed };
            for feature in features {
                let stances = if feature.is_flipped {
                    [hulls[1].stance, hulls[0].stance]
                } else {
                    [hulls[0].stance, hulls[1].stance]
                };
                let is_held = held.clone().any(|it| it.number == feature.number);
                wait = wait.min(match feature.is_real {
                    true => match self.advise(&feature.gauge, &stances, leeway, is_held, left) {
                        Advice::Act => return Advice::Act,
                        Advice::Wait(seconds) => seconds,
                    },
                    false => {
                        let reading = feature.gauge.read(&stances);
                        let room = reading.gap.max(JOINT_STEP * size);
                        feature.gauge.safe_time(
                            &reading,
                            &stances,
                            room,
                            reading.rate(&stances),
                            left,
                        )
                    }
                });
            }
            if wait >= left {
                return Advice::Wait(wait);
            }
            let near =
                features.iter().filter(|it| it.is_real && it.gap + wait * speed < NEAR_END * size);
            let near = near.map(|it| (it.number, it.normal)).collect();
            drop(finder);
            leaning.known = near;
            Advice::Wait(wait)
        })
    }

    /// The bodies that may be in an area.
    pub fn bodies_in(self, area: Rect) -> impl Iterator<Item = BallHandle> {
        let lines =
            self.objects.has_machines.then(|| self.broad.lines_in(area)).into_iter().flatten();
        lines.filter_map(move |it| self.objects.body_of(Partner::Line(it)))
    }
}
