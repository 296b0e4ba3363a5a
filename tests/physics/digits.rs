//! What a class reads off a small experiment is right to six digits, at the usual rate.

use std::f64::consts::{PI, TAU};

use crate::bench::*;

const SIX_DIGITS: f64 = 3e-7;

/// Reads each formula at its event, in a world with these `fields`, and compares it with its answer.
#[track_caller]
fn assert_reads(fields: &str, seconds: f64, wanted: &[(&str, &str, f64)]) {
    let reading = |(place, (formula, when, _)): (usize, &(&str, &str, f64))| {
        format!(r#"(name: "r{place}", formula: "{formula}", when: {when}),"#)
    };
    let readings: String = wanted.iter().enumerate().map(reading).collect();
    let mut world = parse(&format!("({fields}, readings: [{readings}])"));
    let errors: Vec<_> = (world.run_to(seconds).readings().zip(wanted))
        .map(|(reading, &(formula, _, answer))| (formula, reading.value.unwrap() / answer - 1.0))
        .collect();
    println!("{errors:?}");
    assert!(errors.iter().all(|it| it.1.abs() < SIX_DIGITS), "{errors:?}");
}

/// That of a pendulum which swings out by an `angle`, by the arithmetic-geometric mean.
fn period(length: f64, angle: f64) -> f64 {
    let (mean, _) = (0..8)
        .fold((1.0, (0.5 * angle).cos()), |(a, b): (f64, f64), _| (a.midpoint(b), (a * b).sqrt()));
    TAU * (length / 10.0).sqrt() / mean
}

const AT_BOTTOM: &str = r#"Formula("bob.pos.x < 0")"#;

#[test]
fn a_pendulum_has_its_period_speed_and_tension() {
    for (link, degrees) in [("Rod", 10.0), ("Rod", 90.0), ("Rope", 10.0), ("Rope", 90f64)] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let on_way = r#"Formula("bob.pos.x < 0.1")"#;
        let there = 0.99f64.sqrt();
        assert_reads(
            &format!(
                r#"world: ({G10}), balls: [(name: "bob", pos: ({sin}, -{cos}), mass: 2)],
                links: [{link}(name: "cord", a: Point(0, 0), b: Ball("bob"))]"#
            ),
            3.1,
            &[
                ("period", AT_BOTTOM, period(1.0, degrees.to_radians())),
                ("bob.speed", AT_BOTTOM, (20.0 * (1.0 - cos)).sqrt()),
                ("cord.tension", AT_BOTTOM, 20.0 * (3.0 - 2.0 * cos)),
                ("cord.tension", on_way, 20.0 * (3.0 * there - 2.0 * cos)),
                ("bob.acc.x", on_way, 2.0 * cos - 3.0 * there),
            ],
        );
    }
}

#[test]
fn a_ball_on_a_rope_is_pulled_towards_the_centre() {
    assert_reads(
        r#"world: (gravity: (0, 0)), balls: [(name: "bob", pos: (1, 0), vel: (0, 4), mass: 0.5)],
        links: [Rope(name: "cord", a: Point(0, 0), b: Ball("bob"))]"#,
        2.1,
        &[
            ("period", AT_BOTTOM, 0.5 * PI),
            ("cord.tension", "At(1)", 8.0),
            ("bob.acc.x", "At(0.777)", -16.0 * (4.0 * 0.777f64).cos()),
        ],
    );
}

#[test]
fn a_spring_has_its_period() {
    assert_reads(
        &format!(
            r#"world: ({G10}), balls: [(name: "bob", pos: (0, -1), mass: 2)],
            links: [Spring(a: Point(0, 0), b: Ball("bob"), stiffness: 50)]"#
        ),
        1.7,
        &[
            ("period", r#"Formula("bob.pos.y < -1.4")"#, 0.2 * TAU),
            ("bob.speed", r#"Formula("bob.pos.y < -1.4")"#, 2.0),
        ],
    );
}

#[test]
fn a_hinged_stick_has_its_period() {
    let (sin, cos) = 1f64.sin_cos();
    assert_reads(
        &format!(
            r#"world: ({G10}), lines: [(name: "bob", from: (0, 0), to: ({sin}, -{cos}), mass: 1,
            hinged: true, pivot: (0, 0))]"#
        ),
        2.3,
        &[
            ("period", AT_BOTTOM, period(2.0 / 3.0, 1.0)),
            ("bob.acc.y", AT_BOTTOM, 15.0 * (1.0 - cos)),
        ],
    );
}

#[test]
fn a_ball_slides_or_rolls_in_a_bowl() {
    let (sin, cos) = 0.5f64.sin_cos();
    for (friction, inertia) in [(0.0, 1.0), (1.0, 1.5)] {
        let on_way = r#"Formula("bob.pos.x < 0.1")"#;
        let there = 0.99f64.sqrt();
        assert_reads(
            &format!(
                r#"world: ({G10}, friction: {friction}), lines: [(from: (-1.25, 0), to: (1.25, 0), arc: 180)],
                balls: [(name: "bob", pos: ({sin}, -{cos}))]"#
            ),
            3.3,
            &[
                ("period", AT_BOTTOM, period(inertia, 0.5)),
                ("bob.acc.x", on_way, (2.0 * cos - 3.0 * there) / inertia),
            ],
        );
    }
}

#[test]
fn an_orbit_has_its_period() {
    assert_reads(
        r#"world: (gravity: (0, 0), attraction: 1),
        balls: [(pos: (0, 0), mass: 16, fixed: true), (name: "bob", pos: (1, 0), vel: (0, 4.5))]"#,
        3.2,
        &[("period", AT_BOTTOM, TAU / 4.0 * (16.0f64 / (32.0 - 4.5 * 4.5)).powf(1.5))],
    );
}
