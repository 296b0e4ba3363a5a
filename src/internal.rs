//! What the `carom` program needs beyond the library's API: scenes to edit and to write, and
//! runs to record.
//!
//! This is for that program alone. Any version may change or remove any of it.

use std::path::Path;
use std::time::Duration;

use crate::ids::BallId;
pub use crate::scene::built_in::text as built_in_text;

use crate::World;
pub use crate::scene::change::{Change, ListChange};
pub use crate::scene::format::{
    BallEntry, DriveEntry, FollowEntry, GridEntry, LineEntry, LinkEntry, PlayerEntry, RingEntry,
    SceneFile, SliderEntry, ViewEntry, WorldEntry,
};
pub use crate::scene::spans::Origin;
pub use crate::scene::splice::Rewritten;
pub use crate::scene::text::read as read_text;
pub use crate::scene::values::{Area, EndEntry, HexColor, Shake, Vector};
pub use crate::scene::warnings::warnings;
use crate::scene::{Scene, SceneError};
pub use crate::world::event::{Event, EventError};
pub use crate::world::recording::Recording;
pub use crate::world::run::{Origins, Run};

/// Makes a world time the phases of its ticks from now on, or stop doing so.
pub fn time_phases(world: &mut World, wanted: bool) {
    world.engine.stopwatch.wanted = wanted;
}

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
