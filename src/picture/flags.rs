//! The flags that balls can wear, from Twemoji.

use std::sync::{Arc, LazyLock, OnceLock};

use resvg::usvg::{Options, Tree};
use tiny_skia::{Pixmap, Transform};
use twemoji_assets::svg::{SvgTwemojiAsset, codes};

use crate::scene::{FLAG_CODES, Square};

/// Each is drawn on a square of this size, right across it and halfway up.
const ARTBOARD: f32 = 36.0;
const HEIGHT: f32 = 26.0;
/// A disc shows the middle of a flag, but the left of these, whose emblem is beside the pole.
const BESIDE_THE_POLE: &str = "AW BA BH BS BY CD CL CN CU CW CZ DJ ER GQ GR GW JO KM KP LR MH MN \
    MY MZ NA NR NU OM PH PR PS PT QA SB SD SG SI SK SS SX TG TL TM TO TW UM US UY UZ VU WS ZW";

/// Naming each keeps the thousands of other emoji out of the program.
macro_rules! assets {
    ($($name:ident)*) => { &[$(&codes::$name),*] };
}

/// In the order of [`FLAG_CODES`].
const ASSETS: &[&SvgTwemojiAsset] = assets! {
    U_1F1E6_1F1E8 U_1F1E6_1F1E9 U_1F1E6_1F1EA U_1F1E6_1F1EB U_1F1E6_1F1EC U_1F1E6_1F1EE
    U_1F1E6_1F1F1 U_1F1E6_1F1F2 U_1F1E6_1F1F4 U_1F1E6_1F1F6 U_1F1E6_1F1F7 U_1F1E6_1F1F8
    U_1F1E6_1F1F9 U_1F1E6_1F1FA U_1F1E6_1F1FC U_1F1E6_1F1FD U_1F1E6_1F1FF U_1F1E7_1F1E6
    U_1F1E7_1F1E7 U_1F1E7_1F1E9 U_1F1E7_1F1EA U_1F1E7_1F1EB U_1F1E7_1F1EC U_1F1E7_1F1ED
    U_1F1E7_1F1EE U_1F1E7_1F1EF U_1F1E7_1F1F1 U_1F1E7_1F1F2 U_1F1E7_1F1F3 U_1F1E7_1F1F4
    U_1F1E7_1F1F6 U_1F1E7_1F1F7 U_1F1E7_1F1F8 U_1F1E7_1F1F9 U_1F1E7_1F1FB U_1F1E7_1F1FC
    U_1F1E7_1F1FE U_1F1E7_1F1FF U_1F1E8_1F1E6 U_1F1E8_1F1E8 U_1F1E8_1F1E9 U_1F1E8_1F1EB
    U_1F1E8_1F1EC U_1F1E8_1F1ED U_1F1E8_1F1EE U_1F1E8_1F1F0 U_1F1E8_1F1F1 U_1F1E8_1F1F2
    U_1F1E8_1F1F3 U_1F1E8_1F1F4 U_1F1E8_1F1F5 U_1F1E8_1F1F6 U_1F1E8_1F1F7 U_1F1E8_1F1FA
    U_1F1E8_1F1FB U_1F1E8_1F1FC U_1F1E8_1F1FD U_1F1E8_1F1FE U_1F1E8_1F1FF U_1F1E9_1F1EA
    U_1F1E9_1F1EC U_1F1E9_1F1EF U_1F1E9_1F1F0 U_1F1E9_1F1F2 U_1F1E9_1F1F4 U_1F1E9_1F1FF
    U_1F1EA_1F1E6 U_1F1EA_1F1E8 U_1F1EA_1F1EA U_1F1EA_1F1EC U_1F1EA_1F1ED U_1F1EA_1F1F7
    U_1F1EA_1F1F8 U_1F1EA_1F1F9 U_1F1EA_1F1FA U_1F1EB_1F1EE U_1F1EB_1F1EF U_1F1EB_1F1F0
    U_1F1EB_1F1F2 U_1F1EB_1F1F4 U_1F1EB_1F1F7 U_1F1EC_1F1E6 U_1F1EC_1F1E7 U_1F1EC_1F1E9
    U_1F1EC_1F1EA U_1F1EC_1F1EB U_1F1EC_1F1EC U_1F1EC_1F1ED U_1F1EC_1F1EE U_1F1EC_1F1F1
    U_1F1EC_1F1F2 U_1F1EC_1F1F3 U_1F1EC_1F1F5 U_1F1EC_1F1F6 U_1F1EC_1F1F7 U_1F1EC_1F1F8
    U_1F1EC_1F1F9 U_1F1EC_1F1FA U_1F1EC_1F1FC U_1F1EC_1F1FE U_1F1ED_1F1F0 U_1F1ED_1F1F2
    U_1F1ED_1F1F3 U_1F1ED_1F1F7 U_1F1ED_1F1F9 U_1F1ED_1F1FA U_1F1EE_1F1E8 U_1F1EE_1F1E9
    U_1F1EE_1F1EA U_1F1EE_1F1F1 U_1F1EE_1F1F2 U_1F1EE_1F1F3 U_1F1EE_1F1F4 U_1F1EE_1F1F6
    U_1F1EE_1F1F7 U_1F1EE_1F1F8 U_1F1EE_1F1F9 U_1F1EF_1F1EA U_1F1EF_1F1F2 U_1F1EF_1F1F4
    U_1F1EF_1F1F5 U_1F1F0_1F1EA U_1F1F0_1F1EC U_1F1F0_1F1ED U_1F1F0_1F1EE U_1F1F0_1F1F2
    U_1F1F0_1F1F3 U_1F1F0_1F1F5 U_1F1F0_1F1F7 U_1F1F0_1F1FC U_1F1F0_1F1FE U_1F1F0_1F1FF
    U_1F1F1_1F1E6 U_1F1F1_1F1E7 U_1F1F1_1F1E8 U_1F1F1_1F1EE U_1F1F1_1F1F0 U_1F1F1_1F1F7
    U_1F1F1_1F1F8 U_1F1F1_1F1F9 U_1F1F1_1F1FA U_1F1F1_1F1FB U_1F1F1_1F1FE U_1F1F2_1F1E6
    U_1F1F2_1F1E8 U_1F1F2_1F1E9 U_1F1F2_1F1EA U_1F1F2_1F1EB U_1F1F2_1F1EC U_1F1F2_1F1ED
    U_1F1F2_1F1F0 U_1F1F2_1F1F1 U_1F1F2_1F1F2 U_1F1F2_1F1F3 U_1F1F2_1F1F4 U_1F1F2_1F1F5
    U_1F1F2_1F1F6 U_1F1F2_1F1F7 U_1F1F2_1F1F8 U_1F1F2_1F1F9 U_1F1F2_1F1FA U_1F1F2_1F1FB
    U_1F1F2_1F1FC U_1F1F2_1F1FD U_1F1F2_1F1FE U_1F1F2_1F1FF U_1F1F3_1F1E6 U_1F1F3_1F1E8
    U_1F1F3_1F1EA U_1F1F3_1F1EB U_1F1F3_1F1EC U_1F1F3_1F1EE U_1F1F3_1F1F1 U_1F1F3_1F1F4
    U_1F1F3_1F1F5 U_1F1F3_1F1F7 U_1F1F3_1F1FA U_1F1F3_1F1FF U_1F1F4_1F1F2 U_1F1F5_1F1E6
    U_1F1F5_1F1EA U_1F1F5_1F1EB U_1F1F5_1F1EC U_1F1F5_1F1ED U_1F1F5_1F1F0 U_1F1F5_1F1F1
    U_1F1F5_1F1F2 U_1F1F5_1F1F3 U_1F1F5_1F1F7 U_1F1F5_1F1F8 U_1F1F5_1F1F9 U_1F1F5_1F1FC
    U_1F1F5_1F1FE U_1F1F6_1F1E6 U_1F1F7_1F1EA U_1F1F7_1F1F4 U_1F1F7_1F1F8 U_1F1F7_1F1FA
    U_1F1F7_1F1FC U_1F1F8_1F1E6 U_1F1F8_1F1E7 U_1F1F8_1F1E8 U_1F1F8_1F1E9 U_1F1F8_1F1EA
    U_1F1F8_1F1EC U_1F1F8_1F1ED U_1F1F8_1F1EE U_1F1F8_1F1EF U_1F1F8_1F1F0 U_1F1F8_1F1F1
    U_1F1F8_1F1F2 U_1F1F8_1F1F3 U_1F1F8_1F1F4 U_1F1F8_1F1F7 U_1F1F8_1F1F8 U_1F1F8_1F1F9
    U_1F1F8_1F1FB U_1F1F8_1F1FD U_1F1F8_1F1FE U_1F1F8_1F1FF U_1F1F9_1F1E6 U_1F1F9_1F1E8
    U_1F1F9_1F1E9 U_1F1F9_1F1EB U_1F1F9_1F1EC U_1F1F9_1F1ED U_1F1F9_1F1EF U_1F1F9_1F1F0
    U_1F1F9_1F1F1 U_1F1F9_1F1F2 U_1F1F9_1F1F3 U_1F1F9_1F1F4 U_1F1F9_1F1F7 U_1F1F9_1F1F9
    U_1F1F9_1F1FB U_1F1F9_1F1FC U_1F1F9_1F1FF U_1F1FA_1F1E6 U_1F1FA_1F1EC U_1F1FA_1F1F2
    U_1F1FA_1F1F3 U_1F1FA_1F1F8 U_1F1FA_1F1FE U_1F1FA_1F1FF U_1F1FB_1F1E6 U_1F1FB_1F1E8
    U_1F1FB_1F1EA U_1F1FB_1F1EC U_1F1FB_1F1EE U_1F1FB_1F1F3 U_1F1FB_1F1FA U_1F1FC_1F1EB
    U_1F1FC_1F1F8 U_1F1FD_1F1F0 U_1F1FE_1F1EA U_1F1FE_1F1F9 U_1F1FF_1F1E6 U_1F1FF_1F1F2
    U_1F1FF_1F1FC U_1F3F4_E0067_E0062_E0065_E006E_E0067_E007F
    U_1F3F4_E0067_E0062_E0073_E0063_E0074_E007F U_1F3F4_E0067_E0062_E0077_E006C_E0073_E007F
};

pub static FLAGS: LazyLock<Vec<Flag>> = LazyLock::new(|| {
    let flag = |(code, &asset)| Flag { code, asset, square: OnceLock::new() };
    FLAG_CODES.split(' ').zip(ASSETS).map(flag).collect()
});

pub struct Flag {
    pub code: &'static str,
    asset: &'static SvgTwemojiAsset,
    square: OnceLock<Arc<Square>>,
}

impl Flag {
    /// In English.
    pub fn country(&self) -> &'static str {
        self.asset.label.map_or(self.code, |label| label.trim_start_matches("flag: "))
    }

    /// It is drawn when it is first asked for.
    pub fn square(&self) -> &Arc<Square> {
        self.square.get_or_init(|| {
            let tree = Tree::from_str(self.asset, &Options::default(), &<_>::default());
            let tree = tree.expect("a flag is an SVG");
            let mut page = Pixmap::new(Square::SIDE, Square::SIDE).expect("it has a size");
            let (margin, scale) = ((ARTBOARD - HEIGHT) / 2.0, Square::SIDE as f32 / HEIGHT);
            let is_left = BESIDE_THE_POLE.split(' ').any(|code| code == self.code);
            let left = if is_left { 0.0 } else { margin };
            let crop = Transform::from_scale(scale, scale).pre_translate(-left, -margin);
            resvg::render(&tree, crop, &mut page.as_mut());
            Arc::new(Square::of_premultiplied(page.take()))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_code_has_the_flag_whose_emoji_spells_it() {
        assert_eq!(FLAG_CODES.split(' ').count(), ASSETS.len());
        for flag in FLAGS.iter() {
            // Countries are spelt in regional indicators, and their parts in tags.
            let letters = flag.asset.emoji.chars().filter_map(|sign| match u32::from(sign) {
                sign @ 0x1f1e6..=0x1f1ff => char::from_u32(sign - 0x1f1e6 + u32::from('A')),
                sign @ 0xe0061..=0xe007a => char::from_u32(sign - 0xe0061 + u32::from('A')),
                _ => None,
            });
            assert_eq!(letters.collect::<String>(), flag.code.replace('-', ""));
        }
    }
}
