//! An address of the page that holds a whole scene: `…#scene=DATA`, or `…#present&scene=DATA`.
//!
//! The data are the scene's text in zlib's format, and that in Base64 for URLs. zlib's checksum
//! tells a whole link from a damaged one. A browser sends nothing after a `#` to any server.

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::GeneralPurpose;
use base64::engine::general_purpose::NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::scene::Scene;
use crate::world::Recording;

/// Browsers refuse addresses from about here on.
const LONGEST_ADDRESS: usize = 1_000_000;
/// What a link may unpack to. It has room for several photos, and is read within a second.
const LARGEST_TEXT: usize = 8 << 20;
/// Base64 makes four characters of three bytes, so no text within its limit needs more.
const LONGEST_DATA: usize = LARGEST_TEXT / 2 * 3;
const TIGHTEST: u8 = 9;
/// It takes an end that has been cut off, so that zlib can say so.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));
const SCHEMES: [&str; 3] = ["https://", "http://", "file://"];
const SCENE: &str = "scene=";
const PRESENT: &str = "present";
const CUT_OFF: &str = "it has been cut off; ask for the whole link, or for the scene's file";
const DAMAGED: &str = "it is damaged; ask for it again, or for the scene's file";

/// What follows the `#`. It need not make sense.
#[derive(Clone, Debug)]
pub struct Link(String);

impl Link {
    /// `None` unless the `text` is meant as an address, or as its end.
    pub fn in_text(text: &str) -> Option<Self> {
        let text = text.trim().trim_start_matches(['<', '"']);
        let (base, fragment) = text.split_once('#').unwrap_or((text, ""));
        let is_address = SCHEMES.iter().any(|scheme| base.starts_with(scheme));
        let is_ours = [SCENE, PRESENT].iter().any(|start| fragment.starts_with(start));
        let is_end = text.starts_with('#') && (is_ours || !text.contains(char::is_whitespace));
        // Mail wraps long lines, and some programs escape every sign.
        let plain = || percent_encoding::percent_decode_str(fragment).decode_utf8_lossy();
        (is_address || is_end || (is_ours && base.ends_with(".html")))
            .then(|| Self(plain().replace("&amp;", "&").split_whitespace().collect()))
    }

    pub fn to_scene(scene: &Scene, presents: bool) -> Result<Self, String> {
        Self::holding(scene.file().to_text(), presents)
    }

    pub fn to_recording(recording: &Recording, presents: bool) -> Result<Self, String> {
        Self::holding(recording.to_text(), presents)
    }

    fn holding(mut text: String, presents: bool) -> Result<Self, String> {
        loop {
            if text.len() > LARGEST_TEXT {
                return Err(too_large() + "; pass on its file instead");
            }
            let data = BASE64.encode(compress_to_vec_zlib(text.as_bytes(), TIGHTEST));
            // Chat programs would take a last `-` or `_` for punctuation, and leave it out.
            if data.ends_with(char::is_alphanumeric) {
                return Ok(Self(format!("{SCENE}{data}")).presenting(presents));
            }
            text.push('\n');
        }
    }

    /// The same, to be opened in presentation mode or not.
    pub fn presenting(&self, presents: bool) -> Self {
        let rest = self.0.split('&').filter(|&part| part != PRESENT);
        Self(presents.then_some(PRESENT).into_iter().chain(rest).collect::<Vec<_>>().join("&"))
    }

    pub fn fragment(&self) -> &str {
        &self.0
    }

    /// The whole address, for the page at `base`, which may be empty.
    pub fn at(&self, base: &str) -> Result<String, String> {
        let base = base.trim().split('#').next().unwrap_or_default().replace(' ', "%20");
        if !base.is_empty() && !SCHEMES.iter().any(|scheme| base.starts_with(scheme)) {
            Err("the page's address has to start with https://, http:// or file://".into())
        } else if self.0.len() > LONGEST_ADDRESS {
            Err("the scene is too large for a link; pass on its file, or a page of its own".into())
        } else {
            Ok(format!("{base}#{}", self.0))
        }
    }

    /// Whether it opens in presentation mode.
    pub fn presents(&self) -> bool {
        self.0.split('&').any(|part| part == PRESENT)
    }

    /// The built-in scene that it names instead of holding one, as in `#cradle`.
    pub fn built_in(&self) -> Option<&'static str> {
        Scene::built_in_names().find(|name| self.0.split('&').any(|part| part == *name))
    }

    /// The text that it holds.
    pub fn unpack(&self) -> Result<String, String> {
        let data = self.0.split('&').find_map(|part| part.strip_prefix(SCENE));
        let data = data.ok_or("it holds no scene; a whole link goes on with `#scene=`")?;
        if data.len() > LONGEST_DATA {
            return Err(too_large());
        }
        // A sentence may end right after it.
        let data = data.trim_end_matches(['.', ',', ';', ':', '!', '?', '…', ')', '>', '"']);
        let whole_bytes = data.len() - usize::from(data.len() % 4 == 1);
        let packed = BASE64.decode(&data.as_bytes()[..whole_bytes]).map_err(|_| DAMAGED)?;
        match decompress_to_vec_zlib_with_limit(&packed, LARGEST_TEXT).map_err(|it| it.status) {
            Ok(bytes) => Ok(String::from_utf8(bytes).map_err(|_| DAMAGED)?),
            Err(TINFLStatus::HasMoreOutput) => Err(too_large()),
            Err(TINFLStatus::FailedCannotMakeProgress) => Err(CUT_OFF.into()),
            Err(_) => Err(DAMAGED.into()),
        }
    }
}

fn too_large() -> String {
    format!("the scene has more than {} MiB of text, which no link can hold", LARGEST_TEXT >> 20)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "(name: \"Übung <1>\", balls: [(pos: (0, 1), radius: 0.1)])";

    fn address() -> String {
        Link::holding(TEXT.into(), true).unwrap().at("https://example.org/a b.html#old").unwrap()
    }

    fn unpacked(address: &str) -> Result<String, String> {
        Link::in_text(address).unwrap().unpack().map(|text| text.trim_end().to_owned())
    }

    #[test]
    fn a_link_survives_what_mail_and_chat_do_to_it() {
        let address = address();
        assert!(address.starts_with("https://example.org/a%20b.html#present&scene="));
        let (start, end) = address.split_at(60);
        let variants = [
            format!(" <{address}>\n"),
            format!("{address})."),
            format!("{start}\r\n {end}"),
            format!("{address}&utm_source=mail"),
            address.replace('&', "&amp;"),
            address.replace('=', "%3D"),
            address[address.find('#').unwrap()..].to_owned(),
        ];
        for variant in variants {
            assert_eq!(unpacked(&variant).as_deref(), Ok(TEXT), "{variant}");
            assert!(Link::in_text(&variant).unwrap().presents());
        }
    }

    #[test]
    fn every_cut_is_told_and_no_changed_character_gives_another_scene() {
        let address = address();
        for place in address.find('=').unwrap() + 1..address.len() {
            assert_eq!(unpacked(&address[..place]), Err(CUT_OFF.into()), "{place}");
            for wrong in ["A", "z", "é", "*"] {
                let mut changed = address.clone();
                changed.replace_range(place..=place, wrong);
                assert!(unpacked(&changed).ok().is_none_or(|text| text == TEXT), "{changed}");
            }
        }
    }

    #[test]
    fn a_small_link_cannot_unpack_to_a_huge_text() {
        let data = BASE64.encode(compress_to_vec_zlib(&vec![b' '; LARGEST_TEXT + 1], TIGHTEST));
        assert_eq!(unpacked(&format!("#scene={data}")), Err(too_large()));
    }

    #[test]
    fn paths_scenes_and_lists_of_names_are_no_links() {
        for text in ["race #2.ron", "a#b.ron", "#![enable(implicit_some)]\n()", "#1 Ann\n#2 Bob"] {
            assert!(Link::in_text(text).is_none(), "{text}");
        }
    }
}
