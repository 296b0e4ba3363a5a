//! Checks what a scene file says, and turns it into a [`Model`].
//!
//! Entries are taken apart in full, so that a new field cannot be forgotten.

pub mod balls;
mod bodies;
pub mod lines;
mod links;
mod names;
mod parts;
mod rings;
pub mod shapes;

use super::check::{Checked, area, fault, inside, number, required, segment, tally, vector, whole};
use super::format::{FollowEntry, PlayerEntry, SceneFile, ViewEntry, WorldEntry, check_version};
use super::locate::Step::{Field, Item};
use crate::model::{Laws, MOST_BALLS, Model, Numbering, PartModel, PlayerModel, Range};
use names::{Named, Names};

const TOP_RATE: f64 = 1_000_000.0;

pub fn model(file: &SceneFile) -> Checked<Model> {
    check_version(file.version)?;
    balls::check_count(file)?;
    let laws = inside(&[Field("world")], laws(&file.world))?;
    let used = inside(&[Field("world")], tally("numbers_used", file.world.numbers_used, 0.0))?;
    let (balls, lines, bodies, links, parts, scores, player) = Default::default();
    let numbering = Numbering::after(used.cast_unsigned());
    let mut model = Model { laws, balls, numbering, lines, bodies, links, parts, scores, player };
    let mut names = Names::default();
    each("balls", &file.balls, |index, entry| {
        let label = names.label(&entry.name, entry.color, Named::Ball(index))?;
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
        model.parts.push((names.label(entry.name(), color, what)?, part));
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
    inside(&[Field("view")], check_view(&file.view, &names, &model))?;
    Ok(model)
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

fn laws(entry: &WorldEntry) -> Checked<Laws> {
    #[rustfmt::skip]
    let WorldEntry {
        gravity, bounce, friction, rolling, drag, attraction, softening, walls, rate, sleep,
        numbers_used: _,
    } = *entry;
    Ok(Laws {
        gravity: vector("gravity", gravity)?,
        bounce: number("bounce", bounce, Range::BOUNCE)?,
        friction: number("friction", friction, Range::NotNegative)?,
        rolling: number("rolling", rolling, Range::NotNegative)?,
        drag: number("drag", drag, Range::NotNegative)?,
        attraction: number("attraction", attraction, Range::NotNegative)?,
        softening: number("softening", softening, Range::NotNegative)?,
        walls: area("walls", walls)?,
        rate: whole("rate", rate, Range::Between(1.0, TOP_RATE))?,
        sleep,
    })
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

fn check_view(entry: &ViewEntry, names: &Names, model: &Model) -> Checked<()> {
    area("frame", entry.frame)?;
    number("zoom", entry.zoom, Range::Positive)?;
    vector("pan", entry.pan)?;
    number("trails", entry.trails, Range::NotNegative)?;
    number("strobe", entry.strobe, Range::Positive)?;
    number("arrow_scale", entry.arrow_scale, Range::Positive)?;
    entry.ruler.map(|ruler| segment("ruler", ruler)).transpose()?;
    inside(
        &[Field("plot")],
        entry.plot.balls.iter().try_for_each(|name| names.ball("balls", name).map(drop)),
    )?;
    match &entry.follow {
        Some(FollowEntry::Ball(name)) => names.ball("follow", name).map(drop),
        Some(FollowEntry::Player) if model.player.is_none() => {
            Err(fault("follow", "asks for the player, but the scene has none"))
        }
        _ => Ok(()),
    }
}
