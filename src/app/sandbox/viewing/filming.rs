//! The film that the stage is the set of: its frame, its leader and its countdown.
//!
//! Without a film, what the user zooms in on is the view that is saved and exported. With one, the
//! frame is that view, and the user is free to look around it.

use glam::DVec2;

use crate::app::sandbox::Sandbox;
use crate::picture::film::Lens;
use crate::picture::{Follow, Region};
use crate::rounding::{Decimals, significant};
use crate::scene::{FilmShape, FollowEntry, PartEntry, SceneFile, Vector};

const ZOOM_DIGITS: i32 = 3;

impl Sandbox {
    /// A film with a finish line in it follows the leader, unless something else is followed.
    pub fn set_film(&mut self, film: Option<FilmShape>) {
        let view = &mut self.look.view;
        let is_new = std::mem::replace(&mut view.film, film).is_none();
        (view.zoom, view.pan) = (1.0, Vector::default());
        if is_new && film.is_some() && self.follow.is_none() {
            self.set_follow(first_finish(self.editor.file()).map(Follow::Leader));
        }
        self.fit();
    }

    /// Moves the film's frame to where the user is looking.
    pub fn film_what_is_seen(&mut self) {
        let closeup = self.camera.closeup();
        let pan = self.look.view.pan.0 + closeup.pan;
        // A camera that follows something stays on that.
        let pan = if self.follow.is_some() { DVec2::ZERO } else { pan };
        self.look.view.pan = Vector(Decimals::resolving(self.point()).round_both(pan));
        self.look.view.zoom = significant(self.look.view.zoom * closeup.zoom, ZOOM_DIGITS);
        self.camera.fit();
    }

    /// Takes the real `seconds` of a frame, and returns those that are left for playing.
    pub(in crate::app::sandbox) fn count_down(&mut self, seconds: f64) -> f64 {
        let (countdown, is_start) = (self.look.view.countdown, self.picture().time == 0.0);
        let shot = &mut self.look.shot;
        if !is_start || countdown == 0.0 || shot.has_counted {
            shot.counted = None;
            return seconds;
        }
        let counted = shot.counted.unwrap_or(0.0) + seconds;
        shot.counted = Some(counted).filter(|&it| it < countdown);
        shot.has_counted = shot.counted.is_none();
        (counted - countdown).max(0.0)
    }

    pub(super) fn lens(&self) -> Lens {
        let (view, seen) = (&self.look.view, |fitted| self.camera.seen_when_fitted(fitted));
        let aspect = view.film.map(FilmShape::aspect);
        Follow::lens(self.follow, view, &self.look.proportions, aspect, seen)
    }

    /// What a fitted view shows.
    pub(super) fn home(&self) -> Region {
        self.tracker.film_frame().unwrap_or(self.tracker.shown())
    }

    /// Tells the camera and the captions where the tracker has got to.
    pub(super) fn frame_shot(&mut self) {
        let (home, is_start) = (self.home(), self.picture().time == 0.0);
        let shot = &mut self.look.shot;
        (shot.frame, shot.finish) =
            (self.tracker.film_frame(), self.follow.and_then(Follow::finish));
        if is_start && !self.playing {
            (shot.counted, shot.has_counted) = (None, false);
        }
        if shot.frame.is_some() {
            self.camera.set_only_home(home)
        } else {
            self.camera.set_home(home)
        }
    }

    /// Keeps after the same finish line through an edit, and takes up a film's first.
    pub(super) fn adopt_finish(&mut self, was: &SceneFile, is: &SceneFile) {
        let is_first = first_finish(was).is_none() && is.view.follow.is_none();
        match self.follow {
            Some(Follow::Leader(place)) => {
                let name = was.parts.get(place).and_then(|part| part.name().as_deref());
                let kept =
                    finishes(is).find(|&it| it == place && was.parts.len() == is.parts.len());
                let same = name.and_then(|name| finish_named(is, name)).or(kept);
                self.follow = same.or(first_finish(is)).map(Follow::Leader);
            }
            None if is_first && self.look.view.film.is_some() && first_finish(is).is_some() => {
                // The user is building, and goes on looking at the same place.
                self.camera.pan(DVec2::ZERO);
                self.follow = first_finish(is).map(Follow::Leader);
            }
            _ => {}
        }
    }
}

/// What a scene with this `film` follows if it does not say. A leader is always written out.
pub fn unsaid_follow(file: &SceneFile, film: Option<FilmShape>) -> Option<FollowEntry> {
    match film.and(first_finish(file)) {
        _ if file.player.is_some() => Some(FollowEntry::Player),
        Some(_) => None,
        None => Some(FollowEntry::Nothing),
    }
}

pub fn finish_named(file: &SceneFile, name: &str) -> Option<usize> {
    finishes(file).find(|&place| file.parts[place].name().as_deref() == Some(name))
}

fn first_finish(file: &SceneFile) -> Option<usize> {
    finishes(file).next()
}

fn finishes(file: &SceneFile) -> impl Iterator<Item = usize> {
    (0..file.parts.len()).filter(|&place| matches!(file.parts[place], PartEntry::Finish(_)))
}
