//! The sound device. It takes 16-bit stereo, and sets the pace.

#[cfg(all(feature = "window", target_os = "linux"))]
mod pulse;
#[cfg(not(feature = "window"))]
mod silent;
#[cfg(all(feature = "window", not(target_os = "linux")))]
mod system;

#[cfg(all(feature = "window", not(target_os = "linux")))]
pub use self::system::Device;
#[cfg(all(feature = "window", target_os = "linux"))]
pub use pulse::Device;
#[cfg(not(feature = "window"))]
pub use silent::Device;

/// The rest between two portions. There is none, since playing waits for the device.
pub const REST: std::time::Duration = std::time::Duration::ZERO;
