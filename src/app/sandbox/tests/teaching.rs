use super::*;
use crate::app::sandbox::gestures::{Button, PointerEvent};

const LESSON: &str = r#"(
    balls: [(name: "red", pos: (0, 0))],
    sliders: [(name: "m", min: 1, max: 5, value: 1, drives: [(target: "red.mass")])],
    lesson: (paused: true, locked: true, hide_readings: true, steps: [
        (title: "Predict"), (title: "Measure", answer: "4.905 m"), (title: "Explain"),
    ]),
)"#;

#[test]
fn a_clicker_runs_the_experiment_before_it_gives_the_answer() {
    let mut sandbox = Sandbox::new(Scene::parse(LESSON).unwrap().into(), || {});
    let state = |it: &Sandbox| (it.lesson_step().unwrap().0, it.is_playing(), it.hides_readings());
    assert_eq!(state(&sandbox), (0, false, true));
    for next in [(1, false, true), (1, true, true), (1, true, false), (2, true, true)] {
        sandbox.go_on();
        assert_eq!(state(&sandbox), next);
    }
    sandbox.go_back();
    sandbox.restart();
    assert_eq!(state(&sandbox), (1, false, true));
}

#[test]
fn only_the_sliders_change_a_locked_lesson() {
    let mut sandbox = sandbox(LESSON);
    let ball = sandbox.camera.screen_position(DVec2::ZERO);
    sandbox.handle_pointer(PointerEvent::Press(Button::Secondary, ball), 0.0);
    sandbox.handle_pointer(PointerEvent::Release, 0.0);
    sandbox.editor.select_all();
    sandbox.editor.delete();
    assert!(sandbox.editor.take_complaint().unwrap().contains("locked"));
    settle(&mut sandbox);
    assert_eq!(sandbox.picture().balls.len(), 1);

    sandbox.set_sliders(&[(0, 3.0)]).unwrap();
    assert_eq!((sandbox.editor.file().balls[0].mass, sandbox.is_locked()), (3.0, true));
}

#[test]
fn a_rule_hears_each_press_once_and_again_after_a_rewind() {
    let mut sandbox = sandbox(
        r#"(scores: [(name: "n")], rules: [(when: Key("A"), then: [Score("n", "1")]),
            (when: KeyUp("A"), then: [Score("n", "10")])])"#,
    );
    let score = |it: &Sandbox| it.snapshot().story.scores[0].value;
    assert!(sandbox.awaits_key("A") && !sandbox.awaits_key("B"));
    for _ in 0..2 {
        sandbox.set_key("A", true);
        step(&mut sandbox, 2);
    }
    sandbox.release_keys();
    step(&mut sandbox, 2);
    assert_eq!(score(&sandbox), 11.0);
    sandbox.seek(3);
    settle(&mut sandbox);
    assert_eq!(score(&sandbox), 1.0);
    step(&mut sandbox, 3);
    assert_eq!(score(&sandbox), 11.0);
}
