//! The inspector's row for the picture on a ball: none, a flag, or a photo.

use std::sync::Arc;

use egui::{
    Align, Align2, ColorImage, FontId, Id, Image, Key, Layout, PopupCloseBehavior, Rect, Response,
    RichText, ScrollArea, Sense, TextEdit, TextureHandle, TextureOptions, Ui, Vec2, vec2,
};

use super::{theme, toolbar};
use crate::editor::{Editor, Items, pictures};
use crate::picture::{Emblem, FLAGS};
use crate::scene::{FLAG_PREFIX, PictureEntry, Square};

/// That of the inspector's other menus.
const MENU_WIDTH: f32 = 140.0;
const LIST_SIZE: Vec2 = vec2(230.0, 260.0);
const ROW_HEIGHT: f32 = 26.0;
const BADGE: f32 = 20.0;
/// Enough for a badge on any screen.
const BADGE_PIXELS: u32 = 64;

enum Wish {
    Wear(Option<String>),
    File,
}

/// Shows nothing unless some of the `items` are balls. Returns whether the user wants to choose a
/// file.
pub fn show(ui: &mut Ui, editor: &mut Editor, items: &Items) -> bool {
    let (stored, mut all) = (&editor.file().pictures, pictures::worn_by(editor.file(), items));
    let Some(first) = all.next() else { return false };
    let shared = all.all(|it| it == first).then_some(first);
    drop(all);
    let row = ui.horizontal(|ui| {
        ui.label("Picture")
            .on_hover_text("A flag or a photo. You can also drop a photo on the window.");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let shown = shared.map_or("mixed", |worn| worn.map_or("None", title_of));
            let menu = toolbar::menu("picture").width(MENU_WIDTH).truncate().selected_text(shown);
            let menu =
                menu.close_behavior(PopupCloseBehavior::CloseOnClickOutside).height(f32::INFINITY);
            let wish = ui.allocate_ui(vec2(MENU_WIDTH, ROW_HEIGHT), |ui| {
                menu.show_ui(ui, |ui| choices(ui, stored, shared.flatten())).inner.flatten()
            });
            if let Some(name) = shared.flatten() {
                let (_, place) = ui.allocate_space(Vec2::splat(BADGE));
                badge(ui, place, name, stored);
            }
            wish.inner
        })
    });
    match row.inner.inner {
        Some(Wish::Wear(name)) => {
            pictures::wear(editor, items, name.as_deref())
                .expect("all that is offered can be worn");
            ui.request_repaint();
            false
        }
        wish => wish.is_some(),
    }
}

/// A flag's country, or else the name itself.
fn title_of(name: &str) -> &str {
    let code = name.strip_prefix(FLAG_PREFIX);
    FLAGS.iter().find(|flag| Some(flag.code) == code).map_or(name, |flag| flag.country())
}

/// The names of the stored pictures and the flags that go with what has been typed, best first.
fn matches(typed: &str, stored: &[PictureEntry]) -> Vec<String> {
    let typed = typed.trim().to_lowercase();
    let own = stored.iter().map(|it| (it.name.clone(), it.name.to_lowercase(), false));
    let flags = FLAGS.iter().map(|flag| {
        let is_code = flag.code.eq_ignore_ascii_case(&typed);
        (format!("{FLAG_PREFIX}{}", flag.code), flag.country().to_lowercase(), is_code)
    });
    let mut found: Vec<_> = own.chain(flags).filter(|it| it.2 || it.1.contains(&typed)).collect();
    found.sort_by_cached_key(|(name, title, is_code)| {
        (name.starts_with(FLAG_PREFIX), !is_code, !title.starts_with(&typed), title.clone())
    });
    found.into_iter().map(|it| it.0).collect()
}

fn choices(ui: &mut Ui, stored: &[PictureEntry], worn: Option<&str>) -> Option<Wish> {
    ui.set_width(LIST_SIZE.x);
    let (id, mut wish) = (Id::unique("flag search"), None);
    ui.columns(2, |columns| {
        let clicked = |ui: &mut Ui, text| {
            ui.vertical_centered_justified(|ui| ui.button(text)).inner.clicked()
        };
        if clicked(&mut columns[0], "No picture") {
            wish = Some(Wish::Wear(None));
        }
        if clicked(&mut columns[1], "Photo…") {
            wish = Some(Wish::File);
        }
    });
    let mut typed: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let field = TextEdit::singleline(&mut typed).id(id).hint_text("Find a flag").return_key(None);
    ui.add(field.desired_width(f32::INFINITY)).request_focus();
    let found = matches(&typed, stored);
    if ui.input(|input| input.key_pressed(Key::Enter)) && !typed.is_empty() && !found.is_empty() {
        wish = Some(Wish::Wear(Some(found[0].clone())));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical().max_height(LIST_SIZE.y).min_scrolled_height(LIST_SIZE.y);
    list.auto_shrink(false).show_rows(ui, ROW_HEIGHT, found.len(), |ui, visible| {
        if found.is_empty() {
            ui.label(RichText::new("No such flag").weak());
        }
        for name in &found[visible] {
            if row(ui, name, worn == Some(name), stored).clicked() {
                wish = Some(Wish::Wear(Some(name.clone())));
            }
        }
    });
    if wish.is_some() {
        typed.clear();
        ui.memory_mut(|memory| memory.surrender_focus(id));
        ui.close();
    }
    ui.data_mut(|data| data.insert_temp(id, typed));
    wish
}

fn row(ui: &mut Ui, name: &str, is_worn: bool, stored: &[PictureEntry]) -> Response {
    let (room, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let ink = theme::ink();
    if is_worn || response.hovered() {
        ui.painter().rect_filled(room, 6.0, if is_worn { ink.selection } else { ink.border });
    }
    let middle = room.left_center() + Vec2::X * ROW_HEIGHT / 2.0;
    badge(ui, Rect::from_center_size(middle, Vec2::splat(BADGE)), name, stored);
    let (at, font) = (middle + Vec2::X * BADGE, FontId::proportional(13.5));
    ui.painter().text(at, Align2::LEFT_CENTER, title_of(name), font, ink.text);
    response
}

fn badge(ui: &Ui, place: Rect, name: &str, stored: &[PictureEntry]) {
    let Some(square) = Emblem::named(name, stored).and_then(|it| it.square(stored)) else { return };
    // Another scene may have another picture of the same name.
    let id = Id::unique(("badge", name));
    let kept = ui.data(|data| data.get_temp::<(Arc<Square>, TextureHandle)>(id));
    let texture = kept.filter(|kept| Arc::ptr_eq(&kept.0, square)).map(|kept| kept.1);
    let texture = texture.unwrap_or_else(|| {
        let pixels = square.of_at_least(BADGE_PIXELS);
        let image = ColorImage::from_rgba_premultiplied([pixels.width() as usize; 2], pixels);
        let texture = ui.load_texture(name, image, TextureOptions::LINEAR);
        ui.data_mut(|data| data.insert_temp(id, (Arc::clone(square), texture.clone())));
        texture
    });
    Image::new(&texture).corner_radius(BADGE / 2.0).paint_at(ui, place);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flag_is_found_by_its_code_or_by_any_part_of_its_name() {
        assert_eq!(matches("de", &[])[..2], ["flag:DE", "flag:DK"]);
        assert_eq!(matches(" Zeal", &[]), ["flag:NZ"]);
        assert_eq!(matches("", &[]).len(), FLAGS.len());
    }
}
