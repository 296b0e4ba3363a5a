//! Gives a run other names, colours and words, and touches nothing of its physics.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Run;
use crate::model::Label;
use crate::scene::Scene;

impl Run {
    /// `scene` is the run's own but for its looks. Balls that have been emitted keep their colours.
    pub fn restyle(&mut self, scene: Arc<Scene>) {
        let (cast, model) = (&mut self.world.cast, scene.model());
        let labels: FxHashMap<_, _> =
            self.ids.iter().zip(&model.balls).map(|(&id, (label, _))| (id, label)).collect();
        let relabel = |ball, label: &mut Label| {
            labels.get(&ball).inspect(|new| label.clone_from(new));
        };
        cast.members.iter_mut().for_each(|member| relabel(member.id, &mut member.label));
        for (place, part) in cast.parts.iter_mut().enumerate() {
            part.take_after(&scene, place);
            for arrival in &mut part.arrivals {
                arrival.ball.inspect(|&ball| relabel(ball, &mut arrival.label));
            }
        }
        cast.line_labels = model.lines.iter().map(|line| line.0.clone()).collect();
        cast.link_labels = model.links.iter().map(|link| link.0.clone()).collect();
        self.scene = scene;
    }
}
