//! A PNG or a JPEG inside a scene.

use std::fmt;
use std::sync::{Arc, OnceLock};

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_PAD_INDIFFERENT};

#[cfg(feature = "cli")]
use super::square::{self, Square};
use crate::scene::write::Written;

/// In bytes. A photo that the window has shrunk takes about a fiftieth of this.
const LARGEST: usize = 1 << 20;
const SIGNATURES: [&[u8]; 2] = [b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"];

/// The bytes of a file, in base64. A scene is copied and checked on every frame of a drag, so
/// copies share the text, and what reading it came to.
#[derive(Clone, Default, serde::Deserialize)]
#[serde(from = "String")]
pub struct PictureData(Arc<Shared>);

#[derive(Default)]
struct Shared {
    text: String,
    read: OnceLock<Result<Contents, String>>,
}

#[cfg(feature = "cli")]
type Contents = Arc<Square>;
/// The library alone draws nothing, and does not look at pixels.
#[cfg(not(feature = "cli"))]
type Contents = ();

impl PictureData {
    pub fn of_bytes(bytes: &[u8]) -> Self {
        STANDARD.encode(bytes).into()
    }

    /// The middle of a photo of any size, upright and small. The error is about "the file".
    #[cfg(feature = "cli")]
    pub fn of_photo(bytes: &[u8]) -> Result<Self, String> {
        let shrunk = check_kind(bytes).and_then(|()| square::shrunk(bytes));
        shrunk.map(|bytes| Self::of_bytes(&bytes)).map_err(|cause| format!("the file {cause}"))
    }

    /// The error lacks its subject, as in "is damaged".
    pub(super) fn check(&self) -> Result<(), &str> {
        self.contents().map(drop)
    }

    /// Every picture of a scene that has been checked has one.
    #[cfg(feature = "cli")]
    pub fn square(&self) -> Option<&Arc<Square>> {
        self.contents().ok()
    }

    fn contents(&self) -> Result<&Contents, &str> {
        let read = self.0.read.get_or_init(|| {
            #[cfg(feature = "cli")]
            return Square::decode(&self.bytes()?).map(Arc::new);
            #[cfg(not(feature = "cli"))]
            self.bytes().map(drop)
        });
        read.as_ref().map_err(String::as_str)
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        // The `base64` command breaks its lines.
        let letters = || self.0.text.bytes().filter(|letter| !letter.is_ascii_whitespace());
        match letters().filter(|&letter| letter != b'=').count() * 3 / 4 {
            0 => return Err("is missing".into()),
            1..=LARGEST => {}
            _ => return Err(format!("is larger than {} MiB", LARGEST >> 20)),
        }
        let bytes = STANDARD_PAD_INDIFFERENT.decode(letters().collect::<Vec<_>>());
        let bytes = bytes.map_err(|_| "is not in base64")?;
        check_kind(&bytes).map(|()| bytes)
    }
}

fn check_kind(bytes: &[u8]) -> Result<(), String> {
    match SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
        true => Ok(()),
        false => Err("is neither a PNG nor a JPEG".into()),
    }
}

impl From<String> for PictureData {
    fn from(text: String) -> Self {
        Self(Arc::new(Shared { text, read: OnceLock::new() }))
    }
}

impl PartialEq for PictureData {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.text == other.0.text
    }
}

impl fmt::Debug for PictureData {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.text.fmt(out)
    }
}

impl Written for PictureData {
    fn inline(&self) -> String {
        self.0.text.inline()
    }
}
