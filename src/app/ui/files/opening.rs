//! Opens a scene in a job, so that a large one does not freeze the window.

use std::sync::mpsc::TryRecvError;
use std::time::Duration;

use egui::{Sides, Ui};

use super::sandbox_for;
use crate::app::filing::Filing;
use crate::app::sandbox::Sandbox;
use crate::app::ui::{App, Dialog, layout, waker};
use crate::host::jobs::Job;
use crate::source::Source;

/// Most scenes are there within this, and then no dialog flashes by.
const PROMPT: Duration = Duration::from_millis(100);
const WIDTH: f32 = 360.0;

/// Dropping it leaves the present scene as it is.
pub struct Opening {
    label: String,
    presents: bool,
    job: Job<(), Result<Ready, String>>,
}

struct Ready {
    filing: Filing,
    sandbox: Sandbox,
    oddities: Vec<String>,
}

impl App {
    /// A bad scene is reported, and leaves the current one as it is.
    pub(in crate::app) fn open(&mut self, source: Source) {
        let (label, presents, egui) = (source.label(), source.presents(), self.egui.clone());
        let job = Job::of_task(async move |news| {
            let ready = Filing::open(source, waker(&egui)).and_then(|(filing, opened)| {
                let oddities = filing.oddities(&opened);
                Ok(Ready { sandbox: sandbox_for(opened, &egui)?, filing, oddities })
            });
            news.send(ready).ok();
        });
        self.follow_opening(Opening { label, presents, job }, PROMPT);
    }

    pub(in crate::app::ui) fn show_opening(&mut self, ui: &Ui, opening: Opening) {
        let modal = layout::dialog(ui, "opening", WIDTH, |ui| {
            let words = |ui: &mut Ui| {
                ui.spinner();
                ui.label(format!("Opening {}", opening.label));
            };
            Sides::new().shrink_left().truncate().show(ui, words, |ui| ui.button("Cancel")).1
        });
        if !modal.inner.clicked() && !ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            self.follow_opening(opening, Duration::ZERO);
        }
    }

    fn follow_opening(&mut self, opening: Opening, patience: Duration) {
        let ready = match opening.job.take_news_within(patience) {
            Ok(ready) => ready,
            Err(TryRecvError::Disconnected) => Err("it stopped on an internal error".into()),
            Err(TryRecvError::Empty) => return self.dialog = Some(Dialog::Opening(opening)),
        };
        match ready {
            Ok(Ready { filing, sandbox, oddities }) => {
                self.switch_to(sandbox, filing);
                self.warn_of(&oddities);
                if opening.presents {
                    self.begin_presentation();
                }
            }
            Err(error) => self.notices.report(&format!("Could not open {}", opening.label), &error),
        }
        self.egui.request_repaint();
    }
}
