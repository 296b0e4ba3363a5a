//! Playing, pausing and moving along the timeline.

use super::{Request, Sandbox};
use crate::runner::PaceMeter;

/// The playback speeds on offer, in simulated seconds per real second.
pub const SPEEDS: [f64; 9] = [0.01, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

impl Sandbox {
    pub fn is_playing(&self) -> bool {
        self.playing
    }

    pub fn set_playing(&mut self, playing: bool) {
        self.simulation.queue(Request::Thaw);
        self.set_clock(playing);
    }

    /// Starts or stops the time, and leaves an impact that is sought or shown as it is.
    pub(super) fn set_clock(&mut self, playing: bool) {
        self.playing = playing;
        (self.run.last_played, self.run.pace) = (None, PaceMeter::default());
        self.simulation.queue(Request::Align);
        // To play on from the end of a recording is to go beyond it.
        let history = &mut self.simulation.snapshot_mut().history;
        if playing && std::mem::take(&mut history.at_end_of_recording) {
            self.simulation.queue(Request::Branch);
        }
    }

    /// Pauses, and goes one tick forwards.
    pub fn step(&mut self) {
        self.pause_for(Request::Step);
    }

    pub fn step_back(&mut self) {
        self.pause_for(Request::StepBack);
    }

    pub fn seek(&mut self, tick: u64) {
        self.pause_for(Request::Seek(tick));
    }

    /// Pauses at the start of the scene. The run is kept, unless that would hide edits made in it.
    pub fn go_to_start(&mut self) {
        if self.run.edited || *self.snapshot().history.span.start() > 0 {
            self.restart();
        }
        self.seek(0);
    }

    /// Gives up the future of a rewound run, and makes the edits of that future now.
    pub fn branch(&mut self) {
        self.simulation.queue(Request::Branch);
    }

    /// Moves `steps` places along [`SPEEDS`].
    pub fn change_speed(&mut self, steps: isize) {
        let index = SPEEDS.partition_point(|&speed| speed < self.speed);
        self.speed = SPEEDS[index.saturating_add_signed(steps).min(SPEEDS.len() - 1)];
    }

    pub fn pace(&self) -> &PaceMeter {
        &self.run.pace
    }

    pub(super) fn pause_for(&mut self, request: Request) {
        self.pass_on_edits();
        self.set_playing(false);
        self.run.tilt_offset = None;
        self.simulation.queue(request);
    }
}
