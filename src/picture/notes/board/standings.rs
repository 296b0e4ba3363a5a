//! The order of a race, as it is now.

use glam::{DVec2, dvec2};

use super::{Anchor, Board, GAP, GOLD, LESSER_LETTERS, LETTERS, shortened, width_of};
use crate::model::Arrival;
use crate::picture::film::Race;
use crate::picture::{Color, Marble, Region};
use crate::scene::Overlay;
use crate::world::BallId;

const MOST_ROWS: usize = 8;
const ROW_HEIGHT: f64 = 21.0;
const PADDING: f64 = 6.0;
const ROUNDING: f64 = 11.0;
const NAME_SIZE: f64 = 14.0;
const NUMBER_SIZE: f64 = 12.5;
/// From the card's left side to the middle of the rank, to that of the marble, and to the name.
const COLUMNS: [f64; 3] = [14.0, 32.0, 46.0];
const MARBLE_RADIUS: f64 = 8.0;
/// In the size of the names.
const LONGEST_NAME: f64 = 7.0;

/// A ball or the player, as a board shows it.
pub(super) struct Entrant {
    pub name: String,
    pub color: Color,
    /// The name of its picture.
    pub worn: Option<String>,
}

impl Board<'_, '_> {
    pub(super) fn standings(&mut self) {
        let Some(race) = self.race().filter(|_| self.shows(Overlay::Standings)) else { return };
        let rows = self.rows_of(race);
        if rows.is_empty() {
            return;
        }
        let names = rows.iter().map(|row| width_of(&row.0.name) * NAME_SIZE);
        let times =
            rows.iter().filter_map(|row| Some(width_of(row.1.as_ref()?) * NUMBER_SIZE + GAP));
        let width =
            COLUMNS[2] + names.fold(0.0, f64::max) + times.fold(0.0, f64::max) + 1.5 * PADDING;
        // On a wide page there is room for it beside what is across the top.
        let beside = |card: &Region| card.min.x > self.safe.min.x + width + GAP;
        let is_wide = self.pad.is_filmed() && self.size.x > self.size.y;
        let top = if is_wide && self.cards.iter().all(beside) { self.safe.min.y } else { self.top };
        let corner = dvec2(self.safe.min.x, top);
        let size = dvec2(width, rows.len() as f64 * ROW_HEIGHT + 2.0 * PADDING);
        self.card(Region::between(corner, corner + size), ROUNDING);

        for (rank, (entrant, time)) in (1..).zip(rows) {
            let at = |x| corner + dvec2(x, PADDING + (f64::from(rank) - 0.5) * ROW_HEIGHT);
            let color = if rank == 1 { GOLD } else { LESSER_LETTERS };
            self.write(&rank.to_string(), at(COLUMNS[0]), NUMBER_SIZE, Anchor::Middle, color);
            self.marble(&entrant, at(COLUMNS[1]), MARBLE_RADIUS);
            self.write(&entrant.name, at(COLUMNS[2]), NAME_SIZE, Anchor::Start, LETTERS);
            if let Some(time) = time {
                self.write(&time, at(width - 1.5 * PADDING), NUMBER_SIZE, Anchor::End, color);
            }
        }
    }

    /// Those that have finished, with their times, and then the others.
    fn rows_of(&self, race: Race) -> Vec<(Entrant, Option<String>)> {
        let finished = race
            .arrivals()
            .iter()
            .take(MOST_ROWS)
            .map(|it| (self.arrived(it), Some(format!("{:.2}", it.time))));
        let running = race.leaders(MOST_ROWS - finished.len()).into_iter().map(|ball| {
            let name = self.pad.picture.name_of(ball.id);
            (self.entrant(Some(ball.id), Some(&name), ball.color), None)
        });
        let mut rows: Vec<_> = finished.chain(running).collect();
        rows.iter_mut().for_each(|(it, _)| it.name = shortened(&it.name, LONGEST_NAME));
        rows
    }

    pub(super) fn entrant(
        &self,
        ball: Option<BallId>,
        name: Option<&str>,
        color: Option<Color>,
    ) -> Entrant {
        let name = name.map(str::to_owned).or(ball.map(BallId::label)).unwrap_or_default();
        let painted = ball.map(|ball| self.pad.sheet.look.color_for(ball, color));
        let worn = ball.and_then(|ball| self.pad.picture.worn_by(ball)).map(str::to_owned);
        Entrant { name, color: painted.or(color).unwrap_or(GOLD), worn }
    }

    /// As it was at the finish line, since it may have left the world.
    pub(super) fn arrived(&self, Arrival { ball, label, .. }: &Arrival) -> Entrant {
        let worn = label.trim.picture.as_deref().cloned();
        Entrant { worn, ..self.entrant(*ball, label.name.as_deref(), label.color) }
    }

    pub(super) fn marble(&mut self, entrant: &Entrant, middle: DVec2, radius: f64) {
        let (center, radius) = (self.in_world(middle), radius * self.unit);
        let (sheet, shapes) = (self.pad.sheet, &mut self.pad.notes.over);
        let marble = Marble::at(center, radius, entrant.color, entrant.worn.as_deref(), sheet);
        marble.draw(sheet, &mut |shape| shapes.push(shape));
    }
}
