//! How a scene asks to be shown.

use super::names::Names;
use crate::model::{Model, Range};
use crate::scene::check::{Checked, area, fault, inside, number, segment, vector};
use crate::scene::format::{FollowEntry, ViewEntry};
use crate::scene::locate::Step::Field;

pub fn check_view(entry: &ViewEntry, names: &Names, model: &Model) -> Checked<()> {
    area("frame", entry.frame)?;
    number("zoom", entry.zoom, Range::Positive)?;
    vector("pan", entry.pan)?;
    number("trails", entry.trails, Range::NotNegative)?;
    number("strobe", entry.strobe, Range::Positive)?;
    number("arrow_scale", entry.arrow_scale, Range::Positive)?;
    entry.ruler.map(|ruler| segment("ruler", ruler)).transpose()?;
    inside(
        &[Field("plot")],
        entry.plot.balls.iter().try_for_each(|name| names.find("balls", name).map(drop)),
    )?;
    match &entry.follow {
        Some(FollowEntry::Ball(name)) => names.ball("follow", name).map(drop),
        Some(FollowEntry::Player) if model.player.is_none() => {
            Err(fault("follow", "asks for the player, but the scene has none"))
        }
        _ => Ok(()),
    }
}
