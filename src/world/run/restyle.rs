//! Gives a run other names, colours and words, and touches nothing of its physics.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Run;
use crate::model::{Label, PartModel, mixed};
use crate::scene::Scene;
use crate::world::Part;

impl Run {
    /// `scene` is the run's own but for its looks. Balls that have been emitted keep their colours.
    pub fn restyle(&mut self, scene: Arc<Scene>) {
        let (cast, old, new) = (&mut self.world.cast, self.scene.model(), scene.model());
        let labels = old.balls.iter().zip(&new.balls).map(|(old, new)| [&old.0, &new.0]);
        let labels: FxHashMap<_, _> = self.ids.iter().copied().zip(labels).collect();
        let relabel = |ball, label: &mut Label| labels.get(&ball).map(|&it| follow(it, label));
        cast.members.iter_mut().for_each(|member| _ = relabel(member.id, &mut member.label));
        for (place, part) in cast.parts.iter_mut().enumerate() {
            let (was, is) = (&self.scene.file().parts[place], &scene.file().parts[place]);
            if was != is {
                let entry = Arc::make_mut(&mut part.entry);
                entry.take_looks(is);
                entry.name_mut().clone_from(is.name());
                follow([&old.parts[place].0, &new.parts[place].0], &mut part.label);
                part.restyle(&new.parts[place].1);
            }
            for arrival in &mut part.arrivals {
                arrival.ball.and_then(|ball| relabel(ball, &mut arrival.label));
            }
        }
        for (label, (old, new)) in cast.line_labels.iter_mut().zip(old.lines.iter().zip(&new.lines))
        {
            follow([&old.0, &new.0], label);
        }
        cast.link_labels = new.links.iter().map(|link| link.0.clone()).collect();
        self.world.readopt(scene.script());
        self.scene = scene;
    }
}

/// A colour that a rule has given stays, unless the scene's has changed.
fn follow([old, new]: [&Label; 2], label: &mut Label) {
    *label = Label { color: mixed(old.color, new.color, label.color), ..new.clone() };
}

impl Part {
    fn restyle(&mut self, model: &PartModel) {
        match (&mut self.model, model) {
            (PartModel::Emitter(own), PartModel::Emitter(new)) => {
                own.colors.clone_from(&new.colors)
            }
            (own @ PartModel::Label { .. }, _) => own.clone_from(model),
            _ => {}
        }
    }
}
