//! The compact numbers that the engine knows its balls by.

/// A place in the engine's list of balls.
pub type Slot = u32;

/// A list that is indexed by the compact numbers which the engine stores.
#[derive(Clone, Debug, Default)]
pub struct BySlot<T>(pub Vec<T>);

impl<T> std::ops::Index<Slot> for BySlot<T> {
    type Output = T;

    fn index(&self, slot: Slot) -> &T {
        &self.0[slot as usize]
    }
}

impl<T> std::ops::IndexMut<Slot> for BySlot<T> {
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.0[slot as usize]
    }
}

impl<T> BySlot<T> {
    /// Stores `value` in `slot`, which is in use or the next new one.
    pub fn put(&mut self, slot: Slot, value: T) {
        match self.0.get_mut(slot as usize) {
            Some(place) => *place = value,
            None => self.0.push(value),
        }
    }
}
