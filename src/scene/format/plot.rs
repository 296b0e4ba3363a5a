//! What a scene asks to have plotted and swept.

use super::{part, words};
use crate::scene::check::Checked;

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
    pub fn check(&self) -> Checked<()> {
        Ok(())
    }
}
