//! Paths as people and other programs spell them. On the other platforms, the system's own dialog
//! and its drops hand over paths and not text.

use std::env;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

/// The path that typed, pasted or dropped text stands for: it may be in quotes, be a `file://`
/// URI or start with `~`.
pub fn path_from_text(text: &str) -> PathBuf {
    let text = text.trim();
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    let text = inside('"').or(inside('\'')).unwrap_or(text);
    if let Some(uri) = text.strip_prefix("file://") {
        let after_host = uri.find('/').map_or("", |slash| &uri[slash..]);
        return percent_decode_str(after_host).decode_utf8_lossy().into_owned().into();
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
    fn uris_are_decoded_and_plain_paths_are_not() {
        let path = |text| path_from_text(text).display().to_string();
        assert_eq!(path("file:///a/b%20c/%C3%A9.ron\r"), "/a/b c/é.ron");
        assert_eq!(path("file://localhost/a.ron"), "/a.ron");
        assert_eq!(path("/a/100%20.ron"), "/a/100%20.ron");
        assert_eq!([path("\"/a b.ron\""), path("'/a b.ron' ")], ["/a b.ron"; 2]);
        assert_eq!(path("'tis.ron"), "'tis.ron");
        assert_eq!(path("~backup.ron"), "~backup.ron");
    }
}
