//! The look of a scene, and the pictures that its balls wear.

mod data;
#[cfg(feature = "cli")]
mod square;

use super::{part, words};
use crate::scene::check::{Checked, Fault, fault, inside};
use crate::scene::locate::Step::{Field, Item};
pub use data::PictureData;
#[cfg(feature = "cli")]
pub use square::Square;

pub const MOST_PICTURES: usize = 100;
/// What the name of a flag starts with. Its code follows.
pub const FLAG_PREFIX: &str = "flag:";
/// Those of ISO 3166.
pub const FLAG_CODES: &str = "AC AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ \
    BR BS BT BV BW BY BZ CA CC CD CF CG CH CI CK CL CM CN CO CP CQ CR CU CV CW CX CY CZ DE DG DJ \
    DK DM DO DZ EA EC EE EG EH ER ES ET EU FI FJ FK FM FO FR GA GB GD GE GF GG GH GI GL GM GN GP \
    GQ GR GS GT GU GW GY HK HM HN HR HT HU IC ID IE IL IM IN IO IQ IR IS IT JE JM JO JP KE KG KH \
    KI KM KN KP KR KW KY KZ LA LB LC LI LK LR LS LT LU LV LY MA MC MD ME MF MG MH MK ML MM MN MO \
    MP MQ MR MS MT MU MV MW MX MY MZ NA NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF PG PH PK PL \
    PM PN PR PS PT PW PY QA RE RO RS RU RW SA SB SC SD SE SG SH SI SJ SK SL SM SN SO SR SS ST SV \
    SX SY SZ TA TC TD TF TG TH TJ TK TL TM TN TO TR TT TV TW TZ UA UG UM UN US UY UZ VA VC VE VG \
    VI VN VU WF WS XK YE YT ZA ZM ZW GB-ENG GB-SCT GB-WLS";

words! { Style: Diagram, Toy, Neon, Chalk }

part!(PictureEntry as "Picture" {
    name: String,
    data: PictureData,
});

impl PictureEntry {
    pub fn check(&self) -> Checked<()> {
        if self.name.is_empty() {
            return Err(fault("name", "is missing"));
        }
        if self.name.starts_with(FLAG_PREFIX) {
            return Err(fault("name", format!("must not start with `{FLAG_PREFIX}`")));
        }
        let of_this = |cause| fault("data", format!("of the picture `{}` {cause}", self.name));
        self.data.check().map_err(of_this)
    }
}

pub fn check_pictures(pictures: &[PictureEntry]) -> Checked<()> {
    if pictures.len() > MOST_PICTURES {
        let rule = format!("can have at most {MOST_PICTURES} entries, but has {}", pictures.len());
        return Err(fault("pictures", rule));
    }
    pictures.iter().enumerate().try_for_each(|(place, picture)| {
        let checked = match pictures[..place].iter().any(|other| other.name == picture.name) {
            true => Err(fault("name", format!("`{}` is that of another picture", picture.name))),
            false => picture.check(),
        };
        inside(&[Field("pictures"), Item(place)], checked)
    })
}

/// Checks what a ball's `picture` says.
pub fn check_picture_name(name: &str, pictures: &[PictureEntry]) -> Checked<()> {
    let cause = match name.strip_prefix(FLAG_PREFIX) {
        Some(code) if FLAG_CODES.split(' ').any(|known| known == code) => return Ok(()),
        None if pictures.iter().any(|picture| picture.name == name) => return Ok(()),
        Some(code) => format!(
            "there is no flag `{code}`; a flag has its country's two capital letters, as in \
             `{FLAG_PREFIX}BR`"
        ),
        None => format!(
            "there is no picture named `{name}` in `pictures`; a flag is named like \
             `{FLAG_PREFIX}BR`"
        ),
    };
    Err(Fault::new(vec![Field("picture")], cause))
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use std::io::Cursor;

    use image::{ImageFormat, Rgb, RgbImage};

    use super::*;
    use crate::scene::{Scene, Written};

    fn file(width: u32, format: ImageFormat) -> Vec<u8> {
        let (image, mut file) =
            (RgbImage::from_fn(width, 16, |x, y| Rgb([x as u8, y as u8, 9])), Cursor::default());
        image.write_to::<Cursor<Vec<u8>>>(&mut file, format).unwrap();
        file.into_inner()
    }

    fn entry(name: &str, bytes: &[u8]) -> String {
        format!(r#"(name: "{name}", data: {}),"#, PictureData::of_bytes(bytes).inline())
    }

    #[test]
    fn a_picture_that_cannot_be_shown_is_refused_with_the_cause() {
        let [png, jpeg] = [ImageFormat::Png, ImageFormat::Jpeg].map(|format| file(64, format));
        let mut flipped = png.clone();
        flipped[png.len() / 2] ^= 0xff;
        for (pictures, cause) in [
            (entry("a", &png[..png.len() / 2]), "`a` is damaged"),
            (entry("a", &flipped), "`a` is damaged"),
            (entry("a", &jpeg[..jpeg.len() - 9]), "`a` is damaged"),
            (entry("a", b"GIF89a"), "neither a PNG nor a JPEG"),
            (entry("a", &file(2049, ImageFormat::Png)), "at most 2048 on a side"),
            (entry("a", &vec![0; (1 << 20) + 1]), "larger than 1 MiB"),
            (r#"(name: "a", data: "%%%%")"#.into(), "not in base64"),
            (r#"(name: "a")"#.into(), "is missing"),
            (entry("flag:BR", &png), "must not start with"),
            (entry("a", &png).repeat(2), "that of another picture"),
            ((0..101).map(|it| entry(&it.to_string(), &png)).collect(), "at most 100"),
        ] {
            let error = Scene::parse(&format!("(pictures: [{pictures}])")).unwrap_err().to_string();
            assert!(error.contains(cause), "{cause}: {error}");
        }
    }

    #[test]
    fn a_ball_wears_only_what_there_is_and_its_picture_is_written_back() {
        let stored = entry("a", &file(64, ImageFormat::Jpeg));
        let wearing = |name| {
            Scene::parse(&format!(
                r#"(balls: [(pos: (0, 0), picture: "{name}")], pictures: [{stored}])"#
            ))
        };
        assert!(wearing("b").unwrap_err().to_string().contains("no picture named `b`"));
        assert!(wearing("flag:XX").unwrap_err().to_string().contains("no flag `XX`"));
        let scene = wearing("a").unwrap();
        assert_eq!(Scene::parse(&scene.file().to_text()).unwrap().file(), scene.file());
    }
}
