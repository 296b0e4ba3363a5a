//! Asks for a file to open or to save in. Each platform has a `Picker` of its own, which is made
//! with `beside`, given a task with `begin`, and then shown on every frame until it has a choice.

#[cfg(target_os = "linux")]
mod drawn;
#[cfg(target_family = "wasm")]
mod page;
#[cfg(any(windows, target_os = "macos"))]
mod system;

use std::path::PathBuf;

#[cfg(target_os = "linux")]
pub use drawn::Picker;
#[cfg(target_family = "wasm")]
pub use page::Picker;
#[cfg(any(windows, target_os = "macos"))]
pub use system::Picker;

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

/// Adds the ending, unless it is there.
#[cfg(not(target_family = "wasm"))]
fn with_ending(mut path: PathBuf, ending: &str) -> PathBuf {
    if !path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending)) {
        path.as_mut_os_string().push(format!(".{ending}"));
    }
    path
}
