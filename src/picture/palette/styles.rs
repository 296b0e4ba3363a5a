//! The colours of each look, and what becomes of them on another background.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::{BLACK, Color, DARK, LIGHT, Palette, WHITE, contrast, is_light, lightness, mix, rgb};
use crate::scene::{HexColor, Style, ViewEntry};

// The least contrasts with a background: those that the web's accessibility guidelines ask of text
// and of signs, and one at which a patch of colour is still plain to see.
const FOR_TEXT: f64 = 4.5;
const FOR_SIGNS: f64 = 3.0;
const FOR_PATCHES: f64 = 1.5;
/// How far from the background a scene's own colours are kept, on a scale of 255.
const LEAST_DIFFERENCE: f64 = 55.0;
/// On a background that is lighter than this, a scene's own colours are darkened as on white.
const PAPERY: f64 = 200.0;

const TOY: Palette = Palette {
    style: Style::Toy,
    backdrop: [rgb(0x8fdcff), rgb(0xffe6f2)],
    background: rgb(0xc7e1f9),
    inside_walls: rgb(0xc7e1f9),
    wall: rgb(0x5a6cf0),
    grid: rgb(0xa3bfd6),
    line: rgb(0x1c2358),
    muted: rgb(0x465086),
    peg: rgb(0x5d69ad),
    tracks: [rgb(0xff5d8f), rgb(0xffb01f), rgb(0x17c9a5), rgb(0x9a6bff)],
    tilting_line: rgb(0x0f5fe0),
    belt: rgb(0xf2f4ff),
    stalled_line: rgb(0xc24400),
    balls: [
        rgb(0xff3b3b),
        rgb(0x1f7cff),
        rgb(0xffd21a),
        rgb(0x1fc24d),
        rgb(0xff841f),
        rgb(0xc04dff),
    ],
    lightest: 120.0,
    least_difference: LEAST_DIFFERENCE,
    ..LIGHT
};

const NEON: Palette = Palette {
    style: Style::Neon,
    backdrop: [rgb(0x04030e), rgb(0x12062a)],
    background: rgb(0x0b051c),
    inside_walls: rgb(0x0b051c),
    wall: rgb(0x6a3cff),
    grid: rgb(0x241a4a),
    line: rgb(0xeef0ff),
    muted: rgb(0x9d94d6),
    peg: rgb(0x8f6bff),
    tracks: [rgb(0x00e0ff), rgb(0xff2bd1), rgb(0x9257ff), rgb(0x1fffa8)],
    tilting_line: rgb(0xffe14a),
    stalled_line: rgb(0xff8a2b),
    rope: rgb(0xffb86b),
    belt: rgb(0x4a35b8),
    balls: [
        rgb(0xff3d7f),
        rgb(0x22ccff),
        rgb(0xffe11f),
        rgb(0x4dff5a),
        rgb(0xff8a1f),
        rgb(0xc45cff),
    ],
    least_difference: LEAST_DIFFERENCE,
    ..DARK
};

const CHALK: Palette = Palette {
    style: Style::Chalk,
    backdrop: [rgb(0x2b453c), rgb(0x1f332d)],
    background: rgb(0x253c35),
    inside_walls: rgb(0x253c35),
    wall: rgb(0xb07d48),
    grid: rgb(0x3f574f),
    line: rgb(0xf4f3ea),
    muted: rgb(0xadbfb5),
    peg: rgb(0xdfe4da),
    tracks: [rgb(0xf4f3ea); 4],
    tilting_line: rgb(0x9ad4ff),
    stalled_line: rgb(0xffc178),
    rope: rgb(0xe6c898),
    belt: rgb(0x6f877d),
    force: rgb(0xff9a85),
    balls: [
        rgb(0xffe27a),
        rgb(0x8fd3ff),
        rgb(0xff9db8),
        rgb(0xa6ec9a),
        rgb(0xffb26b),
        rgb(0xcdb0ff),
    ],
    least_difference: 1.5 * LEAST_DIFFERENCE,
    ..DARK
};

impl Palette {
    /// The colours that a view asks for. A diagram keeps these, which are the theme's.
    pub fn dressed_for(&'static self, view: &ViewEntry) -> &'static Self {
        /// One for each background that has been tried. Each is kept for good, which takes a
        /// hundred bytes and lets a palette be handed round like a number.
        static MIXED: Mutex<BTreeMap<(Style, Color), &Palette>> = Mutex::new(BTreeMap::new());
        let usual = match view.look {
            Style::Diagram => self,
            Style::Toy => &TOY,
            Style::Neon => &NEON,
            Style::Chalk => &CHALK,
        };
        let Some(HexColor(ground)) = view.background else { return usual };
        let mut mixed = MIXED.lock().unwrap_or_else(PoisonError::into_inner);
        mixed.entry((view.look, ground)).or_insert_with(|| Box::leak(Box::new(usual.on(ground))))
    }

    /// The same look on another `ground`, with every colour as far from that as it has to be.
    fn on(&self, ground: Color) -> Self {
        let (theme, far) = if is_light(ground) { (&LIGHT, BLACK) } else { (&DARK, WHITE) };
        let is_diagram = self.style == Style::Diagram;
        let suits = !is_diagram && is_light(self.background) == is_light(ground);
        let inks = if suits { self } else { theme };
        // Chalk on paper is ink. Toys and lamps keep their colours anywhere.
        let things = if matches!(self.style, Style::Toy | Style::Neon) { self } else { inks };
        let apart = |color: Color, least: f64| {
            let mut shades = (0..20).map(|step| mix(color, far, f64::from(step) / 20.0));
            shades.find(|&shade| contrast(shade, ground) >= least).unwrap_or(far)
        };
        let sign = |color| apart(color, FOR_SIGNS);
        let patch =
            |color| if self.style == Style::Toy { color } else { apart(color, FOR_PATCHES) };
        Self {
            style: self.style,
            backdrop: [ground; 2],
            background: ground,
            inside_walls: ground,
            wall: patch(things.wall),
            grid: mix(ground, far, 0.14),
            line: apart(inks.line, FOR_TEXT),
            muted: apart(inks.muted, FOR_TEXT),
            peg: patch(things.peg),
            tracks: things.tracks.map(|it| if self.style == Style::Toy { it } else { sign(it) }),
            tilting_line: sign(inks.tilting_line),
            stalled_line: sign(inks.stalled_line),
            rope: sign(inks.rope),
            belt: patch(things.belt),
            velocity: sign(inks.velocity),
            momentum: sign(inks.momentum),
            force: sign(inks.force),
            balls: things.balls.map(patch),
            ramp: inks.ramp.map(patch),
            lightest: if lightness(ground) > PAPERY { LIGHT.lightest } else { DARK.lightest },
            least_difference: LEAST_DIFFERENCE,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dressed(look: Style, background: Option<Color>) -> &'static Palette {
        DARK.dressed_for(&ViewEntry {
            look,
            background: background.map(HexColor),
            ..<_>::default()
        })
    }

    #[test]
    fn words_and_arrows_keep_their_contrast_on_any_background() {
        let levels = [0, 90, 128, 190, 255];
        let grounds = levels.map(|red| levels.map(|green| levels.map(|blue| [red, green, blue])));
        let grounds = grounds.as_flattened().as_flattened().iter().copied().map(Some);
        for (ground, &look) in
            grounds.chain([None]).flat_map(|it| Style::ALL.iter().map(move |look| (it, look)))
        {
            let it = dressed(look, ground);
            assert!(ground.is_none_or(|ground| it.backdrop == [ground; 2]));
            let texts = [it.line, it.muted].map(|color| (color, FOR_TEXT));
            let signs = [it.velocity, it.momentum, it.force, it.tilting_line, it.stalled_line];
            for (color, least) in texts.into_iter().chain(signs.map(|color| (color, FOR_SIGNS))) {
                let worst = it.backdrop.map(|behind| contrast(color, behind));
                assert!(worst[0].min(worst[1]) >= least, "{look:?}: {color:?} on {ground:?}");
            }
        }
    }

    #[test]
    fn a_ball_of_the_backgrounds_colour_is_set_off_and_others_are_left_alone() {
        let (red, blue) = ([200, 0, 0], [0, 90, 255]);
        let palette = dressed(Style::Diagram, Some(red));
        assert!(contrast(palette.solid(red), red) > 1.3);
        assert_eq!(palette.solid(blue), blue);
        assert_eq!(dressed(Style::Diagram, None), &DARK);
    }
}
