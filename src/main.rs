//! The `carom` program: a window, and commands that need none.

#[cfg(feature = "window")]
mod app;
mod cli;
#[cfg(feature = "window")]
mod editor;
mod export;
mod files;
// Much of these three is there only for the window to ask about.
#[cfg_attr(not(feature = "window"), allow(dead_code))]
mod format;
#[cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]
mod picture;
#[cfg_attr(not(feature = "window"), allow(dead_code))]
mod rounding;
mod timeline;

use std::process::ExitCode;

use clap::Parser;

use cli::{Arguments, Failure, Source};

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        Some(command) => command.run(),
        None => open_window(arguments.scene.map_or_else(Source::opening, Source::named)),
    };
    outcome.map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}

#[cfg(feature = "window")]
fn open_window(source: Source) -> Result<(), Failure> {
    let opened = source.read()?;
    app::run(source, opened);
    Ok(())
}

#[cfg(not(feature = "window"))]
fn open_window(source: Source) -> Result<(), Failure> {
    source.load()?;
    Err(Failure::Other("this carom was built without its window; try `carom run`".to_owned()))
}
