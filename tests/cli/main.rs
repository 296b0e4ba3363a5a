//! The commands, run as a user runs them.

mod bodies;
mod links;
mod outputs;
mod recordings;
mod sweeps;
mod tables;

use std::process::Command;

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
fn run_gives_the_reasons_for_its_fallbacks_and_the_energy_that_is_unexplained() {
    let exact = report("drop.ron --time 2");
    assert_eq!(exact["fallback_reasons"], json!({}));
    assert!(exact["energy"]["unexplained"].as_f64().unwrap().abs() < 1e-9);

    let (folder, slot) = (folder(), "walls: (min: (0, 0), max: (0.5, 9)), bounce: 1");
    write(
        &folder,
        "slot.ron",
        &format!("(world: ({slot}), balls: [(pos: (0.25, 5), vel: (3, 0))])"),
    );
    let jammed = report_in(&folder, "slot.ron --time 0.1");
    assert!(jammed["fallbacks"].as_u64() > Some(0));
    assert_eq!(jammed["fallback_reasons"], json!({"no room to bounce": jammed["fallbacks"]}));
    assert!(carom_in(&folder, "run slot.ron --time 0.1").1.contains("no room to bounce: "));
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
fn a_saved_state_goes_on_as_the_run_would_and_keeps_the_comments_of_its_file() {
    let folder = folder();
    write(&folder, "drop.ron", &format!("// Mine.\n{DROP}"));
    let whole = report_in(&folder, "drop.ron --time 2");
    assert_eq!(carom_in(&folder, "run drop.ron --time 1.5 --save drop.ron").0, 0);
    assert_eq!(report_in(&folder, "drop.ron --time 0.5")["balls"], whole["balls"]);
    assert!(read(&folder, "drop.ron").starts_with("// Mine.\n"));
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

#[test]
fn the_overlaps_of_a_saved_pile_get_no_warning() {
    let folder = folder();
    for (scene, time) in [("shaken-table", 3), ("hourglass", 3), ("galton", 12)] {
        report_in(&folder, &format!("{scene} --time {time} --save {scene}.ron"));
        assert!(read(&folder, &format!("{scene}.ron")).contains("piled: true"), "{scene}");
        assert_eq!(carom_in(&folder, &format!("check {scene}.ron")).2, "", "{scene}");
    }
    let pressed =
        "(world: (walls: (min: (0, 0), max: (9, 9))), lines: [(from: (0.6, 0), to: (0.6, 1))],
        balls: [(pos: (0.2, 0.2), piled: true), (pos: (0.4, 0.6), piled: true)])";
    for (scene, warnings) in [
        (pressed.to_owned(), 0),
        (pressed.replace("true", "false"), 3),
        (pressed.replace("(0.2, 0.2)", "(-1, 0.2)"), 1),
    ] {
        write(&folder, "odd.ron", &scene);
        let errors = carom_in(&folder, "check odd.ron").2;
        assert_eq!(errors.matches("warning:").count(), warnings, "{errors}");
    }
}

#[test]
fn balls_inside_lines_and_links_that_do_not_fit_get_a_warning() {
    let folder = folder();
    let warnings = |scene: &str| {
        write(&folder, "odd.ron", scene);
        let (status, _, errors) = carom_in(&folder, "check odd.ron");
        assert_eq!(status, 0, "{errors}");
        errors.lines().next().unwrap_or_default().to_owned()
    };
    let ball = r#"balls: [(name: "a", pos: (0, 0))]"#;
    let link = |kind, length| {
        format!(r#"links: [{kind}(a: Ball("a"), b: Point(3, 0), length: {length})]"#)
    };
    for (rest, expected) in [
        (
            "lines: [(center: (0, 0.1), length: 2)]".into(),
            "1:27: warning: this ball starts inside a line",
        ),
        ("lines: [(center: (0, 1), length: 2, thickness: 2)]".into(), "inside a line"),
        ("parts: [Box(center: (1, 0), size: (2, 2))]".into(), "inside a line"),
        (link("Rod", 1), "this rod is 1 m long, but its ends start 3 m apart"),
        (link("Rod", 4), "this rod is 4 m long"),
        (link("Rope", 1), "this rope is 1 m long"),
    ] {
        let found = warnings(&format!("({ball}, {rest})"));
        assert!(found.contains(expected), "{rest}: {found}");
    }
    for rest in [
        "lines: [(center: (0, -0.25), length: 2), (center: (0, 0), length: 2, one_way: true)]"
            .into(),
        link("Rod", 3),
        link("Rope", 4),
        link("Spring", 1),
    ] {
        assert_eq!(warnings(&format!("({ball}, {rest})")), "");
    }
}

#[test]
fn a_message_spells_out_what_would_steer_a_terminal() {
    let folder = folder();
    write(&folder, "a.ron", r#"(balls: [(name: "\u{1b}[2J", pos: (0, 0))])"#);
    write(
        &folder,
        "b.ron",
        &read(&folder, "a.ron").replace("])", r#"], view: (follow: Ball("x")))"#),
    );
    for command in ["run a.ron --time 0 --set x.mass=1", "check b.ron"] {
        let errors = carom_in(&folder, command).2;
        assert!(errors.contains(r"\u{1b}[2J") && !errors.contains('\u{1b}'), "{errors}");
    }
}
