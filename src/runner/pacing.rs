//! Turns the irregular time between frames into whole ticks.
//!
//! Frames only decide *when* a tick runs, never how long it is, so neither the frame rate nor the
//! playback speed can change a result.

use std::time::Duration;

/// The weight of the latest duration in an [`Average`].
const SMOOTHING: f64 = 0.05;
/// The real time over which the pace is measured: long enough to hide a single late frame.
const PACE_WINDOW_SECONDS: f64 = 1.0;
/// Above this share of the pace that was asked for, a shortfall is only measuring noise.
const FULL_PACE: f64 = 0.85;

/// Keeps the world less than one tick ahead of the moment on show.
#[derive(Debug, Default)]
pub struct Pacer {
    lead: f64,
}

impl Pacer {
    /// Moves the moment on show forward by `ticks`, and returns how many whole ticks to run.
    pub fn advance(&mut self, ticks: f64) -> u64 {
        let behind = ticks - self.lead;
        let due = behind.ceil().max(0.0);
        self.lead = due - behind;
        due as u64
    }

    /// Shows the world as it is, with nothing owed.
    pub fn align(&mut self) {
        self.lead = 0.0;
    }

    /// The fraction of a tick by which the moment on show lies before the world's.
    pub fn lead(&self) -> f64 {
        self.lead
    }
}

/// Compares the simulated time that was asked for with what the machine delivered.
#[derive(Debug, Default)]
pub struct PaceMeter {
    real: f64,
    asked: f64,
    delivered: f64,
    shortfall: Option<f64>,
    /// The real seconds that shortfalls have cost so far.
    lost: f64,
}

impl PaceMeter {
    pub fn deliver(&mut self, simulated_seconds: f64) {
        self.delivered += simulated_seconds;
    }

    pub fn ask(&mut self, real_seconds: f64, speed: f64) {
        self.real += real_seconds;
        self.asked += real_seconds * speed;
        if self.real >= PACE_WINDOW_SECONDS {
            let pace = self.delivered / self.asked;
            let shortfall = (pace < FULL_PACE).then_some(pace);
            let lost = (self.lost + self.real * (1.0 - pace)).max(0.0);
            *self = Self { shortfall, lost, ..Self::default() };
        }
    }

    /// The share of the asked pace that is being reached, while that is clearly less than all.
    pub fn shortfall(&self) -> Option<f64> {
        self.shortfall
    }

    /// The real seconds by which the world has fallen behind since it began to play.
    pub fn seconds_behind(&self) -> f64 {
        self.lost
    }
}

/// Of the latest durations of something, so that the figure holds still enough to be read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Average(Option<f64>);

impl Average {
    pub fn note(&mut self, duration: Duration) {
        let latest = duration.as_secs_f64();
        self.0 = Some(self.0.map_or(latest, |so_far| so_far + (latest - so_far) * SMOOTHING));
    }

    pub fn seconds(self) -> f64 {
        self.0.unwrap_or(0.0)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_moment_on_show_is_the_sum_of_the_frames(
            frames in prop::collection::vec(0.0..20.0, 0..200),
        ) {
            let mut pacer = Pacer::default();
            let ticks: u64 = frames.iter().map(|&frame| pacer.advance(frame)).sum();
            let shown = ticks as f64 - pacer.lead();
            prop_assert!((0.0..=1.0).contains(&pacer.lead()));
            prop_assert!((shown - frames.iter().sum::<f64>()).abs() < 1e-9);
        }
    }

    #[test]
    fn slow_motion_runs_a_tick_only_now_and_then() {
        let mut pacer = Pacer::default();
        assert_eq!([0.25; 8].map(|frame| pacer.advance(frame)), [1, 0, 0, 0, 1, 0, 0, 0]);
    }

    #[test]
    fn the_meter_reports_a_shortfall_only_while_it_lasts() {
        let mut meter = PaceMeter::default();
        meter.deliver(0.5);
        meter.ask(1.0, 2.0);
        assert_eq!(meter.shortfall(), Some(0.25));
        assert_eq!(meter.seconds_behind(), 0.75);
        meter.deliver(1.95);
        meter.ask(1.0, 2.0);
        assert_eq!(meter.shortfall(), None);
    }
}
