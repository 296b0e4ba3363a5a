//! Where panels and dialogs go. A wide window has its panels around the stage. A phone has one at
//! a time below it, and a bar that chooses which.

use egui::{Button, Context, Id, Margin, Modal, ModalResponse, Panel, ScrollArea, Ui};

use super::theme;

/// In points. Any narrower, and the sidebar would leave the stage less than its own width.
const COMPACT_WIDTH: f32 = 600.0;
/// What a lesson beside the stage adds to that, and the measuring panel below it.
const LESSON_ROOM: f32 = 180.0;
const DOCK_ROOM: f32 = 120.0;
/// Of a phone's height, what the open pane gets.
const PANE_SHARE: f32 = 0.36;
const BAR_BUTTON_HEIGHT: f32 = 34.0;
const DIALOG_MARGIN: i8 = 20;
/// What a dialog's margins, and the gaps beside it, need of the window.
const DIALOG_SURROUND: f32 = 60.0;

/// Says which of the panels that need more width there are, before any is shown.
pub fn make_room(egui: &Context, has_lesson: bool, has_dock: bool) {
    let room = LESSON_ROOM * f32::from(has_lesson) + DOCK_ROOM * f32::from(has_dock);
    egui.data_mut(|data| data.insert_temp(Id::unique("room"), room));
}

pub fn is_compact(egui: &Context) -> bool {
    let room: f32 = egui.data(|data| data.get_temp(Id::unique("room"))).unwrap_or(0.0);
    egui.content_rect().width() < COMPACT_WIDTH + room
}

/// The `usual` panel, of this `width`, or on a phone the pane that stands for it.
pub fn beside_the_stage(egui: &Context, usual: Panel, width: f32) -> Panel {
    if is_compact(egui) { pane(egui) } else { usual.exact_size(width).resizable(false) }
}

pub fn pane(egui: &Context) -> Panel {
    pane_of(egui, PANE_SHARE)
}

/// With this `share` of the height.
pub fn pane_of(egui: &Context, share: f32) -> Panel {
    let height = (share * egui.content_rect().height()).round();
    Panel::bottom("pane").exact_size(height).resizable(false)
}

/// A card over everything else, as wide as it asks for if there is room.
pub fn dialog<T>(
    ui: &Ui,
    name: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> T,
) -> ModalResponse<T> {
    let room =
        (ui.content_rect().size() - egui::Vec2::splat(DIALOG_SURROUND)).max(egui::Vec2::ZERO);
    let modal = Modal::new(Id::unique(name)).backdrop_color(theme::BACKDROP);
    modal.frame(theme::card(Margin::same(DIALOG_MARGIN))).show(ui, |ui| {
        ui.set_width(width.min(room.x));
        ui.spacing_mut().item_spacing.y = 10.0;
        let scroll = ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
        scroll.show(ui, contents).inner
    })
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pane {
    Lesson,
    Controls,
    Measure,
    Shelf,
}

/// Which pane a phone shows.
#[derive(Default)]
pub struct Panes {
    open: Option<Pane>,
    /// Those that a wide window would have shown in the last frame.
    wanted: Vec<Pane>,
}

impl Panes {
    /// Of the panes that a wide window shows, one that has just appeared comes to the front.
    pub fn follow(&mut self, wanted: Vec<Pane>) {
        let is_gone = self.open.is_some_and(|open| !wanted.contains(&open));
        let fresh = wanted.iter().find(|pane| !self.wanted.contains(pane));
        self.open = fresh.or(wanted.first().filter(|_| is_gone)).copied().or(self.open);
        self.wanted = wanted;
    }

    pub fn open(&self) -> Option<Pane> {
        self.open
    }

    /// Returns a pane that was chosen, but has yet to be switched on.
    pub fn show_bar(&mut self, ui: &mut Ui) -> Option<Pane> {
        let all = [Pane::Lesson, Pane::Controls, Pane::Measure, Pane::Shelf];
        let all: Vec<_> =
            all.into_iter().filter(|it| *it != Pane::Lesson || self.wanted.contains(it)).collect();
        let (mut chosen, bar) = (None, Panel::bottom("panes").resizable(false));
        bar.frame(theme::panel(Margin::symmetric(8, 4))).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.columns(all.len(), |columns| {
                for (ui, &pane) in columns.iter_mut().zip(&all) {
                    let button = Button::selectable(self.open == Some(pane), format!("{pane:?}"));
                    if ui.add_sized([ui.available_width(), BAR_BUTTON_HEIGHT], button).clicked() {
                        chosen = Some(pane);
                    }
                }
            });
        });
        // A second tap leaves the whole screen to the stage.
        if let Some(pane) = chosen.take_if(|pane| self.wanted.contains(pane)) {
            self.open = Some(pane).filter(|_| self.open != Some(pane));
        }
        chosen
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lesson_comes_first_and_a_pane_that_is_switched_on_comes_to_the_front() {
        let mut panes = Panes::default();
        let mut follow = |wanted: &[Pane]| {
            panes.follow(wanted.to_vec());
            panes.open()
        };
        assert_eq!(follow(&[Pane::Lesson, Pane::Controls]), Some(Pane::Lesson));
        assert_eq!(follow(&[Pane::Lesson, Pane::Controls, Pane::Shelf]), Some(Pane::Shelf));
        assert_eq!(follow(&[Pane::Lesson, Pane::Controls, Pane::Shelf]), Some(Pane::Shelf));
        assert_eq!(follow(&[Pane::Lesson, Pane::Controls]), Some(Pane::Lesson));
    }
}
