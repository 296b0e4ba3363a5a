//! The interface's colours, fonts and spacing.

use std::sync::Arc;

use egui::style::{HandleShape, ScrollStyle, WidgetVisuals};
use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin,
    RichText, Shadow, Stroke, Style, TextStyle, Theme, Visuals, vec2,
};

use crate::picture::{Color, palette};

pub const PANEL: Color32 = Color32::from_rgb(0x1e, 0x24, 0x30);
pub const BORDER: Color32 = Color32::from_rgb(0x32, 0x3b, 0x4c);
pub const TEXT: Color32 = Color32::from_rgb(0xdf, 0xe5, 0xee);
pub const MUTED: Color32 = Color32::from_rgb(0x9c, 0xa8, 0xba);
pub const ACCENT: Color32 = color(palette::TILTING_LINE);
pub const WARNING: Color32 = color(palette::STALLED_LINE);
pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x8a, 0x8a);
pub const FIELD: Color32 = color(palette::BACKGROUND);
pub const BACKDROP: Color32 = Color32::from_black_alpha(140);
const CONTROL: Color32 = Color32::from_rgb(0x2e, 0x37, 0x48);
const CONTROL_HOVERED: Color32 = Color32::from_rgb(0x3b, 0x46, 0x5b);
pub const CONTROL_PRESSED: Color32 = Color32::from_rgb(0x48, 0x56, 0x70);
pub const SELECTION: Color32 = Color32::from_rgb(0x35, 0x6b, 0xa8);

const REGULAR: &str = "Inter Regular";
const BOLD: &str = "Inter SemiBold";

pub const fn color([red, green, blue]: Color) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn install(egui: &Context) {
    egui.set_fonts(fonts());
    egui.set_theme(Theme::Dark);
    egui.style_mut_of(Theme::Dark, |style| {
        set_sizes(style);
        set_colors(&mut style.visuals);
    });
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

/// The small heading over a group of controls.
pub fn caption(text: &str) -> RichText {
    RichText::new(text.to_uppercase()).font(bold(11.0)).extra_letter_spacing(0.8).color(MUTED)
}

/// The background of a panel at the window's edge.
pub fn panel(margin: Margin) -> Frame {
    Frame::new().fill(PANEL).inner_margin(margin)
}

/// The background of something that floats above the stage.
pub fn card(margin: Margin) -> Frame {
    let shadow =
        Shadow { offset: [0, 4], blur: 20, spread: 0, color: Color32::from_black_alpha(90) };
    panel(margin).stroke(Stroke::new(1.0, BORDER)).corner_radius(10).shadow(shadow)
}

/// Inter, with egui's own fonts behind it for the symbols that it lacks.
fn fonts() -> FontDefinitions {
    let regular: &[u8] = include_bytes!("../../../assets/fonts/Inter-Regular.otf");
    let bold: &[u8] = include_bytes!("../../../assets/fonts/Inter-SemiBold.otf");
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.remove(&FontFamily::Proportional).unwrap_or_default();
    for (family, name, file) in
        [(FontFamily::Proportional, REGULAR, regular), (FontFamily::Name(BOLD.into()), BOLD, bold)]
    {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(file)));
        fonts.families.insert(family, [vec![name.into()], fallbacks.clone()].concat());
    }
    fonts
}

fn set_sizes(style: &mut Style) {
    style.text_styles.extend([
        (TextStyle::Heading, bold(18.0)),
        (TextStyle::Body, FontId::proportional(13.5)),
        (TextStyle::Button, FontId::proportional(13.5)),
        (TextStyle::Small, FontId::proportional(12.0)),
        (TextStyle::Monospace, FontId::monospace(13.0)),
    ]);
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 6.0);
    spacing.button_padding = vec2(10.0, 4.0);
    spacing.interact_size.y = 24.0;
    spacing.slider_rail_height = 4.0;
    spacing.tooltip_width = 300.0;
    spacing.icon_width = 16.0;
    spacing.icon_spacing = 8.0;

    // The bar is the only sign that there is more, so it shows before the pointer comes near.
    spacing.scroll = ScrollStyle {
        foreground_color: true,
        floating_width: 3.0,
        dormant_handle_opacity: 0.35,
        active_handle_opacity: 0.45,
        interact_handle_opacity: 0.6,
        ..ScrollStyle::thin()
    };
}

fn set_colors(visuals: &mut Visuals) {
    let control = |fill, text| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::NONE,
        fg_stroke: Stroke::new(1.5, text),
        corner_radius: CornerRadius::same(6),
        expansion: 0.0,
    };
    visuals.widgets.noninteractive =
        WidgetVisuals { bg_stroke: Stroke::new(1.0, BORDER), ..control(PANEL, TEXT) };
    visuals.widgets.inactive = control(CONTROL, TEXT);
    visuals.widgets.hovered = control(CONTROL_HOVERED, Color32::WHITE);
    visuals.widgets.open = visuals.widgets.hovered;
    visuals.widgets.active = control(CONTROL_PRESSED, Color32::WHITE);
    visuals.selection.bg_fill = SELECTION;
    visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
    visuals.weak_text_color = Some(MUTED);
    visuals.hyperlink_color = ACCENT;
    visuals.extreme_bg_color = FIELD;
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.window_stroke = Stroke::new(1.0, BORDER);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = HandleShape::Circle;
    // A blinking cursor would keep an otherwise idle window drawing.
    visuals.text_cursor.blink = false;
}
