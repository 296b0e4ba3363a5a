//! The engine against closed-form answers and conservation laws, through the public API.

mod bench;
mod commands;
mod crowds;
mod fields;
mod hashes;
mod impacts;
mod links;
mod orbits;
mod piles;
mod player;
mod properties;
mod random;
mod rest;
mod sizes;
mod sleep;
mod sliders;
mod targets;
