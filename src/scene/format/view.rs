//! How a scene asks to be shown.

use serde::Deserialize;

use super::look::Style;
use super::plot::{Panel, PlotEntry};
use super::{part, words};
use crate::scene::values::{Area, HexColor, Segment, Vector};
use crate::scene::write::{Written, tuple};

part!(ViewEntry as "View" {
    frame: Option<Area>,
    zoom: f64 = 1.0,
    pan: Vector,
    follow: Option<FollowEntry>,
    along: Option<Axis>,
    film: Option<FilmShape>,
    speed: f64 = 1.0,
    countdown: f64,
    look: Style = Style::Diagram,
    background: Option<HexColor>,
    show: Vec<Overlay>,
    color_by: Option<Shading>,
    trails: f64,
    strobe: f64 = 0.2,
    arrow_scale: f64 = 1.0,
    ruler: Option<Segment>,
    panel: Option<Panel>,
    plot: PlotEntry,
});

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum FollowEntry {
    /// A ball or a body.
    Ball(String),
    CenterOfMass,
    Everything,
    Player,
    /// The ball that is nearest to this finish line, of those that have not crossed it.
    Leader(String),
    /// Not even the player.
    Nothing,
}

impl FollowEntry {
    /// That of the object that it cannot do without.
    pub fn name(&self) -> Option<&String> {
        if let Self::Ball(name) | Self::Leader(name) = self { Some(name) } else { None }
    }

    pub fn name_mut(&mut self) -> Option<&mut String> {
        if let Self::Ball(name) | Self::Leader(name) = self { Some(name) } else { None }
    }
}

words! {
    Overlay: Velocity, Momentum, Forces, Names, Strobe, CenterOfMass, Contacts, Grid, Ruler, Title,
    Time, Impacts, NetForce, Components, Values, Standings, Left, Flashes
}

words! { Axis: X, Y }

words! { FilmShape: Portrait, Square, Landscape }

impl FilmShape {
    /// The usual width and height of such a film.
    pub fn pixels(self) -> [u32; 2] {
        match self {
            Self::Portrait => [1080, 1920],
            Self::Square => [1080, 1080],
            Self::Landscape => [1920, 1080],
        }
    }

    /// Width over height.
    pub fn aspect(self) -> f64 {
        let [width, height] = self.pixels().map(f64::from);
        width / height
    }
}

impl ViewEntry {
    /// From a millisecond to a quarter of an hour of the run in each second of the film.
    pub const SPEEDS: std::ops::RangeInclusive<f64> = 0.001..=1000.0;
    /// In seconds.
    pub const LONGEST_COUNTDOWN: f64 = 10.0;
}

words! { Shading: Speed, Energy }

impl Written for FollowEntry {
    fn inline(&self) -> String {
        match self {
            Self::Ball(name) => tuple("Ball", &[name]),
            Self::Leader(finish) => tuple("Leader", &[finish]),
            Self::CenterOfMass => "CenterOfMass".to_owned(),
            Self::Everything => "Everything".to_owned(),
            Self::Player => "Player".to_owned(),
            Self::Nothing => "Nothing".to_owned(),
        }
    }
}
