//! A 2D physics engine of balls and lines, whose bounces are exact and whose piles come to rest.
//!
//! ```
//! use carom::{Scene, World};
//!
//! let scene = Scene::parse(
//!     "(world: (gravity: (0, -10), bounce: 0.7),
//!       balls: [(pos: (0, 5.1), radius: 0.1)],
//!       lines: [(from: (-1, 0), to: (1, 0))])",
//! )?;
//! let mut world = World::new(&scene);
//! while world.time() < 1.7 {
//!     world.step();
//! }
//!
//! // A drop of 5 m rebounds to 0.7² of that.
//! let ball = world.balls().next().unwrap();
//! assert!((ball.pos[1] - 2.55).abs() < 1e-9);
//! # Ok::<(), carom::SceneError>(())
//! ```
//!
//! A [`Scene`] is what a person wrote. A [`World`] is a scene in motion: it advances in fixed
//! ticks, and takes every outside influence as a [`Command`]. The same scene and commands give
//! the same bits on every run.
//!
//! Units are metres, kilograms and seconds, and y points up. Angles are degrees,
//! counter-clockwise. Vectors are `[x, y]`.

#![deny(unsafe_code)]
#![warn(missing_docs)]
// What is unused is judged in the full build. A smaller one leaves the rest to the linker.
#![cfg_attr(any(not(feature = "window"), target_family = "wasm"), allow(dead_code, unused_imports))]

// docs/architecture.md says which module may import which.
mod engine;
mod formula;
mod host;
mod ids;
mod math;
mod model;
mod scene;
mod world;

#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod cli;
#[cfg(feature = "cli")]
mod editor;
#[cfg(feature = "cli")]
mod export;
#[cfg(feature = "cli")]
mod fit;
#[cfg(feature = "cli")]
mod format;
#[cfg(feature = "cli")]
mod picture;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod program;
#[cfg(feature = "cli")]
mod rounding;
#[cfg(feature = "cli")]
mod runner;
#[cfg(feature = "cli")]
mod sound;
#[cfg(feature = "cli")]
mod source;
#[cfg(feature = "cli")]
mod sweep;
#[cfg(feature = "cli")]
mod timeline;

#[cfg(feature = "window")]
mod app;
#[cfg(all(feature = "window", target_family = "wasm"))]
mod web;

#[cfg(test)]
extern crate self as carom;
#[cfg(test)]
#[path = "../tests/unit/mod.rs"]
mod tests;

pub use ids::{BallId, LineId};
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
#[doc(hidden)]
pub use program::main;
pub use scene::{Bounds, Scene, SceneError, Slider};
#[cfg(all(feature = "window", target_family = "wasm"))]
#[doc(hidden)]
pub use web::main;
pub use world::{
    Ball, Body, Command, CommandError, Energy, Impact, Line, Link, LinkKind, Obstacle, Player,
    Reading, Settings, Target, World,
};
