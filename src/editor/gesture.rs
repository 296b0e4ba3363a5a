//! What the pointer does to the scene, from a press until the step is finished.

use glam::DVec2;

use super::geometry;
use super::outline::{Outline, bounds_at_start};
use super::selection::{Item, Items};
use super::snap::{Snapper, Snapping};
use super::stage::{Pointer, REACH, Stage};
use super::tools::easel::Easel;
use super::tools::frame::Edge;
use super::tools::grip::{self, Grip, Pull};
use super::tools::joint::{LinkEnd, Pin};
use super::tools::repeat::Repeat;
use super::tools::sketch::Sketch;
use super::{Editor, Tool, groups, names};
use crate::picture::Region;

#[derive(Debug, Default)]
pub enum Gesture {
    #[default]
    Idle,
    /// A drag of the selection or of a handle. If it is only a click, it selects just `clicked`,
    /// with its group.
    Drag {
        grip: Grip,
        clicked: Option<Item>,
    },
    /// A rubber band, which adds to what was `kept`.
    Band {
        region: Region,
        kept: Items,
    },
    /// It may outlast the press, when it is drawn click by click.
    Draw(Sketch),
    Erase {
        last: DVec2,
    },
    /// It lasts until it is finished. Meanwhile a press says where the next copy goes.
    Repeat(Repeat),
}

/// The button, while it is down.
#[derive(Clone, Copy, Debug)]
pub struct Press {
    at: DVec2,
    /// Whether the pointer has since gone too far for a click.
    dragged: bool,
}

impl Editor {
    pub fn gesture(&self) -> &Gesture {
        &self.gesture
    }

    pub fn press(&mut self, pointer: Pointer, stage: Stage) {
        let goes_on = matches!(self.gesture, Gesture::Draw(_) | Gesture::Repeat(_));
        if !goes_on {
            self.finish();
            self.gesture = self.gesture_for(pointer, stage);
        }
        (self.press, self.pointer) = (Some(Press { at: pointer.at, dragged: false }), None);
        self.point_at(pointer, stage);
        if goes_on
            && let Gesture::Draw(sketch) = &mut self.gesture
            && sketch.press(stage)
        {
            self.finish();
        }
    }

    /// To be called whenever the pointer may have moved, with or without the button down.
    pub fn point_at(&mut self, pointer: Pointer, stage: Stage) {
        if self.pointer.replace(pointer) == Some(pointer) {
            return;
        }
        if let Some(press) = &mut self.press {
            press.dragged |= !stage.is_click(press.at, pointer.at);
        }
        let dragged_from = self.press.filter(|press| press.dragged).map(|press| press.at);
        let snapper = self.snapper(pointer, stage);
        let file = self.document.before();
        match (&mut self.gesture, dragged_from) {
            (Gesture::Drag { grip, .. }, Some(from)) => {
                let mut file = file.clone();
                let pull = Pull { from, to: pointer.at, snapper, alone: pointer.free };
                grip.apply(&mut file, &self.selection.items, pull);
                // On its way a drag may pass through what is not allowed, such as a line of no
                // length. The scene then waits for it.
                self.document.put(file).ok();
            }
            (Gesture::Band { region, kept }, Some(from)) => {
                *region = Region::between(from, pointer.at);
                let caught = stage.outlines(file).filter(|(_, outline)| outline.touches(*region));
                self.selection.items = &groups::completed(file, caught.map(|it| it.0)) | kept;
            }
            (Gesture::Draw(sketch), _) => {
                let easel = Easel { file, stage, snapper, models: &self.models };
                sketch.point_at(pointer.at, dragged_from.is_some(), easel);
                // A fault is reported once the sketch is finished, if it is still there.
                if sketch.acts_at_once(stage.playing) {
                    self.put_sketch().ok();
                }
            }
            (Gesture::Repeat(repeat), _) if self.press.is_some() => {
                let (mut repeat, joints) = (repeat.clone(), geometry::joints_in(file));
                repeat.pull_to(snapper.place(pointer.at, Some(repeat.middle), joints));
                self.set_repeat(repeat);
            }
            (Gesture::Erase { last }, _) => {
                let ends = [std::mem::replace(last, pointer.at), pointer.at];
                self.erase(Outline { ends, radius: REACH * stage.point }, stage);
            }
            _ => {}
        }
    }

    pub fn release(&mut self, stage: Stage) {
        let Some(press) = self.press.take() else { return };
        match &mut self.gesture {
            Gesture::Draw(sketch) => {
                if sketch.release(stage) {
                    self.complete_sketch();
                }
                return;
            }
            Gesture::Repeat(_) => return,
            Gesture::Drag { clicked: Some(item), .. } if !press.dragged => {
                self.selection.replace(groups::completed(self.document.file(), [*item]));
            }
            Gesture::Band { .. } => self.selection.replace(self.selection.items.clone()),
            _ => {}
        }
        self.finish();
    }

    /// Selects one member of a group, or else a line with all that are joined to it.
    pub fn double_click(&mut self, pointer: Pointer, stage: Stage) {
        if self.tool != Tool::Select || matches!(self.gesture, Gesture::Repeat(_)) {
            return;
        }
        self.finish();
        let file = self.document.file();
        match stage.object_at(file, pointer.at).map(|(item, _)| item) {
            Some(item) if groups::group_of(file, item).is_some() => self.selection.replace([item]),
            Some(Item::Line(line)) => self.selection.items.extend(geometry::chain_of(file, line)),
            _ => {}
        }
    }

    /// Selects what a menu that is opened at the pointer is about. The selection stays if the
    /// pointer is on it, or between its objects.
    pub fn select_for_menu(&mut self, at: DVec2, stage: Stage) {
        self.finish();
        let (file, items) = (self.document.file(), &self.selection.items);
        let is_kept = match stage.object_at(file, at) {
            Some((item, _)) if !items.contains(&item) => {
                return self.selection.replace(groups::completed(file, [item]));
            }
            Some(_) => true,
            None => {
                bounds_at_start(file, |it| items.contains(&it)).is_some_and(|it| it.contains(at))
            }
        };
        if !is_kept {
            self.selection.items.clear();
        }
    }

    /// Ends the step that is being made. Of an unfinished sketch, what has been clicked is kept.
    pub fn finish(&mut self) {
        if let Gesture::Draw(sketch) = &mut self.gesture {
            if sketch.stop() { self.complete_sketch() } else { self.cancel() }
        }
        (self.gesture, self.press) = (Gesture::Idle, None);
        self.document.end();
    }

    /// Gives up the step that is being made.
    pub fn cancel(&mut self) {
        (self.gesture, self.press) = (Gesture::Idle, None);
        self.document.cancel(&mut self.selection);
    }

    /// Ends a path that is being clicked, and gives up anything else. Returns whether there was
    /// any.
    pub fn escape(&mut self) -> bool {
        let was_busy = !matches!(self.gesture, Gesture::Idle);
        if self.press.is_some() || matches!(self.gesture, Gesture::Repeat(_)) {
            self.cancel()
        } else {
            self.finish()
        }
        was_busy
    }

    /// Where the tool would put something, or begin to.
    pub fn place_for(&self, pointer: Pointer, stage: Stage) -> DVec2 {
        let easel = self.easel(pointer, stage);
        match self.tool {
            Tool::Ball => easel.place_of_ball(pointer.at),
            Tool::Player => easel.place_clear_of_ends(pointer.at),
            Tool::Rod | Tool::Rope | Tool::Spring => LinkEnd::at(pointer.at, None, easel).at,
            Tool::Hinge => Pin::at(pointer.at, easel).at,
            _ => easel.place(pointer.at, None),
        }
    }

    /// What the tool would fasten a link or a hinge to.
    pub fn things_for(&self, pointer: Pointer, stage: Stage) -> Vec<Item> {
        let easel = self.easel(pointer, stage);
        match self.tool {
            Tool::Hinge => Pin::at(pointer.at, easel).things,
            _ => LinkEnd::at(pointer.at, None, easel).on.iter().map(|spot| spot.item).collect(),
        }
    }

    fn gesture_for(&mut self, pointer: Pointer, stage: Stage) -> Gesture {
        let at = pointer.at;
        let ball = stage.ball_at(self.file(), at).filter(|(_, it)| it.gap_to(at) <= 0.0);
        let gesture = match (self.tool, ball.map(|(ball, _)| ball.item)) {
            (Tool::Select, _) => self.selecting(pointer, stage),
            (Tool::Eraser, _) => Gesture::Erase { last: at },
            (Tool::Ball, Some(item @ Item::Ball(ball))) => {
                self.selection.replace([item]);
                Gesture::Drag { grip: Grip::Velocity { ball }, clicked: None }
            }
            (tool, _) => Sketch::begin(tool, at, self.easel(pointer, stage))
                .map_or(Gesture::Idle, Gesture::Draw),
        };
        let name = match &gesture {
            Gesture::Drag { grip, .. } => grip.name(),
            Gesture::Draw(sketch) => sketch.name(),
            Gesture::Erase { .. } => "erasing",
            Gesture::Idle | Gesture::Band { .. } | Gesture::Repeat(_) => return gesture,
        };
        self.document.begin(name, &self.selection);
        if matches!(gesture, Gesture::Draw(_)) {
            self.selection.items.clear();
        }
        gesture
    }

    fn selecting(&mut self, Pointer { at, shift, .. }: Pointer, stage: Stage) -> Gesture {
        let (file, selection) = (self.document.file(), &mut self.selection);
        let handle_among = |handles| grip::handle_at(handles, at, stage.point);
        if let Some(handle) = handle_among(grip::handles(file, &selection.items, stage.point)) {
            return Gesture::Drag { grip: handle.grip, clicked: None };
        }
        let Some((item, outline)) = stage.object_at(file, at) else {
            if !shift {
                selection.items.clear();
            }
            if let Some(edge) = Edge::of_walls(file, at, stage.point) {
                return Gesture::Drag { grip: Grip::Walls(edge), clicked: None };
            }
            return Gesture::Band {
                region: Region::around(at, 0.0),
                kept: selection.items.clone(),
            };
        };
        let (whole, is_new) = (groups::completed(file, [item]), !selection.items.contains(&item));
        if shift {
            selection.items =
                if is_new { &selection.items | &whole } else { &selection.items - &whole };
            if !is_new {
                return Gesture::Idle;
            }
        } else if is_new {
            selection.replace(whole);
            // An end can be dragged without selecting its line first.
            let handle = handle_among(grip::handles_of(file, item, stage.point));
            if let Some(handle) = handle.filter(|_| !item.has_balls() && selection.items.len() == 1)
            {
                return Gesture::Drag { grip: handle.grip, clicked: None };
            }
        }
        if item.has_balls() {
            selection.watched = stage.ball_at(file, at).map(|(ball, _)| ball);
        }
        let grip = Grip::moving(file, &selection.items, item, outline, at);
        Gesture::Drag { grip, clicked: (!shift).then_some(item) }
    }

    fn erase(&mut self, swept: Outline, stage: Stage) {
        let hit = stage.outlines(self.file()).filter(|(_, outline)| outline.overlaps(swept));
        let mut hit: Items = hit.map(|(item, _)| item).collect();
        // A click on a hinge spares what it joins, and one inside a filled shape takes that.
        if swept.ends[0] == swept.ends[1] {
            hit = stage.object_at(self.file(), swept.ends[0]).iter().map(|it| it.0).collect();
        }
        if !hit.is_empty() {
            let mut file = self.file().clone();
            names::remove(&mut file, &hit);
            match self.document.put(file) {
                Ok(()) => {
                    self.selection.clear_after_removing(&hit);
                    self.tell_of_losses();
                }
                Err(reason) => self.complaint = Some(reason),
            }
        }
    }

    fn put_sketch(&mut self) -> Result<(), String> {
        let Gesture::Draw(sketch) = &self.gesture else { return Ok(()) };
        let mut file = self.document.before().clone();
        sketch.add_to(&mut file, &self.models)?;
        let subject = sketch.subject();
        self.document.put(file)?;
        self.select_added();
        self.selection.items.extend(subject);
        Ok(())
    }

    fn complete_sketch(&mut self) {
        if let Err(reason) = self.put_sketch() {
            self.complaint = Some(reason);
            self.cancel();
        }
        (self.gesture, self.press) = (Gesture::Idle, None);
        self.document.end();
    }

    fn easel<'a>(&'a self, pointer: Pointer, stage: Stage<'a>) -> Easel<'a> {
        let snapper = self.snapper(pointer, stage);
        Easel { file: self.document.before(), stage, snapper, models: &self.models }
    }

    fn snapper(&self, pointer: Pointer, stage: Stage) -> Snapper {
        let to = if pointer.free { Snapping::NONE } else { self.snapping };
        Snapper { to: Snapping { angles: to.angles || pointer.shift, ..to }, point: stage.point }
    }
}
