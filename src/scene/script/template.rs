//! Texts with formulas in braces, as in `{points} to go`.

use std::ops::Range;

/// The bytes inside each pair of braces. A brace without a partner is just a brace.
pub fn holes(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.match_indices('{').filter_map(|(opening, _)| {
        let inside = &text[opening + 1..];
        let length = inside.find(['{', '}']).filter(|&end| inside[end..].starts_with('}'))?;
        Some(opening + 1..opening + 1 + length)
    })
}
