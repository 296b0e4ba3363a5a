//! What a `SCENE` argument means.

use std::path::PathBuf;

use carom::Scene;

use super::Failure;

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

    pub fn load(&self) -> Result<Scene, Failure> {
        let unknown = |name: &dyn std::fmt::Display| {
            Failure::Other(format!("{name}: no such file or built-in scene; see `carom list`"))
        };
        match self {
            Self::BuiltIn(name) => Scene::built_in(name).ok_or_else(|| unknown(name)),
            Self::File(path) if matches!(path.try_exists(), Ok(false)) => {
                Err(unknown(&path.display()))
            }
            Self::File(path) => Ok(Scene::load(path)?),
        }
    }
}
