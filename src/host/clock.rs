//! The real time. It paces work and is shown, and no simulated result depends on it.

pub use std::time::{Instant, SystemTime};

/// For a crate that watches the clock itself.
pub fn deadline_in(wait: std::time::Duration) -> Option<Instant> {
    Instant::now().checked_add(wait)
}
