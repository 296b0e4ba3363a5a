//! Adds a ball or a line to the end of its list without building the whole scene again, so that a
//! recording of many such edits plays in time that goes with their number.

use std::sync::Arc;

use super::Scene;
use super::build;
use super::change::{Change, ListChange};
use super::format::SceneFile;
use crate::model::{Label, PartModel};

/// What has been added, and its place in the model.
pub enum Appended {
    Ball(usize),
    Line(usize),
}

impl Scene {
    /// Makes a change if it is such an addition, is right, and affects nothing else.
    pub(crate) fn append(scene: &mut Arc<Self>, change: &Change) -> Option<Appended> {
        let file = &scene.file;
        let mut alone = SceneFile { world: file.world.clone(), ..SceneFile::default() };
        // Rings orbit the balls before them, and numbers are kept by place.
        let has_followers =
            !file.rings.is_empty() || file.grids.iter().any(|it| it.ball.number.is_some());
        match change {
            Change::Balls(ListChange::Insert(place, ball))
                if *place == file.balls.len()
                    && !has_followers
                    && ball.number.is_none()
                    && ball.picture.is_none() =>
            {
                alone.balls.push(ball.clone());
            }
            Change::Lines(ListChange::Insert(place, line))
                if *place == file.lines.len()
                    && line.arc == 0.0
                    && line.mass.is_none()
                    && scene.model.bodies.is_empty() =>
            {
                alone.lines.push(line.clone());
            }
            _ => return None,
        }
        let mut built =
            build::model(&alone).ok().filter(|_| build::has_room_for_one_more(&scene.model))?;
        let (ball, line) = (built.balls.pop(), built.lines.pop());
        let name = ball
            .iter()
            .map(|it| &it.0)
            .chain(line.iter().map(|it| &it.0))
            .find_map(|it| it.name.clone());
        let scene = Arc::make_mut(scene);
        if name.is_some_and(|name| !scene.take_name(name)) {
            return None;
        }
        let Self { file, model, .. } = scene;
        if let Some(ball) = ball {
            model.balls.insert(file.balls.len(), ball);
            file.balls.append(&mut alone.balls);
            return Some(Appended::Ball(file.balls.len() - 1));
        }
        let first_shape = model.parts.iter().find_map(|(_, part)| match part {
            PartModel::Shape(pieces) => Some(pieces.start),
            _ => None,
        });
        let place = first_shape.unwrap_or(model.lines.len());
        model.lines.insert(place, line?);
        file.lines.append(&mut alone.lines);
        for (_, part) in &mut model.parts {
            if let PartModel::Shape(pieces) = part {
                *pieces = pieces.start + 1..pieces.end + 1;
            }
        }
        Some(Appended::Line(place))
    }

    /// Returns whether the name was free.
    fn take_name(&mut self, name: Box<str>) -> bool {
        fn names<T>(objects: &[(Label, T)]) -> impl Iterator<Item = Box<str>> {
            objects.iter().filter_map(|(label, _)| label.name.clone())
        }
        let model = &self.model;
        let all = || {
            names(&model.balls)
                .chain(names(&model.lines))
                .chain(names(&model.links))
                .chain(names(&model.parts))
                .collect()
        };
        self.names.get_or_insert_with(all).insert(name)
    }
}
