//! How a scene asks to be shown.

use super::names::{Named, Names};
use crate::model::{Label, Model, PartModel, Range};
use crate::scene::check::{Checked, area, fault, inside, number, segment, vector};
use crate::scene::format::{FollowEntry, ViewEntry};
use crate::scene::locate::Step::Field;

pub fn check_view(entry: &ViewEntry, names: &Names, model: &Model) -> Checked<()> {
    area("frame", entry.frame)?;
    number("zoom", entry.zoom, Range::Positive)?;
    vector("pan", entry.pan)?;
    let (slowest, fastest) = ViewEntry::SPEEDS.into_inner();
    number("speed", entry.speed, Range::Between(slowest, fastest))?;
    number("countdown", entry.countdown, Range::Between(0.0, ViewEntry::LONGEST_COUNTDOWN))?;
    number("trails", entry.trails, Range::NotNegative)?;
    number("strobe", entry.strobe, Range::Positive)?;
    number("arrow_scale", entry.arrow_scale, Range::Positive)?;
    entry.ruler.map(|ruler| segment("ruler", ruler)).transpose()?;
    inside(
        &[Field("plot")],
        entry.plot.balls.iter().try_for_each(|name| names.find("balls", name).map(drop)),
    )?;
    match &entry.follow {
        Some(FollowEntry::Ball(name)) => match names.find("follow", name)? {
            Named::Ball(_) => Ok(()),
            Named::Lines(pieces) if model.body_of(pieces.start).is_some() => Ok(()),
            _ => Err(fault("follow", format!("names {name:?}, which is not a ball or a body"))),
        },
        Some(FollowEntry::Leader(name)) => {
            names.find("follow", name)?;
            let is_it = |(label, part): &(Label, PartModel)| {
                label.name.as_deref() == Some(name) && matches!(part, PartModel::Finish(_))
            };
            if model.parts.iter().any(is_it) {
                Ok(())
            } else {
                Err(fault("follow", format!("names {name:?}, which is not a finish line")))
            }
        }
        Some(FollowEntry::Player) if model.player.is_none() => {
            Err(fault("follow", "asks for the player, but the scene has none"))
        }
        _ => Ok(()),
    }
}
