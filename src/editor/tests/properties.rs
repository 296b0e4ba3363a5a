//! What holds after any sequence of edits.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;
use crate::editor::fields::{self, Entry, Subject, Value};
use crate::editor::tools::part::Kind;
use crate::editor::tools::repeat::Pattern;
use crate::scene::Axis;
use crate::world::World;

const EVERY_FIELD: &str = include_str!("../../../tests/fixtures/every-field.ron");

#[derive(Clone, Debug)]
enum Deed {
    Drag { tool: Tool, path: Vec<(f64, f64)>, shift: bool, free: bool },
    Type { row: Index, number: f64, word: &'static str, to_selection: bool },
    Call(fn(&mut Editor)),
    Tick,
}

fn deed() -> impl Strategy<Value = Deed> {
    // On whole metres the pointer often hits what the scene and earlier deeds have put there.
    let place = (0..12, 1..10).prop_map(|(x, y)| (f64::from(x), f64::from(y)));
    let path = prop::collection::vec(place, 1..4);
    let tool = prop_oneof![Just(Tool::Select), select(&Tool::ALL[..])];
    let calls: &[fn(&mut Editor)] = &[
        Editor::delete,
        Editor::undo,
        Editor::redo,
        Editor::cancel,
        Editor::break_up,
        Editor::join,
        |editor| {
            editor.choose_part(Kind::ALL[editor.document().revision() as usize % Kind::ALL.len()])
        },
        |editor| editor.duplicate(POINT),
        |editor| editor.nudge(dvec2(0.1, -0.2), POINT),
        |editor| editor.add_grid(dvec2(5.0, 5.0), POINT),
        |editor| editor.add_ring(dvec2(5.0, 5.0), POINT),
        |editor| editor.arrange(Arrangement::Group, POINT),
        |editor| editor.arrange(Arrangement::MirrorCopy(Axis::X), POINT),
        |editor| editor.arrange(Arrangement::Mirror(Axis::Y), POINT),
        |editor| editor.arrange(Arrangement::Distribute(Axis::X), POINT),
        |editor| editor.arrange(Arrangement::Repeat(Pattern::Circle), POINT),
        |editor| editor.set_turning(Turning { spin: 30.0, tilt: false }),
        |editor| editor.snapping.grid ^= true,
        |editor| editor.paste(&editor.copy().unwrap_or_default(), dvec2(7.0, 3.0), POINT),
    ];
    let word = select(&["", "red", "peg", "a \"b\".x", "rod.length"][..]);
    prop_oneof![
        6 => (tool, path, any::<(bool, bool)>())
            .prop_map(|(tool, path, (shift, free))| Deed::Drag { tool, path, shift, free }),
        3 => (any::<Index>(), -1.0..3.0, word, any::<bool>())
            .prop_map(|(row, number, word, to_selection)| Deed::Type { row, number, word, to_selection }),
        4 => select(calls.to_vec()).prop_map(Deed::Call),
        1 => Just(Deed::Tick),
    ]
}

impl Bench {
    fn perform(&mut self, deed: Deed) {
        match deed {
            Deed::Drag { tool, path, shift, free } => {
                (self.shift, self.free) = (shift, free);
                if tool != self.editor.tool() {
                    self.with(tool);
                }
                self.drag(&path);
            }
            Deed::Type { row, number, word, to_selection } => {
                self.editor.finish();
                let subjects = match to_selection {
                    true => self.selected().into_iter().map(Subject::Object).collect(),
                    false => vec![*row.get(&[
                        Subject::Title,
                        Subject::Laws,
                        Subject::World,
                        Subject::View,
                    ])],
                };
                let rows = fields::read(self.editor.file(), &subjects);
                let Some(row) = rows.get(row.index(64) % rows.len().max(1)) else { return };
                let value = match row.cells[0].value {
                    Value::Number(_) => Value::Number(Some(number)),
                    Value::Flag(on) => Value::Flag(!on),
                    Value::Text(_) => Value::Text(word.to_owned()),
                    Value::Color(_) => Value::Color(Some([1, 2, 3])),
                    Value::List(_, check) => Value::List(String::new(), check),
                    Value::Choice(chosen, all) => Value::Choice((chosen + 1) % all.len(), all),
                };
                let entry = Entry { row: row.label.name, cell: 0, value };
                // Many of these are not allowed, and have to leave the scene as it is.
                self.editor.revise("typing", |file| fields::write(file, &subjects, &entry)).ok();
            }
            Deed::Call(call) => call(&mut self.editor),
            Deed::Tick => self.run.step(),
        }
    }

    fn after(deeds: Vec<Deed>) -> Self {
        let mut bench = Self::new(EVERY_FIELD);
        deeds.into_iter().for_each(|deed| bench.perform(deed));
        bench.editor.finish();
        bench
    }
}

fn hash_after_a_moment(scene: &Scene) -> u64 {
    let mut world = World::new(scene);
    (0..3).for_each(|_| world.step());
    world.hash()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn edits_undo_to_the_start_and_redo_to_the_end(deeds in prop::collection::vec(deed(), 0..25)) {
        let mut bench = Bench::after(deeds);
        let (end, mut steps) = (bench.editor.file().clone(), 0);
        while bench.editor.document().next_undo().is_some() {
            bench.editor.undo();
            // This reads every selected object, so each has to be there.
            bench.editor.copy();
            steps += 1;
        }
        prop_assert_eq!(bench.editor.file(), &SceneFile::parse(EVERY_FIELD).unwrap());
        prop_assert!(!bench.editor.document().is_modified());

        (0..steps).for_each(|_| bench.editor.redo());
        prop_assert_eq!(bench.editor.file(), &end);
        bench.tell_the_world();
        prop_assert_eq!(bench.run.scene().file(), &end);
    }

    #[test]
    fn edits_survive_saving_and_loading(deeds in prop::collection::vec(deed(), 0..25)) {
        let Bench { editor, .. } = Bench::after(deeds);
        for text in [editor.file().to_text(), editor.file().rewrite(EVERY_FIELD).text] {
            let loaded = Scene::parse(&text).unwrap();
            prop_assert_eq!(loaded.file(), editor.file());
            let built = editor.document().scene();
            prop_assert_eq!(hash_after_a_moment(&loaded), hash_after_a_moment(built));
        }
    }
}
