//! Bodies, arcs and the player in what the commands print.

use serde_json::{Value, json};

use crate::tables::table;
use crate::{carom_in, folder, report, report_in, write};

/// The ball passes 72/19 N s to the stick after a quarter of a second.
const HIT: &str = r#"(
    world: (gravity: (0, 0), bounce: 1, friction: 0),
    balls: [(name: "red", pos: (-1, 0.5), vel: (3, 0))],
    lines: [(from: (0, -1), to: (0, 1), mass: 3, thickness: 0), (from: (0, -9), to: (2, -9), arc: 90)],
    parts: [Box(name: "crate", center: (9, 9), size: (1, 1), filled: true, line: (mass: 2, spin: 720))],
)"#;
const IMPULSE: f64 = 72.0 / 19.0;

fn is_near(value: Option<f64>, expected: f64) -> bool {
    value.is_some_and(|value| (value - expected).abs() < 1e-6)
}

#[test]
fn the_json_and_the_summary_list_the_bodies() {
    let folder = folder();
    write(&folder, "hit.ron", HIT);
    let report = report_in(&folder, "hit.ron --time 1");
    let [stick, crate_] = [0, 1].map(|place| &report["bodies"][place]);
    assert_eq!([&stick["name"], &crate_["name"]], [&Value::Null, &json!("crate")]);
    assert!(is_near(stick["vel"][0].as_f64(), IMPULSE / 3.0));
    assert!(is_near(stick["pos"][0].as_f64(), 0.75 * IMPULSE / 3.0));
    assert!(is_near(stick["spin"].as_f64(), (-0.5 * IMPULSE).to_degrees()));
    assert!(is_near(crate_["angle"].as_f64(), 720.0) && crate_["mass"] == 2.0);
    assert!(is_near(report["momentum"][0].as_f64(), 3.0));

    let summary = carom_in(&folder, "run hit.ron --time 1").1;
    assert!(summary.contains("1 ball, 2 bodies and 1 line\n"), "{summary}");
    assert!(summary.contains("body       \"crate\" at (9, 9) moving (0, 0)\n"), "{summary}");
}

#[test]
fn the_json_has_the_player_if_there_is_one() {
    assert_eq!(report("drop.ron --time 0").get("player"), Some(&Value::Null));
    let folder = folder();
    write(&folder, "player.ron", "(player: (pos: (1, 2)))");
    let player = &report_in(&folder, "player.ron --time 0")["player"];
    assert_eq!(player, &json!({"pos": [1.0, 2.0], "vel": [0.0, 0.0]}));
}

#[test]
fn bodies_have_rows_in_both_tables() {
    let folder = folder();
    write(&folder, "hit.ron", HIT);
    report_in(&folder, "hit.ron --time 0.5 --csv s.csv --csv-interval 0.5 --impacts i.csv");
    let states = table(&folder, "s.csv");
    let names: Vec<_> = states[4..].iter().map(|row| &row[1]).collect();
    assert_eq!(names, ["red", "body 1", "crate"]);
    assert!(is_near(states[5][4].parse().ok(), IMPULSE / 3.0));
    let hit = &table(&folder, "i.csv")[1];
    assert!(hit[1..3] == ["red", "body 1"] && is_near(hit[16].parse().ok(), IMPULSE), "{hit:?}");

    report_in(&folder, "hit.ron --time 0 --csv s.csv --csv-ball crate");
    assert!(matches!(&table(&folder, "s.csv")[1..], [row] if row[1] == "crate"));
}

#[test]
fn an_arc_is_one_line_and_a_ball_on_its_chord_is_not_inside_it() {
    let folder = folder();
    let lines = "(from: (-1, 0), to: (1, 0), arc: 180), (from: (4, -1), to: (6, -1))";
    write(&folder, "bowl.ron", &format!("(balls: [(pos: (5, 0))], lines: [{lines}])"));
    report_in(&folder, "bowl.ron --time 0.5 --impacts i.csv");
    assert_eq!(table(&folder, "i.csv")[1][2], "line 2");
    for (pos, is_inside) in [("0.5, -0.5", false), ("0.7, -0.7", true)] {
        write(&folder, "bowl.ron", &format!("(balls: [(pos: ({pos}))], lines: [{lines}])"));
        assert_eq!(carom_in(&folder, "check bowl.ron").2.contains("inside a line"), is_inside);
    }
}
