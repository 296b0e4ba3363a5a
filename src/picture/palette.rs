//! The colours of things that a scene leaves uncoloured.

/// Red, green and blue in sRGB.
pub type Color = [u8; 3];

pub const BACKGROUND: Color = [0x12, 0x16, 0x1e];
pub const INSIDE_WALLS: Color = [0x18, 0x1e, 0x29];
pub const WALL: Color = [0x46, 0x52, 0x66];

pub const LINE: Color = [0xc9, 0xd2, 0xdf];
pub const TILTING_LINE: Color = [0x6c, 0xb6, 0xff];
pub const STALLED_LINE: Color = [0xff, 0xb4, 0x54];

pub const FIXED_BALL: Color = [0x8b, 0x97, 0xaa];

pub const ROD: Color = [0x8b, 0x97, 0xaa];
pub const ROPE: Color = [0xc9, 0xa6, 0x74];
pub const SPRING: Color = [0xb4, 0xc0, 0xd2];

pub const PLAYER: Color = [0xf3, 0xf0, 0xe8];
pub const VISOR: Color = [0x22, 0x30, 0x4a];
pub const EYE: Color = [0x7f, 0xe7, 0xff];
pub const PACK: Color = [0xe4, 0x6a, 0x4e];
pub const BOOT: Color = [0xe4, 0x6a, 0x4e];
pub const FLAME: Color = [0xff, 0x9f, 0x3d];
pub const FLAME_CORE: Color = [0xff, 0xe9, 0x9a];

/// Handed out to balls in turn. Neighbours in the list differ in lightness as well as in hue.
pub const BALLS: [Color; 6] = [
    [0xf2, 0x8b, 0x6b],
    [0x5e, 0xcf, 0xc1],
    [0xf4, 0xcd, 0x6e],
    [0xa7, 0x93, 0xee],
    [0xa3, 0xd4, 0x85],
    [0xea, 0x86, 0xb0],
];

/// The colour that lies `share` of the way from `from` to `to`.
pub fn mix(from: Color, to: Color, share: f64) -> Color {
    let channel = |from: f64, to: f64| (from + (to - from) * share).round() as u8;
    [0, 1, 2].map(|index| channel(from[index].into(), to[index].into()))
}
