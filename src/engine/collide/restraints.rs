//! All that restrains a body, or a ball in a machine: what it touches, and its joints.

use smallvec::SmallVec;

use super::View;
use crate::engine::handle::{BallHandle, Handle, LineHandle};
use crate::engine::objects::{
    Between, Contact, Feature, Finder, Grip, Holder, Hull, Leaning, Partner, Restraint, Role,
    STANDS,
};
use crate::engine::tolerance::{JOINT_STEP, LEAST_BLOW, OVERHANG};
use crate::math::{Rect, Vec2};
use crate::model::Fill;

/// Sizes by which two things that have just met are taken back, to see where they came from.
const LOOK_BACK: f64 = 1e-6;
/// Sizes beyond which two lines are nothing to each other. It is more than any margin and a seal.
const CLEAR: f64 = 0.35;

/// How far apart two things may be and still be listed.
#[derive(Clone, Copy)]
pub struct Margin {
    /// In their smaller size.
    pub sizes: f64,
    /// And what they may close in so long.
    pub seconds: f64,
}

/// Two hulls, by their lines. The lower comes first, and at least one is a body's.
pub type HullPair = [LineHandle; 2];

impl<'a> View<'a> {
    /// The restraints of a slot's joints, but for those with other slots that are not `wanted`.
    pub fn joints_of(
        self,
        slot: BallHandle,
        wanted: impl Fn(BallHandle) -> bool,
    ) -> impl Iterator<Item = Restraint> {
        let all = self.objects.balls[slot]
            .joints()
            .iter()
            .flat_map(move |&it| self.objects.restraints_of_joint(it));
        all.filter(move |it| {
            it.holders.contains(&Holder::Slot(slot))
                && it
                    .holders
                    .into_iter()
                    .filter_map(Holder::slot)
                    .all(|them| them == slot || wanted(them))
        })
    }

    /// Lists its contacts in the same way. Those of a ball include its plain rods and ropes.
    pub fn contacts_of(
        self,
        slot: BallHandle,
        time: f64,
        margin: Margin,
        wanted: impl Fn(BallHandle) -> bool,
        mut list: impl FnMut(Restraint),
    ) {
        let objects = self.objects;
        if objects.balls[slot].body().is_none() {
            let partners = self.surroundings(slot, margin.sizes, time);
            let partners = partners.filter(|&it| objects.slot_of_partner(it).is_none_or(&wanted));
            let near = partners.map(|it| objects.contact(slot, it, time));
            let near =
                near.filter(|it| self.is_near(it, time, margin) || objects.is_rod(it.partner));
            return near.for_each(|it| list(objects.restraint_of(&it, time)));
        }
        for line in self.hulls_of(slot) {
            let area = self.area_of(line, time, margin);
            let mut own = None;
            for other in self.hulls_near(slot, line, area, &wanted) {
                let hulls = [
                    &*own.get_or_insert_with(|| objects.hull(line, time)),
                    &objects.hull(other, time),
                ];
                let (pair, hulls) = if line < other {
                    ([line, other], hulls)
                } else {
                    ([other, line], [hulls[1], hulls[0]])
                };
                self.features_within(pair, hulls, time, margin, |feature, size| {
                    list(objects.restraint_at(pair, feature, size))
                });
            }
            self.balls_on_hull(line, area, time, margin, &wanted, &mut list);
        }
    }

    fn is_near(self, contact: &Contact, time: f64, margin: Margin) -> bool {
        contact.gap <= margin.sizes * contact.size + margin.seconds * contact.vel.length()
            && self.objects.blocks(contact, time)
            && !self.objects.is_beneath_support(contact.ball, contact.partner, time)
            && !(margin.seconds > 0.0 && self.is_twin(contact, time))
    }

    /// Lists the contacts of a body's hull with the `wanted` balls in its area.
    pub fn balls_on_hull(
        self,
        hull: LineHandle,
        area: Rect,
        time: f64,
        margin: Margin,
        wanted: impl Fn(BallHandle) -> bool,
        mut list: impl FnMut(Restraint),
    ) {
        let objects = self.objects;
        for &ball in self.broad.balls_at(area, time).iter().filter(|&&it| wanted(it)) {
            let pieces = objects.pieces_of_hull(hull).filter(|&it| objects.can_meet_line(ball, it));
            let contacts = pieces.map(|it| objects.contact(ball, Partner::Line(it), time));
            let near = contacts.filter(|it| self.is_near(it, time, margin));
            near.for_each(|it| list(objects.restraint_of(&it, time)));
        }
    }

    /// Lists where two hulls are within a `margin` of touching, with the size that it goes by.
    pub fn features_within(
        self,
        pair: HullPair,
        hulls: [&Hull; 2],
        time: f64,
        margin: Margin,
        mut list: impl FnMut(&Feature, f64),
    ) {
        let leaning = self.leaning(pair, hulls, time);
        let gap = margin.sizes * leaning.size + margin.seconds * self.top_speed(pair, hulls, 0.0);
        let mut finder = Finder::new(&leaning, gap);
        self.find_features(pair, hulls, time, &mut finder);
        finder.found.iter().for_each(|feature| list(feature, leaning.size));
    }

    /// Whether the next or the last piece of a shape has this very contact, or one that makes it
    /// needless.
    pub fn is_twin(self, contact: &Contact, time: f64) -> bool {
        let Partner::Line(index) = contact.partner else { return false };
        let (line, pos) =
            (&self.objects.lines[index], self.objects.balls[contact.ball].pos_at(time));
        if !line.model.smooth_ends.contains(&true) {
            return false;
        }
        // A point right on the seam goes to the piece before it.
        let (tips, slack) =
            (line.tips(&line.pose(time)), self.objects.noise(contact.ball, contact.partner).length);
        let tip =
            usize::from(tips[1].pos.distance_squared(pos) < tips[0].pos.distance_squared(pos));
        tips[tip].is_smooth && tips[tip].lead_of(pos) > if tip == 0 { -slack } else { 4.0 * slack }
    }

    /// Where to look for what is within a `margin` of a hull.
    pub fn area_of(self, hull: LineHandle, time: f64, margin: Margin) -> Rect {
        let objects = self.objects;
        let size = objects.lines[hull].body().map_or(0.0, |slot| objects.balls[slot].radius);
        if margin.seconds > 0.0 {
            return objects.sweep_of_hull(hull).grown(margin.sizes * size);
        }
        let pieces = objects.pieces_of_hull(hull).map(|it| &objects.lines[it]);
        let bounds = pieces.map(|it| it.course(&it.pose(time)).bounds()).reduce(Rect::union);
        bounds
            .unwrap_or_default()
            .grown(objects.lines[hull].model.half_thickness + margin.sizes * size)
    }

    pub fn hulls_of(self, slot: BallHandle) -> impl Iterator<Item = LineHandle> {
        self.objects.pieces_of_body(slot).filter(move |&it| self.objects.hull_line(it) == it)
    }

    /// The hulls in an area that one `hull` of a body can touch, but for those of other bodies that
    /// are not `wanted`.
    pub fn hulls_near(
        self,
        slot: BallHandle,
        hull: LineHandle,
        area: Rect,
        wanted: impl Fn(BallHandle) -> bool,
    ) -> SmallVec<[LineHandle; 16]> {
        let (objects, mut hulls) = (self.objects, SmallVec::<[LineHandle; 16]>::new());
        let is_wanted =
            |line: LineHandle| objects.lines[line].body().is_none_or(|it| it != slot && wanted(it));
        // Of a line that lies askew, its area says little.
        let is_lone_line = objects.lines[hull].model.fill != Fill::Polygon;
        let clear = CLEAR * objects.balls[slot].radius;
        // A small piece that has sunk into a thin line may lie wholly behind it.
        let is_piece = is_lone_line && objects.lines[hull].model.fellows != [0; 2];
        let area = area.grown(if is_piece { clear } else { 0.0 });
        for &line in self.broad.lines_in(area).iter().filter(|&&it| is_wanted(it)) {
            let other = objects.hull_line(line);
            if !(hulls.contains(&other)
                || (is_lone_line && objects.stay_apart([hull, line], clear)))
            {
                hulls.push(other);
            }
        }
        // And it may have sunk deeper than that.
        for grip in objects.balls[slot].grips() {
            let Between::Lines(pair) = grip.between else { continue };
            for other in pair {
                if other != hull && !hulls.contains(&other) && is_wanted(other) {
                    hulls.push(other);
                }
            }
        }
        hulls.sort_unstable();
        // The player goes round what it has failed to push as it goes round a wall, without
        // touching it.
        let is_ignored = objects.in_players_way.contains(&slot)
            || objects
                .pieces_of_body(slot)
                .take(1)
                .any(|it| objects.lines[it].model.ignored_by_player);
        hulls.retain(|it| {
            !(objects.passes_through(slot, Partner::Line(*it))
                || (is_ignored && objects.lines[*it].is_player()))
        });
        self.budget.spend(1 + hulls.len());
        hulls
    }

    /// A bound on how fast any two points of a pair close, in the next `seconds`.
    pub fn top_speed(self, pair: HullPair, hulls: [&Hull; 2], seconds: f64) -> f64 {
        let [a, b] = hulls.map(|it| &it.stance);
        let turning = |side: usize| match hulls[side].stance.top_spin(seconds) {
            0.0 => 0.0,
            spin => spin * self.objects.reach_of_hull(pair[side]),
        };
        a.vel.distance(b.vel)
            + (a.acc.distance(b.acc) + a.wobble + b.wobble) * seconds
            + turning(0)
            + turning(1)
    }

    /// That of the smaller body.
    pub fn size_of(self, [first, second]: HullPair) -> f64 {
        let size = |line: LineHandle| {
            self.objects.lines[line]
                .body()
                .map_or(f64::INFINITY, |it| self.objects.balls[it].radius)
        };
        size(first).min(size(second))
    }

    pub fn leaning(self, pair: HullPair, hulls: [&Hull; 2], time: f64) -> Leaning<'a> {
        let objects = self.objects;
        let grips = |line: LineHandle| {
            objects.lines[line].body().map_or(&[][..], |slot| objects.balls[slot].grips())
        };
        let grips = [grips(pair[0]), grips(pair[1])];
        let (ours, size) =
            (usize::from(objects.lines[pair[0]].body().is_none()), self.size_of(pair));
        let way = if ours == 0 { 1.0 } else { -1.0 };
        let known = grips[ours]
            .iter()
            .filter(|it| it.between == Between::Lines(pair))
            .map(|it| (it.number, it.normal * way));

        let is_piled = pair.map(|line| {
            objects.lines[line].body().is_some_and(|it| objects.balls[it].role == Role::Grain)
        });
        let beside = (0..2).find_map(|side| {
            // A grain can be sunk into what it does not bear on.
            let is_beside = |it: &&Grip| {
                let Between::Lines(lines) = it.between else { return false };
                let own = lines[usize::from(lines[0] == pair[1 - side])];
                (it.force[0] > 0.0 || is_piled[side])
                    && lines.contains(&pair[1 - side])
                    && own.index().abs_diff(pair[side].index()) == 1
            };
            Some(grips[side].iter().find(is_beside)?.normal * if side == 0 { 1.0 } else { -1.0 })
        });

        let (near, other) = (hulls[ours].stance.pos, &objects.lines[pair[1 - ours]]);
        let away = match other.body() {
            Some(_) => (near - hulls[1 - ours].stance.pos).normalize_or_zero(),
            None => Some(other.nearest(&other.pose(time), near))
                .filter(|it| it.distance > OVERHANG * size)
                .map_or(Vec2::ZERO, |it| it.normal),
        };
        let guess = (away - 0.2 * objects.laws.gravity.normalize_or(Vec2::NEG_Y)) * way;
        // At the start, things lie as they look.
        let speed = self.top_speed(pair, hulls, 0.0);
        let has_come = speed * objects.clock.tick_seconds > LEAST_BLOW * size
            && objects.clock.slice_start + time > 0.0;
        Leaning {
            known: known.collect(),
            beside,
            rewind: if has_come { LOOK_BACK * size / speed } else { 0.0 },
            may_poke: is_piled.contains(&true) || !has_come,
            guess,
            grips,
            size,
        }
    }

    /// Returns whether the two stay apart for as long as none of those that it finds closes.
    pub fn find_features(
        self,
        pair: HullPair,
        hulls: [&Hull; 2],
        time: f64,
        finder: &mut Finder,
    ) -> bool {
        let (leaning, margin) = (finder.leaning, finder.margin);
        let wall = |side: usize| {
            self.wall_to([side, 1 - side].map(|it| (pair[it], hulls[it])), margin, time)
        };
        let (first, second) = (wall(0), wall(1));
        let (first, second) =
            (first.as_ref().unwrap_or(hulls[0]), second.as_ref().unwrap_or(hulls[1]));
        let (is_apart, count) = (finder.look_at(first, second), finder.found.len());
        let blocks = |feature: &Feature, side: usize| {
            let (line, outward) = (
                &self.objects.lines[pair[side]],
                feature.normal * if side == 0 { -1.0 } else { 1.0 },
            );
            let has_landed =
                || !leaning.known.is_empty() || feature.gap > -JOINT_STEP * leaning.size;
            let is_top =
                || hulls[side].stance.arm(line.model.axis).perp_dot(outward) > 0.0 && has_landed();
            // The player has no weight, so it does not bear on what it stands on.
            !(line.is_player() && outward.y <= -STANDS) && (!line.model.one_way || is_top())
        };
        finder.found.retain(|it| blocks(it, 0) && blocks(it, 1));
        self.budget.spend(2 + count);
        is_apart && finder.found.len() == count
    }
}
