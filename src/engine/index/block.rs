//! Four pens side by side, which one vector instruction compares at once.

use glam::{Mat4, Vec4, Vec4Swizzles};

use crate::engine::pen::Pen;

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
    pub fn new(area: Pen) -> Self {
        let far = -area.0;
        Self([far.zzzz(), far.wwww(), far.xxxx(), far.yyyy()])
    }
}

impl Block {
    pub const VACANT: Self = Self { sides: [Pen::NONE.0; 4], ids: [NOBODY; LANES] };

    #[inline(always)]
    pub fn put(&mut self, lane: usize, id: u32, pen: Pen) {
        self.ids[lane] = id;
        for (side, value) in self.sides.iter_mut().zip(pen.0.to_array()) {
            side.as_mut()[lane] = value;
        }
    }

    #[inline(always)]
    pub fn pen(&self, lane: usize) -> Pen {
        let side = |side: usize| self.sides[side].as_ref()[lane];
        Pen(Vec4::new(side(0), side(1), side(2), side(3)))
    }

    #[inline(always)]
    pub fn probe(&self, lane: usize) -> Probe {
        Probe([2, 3, 0, 1].map(|side| Vec4::splat(-self.sides[side].as_ref()[lane])))
    }

    /// A pen around all four.
    #[inline(always)]
    pub fn bounds(&self) -> Pen {
        let [left, bottom, right, top] = self.sides;
        let lanes = Mat4::from_cols(left, bottom, right, top).transpose();
        Pen(lanes.x_axis.min(lanes.y_axis).min(lanes.z_axis.min(lanes.w_axis)))
    }

    /// A bit for each pen that overlaps the probe's area.
    #[inline(always)]
    pub fn overlaps(&self, probe: &Probe) -> u32 {
        let within = |side: usize| self.sides[side].cmple(probe.0[side]);
        (within(0) & within(1) & within(2) & within(3)).bitmask()
    }
}
