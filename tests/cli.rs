//! The commands, run as a user runs them.

use std::process::{Command, Stdio};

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
    let folder = folder();
    let mut command = Command::new(env!("CARGO_BIN_EXE_carom"));
    let output = command.args(arguments.split(' ')).current_dir(folder.path()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn report(arguments: &str) -> Value {
    let (status, out, errors) = carom(&format!("run --json {arguments}"));
    assert_eq!((status, errors.as_str()), (0, ""));
    serde_json::from_str(&out).unwrap()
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
