//! Reaches the fields of a scene by name, as `NAME.FIELD`.

use std::any::Any;

use super::error::suggestion;
use super::explain;
use super::format::{BallEntry, LineEntry, Object, SceneFile};
use super::values::Value;

/// Carries out `NAME.FIELD=VALUE`, where the field may be one half of a vector.
pub fn apply(file: &mut SceneFile, assignment: &str) -> Result<(), String> {
    let shape = "write it as NAME.FIELD=VALUE, like world.bounce=0.9";
    let (target, text) = assignment.split_once('=').ok_or(shape)?;
    let target = target.trim();
    let value = match split_axis(target) {
        (_, Some(_)) => number(file, target)?,
        (_, None) => field(file, target)?,
    };
    value.read(text).map_err(|error| explain::cause(&error, text))
}

/// The number that `NAME.FIELD`, `NAME.FIELD.x` or `NAME.FIELD.y` stands for.
pub fn number<'a>(file: &'a mut SceneFile, target: &str) -> Result<&'a mut f64, String> {
    let (target, axis) = split_axis(target);
    let advice = "it must be a number that the scene has, or a vector's `.x` or `.y`";
    field(file, target)?.number(axis).ok_or_else(|| advice.to_owned())
}

/// Takes a last `.x` or `.y` off, as the index that it stands for.
fn split_axis(target: &str) -> (&str, Option<usize>) {
    match target.rsplit_once('.') {
        Some((vector, "x")) if vector.contains('.') => (vector, Some(0)),
        Some((vector, "y")) if vector.contains('.') => (vector, Some(1)),
        _ => (target, None),
    }
}

fn field<'a>(file: &'a mut SceneFile, target: &str) -> Result<&'a mut dyn Value, String> {
    let (name, field) = target.rsplit_once('.').ok_or("write it as NAME.FIELD, like red.mass")?;
    let (mut names, mut fields) = (Vec::new(), Vec::new());
    // A planet may be called "world" too. It gets the fields that the world does not have.
    for (own_name, object) in objects(file) {
        if own_name == name {
            for (own_field, value) in object.fields().into_iter().flat_map(opened) {
                if own_field == field {
                    return Ok(value);
                }
                fields.push(own_field);
            }
        }
        names.push(own_name);
    }
    if fields.is_empty() {
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        return Err(format!("nothing is named `{name}`; {}", suggestion(name, &names)));
    }
    Err(format!("unknown field `{field}`; {}", suggestion(field, &fields)))
}

/// The fields of a shape's `line` and of an emitter's `ball` count as the part's own.
fn opened<'a>(
    (name, value): (&'static str, &'a mut dyn Value),
) -> Vec<(&'static str, &'a mut dyn Value)> {
    if !matches!(name, "ball" | "line") {
        return vec![(name, value)];
    }
    let value: &mut dyn Any = value;
    match name {
        "ball" => value.downcast_mut().map(BallEntry::fields),
        _ => value.downcast_mut().map(LineEntry::fields),
    }
    .unwrap_or_default()
}

/// Everything that has a name.
fn objects(file: &mut SceneFile) -> Vec<(String, &mut dyn Object)> {
    let mut objects: Vec<(_, &mut dyn Object)> = vec![("world".to_owned(), &mut file.world)];
    objects.extend(file.player.as_mut().map(|player| ("player".to_owned(), player as _)));
    objects.extend(file.balls.iter_mut().filter_map(|ball| Some((ball.name.clone()?, ball as _))));
    objects.extend(file.lines.iter_mut().filter_map(|line| Some((line.name.clone()?, line as _))));
    objects.extend(
        file.links.iter_mut().filter_map(|link| Some((link.common().0.clone()?, link as _))),
    );
    objects
        .extend(file.parts.iter_mut().filter_map(|part| Some((part.name().clone()?, part as _))));
    objects
}
