//! Long work that must not hold up the window: an export, and the gallery's thumbnails.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::TryRecvError;

use glam::UVec2;

use crate::export::{self, Format, Plan};
use crate::host::files::{Draft, SaveError};
use crate::host::jobs::{Job, pause};
use crate::picture::Palette;
use crate::scene::{GALLERY, Overlay, Scene};
use crate::timeline::Replay;
use crate::world::Recording;

/// Dropping it calls the export off, and waits until it has left no file behind.
pub struct Export {
    pub path: PathBuf,
    last_tick: f64,
    shared: Arc<Shared>,
    job: Job<(), Result<(), SaveError>>,
}

#[derive(Default)]
struct Shared {
    tick: AtomicU64,
    called_off: AtomicBool,
}

impl Export {
    pub fn start(recording: Recording, plan: Plan, path: PathBuf) -> Self {
        let last_tick = plan.end * recording.scene.file().world.rate;
        let shared = Arc::<Shared>::default();
        let (theirs, target) = (Arc::clone(&shared), path.clone());
        let job = Job::of_task(async move |news| {
            let mut replay = Replay::new(Arc::clone(&recording.scene), Some(recording));
            let go_on = |tick| {
                theirs.tick.store(tick, Relaxed);
                !theirs.called_off.load(Relaxed)
            };
            let outcome =
                async { export::render(&mut replay, &plan, Draft::new(&target)?, go_on).await };
            news.send(outcome.await).ok();
        });
        Self { path, last_tick, shared, job }
    }

    /// Returns at once. The file that was at its path stays as it was.
    pub fn call_off(&self) {
        self.shared.called_off.store(true, Relaxed);
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.shared.tick.load(Relaxed) as f64 / self.last_tick.max(1.0)
    }

    /// How it has ended, once it has.
    pub fn take_outcome(&self) -> Option<Result<(), String>> {
        match self.job.take_news() {
            Ok(outcome) => Some(outcome.map_err(|error| error.to_string())),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err("it stopped on an internal error".into())),
        }
    }
}

impl Drop for Export {
    fn drop(&mut self) {
        self.call_off();
        self.job.finish();
    }
}

/// A built-in scene as the gallery shows it.
pub struct Thumbnail {
    pub name: &'static str,
    pub title: String,
    pub about: String,
    /// Red, green, blue and alpha.
    pub pixels: Vec<u8>,
}

/// Plays each built-in scene to its best moment, but for those that are `done`.
pub fn thumbnails(
    size: UVec2,
    palette: &'static Palette,
    done: Vec<&'static str>,
    wake: impl Fn() + Send + 'static,
) -> Job<(), Thumbnail> {
    let make = async move |&(name, _, end): &(&'static str, &str, f64)| {
        let scene = Scene::built_in(name)?;
        let (title, about, mut view) =
            (scene.name().to_owned(), scene.about().to_owned(), scene.file().view.clone());
        // Most overlays have tags, which would be left empty.
        view.show.retain(|it| matches!(it, Overlay::Strobe | Overlay::Flashes));
        let plan = Plan { size, start: end, end, palette, ..Plan::new(Format::Png, view) };
        let pixels = export::thumbnail(&mut Replay::new(scene.into(), None), &plan).await.ok()?;
        Some(Thumbnail { name, title, about, pixels })
    };
    Job::of_task(async move |news| {
        let all = GALLERY.iter().flat_map(|group| group.scenes);
        for entry in all.filter(|entry| !done.contains(&entry.0)) {
            if make(entry).await.is_some_and(|thumbnail| news.send(thumbnail).is_err()) {
                return;
            }
            wake();
            pause().await;
        }
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::host::jobs::at_once;

    #[test]
    fn an_export_that_is_called_off_within_its_last_tick_leaves_the_old_file() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("a.gif");
        fs::write(&path, "old").unwrap();
        let scene = Arc::new(Scene::parse("(world: (rate: 1))").unwrap());
        let (view, size) = (scene.file().view.clone(), UVec2::splat(16));
        let plan = Plan { size, fps: 50, end: 1.0, ..Plan::new(Format::Gif, view) };
        let mut heard = 0;
        let go_on = |_| {
            heard += 1;
            heard < 10
        };
        let draft = Draft::new(&path).unwrap();
        let mut replay = Replay::new(scene, None);
        assert!(at_once(export::render(&mut replay, &plan, draft, go_on)).is_err());
        assert_eq!((heard, fs::read(&path).unwrap()), (10, b"old".to_vec()));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
