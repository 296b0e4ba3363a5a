//! Recordings, replayed by the commands.

use crate::tables::table;
use crate::{carom_in, folder, report_in, write};

/// Its numbers are exact in binary, so it replays alike in every version.
const RECORDING: &str = include_str!("../fixtures/recording.ron");
/// The number that this engine gives its recordings.
const ENGINE: u32 = 2;

#[test]
fn a_recording_replays_to_its_hash_for_its_own_length() {
    let folder = folder();
    write(&folder, "r.ron", RECORDING);
    let report = report_in(&folder, "r.ron --impacts i.csv");
    assert!(report["ticks"] == 192 && RECORDING.contains(&format!("hash: {}", report["hash"])));
    assert_eq!(table(&folder, "i.csv")[1][1..3], ["red", "gate"]);
    assert_eq!(report_in(&folder, "r.ron --time 4")["ticks"], 256);
    assert!(carom_in(&folder, "check r.ron").1.starts_with("r.ron: ok, a recording of 3 s"));
}

#[test]
fn a_recording_that_goes_otherwise_or_is_broken_says_so() {
    let folder = folder();
    for (good, bad, complaint) in [
        ("vel: (1, 0)", "vel: (1.5, 0)", "r.ron: by tick 20 this replay differs"),
        ("RemoveBall(1)", "RemoveBall(7)", "r.ron: the recorded event at tick 160 does not fit"),
        ("version: 1", "version: 2, new: 1", "r.ron:3:14: `version` is 2"),
        ("(160, ", "(1, ", "`events` must be in the order of their ticks"),
        ("rate: 64", "rate: 0", "r.ron:7:51: `rate` must be"),
    ] {
        let ours = format!("engine: {}, ticks:", ENGINE);
        write(&folder, "r.ron", &RECORDING.replace(good, bad).replace("ticks:", &ours));
        for command in ["run r.ron", "check r.ron"] {
            let (status, _, errors) = carom_in(&folder, command);
            assert!(status == 1 && errors.contains(complaint), "{command}: {errors}");
        }
    }
}

#[test]
fn a_recording_that_goes_otherwise_is_no_fault_if_an_earlier_engine_made_it() {
    let folder = folder();
    let later = format!("engine: {},", ENGINE + 1);
    for (engine, expected, words) in [
        ("", 0, ["r.ron: note: ", "an earlier Carom"]),
        ("engine: 1,", 0, ["r.ron: note: ", "an earlier Carom"]),
        (&later, 1, ["r.ron: ", "a newer Carom"]),
        ("engine: 0,", 1, ["r.ron:4:", "`engine` must be"]),
    ] {
        for (good, bad) in [("vel: (1, 0)", "vel: (1.5, 0)"), ("RemoveBall(1)", "RemoveBall(7)")] {
            let text = RECORDING.replace(good, bad).replace("ticks:", &format!("{engine}ticks:"));
            write(&folder, "r.ron", &text);
            for command in ["run r.ron", "check r.ron", "render r.ron -o a.svg"] {
                let (status, out, errors) = carom_in(&folder, command);
                let is_said = errors.starts_with(words[0]) && errors.contains(words[1]);
                assert!(status == expected && is_said, "{engine} {command}: {errors}");
                assert!(status == 1 || out.is_empty() || out.contains(" 3 s"), "{out}");
            }
        }
    }
}

#[test]
fn the_manuals_recording_replays() {
    let (folder, manual) = (folder(), include_str!("../../docs/commands.md"));
    write(&folder, "r.ron", manual.split("```ron").nth(1).unwrap().split("```").next().unwrap());
    assert_eq!(report_in(&folder, "r.ron")["impacts"], 1);
}

#[test]
fn the_commands_take_the_files_of_the_first_release() {
    let folder = folder();
    for name in ["course.ron", "factory-moment.ron"] {
        let path = format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
        for arguments in ["check", "run --time 8", "render --time 8 -o a.svg"] {
            let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_carom"));
            command.args(arguments.split(' ')).arg(&path).current_dir(&folder);
            let output = command.output().unwrap();
            assert!(output.status.success(), "{arguments} {name}: {output:?}");
        }
    }
}
