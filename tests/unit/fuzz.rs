//! Damaged and extreme files are refused with a message, or else they run and stay finite.
//!
//! `FUZZ_CASES=100000 cargo test --lib fuzz` tries many more.

use std::panic;

use oorandom::Rand64;

use crate::scene::{Scene, built_in_text};
use crate::source::warnings;
use crate::world::{Recording, Run, World};

const EXTREMES: [&str; 22] = [
    "0",
    "-0",
    "1",
    "2",
    "-1",
    "0.5",
    "3",
    "90",
    "360",
    "1e-50",
    "1e-20",
    "1e-9",
    "1e-3",
    "1e3",
    "1e9",
    "1e20",
    "1e50",
    "-1e50",
    "-1e9",
    "1e999",
    "NaN",
    "4294967296",
];
const JUNK: [&str; 12] = ["(", ")", "[", "]", ",", ":", "\"", "/*", "r#\"", "\\", "é", "\u{feff}"];
const SMALL_SCENES: [&str; 16] = [
    "balance",
    "atwood",
    "ballistic-pendulum",
    "loop-the-loop",
    "ramps",
    "factory",
    "marble-race",
    "escape",
    "cradle",
    "spring-chain",
    "rope-bridge",
    "kepler",
    "burrau",
    "maze",
    "momentum",
    "projectile",
];
/// A larger world would only make the test slow.
const MOST_BALLS: usize = 400;
const TICKS: u64 = 4;

fn pick<T: Copy>(random: &mut Rand64, all: &[T]) -> T {
    all[random.rand_range(0..all.len() as u64) as usize]
}

/// Mostly gives numbers other values, since that is what gets past the reader.
fn mutated(text: &str, random: &mut Rand64) -> String {
    let is_in_number = |letter: char| letter.is_ascii_digit() || matches!(letter, '.' | '-');
    let mut text = text.to_owned();
    for _ in 0..random.rand_range(1..7) {
        let starts = text.match_indices(['(', ' ']).map(|(at, _)| at + 1);
        let starts: Vec<_> = starts.filter(|&at| text[at..].starts_with(is_in_number)).collect();
        let start = pick(random, &starts);
        let end = text[start..].find([',', ')', ']']).map_or(text.len(), |length| start + length);
        match random.rand_range(0..40) {
            0 => text.insert_str(end, pick(random, &JUNK)),
            1 => text.replace_range(start..text.ceil_char_boundary(end + 9), ""),
            _ => text.replace_range(start..end, pick(random, &EXTREMES)),
        }
    }
    text
}

fn assert_finite(world: &World) {
    for ball in world.balls() {
        let numbers = [ball.pos, ball.vel, [ball.angle, ball.spin]];
        assert!(numbers.as_flattened().iter().all(|it| it.is_finite()), "{ball:?}");
    }
    assert!(world.lines().all(|line| line.from.iter().all(|it| it.is_finite())));
    assert!(world.player().is_none_or(|player| player.pos.iter().all(|it| it.is_finite())));
    assert!(world.energy().total().is_finite(), "{:?}", world.energy());
}

fn try_text(text: &str) {
    let (scene, events) = match Recording::is_one(text) {
        true => match Recording::parse(text) {
            Ok(recording) => (recording.scene, recording.events),
            Err(error) => return assert!(!error.to_string().is_empty()),
        },
        false => match Scene::parse(text) {
            Ok(scene) => (scene.into(), Vec::new()),
            Err(error) => return assert!(error.to_string().contains(':'), "{error}"),
        },
    };
    let file = scene.file();
    assert_eq!(Scene::parse(&file.to_text()).unwrap().file(), file);
    if file
        .grids
        .iter()
        .map(|it| it.rows * it.columns)
        .chain(file.rings.iter().map(|it| it.count))
        .sum::<f64>()
        > MOST_BALLS as f64
    {
        return;
    }
    warnings(&scene, text);
    let (mut run, mut events) = (Run::new(scene), events.into_iter());
    for _ in 0..TICKS {
        // A refusal is as good an answer as any.
        events.next().inspect(|(_, event)| _ = run.apply(event));
        run.step_witnessing(|instant| _ = instant.collision());
        assert_finite(run.world());
    }
    _ = run.present();
}

#[test]
fn whatever_is_accepted_runs_and_stays_finite() {
    let number = |name| std::env::var(name).ok().and_then(|text| text.parse().ok());
    let (first, cases) = (number("FUZZ_FIRST").unwrap_or(0), number("FUZZ_CASES").unwrap_or(300));
    let mut texts = vec![include_str!("../fixtures/every-field.ron"); 8];
    texts.push(include_str!("../fixtures/recording.ron"));
    texts.extend([include_str!("../fixtures/machines.ron"); 4]);
    texts.extend([include_str!("../fixtures/laboratory.ron"); 6]);
    texts.extend(SMALL_SCENES.into_iter().filter_map(built_in_text));
    let fails = |&case: &u128| {
        let mut random = Rand64::new(case);
        let text = mutated(pick(&mut random, &texts), &mut random);
        panic::catch_unwind(|| try_text(&text))
            .inspect_err(|_| eprintln!("case {case}:\n{text}"))
            .is_err()
    };
    assert_eq!((first..first + cases).filter(fails).collect::<Vec<_>>(), [], "these cases fail");
}

#[test]
fn a_world_that_runs_away_stays_finite() {
    let walls = "walls: (min: (0, 0), max: (4, 3))";
    let (ghost, gate) =
        ("(pos: (0, 0), solid: false)", |y| format!("(from: (-1, {y}), to: (1, {y}))"));
    let portal = format!("Portal(entry: {}, exit: {})", gate(0), gate(2));
    let pair = "balls: [(pos: (1, 1), vel: (1, 2)), (pos: (2, 2))]";
    for (world, objects, seconds) in [
        (format!("bounce: 2, {walls}"), pair, 10),
        ("gravity: (0, -1e50), rate: 1".into(), "balls: [(pos: (0, 0), mass: 1e50)]", 100_000),
        ("attraction: 1".into(), &format!("balls: [{ghost}, {ghost}]"), 10),
        (String::new(), &format!("balls: [(pos: (0, 1))], parts: [{portal}]"), 300),
        (format!("gravity: (0, -1e50), {walls}"), "player: (pos: (1, 1))", 1),
    ] {
        let mut world =
            World::new(&Scene::parse(&format!("(world: ({world}), {objects})")).unwrap());
        while world.time() < seconds.into() {
            world.step();
        }
        assert_finite(&world);
    }
}
