//! Groups, mirrors, scaling, lining up, repeats and the walls.

use super::*;
use crate::editor::tools::repeat::Pattern;
use crate::scene::Axis;
use crate::world::World;

/// Each ball meets one thing that a mirror has to get right, and nothing else. It has no gravity
/// and no random numbers, so that it can be mirrored both ways.
const COURSE: &str = r#"(
    world: (gravity: (0, 0), friction: 0.3),
    balls: [
        (pos: (0.3, 1), vel: (0, -2), spin: 200), (pos: (5, 1), vel: (0.2, -2)),
        (pos: (10.4, 1), vel: (0, -2)), (pos: (15, -1), vel: (0, 2), force: (0.5, 0)),
        (pos: (20.6, 1), vel: (0, -2)), (pos: (25.2, 1), vel: (0.3, -2)),
        (pos: (30, 0), vel: (1.5, 1.5)), (pos: (35.4, 1), vel: (0, -2)),
        (pos: (40.3, 1), vel: (0.2, -2)), (pos: (45.2, 1.5), vel: (0, -2)),
        (pos: (50.4, 1), vel: (0, -2)), (name: "bob", pos: (55, 1), vel: (1, 0)),
    ],
    grids: [(ball: (pos: (35, 0), fixed: true), columns: 2, rows: 2, step: (1.2, -1), stagger: 0.5)],
    lines: [
        (from: (-1, 0), to: (1, 0.2), arc: 70, one_way: true),
        (from: (4, 0), to: (7, 0), conveyor: 2),
        (center: (10, 0), length: 2, angle: 10, arc: -40, spin: 20, pivot: (9.5, 0)),
        (center: (15, 0), length: 3, angle: 5, one_way: true, shake: (amplitude: (0.1, 0.05), frequency: 1)),
        (from: (19, 0), to: (21, 0), mass: 2, hinged: true, limits: (-5, 40), motor: (speed: 20, most: 1)),
        (from: (49, 0), to: (51, 0.5), mass: 1, rail: (1, 1), limits: (-0.1, 2)),
        (name: "arm", from: (60, 0), to: (61, 0), mass: 1), (name: "hand", from: (61, 0), to: (62, 1), mass: 1),
    ],
    links: [
        Spring(a: Ball("bob"), b: Point(54, 0), length: 1, stiffness: 5),
        Hinge(a: "arm", b: "hand", at: (61, 0), limits: (-10, 30), motor: (speed: 50, most: 2)),
    ],
    parts: [
        Portal(entry: (from: (24, 0), to: (26.5, 0)), exit: (from: (25, -5), to: (26, -4))),
        Hoop(center: (30, 0), radius: 1, gaps: 1, gap: 60, angle: 40, line: (spin: 10)),
        Path(points: [(39, 0.4), (40, 0), (42, 0.2)], smooth: true, line: (one_way: true)),
        Box(center: (45, 0), size: (2, 0.5), angle: 20),
        Emitter(limit: 1, ball: (pos: (70, 0), vel: (1, 2), spin: 30)),
        Polygon(center: (71, 2), radius: 0.8, sides: 3, angle: 15),
        Counter(from: (14, -0.7), to: (16, -0.7)),
    ],
)"#;

impl Bench {
    fn arrange(&mut self, arrangement: Arrangement) -> &mut Self {
        self.editor.arrange(arrangement, POINT);
        assert_eq!(self.editor.take_complaint(), None);
        self
    }

    fn all_of(scene: &str) -> Self {
        let mut bench = Self::new(scene);
        bench.with(Tool::Select).editor.select_all();
        bench
    }

    fn after_ticks(&self, ticks: usize) -> World {
        let mut world = World::new(self.editor.document().scene());
        (0..ticks).for_each(|_| world.step());
        world
    }

    fn places(&self) -> Vec<[f64; 2]> {
        self.editor.file().balls.iter().map(|ball| ball.pos.unwrap().0.into()).collect()
    }
}

#[test]
fn mirroring_twice_changes_nothing() {
    for &axis in Axis::ALL {
        let mut bench = Bench::all_of(COURSE);
        bench.arrange(Arrangement::Mirror(axis)).arrange(Arrangement::Mirror(axis)).has(COURSE);
        assert_eq!(bench.editor.document().depth(), 2);
    }
}

#[test]
fn a_mirrored_scene_runs_as_the_mirror_image() {
    let motions = |world: &World| {
        let balls = world.balls().map(|it| (it.pos, it.vel, it.spin));
        balls.chain(world.bodies().map(|it| (it.pos, it.vel, it.spin))).collect::<Vec<_>>()
    };
    let original = Bench::new(COURSE).after_ticks(75);
    for (axis, flip) in [(Axis::X, dvec2(-1.0, 1.0)), (Axis::Y, dvec2(1.0, -1.0))] {
        let mut bench = Bench::all_of(COURSE);
        let start = DVec2::from(bench.places()[0]);
        let offset =
            DVec2::from(bench.arrange(Arrangement::Mirror(axis)).places()[0]) - start * flip;
        let image = bench.after_ticks(75);
        assert_eq!(motions(&original).len(), motions(&image).len());
        for (nth, (was, is)) in motions(&original).into_iter().zip(motions(&image)).enumerate() {
            let errors = [
                (DVec2::from(was.0) * flip + offset).distance(is.0.into()),
                (DVec2::from(was.1) * flip).distance(is.1.into()),
                (was.2 + is.2).to_radians().abs(),
            ];
            assert!(errors.iter().all(|error| *error < 1e-6), "{axis:?}, {nth}: {errors:?}");
        }
        assert_eq!([&original, &image].map(|world| world.parts()[6].count), [-1, -1]);
    }
}

#[test]
fn a_mirrored_copy_lies_across_the_middle_of_the_walls() {
    let walls = "world: (walls: (min: (0, 0), max: (9, 9)))";
    Bench::all_of(&format!("({walls}, lines: [(from: (0, 5), to: (3.5, 4))])"))
        .arrange(Arrangement::MirrorCopy(Axis::X))
        .has(&format!(
            "({walls}, lines: [(from: (0, 5), to: (3.5, 4)), (from: (5.5, 4), to: (9, 5))])"
        ));
}

#[test]
fn a_click_takes_a_group_a_double_click_a_member_and_a_copy_is_a_group_of_its_own() {
    let mut bench = Bench::all_of("(balls: [(pos: (0, 0))], lines: [(from: (2, 0), to: (6, 0))])");
    bench.arrange(Arrangement::Group).click((9.0, 9.0)).click((3.0, 0.0));
    assert_eq!(bench.selected(), [Item::Ball(0), Item::Line(0)]);
    bench.editor.duplicate(POINT);
    let groups =
        |file: &SceneFile| Item::all(file).map(|it| groups::group_of(file, it)).collect::<Vec<_>>();
    assert_eq!(groups(bench.editor.file()), [1, 2, 1, 2].map(Some));
    bench.arrange(Arrangement::Ungroup).act((3.0, 0.0), Editor::double_click);
    assert_eq!(groups(bench.editor.file()), [Some(1), None, Some(1), None]);
    assert_eq!(bench.selected(), [Item::Line(0)]);
}

#[test]
fn a_group_spins_about_one_pivot_with_its_pegs() {
    let mut bench = Bench::all_of(
        "(grids: [(ball: (pos: (5, 3), fixed: true), rows: 2, step: (1, 4))],
          lines: [(from: (3, 5), to: (4, 5)), (from: (6, 5), to: (7, 5))])",
    );
    bench.arrange(Arrangement::Group).editor.set_turning(Turning { spin: 90.0, tilt: false });
    assert_eq!(bench.selected(), [Item::Line(0), Item::Line(1), Item::Part(0), Item::Part(1)]);
    let ends: Vec<_> = bench.after_ticks(60).lines().map(|line| DVec2::from(line.from)).collect();
    for (line, end) in [(0, dvec2(5.0, 3.0)), (2, dvec2(7.0, 5.25)), (4, dvec2(3.0, 5.25))] {
        assert!(ends[line].distance(end) < 1e-9, "{line}: {}", ends[line]);
    }
    bench.editor.undo();
    assert_eq!(bench.editor.file().balls.len(), 2);
}

#[test]
fn a_corner_scales_a_side_stretches_and_a_patch_of_pegs_gets_more() {
    let path = |points: &str| format!("(parts: [Path(points: [{points}])])");
    let mut bench = Bench::all_of(&path("(0, 0), (4, 0), (4, 2)"));
    bench.drag(&[(-0.24, 2.24), (-4.24, 4.24)]).has(&path("(-4, 0), (4, 0), (4, 4)"));
    bench.drag(&[(4.24, 2.0), (0.24, 3.0)]).has(&path("(-4, 0), (0, 0), (0, 4)"));

    let grid = |rest: &str| format!("(grids: [(step: (1, 1), {rest})])");
    Bench::all_of(&grid("ball: (pos: (0, 0)), columns: 2, rows: 2, stagger: 0.5"))
        .drag(&[(2.0, -0.5), (4.1, -1.4)])
        .has(&grid("ball: (pos: (0.5, -1)), columns: 4, rows: 3, stagger: -0.5"));
}

#[test]
fn things_are_lined_up_and_evenly_spaced() {
    let mut bench =
        Bench::all_of("(balls: [(pos: (0, 1)), (pos: (1, 3), radius: 0.5), (pos: (6, 2))])");
    bench.arrange(Arrangement::Align(Axis::Y, 0.0)).arrange(Arrangement::Distribute(Axis::X));
    assert_eq!(bench.places(), [[0.0, 1.0], [3.0, 1.25], [6.0, 1.0]]);
}

#[test]
fn a_repeat_follows_its_count_and_the_pointer_and_is_one_step() {
    let mut bench = Bench::all_of("(balls: [(pos: (2, 0))])");
    bench.arrange(Arrangement::Repeat(Pattern::Row)).click((3.0, 1.0));
    assert_eq!(bench.places(), [[2.0, 0.0], [3.0, 1.0], [4.0, 2.0]]);
    let Gesture::Repeat(repeat) = bench.editor.gesture() else { panic!("it lasts") };
    let mut repeat = repeat.clone().in_pattern(Pattern::Circle);
    for count in [1_000_000, 4] {
        repeat.count = count;
        bench.editor.set_repeat(repeat.clone());
    }
    bench.click((0.0, 0.0)).editor.finish();
    assert_eq!(bench.places(), [[2.0, 0.0], [0.0, 2.0], [-2.0, 0.0], [0.0, -2.0]]);
    bench.editor.undo();
    bench.has("(balls: [(pos: (2, 0))])");
}

#[test]
fn walls_are_dragged_by_a_side_or_a_corner_and_the_finish_goes_along() {
    let scene = |floor: i32, right: i32, top: i32| {
        let height = floor + 1;
        format!(
            "(world: (walls: (min: (0, {floor}), max: ({right}, {top}))),
              parts: [Finish(from: (0, {height}), to: ({right}, {height}))])"
        )
    };
    let mut bench = Bench::new(&scene(0, 9, 9));
    bench.with(Tool::Select).drag(&[(4.0, 0.05), (5.0, -3.0)]).has(&scene(-3, 9, 9));
    bench.drag(&[(9.0, 8.9), (12.0, 7.0)]).has(&scene(-3, 12, 7));
}
