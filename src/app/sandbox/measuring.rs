//! Asks the simulation for what the overlays and panels need, and stops it at impacts.

use super::{Request, Sandbox};
use crate::runner::Wishes;
use crate::scene::{Panel, ViewEntry};
use crate::timeline::records::Subject;
use crate::world::{BallId, Collision};

impl Sandbox {
    /// What the plot is of.
    pub fn subjects(&self) -> Vec<Subject> {
        let (plot, names) = (&self.look.view.plot, &self.snapshot().roster.names);
        let named = names.iter().filter(|it| plot.balls.contains(&it.1)).map(|it| it.0);
        let mut subjects: Vec<_> = named.map(Some).collect();
        let focus =
            self.look.focus.filter(|&ball| self.plots_focus && !subjects.contains(&Some(ball)));
        subjects.extend(focus.map(Some));
        subjects.extend((plot.world || subjects.is_empty()).then_some(None));
        subjects
    }

    /// Plays on until the instant of the next impact, of one ball or of any.
    pub fn run_to_impact(&mut self, ball: Option<BallId>) {
        self.pass_on_edits();
        self.set_clock(true);
        self.simulation.queue(Request::Catch(ball));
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
            (self.look.focus, self.run.selected) = (Some(self.picture().balls[place].id), selected);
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
