//! The panel of ready pieces, and the one that is being dragged from it.

use std::path::PathBuf;

use egui::{
    Align2, Button, Color32, CursorIcon, FontId, Id, LayerId, Margin, Order, Painter, Panel, Pos2,
    Rect, Response, RichText, ScrollArea, Sense, Sides, StrokeKind, Ui, Vec2, vec2,
};
use glam::DVec2;

use crate::app::ui::actions::Action;
use crate::app::ui::icons::Icon;
use crate::app::ui::toolbar::{is_shelf_open, set_shelf_open};
use crate::app::ui::{App, layout, stage, theme};
use crate::editor::Arrangement;
use crate::editor::shelf::Piece;
use crate::format;
use crate::host::files::Folders;
use crate::scene::read_text;

const PICTURE: Vec2 = vec2(84.0, 56.0);
const TITLE_HEIGHT: f32 = 18.0;
const GAP: f32 = 6.0;
const MARGIN: i8 = 10;
/// In points. Anything thinner is lost in a thumbnail.
const THINNEST: f32 = 1.5;

#[derive(Default)]
pub struct Shelf {
    /// With the file of each that is the user's own. They are read when the shelf is opened.
    pieces: Option<Vec<(Piece, Option<PathBuf>)>>,
    /// In the size that suits the scene.
    carried: Option<Piece>,
}

/// What the user has done with one of the pieces.
enum Deed {
    Click,
    Lift,
    Remove,
}

impl App {
    pub(in crate::app::ui) fn show_shelf(&mut self, ui: &mut Ui) -> Option<Action> {
        if !is_shelf_open(ui) {
            self.workshop.shelf = Shelf::default();
            return None;
        }
        let pieces = self.workshop.shelf.pieces.take().unwrap_or_else(|| self.read_pieces());
        let (editor, mut action, mut deed) = (&self.sandbox.editor, None, None);
        let width = 2.0 * (PICTURE.x + f32::from(MARGIN)) + GAP + 1.0;
        let panel = layout::beside_the_stage(ui, Panel::left("shelf"), width);
        panel.frame(theme::panel(Margin::symmetric(MARGIN, 8))).show(ui, |ui| {
            let title = |ui: &mut Ui| ui.label(RichText::new("Shelf").font(theme::bold(15.0)));
            let (_, close) = Sides::new().show(ui, title, |ui| Icon::Close.button(ui, "Close (K)"));
            action = close.clicked().then_some(Action::ToggleShelf);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(GAP);
                let mut row = |ui: &mut Ui, buttons: [(&str, &str, bool, Action); 2]| {
                    ui.horizontal(|ui| {
                        for (label, help, is_possible, its_action) in buttons {
                            let button = Button::new(label).min_size(vec2(PICTURE.x, 0.0));
                            let button = ui.add_enabled(is_possible, button);
                            if button.on_hover_text(help).on_disabled_hover_text(help).clicked() {
                                action = Some(its_action);
                            }
                        }
                    });
                };
                let shuffle = Arrangement::Shuffle;
                row(
                    ui,
                    [
                        ("Marbles…", "A marble for each name in a list", true, Action::AskForNames),
                        (
                            "Shuffle",
                            "Draws the marbles' places anew",
                            editor.can(shuffle),
                            Action::Arrange(shuffle),
                        ),
                    ],
                );
                ui.label(RichText::new("Drag a piece in, or click it.").small().weak());
                deed = cards(ui, &pieces);
                let has_selection = !editor.selection().items.is_empty();
                row(
                    ui,
                    [
                        (
                            "Keep…",
                            "Adds the selection to the shelf",
                            has_selection,
                            Action::AskToShelve,
                        ),
                        ("SVG…", "Imports a drawing as track", true, Action::PickDrawing),
                    ],
                );
            });
        });
        let is_stale = deed.is_some_and(|(place, deed)| self.use_piece(&pieces[place], deed));
        self.workshop.shelf.pieces = (!is_stale).then_some(pieces);
        action
    }

    /// One that cannot be read is reported, and left as it is.
    fn read_pieces(&mut self) -> Vec<(Piece, Option<PathBuf>)> {
        let mut pieces: Vec<_> = Piece::built_in().into_iter().map(|it| (it, None)).collect();
        for path in self.folders.iter().flat_map(Folders::pieces) {
            match read_text(&path).map_err(|it| it.to_string()).and_then(|it| Piece::parse(&it)) {
                Ok(piece) => pieces.push((piece, Some(path))),
                Err(reason) => {
                    let details = format!("{}: {reason}", path.display());
                    self.notices.warn("A piece of the shelf cannot be used", &details);
                }
            }
        }
        pieces
    }

    /// Returns whether the shelf has to be read again.
    fn use_piece(&mut self, (piece, path): &(Piece, Option<PathBuf>), deed: Deed) -> bool {
        let (view, point) = (self.sandbox.camera.view(), self.sandbox.point());
        match (deed, self.sandbox.editor.fitted(piece)) {
            (Deed::Remove, _) => {
                match self.folders.as_ref().zip(path.as_ref()).map(|(all, it)| all.remove_piece(it))
                {
                    Some(Ok(folder)) => {
                        self.notices.mention(format!("Moved to {}", folder.display()))
                    }
                    Some(Err(error)) => {
                        self.notices.report("Could not remove it", &error.to_string())
                    }
                    None => {}
                }
                return true;
            }
            (_, Err(reason)) => self.notices.mention(format::sentence(&reason)),
            (Deed::Lift, Ok(piece)) => self.workshop.shelf.carried = Some(piece),
            (Deed::Click, Ok(piece)) => {
                let mut place = view;
                self.add(|editor| place = editor.stack_piece(&piece, view, point));
                if !(view.contains(place.min) && view.contains(place.max)) {
                    self.sandbox.show_walls();
                }
            }
        }
        false
    }

    /// Shows the piece in the hand where it would go, and adds it when it is let go on the stage.
    pub(super) fn carry_piece(&mut self, ui: &Ui, stage: Rect) {
        let Some(piece) = self.workshop.shelf.carried.take() else { return };
        let Some(pointer) = ui.pointer_latest_pos() else { return };
        let (camera, point) = (self.sandbox.camera, self.sandbox.point());
        let at = camera.world_position(stage::vector(pointer));
        let is_on_stage = stage.contains(pointer);
        let at =
            if is_on_stage { self.sandbox.editor.place_for_piece(&piece, at, point) } else { at };
        if ui.input(|input| input.pointer.primary_released()) {
            if is_on_stage {
                self.add(|editor| editor.add_piece(&piece, at, point));
                ui.request_repaint();
            }
        } else if ui.dragged_id().is_some() {
            let painter = ui.layer_painter(LayerId::new(Order::Tooltip, Id::unique("piece")));
            let middle = camera.screen_position(at).as_vec2().to_array().into();
            paint(&painter, &piece, middle, point.recip(), theme::stage().accent);
            ui.set_cursor_icon(CursorIcon::Grabbing);
            self.workshop.shelf.carried = Some(piece);
        }
    }

    /// Keeps the selection as a piece.
    pub(super) fn shelve(&mut self, name: &str) {
        let kept = self.sandbox.editor.shelved(name).and_then(|text| {
            let folders = self.folders.as_ref().ok_or("there is no home folder to keep it in")?;
            folders.keep_piece(name, &text).map_err(|error| error.to_string())
        });
        match kept {
            Ok(()) => {
                self.workshop.shelf.pieces = None;
                set_shelf_open(&self.egui, true);
                self.notices.mention(format!("{name} is on the shelf"));
            }
            Err(reason) => {
                self.notices.report("Could not add it to the shelf", &format::sentence(&reason))
            }
        }
    }
}

fn cards(ui: &mut Ui, pieces: &[(Piece, Option<PathBuf>)]) -> Option<(usize, Deed)> {
    let mut deed = None;
    ui.horizontal_wrapped(|ui| {
        for (place, (piece, path)) in pieces.iter().enumerate() {
            let card = card(ui, piece);
            if card.clicked() {
                deed = Some((place, Deed::Click));
            } else if card.drag_started() {
                deed = Some((place, Deed::Lift));
            }
            if path.is_some() {
                card.context_menu(|ui| {
                    if ui.button("Remove from the shelf").clicked() {
                        deed = Some((place, Deed::Remove));
                    }
                });
            }
            card.on_hover_text(match path {
                Some(_) => format!("{}. A right click removes it.", piece.file.name),
                None => piece.file.about.clone(),
            });
        }
    });
    deed
}

fn card(ui: &mut Ui, piece: &Piece) -> Response {
    let size = PICTURE + vec2(0.0, TITLE_HEIGHT);
    let (room, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    let (frame, ink) = (Rect::from_min_size(room.min, PICTURE), theme::ink());
    let painter = ui.painter_at(room);
    let is_lit = response.hovered() || response.has_focus();
    let border = if is_lit { (2.0, ink.accent) } else { (1.0, ink.border) };
    painter.rect(frame, 6.0, ink.field, border, StrokeKind::Inside);
    let inside = stage::vector((PICTURE - Vec2::splat(2.0 * GAP)).to_pos2());
    paint(&painter, piece, frame.center(), (inside / piece.bounds.size()).min_element(), ink.text);
    let (corner, font) = (frame.left_bottom() + vec2(2.0, 2.0), FontId::proportional(12.0));
    painter.text(corner, Align2::LEFT_TOP, &piece.file.name, font, ink.text);
    response.on_hover_cursor(CursorIcon::Grab)
}

/// `scale` is in points per metre, and `usual` is for what has no colour of its own.
fn paint(painter: &Painter, piece: &Piece, middle: Pos2, scale: f64, usual: Color32) {
    let place = |at: DVec2| {
        let offset = ((at - piece.bounds.center()) * scale).as_vec2();
        middle + vec2(offset.x, -offset.y)
    };
    for &(outline, color) in &piece.strokes {
        let (ends, color) = (outline.ends.map(place), color.map_or(usual, theme::color));
        let width = ((2.0 * outline.radius * scale) as f32).max(THINNEST);
        if ends[0] != ends[1] {
            painter.line_segment(ends, (width, color));
        }
        ends.into_iter().for_each(|end| _ = painter.circle_filled(end, width / 2.0, color));
    }
}
