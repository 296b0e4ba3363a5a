//! Numbers and messages as people like to read them.

use std::ops::Range;
use std::time::Duration;

use glam::DVec2;

/// Outside this range a number is shorter with an exponent.
const PLAIN_NUMBERS: Range<f64> = 1e-3..1e7;
// In points. The width is an average, since a point and a sign are narrower than a digit.
const DIGIT_WIDTH: f32 = 7.7;
const FIELD_MARGINS: f32 = 14.0;

/// A measurement with `digits` significant digits. Zeros at the end are kept, so that a changing
/// value holds its width.
pub fn measurement(value: f64, digits: usize) -> String {
    if value == 0.0 {
        return "0".into();
    }
    if !PLAIN_NUMBERS.contains(&value.abs()) {
        return format!("{value:.*e}", digits - 1);
    }
    // Rounding may carry over into another digit, as from 9.99999 to 10.00.
    let rounded: f64 = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    let whole_digits = rounded.abs().log10().floor() as isize + 1;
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

/// Both parts of a vector, as [`beside`] writes them.
pub fn vector(vector: DVec2, scale: f64, digits: usize) -> String {
    format!("({}, {})", beside(vector.x, scale, digits), beside(vector.y, scale, digits))
}

/// A setting, as briefly as it can be written to six significant digits.
pub fn setting(value: f64) -> String {
    brief(value, 6)
}

/// A setting with as many of its digits as fit into a field of `width` points. One whose end was
/// cut off would read as another.
pub fn within(value: f64, width: f32) -> String {
    let room = ((width - FIELD_MARGINS) / DIGIT_WIDTH) as usize;
    let mut texts = (1..=6).rev().map(|digits| brief(value, digits));
    texts.find(|text| text.len() <= room).unwrap_or_else(|| format!("{value:.1e}"))
}

fn brief(value: f64, digits: usize) -> String {
    exact(format!("{value:.*e}", digits - 1).parse().unwrap_or(value))
}

/// With all of its digits, and no more.
pub fn exact(value: f64) -> String {
    // Adding zero turns a negative zero into the ordinary one.
    let value = value + 0.0;
    if value == 0.0 || PLAIN_NUMBERS.contains(&value.abs()) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}

/// A number on an axis, with the digits that tell it from those a `step` away.
pub fn tick(value: f64, step: f64) -> String {
    let steps = (value / step).round().abs();
    if steps == 0.0 {
        return "0".into();
    }
    // A step is 1, 2 or 5 times a power of ten, so it takes one digit more than counting them.
    brief(value, (steps.log10() as usize + 2).min(f64::DIGITS as usize))
}

/// As in "length = 2 m".
pub fn named(name: &str, value: f64, unit: &str) -> String {
    let space = if unit.is_empty() || unit == "°" { "" } else { " " };
    format!("{name} = {}{space}{unit}", setting(value))
}

/// "3 balls", but "1 ball".
pub fn several(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// How long ago something was, roughly.
pub fn ago(age: Duration) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    match units.into_iter().find(|unit| age.as_secs() >= unit.0) {
        Some((seconds, unit)) => format!("{} ago", several(age.as_secs() / seconds, unit)),
        None => "a moment ago".to_owned(),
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
        assert_eq!(measurement(9.99999, 4), "10.00");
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
    fn a_narrow_field_gets_fewer_digits() {
        let texts = [-12.345678, 0.25, 1.23456e-11].map(|value| within(value, 68.0));
        assert_eq!(texts, ["-12.346", "0.25", "1.2e-11"]);
    }

    #[test]
    fn numbers_on_an_axis_differ_however_near_they_are() {
        let ticks = [(9.810_000_2, 2e-7), (0.1 + 0.2, 0.1), (-5e-17, 0.5), (1500.0, 500.0)];
        assert_eq!(ticks.map(|it| tick(it.0, it.1)), ["9.8100002", "0.3", "0", "1500"]);
    }

    #[test]
    fn counts_are_grouped() {
        assert_eq!([999, 1000, 31_415_026].map(count), ["999", "1,000", "31,415,026"]);
    }
}
