//! For the program without its window, which needs no sound device.

use std::io;

/// There never is one.
pub enum Device {}

impl Device {
    pub fn open(_rate: u32) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn wanted(&self) -> usize {
        match *self {}
    }

    pub fn play(&mut self, _frames: &[[i16; 2]]) -> io::Result<()> {
        match *self {}
    }
}
