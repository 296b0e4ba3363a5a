//! Where a scene comes from, as a `SCENE` argument names it, and saving it there again.

mod link;
mod save;
mod splice;
mod warnings;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::scene::{Scene, SceneError, built_in_text, read_text};
use crate::world::Recording;
pub use link::Link;
pub use save::{Saved, save_scene};
pub use splice::Rewritten;
pub use warnings::warnings;

/// What messages call a link, which is too long to be repeated.
const LINK: &str = "the link";

pub enum Source {
    BuiltIn(&'static str),
    File(PathBuf),
    Link(Link),
}

impl Source {
    /// The scene that the window opens on.
    pub fn opening() -> Self {
        Self::BuiltIn("ramps")
    }

    /// A file of that name if there is one, or else a built-in scene or a link.
    pub fn named(name: PathBuf) -> Self {
        match Scene::built_in_names().find(|known| name.as_os_str() == *known) {
            Some(known) if !name.is_file() => Self::BuiltIn(known),
            _ => Self::at(name),
        }
    }

    /// A file, or a link that was given in the place of one.
    pub fn at(path: PathBuf) -> Self {
        match path.to_str().and_then(Link::in_text).filter(|_| !path.is_file()) {
            Some(link) => Self::Link(link),
            None => Self::File(path),
        }
    }

    /// Whether it asks to be opened in presentation mode.
    pub fn presents(&self) -> bool {
        matches!(self, Self::Link(link) if link.presents())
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

    pub fn read(&self) -> Result<Opened, SceneError> {
        let unknown = |name: &Path| {
            let cause = "no such file or built-in scene; see `carom list`";
            SceneError::new(cause.to_owned()).in_file(name)
        };
        match self {
            Self::BuiltIn(name) => {
                Opened::parse(built_in_text(name).ok_or_else(|| unknown(name.as_ref()))?.to_owned())
            }
            Self::File(path) if matches!(path.try_exists(), Ok(false)) => Err(unknown(path)),
            Self::File(path) => {
                read_text(path).and_then(Opened::parse).map_err(|error| error.in_file(path))
            }
            Self::Link(link) => match link.built_in() {
                Some(name) => Self::BuiltIn(name).read(),
                None => (link.unpack().map_err(SceneError::new).and_then(Opened::parse))
                    .map_err(|error| error.in_file(LINK.as_ref())),
            },
        }
    }

    /// Reads it, unless it is a pipe or a device: those could hold up the window for ever.
    pub fn read_promptly(&self) -> Result<Opened, String> {
        match self.path() {
            Some(path) if path.exists() && !path.is_file() => {
                Err(format!("{}: not a scene file", path.display()))
            }
            _ => self.read().map_err(|failure| failure.to_string()),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::BuiltIn(_) | Self::Link(_) => None,
            Self::File(path) => Some(path),
        }
    }

    pub fn is_built_in(&self, name: &str) -> bool {
        self.built_in() == Some(name)
    }

    /// The built-in scene's name, if it is one.
    pub fn built_in(&self) -> Option<&'static str> {
        match self {
            Self::BuiltIn(name) => Some(name),
            Self::Link(link) => link.built_in(),
            Self::File(_) => None,
        }
    }

    /// The built-in scene's name, or the file's without its folder.
    pub fn label(&self) -> String {
        match self {
            Self::BuiltIn(name) => (*name).to_owned(),
            Self::Link(link) => link.built_in().unwrap_or(LINK).to_owned(),
            Self::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        }
    }

    /// The built-in scene `steps` places further down the menu than `source`. The menu wraps
    /// around.
    pub fn neighbour(source: Option<&Self>, steps: isize) -> Self {
        let all: Vec<_> = Scene::built_in_names().collect();
        let index = all.iter().position(|name| source.is_some_and(|it| it.is_built_in(name)));
        let index = index.map_or(0, |index| {
            (index.cast_signed() + steps).rem_euclid(all.len().cast_signed()).cast_unsigned()
        });
        Self::BuiltIn(all[index])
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_scenes_form_a_ring() {
        let first = Source::neighbour(None, 1);
        assert_eq!(first.label(), "ramps");
        let last = Source::neighbour(Some(&first), -1);
        assert_eq!(Source::neighbour(Some(&last), 1).label(), "ramps");
    }
}
