//! The engine against closed-form answers and conservation laws, through the public API.

mod bench;
mod commands;
mod crowds;
mod hashes;
mod impacts;
mod links;
mod orbits;
mod piles;
mod player;
mod properties;
mod random;
mod rest;
mod sleep;
mod targets;
