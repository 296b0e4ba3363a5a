//! Takes the notes out of a MIDI file. Their order is kept, and the bounces give them their time.

use midly::{Format, MidiMessage, Smf, Timing, TrackEventKind};

use crate::model::Pitch;

/// The channel whose keys are drums, counted from zero.
const DRUMS: u8 = 9;
/// Notes that start within this share of a beat are a chord that a hand has spread a little.
const TOGETHER: f64 = 1.0 / 24.0;
/// For a file that counts in seconds.
const SECONDS_TO_A_BEAT: f64 = 0.5;
/// C0 to B8, as for notes that are written out.
const KEYS: std::ops::Range<u8> = 12..120;

/// Those of all tracks in the order of their times, each from its lowest note up. One of more than
/// `largest` notes keeps its bass and its highest.
pub fn chords(file: &[u8], largest: usize) -> Result<Vec<Vec<Pitch>>, String> {
    // The crate would negate that count of frames, which overflows.
    if !file.starts_with(b"MThd") || file.get(12) == Some(&0x80) {
        return Err("is not a MIDI file".into());
    }
    let song = Smf::parse(file).map_err(|cause| format!("is a damaged MIDI file: {cause}"))?;
    let beat = match song.header.timing {
        Timing::Metrical(ticks) => f64::from(ticks.as_int()),
        Timing::Timecode(frames, ticks) => {
            f64::from(frames.as_int()) * f64::from(ticks) * SECONDS_TO_A_BEAT
        }
    };
    let (mut notes, mut tick) = (Vec::new(), 0u64);
    for track in &song.tracks {
        if song.header.format != Format::Sequential {
            tick = 0;
        }
        for event in track {
            tick += u64::from(event.delta.as_int());
            // A key that is struck with no force is being let go.
            if let TrackEventKind::Midi { channel, message } = event.kind
                && let MidiMessage::NoteOn { key, vel } = message
                && channel != DRUMS
                && vel > 0
                && KEYS.contains(&key.as_int())
            {
                notes.push((tick, Pitch(key.as_int())));
            }
        }
    }
    notes.sort_unstable();

    let (mut chords, mut rest) = (Vec::new(), &notes[..]);
    while let Some(&(start, _)) = rest.first() {
        let together;
        (together, rest) =
            rest.split_at(rest.partition_point(|it| (it.0 - start) as f64 <= TOGETHER * beat));
        let mut chord: Vec<_> = together.iter().map(|it| it.1).collect();
        chord.sort_unstable();
        chord.dedup();
        chord.drain(1..=chord.len().saturating_sub(largest));
        chords.push(chord);
    }
    if chords.is_empty() { Err("has no notes but drums".into()) } else { Ok(chords) }
}
