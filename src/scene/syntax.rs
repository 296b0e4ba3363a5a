//! The layout of RON text: where its values, commas and comments stand.
//!
//! The reader throws all of that away. This looks only at text that the reader has accepted, so
//! it checks nothing, and gives up with `None` on what it does not expect.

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
    let mut scanner = Scanner(text);
    std::iter::from_fn(|| scanner.token()).filter(|token| is_comment(token)).count()
}

fn is_comment(text: &str) -> bool {
    text.starts_with("//") || text.starts_with("/*")
}

/// The text that is still to be read.
#[derive(Clone, Copy)]
struct Scanner<'a>(&'a str);

impl<'a> Scanner<'a> {
    /// What has been read since `start` was the text still to be read.
    fn since(&self, start: &'a str) -> &'a str {
        &start[..start.len() - self.0.len()]
    }

    /// Reads a comment, a string, a word or number, or else a single character.
    fn token(&mut self) -> Option<&'a str> {
        let rest = self.0;
        let first = rest.chars().next()?;
        let length = if rest.starts_with("//") {
            rest.find(['\r', '\n']).unwrap_or(rest.len())
        } else if rest.starts_with("/*") {
            block_comment_length(rest)?
        } else if first == '"' {
            string_length(rest)?
        } else if let Some(length) = raw_string_length(rest) {
            length
        } else {
            rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()).max(first.len_utf8())
        };
        self.0 = &rest[length..];
        Some(self.since(rest))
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
        if !ahead.0.starts_with(['\r', '\n']) {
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

fn is_in_word(letter: char) -> bool {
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
