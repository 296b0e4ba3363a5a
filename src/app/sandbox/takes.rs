//! A take is a run that was played by hand. Each is kept when it is given up, so that nobody has to
//! be asked first.

use super::Sandbox;
use crate::runner::Keeper;

impl Sandbox {
    pub fn keep_takes(&mut self, keeper: Option<Keeper>) {
        self.simulation.keep_takes(keeper.clone());
        self.keeper = keeper;
    }

    /// Ends the run for good. The keeper is dropped once it has been given the take.
    pub fn end(&mut self) {
        self.keeper = None;
        self.simulation.end();
    }
}
