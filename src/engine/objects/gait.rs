//! How the player wants to move: running, falling and the jetpack.

use super::limit::Limit;
use crate::math::Vec2;
use crate::model::PlayerModel;

const WALK_SHARE: f64 = 1.0 / 3.0;
/// The jet's climb shrinks by 5% every sixtieth of a second, which is -60 ln 0.95 per second.
const JET_DECAY: f64 = 3.077_597_663_253_035;

/// Seconds after which its power, by then under 1%, is spent.
const JET_CLIMB_TIME: f64 = 1.5;
/// Seconds that an empty tank takes to fill on the ground.
const REFUEL_TIME: f64 = 1.0;

/// The cosines of the steepest slope that it stands on (50°) and that it scrambles up (75°).
pub const STANDS: f64 = 0.642;
const SCRAMBLES: f64 = 0.258;

/// It touches what is within this share of its shorter half-axis.
const TOUCH: f64 = 0.01;
/// A fall that gets less than this share of its way is caught between two steep slopes.
const WEDGED: f64 = 0.01;

#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    /// From -1, full left, to 1, full right.
    pub direction: f64,
    pub walk: bool,
    pub jet: bool,
}

#[derive(Clone, Copy, Debug)]
struct Footing {
    normal: Vec2,
    vel: Vec2,
}

#[derive(Clone, Copy, Debug)]
pub struct Gait {
    pub model: PlayerModel,
    controls: Controls,
    footing: Option<Footing>,
    /// Upwards, while it is in free fall.
    air_speed: f64,
    /// Seconds since the jet was switched on.
    jet_time: f64,
    /// Seconds of jet that are left.
    fuel: f64,
}

impl Gait {
    pub fn new(model: PlayerModel) -> Self {
        let fuel = model.fuel.map_or(f64::INFINITY, |tank| (tank - model.fuel_used).max(0.0));
        Self {
            model,
            controls: Controls::default(),
            footing: None,
            air_speed: model.vel.y,
            jet_time: 0.0,
            fuel,
        }
    }

    pub fn steer(&mut self, controls: Controls) {
        self.controls = controls;
        if !controls.jet {
            self.jet_time = 0.0;
        }
    }

    /// Puts it in free fall, at this speed upwards.
    pub fn take_off(&mut self, air_speed: f64) {
        (self.footing, self.air_speed) = (None, air_speed);
    }

    /// The upward speed that it would fall on with.
    pub fn air_speed(&self) -> f64 {
        if self.is_on_ground() { 0.0 } else { self.air_speed }
    }

    /// Seconds of jet that the tank lacks.
    pub fn fuel_used(&self) -> f64 {
        self.model.fuel.map_or(0.0, |tank| tank - self.fuel)
    }

    pub fn size(&self) -> f64 {
        self.model.half_axes.min_element()
    }

    pub fn is_on_ground(&self) -> bool {
        self.footing.is_some()
    }

    pub fn is_jetting(&self) -> bool {
        self.controls.jet && self.fuel > 0.0
    }

    /// The share of the full climb speed that the jet has now.
    pub fn jet_power(&self) -> f64 {
        if self.jet_time < JET_CLIMB_TIME { libm::exp(-JET_DECAY * self.jet_time) } else { 0.0 }
    }

    pub fn fuel_share(&self) -> Option<f64> {
        self.model.fuel.map(|tank| self.fuel / tank)
    }

    fn run_speed(&self) -> f64 {
        self.controls.direction
            * self.model.speed
            * if self.controls.walk { WALK_SHARE } else { 1.0 }
    }

    /// Lets `seconds` pass, and returns how far it would move if nothing were in the way. The
    /// climb and the fall are exact integrals, so the tick rate makes no difference.
    pub fn wish(&mut self, seconds: f64, gravity: f64) -> Vec2 {
        let (run, mut rise, mut falling) = (self.run_speed(), 0.0, seconds);
        if self.is_jetting() {
            let burn = seconds.min(self.fuel);
            let power = |time: f64| libm::exp(-JET_DECAY * time.min(JET_CLIMB_TIME));
            rise = self.model.jet_speed * (power(self.jet_time) - power(self.jet_time + burn))
                / JET_DECAY;
            (self.jet_time, self.fuel) = (self.jet_time + burn, self.fuel - burn);
            (self.footing, self.air_speed, falling) = (None, 0.0, seconds - burn);
        } else if let Some(Footing { normal, vel }) = self.footing.filter(|_| gravity <= 0.0) {
            // With the key still down, each drop of fuel would make it hop.
            if let Some(tank) = self.model.fuel.filter(|_| !self.controls.jet) {
                self.fuel = tank.min(self.fuel + tank * seconds / REFUEL_TIME);
            }
            self.air_speed = vel.y.min(0.0);
            return (vel - normal.perp() * run * (normal.y / STANDS).min(1.0)) * seconds;
        }
        self.footing = None;
        rise += (self.air_speed + 0.5 * gravity * falling) * falling;
        self.air_speed += gravity * falling;
        Vec2::new(run * seconds, rise)
    }

    /// Notes what it stands on, after a step that got `shift` of its `wish`. Returns how far it
    /// has to sink to keep its feet on ground that drops away.
    pub fn find_footing(&mut self, limits: &[Limit], wish: Vec2, shift: Vec2, seconds: f64) -> f64 {
        let before = self.footing.take();
        if shift.y < wish.y && self.air_speed > 0.0 {
            self.air_speed = 0.0;
        }
        if self.is_jetting() || self.air_speed > 0.0 {
            return 0.0;
        }
        let (run, touch) = (self.run_speed(), TOUCH * self.size());
        let below = || limits.iter().filter(|limit| limit.normal.y > 0.0);
        let drop =
            below().map(|limit| limit.room / limit.normal.y).fold(f64::INFINITY, f64::min).max(0.0);
        let step_down =
            before.map_or(0.0, |footing| (run.abs() / STANDS + footing.vel.length()) * seconds);
        let holds = |limit: &&Limit| {
            let pushed_into = run * limit.normal.x < 0.0;
            limit.room - drop * limit.normal.y <= touch
                && limit.normal.y >= if pushed_into { SCRAMBLES } else { STANDS }
        };
        if drop <= step_down + touch
            && let Some(ground) =
                below().filter(holds).max_by(|a, b| a.normal.y.total_cmp(&b.normal.y))
        {
            self.footing = Some(Footing { normal: ground.normal, vel: ground.vel });
            return drop;
        }
        let touching = || below().filter(|limit| limit.room <= touch);
        let between = touching().any(|l| l.normal.x < 0.0) && touching().any(|l| l.normal.x > 0.0);
        if between && (before.is_some() || shift.y >= WEDGED * wish.y) {
            let vel = touching().next().map_or(Vec2::ZERO, |limit| limit.vel);
            self.footing = Some(Footing { normal: Vec2::Y, vel });
        }
        0.0
    }
}
