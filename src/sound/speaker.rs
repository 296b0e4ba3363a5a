//! Mixes for the sound device, in a job of its own. Nobody ever waits for it, and it sleeps while
//! there is nothing to hear.

use std::collections::VecDeque;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::mixer::Mixer;
use super::{Frame, RATE, Strike};
use crate::host::audio::{self, Device};
use crate::host::clock::Instant;
use crate::host::jobs::{Job, Next};

const SECOND: f64 = RATE as f64;
/// The samples by which a passage is put off, so that the next can join it even if it comes late.
const CUSHION: f64 = 0.012 * SECOND;
/// Sound that has fallen a whole picture further behind than that catches up. Pictures count as
/// lasting at least this long.
const SHORTEST_PICTURE: f64 = SECOND / 50.0;
/// A longer gap between two passages is a pause, and not a machine that cannot keep up.
const LONGEST_GAP: f64 = 0.25 * SECOND;
/// The samples of silence after which the device is let go of.
const LINGER: u64 = RATE as u64;
/// How often a run that is playing looks for a device, while there is none.
const RETRY: Duration = Duration::from_secs(3);
/// The most by which the gain moves in one sample, since a jump would click.
const GLIDE: f32 = 1.0 / 480.0;

/// What has happened between two pictures, in real seconds from the first.
pub(super) struct Passage {
    pub seconds: f64,
    pub strikes: Vec<Strike>,
}

enum Order {
    Play(Passage),
    Gain(f32),
}

/// A clone is the same speaker.
#[derive(Clone)]
pub struct Speaker {
    job: Arc<Mutex<Job<Order, ()>>>,
    has_device: Arc<AtomicBool>,
}

impl PartialEq for Speaker {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.job, &other.job)
    }
}

impl Speaker {
    /// It looks for a device only once something is played.
    pub fn start() -> Self {
        let has_device = Arc::new(AtomicBool::new(true));
        let mut desk = Desk { open: None, failed: None, gain: 1.0 };
        let found = Arc::clone(&has_device);
        let job = Job::start(Next::OnOrder, move |orders, _| {
            orders.into_iter().for_each(|order| desk.take(order));
            let next = desk.work();
            found.store(desk.failed.is_none(), Ordering::Relaxed);
            next
        });
        Self { job: Arc::new(Mutex::new(job)), has_device }
    }

    /// True until it has looked for one in vain.
    pub fn has_device(&self) -> bool {
        self.has_device.load(Ordering::Relaxed)
    }

    /// At 1 it plays the very samples that a file would get.
    pub fn set_gain(&self, gain: f32) {
        self.order(Order::Gain(gain));
    }

    pub(super) fn play(&self, passage: Passage) {
        self.order(Order::Play(passage));
    }

    fn order(&self, order: Order) {
        self.job.lock().unwrap_or_else(PoisonError::into_inner).order(order);
    }
}

/// What the job keeps.
struct Desk {
    open: Option<(Device, Stream)>,
    /// When the device was last missed, unless it has been found since.
    failed: Option<Instant>,
    gain: f32,
}

impl Desk {
    fn take(&mut self, order: Order) {
        match order {
            Order::Gain(gain) => self.gain = gain,
            Order::Play(passage) => {
                if self.open.is_none() && self.failed.is_none_or(|it| it.elapsed() > RETRY) {
                    self.open = Device::open(RATE).ok().map(|it| (it, Stream::new(self.gain)));
                    self.failed = self.open.is_none().then(Instant::now);
                }
                self.open.iter_mut().for_each(|(_, stream)| stream.join(&passage));
            }
        }
    }

    fn work(&mut self) -> Next {
        let Some((device, stream)) = &mut self.open else { return Next::OnOrder };
        let played: io::Result<()> = device.play(&stream.take(device.wanted(), self.gain));
        if played.is_ok() && !stream.is_over() {
            return Next::After(audio::REST);
        }
        (self.open, self.failed) = (None, played.is_err().then(Instant::now));
        Next::OnOrder
    }
}

/// Lays passages end to end, so that the time between two sounds is right to a sample however
/// unevenly the pictures come.
struct Stream {
    mixer: Mixer,
    /// Mixed, and not yet asked for.
    ready: VecDeque<Frame>,
    /// The horizon when the last passage came, and the sample at which that ends.
    last: Option<(f64, f64)>,
    /// The horizon when there was last something to play.
    busy_at: u64,
    gain: f32,
}

impl Stream {
    fn new(gain: f32) -> Self {
        Self { mixer: Mixer::default(), ready: VecDeque::new(), last: None, busy_at: 0, gain }
    }

    fn join(&mut self, passage: &Passage) {
        let (now, length) = (self.mixer.horizon() as f64, passage.seconds * SECOND);
        let latest = now + CUSHION + length.max(SHORTEST_PICTURE);
        let (start, stretch) = match self.last {
            Some((_, end)) if (now..latest).contains(&end) => (end, 1.0),
            // A run that is too heavy for real time is heard as slowly as it is seen.
            Some((came, end)) if end < now && now - came < LONGEST_GAP && length > 0.0 => {
                (now + CUSHION, ((now - came) / length).max(1.0))
            }
            _ => (now + CUSHION, 1.0),
        };
        for &strike in &passage.strikes {
            self.mixer.add((start + strike.time * SECOND * stretch).round() as u64, strike);
        }
        (self.last, self.busy_at) = (Some((now, start + length * stretch)), self.mixer.horizon());
    }

    fn take(&mut self, count: usize, gain: f32) -> Vec<Frame> {
        while self.ready.len() < count {
            self.ready.extend(self.mixer.next_block());
        }
        if !self.mixer.is_quiet() {
            self.busy_at = self.mixer.horizon();
        }
        let frames = self.ready.drain(..count).map(|frame| {
            self.gain = gain.clamp(self.gain - GLIDE, self.gain + GLIDE);
            frame.map(|it| (f32::from(it) * self.gain).round() as i16)
        });
        frames.collect()
    }

    fn is_over(&self) -> bool {
        self.mixer.horizon() > self.busy_at + LINGER
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sound::Timbre;
    use crate::sound::tests::onsets;

    #[test]
    fn uneven_pictures_leave_the_rhythm_exact_and_then_it_falls_asleep() {
        let click =
            Strike { time: 0.0, timbre: Timbre::Clack, hertz: 2000.0, level: 0.5, pan: 0.0 };
        let (mut stream, mut heard, mut from) = (Stream::new(1.0), Vec::new(), 0.0);
        for seconds in [0.016, 0.021, 0.012, 0.018, 0.014].repeat(10) {
            // The device asks for six milliseconds at a time.
            while (heard.len() as f64) < (from + seconds) * SECOND {
                heard.extend(stream.take(288, 1.0));
            }
            let due = [0.1, 0.35, 0.7].into_iter().filter(|it| (from..from + seconds).contains(it));
            let strikes = due.map(|it| Strike { time: it - from, ..click }).collect();
            stream.join(&Passage { seconds, strikes });
            from += seconds;
        }
        let onsets = onsets(&heard);
        assert_eq!([onsets[1] - onsets[0], onsets[2] - onsets[1]], [12_000, 16_800]);
        assert!(onsets[0] - 4800 < 2000, "{onsets:?}");

        assert!(!stream.is_over());
        stream.take(RATE as usize + 480, 1.0);
        assert!(stream.is_over());
    }
}
