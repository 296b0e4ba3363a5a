//! A slice that is run in strips leaves the world as one thread does, and is shown in the same way.

use rayon::ThreadPoolBuilder;

use crate::engine::{Engine, Witness};
use crate::scene::Scene;

const ROOM: &str = "walls: (min: (0, 0), max: (40, 12))";

/// Balls of radius 0.1 all across the room, from a `height` up.
fn rain(height: f64, rows: u32, ball: &str, grid: &str) -> String {
    format!(
        "(ball: (pos: (0.125, {height}), radius: 0.1, {ball}), columns: 160, rows: {rows},
          step: (0.25, 0.25), {grid})"
    )
}

/// Short slopes, every other of which is an arc.
fn slopes() -> String {
    let slope = |it: u32| {
        let (x, y, arc) = (0.3 + 0.8 * f64::from(it), 1.0 + 0.5 * f64::from(it % 3), 60 * (it % 2));
        format!("(from: ({x}, {y}), to: ({}, {}), arc: {arc})", x + 0.4, y + 0.1)
    };
    (0..49).map(slope).collect::<Vec<_>>().join(", ")
}

/// Between them they have every kind of event that strips can run.
fn scenes() -> [String; 6] {
    let (slopes, loose) = (slopes(), "jitter: 0.02, speed: 1");
    let (falling, floor) = (rain(2.4, 8, "vel: (0, -3)", loose), rain(0.1, 1, "", ""));
    let limited = rain(2.4, 8, "top_speed: 4, force: (1, -9)", loose);
    let (hail, heap) = (rain(6.0, 6, "vel: (0, -40)", loose), rain(0.15, 6, "", loose));
    // Its impacts come many at one instant, and run on through the balls that touch.
    let lattice = "(ball: (pos: (0.5, 0.125), radius: 0.125), columns: 78, rows: 4, step: (0.5, 0.25)),
        (ball: (pos: (0.5, 2), vel: (0, -8), radius: 0.125), columns: 78, rows: 8, step: (0.5, 0.5))";
    [
        format!(
            "world: (bounce: 0.5, friction: 0.2, {ROOM}), lines: [{slopes}], grids: [{falling}]"
        ),
        format!("world: (bounce: 0.3, {ROOM}), grids: [{floor}, {falling}]"),
        format!("world: (bounce: 0.2, friction: 0.3, {ROOM}), grids: [{heap}, {hail}]"),
        format!("world: (bounce: 0.9, {ROOM}), grids: [{lattice}]"),
        format!(
            "world: (bounce: 0.7, {ROOM}), grids: [{limited}],
             lines: [{slopes}, (center: (20, 0.6), length: 0.5, spin: 200)],
             parts: [Counter(from: (0, 2.2), to: (40, 2.2))]"
        ),
        format!(
            "world: (bounce: 0.8, attraction: 1e-4, {ROOM}), lines: [{slopes}], grids: [{falling}]"
        ),
    ]
}

/// All that has been shown, how it has ended, and in how many slices strips have been used.
fn run(fields: &str, threads: usize, is_watched: bool) -> (Vec<String>, Vec<String>, u32) {
    let scene = Scene::parse(&format!("({fields})")).unwrap_or_else(|it| panic!("{it}"));
    let (mut engine, mut shown) = (Engine::new(scene.model()), Vec::new());
    let mut watch = |witness: &Witness| {
        if witness.report.number.is_multiple_of(97) {
            let (report, frozen) = (witness.report, witness.frozen_on_arrival());
            let places = frozen.objects.balls.iter().map(|it| it.pos + it.vel).sum::<glam::DVec2>();
            shown.push(format!("{report:?} {places} {:?}", frozen.books.ledger));
        }
    };
    let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| (0..50).for_each(|_| engine.step(is_watched.then_some(&mut watch))));
    engine.books.reporting = false;
    let Engine { objects, books, paths, flight, .. } = &engine;
    let mut end: Vec<_> = objects.balls.iter().map(|ball| format!("{ball:?}")).collect();
    end.push(format!("{books:?} {:?} {:?}", paths.awake, flight.pace));
    (shown, end, flight.strips.replays)
}

#[test]
fn strips_change_no_bit_of_a_world_or_of_what_a_watcher_sees() {
    for (number, fields) in scenes().iter().enumerate() {
        for (threads, is_watched) in [(2, false), (3, true)] {
            let (shown, end, _) = run(fields, 1, is_watched);
            let (their_shown, their_end, replays) = run(fields, threads, is_watched);
            assert!(replays > 0, "{threads} threads had no use for strips in scene {number}");
            assert_eq!(their_shown.len(), shown.len());
            for (ours, theirs) in end.iter().zip(&their_end).chain(shown.iter().zip(&their_shown)) {
                assert_eq!(ours, theirs, "with {threads} threads in scene {number}");
            }
        }
    }
}

#[test]
fn a_blow_that_runs_across_all_strips_is_left_to_one_thread() {
    let (row, falling) =
        ("columns: 120, step: (0.25, 0)", rain(0.3, 8, "", "jitter: 0.02, speed: 9"));
    let fields = format!(
        "world: (gravity: (0, 0), bounce: 1, {ROOM}), balls: [(pos: (4.5, 11), vel: (1, 0), radius: 0.125)],
         grids: [(ball: (pos: (5, 11), radius: 0.125), {row}), {falling}]"
    );
    let ((_, alone, _), (_, shared, replays)) = (run(&fields, 1, false), run(&fields, 2, false));
    assert!(replays > 10 && shared == alone);
}
