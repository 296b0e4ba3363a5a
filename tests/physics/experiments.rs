//! Sliders with formulas, and readings.

use carom::{Scene, World};

const RANGE: &str = r#"(
    balls: [(name: "shot", pos: (0, 0.1), radius: 0.1)],
    lines: [(name: "ground", from: (-1, 0), to: (20, 0))],
    parts: [Counter(name: "gate", from: (2, 0), to: (2, 9)), Drain(name: "net", from: (10, 0), to: (10, 9))],
    sliders: [(name: "aim", min: 0, max: 90, value: 45, drives: [
        (target: "shot.vel.x", formula: "10 * cos(aim)"),
        (target: "shot.vel.y", formula: "10 * sin(aim)"),
    ])],
    readings: [
        (name: "range", formula: "shot.moved.x", when: Hit("shot", "ground")),
        (name: "flight", formula: "time", when: Hit("ground", "*")),
        (name: "landing", formula: "other.vel.y", when: Hit("ground", "shot")),
        (name: "kinetic", formula: "shot.kinetic", when: Hit("ground", "shot")),
        (name: "top", formula: "shot.pos.y", when: Formula("shot.vel.y < 0")),
        (name: "gate", formula: "it.speed", when: Cross("gate")),
        (name: "net", formula: "it.pos.x", when: Cross("net")),
        (name: "early", formula: "shot.pos.y", when: At(0.123)),
        (name: "mean", formula: "range / flight"),
        (name: "never", formula: "1", when: At(99)),
    ],
)"#;

fn readings_after(scene: &Scene, seconds: f64) -> Vec<Option<f64>> {
    let mut world = World::new(scene);
    while world.time() < seconds {
        world.step();
    }
    world.readings().map(|reading| reading.value).collect()
}

#[track_caller]
fn assert_near(reading: Option<f64>, wanted: f64, tolerance: f64) {
    assert!((reading.unwrap() - wanted).abs() <= tolerance, "{reading:?} is not {wanted}");
}

#[test]
fn readings_are_taken_at_their_own_instants_whatever_the_rate() {
    let (g, across, up) = (9.81, 10.0 * 0.75f64.sqrt(), 5.0);
    for rate in ["world.rate=60", "world.rate=7"] {
        let mut scene = Scene::parse(RANGE).unwrap();
        scene.set(["aim=30", rate]).unwrap();
        let wanted = [
            2.0 * across * up / g,
            2.0 * up / g,
            -up,
            50.0,
            0.1 + up * up / (2.0 * g),
            across.hypot(up - g * 2.0 / across),
            10.0,
            0.1 + up * 0.123 - 0.5 * g * 0.123 * 0.123,
            across,
        ];
        let readings = readings_after(&scene, 2.0);
        readings.iter().zip(wanted).for_each(|(&it, wanted)| assert_near(it, wanted, 1e-9));
        assert_eq!(readings[9], None);
    }
}

#[test]
fn the_range_goes_with_the_sine_of_twice_the_angle() {
    let mut scene =
        Scene::parse(&RANGE.replace("(10, 0), to: (10, 9)", "(19, 0), to: (19, 9)")).unwrap();
    for aim in [5.0, 30.0, 45.0, 80.0, 90.0f64] {
        scene.set_slider(0, aim).unwrap();
        let range = 100.0 * (2.0 * aim).to_radians().sin() / 9.81;
        assert_near(readings_after(&scene, 2.1)[0], range, 1e-9);
    }
}

#[test]
fn a_field_that_is_set_is_not_overruled_by_its_slider() {
    let mut scene = Scene::parse(RANGE).unwrap();
    scene.set(["shot.vel.x=1", "aim=90"]).unwrap();
    assert_eq!(World::new(&scene).balls().next().unwrap().vel, [1.0, 10.0]);
}

#[test]
fn a_period_is_the_time_between_like_events() {
    let scene = Scene::parse(
        r#"(world: (gravity: (0, 0)), balls: [(name: "bob", pos: (1.5, 0), mass: 2)],
            links: [Spring(a: Ball("bob"), b: Point(0, 0), length: 1, stiffness: 50)],
            parts: [Counter(name: "gate", from: (1.2, -1), to: (1.2, 1))],
            readings: [(name: "period", formula: "period", when: Cross("gate")),
                       (name: "turns", formula: "period", when: Formula("bob.vel.x > 0"))])"#,
    );
    for period in readings_after(&scene.unwrap(), 3.0) {
        assert_near(period, std::f64::consts::TAU * 0.2, 1e-6);
    }
}

#[test]
fn a_thin_gas_presses_on_its_box_as_the_gas_law_says() {
    let scene = Scene::parse(
        r#"(world: (gravity: (0, 0), bounce: 1, walls: (min: (0, 0), max: (10, 10))),
            grids: [(ball: (pos: (0.5, 0.5), radius: 0.05), columns: 10, rows: 10, step: (1, 1), speed: 20)],
            readings: [(name: "push", formula: "impulse", when: Hit("*", "wall"), keep: Sum),
                       (name: "ratio", formula: "push / (time * 4 * 9.9) * 9.9^2 / world.kinetic")])"#,
    );
    let packing = 100.0 * std::f64::consts::PI * 0.05 * 0.05 / 100.0;
    assert_near(readings_after(&scene.unwrap(), 20.0)[1], 1.0 + 2.0 * packing, 0.02);
}

#[test]
fn a_formula_with_the_time_goes_on_driving() {
    let scene = Scene::parse(
        r#"(balls: [(name: "a", pos: (0, 0))],
            sliders: [(name: "k", min: 0, max: 9, value: 2, drives: [(target: "a.mass", formula: "1 + k * time")])],
            readings: [(name: "m", formula: "a.mass")])"#,
    );
    assert_eq!(readings_after(&scene.unwrap(), 1.0), [Some(3.0)]);
}

#[test]
fn a_bad_formula_is_refused_with_its_line_its_place_and_its_cause() {
    let cases = [
        (
            "10 * cos(aim)",
            "10 * cos(aym)",
            "6:",
            "character 10: no slider is named `aym`; the choices are aim",
        ),
        ("10 * cos(aim)", "1 / (aim - 45)", "6:", "divides by zero when its slider is at 45"),
        ("10 * sin(aim)", "2 * shot.vel.y", "7:", "is itself set by this formula"),
        ("shot.moved.x", "shot.pos.z", "10:", "`shot.pos`"),
        ("shot.moved.x", "shot.mas", "10:", "`shot` has no number `mas`; did you mean `mass`?"),
        ("shot.moved.x", "flight", "10:", "not listed before this"),
        ("Cross(\"gate\")", "Cross(\"ground\")", "15:", "`ground` is not a counter"),
        ("range / flight", "it.speed", "18:", "`it` needs a hit or a crossing"),
    ];
    for (right, wrong, line, cause) in cases {
        let error = Scene::parse(&RANGE.replace(right, wrong)).unwrap_err().to_string();
        assert!(error.starts_with(line) && error.contains(cause), "{error}");
    }
}
