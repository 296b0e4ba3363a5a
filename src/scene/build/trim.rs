//! The pictures, notes and groups of objects.

use std::sync::Arc;

use crate::model::{Range, Trim};
use crate::scene::check::{Checked, inside, whole};
use crate::scene::format::{BallEntry, LineEntry, PartEntry, SceneFile, check_picture_name};
use crate::scene::locate::Step::{Field, Item};

pub fn of_ball(entry: &BallEntry) -> Checked<Trim> {
    let picture = entry.picture.clone().map(Arc::new);
    Ok(Trim { picture, note: entry.note.map(|it| it.0), ..in_group(entry.group)? })
}

pub fn of_line(entry: &LineEntry) -> Checked<Trim> {
    Ok(Trim { note: entry.note.map(|it| it.0), ..in_group(entry.group)? })
}

/// That of an emitter is for its balls. The pieces of a shape have their own.
pub fn of_part(entry: &PartEntry) -> Checked<Trim> {
    match entry {
        PartEntry::Emitter(it) => inside(&[Field("ball")], of_ball(&it.ball)),
        PartEntry::Drain(it) | PartEntry::Counter(it) | PartEntry::Finish(it) => in_group(it.group),
        PartEntry::Portal(it) => in_group(it.group),
        PartEntry::Label(it) => in_group(it.group),
        PartEntry::Path(_) | PartEntry::Box(_) | PartEntry::Polygon(_) | PartEntry::Hoop(_) => {
            Ok(Trim::default())
        }
    }
}

fn in_group(group: f64) -> Checked<Trim> {
    let group = whole("group", group, Range::Between(0.0, u32::MAX.into()))?;
    Ok(Trim { group, ..Trim::default() })
}

pub fn check_pictures_worn(file: &SceneFile) -> Checked<()> {
    let balls = file.balls.iter().enumerate().map(|(at, ball)| ("balls", at, ball));
    let grids = file.grids.iter().enumerate().map(|(at, grid)| ("grids", at, &grid.ball));
    let rings = file.rings.iter().enumerate().map(|(at, ring)| ("rings", at, &ring.ball));
    let parts = file.parts.iter().enumerate().filter_map(|(at, part)| match part {
        PartEntry::Emitter(it) => Some(("parts", at, &it.ball)),
        _ => None,
    });
    for (list, place, ball) in balls.chain(grids).chain(rings).chain(parts) {
        if let Some(name) = &ball.picture {
            inside(&[Field(list), Item(place)], check_picture_name(name, &file.pictures))?;
        }
    }
    Ok(())
}
