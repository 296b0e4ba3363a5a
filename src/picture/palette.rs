//! The colours of things that a scene leaves uncoloured.

mod styles;

use crate::scene::Style;

/// Red, green and blue in sRGB.
pub type Color = [u8; 3];

const fn rgb(hex: u32) -> Color {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}

pub const BLACK: Color = [0; 3];
pub const WHITE: Color = [u8::MAX; 3];
pub const PLAYER: Color = rgb(0xf3f0e8);
pub const TOY_SUIT: Color = rgb(0xffb01f);
pub const VISOR: Color = rgb(0x22304a);
pub const EYE: Color = rgb(0x7fe7ff);
pub const PACK: Color = rgb(0xe46a4e);
pub const BOOT: Color = rgb(0xe46a4e);
pub const FLAME: Color = rgb(0xff9f3d);
pub const FLAME_CORE: Color = rgb(0xffe99a);

/// The share of white in a scene's own colours on a blackboard.
const CHALKINESS: f64 = 0.25;
/// A colour whose channels differ by less than this has no hue to speak of.
const GREYISH: f64 = 48.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Palette {
    /// How things are drawn in these colours.
    pub style: Style,
    /// At the top and at the bottom.
    pub backdrop: [Color; 2],
    /// Halfway between those.
    pub background: Color,
    pub inside_walls: Color,
    pub wall: Color,
    pub grid: Color,
    /// For lines and for text.
    pub line: Color,
    /// For rods and lesser text.
    pub muted: Color,
    /// For fixed balls.
    pub peg: Color,
    /// For lines and shapes, handed out in turn.
    pub tracks: [Color; 4],
    pub tilting_line: Color,
    pub stalled_line: Color,
    pub rope: Color,
    pub belt: Color,
    pub velocity: Color,
    pub momentum: Color,
    pub force: Color,
    /// Handed out in turn. They go by Okabe and Ito's set for colour-blind eyes.
    pub balls: [Color; 6],
    /// From least to most. Its lightness runs one way, so it can be read without its hues.
    ramp: [Color; 5],
    /// Of a scene's own colours, on a scale of 255. Lighter ones would be lost on the background.
    lightest: f64,
    /// How far from the background a scene's own colours are kept, on the same scale.
    least_difference: f64,
}

pub const DARK: Palette = Palette {
    style: Style::Diagram,
    backdrop: [rgb(0x12161e); 2],
    background: rgb(0x12161e),
    inside_walls: rgb(0x181e29),
    wall: rgb(0x465266),
    grid: rgb(0x2a3343),
    line: rgb(0xc9d2df),
    muted: rgb(0x8b97aa),
    peg: rgb(0x8b97aa),
    tracks: [rgb(0xc9d2df); 4],
    tilting_line: rgb(0x6cb6ff),
    stalled_line: rgb(0xffb454),
    rope: rgb(0xc9a674),
    belt: rgb(0x465266),
    velocity: rgb(0x5fe0c0),
    momentum: rgb(0xf0e442),
    force: rgb(0xff7f66),
    balls: [
        rgb(0xe69f00),
        rgb(0x56b4e9),
        rgb(0x009e73),
        rgb(0xf0e442),
        rgb(0xd55e00),
        rgb(0xcc79a7),
    ],
    ramp: [rgb(0x4458d0), rgb(0x9445c2), rgb(0xe05c8c), rgb(0xfb9a48), rgb(0xf9f486)],
    lightest: 255.0,
    least_difference: 0.0,
};

/// For projectors and for paper.
pub const LIGHT: Palette = Palette {
    style: Style::Diagram,
    backdrop: [rgb(0xffffff); 2],
    background: rgb(0xffffff),
    inside_walls: rgb(0xfcfcfd),
    wall: rgb(0x30363f),
    grid: rgb(0xd3d8e0),
    line: rgb(0x10141a),
    muted: rgb(0x4f5967),
    peg: rgb(0x4f5967),
    tracks: [rgb(0x10141a); 4],
    tilting_line: rgb(0x0058b8),
    stalled_line: rgb(0xb04a00),
    rope: rgb(0x7a5520),
    belt: rgb(0xbcc4d0),
    velocity: rgb(0x00705a),
    momentum: rgb(0x5a10a8),
    force: rgb(0xc83200),
    balls: [
        rgb(0xe69f00),
        rgb(0x0a4fa8),
        rgb(0x009e73),
        rgb(0x56b4e9),
        rgb(0xd55e00),
        rgb(0xcc79a7),
    ],
    ramp: [rgb(0xf0b000), rgb(0xe0622e), rgb(0xb12a7c), rgb(0x6a12a0), rgb(0x141070)],
    lightest: 165.0,
    least_difference: 0.0,
};

impl Palette {
    /// A scene's own colour, made darker or lighter if it has to be.
    #[inline]
    pub fn legible(&self, color: Color) -> Color {
        let lightness = lightness(color);
        let color = match lightness <= self.lightest {
            true => color,
            false => mix(BLACK, color, self.lightest / lightness),
        };
        if self.least_difference > 0.0 { self.set_off(color) } else { color }
    }

    /// The same for a ball, a body or a track. A toy has a dark edge, and so may be of any colour.
    #[inline]
    pub fn solid(&self, color: Color) -> Color {
        match self.style {
            Style::Diagram => self.legible(color),
            Style::Toy => color,
            Style::Neon => self.legible(vivid(color)),
            Style::Chalk if self.lightest < DARK.lightest => self.legible(color),
            Style::Chalk => self.legible(mix(color, WHITE, CHALKINESS)),
        }
    }

    /// Makes a colour that is too like the background more like that of text.
    fn set_off(&self, color: Color) -> Color {
        let difference = |color: Color| {
            let channels = [0, 1, 2].map(|index| color[index].abs_diff(self.background[index]));
            lightness(channels)
        };
        let mut shades = (0..10).map(|tenths| mix(color, self.line, f64::from(tenths) / 10.0));
        shades.find(|&shade| difference(shade) >= self.least_difference).unwrap_or(self.line)
    }

    pub fn shades(&self) -> Shades {
        Shades(std::array::from_fn(|step| self.shade(step as f64 / f64::from(u8::MAX))))
    }

    /// The colour for a `share`, from 0 to 1, of the top of a scale.
    pub fn shade(&self, share: f64) -> Color {
        let last = self.ramp.len() - 1;
        let place = share.clamp(0.0, 1.0) * last as f64;
        let below = (place as usize).min(last - 1);
        mix(self.ramp[below], self.ramp[below + 1], place - below as f64)
    }
}

/// A palette's ramp in steps that are too fine to see, mixed once for a whole crowd.
pub struct Shades([Color; 256]);

impl Shades {
    #[inline]
    pub fn at(&self, share: f64) -> Color {
        self.0[usize::from((share * f64::from(u8::MAX) + 0.5) as u8)]
    }
}

/// From 1 for equal lightness to 21 for black and white, as the web's accessibility guidelines
/// have it.
pub fn contrast(a: Color, b: Color) -> f64 {
    let linear = |channel: u8| match f64::from(channel) / 255.0 {
        dim @ ..=0.04045 => dim / 12.92,
        bright => ((bright + 0.055) / 1.055).powf(2.4),
    };
    let [a, b] = [a, b]
        .map(|it| it.map(linear))
        .map(|[red, green, blue]| 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05);
    a.max(b) / a.min(b)
}

/// Whether black shows better on it than white.
pub fn is_light(ground: Color) -> bool {
    contrast(BLACK, ground) > contrast(WHITE, ground)
}

/// The same hue as a lamp would have it: brighter and purer, unless it is nearly grey.
fn vivid(color: Color) -> Color {
    let [red, green, blue] = color.map(f64::from);
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    if most - least < GREYISH {
        return color;
    }
    let floor = least / 2.0;
    color.map(|it| (floor + (255.0 - floor) * (f64::from(it) - least) / (most - least)) as u8)
}

/// On a scale of 255, roughly and quickly.
#[inline]
fn lightness([red, green, blue]: Color) -> f64 {
    0.25 * f64::from(red) + 0.625 * f64::from(green) + 0.125 * f64::from(blue)
}

/// The colour that lies `share` of the way from `from` to `to`.
pub fn mix(from: Color, to: Color, share: f64) -> Color {
    let channel = |from: f64, to: f64| (from + (to - from) * share + 0.5) as u8;
    [0, 1, 2].map(|index| channel(from[index].into(), to[index].into()))
}

#[cfg(test)]
mod tests {
    use glam::{DMat3, DVec3};

    use super::*;

    /// Machado, Oliveira and Fernandes (2009): eyes without red, green or blue cones, row by row.
    const EYES: [[f64; 9]; 3] = [
        [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
        [0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969],
        [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
    ];
    const GAMMA: f64 = 2.2;

    fn seen(color: Color, eye: &[f64; 9]) -> DVec3 {
        let light = (DVec3::from(color.map(f64::from)) / 255.0).powf(GAMMA);
        (DMat3::from_cols_array(eye).transpose() * light).max(DVec3::ZERO).powf(GAMMA.recip())
    }

    #[test]
    fn colour_blind_eyes_can_tell_the_balls_and_the_arrows_apart() {
        for palette in [DARK, LIGHT] {
            for colors in [&palette.balls[..], &[palette.velocity, palette.momentum, palette.force]]
            {
                for (eye, (place, &color)) in
                    EYES.iter().flat_map(|eye| colors.iter().enumerate().map(move |it| (eye, it)))
                {
                    for &other in &colors[..place] {
                        let difference = seen(color, eye).distance(seen(other, eye));
                        assert!(difference > 0.15, "{color:?} and {other:?}: {difference}");
                    }
                }
            }
        }
    }
}
