//! The sound that `carom render` writes, read back and measured.

#![cfg(feature = "cli")]

use std::fs;
use std::process::Command;

use tempfile::TempDir;

/// A red ball that falls for 0.4 s, and stays on the floor with a note.
const DROP: &str = r##"(world: (gravity: (0, -10), bounce: 0, walls: (min: (-1, 0), max: (1, 2))),
    balls: [(pos: (0, 1), radius: 0.2, color: "#ff0000", note: "A4")])"##;

struct Studio(TempDir);

impl Studio {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("note.ron"), DROP).unwrap();
        fs::write(folder.path().join("plain.ron"), DROP.replace(r#", note: "A4""#, "")).unwrap();
        Self(folder)
    }

    /// What a program prints, or else its complaint.
    fn run(&self, program: &str, arguments: &str) -> Result<Vec<u8>, String> {
        let mut command = Command::new(program);
        let output = command.args(arguments.split(' ')).current_dir(&self.0).output().unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr).into_owned();
        if output.status.success() { Ok(output.stdout) } else { Err(complaint) }
    }

    fn render(&self, arguments: &str) -> Result<Vec<u8>, String> {
        self.run(env!("CARGO_BIN_EXE_carom"), &format!("render {arguments}"))
    }

    /// The left ear's samples.
    fn wav(&self, arguments: &str) -> Vec<i16> {
        self.render(&format!("{arguments} -o a.wav")).unwrap();
        let mut wav = hound::WavReader::open(self.0.path().join("a.wav")).unwrap();
        let spec = wav.spec();
        assert_eq!((spec.channels, spec.sample_rate, spec.bits_per_sample), (2, 48_000, 16));
        wav.samples().step_by(2).map(Result::unwrap).collect()
    }

    /// The same of a film, if it has sound.
    fn mp4(&self, arguments: &str) -> Option<Vec<i16>> {
        self.render(&format!("{arguments} --size 200x200 -o a.mp4")).unwrap();
        let bytes = self.run("ffmpeg", "-i a.mp4 -map 0:a -f s16le -").ok()?;
        Some(bytes.chunks(4).map(|it| i16::from_le_bytes([it[0], it[1]])).collect())
    }
}

fn onset(samples: &[i16], above: i16) -> usize {
    samples.iter().position(|it| it.abs() > above).unwrap()
}

fn cycles(samples: &[i16]) -> usize {
    samples.windows(2).filter(|it| it[0] < 0 && it[1] >= 0).count()
}

#[test]
fn a_wav_is_as_long_as_was_asked_and_has_its_note_in_time_and_in_tune() {
    let studio = Studio::new();
    for (arguments, length, start) in [
        ("--time 1", 48_000, 19_200),
        ("--time 1.005", 48_240, 19_200),
        ("--time 1 --speed 0.5", 96_000, 38_400),
        ("--time 1 --start 0.25", 36_000, 7200),
    ] {
        let samples = studio.wav(&format!("note.ron {arguments}"));
        assert_eq!((samples.len(), onset(&samples, 0)), (length, start), "{arguments}");
        assert_eq!(cycles(&samples[start + 12_030..][..12_000]), 110, "{arguments}");
    }
    assert!(studio.wav("note.ron --time 0").is_empty());
}

#[test]
fn a_wav_that_is_too_long_is_refused_at_once() {
    let studio = Studio::new();
    assert!(studio.render("note.ron --time 30000 -o a.wav").unwrap_err().contains("hours"));
    assert_eq!(fs::read_dir(&studio.0).unwrap().count(), 2);
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_film_has_the_same_sound_in_step_with_its_picture() {
    let studio = Studio::new();
    let (wav, mp4) = (studio.wav("note.ron --time 1"), studio.mp4("note.ron --time 1").unwrap());
    let energy = |samples: &mut dyn Iterator<Item = i16>| {
        samples.map(|it| f64::from(it).powi(2)).sum::<f64>()
    };
    // Even one sample early or late, this note would differ by three thousandths.
    let difference = energy(&mut wav.iter().zip(&mp4).map(|(a, b)| a - b));
    assert!(difference < 1e-3 * energy(&mut wav.iter().copied()), "{difference}");

    let pixels = studio.run("ffmpeg", "-i a.mp4 -f rawvideo -pix_fmt rgb24 -").unwrap();
    let is_red = |pixel: &[u8]| pixel[0] > 200 && pixel[1] < 60;
    let tops = pixels.chunks(200 * 200 * 3).map(|it| it.chunks(3).position(is_red).unwrap() / 200);
    let tops: Vec<_> = tops.collect();
    let landing = tops.iter().position(|top| top + 1 >= tops[59]);
    assert_eq!((tops.len(), landing), (60, Some(onset(&mp4, 300) / 800)));
    assert_eq!(fs::read_dir(&studio.0).unwrap().count(), 4);
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_film_without_notes_has_sound_only_if_that_is_asked_for() {
    let studio = Studio::new();
    assert_eq!(studio.mp4("plain.ron --time 0.5"), None);
    let clicks = studio.mp4("plain.ron --time 0.5 --sound").unwrap();
    assert!(onset(&clicks, 1000).abs_diff(19_200) < 48);
}
