//! Ready pieces of track. Each is a small scene, built for marbles of the usual radius.
//!
//! A piece that has walls is meant to reach from one side to the other, and is stretched to do so
//! in a scene that is no wider than it is high.

use glam::{DVec2, dvec2};

use super::geometry::{Motion, line_of, step_of};
use super::outline::{self, Outline};
use super::room::{HEADROOM, end_of_course, highest_free, move_walls};
use super::warp::Warp;
use super::{Editor, Item, Items, clipboard, groups};
use crate::picture::{Color, Region};
use crate::rounding::{Decimals, significant};
use crate::scene::{BallEntry, GridEntry, Scene, SceneFile, Vector};

macro_rules! built_in {
    ($($name:literal),*) => { [$(include_str!(concat!("../../assets/shelf/", $name, ".ron"))),*] };
}
const BUILT_IN: [&str; 10] = built_in![
    "start-gate",
    "pegs",
    "funnel",
    "paddle-wheel",
    "zigzag",
    "bumpers",
    "loop",
    "spiral",
    "seesaw",
    "finish"
];
/// In radii of a marble: what is left between pieces that are put one below the other.
const CLEARANCE: f64 = 3.0;
/// A piece is not stretched to less or more than these shares of its width.
const STRETCH: [f64; 2] = [0.6, 2.0];
/// The middle of the walls pulls a piece from this many points away.
const MIDDLE_PULL: f64 = 12.0;
/// A thumbnail with more strokes would show no more.
const MOST_STROKES: usize = 2000;

#[derive(Clone, Debug)]
pub struct Piece {
    /// Its name and what it says about itself are those of the piece.
    pub file: SceneFile,
    pub bounds: Region,
    /// What it looks like, with the colours that it has of its own.
    pub strokes: Vec<(Outline, Option<Color>)>,
}

impl Piece {
    pub fn built_in() -> Vec<Self> {
        BUILT_IN.iter().map(|text| Self::parse(text).expect("a built-in piece is valid")).collect()
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        Self::of(SceneFile::parse(text).map_err(|error| error.to_string())?)
    }

    fn of(file: SceneFile) -> Result<Self, String> {
        let scene = Scene::from_file(file.clone()).map_err(|error| error.to_string())?;
        let mut bounds = outline::bounds_at_start(&file, |_| true).ok_or("it holds no objects")?;
        if let Some(walls) = file.world.walls {
            (bounds.min.x, bounds.max.x) = (walls.min.0.x, walls.max.0.x);
        }
        let balls = scene.model().balls.iter();
        let balls = balls.map(|(label, ball)| (Outline::disc(ball.pos, ball.radius), label.color));
        let color_of = |item| match item {
            Item::Part(place) if file.parts[place].line().is_none() => {
                scene.model().parts[place].0.color
            }
            _ => Some(line_of(&file, item)?.color?.0),
        };
        let others = outline::at_start(&file).filter(|(item, _)| !item.has_balls());
        let others = others.map(|(item, outline)| (outline, color_of(item)));
        let strokes = others.chain(balls).take(MOST_STROKES).collect();
        Ok(Self { file, bounds, strokes })
    }
}

impl Editor {
    /// A piece in the size that suits this scene.
    pub fn fitted(&self, piece: &Piece) -> Result<Piece, String> {
        let (mut file, all) = (piece.file.clone(), Item::all(&piece.file).collect::<Items>());
        let decimals = Decimals::resolving(self.marble_radius());
        let scale = |file: &mut SceneFile, factor: DVec2| {
            Warp::scale(DVec2::ZERO, factor, decimals).apply(file, &all);
            file.world
                .walls
                .iter_mut()
                .for_each(|it| (it.min.0, it.max.0) = (it.min.0 * factor, it.max.0 * factor));
        };
        scale(&mut file, DVec2::splat(self.marble_size()));

        let upright =
            self.file().world.walls.map(Region::from).filter(|it| it.size().x <= it.size().y);
        if let Some((walls, own)) = upright.zip(file.world.walls.map(Region::from)) {
            let stretch = (walls.size().x / own.size().x).clamp(STRETCH[0], STRETCH[1]);
            scale(&mut file, dvec2(stretch, 1.0));
            file.grids.iter_mut().for_each(|grid| refill(grid, stretch, decimals));
        }
        Piece::of(file)
    }

    /// Where the middle of a fitted piece goes that is let go `at` a place: between the walls, if it
    /// fits there.
    pub fn place_for_piece(&self, piece: &Piece, at: DVec2, point: f64) -> DVec2 {
        let decimals = Decimals::resolving(point);
        let Some(walls) = self.file().world.walls.map(Region::from) else {
            return decimals.round_both(at);
        };
        let play = ((walls.size().x - piece.bounds.size().x) / 2.0).max(0.0);
        let off_middle = (at.x - walls.center().x).clamp(-play, play);
        let is_near = off_middle.abs() <= MIDDLE_PULL * point;
        dvec2(walls.center().x + if is_near { 0.0 } else { decimals.round(off_middle) }, at.y)
    }

    /// Adds a fitted piece with its middle `at` a place.
    pub fn add_piece(&mut self, piece: &Piece, at: DVec2, point: f64) {
        self.add_piece_within(None, piece, at, point);
    }

    /// Adds a fitted piece at the highest place that is free, and returns the room that it takes. A
    /// tall box is made longer if it is full. In any other, the piece then goes to the middle.
    pub fn stack_piece(&mut self, piece: &Piece, view: Region, point: f64) -> Region {
        self.finish();
        let (file, radius) = (self.file(), self.marble_radius());
        let walls = file.world.walls.map(Region::from);
        let room = walls.unwrap_or(view);
        let below_marbles = Region { max: room.max - DVec2::Y * HEADROOM * radius, ..room };
        let free = highest_free(file, below_marbles, piece.bounds.size(), CLEARANCE * radius);
        let floor = end_of_course(file).map_or(room.min.y, |(_, height)| height);
        let lack = floor + CLEARANCE * radius - free.min.y;
        let (place, walls) = match walls {
            _ if lack <= 0.0 => (free, None),
            Some(mut walls) if walls.size().y > walls.size().x => {
                walls.min.y = Decimals::resolving(radius).round(walls.min.y - lack);
                (free, Some(walls))
            }
            _ => (free.centered_on(room.center()), None),
        };
        self.add_piece_within(walls, piece, place.center(), point);
        place
    }

    fn add_piece_within(&mut self, walls: Option<Region>, piece: &Piece, at: DVec2, point: f64) {
        self.finish();
        let mut part = clipboard::extract(&piece.file, &Item::all(&piece.file).collect());
        let (decimals, all) = (Decimals::resolving(point), Item::all(&part).collect());
        // Across, it may have to meet the walls exactly.
        let shift = at - piece.bounds.center();
        let shift = dvec2(decimals.for_turned().round(shift.x), decimals.round(shift.y));
        Motion::shift(shift, decimals).apply(&mut part, &all);
        groups::renumber(&mut part, self.file());
        if self.step("adding a piece", |file| {
            walls.inspect(|&walls| move_walls(file, walls));
            clipboard::merge(file, part);
        }) {
            self.select_added();
        }
        self.document.end();
    }

    /// The selection as the text of a piece.
    pub fn shelved(&self, name: &str) -> Result<String, String> {
        let mut file = clipboard::extract(self.file(), &self.selection.items);
        let all: Items = Item::all(&file).collect();
        let decimals = Decimals::resolving(BallEntry::default().radius);
        Warp::scale(DVec2::ZERO, DVec2::splat(self.marble_size().recip()), decimals)
            .apply(&mut file, &all);
        // Groups within it may turn each in a way of its own, so they are kept.
        if all.iter().all(|&item| groups::group_of(&file, item).is_none()) {
            groups::gather(&mut file, &all);
        }
        name.clone_into(&mut file.name);
        Piece::of(file).map(|piece| piece.file.to_text())
    }

    fn marble_radius(&self) -> f64 {
        self.models.ball(DVec2::ZERO).radius
    }

    /// As a share of the usual.
    fn marble_size(&self) -> f64 {
        significant(self.marble_radius() / BallEntry::default().radius, 3)
    }
}

/// Gives a staggered grid that has been stretched about the spacing that it had, across the width
/// that it has now.
fn refill(grid: &mut GridEntry, stretch: f64, decimals: Decimals) {
    let (step, steps) = (step_of(grid), grid.columns - 0.5);
    if stretch != 1.0 && grid.stagger != 0.0 {
        grid.columns = (steps * stretch + 0.5).floor().max(1.0);
        let across = decimals.for_turned().round(step.x * steps / (grid.columns - 0.5));
        (grid.step, grid.stagger) = (Some(Vector(step.with_x(across))), across / 2.0);
    }
}
