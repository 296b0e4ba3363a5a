//! Has sliders and formulas set the numbers of a scene, and lets go of them again.

use glam::DVec2;

use super::knob::{Aspect, DRAGGED_DIGITS, Knob};
use super::naming::{self, is_single, mentions, replaced};
use crate::editor::geometry::{ends_of_link, fitted_places};
use crate::editor::{Item, Items};
use crate::rounding::{Decimals, significant};
use crate::scene::assign::{Fields, name_in};
use crate::scene::{DriveEntry, EndEntry, LinkEntry, Scene, SceneFile, SliderEntry, Vector};

/// A vector of zero has no angle. One that is given an angle starts with this size, and this angle.
const USUAL_SHOT: [f64; 2] = [8.0, 45.0];
/// These cannot be fractions.
const WHOLE_NUMBERS: [&str; 5] = ["sides", "gaps", "seed", "limit", "count"];
/// The fields that say where an object is.
const PLACES: [&str; 6] = ["pos", "center", "from", "to", "angle", "at"];

impl Knob {
    /// The formula that sets it, if one does.
    pub fn formula(&self, file: &SceneFile) -> Option<String> {
        let target = self.target(file)?;
        match self.aspect {
            Aspect::Number => formula_for(file, &target),
            _ => Some(Polar::driving(file, &target)?.part(self.aspect).clone())
                .filter(|formula| !is_number(formula)),
        }
    }

    /// Adds a slider that stands at its present value, and sets it from now on.
    pub fn make_slider(&self, file: &mut SceneFile) -> Result<(), String> {
        let target = self.prepare(file)?;
        let value = match self.aspect {
            Aspect::Number => self.value_in(file),
            aspect => Polar::of(file, &target, aspect)?
                .part(aspect)
                .parse()
                .map_err(|_| "a formula sets it already")?,
        };
        let mut label = self.label();
        let name = naming::fresh(file, &label);
        if file.sliders.iter().any(|slider| slider.label == label) {
            label = format!("{label} of {}", name_in(&target)?);
        }
        let (min, max) = self.range(file, value).into_inner();
        file.sliders.push(SliderEntry {
            name: name.clone(),
            label,
            unit: self.unit.to_owned(),
            min: Some(min),
            max: Some(max),
            value: Some(value),
            ..SliderEntry::default()
        });
        let is_whole = WHOLE_NUMBERS.contains(&self.field.as_str());
        self.drive(file, &if is_whole { format!("round({name})") } else { name })?;
        narrow_last_slider(file, value);
        Ok(())
    }

    /// Has `formula` set it, in place of whatever did.
    pub fn drive(&self, file: &mut SceneFile, formula: &str) -> Result<(), String> {
        let (target, mut formula) = (self.prepare(file)?, formula.trim().to_owned());
        // Only sliders have drives, so a scene without one gets one that scales the formula.
        if named_sliders(file).next().is_none() {
            let name = naming::fresh(file, "scale");
            formula = format!("{name} * {}", bracketed(&formula));
            let (label, min, max, value) = ("Scale".to_owned(), Some(0.0), Some(2.0), Some(1.0));
            file.sliders.push(SliderEntry { name, label, min, max, value, ..<_>::default() });
        }
        if self.aspect == Aspect::Number {
            for (target, formula) in self.bob_drives(file, &formula) {
                put(file, target, formula);
            }
            put(file, target, formula);
            fit_links(file);
            return Ok(());
        }
        let mut polar = Polar::of(file, &target, self.aspect)?;
        *polar.part(self.aspect) = formula;
        polar.put(file, &target)
    }

    /// Leaves it at its present value. A slider that is of no use any more goes.
    pub fn release(&self, file: &mut SceneFile) -> Result<(), String> {
        let (Some(target), Some(formula)) = (self.target(file), self.formula(file)) else {
            return Ok(());
        };
        if self.aspect == Aspect::Number {
            self.bob_drives(file, &formula).iter().for_each(|drive| take_off(file, &drive.0));
            take_off(file, &target);
        } else {
            let mut polar = Polar::of(file, &target, self.aspect)?;
            *polar.part(self.aspect) = tidy(self.value_in(file), 2 * DRAGGED_DIGITS).to_string();
            polar.put(file, &target)?;
        }
        let mut used = Vec::new();
        let mut others = SceneFile { sweep: <_>::default(), ..file.clone() };
        others.redirect_formulas(&mut |name| {
            used.push(name.to_owned());
            None
        });
        let is_idle = |it: &SliderEntry| {
            it.drives.is_empty() && mentions(&formula, &it.name) && !used.contains(&it.name)
        };
        while let Some(place) = file.sliders.iter().position(is_idle) {
            remove_slider(file, place);
        }
        Ok(())
    }

    /// Takes a typed value by way of the drives, where they can: it moves the slider that the
    /// field simply follows, or is the fixed half of a vector. Returns whether they could.
    pub(super) fn enter(&self, file: &mut SceneFile, value: f64) -> bool {
        if let Some(formula) = self.formula(file) {
            let Some(place) = file.sliders.iter().position(|it| it.name == formula) else {
                return false;
            };
            let slider = &mut file.sliders[place];
            slider.min = slider.min.map(|min| min.min(value));
            slider.max = slider.max.map(|max| max.max(value));
            slider.value = Some(value);
            fit_links(file);
            return true;
        }
        let target = self.target(file).filter(|_| self.aspect != Aspect::Number);
        let polar = target.and_then(|target| Some((Polar::driving(file, &target)?, target)));
        polar.is_some_and(|(mut polar, target)| {
            *polar.part(self.aspect) = value.to_string();
            polar.put(file, &target).is_ok()
        })
    }

    /// A longer rope would only hang slack, so the ball on a rope from a fixed point is placed too.
    fn bob_drives(&self, file: &SceneFile, length: &str) -> Vec<(String, String)> {
        let Some(Item::Link(place)) = self.owner.filter(|_| self.field == "length") else {
            return Vec::new();
        };
        let link = &file.links[place];
        let ([first, second], is_rope) =
            (ends_of_link(file, link), matches!(link, LinkEntry::Rope { .. }));
        let (bob, pivot, way) = match link.ends() {
            _ if !is_rope || !link.pulleys().is_empty() => return Vec::new(),
            [EndEntry::Point(..), EndEntry::Ball(bob)] => (bob, first, second - first),
            [EndEntry::Ball(bob), EndEntry::Point(..)] => (bob, second, first - second),
            _ => return Vec::new(),
        };
        let swing = tidy(DVec2::NEG_Y.angle_to(way).to_degrees(), DRAGGED_DIGITS);
        let length = bracketed(length);
        vec![
            (format!("{bob}.pos.x"), format!("{} + {length} * sin({swing})", pivot.x)),
            (format!("{bob}.pos.y"), format!("{} - {length} * cos({swing})", pivot.y)),
        ]
    }
}

/// Draws in the ends of the last slider towards its `value`, until the scene can take them.
fn narrow_last_slider(file: &mut SceneFile, value: f64) {
    let place = file.sliders.len() - 1;
    let is_allowed = |end: &f64| {
        let mut trial = file.clone();
        trial.sliders[place].value = Some(*end);
        Scene::from_file(trial).is_ok()
    };
    let narrowed = |end: f64| {
        let nearer = [0.8, 0.5, 0.2].map(|share| tidy(value + share * (end - value), 2));
        [end].into_iter().chain(nearer).find(is_allowed).unwrap_or(value)
    };
    let [min, max] =
        [file.sliders[place].min, file.sliders[place].max].map(|end| end.map(narrowed));
    if min < max {
        (file.sliders[place].min, file.sliders[place].max) = (min, max);
    }
}

/// The formulas for the size and the angle of a vector, which make those for its x and y.
struct Polar {
    size: String,
    angle: String,
}

impl Polar {
    /// Gravity's angle counts from straight down, and every other from the right.
    fn is_gravity(vector: &str) -> bool {
        vector == "world.gravity"
    }

    fn part(&mut self, aspect: Aspect) -> &mut String {
        if aspect == Aspect::Size { &mut self.size } else { &mut self.angle }
    }

    fn components(&self, vector: &str) -> [String; 2] {
        let (size, angle) = (bracketed(&self.size), &self.angle);
        match Self::is_gravity(vector) {
            true => [format!("{size} * sin({angle})"), format!("-{size} * cos({angle})")],
            false => [format!("{size} * cos({angle})"), format!("{size} * sin({angle})")],
        }
    }

    /// Those that the drives of a vector were made from, if they were.
    fn driving(file: &SceneFile, vector: &str) -> Option<Self> {
        let [x, y] = axes(vector).map(|target| formula_for(file, &target));
        let (x, y) = x.zip(y)?;
        let (size, angle) =
            x.split_once(if Self::is_gravity(vector) { " * sin(" } else { " * cos(" })?;
        let size = size.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(size);
        let polar = Self { size: size.to_owned(), angle: angle.strip_suffix(')')?.to_owned() };
        (polar.components(vector) == [x, y]).then_some(polar)
    }

    /// The same, or else its present numbers. The `aspect` is about to be driven.
    fn of(file: &mut SceneFile, vector: &str, aspect: Aspect) -> Result<Self, String> {
        let [size, angle] = Self::numbers(file, vector, aspect)?.map(|it| it.to_string());
        Ok(Self::driving(file, vector).unwrap_or(Self { size, angle }))
    }

    fn numbers(file: &mut SceneFile, vector: &str, aspect: Aspect) -> Result<[f64; 2], String> {
        let ([x, y], mut fields) = (axes(vector), Fields::of(file));
        let now = DVec2::new(*fields.number(&x)?, *fields.number(&y)?);
        if now == DVec2::ZERO {
            return Ok(if aspect == Aspect::Angle { USUAL_SHOT } else { [0.0; 2] });
        }
        let zero = if Self::is_gravity(vector) { DVec2::NEG_Y } else { DVec2::X };
        let angle = zero.perp_dot(now).atan2(zero.dot(now)).to_degrees();
        // What was typed is kept, and what was dragged is cut short.
        let short = |value: f64| {
            let typed = tidy(value, 2 * DRAGGED_DIGITS);
            if typed == tidy(value, 3 * DRAGGED_DIGITS) {
                typed
            } else {
                tidy(value, DRAGGED_DIGITS)
            }
        };
        Ok([now.length(), angle].map(short))
    }

    fn put(&self, file: &mut SceneFile, vector: &str) -> Result<(), String> {
        let fixed = self.size.parse::<f64>().ok().zip(self.angle.parse::<f64>().ok());
        for (axis, (target, formula)) in
            axes(vector).into_iter().zip(self.components(vector)).enumerate()
        {
            let Some((size, angle)) = fixed else {
                put(file, target, formula);
                continue;
            };
            take_off(file, &target);
            let zero = if Self::is_gravity(vector) { DVec2::NEG_Y } else { DVec2::X };
            let turned = DVec2::from_angle(angle.to_radians()).rotate(zero) * size;
            let decimals = Decimals::resolving(size.abs()).for_sums();
            *Fields::of(file).number(&target)? = decimals.round(turned[axis]);
        }
        Ok(())
    }
}

/// The sliders that a formula can mention.
pub fn named_sliders(file: &SceneFile) -> impl Iterator<Item = &SliderEntry> {
    file.sliders.iter().filter(|slider| is_in_charge(slider) && !slider.name.is_empty())
}

/// One without a value follows its target instead, and one in a saved moment waits to be moved.
fn is_in_charge(slider: &SliderEntry) -> bool {
    slider.value.is_some() && !slider.resumed
}

/// Each number that is set whenever the scene is checked, with its formula.
fn all_drives(file: &SceneFile) -> impl Iterator<Item = (&str, String)> {
    let sliders = file.sliders.iter().filter(|slider| is_in_charge(slider));
    sliders.flat_map(|slider| {
        slider.drives.iter().map(move |drive| {
            let name = if slider.name.is_empty() { &slider.label } else { &slider.name };
            let formula = match drive {
                DriveEntry { formula, .. } if !formula.is_empty() => formula.clone(),
                DriveEntry { scale: 1.0, power: 1.0, .. } => name.clone(),
                DriveEntry { scale, power, .. } => format!("{scale} * {name}^{power}"),
            };
            (drive.target.as_str(), formula)
        })
    })
}

fn formula_for(file: &SceneFile, target: &str) -> Option<String> {
    all_drives(file).filter(|drive| drive.0 == target).map(|drive| drive.1).last()
}

/// The drive goes to the first slider that it mentions, or else to any.
fn put(file: &mut SceneFile, target: String, formula: String) {
    take_off(file, &target);
    let mentioned = named_sliders(file).find(|slider| mentions(&formula, &slider.name));
    let host = mentioned.or(named_sliders(file).next()).map(|slider| slider.name.clone());
    if let Some(host) = file.sliders.iter_mut().find(|it| Some(&it.name) == host.as_ref()) {
        host.drives.push(DriveEntry { target, formula, ..DriveEntry::default() });
    }
}

fn take_off(file: &mut SceneFile, target: &str) {
    file.sliders.iter_mut().for_each(|slider| slider.drives.retain(|it| it.target != target));
    file.sliders.retain(|slider| slider.value.is_some() || !slider.drives.is_empty());
}

/// What it set stays as it is. Drives that also follow another slider keep doing so.
pub fn remove_slider(file: &mut SceneFile, place: usize) {
    let SliderEntry { name, value, drives, .. } = file.sliders.remove(place);
    if name.is_empty() {
        return;
    }
    if let Some(value) = value {
        let is_shared =
            |it: &DriveEntry| named_sliders(file).any(|other| mentions(&it.formula, &other.name));
        let shared: Vec<_> = drives.into_iter().filter(is_shared).collect();
        shared.into_iter().for_each(|drive| put(file, drive.target, drive.formula));
        for drive in file.sliders.iter_mut().flat_map(|slider| &mut slider.drives) {
            drive.formula = replaced(&drive.formula, &name, &bracketed(&value.to_string()));
        }
    }
    file.forget_in_formulas(&|it| it == name);
}

/// After a slider has moved, puts the balls where their rods now have them start.
pub fn fit_links(file: &mut SceneFile) {
    if all_drives(file).any(|drive| drive.0.ends_with(".length")) {
        for (ball, at) in fitted_places(file) {
            file.balls[ball as usize].pos = Some(Vector(at));
        }
    }
}

/// Says which drive would take back what an edit changes, if one would.
pub fn objection(before: &SceneFile, after: &mut SceneFile) -> Option<String> {
    let drives: Vec<_> = all_drives(before).collect();
    let mut before = (!drives.is_empty()).then(|| before.clone())?;
    let (mut old, mut new) = (Fields::of(&mut before), Fields::of(after));
    let mut is_changed = |target| match (old.number(target), new.number(target)) {
        (Ok(old), Ok(new)) => old != new,
        _ => false,
    };
    drives
        .iter()
        .find(|drive| is_changed(drive.0))
        .map(|(target, formula)| following(target, formula))
}

/// The same for a drag of some objects, or of their velocities.
pub fn objection_to_drag(file: &SceneFile, items: &Items, of_velocity: bool) -> Option<String> {
    let fields: &[_] = if of_velocity { &["vel"] } else { &PLACES };
    let is_dragged = |target: &str| {
        let Ok(name) = name_in(target) else { return false };
        fields.contains(&target[name.len() + 1..].split('.').next().unwrap_or_default())
            && items.iter().any(|&item| naming::known(file, item) == Some(name))
    };
    all_drives(file)
        .find(|it| is_dragged(it.0))
        .map(|(target, formula)| following(target, &formula))
}

fn following(target: &str, formula: &str) -> String {
    format!("a slider sets {target} to {formula}")
}

fn axes(vector: &str) -> [String; 2] {
    ["x", "y"].map(|axis| format!("{vector}.{axis}"))
}

fn bracketed(formula: &str) -> String {
    if is_single(formula) { formula.to_owned() } else { format!("({formula})") }
}

fn is_number(formula: &str) -> bool {
    formula.parse::<f64>().is_ok()
}

fn tidy(value: f64, digits: i32) -> f64 {
    significant(value.abs(), digits).copysign(value) + 0.0
}
