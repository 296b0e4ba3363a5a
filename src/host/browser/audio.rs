//! The browser's loudspeaker. It takes 16-bit stereo, a little ahead of time.

use std::io;
use std::time::Duration;

use super::{ask, exchange};

/// Playing does not wait for the device, so the job that feeds it rests for this long instead.
pub const REST: Duration = Duration::from_millis(6);

pub struct Device;

impl Device {
    /// For so many frames a second.
    pub fn open(rate: u32) -> io::Result<Self> {
        ask(("openSpeaker", rate)).map(|()| Self)
    }

    /// The frames that it has room for.
    pub fn wanted(&self) -> usize {
        ask(["framesWanted"]).unwrap_or_default()
    }

    pub fn play(&mut self, frames: &[[i16; 2]]) -> io::Result<()> {
        let bytes: Vec<u8> = frames.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
        exchange(["play"], &bytes).map(drop)
    }
}
