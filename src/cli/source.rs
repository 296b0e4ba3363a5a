//! What a `SCENE` argument means.

use std::path::PathBuf;
use std::sync::Arc;

use super::Failure;
use crate::scene::{Scene, SceneError, built_in_text, read_text, warnings};
use crate::world::Recording;

pub enum Source {
    BuiltIn(&'static str),
    File(PathBuf),
}

impl Source {
    /// The scene that the window opens on.
    pub fn opening() -> Self {
        Self::BuiltIn("ramps")
    }

    /// A file of that name if there is one, or else a built-in scene.
    pub fn named(name: PathBuf) -> Self {
        match Scene::built_in_names().find(|known| name.as_os_str() == *known) {
            Some(known) if !name.is_file() => Self::BuiltIn(known),
            _ => Self::File(name),
        }
    }

    /// The scene, which for a recording is the one that it starts from.
    pub fn load(&self) -> Result<Scene, Failure> {
        Ok(Arc::unwrap_or_clone(self.read()?.scene))
    }

    /// What is odd about a scene that was read from here, each with its file, line and column.
    pub fn warnings(&self, opened: &Opened) -> Vec<String> {
        match self {
            Self::File(path) if opened.recording.is_none() => {
                let found = warnings(&opened.scene, &opened.text).into_iter();
                found.map(|warning| warning.in_file(path).to_string()).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn read(&self) -> Result<Opened, Failure> {
        let unknown = |name: &dyn std::fmt::Display| {
            Failure::Other(format!("{name}: no such file or built-in scene; see `carom list`"))
        };
        match self {
            Self::BuiltIn(name) => {
                Ok(Opened::parse(built_in_text(name).ok_or_else(|| unknown(name))?.to_owned())?)
            }
            Self::File(path) if matches!(path.try_exists(), Ok(false)) => {
                Err(unknown(&path.display()))
            }
            Self::File(path) => {
                Ok(read_text(path).and_then(Opened::parse).map_err(|error| error.in_file(path))?)
            }
        }
    }
}

/// What a source holds.
pub struct Opened {
    pub text: String,
    pub scene: Arc<Scene>,
    /// If it is a recording, `scene` is where that starts.
    pub recording: Option<Recording>,
}

impl Opened {
    fn parse(text: String) -> Result<Self, SceneError> {
        if Recording::is_one(&text) {
            let recording = Recording::parse(&text)?;
            Ok(Self { text, scene: recording.scene.clone(), recording: Some(recording) })
        } else {
            Ok(Self { scene: Scene::parse(&text)?.into(), text, recording: None })
        }
    }
}
