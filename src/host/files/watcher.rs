//! Notices when another program changes a file.

use std::fs;
use std::path::Path;
use std::time::Duration;

use crate::host::clock::SystemTime;
use crate::host::jobs::{Job, Next};

/// How often the open file is looked at. Asking about one path is cheap and, unlike the system's
/// change notices, works on network drives and with editors that save by replacing the file.
const POLL_INTERVAL: Duration = Duration::from_millis(150);

/// Watches one file until it is dropped.
pub struct Watcher(Job<(), ()>);

impl Watcher {
    /// `wake` is called after each change, so that an idle window gets to hear of it.
    pub fn new(path: &Path, wake: impl Fn() + Send + 'static) -> Self {
        let (path, mut changes) = (path.to_owned(), Changes::since(stamp(path)));
        Self(Job::start(Next::AT_ONCE, move |_, tell| {
            if changes.observe(stamp(&path)) {
                tell(());
                wake();
            }
            Next::After(POLL_INTERVAL)
        }))
    }

    /// Whether the file has changed since this was last asked.
    pub fn take_change(&self) -> bool {
        std::iter::from_fn(|| self.0.take_news().ok()).count() > 0
    }
}

/// A file's modification time and length; `None` while it is missing.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// Reports a change only once the file holds still, so that a half-written one is not read.
struct Changes {
    reported: Stamp,
    last_seen: Stamp,
}

impl Changes {
    fn since(stamp: Stamp) -> Self {
        Self { reported: stamp, last_seen: stamp }
    }

    fn observe(&mut self, stamp: Stamp) -> bool {
        let is_news = stamp.is_some() && stamp == self.last_seen && stamp != self.reported;
        self.last_seen = stamp;
        if is_news {
            self.reported = stamp;
        }
        is_news
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_is_reported_once_when_the_writing_has_stopped() {
        let of_length = |length| Some((SystemTime::UNIX_EPOCH, length));
        let mut changes = Changes::since(of_length(9));
        let seen =
            [of_length(9), None, None, of_length(0), of_length(5), of_length(5), of_length(5)];
        let reported = seen.map(|stamp| changes.observe(stamp));
        assert_eq!(reported, [false, false, false, false, false, true, false]);
    }
}
