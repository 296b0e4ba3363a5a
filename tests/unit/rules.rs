//! Rules: what they do, and that edits and saved moments keep it.

use crate::scene::{Change, ListChange, SceneFile};
use crate::world::{Command, Event, Run, Tune};
use crate::{Scene, World};

fn run_of(text: &str) -> Run {
    Run::new(Scene::parse(text).unwrap_or_else(|error| panic!("{error}")))
}

fn run_for(run: &mut Run, seconds: f64) {
    (0..(seconds * 60.0).round() as u32).for_each(|_| run.step());
}

fn get(world: &World, path: &str) -> f64 {
    world.get(&world.target(path).unwrap()).unwrap()
}

fn scores(run: &Run) -> Vec<f64> {
    run.world().story().scores.iter().map(|score| score.value).collect()
}

#[track_caller]
fn assert_adds_up(run: &Run) {
    let account = run.world().account();
    assert!(account.unexplained().abs() < 1e-9 * (1.0 + account.ledger.largest()), "{account:?}");
    assert_eq!((account.ledger.edits, run.world().fallbacks()), (0.0, 0));
}

#[test]
fn actions_take_effect_at_the_end_of_their_tick_and_in_the_order_of_their_times() {
    let mut run = run_of(
        r#"(balls: [(name: "a", pos: (0, 0))], scores: [(name: "n"), (name: "order")],
            rules: [(when: At(1), then: [Set("world.gravity.y", "0"), Set("order", "order * 10 + 3")]),
                    (when: At(0.995), then: [Set("order", "order * 10 + 2")]),
                    (when: At(0), then: [Set("order", "1")]),
                    (when: Every(0.1), then: [Score("n", "1")]),
                    (when: Every(0.1), only_if: "n > 3", once: true, then: [Show("{n} at {time} s")])])"#,
    );
    assert_eq!(scores(&run), [0.0, 1.0]);
    run_for(&mut run, 0.3);
    assert_eq!(scores(&run), [3.0, 1.0]);
    run_for(&mut run, 0.7);
    assert_eq!((scores(&run), get(run.world(), "world.gravity.y")), (vec![10.0, 123.0], 0.0));
    run_for(&mut run, 1.0);
    assert!((get(run.world(), "a.vel.y") + 9.81).abs() < 1e-12);
    assert_eq!(&*run.world().story().message.as_ref().unwrap().text, "4 at 0.4 s");
    assert_adds_up(&run);
}

#[test]
fn each_hit_fires_once_with_the_first_name_as_it_and_its_note_at_the_instant() {
    let mut run = run_of(
        r#"(world: (gravity: (0, 0), bounce: 1), scores: [(name: "n")],
            balls: [(name: "a", pos: (0, 0), vel: (1, 0)), (name: "b", pos: (0.61, 0))],
            rules: [(when: Hit("b", "*"), then: [Set("it.mass", "3 * impulse"), Paint("other", "red"), Note("A4")]),
                    (when: Hit("*", "*"), then: [Score("n", "1")])])"#,
    );
    run_for(&mut run, 7.0 / 60.0);
    let (world, cue) = (run.world(), run.world().cues()[0]);
    assert!(
        (cue.time - 0.11).abs() < 1e-12
            && matches!(cue.tune, Tune::Note(it) if it.hertz() == 440.0)
    );
    assert_eq!((get(world, "a.mass"), get(world, "b.mass"), scores(&run)), (1.0, 3.0, vec![1.0]));
    assert_eq!(world.balls().next().unwrap().color, Some([255, 0, 0]));
    assert_adds_up(&run);
}

const WORKS: &str = r#"(
    world: (bounce: 0.5),
    balls: [(name: "a", pos: (0, 1.5)), (name: "bob", pos: (5, 1)), (name: "c", pos: (15, 1))],
    lines: [(name: "shelf1", from: (-1, 1), to: (1, 1)), (name: "plank", from: (9, 0), to: (10, 0), mass: 1),
            (name: "shelf2", from: (-1, 0), to: (1, 0), arc: 20), (name: "bar", from: (20, 0), to: (21, 0)),
            (name: "swing", from: (30, 0), to: (31, 0), mass: 1)],
    links: [Rope(name: "rope", a: Ball("bob"), b: Point(5, 2)), Spring(name: "spring", a: Ball("c"), b: Point(15, 2)),
            Rod(a: On("swing", (30, 0)), b: Point(30, 1))],
    parts: [Hoop(name: "hoop", center: (40, 0)), Drain(name: "drain", from: (4, -1), to: (6, -1)),
            Emitter(name: "tap", ball: (pos: (50, 0))), Box(name: "box", center: (60, 0), size: (1, 1))],
    scores: [(name: "n")],
    readings: [(name: "drop", formula: "bob.moved.y")],
    rules: [(when: Hit("shelf*", "a"), then: [Remove("it"), Score("n", "random")]),
            (when: At(0.2), then: [Remove("rope"), Remove("plank"), Remove("hoop"), Remove("drain"), Remove("tap")]),
            (when: At(0.3), then: [Set("bar.thickness", "0.5"), Set("spring.stiffness", "20"), Set("box.size.x", "2")]),
            (when: At(0.4), then: [Hue("bar", "120"), Paint("box", "navy")]),
            (when: Every(0.75), then: [Add((pos: (70, 0))), Set("new.vel.x", "time")])],
)"#;

#[track_caller]
fn assert_worked(world: &World) {
    let names: Vec<_> = world.lines().filter_map(|line| line.name).collect();
    assert_eq!(names[..6], ["bar", "swing", "box", "box", "box", "box"]);
    assert_eq!((world.links().count(), world.bodies().count(), world.balls().count()), (2, 1, 6));
    assert_eq!(
        ["bar.thickness", "spring.stiffness", "box.size.x"].map(|it| get(world, it)),
        [0.5, 20.0, 2.0]
    );
    assert!(
        world.lines().filter(|it| it.name != Some("swing")).take(5).all(|it| it.color.is_some())
    );
    assert!(
        (world.readings().next().unwrap().value.unwrap() + 0.5 * 9.81 * 1.8 * 1.8).abs() < 1e-6
    );
    assert_eq!(world.story().complaints, [""; 0]);
}

#[test]
fn anything_can_be_removed_or_changed_and_the_account_adds_up() {
    let mut run = run_of(WORKS);
    run_for(&mut run, 2.0);
    assert_worked(run.world());
    let account = run.world().account();
    assert!(account.unexplained().abs() < 1e-5 && account.ledger.edits.abs() < 1e-9, "{account:?}");
}

#[test]
fn an_edit_leaves_alone_what_rules_have_done() {
    let mut run = run_of(WORKS);
    run_for(&mut run, 1.5);
    let line = SceneFile::parse("(lines: [(from: (80, 0), to: (81, 0), arc: 9)])")
        .unwrap()
        .lines
        .remove(0);
    run.apply(&Event::Edit(vec![Change::Lines(ListChange::Insert(0, line))])).unwrap();
    let (before, mut world) = (scores(&run), run.world().clone());
    run_for(&mut run, 0.5);
    (0..30).for_each(|_| world.step());
    assert_eq!((scores(&run), run.world().hash()), (before, world.hash()));
    assert_eq!(run.world().lines().count(), 8);
    assert_eq!(
        ["bar.thickness", "spring.stiffness", "box.size.x"].map(|it| get(run.world(), it)),
        [0.5, 20.0, 2.0]
    );
    assert_eq!(
        (run.world().links().count(), run.world().bodies().count(), run.world().balls().count()),
        (2, 1, 6)
    );
}

#[test]
fn a_saved_moment_goes_on_as_the_unbroken_run_does() {
    let mut whole = run_of(WORKS);
    run_for(&mut whole, 2.0);
    for pause in [0.0, 0.25, 0.5, 1.5] {
        let mut run = run_of(WORKS);
        run_for(&mut run, pause);
        let mut resumed = run_of(&run.present().unwrap().file().to_text());
        run_for(&mut resumed, 2.0 - pause);
        assert_worked(resumed.world());
        assert_eq!(scores(&resumed), scores(&whole));
        for (ours, theirs) in resumed.world().balls().zip(whole.world().balls()) {
            assert!((ours.pos[0] - theirs.pos[0]).hypot(ours.pos[1] - theirs.pos[1]) < 1e-5);
        }
    }
}

#[test]
fn balls_that_grow_in_a_ring_neither_explode_nor_escape() {
    for others in [0, 1, 6] {
        let mut run = run_of(&format!(
            r#"(world: (gravity: (0, 0), bounce: 1), parts: [Hoop(name: "ring", center: (0, 0), radius: 2, gaps: 0)],
                grids: [(ball: (pos: (-1.2, 0.3), radius: 0.1), columns: {}, step: (0.4, 0), speed: 4)],
                rules: [(when: Hit("*", "ring"), then: [Set("it.radius", "it.radius * 1.5")])])"#,
            others + 1
        ));
        let kinetic = run.world().energy().kinetic;
        run_for(&mut run, 6.0);
        let balls: Vec<_> = run.world().balls().collect();
        assert!(balls.iter().all(|it| it.pos[0].hypot(it.pos[1]) + it.radius < 2.0 + 1e-9));
        assert!(balls.iter().map(|it| it.radius * it.radius).sum::<f64>() > 0.45 * 4.0);
        assert!((run.world().energy().kinetic / kinetic - 1.0).abs() < 1e-9);
        assert_adds_up(&run);
    }
}

#[test]
fn a_ball_that_grows_in_a_row_pushes_its_neighbours_aside_without_speed() {
    let mut run = run_of(
        r#"(lines: [(from: (-9, 0), to: (9, 0))],
            balls: [(pos: (-0.5, 0.25)), (name: "a", pos: (0, 0.25)), (pos: (0.5, 0.25)), (pos: (1, 0.25))],
            rules: [(when: At(0.1), then: [Set("a.radius", "0.5")])])"#,
    );
    run_for(&mut run, 0.1);
    assert_eq!(get(run.world(), "a.radius"), 0.5);
    assert!(run.world().energy().kinetic < 1e-12);
    assert_adds_up(&run);
}

#[test]
fn a_failed_action_is_left_out_and_said_once() {
    let mut run = run_of(
        r#"(balls: [(name: "a", pos: (0, 0))], scores: [(name: "n")],
            rules: [(when: Every(0.1), then: [Set("a.vel.x", "1 / a.vel.x"), Score("n", "1")]),
                    (when: At(0.5), then: [Set("a.mass", "-1")])])"#,
    );
    run_for(&mut run, 1.0);
    assert_eq!(
        (get(run.world(), "a.vel.x"), get(run.world(), "a.mass"), scores(&run)),
        (0.0, 1.0, vec![10.0])
    );
    let complaints = &run.world().story().complaints;
    assert_eq!(
        complaints[0],
        "rule 1, at 0.100 s: a formula divides by zero, so that action is left out"
    );
    assert!(complaints.len() == 2 && complaints[1].contains("`mass` must be above 0"));
}

#[test]
fn rules_that_feed_each_other_are_stopped_and_say_so() {
    let mut run = run_of(
        r#"(scores: [(name: "n")], rules: [(when: At(0.1), then: [Set("n", "1")]),
            (when: Formula("n == 1"), then: [Set("n", "2")]), (when: Formula("n == 2"), then: [Set("n", "1")])])"#,
    );
    run_for(&mut run, 1.0);
    assert!(run.world().story().complaints[0].contains("keep setting each other off"));
    let mut run = run_of(
        r#"(world: (gravity: (0, 0), bounce: 1, walls: (min: (0, 0), max: (2, 2))), balls: [(pos: (1, 1), vel: (3, 2))],
            rules: [(when: Hit("*", "*"), then: [Add((vel: (1, 2)))])])"#,
    );
    run_for(&mut run, 3.0);
    assert!((5..=16).contains(&run.world().balls().count()));
    assert!(run.world().story().complaints[0].contains("no room"));
    assert_adds_up(&run);
}

#[test]
fn a_key_acts_at_once_and_an_end_leaves_only_the_clock_going() {
    let mut run = run_of(
        r#"(world: (gravity: (0, 0)), balls: [(name: "Ann", pos: (0, 0)), (name: "Bo", pos: (0, 1))],
            parts: [Drain(name: "out", from: (0.9, -1), to: (0.9, 2))],
            rules: [(when: Key("z"), then: [Set("Ann.vel.x", "2"), Set("Bo.vel.x", "1")]),
                    (when: Cross("out"), then: [Show("{it} is out")]),
                    (when: Formula("world.balls == 1"), then: [End("survivor")])])"#,
    );
    run.apply(&Event::Command(Command::Key { key: "Z".into(), down: true })).unwrap();
    run_for(&mut run, 2.0);
    let story = run.world().story();
    assert_eq!(&*story.ending.as_ref().unwrap().winner.as_ref().unwrap().name, "Bo");
    assert_eq!((&*story.message.as_ref().unwrap().text, run.world().time()), ("Ann is out", 2.0));
    assert!(get(run.world(), "Bo.pos.x") < 0.5);
}

#[test]
fn no_ball_ends_a_tick_above_its_top_speed() {
    let mut run = run_of(
        r#"(balls: [(name: "a", pos: (0, 0), top_speed: 3)], rules: [(when: At(0.5), then: [Set("a.top_speed", "2")])])"#,
    );
    run_for(&mut run, 1.0);
    assert!((get(run.world(), "a.vel.y") + 2.0).abs() < 1e-12);
}

#[test]
fn a_rule_that_names_nothing_is_an_error_with_its_line() {
    let cases = [
        (
            "Remove(\"rope\")",
            "Remove(\"rop\")",
            "14:",
            "nothing is named `rop`; did you mean `rope`?",
        ),
        ("shelf*", "ledge*", "13:", "nothing is named `ledge*`"),
        ("Score(\"n\"", "Score(\"m\"", "13:", "no score is named `m`"),
        ("bar.thickness", "bar.speed", "15:", "is measured, and cannot be set"),
        ("Add((pos: (70, 0))), ", "", "17:", "`new` needs an `Add` before it"),
        ("Every(0.75)", "Every(0)", "17:", "must be from 0.001"),
    ];
    for (right, wrong, line, cause) in cases {
        let error = Scene::parse(&WORKS.replace(right, wrong)).unwrap_err().to_string();
        assert!(error.starts_with(line) && error.contains(cause), "{error}");
    }
}

#[test]
fn formulas_follow_a_new_name_and_go_with_what_they_need() {
    let mut file = SceneFile::parse(WORKS).unwrap();
    file.balls[1].name = Some("Bo's".to_owned());
    file.redirect_formulas(&mut |name| (name == "bob").then(|| "Bo's".to_owned()));
    assert_eq!(file.readings[0].formula, "'Bo''s'.moved.y");
    file.lines.retain(|line| !line.name.as_ref().unwrap().starts_with("shelf"));
    file.forget_in_formulas(&|name| ["Bo's", "bar", "box"].contains(&name));
    assert_eq!(file.rules.iter().map(|rule| rule.then.len()).collect::<Vec<_>>(), [5, 1, 2]);
    assert!(file.readings.is_empty());
}

#[test]
fn every_new_field_loads_is_written_back_and_survives_a_saved_moment() {
    let mut run = run_of(include_str!("../fixtures/laboratory.ron"));
    let file = run.scene().file();
    assert_eq!(Scene::parse(&file.to_text()).unwrap().file(), file);
    run_for(&mut run, 0.5);
    assert_eq!(run.world().story().complaints, [""; 0]);
    let resumed = run_of(&run.present().unwrap().file().to_text());
    assert!(run.world().readings().all(|reading| reading.value.is_some()));
    assert!(resumed.world().readings().eq(run.world().readings()));
    assert_eq!(scores(&resumed), scores(&run));
    let ion = resumed.world().balls().next().unwrap();
    assert_eq!((ion.trim, ion.charge), (run.world().balls().next().unwrap().trim, 1.0));
}

#[test]
fn a_drain_tells_what_it_took_and_a_gate_sees_a_body() {
    let mut run = run_of(
        r#"(world: (gravity: (0, -10)), balls: [(pos: (0, 5), mass: 3)], lines: [(from: (2, 5), to: (3, 5), mass: 1)],
            parts: [Drain(name: "pit", from: (-1, 0.1), to: (1, 0.1)), Counter(name: "gate", from: (2, 0.1), to: (3, 0.1))],
            scores: [(name: "n")], readings: [(name: "v", formula: "it.speed", when: Cross("gate"))],
            rules: [(when: Cross("pit"), then: [Score("n", "it.mass * it.vel.y")])])"#,
    );
    run_for(&mut run, 1.5);
    let speed = run.world().readings().next().unwrap().value.unwrap();
    assert!((speed - 98f64.sqrt()).abs() < 1e-9 && (scores(&run)[0] + 3.0 * speed).abs() < 1e-9);
    assert_eq!(get(run.world(), "gate.count"), 1.0);
}
