//! Lines and shapes that have a mass.

use carom::{Command, World};
use glam::DVec2;

use crate::bench::*;

const G: f64 = 9.81;

fn among(laws: &str, lines: &str, parts: &str, balls: &str) -> World {
    parse(&format!("(world: ({laws}), lines: [{lines}], parts: [{parts}], balls: [{balls}])"))
}

fn block(centre: DVec2, size: (f64, f64), degrees: f64, line: &str) -> String {
    format!(
        "Box(center: {centre}, size: {size:?}, angle: {degrees}, filled: true, line: (mass: 1, {line})),"
    )
}

fn on_slope(size: (f64, f64), degrees: f64, friction: f64) -> World {
    let centre = DVec2::from_angle(degrees.to_radians()).perp() * (0.5 * size.1);
    let slope = format!("(center: (0, 0), length: 100, angle: {degrees})");
    among(&format!("friction: {friction}"), &slope, &block(centre, size, degrees, ""), "")
}

fn places(world: &World) -> Vec<DVec2> {
    world.bodies().map(|body| body.pos.into()).collect()
}

#[test]
fn the_mass_lies_evenly_along_a_line_or_over_an_area() {
    let lines = "(from: (0, 0), to: (3, 4), mass: 2, thickness: 0.3), (from: (9, 0), to: (11, 0), arc: 180, mass: 2)";
    let parts = "Hoop(center: (20, 0), radius: 2, gaps: 0, line: (mass: 2)), Hoop(center: (30, 0), radius: 2, gaps: 0, filled: true, line: (mass: 2)),
                 Box(center: (40, 0), size: (3, 4), filled: true, line: (mass: 2)), Box(center: (50, 0), size: (2, 2), line: (mass: 2)),
                 Path(points: [(60, 0), (60, 3), (63, 0)], closed: true, filled: true, line: (mass: 2))";
    let bowl = 2.0 / std::f64::consts::PI;
    let expected = [
        ((1.5, 2.0), 25.0 / 12.0),
        ((10.0, -bowl), 1.0 - bowl * bowl),
        ((20.0, 0.0), 4.0),
        ((30.0, 0.0), 2.0),
        ((40.0, 0.0), 25.0 / 12.0),
        ((50.0, 0.0), 4.0 / 3.0),
        ((61.0, 1.0), 1.0),
    ];
    for (body, (centre, inertia)) in among("", lines, parts, "").bodies().zip(expected) {
        assert_at(body.pos.into(), centre, 1e-11);
        assert_near(body.inertia, 2.0 * inertia, 1e-11);
    }
}

#[test]
fn a_ball_sets_a_free_rod_moving_and_turning() {
    let rod = "(from: (0, -1), to: (0, 1), mass: 2)";
    let mut world = among(
        "gravity: (0, 0), bounce: 0.8",
        rod,
        "",
        "(pos: (-1.1, 0.6), vel: (3, 0), radius: 0.1)",
    );
    assert_at(world.run_to(0.4).vel(0), (6.0 / 17.0, 0.0), 1e-9);
    assert_at(world.body(0).vel.into(), (22.5 / 17.0, 0.0), 1e-9);
    assert_near(world.body(0).spin, -136.498769, 1e-6);
    assert_near(world.body(0).pos[0], 22.5 / 17.0 * (0.4 - 1.0 / 3.0), 1e-9);
    assert_eq!(world.impacts(), 1);
}

#[test]
fn a_ladder_leaves_a_smooth_wall_at_two_thirds_of_its_height() {
    let top = DVec2::from_angle(70f64.to_radians()) * 2.0;
    let ladder = format!("(from: ({}, 0), to: (0, {}), mass: 1)", top.x, top.y);
    let as_lines = format!("{ladder}, (from: (0, 0), to: (9, 0)), (from: (0, 0), to: (0, 9))");
    for (laws, lines) in [("walls: (min: (0, 0), max: (9, 9))", &ladder), ("", &as_lines)] {
        let mut world = among(laws, lines, "", "");
        assert_near(world.run_to(0.58).line(0).to[0], 0.0, 1e-6);
        assert_near(world.run_to(0.7).body(0).vel[0], 1.34495258, 1e-4);
        let left_at = 0.5 * (4.0 - 1.25292349f64.powi(2)).sqrt();
        assert_near(world.body(0).pos[0], left_at + 1.34495258 * (0.7 - 0.597527806), 1e-4);
        assert_eq!(world.impacts(), 0);
    }
}

#[test]
fn a_block_stays_on_a_gentle_slope_and_slides_down_a_steep_one() {
    let mut gentle = on_slope((0.4, 0.2), 20.0, 0.5);
    let start = places(&gentle)[0];
    assert_at(places(gentle.run_to(10.0))[0], start, 1e-9);
    assert!(gentle.body(0).asleep);

    let mut steep = on_slope((0.4, 0.2), 35.0, 0.5);
    let start = places(&steep)[0];
    assert_near(
        places(steep.run_to(1.5))[0].distance(start),
        2.0 * (1.5f64 / 1.57678696).powi(2),
        1e-7,
    );
    assert_eq!(steep.impacts(), 0);
}

#[test]
fn a_tall_block_tips_or_slides_by_its_friction() {
    for (friction, critical, tips) in [(0.6, 26.5650512, true), (0.4, 21.8014095, false)] {
        let [below, above] = [-0.01, 0.01].map(|more| {
            let mut world = on_slope((0.3, 0.6), critical + more, friction);
            let start = places(&world)[0];
            (places(world.run_to(1.0))[0].distance(start), world.body(0).angle)
        });
        assert!(below.0 < 1e-9 && above.0 > 1e-4, "{below:?}, {above:?}");
        assert_eq!(above.1.abs() > 1e-6, tips);
    }
}

#[test]
fn a_block_slides_to_a_stop_over_the_joints_of_a_floor() {
    for thickness in [0.0, 0.1] {
        let level = -0.5 * thickness;
        let tile = |it: i32| {
            format!("(from: ({}, {level}), to: ({it}, {level}), thickness: {thickness}),", it - 1)
        };
        let slider = block(DVec2::new(0.0, 0.1), (0.4, 0.2), 0.0, "vel: (4, 0)");
        let mut world = among("friction: 0.2", &(0..9).map(tile).collect::<String>(), &slider, "");
        assert_at(places(world.run_to(3.0))[0], (16.0 / (0.4 * G), 0.1), 1e-5);
        assert!(world.impacts() == 0 && world.body(0).asleep);
    }
}

#[test]
fn a_block_rocks_as_housner_says() {
    let centre = DVec2::from_angle(7f64.to_radians()).rotate(DVec2::new(0.1, 0.4));
    let mut world =
        among("friction: 5, bounce: 0, rate: 1000", FLOOR, &block(centre, (0.2, 0.8), 7.0, ""), "");
    let lift = |world: &World| world.energy().total() - 0.4 * G;
    let before = lift(&world);
    assert_near(world.run_to_zero_of(|it| it.body(0).angle + 7.0), 0.311603989, 1e-4);
    assert_near((lift(world.run_to(0.4)) / before).sqrt(), 0.911764706, 1e-4);
    assert!(
        world.run_to(5.1).body(0).spin.abs() < 1e-6 && (world.body(0).angle + 7.0).abs() < 0.01
    );
}

#[test]
fn a_rod_that_hits_a_rough_floor_gains_no_energy() {
    for (degrees, friction) in
        (0..12).flat_map(|it| [0.1, 0.5, 2.0].map(|friction| (15 * it, friction)))
    {
        let rod = format!(
            "{FLOOR}, (center: (0, 0.6), length: 1, angle: {degrees}, mass: 1, vel: (0.6, -1))"
        );
        let mut world =
            among(&format!("gravity: (0, 0), bounce: 1, friction: {friction}"), &rod, "", "");
        let energy = world.energy().total();
        assert!(
            world.run_to(2.0).energy().total() <= energy * (1.0 + 1e-12) && world.impacts() > 0
        );
        assert!(world.body(0).pos[1] > 0.0);
    }
}

#[test]
fn a_rod_that_slides_on_its_tip_with_great_friction_neither_gains_nor_sinks() {
    for (degrees, friction) in
        [30.0, 60.0, 80.0].into_iter().flat_map(|it: f64| [4.0 / 3.0, 2.0, 10.0].map(|mu| (it, mu)))
    {
        for speed in [-3, 3] {
            let rod = format!(
                "(from: (0, 0), to: {}, mass: 1, vel: ({speed}, 0)), {FLOOR}",
                DVec2::from_angle(degrees.to_radians())
            );
            let mut world = among(&format!("bounce: 0.3, friction: {friction}"), &rod, "", "");
            while world.time() < 3.0 {
                let before = world.energy().total();
                world.step();
                assert!(
                    world.energy().total() < before + 1e-6
                        && world.line(0).from[1].min(world.line(0).to[1]) > -1e-4
                );
            }
            assert!(world.run_to(3.0).body(0).asleep, "{degrees}°, {friction}, {speed}");
        }
    }
}

#[test]
fn a_tower_and_a_pyramid_stand_and_sleep() {
    let at = |x: f64, row: u32| {
        block(DVec2::new(0.5 * x, 0.25 + 0.5 * f64::from(row)), (0.5, 0.5), 0.0, "")
    };
    let tower: String = (0..20).map(|row| at(0.0, row)).collect();
    let rows = (0..20)
        .flat_map(|row| (0..20 - row).map(move |it| (f64::from(it) + 0.5 * f64::from(row), row)));
    for parts in [tower, rows.map(|(x, row)| at(x, row)).collect()] {
        let mut world = among("friction: 0.5", FLOOR, &parts, "");
        let start = places(&world);
        places(world.run_to(60.0))
            .into_iter()
            .zip(start)
            .for_each(|(now, then)| assert_at(now, then, 1e-6));
        assert!(world.bodies().all(|body| body.asleep));
    }
}

#[test]
fn boxes_that_are_dropped_on_each_other_stand_and_sleep() {
    for (count, rows) in [(1, 10), (20, 20)] {
        let spots = (0..rows).flat_map(|row| (0..(count - row).max(1)).map(move |it| (it, row)));
        let at = |(it, row): (i32, i32)| {
            let x = 0.55 * (f64::from(it) + if count > 1 { 0.5 * f64::from(row) } else { 0.0 });
            block(DVec2::new(x, 0.26 + 0.51 * f64::from(row)), (0.5, 0.5), 0.0, "")
        };
        let mut world =
            among("friction: 0.5, bounce: 0.1", FLOOR, &spots.map(at).collect::<String>(), "");
        assert_near(
            world.run_to(10.0).bodies().last().unwrap().pos[1],
            0.5 * f64::from(rows) - 0.25,
            0.15,
        );
        assert!(world.bodies().all(|body| body.asleep && body.angle.abs() < 3.0));
    }
}

#[test]
fn boxes_that_lie_still_in_a_pile_notice_a_change_of_their_floor_at_once() {
    let at = |it: u32| DVec2::new(0.5 * f64::from(it % 6), 0.25 + 0.5 * f64::from(it / 6));
    let boxes: String = (0..18).map(|it| block(at(it), (0.5, 0.5), 0.0, "piled: true")).collect();
    let floor = r#"(name: "floor", center: (0, -0.1), length: 20, thickness: 0.2)"#;
    let mut world = among("friction: 0.5, sleep: false", floor, &boxes, "");
    let before = places(world.run_to(1.0));
    world.set(&world.target("floor.thickness").unwrap(), 0.0).unwrap();
    for (now, before) in places(world.run_to(1.1)).into_iter().zip(before) {
        assert_near(before.y - now.y, 0.5 * G * 0.01, 0.01);
    }
}

#[test]
fn a_large_heap_of_sticks_and_balls_is_the_same_with_any_number_of_threads() {
    let stick = |it: u32| {
        let (x, y) = (0.3 + 0.6 * f64::from(it % 60), 0.2 + 0.4 * f64::from(it / 60));
        format!(
            "(center: ({x}, {y}), length: 0.5, angle: {}, thickness: 0.1, mass: 1, piled: true),",
            it % 7
        )
    };
    let ball = |it: u32| {
        let (x, y) = (0.3 + 0.6 * f64::from(it % 60), 0.4 + 0.4 * f64::from(it / 60));
        format!("(pos: ({x}, {y}), radius: 0.1, piled: true),")
    };
    let (sticks, balls): (String, String) = (0..540).map(|it| (stick(it), ball(it))).unzip();
    let laws = "friction: 0.3, bounce: 0.1, walls: (min: (0, 0), max: (36, 9))";
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut world = among(laws, &sticks, "", &balls);
        let energy = world.energy().total();
        pool.install(|| assert!(world.run_to(0.6).energy().total() < energy));
        world.hash()
    });
    assert_eq!(one, three);
}

#[test]
fn fifty_dominoes_all_fall() {
    let domino = |it: u32| block(DVec2::new(0.5 * f64::from(it), 0.5), (0.15, 1.0), 0.0, "");
    let ball = "(pos: (-0.3, 0.9), vel: (2, 0), radius: 0.1)";
    let mut world =
        among("friction: 0.4, bounce: 0.1", FLOOR, &(0..50).map(domino).collect::<String>(), ball);
    assert!(world.run_to(20.0).bodies().all(|body| body.angle < -45.0 && body.pos[1] > 0.0));
}

#[test]
fn nothing_gets_through_a_blade_that_spins_at_a_thousand_radians_a_second() {
    let lines =
        format!("(center: (2, 2), length: 1, mass: 1, spin: 57295.78), {}", box_of_lines(4.0, 4.0));
    let balls: String = (0..12)
        .map(|it| {
            format!(
                "(pos: ({}, {}), radius: 0.1),",
                1.2 + 0.3 * f64::from(it / 2),
                2.7 + 0.4 * f64::from(it % 2)
            )
        })
        .collect();
    let mut world = among("bounce: 1", &lines, "", &balls);
    let energy = world.energy().total();
    while world.time() < 2.0 {
        world.step();
        let blade = world.line(0);
        assert!(
            world.all_inside((4.0, 4.0), 1e-3)
                && [blade.from, blade.to]
                    .as_flattened()
                    .iter()
                    .all(|it| (-1e-4..4.0001).contains(it))
        );
    }
    assert_near(world.run_to(2.0).energy().total() / energy, 1.0, 1e-6);
    assert!(world.impacts() > 100);
}

#[test]
fn thin_things_land_on_thin_things() {
    let floor = "(from: (-2, 0), to: (0, 0)), (from: (0, 0), to: (2, 0))";
    for stick in [
        "from: (-1, 1), to: (1, 1)",
        "from: (0, 1), to: (0, 2)",
        "from: (-0.5, 1), to: (0.5, 1), arc: 90",
    ] {
        for laws in ["bounce: 0", "bounce: 0.7, friction: 0.5", "gravity: (0, -1000)"] {
            let mut world = among(laws, &format!("({stick}, mass: 1), {floor}"), "", "");
            assert!(
                world.run_to(6.0).body(0).pos[1] > -1e-4 && world.body(0).asleep,
                "{stick}, {laws}"
            );
        }
    }
}

#[test]
fn hoops_and_discs_roll_as_balls_of_their_inertia_do() {
    let down = DVec2::from_angle(-20f64.to_radians());
    let (slope, centre) = ("(center: (0, 0), length: 100, angle: -20)", down.perp() * 0.1);
    let wheel = |filled| {
        format!("Hoop(center: {centre}, radius: 0.1, gaps: 0, filled: {filled}, line: (mass: 1))")
    };
    for (inertia, seconds, filled) in
        [(1.0, 1.89116872, Some(false)), (0.5, 1.63780016, Some(true)), (0.4, 1.58226528, None)]
    {
        let rolled = centre + down * 3.0 * (1.5f64 / seconds).powi(2);
        let ball = format!("(pos: {centre}, radius: 0.1, inertia: {inertia})");
        assert_at(among("friction: 1", slope, "", &ball).run_to(1.5).pos(0), rolled, 1e-7);
        if let Some(filled) = filled {
            assert_at(
                places(among("friction: 1", slope, &wheel(filled), "").run_to(1.5))[0],
                rolled,
                1e-6,
            );
        }
    }
}

#[test]
fn a_sliding_sphere_rolls_on_at_five_sevenths() {
    let mut world = among(
        "friction: 0.2",
        FLOOR,
        "",
        "(pos: (0, 0.1), vel: (5, 0), radius: 0.1, inertia: 0.4)",
    );
    assert_near(world.run_to(0.7).vel(0).x, 5.0 - 0.2 * G * 0.7, 1e-9);
    assert_near(world.run_to(0.75).vel(0).x, 25.0 / 7.0, 1e-9);
}

#[test]
fn a_ball_bounces_off_a_block_on_the_floor_as_off_the_floor() {
    let parts = block(DVec2::new(0.0, 0.25), (1.0, 0.5), 0.0, "");
    let mut world =
        among("gravity: (0, -10), bounce: 0.5", FLOOR, &parts, "(pos: (0.2, 5.6), radius: 0.1)");
    assert_at(world.run_to(1.5).pos(0), (0.2, 1.85), 1e-9);
    assert_at(places(&world)[0], (0.0, 0.25), 1e-9);
}

#[test]
fn a_box_rests_on_a_pile_and_a_pile_in_a_box() {
    let grid = "grids: [(ball: (pos: (0.6, 0.7), radius: 0.1, mass: 0.1), columns: 12, rows: 12, step: (0.23, 0.23), jitter: 0.01)]";
    let lid = block(DVec2::new(2.0, 4.0), (1.0, 0.4), 0.0, "");
    let tray = "Path(points: [(0.3, 3), (0.3, 0.2), (3.5, 0.2), (3.5, 3)], line: (mass: 2))";
    // Without rolling resistance, a ball that lies loose on the tray would never stop.
    let mut world = parse(&format!(
        "(world: (friction: 0.4, rolling: 0.01, bounce: 0.2, walls: (min: (0, 0), max: (4, 9))), {grid}, parts: [{lid} {tray}])"
    ));
    assert!(
        world.run_to(12.0).body(0).pos[1] > 1.5
            && world.balls().all(|ball| ball.pos[1] > 0.05 && ball.asleep)
    );
    assert!(world.bodies().all(|body| body.asleep) && world.line(5).from[1].abs() < 0.05);
}

#[test]
fn what_starts_inside_a_solid_is_moved_out() {
    let parts = format!(
        "Box(center: (0, 0), size: (4, 2), filled: true), {}",
        block(DVec2::new(1.0, 0.5), (0.4, 0.2), 0.0, "")
    );
    let mut world = among("", "", &parts, "(pos: (-1, 0.5), radius: 0.1)");
    assert_at(world.run_to(2.0).pos(0), (-1.0, 1.1), 1e-3);
    assert_at(places(&world)[0], (1.0, 1.1), 1e-3);
}

#[test]
fn lines_carry_push_and_stall_on_bodies() {
    let parts = block(DVec2::new(0.0, 0.1), (0.4, 0.2), 0.0, "");
    let mut belt = among("", "(from: (-9, 0), to: (9, 0), conveyor: 2)", &parts, "");
    assert_at(belt.run_to(1.0).body(0).vel.into(), (2.0, 0.0), 1e-9);
    assert_near(belt.energy().from_lines, 4.0, 1e-3);

    let mut press = among(
        "",
        &format!("(from: (-1, 1), to: (1, 1), pivot: (-1, 1), spin: -60), {FLOOR}"),
        &parts.replace("mass: 1,", "mass: 1, friction: 9,"),
        "",
    );
    assert!(press.run_to(3.0).line(0).stalled && press.body(0).pos[1] > 0.099);
}

#[test]
fn the_player_pushes_a_crate_to_the_wall_and_stands_on_it() {
    let parts = block(DVec2::new(2.0, 0.5), (1.0, 1.0), 0.0, "");
    let mut world = parse(&format!(
        "(world: (friction: 0.3, bounce: 0, walls: (min: (0, 0), max: (5, 9))), parts: [{parts}], player: (pos: (1, 0.5)))"
    ));
    let steer = |world: &mut World, direction, jet| {
        world.apply(Command::Steer { direction, walk: true, jet }).unwrap()
    };
    steer(&mut world, 1.0, false);
    assert_at(places(world.run_to(3.0))[0], (4.5, 0.5), 1e-3);
    steer(&mut world, 1.0, true);
    steer(world.run_to(3.5), 1.0, false);
    assert_near(world.run_to(6.0).player().unwrap().pos[1], 1.5, 0.02);
}

#[test]
fn the_hand_drags_and_throws_a_body_and_its_work_is_booked() {
    let mut world =
        among("friction: 0.5", FLOOR, &block(DVec2::new(0.0, 0.1), (0.4, 0.2), 0.0, ""), "");
    let line = world.run_to(1.0).body(0).line;
    world.apply(Command::HoldBody { line, by: [0.15, 0.1], at: [3.0, 2.0] }).unwrap();
    assert_at(places(world.run_to(6.0))[0], (3.0, 1.85), 0.03);
    world.apply(Command::ReleaseBody { line, vel: Some([5.0, 0.0]) }).unwrap();
    assert_near(world.run_to(6.5).body(0).vel[0], 5.0, 1e-9);
    assert_near(world.energy().unexplained, 0.0, 1e-3);
}

#[test]
fn a_line_without_thickness_does_not_slip_under_a_wall() {
    let stick = "(from: (1, 0), to: (1.5, 0), mass: 1, vel: (2, 0))";
    let room = "Path(points: [(0, 1), (0, 0), (3, 0), (3, 1)])";
    let mut world = parse(&format!("(world: (bounce: 0), lines: [{stick}], parts: [{room}])"));
    assert_at(places(world.run_to(3.0))[0], (2.75, 0.0), 1e-6);
}
