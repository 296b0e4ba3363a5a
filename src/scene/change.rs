//! The steps by which a scene is edited. Each one yields the step that undoes it.

use std::mem::replace;

use serde::Deserialize;

use super::SceneError;
use super::format::{
    BallEntry, GridEntry, LessonEntry, LineEntry, LinkEntry, PartEntry, PictureEntry, PlayerEntry,
    ProgressEntry, ReadingEntry, RingEntry, RuleEntry, SceneFile, ScoreEntry, SliderEntry,
    SoundEntry, SweepEntry, ViewEntry, WorldEntry,
};
use super::write::{Written, tuple};

/// A change to one field of a [`SceneFile`]. Recordings hold these, under these names.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Change {
    Name(String),
    About(String),
    View(ViewEntry),
    World(WorldEntry),
    Balls(ListChange<BallEntry>),
    Grids(ListChange<GridEntry>),
    Rings(ListChange<RingEntry>),
    Lines(ListChange<LineEntry>),
    Links(ListChange<LinkEntry>),
    Parts(ListChange<PartEntry>),
    Player(Option<PlayerEntry>),
    Sliders(ListChange<SliderEntry>),
    Readings(ListChange<ReadingEntry>),
    Scores(ListChange<ScoreEntry>),
    Rules(ListChange<RuleEntry>),
    Pictures(ListChange<PictureEntry>),
    Sweep(SweepEntry),
    Progress(ProgressEntry),
    Lesson(LessonEntry),
    Sound(SoundEntry),
}

/// A change at one place of a list, counted from 0.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum ListChange<T> {
    /// The entries from that place on move back by one.
    Insert(usize, T),
    /// It stays the same object, with other values.
    Replace(usize, T),
    /// The entries after it move up by one.
    Remove(usize),
}

impl SceneFile {
    /// Makes all of the changes in order, or none, and returns those that undo them.
    ///
    /// Only a place beyond the end of its list is refused. Values are checked when the file
    /// becomes a scene, since it takes several changes to remove a ball with its links.
    pub fn change(&mut self, changes: &[Change]) -> Result<Vec<Change>, SceneError> {
        let mut undo: Vec<_> =
            changes.iter().map_while(|change| change.clone().apply(self)).collect();
        undo.reverse();
        if undo.len() == changes.len() {
            return Ok(undo);
        }
        self.change(&undo)?;
        Err(SceneError::new("an edit refers to an object that the scene does not have".to_owned()))
    }
}

impl Change {
    fn apply(self, file: &mut SceneFile) -> Option<Self> {
        Some(match self {
            Self::Name(name) => Self::Name(replace(&mut file.name, name)),
            Self::About(about) => Self::About(replace(&mut file.about, about)),
            Self::View(view) => Self::View(replace(&mut file.view, view)),
            Self::World(world) => Self::World(replace(&mut file.world, world)),
            Self::Balls(change) => Self::Balls(change.apply(&mut file.balls)?),
            Self::Grids(change) => Self::Grids(change.apply(&mut file.grids)?),
            Self::Rings(change) => Self::Rings(change.apply(&mut file.rings)?),
            Self::Lines(change) => Self::Lines(change.apply(&mut file.lines)?),
            Self::Links(change) => Self::Links(change.apply(&mut file.links)?),
            Self::Parts(change) => Self::Parts(change.apply(&mut file.parts)?),
            Self::Player(player) => Self::Player(replace(&mut file.player, player)),
            Self::Sliders(change) => Self::Sliders(change.apply(&mut file.sliders)?),
            Self::Readings(change) => Self::Readings(change.apply(&mut file.readings)?),
            Self::Scores(change) => Self::Scores(change.apply(&mut file.scores)?),
            Self::Rules(change) => Self::Rules(change.apply(&mut file.rules)?),
            Self::Pictures(change) => Self::Pictures(change.apply(&mut file.pictures)?),
            Self::Sweep(new) => Self::Sweep(replace(&mut file.sweep, new)),
            Self::Progress(new) => Self::Progress(replace(&mut file.progress, new)),
            Self::Lesson(new) => Self::Lesson(replace(&mut file.lesson, new)),
            Self::Sound(new) => Self::Sound(replace(&mut file.sound, new)),
        })
    }
}

impl<T> ListChange<T> {
    fn apply(self, list: &mut Vec<T>) -> Option<Self> {
        match self {
            Self::Insert(place, entry) => (place <= list.len()).then(|| {
                list.insert(place, entry);
                Self::Remove(place)
            }),
            Self::Replace(place, entry) => {
                Some(Self::Replace(place, replace(list.get_mut(place)?, entry)))
            }
            Self::Remove(place) => {
                (place < list.len()).then(|| Self::Insert(place, list.remove(place)))
            }
        }
    }
}

impl Written for Change {
    fn inline(&self) -> String {
        match self {
            Self::Name(name) => tuple("Name", &[name]),
            Self::About(about) => tuple("About", &[about]),
            Self::View(view) => tuple("View", &[view]),
            Self::World(world) => tuple("World", &[world]),
            Self::Balls(change) => tuple("Balls", &[change]),
            Self::Grids(change) => tuple("Grids", &[change]),
            Self::Rings(change) => tuple("Rings", &[change]),
            Self::Lines(change) => tuple("Lines", &[change]),
            Self::Links(change) => tuple("Links", &[change]),
            Self::Parts(change) => tuple("Parts", &[change]),
            Self::Player(player) => tuple("Player", &[player]),
            Self::Sliders(change) => tuple("Sliders", &[change]),
            Self::Readings(change) => tuple("Readings", &[change]),
            Self::Scores(change) => tuple("Scores", &[change]),
            Self::Rules(change) => tuple("Rules", &[change]),
            Self::Pictures(change) => tuple("Pictures", &[change]),
            Self::Sweep(new) => tuple("Sweep", &[new]),
            Self::Progress(new) => tuple("Progress", &[new]),
            Self::Lesson(new) => tuple("Lesson", &[new]),
            Self::Sound(new) => tuple("Sound", &[new]),
        }
    }
}

impl<T: Written> Written for ListChange<T> {
    fn inline(&self) -> String {
        match self {
            Self::Insert(place, entry) => tuple("Insert", &[place, entry]),
            Self::Replace(place, entry) => tuple("Replace", &[place, entry]),
            Self::Remove(place) => tuple("Remove", &[place]),
        }
    }
}
