//! States and impacts as CSV, written row by row.

use std::borrow::Cow;
use std::io::{self, Write};

use carom::internal::serial_of;
use carom::{Ball, BallId, Impact, LineId, Obstacle, World};
use rustc_hash::FxHashMap;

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

const IMPACT_COLUMNS: [&str; 13] = [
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
];

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// A ball's name, or else its number.
pub fn name_of<'a>(ball: &Ball<'a>) -> Cow<'a, str> {
    ball.name.map_or_else(|| format!("ball {}", serial_of(ball.id) + 1).into(), Cow::from)
}

/// An apostrophe in front tells a spreadsheet that a cell is text.
fn as_text(name: Cow<str>) -> Cow<str> {
    if name.trim_start().starts_with(FORMULA_STARTS) { format!("'{name}").into() } else { name }
}

struct Table<W: Write>(csv::Writer<W>);

impl<W: Write> Table<W> {
    fn new(out: W, columns: &[&str]) -> io::Result<Self> {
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

/// A row for each ball at each moment.
pub struct StateTable<W: Write>(Table<W>);

impl<W: Write> StateTable<W> {
    pub fn new(out: W) -> io::Result<Self> {
        Table::new(out, &STATE_COLUMNS).map(Self)
    }

    pub fn write(&mut self, time: f64, ball: &Ball) -> io::Result<()> {
        let &Ball { pos, vel, angle, spin, mass, .. } = ball;
        self.0.row((time, as_text(name_of(ball)), pos, vel, angle, spin, mass))
    }

    pub fn finish(self) -> io::Result<W> {
        self.0.finish()
    }
}

/// A row for each impact.
pub struct ImpactTable<W: Write> {
    table: Table<W>,
    /// The name of each ball, and its mass unless it is fixed.
    balls: FxHashMap<BallId, (String, Option<f64>)>,
    lines: FxHashMap<LineId, String>,
}

impl<W: Write> ImpactTable<W> {
    pub fn new(out: W, world: &World) -> io::Result<Self> {
        let table = Table::new(out, &IMPACT_COLUMNS)?;
        let mut impacts = Self { table, balls: FxHashMap::default(), lines: FxHashMap::default() };
        impacts.learn_names(world);
        Ok(impacts)
    }

    /// Has to be called again when the world's objects have changed. A world cannot be asked in
    /// the middle of its tick, which is when the impacts come.
    pub fn learn_names(&mut self, world: &World) {
        let ball = |ball: Ball| {
            (ball.id, (as_text(name_of(&ball)).into_owned(), (!ball.fixed).then_some(ball.mass)))
        };
        let line = |(number, line): (usize, carom::Line)| {
            let name = line.name.map_or_else(|| format!("line {number}").into(), Cow::from);
            (line.id, as_text(name).into_owned())
        };
        self.balls = world.balls().map(ball).collect();
        self.lines = (1..).zip(world.lines()).map(line).collect();
    }

    pub fn write(&mut self, impact: &Impact) -> io::Result<()> {
        let party = |obstacle| match obstacle {
            Obstacle::Ball(id) => self.balls.get(&id).map_or(("ball", None), |it| (&it.0, it.1)),
            Obstacle::Line(id) => (self.lines.get(&id).map_or("line", String::as_str), None),
            Obstacle::Player => ("player", None),
            _ => ("wall", None),
        };
        let [(a, a_mass), (b, b_mass)] = [Obstacle::Ball(impact.ball), impact.other].map(party);
        let Impact { time, before, after, .. } = *impact;
        self.table.row((time, a, b, a_mass, before[0], after[0], b_mass, before[1], after[1]))
    }

    pub fn finish(self) -> io::Result<W> {
        self.table.finish()
    }
}
