//! The choice of a look and of a background.

use egui::color_picker::color_edit_button_srgb;
use egui::{
    Align, Align2, CursorIcon, FontId, Layout, Rect, Response, Sense, StrokeKind, Ui, Vec2, vec2,
};

use crate::app::sandbox::Sandbox;
use crate::app::ui::section::Section;
use crate::app::ui::theme;
use crate::picture::palette::{WHITE, mix};
use crate::picture::{Color, Palette};
use crate::scene::{HexColor, Style, ViewEntry};

const SAMPLE_HEIGHT: f32 = 42.0;
const TITLE_HEIGHT: f32 = 18.0;
const SWATCH: f32 = 20.0;
const BACKGROUNDS: [(Color, &str); 4] = [
    ([0x00, 0x00, 0x00], "Black"),
    ([0x14, 0x3d, 0x8a], "Blueprint"),
    ([0xf7, 0xf1, 0xe1], "Paper"),
    ([0xff, 0xff, 0xff], "White"),
];

fn about(style: Style) -> &'static str {
    match style {
        Style::Diagram => "Plain and exact, for measuring",
        Style::Toy => "Glossy marbles on a bright track",
        Style::Neon => "Glowing lines and balls in the dark",
        Style::Chalk => "A blackboard, or ink on a light background",
    }
}

pub fn show(ui: &mut Ui, sandbox: &mut Sandbox) {
    let (view, saved) = (&mut sandbox.look.view, &sandbox.editor.file().view);
    let (before, usual) = ((view.look, view.background), (saved.look, saved.background));
    let ground = sandbox.look.palette.background;
    let section = Section { name: "Look", open: true, changed: before != usual };
    let reset = section.show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.columns(Style::ALL.len(), |columns| {
            for (ui, &style) in columns.iter_mut().zip(Style::ALL) {
                // A look is whole, so it comes with its own background.
                if card(ui, style, view.look == style).clicked() {
                    (view.look, view.background) = (style, None);
                }
            }
        });
        ui.horizontal(|ui| background(ui, view, ground));
    });
    if reset {
        (view.look, view.background) = usual;
    }
    if (view.look, view.background) != before {
        ui.request_repaint();
    }
}

fn card(ui: &mut Ui, style: Style, is_chosen: bool) -> Response {
    let (ink, size) = (theme::ink(), vec2(ui.available_width(), SAMPLE_HEIGHT));
    let (room, response) = ui.allocate_exact_size(size + Vec2::Y * TITLE_HEIGHT, Sense::click());
    let frame = Rect::from_min_size(room.min, size);
    sample(ui, frame, ink.palette.dressed_for(&ViewEntry { look: style, ..<_>::default() }));
    outline(ui, frame, is_chosen, &response);
    let (at, font) = (frame.center_bottom() + Vec2::Y * 3.0, FontId::proportional(12.0));
    let color = if is_chosen { ink.strong } else { ink.muted };
    ui.painter().text(at, Align2::CENTER_TOP, Style::WORDS[style as usize], font, color);
    response.on_hover_text(about(style)).on_hover_cursor(CursorIcon::PointingHand)
}

/// Two balls on a ramp.
fn sample(ui: &Ui, frame: Rect, palette: &Palette) {
    let (painter, middle) = (ui.painter(), frame.center());
    painter.rect_filled(frame, 6.0, theme::color(palette.backdrop[0]));
    let ramp = [middle + vec2(-20.0, 2.0), middle + vec2(20.0, 12.0)];
    let balls = [(vec2(-10.0, -3.5), palette.balls[0]), (vec2(8.0, 1.0), palette.balls[1])];
    let (track, radius) = (theme::color(palette.tracks[0]), 6.0);
    for beyond in [2.0, 4.0, 6.0].into_iter().filter(|_| palette.style == Style::Neon) {
        painter.line_segment(ramp, (2.0 * beyond, track.gamma_multiply(0.12)));
        for (at, color) in balls {
            painter.circle_filled(
                middle + at,
                radius + beyond,
                theme::color(color).gamma_multiply(0.14),
            );
        }
    }
    painter.line_segment(ramp, (if palette.style == Style::Toy { 4.5 } else { 2.0 }, track));
    for (at, color) in balls {
        let (at, ink) = (middle + at, theme::color(color));
        painter.circle_filled(at, radius, ink);
        let (offset, size, spot) = match palette.style {
            Style::Diagram => continue,
            Style::Toy => (-2.0, 1.8, WHITE),
            Style::Neon => (0.0, 3.0, mix(color, WHITE, 0.6)),
            Style::Chalk => (0.0, 4.5, mix(color, palette.background, 0.7)),
        };
        painter.circle_filled(at + Vec2::splat(offset), size, theme::color(spot));
    }
}

fn outline(ui: &Ui, frame: Rect, is_chosen: bool, response: &Response) {
    let border = match (is_chosen, response.hovered() || response.has_focus()) {
        (true, _) => (2.0, theme::ink().accent),
        (false, true) => (1.0, theme::ink().text),
        (false, false) => (1.0, theme::ink().control_pressed),
    };
    ui.painter().rect_stroke(frame, 6.0, border, StrokeKind::Inside);
}

/// `ground` is the colour that there is now.
fn background(ui: &mut Ui, view: &mut ViewEntry, mut ground: Color) {
    ui.label("Background").on_hover_text("Click a look to have its own again");
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().interact_size = vec2(1.6 * SWATCH, SWATCH);
        if color_edit_button_srgb(ui, &mut ground).on_hover_text("Any colour").changed() {
            view.background = Some(HexColor(ground));
        }
        ui.add_space(4.0);
        for (color, name) in BACKGROUNDS.into_iter().rev() {
            let (frame, response) = ui.allocate_exact_size(Vec2::splat(SWATCH), Sense::click());
            let is_chosen = view.background == Some(HexColor(color));
            ui.painter().rect_filled(frame, 6.0, theme::color(color));
            outline(ui, frame, is_chosen, &response);
            if response.on_hover_text(name).clicked() {
                view.background = (!is_chosen).then_some(HexColor(color));
            }
        }
    });
}
