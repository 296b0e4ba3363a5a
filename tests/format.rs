//! Scene files: what is accepted, what is refused, and how.

use carom::{LinkKind, Scene, World};

const EVERY_FIELD: &str = include_str!("fixtures/every-field.ron");

fn world(text: &str) -> World {
    World::new(&Scene::parse(text).unwrap_or_else(|error| panic!("{error}")))
}

#[test]
fn every_field_is_read() {
    let scene = Scene::parse(EVERY_FIELD).unwrap();
    let world = World::new(&scene);
    let (laws, red) = (world.settings(), world.balls().next().unwrap());
    assert_eq!((scene.name(), scene.about()), ("Every field", "Nothing to see."));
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
    assert_eq!(world.lines().nth(2).unwrap().pivot, [18.0, 2.5]);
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
fn a_file_reads_alike_in_every_usual_encoding_and_with_any_line_ends() {
    let folder = tempfile::TempDir::new().unwrap();
    let load = |bytes: &[u8]| {
        let path = folder.path().join("my café.RON");
        std::fs::write(&path, bytes).unwrap();
        Scene::load(path).map(|scene| scene.about().to_owned()).map_err(|error| error.to_string())
    };
    for line_end in ["\n", "\r\n", "\r"] {
        let text = "// Mine.\n(about: \"Zoë’s\n5 €\")\n".replace('\n', line_end);
        let marked = format!("\u{feff}{text}");
        let utf_16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        let files =
            [utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes), marked.into(), text.into_bytes()];
        for bytes in files {
            assert_eq!(load(&bytes).as_deref(), Ok("Zoë’s\n5 €"), "{bytes:?}");
        }
    }
    assert!(load(b"\x89PNG\r\n\x1a\n\0\0").unwrap_err().contains("not text"));
    for (bytes, place) in [
        (&b"(name: \"Zo\xc3\xab \xef\xbf\xbd\",\r\n// caf\xe9\n)"[..], ":2:7: "),
        (b"\xef\xbb\xbf(\rname: \"\xcc\xff\xf7\")", ":2:8: "),
        (b"(\0)\0", ":1:2: "),
    ] {
        let error = load(bytes).unwrap_err();
        assert!(error.contains(place) && error.contains("save the file as UTF-8"), "{error}");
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
        ("(version: 2, balls: {3 4", "`version` is 2, so the file needs a newer Carom"),
        ("// Nothing yet.\n", "the file is empty; an empty scene is `()`"),
        ("(balls: [(radius: 0,5)])", "1:21: decimals take a point, not a comma (in `radius`)"),
        ("(balls: [(mass: 2kg)])", "1:18: numbers are written without a unit (in `mass`)"),
        (
            "(balls: [(pos: (0, 0), mass = 1)])",
            "a field takes a colon, as in `mass:`, and not `=` (in `balls`)",
        ),
        ("(world: (bounce: 1, drag 1))", "expected `:` (in `world`)"),
        (
            "(balls: [(mass: 0x10)])",
            "numbers are written in decimal, and `0x10` is not (in `mass`)",
        ),
        ("(balls: [(mass: 1.5f32)])", "without a type, so write `1.5` (in `mass`)"),
        ("(balls: [(pos: (2f, 0))])", "without a type, so write `2` (in `pos`)"),
        ("(balls: [(pos: (1, −2))])", "1:20: this dash is not the plain minus sign `-` (in `pos`)"),
        ("(balls:\u{a0}[])", "1:8: there is an invisible character here, U+00A0"),
        ("(balls: [(pos: (1, 2), fixed: 1)])", "1:31: expected `true` or `false` (in `fixed`)"),
        (
            "(world: (gravity: -9.8))",
            "expected two numbers in brackets, as in (1, 2) (in `gravity`)",
        ),
        (r#"(name: "a”, about: "b")"#, "the text before this may lack its straight closing quote"),
        (r#"(links: [Rod(a: "red")])"#, r#"expected `Ball("name")` or `Point(x, y)` (in `a`)"#),
        ("(lines: [(from: (0, 0), to: (1, 0), mass: 0)])", "`mass` must be above 0"),
        ("(lines: [(from: (1, 1), to: (1, 1), mass: 1)])", "`to` must differ from `from`"),
        ("(lines: [(from: (0, 0), to: (1, 0), hinged: true)])", "give it a `mass` too"),
        ("(lines: [(from: (0, 0), to: (1, 0), arc: 360)])", "`arc` must be"),
        (
            r#"(balls: [(name: "b", pos: (0, 0))], links: [Hinge(a: "b", b: "c", at: (0, 0))])"#,
            r#"`b` names "c", but nothing is called that"#,
        ),
        ("(balls: [(pos: (1, 2))]\n", "1:24: the text ends too soon"),
        ("# Mine\n()", "comments start with `//`"),
        ("\n {\"balls\": []}", "2:2: this looks like JSON"),
        ("(\r// a\rdrag: 1)", "3:1: unknown field `drag`"),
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
    scene.set(["red.vel.y=5"]).unwrap();
    for (assignment, message) in [
        ("rde.vel=(1,0)", "nothing is named `rde`"),
        ("red.vell=(1,0)", "did you mean `vel`?"),
        ("red.mass=heavy", "expected a number"),
        ("red.mass=0,5", "decimals take a point"),
        ("red.vel=1,5", "two numbers in brackets"),
        ("red.vel.x=0,5", "decimals take a point"),
        ("red.vel.x=NaN", "`vel`"),
        ("red.x=1", "unknown field `x`"),
        ("red.mass.x=1", "a vector's `.x` or `.y`"),
        ("red.mass=-1", "`mass` must be above 0"),
    ] {
        let error = scene.set(["world.bounce=0.1", assignment]).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let world = World::new(&scene);
    assert_eq!((world.settings().bounce, world.balls().next().unwrap().vel), (0.9, [3.0, 5.0]));
    assert_eq!(
        (world.links().last().unwrap().length, world.player().unwrap().pos),
        (1.0, [12.0, 2.0])
    );
}

#[test]
fn a_name_that_is_set_holds_for_the_assignments_after_it() {
    let mut scene = Scene::parse(r#"(balls: [(name: "a", pos: (0, 0))])"#).unwrap();
    assert!(scene.set([r#"a.name="b""#, "a.mass=2"]).is_err());
    scene.set([r#"a.name="world""#, "world.mass=2", "world.bounce=0.1"]).unwrap();
    let world = World::new(&scene);
    assert_eq!((world.balls().next().unwrap().mass, world.settings().bounce), (2.0, 0.1));
}

/// If each target were searched for, this would take the better part of an hour.
#[test]
fn many_sliders_targets_and_assignments_are_no_burden() {
    const COUNT: usize = 50_000;
    let all = |entry: fn(usize) -> String| (0..COUNT).map(entry).collect::<Vec<_>>();
    let balls = all(|n| format!(r#"(name: "b{n}", pos: ({n}, 0))"#)).join(",");
    let targets = all(|n| format!(r#"(target: "b{n}.mass")"#));
    let slider = |drives: &String| format!(r#"(label: "m", min: 1, max: 9, drives: [{drives}]),"#);
    let sliders: String = [targets.join(",")].iter().chain(&targets).map(slider).collect();
    let mut scene = Scene::parse(&format!("(balls: [{balls}], sliders: [{sliders}])")).unwrap();
    scene.set_slider(0, 2.0).unwrap();
    assert!(scene.sliders().all(|slider| slider.value == 2.0));
    scene.set(all(|n| format!("b{n}.mass=3"))).unwrap();
    assert!(scene.sliders().all(|slider| slider.value == 3.0));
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
        let mut world = world(example);
        world.step();
        assert!(world.balls().len() > 0);
    }
}
