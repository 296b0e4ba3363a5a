//! The scenes that are compiled into Carom.

macro_rules! scenes {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../scenes/", $name, ".ron")))),*]
    };
}

/// Names and texts, in the order of the menu. The first is the opening scene.
pub const SCENES: &[(&str, &str)] = scenes![
    "ramps",
    "seesaw",
    "momentum",
    "gas",
    "pile",
    "hourglass",
    "galton",
    "rolling-race",
    "billiards",
    "pi",
    "maze",
    "sun-and-earth",
    "moon",
    "figure-eight",
    "burrau",
    "disc",
    "cradle",
    "double-pendulum",
    "pendulum-wave",
    "spring-chain",
    "rope-bridge",
];

/// The text of the built-in scene of this name.
pub fn text(name: &str) -> Option<&'static str> {
    SCENES.iter().find(|scene| scene.0 == name).map(|scene| scene.1)
}
