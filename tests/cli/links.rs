//! `link` and `page`, and links in the place of scenes.

use std::process::Command;

use super::{carom, carom_in, folder, report};

fn link(arguments: &str) -> String {
    let (status, link, _) = carom(&format!("link {arguments}"));
    assert_eq!(status, 0);
    link.trim().to_owned()
}

#[test]
fn every_command_takes_a_link_and_runs_it_as_the_scene() {
    let base = "https://example.org/carom.html";
    let (short, whole) = (link("drop.ron"), link(&format!("drop.ron --present --base {base}")));
    assert!(short.starts_with("#scene=") && whole.starts_with(&format!("{base}#present&scene=")));
    let hash = |scene: &str| report(&format!("{scene} --time 2"))["hash"].clone();
    assert_eq!([hash(&short), hash(&whole)], [hash("drop.ron"), hash("drop.ron")]);
    assert_eq!(link(&whole), short);
    assert!(carom(&format!("check {whole}")).1.starts_with("the link: ok"));
    assert_eq!(carom(&format!("render {whole} --time 1 -o a.svg")).0, 0);
    assert_eq!(carom(&format!("sweep {}", link("range"))).1, carom("sweep range").1);
}

#[test]
fn a_bad_link_or_base_is_refused_with_its_cause() {
    let link = link("drop.ron");
    let cases = [
        (format!("check {}", &link[..link.len() / 2]), "the link: it has been cut off"),
        (format!("check {}", link.replacen("=e", "=A", 1)), "the link: it is damaged"),
        ("check https://example.org/carom.html".into(), "the link: it holds no scene"),
        ("link drop.ron --base javascript:alert(1)".into(), "the page's address has to start"),
        ("link bad.ron".into(), "bad.ron:2:"),
    ];
    for (arguments, cause) in cases {
        let (status, output, error) = carom(&arguments);
        assert!(status == 1 && output.is_empty() && error.starts_with(cause), "{error}");
    }
}

#[test]
fn a_page_of_its_own_is_the_app_with_the_link_in_it() {
    let folder = folder();
    let page = |app: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_carom"));
        command.args(["page", "drop.ron", "-o", "drop.html"]).env("CAROM_PAGE", app);
        command.current_dir(&folder).output().unwrap()
    };
    assert!(String::from_utf8_lossy(&page("none.html").stderr).contains("cannot read none.html"));
    assert!(!folder.path().join("drop.html").exists());

    assert!(page(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/web/page.html")).status.success());
    let html = std::fs::read_to_string(folder.path().join("drop.html")).unwrap();
    let link = carom_in(&folder, "link drop.ron").1;
    assert!(html.contains(&format!("name=\"carom-link\" content=\"{}\">", &link.trim()[1..])));
}
