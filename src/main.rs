//! The `carom` program. Its modules are private ones of the library.

fn main() -> std::process::ExitCode {
    carom::main()
}
