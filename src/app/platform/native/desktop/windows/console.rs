//! The console that Windows opens for a program that is started by a double click.
//!
//! Carom is a console program, since a shell would not otherwise wait for its commands, nor show
//! what they print.

use std::io::{self, IsTerminal};
use std::os::windows::io::AsRawHandle;
use std::ptr;

use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};

/// Whether errors go somewhere that outlasts this program: a shell's console, a pipe or a file.
pub fn keeps_errors() -> bool {
    let errors = io::stderr();
    users() > 1 || !(errors.is_terminal() || errors.as_raw_handle().is_null())
}

pub fn close_if_ours() {
    if users() != 1 {
        return;
    }
    let streams = [
        (STD_OUTPUT_HANDLE, io::stdout().is_terminal()),
        (STD_ERROR_HANDLE, io::stderr().is_terminal()),
    ];
    // SAFETY: A stream may have no handle, and then drops what it is given. Its old one must not
    // stay, since the next file to be opened could get the same number.
    unsafe {
        for (stream, _) in streams.into_iter().filter(|&(_, is_console)| is_console) {
            SetStdHandle(stream, ptr::null_mut());
        }
        FreeConsole();
    }
}

/// How many programs use this one's console.
fn users() -> u32 {
    let mut first = 0;
    // SAFETY: It is told that there is room for one.
    unsafe { GetConsoleProcessList(&mut first, 1) }
}
