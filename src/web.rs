//! Carom as a page: what `assets/web/` calls.

use std::process::ExitCode;

use serde::Serialize;

use crate::host::{browser, jobs};
use crate::source::Source;
use crate::timeline::Replay;

/// Opens the app on the scene of the page's address.
pub fn main() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| browser::tell(("logError", panic.to_string()))));
    let link: String = browser::ask(["link"]).unwrap_or_default();
    crate::app::visit(Some(link).filter(|it| !it.is_empty()).map(|it| Source::at(it.into())));
    ExitCode::SUCCESS
}

/// Lets the jobs work a little. Returns the milliseconds until they want more, or -1.
#[allow(unsafe_code)]
// SAFETY: nothing else in the page has this name, or those below.
#[unsafe(no_mangle)]
extern "C" fn carom_work() -> f64 {
    jobs::work().map_or(-1.0, |wait| wait.as_secs_f64() * 1e3)
}

/// Has unsaved work stored, before the page is hidden or closed.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
extern "C" fn carom_catch_up() {
    jobs::catch_up();
}

#[derive(Serialize)]
struct Outcome {
    ticks: u64,
    hash: String,
}

/// Plays a scene apart from the one on show, as `carom run` does.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
extern "C" fn carom_run(seconds: f64) {
    let scene: String = browser::ask(["sceneToRun"]).unwrap_or_default();
    let outcome = Source::named(scene.into()).read().map(|opened| {
        let mut replay = Replay::new(opened.scene, opened.recording);
        let ticks = replay.ticks_in(seconds);
        (0..ticks).for_each(|_| replay.step());
        Outcome { ticks, hash: format!("{:016x}", replay.world().hash()) }
    });
    browser::tell(("ran", outcome.map_err(|error| error.to_string())));
}
