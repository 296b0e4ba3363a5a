//! A run as a file: its scene, what was done to it, and hashes to tell whether a replay agrees.

mod pieces;

use std::sync::Arc;

use serde::Deserialize;

use super::event::Event;
use crate::model::Range;
use crate::scene::check::{Checked, fault, inside, whole};
use crate::scene::format::{SceneFile, check_version};
use crate::scene::locate::Step::{Field, Item};
use crate::scene::syntax::first_word;
use crate::scene::write::INDENT;
use crate::scene::{Scene, SceneError, text, tokens};

/// Far beyond any run that could be played, and far from overflowing.
const MOST_TICKS: u64 = 1_000_000_000_000;

/// All that it takes to play a run again.
#[derive(Clone, Debug)]
pub struct Recording {
    /// The engine that its hashes come from.
    pub engine: u32,
    /// The scene that it starts from.
    pub scene: Arc<Scene>,
    /// Each event in order, with the number of ticks that had run before it.
    pub events: Vec<(u64, Event)>,
    /// The world's hash right after certain ticks, before any event that follows them.
    pub checkpoints: Vec<(u64, u64)>,
    /// Its length.
    pub ticks: u64,
    /// The world's hash at the very end.
    pub hash: u64,
}

#[derive(Deserialize)]
#[serde(rename = "Recording", deny_unknown_fields)]
struct RecordingFile {
    version: f64,
    /// The first engine did not name itself. Its files number lines by their straight pieces,
    /// whether they name it or not.
    engine: Option<f64>,
    ticks: u64,
    hash: Hash,
    scene: SceneFile,
    #[serde(default)]
    events: Vec<(u64, Event)>,
    #[serde(default)]
    checkpoints: Vec<(u64, Hash)>,
}

/// Written in hex digits, as `carom run` prints it.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Hash(u64);

impl TryFrom<String> for Hash {
    type Error = &'static str;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&digits, 16).map(Self).map_err(|_| "a hash is 16 hex digits")
    }
}

impl Recording {
    /// The engine of this Carom. It goes up with each release in which a run can give other bits.
    pub const ENGINE: u32 = 2;

    /// Whether a text means to be a recording rather than a scene.
    pub fn is_one(text: &str) -> bool {
        first_word(&tokens::cleaned(text)) == "Recording"
    }

    /// Reads and checks a recording. Whether its events fit its world shows only in a replay.
    pub fn parse(text: &str) -> Result<Self, SceneError> {
        Self::checked(text::parse(text, check_version)?).map_err(|it| it.found_in(text))
    }

    fn checked(file: RecordingFile) -> Checked<Self> {
        let RecordingFile { version, engine, ticks, hash, scene, mut events, checkpoints } = file;
        check_version(version)?;
        let engine = whole("engine", engine.unwrap_or(1.0), Range::Between(1.0, u32::MAX.into()))?;
        if ticks > MOST_TICKS {
            return Err(fault("ticks", format!("must be at most {MOST_TICKS}")));
        }
        check_order("events", &events, ticks)?;
        check_order("checkpoints", &checkpoints, ticks)?;
        let scene: Arc<Scene> = inside(&[Field("scene")], Scene::checked(scene))?.into();
        if engine == 1 {
            pieces::to_arcs(scene.file().clone(), &mut events);
        }
        let checkpoints = checkpoints.into_iter().map(|(tick, hash)| (tick, hash.0)).collect();
        Ok(Self { engine, scene, events, checkpoints, ticks, hash: hash.0 })
    }

    /// The text of its file.
    pub fn to_text(&self) -> String {
        let entry = |tick, what: String| format!("{INDENT}({tick}, {what}),\n");
        let hex = |hash: u64| format!("\"{hash:016x}\"");
        let mut events = self.events.clone();
        if self.engine == 1 {
            pieces::to_straight_pieces(self.scene.file().clone(), &mut events);
        }
        let events: String = events.iter().map(|(at, it)| entry(at, it.to_text())).collect();
        let checkpoints: String =
            self.checkpoints.iter().map(|(at, hash)| entry(at, hex(*hash))).collect();
        let (ticks, hash, scene) = (self.ticks, hex(self.hash), self.scene.file().to_text());
        let fields = format!(
            "version: 1,\nengine: {},\nticks: {ticks},\nhash: {hash},\nscene: {},\n\
             events: [\n{events}],\ncheckpoints: [\n{checkpoints}],",
            self.engine,
            scene.trim_end()
        );
        let indented: String = fields.lines().flat_map(|line| [INDENT, line, "\n"]).collect();
        format!("Recording(\n{indented})\n")
    }
}

fn check_order<T>(list: &'static str, entries: &[(u64, T)], ticks: u64) -> Checked<()> {
    let mut earliest = 0;
    for (place, &(tick, _)) in entries.iter().enumerate() {
        if !(earliest..=ticks).contains(&tick) {
            let mut fault = fault(list, "must be in the order of their ticks, and end by `ticks`");
            fault.path.push(Item(place));
            return Err(fault);
        }
        earliest = tick;
    }
    Ok(())
}
