//! Checks what a scene file says, and turns it into a [`Model`].
//!
//! Entries are taken apart in full, so that a new field cannot be forgotten.

pub mod balls;
mod bodies;
mod laws;
pub mod lines;
mod links;
mod names;
mod parts;
mod rings;
pub mod shapes;
pub mod trim;
mod view;

use super::check::{Checked, fault, inside, number, required, tally, vector};
use super::format::{PlayerEntry, SceneFile, check_pictures, check_version};
use super::locate::Step::{Field, Item};
use crate::model::{Label, MOST_BALLS, Model, Numbering, PartModel, PlayerModel, Range};
use names::{Named, Names};

pub fn model(file: &SceneFile) -> Checked<Model> {
    check_version(file.version)?;
    balls::check_count(file)?;
    let laws = inside(&[Field("world")], laws::laws(&file.world))?;
    let used = inside(&[Field("world")], tally("numbers_used", file.world.numbers_used, 0.0))?;
    let (balls, lines, bodies, links, parts, scores, player) = Default::default();
    let numbering = Numbering::after(used.cast_unsigned());
    let mut model = Model { laws, balls, numbering, lines, bodies, links, parts, scores, player };
    let mut names = Names::default();
    each("balls", &file.balls, |index, entry| {
        let label = names.label(&entry.name, entry.color, Named::Ball(index))?;
        let label = Label { trim: trim::of_ball(entry)?, ..label };
        model.balls.push((label, balls::ball(entry, &laws)?));
        balls::number_from(index, entry, &mut model)
    })?;
    each("grids", &file.grids, |_, entry| balls::add_grid(entry, &mut model))?;
    let mut masses = rings::Masses::default();
    each("rings", &file.rings, |_, entry| rings::add_ring(entry, &mut masses, &mut model))?;
    each("lines", &file.lines, |_, entry| {
        let pieces = lines::add_line(entry, &mut model)?;
        names.label(&entry.name, None, Named::Lines(pieces)).map(drop)
    })?;
    each("parts", &file.parts, |_, entry| {
        let (part, color) = parts::part(entry, &mut model)?;
        let what =
            if let PartModel::Shape(it) = &part { Named::Lines(it.clone()) } else { Named::Other };
        let label =
            Label { trim: trim::of_part(entry)?, ..names.label(entry.name(), color, what)? };
        model.parts.push((label, part));
        model.scores.push(parts::score(entry)?);
        Ok(())
    })?;
    each("links", &file.links, |_, entry| {
        let label = names.label(entry.name(), None, Named::Other)?;
        model.links.push((label, links::link(entry, &names, &model)?));
        Ok(())
    })?;
    if let Some(entry) = &file.player {
        inside(&[Field("player")], add_player(entry, &names, &mut model))?;
    }
    inside(&[Field("view")], view::check_view(&file.view, &names, &model))?;
    Ok(model)
}

/// Checks what has no part in the model.
pub fn check_rest(file: &SceneFile) -> Checked<()> {
    inside(&[Field("sweep")], file.sweep.check())?;
    inside(&[Field("sound")], file.sound.check())?;
    check_pictures(&file.pictures)?;
    trim::check_pictures_worn(file)
}

/// Whether another ball or line is sure to be within the limits.
pub fn has_room_for_one_more(model: &Model) -> bool {
    (model.balls.len() as u64) < MOST_BALLS && model.lines.len() < lines::MOST_LINES
}

fn each<'a, T>(
    list: &'static str,
    entries: &'a [T],
    mut build: impl FnMut(usize, &'a T) -> Checked<()>,
) -> Checked<()> {
    let mut numbered = entries.iter().enumerate();
    numbered.try_for_each(|(index, entry)| inside(&[Field(list), Item(index)], build(index, entry)))
}

fn add_player(entry: &PlayerEntry, names: &Names, model: &mut Model) -> Checked<()> {
    let PlayerEntry { pos, half_axes, speed, jet_speed, fuel, ref ignores, vel, fuel_used } =
        *entry;
    for name in ignores {
        match names.find("ignores", name)? {
            Named::Ball(index) => model.balls[index].1.ignored_by_player = true,
            Named::Lines(pieces) => {
                model.lines[pieces].iter_mut().for_each(|line| line.1.ignored_by_player = true);
            }
            Named::Other => {}
        }
    }
    let half_axes = vector("half_axes", half_axes)?;
    number("half_axes", half_axes.min_element(), Range::Positive)?;
    if model.laws.walls.is_some_and(|walls| (2.0 * half_axes).cmpgt(walls.size()).any()) {
        return Err(fault("half_axes", "make the player too large to fit between the walls"));
    }
    model.player = Some(PlayerModel {
        pos: vector("pos", required("pos", pos)?)?,
        vel: vector("vel", vel)?,
        half_axes,
        speed: number("speed", speed, Range::NotNegative)?,
        jet_speed: number("jet_speed", jet_speed, Range::NotNegative)?,
        fuel: fuel.map(|fuel| number("fuel", fuel, Range::Positive)).transpose()?,
        fuel_used: number("fuel_used", fuel_used, Range::NotNegative)?,
    });
    Ok(())
}
