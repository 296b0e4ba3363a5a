//! The look of a scene, and the pictures that its balls wear.

use super::{part, words};
use crate::scene::check::Checked;

words! { Style: Diagram, Toy, Neon, Chalk }

part!(PictureEntry as "Picture" {
    name: String,
    data: String,
});

impl PictureEntry {
    pub fn check(&self) -> Checked<()> {
        Ok(())
    }
}

/// Checks what a ball's `picture` says.
pub fn check_picture_name(_name: &str, _pictures: &[PictureEntry]) -> Checked<()> {
    Ok(())
}
