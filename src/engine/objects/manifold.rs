//! The places at which two hulls touch, or soon may.
//!
//! Each is a disc on one of them against a plane or a circle of the other. Lines need have no
//! thickness, so two that touch are no distance apart, and geometry alone cannot tell which is on
//! which side. A [`Leaning`] settles that.

mod arcs;

use smallvec::SmallVec;

use super::gauge::{Fence, Gauge};
use super::gear::{Between, Grip};
use super::hull::{Bow, Face, Hull};
use crate::engine::tolerance::{JOINT_STEP, OVERHANG};
use crate::math::Vec2;

/// A body slides over a step in its floor of this many times `JOINT_STEP`.
const FLOOR_STEP: f64 = 3.0;
/// Sides whose depths differ by fewer sizes than this are left to a guess.
const TIE: f64 = 1e-9;
const FAMILY: u32 = 1 << 16;
/// The cosine within which two normals are the same.
const PARALLEL: f64 = 1.0 - 1e-6;
/// Sides whose normals have a cosine below this face each other.
const OPPOSED: f64 = -0.5;
/// Sizes beyond the end of an arc within which a corner is looked out for.
pub const NEAR_END: f64 = 0.5;

/// What is known of two hulls beside where they are. Normals point at the first.
#[derive(Clone, Debug)]
pub struct Leaning<'a> {
    /// The number and the normal of each feature that was near a moment ago. Those have not changed
    /// sides.
    pub known: SmallVec<[(u32, Vec2); 4]>,
    /// The normal at which a piece next to one of them bears on the other. What has sunk there has
    /// sunk here too.
    pub beside: Option<Vec2>,
    /// Two that have only just met were apart so many seconds ago.
    pub rewind: f64,
    /// Whether one may poke through the other unnoticed: in a pile, or as it was put down.
    pub may_poke: bool,
    /// The likeliest normal, if nothing else tells.
    pub guess: Vec2,
    /// All that each of the two remembers.
    pub grips: [&'a [Grip]; 2],
    pub size: f64,
}

impl Leaning<'_> {
    /// Whether either bears a load along this normal.
    fn is_floor(&self, normal: Vec2) -> bool {
        let bears = |grip: &Grip, way: Vec2| {
            grip.force[0] > 0.0
                && matches!(grip.between, Between::Lines(_))
                && grip.normal.dot(way) > PARALLEL
        };
        self.grips[0].iter().any(|it| bears(it, normal))
            || self.grips[1].iter().any(|it| bears(it, -normal))
    }

    fn normal_of(&self, is_wanted: impl Fn(u32) -> bool) -> Option<Vec2> {
        self.known.iter().find(|it| is_wanted(it.0)).map(|it| it.1)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Feature {
    /// Whether the disc is on the second hull.
    pub is_flipped: bool,
    pub gauge: Gauge,
    pub radius: f64,
    pub fences: [Fence; 2],
    /// Those of one pair of convex things differ only below `FAMILY`.
    pub number: u32,
    pub gap: f64,
    /// Points at the first hull.
    pub normal: Vec2,
    /// If not, the disc is past the end of the surface. The two cannot touch there without its gap
    /// closing first.
    pub is_real: bool,
}

/// Collects the features whose gaps are below `margin`.
pub struct Finder<'a> {
    pub leaning: &'a Leaning<'a>,
    pub margin: f64,
    /// Whether those that are not real are wanted too.
    pub with_guards: bool,
    pub found: SmallVec<[Feature; 4]>,
}

/// A hull that has the disc, one that has the surface, and whether those are the second and the first.
#[derive(Clone, Copy)]
struct Sides<'a>(&'a Hull, &'a Hull, bool);

impl Sides<'_> {
    fn swapped(self) -> Self {
        Self(self.1, self.0, !self.2)
    }

    /// Turns a normal that points at the disc into one that points at the first hull, or back.
    fn oriented(self, normal: Vec2) -> Vec2 {
        if self.2 { -normal } else { normal }
    }

    /// Where a point of the first was `rewind` seconds ago, as the second has seen it.
    fn earlier(self, point: Vec2, rewind: f64) -> Vec2 {
        point - (self.0.stance.vel_of(point) - self.1.stance.vel_of(point)) * rewind
    }

    fn rounding(self) -> f64 {
        self.0.rounding + self.1.rounding
    }
}

impl<'a> Finder<'a> {
    /// One that leaves out the guards.
    #[inline(always)]
    pub fn new(leaning: &'a Leaning<'a>, margin: f64) -> Self {
        Self { leaning, margin, with_guards: false, found: SmallVec::new() }
    }

    /// Returns whether the two are sure to stay apart for as long as no gap of what was found closes.
    pub fn look_at(&mut self, first: &Hull, second: &Hull) -> bool {
        let sides = Sides(first, second, false);
        if first.bow.is_none() && second.bow.is_none() {
            return self.convex(sides, 0, None);
        }
        self.look_at_arcs(sides);
        false
    }

    fn add(&mut self, sides: Sides, feature: Feature) {
        if feature.is_real || self.with_guards {
            self.found.push(Feature {
                is_flipped: sides.2,
                normal: sides.oriented(feature.normal),
                ..feature
            });
        }
    }

    /// Two convex things are apart if some side of one has all of the other in front of it. A
    /// `presumed` normal stands in for one that is known.
    fn convex(&mut self, sides: Sides, number: u32, presumed: Option<Vec2>) -> bool {
        let step = JOINT_STEP * self.leaning.size;
        let best = self.best_side(sides, number, presumed);
        let is_floor = best.is_some_and(|it| it.is_floor);
        if best.is_some_and(|it| it.depth - sides.rounding() > self.margin + step) {
            return true;
        }
        let is_round = sides.rounding() > 0.0 && !is_floor && best.is_none_or(|it| it.depth > 0.0);
        let round = if is_round { nearest_corners(sides) } else { None };
        let mut clearance = best.map_or(f64::INFINITY, |it| it.depth) - sides.rounding();
        if let Some([ours, theirs]) = round {
            let (normal, distance) = (ours - theirs).normalize_and_length();
            clearance = distance - sides.rounding();
            self.disc_on_circle(
                sides,
                [(ours, 0.0), (theirs, 0.0)],
                1.0,
                None,
                number + (3 << 14),
                true,
            );
            if self.with_guards && clearance > step {
                // No place is within such a span, so these are all guards.
                let tangent = Face { normal, from: theirs, span: [f64::INFINITY; 2] };
                self.corners_on_face(sides, &tangent, number, |_| true);
                return true;
            }
        }
        let Some(Side { sides, face, place, .. }) = best else { return clearance > step };
        let (is_apart, overhang) = (clearance > step, OVERHANG * self.leaning.size);
        self.corners_on_face(sides, face, number + (place << 6), |at| {
            is_apart || face.lead_of(at) <= overhang
        });

        // Where the other side overhangs this one, the ends of this one bear on it.
        let facing = (0..).zip(&sides.0.faces).filter(|(_, it)| it.has_length());
        let facing = facing
            .min_by(|a, b| a.1.normal.dot(face.normal).total_cmp(&b.1.normal.dot(face.normal)));
        if let Some((place, facing)) = facing.filter(|it| it.1.normal.dot(face.normal) < OPPOSED) {
            let least = clearance.min(0.0) + sides.rounding() - FLOOR_STEP * step;
            let bears = |at| {
                face.height_of(at) > -overhang
                    && facing.lead_of(at) < -0.5 * overhang
                    && facing.height_of(at) >= least
            };
            self.corners_on_face(sides.swapped(), facing, number + (place << 6), bears);
        }
        is_apart
    }

    fn best_side<'b>(
        &self,
        sides: Sides<'b>,
        number: u32,
        presumed: Option<Vec2>,
    ) -> Option<Side<'b>> {
        let Leaning { guess, rewind, size, .. } = *self.leaning;
        let known = self.leaning.normal_of(|it| it / FAMILY == number / FAMILY).or(presumed);
        let (likeliest, rewind, trust) =
            known.map_or((guess, rewind, TIE * size), |it| (it, 0.0, JOINT_STEP * size));
        let mut all = SmallVec::<[Side; 8]>::new();
        for sides in [sides, sides.swapped()].into_iter().filter(|it| !it.0.corners.is_empty()) {
            let earlier: SmallVec<[Vec2; 4]>;
            let corners = if rewind == 0.0 {
                &sides.0.corners
            } else {
                earlier = sides.0.corners.iter().map(|&at| sides.earlier(at, rewind)).collect();
                &earlier
            };
            for (place, face) in (0..).zip(&sides.1.faces) {
                let has_changed_sides =
                    known.is_some_and(|it| it.dot(sides.oriented(face.normal)) < OPPOSED);
                if !has_changed_sides || sides.1.corners.is_empty() {
                    let depth = corners
                        .iter()
                        .map(|&at| face.height_of(at))
                        .fold(f64::INFINITY, |least, it| if it < least { it } else { least });
                    all.push(Side { sides, face, place, depth, is_floor: false });
                }
            }
        }
        // The second of two that are as good loses, so that rounding does not pick each in turn.
        let score = |it: &Side| it.depth + it.normal().dot(likeliest) * trust;
        let best = *all
            .iter()
            .reduce(|best, it| if score(it) > score(best) + 0.01 * trust { it } else { best })?;
        let is_sunk = |it: &&Side| {
            self.leaning.beside.is_some_and(|normal| {
                normal.dot(best.normal()) < OPPOSED && normal.dot(it.normal()) > -OPPOSED
            }) && it.depth > -NEAR_END * size
        };
        let sunk = all.iter().filter(is_sunk).max_by(|a, b| a.depth.total_cmp(&b.depth));
        let best = sunk.map_or(best, |&it| it);

        // What is level with a floor that one of them rests on is slid over, and not run into.
        let step = FLOOR_STEP * JOINT_STEP * size;
        let is_level = |it: &&Side| {
            (it.depth - sides.rounding()).abs() <= step
                && best.depth - sides.rounding() <= step
                && (OPPOSED..PARALLEL).contains(&it.normal().dot(best.normal()))
                && self.leaning.is_floor(it.normal())
                && !self.leaning.is_floor(best.normal())
        };
        Some(all.iter().find(is_level).map_or(best, |&it| Side { is_floor: true, ..it }))
    }

    fn corners_on_face(
        &mut self,
        sides: Sides,
        face: &Face,
        number: u32,
        wanted: impl Fn(Vec2) -> bool,
    ) {
        for (corner, &at) in (0..).zip(&sides.0.corners).filter(|it| wanted(*it.1)) {
            self.disc_on_face(sides, (at, 0.0), face, number + corner + (u32::from(sides.2) << 13));
        }
    }

    fn disc_on_face(
        &mut self,
        sides: Sides,
        (centre, radius): (Vec2, f64),
        face: &Face,
        number: u32,
    ) {
        let gap = face.height_of(centre) - radius - sides.rounding();
        let is_real = face.lead_of(centre) <= OVERHANG * self.leaning.size;
        if gap < self.margin && (is_real || self.with_guards) {
            let (along, ends) = (face.normal.perp(), [(1.0, face.span[0]), (-1.0, face.span[1])]);
            let fence = |(way, at): (f64, f64)| {
                Fence::on(&sides.1.stance, along * way, face.from, way * at)
            };
            let plane =
                Fence::on(&sides.1.stance, face.normal, face.from, radius + sides.rounding());
            self.add(
                sides,
                Feature {
                    is_flipped: false,
                    gauge: plane.gauge(sides.0.stance.own_point(centre)),
                    radius: radius + sides.0.rounding,
                    fences: ends.map(fence),
                    number,
                    gap,
                    normal: face.normal,
                    is_real,
                },
            );
        }
    }

    /// On `side` -1 the disc is inside the circle. Each is a centre and a radius.
    fn disc_on_circle(
        &mut self,
        sides: Sides,
        [(ours, our_radius), (theirs, their_radius)]: [(Vec2, f64); 2],
        side: f64,
        bow: Option<&Bow>,
        number: u32,
        is_real: bool,
    ) {
        let reach = their_radius + side * (our_radius + sides.rounding());
        let gap = side * (ours.distance(theirs) - reach);
        if gap < self.margin && reach > 0.0 {
            let points = [sides.0.stance.own_point(ours), sides.1.stance.own_point(theirs)];
            self.add(
                sides,
                Feature {
                    is_flipped: false,
                    gauge: Gauge::Round { points, reach, side },
                    radius: our_radius + sides.0.rounding,
                    fences: [0, 1].map(|end| {
                        bow.map_or(Fence::NONE, |it| {
                            Fence::on(&sides.1.stance, -it.tips[end].heading, it.tips[end].pos, 0.0)
                        })
                    }),
                    number,
                    gap,
                    normal: (ours - theirs).normalize_or(Vec2::Y) * side,
                    is_real,
                },
            );
        }
    }
}

/// A face of the second of some sides, and how far in front of it all of the first is.
#[derive(Clone, Copy)]
struct Side<'a> {
    sides: Sides<'a>,
    face: &'a Face,
    place: u32,
    depth: f64,
    is_floor: bool,
}

impl Side<'_> {
    fn normal(&self) -> Vec2 {
        self.sides.oriented(self.face.normal)
    }
}

/// Two corners, if no two points of the hulls are nearer than they.
fn nearest_corners(Sides(first, second, _): Sides) -> Option<[Vec2; 2]> {
    let pairs = first
        .corners
        .iter()
        .flat_map(|&ours| second.corners.iter().map(move |&theirs| [ours, theirs]));
    let [ours, theirs] =
        pairs.min_by(|a, b| a[0].distance_squared(a[1]).total_cmp(&b[0].distance_squared(b[1])))?;
    let way = ours - theirs;
    let is_nearest = first.corners.iter().all(|&it| way.dot(it - ours) >= 0.0)
        && second.corners.iter().all(|&it| way.dot(it - theirs) <= 0.0);
    (is_nearest && way != Vec2::ZERO).then_some([ours, theirs])
}
