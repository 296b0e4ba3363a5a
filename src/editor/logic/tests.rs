use std::sync::Arc;

use super::choices;
use super::knob::Knob;
use super::sentence::{Answer, Blank, Kind, Piece, Sentence};
use super::starters::{READINGS, RULES, Starter};
use super::*;
use crate::World;
use crate::editor::Item;
use crate::editor::tools::Models;
use crate::scene::{Action, Scene, Trigger};

const BALL: Subject = Subject::Object(Item::Ball(0));
const LINK: Subject = Subject::Object(Item::Link(0));
const SHOT: &str =
    "(world: (walls: (min: (0, 0), max: (16, 9))), balls: [(pos: (1, 0.25), vel: (6, 8))])";
const RUN: &str = r#"(world: (walls: (min: (0, 0), max: (16, 9))),
    balls: [(name: "red", pos: (2, 5)), (name: "odd one", pos: (5, 5)), (pos: (7, 5))],
    lines: [(from: (1, 3), to: (3, 3))], links: [Rod(a: Ball("odd one"), b: Point(5, 7))],
    parts: [Finish(from: (0, 1), to: (9, 1)), Hoop(name: "ring", center: (12, 5))])"#;

fn editor(text: &str) -> Editor {
    Editor::new(Arc::new(Scene::parse(text).unwrap()), Models::suiting(0.25, 1.0))
}

fn knob(editor: &Editor, subject: Subject, row: &str, cell: usize) -> Knob {
    let rows = fields::read(editor.file(), &[subject]);
    let row = rows.iter().find(|it| it.label.name == row).unwrap();
    Knob::all_in(editor.file(), subject, row).swap_remove(cell).unwrap()
}

fn make_slider(editor: &mut Editor, subject: Subject, row: &str) {
    let knob = knob(editor, subject, row, 0);
    editor.attempt("", |file| knob.make_slider(file)).unwrap();
}

fn type_in(
    editor: &mut Editor,
    subject: Subject,
    row: &'static str,
    value: f64,
) -> Result<(), String> {
    let (knob, value) = (knob(editor, subject, row, 0), Value::Number(Some(value)));
    editor.enter(&[subject], &Entry { row, cell: 0, value }, Some(&knob))
}

fn start(editor: &mut Editor, all: &[Starter], name: &str) -> Sentence {
    let starter = all.iter().find(|starter| starter.name == name).unwrap();
    editor.attempt("", |file| (starter.add)(file, None)).unwrap()
}

/// The first reading, after some seconds with a slider set.
fn measure(editor: &Editor, assignment: &str, seconds: usize) -> f64 {
    let mut scene = Scene::clone(editor.document().scene());
    scene.set([assignment]).unwrap();
    let mut world = World::new(&scene);
    (0..60 * seconds).for_each(|_| world.step());
    world.readings().next().unwrap().value.unwrap()
}

fn blanks(editor: &Editor, sentence: Sentence) -> Vec<Blank> {
    let pieces = sentence.read(editor.file()).into_iter().flatten();
    pieces.filter_map(|it| if let Piece::Blank(blank) = it { Some(blank) } else { None }).collect()
}

fn words(editor: &Editor, sentence: Sentence) -> String {
    let word = |piece| match piece {
        Piece::Words(words) => words.to_owned(),
        Piece::Blank(blank) => format!("[{}]", blank.shown),
    };
    sentence.read(editor.file()).into_iter().flatten().map(word).collect::<Vec<_>>().join(" ")
}

fn fill(editor: &mut Editor, sentence: Sentence, shown: &str, answer: Answer) {
    let nth = blanks(editor, sentence).iter().find(|blank| blank.shown == shown).unwrap().nth;
    editor.attempt("", |file| sentence.fill(file, nth, answer)).unwrap();
}

#[test]
fn a_row_knows_its_field() {
    let editor = editor(RUN);
    let field = |subject, row, cell| knob(&editor, subject, row, cell).field;
    assert_eq!([field(BALL, "Position", 1), field(BALL, "Bounce", 0)], ["pos.y", "bounce"]);
    assert_eq!(field(Subject::Object(Item::Line(0)), "Angle", 0), "angle");
    assert_eq!(field(Subject::Object(Item::Part(1)), "Spin", 0), "spin");
    assert_eq!([field(LINK, "Rest length", 0), field(Subject::Laws, "Air", 0)], ["length", "air"]);
}

#[test]
fn every_number_can_have_a_slider_that_reaches_both_of_its_ends() {
    let mut editor = editor(RUN);
    let (objects, mut refused) = (Item::all(editor.file()).map(Subject::Object), Vec::new());
    for subject in objects.chain([Subject::Laws]) {
        for row in fields::read(editor.file(), &[subject]) {
            for knob in Knob::all_in(editor.file(), subject, &row).into_iter().flatten() {
                if let Err(reason) = editor.attempt("", |file| knob.make_slider(file)) {
                    refused.push(format!("{knob:?}: {reason}"));
                    continue;
                }
                let mut scene = Scene::clone(editor.document().scene());
                let slider = editor.document().scene().sliders().next().unwrap();
                let errors = [slider.min, slider.max].map(|end| scene.set_slider(0, end).err());
                refused.extend(errors.iter().flatten().map(|error| format!("{knob:?}: {error}")));
                editor.undo();
            }
        }
    }
    assert!(refused.is_empty(), "{refused:#?}");
}

#[test]
fn range_against_angle() {
    let mut editor = editor(SHOT);
    make_slider(&mut editor, BALL, "Direction");
    start(&mut editor, READINGS, "Range");
    let range = 100.0 * 60f64.to_radians().sin() / 9.81;
    assert!((measure(&editor, "angle=30", 2) - range).abs() < 1e-9);
}

#[test]
fn period_against_length_on_a_rod_and_on_a_rope() {
    for kind in ["Rod", "Rope"] {
        let mut editor = editor(&format!(
            r#"(balls: [(name: "bob", pos: (0.02, -2))], links: [{kind}(a: Point(0, 0), b: Ball("bob"))])"#
        ));
        make_slider(&mut editor, LINK, "Rest length");
        start(&mut editor, READINGS, "Period");
        for length in [0.5, 2.5] {
            // At a swing of 0.01, a period is longer by a sixteenth of its square.
            let period = std::f64::consts::TAU * (length / 9.81f64).sqrt() * (1.0 + 1e-4 / 16.0);
            let measured = measure(&editor, &format!("length={length}"), 6);
            assert!((measured / period - 1.0).abs() < 1e-4, "{kind}: {measured} for {period}");
        }
    }
}

#[test]
fn acceleration_against_force() {
    let mut editor = editor("(balls: [(pos: (0, 0), mass: 4)])");
    make_slider(&mut editor, BALL, "Force size");
    start(&mut editor, READINGS, "Acceleration");
    assert!((measure(&editor, "force=6", 1) - 1.5).abs() < 1e-9);
}

#[test]
fn speed_and_angle_share_two_drives_and_each_can_go_alone() {
    let mut editor = editor(SHOT);
    let formulas = |editor: &Editor| {
        let drives = editor.file().sliders.iter().flat_map(|slider| &slider.drives);
        drives.map(|drive| drive.formula.clone()).collect::<Vec<_>>()
    };
    make_slider(&mut editor, BALL, "Direction");
    type_in(&mut editor, BALL, "Speed", 12.0).unwrap();
    assert_eq!(formulas(&editor), ["12 * cos(angle)", "12 * sin(angle)"]);
    make_slider(&mut editor, BALL, "Speed");
    assert_eq!(formulas(&editor), ["speed * cos(angle)", "speed * sin(angle)"]);
    type_in(&mut editor, BALL, "Direction", 90.0).unwrap();
    editor.make("", |file| drives::remove_slider(file, 0));
    assert_eq!(formulas(&editor), ["speed * cos(90)", "speed * sin(90)"]);

    let speed = knob(&editor, BALL, "Speed", 0);
    editor.attempt("", |file| speed.release(file)).unwrap();
    assert_eq!(
        (editor.file().sliders.len(), editor.file().balls[0].vel.0),
        (0, (0.0, 12.0).into())
    );
}

#[test]
fn a_value_that_a_slider_would_set_back_is_refused_with_the_reason() {
    let mut editor = editor(SHOT);
    make_slider(&mut editor, BALL, "Direction");
    let refusal = type_in(&mut editor, BALL, "Velocity", 1.0).unwrap_err();
    assert_eq!(refusal, "a slider sets A.vel.x to 10 * cos(angle)");
}

#[test]
fn a_formula_in_a_scene_without_sliders_gets_one() {
    let mut editor = editor(SHOT);
    let mass = knob(&editor, BALL, "Mass", 0);
    editor.attempt("", |file| mass.drive(file, "1 + 2")).unwrap();
    assert_eq!(mass.formula(editor.file()).unwrap(), "scale * (1 + 2)");
    assert_eq!(editor.file().balls[0].mass, 3.0);
}

#[test]
fn a_rule_reads_as_a_sentence_and_is_changed_by_pointing() {
    let mut editor = editor(RUN);
    let rule = start(&mut editor, RULES, "Grow with each hit");
    fill(&mut editor, rule, "anything", Answer::Item(Item::Line(0)));
    fill(&mut editor, rule, "and…", Answer::Word("play".into()));
    assert_eq!(
        words(&editor, rule),
        "When [red] [hits] [line] [set] [radius] of [it] to [it.radius * 1.05] and \
         [play] [C4] [and…] [each time]"
    );
    assert_eq!(editor.file().lines[0].name.as_deref(), Some("line"));

    // There is no `it` at a time, so the ball is called by its name.
    fill(&mut editor, rule, "hits", Answer::Word("the time is".into()));
    assert_eq!(editor.file().rules[0].when, Some(Trigger::At(1.0)));
    assert_eq!(
        editor.file().rules[0].then[0],
        Action::Set("red.radius".into(), "red.radius * 1.05".into())
    );
    (0..4).for_each(|_| editor.undo());
    assert!(!editor.document().is_modified());
}

#[test]
fn every_choice_in_every_menu_leaves_a_valid_scene() {
    /// Tries each choice of each blank, and of what a new verb or event leads to.
    fn explore(editor: &mut Editor, sentence: Sentence, depth: usize, refused: &mut Vec<String>) {
        for blank in blanks(editor, sentence) {
            let is_long = matches!(blank.kind, Kind::Note | Kind::Key | Kind::Color);
            let all = choices::of(editor.file(), sentence, &blank.kind).into_iter();
            for choice in all.step_by(if is_long { 7 } else { 1 }) {
                let (before, revision) = (words(editor, sentence), editor.document().revision());
                let outcome =
                    editor.attempt("", |file| sentence.fill(file, blank.nth, choice.answer));
                if let Err(reason) = outcome {
                    refused.push(format!(
                        "{} for [{}] in {before}: {reason}",
                        choice.label, blank.shown
                    ));
                }
                if editor.document().revision() != revision {
                    if depth > 0 && matches!(blank.kind, Kind::Verb | Kind::Event | Kind::Quantity)
                    {
                        explore(editor, sentence, depth - 1, refused);
                    }
                    editor.undo();
                }
            }
        }
    }
    let mut refused = Vec::new();
    for (all, depth) in [(RULES, 0), (READINGS, 0), (&RULES[..1], 1), (&READINGS[..1], 1)] {
        for starter in all {
            let mut editor = editor(RUN);
            let sentence = start(&mut editor, all, starter.name);
            explore(&mut editor, sentence, depth, &mut refused);
        }
    }
    assert!(refused.is_empty(), "{refused:#?}");
}
