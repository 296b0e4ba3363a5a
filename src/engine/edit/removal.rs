//! Takes a link out of the world.

use crate::engine::Engine;
use crate::engine::handle::{Handle, LinkHandle};

impl Engine {
    /// Its place stays, empty. The energy of a spring is booked as an edit.
    pub fn remove_link(&mut self, index: LinkHandle) {
        if self.objects.links[index].is_some() {
            let mut links = self.objects.links.to_vec();
            links[index.index()] = None;
            self.replace_links(links);
        } else {
            let mut joints = self.objects.joints.as_slice()[..self.objects.given_joints].to_vec();
            joints[index.index()] = None;
            self.replace_joints(joints);
        }
    }
}
