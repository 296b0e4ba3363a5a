//! What the `carom` program needs beyond the library's API: a scene as data, to edit and to write.
//!
//! This is for that program alone. Any version may change or remove any of it.

pub use crate::scene::change::{Change, ListChange};
pub use crate::scene::format::{
    BallEntry, DriveEntry, FollowEntry, GridEntry, LineEntry, LinkEntry, PlayerEntry, RingEntry,
    SceneFile, SliderEntry, ViewEntry, WorldEntry,
};
pub use crate::scene::values::{Area, EndEntry, HexColor, Shake, Vector};
use crate::scene::{Scene, SceneError};

/// What a scene says, field by field.
pub fn file_of(scene: &Scene) -> &SceneFile {
    scene.file()
}

/// Checks `file`, as reading it from text would.
pub fn scene_from(file: SceneFile) -> Result<Scene, SceneError> {
    Scene::from_file(file)
}
