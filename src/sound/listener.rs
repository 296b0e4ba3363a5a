//! Decides what each impact and each cue of a run sounds like.

use std::sync::Arc;

use super::scale::Scale;
use super::{Strike, Timbre};
use crate::model::Pitch;
use crate::scene::{Chord, Scene};
use crate::world::{Cue, Instant, Run, Tune};

/// The levels of a hard blow's click, and of its note.
const CLICK_LEVEL: f64 = 0.6;
const NOTE_LEVEL: f64 = 0.5;
/// The share of its click that an impact keeps under a note: the sound of the mallet.
const CLICK_UNDER_A_CUE: f64 = 0.15;
/// A weaker impact than this share of a hard blow is the last trembling before rest.
const FAINTEST: f64 = 1e-3;
/// The strength of a cue that no impact gave.
const USUAL_STRENGTH: f64 = 0.6;
/// A tune has to carry, however softly its ball lands.
const SOFTEST_CUE: f64 = 0.15;
/// Of more clicks or notes than this in a second, only the loudest are played. Nobody could tell.
const MOST_IN_A_SECOND: u32 = 1500;
/// However short a tick is, it has room for so many at once.
const MOST_AT_ONCE: u32 = 12;
/// Like balls that all clicked at one pitch would hum. So those of a crowd are detuned at random,
/// by up to this many octaves.
const CROWD_DETUNING: f64 = 0.6;
/// The impacts in one tick that are no crowd yet, and those that are all of one.
const CROWD: [f64; 2] = [3.0, 12.0];

#[derive(Default)]
pub struct Listener {
    /// Those of the tick that is running, in the order of their numbers.
    blows: Vec<Blow>,
    score: Option<Score>,
    /// In the order of their times.
    pub(super) strikes: Vec<Strike>,
}

/// All that is heard of an impact.
struct Blow {
    number: u64,
    time: f64,
    x: f64,
    impulse: f64,
    radius: f64,
    timbre: Timbre,
    notes: [Option<Pitch>; 2],
    has_cue: bool,
}

/// What is worked out once for a scene.
struct Score {
    scene: Arc<Scene>,
    scale: Scale,
    music: Vec<Chord>,
}

impl Listener {
    /// To be called at every impact.
    pub fn note(&mut self, instant: &Instant) {
        let collision = instant.collision();
        // A body counts as the ball that is as hard to spin.
        let [first, other] = collision.parties.map(|party| {
            let mass = party.mass?;
            Some(party.inertia.map_or(party.radius, |inertia| (inertia / mass).sqrt()))
        });
        let [note, other_note] = [collision.first, collision.other].map(|it| instant.note_of(it));
        let has_two = first.is_some() && other.is_some();
        self.blows.push(Blow {
            number: collision.number,
            time: collision.time,
            x: collision.point.x,
            impulse: collision.push,
            radius: first.into_iter().chain(other).fold(f64::INFINITY, f64::min),
            timbre: if has_two && !collision.has_body() { Timbre::Clack } else { Timbre::Knock },
            notes: [note, other_note.filter(|&it| Some(it) != note)],
            has_cue: false,
        });
    }

    /// To be called after every tick whose impacts it has been shown.
    pub fn end_tick(&mut self, run: &Run) {
        let (cues, blows) = (run.world().cues(), &mut self.blows);
        if blows.is_empty() && cues.is_empty() {
            return;
        }
        self.score.take_if(|score| !Arc::ptr_eq(&score.scene, run.scene()));
        let score = self.score.get_or_insert_with(|| Score::of(run.scene()));
        let most =
            MOST_IN_A_SECOND.div_ceil(run.world().settings().rate).max(MOST_AT_ONCE) as usize;

        let mut notes = Vec::new();
        for cue in cues {
            let place =
                cue.impact.and_then(|it| blows.binary_search_by_key(&it, |blow| blow.number).ok());
            place.inspect(|&place| blows[place].has_cue = true);
            notes.extend(score.cued(cue, place.map(|place| &blows[place])));
        }
        blows.retain(|blow| score.scale.strength(blow.impulse) > FAINTEST);
        notes.extend(blows.iter().flat_map(|blow| score.notes_of(blow)));
        keep_greatest(&mut notes, most, |note| note.level.into());

        blows.retain(|blow| blow.notes == [None; 2]);
        let crowding = ((blows.len() as f64 - CROWD[0]) / (CROWD[1] - CROWD[0])).clamp(0.0, 1.0);
        keep_greatest(blows, most, |blow| blow.impulse);
        let clicks = blows.drain(..).map(|blow| score.click_of(&blow, crowding * CROWD_DETUNING));

        let earlier = self.strikes.len();
        self.strikes.extend(notes.into_iter().chain(clicks).filter(|it| it.level > 0.0));
        self.strikes[earlier..].sort_by(|a, b| a.time.total_cmp(&b.time));
    }
}

impl Score {
    fn of(scene: &Arc<Scene>) -> Self {
        let music = scene.file().sound.music().expect("every scene has been checked");
        Self { scene: Arc::clone(scene), scale: Scale::of(scene), music }
    }

    fn click_of(&self, blow: &Blow, detuning: f64) -> Strike {
        let chance = oorandom::Rand32::new(blow.number).rand_float();
        let detuned = libm::exp2(detuning * f64::from(2.0 * chance - 1.0));
        let hertz = blow.timbre.recipe().usual_hertz * self.scale.pitch(blow.radius) * detuned;
        let share =
            self.scene.file().sound.clicks * if blow.has_cue { CLICK_UNDER_A_CUE } else { 1.0 };
        Strike {
            time: blow.time,
            timbre: blow.timbre,
            hertz: hertz as f32,
            level: (CLICK_LEVEL * share * self.scale.strength(blow.impulse)) as f32,
            pan: self.scale.pan(blow.x) as f32,
        }
    }

    fn notes_of(&self, blow: &Blow) -> impl Iterator<Item = Strike> {
        let strength = self.scale.strength(blow.impulse);
        let notes = blow.notes.into_iter().flatten();
        notes.map(move |pitch| self.strike(pitch, blow.time, Some(blow.x), strength))
    }

    fn cued<'a>(
        &'a self,
        cue: &'a Cue,
        blow: Option<&Blow>,
    ) -> impl Iterator<Item = Strike> + use<'a> {
        let chord = match &cue.tune {
            Tune::Note(pitch) => std::slice::from_ref(pitch),
            Tune::Melody(turn) => match turn.checked_rem(self.music.len() as u64) {
                Some(place) => &self.music[place as usize][..],
                None => &[],
            },
        };
        let strength = blow.map_or(USUAL_STRENGTH, |blow| self.scale.strength(blow.impulse));
        // The notes of a chord share the power of one.
        let strength = strength.max(SOFTEST_CUE) / chord.len() as f64;
        chord.iter().map(move |&pitch| self.strike(pitch, cue.time, cue.x, strength))
    }

    /// A note's power goes with the strength of its blow, so that soft ones are still heard.
    fn strike(&self, pitch: Pitch, time: f64, x: Option<f64>, strength: f64) -> Strike {
        Strike {
            time,
            timbre: Timbre::Note(self.scene.file().sound.instrument),
            hertz: pitch.hertz() as f32,
            level: (NOTE_LEVEL * strength.sqrt()) as f32,
            pan: x.map_or(0.0, |x| self.scale.pan(x) as f32),
        }
    }
}

/// Keeps their order, and of equal ones the first.
fn keep_greatest<T>(all: &mut Vec<T>, most: usize, size: impl Fn(&T) -> f64) {
    if all.len() > most {
        let mut sizes: Vec<_> = all.iter().map(&size).collect();
        let least = *sizes.select_nth_unstable_by(most - 1, |a, b| b.total_cmp(a)).1;
        let mut ties = most - sizes.iter().filter(|&&it| it > least).count();
        all.retain(|it| {
            let is_tie = size(it) == least && ties > 0;
            ties -= usize::from(is_tie);
            is_tie || size(it) > least
        });
    }
}
