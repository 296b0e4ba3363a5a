//! Numbers and messages as people like to read them.

use std::ops::Range;

/// Outside this range a number is shorter with an exponent.
const PLAIN_NUMBERS: Range<f64> = 1e-3..1e7;

/// A measurement with `digits` significant digits. Zeros at the end are kept, so that a changing
/// value holds its width.
pub fn measurement(value: f64, digits: usize) -> String {
    if value == 0.0 {
        return "0".into();
    }
    if !PLAIN_NUMBERS.contains(&value.abs()) {
        return format!("{value:.*e}", digits - 1);
    }
    let whole_digits = value.abs().log10().floor() as isize + 1;
    format!("{value:.*}", digits.saturating_add_signed(-whole_digits))
}

/// One of several numbers that are as large as `scale` at most, to the decimal places that give
/// that one `digits` significant digits. What rounding leaves of a zero is thus shown as zero.
pub fn beside(value: f64, scale: f64, digits: usize) -> String {
    let step = 10f64.powf(scale.log10().floor() + 1.0 - digits as f64);
    // Adding zero turns a negative zero into the ordinary one.
    let rounded = if step > 0.0 { (value / step).round() * step + 0.0 } else { 0.0 };
    if PLAIN_NUMBERS.contains(&scale) {
        format!("{rounded:.*}", -step.log10().round() as usize)
    } else {
        measurement(rounded, digits)
    }
}

/// A setting, as briefly as it can be written to six significant digits.
pub fn setting(value: f64) -> String {
    // Adding zero turns a negative zero into the ordinary one.
    let rounded = format!("{value:.5e}").parse().unwrap_or(value) + 0.0;
    if rounded == 0.0 || PLAIN_NUMBERS.contains(&rounded.abs()) {
        rounded.to_string()
    } else {
        format!("{rounded:e}")
    }
}

/// A count with its thousands set apart.
pub fn count(value: u64) -> String {
    match value {
        0..1000 => value.to_string(),
        _ => format!("{},{:03}", count(value / 1000), value % 1000),
    }
}

/// An error message with a capital letter, to stand on its own.
pub fn sentence(message: &str) -> String {
    let mut characters = message.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn measurements_keep_their_significant_digits() {
        let texts = [0.0, 1.5, -0.01234567, 123456.7, 2.5e-9].map(|value| measurement(value, 4));
        assert_eq!(texts, ["0", "1.500", "-0.01235", "123457", "2.500e-9"]);
    }

    #[test]
    fn numbers_side_by_side_share_their_decimal_places() {
        let texts = [12.3456, 0.5, -1e-16].map(|value| beside(value, 12.3456, 4));
        assert_eq!(texts, ["12.35", "0.50", "0.00"]);
        assert_eq!([beside(0.0, 0.0, 4), beside(20_001.0, 3e4, 4)], ["0", "20000"]);
    }

    #[test]
    fn settings_are_brief() {
        let texts = [-0.0, 9.81, 0.1 + 0.2, 1800.0, 6.674e-11].map(setting);
        assert_eq!(texts, ["0", "9.81", "0.3", "1800", "6.674e-11"]);
    }

    #[test]
    fn counts_are_grouped() {
        assert_eq!([999, 1000, 31_415_026].map(count), ["999", "1,000", "31,415,026"]);
    }
}
