//! Paints the next few frames of a film on all cores, while the one before them is being encoded.

use std::collections::VecDeque;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver};

use glam::UVec2;
use tiny_skia::Pixmap;

use super::camera::Frame;

/// All of the frames that are under way have no more than this. It is two of the largest.
const MOST_PIXELS: u32 = 1 << 27;

/// The pixels of some `frames`, in their order.
pub struct Pages<I> {
    /// None once they have ended or failed.
    frames: Option<I>,
    under_way: VecDeque<Receiver<Pixmap>>,
    most: usize,
}

impl<I> Pages<I> {
    pub fn of(frames: I, size: UVec2) -> Self {
        // With one to spare, no core waits while a page is handed on.
        let most =
            (rayon::current_num_threads() + 1).min((MOST_PIXELS / size.element_product()) as usize);
        Self { frames: Some(frames), under_way: VecDeque::new(), most }
    }

    fn start(&mut self, frame: Frame) {
        let (outbox, inbox) = mpsc::channel();
        self.under_way.push_back(inbox);
        let paint = move || _ = outbox.send(frame.paint());
        // A thread of the pool may be its only one, and would then wait for itself.
        if rayon::current_thread_index().is_some() {
            paint()
        } else {
            // A fault in painting is to cost the film, and not the window with its unsaved work.
            rayon::spawn(|| _ = catch_unwind(AssertUnwindSafe(paint)))
        }
    }
}

impl<I: Iterator<Item = io::Result<Frame>>> Iterator for Pages<I> {
    type Item = io::Result<Pixmap>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.under_way.len() < self.most {
            match self.frames.as_mut().and_then(Iterator::next) {
                Some(Ok(frame)) => self.start(frame),
                Some(Err(cause)) => {
                    self.frames = None;
                    return Some(Err(cause));
                }
                None => break,
            }
        }
        Some(self.under_way.pop_front()?.recv().map_err(io::Error::other))
    }
}
