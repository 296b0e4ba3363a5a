//! Notes the hits of a tick that rules and readings wait for, while the engine is at them.

use super::occasion::{Hit, Occasion};
use super::scope::Scope;
use crate::scene::script::{Side, When, answers_to};
use crate::world::parts::Crossing;
use crate::world::script::{Director, Memory};
use crate::world::{Cast, Instant, Obstacle, World, mover_of, obstacle_of};

/// What is collected during a tick.
#[derive(Default)]
pub struct Notebook {
    /// The world before it, if a reading may need to go back.
    pub(super) before: Option<World>,
    /// Those of hits are taken at once.
    pub(super) readings: Vec<Memory>,
    /// Readings that have had no value, with the time and the cause.
    pub(super) failures: Vec<(usize, f64, String)>,
    /// With the rule of each.
    pub(super) hits: Vec<(usize, Occasion)>,
    pub crossings: Vec<Crossing>,
}

impl Notebook {
    pub fn note_hit(&mut self, instant: &Instant) {
        let (director, objects) = (instant.director, instant.witness.objects());
        if director.is_idle() {
            return;
        }
        let report = instant.witness.report;
        let pair = [mover_of(objects, report.ball), obstacle_of(objects, report.partner)];
        let occasion = |when: &When| {
            let When::Hit(sides) = when else { return None };
            let fits = |pair: &[Obstacle; 2]| {
                sides.iter().zip(pair).all(|(&side, &it)| director.is_on(side, it, instant.cast))
            };
            let parties = [pair, [pair[1], pair[0]]].into_iter().find(fits)?.map(Some);
            let hit = Hit {
                number: report.number,
                point: report.point,
                impulse: report.blow.impulse.push,
            };
            Some(Occasion { parties, hit: Some(hit), ..Occasion::at(report.time) })
        };
        self.hits
            .extend(director.live_rules().filter_map(|(rule, when)| Some((rule, occasion(when)?))));
        for (reading, when) in director.open_readings() {
            if let Some(occasion) = occasion(when) {
                self.take(director, reading, occasion, |formula, it| {
                    Scope::on_arrival(instant, it).value(formula)
                });
            }
        }
    }
}

impl Director {
    fn is_on(&self, side: Side, thing: Obstacle, cast: &Cast) -> bool {
        let Side::Named(named) = side else { return true };
        let name = match thing {
            Obstacle::Ball(ball) => {
                return self.bound[named.0].balls.binary_search_by_key(&ball.0, |it| it.0).is_ok();
            }
            Obstacle::Line(line) => cast.line_labels[line.index()].name.as_deref(),
            Obstacle::Wall => Some("wall"),
            Obstacle::Player => Some("player"),
        };
        name.is_some_and(|name| answers_to(name, &self.script.things[named.0]))
    }
}
