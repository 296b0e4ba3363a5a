//! The world's sliders and the scene's own. Both edit the starting scene.

use super::Sandbox;
use super::dials::Dials;
use crate::editor::logic::drives;
use crate::scene::Scene;

const STEP_NAME: &str = "moving a slider";

impl Sandbox {
    pub fn dials(&self) -> Dials {
        self.dials.following(&self.editor.file().world)
    }

    /// The dials as the scene was opened or last saved.
    pub fn saved_dials(&self) -> Dials {
        Dials::of(&self.editor.document().saved().file().world)
    }

    pub fn set_dials(&mut self, dials: Dials) -> Result<(), String> {
        if dials == self.dials() {
            return Ok(());
        }
        self.pass_on_edits();
        let mut changed = self.editor.file().clone();
        dials.write_to(&mut changed.world, &self.editor.document().saved().file().world);
        drives::objection(self.editor.file(), &mut changed).map_or(Ok(()), Err)?;
        self.dials = dials;
        self.editor.revise(STEP_NAME, |file| *file = changed)?;
        self.send_edits();
        Ok(())
    }

    /// A gravity that is strong for this scene: at least twice its own, and enough to pull a ball
    /// across it in a second and a half.
    pub fn strong_gravity(&self) -> f64 {
        (2.0 * self.saved_dials().gravity).max(self.look.proportions.frame.size().max_element())
    }

    /// An attraction that is strong for this scene: twice its own, or else enough for its whole
    /// mass to pull a ball in from the edge in about two seconds.
    pub fn strong_attraction(&self) -> f64 {
        let (span, mass) =
            (self.look.proportions.frame.size().max_element(), self.look.proportions.total_mass);
        let own = self.saved_dials().attraction;
        if own > 0.0 { 2.0 * own } else { span.powi(3) / (25.0 * mass) }
    }

    /// Moves some of the scene's own sliders, each by its place, and starts the experiment again.
    pub fn set_sliders(&mut self, values: &[(usize, f64)]) -> Result<(), String> {
        let mut scene = Scene::clone(self.scene());
        for &(place, value) in values {
            scene.set_slider(place, value).map_err(|error| error.to_string())?;
        }
        self.pass_on_edits();
        // A lesson's lock does not hold against its own sliders.
        let was_unlocked = self.editor.set_unlocked(true);
        let outcome = self.editor.revise(STEP_NAME, |file| {
            file.clone_from(scene.file());
            drives::fit_links(file);
        });
        self.editor.set_unlocked(was_unlocked);
        outcome?;
        self.send_edits();
        self.restart();
        Ok(())
    }

    /// The scene's own sliders that stand elsewhere than when it was saved, with that value.
    pub fn moved_sliders(&self) -> Vec<(usize, f64)> {
        // A value that is read back through a power may differ in its last digits.
        const SAME: f64 = 1e-12;
        let pairs = self.scene().sliders().zip(self.editor.document().saved().sliders());
        let moved = pairs.enumerate().filter(|(_, (now, saved))| {
            now.label == saved.label && (now.value - saved.value).abs() > SAME * saved.value.abs()
        });
        moved.map(|(place, (_, saved))| (place, saved.value)).collect()
    }
}
