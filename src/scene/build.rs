//! Checks what a scene file says, and turns it into a [`Model`].
//!
//! Entries are taken apart in full, so that a new field cannot be forgotten.

pub mod balls;
mod lines;
mod parts;
mod rings;
pub mod shapes;

use std::collections::BTreeMap;

use super::check::{Checked, area, fault, inside, number, required, segment, tally, vector, whole};
use super::error::suggestion;
use super::format::{
    FollowEntry, LinkEntry, PlayerEntry, SceneFile, ViewEntry, WorldEntry, check_version,
};
use super::locate::Step::{Field, Item};
use super::values::{EndEntry, HexColor, Vector};
use crate::math::Vec2;
use crate::model::{
    End, Label, Laws, LinkKind, LinkModel, MOST_BALLS, Model, Numbering, PartModel, PlayerModel,
    Range,
};

const TOP_RATE: f64 = 1_000_000.0;

#[derive(Clone, Copy)]
enum Named {
    Ball(usize),
    Line(usize),
    Link,
    Part(usize),
}

#[derive(Default)]
struct Names<'a>(BTreeMap<&'a str, Named>);

impl<'a> Names<'a> {
    fn label(
        &mut self,
        name: &'a Option<String>,
        color: Option<HexColor>,
        what: Named,
    ) -> Checked<Label> {
        if let Some(name) = name
            && self.0.insert(name, what).is_some()
        {
            return Err(fault("name", format!("must be unique, but {name:?} is used twice")));
        }
        Ok(Label { name: name.as_deref().map(Box::from), color: color.map(|color| color.0) })
    }

    fn find(&self, field: &'static str, name: &str) -> Checked<Named> {
        self.0.get(name).copied().ok_or_else(|| {
            let known: Vec<_> = self.0.keys().copied().collect();
            fault(
                field,
                format!("names {name:?}, but nothing is called that; {}", suggestion(name, &known)),
            )
        })
    }

    fn ball(&self, field: &'static str, name: &str) -> Checked<usize> {
        match self.find(field, name)? {
            Named::Ball(index) => Ok(index),
            _ => Err(fault(field, format!("names {name:?}, which is not a ball"))),
        }
    }
}

pub fn model(file: &SceneFile) -> Checked<Model> {
    check_version(file.version)?;
    balls::check_count(file)?;
    let laws = inside(&[Field("world")], laws(&file.world))?;
    let used = inside(&[Field("world")], tally("numbers_used", file.world.numbers_used, 0.0))?;
    let (balls, lines, links, parts, scores, player) = Default::default();
    let numbering = Numbering::after(used.cast_unsigned());
    let mut model = Model { laws, balls, numbering, lines, links, parts, scores, player };
    let mut names = Names::default();
    each("balls", &file.balls, |index, entry| {
        let label = names.label(&entry.name, entry.color, Named::Ball(index))?;
        model.balls.push((label, balls::ball(entry, &laws)?));
        balls::number_from(index, entry, &mut model)
    })?;
    each("grids", &file.grids, |_, entry| balls::add_grid(entry, &mut model))?;
    let mut masses = rings::Masses::default();
    each("rings", &file.rings, |_, entry| rings::add_ring(entry, &mut masses, &mut model))?;
    each("lines", &file.lines, |index, entry| {
        let label = names.label(&entry.name, entry.color, Named::Line(index))?;
        model.lines.push((label, lines::line(entry)?));
        Ok(())
    })?;
    each("links", &file.links, |_, entry| {
        let label = names.label(entry.common().0, None, Named::Link)?;
        model.links.push((label, link(entry, &names, &model)?));
        Ok(())
    })?;
    each("parts", &file.parts, |index, entry| {
        let (part, color) = parts::part(entry, &mut model)?;
        model.parts.push((names.label(entry.name(), color, Named::Part(index))?, part));
        model.scores.push(parts::score(entry)?);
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
    (model.balls.len() as u64) < MOST_BALLS && model.lines.len() < shapes::MOST_LINES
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

fn link(entry: &LinkEntry, names: &Names, model: &Model) -> Checked<LinkModel> {
    let end = |field, entry: &EndEntry| match entry {
        EndEntry::Ball(name) => {
            names.ball(field, name).map(|at| (End::Ball(at as u32), model.balls[at].1.pos))
        }
        EndEntry::Point(x, y) => {
            vector(field, Vector(Vec2::new(*x, *y))).map(|at| (End::Point(at), at))
        }
    };
    let (_, [a, b], length) = entry.common();
    let ((a, a_pos), (b, b_pos)) = (end("a", a)?, end("b", b)?);
    if a.ball() == b.ball() {
        return Err(fault("b", "and `a` must be a ball and a point, or two different balls"));
    }
    let (kind, lengths) = match *entry {
        LinkEntry::Rod { .. } => (LinkKind::Rod, Range::Positive),
        LinkEntry::Rope { .. } => (LinkKind::Rope, Range::Positive),
        LinkEntry::Spring { stiffness, damping, .. } => {
            let stiffness = number("stiffness", stiffness, Range::NotNegative)?;
            let damping = number("damping", damping, Range::NotNegative)?;
            (LinkKind::Spring { stiffness, damping }, Range::NotNegative)
        }
    };
    let length = number("length", length.unwrap_or(a_pos.distance(b_pos)), lengths)?;
    Ok(LinkModel { kind, ends: [a, b], length })
}

fn add_player(entry: &PlayerEntry, names: &Names, model: &mut Model) -> Checked<()> {
    let PlayerEntry { pos, half_axes, speed, jet_speed, fuel, ref ignores, vel, fuel_used } =
        *entry;
    for name in ignores {
        match names.find("ignores", name)? {
            Named::Ball(index) => model.balls[index].1.ignored_by_player = true,
            Named::Line(index) => model.lines[index].1.ignored_by_player = true,
            Named::Link => {}
            Named::Part(index) => {
                if let PartModel::Shape(pieces) = &model.parts[index].1 {
                    model.lines[pieces.clone()]
                        .iter_mut()
                        .for_each(|line| line.1.ignored_by_player = true);
                }
            }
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
