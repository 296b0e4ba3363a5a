//! A scene on the web: as a page of its own, and inside another page.

use std::io;

use crate::host::files::read_page;
use crate::source::Link;

/// The page opens what this element holds, unless its address holds something else.
const SLOT: &str = "<meta name=\"carom-link\" content=\"";

/// The whole app, opening on the scene of a `link`.
pub fn of_its_own(link: &Link) -> io::Result<String> {
    let page = read_page()?;
    let parts =
        page.split_once(SLOT).and_then(|(head, rest)| Some((head, rest.split_once('"')?.1)));
    let (head, tail) = parts.ok_or(io::Error::other("carom.html is not Carom's page"))?;
    Ok(format!("{head}{SLOT}{}\"{tail}", attribute(link.fragment())))
}

/// HTML that shows the page at an `address` within another.
pub fn embedding(address: &str, title: &str) -> String {
    let [address, title] = [address, title].map(attribute);
    format!(
        "<iframe src=\"{address}\" title=\"{title}\" width=\"960\" height=\"540\" \
         style=\"border: 0; max-width: 100%\" allow=\"fullscreen; clipboard-write\"></iframe>"
    )
}

fn attribute(text: &str) -> String {
    text.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_title_stays_text() {
        let html = super::embedding("https://example.org/#present&scene=A", "\"><script>");
        assert!(html.contains("#present&amp;scene=A\" title=\"&quot;&gt;&lt;script&gt;\" width"));
    }
}
