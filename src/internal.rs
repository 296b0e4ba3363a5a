//! What the `carom` program needs beyond the library's API: scenes to edit and to write, and
//! runs to record.
//!
//! This is for that program alone. Any version may change or remove any of it.

use std::path::Path;
use std::time::Duration;

use crate::ids::{BallId, LineId};
use crate::math::Vec2;
use crate::scene::build::shapes::figure;
pub use crate::scene::built_in::{GALLERY, Group, text as built_in_text};

pub use crate::engine::{Force, ForceKind, Ledger, Measure};
pub use crate::model::{Arrival, EmitterModel, PartModel};
pub use crate::scene::change::{Change, ListChange};
use crate::scene::explain;
pub use crate::scene::format::{
    BallEntry, BoxEntry, DriveEntry, EmitterEntry, FollowEntry, GateEntry, GridEntry, HoopEntry,
    LabelEntry, LineEntry, LinkEntry, Overlay, Panel, PartEntry, PathEntry, PlayerEntry, PlotEntry,
    PolygonEntry, PortalEntry, RingEntry, SceneFile, Shading, SliderEntry, Variable, ViewEntry,
    WorldEntry,
};
pub use crate::scene::spans::Origin;
pub use crate::scene::splice::Rewritten;
pub use crate::scene::text::read as read_text;
use crate::scene::values::ron;
pub use crate::scene::values::{Area, EndEntry, HexColor, Segment, Shake, Vector};
pub use crate::scene::warnings::warnings;
pub use crate::scene::write::Written;
use crate::scene::{Scene, SceneError};
pub use crate::world::event::{Event, EventError};
pub use crate::world::instant::{Collision, Instant, Party};
pub use crate::world::parts::Part;
pub use crate::world::recording::Recording;
pub use crate::world::run::{Origins, Run};
use crate::{Ball, World};

/// The name and the time of each phase of the last tick that was timed.
pub fn phase_times(world: &World) -> impl Iterator<Item = (&'static str, Duration)> {
    world.engine.stopwatch.phases()
}

/// What a scene says, field by field.
pub fn file_of(scene: &Scene) -> &SceneFile {
    scene.file()
}

/// Checks `file`, as reading it from text would.
pub fn scene_from(file: SceneFile) -> Result<Scene, SceneError> {
    Scene::from_file(file)
}

/// Names the file that an error was found in.
pub fn in_file(error: SceneError, path: &Path) -> SceneError {
    error.in_file(path)
}

/// A ball's number. The balls of a scene count from 0, and later ones go on from there.
pub fn serial_of(ball: BallId) -> u64 {
    ball.0
}

/// A line's place among those of its world.
pub fn index_of(line: LineId) -> usize {
    line.0 as usize
}

/// A number that changes whenever a ball goes through a portal.
pub fn jumps_of(ball: &Ball) -> u8 {
    ball.jumps
}

/// The parts in the order of the scene, with their counts.
pub fn parts_of(world: &World) -> &[Part] {
    &world.cast.parts
}

/// The ends of the lines that a shape is made of. Any other part has none, and nor has a faulty
/// one.
pub fn pieces_of(part: &PartEntry) -> Vec<[Vec2; 2]> {
    figure(part).map(|figure| figure.pieces).unwrap_or_default()
}

pub use crate::world::account::Account;

/// The energy that there is, and how it came to be so.
pub fn account_of(world: &World) -> Account {
    world.account()
}

/// Where the energy has gone to and come from.
pub fn ledger_of(world: &World) -> Ledger {
    world.engine.books().ledger
}

/// Measures all balls that can move.
pub fn measure_all(world: &World) -> Measure {
    crate::engine::measure(world.engine.objects(), None, 0.0, &[])
}

/// Measures one ball, if it is there.
pub fn measure(world: &World, ball: BallId) -> Option<Measure> {
    Some(crate::engine::measure(world.engine.objects(), Some(world.cast.slot_of(ball)?), 0.0, &[]))
}

/// The lasting forces on some balls, in their order.
pub fn forces_on(world: &World, balls: &[BallId]) -> Vec<(BallId, Force)> {
    if balls.is_empty() {
        return Vec::new();
    }
    let diagrams = world.engine.free_bodies();
    let forces = |&ball: &BallId| {
        let slot = world.cast.slot_of(ball).into_iter();
        slot.flat_map(|slot| diagrams.forces_on(slot)).map(move |force| (ball, force))
    };
    balls.iter().flat_map(forces).collect()
}

/// A value as a scene file has it.
pub fn written(value: &impl Written) -> String {
    value.inline()
}

/// Reads what [`written`] gives, or says why it cannot.
pub fn read_value<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, String> {
    ron().from_str(text).map_err(|error| explain::cause(&error, text))
}
