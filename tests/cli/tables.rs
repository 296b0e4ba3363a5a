//! `--csv` and `--impacts`.

use tempfile::TempDir;

use crate::{carom_in, folder, read, report_in, write};

pub fn table(folder: &TempDir, name: &str) -> Vec<Vec<String>> {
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
    assert!(is_near(cell("a py after (kg m/s)"), 7.0) && cell("b py after (kg m/s)").is_empty());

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
fn no_part_of_a_name_becomes_a_formula_or_steers_a_terminal() {
    let folder = folder();
    for (name, cell) in [
        ("x;=1+1", "x;'=1+1"),
        (r#"x; \"@a"#, "x;' \"@a"),
        (r"x\t+1\n-2", "x\t'+1\n'-2"),
        (r"\u{1b}[2J\r=1", r"\u{1b}[2J\r=1"),
        ("a-b; c", "a-b; c"),
    ] {
        write(&folder, "a.ron", &format!(r#"(balls: [(name: "{name}", pos: (0, 0))])"#));
        report_in(&folder, "a.ron --time 0 --csv s.csv");
        assert_eq!(table(&folder, "s.csv")[1][1], cell);
    }
}

#[test]
fn a_chosen_ball_may_come_later_but_has_to_come() {
    let folder = folder();
    write(&folder, "e.ron", "(parts: [Emitter(ball: (pos: (0, 0), vel: (9, 0)), rate: 4)])");
    report_in(&folder, "e.ron --time 2 --csv s.csv --csv-ball 3");
    let rows = table(&folder, "s.csv");
    assert!(rows.len() > 2 && rows[1..].iter().all(|row| row[1] == "ball 3"));

    let before = read(&folder, "s.csv");
    write(&folder, "r.ron", include_str!("../fixtures/recording.ron"));
    for (scene, ball) in [("e.ron --time 1e9", "typo"), ("e.ron --time 2", "99"), ("r.ron", "typo")]
    {
        let command = format!("run {scene} --csv s.csv --csv-ball 1 --csv-ball {ball}");
        let (status, _, errors) = carom_in(&folder, &command);
        assert!(status == 1 && errors.contains(&format!("ball {ball:?}")), "{command}: {errors}");
        assert_eq!(read(&folder, "s.csv"), before);
    }
}
