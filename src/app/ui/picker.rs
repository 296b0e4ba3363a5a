//! Asks for a file to open or to save in. Each platform has a `Picker` of its own, which is made
//! with `beside`, given a task with `begin`, and then shown on every frame until it has a choice.

#[cfg(not(target_family = "wasm"))]
mod drawn;
#[cfg(target_family = "wasm")]
mod page;

use std::path::PathBuf;

#[cfg(not(target_family = "wasm"))]
pub use drawn::Picker;
#[cfg(target_family = "wasm")]
pub use page::Picker;

pub enum Choice {
    File(PathBuf),
    Cancel,
}

pub enum Task {
    Open {
        title: &'static str,
        endings: &'static [&'static str],
    },
    /// `name` is the one that is suggested, without its ending.
    Save {
        title: &'static str,
        name: String,
        ending: &'static str,
    },
}

impl Default for Task {
    fn default() -> Self {
        Self::Open { title: "Open a scene or a recording", endings: &["ron"] }
    }
}

impl Task {
    fn endings(&self) -> &[&'static str] {
        match self {
            Self::Open { endings, .. } => endings,
            Self::Save { ending, .. } => std::slice::from_ref(ending),
        }
    }
}
