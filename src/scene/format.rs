//! The scene format, field by field, as it is written. `build` checks the values.

mod experiment;
mod link;
mod look;
mod parts;
mod plot;
mod rules;
mod sound;
mod view;

use super::check::{Checked, fault};
use super::values::{Area, HexColor, MotorEntry, NoteName, Shake, Value, Vector};
use super::write::{INDENT, Part, Written};
use super::{SceneError, text};
use crate::math::Vec2;
pub use experiment::*;
pub use link::LinkEntry;
pub use look::*;
pub use parts::*;
pub use plot::*;
pub use rules::*;
pub use sound::*;
pub use view::*;

const VERSION: f64 = 1.0;

/// Declares a part of the format, with the default of each field that has one of its own.
macro_rules! part {
    ($type:ident as $word:literal { $($field:ident: $kind:ty $(= $default:expr)?,)* }) => {
        #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
        #[serde(rename = $word, default, deny_unknown_fields)]
        pub struct $type {
            $(pub $field: $kind,)*
        }

        impl Default for $type {
            fn default() -> Self {
                Self { $($field: part!(@default $($default)?),)* }
            }
        }

        impl $crate::scene::write::Part for $type {
            fn departures(&self) -> $crate::scene::write::Fields<'_> {
                let (usual, mut fields) = (Self::default(), $crate::scene::write::Fields::new());
                $(if $crate::scene::write::differs(&self.$field, &usual.$field) {
                    fields.push((stringify!($field), &self.$field));
                })*
                fields
            }
        }
    };
    (@default) => { Default::default() };
    (@default $default:expr) => { $default };
}

/// Declares a part whose fields can also be reached by name.
macro_rules! object {
    ($type:ident as $word:literal { $($field:ident: $kind:ty $(= $default:expr)?,)* }) => {
        part!($type as $word { $($field: $kind $(= $default)?,)* });

        impl Object for $type {
            fn fields(&mut self) -> Vec<(&'static str, &mut dyn Value)> {
                vec![$((stringify!($field), &mut self.$field)),*]
            }
        }
    };
}

/// Declares a choice among plain words.
macro_rules! words {
    ($type:ident: $($word:ident),*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
        pub enum $type {
            $($word,)*
        }

        impl $type {
            pub const ALL: &[Self] = &[$(Self::$word,)*];
            /// In the same order, as a file has them.
            pub const WORDS: &[&str] = &[$(stringify!($word),)*];
        }

        impl $crate::scene::write::Written for $type {
            fn inline(&self) -> String {
                Self::WORDS[*self as usize].to_owned()
            }
        }
    };
}

use {object, part, words};

pub trait Object {
    fn fields(&mut self) -> Vec<(&'static str, &mut dyn Value)>;
}

part!(SceneFile as "Scene" {
    version: f64 = VERSION,
    name: String,
    about: String,
    view: ViewEntry,
    world: WorldEntry,
    balls: Vec<BallEntry>,
    grids: Vec<GridEntry>,
    rings: Vec<RingEntry>,
    lines: Vec<LineEntry>,
    links: Vec<LinkEntry>,
    parts: Vec<PartEntry>,
    player: Option<PlayerEntry>,
    sliders: Vec<SliderEntry>,
    readings: Vec<ReadingEntry>,
    sweep: SweepEntry,
    scores: Vec<ScoreEntry>,
    rules: Vec<RuleEntry>,
    progress: ProgressEntry,
    lesson: LessonEntry,
    sound: SoundEntry,
    pictures: Vec<PictureEntry>,
});

impl SceneFile {
    /// Reads a scene or a piece of one, without checking its values.
    pub fn parse(text: &str) -> Result<Self, SceneError> {
        text::parse(text, check_version)
    }

    /// The text of a file that says just this.
    pub fn to_text(&self) -> String {
        let line =
            |(name, value): (_, &dyn Written)| format!("{INDENT}{name}: {},\n", value.outermost());
        format!("Scene(\n{})\n", self.departures().into_iter().map(line).collect::<String>())
    }

    /// Conveyors that have been stopped since `before` are still belts.
    pub fn keep_belts(&mut self, before: &Self) {
        let lines = self.parts.iter_mut().filter_map(PartEntry::line_mut).chain(&mut self.lines);
        let earlier = before.parts.iter().filter_map(PartEntry::line).chain(&before.lines);
        lines.zip(earlier).for_each(|(line, was)| line.stay_a_belt(was.conveyor));
    }
}

pub fn check_version(version: f64) -> Checked<()> {
    if version > VERSION && version.fract() == 0.0 {
        let rule =
            format!("is {version}, so the file needs a newer Carom; this one reads {VERSION}");
        return Err(fault("version", rule));
    }
    if version == VERSION { Ok(()) } else { Err(fault("version", format!("must be {VERSION}"))) }
}

object!(WorldEntry as "World" {
    gravity: Vector = Vector(Vec2::new(0.0, -9.81)),
    bounce: f64 = 0.7,
    friction: f64,
    static_friction: Option<f64>,
    rolling: f64,
    drag: f64,
    air: f64,
    attraction: f64,
    softening: f64,
    coulomb: f64 = 8.987_551_786_2e9,
    electric: Vector,
    magnetic: f64,
    walls: Option<Area>,
    rate: f64 = 60.0,
    sleep: bool = true,
    numbers_used: f64,
});

object!(BallEntry as "Ball" {
    name: Option<String>,
    pos: Option<Vector>,
    vel: Vector,
    radius: f64 = 0.25,
    mass: f64 = 1.0,
    inertia: f64 = crate::model::DISC_INERTIA,
    spin: f64,
    bounce: Option<f64>,
    friction: Option<f64>,
    static_friction: Option<f64>,
    charge: f64,
    force: Vector,
    top_speed: Option<f64>,
    fixed: bool,
    solid: bool = true,
    sticky: bool,
    machine: f64,
    color: Option<HexColor>,
    picture: Option<String>,
    note: Option<NoteName>,
    group: f64,
    number: Option<f64>,
    angle: f64,
    passing: bool,
    piled: bool,
});

part!(GridEntry as "Grid" {
    ball: BallEntry,
    columns: f64 = 1.0,
    rows: f64 = 1.0,
    step: Option<Vector>,
    stagger: f64,
    jitter: f64,
    speed: f64,
    seed: f64 = 1.0,
});

object!(LineEntry as "Line" {
    name: Option<String>,
    from: Option<Vector>,
    to: Option<Vector>,
    center: Option<Vector>,
    length: Option<f64>,
    angle: Option<f64>,
    arc: f64,
    thickness: f64,
    mass: Option<f64>,
    vel: Vector,
    hinged: bool,
    rail: Option<Vector>,
    limits: Option<Vector>,
    motor: Option<MotorEntry>,
    machine: f64,
    bounce: Option<f64>,
    friction: Option<f64>,
    static_friction: Option<f64>,
    force: Vector,
    one_way: bool,
    pivot: Option<Vector>,
    spin: f64,
    shake: Option<Shake>,
    tilt: bool,
    tilt_gain: f64 = 0.1,
    conveyor: f64,
    belt: bool,
    piled: bool,
    color: Option<HexColor>,
    note: Option<NoteName>,
    group: f64,
});

impl LineEntry {
    /// A conveyor that has been stopped is still a belt. `was` is its speed before a change.
    pub fn stay_a_belt(&mut self, was: f64) {
        if self.conveyor != was {
            self.belt = self.conveyor == 0.0;
        }
    }
}

part!(RingEntry as "Ring" {
    ball: BallEntry,
    count: f64 = 1.0,
    inner: f64,
    outer: Option<f64>,
    seed: f64 = 1.0,
});

object!(PlayerEntry as "Player" {
    pos: Option<Vector>,
    half_axes: Vector = Vector(Vec2::new(0.2, 0.5)),
    speed: f64 = 6.0,
    jet_speed: f64 = 12.0,
    fuel: Option<f64>,
    ignores: Vec<String>,
    vel: Vector,
    fuel_used: f64,
});
