//! The scene's sweep: setting it up, and running it beside the window.

use std::sync::Arc;
use std::sync::mpsc::TryRecvError;

use heck::ToSnakeCase;

use crate::app::sandbox::Sandbox;
use crate::editor::names;
use crate::formula::is_plain_name;
use crate::host::jobs::Job;
use crate::rounding::round_step;
use crate::scene::script::BUILT_IN_NAMES;
use crate::scene::{Scene, SceneFile, Slider, SliderEntry, SweepEntry, VaryEntry};
use crate::sweep::Sweep;

/// A slider is swept in at most so many steps at first, if those come out round.
const MOST_ROUND_STEPS: f64 = 15.0;
const USUAL_COUNT: f64 = 11.0;
/// Of a step: what dividing one decimal by another may be off by.
const ROUNDING: f64 = 1e-9;

/// A sweep that runs, or has run. Dropping it calls it off.
pub struct Sweeping {
    pub sweep: Arc<Sweep>,
    job: Option<Job<(), Result<(), String>>>,
    /// What tells it from any other.
    gist: Option<SceneFile>,
    /// Whether the scene's sweep was still this one, at some revision.
    is_current: (u64, bool),
}

impl Sweeping {
    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// Whether running it again would give the same.
    pub fn is_current(&self) -> bool {
        self.is_current.1
    }
}

impl Drop for Sweeping {
    fn drop(&mut self) {
        self.sweep.call_off();
    }
}

impl Sandbox {
    /// A sweep over the whole of each of the scene's sliders. One without a name has that which it
    /// will get.
    pub fn sweepable(&self) -> Vec<VaryEntry> {
        let file = self.editor.file();
        let mut taken = names::in_use(file);
        taken.extend(file.sliders.iter().map(|it| it.name.clone()));
        taken.extend(file.readings.iter().map(|it| it.name.clone()));
        taken.extend(file.scores.iter().map(|it| it.name.clone()));
        taken.extend(BUILT_IN_NAMES.map(str::to_owned));
        let sweep_of = |(entry, slider): (&SliderEntry, Slider)| {
            let mut name = entry.name.clone();
            if name.is_empty() {
                name = name_for(slider.label);
                name = if taken.contains(&name) { names::unused(&name, &taken) } else { name };
                taken.insert(name.clone());
            }
            let span = slider.max - slider.min;
            let steps = span / round_step(span / MOST_ROUND_STEPS);
            let is_round = (steps - steps.round()).abs() < ROUNDING;
            let count = if is_round { steps.round() + 1.0 } else { USUAL_COUNT };
            VaryEntry { name, from: slider.min, to: slider.max, count }
        };
        file.sliders.iter().zip(self.scene().sliders()).map(sweep_of).collect()
    }

    /// The scene's, without sliders that it has lost. If nothing is left, that of its first slider.
    pub fn sweep_entry(&self) -> SweepEntry {
        let (mut entry, sliders) = (self.editor.file().sweep.clone(), self.sweepable());
        let is_there = |name: &str| name.contains('.') || sliders.iter().any(|it| it.name == name);
        entry.vary.retain(|it| is_there(&it.name));
        if entry.vary.is_empty() {
            entry.vary.extend(sliders.into_iter().next());
        }
        entry
    }

    /// Puts it into the scene, as a step that can be undone.
    pub fn set_sweep_entry(&mut self, entry: SweepEntry) {
        let sliders = self.sweepable();
        self.pass_on_edits();
        let revised = self.editor.revise("changing the sweep", |file| {
            for (slider, VaryEntry { name, .. }) in file.sliders.iter_mut().zip(sliders) {
                if entry.vary.iter().any(|it| it.name == name) {
                    slider.name = name;
                }
            }
            file.sweep = entry;
        });
        self.lab.refusal = revised.err();
        self.send_edits();
    }

    pub fn start_sweep(&mut self) {
        self.set_sweep_entry(self.sweep_entry());
        self.editor.finish();
        match Sweep::new(Arc::clone(self.scene()), &self.sweep_entry()).map(Arc::new) {
            Ok(sweep) => {
                let theirs = Arc::clone(&sweep);
                let job = Job::of_task(async move |news| _ = news.send(theirs.run(0, || {}).await));
                let is_current = (self.editor.document().revision(), true);
                let gist = gist_of(self.scene());
                self.lab.sweeping = Some(Sweeping { sweep, job: Some(job), gist, is_current });
            }
            Err(refusal) => self.lab.refusal = Some(refusal),
        }
    }

    /// Returns at once. The rows that are done stay.
    pub fn cancel_sweep(&mut self) {
        if let Some(sweeping) = &mut self.lab.sweeping {
            sweeping.sweep.call_off();
            sweeping.job = None;
        }
    }

    /// Takes note of a sweep that has ended, and of edits since it began.
    pub fn follow_sweep(&mut self) {
        let (revision, scene) = (self.editor.document().revision(), Arc::clone(self.scene()));
        let Some(sweeping) = &mut self.lab.sweeping else { return };
        if sweeping.is_current.0 != revision {
            sweeping.is_current = (revision, gist_of(&scene) == sweeping.gist);
        }
        self.lab.refusal = match sweeping.job.as_ref().map(Job::take_news) {
            None | Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(outcome)) => outcome.err(),
            Some(Err(TryRecvError::Disconnected)) => Some("it stopped on an internal error".into()),
        };
        sweeping.job = None;
    }
}

/// The start of the first run, without what changes no row. So it is the same wherever the swept
/// sliders stand.
fn gist_of(scene: &Arc<Scene>) -> Option<SceneFile> {
    let entry = &scene.file().sweep;
    let first = Sweep::new(Arc::clone(scene), entry).ok()?.scene_of(0).ok()?;
    let sweep = SweepEntry { time: entry.time, vary: entry.vary.clone(), ..SweepEntry::default() };
    Some(SceneFile { sweep, view: <_>::default(), ..first.file().clone() })
}

/// One that a formula can use.
fn name_for(label: &str) -> String {
    let name = label.to_snake_case();
    if is_plain_name(&name) { name } else { "slider".to_owned() }
}
