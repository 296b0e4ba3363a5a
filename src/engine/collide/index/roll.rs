//! A list of proxies on their way into an index, with a census of each class of size.

use glam::Vec4;

use crate::engine::collide::proxy::Proxy;
use crate::engine::handle::Handle;

/// Classes of size, each for proxies four times as large as the one before. What is endless, or too
/// large for any, is in one more.
pub const CLASSES: usize = 16;
const USUAL_CLASS: i32 = 6;
/// The usual class reaches up to this many times the typical size, and down to a sixteenth of
/// that, so that most scenes need only one class.
const USUAL_SPREAD: f32 = 2.5;
const USUAL_LEAST: f32 = 1.0 / 16.0;
/// The typical size is the median of so many.
const SAMPLES: usize = 15;

#[derive(Clone, Copy, Default)]
pub struct Census {
    pub proxies: usize,
    pub total_size: Vec4,
    pub largest: Vec4,
    /// A proxy around all of them.
    pub bounds: Proxy,
}

impl Census {
    pub fn join(&mut self, other: &Self) {
        self.proxies += other.proxies;
        self.total_size += other.total_size;
        self.largest = self.largest.max(other.largest);
        self.bounds = self.bounds.including(other.bounds);
    }
}

#[derive(Clone, Copy)]
pub struct Item {
    pub proxy: Proxy,
    pub id: u32,
    /// Its class, until the index has given that a grid.
    pub grid: u32,
    /// Its cell, and then its entry.
    pub place: u32,
}

pub struct Roll {
    pub(super) items: Vec<Item>,
    pub(super) censuses: [Census; CLASSES + 1],

    per_class: f32,
}

impl Roll {
    /// Any positive `typical_size` is correct, and the true one is fastest.
    pub fn new(typical_size: f32) -> Self {
        Self {
            items: Vec::new(),
            censuses: Default::default(),

            per_class: 1.0 / (USUAL_SPREAD * typical_size),
        }
    }

    pub fn reserve(&mut self, proxies: usize) {
        self.items.reserve(proxies);
    }

    #[inline(always)]
    pub fn add(&mut self, id: impl Handle, proxy: Proxy) {
        let (id, size) = (id.place(), proxy.size());
        let (relative, one) = (
            size * self.per_class,
            Census { proxies: 1, total_size: size, largest: size, bounds: proxy },
        );
        // The table would say the same, but the next proxy need not wait for a branch.
        if relative.cmplt(Vec4::ONE).all() && relative.cmpge(Vec4::splat(USUAL_LEAST)).any() {
            self.censuses[USUAL_CLASS as usize].join(&one);
            return self.items.push(Item { proxy, id, grid: USUAL_CLASS as u32, place: 0 });
        }
        // The exponent of a float is its logarithm to base 2.
        let class = CLASS_OF_EXPONENT[(relative.max_element().to_bits() >> 23 & 0xff) as usize];
        self.censuses[usize::from(class)].join(&one);
        self.items.push(Item { proxy, id, grid: class.into(), place: 0 });
    }
}

const CLASS_OF_EXPONENT: [u8; 256] = {
    let (mut classes, mut exponent) = ([0; 256], 0);
    while exponent < 256 {
        let log_4 = (exponent as i32 - 127) >> 1;
        let class = USUAL_CLASS + if log_4 >= -1 { log_4 + 1 } else { log_4 + 2 };
        classes[exponent] = if class < 0 {
            0
        } else if class > CLASSES as i32 {
            CLASSES as u8
        } else {
            class as u8
        };
        exponent += 1;
    }
    classes
};

pub fn typical_size(proxies: impl ExactSizeIterator<Item = Proxy>) -> Option<f32> {
    let (mut sizes, mut count, step) = ([0.0; SAMPLES], 0, proxies.len() / SAMPLES + 1);
    for size in proxies.step_by(step).map(|proxy| proxy.size().max_element()) {
        if size.is_normal() {
            sizes[count] = size;
            count += 1;
        }
    }
    sizes[..count].sort_unstable_by(f32::total_cmp);
    sizes[..count].get(count / 2).copied()
}
