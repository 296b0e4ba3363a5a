//! What struck things sound like. Each rings at a few frequencies at once, and the higher ones die
//! away sooner.

use crate::scene::Instrument;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timbre {
    /// Of one marble on another.
    Clack,
    /// Of a marble on wood.
    Knock,
    Note(Instrument),
}

pub const MOST_PARTIALS: usize = 8;

pub struct Recipe {
    /// The pitch at which the partials last as long as is listed. Lower ones ring longer.
    pub usual_hertz: f64,
    /// The seconds in which it swells: few for a hard blow, more for felt or a finger.
    pub attack: f64,
    /// Each has its frequency as a multiple of the pitch, its amplitude, and the seconds in which
    /// that falls to 1/e.
    pub partials: &'static [(f64, f64, f64)],
}

const MIDDLE_C: f64 = 261.6;

const CLACK: Recipe = Recipe {
    usual_hertz: 2300.0,
    attack: 0.00003,
    partials: &[(1.0, 1.0, 0.006), (1.58, 0.6, 0.0045), (2.31, 0.4, 0.003), (3.4, 0.25, 0.002)],
};

const KNOCK: Recipe = Recipe {
    usual_hertz: 850.0,
    attack: 0.00008,
    partials: &[
        (1.0, 1.0, 0.013),
        (1.72, 0.45, 0.008),
        (2.9, 0.35, 0.005),
        (4.7, 0.22, 0.003),
        (7.3, 0.12, 0.0015),
    ],
};

/// Its bars are carved so that the first overtones lie at four and ten times the pitch.
const MARIMBA: Recipe = Recipe {
    usual_hertz: MIDDLE_C,
    attack: 0.0007,
    partials: &[
        (1.0, 1.0, 0.36),
        (2.0, 0.04, 0.12),
        (3.99, 0.3, 0.09),
        (6.3, 0.06, 0.009),
        (9.9, 0.09, 0.028),
        (17.4, 0.03, 0.007),
    ],
};

/// A steel tooth that is clamped at one end has its overtones at 6.27 and 17.55 times the pitch.
const MUSIC_BOX: Recipe = Recipe {
    usual_hertz: MIDDLE_C,
    attack: 0.00015,
    partials: &[
        (1.0, 1.0, 0.85),
        (2.0, 0.1, 0.5),
        (3.0, 0.04, 0.3),
        (6.27, 0.24, 0.17),
        (17.55, 0.08, 0.035),
    ],
};

/// A hand bell. The two partials at the octave beat slowly, since no bell is quite round.
const BELL: Recipe = Recipe {
    usual_hertz: MIDDLE_C,
    attack: 0.0003,
    partials: &[
        (1.0, 1.0, 1.15),
        (2.0, 0.3, 0.85),
        (2.008, 0.13, 0.85),
        (3.0, 0.36, 0.6),
        (4.16, 0.14, 0.32),
        (5.43, 0.11, 0.2),
        (6.79, 0.06, 0.12),
        (8.2, 0.04, 0.07),
    ],
};

/// A string that is plucked near its middle has weak even harmonics.
const HARP: Recipe = Recipe {
    usual_hertz: MIDDLE_C,
    attack: 0.0009,
    partials: &[
        (1.0, 1.0, 0.7),
        (2.0, 0.32, 0.38),
        (3.0, 0.3, 0.22),
        (4.0, 0.1, 0.14),
        (5.0, 0.11, 0.09),
        (6.0, 0.04, 0.06),
        (7.0, 0.045, 0.045),
        (9.0, 0.02, 0.025),
    ],
};

/// Stiff strings have harmonics that are a little sharp. A note drops quickly, and then sings on.
const PIANO: Recipe = Recipe {
    usual_hertz: MIDDLE_C,
    attack: 0.0014,
    partials: &[
        (1.0, 0.6, 0.22),
        (1.0, 0.45, 1.1),
        (2.001, 0.48, 0.6),
        (3.005, 0.2, 0.45),
        (4.012, 0.16, 0.34),
        (5.024, 0.08, 0.26),
        (6.042, 0.05, 0.19),
        (7.067, 0.025, 0.13),
    ],
};

impl Timbre {
    pub fn recipe(self) -> &'static Recipe {
        match self {
            Self::Clack => &CLACK,
            Self::Knock => &KNOCK,
            Self::Note(Instrument::Marimba) => &MARIMBA,
            Self::Note(Instrument::MusicBox) => &MUSIC_BOX,
            Self::Note(Instrument::Bell) => &BELL,
            Self::Note(Instrument::Harp) => &HARP,
            Self::Note(Instrument::Piano) => &PIANO,
        }
    }

    pub fn is_note(self) -> bool {
        matches!(self, Self::Note(_))
    }
}
