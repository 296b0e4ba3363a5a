//! The engine against closed-form answers and conservation laws, through the public API.

#[cfg(feature = "cli")]
mod account;
mod bench;
mod commands;
mod crowds;
mod impacts;
mod links;
mod orbits;
#[cfg(feature = "cli")]
mod parts;
mod piles;
mod player;
mod properties;
mod random;
mod rest;
