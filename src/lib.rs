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

#![forbid(unsafe_code)]
#![warn(missing_docs)]
// Without the program, what only it uses is left to the linker to drop.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each module imports only from those above it, and `engine` and `scene` not from each other.
mod ids;
mod math;

mod model;

mod engine;
mod scene;

mod world;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod internal;

pub use ids::{BallId, LineId};
pub use scene::{Bounds, Scene, SceneError, Slider};
pub use world::{
    Ball, Command, CommandError, Energy, Impact, Line, Link, LinkKind, Obstacle, Player, Settings,
    Target, World,
};
