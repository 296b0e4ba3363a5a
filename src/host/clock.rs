//! The real time. It paces work and is shown, and no simulated result depends on it.

pub use std::time::{Instant, SystemTime};
