//! Four proxies side by side, which one vector instruction compares at once.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x16, mask32x16};
use glam::{Mat4, Vec4, Vec4Swizzles};

use crate::engine::collide::proxy::Proxy;

pub const LANES: usize = 4;
pub const NOBODY: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub struct Block {
    sides: [Vec4; 4],
    pub ids: [u32; LANES],
}

/// An area to search, with each side in all lanes.
pub struct Probe([Vec4; 4]);

impl Probe {
    #[inline(always)]
    pub fn new(area: Proxy) -> Self {
        let far = -area.0;
        Self([far.zzzz(), far.wwww(), far.xxxx(), far.yyyy()])
    }
}

/// The four proxies of a block as areas to search, each in four lanes of a wide vector.
pub struct Probes<S: Simd>([f32x16<S>; 4]);

impl<S: Simd> Probes<S> {
    #[inline(always)]
    pub fn new(simd: S, block: &Block) -> Self {
        Self([
            Self::spread(simd, block.sides[2]),
            Self::spread(simd, block.sides[3]),
            Self::spread(simd, block.sides[0]),
            Self::spread(simd, block.sides[1]),
        ])
    }

    #[inline(always)]
    fn spread(simd: S, side: Vec4) -> f32x16<S> {
        let [a, b, c, d] = (-side).to_array();
        f32x16::simd_from(simd, [a, a, a, a, b, b, b, b, c, c, c, c, d, d, d, d])
    }

    /// Four bits for each of its own proxies, which say which of the block's proxies overlap that.
    #[inline(always)]
    pub fn overlaps(&self, block: &Block) -> u64 {
        (self.reach(block, 0) & self.reach(block, 1) & self.reach(block, 2) & self.reach(block, 3))
            .to_bitmask()
    }

    #[inline(always)]
    fn reach(&self, block: &Block, side: usize) -> mask32x16<S> {
        let theirs = f32x4::simd_from(self.0[side].simd, block.sides[side].to_array());
        f32x16::block_splat(theirs).simd_le(self.0[side])
    }
}

impl Block {
    pub const VACANT: Self = Self { sides: [Proxy::NONE.0; 4], ids: [NOBODY; LANES] };

    #[inline(always)]
    pub fn put(&mut self, lane: usize, id: u32, proxy: Proxy) {
        self.ids[lane] = id;
        for (side, value) in self.sides.iter_mut().zip(proxy.0.to_array()) {
            side.as_mut()[lane] = value;
        }
    }

    #[inline(always)]
    pub fn proxy(&self, lane: usize) -> Proxy {
        let side = |side: usize| self.sides[side].as_ref()[lane];
        Proxy(Vec4::new(side(0), side(1), side(2), side(3)))
    }

    /// A proxy around all four.
    #[inline(always)]
    pub fn bounds(&self) -> Proxy {
        let [left, bottom, right, top] = self.sides;
        let lanes = Mat4::from_cols(left, bottom, right, top).transpose();
        Proxy(lanes.x_axis.min(lanes.y_axis).min(lanes.z_axis.min(lanes.w_axis)))
    }

    /// A bit for each proxy that overlaps the probe's area.
    #[inline(always)]
    pub fn overlaps(&self, probe: &Probe) -> u32 {
        let within = |side: usize| self.sides[side].cmple(probe.0[side]);
        (within(0) & within(1) & within(2) & within(3)).bitmask()
    }
}
