//! What must not outlive the process: half-written files, and the programs that write them.
//!
//! Nothing is dropped when a signal ends a process, so they are listed here too.

use std::io;
use std::path::PathBuf;
use std::process::{Child, ChildStderr, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The exit status by which a shell knows that Ctrl+C ended a program.
const INTERRUPTED: i32 = 130;

static UNFINISHED: Mutex<Unfinished> =
    Mutex::new(Unfinished { files: Vec::new(), writers: Vec::new() });

pub(super) struct Unfinished {
    pub files: Vec<PathBuf>,
    writers: Vec<Child>,
}

/// A signal has to wait for as long as this is held.
pub(super) fn unfinished() -> MutexGuard<'static, Unfinished> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, a signal that ends the process leaves nothing unfinished behind.
pub fn clean_up_on_signals() {
    let clean_up = || {
        let mut unfinished = unfinished();
        // A writer that was still starting would make its file anew.
        unfinished.writers.iter_mut().for_each(stop);
        unfinished.files.iter().for_each(|path| _ = std::fs::remove_file(path));
        std::process::exit(INTERRUPTED);
    };
    #[cfg(unix)]
    let ignored =
        [libc::SIGINT, libc::SIGTERM, libc::SIGHUP].map(|it| is_ignored(it).then_some(it));
    // Without the handler, all else still works.
    ctrlc::set_handler(clean_up).ok();
    // What `nohup` or a shell has ruled out stays so. And a file that outgrows the user's limit
    // becomes an error like any other.
    #[cfg(unix)]
    for signal in ignored.into_iter().flatten().chain([libc::SIGXFSZ]) {
        // SAFETY: Ignoring a signal runs no code of ours.
        #[allow(unsafe_code)]
        unsafe {
            libc::signal(signal, libc::SIG_IGN)
        };
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: All zeros is a valid `sigaction`, and without a new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Another program that writes a draft for us. Dropping it stops that at once.
pub struct Writer {
    id: u32,
}

impl Writer {
    /// A command that opens no console of its own, as it would on Windows where Carom has none.
    pub fn command(program: &str) -> Command {
        #[cfg_attr(not(windows), allow(unused_mut))]
        let mut command = Command::new(program);
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        }
        command
    }

    /// Also returns the pipe that feeds it, and the one with its complaints.
    pub fn start(command: &mut Command) -> io::Result<(Self, ChildStdin, ChildStderr)> {
        let mut unfinished = unfinished();
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
        let (input, errors) = child.stdin.take().zip(child.stderr.take()).expect("both are piped");
        let id = child.id();
        unfinished.writers.push(child);
        Ok((Self { id }, input, errors))
    }

    /// How it has ended, once it has.
    pub fn status(&self) -> io::Result<Option<ExitStatus>> {
        let mut unfinished = unfinished();
        let child = unfinished.writers.iter_mut().find(|child| child.id() == self.id);
        child.expect("it is listed until it is dropped").try_wait()
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        let mut unfinished = unfinished();
        let ours = unfinished.writers.extract_if(.., |child| child.id() == self.id);
        ours.for_each(|mut child| stop(&mut child));
    }
}

fn stop(child: &mut Child) {
    // Either fails only if it has ended already.
    child.kill().ok();
    child.wait().ok();
}
