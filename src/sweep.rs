//! Runs a scene once for each of some values, and collects its readings.
//!
//! Each run is a world of its own, and has its own row. So the number of threads, and the order in
//! which they finish, change no bit.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use crate::host::jobs::{at_once, pause};
use crate::scene::{Scene, SceneError, SweepEntry, VaryEntry};
use crate::world::World;

/// In all runs together: a day of simulated time at the usual rate is 5 million.
pub const MOST_TICKS: f64 = 1e8;
/// The last digit or two of an evenly spaced value are rounding, as in 0.30000000000000004.
const VALUE_DIGITS: usize = 14;

/// What is varied or read.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: String,
    /// It may be empty.
    pub unit: String,
}

impl Column {
    pub fn heading(&self) -> String {
        let Self { name, unit } = self;
        if unit.is_empty() { name.clone() } else { format!("{name} ({unit})") }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub values: Vec<f64>,
    /// None for one that never came.
    pub readings: Vec<Option<f64>>,
    /// What the rules could not do.
    pub complaints: Vec<String>,
    pub has_fallbacks: bool,
}

/// It can be looked at, and called off, while other threads [run](Sweep::run) it.
pub struct Sweep {
    pub varied: Vec<Column>,
    pub readings: Vec<Column>,
    scene: Arc<Scene>,
    vary: Vec<VaryEntry>,
    seconds: f64,
    rows: Vec<OnceLock<Row>>,
    is_called_off: AtomicBool,
}

impl Sweep {
    /// Refuses at once what is past a limit, and what is wrong with the first or the last run.
    pub fn new(scene: Arc<Scene>, entry: &SweepEntry) -> Result<Self, String> {
        entry.check().map_err(|fault| SceneError::from(fault).to_string())?;
        let (file, vary) = (scene.file(), entry.vary.clone());
        if file.readings.is_empty() {
            return Err("the scene has no `readings`, so a sweep has nothing to collect".into());
        }
        let is_repeat = |&at: &usize| vary[..at].iter().any(|other| other.name == vary[at].name);
        if let Some(at) = (0..vary.len()).find(is_repeat) {
            return Err(format!("{:?} is varied twice", vary[at].name));
        }
        let column = |name: &String, unit: &str| Column { name: name.clone(), unit: unit.into() };
        let unit_of = |name: &String| {
            file.sliders.iter().find(|it| it.name == *name).map_or("", |slider| &slider.unit)
        };
        let sweep = Self {
            varied: vary.iter().map(|it| column(&it.name, unit_of(&it.name))).collect(),
            readings: file.readings.iter().map(|it| column(&it.name, &it.unit)).collect(),
            rows: (0..entry.runs() as usize).map(|_| OnceLock::new()).collect(),
            seconds: entry.time,
            is_called_off: AtomicBool::new(false),
            vary,
            scene,
        };
        sweep.scene_of(0).and(sweep.scene_of(sweep.runs() - 1))?;
        Ok(sweep)
    }

    pub fn runs(&self) -> usize {
        self.rows.len()
    }

    /// Those that are done, in order: the last of what is varied changes fastest.
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter_map(OnceLock::get)
    }

    /// Makes [`Sweep::run`] return after the present tick. The rows that are done stay.
    pub fn call_off(&self) {
        self.is_called_off.store(true, Relaxed);
    }

    /// Fills in the rows, on so many `threads`, or with 0 on all cores. `on_row` hears of each.
    /// Fails, before any run, with the first values that make no valid scene.
    pub async fn run(&self, threads: usize, on_row: impl Fn() + Sync) -> Result<(), String> {
        let is_wanted = || !self.is_called_off.load(Relaxed);
        for place in (0..self.runs()).take_while(|_| is_wanted()) {
            self.scene_of(place)?;
            pause().await;
        }
        let next = AtomicUsize::new(0);
        let work = async || {
            let places = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            for place in places.take_while(|&place| place < self.runs() && is_wanted()) {
                if let Some(row) = self.row_of(place, is_wanted).await {
                    self.rows[place].get_or_init(|| row);
                    on_row();
                }
                pause().await;
            }
        };
        // With threads of its own, it keeps no other world waiting for the engine's helpers.
        match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
            Ok(pool) => drop(pool.broadcast(|_| at_once(work()))),
            Err(_) => work().await,
        }
        Ok(())
    }

    /// What the user should know of the rows so far, each thing once.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings: Vec<String> = Vec::new();
        for complaint in self.rows().flat_map(|row| &row.complaints) {
            warnings.extend((!warnings.contains(complaint)).then(|| complaint.clone()));
        }
        let inexact = self.rows().filter(|row| row.has_fallbacks).count();
        let fallbacks = format!("{inexact} of the runs had fallbacks, so not all is exact");
        warnings.extend((inexact > 0).then_some(fallbacks));
        warnings
    }

    /// The scene that a run starts from.
    pub fn scene_of(&self, place: usize) -> Result<Scene, String> {
        let values = self.vary.iter().zip(self.values_of(place));
        let settings: Vec<_> = values.map(|(it, value)| format!("{}={value:?}", it.name)).collect();
        let mut scene = Scene::clone(&self.scene);
        scene.set(&settings).map_err(|error| match error.to_string() {
            cause if settings.iter().any(|it| cause.contains(it)) => cause,
            cause => format!("with {}: {cause}", settings.join(", ")),
        })?;
        let ticks = self.ticks_in(&scene) * self.runs() as f64;
        if ticks > MOST_TICKS {
            return Err(format!(
                "a sweep can have {MOST_TICKS:e} ticks in all, but this has {ticks:.1e}; \
                 shorten the time, or take fewer values"
            ));
        }
        Ok(scene)
    }

    fn ticks_in(&self, scene: &Scene) -> f64 {
        (self.seconds * scene.file().world.rate).round()
    }

    fn values_of(&self, mut place: usize) -> Vec<f64> {
        let mut values = vec![0.0; self.vary.len()];
        for (value, it) in values.iter_mut().zip(&self.vary).rev() {
            *value = spaced(it, place % it.count as usize);
            place /= it.count as usize;
        }
        values
    }

    async fn row_of(&self, place: usize, is_wanted: impl Fn() -> bool) -> Option<Row> {
        let scene = self.scene_of(place).ok()?;
        let (mut world, ticks) = (World::new(&scene), self.ticks_in(&scene) as u64);
        while world.ticks() < ticks && world.awaits_readings() && world.story().ending.is_none() {
            is_wanted().then(|| world.step())?;
            pause().await;
        }
        Some(Row {
            values: self.values_of(place),
            readings: world.readings().map(|reading| reading.value).collect(),
            complaints: world.story().complaints.clone(),
            has_fallbacks: world.fallbacks() > 0,
        })
    }
}

/// One of the evenly spaced values. The ends are exactly as they were given.
fn spaced(&VaryEntry { from, to, count, .. }: &VaryEntry, place: usize) -> f64 {
    let (before, after) = (place as f64, count - 1.0 - place as f64);
    if before == 0.0 || after == 0.0 {
        return if before == 0.0 { from } else { to };
    }
    let value = (from * after + to * before) / (count - 1.0);
    let is_zero = value.abs() <= f64::EPSILON * from.abs().max(to.abs());
    if is_zero { 0.0 } else { format!("{value:.VALUE_DIGITS$e}").parse().unwrap_or(value) }
}

#[cfg(test)]
mod tests;
