//! The scenes that are compiled into Carom.

/// A heading of the gallery, and its scenes.
pub struct Group {
    /// The heading.
    pub name: &'static str,
    /// The name and the text of each, and the seconds at which it looks its best.
    pub scenes: &'static [(&'static str, &'static str, f64)],
}

macro_rules! gallery {
    ($($group:literal: $($name:literal at $seconds:literal),*;)*) => {
        &[$(Group {
            name: $group,
            scenes: &[$(($name, include_str!(concat!("../../scenes/", $name, ".ron")), $seconds)),*],
        }),*]
    };
}

/// In the order in which they are offered.
pub const GALLERY: &[Group] = gallery! {
    "Basics": "ramps" at 1.5, "seesaw" at 0.5, "billiards" at 1.2, "cradle" at 0.1,
        "spring-chain" at 1.0, "rope-bridge" at 2.0;
    "Lessons": "free-fall" at 0.9, "range" at 1.0, "newton" at 1.2, "friction" at 0.6,
        "energy" at 0.8, "drop" at 3.0, "momentum" at 3.5, "circle" at 1.0, "rolling" at 2.0,
        "pendulum" at 0.1, "kepler" at 6.0, "gas-law" at 1.5, "cyclotron" at 2.6;
    "Demonstrations": "projectile" at 2.0, "terminal-speed" at 4.0, "rolling-race" at 1.5,
        "pendulum-wave" at 6.0, "pi" at 1.0, "rutherford" at 8.0;
    "Games and music": "growing-ball" at 12.0, "elimination" at 2.0, "xylophone" at 3.0,
        "breakout" at 2.6, "pinball" at 1.2;
    "Machines": "chain-reaction" at 3.0, "dominoes" at 2.0, "trebuchet" at 0.9, "car" at 2.5,
        "loop-the-loop" at 1.8, "brachistochrone" at 1.3, "block-on-slope" at 1.5, "balance" at 0.5,
        "atwood" at 1.2, "ballistic-pendulum" at 0.6;
    "Orbits": "sun-and-earth" at 3.0, "moon" at 8.0, "figure-eight" at 6.0, "burrau" at 8.0,
        "disc" at 1.0;
    "Toys": "marble-race" at 3.8, "plinko" at 8.0, "escape" at 6.0, "shaken-table" at 4.0,
        "factory" at 12.0, "double-pendulum" at 4.0, "maze" at 0.5;
    "Crowds": "gas" at 2.0, "two-gases" at 3.0, "pile" at 1.2, "hourglass" at 2.0,
        "galton" at 6.0, "shock-wave" at 2.0;
};

pub fn all() -> impl Iterator<Item = &'static (&'static str, &'static str, f64)> {
    GALLERY.iter().flat_map(|group| group.scenes)
}

/// The text of the built-in scene of this name.
pub fn text(name: &str) -> Option<&'static str> {
    all().find(|scene| scene.0 == name).map(|scene| scene.1)
}
