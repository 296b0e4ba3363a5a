//! The pictures that are stored in a scene go where the balls that wear them go.

use rustc_hash::FxHashSet;

use crate::scene::{Action, BallEntry, PartEntry, PictureEntry, SceneFile};

/// Every entry that balls are made after, be it by a grid, an emitter or a rule.
fn wearers(file: &mut SceneFile) -> impl Iterator<Item = &mut BallEntry> {
    let emitted = file.parts.iter_mut().filter_map(|part| match part {
        PartEntry::Emitter(emitter) => Some(&mut emitter.ball),
        _ => None,
    });
    let actions = file.rules.iter_mut().flat_map(|rule| &mut rule.then);
    let added = actions.filter_map(|action| match action {
        Action::Add(ball) => Some(&mut **ball),
        _ => None,
    });
    (file.balls.iter_mut())
        .chain(file.grids.iter_mut().map(|grid| &mut grid.ball))
        .chain(file.rings.iter_mut().map(|ring| &mut ring.ball))
        .chain(emitted)
        .chain(added)
}

/// The names of the pictures that any ball wears.
pub fn worn(file: &mut SceneFile) -> FxHashSet<String> {
    wearers(file).filter_map(|ball| ball.picture.clone()).collect()
}

pub fn drop_unworn(file: &mut SceneFile) {
    let worn = worn(file);
    file.pictures.retain(|picture| worn.contains(&picture.name));
}

/// Adds those of some `pictures` that a ball of the scene wears, and that it lacks.
pub fn supply(file: &mut SceneFile, pictures: &[PictureEntry]) {
    let mut lacking = worn(file);
    file.pictures.iter().for_each(|own| _ = lacking.remove(&own.name));
    file.pictures.extend(pictures.iter().filter(|it| lacking.contains(&it.name)).cloned());
}

/// Moves the pictures of `part` to `file`. One whose name stands for another there gets a new name.
pub fn hand_over(part: &mut SceneFile, file: &mut SceneFile) {
    drop_unworn(part);
    let mut taken: FxHashSet<_> =
        file.pictures.iter().chain(&part.pictures).map(|it| it.name.clone()).collect();
    for mut picture in std::mem::take(&mut part.pictures) {
        match file.pictures.iter().find(|own| own.name == picture.name) {
            Some(own) if *own == picture => continue,
            Some(_) => {
                let mut numbered = (2u64..).map(|number| format!("{}{number}", picture.name));
                let new = numbered.find(|name| taken.insert(name.clone())).unwrap_or_default();
                let worn = wearers(part).filter_map(|ball| ball.picture.as_mut());
                worn.filter(|name| **name == picture.name).for_each(|name| name.clone_from(&new));
                picture.name = new;
            }
            None => {}
        }
        file.pictures.push(picture);
    }
}
