//! The layout of RON text: where its values, commas and comments stand.
//!
//! The reader throws all of that away. This looks only at text that the reader has accepted, so
//! it checks nothing, and gives up with `None` on what it does not expect.

use super::tokens::{is_comment, is_in_word, tokens};

/// A value in brackets, taken apart one level deep. Its pieces, in order, make up its text.
pub struct Group<'a> {
    /// Up to and including the opening bracket, as in `Rod(`.
    pub opening: &'a str,
    /// The rest of the opening bracket's line, if no item is on it.
    pub remark: &'a str,
    pub items: Vec<Item<'a>>,
    pub has_last_comma: bool,
    /// The closing bracket, with the space and comments before it.
    pub closing: &'a str,
}

#[derive(Clone, Copy)]
pub struct Item<'a> {
    /// The space and comments before it.
    pub lead: &'a str,
    /// Its field's name, if it has one.
    pub name: &'a str,
    /// That name with the colon and all else up to the value.
    pub label: &'a str,
    pub value: &'a str,
    /// The space and comments between the value and its comma.
    pub gap: &'a str,
    /// The rest of its line, if nothing else is on it.
    pub remark: &'a str,
}

impl<'a> Group<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut scanner = Scanner(text);
        scanner.word();
        scanner.space();
        scanner.0 = scanner.0.strip_prefix(['(', '['])?;
        let (opening, remark) = (scanner.since(text), scanner.remark());
        let (mut items, mut has_last_comma) = (Vec::new(), false);
        while !scanner.is_before([')', ']']) {
            let lead = scanner.space();
            let (name, label) = scanner.label();
            let value = scanner.value()?;
            has_last_comma = scanner.is_before([',']);
            let gap = if has_last_comma { scanner.space() } else { "" };
            scanner.0 = scanner.0.strip_prefix(',').unwrap_or(scanner.0);
            items.push(Item { lead, name, label, value, gap, remark: scanner.remark() });
        }
        Some(Self { opening, remark, items, has_last_comma, closing: scanner.0 })
    }
}

/// A file's one value, and what stands before and after it.
pub fn split_file(text: &str) -> Option<[&str; 3]> {
    let mut scanner = Scanner(text);
    scanner.preamble()?;
    Some([scanner.since(text), scanner.value()?, scanner.0])
}

/// The word before a file's first bracket, such as `Scene`, which may be empty.
pub fn first_word(text: &str) -> &str {
    let mut scanner = Scanner(text);
    scanner.preamble().map_or("", |()| scanner.word())
}

pub fn count_comments(text: &str) -> usize {
    tokens(text).filter(|token| is_comment(token)).count()
}

/// The text that is still to be read.
#[derive(Clone, Copy)]
struct Scanner<'a>(&'a str);

impl<'a> Scanner<'a> {
    /// What has been read since `start` was the text still to be read.
    fn since(&self, start: &'a str) -> &'a str {
        &start[..start.len() - self.0.len()]
    }

    fn token(&mut self) -> Option<&'a str> {
        tokens(self.0).next().inspect(|token| self.0 = &self.0[token.len()..])
    }

    /// Reads tokens for as long as the text from them on is `wanted`.
    fn take_while(&mut self, wanted: impl Fn(&str) -> bool) -> &'a str {
        let start = self.0;
        while wanted(self.0) && self.token().is_some() {}
        self.since(start)
    }

    /// Reads space and comments.
    fn space(&mut self) -> &'a str {
        self.take_while(|rest| rest.starts_with(char::is_whitespace) || is_comment(rest))
    }

    fn word(&mut self) -> &'a str {
        self.take_while(|rest| rest.starts_with(is_in_word))
    }

    /// Reads to the end of the line, if there is only space and comment up to there.
    fn remark(&mut self) -> &'a str {
        let mut ahead = *self;
        let remark = ahead.take_while(|rest| rest.starts_with([' ', '\t']) || is_comment(rest));
        if !ahead.0.starts_with('\n') {
            return "";
        }
        *self = ahead;
        remark
    }

    fn is_before<const N: usize>(mut self, marks: [char; N]) -> bool {
        self.space();
        self.0.starts_with(marks)
    }

    /// Reads a field's name and colon, if they come next.
    fn label(&mut self) -> (&'a str, &'a str) {
        let (start, mut ahead) = (self.0, *self);
        let name = ahead.word();
        ahead.space();
        let Some(after_colon) = ahead.0.strip_prefix(':') else { return ("", "") };
        self.0 = after_colon;
        self.space();
        (name, self.since(start))
    }

    fn value(&mut self) -> Option<&'a str> {
        let start = self.0;
        let mut depth = 0usize;
        loop {
            let token = self.token()?;
            match token {
                "(" | "[" => depth += 1,
                ")" | "]" => depth = depth.checked_sub(1)?,
                _ if depth == 0 && token.starts_with(is_in_word) && self.is_before(['(']) => {
                    self.space();
                    continue;
                }
                _ => {}
            }
            if depth == 0 {
                return Some(self.since(start));
            }
        }
    }

    /// Reads a byte-order mark, comments and `#![…]` headers.
    fn preamble(&mut self) -> Option<()> {
        loop {
            self.space();
            match self.0.strip_prefix(['\u{feff}', '#', '!']) {
                Some(rest) => self.0 = rest,
                None if self.0.starts_with('[') => _ = self.value()?,
                None => return Some(()),
            }
        }
    }
}
