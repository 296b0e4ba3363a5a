//! Hands the pointer to the hand or to the editor's tool.

use glam::DVec2;

use super::gestures::{Gesture, PointerEvent, Surroundings, Target};
use super::{Request, Sandbox};
use crate::editor::{Editor, Stage, Tool};
use crate::picture::{BallFigure, Region};
use crate::world::{Command, Obstacle};

impl Sandbox {
    pub fn is_building(&self) -> bool {
        self.editor.tool() != Tool::Hand
    }

    /// Whether the lines marked `tilt` follow the pointer just now.
    pub fn is_tilting(&self) -> bool {
        self.tilting && !self.is_building()
    }

    /// For the hand, and for panning with any tool.
    pub fn handle_pointer(&mut self, event: PointerEvent, now: f64) {
        let mut surroundings = Surroundings {
            grabs: !self.is_building(),
            picture: &self.simulation.snapshot().picture,
            camera: &mut self.camera,
            proportions: &self.look.proportions,
            speed: self.playing.then_some(self.speed),
            tilting: self.tilting,
            now,
        };
        if let Some(command) = self.run.gesture.handle(event, &mut surroundings) {
            self.do_by_hand(command);
        }
        if matches!(self.run.gesture, Gesture::Idle) {
            self.run.deeds.close();
        }
        match (event, self.target(None)) {
            (PointerEvent::Press(..), Some(Target::Ball(&BallFigure { id, .. }))) => {
                let place = self.picture().balls.iter().position(|it| it.id == id);
                if let Some(ball) = place.and_then(|place| self.stage().origins?[place]) {
                    self.editor.watch(ball);
                }
                self.look.focus = Some(Obstacle::Ball(id));
            }
            (PointerEvent::Press(..), Some(Target::Body(body))) => {
                self.look.focus = Some(Obstacle::Line(body.line));
            }
            _ => {}
        }
    }

    pub fn gesture(&self) -> &Gesture {
        &self.run.gesture
    }

    /// What is in the hand, or else what a press at the screen position `pointer` would grab.
    pub fn target(&self, pointer: Option<DVec2>) -> Option<Target<'_>> {
        match self.gesture() {
            Gesture::Idle => Target::at(pointer?, self.picture(), &self.camera, self.tilting),
            gesture => gesture.grabbed(self.picture()),
        }
    }

    /// Swings the lines marked `tilt` after a pointer that has just moved on the stage.
    pub fn tilt_after(&mut self, pointer: DVec2) {
        let offset = pointer.x - self.camera.viewport().center().x;
        if !self.playing
            || !self.is_tilting()
            || self.run.tilt_offset.replace(offset) == Some(offset)
        {
            return;
        }
        // The first piece of an arc or a shape takes the others along.
        let leaders = self.picture().present_lines().filter(|line| line.fellows[0] == 0);
        let tilts = leaders.filter_map(|line| {
            Some(Request::Sway(Command::Tilt { line: line.id, degrees: line.tilt_gain? * offset }))
        });
        for tilt in tilts.collect::<Vec<_>>() {
            self.simulation.queue(tilt);
        }
    }

    pub fn stage(&self) -> Stage<'_> {
        let snapshot = self.snapshot();
        let origins = snapshot.roster.origins_in(self.editor.file());
        Stage { picture: &snapshot.picture, origins, point: self.point(), playing: self.playing }
    }

    /// Lets the editor act on what is on show.
    pub fn build(&mut self, action: impl FnOnce(&mut Editor, Stage)) {
        let (snapshot, point) = (self.simulation.snapshot(), self.point());
        let origins = snapshot.roster.origins_in(self.editor.file());
        let stage = Stage { picture: &snapshot.picture, origins, point, playing: self.playing };
        action(&mut self.editor, stage);
    }

    /// Removes the balls at a place that were dropped by hand, which the editor does not know.
    pub fn erase_dropped_balls(&mut self, at: DVec2) {
        let stage = self.stage();
        let balls = stage.picture.balls.iter().zip(stage.origins.unwrap_or_default());
        let hit = balls
            .filter(|(ball, origin)| origin.is_none() && ball.center.distance(at) <= ball.radius);
        // Until the world has answered, the picture still shows a ball that it was told to remove.
        if let Some(ball) = hit.map(|(ball, _)| ball.id).next()
            && self.run.erased.replace(ball) != Some(ball)
        {
            self.do_by_hand(Command::RemoveBall(ball));
            self.run.deeds.close();
        }
    }

    /// Shows all that is within the walls, of which a film's frame may hold only a part.
    pub fn show_walls(&mut self) {
        let Some(walls) = self.editor.file().world.walls.map(Region::from) else { return };
        let (middle, camera) = (self.camera.viewport().center(), &mut self.camera);
        camera.zoom(camera.view().size().y / camera.seen_when_fitted(walls).y, middle);
        camera.pan(middle - camera.screen_position(walls.center()));
    }

    /// Fits the view. If it already is fitted to a film's frame, it shows the walls instead.
    pub fn fit_frame_or_walls(&mut self) {
        match self.look.view.film.is_some() && !self.camera.is_moved() {
            true => self.show_walls(),
            false => self.fit(),
        }
    }

    /// The metres in one point of the screen.
    pub fn point(&self) -> f64 {
        self.camera.points_per_metre().recip()
    }
}
