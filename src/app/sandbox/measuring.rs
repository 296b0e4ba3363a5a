//! Asks the simulation for what the overlays and panels need, and stops it at impacts.

use super::{Request, Sandbox};
use crate::picture::{BodyFigure, Color};
use crate::runner::Wishes;
use crate::scene::{Panel, ViewEntry};
use crate::timeline::records::Subject;
use crate::world::{BallId, Collision, Obstacle, body_name};

impl Sandbox {
    /// What the plot is of.
    pub fn subjects(&self) -> Vec<Subject> {
        let (plot, names) = (&self.look.view.plot, &self.snapshot().roster.names);
        let named = names.iter().filter(|it| plot.balls.contains(&it.1)).map(|it| it.0);
        let mut subjects: Vec<_> = named.map(|ball| Some(Obstacle::Ball(ball))).collect();
        let focus = self.look.focus.filter(|&it| self.plots_focus && !subjects.contains(&Some(it)));
        subjects.extend(focus.map(Some));
        subjects.extend((plot.world || subjects.is_empty()).then_some(None));
        subjects
    }

    /// What a ball or a body is called.
    pub fn name_of(&self, mover: Obstacle) -> String {
        match mover {
            Obstacle::Ball(ball) => self.picture().name_of(ball),
            _ => self
                .body(mover)
                .map_or("body".into(), |it| body_name(it.name.as_deref(), it.place).into()),
        }
    }

    /// That of a ball or a body, if it is in the picture.
    pub fn color_of(&self, mover: Obstacle) -> Option<Color> {
        match mover {
            Obstacle::Ball(ball) => Some(self.look.color_of(self.picture().ball(ball)?)),
            _ => Some(self.look.color_of_body(self.body(mover)?)),
        }
    }

    pub fn ball_in_focus(&self) -> Option<BallId> {
        if let Some(Obstacle::Ball(ball)) = self.look.focus { Some(ball) } else { None }
    }

    pub fn body_in_focus(&self) -> Option<&BodyFigure> {
        self.body(self.look.focus?)
    }

    fn body(&self, mover: Obstacle) -> Option<&BodyFigure> {
        if let Obstacle::Line(line) = mover { self.picture().body(line) } else { None }
    }

    /// Puts the focus on what `was` has become: a body in an earlier picture, which had `count` of
    /// them. Its lines are no help, since an edit moves them in their list.
    pub(super) fn refocus(&mut self, was: &BodyFigure, count: usize) {
        let bodies = &self.picture().bodies;
        let same = match bodies.len() == count {
            true => bodies.get(was.place),
            false => bodies.iter().find(|it| it.name.is_some() && it.name == was.name),
        };
        self.look.focus = same.map(|body| Obstacle::Line(body.line));
    }

    /// Plays on until the instant of the next impact, of one ball or body or of any.
    pub fn run_to_impact(&mut self, of: Option<Obstacle>) {
        self.pass_on_edits();
        self.set_clock(true);
        self.simulation.queue(Request::Catch(of));
    }

    pub fn go_to_impact(&mut self, collision: &Collision) {
        self.pause_for(Request::Revisit { tick: collision.tick, number: collision.number });
    }

    pub(super) fn pause_if_caught(&mut self) {
        let caught = self.snapshot().caught.as_ref().map(|it| it.collision.number);
        if std::mem::replace(&mut self.run.caught, caught) != caught && caught.is_some() {
            self.set_clock(false);
            self.look.view.panel.get_or_insert(Panel::Steps);
        }
    }

    pub(super) fn pass_on_wishes(&mut self) {
        let selected = self.editor.selection().watched;
        if selected != self.run.selected
            && let Some(place) = selected.and_then(|ball| self.snapshot().roster.place_of(ball))
        {
            self.look.focus = Some(Obstacle::Ball(self.picture().balls[place].id));
            self.run.selected = selected;
        }
        // The ruler is only drawn, and dragging it should cost no snapshot.
        let view = ViewEntry { ruler: None, ..self.look.view.clone() };
        let wishes =
            Wishes { view, subjects: self.subjects(), focus: self.look.focus, timing: self.timing };
        if self.run.wishes.as_ref() != Some(&wishes) {
            self.run.wishes = Some(wishes.clone());
            self.simulation.queue_first(Request::Record(Box::new(wishes)));
        }
    }
}
