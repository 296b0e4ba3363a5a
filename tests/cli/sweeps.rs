//! `carom sweep`, and what `run` tells of readings and rules.

use serde_json::json;
use tempfile::TempDir;

use crate::{carom_in, read, report_in, write};

/// The ball lands `speed` m/s × 1 s away, if there is ground there.
const LEDGE: &str = r#"(
    world: (gravity: (0, -10)),
    balls: [(name: "shot", pos: (0, 5.1), radius: 0.1)],
    lines: [(name: "ground", from: (-1, 0), to: (7, 0))],
    sliders: [(name: "push", label: "Speed", unit: "m/s", min: 0, max: 10, value: 1,
        drives: [(target: "shot.vel.x", formula: "push")])],
    readings: [
        (name: "range", unit: "m", formula: "shot.pos.x", when: Hit("shot", "ground")),
        (name: "flight", formula: "time", when: Hit("shot", "ground")),
    ],
    sweep: (time: 3, vary: [(name: "push", from: 1, to: 5, count: 3)], fit: Line),
)"#;

fn folder() -> TempDir {
    let folder = crate::folder();
    write(&folder, "ledge.ron", LEDGE);
    folder
}

/// The cells after the header, to nine decimals.
fn numbers(csv: &str) -> Vec<Vec<Option<f64>>> {
    let number = |cell: &str| cell.parse().ok().map(|it: f64| (it * 1e9).round() / 1e9);
    csv.lines().skip(1).map(|row| row.split(',').map(number).collect()).collect()
}

#[test]
fn the_last_name_changes_fastest_and_a_reading_that_never_came_is_empty() {
    let command = "sweep ledge.ron --time 2 --vary push=2:10:2 --vary world.gravity.y=-10:-40:2";
    let (status, out, errors) = carom_in(&folder(), command);
    assert_eq!((status, errors.as_str()), (0, ""));
    assert!(out.starts_with("push (m/s),world.gravity.y,range (m),flight\n"), "{out}");
    let expected = [
        [Some(2.0), Some(-10.0), Some(2.0), Some(1.0)],
        [Some(2.0), Some(-40.0), Some(1.0), Some(0.5)],
        [Some(10.0), Some(-10.0), None, None],
        [Some(10.0), Some(-40.0), Some(5.0), Some(0.5)],
    ];
    assert_eq!(numbers(&out), expected);
    assert_eq!(carom_in(&folder(), &format!("{command} --threads 1")).1, out);
}

#[test]
fn the_scenes_own_sweep_is_fitted_and_drawn() {
    let folder = folder();
    let (status, out, errors) =
        carom_in(&folder, "sweep ledge.ron --set world.gravity.y=-40 --graph g.svg");
    assert_eq!((status, numbers(&out).len()), (0, 3));
    assert_eq!(errors, "range = 0.5 push,  R² = 1.000000\n");
    assert!(read(&folder, "g.svg").contains(">range = 0.5 push,"));

    let command = "sweep ledge.ron --vary world.gravity.y=-10:-40:4 --reading flight --graph g.png";
    assert_eq!(carom_in(&folder, command).0, 0);
    assert!(std::fs::read(folder.path().join("g.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_sweep_that_cannot_be_done_says_why_and_prints_no_table() {
    for (arguments, expected, words) in [
        ("drop.ron --time 1 --vary red.mass=1:2:2", 1, "no `readings`"),
        ("drop.ron --time 1", 2, "--vary"),
        ("drop.ron --vary red.mass=1:2:2", 2, "--time"),
        ("ledge.ron --vary push=1:2", 2, "FROM:TO:COUNT"),
        ("ledge.ron --vary posh=1:2:2", 1, "posh"),
        ("ledge.ron --vary push=1:NaN:2", 1, "finite"),
        ("ledge.ron --vary push=1:2:1e15", 1, "10000"),
        ("ledge.ron --time 1e9", 1, "ticks"),
        ("ledge.ron --reading height", 1, "height"),
        ("ledge.ron --graph g.gif", 2, ".svg"),
        ("ledge.ron --graph nowhere/g.png", 1, "nowhere"),
    ] {
        let (status, out, errors) = carom_in(&folder(), &format!("sweep {arguments}"));
        assert!(status == expected && out.is_empty(), "{arguments}: {errors}");
        assert!(errors.contains(words), "{arguments}: {errors}");
    }
}

#[test]
fn run_gives_the_readings_and_null_for_those_that_have_not_come() {
    let folder = folder();
    let early = report_in(&folder, "ledge.ron --time 0.5");
    assert_eq!(early["readings"], json!({"range": null, "flight": null}));
    assert!(early["ended"].is_null() && early["winner"].is_null() && early["scores"] == json!({}));
    let late = report_in(&folder, "ledge.ron --time 2 --set push=3");
    assert!((late["readings"]["range"].as_f64().unwrap() - 3.0).abs() < 1e-9);
    assert!(carom_in(&folder, "run ledge.ron --time 2").1.contains("reading    \"range\": 1 m\n"));
}

#[test]
fn run_stops_at_an_ending_and_tells_the_scores_the_winner_and_what_went_wrong() {
    let folder = folder();
    let scene = r#"(balls: [(name: "a", pos: (0, 0))], scores: [(name: "laps")], rules: [
        (when: Every(0.25), then: [Score("laps", "1"), Set("a.mass", "1 / (time - time)")]),
        (when: At(1), then: [End("a")])])"#;
    write(&folder, "game.ron", scene);
    let (status, out, errors) = carom_in(&folder, "run game.ron --time 1e9 --json");
    let report: serde_json::Value = serde_json::from_str(&out).expect(&errors);
    let told = ["time", "ended", "winner", "scores"].map(|key| report[key].clone());
    assert_eq!(told, [json!(1.0), json!(1.0), json!("a"), json!({"laps": 4.0})]);
    assert!(status == 0 && errors.starts_with("game.ron: warning: "), "{errors}");
}
