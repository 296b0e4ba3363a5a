//! What a scene asks to have plotted and swept.

use super::experiment::ReadingEntry;
use super::{part, words};
use crate::model::Range;
use crate::scene::check::{Checked, fault, inside, number, whole};
use crate::scene::locate::Step::{Field, Item};

part!(PlotEntry as "Plot" {
    balls: Vec<String>,
    world: bool,
    x: Variable = Variable::Time,
    y: Vec<Variable>,
    zero: f64,
});

words! { Panel: Plot, Energy, Momentum, Speeds, Impacts, Steps, Sweep }

words! {
    Variable: Time, X, Y, Distance, VelocityX, VelocityY, Speed, Spin, MomentumX, MomentumY,
    AngularMomentum, KineticEnergy, TranslationalEnergy, RotationalEnergy, PotentialEnergy,
    TotalEnergy, AccelerationX, AccelerationY, Acceleration, ForceX, ForceY, Force, Tension, Angle
}

part!(SweepEntry as "Sweep" {
    time: f64 = 10.0,
    vary: Vec<VaryEntry>,
    reading: String,
    fit: Option<Fit>,
});

part!(VaryEntry as "Vary" {
    name: String,
    from: f64,
    to: f64 = 1.0,
    count: f64 = 10.0,
});

words! { Fit: Line, Parabola, Power }

impl SweepEntry {
    /// A table of more rows is no longer read by anyone.
    pub const MOST_RUNS: f64 = 10_000.0;
    /// Of more, each could have but one or two values.
    const MOST_VARIED: usize = 8;

    /// Names are checked only when it is run, so that a scene can do without what it once swept.
    pub fn check(&self) -> Checked<()> {
        number("time", self.time, Range::NotNegative)?;
        if self.vary.len() > Self::MOST_VARIED {
            return Err(fault("vary", format!("can list {} things at most", Self::MOST_VARIED)));
        }
        for (place, entry) in self.vary.iter().enumerate() {
            inside(&[Field("vary"), Item(place)], entry.check())?;
        }
        let (runs, most) = (self.runs(), Self::MOST_RUNS);
        if runs > most {
            return Err(fault(
                "vary",
                format!("can make {most} runs at most, but it makes {runs}"),
            ));
        }
        Ok(())
    }

    pub fn runs(&self) -> f64 {
        self.vary.iter().map(|it| it.count).product()
    }

    /// Which of a scene's readings is drawn: the one that it names, or else the first.
    pub fn place_of_reading(&self, readings: &[ReadingEntry]) -> usize {
        readings.iter().position(|it| it.name == self.reading).unwrap_or(0)
    }
}

impl VaryEntry {
    fn check(&self) -> Checked<()> {
        number("from", self.from, Range::Any)?;
        number("to", self.to, Range::Any)?;
        whole("count", self.count, Range::Between(1.0, SweepEntry::MOST_RUNS)).map(drop)
    }
}
