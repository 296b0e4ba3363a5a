//! **Share**: a link that holds the scene, the code that embeds it, and a page of its own.

use egui::{Button, Label, RichText, Sides, TextEdit, Ui};

use super::files::Purpose;
use super::{App, Dialog, layout, theme};
use crate::export::page;
use crate::format;
use crate::source::Link;

const WIDTH: f32 = 460.0;
/// The characters of a link that are shown. The rest would not fit, and takes time to lay out.
const SHOWN: usize = 120;
const WITHOUT_BASE: &str = "As it is, the link opens when it is pasted into Carom. Put carom.html \
                            on any web site and give its address here, and a click will open it.";
const ON_THIS_COMPUTER: &str = "This address works only on this computer. For others, give that \
                                of carom.html on a web site, or send a page of its own.";
const ON_THE_WEB: &str = "The whole scene is in the link. Nothing is uploaded.";

pub struct Sharing {
    presents: bool,
    link: Result<Link, String>,
    /// What the clipboard has got.
    copied: &'static str,
}

enum Wish {
    Link,
    Embedding,
    Page,
    Close,
}

impl App {
    pub(super) fn share(&mut self) {
        self.sandbox.finish_editing();
        match self.sandbox.scene_as_seen() {
            Ok(scene) => {
                let link = Link::to_scene(&scene, false);
                self.grant(Sharing { presents: false, link, copied: "" }, Some(Wish::Link));
            }
            Err(cause) => self.notices.report("Could not share it", &format::sentence(&cause)),
        }
    }

    pub(super) fn show_sharing(&mut self, ui: &Ui, mut sharing: Sharing) {
        let modal = layout::dialog(ui, "share", WIDTH, |ui| self.sharing_form(ui, &mut sharing));
        let close = modal.should_close().then_some(Wish::Close);
        self.grant(sharing, modal.inner.or(close));
    }

    fn address(&self, sharing: &Sharing) -> Result<String, String> {
        sharing.link.as_ref()?.at(&self.base())
    }

    fn base(&self) -> String {
        if self.page_address.trim().is_empty() { own_address() } else { self.page_address.clone() }
    }

    fn grant(&mut self, mut sharing: Sharing, wish: Option<Wish>) {
        match wish.map(|wish| (wish, self.address(&sharing))) {
            Some((Wish::Close, _)) => return,
            Some((Wish::Page, _)) => {
                let page = sharing.link.map_err(std::io::Error::other);
                return match page.and_then(|link| page::of_its_own(&link)) {
                    Ok(page) => self.pick(Purpose::Page(page)),
                    Err(cause) => {
                        let cause = format::sentence(&cause.to_string());
                        self.notices.report("Could not make the page", &cause);
                    }
                };
            }
            Some((Wish::Link, Ok(address))) => {
                self.egui.copy_text(address);
                sharing.copied = "Link copied";
            }
            Some((Wish::Embedding, Ok(address))) => {
                self.egui.copy_text(page::embedding(&address, &self.scene_name()));
                sharing.copied = "HTML copied";
            }
            Some((_, Err(_))) | None => {}
        }
        self.dialog = Some(Dialog::Share(Box::new(sharing)));
    }

    fn sharing_form(&mut self, ui: &mut Ui, sharing: &mut Sharing) -> Option<Wish> {
        let (ink, address) = (theme::ink(), self.address(sharing));
        let heading = |ui: &mut Ui| {
            ui.heading("Share");
            ui.label(RichText::new(sharing.copied).color(ink.accent));
        };
        let (_, close) = Sides::new().show(ui, heading, |ui| ui.button("Close"));
        let mut wish = close.clicked().then_some(Wish::Close);
        ui.add(match &address {
            Ok(address) => {
                let start: String = address.chars().take(SHOWN).collect();
                Label::new(RichText::new(start).monospace())
                    .truncate()
                    .show_tooltip_when_elided(false)
            }
            Err(cause) => Label::new(RichText::new(format::sentence(cause) + ".").color(ink.error)),
        });
        if ui.checkbox(&mut sharing.presents, "Open in presentation mode").changed() {
            sharing.link.iter_mut().for_each(|link| *link = link.presenting(sharing.presents));
            wish = Some(Wish::Link);
        }

        ui.label(theme::caption("The page's address"));
        let hint = Some(own_address()).filter(|it| !it.is_empty());
        let field = TextEdit::singleline(&mut self.page_address).margin(6);
        let field = field.hint_text(hint.unwrap_or("https://…/carom.html".into()));
        if ui.add(field.desired_width(f32::INFINITY)).changed() {
            sharing.copied = "";
        }
        let base = self.base();
        ui.label(
            RichText::new(match base.trim() {
                "" => WITHOUT_BASE,
                local if local.starts_with("file:") => ON_THIS_COMPUTER,
                _ => ON_THE_WEB,
            })
            .weak(),
        );

        let choices = [
            ("Copy link", address.is_ok(), Wish::Link),
            ("Copy HTML to embed", address.is_ok() && !base.is_empty(), Wish::Embedding),
            ("Page of its own…", sharing.link.is_ok(), Wish::Page),
        ];
        ui.horizontal_wrapped(|ui| {
            for (label, is_possible, its_wish) in choices {
                let button = Button::new(label).selected(matches!(its_wish, Wish::Link));
                if ui.add_enabled(is_possible, button).clicked() {
                    wish = Some(its_wish);
                }
            }
        });
        wish
    }
}

/// That of the page that this runs in. A desktop has none.
fn own_address() -> String {
    cfg_select! {
        target_family = "wasm" => crate::host::browser::ask(["ownAddress"]).unwrap_or_default(),
        _ => String::new(),
    }
}
