//! Turns runs into files for other programs: tables, pictures and films.

pub mod tables;
