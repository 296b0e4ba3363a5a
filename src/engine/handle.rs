//! The compact numbers by which the engine knows its objects, and the lists that they index.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut};

/// A place in one kind of list.
pub trait Handle: Copy + Eq {
    fn new(place: u32) -> Self;
    fn place(self) -> u32;

    fn at(place: usize) -> Self {
        Self::new(place as u32)
    }

    fn index(self) -> usize {
        self.place() as usize
    }
}

macro_rules! handles {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl Handle for $name {
            fn new(place: u32) -> Self {
                Self(place)
            }

            fn place(self) -> u32 {
                self.0
            }
        }
    )*};
}

handles!(BallHandle, LineHandle, LinkHandle, JointHandle, GateHandle);

/// A list that only one kind of handle can index.
#[derive(Clone, Debug)]
pub struct Table<H, T>(Vec<T>, PhantomData<H>);

pub type PerBall<T> = Table<BallHandle, T>;

impl<H: Handle, T> Table<H, T> {
    pub fn handles(&self) -> impl Iterator<Item = H> + use<H, T> {
        (0..self.len()).map(H::at)
    }

    pub fn entries(&self) -> impl Iterator<Item = (H, &T)> {
        self.handles().zip(&self.0)
    }

    /// Stores `value` under `handle`, which is in use or the next new one.
    pub fn put(&mut self, handle: H, value: T) {
        match self.0.get_mut(handle.index()) {
            Some(place) => *place = value,
            None => self.0.push(value),
        }
    }
}

impl<H, T> Default for Table<H, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<H, T> FromIterator<T> for Table<H, T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(items.into_iter().collect(), PhantomData)
    }
}

impl<H, T> Deref for Table<H, T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<H, T> DerefMut for Table<H, T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<H: Handle, T> Index<H> for Table<H, T> {
    type Output = T;

    fn index(&self, handle: H) -> &T {
        &self.0[handle.index()]
    }
}

impl<H: Handle, T> IndexMut<H> for Table<H, T> {
    fn index_mut(&mut self, handle: H) -> &mut T {
        &mut self.0[handle.index()]
    }
}
