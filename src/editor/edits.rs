//! The edits that take no gesture: each is one step. `point` is the metres in one point of the
//! screen.

use std::sync::Arc;

use glam::DVec2;

use super::geometry::{Motion, corners_of, placeless, places_of, write_ends};
use super::{BallOf, Editor, Item, Items, clipboard, groups, names, outline, wardrobe};
use crate::format;
use crate::model::Course;
use crate::picture::Region;
use crate::rounding::{self, Decimals};
use crate::scene::{
    BallEntry, GridEntry, LineEntry, PartEntry, PathEntry, RingEntry, Scene, SceneFile, Vector,
};
use crate::world::Run;

/// The digits kept of the mass and the arc of a piece of a shape.
const PIECE_DIGITS: i32 = 8;
/// How far a copy lies from its original, in points.
const COPY_OFFSET: DVec2 = DVec2::new(16.0, -16.0);
// What a new grid and a new ring are like. Lengths are in radii of their balls.
const GRID_SIDE: f64 = 5.0;
const GRID_STEP: f64 = 2.4;
const RING_COUNT: f64 = 30.0;
const RING_RADII: [f64; 2] = [12.0, 20.0];

impl Editor {
    pub fn delete(&mut self) {
        self.finish();
        let items = self.selection.items.clone();
        if self.step("deleting", |file| names::remove(file, &items)) {
            self.selection.clear_after_removing(&items);
            self.tell_of_losses();
        }
        self.document.end();
    }

    /// Any change that leaves the objects in their places.
    pub fn make(&mut self, name: &'static str, change: impl FnOnce(&mut SceneFile)) {
        self.finish();
        self.step(name, change);
        self.document.end();
    }

    pub fn nudge(&mut self, shift: DVec2, point: f64) {
        self.finish();
        let (decimals, items) = (Decimals::resolving(point), self.selection.items.clone());
        let motion = Motion::shift(decimals.round_both(shift), decimals);
        self.make("moving", |file| motion.apply(file, &items));
    }

    pub fn duplicate(&mut self, point: f64) {
        self.finish();
        let part = clipboard::extract(self.file(), &self.selection.items);
        self.add("duplicating", part, COPY_OFFSET * point, point);
    }

    /// The selection as the text of a scene, if anything is selected.
    pub fn copy(&self) -> Option<String> {
        let items = &self.selection.items;
        (!items.is_empty()).then(|| clipboard::extract(self.file(), items).to_text())
    }

    /// Adds the objects of a scene's text, with their middle at `place`.
    pub fn paste(&mut self, text: &str, place: DVec2, point: f64) {
        let objects = SceneFile::parse(text).map_err(|error| error.to_string()).and_then(|part| {
            let part = clipboard::extract(&part, &Item::all(&part).collect());
            let bounds = outline::bounds_at_start(&part, |_| true);
            Ok((bounds.ok_or("it holds no objects")?, part))
        });
        match objects {
            Ok((bounds, part)) => self.add("pasting", part, place - bounds.center(), point),
            Err(reason) => {
                let cause = reason.lines().next().unwrap_or_default();
                self.complaint = Some(format!("the clipboard holds no part of a scene: {cause}"));
            }
        }
    }

    pub fn add_grid(&mut self, middle: DVec2, point: f64) {
        let ball = self.models.ball(DVec2::ZERO);
        let step = DVec2::splat(rounding::significant(GRID_STEP * ball.radius, 2));
        let corner = middle - step * (GRID_SIDE - 1.0) / 2.0;
        let step = Some(Vector(step));
        let grid =
            GridEntry { ball, columns: GRID_SIDE, rows: GRID_SIDE, step, ..GridEntry::default() };
        self.add("adding a grid", SceneFile { grids: vec![grid], ..<_>::default() }, corner, point);
    }

    pub fn add_ring(&mut self, middle: DVec2, point: f64) {
        let ball = self.models.grain(DVec2::ZERO);
        let [inner, outer] = RING_RADII.map(|radii| rounding::significant(radii * ball.radius, 2));
        let ring =
            RingEntry { ball, count: RING_COUNT, inner, outer: Some(outer), ..<_>::default() };
        self.add("adding a ring", SceneFile { rings: vec![ring], ..<_>::default() }, middle, point);
    }

    /// Replaces the selected grids, rings and shapes by their balls and lines, which can then be
    /// changed one by one.
    pub fn break_up(&mut self) {
        self.finish();
        let wholes: Items =
            self.selection.items.iter().copied().filter(|&item| self.can_break_up(item)).collect();
        let balls = balls_in(self.document.scene(), &wholes);
        let parts = wholes.iter().filter_map(|&item| {
            if let Item::Part(place) = item { Some(&self.file().parts[place]) } else { None }
        });
        let lines = parts.flat_map(lines_in).collect();
        self.exchange("breaking up", &wholes, SceneFile { balls, lines, ..SceneFile::default() });
    }

    pub fn can_break_up(&self, item: Item) -> bool {
        match item {
            Item::Part(place) => self.file().parts[place].line().is_some(),
            _ => matches!(item, Item::Grid(_) | Item::Ring(_)),
        }
    }

    /// Makes one path of the selected lines, which takes after the first of them.
    pub fn join(&mut self) {
        self.finish();
        let line_of = |&item| {
            if let Item::Line(place) = item {
                Some((item, &self.file().lines[place]))
            } else {
                None
            }
        };
        let (items, lines): (Items, Vec<_>) =
            self.selection.items.iter().filter_map(line_of).unzip();
        let are_straight = lines.iter().all(|line| line.arc == 0.0);
        let Some(mut corners) = corners_of(&lines).filter(|_| are_straight) else {
            return self.complaint = Some(
                "only straight lines that meet end to end, in one row or loop, can be joined"
                    .into(),
            );
        };
        let closed = corners.len() > 3 && corners.first() == corners.last();
        corners.truncate(corners.len() - usize::from(closed));
        let points = corners.into_iter().map(Vector).collect();
        let mass = lines[0].mass.map(|_| lines.iter().filter_map(|line| line.mass).sum());
        let line = LineEntry { mass, ..placeless(lines[0]) };
        let path = PathEntry { points, closed, line, ..PathEntry::default() };
        self.exchange(
            "joining",
            &items,
            SceneFile { parts: vec![PartEntry::Path(path)], ..SceneFile::default() },
        );
    }

    /// Puts the objects of `new` in the place of `old`, and selects them.
    fn exchange(&mut self, name: &'static str, old: &Items, mut new: SceneFile) {
        wardrobe::supply(&mut new, &self.file().pictures);
        let mut added = Items::new();
        if self.step(name, |file| {
            names::remove(file, old);
            let without = file.clone();
            clipboard::merge(file, new);
            added = Item::added(&without, file).collect();
        }) {
            self.selection.clear_after_removing(old);
            self.selection.replace(added);
            self.tell_of_losses();
        }
        self.document.end();
    }

    pub(super) fn add(
        &mut self,
        name: &'static str,
        mut part: SceneFile,
        shift: DVec2,
        point: f64,
    ) {
        self.finish();
        let (decimals, all) = (Decimals::resolving(point), Item::all(&part).collect());
        Motion::shift(decimals.round_both(shift), decimals).apply(&mut part, &all);
        groups::renumber(&mut part, self.file());
        if self.step(name, |file| clipboard::merge(file, part)) {
            self.select_added();
        }
        self.document.end();
    }

    /// Returns whether the change was made. The step stays open.
    pub(super) fn step(&mut self, name: &'static str, change: impl FnOnce(&mut SceneFile)) -> bool {
        self.complaint = self.revise(name, change).err();
        self.complaint.is_none()
    }

    /// Says what the open step has taken along that cannot be seen on the stage.
    pub(super) fn tell_of_losses(&mut self) {
        let counts = |file: &SceneFile| {
            let actions = file.rules.iter().map(|rule| rule.then.len()).sum();
            [file.rules.len(), file.readings.len(), file.sliders.len(), actions]
        };
        let (before, now) = (counts(self.document.before()), counts(self.file()));
        let mut lost = [0, 1, 2, 3].map(|kind| before[kind].saturating_sub(now[kind]) as u64);
        // A rule's actions go with it, and need no mention then.
        lost[3] *= u64::from(lost[0] == 0);
        let losses = lost.into_iter().zip(["rule", "reading", "slider", "action"]);
        let losses: Vec<_> = losses
            .filter(|it| it.0 > 0)
            .map(|(count, noun)| format::several(count, noun))
            .collect();
        if !losses.is_empty() {
            let list = losses.join(" and ");
            self.complaint =
                Some(format!("{list} needed that, and went with it. This can be undone"));
        }
    }

    pub(super) fn select_added(&mut self) {
        self.selection.replace(Item::added(self.document.before(), self.document.file()));
    }
}

/// The balls of some grids and rings, each as an entry of its own.
pub(super) fn balls_in(scene: &Arc<Scene>, crowds: &Items) -> Vec<BallEntry> {
    let (file, run) = (scene.file(), Run::new(Arc::clone(scene)));
    let balls = BallOf::all_in(&run).into_iter().zip(run.world().balls());
    let entries = balls.filter_map(|(origin, ball)| {
        let model = match origin.filter(|it| crowds.contains(&it.item))?.item {
            Item::Grid(place) => &file.grids[place].ball,
            Item::Ring(place) => &file.rings[place].ball,
            _ => return None,
        };
        let decimals = Decimals::resolving(ball.radius).for_turned();
        let [pos, vel] = [ball.pos, ball.vel].map(|it| Vector(decimals.round_both(it.into())));
        Some(BallEntry { pos: Some(pos), vel, ..model.clone() })
    });
    entries.collect()
}

/// The pieces of a shape, each as an entry of its own. They still turn about one point, and share
/// its mass.
fn lines_in(shape: &PartEntry) -> Vec<LineEntry> {
    let mut usual = shape.line().cloned().unwrap_or_default();
    if usual.spin != 0.0 || usual.tilt || usual.hinged {
        let places = places_of(shape).into_iter().map(|at| Region::around(at, 0.0));
        usual.pivot = usual.pivot.or(places.reduce(Region::union).map(|all| Vector(all.center())));
    }
    let pieces = shape.pieces();
    let length: f64 = pieces.iter().map(|piece| piece.length()).sum();
    let tidy = |value: f64| rounding::significant(value.abs(), PIECE_DIGITS).copysign(value);
    let line = |piece: Course| {
        let mass = usual.mass.map(|mass| tidy(mass * piece.length() / length));
        let mut line = LineEntry { mass, arc: tidy(piece.turn().to_degrees()), ..usual.clone() };
        let decimals = Decimals::resolving(piece.length()).for_turned();
        write_ends(&mut line, piece.ends.map(|end| decimals.round_both(end)));
        line
    };
    pieces.into_iter().map(line).collect()
}
