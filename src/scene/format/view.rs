//! How a scene asks to be shown.

use serde::Deserialize;

use super::part;
use crate::scene::values::{Area, Segment, Vector};
use crate::scene::write::{Written, tuple};

/// Declares a choice among plain words.
macro_rules! words {
    ($type:ident: $($word:ident),*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
        pub enum $type {
            $($word,)*
        }

        impl $type {
            pub const ALL: &[Self] = &[$(Self::$word,)*];
            /// In the same order, as a file has them.
            pub const WORDS: &[&str] = &[$(stringify!($word),)*];
        }

        impl crate::scene::write::Written for $type {
            fn inline(&self) -> String {
                Self::WORDS[*self as usize].to_owned()
            }
        }
    };
}

part!(ViewEntry as "View" {
    frame: Option<Area>,
    zoom: f64 = 1.0,
    pan: Vector,
    follow: Option<FollowEntry>,
    show: Vec<Overlay>,
    color_by: Option<Shading>,
    trails: f64,
    strobe: f64 = 0.2,
    arrow_scale: f64 = 1.0,
    ruler: Option<Segment>,
    panel: Option<Panel>,
    plot: PlotEntry,
});

part!(PlotEntry as "Plot" {
    balls: Vec<String>,
    world: bool,
    x: Variable = Variable::Time,
    y: Vec<Variable>,
});

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum FollowEntry {
    Ball(String),
    CenterOfMass,
    Everything,
    Player,
    /// Not even the player.
    Nothing,
}

words! {
    Overlay: Velocity, Momentum, Forces, Names, Strobe, CenterOfMass, Contacts, Grid, Ruler, Title,
    Time, Impacts
}

words! { Shading: Speed, Energy }

words! { Panel: Plot, Energy, Momentum, Speeds, Impacts, Steps }

words! {
    Variable: Time, X, Y, Distance, VelocityX, VelocityY, Speed, Spin, MomentumX, MomentumY,
    AngularMomentum, KineticEnergy, TranslationalEnergy, RotationalEnergy, PotentialEnergy,
    TotalEnergy
}

impl Written for FollowEntry {
    fn inline(&self) -> String {
        match self {
            Self::Ball(name) => tuple("Ball", &[name]),
            Self::CenterOfMass => "CenterOfMass".to_owned(),
            Self::Everything => "Everything".to_owned(),
            Self::Player => "Player".to_owned(),
            Self::Nothing => "Nothing".to_owned(),
        }
    }
}
