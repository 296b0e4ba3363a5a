//! The engine against closed-form answers and conservation laws, through the public API.

mod bench;
mod bodies;
mod commands;
mod crowds;
mod curves;
mod fields;
mod hashes;
mod impacts;
mod joints;
mod links;
mod machines;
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
mod workshop;
