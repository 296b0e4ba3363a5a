//! Places that the system or an installation decides on.

use std::path::PathBuf;
use std::{env, fs, io};

/// Beside the program in an archive, and where `assets/web/build` leaves it in a checkout.
const PAGES: [&str; 2] = ["carom.html", "../web/carom.html"];

/// In the user's pictures, or else in the current folder, under a name that is free.
pub fn place_for_screenshot(stem: &str) -> PathBuf {
    let pictures = directories::UserDirs::new().and_then(|it| Some(it.picture_dir()?.to_owned()));
    let folder =
        pictures.filter(|it| it.is_dir()).or_else(|| env::current_dir().ok()).unwrap_or_default();
    let mut names = (1u64..).map(|number| folder.join(format!("{stem}-{number}.png")));
    names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

/// The text of the page, which is built apart from the program.
pub fn read_page() -> io::Result<String> {
    let program = env::current_exe()?;
    let installed = || PAGES.iter().map(|it| program.with_file_name(it)).find(|it| it.is_file());
    let path =
        env::var_os("CAROM_PAGE").map(PathBuf::from).or_else(installed).ok_or_else(|| {
            io::Error::other(
                "a page is made from carom.html, which is not beside this program; \
             put it there, or name it in CAROM_PAGE",
            )
        })?;
    let failure = |cause| io::Error::other(format!("cannot read {}: {cause}", path.display()));
    fs::read_to_string(&path).map_err(failure)
}
