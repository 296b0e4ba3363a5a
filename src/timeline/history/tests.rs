use glam::dvec2;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::scene::{BallEntry, Change, ListChange, Vector};
use crate::world::Command;

const SCENE: &str = r#"(
    world: (friction: 0.3, walls: (min: (0, 0), max: (16, 9))),
    balls: [(name: "bob", pos: (3, 7)), (pos: (8, 7), vel: (1, 0))],
    grids: [(ball: (pos: (11, 0.3)), columns: 6, rows: 4, jitter: 0.01, step: (0.55, 0.55))],
    lines: [(center: (8, 4), length: 5, tilt: true), (center: (3, 2), length: 2, spin: 90)],
    links: [Rod(a: Ball("bob"), b: Point(5, 8))],
    player: (pos: (6, 0.6)),
)"#;

fn scene() -> Arc<Scene> {
    Scene::parse(SCENE).unwrap().into()
}

/// One of each kind of event, with `amount` from 0 to 1. Some may be refused.
fn event(kind: u8, amount: f64, run: &Run) -> Event {
    let (world, file) = (run.world(), run.scene().file());
    let ball = world.balls().nth((amount * world.balls().len() as f64) as usize).unwrap().id;
    let (line, at) = (world.lines().next().unwrap().id, [1.0 + 14.0 * amount, 6.0]);
    let entry = BallEntry { pos: Some(Vector(at.into())), ..BallEntry::default() };
    let mut plank = file.lines[0].clone();
    plank.center = Some(Vector(dvec2(8.0, 3.0 + amount)));
    Event::Command(match kind {
        0 => Command::Tilt { line, degrees: 40.0 * amount },
        1 => Command::SetTilt { line, degrees: -40.0 * amount },
        2 => Command::SetGravity([amount, -9.0]),
        3 => Command::Steer { direction: amount, walk: false, jet: amount > 0.5 },
        4 => Command::AddBall { pos: at, vel: [amount, -0.0], radius: 0.2, mass: 1.0 },
        5 => Command::RemoveBall(ball),
        6 => Command::Hold { ball, at },
        7 => Command::Release { ball, vel: (amount > 0.5).then_some([3.0, amount]) },
        8 => Command::PlaceBall { ball, pos: at },
        9 => Command::SetBounce(amount),
        10 => return Event::Edit(vec![Change::Balls(ListChange::Insert(0, entry))]),
        11 => return Event::Edit(vec![Change::Lines(ListChange::Insert(1, plank))]),
        _ => return Event::Edit(vec![Change::Lines(ListChange::Replace(0, plank))]),
    })
}

/// Plays a script of events and pauses, and returns the hash at each tick.
fn play(timeline: &mut Timeline, script: &[(u8, f64, u8)]) -> Vec<u64> {
    let mut hashes = Vec::new();
    for &(kind, amount, ticks) in script {
        timeline.apply(event(kind, amount, timeline.run())).ok();
        for _ in 0..ticks {
            hashes.push(timeline.world().hash());
            timeline.step();
        }
    }
    hashes.push(timeline.world().hash());
    hashes
}

fn scripts() -> impl Strategy<Value = Vec<(u8, f64, u8)>> {
    prop::collection::vec((0..15u8, 0.0..1.0, prop_oneof![Just(0), 0..25u8]), 1..20)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_order_of_seeks_gives_the_same_hashes(
        script in scripts(),
        targets in prop::collection::vec(any::<prop::sample::Index>(), 6),
        memory in 0..300_000usize,
    ) {
        let mut timeline = Timeline::with_memory(scene(), memory, LOG_MEMORY);
        let hashes = play(&mut timeline, &script);
        for tick in targets.iter().map(|target| target.index(hashes.len())) {
            while !timeline.seek(tick as u64, || false) {}
            prop_assert_eq!(timeline.world().hash(), hashes[tick]);
            prop_assert!(timeline.keyframes.bytes() <= memory);
        }
        prop_assert!(timeline.divergence().is_none());
    }

    #[test]
    fn a_recording_replays_to_the_same_hash_whatever_was_rewound(
        first in scripts(),
        second in scripts(),
        rewind in any::<prop::sample::Index>(),
    ) {
        let mut timeline = Timeline::new(scene());
        let ticks = play(&mut timeline, &first).len();
        timeline.seek(rewind.index(ticks) as u64, || true);
        play(&mut timeline, &second);

        let recording = Recording::parse(&timeline.recording().unwrap().to_text()).unwrap();
        let mut replay = Timeline::replaying(recording);
        replay.seek(u64::MAX, || true);
        prop_assert_eq!(replay.world().hash(), timeline.world().hash());
        prop_assert_eq!(replay.run().scene().file(), timeline.run().scene().file());
        prop_assert!(replay.divergence().is_none());
    }
}

#[test]
fn a_new_future_keeps_what_was_built_and_lets_go_of_the_ball() {
    let mut timeline = Timeline::new(scene());
    play(&mut timeline, &[(6, 0.05, 30), (7, 0.05, 5), (11, 0.5, 5), (4, 0.5, 5)]);
    timeline.seek(25, || true);
    assert!(timeline.has_edits_ahead());
    assert_eq!(timeline.world().lines().count(), 2);

    timeline.branch();
    assert_eq!((timeline.span(), timeline.world().lines().count()), (0..=25, 3));
    (0..30).for_each(|_| timeline.step());
    assert_eq!(timeline.world().balls().len(), 26);
    assert!(timeline.world().balls().nth(1).unwrap().pos[1] < 5.5);
}

#[test]
fn a_drag_between_two_ticks_is_one_event() {
    let mut timeline = Timeline::new(scene());
    play(&mut timeline, &[(12, 0.1, 3), (12, 0.2, 0), (12, 0.3, 0), (12, 0.4, 0)]);
    assert_eq!(timeline.log.events().len(), 2);
    assert_eq!(timeline.world().lines().next().unwrap().pivot, [8.0, 3.4]);
}

#[test]
fn a_full_log_forgets_the_oldest_history_and_the_rest_still_replays() {
    const LOG: usize = 20_000;
    for keyframe_memory in [0, KEYFRAME_MEMORY] {
        let mut timeline = Timeline::with_memory(scene(), keyframe_memory, LOG);
        let script: Vec<_> = (0..400).map(|tick| (0, f64::from(tick % 50) / 50.0, 1)).collect();
        let hashes = play(&mut timeline, &script);
        let first = *timeline.span().start();
        assert!(first > 0 && timeline.log.bytes() <= LOG && timeline.recording().is_err());

        timeline.seek(0, || true);
        assert_eq!(timeline.world().hash(), hashes[first as usize]);
        timeline.seek(400, || true);
        assert_eq!(timeline.world().hash(), hashes[400]);
    }
}

#[test]
fn keyframes_thin_out_but_still_cover_the_whole_run() {
    let scene = Scene::parse("(balls: [(pos: (0, 0))])").unwrap();
    let mut timeline = Timeline::with_memory(scene.into(), 400_000, LOG_MEMORY);
    (0..100_000).for_each(|_| timeline.step());
    let kept = timeline.keyframes.hashes();
    let way_to = |tick| tick - kept.iter().rfind(|it| it.0 <= tick).map_or(0, |it| it.0);
    assert!(kept.len() < 100 && way_to(99_999) < 200, "{kept:?}");
    assert!((0..100_000).all(|tick| way_to(tick) < 12_000), "{kept:?}");
}

#[test]
fn a_recording_from_an_earlier_engine_may_go_otherwise_and_is_saved_anew_with_this_one() {
    let text = include_str!("../../../tests/fixtures/recording.ron");
    let recording = Recording::parse(&text.replace("vel: (1, 0)", "vel: (1.5, 0)")).unwrap();
    let played = |recording: Recording| {
        let (end, mut timeline) = (recording.ticks, Timeline::replaying(recording));
        timeline.seek(end, || true);
        timeline
    };
    let edited = played(Recording { engine: Recording::ENGINE, ..recording.clone() });
    assert!(!edited.divergence().unwrap().is_expected());

    let earlier = played(recording);
    assert!(earlier.divergence().unwrap().is_expected());
    let saved = Recording::parse(&earlier.recording().unwrap().to_text()).unwrap();
    assert_eq!(saved.engine, Recording::ENGINE);
    assert!(played(saved).divergence().is_none());
}
