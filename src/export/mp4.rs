//! An MP4 film, by piping raw frames and then its sound to the `ffmpeg` program.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use tiny_skia::Pixmap;

use super::Plan;
use crate::host::files::{Draft, Writer};
use crate::sound::{RATE, Track};

/// The pixel format that every player knows, with the colours named so that none has to guess.
const ENCODING: &str = "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 \
    -color_primaries bt709 -color_trc bt709";
/// The pictures as they are, and the sound in the format that every player knows.
const DUBBING: &str = "-map 0:v -map 1:a -c:v copy -c:a aac -b:a 192k";
/// With the index first, so that a browser can start at once.
const CONTAINER: &str = "-movflags +faststart -f mp4";
/// The best encoder of H.264, and the only one that chooses a good bit rate by itself.
const X264: &str = "libx264";
/// Those that need no particular graphics card, best first. Left to itself, an ffmpeg without
/// the first would fall back on a format that browsers do not play.
const ENCODERS: [&str; 4] = [X264, "libopenh264", "h264_videotoolbox", "h264_mf"];
/// What the other encoders may spend on a pixel of a frame: enough for a crowd with sharp edges.
const BITS_PER_PIXEL: f64 = 0.25;
/// In bits a second. The least is for tiny films; the most is all that H.264's level 5.1 allows.
const BIT_RATES: [f64; 2] = [1e6, 2.4e8];
/// How soon it is noticed that ffmpeg has ended, or that the film has been called off.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// `check_wanted` fails once the film has been called off.
pub fn write(
    out: &Draft,
    plan: &Plan,
    pages: impl Iterator<Item = io::Result<Pixmap>>,
    check_wanted: impl Fn() -> io::Result<()>,
) -> io::Result<()> {
    let path = path_of(out)?;
    feed(filming(plan)?, path, pages.map(|page| page.map(Pixmap::take)), check_wanted)
}

/// Gives its sound to the film that `out` holds. That is a second pass, since the sound is known
/// only once the run is over. It takes little time, as the pictures are only copied.
pub fn add_sound(
    out: &Draft,
    track: Track,
    check_wanted: impl Fn() -> io::Result<()>,
) -> io::Result<()> {
    // A draft that is never finished leaves nothing behind.
    let silent = Draft::new(out.path()).map_err(|error| error.cause)?;
    fs::copy(path_of(out)?, path_of(&silent)?)?;
    let mut command = ffmpeg();
    command.args(["-f", "mp4", "-i"]).arg(address(path_of(&silent)?));
    command.args(["-f", "s16le", "-ac", "2", "-ar", &RATE.to_string(), "-i", "pipe:0"]);
    command.args(DUBBING.split_whitespace());
    let pieces = track.pieces().map(|piece| check_wanted().map(|()| piece));
    feed(command, path_of(out)?, pieces, &check_wanted)
}

fn path_of(draft: &Draft) -> io::Result<&Path> {
    draft.temporary_path().ok_or(io::Error::other("an MP4 needs an ordinary file"))
}

/// Has a `command` make the film at `path` from the `pieces` of its input.
fn feed(
    mut command: Command,
    path: &Path,
    pieces: impl Iterator<Item = io::Result<Vec<u8>>>,
    check_wanted: impl Fn() -> io::Result<()>,
) -> io::Result<()> {
    command.args(CONTAINER.split_whitespace()).arg(address(path));
    let (ffmpeg, mut input, mut errors) = Writer::start(&mut command).map_err(cannot_start)?;
    // It is listened to meanwhile, or each side could wait for ever for the other to read.
    let listener = thread::spawn(move || {
        let mut complaint = Vec::new();
        errors.read_to_end(&mut complaint).map(|_| complaint)
    });
    let mut has_taken_all = true;
    for piece in pieces {
        if input.write_all(&piece?).is_err() {
            has_taken_all = false;
            break;
        }
    }
    drop(input);

    let status = loop {
        check_wanted()?;
        match ffmpeg.status()? {
            Some(status) => break status,
            None => thread::sleep(POLL_INTERVAL),
        }
    };
    // Some versions report success even though the disk was full.
    if status.success() && has_taken_all && is_whole(path).unwrap_or(false) {
        return Ok(());
    }
    let complaint = listener.join().ok().and_then(Result::ok).unwrap_or_default();
    let complaint = String::from_utf8_lossy(&complaint);
    Err(io::Error::other(match complaint.trim() {
        "" => format!("ffmpeg did not finish the film ({status}); the disk may be full"),
        complaint => format!("ffmpeg did not finish the film: {complaint}"),
    }))
}

fn ffmpeg() -> Command {
    let mut command = Writer::command("ffmpeg");
    command.args(["-loglevel", "error", "-xerror", "-y"]);
    command
}

/// Without this, ffmpeg could take part of a path for the name of a protocol.
fn address(path: &Path) -> OsString {
    let mut address = OsString::from("file:");
    address.push(path);
    address
}

fn filming(plan: &Plan) -> io::Result<Command> {
    let (mut command, encoder) = (ffmpeg(), encoder()?);
    command
        .args(["-f", "rawvideo", "-pixel_format", "rgba"])
        .args(["-video_size", &format!("{}x{}", plan.size.x, plan.size.y)])
        .args(["-framerate", &plan.fps.to_string(), "-i", "pipe:0", "-c:v", encoder]);
    if encoder != X264 {
        let wanted = BITS_PER_PIXEL * f64::from(plan.size.element_product()) * f64::from(plan.fps);
        command.args(["-b:v", &format!("{:.0}", wanted.clamp(BIT_RATES[0], BIT_RATES[1]))]);
    }
    command.args(ENCODING.split_whitespace());
    Ok(command)
}

fn encoder() -> io::Result<&'static str> {
    let mut query = Writer::command("ffmpeg");
    let answer = query.args(["-hide_banner", "-encoders"]).stdin(Stdio::null()).output();
    let answer = answer.map_err(cannot_start)?;
    if !answer.status.success() {
        let complaint = String::from_utf8_lossy(&answer.stderr);
        return Err(cannot_start(io::Error::other(complaint.trim())));
    }
    let list = String::from_utf8_lossy(&answer.stdout);
    let is_listed =
        |name: &&str| list.lines().any(|row| row.split_whitespace().nth(1) == Some(name));
    ENCODERS.into_iter().find(is_listed).ok_or(io::Error::other(
        "this ffmpeg cannot encode H.264; install one with libx264 or libopenh264, or make a .gif",
    ))
}

fn cannot_start(cause: io::Error) -> io::Error {
    match cause.kind() {
        ErrorKind::NotFound => io::Error::other(
            "MP4 needs the program ffmpeg, which is not on the PATH; install it, or make a .gif",
        ),
        _ => io::Error::other(format!("cannot start ffmpeg: {cause}")),
    }
}

/// An MP4 is a row of boxes, each headed by its length and its kind. In a finished one, the index
/// comes before the frames, and those end just where the file does.
fn is_whole(path: &Path) -> io::Result<bool> {
    let (mut file, mut start, mut has_index) = (File::open(path)?, 0u64, false);
    loop {
        let mut head = [[0; 4]; 4];
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(head.as_flattened_mut())?;
        let [short, kind, high, low] = head;
        let number = |bytes| u64::from(u32::from_be_bytes(bytes));
        let length =
            if number(short) == 1 { number(high) << 32 | number(low) } else { number(short) };
        start = start.saturating_add(length);
        has_index |= &kind == b"moov";
        if &kind == b"mdat" || length == 0 {
            return Ok(has_index && length > 0 && start == file.metadata()?.len());
        }
    }
}
