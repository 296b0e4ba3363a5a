//! `carom link` and `carom page`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::output::{self, Stream};
use super::{Failure, play};
use crate::export::page;
use crate::host::files;
use crate::source::{Link, Source};

#[derive(clap::Args)]
pub struct Options {
    /// A scene file, a recording, a link, or a name from `carom list`
    scene: PathBuf,
    /// Have it open in presentation mode
    #[arg(long)]
    present: bool,
}

impl Options {
    fn link(&self) -> Result<Link, Failure> {
        let source = Source::named(self.scene.clone());
        let opened = source.read()?;
        play::warn(&source, &opened);
        let link = match &opened.recording {
            Some(recording) => Link::to_recording(recording, self.present),
            None => Link::to_scene(&opened.scene, self.present),
        };
        link.map_err(Failure::Other)
    }

    pub fn print_link(&self, base: &str) -> Result<(), Failure> {
        let address = self.link()?.at(base).map_err(Failure::Other)?;
        Ok(writeln!(Stream(io::stdout()), "{address}")?)
    }

    pub fn write_page(&self, path: &Path) -> Result<(), Failure> {
        let link = self.link()?;
        output::check_spares_scenes(&self.scene, path)?;
        let page = page::of_its_own(&link).map_err(|it| Failure::Other(it.to_string()))?;
        Ok(files::save(path, page.as_bytes())?)
    }
}
