//! Finds room for names and numbers, so that each hides little and plainly belongs to its owner.
//!
//! A tag tries the place that it asks for, and then rings of places around its owner. One that is
//! not clearly nearest to its owner gets a leader: a line to it. Sizes are in points.

#[cfg(test)]
mod tests;

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::{Anchor, LETTER_WIDTH, LINE_SPACING, Notepad, SMALL_TEXT};
use crate::picture::{BallFigure, BodyFigure, Color, Region, Shape};
use crate::world::BallId;

/// Those beyond a screenful are left out.
const MOST_TAGS: usize = 400;
/// In a larger crowd there is no room to be found, so only balls with tags are kept clear of.
const MOST_AVOIDED: usize = 600;
/// Between a plate and the place that it is beside.
const GAP: f64 = 3.0;
/// How far each ring of places lies from the owner's rim, and how many places it has.
const RINGS: [f64; 5] = [0.0, 12.0, 30.0, 52.0, 78.0];
const DIRECTIONS: u32 = 16;
/// A plate needs no leader if every other ball is twice as far as its own, and this much more.
const CLEAR_LEAD: f64 = 8.0;
/// A number that is nearer to the tip of an arrow is read as that arrow's.
const NEAR_A_TIP: f64 = 22.0;
/// The window writes its state along the top.
const TOP_STRIP: f64 = 26.0;
/// On both sides of the text together, in its size.
const PADDING: f64 = 0.8;
const ROUNDING: f64 = 3.0;
const BORDER: f64 = 1.0;
const LEADER_WIDTH: f64 = 1.25;
const LEADER_DOT: f64 = 2.0;

// What speaks against a place, in points of distance from the owner that would be as bad.
const TURNING_RIGHT_ROUND: f64 = 10.0;
const NEEDING_A_LEADER: f64 = 12.0;
const HIDING_A_FIXED_BALL: f64 = 20.0;
const BY_ANOTHERS_ARROW: f64 = 50.0;
const CROSSING_SOMETHING: f64 = 60.0;
const HIDING_A_STROKE: f64 = 90.0;
const HIDING_A_BALL: f64 = 300.0;
const HIDING_WORDS: f64 = 1000.0;

/// A text that waits for its place.
pub(super) struct Tag {
    text: String,
    color: Color,
    owner: Option<BallFigure>,
    /// The colour of the body that it says something of.
    body_color: Option<Color>,
    /// It would like to be just beyond `at`, going along the unit vector `away`.
    at: DVec2,
    away: DVec2,
}

/// What is on the sheet before the tags, and should stay in sight.
#[derive(Default)]
pub(super) struct Taken {
    pub words: Vec<Region>,
    /// Arrows, leaders, links and the sides of bodies.
    pub strokes: Vec<[DVec2; 2]>,
    pub tips: Vec<(BallId, DVec2)>,
}

impl Taken {
    pub fn add_arrow(&mut self, ball: BallId, ends: [DVec2; 2]) {
        self.strokes.push(ends);
        self.tips.push((ball, ends[1]));
    }
}

#[derive(Clone, Copy)]
struct Place {
    plate: Region,
    /// From the plate to the owner.
    leader: Option<[DVec2; 2]>,
    cost: f64,
}

/// All that one tag has to keep clear of.
struct Surroundings<'a> {
    tag: &'a Tag,
    area: Region,
    point: f64,
    /// The other balls nearby, and whether each has a tag.
    balls: Vec<(&'a BallFigure, bool)>,
    plates: Vec<Region>,
    taken: &'a Taken,
}

impl Notepad<'_> {
    /// Asks for a tag just beyond `at`, going along the unit vector `away`.
    pub(super) fn write_beside(&mut self, text: &str, at: DVec2, away: DVec2, color: Color) {
        self.ask_for(Tag {
            text: text.replace('\n', " "),
            color,
            owner: None,
            body_color: None,
            at,
            away,
        });
    }

    /// The same for a tag that says something of a ball.
    pub(super) fn label(
        &mut self,
        ball: &BallFigure,
        text: &str,
        at: DVec2,
        away: DVec2,
        color: Color,
    ) {
        self.ask_for(Tag {
            text: text.replace('\n', " "),
            color,
            owner: Some(*ball),
            body_color: None,
            at,
            away,
        });
    }

    /// And for one that says something of a body. It belongs to its own place, since a body may be
    /// long.
    pub(super) fn label_body(
        &mut self,
        body: &BodyFigure,
        text: &str,
        at: DVec2,
        away: DVec2,
        color: Color,
    ) {
        let (text, body_color) =
            (text.replace('\n', " "), Some(self.sheet.look.shade_of_body(body)));
        self.ask_for(Tag { text, color, owner: None, body_color, at, away });
    }

    fn ask_for(&mut self, tag: Tag) {
        let (center, radius) = tag.disc();
        if self.tags.len() < MOST_TAGS && self.sheet.area.grown(radius).contains(center) {
            self.tags.push(tag);
        }
    }

    /// Draws the tags that have been asked for. One that finds no room is left out.
    pub(super) fn place_tags(&mut self) {
        let (tags, picture) = (std::mem::take(&mut self.tags), self.picture);
        if tags.is_empty() {
            return;
        }
        let (area, point) = (self.sheet.area, self.sheet.point);
        let owners: Vec<BallId> = tags.iter().filter_map(|tag| Some(tag.owner?.id)).collect();
        let in_view = picture.balls.iter().filter(|it| area.grown(it.radius).contains(it.center));
        let mut balls: Vec<_> = in_view.take(MOST_AVOIDED + 1).collect();
        let is_crowd = balls.len() > MOST_AVOIDED;
        if is_crowd {
            balls = tags.iter().filter_map(|tag| tag.owner.as_ref()).collect();
        }
        let balls: Vec<_> = balls.into_iter().map(|it| (it, owners.contains(&it.id))).collect();

        let of_bodies = picture.present_lines().filter(|it| it.body.is_some());
        let sides = of_bodies.filter(|it| it.bounds().overlaps(area)).map(|it| it.ends);
        let links = picture.links.iter().filter(|it| it.over.is_empty()).map(|it| it.ends);
        let links = links.filter(|&[from, to]| Region::between(from, to).overlaps(area));
        self.taken.strokes.extend(sides.chain(links).take(MOST_AVOIDED));

        let mut placed: Vec<(&Tag, Place)> = Vec::new();
        for tag in &tags {
            let reach = tag.reach(point);
            let others = balls.iter().copied().filter(|(ball, _)| {
                tag.owner.is_none_or(|owner| owner.id != ball.id)
                    && reach.grown(ball.radius).contains(ball.center)
            });
            let plates = placed.iter().map(|it| it.1.plate).filter(|it| it.overlaps(reach));
            let (balls, plates, taken) = (others.collect(), plates.collect(), &self.taken);
            let around = Surroundings { tag, area, point, balls, plates, taken };
            if let Some(place) = around.best_place(is_crowd) {
                self.taken.strokes.extend(place.leader);
                placed.push((tag, place));
            }
        }
        placed.iter().for_each(|(tag, place)| self.draw_leader(tag, place));
        placed.iter().for_each(|(tag, place)| self.draw_plate(tag, place.plate));
    }

    /// That of the owner, as it is painted.
    fn rim_color(&self, tag: &Tag) -> Option<Color> {
        let (look, Some(ball)) = (self.sheet.look, tag.owner) else { return tag.body_color };
        let scale = look.scale().filter(|_| !ball.fixed);
        Some(scale.map_or(look.color_of(&ball), |it| look.palette.shade(it.share_of(&ball))))
    }

    fn draw_leader(&mut self, tag: &Tag, place: &Place) {
        let Some([from, to]) = place.leader else { return };
        let palette = self.sheet.look.palette;
        let color = self.rim_color(tag).unwrap_or(tag.color);
        self.line(from, to, LEADER_WIDTH + 2.0 * BORDER, self.picture.ground(palette));
        self.line(from, to, LEADER_WIDTH, color);
        self.dot(to, LEADER_DOT, palette.line);
    }

    fn draw_plate(&mut self, tag: &Tag, plate: Region) {
        let (point, ground) = (self.sheet.point, self.picture.ground(self.sheet.look.palette));
        let core = plate.grown(-ROUNDING * point);
        let rim = self.rim_color(tag).unwrap_or(ground);
        for (radius, color) in [(ROUNDING, rim), (ROUNDING - BORDER, ground)] {
            self.notes.over.push(Shape { radius: radius * point, ..Shape::rectangle(core, color) });
        }
        self.write(&tag.text, plate.center(), SMALL_TEXT, Anchor::Middle, tag.color);
    }
}

impl Tag {
    /// The centre and the radius of what it belongs to.
    fn disc(&self) -> (DVec2, f64) {
        self.owner.map_or((self.at, 0.0), |ball| (ball.center, ball.radius))
    }

    fn half_size(&self, point: f64) -> DVec2 {
        let width = LETTER_WIDTH * self.text.chars().count() as f64 + PADDING;
        dvec2(width, LINE_SPACING) * (SMALL_TEXT * point / 2.0)
    }

    fn plate_beside(&self, at: DVec2, away: DVec2, point: f64) -> Region {
        let half = self.half_size(point);
        let center = at + (away * 3.0).clamp(DVec2::NEG_ONE, DVec2::ONE) * (half + GAP * point);
        Region::between(center - half, center + half)
    }

    /// Nothing outside this bears on its place.
    fn reach(&self, point: f64) -> Region {
        let (center, radius) = self.disc();
        let farthest = (radius + RINGS[RINGS.len() - 1] * point).max(center.distance(self.at));
        Region::around(center, 3.0 * farthest + 2.0 * self.half_size(point).x)
    }
}

impl Surroundings<'_> {
    fn best_place(&self, is_crowd: bool) -> Option<Place> {
        let (tag, (center, radius)) = (self.tag, self.tag.disc());
        let is_lost = is_crowd && tag.owner.is_some();
        // Where the tip of an arrow is near another ball, its number stays by its own.
        let asked = tag.plate_beside(tag.at, tag.away, self.point);
        let mut best = self.judge(asked, 0.0, is_lost).filter(|it| it.leader.is_none());
        for ring in RINGS {
            for step in 0..DIRECTIONS {
                let share = f64::from(step) / f64::from(DIRECTIONS);
                let cost = ring + 2.0 * share.min(1.0 - share) * TURNING_RIGHT_ROUND;
                if best.is_some_and(|it| it.cost <= cost) {
                    continue;
                }
                let away = DVec2::from_angle(share * TAU).rotate(tag.away);
                let at = center + away * (radius + ring * self.point);
                let plate = tag.plate_beside(at, away, self.point);
                let place = self.judge(plate, cost, is_lost || ring > 0.0);
                best = place.filter(|it| best.is_none_or(|best| it.cost < best.cost)).or(best);
            }
        }
        best
    }

    fn leader_from(&self, plate: Region) -> [DVec2; 2] {
        let (center, radius) = self.tag.disc();
        let from = center.max(plate.min).min(plate.max);
        // It ends inside the rim, since two balls share the point at which they touch.
        let end = (radius - 2.0 * LEADER_DOT * self.point).max(0.0);
        [from, center + (from - center).normalize_or_zero() * end]
    }

    /// `None` if the plate may not lie there.
    fn judge(&self, plate: Region, mut cost: f64, needs_leader: bool) -> Option<Place> {
        let (point, area, (center, radius)) = (self.point, self.area, self.tag.disc());
        let own_gap = distance(plate, center) - radius;
        let is_free = !self.plates.iter().any(|other| other.grown(point).overlaps(plate));
        if !(is_free && own_gap > 0.0 && area.contains(plate.min) && area.contains(plate.max)) {
            return None;
        }
        let mut is_doubtful = needs_leader;
        for &(ball, has_tag) in &self.balls {
            let gap = distance(plate, ball.center) - ball.radius;
            let is_rival = self.tag.owner.is_some() && (has_tag || !ball.fixed);
            is_doubtful |= is_rival && gap < 2.0 * own_gap + CLEAR_LEAD * point;
            cost += match gap < 0.0 {
                false => 0.0,
                true if has_tag && ball.radius < plate.size().x => return None,
                true if is_rival => HIDING_A_BALL,
                true => HIDING_A_FIXED_BALL,
            };
        }
        let Taken { words, strokes, tips } = self.taken;
        let foreign = tips.iter().filter(|tip| self.tag.owner.is_none_or(|it| it.id != tip.0));
        cost += BY_ANOTHERS_ARROW
            * count(foreign.filter(|tip| distance(plate, tip.1) < NEAR_A_TIP * point));
        cost += HIDING_WORDS * count(words.iter().filter(|it| it.overlaps(plate)));
        cost += HIDING_A_STROKE * count(strokes.iter().filter(|&&it| crosses(it, plate)));
        if plate.max.y > area.max.y - TOP_STRIP * point {
            cost += HIDING_A_STROKE;
        }
        let leader = is_doubtful.then(|| self.leader_from(plate));
        if let Some(leader) = leader {
            let balls = self.balls.iter().filter(|it| passes(leader, it.0.center) < it.0.radius);
            let plates = self.plates.iter().chain(words).filter(|&&it| crosses(leader, it));
            cost += NEEDING_A_LEADER + CROSSING_SOMETHING * (count(balls) + 2.0 * count(plates));
        }
        Some(Place { plate, leader, cost })
    }
}

fn count(things: impl Iterator) -> f64 {
    things.count() as f64
}

fn distance(region: Region, to: DVec2) -> f64 {
    to.distance(to.max(region.min).min(region.max))
}

/// How near a stroke comes to a place.
fn passes([from, to]: [DVec2; 2], at: DVec2) -> f64 {
    let along = (to - from).normalize_or_zero();
    at.distance(from + along * along.dot(at - from).min(from.distance(to)).max(0.0))
}

fn crosses([from, to]: [DVec2; 2], region: Region) -> bool {
    let across = (to - from).perp();
    Region::between(from, to).overlaps(region)
        && across.dot(region.center() - from).abs() <= across.abs().dot(region.size() / 2.0)
}
