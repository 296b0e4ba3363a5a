//! The engine against closed-form answers and conservation laws, through the public API.

#[cfg(feature = "cli")]
mod account;
mod bench;
mod commands;
mod crowds;
#[cfg(feature = "cli")]
mod emitters;
#[cfg(feature = "cli")]
mod gates;
mod hashes;
mod impacts;
mod links;
#[cfg(feature = "cli")]
mod moments;
mod orbits;
#[cfg(feature = "cli")]
mod parts;
mod piles;
mod player;
mod properties;
mod random;
mod rest;
mod sleep;
mod targets;
