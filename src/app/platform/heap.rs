//! Hands freed memory back to the system.
//!
//! glibc keeps what each thread has freed for that thread to use again. Scenes of all sizes come
//! and go on many threads here, so a window that is open for long would hold on to several times
//! what it needs.

use std::time::{Duration, Instant};

/// Rare enough that asking the system for the same pages again costs nothing noticeable.
const TRIM_INTERVAL: Duration = Duration::from_secs(5);

pub struct HeapTrimmer {
    last_trim: Instant,
}

impl HeapTrimmer {
    pub fn new() -> Self {
        Self { last_trim: Instant::now() }
    }

    pub fn trim_if_due(&mut self) {
        if self.last_trim.elapsed() >= TRIM_INTERVAL {
            trim();
            self.last_trim = Instant::now();
        }
    }
}

#[allow(unsafe_code)]
fn trim() {
    // SAFETY: `malloc_trim` takes no pointer, locks the heaps itself, and touches only free pages.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
    }
}
