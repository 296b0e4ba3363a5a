//! Files that the first release wrote, which open whole in every later one.

use crate::scene::Scene;
use crate::world::{Recording, Run, World};

/// Saved by the window. It tilts lines by their places among the pieces of the shapes.
const COURSE: &str = include_str!("../fixtures/course.ron");
/// Saved by `run --save`.
const FACTORY: &str = include_str!("../fixtures/factory-moment.ron");

/// Every name, word and number of a file, in order.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || "()[],:".contains(c)).filter(|word| !word.is_empty())
}

/// A later version may write more, but nothing less.
fn assert_says_all_of(rewritten: &str, original: &str) {
    let mut kept = words(rewritten);
    for word in words(original) {
        assert!(kept.any(|it| it == word), "`{word}` is lost from\n{rewritten}");
    }
}

fn part_names(world: &World) -> Vec<&str> {
    world.parts().iter().map(|part| part.label.name.as_deref().unwrap_or("")).collect()
}

#[test]
fn a_saved_moment_opens_whole() {
    let scene = Scene::parse(FACTORY).unwrap();
    assert_says_all_of(&scene.file().to_text(), FACTORY);

    let world = World::new(&scene);
    let ball = world.balls().nth(5).unwrap();
    assert_eq!(
        (world.balls().len(), ball.pos, ball.vel),
        (8, [4.86068791862037, 6.990751381750349], [2.1172119209024856, -0.3914765084097993])
    );
    assert_eq!([ball.radius, ball.mass], [0.17121610392812434, 2.0357607114115472]);
    assert!((ball.spin + 129.178125521276).abs() < 1e-12);
    assert_eq!(world.lines().take(2).map(|line| line.conveyor).collect::<Vec<_>>(), [1.8, -2.2]);
    assert_eq!(part_names(&world), ["", "laps", "", "wheel", "", "", "", "", ""]);
    assert_eq!([world.settings().bounce, world.settings().friction], [0.3, 0.3]);
}

#[test]
fn a_recording_opens_whole() {
    let recording = Recording::parse(COURSE).unwrap();
    assert_says_all_of(&recording.to_text(), COURSE);
    assert_eq!((recording.engine, recording.ticks), (1, 461));
    assert_eq!([recording.events.len(), recording.checkpoints.len()], [20, 23]);
    assert_eq!(part_names(&World::new(&recording.scene)), ["ring", "dip", "crate", "goal"]);
}

#[test]
fn a_recordings_events_reach_the_objects_that_they_were_meant_for() {
    let recording = Recording::parse(COURSE).unwrap();
    let (mut run, mut events) = (Run::new(recording.scene), recording.events.iter().peekable());
    for tick in 0..recording.ticks {
        while let Some((_, event)) = events.next_if(|(at, _)| *at == tick) {
            run.apply(event).unwrap();
        }
        run.step();
    }
    let world = run.world();
    let last_tilts = [("plank", -2.6), ("ring", -2.6), ("dip", 0.0), ("crate", -1.3)];
    for (name, degrees) in last_tilts {
        let pieces = world.lines().filter(|line| line.name == Some(name));
        let turns: Vec<_> = pieces.map(|line| line.turn).collect();
        let is_there = |turn: &f64| (turn - degrees).abs() < 1e-6;
        assert!(!turns.is_empty() && turns.iter().all(is_there), "{name}: {turns:?}");
    }
    assert_eq!((world.balls().len(), run.scene().file().lines.len()), (3, 2));
}
