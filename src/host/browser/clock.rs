//! The browser's clocks, with as much of the standard library's interface as Carom uses.

use std::convert::Infallible;
use std::ops::{Add, Sub};
use std::time::Duration;

use serde::Deserialize;

#[allow(unsafe_code)]
#[link(wasm_import_module = "carom")]
unsafe extern "C" {
    /// Milliseconds since the page was opened.
    safe fn now() -> f64;
    /// Milliseconds since 1970.
    safe fn date() -> f64;
}

fn duration(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1e3).unwrap_or_default()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        Self(duration(now()))
    }

    pub fn elapsed(&self) -> Duration {
        Self::now() - *self
    }
}

impl Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, wait: Duration) -> Self {
        Self(self.0 + wait)
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct SystemTime(f64);

impl SystemTime {
    pub fn elapsed(&self) -> Result<Duration, Infallible> {
        Ok(duration(date() - self.0))
    }
}

/// Other crates cannot read this clock, so they get no deadline.
pub fn deadline_in(_wait: Duration) -> Option<std::time::Instant> {
    None
}
