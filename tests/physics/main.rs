//! The engine against closed-form answers and conservation laws, through the public API.

mod bench;
mod bodies;
mod commands;
mod crowds;
mod curves;
mod experiments;
mod fields;
mod friction;
mod hashes;
mod impacts;
mod joints;
mod links;
mod machines;
mod orbits;
mod piles;
mod player;
mod properties;
mod pushes;
mod random;
mod rest;
mod rules;
mod sizes;
mod sleep;
mod sliders;
mod targets;
mod workshop;
