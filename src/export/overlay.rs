//! Words and numbers over a picture. The sizes here are in points.

use carom::internal::Run;
use glam::{DVec2, dvec2};

use super::drawing::{Anchor, Drawing, Form};
use crate::picture::{Picture, palette};

const NAME_SIZE: f64 = 16.0;
/// Between a ball and its name.
const NAME_GAP: f64 = 7.0;
const CAPTION_SIZE: f64 = 24.0;
/// From the top corners to the baseline of the title and of the time.
const CAPTION_INSET: DVec2 = dvec2(20.0, 38.0);
const COUNT_SIZE: f64 = 56.0;
/// From the top to the baselines of the number of impacts, and of the word below it.
const COUNT_BASELINES: [f64; 2] = [120.0, 146.0];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Overlay {
    /// The scene's name
    Title,
    /// The simulated seconds
    Time,
    /// The number of impacts
    Impacts,
    /// The names of the balls that have one
    Names,
    /// Not even what the scene asks for
    None,
}

impl Overlay {
    /// How much of the top of the page it keeps to itself.
    pub(super) fn headroom(self) -> f64 {
        if matches!(self, Self::Title | Self::Time) { CAPTION_INSET.y } else { 0.0 }
    }

    pub(super) fn draw(self, run: &Run, picture: &Picture, drawing: &mut Drawing) {
        let width = f64::from(drawing.size.x) / drawing.pixels_per_point;
        match self {
            Self::Title => {
                write(drawing, run.scene().name(), CAPTION_INSET, CAPTION_SIZE, Anchor::Start);
            }
            Self::Time => {
                let at = dvec2(width - CAPTION_INSET.x, CAPTION_INSET.y);
                write(drawing, &format!("{:.2} s", picture.time), at, CAPTION_SIZE, Anchor::End);
            }
            Self::Impacts => {
                let [upper, lower] = COUNT_BASELINES.map(|y| dvec2(width / 2.0, y));
                let count = indicatif::HumanCount(run.world().impacts()).to_string();
                write(drawing, &count, upper, COUNT_SIZE, Anchor::Middle);
                write(drawing, "impacts", lower, NAME_SIZE, Anchor::Middle);
            }
            Self::Names => {
                for (ball, figure) in run.world().balls().zip(&picture.balls) {
                    let Some(name) = ball.name else { continue };
                    let top = drawing.place(figure.center + DVec2::Y * figure.radius);
                    let at = top / drawing.pixels_per_point - DVec2::Y * NAME_GAP;
                    write(drawing, name, at, NAME_SIZE, Anchor::Middle);
                }
            }
            Self::None => {}
        }
    }
}

fn write(drawing: &mut Drawing, text: &str, at: DVec2, size: f64, anchor: Anchor) {
    // These have no look, and XML does not allow them even when escaped.
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    let (at, size) = (at * drawing.pixels_per_point, size * drawing.pixels_per_point);
    if at.is_finite() {
        drawing.add(Form::Text { text, at, size, anchor }, palette::LINE);
    }
}
