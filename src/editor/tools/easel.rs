//! The scene and the settings that a new object is drawn among.

use glam::DVec2;

use super::Models;
use crate::editor::geometry::joints_in;
use crate::editor::rest;
use crate::editor::snap::Snapper;
use crate::editor::stage::Stage;
use crate::scene::SceneFile;

/// What a sketch is drawn among.
#[derive(Clone, Copy)]
pub struct Easel<'a> {
    /// The scene without the sketch.
    pub file: &'a SceneFile,
    pub stage: Stage<'a>,
    pub snapper: Snapper,
    pub models: &'a Models,
}

impl Easel<'_> {
    pub fn place(self, at: DVec2, from: Option<DVec2>) -> DVec2 {
        self.snapper.place(at, from, joints_in(self.file))
    }

    /// On the end of a line, a ball would start inside that line.
    pub fn place_clear_of_ends(self, at: DVec2) -> DVec2 {
        self.snapper.place(at, None, std::iter::empty())
    }

    pub fn place_of_ball(self, at: DVec2) -> DVec2 {
        let (at, radius) = (self.place_clear_of_ends(at), self.models.ball(at).radius);
        rest::place_of_ball(self.file, at, radius, self.snapper)
    }
}
