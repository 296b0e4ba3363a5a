//! Lays out the words that tell a run's story, so that they suit a page of any size and shape.
//!
//! Places and sizes are in units, from the page's upper left corner, with y down. The page is as
//! many units across its shorter side as a film is points.

mod banner;
mod names;
mod standings;
#[cfg(test)]
mod tests;

use glam::{DVec2, dvec2};
use unicode_segmentation::UnicodeSegmentation;

use super::{Anchor, Notepad, Text};
use crate::format::{count, measurement};
use crate::picture::film::{POINTS_ACROSS, Race};
use crate::picture::{Color, Region, Shape};
use crate::scene::Overlay;

// The same on every look: light letters with a dark rim or on a dark card can be read on anything.
const LETTERS: Color = [255, 255, 255];
const LESSER_LETTERS: Color = [190, 198, 214];
const DARK: Color = [14, 16, 26];
const GOLD: Color = [255, 208, 64];
/// A marble can still be made out behind a card.
const CARD_OPACITY: f64 = 0.74;

const MARGIN: f64 = 21.0;
/// A page that is this many times as high as wide is watched on a phone, whose apps put their own
/// things over these shares of its top and bottom, and of the right side below the middle.
const UPRIGHT: f64 = 1.3;
const UNDER_APPS: [f64; 3] = [0.1, 0.22, 0.13];
const GAP: f64 = 8.0;
const TITLE_SIZE: f64 = 27.0;
/// The height of a score's card, and the sizes of its label and of its number.
const PILL: [f64; 3] = [32.0, 14.0, 21.0];
/// More rows of them would hide the run.
const MOST_PILL_ROWS: usize = 3;
const LONGEST_LABEL: f64 = 130.0;
const SCORE_DIGITS: usize = 4;

struct Board<'a, 'b> {
    pad: &'a mut Notepad<'b>,
    /// The metres in a unit.
    unit: f64,
    size: DVec2,
    /// Clear of the edges, and of what phones put over a film.
    safe: Region,
    /// How far down the rows across the top have come.
    top: f64,
    /// What has been laid out so far.
    cards: Vec<Region>,
    /// The place of its first among the notes' shapes.
    first_shape: usize,
}

/// A number on a card, with a word before or after it.
struct Pill {
    label: String,
    number: String,
    label_first: bool,
}

impl Notepad<'_> {
    pub(super) fn is_filmed(&self) -> bool {
        self.sheet.look.shot.is_filmed()
    }

    /// Starts so many `points` below the top of the sheet, or lower.
    pub(super) fn tell_story(&mut self, points: f64) {
        let mut board = Board::on(self, points);
        board.title();
        board.pills();
        board.banner();
        board.standings();
        board.message();
        board.countdown();
        board.names();
    }
}

impl<'a, 'b> Board<'a, 'b> {
    fn on(pad: &'a mut Notepad<'b>, points: f64) -> Self {
        let unit = pad.sheet.area.size().min_element() / POINTS_ACROSS;
        let size = pad.sheet.area.size() / unit;
        let mut safe = Region::between(DVec2::ZERO, size).grown(-MARGIN);
        if size.y > UPRIGHT * size.x {
            (safe.min.y, safe.max.y) = (UNDER_APPS[0] * size.y, (1.0 - UNDER_APPS[1]) * size.y);
        }
        let top = safe.min.y.max(points * pad.sheet.point / unit);
        let first_shape = pad.notes.over.len();
        Self { pad, unit, size, safe, top, cards: Vec::new(), first_shape }
    }

    fn race(&self) -> Option<Race<'b>> {
        Race::of(self.pad.picture, self.pad.sheet.look.shot.finish)
    }

    fn shows(&self, overlay: Overlay) -> bool {
        self.pad.sheet.look.shows(overlay)
    }

    /// The viewer's seconds in so many of the world's.
    fn watched(&self, seconds: f64) -> f64 {
        seconds / self.pad.sheet.look.shot.speed
    }

    fn title(&mut self) {
        let title = &self.pad.sheet.look.title;
        if self.pad.is_filmed() && self.shows(Overlay::Title) && !title.is_empty() {
            let (title, size) = fitted(title, TITLE_SIZE, self.safe.size().x);
            let middle = dvec2(self.size.x / 2.0, self.top + size / 2.0);
            self.occupy(box_at(middle, dvec2(width_of(&title) * size, size)));
            self.outlined(title, middle, size, LETTERS, 1.0);
            self.top += size + 1.5 * GAP;
        }
    }

    /// The scores and the other numbers, side by side across the top.
    fn pills(&mut self) {
        let (mut rows, mut room) = (Vec::<Vec<Pill>>::new(), 0.0);
        for pill in self.numbers() {
            if pill.width() > room {
                rows.push(Vec::new());
                room = self.safe.size().x;
            }
            room -= pill.width() + GAP;
            let last = rows.len() - 1;
            rows[last].push(pill);
        }
        for row in rows.iter().take(MOST_PILL_ROWS) {
            let width: f64 = row.iter().map(|pill| pill.width() + GAP).sum();
            let mut left = (self.size.x - width + GAP) / 2.0;
            for pill in row {
                self.pill(pill, left);
                left += pill.width() + GAP;
            }
            self.top += PILL[0] + GAP;
        }
    }

    fn numbers(&self) -> Vec<Pill> {
        let picture = self.pad.picture;
        let counted =
            |number, label: &str| Pill { number, label: label.into(), label_first: false };
        let scores = picture.story.scores.iter().filter_map(|score| {
            let label = shortened(score.label.as_deref()?, LONGEST_LABEL / PILL[1]);
            Some(Pill { label, number: score_in_digits(score.value), label_first: true })
        });
        let mut pills: Vec<_> = scores.collect();
        if self.shows(Overlay::Left) {
            let movable = || picture.balls.iter().filter(|ball| !ball.fixed).count();
            let left = self.race().map_or_else(movable, |race| race.runners().count());
            pills.push(counted(count(left as u64), "left"));
        }
        if self.pad.is_filmed() && self.shows(Overlay::Impacts) {
            pills.push(counted(count(picture.impacts), "impacts"));
        }
        if self.pad.is_filmed() && self.shows(Overlay::Time) {
            pills.push(counted(format!("{:.2}", picture.time), "s"));
        }
        pills
    }

    fn pill(&mut self, pill: &Pill, left: f64) {
        let [height, label_size, number_size] = PILL;
        let corner = dvec2(left, self.top);
        let card = Region::between(corner, corner + dvec2(pill.width(), height));
        self.card(card, height / 2.0);
        let ends = [
            (card.min.x + Pill::PADDING, Anchor::Start),
            (card.max.x - Pill::PADDING, Anchor::End),
        ];
        let [label, number] = if pill.label_first { ends } else { [ends[1], ends[0]] };
        let y = card.center().y;
        // A little lower, a smaller word stands on the same line.
        let drop = (number_size - label_size) / 3.0;
        self.write(&pill.label, dvec2(label.0, y + drop), label_size, label.1, LESSER_LETTERS);
        self.write(&pill.number, dvec2(number.0, y), number_size, number.1, LETTERS);
    }

    /// The widest that something in the middle of the page may be.
    fn middle_width(&self) -> f64 {
        let is_upright = self.size.y > UPRIGHT * self.size.x;
        if is_upright { (1.0 - 2.0 * UNDER_APPS[2]) * self.size.x } else { self.safe.size().x }
    }

    /// Finds room in the middle of the page, this `share` of the way down or else lower.
    fn room_for(&mut self, size: DVec2, share: f64) -> DVec2 {
        let mut middle = self.size * dvec2(0.5, share);
        // They are in order from the top down.
        for card in &self.cards {
            if card.overlaps(box_at(middle, size)) {
                middle.y = card.max.y + GAP + size.y / 2.0;
            }
        }
        middle.with_y(middle.y.min(self.safe.max.y - size.y / 2.0))
    }

    fn in_world(&self, at: DVec2) -> DVec2 {
        let area = self.pad.sheet.area;
        dvec2(area.min.x + at.x * self.unit, area.max.y - at.y * self.unit)
    }

    fn on_page(&self, world: DVec2) -> DVec2 {
        let area = self.pad.sheet.area;
        dvec2(world.x - area.min.x, area.max.y - world.y) / self.unit
    }

    /// Keeps later words off a region.
    fn occupy(&mut self, region: Region) {
        self.cards.push(region);
        let in_world = Region::between(self.in_world(region.min), self.in_world(region.max));
        self.pad.taken.words.push(in_world);
    }

    fn plate(&self, region: Region, rounding: f64, color: Color) -> Shape {
        let half_size = (region.size() / 2.0 - rounding).max(DVec2::ZERO) * self.unit;
        let disc = Shape::disc(self.in_world(region.center()), rounding * self.unit, color);
        Shape { half_size, ..disc }
    }

    fn card(&mut self, region: Region, rounding: f64) {
        self.occupy(region);
        self.pad.notes.over.push(self.plate(region, rounding, DARK).faded(CARD_OPACITY));
    }

    fn write(&mut self, text: &str, at: DVec2, size: f64, anchor: Anchor, color: Color) {
        let (at, size) = (self.in_world(at), size * self.unit / self.pad.sheet.point);
        self.pad.write(text, at, size, anchor, color);
    }

    /// Words that need no card.
    fn outlined(&mut self, text: String, middle: DVec2, size: f64, color: Color, opacity: f64) {
        let first = self.pad.notes.texts.len();
        self.write(&text, middle, size, Anchor::Middle, color);
        for Text { opacity: own, outline, .. } in &mut self.pad.notes.texts[first..] {
            (*own, *outline) = (opacity, Some(DARK));
        }
    }
}

impl Pill {
    const PADDING: f64 = 14.0;

    fn width(&self) -> f64 {
        let words = width_of(&self.label) * PILL[1] + width_of(&self.number) * PILL[2];
        words + 2.0 * Self::PADDING + if self.label.is_empty() { 0.0 } else { GAP / 2.0 }
    }
}

fn box_at(middle: DVec2, size: DVec2) -> Region {
    Region::between(DVec2::ZERO, size).centered_on(middle)
}

fn score_in_digits(value: f64) -> String {
    /// From here on, the digits of a whole number would crowd out the other scores.
    const MOST_IN_FULL: f64 = 1e9;
    if value.fract() == 0.0 && value.abs() < MOST_IN_FULL {
        format!("{}{}", if value < 0.0 { "−" } else { "" }, count(value.abs() as u64))
    } else {
        measurement(value, SCORE_DIGITS)
    }
}

/// About how wide a line is, in its size, and rather too wide than too narrow. All digits count
/// the same, so that a card does not shake with its number.
fn width_of(text: &str) -> f64 {
    let width = |letter: char| match letter {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | ':' | ';' | '!' | '\'' => 0.3,
        'f' | 'r' | 't' | '(' | ')' => 0.41,
        'm' | 'w' | 'M' | 'W' => 0.95,
        '0'..='9' => 0.65,
        _ if letter.is_uppercase() => 0.73,
        _ if letter.is_ascii() => 0.6,
        _ if letter.is_lowercase() => 0.66,
        _ => 1.0,
    };
    text.graphemes(true).filter_map(|letter| letter.chars().next()).map(width).sum()
}

/// On one line, and cut short if it is wider than so many times its size.
fn shortened(text: &str, widest: f64) -> String {
    let text = text.replace('\n', " ");
    if width_of(&text) <= widest {
        return text;
    }
    let mut room = widest - width_of("…");
    let fits = |letter: &&str| {
        room -= width_of(letter);
        room >= 0.0
    };
    text.graphemes(true).take_while(fits).chain(["…"]).collect()
}

/// A line and its size, which shrinks by up to a half for it to be no wider than `room`.
fn fitted(text: &str, size: f64, room: f64) -> (String, f64) {
    let text = shortened(text, 2.0 * room / size);
    let size = size.min(room / width_of(&text));
    (text, size)
}
