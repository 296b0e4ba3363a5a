//! The large words that come and go: the countdown, a rule's message and the winner's banner. Their
//! times are the viewer's seconds, so that slow motion does not hold them up.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, dvec2};

use super::standings::Entrant;
use super::{Anchor, Board, DARK, GAP, GOLD, LETTERS, box_at, fitted, shortened, width_of};
use crate::picture::notes::LINE_SPACING;
use crate::picture::{Color, Region, Shape};
use crate::scene::Overlay;

/// How long a thing takes to spring up, or to shrink away.
const POP_SECONDS: f64 = 0.3;
const MESSAGE_SECONDS: f64 = 2.5;
const FADE_SECONDS: f64 = 0.6;
const MESSAGE_SIZE: f64 = 32.0;
const MOST_MESSAGE_LINES: usize = 4;
/// After this long, a banner makes way for the rest of the race.
const BANNER_SECONDS: f64 = 3.5;
const BANNER_HEIGHT: f64 = 88.0;
const WIDEST_BANNER: f64 = 370.0;
const BANNER_RIM: f64 = 3.5;
/// The sizes of "WINNER" and of the name.
const BANNER_SIZES: [f64; 2] = [16.0, 42.0];
const GO_SECONDS: f64 = 0.7;
const COUNTDOWN_SIZE: f64 = 130.0;
const CONFETTI: u32 = 90;
const CONFETTI_SECONDS: f64 = 3.0;

impl Board<'_, '_> {
    pub(super) fn countdown(&mut self) {
        let (look, time) = (self.pad.sheet.look, self.watched(self.pad.picture.time));
        let (words, age, color, opacity) = match look.shot.counted {
            Some(counted) => {
                let left = look.view.countdown - counted;
                (left.ceil().to_string(), left.ceil() - left, LETTERS, 1.0)
            }
            None if look.shot.has_counted && time < GO_SECONDS => {
                ("GO!".to_owned(), time, GOLD, ((GO_SECONDS - time) / POP_SECONDS).min(1.0))
            }
            None => return,
        };
        // It starts at more than half its size, so that the film's first frame has it too.
        let size = COUNTDOWN_SIZE * (0.6 + 0.4 * popped(age));
        let room = dvec2(width_of("GO!"), 1.0) * COUNTDOWN_SIZE;
        // The marbles that wait are in the middle, or above it.
        let middle = self.room_for(room, 0.66);
        self.outlined(words, middle, size, color, opacity);
    }

    /// The last words of a run that ends without a winner stay.
    pub(super) fn message(&mut self) {
        let (story, now) = (&self.pad.picture.story, self.pad.picture.time);
        let unwon = story.ending.as_ref().filter(|ending| ending.winner.is_none());
        let age_at = |moment: f64, time: f64| self.watched(moment - time);
        let last_seen = unwon.map_or(now, |ending| ending.time);
        let fresh =
            story.message.as_ref().filter(|it| age_at(last_seen, it.time) < MESSAGE_SECONDS);
        let (text, opacity) = match (fresh, unwon) {
            (Some(it), None) => {
                (&*it.text, (MESSAGE_SECONDS - age_at(now, it.time)) / FADE_SECONDS)
            }
            (Some(it), Some(_)) => (&*it.text, 1.0),
            (None, Some(_)) => ("The end", 1.0),
            (None, None) => return,
        };
        let (lines, size) = wrapped(text, self.middle_width());
        let width = lines.iter().map(|line| width_of(line)).fold(0.0, f64::max);
        let room = dvec2(width, LINE_SPACING * lines.len() as f64) * size;
        let middle = self.room_for(room, 0.3);
        self.occupy(box_at(middle, room));
        self.outlined(lines.join("\n"), middle, size, LETTERS, opacity.min(1.0));
    }

    pub(super) fn banner(&mut self) {
        let Some((winner, age, shown_for)) = self.winner() else { return };
        self.confetti(age, winner.color);
        let scale = popped(shown_for);
        if scale <= 0.0 {
            return;
        }
        let (radius, inset) = (0.32 * BANNER_HEIGHT, BANNER_HEIGHT / 2.0);
        let beside_words = 2.0 * inset + radius;
        let (name, size) = fitted(&winner.name, BANNER_SIZES[1], WIDEST_BANNER - beside_words);
        let words = (width_of(&name) * size).max(width_of("WINNER") * BANNER_SIZES[0]);
        let whole = dvec2(words + beside_words, BANNER_HEIGHT);
        // At the top it leaves the finish in sight. The standings slide down to make room.
        let middle = dvec2(self.size.x / 2.0, self.top + inset * scale);
        self.top += (BANNER_HEIGHT + 1.5 * GAP) * scale;
        let at = |x: f64, y: f64| middle + dvec2(x - whole.x / 2.0, y) * scale;

        let card = box_at(middle, whole * scale);
        self.occupy(card);
        let rims = [(2.0, DARK), (1.0, LETTERS), (0.0, winner.color)].map(|(rim, color)| {
            let rim = (rim * BANNER_RIM - BANNER_RIM) * scale;
            self.plate(card.grown(rim), inset * scale + rim, color)
        });
        self.pad.notes.over.extend(rims);
        let ink = legible_on(winner.color);
        let socket = Region::around(at(inset, 0.0), (radius + BANNER_RIM) * scale);
        self.pad.notes.over.push(self.plate(socket, socket.size().x / 2.0, ink));
        self.marble(&winner, socket.center(), radius * scale);
        let x = 2.0 * inset - 0.1 * radius + words / 2.0;
        self.write("WINNER", at(x, -23.0), BANNER_SIZES[0] * scale, Anchor::Middle, ink);
        self.write(&name, at(x, 9.0), size * scale, Anchor::Middle, ink);
    }

    /// With how long ago it won, and how far in time its banner is from being out of sight.
    fn winner(&self) -> Option<(Entrant, f64, f64)> {
        let (picture, shot) = (self.pad.picture, self.pad.sheet.look.shot);
        if let Some(ending) = &picture.story.ending
            && let Some(it) = &ending.winner
        {
            let age = self.watched(picture.time - ending.time);
            return Some((self.entrant(it.ball, Some(&it.name), it.color), age, age));
        }
        let race =
            self.race().filter(|_| shot.finish.is_some() || self.shows(Overlay::Standings))?;
        let (first, last) = (race.arrivals().first()?, race.arrivals().last()?);
        let age = self.watched(race.age_of(first));
        let mut shown_for = age.min(BANNER_SECONDS - age);
        // It comes back once all are in, or stays if they are in before it starts to go.
        if race.leader().is_none() {
            let since = self.watched(race.age_of(last));
            let has_stayed = age - since < BANNER_SECONDS - POP_SECONDS;
            shown_for = if has_stayed { age } else { shown_for.max(since) };
        }
        Some((self.arrived(first), age, shown_for))
    }

    /// Bursts from the middle of the page, slows down in the air, and flutters to the ground.
    fn confetti(&mut self, age: f64, color: Color) {
        if !(0.0..CONFETTI_SECONDS).contains(&age) {
            return;
        }
        let (page, mut dice) = (Region::between(DVec2::ZERO, self.size), oorandom::Rand32::new(0));
        let length = 5.0 * self.unit * ((CONFETTI_SECONDS - age) / FADE_SECONDS).min(1.0);
        for (_, color) in (0..CONFETTI).zip([color, GOLD, color, LETTERS].into_iter().cycle()) {
            let [heading, reach, fall, spin] = [(); 4].map(|()| f64::from(dice.rand_float()));
            let burst =
                DVec2::from_angle(heading * TAU) * reach.sqrt() * (1.0 - (-4.0 * age).exp());
            let drop = DVec2::Y * (0.02 + 0.04 * fall) * age * (1.0 + age);
            let at = self.size * (dvec2(0.5, 0.35) + 0.5 * burst + drop);
            let turn = TAU * (heading + (spin - 0.5) * 3.0 * age);
            let half_size = dvec2(1.0, 0.15 + 0.4 * (2.0 * turn + fall * PI).sin().abs()) * length;
            let speck = Shape::disc(self.in_world(at), 0.0, color);
            let speck = Shape { axis: DVec2::from_angle(turn), half_size, ..speck };
            // Under the cards, whose words they would spoil.
            if page.contains(at) {
                self.pad.notes.over.insert(self.first_shape, speck);
            }
        }
    }
}

/// The size of a thing that springs up: from 0 to a little over 1, and back to that.
fn popped(age: f64) -> f64 {
    /// Gives an overshoot of a tenth.
    const SPRINGINESS: f64 = 1.7;
    let left = 1.0 - (age / POP_SECONDS).clamp(0.0, 1.0);
    1.0 - left * left * ((SPRINGINESS + 1.0) * left - SPRINGINESS)
}

fn legible_on(ground: Color) -> Color {
    let [red, green, blue] = ground.map(|it| (f64::from(it) / 255.0).powi(2));
    if 0.21 * red + 0.72 * green + 0.07 * blue > 0.3 { DARK } else { LETTERS }
}

/// The lines of a message and their size, at which the widest is no wider than `room`.
fn wrapped(text: &str, room: f64) -> (Vec<String>, f64) {
    // The longer it is, the smaller its letters.
    let crowding = width_of(text) * MESSAGE_SIZE / (2.0 * room);
    let size = MESSAGE_SIZE / crowding.sqrt().clamp(1.0, 2.0);
    let mut lines = Vec::<String>::new();
    for paragraph in text.lines() {
        let first = lines.len();
        for word in paragraph.split_whitespace() {
            let is_last = lines.len() == MOST_MESSAGE_LINES;
            let fits = |line: &str| width_of(&format!("{line} {word}")) * size <= room;
            let is_open = lines.len() > first;
            match lines.last_mut() {
                Some(line) if is_last || (is_open && fits(line)) => line.extend([" ", word]),
                _ => lines.push(word.to_owned()),
            }
        }
    }
    (lines.iter().map(|line| shortened(line, room / size)).collect(), size)
}
