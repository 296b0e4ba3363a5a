//! Scene files: reading them, checking them, and changing a value by name.

pub mod append;
pub mod assign;
pub mod build;
mod built_in;
pub mod change;
pub mod check;
mod error;
pub mod explain;
pub mod format;
pub mod locate;
mod mentions;
pub mod script;
pub mod slider;
pub mod spans;
pub mod syntax;
pub mod text;
pub mod tokens;
pub mod values;
pub mod write;

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::math::Rect;
use crate::model::Model;
pub use built_in::{GALLERY, text as built_in_text};
pub use change::{Change, ListChange};
pub use error::SceneError;
pub use explain::read_value;
pub use format::*;
use script::Script;
pub use slider::Slider;
pub use spans::Origin;
pub use text::read as read_text;
pub use values::{Area, EndEntry, HexColor, MotorEntry, NoteName, Segment, Shake, Vector};
pub use write::Written;

/// The start of a world, as a person wrote it. Every scene has been checked.
#[derive(Clone, Debug)]
pub struct Scene {
    file: SceneFile,
    model: Model,
    script: Arc<Script>,
    /// All that its objects have, once `append` has needed them.
    names: Option<FxHashSet<Box<str>>>,
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bounds {
    /// The lower left corner.
    pub min: [f64; 2],
    /// The upper right corner.
    pub max: [f64; 2],
}

impl Bounds {
    pub(crate) fn of(rect: Rect) -> Self {
        Self { min: rect.min.into(), max: rect.max.into() }
    }
}

impl Scene {
    /// Reads a scene from RON text.
    pub fn parse(text: &str) -> Result<Self, SceneError> {
        Self::checked(SceneFile::parse(text)?).map_err(|fault| fault.found_in(text))
    }

    /// Reads a scene file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SceneError> {
        let path = path.as_ref();
        text::read(path).and_then(|text| Self::parse(&text)).map_err(|error| error.in_file(path))
    }

    /// The scene of this name that comes with Carom.
    pub fn built_in(name: &str) -> Option<Self> {
        Self::parse(built_in::text(name)?).ok()
    }

    /// The names that [`Scene::built_in`] knows.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        built_in::all().map(|scene| scene.0)
    }

    /// Changes fields of the world or of named objects, as in `world.bounce=0.9` or
    /// `red.vel=(1,0)`, and moves named sliders, as in `aim=30`. They are checked together, and on
    /// an error none is changed. A field that is set no longer follows a slider that has a `value`.
    pub fn set<S: AsRef<str>>(
        &mut self,
        assignments: impl IntoIterator<Item = S>,
    ) -> Result<(), SceneError> {
        let mut file = self.file.clone();
        let assignments: Vec<_> = assignments.into_iter().collect();
        let assignments: Vec<_> = assignments.iter().map(AsRef::as_ref).collect();
        let refusal =
            |assignment, cause| SceneError::new(format!("cannot set {assignment}: {cause}"));
        let is_of_slider = |it: &&str| it.split_once('=').is_some_and(|it| !it.0.contains('.'));
        for run in assignments.chunk_by(|a, b| !is_of_slider(a) && !is_of_slider(b)) {
            if is_of_slider(&run[0]) {
                slider::assign(&mut file, run[0]).map_err(|cause| refusal(run[0], cause))?;
                continue;
            }
            let mut fields = assign::Fields::of(&mut file);
            run.iter().try_for_each(|&it| fields.assign(it).map_err(|cause| refusal(it, cause)))?;
            slider::let_go_of(&mut file, run);
        }
        self.replace_with(file)
    }

    /// The sliders that it declares.
    pub fn sliders(&self) -> impl Iterator<Item = Slider<'_>> {
        self.file
            .sliders
            .iter()
            .zip(&self.script.sliders)
            .map(|(entry, &value)| Slider::of(entry, value))
    }

    /// Moves one of its [sliders](Scene::sliders), which changes the values that a new world
    /// starts from. `value` may lie beyond the slider's ends.
    pub fn set_slider(&mut self, index: usize, value: f64) -> Result<(), SceneError> {
        let mut file = self.file.clone();
        slider::set(&mut file, index, value).map_err(SceneError::new)?;
        file.keep_belts(&self.file);
        // Reading it back through a power might not give the very number that was asked for.
        *self = Self::with_slider(file, Some((index, value)))?;
        Ok(())
    }

    fn replace_with(&mut self, mut file: SceneFile) -> Result<(), SceneError> {
        file.keep_belts(&self.file);
        *self = Self::from_file(file)?;
        Ok(())
    }

    pub(crate) fn from_file(file: SceneFile) -> Result<Self, SceneError> {
        Ok(Self::checked(file)?)
    }

    pub(crate) fn checked(file: SceneFile) -> Result<Self, check::Fault> {
        Self::with_slider(file, None)
    }

    fn with_slider(mut file: SceneFile, moved: Option<(usize, f64)>) -> Result<Self, check::Fault> {
        format::check_version(file.version)?;
        file.check_variables()?;
        // A faulty object is the likelier cause of a slider that cannot find its number.
        let mut sliders =
            slider::apply_all(&mut file).or_else(|fault| build::model(&file).and(Err(fault)))?;
        moved.into_iter().for_each(|(index, value)| sliders[index] = value);
        let model = build::model(&file)?;
        build::check_rest(&file)?;
        let script = Arc::new(script::compile(&mut file, &model.laws, sliders)?);
        Ok(Self { file, model, script, names: None })
    }

    /// Of a few objects by themselves, which may wear pictures that it lacks.
    pub(crate) fn of_excerpt(file: SceneFile) -> Result<Self, SceneError> {
        Ok(Self { model: build::model(&file)?, file, script: Arc::default(), names: None })
    }

    /// Its title, which may be empty.
    pub fn name(&self) -> &str {
        &self.file.name
    }

    /// What it shows or what to try, which may be empty.
    pub fn about(&self) -> &str {
        &self.file.about
    }

    pub(crate) fn file(&self) -> &SceneFile {
        &self.file
    }

    pub(crate) fn script(&self) -> &Arc<Script> {
        &self.script
    }

    pub(crate) fn model(&self) -> &Model {
        &self.model
    }
}
