//! Counts the bounces, and shows them to whoever is watching.

use super::Engine;
use super::ball::Other;
use super::body::{Body, Impulse, Material};
use super::contact::Contact;
use super::slots::Slot;
use super::tolerance::{NEGLIGIBLE_HEIGHT, TREMBLE_HEIGHT};
use crate::math::Vec2;

/// Is shown each bounce, with the engine as it is at that instant.
pub type Observer<'a> = &'a mut (dyn FnMut(&Engine, &Report) + Send);

/// What a contact did to its two bodies: the ball, then the other thing.
#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub before: [Body; 2],
    pub after: [Body; 2],
    pub impulse: Impulse,
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub bounce: f64,
    /// Whether other contacts had a share in the change.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub shared: bool,
}

/// One bounce.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub struct Report {
    /// Counts the world's impacts from 1.
    pub number: u64,
    /// Seconds into the slice, and since the start of the world.
    pub slice_time: f64,
    pub time: f64,
    pub ball: Slot,
    pub other: Other,
    pub normal: Vec2,
    pub blow: Blow,
}

impl Engine {
    /// Counts a bounce, unless it is just the tug of a link or the trembling of a ball at rest.
    #[inline(always)]
    pub(super) fn report(&mut self, contact: &Contact, material: Material, time: f64, blow: Blow) {
        let Contact { ball, other, normal, .. } = *contact;
        let height = if material.is_elastic() { NEGLIGIBLE_HEIGHT } else { TREMBLE_HEIGHT };
        if self.is_too_slow_to_rise(contact, height) || matches!(other, Other::Link(..)) {
            return;
        }
        self.impacts += 1;
        if self.reporting {
            let (number, slice_time, time) = (self.impacts, time, self.slice_start + time);
            self.reports.push(Report { number, slice_time, time, ball, other, normal, blow });
        }
    }

    /// Shows the bounces of the event that has just been dealt with.
    pub(super) fn show_reports(&mut self, observer: Observer) {
        self.reports.iter().for_each(|report| observer(self, report));
        self.reports.clear();
        self.jolted.clear();
    }

    /// A copy in which everything stands as it does at a report. It is only fit to be looked at.
    #[cfg(feature = "cli")]
    pub fn frozen_at(&self, report: &Report) -> Self {
        let mut frozen = self.clone();
        frozen.span = report.slice_time;
        frozen.commit(report.slice_time, report.time);
        frozen.remove_drained();
        frozen.impacts = report.number;
        frozen
    }
}
