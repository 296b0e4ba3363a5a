//! Unpacks the page's program. Browsers unpack only gzip themselves, which is half as large again.

use std::io::Read;

#[link(wasm_import_module = "unpack")]
unsafe extern "C" {
    safe fn packed_length() -> usize;
    fn copy_packed(to: *mut u8);
    fn deliver(program: *const u8, length: usize);
}

fn main() -> std::io::Result<()> {
    let (mut packed, mut program) = (vec![0; packed_length()], Vec::new());
    // SAFETY: the page writes just as many bytes as it has announced.
    unsafe { copy_packed(packed.as_mut_ptr()) };
    lzma_rust2::LzmaReader::new_mem_limit(&*packed, u32::MAX, None)?.read_to_end(&mut program)?;
    // SAFETY: the page only reads this slice, and only during the call.
    unsafe { deliver(program.as_ptr(), program.len()) };
    Ok(())
}
