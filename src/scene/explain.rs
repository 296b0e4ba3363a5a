//! Puts the reader's complaints into the words of someone who edits scenes.
//!
//! The reader says what it expected. The text around that place often shows what was meant.

use ron::error::{Position, SpannedError};

use super::SceneError;
use super::error::suggestion;
use super::tokens::{is_in_word, significant};

const DASHES: [char; 4] = ['−', '–', '—', '‐'];
/// These look like nothing, and are no white space to Unicode.
const ZERO_WIDTH: [char; 4] = ['\u{200b}', '\u{2060}', '\u{feff}', '\u{ad}'];

/// The error for a whole file.
pub fn error(error: &SpannedError, text: &str) -> SceneError {
    let (mut before, after) = split(text, error);
    if after.is_empty() && significant(before).next().is_none() {
        return SceneError::new("the file is empty; an empty scene is `()`".to_owned());
    }
    let mut cause = cause(error, text);
    if after.trim().is_empty() && matches!(error.code, ron::Error::ExpectedComma) {
        (before, cause) = (before.trim_end(), describe(&ron::Error::Eof));
    } else if let Some(field) = field_at_end_of(before).filter(|_| !is_about_a_field(&error.code)) {
        cause += &format!(" (in `{field}`)");
    }
    SceneError::new(cause).at(text, Some(place_after(before)))
}

/// The line and the column at which a text goes on.
pub fn place_after(text: &str) -> (usize, usize) {
    let last_line = text.rsplit('\n').next().unwrap_or_default();
    (text.matches('\n').count() + 1, last_line.chars().count() + 1)
}

/// What is wrong, without where.
pub fn cause(error: &SpannedError, text: &str) -> String {
    let (before, after) = split(text, error);
    let guess = || likely_slip(&error.code, before, after);
    (!is_about_a_field(&error.code)).then(guess).flatten().unwrap_or_else(|| describe(&error.code))
}

/// Such a complaint is exact, and names its field itself.
fn is_about_a_field(error: &ron::Error) -> bool {
    use ron::Error::*;
    matches!(
        error,
        NoSuchStructField { .. } | MissingStructField { .. } | DuplicateStructField { .. }
    )
}

/// The text before the fault, and from there on.
fn split<'a>(text: &'a str, error: &SpannedError) -> (&'a str, &'a str) {
    use ron::Error::*;
    let (start, end) = (error.span.start, error.span.end);
    // The span is the last token that was read. It is the culprit only if it was understood.
    let Position { line, col } = match error.code {
        NoSuchStructField { .. }
        | NoSuchEnumVariant { .. }
        | DuplicateStructField { .. }
        | ExpectedDifferentStructName { .. }
        | InvalidValueForType { .. }
            if start.line == end.line =>
        {
            start
        }
        _ => end,
    };
    let line_start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    let within: usize = text[line_start..].chars().take(col - 1).map(char::len_utf8).sum();
    text.split_at(line_start + within)
}

/// The field whose value is being written where `text` ends.
fn field_at_end_of(text: &str) -> Option<&str> {
    // For each open bracket, the last field that was named inside it.
    let (mut fields, mut last) = (Vec::new(), "");
    // A comma ends a field, unless it was meant as a decimal point.
    let is_decimal = |rest: &&str| rest.ends_with(|letter: char| letter.is_ascii_digit());
    for token in significant(text.strip_suffix(',').filter(is_decimal).unwrap_or(text)) {
        match token {
            "," => *fields.last_mut()? = None,
            "(" | "[" => fields.push(None),
            ")" | "]" => _ = fields.pop(),
            ":" => *fields.last_mut()? = Some(last),
            _ => {}
        }
        last = token;
    }
    fields.into_iter().flatten().last()
}

fn likely_slip(error: &ron::Error, before: &str, after: &str) -> Option<String> {
    let next = after.chars().next()?;
    let is_digit = |letter: char| letter.is_ascii_digit();
    let splits_a_number = |whole: Option<&str>, decimals: Option<&str>| {
        whole.zip(decimals).is_some_and(|it| it.0.ends_with(is_digit) && it.1.starts_with(is_digit))
    };
    let slip = if splits_a_number(before.strip_suffix(','), Some(after))
        || splits_a_number(Some(before), after.strip_prefix(','))
    {
        "decimals take a point, not a comma"
    } else if ZERO_WIDTH.contains(&next) || (next.is_whitespace() && !next.is_ascii()) {
        return Some(format!("there is an invisible character here, U+{:04X}", u32::from(next)));
    } else if DASHES.contains(&next) {
        "this dash is not the plain minus sign `-`"
    } else if next == '{' && significant(before).next().is_none() {
        "this looks like JSON, but a scene is RON, as in (balls: [(pos: (0, 1))])"
    } else if next == '=' && *error == ron::Error::ExpectedMapColon {
        let field = significant(before).last()?;
        return Some(format!("a field takes a colon, as in `{field}:`, and not `=`"));
    } else if let Some(slip) = programmers_number(before, after) {
        return Some(slip);
    } else if before.ends_with(is_digit) && (next.is_alphabetic() || next == '°') {
        "numbers are written without a unit"
    } else if before.ends_with('"') && !next.is_whitespace() && *error == ron::Error::ExpectedComma
    {
        "expected a comma; the text before this may lack its straight closing quote"
    } else if next == '#' || before.trim_end().ends_with('#') {
        "comments start with `//`, and a color goes in double quotes"
    } else if *error == ron::Error::ExpectedIdentifier
        && before.trim_end().ends_with(':')
        && matches!(field_at_end_of(before), Some("a" | "b"))
    {
        r#"expected `Ball("name")` or `Point(x, y)`"#
    } else {
        return None;
    };
    Some(slip.to_owned())
}

/// What is wrong with a number that is written as only a programming language has it.
fn programmers_number(before: &str, after: &str) -> Option<String> {
    let start = &before[before.trim_end_matches(is_in_word).len()..];
    let word = [start, &after[..after.len() - after.trim_start_matches(is_in_word).len()]].concat();
    let unsigned = word.trim_start_matches(['-', '+']).to_lowercase();
    if ["0x", "0b", "0o"].iter().any(|base| unsigned.starts_with(base)) {
        return Some(format!("numbers are written in decimal, and `{word}` is not"));
    }
    let (digits, bits) = word.rsplit_once(['f', 'i', 'u'])?;
    let digits = digits.trim_end_matches('_');
    (digits.parse::<f64>().is_ok() && ["", "8", "16", "32", "64", "128", "size"].contains(&bits))
        .then(|| format!("numbers are written without a type, so write `{digits}`"))
}

fn describe(error: &ron::Error) -> String {
    use ron::Error::*;
    match error {
        NoSuchStructField { expected, found, .. } => {
            format!("unknown field `{found}`; {}", suggestion(found, expected))
        }
        NoSuchEnumVariant { expected, found, .. } => {
            format!("unknown kind `{found}`; {}", suggestion(found, expected))
        }
        MissingStructField { field, .. } => format!("the field `{field}` is missing"),
        DuplicateStructField { field, .. } => format!("the field `{field}` is given twice"),
        ExpectedDifferentStructName { expected, found } => {
            format!("expected `{expected}`, not `{found}`")
        }
        InvalidValueForType { expected, .. } => format!("expected {expected}"),
        ExpectedFloat | ExpectedInteger => "expected a number".to_owned(),
        ExpectedBoolean => "expected `true` or `false`".to_owned(),
        ExpectedString => "expected text in straight double quotes".to_owned(),
        ExpectedStringEnd => "this text lacks its straight closing quote".to_owned(),
        ExpectedComma => "expected a comma".to_owned(),
        ExpectedMapColon => "expected `:`".to_owned(),
        ExpectedIdentifier | SuggestRawIdentifier(_) => "expected a name".to_owned(),
        ExpectedNamedStructLike(_) | ExpectedStructLike => "expected `(`".to_owned(),
        ExpectedStructLikeEnd => "expected a comma or `)`".to_owned(),
        ExpectedArray => "expected a list in square brackets".to_owned(),
        TrailingCharacters => "unexpected text after the end".to_owned(),
        Eof => "the text ends too soon; a closing bracket may be missing".to_owned(),
        other => {
            let text = other.to_string();
            let mut letters = text.chars();
            letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
        }
    }
}

/// Reads one value as a scene file has it, or says why it cannot.
pub fn read_value<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, String> {
    super::values::ron().from_str(text).map_err(|error| cause(&error, text))
}
