//! Writes a changed scene into the text that it came from, keeping comments and layout.
//!
//! Three texts are walked side by side: the one that was typed, the tidy form of what it says,
//! and the tidy form of the changed scene. Wherever the two tidy ones agree, the typed one stays.

use std::borrow::Cow;
use std::time::Duration;

use similar::{Algorithm, DiffTag};

use crate::host::clock;
use crate::scene::SceneFile;
use crate::scene::syntax::{Group, Item, count_comments, split_file};
use crate::scene::tokens::with_plain_line_ends;
use crate::scene::write::INDENT;

/// Finding the entries that two long and unlike lists share takes quadratic time. After this
/// long the rest count as changed, which at worst leaves a comment beside another entry.
const LONGEST_MATCHING: Duration = Duration::from_millis(500);

/// A scene, written over an earlier text.
pub struct Rewritten {
    /// It reads back as that scene, whatever else has happened.
    pub text: String,
    /// Whether the earlier text has a comment that this one lacks.
    pub loses_comments: bool,
}

impl SceneFile {
    /// The text of a file that says just this, and is as like `original` as it can be.
    pub fn rewrite(&self, original: &str) -> Rewritten {
        let tidy = self.to_text();
        let says_this = |text: &String| Self::parse(text).is_ok_and(|read| read.to_text() == tidy);
        let text = splice_file(original, &tidy).filter(says_this).unwrap_or(tidy);
        Rewritten {
            loses_comments: count_comments(&text) < count_comments(&with_plain_line_ends(original)),
            text,
        }
    }
}

fn splice_file(original: &str, tidy: &str) -> Option<String> {
    let unified = with_plain_line_ends(original);
    let [before, typed, after] = split_file(&unified)?;
    let first_lead = Group::parse(typed)?.items.first().map_or("", |item| item.lead);
    let indent = first_lead.rsplit_once('\n').map_or(INDENT, |(_, indent)| indent);
    let in_its_style = |tidy: &str| {
        let restyle = |line: &str| {
            let words = line.trim_start();
            indent.repeat((line.len() - words.len()) / INDENT.len()) + words
        };
        tidy.lines().map(restyle).collect::<Vec<_>>().join("\n")
    };
    let (old, new) =
        (in_its_style(&SceneFile::parse(original).ok()?.to_text()), in_its_style(tidy));
    let spliced = [before, &splice(typed, &old, &new), after].concat();
    Some(if original.contains("\r\n") { spliced.replace('\n', "\r\n") } else { spliced })
}

/// `typed` is a value whose tidy form is `old`, and should become `new`.
fn splice<'a>(typed: &'a str, old: &str, new: &'a str) -> Cow<'a, str> {
    if old == new {
        return typed.into();
    }
    // A value that outgrows its one line is better laid out afresh.
    if new.contains('\n') && !typed.contains('\n') && count_comments(typed) == 0 {
        return new.into();
    }
    splice_group(typed, old, new).map_or(new.into(), Cow::from)
}

fn splice_group(typed: &str, old: &str, new: &str) -> Option<String> {
    let (typed, old, new) = (Group::parse(typed)?, Group::parse(old)?, Group::parse(new)?);
    let has_fields = |group: &Group| group.items.iter().all(|item| !item.name.is_empty());
    let fates = if new.opening == "[" && old.items.len() == typed.items.len() {
        match_entries(&typed, &old, &new)
    } else if old.opening == new.opening && [&typed, &old, &new].into_iter().all(has_fields) {
        match_fields(&typed, &old, &new)
    } else {
        return None;
    };
    Some(assemble(&typed, &fates))
}

/// What becomes of an item.
enum Fate<'a> {
    /// A typed item, and its value from now on.
    Stays(Item<'a>, Cow<'a, str>),
    Goes(Item<'a>),
    Comes(Item<'a>),
}

fn match_entries<'a>(typed: &Group<'a>, old: &Group<'a>, new: &Group<'a>) -> Vec<Fate<'a>> {
    let [olds, news] = [old, new].map(|list| list.items.iter().map(identity).collect::<Vec<_>>());
    let deadline = clock::deadline_in(LONGEST_MATCHING);
    let mut fates = Vec::new();
    for step in similar::capture_diff_slices_deadline(Algorithm::Myers, &olds, &news, deadline) {
        let (tag, mut was, mut is) = step.as_tag_tuple();
        if let DiffTag::Equal | DiffTag::Replace = tag {
            for _ in 0..was.len().min(is.len()) {
                let item = typed.items[was.start];
                let value =
                    splice(item.value, old.items[was.start].value, new.items[is.start].value);
                fates.push(Fate::Stays(item, value));
                (was.start, is.start) = (was.start + 1, is.start + 1);
            }
        }
        fates.extend(typed.items[was].iter().copied().map(Fate::Goes));
        fates.extend(new.items[is].iter().copied().map(Fate::Comes));
    }
    fates
}

/// What tells a tidy entry from the others: its name, which comes first, or else all that it says.
fn identity<'a>(entry: &Item<'a>) -> &'a str {
    let first = Group::parse(entry.value).and_then(|fields| fields.items.first().copied());
    first.filter(|field| field.name == "name").unwrap_or(*entry).value
}

fn match_fields<'a>(typed: &Group<'a>, old: &Group<'a>, new: &Group<'a>) -> Vec<Fate<'a>> {
    let value_in = |group: &Group<'a>, name| {
        group.items.iter().find(|item| item.name == name).map(|item| item.value)
    };
    let fate = |&item: &Item<'a>| match (value_in(old, item.name), value_in(new, item.name)) {
        (None, None) => Fate::Stays(item, item.value.into()),
        // An emptied list keeps its brackets for the sake of the comments between them.
        (Some(old), None) if old.starts_with('[') && count_comments(item.value) > 0 => {
            Fate::Stays(item, splice(item.value, old, "[]"))
        }
        (Some(_), None) => Fate::Goes(item),
        (old, Some(new)) => {
            let unwritten = if new.starts_with('[') { "[]" } else { "()" };
            Fate::Stays(item, splice(item.value, old.unwrap_or(unwritten), new))
        }
    };
    let mut fates: Vec<_> = typed.items.iter().map(fate).collect();
    // A new field goes after the one that comes before it in the tidy form.
    let mut place = 0;
    for &item in &new.items {
        let is_it = |fate: &Fate| matches!(fate, Fate::Stays(kept, _) if kept.name == item.name);
        place = 1 + fates.iter().position(is_it).unwrap_or_else(|| {
            fates.insert(place, Fate::Comes(item));
            place
        });
    }
    fates
}

fn assemble(typed: &Group, fates: &[Fate]) -> String {
    let line_start = typed.items.iter().find_map(|item| line_start(item.lead));
    let shares_lines = typed.items.iter().skip(1).any(|item| !item.lead.contains('\n'));
    let last = fates.iter().rposition(|fate| !matches!(fate, Fate::Goes(_)));
    let mut text = [typed.opening, typed.remark].concat();
    // Whether the next item has to start a line, and whether any has been written.
    let (mut line_is_over, mut is_first) = (!typed.remark.is_empty(), true);
    for (place, fate) in fates.iter().enumerate() {
        let (item, value) = match fate {
            Fate::Stays(item, value) => (item, &**value),
            Fate::Comes(item) => (item, item.value),
            Fate::Goes(item) => {
                // Comments on lines of their own may well be about the neighbours too.
                if item.lead.contains('\n') && count_comments(item.lead) > 0 {
                    text += item.lead.trim_end();
                    line_is_over = true;
                }
                line_is_over |= item.lead.contains('\n');
                continue;
            }
        };
        let is_new = matches!(fate, Fate::Comes(_));
        let wants_a_line = line_is_over || (is_new && (is_first || !shares_lines));
        text += match line_start {
            _ if !is_new && (item.lead.contains('\n') || !item.lead.trim().is_empty()) => item.lead,
            Some(line_start) if wants_a_line => line_start,
            None if wants_a_line && item.lead.contains('\n') => item.lead,
            _ if is_first => typed.items.first().map_or("", |first| first.lead),
            _ => " ",
        };
        let wants_last_comma = typed.has_last_comma || (is_new && typed.closing.contains('\n'));
        let comma = if Some(place) != last || wants_last_comma { "," } else { "" };
        text.extend([item.label, value, item.gap, comma, item.remark]);
        (line_is_over, is_first) = (!item.remark.is_empty(), false);
    }
    text + typed.closing
}

/// The last line break in `space`, with the indentation after it.
fn line_start(space: &str) -> Option<&str> {
    let line_break = space.rfind('\n')?;
    Some(&space[line_break..]).filter(|rest| rest.trim().is_empty())
}
