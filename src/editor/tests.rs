//! Uses the editor as the window does, on a paused world at its start.

mod adding;
mod arranging;
mod bodies;
mod properties;
mod selecting;
mod tools;

use glam::{DVec2, dvec2};

use super::fields::{Entry, Subject, Value};
use super::*;
use crate::picture::Picture;
use crate::world::{Event, Run};

/// Fifty points to the metre.
const POINT: f64 = 0.02;

struct Bench {
    editor: Editor,
    /// It hears of every edit, as the window's does.
    run: Run,
    shift: bool,
    free: bool,
}

impl Bench {
    fn new(scene: &str) -> Self {
        let scene = Arc::new(Scene::parse(scene).unwrap());
        let editor = Editor::new(Arc::clone(&scene), Models::suiting(0.25, 1.0));
        Self { editor, run: Run::new(scene), shift: false, free: false }
    }

    fn with(&mut self, tool: Tool) -> &mut Self {
        self.editor.set_tool(tool);
        self
    }

    fn tell_the_world(&mut self) {
        self.run.apply(&Event::Edit(self.editor.take_news())).unwrap();
    }

    fn act(&mut self, at: (f64, f64), action: impl FnOnce(&mut Editor, Pointer, Stage)) {
        self.tell_the_world();
        let (picture, origins) = (&Picture::of(self.run.world()), BallOf::all_in(&self.run));
        let stage = Stage { picture, origins: Some(&origins), point: POINT, playing: false };
        action(
            &mut self.editor,
            Pointer { at: at.into(), shift: self.shift, free: self.free },
            stage,
        );
    }

    /// Presses at the first place, moves through the others, and lets go.
    fn drag(&mut self, path: &[(f64, f64)]) -> &mut Self {
        self.act(path[0], Editor::press);
        for &at in path {
            self.act(at, Editor::point_at);
        }
        self.act(path[0], |editor, _, stage| editor.release(stage));
        self
    }

    fn click(&mut self, at: (f64, f64)) -> &mut Self {
        self.drag(&[at])
    }

    /// Types a value into the inspector.
    fn type_in(&mut self, row: &'static str, value: Value) -> Result<(), String> {
        let subjects: Vec<_> = self.selected().into_iter().map(Subject::Object).collect();
        let entry = Entry { row, cell: 0, value };
        self.editor.revise("typing", |file| fields::write(file, &subjects, &entry))
    }

    fn selected(&self) -> Vec<Item> {
        self.editor.selection().items.iter().copied().collect()
    }

    #[track_caller]
    fn has(&self, scene: &str) {
        assert_eq!(self.editor.file().to_text(), SceneFile::parse(scene).unwrap().to_text());
    }
}
