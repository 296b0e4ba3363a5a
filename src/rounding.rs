//! Keeps the numbers that a mouse makes short enough for a person to read in a file.

use glam::DVec2;

/// An `f64` holds whole numbers exactly up to about here, so beyond it nothing is gained.
const EXACT_WHOLE_NUMBERS: f64 = 1e15;
/// Beyond any size that a scene allows, and far from where a power of ten would overflow.
const MOST_DECIMALS: f64 = 100.0;
/// A finer step would round to 0, and there is no counting how many of those fit in a range.
const FINEST_STEP: f64 = 1e-99;

/// A number of decimal places, which is negative for tens, hundreds and so on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decimals(i32);

impl Decimals {
    /// The fewest that tell apart two values that differ by `step`.
    pub fn resolving(step: f64) -> Self {
        Self(-step.log10().floor().clamp(-MOST_DECIMALS, MOST_DECIMALS) as i32)
    }

    /// For the result of turning: the angle that it gives reads as the one that was meant.
    pub fn for_turned(self) -> Self {
        Self(self.0 + 4)
    }

    /// For a sum: only the noise of binary fractions goes, as in 0.1 + 0.2.
    pub fn for_sums(self) -> Self {
        Self(self.0 + 9)
    }

    pub fn round(self, value: f64) -> f64 {
        // Powers of ten are exact only from 1 up, so it matters which way round this is done.
        let power = 10f64.powi(self.0.abs());
        let units = if self.0 >= 0 { value * power } else { value / power }.round();
        let rounded = if self.0 >= 0 { units / power } else { units * power };
        // Adding zero turns a negative zero into the ordinary one.
        if units.abs() < EXACT_WHOLE_NUMBERS { rounded + 0.0 } else { value }
    }

    pub fn round_both(self, vector: DVec2) -> DVec2 {
        vector.map(|part| self.round(part))
    }
}

/// `value`, which is above 0, to this many significant digits.
pub fn significant(value: f64, digits: i32) -> f64 {
    Decimals(Decimals::resolving(value).0 + digits - 1).round(value)
}

/// The first of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least `least`.
/// It is never 0.
pub fn round_step(least: f64) -> f64 {
    let least = least.max(FINEST_STEP);
    let power = 10f64.powf(least.log10().floor());
    let factor = [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= least);
    significant(factor.unwrap_or(10.0) * power, 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounded_numbers_are_written_briefly_at_any_scale() {
        let text = |step, value| Decimals::resolving(step).round(value).to_string();
        assert_eq!(text(0.017, 3.27183), "3.27");
        assert_eq!(text(0.017, -0.001), "0");
        assert_eq!(text(300.0, 123_456.7), "123500");
        assert_eq!(Decimals::resolving(0.017).for_sums().round(0.1 + 0.2), 0.3);
        assert_eq!([0.31, 0.00011, 70.0].map(round_step), [0.5, 0.0002, 100.0]);
    }

    #[test]
    fn a_step_is_never_zero() {
        assert!(
            [0.0, 1e-150, f64::MIN_POSITIVE, f64::NAN].into_iter().all(|it| round_step(it) > 0.0)
        );
    }
}
