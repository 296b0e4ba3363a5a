//! What the window needs of a scene's [`Source`]: its name, and news of changes to its file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};
use std::{env, fs, thread};

use percent_encoding::percent_decode_str;

use crate::cli::Opened;
pub use crate::cli::Source;
use crate::scene::Scene;

/// How often the open file is looked at. Asking about one path is cheap and, unlike the system's
/// change notices, works on network drives and with editors that save by replacing the file.
const POLL_INTERVAL: Duration = Duration::from_millis(150);

impl Source {
    /// Reads it, unless it is a pipe or a device: those could hold up the window for ever.
    pub fn read_promptly(&self) -> Result<Opened, String> {
        match self.path() {
            Some(path) if path.exists() && !path.is_file() => {
                Err(format!("{}: not a scene file", path.display()))
            }
            _ => self.read().map_err(|failure| failure.to_string()),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::BuiltIn(_) => None,
            Self::File(path) => Some(path),
        }
    }

    pub fn is_built_in(&self, name: &str) -> bool {
        matches!(self, Self::BuiltIn(own) if *own == name)
    }

    /// The built-in scene's name, or the file's without its folder.
    pub fn label(&self) -> String {
        match self {
            Self::BuiltIn(name) => (*name).to_owned(),
            Self::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        }
    }

    /// The built-in scene `steps` places further down the menu than `source`. The menu wraps
    /// around.
    pub fn neighbour(source: Option<&Self>, steps: isize) -> Self {
        let all: Vec<_> = Scene::built_in_names().collect();
        let index = all.iter().position(|name| source.is_some_and(|it| it.is_built_in(name)));
        let index = index.map_or(0, |index| {
            (index.cast_signed() + steps).rem_euclid(all.len().cast_signed()).cast_unsigned()
        });
        Self::BuiltIn(all[index])
    }
}

/// The path that typed, pasted or dropped text stands for: it may be a `file://` URI or start
/// with `~`.
pub fn path_from_text(text: &str) -> PathBuf {
    let text = text.trim();
    if let Some(uri) = text.strip_prefix("file://") {
        let after_host = uri.find('/').map_or("", |slash| &uri[slash..]);
        // On Windows the drive letter follows the slash.
        let path = if cfg!(windows) { after_host.trim_start_matches('/') } else { after_host };
        return percent_decode_str(path).decode_utf8_lossy().into_owned().into();
    }
    match (Path::new(text).strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

/// Watches one file from a thread of its own, until it is dropped.
pub struct Watcher {
    changed: Arc<AtomicBool>,
}

impl Watcher {
    /// `wake` is called after each change, so that an idle window gets to hear of it.
    pub fn new(path: &Path, wake: impl Fn() + Send + 'static) -> Self {
        let changed = Arc::new(AtomicBool::new(false));
        let (path, flag) = (path.to_owned(), Arc::downgrade(&changed));
        let mut changes = Changes::since(stamp(&path));
        thread::spawn(move || {
            while let Some(changed) = flag.upgrade() {
                if changes.observe(stamp(&path)) {
                    changed.store(true, Ordering::Release);
                    wake();
                }
                thread::sleep(POLL_INTERVAL);
            }
        });
        Self { changed }
    }

    /// Whether the file has changed since this was last asked.
    pub fn take_change(&self) -> bool {
        self.changed.swap(false, Ordering::Acquire)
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
    #[cfg(unix)]
    fn uris_are_decoded_and_plain_paths_are_not() {
        let path = |text| path_from_text(text).display().to_string();
        assert_eq!(path("file:///a/b%20c/%C3%A9.ron\r"), "/a/b c/é.ron");
        assert_eq!(path("file://localhost/a.ron"), "/a.ron");
        assert_eq!(path("/a/100%20.ron"), "/a/100%20.ron");
        assert_eq!(path("~backup.ron"), "~backup.ron");
    }

    #[test]
    fn a_change_is_reported_once_when_the_writing_has_stopped() {
        let of_length = |length| Some((SystemTime::UNIX_EPOCH, length));
        let mut changes = Changes::since(of_length(9));
        let seen =
            [of_length(9), None, None, of_length(0), of_length(5), of_length(5), of_length(5)];
        let reported = seen.map(|stamp| changes.observe(stamp));
        assert_eq!(reported, [false, false, false, false, false, true, false]);
    }

    #[test]
    fn the_built_in_scenes_form_a_ring() {
        let first = Source::neighbour(None, 1);
        assert_eq!(first.label(), "ramps");
        let last = Source::neighbour(Some(&first), -1);
        assert_eq!(Source::neighbour(Some(&last), 1).label(), "ramps");
    }
}
