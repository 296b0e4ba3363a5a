//! The mute button and the volume in the transport bar.

use egui::{Button, Color32, Pos2, Shape, Slider, Stroke, Ui, Vec2, vec2};

use crate::sound::Speaker;

const BUTTON_WIDTH: f32 = 34.0;
const GAP: f32 = 6.0;
const SLIDER_WIDTH: f32 = 64.0;
const SLIDER_HEIGHT: f32 = 16.0;
/// In a narrower bar the timeline needs the room, and only the button is left.
const ROOM_FOR_THE_SLIDER: f32 = 420.0;
/// What unmuting gives a volume that was turned right down.
const QUIET: f32 = 0.5;

pub struct Volume {
    /// From 0 to 1.
    level: f32,
    is_muted: bool,
    speaker: Speaker,
}

impl Volume {
    pub fn start() -> Self {
        Self { level: 1.0, is_muted: false, speaker: Speaker::start() }
    }

    pub fn get(&self) -> (f32, bool) {
        (self.level, self.is_muted)
    }

    pub fn set(&mut self, level: f32, is_muted: bool) {
        (self.level, self.is_muted) = (if level >= 0.0 { level.min(1.0) } else { 1.0 }, is_muted);
        // The ear hears ratios, so the lower half of the slider needs finer steps.
        self.speaker.set_gain(if is_muted { 0.0 } else { self.level * self.level });
    }

    /// `None` while nothing would be heard, so that nothing is listened for.
    pub fn speaker(&self) -> Option<Speaker> {
        self.is_on().then(|| self.speaker.clone())
    }

    fn is_on(&self) -> bool {
        !self.is_muted && self.level > 0.0
    }

    /// What it takes of the `room` that it shares with the timeline.
    pub fn width(room: f32) -> f32 {
        BUTTON_WIDTH + GAP + if room < ROOM_FOR_THE_SLIDER { 0.0 } else { SLIDER_WIDTH + GAP }
    }

    /// From right to left.
    pub fn show(&mut self, ui: &mut Ui, room: f32) {
        if room >= ROOM_FOR_THE_SLIDER {
            ui.scope(|ui| self.slider(ui));
        }
        let (is_on, has_device) = (self.is_on(), self.speaker.has_device());
        let button =
            ui.add(Button::new("").min_size(vec2(BUTTON_WIDTH, ui.spacing().interact_size.y)));
        let color = ui.style().interact(&button).text_color();
        let color = if has_device { color } else { ui.visuals().weak_text_color() };
        paint_icon(ui, button.rect.center(), color, is_on);
        let tooltip = match (is_on, has_device) {
            (false, _) => "Turn the sound on",
            (true, true) => "Mute",
            (true, false) => "No sound device was found. Exports still have sound.",
        };
        if button.on_hover_text(tooltip).clicked() {
            self.set(if self.level > 0.0 { self.level } else { QUIET }, is_on);
        }
    }

    fn slider(&mut self, ui: &mut Ui) {
        ui.spacing_mut().slider_width = SLIDER_WIDTH;
        ui.spacing_mut().interact_size.y = SLIDER_HEIGHT;
        let mut level = if self.is_muted { 0.0 } else { self.level };
        let slider = ui.add(Slider::new(&mut level, 0.0..=1.0).show_value(false).step_by(0.05));
        if slider.on_hover_text(format!("Volume: {:.0}%", 100.0 * level)).changed() {
            self.set(level, false);
        }
    }
}

/// A loudspeaker with two waves, or with a cross.
fn paint_icon(ui: &Ui, center: Pos2, color: Color32, is_on: bool) {
    let at = |point: (f32, f32)| center + Vec2::from(point);
    let (painter, pen) = (ui.painter(), Stroke::new(1.5, color));
    let magnet = [(-8.0, -2.5), (-4.0, -2.5), (-4.0, 2.5), (-8.0, 2.5)];
    let cone = [(-5.0, -2.5), (-0.5, -6.5), (-0.5, 6.5), (-5.0, 2.5)];
    for corners in [magnet, cone] {
        painter.add(Shape::convex_polygon(corners.map(at).to_vec(), color, Stroke::NONE));
    }
    if is_on {
        for radius in [4.0, 8.0] {
            let wave = (-4..=4i8).map(|step| center + Vec2::angled(0.2 * f32::from(step)) * radius);
            painter.add(Shape::line(wave.collect(), pen));
        }
    } else {
        for rise in [-3.0, 3.0] {
            painter.line_segment([at((2.5, rise)), at((8.5, -rise))], pen);
        }
    }
}
