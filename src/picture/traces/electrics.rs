//! The charges and the uniform fields of a world.

use glam::DVec2;

use crate::world::{BallId, World};

/// The balls of a larger crowd are too small for a sign.
const MOST_SIGNED: usize = 5000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Electrics {
    pub electric: DVec2,
    pub magnetic: f64,
    /// Each ball that has a charge, and whether that is positive.
    pub signs: Vec<(BallId, bool)>,
}

impl Electrics {
    pub fn of(world: &World) -> Self {
        let (settings, is_few) = (world.settings(), world.balls().len() <= MOST_SIGNED);
        let charged = world.balls().take_while(|_| is_few).filter(|ball| ball.charge != 0.0);
        Self {
            electric: settings.electric.into(),
            magnetic: settings.magnetic,
            signs: charged.map(|ball| (ball.id, ball.charge > 0.0)).collect(),
        }
    }
}
