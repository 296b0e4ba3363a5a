use super::*;

const SHOT: &str = r#"(
    world: (gravity: (0, -10)),
    balls: [(name: "shot", pos: (0, 0.1), radius: 0.1, vel: (1, 1))],
    lines: [(name: "ground", from: (-1, 0), to: (100, 0), thickness: 0)],
    sliders: [(name: "aim", label: "Angle", unit: "°", min: 0, max: 90, value: 45, drives: [
        (target: "shot.vel.x", formula: "10 * cos(aim)"),
        (target: "shot.vel.y", formula: "10 * sin(aim)"),
    ])],
    readings: [(name: "range", unit: "m", formula: "shot.pos.x", when: Hit("shot", "ground"))],
)"#;

fn vary(name: &str, from: f64, to: f64, count: f64) -> VaryEntry {
    VaryEntry { name: name.into(), from, to, count }
}

fn sweep(time: f64, vary: Vec<VaryEntry>) -> Result<Sweep, String> {
    let entry = SweepEntry { time, vary, ..SweepEntry::default() };
    Sweep::new(Scene::parse(SHOT).unwrap().into(), &entry)
}

#[test]
fn values_are_evenly_spaced_and_free_of_noise() {
    let values = |from, to, count: usize| {
        Vec::from_iter((0..count).map(|place| spaced(&vary("", from, to, count as f64), place)))
    };
    assert_eq!(values(0.1, 0.5, 5), [0.1, 0.2, 0.3, 0.4, 0.5]);
    assert_eq!(values(0.2, -0.1, 4), [0.2, 0.1, 0.0, -0.1]);
    assert_eq!(values(7.0, 9.0, 1), [7.0]);
}

#[test]
fn each_row_has_the_range_of_its_values_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let both = vec![vary("aim", 15.0, 75.0, 5.0), vary("world.gravity.y", -10.0, -20.0, 2.0)];
        // No run needs the whole of this time.
        let sweep = sweep(1e5, both).unwrap();
        at_once(sweep.run(threads, || {})).unwrap();
        Vec::from_iter(sweep.rows().cloned())
    });
    assert_eq!((one.len(), &one[1].values), (10, &vec![15.0, -20.0]));
    for Row { values, readings, .. } in &one {
        let range = 100.0 * (2.0 * values[0]).to_radians().sin() / -values[1];
        assert!((readings[0].unwrap() - range).abs() < 1e-9, "{values:?}");
    }
    assert_eq!(one, three);
}

#[test]
fn one_that_is_called_off_keeps_the_rows_that_it_has() {
    let sweep = sweep(3.0, vec![vary("aim", 15.0, 75.0, 5.0)]).unwrap();
    at_once(sweep.run(1, || sweep.call_off())).unwrap();
    assert_eq!(sweep.rows().count(), 1);
}

#[test]
fn what_is_wrong_or_past_a_limit_is_refused_before_any_run() {
    let aim = |count| vary("aim", 0.0, 90.0, count);
    for (time, vary, words) in [
        (1.0, vec![aim(1e12)], "`count` must be from 1 to 10000"),
        (1.0, vec![aim(200.0), vary("shot.mass", 1.0, 2.0, 200.0)], "10000 runs"),
        (1e6, vec![aim(10.0)], "1e8 ticks"),
        (1.0, vec![aim(2.0), aim(3.0)], "twice"),
        (1.0, vec![vary("shot.mass", 1.0, 0.0, 5.0)], "shot.mass=0.0"),
        (1.0, vec![vary("aym", 0.0, 1.0, 5.0)], "aym"),
    ] {
        let refusal = sweep(time, vary).err().unwrap();
        assert!(refusal.contains(words), "{refusal}");
    }
}
