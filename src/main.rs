//! The `carom` program: a window, and commands that need none.

#[cfg(feature = "window")]
mod app;
mod cli;
#[cfg(feature = "window")]
mod picture;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use cli::{Arguments, Failure, Source};

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        Some(command) => command.run(),
        None => open_window(arguments.scene.map_or_else(Source::opening, Source::named)),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading has seen enough, as `head` does.
        Err(Failure::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            // With standard error closed there is nobody left to tell.
            let _ = writeln!(io::stderr(), "{failure}");
            ExitCode::FAILURE
        }
    }
}

#[cfg(feature = "window")]
fn open_window(source: Source) -> Result<(), Failure> {
    let scene = source.load()?;
    app::run(source, scene);
    Ok(())
}

#[cfg(not(feature = "window"))]
fn open_window(source: Source) -> Result<(), Failure> {
    source.load()?;
    Err(Failure::Other("this carom was built without its window; try `carom run`".to_owned()))
}
