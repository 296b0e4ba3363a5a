//! The built-in scenes, in groups, each with a picture of itself.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Button, ColorImage, Context, CursorIcon, FontId, Id, Image, Margin, Modal, Rect, ScrollArea,
    Sense, Sides, StrokeKind, TextEdit, TextureHandle, TextureOptions, Ui, Vec2, vec2,
};
use glam::{UVec2, uvec2};
use rustc_hash::FxHashMap;

use super::files::Leave;
use super::{App, Dialog, layout, theme, waker};
use crate::app::jobs::{Thumbnail, thumbnails};
use crate::format;
use crate::host::jobs::Job;
use crate::scene::GALLERY;
use crate::source::Source;

const PICTURE: Vec2 = vec2(160.0, 90.0);
/// Twice the points, so that it is sharp on any screen.
const PIXELS: UVec2 = uvec2(320, 180);
const TITLE_HEIGHT: f32 = 22.0;
const GAP: f32 = 8.0;
const COLUMNS: f32 = 7.0;
/// What the dialog's margins and heading need of the window.
const SURROUND: Vec2 = vec2(70.0, 150.0);
/// On a phone, whose filters take more rows, and which has just room for two pictures side by side.
const COMPACT_SURROUND: Vec2 = vec2(44.0, 230.0);
const SEARCH_WIDTH: f32 = 180.0;

#[derive(Default)]
pub struct Gallery {
    making: Option<Job<(), Thumbnail>>,
    /// Whether the thumbnails are.
    is_light: bool,
    cards: FxHashMap<&'static str, Card>,
    /// The only group that is shown, if not all are.
    group: Option<&'static str>,
    search: String,
}

struct Card {
    title: String,
    about: String,
    picture: TextureHandle,
}

impl App {
    pub(super) fn show_gallery(&mut self, ui: &Ui) {
        self.gallery.take_thumbnails(ui);
        let surround = if layout::is_compact(ui) { COMPACT_SURROUND } else { SURROUND };
        let room = (ui.content_rect().size() - surround).max(PICTURE);
        let modal = Modal::new(Id::unique("gallery")).backdrop_color(theme::BACKDROP);
        let mut chosen = None;
        let modal = modal.frame(theme::card(Margin::same(18))).show(ui, |ui| {
            ui.set_width((COLUMNS * (PICTURE.x + GAP) + 2.0 * GAP).min(room.x));
            let (_, close) =
                Sides::new().show(ui, |ui| ui.heading("Gallery"), |ui| ui.button("Close"));
            self.gallery.filters(ui);
            let gallery = &self.gallery;
            // It keeps its size, so that the filters stay under the pointer.
            let scroll = ScrollArea::vertical().id_salt((gallery.group, &gallery.search));
            scroll.auto_shrink(false).max_height(room.y).min_scrolled_height(room.y).show(
                ui,
                |ui| {
                    ui.spacing_mut().item_spacing = vec2(GAP, 4.0);
                    let groups = gallery.shown();
                    if groups.is_empty() {
                        ui.weak("No scene has that in its name or its description.");
                    }
                    for (heading, names) in groups {
                        ui.label(theme::caption(heading));
                        ui.horizontal_wrapped(|ui| {
                            for name in names {
                                let is_open =
                                    self.filing.source().is_some_and(|it| it.is_built_in(name));
                                chosen = gallery.card(ui, name, is_open).then_some(name).or(chosen);
                            }
                        });
                    }
                },
            );
            close.clicked()
        });
        let is_closed = modal.inner || modal.should_close();
        if chosen.is_some() || is_closed {
            self.gallery.search.clear();
            // The scene that is watched now needs the time more.
            self.gallery.making = None;
        }
        match chosen {
            Some(name) => self.leave(Leave::Open(Source::BuiltIn(name))),
            None if is_closed => {}
            None => self.dialog = Some(Dialog::Gallery),
        }
    }
}

impl Gallery {
    /// Shows only the group of this name.
    pub fn go_to(&mut self, group: &'static str) {
        self.group = Some(group);
    }

    fn filters(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for group in [None].into_iter().chain(GALLERY.iter().map(|it| Some(it.name))) {
                let button = Button::new(group.unwrap_or("All")).selected(self.group == group);
                if ui.add(button).clicked() {
                    (self.group, self.search) = (group, String::new());
                }
            }
            ui.add_space(GAP);
            let field = TextEdit::singleline(&mut self.search).hint_text("Search");
            let field = ui.add(field.desired_width(SEARCH_WIDTH).margin(Margin::symmetric(8, 4)));
            if field.changed() {
                self.group = None;
            }
            // Typing goes to the field, unless Tab has moved the focus elsewhere, or the keyboard
            // would cover the pictures.
            if ui.memory(|it| it.focused().is_none()) && !ui.input(|it| it.has_touch_screen()) {
                field.request_focus();
            }
        });
    }

    /// The headings, each with the names of those of its scenes that pass the filters.
    fn shown(&self) -> Vec<(&'static str, Vec<&'static str>)> {
        let search = self.search.trim().to_lowercase();
        let is_found = |name: &&str| {
            let words = self.cards.get(name).into_iter().flat_map(|it| [&*it.title, &it.about]);
            words.chain([*name]).any(|text| text.to_lowercase().contains(&search))
        };
        let groups = GALLERY.iter().filter(|it| self.group.is_none_or(|only| only == it.name));
        let found = groups.map(|it| (it.name, it.scenes.iter().map(|it| it.0).filter(is_found)));
        let found = found.map(|(heading, names)| (heading, names.collect::<Vec<_>>()));
        found.filter(|group| !group.1.is_empty()).collect()
    }

    fn take_thumbnails(&mut self, egui: &Context) {
        if std::mem::replace(&mut self.is_light, theme::is_light()) != self.is_light {
            (self.making, self.cards) = Default::default();
        }
        let done = || self.cards.keys().copied().collect();
        let start = || thumbnails(PIXELS, theme::ink().palette, done(), waker(egui));
        let job = self.making.get_or_insert_with(start);
        while let Ok(Thumbnail { name, title, about, pixels }) = job.take_news() {
            let image = ColorImage::from_rgba_premultiplied(
                PIXELS.to_array().map(|side| side as usize),
                &pixels,
            );
            self.cards.insert(
                name,
                Card {
                    title,
                    about,
                    picture: egui.load_texture(name, image, TextureOptions::LINEAR),
                },
            );
        }
    }

    /// Returns whether it was clicked.
    fn card(&self, ui: &mut Ui, name: &str, is_open: bool) -> bool {
        let (room, mut response) =
            ui.allocate_exact_size(PICTURE + vec2(0.0, TITLE_HEIGHT), Sense::click());
        let (frame, card, ink) =
            (Rect::from_min_size(room.min, PICTURE), self.cards.get(name), theme::ink());
        ui.painter().rect_filled(frame, 6.0, ink.field);
        if let Some(card) = card {
            Image::new(&card.picture).corner_radius(6).paint_at(ui, frame);
            response = response.on_hover_text(&card.about);
        }
        let is_lit = is_open || response.hovered() || response.has_focus();
        let border = if is_lit { (2.0, ink.accent) } else { (1.0, ink.border) };
        ui.painter().rect_stroke(frame, 6.0, border, StrokeKind::Inside);
        let title =
            card.map_or_else(|| format::sentence(&name.replace('-', " ")), |it| it.title.clone());
        let title = LayoutJob {
            wrap: TextWrapping::truncate_at_width(PICTURE.x),
            ..LayoutJob::simple_singleline(title, FontId::proportional(13.0), ink.text)
        };
        let at = frame.left_bottom() + vec2(2.0, 3.0);
        ui.painter().galley(at, ui.painter().layout_job(title), ink.text);
        response.on_hover_cursor(CursorIcon::PointingHand).clicked()
    }
}
