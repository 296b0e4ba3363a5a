//! Sliders, readings and rules refer to things by name. These edits keep such references whole.

use super::assign::name_in;
use super::format::SceneFile;

impl SceneFile {
    /// Changes each name of an object, a slider or a score to what `new_name` gives for it, if that
    /// gives anything.
    pub fn redirect_formulas(&mut self, new_name: &mut dyn FnMut(&str) -> Option<String>) {
        for drive in self.sliders.iter_mut().flat_map(|slider| &mut slider.drives) {
            let owner = name_in(&drive.target).unwrap_or_default();
            if let Some(new) = new_name(owner) {
                drive.target.replace_range(..owner.len(), &new);
            }
        }
    }

    /// Drops whatever cannot do without the objects, sliders or scores that are gone.
    pub fn forget_in_formulas(&mut self, is_gone: &dyn Fn(&str) -> bool) {
        self.sliders.retain_mut(|slider| {
            slider.drives.retain(|drive| !name_in(&drive.target).is_ok_and(is_gone));
            !slider.drives.is_empty()
        });
    }
}
