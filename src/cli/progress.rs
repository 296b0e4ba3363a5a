//! A progress bar. It draws on standard error, and only if that is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::host::clock::Instant;

/// Work that is over sooner than this shows no bar.
const LONG_WORK: Duration = Duration::from_millis(500);

/// Dropping it takes the bar away.
pub struct Progress {
    total: u64,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn towards(total: u64) -> Self {
        Self { total, started: Instant::now(), bar: None }
    }

    pub fn reach(&mut self, done: u64) {
        if let Some(bar) = &self.bar {
            bar.set_position(done);
        } else if self.started.elapsed() > LONG_WORK {
            let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left");
            let bar = ProgressBar::new(self.total)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
                .with_finish(ProgressFinish::AndClear)
                .with_position(done);
            bar.reset_eta();
            self.bar = Some(bar);
        }
    }
}
