//! What the tools for rods, ropes, springs and hinges join, and the links that they make.

use glam::DVec2;

use super::easel::Easel;
use super::{Models, Tool};
use crate::editor::cover::{Spot, spots_at};
use crate::editor::geometry::{given, is_body, joints_in, line_of_mut, make_body, stance_of};
use crate::editor::names;
use crate::editor::selection::Item;
use crate::editor::snap::Snapper;
use crate::editor::stage::REACH;
use crate::rounding::significant;
use crate::scene::{EndEntry, LinkEntry, SceneFile, Vector};

/// A new spring's stiffness over the mass of a new ball, which then swings 1.6 times a second.
const STIFFNESS_PER_KILOGRAM: f64 = 100.0;

#[derive(Clone, Copy, Debug)]
pub struct LinkEnd {
    /// Where it is shown.
    pub at: DVec2,
    /// Without one, it is fixed to the world.
    pub on: Option<Spot>,
}

/// A hinge that is about to be made.
#[derive(Clone, Debug)]
pub struct Pin {
    /// Where it is shown.
    pub at: DVec2,
    start: DVec2,
    /// Two things to join, or one to pin to the world.
    pub things: Vec<Item>,
}

impl LinkEnd {
    /// The end for the pointer `at` this place. The other end is `from`, if there is one yet.
    pub fn at(at: DVec2, from: Option<DVec2>, easel: Easel) -> Self {
        let Easel { file, stage, snapper, .. } = easel;
        if let Some((ball, outline)) = stage.ball_at(file, at) {
            let at = outline.center();
            return Self { at, on: Some(Spot { item: ball.item, start: at }) };
        }
        match stage.spots_at(file, at).into_iter().find(|spot| is_body(file, spot.item)) {
            Some(spot) => {
                let start = snapped(file, spot.start, from, &[spot.item], snapper);
                Self { at: at + (start - spot.start), on: Some(Spot { start, ..spot }) }
            }
            None => Self { at: easel.place(at, from), on: None },
        }
    }

    fn entry(self, file: &mut SceneFile) -> Result<EndEntry, String> {
        let Some(Spot { item, start }) = self.on else {
            return Ok(EndEntry::Point(self.at.x, self.at.y));
        };
        match item {
            Item::Ball(_) => Ok(EndEntry::Ball(names::ensure(file, item))),
            Item::Grid(_) | Item::Ring(_) => Err(format!(
                "that ball is part of a {}; select it and break it up first",
                item.noun()
            )),
            _ => Ok(EndEntry::On(names::ensure(file, item), Vector(start))),
        }
    }
}

/// The ends of lines, the corners of boxes and the middles of `things` pull.
fn snapped(
    file: &SceneFile,
    at: DVec2,
    from: Option<DVec2>,
    things: &[Item],
    snapper: Snapper,
) -> DVec2 {
    let middles = things.iter().filter_map(|&item| Some(stance_of(file, item)?.0));
    snapper.place(at, from, middles.chain(joints_in(file)))
}

pub fn add_link(
    tool: Tool,
    mut ends: [LinkEnd; 2],
    file: &mut SceneFile,
    models: &Models,
) -> Result<(), String> {
    let bob = models.ball(ends[1].at);
    let stiffness = significant(STIFFNESS_PER_KILOGRAM * bob.mass, 2);
    // A link needs something to move, so one that is drawn through empty space becomes a pendulum.
    if ends.iter().all(|end| end.on.is_none()) {
        ends[1].on = Some(Spot { item: Item::Ball(file.balls.len()), start: ends[1].at });
        file.balls.push(bob);
    }
    let [a, b] = ends.map(|end| end.entry(file));
    let (name, a, b, length, breaks) = (None, a?, b?, None, None);
    file.links.push(match tool {
        Tool::Rope => LinkEntry::Rope { name, a, b, length, over: Vec::new(), breaks },
        Tool::Spring => LinkEntry::Spring { name, a, b, length, stiffness, damping: 0.0, breaks },
        _ => LinkEntry::Rod { name, a, b, length, breaks },
    });
    Ok(())
}

/// Puts an end of a link on the ball or body that starts `at` this place, or else fixes it there.
/// A hinge stays on the two that it joins.
pub fn move_end(file: &mut SceneFile, link: usize, end: usize, at: DVec2, snapper: Snapper) {
    let spots = spots_at(file, None, at, REACH * snapper.point);
    let mut things: Vec<_> = spots.iter().map(|spot| spot.item).collect();
    things.retain(|&item| matches!(item, Item::Ball(_)) || is_body(file, item));
    let start = snapped(file, at, None, &things, snapper);
    if let LinkEntry::Hinge { at, .. } = &mut file.links[link] {
        return *at = Vector(start);
    }
    let own = file.links[link].ends()[end].name().and_then(|name| names::find(file, name));
    let item = own.filter(|own| things.contains(own)).or(things.first().copied());
    let entry = match item {
        // It was off the centre of a ball, and may stay so.
        Some(item) if Some(item) == own => {
            Ok(EndEntry::On(names::ensure(file, item), Vector(start)))
        }
        _ => LinkEnd { at: start, on: item.map(|item| Spot { item, start }) }.entry(file),
    };
    if let Ok(entry) = entry {
        file.links[link].change_ends(|index, it| {
            if index == end {
                it.clone_from(&entry);
            }
        });
    }
}

impl Pin {
    pub fn at(at: DVec2, Easel { file, stage, snapper, .. }: Easel) -> Self {
        let mut spots = stage.spots_at(file, at);
        // A wheel needs only touch the body that it carries.
        if let [Spot { item: Item::Ball(ball), .. }] = spots[..] {
            let wheel = &file.balls[ball];
            let touched =
                spots_at(file, None, given(wheel.pos), wheel.radius + REACH * stage.point);
            spots.extend(touched.into_iter().find(|spot| is_body(file, spot.item)));
        }
        // A shape without a mass is the stand that the rest is mounted on.
        let is_stand = |item| matches!(item, Item::Part(_)) && !is_body(file, item);
        if spots.iter().any(|spot| !is_stand(spot.item) && !matches!(spot.item, Item::Ball(_))) {
            spots.retain(|spot| !is_stand(spot.item));
        }
        spots.sort_by_key(|spot| spot.item);
        let things: Vec<_> = spots.iter().map(|spot| spot.item).collect();
        let Some(first) = spots.first() else { return Self { at, start: at, things } };
        let start = snapped(file, first.start, None, &things, snapper);
        let mut pairs = things.iter().enumerate().flat_map(|(place, &first)| {
            things[place + 1..].iter().map(move |&second| [first, second])
        });
        // With a wheel as the second, a motor's speed is the wheel's.
        let order = |[a, b]: [Item; 2]| if a.has_balls() { vec![b, a] } else { vec![a, b] };
        let pair = pairs.find(|&pair| !are_hinged(file, pair)).map(order);
        Self { at: at + (start - first.start), start, things: pair.unwrap_or(things) }
    }

    /// A line or a shape without a mass gets that of a new ball.
    pub fn add_to(&self, file: &mut SceneFile, models: &Models) -> Result<(), String> {
        let at = Vector(self.start);
        for &item in &self.things {
            line_of_mut(file, item)
                .into_iter()
                .for_each(|it| make_body(it, models.ball(at.0).mass));
        }
        match self.things[..] {
            [a, b] if !are_hinged(file, [a, b]) => {
                let [a, b] = [a, b].map(|item| names::ensure(file, item));
                let (name, limits, motor, breaks) = Default::default();
                file.links.push(LinkEntry::Hinge { name, a, b, at, limits, motor, breaks });
            }
            [_, _, ..] => return Err("these have a hinge already".into()),
            _ => {
                let line = self.things.first().and_then(|&item| line_of_mut(file, item));
                let line =
                    line.ok_or("a hinge goes on a line or a shape, or where two things overlap")?;
                if line.rail.take().is_some() {
                    (line.limits, line.motor) = (None, None);
                }
                (line.hinged, line.pivot) = (true, Some(at));
            }
        }
        Ok(())
    }
}

fn are_hinged(file: &SceneFile, pair: [Item; 2]) -> bool {
    let [first, second] = pair.map(|item| names::name_of(file, item));
    file.links.iter().any(|link| match link {
        LinkEntry::Hinge { a, b, .. } => {
            let ends = [Some(a.as_str()), Some(b.as_str())];
            ends == [first, second] || ends == [second, first]
        }
        _ => false,
    })
}
