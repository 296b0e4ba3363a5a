//! The file behind the scene: opening it, saving it, and hearing of changes to it.

mod safeguard;
mod takes;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::host::files::{SaveError, Watcher};
use crate::scene::{FilmShape, Scene};
use crate::source::{Opened, Saved, Source, save_scene};
pub use safeguard::Safeguard;
pub use takes::Takes;

/// The end of the race in a tall box. There is room below it for the marbles that have arrived.
const FINISH: &str = r#"Finish(name: "finish", from: (0, 2), to: (9, 2))"#;

/// Where the scene in the window comes from.
#[derive(Default)]
pub struct Filing {
    /// `None` for a new scene.
    source: Option<Source>,
    /// A recording is no place to save a scene in.
    is_recording: bool,
    /// The text that was read or written last. Saving keeps its comments and layout.
    text: Option<String>,
    /// Whether the file had a fault when it was last read.
    faulty: bool,
    watcher: Option<Watcher>,
}

impl Filing {
    /// What **New** starts from: a box whose marbles roll more than they bounce.
    pub fn blank_scene(film: Option<FilmShape>) -> Arc<Scene> {
        let (corner, view, parts) = match film {
            None => ("16, 9", "", ""),
            Some(FilmShape::Landscape) => ("16, 9", "film: Landscape", ""),
            Some(FilmShape::Square) => ("12, 12", "film: Square", ""),
            Some(FilmShape::Portrait) => ("9, 36", "film: Portrait, show: [Standings]", FINISH),
        };
        let world = format!("bounce: 0.3, friction: 0.2, walls: (min: (0, 0), max: ({corner}))");
        Scene::parse(&format!("(world: ({world}), view: ({view}), parts: [{parts}])"))
            .expect("the blank scene is valid")
            .into()
    }

    /// Reads a scene or a recording. `wake` is called from another thread when its file changes.
    pub fn open(
        source: Source,
        wake: impl Fn() + Send + 'static,
    ) -> Result<(Self, Opened), String> {
        // Watching starts first, so that a change during the reading is not missed.
        let watcher = source.path().map(|path| Watcher::new(path, wake));
        let opened = source.read_promptly()?;
        Ok((Self { watcher, ..Self::unwatched(source, &opened) }, opened))
    }

    /// For what has already been read from `source`.
    pub fn of(source: Source, opened: &Opened, wake: impl Fn() + Send + 'static) -> Self {
        let watcher = source.path().map(|path| Watcher::new(path, wake));
        Self { watcher, ..Self::unwatched(source, opened) }
    }

    fn unwatched(source: Source, opened: &Opened) -> Self {
        let is_recording = opened.recording.is_some();
        let text = Some(opened.text.clone());
        Self { source: Some(source), is_recording, text, ..Self::default() }
    }

    pub fn source(&self) -> Option<&Source> {
        self.source.as_ref()
    }

    pub fn is_built_in(&self) -> bool {
        self.source.as_ref().and_then(Source::built_in).is_some()
    }

    /// Whether it is somebody else's, from the gallery or from a link.
    pub fn is_borrowed(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.path().is_none())
    }

    /// The file that **Save** writes to, if there is one.
    pub fn path(&self) -> Option<&Path> {
        self.source.as_ref()?.path().filter(|_| !self.is_recording)
    }

    /// What is allowed but odd in what was read from here, such as balls that overlap.
    pub fn oddities(&self, opened: &Opened) -> Vec<String> {
        self.source.as_ref().map(|source| source.warnings(opened)).unwrap_or_default()
    }

    /// Whether the file now holds something else that could not be read: somebody's work in
    /// progress.
    pub fn is_faulty(&self) -> bool {
        self.faulty
    }

    /// Whether saving `scene` to `path` would drop comments that are there.
    pub fn would_lose_comments(&self, path: &Path, scene: &Scene) -> bool {
        let own = self.path().and_then(|own| own.canonicalize().ok());
        let text = self.text.as_ref().filter(|_| own.is_some() && own == path.canonicalize().ok());
        text.is_some_and(|text| scene.file().rewrite(text).loses_comments)
    }

    pub fn label(&self) -> String {
        self.source.as_ref().map_or_else(|| "Untitled".to_owned(), Source::label)
    }

    /// What to call a file that is made from the scene.
    pub fn stem(&self) -> String {
        let named = self.source.as_ref().filter(|it| it.path().is_some() || self.is_built_in());
        let label = named.map_or("scene".to_owned(), Source::label);
        Path::new(&label).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// What the file holds, if another program has changed it since this was last asked.
    pub fn take_change(&mut self) -> Option<Result<Opened, String>> {
        self.watcher.as_ref().filter(|watcher| watcher.take_change())?;
        let opened = match self.source.as_ref()?.read_promptly() {
            Ok(opened) => opened,
            Err(error) => {
                self.faulty = true;
                return Some(Err(error));
            }
        };
        // A file that is mended may well be as it was before, and that is news too.
        if !std::mem::take(&mut self.faulty) && self.text.as_ref() == Some(&opened.text) {
            return None;
        }
        (self.text, self.is_recording) = (Some(opened.text.clone()), opened.recording.is_some());
        Some(Ok(opened))
    }

    /// What the file holds, if saving to `path` would replace a change that has not been seen.
    pub fn take_unseen_change(&mut self, path: &Path) -> Option<Opened> {
        let source = self.source.as_ref().filter(|_| self.path() == Some(path))?;
        let opened =
            source.read_promptly().ok().filter(|it| self.text.as_ref() != Some(&it.text))?;
        (self.text, self.is_recording) = (Some(opened.text.clone()), opened.recording.is_some());
        Some(opened)
    }

    /// Makes `path` the scene's file. Returns where its earlier text was kept, if that had
    /// comments for which there is no place any more.
    pub fn save(
        &mut self,
        path: &Path,
        scene: &Scene,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Option<PathBuf>, SaveError> {
        let original = self.text.as_deref().filter(|_| !self.is_recording);
        let Saved { text, copy } = save_scene(path, scene.file(), original)?;
        let (source, watcher) = (Some(Source::File(path.into())), Some(Watcher::new(path, wake)));
        *self = Self { source, text: Some(text), watcher, ..Self::default() };
        Ok(copy)
    }
}
