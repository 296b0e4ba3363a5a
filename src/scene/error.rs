//! What is wrong with a scene, and where.

use std::fmt;
use std::path::{Path, PathBuf};

/// Characters of a long line that are shown on each side of the fault.
const CONTEXT: usize = 60;
/// How alike two words must be for one to be offered in place of the other (Jaro similarity).
const ALIKE: f64 = 0.8;
/// More choices than this are not worth listing.
const MOST_LISTED: usize = 20;

/// Why a scene was refused. It displays as `file:line:column: cause`, followed by that line of
/// the file and a mark under the place.
#[derive(Clone, Debug)]
pub struct SceneError {
    cause: String,
    file: Option<PathBuf>,
    place: Option<Place>,
}

#[derive(Clone, Debug)]
struct Place {
    line: usize,
    column: usize,
    excerpt: String,
}

impl SceneError {
    pub(crate) fn new(cause: String) -> Self {
        // It may quote the file, whose words must not steer a terminal.
        let spelt =
            |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
        Self { cause: cause.chars().map(spelt).collect(), file: None, place: None }
    }

    /// Places the error at a line and a column of `text`, both counted from 1.
    pub(super) fn at(self, text: &str, place: Option<(usize, usize)>) -> Self {
        let place = place.map(|(line, column)| {
            let source = text.lines().nth(line - 1).unwrap_or_default();
            let skipped = (column - 1).saturating_sub(CONTEXT);
            let printable = |c: char| if c.is_control() { ' ' } else { c };
            let shown: String =
                source.chars().skip(skipped).take(2 * CONTEXT).map(printable).collect();
            let indent = " ".repeat(column - 1 - skipped);
            Place { line, column, excerpt: format!("    {shown}\n    {indent}^") }
        });
        Self { place, ..self }
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self { file: Some(path.to_owned()), ..self }
    }
}

impl fmt::Display for SceneError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(out, "{}:{}", file.display(), if self.place.is_some() { "" } else { " " })?;
        }
        match &self.place {
            Some(Place { line, column, excerpt }) => {
                write!(out, "{line}:{column}: {}\n{excerpt}", self.cause)
            }
            None => out.write_str(&self.cause),
        }
    }
}

impl std::error::Error for SceneError {}

/// What to write instead of the unknown `word`.
pub fn suggestion(word: &str, known: &[&str]) -> String {
    let word = word.to_lowercase();
    let scored = known.iter().map(|name| (strsim::jaro_winkler(&word, &name.to_lowercase()), name));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((score, name)) if score >= ALIKE => format!("did you mean `{name}`?"),
        _ if known.is_empty() || known.len() > MOST_LISTED => "check its spelling".to_owned(),
        _ => format!("the choices are {}", known.join(", ")),
    }
}
