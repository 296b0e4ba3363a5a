//! Scene files: what is accepted, what is refused, and how.

use carom::{Follow, LinkKind, Scene, World};

const EVERY_FIELD: &str = include_str!("fixtures/every-field.ron");

fn world(text: &str) -> World {
    World::new(&Scene::parse(text).unwrap_or_else(|error| panic!("{error}")))
}

#[test]
fn every_field_is_read() {
    let scene = Scene::parse(EVERY_FIELD).unwrap();
    let world = World::new(&scene);
    let (view, laws, red) = (scene.view(), world.settings(), world.balls().next().unwrap());
    assert_eq!((scene.name(), scene.about()), ("Every field", "Nothing to see."));
    assert_eq!((view.frame.unwrap().max, view.trails), ([21.0, 11.0], 2.0));
    assert!(view.impact_count && view.impact_table && view.follow == Some(Follow::Ball(red.id)));
    assert_eq!(
        (laws.gravity, laws.rate, laws.walls.unwrap().max),
        ([0.5, -9.0], 120, [20.0, 10.0])
    );
    assert_eq!([laws.bounce, laws.friction, laws.rolling], [0.6, 0.2, 0.01]);
    assert_eq!([laws.drag, laws.attraction, laws.softening], [0.05, 0.001, 0.1]);
    assert_eq!(
        (red.pos, red.vel, red.radius, red.mass, red.spin),
        ([2.0, 8.0], [1.0, 0.0], 0.3, 2.0, 90.0)
    );
    assert_eq!((red.color, world.balls().len()), (Some([0xe4, 0x57, 0x2e]), 13));
    let plank = world.lines().next().unwrap();
    assert_eq!(
        (plank.from, plank.to, plank.pivot, plank.tilt_gain),
        ([8.0, 2.0], [8.0, 6.0], [8.0, 2.0], Some(0.2))
    );
    assert_eq!(world.lines().last().unwrap().pivot, [18.0, 2.5]);
    let links: Vec<_> = world.links().map(|link| (link.kind, link.length)).collect();
    assert_eq!(links, [(LinkKind::Rod, 2.0), (LinkKind::Rope, 3.0), (LinkKind::Spring, 0.5)]);
    assert_eq!(world.player().unwrap().half_axes, [0.3, 0.6]);
}

#[test]
fn what_is_left_out_has_its_default() {
    assert_eq!(world("()").balls().len(), 0);
    let world =
        world(r#"(balls: [(name: "a", pos: (3, 4))], links: [Rod(a: Ball("a"), b: Point(0, 0))])"#);
    let (laws, ball) = (world.settings(), world.balls().next().unwrap());
    assert_eq!((laws.gravity, laws.bounce, laws.friction, laws.rate), ([0.0, -9.81], 0.7, 0.0, 60));
    assert_eq!(
        (ball.vel, ball.radius, ball.mass, ball.fixed, ball.solid),
        ([0.0; 2], 0.25, 1.0, false, true)
    );
    assert_eq!(world.links().next().unwrap().length, 5.0);
}

#[test]
fn other_spellings_mean_the_same() {
    let plain = world("(world: (rate: 30), balls: [(pos: (5, 0.5))])").hash();
    for text in [
        "\u{feff}Scene(world: World(rate: 30.0),\r\n\tballs: [Ball(pos: [5., .5]),],)",
        "#![enable(implicit_some)] /* a */ (balls: [(pos: (x: 5, y: 5e-1))]) // b",
    ] {
        assert_eq!(world(text).hash(), plain);
    }
}

#[test]
fn a_fault_is_reported_with_its_place_and_cause() {
    for (text, message) in [
        (
            "(balls: [\n  (pos: (0, 0), raduis: 1)])",
            "2:17: unknown field `raduis`; did you mean `radius`?",
        ),
        ("(World: ())", "1:2: unknown field `World`; did you mean `world`?"),
        (
            "(balls: [(pos: (0, 0)),\n (pos: (0, 0), radius: 0)])",
            "2:24: `radius` must be above 0, but it is 0",
        ),
        ("(balls: [(pos: (NaN, 0))])", "1:16: `pos` must be a finite number, but it is NaN"),
        ("(balls: [(mass: 2)])", "1:10: `pos` is missing"),
        ("(world: (bounce: 2.5))", "1:18: `bounce` must be from 0 to 2, but it is 2.5"),
        ("(world: (rate: 59.5))", "1:16: `rate` must be a whole number, but it is 59.5"),
        ("(world: (bounce: 1 friction: 1))", "1:20: expected a comma"),
        ("(balls: [(pos: (1,5, 2))])", "a vector has only two numbers"),
        ("(name: “x”)", "1:8: expected text in straight double quotes"),
        (
            "(lines: [(from: (0, 0), to: (1, 0), angle: 3)])",
            "1:44: `angle` does not go with `from` and `to`",
        ),
        ("(lines: [(from: (1, 1), to: (1, 1))])", "1:29: `to` must differ from `from`"),
        (
            r#"(balls: [(name: "a", pos: (0, 0)), (name: "a", pos: (1, 0))])"#,
            "1:43: `name` must be unique",
        ),
        (
            r#"(links: [Rod(a: Point(0, 0), b: Ball("x"))])"#,
            r#"1:33: `b` names "x", but nothing is called that"#,
        ),
        ("(links: [Rdo(a: Point(0, 0))])", "1:10: unknown kind `Rdo`"),
        ("(grids: [(ball: (pos: (0, 0)), columns: 1e6, rows: 1e6)])", "more than 4000000 balls"),
        (
            r#"(sliders: [(label: "a", min: 0, max: 1, drives: [(target: "world.gravity")])])"#,
            "1:59: `target`",
        ),
        ("(lasers: 1, version: 2)", "1:22: `version` is 2, so the file needs a newer Carom"),
        ("", "1:1: expected `(`"),
    ] {
        let error = Scene::parse(text).unwrap_err().to_string();
        assert!(error.contains(message), "{text}\n{error}");
    }
}

#[test]
fn every_cut_or_damaged_file_is_refused_or_runs() {
    for (at, _) in EVERY_FIELD.char_indices().step_by(3) {
        let (head, tail) = EVERY_FIELD.split_at(at);
        for text in [
            head.to_owned(),
            format!("{head}-{tail}"),
            format!("{head}e9{tail}"),
            format!("{head}é{tail}"),
        ] {
            if let Ok(scene) = Scene::parse(&text) {
                let mut world = World::new(&scene);
                world.step();
                assert!(world.energy().total().is_finite(), "{text}");
            }
        }
    }
}

#[test]
fn values_are_set_by_name_all_or_none() {
    let mut scene = Scene::parse(EVERY_FIELD).unwrap();
    scene
        .set(["world.bounce=0.9", "red.vel=(3,4)", "spring.length=1", "player.pos=[12,2]"])
        .unwrap();
    for (assignment, message) in [
        ("rde.vel=(1,0)", "nothing is named `rde`"),
        ("red.vell=(1,0)", "did you mean `vel`?"),
        ("red.mass=heavy", "expected a number"),
        ("red.mass=-1", "`mass` must be above 0"),
    ] {
        let error = scene.set(["world.bounce=0.1", assignment]).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let world = World::new(&scene);
    assert_eq!((world.settings().bounce, world.balls().next().unwrap().vel), (0.9, [3.0, 4.0]));
    assert_eq!(
        (world.links().last().unwrap().length, world.player().unwrap().pos),
        (1.0, [12.0, 2.0])
    );
}

#[test]
fn a_slider_shows_its_first_target_and_drives_them_all() {
    let mut scene = Scene::parse(EVERY_FIELD).unwrap();
    let value = |scene: &Scene| scene.sliders().next().unwrap().value;
    assert_eq!(value(&scene), 2.0);
    scene.set_slider(0, 4.0).unwrap();
    assert!(scene.set_slider(0, -1.0).is_err() && scene.set_slider(1, 1.0).is_err());
    let world = World::new(&scene);
    let red = world.balls().next().unwrap();
    assert_eq!((value(&scene), red.mass, red.radius), (4.0, 4.0, 0.4));
}

#[test]
fn the_manuals_examples_load() {
    let pages = [include_str!("../README.md"), include_str!("../docs/scenes.md")].concat();
    let examples: Vec<_> =
        pages.split("```ron").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(examples.len() >= 3);
    for example in examples {
        assert!(world(example).balls().len() > 0);
    }
}
