//! Reading and setting `NAME.FIELD` in a running world.

use carom::World;

use crate::bench::*;

const EXACT: f64 = 1e-9;
const SCENE: &str = r#"(
    world: (gravity: (0, 0), walls: (min: (-50, -50), max: (50, 50))),
    balls: [(name: "red", pos: (0, 0), vel: (1, 0)), (name: "bob", pos: (0, 8)), (name: "toy", pos: (9, 8))],
    lines: [(name: "arm", center: (0, -5), length: 2, spin: 30), (name: "belt", from: (5, -9), to: (9, -9), conveyor: 1)],
    links: [Rod(name: "rod", a: Point(0, 10), b: Ball("bob")), Spring(name: "coil", a: Point(9, 9), b: Ball("toy"))],
    parts: [Polygon(name: "wheel", center: (-9, 0), line: (spin: 10)), Box(name: "box", center: (-20, 0), size: (1, 1)),
            Emitter(name: "tap", rate: 0.1, ball: (pos: (20, 20), vel: (0, 3))), Counter(name: "gate", from: (30, -1), to: (30, 1))],
    player: (pos: (-30, 0)),
)"#;

fn get(world: &World, path: &str) -> f64 {
    world.get(&world.target(path).unwrap()).unwrap()
}

fn set(world: &mut World, path: &str, value: f64) {
    world.set(&world.target(path).unwrap(), value).unwrap();
}

#[test]
fn a_target_reads_the_present_value_in_the_units_of_a_file() {
    let mut world = parse(SCENE);
    world.run_to(2.0);
    let expected = [
        ("red.pos.x", 2.0),
        ("red.bounce", 0.7),
        ("arm.angle", 60.0),
        ("arm.to.x", 0.5),
        ("rod.length", 2.0),
        ("wheel.angle", 20.0),
        ("wheel.spin", 10.0),
        ("tap.start", 8.0),
        ("player.pos.x", -30.0),
        ("world.rate", 60.0),
    ];
    expected.into_iter().for_each(|(path, value)| assert_near(get(&world, path), value, EXACT));
}

#[test]
fn setting_a_target_changes_it_and_leaves_the_rest_to_go_on() {
    let paths = [
        "red.radius",
        "red.mass",
        "red.spin",
        "red.friction",
        "bob.mass",
        "arm.length",
        "arm.thickness",
        "belt.conveyor",
        "rod.length",
        "coil.length",
        "coil.stiffness",
        "wheel.radius",
        "wheel.sides",
        "box.size.x",
        "tap.rate",
        "gate.count",
        "player.speed",
        "world.friction",
    ];
    for path in paths {
        let mut world = parse(SCENE);
        set(world.run_to(1.0), path, 3.0);
        world.run_to(2.0);
        assert_near(get(&world, path), 3.0, EXACT);
        for (other, value) in [
            ("red.pos.x", 2.0),
            ("arm.angle", 60.0),
            ("wheel.angle", 20.0),
            ("box.center.x", -20.0),
        ] {
            assert_near(get(&world, other), value, EXACT);
        }
    }
}

#[test]
fn what_is_set_takes_effect() {
    let mut world = parse(SCENE);
    world.run_to(1.0);
    for (path, value) in [
        ("gate.from.x", 1.5),
        ("gate.to.x", 1.5),
        ("red.vel.x", 2.0),
        ("rod.length", 1.0),
        ("tap.rate", 4.0),
        ("arm.spin", -30.0),
    ] {
        set(&mut world, path, value);
    }
    world.run_to(2.0);
    for (path, value) in [
        ("gate.count", 1.0),
        ("red.pos.x", 3.0),
        ("bob.pos.y", 9.0),
        ("tap.emitted", 4.0),
        ("arm.angle", 0.0),
    ] {
        assert_near(get(&world, path), value, EXACT);
    }
}

#[test]
fn a_wrong_target_or_value_is_refused_with_its_cause() {
    let mut world = parse(SCENE);
    for (path, cause) in [
        ("rde.mass", "nothing is named"),
        ("red.mas", "mass"),
        ("red.pos", ".x"),
        ("red", "NAME.FIELD"),
    ] {
        assert!(world.target(path).unwrap_err().to_string().contains(cause), "{path}");
    }
    let before = world.hash();
    for (path, value, cause) in [
        ("red.mass", -1.0, "above 0"),
        ("red.radius", 99.0, "too large"),
        ("world.rate", 9.0, "cannot change"),
    ] {
        let target = world.target(path).unwrap();
        assert!(world.set(&target, value).unwrap_err().to_string().contains(cause), "{path}");
    }
    let (target, red) = (world.target("red.mass").unwrap(), world.nth_ball(0).id);
    assert_eq!(world.hash(), before);
    world.apply(carom::Command::RemoveBall(red)).unwrap();
    assert!(world.get(&target).is_err() && world.set(&target, 2.0).is_err());
}

#[test]
fn a_running_bodys_mass_and_motor_are_set_where_it_is() {
    let arm = r#"(name: "arm", from: (-1, 0), to: (1, 0), mass: 3, hinged: true, motor: (speed: 90, most: 100))"#;
    let mut world = parse(&format!("(lines: [{arm}])"));
    let before = world.run_to(1.0).body(0).angle;
    for (target, value) in [("arm.mass", 6.0), ("arm.speed", -45.0)] {
        let target = world.target(target).unwrap();
        world.set(&target, value).unwrap();
    }
    assert_near(world.body(0).angle, before, 1e-9);
    assert_near(world.run_to(2.0).body(0).spin, -45.0, 1e-6);
    assert_near(world.energy().kinetic, 0.5 * 2.0 * 45f64.to_radians().powi(2), 1e-9);
    assert_near(world.energy().unexplained, 0.0, 1e-6);
}
