//! How soon a quicker way through a slice is tried again after it has failed.

/// Each failure doubles the slices until the next try, up to two to the power of this.
const MOST_FAILURES: u32 = 7;

#[derive(Clone, Copy, Debug, Default)]
pub struct Backoff {
    /// Those of late, less the successes.
    failures: u32,
    slices_to_wait: u32,
}

impl Backoff {
    #[cfg(test)]
    pub const FOR_EVER: Self = Self { failures: 0, slices_to_wait: u32::MAX };

    /// To be asked once in each slice.
    pub fn is_over(&mut self) -> bool {
        let is_over = self.slices_to_wait == 0;
        self.slices_to_wait = self.slices_to_wait.saturating_sub(1);
        is_over
    }

    pub fn note(&mut self, has_worked: bool) {
        if has_worked {
            self.failures = self.failures.saturating_sub(1);
        } else {
            self.slices_to_wait = (1 << self.failures) - 1;
            self.failures = MOST_FAILURES.min(self.failures + 1);
        }
    }
}
