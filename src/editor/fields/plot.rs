//! The rows of the panel that a scene opens with.

use super::{Form, label};
use crate::scene::{Panel, Variable, ViewEntry};

const PANELS: &[&str] =
    &["None", "Plot", "Energy", "Momentum", "Speeds", "Impacts", "Steps", "Sweep"];

pub fn panel(ViewEntry { panel, plot, .. }: &mut ViewEntry, form: &mut Form) {
    let open = panel.map_or(0, |it| it as usize + 1);
    if let Some(chosen) =
        form.choice(label("Panel", "", "What is open under the stage."), open, PANELS)
    {
        *panel = chosen.checked_sub(1).map(|place| Panel::ALL[place]);
    }
    form.row(
        label("Plot of", "", r#"Names of balls, bodies and links, as in "red", "rope"."#)
            .or("none"),
        &mut plot.balls,
    );
    form.row(label("Plot the world", "", "Plots the totals beside those."), &mut plot.world);
    if let Some(chosen) =
        form.choice(label("Plot x", "", "What runs across."), plot.x as usize, Variable::WORDS)
    {
        plot.x = Variable::ALL[chosen];
    }
    form.row(
        label("Plot y", "", "What runs upwards, as in MomentumX, MomentumY.").or("energies"),
        &mut plot.y,
    );
    form.row(
        label("Zero of energy", "m", "The height at which the potential energy is 0."),
        &mut plot.zero,
    );
}
