//! The `carom` program: a window, and commands that need none.

use std::process::ExitCode;

use clap::Parser;

use crate::cli::{Arguments, Failure};
use crate::source::Source;

/// Does what the command line asks for.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        Some(command) => command.run(),
        None => open_window(
            arguments.scene.map_or_else(Source::opening, Source::named),
            arguments.present,
        ),
    };
    outcome.map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}

fn open_window(source: Source, presenting: bool) -> Result<(), Failure> {
    let opened = source.read();
    cfg_select! {
        feature = "window" => {
            let opened = opened.inspect_err(|error| crate::app::alert(&error.to_string()))?;
            crate::app::run(source, opened, presenting);
            Ok(())
        }
        _ => {
            drop((opened?, presenting));
            Err(Failure::Other("this carom was built without its window; try `carom run`".into()))
        }
    }
}
