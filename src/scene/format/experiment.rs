//! Sliders, readings and lessons, as they are written.

use super::rules::Trigger;
use super::{part, words};

part!(SliderEntry as "Slider" {
    name: String,
    label: String,
    unit: String,
    min: Option<f64>,
    max: Option<f64>,
    value: Option<f64>,
    drives: Vec<DriveEntry>,
    resumed: bool,
});

part!(DriveEntry as "Drive" {
    target: String,
    formula: String,
    scale: f64 = 1.0,
    power: f64 = 1.0,
});

part!(ReadingEntry as "Reading" {
    name: String,
    unit: String,
    formula: String,
    when: Option<Trigger>,
    keep: Keep = Keep::First,
    taken: Option<f64>,
});

// What a reading makes of an event that comes more than once.
words! { Keep: First, Last, Sum, Least, Most }

part!(LessonEntry as "Lesson" {
    paused: bool,
    locked: bool,
    hide_readings: bool,
    steps: Vec<StepEntry>,
});

part!(StepEntry as "Step" {
    title: String,
    text: String,
    answer: String,
});
