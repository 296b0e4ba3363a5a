//! Cuts RON text into pieces, so that nothing in a string or a comment is taken for structure.

use std::borrow::Cow;

/// The text as the reader wants it, without the byte-order mark that some editors put first.
pub fn cleaned(text: &str) -> Cow<'_, str> {
    with_plain_line_ends(text.strip_prefix('\u{feff}').unwrap_or(text))
}

pub fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// Each comment, string, word or number, and each other character by itself. They end early at
/// a string or a comment that is never closed.
pub fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let token;
        (token, rest) = rest.split_at(token_length(rest)?);
        Some(token)
    })
}

/// The tokens without space and comments.
pub fn significant(text: &str) -> impl Iterator<Item = &str> {
    tokens(text).filter(|token| !is_comment(token) && !token.trim().is_empty())
}

pub fn is_comment(text: &str) -> bool {
    text.starts_with("//") || text.starts_with("/*")
}

fn token_length(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    if text.starts_with("//") {
        Some(text.find('\n').unwrap_or(text.len()))
    } else if text.starts_with("/*") {
        block_comment_length(text)
    } else if first == '"' {
        string_length(text)
    } else {
        let word = || text.find(|c| !is_in_word(c)).unwrap_or(text.len());
        Some(raw_string_length(text).unwrap_or_else(word).max(first.len_utf8()))
    }
}

pub fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '.' | '+' | '-')
}

/// Such comments nest.
fn block_comment_length(text: &str) -> Option<usize> {
    let (mut length, mut depth) = (2, 1);
    while depth > 0 {
        let (step, deeper) = match text.as_bytes().get(length..length + 2)? {
            b"/*" => (2, 1),
            b"*/" => (2, -1),
            _ => (1, 0),
        };
        (length, depth) = (length + step, depth + deeper);
    }
    Some(length)
}

fn string_length(text: &str) -> Option<usize> {
    let mut length = 1;
    loop {
        match text.as_bytes().get(length)? {
            b'"' => return Some(length + 1),
            b'\\' => length += 2,
            _ => length += 1,
        }
    }
}

/// Of a string such as `r#"…"#`, if `text` starts with one.
fn raw_string_length(text: &str) -> Option<usize> {
    let fenced = text.strip_prefix('r')?;
    let fence = &fenced[..fenced.find(|letter| letter != '#')?];
    let inside = fenced[fence.len()..].strip_prefix('"')?;
    let (_, after) = inside.split_once(&format!("\"{fence}"))?;
    Some(text.len() - after.len())
}
