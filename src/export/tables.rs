//! States and impacts as CSV, written row by row.

use std::borrow::Cow;
use std::io::{self, Write};

use glam::DVec2;

use crate::sweep::Sweep;
use crate::timeline::NamedImpact;
use crate::world::{Ball, Body};

const STATE_COLUMNS: [&str; 9] = [
    "time",
    "ball",
    "x (m)",
    "y (m)",
    "vx (m/s)",
    "vy (m/s)",
    "angle (deg)",
    "spin (deg/s)",
    "mass (kg)",
];

const IMPACT_COLUMNS: [&str; 26] = [
    "time",
    "a",
    "b",
    "a mass (kg)",
    "a vx before (m/s)",
    "a vy before (m/s)",
    "a vx after (m/s)",
    "a vy after (m/s)",
    "b mass (kg)",
    "b vx before (m/s)",
    "b vy before (m/s)",
    "b vx after (m/s)",
    "b vy after (m/s)",
    "x (m)",
    "y (m)",
    "normal (deg)",
    "normal impulse (N s)",
    "friction impulse (N s)",
    "a px before (kg m/s)",
    "a py before (kg m/s)",
    "a px after (kg m/s)",
    "a py after (kg m/s)",
    "b px before (kg m/s)",
    "b py before (kg m/s)",
    "b px after (kg m/s)",
    "b py after (kg m/s)",
];

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
/// Depending on its country, a spreadsheet may start a cell after any of these, quotes or not.
const CELL_ENDS: [char; 3] = [';', '\t', '\n'];

/// A ball's name, or else its number.
pub fn name_of<'a>(ball: &Ball<'a>) -> Cow<'a, str> {
    ball.name.map_or_else(|| ball.id.label().into(), Cow::from)
}

/// An apostrophe in front tells a spreadsheet that a cell is text. What would steer a terminal is
/// spelt out.
fn as_text(name: Cow<str>) -> Cow<str> {
    if !name.contains(|letter: char| letter.is_control() || FORMULA_STARTS.contains(&letter)) {
        return name;
    }
    let mut text = String::new();
    for cell in name.split_inclusive(CELL_ENDS) {
        let start = cell.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
        if start.starts_with(FORMULA_STARTS) {
            text.push('\'');
        }
        for letter in cell.chars() {
            if letter.is_control() && !matches!(letter, '\t' | '\n') {
                text.extend(letter.escape_default());
            } else {
                text.push(letter);
            }
        }
    }
    text.into()
}

struct Table<W: Write>(csv::Writer<W>);

impl<W: Write> Table<W> {
    fn new(out: W, columns: &[impl serde::Serialize]) -> io::Result<Self> {
        let mut table = Self(csv::WriterBuilder::new().has_headers(false).from_writer(out));
        table.row(columns).map(|()| table)
    }

    fn row(&mut self, cells: impl serde::Serialize) -> io::Result<()> {
        // The kind of error tells a full disk from a closed pipe, so it must not be wrapped.
        self.0.serialize(cells).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(cause) => cause,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    fn finish(self) -> io::Result<W> {
        self.0.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}

/// A row for each ball and each body at each moment.
pub struct StateTable<W: Write>(Table<W>);

impl<W: Write> StateTable<W> {
    pub fn new(out: W) -> io::Result<Self> {
        Table::new(out, &STATE_COLUMNS).map(Self)
    }

    pub fn write(&mut self, time: f64, ball: &Ball) -> io::Result<()> {
        let &Ball { pos, vel, angle, spin, mass, .. } = ball;
        self.0.row((time, as_text(name_of(ball)), pos, vel, angle, spin, mass))
    }

    pub fn write_body(&mut self, time: f64, name: &str, body: &Body) -> io::Result<()> {
        let &Body { pos, vel, angle, spin, mass, .. } = body;
        self.0.row((time, as_text(name.into()), pos, vel, angle, spin, mass))
    }

    pub fn finish(self) -> io::Result<W> {
        self.0.finish()
    }
}

/// A row for each impact.
pub struct ImpactTable<W: Write>(Table<W>);

impl<W: Write> ImpactTable<W> {
    pub fn new(out: W) -> io::Result<Self> {
        Table::new(out, &IMPACT_COLUMNS).map(Self)
    }

    pub fn write(&mut self, NamedImpact { collision: it, names }: &NamedImpact) -> io::Result<()> {
        let names = names.each_ref().map(|name| as_text(name.into()));
        let parties =
            it.parties.map(|party| (party.mass, party.vel.map(|vel| DVec2::to_array(&vel))));
        let normal = it.normal.to_angle().to_degrees() + 0.0;
        let momenta = it.parties.map(|party| {
            party.vel.map(|vel| vel.to_array().map(|part| party.mass.map(|mass| mass * part)))
        });
        let contact = (it.point.to_array(), normal, it.push, it.friction);
        self.0.row((it.time, names, parties, contact, momenta))
    }

    pub fn finish(self) -> io::Result<W> {
        self.0.finish()
    }
}

/// A whole table of numbers, in which each row may have a name as its second cell. A value that
/// is no number leaves its cell empty.
pub fn numbers<'a>(
    columns: &[String],
    rows: impl Iterator<Item = (Option<&'a str>, Vec<f64>)>,
) -> io::Result<Vec<u8>> {
    let mut table = Table::new(
        Vec::new(),
        &columns.iter().map(|column| as_text(column.into())).collect::<Vec<_>>(),
    )?;
    for (name, values) in rows {
        let values: Vec<_> = values.into_iter().map(|it| (!it.is_nan()).then_some(it)).collect();
        let (first, rest) = values.split_at(values.len().min(1));
        table.row((first, name.map(|name| as_text(name.into())).as_slice(), rest))?;
    }
    table.finish()
}

/// A row for each run that is done. A reading that never came leaves its cell empty.
pub fn sweep(sweep: &Sweep) -> io::Result<Vec<u8>> {
    let columns = sweep.varied.iter().chain(&sweep.readings);
    let headers: Vec<_> = columns.map(|it| as_text(it.heading().into())).collect();
    let mut table = Table::new(Vec::new(), &headers)?;
    sweep.rows().try_for_each(|row| table.row((&row.values, &row.readings)))?;
    table.finish()
}
