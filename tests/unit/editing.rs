//! Scenes that are edited, written and read again, also while they run.

use glam::dvec2;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::scene::{
    Area, BallEntry, Change, DriveEntry, EndEntry, FollowEntry, GridEntry, HexColor, LineEntry,
    LinkEntry, ListChange, Origin, PlayerEntry, RingEntry, Scene, SceneFile, Shake, SliderEntry,
    Vector, ViewEntry, WorldEntry, built_in_text,
};
use crate::source::Rewritten;
use crate::world::{Command, Event, Recording, Run, World};

const MACHINES: &str = include_str!("../fixtures/machines.ron");
const EVERY_FIELD: &str = include_str!("../fixtures/every-field.ron");

fn file(text: &str) -> SceneFile {
    SceneFile::parse(text).unwrap()
}

fn number() -> impl Strategy<Value = f64> {
    prop_oneof![3 => Just(0.0), 1 => Just(-0.0), 3 => Just(1.0), 3 => -9.0..9.0, 2 => any::<f64>()]
}

fn vector() -> impl Strategy<Value = Vector> {
    (number(), number()).prop_map(|(x, y)| Vector(dvec2(x, y)))
}

fn words() -> impl Strategy<Value = String> {
    let letter =
        prop_oneof![any::<char>(), prop::sample::select(&['"', '\\', '/', '*', ')', '\n'])];
    vec(letter, 0..6).prop_map(String::from_iter)
}

fn ball() -> impl Strategy<Value = BallEntry> {
    let looks = (option::of(words()), option::of(any::<[u8; 3]>().prop_map(HexColor)));
    (looks, option::of(vector()), vector(), number(), option::of(number()), any::<bool>()).prop_map(
        |((name, color), pos, vel, mass, bounce, solid)| BallEntry {
            name,
            color,
            pos,
            vel,
            mass,
            bounce,
            solid,
            ..Default::default()
        },
    )
}

fn line() -> impl Strategy<Value = LineEntry> {
    let shake = (vector(), number(), number()).prop_map(|(amplitude, frequency, phase)| Shake {
        amplitude,
        frequency,
        phase,
    });
    (option::of(vector()), option::of(number()), option::of(shake))
        .prop_map(|(from, angle, shake)| LineEntry { from, angle, shake, ..Default::default() })
}

fn link() -> impl Strategy<Value = LinkEntry> {
    (option::of(words()), words(), vector(), option::of(number()), number(), 0..3).prop_map(
        |(name, ball, Vector(at), length, damping, kind)| {
            let (a, b) = (EndEntry::Ball(ball), EndEntry::Point(at.x, at.y));
            match kind {
                0 => LinkEntry::Rod { name, a, b, length, breaks: None },
                1 => LinkEntry::Rope { name, a, b, length, over: vec![Vector(at)], breaks: length },
                _ => LinkEntry::Spring {
                    name,
                    a,
                    b,
                    length,
                    stiffness: 100.0,
                    damping,
                    breaks: None,
                },
            }
        },
    )
}

fn in_list<T: Clone + std::fmt::Debug>(
    entry: impl Strategy<Value = T>,
) -> impl Strategy<Value = ListChange<T>> {
    (0..3usize, entry, 0..3).prop_map(|(place, entry, kind)| match kind {
        0 => ListChange::Insert(place, entry),
        1 => ListChange::Replace(place, entry),
        _ => ListChange::Remove(place),
    })
}

fn change() -> impl Strategy<Value = Change> {
    let area = || option::of((vector(), vector()).prop_map(|(min, max)| Area { min, max }));
    let follow =
        option::of(prop_oneof![words().prop_map(FollowEntry::Ball), Just(FollowEntry::Player)]);
    let drives = vec(words().prop_map(|target| DriveEntry { target, ..Default::default() }), 0..3);
    prop_oneof![
        words().prop_map(Change::Name),
        (area(), follow).prop_map(|(frame, follow)| Change::View(ViewEntry {
            frame,
            follow,
            ..Default::default()
        })),
        (area(), number()).prop_map(|(walls, drag)| Change::World(WorldEntry {
            walls,
            drag,
            ..Default::default()
        })),
        in_list(ball()).prop_map(Change::Balls),
        in_list(ball().prop_map(|ball| GridEntry { ball, ..Default::default() }))
            .prop_map(Change::Grids),
        in_list(ball().prop_map(|ball| RingEntry { ball, ..Default::default() }))
            .prop_map(Change::Rings),
        in_list(line()).prop_map(Change::Lines),
        in_list(link()).prop_map(Change::Links),
        option::of(
            vec(words(), 0..3).prop_map(|ignores| PlayerEntry { ignores, ..Default::default() })
        )
        .prop_map(Change::Player),
        in_list(drives.prop_map(|drives| SliderEntry { drives, ..Default::default() }))
            .prop_map(Change::Sliders),
    ]
}

fn typed_text() -> impl Strategy<Value = String> {
    let built_in = Scene::built_in_names().filter_map(built_in_text);
    let texts: Vec<_> = built_in.chain([EVERY_FIELD, MACHINES, COMMENTED, "()"]).collect();
    (prop::sample::select(texts), any::<bool>())
        .prop_map(|(text, windows)| if windows { text.replace('\n', "\r\n") } else { text.into() })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_changes_undo_to_the_start(batches in vec(vec(change(), 1..4), 0..12)) {
        let mut edited = file(EVERY_FIELD);
        let undos: Vec<_> = batches.iter().filter_map(|batch| edited.change(batch).ok()).collect();
        undos.iter().rev().for_each(|undo| _ = edited.change(undo).unwrap());
        prop_assert_eq!(edited, file(EVERY_FIELD));
    }

    #[test]
    fn any_scene_survives_writing_and_reading(typed in typed_text(), changes in vec(change(), 0..20)) {
        let mut edited = file(&typed);
        changes.into_iter().for_each(|change| _ = edited.change(&[change]));
        // Debug text tells zero from minus zero.
        let bits = |file: &SceneFile| format!("{file:?}");
        prop_assert_eq!(bits(&file(&edited.to_text())), bits(&edited));

        let rewritten = edited.rewrite(&format!("// Mine.\n{typed}")).text;
        prop_assert_eq!(bits(&file(&rewritten)), bits(&edited));
        prop_assert!(rewritten.starts_with("// Mine."), "{}", rewritten);
    }
}

#[test]
fn a_written_scene_has_an_object_a_line_and_no_defaults() {
    let typed = r##"(version: 1, name: "Zoë's \"run\"", world: (bounce: 0.7, attraction: 6.674e-11),
        balls: [(pos: [1.0, 2.50], mass: 1, name: Some("red"), color: "#FF0000"), (pos: (x: 0, y: 0))],
        links: [Spring(a: Ball("red"), b: Point(0, 1), stiffness: 100, damping: 2)])"##;
    let tidy = r##"Scene(
    name: "Zoë's \"run\"",
    world: (attraction: 6.674e-11),
    balls: [
        (name: "red", pos: (1, 2.5), color: "#ff0000"),
        (pos: (0, 0)),
    ],
    links: [Spring(a: Ball("red"), b: Point(0, 1), damping: 2)],
)
"##;
    assert_eq!(file(typed).to_text(), tidy);
}

const COMMENTED: &str = r###"#![enable(implicit_some)]
/* A /* nested */ comment. */
Scene( // Mine.
  about: r#"not // a "comment")"#,
  balls: [
    // The planets.
    Ball(pos: [0.50, 0], mass: 1), // The first.
    (pos: (2, 0)), // The second.
    (pos: (3, 0) /* far */, radius: 2) // The third.
  ]
)
"###;

#[test]
fn a_rewritten_file_changes_only_where_its_scene_did() {
    let mut edited = file(COMMENTED);
    assert_eq!(edited.rewrite(COMMENTED).text, COMMENTED);

    edited.balls[0].vel = Vector(dvec2(1.0, 0.0));
    edited.balls[2].radius = 0.25;
    edited.balls.push(BallEntry { fixed: true, ..edited.balls[1].clone() });
    edited.world.bounce = 1.0;
    let expected = COMMENTED
        .replace("0], mass", "0], vel: (1, 0), mass")
        .replace(", radius: 2) // The third.", "), // The third.\n    (pos: (2, 0), fixed: true),")
        .replace("  balls", "  world: (bounce: 1),\n  balls");
    let Rewritten { text, loses_comments } = edited.rewrite(COMMENTED);
    assert_eq!((text, loses_comments), (expected, false));
}

#[test]
fn a_removed_object_takes_only_its_own_comment_along_and_that_is_reported() {
    let mut edited = file(COMMENTED);
    edited.balls.remove(0);
    let Rewritten { text, loses_comments } = edited.rewrite(COMMENTED);
    let expected = COMMENTED.replace("    Ball(pos: [0.50, 0], mass: 1), // The first.\n", "");
    assert_eq!((text, loses_comments), (expected, true));
}

fn run_for(ticks: u32, scene: &str) -> Run {
    let mut run = Run::new(Scene::parse(scene).unwrap());
    (0..ticks).for_each(|_| run.step());
    run
}

fn edit(run: &mut Run, changes: impl FnOnce(SceneFile) -> Vec<Change>) {
    let changes = changes(run.scene().file().clone());
    run.apply(&Event::Edit(changes)).unwrap();
}

fn places(world: &World) -> Vec<f64> {
    let balls = world.balls().flat_map(|ball| [ball.pos, ball.vel]);
    let lines = world.lines().flat_map(|line| [line.from, line.to]);
    balls.chain(lines).chain(world.player().map(|player| player.pos)).flatten().collect()
}

#[track_caller]
fn assert_alike(a: &World, b: &World) {
    let (a, b) = (places(a), places(b));
    let alike = a.len() == b.len() && a.iter().zip(&b).all(|(a, b)| (a - b).abs() < 1e-6);
    assert!(alike, "{a:?}\n{b:?}");
}

/// Everything in it is on the move, and nothing is chaotic.
const LIVELY: &str = r#"(
    world: (bounce: 0.9, walls: (min: (0, 0), max: (30, 9))),
    balls: [(name: "bob", pos: (3, 7)), (name: "red", pos: (9, 7), vel: (1, 0), spin: 30)],
    grids: [(ball: (pos: (20, 5)), columns: 2, step: (1, 1)), (ball: (pos: (25, 1), fixed: true), rows: 3)],
    lines: [
        (center: (15, 5), length: 2, tilt: true),
        (from: (26, 6), to: (28, 6), pivot: (26.5, 6), spin: 50),
        (center: (24, 7), length: 1, pivot: (23, 7), spin: -9, shake: (amplitude: (0.2, 0.5), frequency: 0.7, phase: 10)),
    ],
    links: [Spring(name: "coil", a: Ball("bob"), b: Point(3, 8))],
    player: (pos: (6, 0.5), ignores: ["bob", "coil"]),
    view: (follow: Ball("bob")),
    sliders: [(label: "Mass", min: 1, max: 2, drives: [(target: "bob.mass")])],
)"#;

#[test]
fn an_edit_leaves_all_that_it_does_not_touch_in_motion() {
    let mut run = run_for(0, LIVELY);
    let line = run.world().lines().next().unwrap().id;
    for command in [
        Command::SetGravity([0.0, -5.0]),
        Command::AddBall { pos: [12.0, 8.0], vel: [0.0; 2], radius: 0.1, mass: 1.0 },
        Command::Steer { direction: -0.2, walk: true, jet: true },
        Command::Tilt { line, degrees: 30.0 },
    ] {
        (0..9).for_each(|_| run.step());
        run.apply(&Event::Command(command)).unwrap();
    }
    let mut untouched = run.clone();
    for mass in 2..90 {
        edit(&mut run, |mut file| {
            file.balls[1].mass = mass.into();
            file.world.rolling = 0.1;
            vec![
                Change::Balls(ListChange::Replace(1, file.balls.remove(1))),
                Change::World(file.world),
            ]
        });
        run.step();
        untouched.step();
    }
    let ids = |run: &Run| run.world().balls().map(|ball| ball.id).collect::<Vec<_>>();
    assert_alike(run.world(), untouched.world());
    assert_eq!((ids(&run), run.world().impacts()), (ids(&untouched), untouched.world().impacts()));
    assert_eq!(run.world().balls().nth(1).unwrap().mass, 89.0);
}

#[test]
fn a_new_ball_comes_last_and_a_moved_one_starts_again() {
    let mut run = run_for(30, LIVELY);
    let [bob, red] = [0, 1].map(|place| run.world().balls().nth(place).unwrap().id);
    run.apply(&Event::Command(Command::RemoveBall(bob))).unwrap();
    edit(&mut run, |mut file| {
        let new = BallEntry { pos: Some(Vector(dvec2(1.0, 1.0))), ..Default::default() };
        file.balls[1].pos = Some(Vector(dvec2(10.0, 8.0)));
        let moved = ListChange::Replace(1, file.balls.remove(1));
        vec![Change::Balls(moved), Change::Balls(ListChange::Insert(0, new))]
    });
    let balls: Vec<_> = run.world().balls().collect();
    assert_eq!((balls[0].id, balls[0].pos, balls[0].vel), (red, [10.0, 8.0], [1.0, 0.0]));
    let origin = |id| run.origins().all().find(|entry| entry.1.contains(&id)).unwrap().0;
    let origins = [0, 1, 6].map(|place| origin(balls[place].id));
    assert_eq!(origins, [Origin::Ball(2), Origin::Grid(0), Origin::Ball(0)]);
    assert_eq!(run.world().links().count(), 0);
}

#[test]
fn a_sleeping_ball_falls_when_its_line_is_moved_or_removed() {
    let shelf = "(balls: [(pos: (0, 0.25))], lines: [(center: (0, 0), length: 2)])";
    let moved = file("(lines: [(center: (5, 0), length: 2)])").lines.remove(0);
    for change in [ListChange::Replace(0, moved), ListChange::Remove(0)] {
        let mut run = run_for(120, shelf);
        assert!(run.world().balls().all(|ball| ball.asleep));
        edit(&mut run, |_| vec![Change::Lines(change)]);
        (0..60).for_each(|_| run.step());
        assert!(run.world().balls().all(|ball| (ball.vel[1] + 9.81).abs() < 1e-9));
    }
}

/// One of the edits that a person might make to `HEAP`, with `amount` from 0 to 1.
fn edit_of_heap(kind: u8, amount: f64, mut file: SceneFile) -> Change {
    let at = Some(Vector(dvec2(1.0 + 6.0 * amount, 0.3 + 5.0 * amount)));
    let pick = |length: usize| (amount * length as f64) as usize;
    let ball = BallEntry { pos: at, fixed: amount > 0.8, ..Default::default() };
    let line =
        LineEntry { center: at, length: Some(2.0), one_way: amount > 0.5, ..Default::default() };
    let (a, b) = (EndEntry::Ball("a".into()), EndEntry::Ball("b".into()));
    match kind {
        0 => Change::Balls(ListChange::Insert(pick(file.balls.len()), ball)),
        1 => Change::Balls(ListChange::Remove(pick(file.balls.len()))),
        2 => {
            let place = pick(file.balls.len());
            let old = file.balls.remove(place);
            Change::Balls(ListChange::Replace(
                place,
                BallEntry { radius: 0.1 + 0.3 * amount, ..old },
            ))
        }
        3 => Change::Lines(ListChange::Insert(pick(file.lines.len()), line)),
        4 => Change::Lines(ListChange::Replace(pick(file.lines.len()), line)),
        5 => Change::Lines(ListChange::Remove(pick(file.lines.len()))),
        6 => Change::Links(ListChange::Insert(
            0,
            LinkEntry::Rod { name: None, a, b, length: None, breaks: None },
        )),
        7 => Change::Links(ListChange::Remove(pick(file.links.len()))),
        8 => {
            file.world.walls.as_mut().unwrap().min.0 = dvec2(amount - 0.5, 0.3 * amount);
            Change::World(file.world)
        }
        9 => Change::Player((amount > 0.3).then(|| PlayerEntry { pos: at, ..Default::default() })),
        _ => {
            let rows = 1.0 + pick(6) as f64;
            Change::Grids(ListChange::Replace(0, GridEntry { rows, ..file.grids.remove(0) }))
        }
    }
}

const HEAP: &str = r#"(
    world: (bounce: 0.1, friction: 0.8, rolling: 0.3, walls: (min: (0, 0), max: (8, 9))),
    balls: [(name: "a", pos: (3.5, 2.5)), (name: "b", pos: (4.5, 2.5)), (pos: (7, 8), fixed: true)],
    grids: [(ball: (pos: (3, 0.2), radius: 0.15), columns: 8, rows: 6, step: (0.33, 0.33), jitter: 0.01)],
    lines: [(from: (1, 7), to: (2, 7)), (center: (6, 6), length: 1, spin: 90)],
    links: [Rope(a: Ball("a"), b: Point(3.5, 5), length: 4.5)],
)"#;

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_running_world_has_just_the_objects_of_its_edited_scene(
        script in vec((0..11u8, 0.0..1.0, 0..20u8), 1..12),
    ) {
        let mut run = run_for(60, HEAP);
        for (kind, amount, ticks) in script {
            let change = edit_of_heap(kind, amount, run.scene().file().clone());
            run.apply(&Event::Edit(vec![change])).ok();
            (0..ticks).for_each(|_| run.step());
        }
        let census = |world: &World| {
            let mut radii: Vec<_> = world.balls().map(|ball| ball.radius).collect();
            radii.sort_by(f64::total_cmp);
            let links: Vec<_> = world.links().map(|link| (link.kind, link.length)).collect();
            (radii, links, world.lines().count(), world.player().is_some(), world.settings())
        };
        prop_assert_eq!(census(run.world()), census(&World::new(run.scene())));

        run.step();
        let floor = run.world().settings().walls.unwrap().min[1];
        prop_assert!(run.world().balls().all(|ball| ball.fixed || ball.pos[1] > floor));
    }
}

#[test]
fn a_resting_pile_is_not_stirred_by_edits_elsewhere() {
    let mut run = run_for(400, HEAP);
    let before: Vec<_> = run.world().balls().skip(3).map(|ball| ball.pos).collect();
    for frame in 0..60 {
        edit(&mut run, |mut file| {
            file.balls[2].pos = Some(Vector(dvec2(7.0, 8.0 - 0.01 * f64::from(frame))));
            file.lines[0].thickness += 0.001;
            vec![
                Change::Balls(ListChange::Replace(2, file.balls.remove(2))),
                Change::Lines(ListChange::Replace(0, file.lines.remove(0))),
            ]
        });
        run.step();
    }
    assert!(run.world().balls().skip(3).map(|ball| ball.pos).eq(before));
}

#[test]
fn an_edit_at_the_start_gives_the_run_that_the_saved_scene_gives() {
    let mut run = run_for(0, EVERY_FIELD);
    edit(&mut run, |mut file| {
        let new = BallEntry { pos: Some(Vector(dvec2(16.0, 7.0))), ..Default::default() };
        file.world.rate = 90.0;
        vec![Change::Balls(ListChange::Insert(1, new)), Change::World(file.world)]
    });
    let mut saved = run_for(0, &run.scene().file().to_text());
    for run in [&mut run, &mut saved] {
        (0..120).for_each(|_| run.step());
    }
    assert_eq!(run.world().hash(), saved.world().hash());
}

#[test]
fn a_bad_edit_changes_nothing() {
    let mut run = run_for(30, LIVELY);
    let before = run.world().hash();
    assert!(run.apply(&Event::Edit(vec![Change::Balls(ListChange::Remove(0))])).is_err());
    assert_eq!((run.world().hash(), run.scene().file()), (before, &file(LIVELY)));
}

#[test]
fn the_present_state_goes_on_as_the_world_does() {
    let mut run = run_for(0, LIVELY);
    let line = run.world().lines().next().unwrap().id;
    run.apply(&Event::Command(Command::SetTilt { line, degrees: 30.0 })).unwrap();
    run.apply(&Event::Command(Command::SetBounce(0.8))).unwrap();
    (0..50).for_each(|_| run.step());
    let text = run.present().unwrap().file().to_text();
    assert!(text.contains("spin: 30,") && text.contains("fixed: true), rows: 3"), "{text}");

    (0..60).for_each(|_| run.step());
    assert_alike(run.world(), run_for(60, &text).world());
}

#[test]
fn the_present_state_does_not_mention_a_removed_ball() {
    let mut run = run_for(5, LIVELY);
    let bob = run.world().balls().next().unwrap().id;
    run.apply(&Event::Command(Command::RemoveBall(bob))).unwrap();
    let text = run.present().unwrap().file().to_text();
    assert!(text.contains("red") && !text.contains("bob") && !text.contains("coil"), "{text}");
}

#[test]
fn every_cut_or_damaged_text_is_refused_or_can_be_replayed_and_rewritten() {
    let mut accepted = 0;
    for sample in [include_str!("../fixtures/recording.ron"), COMMENTED] {
        for (at, _) in sample.char_indices() {
            let (head, tail) = sample.split_at(at);
            let inserted =
                ["9", "é", "\"", "\r", "/*", ",", ")"].map(|it| [head, it, tail].concat());
            for text in inserted.into_iter().chain([head.to_owned(), [head, &tail[1..]].concat()]) {
                assert_eq!(file(&file(LIVELY).rewrite(&text).text), file(LIVELY));
                let Ok(recording) = Recording::parse(&text) else { continue };
                let mut run = Run::new(recording.scene);
                for (_, event) in &recording.events {
                    run.step();
                    run.apply(event).ok();
                }
                assert!(run.present().is_ok(), "{text}");
                accepted += 1;
            }
        }
    }
    assert!(accepted > 100);
}
