//! A run's sound as a WAV file of 16-bit stereo samples.

use std::io::{self, Write};

use hound::{SampleFormat, WavSpec};

use crate::host::jobs::pause;
use crate::sound::{RATE, Track};

/// In seconds. A WAV file counts its bytes in 32 bits, which last for a little longer.
pub const LONGEST: f64 = 6.0 * 3600.0;
const FRAME_BYTES: u64 = 4;

/// `check_wanted` fails once the work has been called off.
pub async fn write(
    out: &mut impl Write,
    track: Track,
    check_wanted: impl Fn() -> io::Result<()>,
) -> io::Result<()> {
    let (channels, sample_format) = (2, SampleFormat::Int);
    let spec = WavSpec { channels, sample_rate: RATE, bits_per_sample: 16, sample_format };
    // The crate would go back to fill in the two lengths, which a pipe cannot. They are known.
    let mut header = spec.into_header_for_infinite_file();
    let (end, bytes) = (header.len(), track.length().saturating_mul(FRAME_BYTES));
    for field in [4..8, end - 4..end] {
        let following = u32::try_from(bytes.saturating_add((end - field.end) as u64));
        let following = following.map_err(|_| io::Error::other("it is too long for a WAV file"))?;
        header[field].copy_from_slice(&following.to_le_bytes());
    }
    out.write_all(&header)?;
    for piece in track.pieces() {
        check_wanted()?;
        out.write_all(&piece)?;
        pause().await;
    }
    Ok(())
}
