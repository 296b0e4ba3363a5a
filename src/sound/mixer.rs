//! Adds up voices, a block of samples at a time, so that any number of strikes costs a bounded
//! amount of work and never clips.

use std::collections::VecDeque;

use super::voice::Voice;
use super::{Frame, RATE, Strike};

/// Samples. The limiter looks this far ahead, which is under three milliseconds.
pub const BLOCK: usize = 128;
const BLOCK_SECONDS: f32 = BLOCK as f32 / RATE as f32;
/// Of clicks, and again of notes. One more takes the place of the quietest.
const MOST_VOICES: usize = 48;
/// No sample is larger. It leaves room for the overshoot of a film's lossy encoding.
pub const CEILING: f32 = 0.8;
/// The seconds in which the limiter gives back all but 1/e of what it has taken.
const RELEASE: f32 = 0.15;
/// The seconds for which a strike counts towards a crowd.
const CROWD_MEMORY: f32 = 0.5;
/// The sum of the squared levels of recent clicks, and of recent notes, beyond which more of them
/// make the sound denser but no louder. A pile is thus a rustle, and not a roar.
const CROWDED: [f32; 2] = [2.5, 0.8];

type Block = [[f32; 2]; BLOCK];

pub struct Mixer {
    /// With the sample at which each starts, in that order.
    waiting: VecDeque<(u64, Strike)>,
    /// The clicks and the notes.
    choirs: [Choir; 2],
    /// The block that comes out next, and the number of the sample after it.
    ahead: Block,
    horizon: u64,
    /// What the limiter multiplies by at the start of that block.
    gain: f32,
}

#[derive(Default)]
struct Choir {
    voices: Vec<Voice>,
    crowding: f32,
}

impl Default for Mixer {
    /// Its first block is silent, and lies before sample 0.
    fn default() -> Self {
        let (waiting, choirs) = Default::default();
        Self { waiting, choirs, ahead: [[0.0; 2]; BLOCK], horizon: 0, gain: 1.0 }
    }
}

impl Mixer {
    /// The first sample at which a strike can still start.
    pub fn horizon(&self) -> u64 {
        self.horizon
    }

    pub fn add(&mut self, sample: u64, strike: Strike) {
        let place = self.waiting.partition_point(|it| it.0 <= sample);
        self.waiting.insert(place, (sample, strike));
    }

    /// Whether nothing rings or waits to.
    pub fn is_quiet(&self) -> bool {
        self.waiting.is_empty() && self.choirs.iter().all(|it| it.voices.is_empty())
    }

    /// The block that ends at the horizon, which then moves on by one.
    pub fn next_block(&mut self) -> [Frame; BLOCK] {
        let following = self.synthesise();
        let block = std::mem::replace(&mut self.ahead, following);
        // The gain glides, and is low enough for a peak by the time that its block begins.
        let samples = block.as_flattened().iter().chain(following.as_flattened());
        let peak = samples.fold(CEILING, |peak, it| peak.max(it.abs()));
        let released = self.gain + (1.0 - self.gain) * (BLOCK_SECONDS / RELEASE);
        let [from, to] = [self.gain, released.min(CEILING / peak)];
        self.gain = to;
        std::array::from_fn(|place| {
            let gain = from + (to - from) * (place as f32 / BLOCK as f32);
            block[place].map(|it| (it * gain * f32::from(i16::MAX)).round() as i16)
        })
    }

    fn synthesise(&mut self) -> Block {
        let (start, mut block) = (self.horizon, [[0.0; 2]; BLOCK]);
        self.horizon += BLOCK as u64;
        while let Some((sample, strike)) = self.waiting.pop_front_if(|it| it.0 < self.horizon) {
            let kind = usize::from(strike.timbre.is_note());
            self.choirs[kind].start(strike, sample.saturating_sub(start) as usize, CROWDED[kind]);
        }
        for Choir { voices, crowding } in &mut self.choirs {
            voices.iter_mut().for_each(|voice| voice.add_to(&mut block));
            voices.retain(|voice| voice.power() > 0.0);
            *crowding *= 1.0 - BLOCK_SECONDS / CROWD_MEMORY;
        }
        block
    }
}

impl Choir {
    fn start(&mut self, strike: Strike, wait: usize, crowded: f32) {
        self.crowding += strike.level * strike.level;
        let level = strike.level * (crowded / self.crowding).min(1.0).sqrt();
        self.voices.push(Voice::new(Strike { level, ..strike }, wait));
        if self.voices.len() > MOST_VOICES {
            let powers = self.voices.iter().map(Voice::power).enumerate();
            let quietest = powers.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |it| it.0);
            self.voices.swap_remove(quietest);
        }
    }
}
