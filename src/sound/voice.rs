//! One strike as it rings out.
//!
//! A partial is a complex number that is turned and shrunk a little at each sample. That takes four
//! products, and gives the same bits everywhere.

use std::f64::consts::TAU;

use super::timbre::MOST_PARTIALS;
use super::{RATE, Strike};

/// Few people hear more, and beyond half the sample rate it would come back as a false tone.
const HIGHEST_HERTZ: f64 = 18_000.0;
/// A sound rings longer by this power of how much lower it is, and at most so many times.
const RING_POWER: f64 = 0.55;
const LONGEST_RING: f64 = 2.0;
/// Less than half a step of a 16-bit sample.
const SILENT: f32 = 1e-5;

type Partials = [f32; MOST_PARTIALS];

pub struct Voice {
    /// The real and the imaginary parts of the partials, and of what each sample multiplies them by.
    state: [Partials; 2],
    turn: [Partials; 2],
    /// What it still lacks of its full strength, and the share of that which a sample leaves.
    lack: f32,
    swell: f32,
    /// Its strength in each ear.
    sides: [f32; 2],
    /// The samples until it starts.
    wait: usize,
}

impl Voice {
    pub fn new(strike: Strike, wait: usize) -> Self {
        let (recipe, pitch, rate) =
            (strike.timbre.recipe(), f64::from(strike.hertz), f64::from(RATE));
        let ring = libm::pow(recipe.usual_hertz / pitch, RING_POWER).min(LONGEST_RING);
        let total: f64 = recipe.partials.iter().map(|it| it.1).sum();
        let (mut state, mut turn) = ([Partials::default(); 2], [Partials::default(); 2]);
        let audible = recipe.partials.iter().filter(|it| it.0 * pitch < HIGHEST_HERTZ);
        for (place, &(multiple, amplitude, seconds)) in audible.enumerate() {
            let kept = libm::exp(-1.0 / (seconds * ring * rate));
            let (sine, cosine) = libm::sincos(TAU * multiple * pitch / rate);
            state[0][place] = strike.level * (amplitude / total) as f32;
            (turn[0][place], turn[1][place]) = ((kept * cosine) as f32, (kept * sine) as f32);
        }
        // The two ears together get the same power wherever it is.
        let sides = [-strike.pan, strike.pan].map(|towards| (0.5 + 0.5 * towards).sqrt());
        let swell = libm::exp(-1.0 / (recipe.attack * rate)) as f32;
        Self { state, turn, lack: 1.0, swell, sides, wait }
    }

    /// Adds its next samples to a `block`, in which it has to start if it has not yet.
    pub fn add_to(&mut self, block: &mut [[f32; 2]]) {
        let ([mut real, mut imaginary], [cosine, sine]) = (self.state, self.turn);
        for frame in &mut block[std::mem::take(&mut self.wait)..] {
            for it in 0..MOST_PARTIALS {
                (real[it], imaginary[it]) = (
                    real[it] * cosine[it] - imaginary[it] * sine[it],
                    real[it] * sine[it] + imaginary[it] * cosine[it],
                );
            }
            self.lack = if self.lack < SILENT { 0.0 } else { self.lack * self.swell };
            let sample = imaginary.iter().sum::<f32>() * (1.0 - self.lack);
            *frame = [frame[0] + sample * self.sides[0], frame[1] + sample * self.sides[1]];
        }
        // Processors are very slow with numbers that have all but vanished.
        for it in 0..MOST_PARTIALS {
            if real[it].abs() + imaginary[it].abs() < SILENT {
                (real[it], imaginary[it]) = (0.0, 0.0);
            }
        }
        self.state = [real, imaginary];
    }

    /// The sum of the squares of its partials' amplitudes. It is zero once it has died away.
    pub fn power(&self) -> f32 {
        self.state.as_flattened().iter().map(|it| it * it).sum()
    }
}
