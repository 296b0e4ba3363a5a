//! The commands, run as a user runs them.

use std::process::{Command, Stdio};

use carom::internal::Recording;
use serde_json::{Value, json};
use tempfile::TempDir;

const DROP: &str = r#"(world: (gravity: (0, -10)), lines: [(from: (-1, 0), to: (1, 0))],
    balls: [(name: "red", pos: (0, 5.1), radius: 0.1), (pos: (5, 0), fixed: true)])"#;

/// A folder to run in, far from the checkout, with `drop.ron` and `bad.ron` in it.
fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("drop.ron"), DROP).unwrap();
    std::fs::write(folder.path().join("bad.ron"), "(balls: [\n    (pos: (0, 0), mass: 0),\n])")
        .unwrap();
    folder
}

/// The exit status, the standard output and the standard error.
fn carom(arguments: &str) -> (i32, String, String) {
    carom_in(&folder(), arguments)
}

fn carom_in(folder: &TempDir, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_carom"));
    let output = command.args(arguments.split(' ')).current_dir(folder.path()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn report(arguments: &str) -> Value {
    report_in(&folder(), arguments)
}

fn report_in(folder: &TempDir, arguments: &str) -> Value {
    let (status, out, errors) = carom_in(folder, &format!("run --json {arguments}"));
    assert_eq!((status, errors.as_str()), (0, ""));
    serde_json::from_str(&out).unwrap()
}

fn read(folder: &TempDir, name: &str) -> String {
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}

fn write(folder: &TempDir, name: &str, text: &str) {
    std::fs::write(folder.path().join(name), text).unwrap();
}

#[test]
fn every_listed_scene_passes_check() {
    let (status, out, _) = carom("list");
    let names: Vec<_> = out.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!((status, names[0]), (0, "ramps"));
    let (status, out, errors) = carom(&format!("check {}", names.join(" ")));
    assert_eq!((status, out.lines().count(), errors.as_str()), (0, names.len(), ""));
}

#[test]
fn check_reports_each_fault_with_file_line_and_column() {
    let (status, out, errors) = carom("check bad.ron drop.ron nowhere.ron");
    assert_eq!((status, out.as_str()), (1, "drop.ron: ok, 2 balls and 1 line\n"));
    let expected = [
        "bad.ron:2:25: `mass` must be above 0, but it is 0",
        "        (pos: (0, 0), mass: 0),",
        "                            ^",
        "nowhere.ron: no such file or built-in scene; see `carom list`",
    ];
    assert_eq!(errors.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn run_prints_the_state_after_the_nearest_whole_tick() {
    let report = report("drop.ron --time 1.704");
    assert_eq!([&report["time"], &report["ticks"]], [&json!(1.7), &json!(102)]);
    assert_eq!([&report["impacts"], &report["fallbacks"]], [1, 0]);
    let near = |value: &Value, expected: f64| (value.as_f64().unwrap() - expected).abs() < 1e-9;
    assert!(near(&report["balls"][0]["pos"][1], 2.55) && near(&report["momentum"][1], 0.0));
    assert!(near(&report["energy"]["kinetic"], 0.0) && near(&report["energy"]["total"], 25.5));
    assert!(
        near(&report["energy"]["potential"], 25.5) && report["step_seconds"].as_f64() > Some(0.0)
    );
    let peg = json!({"name": null, "pos": [5.0, 0.0], "vel": [0.0, 0.0], "spin": 0.0, "radius": 0.25, "mass": 1.0});
    assert_eq!((&report["balls"][0]["name"], &report["balls"][1]), (&json!("red"), &peg));
    assert!(carom("run drop.ron --time 1.7").1.contains("impacts    1\n"));
}

#[test]
fn set_changes_the_start() {
    let report = report("drop.ron --time 1 --set world.gravity=(0,0) --set red.vel=(2,0)");
    assert_eq!(report["balls"][0]["vel"], json!([2.0, 0.0]));
}

#[test]
fn the_hash_repeats_and_follows_the_state() {
    let hash = |arguments| report(arguments)["hash"].as_str().unwrap().to_owned();
    assert_eq!(hash("ramps --time 3"), hash("ramps --time 3 --threads 2"));
    assert_ne!(hash("ramps --time 3"), hash("ramps --time 3 --set world.bounce=0.7000001"));
    assert_eq!(hash("ramps --time 0").len(), 16);
}

#[test]
fn the_exit_status_tells_a_bad_scene_from_wrong_usage() {
    for (arguments, expected) in [
        ("run bad.ron --time 1", 1),
        ("bad.ron", 1),
        ("run . --time 1", 1),
        ("run drop.ron --time 1 --set blue.mass=2", 1),
        ("run drop.ron", 2),
        ("run drop.ron --time -1", 2),
        ("run drop.ron --time NaN", 2),
        ("run drop.ron --time 1 --set bounce", 2),
        ("run drop.ron --time 1 --threads 0", 2),
        ("run drop.ron --time 1 --csv a.csv --csv-ball blue", 1),
        ("run drop.ron --time 1 --csv nowhere/a.csv", 1),
        ("run drop.ron --time 1e9 --save nowhere/a.ron", 1),
        ("run drop.ron --time 1 --csv ./drop.ron", 2),
        ("run drop.ron --time 1 --csv a --impacts a", 2),
        ("run drop.ron --time 1 --csv-interval 1", 2),
        ("check", 2),
    ] {
        let (status, out, errors) = carom(arguments);
        assert!(
            status == expected && out.is_empty() && !errors.is_empty(),
            "{arguments}: {errors}"
        );
    }
    assert!(
        carom("--version").1.starts_with("carom 0.") && carom("run --help").1.contains("--json")
    );
}

#[test]
fn a_closed_pipe_is_quiet() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_carom"));
    command
        .args(["run", "pile", "--time", "0", "--json"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_saved_state_goes_on_as_the_run_would_and_keeps_the_comments_of_its_file() {
    let folder = folder();
    write(&folder, "drop.ron", &format!("// Mine.\n{DROP}"));
    let whole = report_in(&folder, "drop.ron --time 2");
    report_in(&folder, "drop.ron --time 1.5 --save drop.ron");
    assert_eq!(report_in(&folder, "drop.ron --time 0.5")["balls"], whole["balls"]);
    assert!(read(&folder, "drop.ron").starts_with("// Mine.\n"));
}

fn table(folder: &TempDir, name: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new();
    let rows = reader.has_headers(false).from_path(folder.path().join(name)).unwrap();
    rows.into_deserialize().map(Result::unwrap).collect()
}

fn is_near(cell: &str, expected: f64) -> bool {
    (cell.parse::<f64>().unwrap() - expected).abs() < 1e-9
}

#[test]
fn the_tables_hold_states_and_impacts_with_their_units() {
    let folder = folder();
    report_in(&folder, "drop.ron --time 2 --csv s.csv --csv-interval 0.5 --impacts i.csv");
    let states = table(&folder, "s.csv");
    assert_eq!((states.len(), &states[0][..4].join("|")[..]), (6, "time|ball|x (m)|y (m)"));
    assert!(states[2][..2] == ["0.5", "red"] && is_near(&states[2][3], 3.85));

    let [header, bounce] = &table(&folder, "i.csv")[..] else { panic!("one impact") };
    let cell = |column| &bounce[header.iter().position(|name| name == column).unwrap()];
    assert!(header[..3] == ["time", "a", "b"] && bounce[1..3] == ["red", "line 1"]);
    assert!(is_near(cell("time"), 1.0) && cell("b mass (kg)").is_empty());
    assert!(is_near(cell("a vy before (m/s)"), -10.0) && is_near(cell("a vy after (m/s)"), 7.0));

    report_in(&folder, "drop.ron --time 1 --csv s.csv --csv-ball 2");
    let states = table(&folder, "s.csv");
    assert!(states.len() == 62 && states[1..].iter().all(|row| row[1] == "ball 2"));
}

#[test]
fn names_stay_text_in_the_tables() {
    let folder = folder();
    let scene = r#"(world: (gravity: (0, 0)), balls: [
        (name: "=1+1", pos: (0, 0), vel: (1, 0)), (name: "a, \"b\"\nc", pos: (1, 0))])"#;
    write(&folder, "names.ron", scene);
    report_in(&folder, "names.ron --time 1 --csv s.csv --impacts i.csv");
    let (states, mut impacts) = (table(&folder, "s.csv"), table(&folder, "i.csv"));
    let names = ["'=1+1", "a, \"b\"\nc"];
    impacts[1][1..3].sort();
    assert!([&states[1][1], &states[2][1]] == names && impacts[1][1..3] == names);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_named_as_the_cause() {
    for option in ["--csv", "--impacts", "--save"] {
        let (status, _, errors) = carom(&format!("run gas --time 1 {option} /dev/full"));
        assert_eq!((status, errors.as_str()), (1, "cannot write /dev/full: the disk is full\n"));
    }
}

/// Its numbers are exact in binary, so it replays alike in every version.
const RECORDING: &str = include_str!("fixtures/recording.ron");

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
        let ours = format!("engine: {}, ticks:", Recording::ENGINE);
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
    let later = format!("engine: {},", Recording::ENGINE + 1);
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
    let (folder, manual) = (folder(), include_str!("../docs/commands.md"));
    write(&folder, "r.ron", manual.split("```ron").nth(1).unwrap().split("```").next().unwrap());
    assert_eq!(report_in(&folder, "r.ron")["impacts"], 1);
}

#[test]
fn balls_that_start_overlapping_or_outside_the_walls_get_a_warning() {
    let folder = folder();
    let scene = "(world: (walls: (min: (0, 0), max: (9, 9))),
balls: [(pos: (0.25, 0.25)), (pos: (0.75, 0.25)), (pos: (0.5, 0.25), solid: false),
(pos: (5, 5), fixed: true), (pos: (5, 5), fixed: true), (pos: (-3, 5), fixed: true),
(pos: (10, 1))],
grids: [(ball: (pos: (2, 2)), columns: 3, step: (0.3, 0))])";
    write(&folder, "odd.ron", scene);
    for command in ["check odd.ron", "run odd.ron --time 0"] {
        let (status, _, errors) = carom_in(&folder, command);
        let warnings: Vec<_> = errors.lines().filter(|line| line.starts_with("odd")).collect();
        let expected = [
            "odd.ron:4:7: warning: this ball starts outside the walls, and will be moved in",
            "odd.ron:5:9: warning: 3 balls start overlapping others, the first of them here, \
             and will be moved apart",
        ];
        assert_eq!((status, &warnings[..]), (0, &expected[..]));
    }
}
