//! The default sound device on Windows and macOS.
//!
//! It is opened as it is, since on macOS another rate would be forced on every other program.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

/// The seconds of sound that are kept ready beyond the device's next portion. With less, a busy
/// machine would leave gaps.
const RESERVE: f64 = 0.016;
/// A device that asks for nothing for so long has hung. Wireless headphones take seconds to wake.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Device {
    shared: Arc<Shared>,
    _stream: cpal::Stream,
}

struct Shared {
    queue: Mutex<Queue>,
    /// Tells of each change that the device makes to the queue.
    change: Condvar,
}

impl Device {
    /// For so many frames a second.
    pub fn open(rate: u32) -> io::Result<Self> {
        // cpal panics on a Windows that has no driver for sound at all.
        let output = std::panic::catch_unwind(|| cpal::default_host().default_output_device());
        let output = output.ok().flatten().ok_or(ErrorKind::NotFound)?;
        let config = output.default_output_config().map_err(io::Error::other)?.config();
        let queue = Mutex::new(Queue::new(rate, config.sample_rate, config.channels.into()));
        let shared = Arc::new(Shared { queue, change: Condvar::new() });

        let (playing, failing) = (Arc::clone(&shared), Arc::clone(&shared));
        let play = move |samples: &mut [f32], _: &_| {
            playing.queue().pour_into(samples);
            playing.change.notify_one();
        };
        let fail = move |error: cpal::Error| {
            use cpal::ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
            failing.queue().is_lost |=
                !matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun);
            failing.change.notify_one();
        };
        let stream = output.build_output_stream(config, play, fail, Some(PATIENCE));
        let stream = stream.and_then(|stream| stream.play().map(|()| stream));
        Ok(Self { shared, _stream: stream.map_err(io::Error::other)? })
    }

    /// The frames that it has room for.
    pub fn wanted(&self) -> usize {
        self.shared.queue().room()
    }

    /// Hands over the frames that it has wanted, and waits until it wants more.
    pub fn play(&mut self, frames: &[[i16; 2]]) -> io::Result<()> {
        let mut queue = self.shared.queue();
        queue.frames.extend(frames);
        let is_full = |queue: &mut Queue| queue.room() == 0 && !queue.is_lost;
        let waited = self.shared.change.wait_timeout_while(queue, PATIENCE, is_full);
        match waited.unwrap_or_else(PoisonError::into_inner) {
            (queue, _) if queue.is_lost => Err(ErrorKind::ConnectionReset.into()),
            (_, wait) if wait.timed_out() => Err(ErrorKind::TimedOut.into()),
            _ => Ok(()),
        }
    }
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Our frames on their way to a device that has a rate and loudspeakers of its own.
struct Queue {
    frames: VecDeque<[i16; 2]>,
    /// How far the device is from the first of them to the second.
    phase: f64,
    /// How many of our frames go to one of the device's.
    step: f64,
    channels: usize,
    /// In our frames: the device's last portion, and the [`RESERVE`].
    portion: usize,
    reserve: usize,
    is_lost: bool,
}

impl Queue {
    fn new(our_rate: u32, its_rate: u32, channels: usize) -> Self {
        Self {
            frames: VecDeque::new(),
            phase: 0.0,
            step: f64::from(our_rate) / f64::from(its_rate),
            channels,
            portion: 0,
            reserve: (RESERVE * f64::from(our_rate)) as usize,
            is_lost: false,
        }
    }

    fn room(&self) -> usize {
        (self.portion + self.reserve).saturating_sub(self.frames.len())
    }

    fn pour_into(&mut self, samples: &mut [f32]) {
        samples.fill(0.0);
        self.portion = ((samples.len() / self.channels) as f64 * self.step).ceil() as usize;
        for loudspeakers in samples.chunks_exact_mut(self.channels) {
            match (loudspeakers, self.next()) {
                ([left, right, ..], Some(frame)) => [*left, *right] = frame,
                ([only], Some([left, right])) => *only = left.midpoint(right),
                _ => return,
            }
        }
    }

    /// On a straight line between two frames. At equal rates these are our very samples.
    fn next(&mut self) -> Option<[f32; 2]> {
        while self.phase >= 1.0 {
            self.frames.pop_front()?;
            self.phase -= 1.0;
        }
        let level = |sample: i16| f32::from(sample) / -f32::from(i16::MIN);
        let (from, to) = (self.frames.front()?.map(level), self.frames.get(1)?.map(level));
        let share = self.phase as f32;
        self.phase += self.step;
        Some([0, 1].map(|side| from[side] + share * (to[side] - from[side])))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a device gets of a ramp on the left and silence on the right, in 16-bit units.
    fn heard(rate: u32, channels: usize, portions: usize) -> Vec<f32> {
        let (mut queue, mut ramp) = (Queue::new(48_000, rate, channels), (0..).map(|it| [it, 0]));
        let mut samples = vec![1.0; portions * 300 * channels];
        for portion in samples.chunks_mut(300 * channels) {
            let room = queue.room();
            queue.frames.extend(ramp.by_ref().take(room));
            queue.pour_into(portion);
        }
        samples.iter().map(|it| it * 32768.0).collect()
    }

    #[test]
    fn at_our_own_rate_the_front_loudspeakers_get_the_very_samples() {
        let expected = (0..3000u16).flat_map(|it| [it.into(), 0.0, 0.0, 0.0]);
        assert_eq!(heard(48_000, 4, 10), expected.collect::<Vec<_>>());
    }

    #[test]
    fn another_rate_keeps_the_pitch_and_one_loudspeaker_gets_both_sides() {
        for rate in [24_000, 44_100, 96_000] {
            for (place, sample) in (0..).zip(heard(rate, 1, 10)) {
                let exact = f64::from(place) * 48_000.0 / f64::from(rate) / 2.0;
                assert!((f64::from(sample) - exact).abs() < 1e-3, "{place} at {rate}");
            }
        }
    }

    #[test]
    fn what_is_missing_is_silence() {
        let mut samples = [1.0; 8];
        Queue::new(48_000, 48_000, 2).pour_into(&mut samples);
        assert_eq!(samples, [0.0; 8]);
    }
}
