//! An MP4 film, by piping raw frames to the `ffmpeg` program.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Write};
use std::process::{Command, Stdio};
use std::thread;

use tiny_skia::Pixmap;

use super::Plan;
use crate::files::Draft;

/// The pixel format that every player knows, with the colours named so that none has to guess,
/// and the index first so that a browser can start at once.
const ENCODING: &str = "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 \
    -color_primaries bt709 -color_trc bt709 -movflags +faststart -f mp4";

pub fn write(
    out: &Draft,
    plan: &Plan,
    mut pages: impl Iterator<Item = io::Result<Pixmap>>,
) -> io::Result<()> {
    let path = out.temporary_path().ok_or(io::Error::other("an MP4 needs an ordinary file"))?;
    // Without this, ffmpeg could take part of a path for the name of a protocol.
    let mut target = OsString::from("file:");
    target.push(path);
    let mut ffmpeg = Command::new("ffmpeg")
        .args(["-loglevel", "error", "-y", "-f", "rawvideo", "-pixel_format", "rgba"])
        .args(["-video_size", &format!("{}x{}", plan.size.x, plan.size.y)])
        .args(["-framerate", &plan.fps.to_string(), "-i", "pipe:0"])
        .args(ENCODING.split_whitespace())
        .arg(target)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => io::Error::other(
                "MP4 needs the program ffmpeg, which is not on the PATH; install it, or make a .gif",
            ),
            _ => io::Error::other(format!("cannot start ffmpeg: {cause}")),
        })?;
    let (mut input, mut errors) = ffmpeg.stdin.take().zip(ffmpeg.stderr.take()).expect("piped");
    // It is listened to meanwhile, or each side could wait for ever for the other to read.
    let listener = thread::spawn(move || {
        let mut complaint = Vec::new();
        errors.read_to_end(&mut complaint).map(|_| complaint)
    });
    let fed = pages.try_for_each(|page| input.write_all(page?.data()));
    drop(input);

    let status = ffmpeg.wait()?;

    if status.success() {
        return fed;
    }
    let complaint = listener.join().ok().and_then(Result::ok).unwrap_or_default();
    let complaint = String::from_utf8_lossy(&complaint);
    Err(io::Error::other(format!("ffmpeg failed ({status}): {}", complaint.trim())))
}
