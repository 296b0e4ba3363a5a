//! Runs an engine in a process of its own, and reads where it left things.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// A part of what `carom run --json` prints. The peers print the same.
#[derive(Deserialize, Serialize)]
pub struct Outcome {
    pub step_seconds: f64,
    /// The part of that in which only one thread had work. The peers do not tell.
    #[serde(default)]
    pub serial_seconds: Option<f64>,
    pub balls: Vec<Motion>,
    pub bodies: Vec<Pose>,
    #[serde(skip)]
    pub peak_mib: Option<f64>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Motion {
    pub pos: DVec2,
    pub vel: DVec2,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Pose {
    pub pos: DVec2,
    /// The degrees that it has turned since the start, give or take whole turns.
    pub angle: f64,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Result<Self> {
        let child = command.stdout(Stdio::piped()).spawn();
        let mut child = child.with_context(|| format!("cannot start {command:?}"))?;
        let mut output = BufReader::new(child.stdout.take().context("no output")?);
        // Once it prints, its work is done, and the full pipe keeps it alive to be looked at.
        output.fill_buf()?;
        let peak_mib = peak_mib(child.id());
        let outcome = serde_json::from_reader(output);
        ensure!(child.wait()?.success(), "{command:?} failed");
        Ok(Self { peak_mib, ..outcome? })
    }
}

/// The most memory that a process has had resident. Only Linux tells.
fn peak_mib(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kib: f64 = line.trim_end_matches("kB").trim().parse().ok()?;
    Some(kib / 1024.0)
}
