//! Asks the simulation for what the overlays and panels need, and stops it at impacts.

use super::{Request, Sandbox};
use crate::editor::Item;
use crate::picture::{BodyFigure, Color};
use crate::runner::{Snapshot, Wishes};
use crate::scene::{Panel, ViewEntry};
use crate::timeline::records::Subject;
use crate::world::{BallId, Collision, Obstacle, body_name};

/// What has been measured, and outlasts a run.
#[derive(Default)]
pub struct Lab {}

impl Sandbox {
    pub(super) fn keep_curves(&mut self, _last: &Snapshot) {}

    pub fn shows_zero(&self) -> bool {
        self.look.view.panel == Some(Panel::Energy)
    }

    /// What the plot is of.
    pub fn subjects(&self) -> Vec<Subject> {
        let plot = &self.look.view.plot;
        let named =
            self.named_subjects().filter(|(_, name)| plot.balls.iter().any(|it| it == name));
        let mut subjects: Vec<_> = named.map(|it| it.0).collect();
        // A link can only be selected in the editor, and the focus stays on a ball meanwhile.
        let selected = match self.editor.selection().items.iter().collect::<Vec<_>>()[..] {
            [&Item::Link(place)] => Some(Subject::Link(place)),
            _ => self.look.focus.map(Subject::Mover),
        };
        subjects.extend(selected.filter(|it| self.plots_focus && !subjects.contains(it)));
        subjects.extend((plot.world || subjects.is_empty()).then_some(Subject::All));
        subjects
    }

    /// The balls, bodies and links that have a name.
    pub fn named_subjects(&self) -> impl Iterator<Item = (Subject, &str)> {
        let Snapshot { roster, picture, .. } = self.snapshot();
        let balls = roster.names.iter().map(|(ball, name)| (Obstacle::Ball(*ball), name.as_str()));
        let bodies = picture.bodies.iter();
        let bodies = bodies.filter_map(|it| Some((Obstacle::Line(it.line), it.name.as_deref()?)));
        let links = roster.scene.file().links.iter().enumerate();
        let links = links.filter_map(|(at, it)| Some((Subject::Link(at), it.name().as_deref()?)));
        balls.chain(bodies).map(|(mover, name)| (Subject::Mover(mover), name)).chain(links)
    }

    /// What a curve's subject is called.
    pub fn name_of_subject(&self, subject: Subject) -> String {
        match subject {
            Subject::All if self.picture().bodies.is_empty() => "all balls".to_owned(),
            Subject::All => "everything".to_owned(),
            Subject::Mover(mover) => self.name_of(mover),
            Subject::Link(place) => {
                let link = self.snapshot().roster.scene.file().links.get(place);
                link.and_then(|it| it.name().clone()).unwrap_or(format!("link {}", place + 1))
            }
        }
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
