//! The way out of the page: calls to the services of `assets/web/`, by name and in JSON.

pub mod audio;
pub mod clock;
pub mod files;

use std::io;

use serde::Serialize;
use serde::de::DeserializeOwned;

#[allow(unsafe_code)]
#[link(wasm_import_module = "carom")]
unsafe extern "C" {
    /// Returns the length of the answer, or for a complaint its bitwise negation.
    fn call(request: *const u8, length: usize, bytes: *const u8, bytes_length: usize) -> isize;
    /// Writes the last call's answer there.
    fn copy_answer(to: *mut u8);
}

/// A `request` is a tuple of a service's name and its arguments. `bytes` follow those.
#[allow(unsafe_code)]
pub fn exchange(request: impl Serialize, bytes: &[u8]) -> io::Result<Vec<u8>> {
    let request = serde_json::to_vec(&request)?;
    // SAFETY: the page only reads these two slices, and only during the call.
    let outcome = unsafe { call(request.as_ptr(), request.len(), bytes.as_ptr(), bytes.len()) };
    let mut answer = vec![0; outcome.max(!outcome).cast_unsigned()];
    // SAFETY: the page writes just as many bytes as it has announced.
    unsafe { copy_answer(answer.as_mut_ptr()) };
    if outcome < 0 { Err(io::Error::other(String::from_utf8_lossy(&answer))) } else { Ok(answer) }
}

pub fn ask<Answer: DeserializeOwned>(request: impl Serialize) -> io::Result<Answer> {
    Ok(serde_json::from_slice(&exchange(request, &[])?)?)
}

/// For what has no answer, and costs nothing if it fails.
pub fn tell(request: impl Serialize) {
    exchange(request, &[]).ok();
}
