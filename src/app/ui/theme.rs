//! The interface's colours, fonts and spacing.

use std::cell::Cell;
use std::sync::Arc;

use egui::style::{HandleShape, ScrollStyle, WidgetVisuals};
use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin,
    Rgba, RichText, Shadow, Stroke, Style, TextStyle, Theme, Visuals, vec2,
};

use crate::picture::{Color, Palette, palette};

pub const BACKDROP: Color32 = Color32::from_black_alpha(140);

/// The colours of a theme.
#[derive(Clone, Copy)]
pub struct Ink {
    pub palette: &'static Palette,
    pub panel: Color32,
    pub border: Color32,
    pub text: Color32,
    /// For the text of a control that is pointed at or chosen.
    pub strong: Color32,
    pub muted: Color32,
    pub accent: Color32,
    pub warning: Color32,
    pub error: Color32,
    pub field: Color32,
    control: Color32,
    control_hovered: Color32,
    pub control_pressed: Color32,
    pub selection: Color32,
}

const DARK: Ink = Ink {
    palette: &palette::DARK,
    panel: color([0x1e, 0x24, 0x30]),
    border: color([0x32, 0x3b, 0x4c]),
    text: color([0xdf, 0xe5, 0xee]),
    strong: Color32::WHITE,
    muted: color([0x9c, 0xa8, 0xba]),
    accent: color(palette::DARK.tilting_line),
    warning: color(palette::DARK.stalled_line),
    error: color([0xff, 0x8a, 0x8a]),
    field: color(palette::DARK.background),
    control: color([0x2e, 0x37, 0x48]),
    control_hovered: color([0x3b, 0x46, 0x5b]),
    control_pressed: color([0x48, 0x56, 0x70]),
    selection: color([0x35, 0x6b, 0xa8]),
};

const LIGHT: Ink = Ink {
    palette: &palette::LIGHT,
    panel: color([0xee, 0xf0, 0xf4]),
    border: color([0xc2, 0xc9, 0xd4]),
    text: color([0x0b, 0x0e, 0x13]),
    strong: Color32::BLACK,
    muted: color([0x3d, 0x46, 0x54]),
    accent: color(palette::LIGHT.tilting_line),
    warning: color(palette::LIGHT.stalled_line),
    error: color([0xb8, 0x00, 0x1c]),
    field: color(palette::LIGHT.background),
    control: color([0xd3, 0xd9, 0xe2]),
    control_hovered: color([0xbf, 0xc7, 0xd4]),
    control_pressed: color([0xa6, 0xb1, 0xc2]),
    selection: color([0x8c, 0xbd, 0xf7]),
};

thread_local! {
/// Every widget needs it, and the whole interface is drawn by one thread.
static IS_LIGHT: Cell<bool> = const { Cell::new(false) };
static ON_STAGE: Cell<Ink> = const { Cell::new(DARK) };
}

/// The contrast that the web's accessibility guidelines ask of small text.
const LEAST_CONTRAST: f32 = 4.5;

const REGULAR: &str = "Inter Regular";
const BOLD: &str = "Inter SemiBold";

pub const fn color([red, green, blue]: Color) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn install(egui: &Context) {
    egui.set_fonts(fonts());
    for (theme, ink) in [(Theme::Dark, &DARK), (Theme::Light, &LIGHT)] {
        egui.style_mut_of(theme, |style| {
            set_sizes(style);
            set_colors(&mut style.visuals, ink);
        });
    }
    set_light(egui, false);
}

pub fn is_light() -> bool {
    IS_LIGHT.get()
}

pub fn set_light(egui: &Context, light: bool) {
    IS_LIGHT.set(light);
    egui.set_theme(if light { Theme::Light } else { Theme::Dark });
}

pub fn ink() -> &'static Ink {
    if is_light() { &LIGHT } else { &DARK }
}

/// Says what the world is drawn in.
pub fn set_stage(stage: &'static Palette) {
    let theme = if palette::is_light(stage.background) { LIGHT } else { DARK };
    ON_STAGE.set(match *stage == *theme.palette {
        true => theme,
        false => Ink {
            palette: stage,
            muted: color(stage.muted),
            accent: color(stage.tilting_line),
            error: color(stage.force),
            ..theme
        },
    });
}

/// For marks that are drawn over the world, which may be light in a dark window.
pub fn stage() -> Ink {
    ON_STAGE.get()
}

/// A thing's colour, made as much more like that of text as it takes to be read on a panel.
pub fn readable(own: Color) -> Color32 {
    let (own, ink) = (color(own), ink());
    let mut shades = (0..20u8).map(|step| own.lerp_to_gamma(ink.text, f32::from(step) / 20.0));
    shades.find(|&shade| contrast(shade, ink.panel) >= LEAST_CONTRAST).unwrap_or(ink.text)
}

/// From 1 for equal lightness to 21 for black and white.
pub fn contrast(a: Color32, b: Color32) -> f32 {
    let [a, b] =
        [a, b].map(Rgba::from).map(|it| 0.2126 * it.r() + 0.7152 * it.g() + 0.0722 * it.b() + 0.05);
    a.max(b) / a.min(b)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

/// The small heading over a group of controls.
pub fn caption(text: &str) -> RichText {
    RichText::new(text.to_uppercase()).font(bold(11.0)).extra_letter_spacing(0.8).color(ink().muted)
}

/// The background of a panel at the window's edge.
pub fn panel(margin: Margin) -> Frame {
    Frame::new().fill(ink().panel).inner_margin(margin)
}

/// The background of something that floats above the stage.
pub fn card(margin: Margin) -> Frame {
    let shadow =
        Shadow { offset: [0, 4], blur: 20, spread: 0, color: Color32::from_black_alpha(90) };
    panel(margin).stroke(Stroke::new(1.0, ink().border)).corner_radius(10).shadow(shadow)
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

fn set_colors(visuals: &mut Visuals, ink: &Ink) {
    let control = |fill, text| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::NONE,
        fg_stroke: Stroke::new(1.5, text),
        corner_radius: CornerRadius::same(6),
        expansion: 0.0,
    };
    visuals.widgets.noninteractive =
        WidgetVisuals { bg_stroke: Stroke::new(1.0, ink.border), ..control(ink.panel, ink.text) };
    visuals.widgets.inactive = control(ink.control, ink.text);
    visuals.widgets.hovered = control(ink.control_hovered, ink.strong);
    visuals.widgets.open = visuals.widgets.hovered;
    visuals.widgets.active = control(ink.control_pressed, ink.strong);
    visuals.selection.bg_fill = ink.selection;
    visuals.selection.stroke = Stroke::new(1.0, ink.strong);
    visuals.weak_text_color = Some(ink.muted);
    visuals.hyperlink_color = ink.accent;
    visuals.extreme_bg_color = ink.field;
    visuals.panel_fill = ink.panel;
    visuals.window_fill = ink.panel;
    visuals.window_stroke = Stroke::new(1.0, ink.border);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = HandleShape::Circle;
    // A blinking cursor would keep an otherwise idle window drawing.
    visuals.text_cursor.blink = false;
}
