//! `--csv-ball`.

use rustc_hash::FxHashSet;

use super::Failure;
use crate::export::tables::name_of;
use crate::model::PartModel;
use crate::timeline::Replay;
use crate::world::{Ball, World, body_name};

/// The balls and bodies that were asked for. If there are none, it stands for all that can move.
pub struct Chosen<'a> {
    typed: &'a [String],
    all: Balls<'a>,
    /// Those that have not been in the world so far.
    missing: Balls<'a>,
}

/// What looks like a number is in both sets, since a ball may be called "7".
#[derive(Clone)]
struct Balls<'a> {
    names: FxHashSet<&'a str>,
    numbers: FxHashSet<u64>,
}

impl<'a> Chosen<'a> {
    /// Refuses at once a ball that cannot come later either.
    pub fn among(typed: &'a [String], replay: &Replay) -> Result<Self, Failure> {
        let all = Balls {
            names: typed.iter().map(String::as_str).collect(),
            numbers: typed.iter().filter_map(|text| text.parse().ok()).collect(),
        };
        let mut chosen = Self { typed, missing: all.clone(), all };
        chosen.look_for(replay.world());
        let has_emitters =
            replay.world().parts().iter().any(|part| matches!(part.model, PartModel::Emitter(_)));
        // An emitter's balls have no names, but a recording can add any ball.
        let is_number = |text: &str| text.trim_start_matches("ball ").parse::<u64>().is_ok();
        let may_come =
            |text| replay.recorded_ticks().is_some() || (has_emitters && is_number(text));
        let absent = chosen.missing().find(|text| !may_come(text));
        match absent {
            Some(text) => {
                Err(Failure::Other(format!("--csv-ball: the scene has no ball {text:?}")))
            }
            None => Ok(chosen),
        }
    }

    pub fn includes(&self, ball: &Ball) -> bool {
        if self.typed.is_empty() {
            return !ball.fixed;
        }
        self.all.numbers.contains(&ball.id.number()) || self.all.names.contains(&*name_of(ball))
    }

    pub fn includes_body(&self, name: &str) -> bool {
        self.typed.is_empty() || self.all.names.contains(name)
    }

    /// Notes which of them are in the world now.
    pub fn look_for(&mut self, world: &World) {
        if self.missing().next().is_some() {
            for ball in world.balls() {
                self.missing.numbers.remove(&ball.id.number());
                self.missing.names.remove(&*name_of(&ball));
            }
            for (place, body) in world.bodies().enumerate() {
                self.missing.names.remove(&*body_name(body.name, place));
            }
        }
    }

    pub fn check_all_found(&self) -> Result<(), Failure> {
        let never = |text| Failure::Other(format!("--csv-ball: the run never had a ball {text:?}"));
        self.missing().next().map(never).map_or(Ok(()), Err)
    }

    fn missing(&self) -> impl Iterator<Item = &'a str> {
        let Balls { names, numbers } = &self.missing;
        self.typed.iter().map(String::as_str).filter(|text| {
            names.contains(text) && text.parse().ok().is_none_or(|it| numbers.contains(&it))
        })
    }
}
