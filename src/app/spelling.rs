//! Paths as people and other programs spell them.

use std::env;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

/// The path that typed, pasted or dropped text stands for: it may be a `file://` URI or start
/// with `~`.
pub fn path_from_text(text: &str) -> PathBuf {
    let text = text.trim();
    if let Some(uri) = text.strip_prefix("file://") {
        let after_host = uri.find('/').map_or("", |slash| &uri[slash..]);
        // On Windows the drive letter follows the slash.
        let path = if cfg!(windows) { after_host.trim_start_matches('/') } else { after_host };
        return percent_decode_str(path).decode_utf8_lossy().into_owned().into();
    }
    match (Path::new(text).strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn uris_are_decoded_and_plain_paths_are_not() {
        let path = |text| path_from_text(text).display().to_string();
        assert_eq!(path("file:///a/b%20c/%C3%A9.ron\r"), "/a/b c/é.ron");
        assert_eq!(path("file://localhost/a.ron"), "/a.ron");
        assert_eq!(path("/a/100%20.ron"), "/a/100%20.ron");
        assert_eq!(path("~backup.ron"), "~backup.ron");
    }
}
