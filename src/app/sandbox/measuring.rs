//! Asks the simulation for what the overlays and panels need, and stops it at impacts.

mod earlier;
mod sweeping;
#[cfg(test)]
mod tests;

use glam::DVec2;

use super::{Request, Sandbox};
use crate::editor::Item;
use crate::model::PartModel;
use crate::picture::{BodyFigure, Color};
use crate::runner::{Snapshot, Wishes};
use crate::scene::{Panel, Variable, ViewEntry};
use crate::sound::Playback;
use crate::timeline::records::Subject;
use crate::world::{BallId, Collision, Obstacle};
use earlier::EarlierRuns;
use sweeping::Sweeping;

/// For a scene that does not say.
const USUAL_PLOT: [Variable; 3] =
    [Variable::KineticEnergy, Variable::PotentialEnergy, Variable::TotalEnergy];

/// What has been measured, and outlasts a run.
#[derive(Default)]
pub struct Lab {
    pub earlier: EarlierRuns,
    /// The latest sweep.
    pub sweeping: Option<Sweeping>,
    /// Why the last thing that was asked of the sweep was not done.
    pub refusal: Option<String>,
    /// The body that the editor had selected when the focus last followed it.
    selected: Option<Obstacle>,
}

impl Sandbox {
    /// What the plot is of.
    pub fn subjects(&self) -> Vec<Subject> {
        let plot = &self.look.view.plot;
        let named = self
            .snapshot()
            .named_subjects()
            .filter(|(_, name)| plot.balls.iter().any(|it| it == name));
        let mut subjects: Vec<_> = named.map(|it| it.0).collect();
        // A link can only be selected in the editor, and the focus stays on a ball meanwhile.
        let selected =
            self.selected_link().map(Subject::Link).or(self.look.focus.map(Subject::Mover));
        subjects.extend(selected.filter(|it| self.plots_focus && !subjects.contains(it)));
        subjects.extend((plot.world || subjects.is_empty()).then_some(Subject::All));
        subjects
    }

    /// What the editor has selected, if that is one thing.
    fn selected_item(&self) -> Option<Item> {
        let items = &self.editor.selection().items;
        items.first().copied().filter(|_| items.len() == 1)
    }

    fn selected_link(&self) -> Option<usize> {
        if let Item::Link(place) = self.selected_item()? { Some(place) } else { None }
    }

    fn selected_body(&self) -> Option<Obstacle> {
        let (picture, lines) = (self.picture(), &self.editor.file().lines);
        let body = match self.selected_item()? {
            // The bodies that are lines come first, in their order.
            Item::Line(at) if lines.get(at)?.mass.is_some() => {
                let place = lines[..at].iter().filter(|line| line.mass.is_some()).count();
                picture.bodies.iter().find(|body| body.place == place)
            }
            Item::Part(at) if let PartModel::Shape(pieces) = &picture.parts.get(at)?.model => {
                picture.bodies.iter().find(|body| body.pieces.start == pieces.start)
            }
            _ => None,
        };
        Some(Obstacle::Line(body?.line))
    }

    /// What runs upwards on the plot.
    pub fn plotted(&self) -> Vec<Variable> {
        let chosen = &self.look.view.plot.y;
        if chosen.is_empty() { USUAL_PLOT.to_vec() } else { chosen.clone() }
    }

    /// Whether the open panel shows anything that the zero of potential energy changes.
    pub fn shows_zero(&self) -> bool {
        let mut variables = self.plotted().into_iter().chain([self.look.view.plot.x]);
        let has_height = |it| matches!(it, Variable::PotentialEnergy | Variable::TotalEnergy);
        self.picture().gravity != DVec2::ZERO
            && match self.look.view.panel {
                Some(Panel::Plot) => variables.any(has_height),
                other => other == Some(Panel::Energy),
            }
    }

    /// What a ball or a body is called.
    pub fn name_of(&self, mover: Obstacle) -> String {
        self.snapshot().name_of(Subject::Mover(mover))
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

    /// Leaves the curves of a run that is given up on the plot. `last` is the last seen of it.
    pub(super) fn keep_curves(&mut self, last: &Snapshot) {
        self.lab.earlier.keep(last);
    }

    pub(super) fn pause_if_caught(&mut self) {
        let caught = self.snapshot().caught.as_ref().map(|it| it.collision.number);
        if std::mem::replace(&mut self.run.caught, caught) != caught && caught.is_some() {
            self.set_clock(false);
            self.look.view.panel.get_or_insert(Panel::Steps);
        }
    }

    pub(super) fn pass_on_wishes(&mut self) {
        self.simulation.take_given_up().inspect(|last| self.keep_curves(last));
        let selected = self.editor.selection().watched;
        if selected != self.run.selected
            && let Some(place) = selected.and_then(|ball| self.snapshot().roster.place_of(ball))
        {
            self.look.focus = Some(Obstacle::Ball(self.picture().balls[place].id));
            self.run.selected = selected;
        }
        let body = self.selected_body();
        if std::mem::replace(&mut self.lab.selected, body) != body {
            self.look.focus = body.or(self.look.focus);
        }
        // The ruler is only drawn, and dragging it should cost no snapshot.
        let view = ViewEntry { ruler: None, ..self.look.view.clone() };
        let wishes = Wishes {
            view,
            subjects: self.subjects(),
            focus: self.look.focus,
            link: self.selected_link(),
            playback: self.speaker.clone().map(|speaker| Playback { speaker, speed: self.speed }),
            timing: self.timing,
        };
        if self.run.wishes.as_ref() != Some(&wishes) {
            self.run.wishes = Some(wishes.clone());
            self.simulation.queue_first(Request::Record(Box::new(wishes)));
        }
    }
}
