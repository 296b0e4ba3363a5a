//! Mirrors and scales the entries of a scene.

use glam::DVec2;

use super::geometry::{self, carry_ends, ends_of, pose_of, round_angle, step_of};
use super::groups;
use super::names::linked;
use super::selection::{Item, Items};
use crate::rounding::Decimals;
use crate::scene::{
    Axis, BallEntry, EndEntry, GridEntry, HoopEntry, LineEntry, LinkEntry, MotorEntry, PartEntry,
    PolygonEntry, SceneFile, Segment, Vector,
};

/// Multiplies the distances from a point, along each axis by a factor of its own.
///
/// Radii and thicknesses change only if both factors are alike. Masses and speeds never do.
#[derive(Clone, Copy, Debug)]
pub struct Warp {
    about: DVec2,
    factor: DVec2,
    decimals: Decimals,
}

impl Warp {
    /// Reverses `axis`. `decimals` are those of the pointer.
    pub fn mirror(about: DVec2, axis: Axis, decimals: Decimals) -> Self {
        let mut factor = DVec2::ONE;
        factor[axis as usize] = -1.0;
        Self {
            about: decimals.for_turned().round_both(about),
            factor,
            decimals: decimals.for_sums(),
        }
    }

    /// Both factors are above 0.
    pub fn scale(about: DVec2, factor: DVec2, decimals: Decimals) -> Self {
        Self { about, factor, decimals: decimals.for_turned() }
    }

    pub fn apply(self, file: &mut SceneFile, items: &Items) {
        if self.factor == DVec2::ONE {
            return;
        }
        for &item in items {
            match item {
                Item::Ball(place) => self.ball(&mut file.balls[place]),
                Item::Grid(place) => self.grid(&mut file.grids[place]),
                Item::Ring(place) => {
                    let ring = &mut file.rings[place];
                    self.ball(&mut ring.ball);
                    ring.outer.iter_mut().chain([&mut ring.inner]).for_each(|it| self.size(it));
                }
                Item::Line(place) => self.line(&mut file.lines[place]),
                Item::Link(place) => self.anchors(&mut file.links[place]),
                Item::Part(place) => self.part(&mut file.parts[place]),
                Item::Player => {
                    if let Some(player) = &mut file.player {
                        player.pos.iter_mut().for_each(|pos| self.place(pos));
                        self.direction(&mut player.vel);
                    }
                }
            }
        }
        carry_ends(file, items, |at| self.moved(at));
        self.inner_links(file, items);
    }

    fn ball(self, ball: &mut BallEntry) {
        ball.pos.iter_mut().for_each(|pos| self.place(pos));
        [&mut ball.vel, &mut ball.force].into_iter().for_each(|it| self.direction(it));
        [&mut ball.spin, &mut ball.angle].into_iter().for_each(|it| self.sense(it));
        self.size(&mut ball.radius);
    }

    /// Its first ball stays its first, so a mirrored grid counts from the other side.
    fn grid(self, grid: &mut GridEntry) {
        let step = self.decimals.round_both(step_of(grid) * self.factor);
        self.ball(&mut grid.ball);
        grid.step = Some(Vector(step)).filter(|_| step != DVec2::splat(2.0 * grid.ball.radius));
        grid.stagger = self.decimals.round(grid.stagger * self.factor.x);
        self.size(&mut grid.jitter);
    }

    /// A mirror exchanges left and right, so it also exchanges the ends. The side that stops balls
    /// is then the left again, and an arc turns as it did.
    fn line(self, line: &mut LineEntry) {
        if line.center.is_none() {
            line.from.iter_mut().chain(&mut line.to).for_each(|end| self.place(end));
            self.exchange(&mut line.from, &mut line.to);
        } else if self.is_mirror() {
            line.center.iter_mut().for_each(|center| self.place(center));
            let turned_over = if self.factor.y < 0.0 && line.one_way { 180.0 } else { 0.0 };
            let angle = round_angle(turned_over - line.angle.unwrap_or(0.0));
            line.angle =
                (angle != 0.0 || (line.angle.is_some() && turned_over == 0.0)).then_some(angle);
            if self.factor.y < 0.0 && !line.one_way {
                self.sense(&mut line.arc);
            }
        } else {
            let mut scaled = LineEntry::default();
            geometry::write_ends(&mut scaled, ends_of(line).map(|end| self.moved(end)));
            let (center, length, angle) = pose_of(&scaled);
            let angle = if self.is_even() { pose_of(line).2 } else { angle };
            geometry::write_pose(line, (center, length, angle));
        }
        self.material(line);
    }

    /// All of a line but its place.
    fn material(self, line: &mut LineEntry) {
        line.pivot.iter_mut().for_each(|pivot| self.place(pivot));
        self.size(&mut line.thickness);
        [&mut line.vel, &mut line.force].into_iter().for_each(|it| self.direction(it));
        // A belt runs round its line, so it has a sense as a spin has.
        [&mut line.spin, &mut line.conveyor].into_iter().for_each(|it| self.sense(it));
        if line.tilt && self.factor.y < 0.0 {
            self.sense(&mut line.tilt_gain);
        }
        if let Some(Vector(amplitude)) = line.shake.as_mut().map(|shake| &mut shake.amplitude) {
            *amplitude = self.decimals.round_both(*amplitude * self.factor);
        }
        match &mut line.rail {
            Some(rail) => {
                self.direction(rail);
                line.limits.iter_mut().flat_map(|it| it.0.as_mut()).for_each(|it| self.size(it));
            }
            None => self.hinge(&mut line.limits, &mut line.motor),
        }
    }

    fn hinge(self, limits: &mut Option<Vector>, motor: &mut Option<MotorEntry>) {
        if let Some(Vector(limits)) = limits.as_mut().filter(|_| self.is_mirror()) {
            *limits = DVec2::ZERO - DVec2::new(limits.y, limits.x);
        }
        motor.iter_mut().for_each(|motor| self.sense(&mut motor.speed));
    }

    fn part(self, part: &mut PartEntry) {
        if !matches!(part, PartEntry::Emitter(_)) {
            part.places_mut().into_iter().for_each(|place| self.place(place));
        }
        part.line_mut().into_iter().for_each(|line| self.material(line));
        match part {
            PartEntry::Emitter(it) => {
                self.ball(&mut it.ball);
                it.max_radius.iter_mut().chain([&mut it.width]).for_each(|it| self.size(it));
            }
            PartEntry::Drain(it) | PartEntry::Counter(it) | PartEntry::Finish(it) => {
                self.exchange(&mut it.from, &mut it.to);
            }
            PartEntry::Portal(it) => {
                for Segment { from, to } in it.entry.iter_mut().chain(&mut it.exit) {
                    self.exchange(from, to);
                }
            }
            PartEntry::Label(it) => self.size(&mut it.size),
            PartEntry::Path(it) if self.is_mirror() => it.points.reverse(),
            PartEntry::Path(_) => {}
            PartEntry::Box(it) => {
                // Each side grows as a line in its direction would.
                let along = DVec2::from_angle(it.angle.to_radians());
                let growth = [along, along.perp()].map(|way| (way * self.factor).length());
                if let Some(Vector(size)) = it.size.as_mut().filter(|_| !self.is_mirror()) {
                    *size = self.decimals.round_both(*size * DVec2::from(growth));
                }
                self.sense(&mut it.angle);
            }
            PartEntry::Polygon(PolygonEntry { radius, angle, .. })
            | PartEntry::Hoop(HoopEntry { radius, angle, .. }) => {
                self.size(radius);
                self.sense(angle);
                if self.factor.x < 0.0 {
                    *angle = round_angle(*angle + 180.0);
                }
            }
        }
    }

    /// Moves what is fixed to the world.
    fn anchors(self, link: &mut LinkEntry) {
        link.change_ends(|_, end| {
            if let EndEntry::Point(x, y) = end {
                (*x, *y) = self.moved(DVec2::new(*x, *y)).into();
            }
        });
        link.pulleys_mut().into_iter().flatten().for_each(|pulley| self.place(pulley));
    }

    /// Changes the links of which every end has gone along.
    fn inner_links(self, file: &mut SceneFile, items: &Items) {
        for item in groups::links_within(file, items).collect::<Vec<_>>() {
            let Item::Link(place) = item else { continue };
            let link = &mut file.links[place];
            let is_anchored = linked(link).count() < 2 || !link.pulleys().is_empty();
            if is_anchored && !items.contains(&item) {
                continue;
            }
            if let LinkEntry::Hinge { limits, motor, .. } = link {
                self.hinge(limits, motor);
            } else if let Some(length) = link.length_mut() {
                length.take_if(|_| !self.is_even());
                length.iter_mut().for_each(|length| self.size(length));
            }
        }
    }

    fn is_mirror(self) -> bool {
        self.factor.min_element() < 0.0
    }

    /// Whether it keeps shapes as they are.
    fn is_even(self) -> bool {
        self.factor.x.abs() == self.factor.y.abs()
    }

    fn moved(self, at: DVec2) -> DVec2 {
        self.decimals.round_both(self.about + (at - self.about) * self.factor)
    }

    fn place(self, Vector(at): &mut Vector) {
        *at = self.moved(*at);
    }

    /// Adding zero turns a negative zero into the ordinary one.
    fn direction(self, Vector(vector): &mut Vector) {
        *vector = *vector * self.factor.signum() + 0.0;
    }

    /// For what counts counter-clockwise.
    fn sense(self, value: &mut f64) {
        if self.is_mirror() {
            *value = 0.0 - *value;
        }
    }

    fn size(self, length: &mut f64) {
        if self.is_even() && !self.is_mirror() {
            *length = self.decimals.round(*length * self.factor.x);
        }
    }

    fn exchange<T>(self, from: &mut T, to: &mut T) {
        if self.is_mirror() {
            std::mem::swap(from, to);
        }
    }
}
