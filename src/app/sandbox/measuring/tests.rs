use crate::app::sandbox::Sandbox;
use crate::app::sandbox::tests::{sandbox, step};
use crate::scene::Variable;

/// A ball of 2 kg, let go with its rod of 1 m at 60° to the right.
const PENDULUM: &str = r#"(
    world: (gravity: (0, -10)),
    balls: [(name: "bob", pos: (0.8660254037844386, -0.5), radius: 0.05, mass: 2)],
    links: [Rod(name: "rod", a: Point(0, 0), b: Ball("bob"))],
    view: (panel: Plot, plot: (balls: ["bob", "rod"])),
)"#;

const FALL: &str = r#"(
    balls: [(name: "a", pos: (0, 3), mass: 2)],
    sliders: [(label: "Pull of gravity", unit: "m/s²", min: 0, max: 20,
        drives: [(target: "world.gravity.y", scale: -1)])],
    readings: [(name: "fall", unit: "m", formula: "3 - a.pos.y")],
    sweep: (time: 1),
    view: (panel: Plot),
)"#;

fn finish_sweep(sandbox: &mut Sandbox) {
    while sandbox.lab.sweeping.as_ref().unwrap().is_running() {
        std::thread::yield_now();
        sandbox.follow_sweep();
    }
}

#[test]
fn a_pendulum_has_the_tension_and_the_acceleration_of_its_angle() {
    let mut sandbox = sandbox(PENDULUM);
    step(&mut sandbox, 70);
    let [bob, rod] = &sandbox.snapshot().series[..] else { panic!("two subjects") };
    assert_eq!([bob.samples.len(), rod.samples.len()], [71; 2]);
    assert!((bob.samples[0].value(Variable::Angle, 0.0).unwrap() - 60.0).abs() < 1e-9);
    for (bob, rod) in bob.samples.iter().zip(&rod.samples) {
        let value = |variable| bob.value(variable, 0.0).unwrap();
        let (sin, cos) = value(Variable::Angle).to_radians().sin_cos();
        let tension = 20.0 * (3.0 * cos - 1.0);
        let across = -tension * sin / 2.0;
        assert!((value(Variable::Tension) - tension).abs() < 1e-2, "{tension}: {bob:?}");
        assert!((value(Variable::AccelerationX) - across).abs() < 1e-2, "{across}: {bob:?}");
        for variable in [Variable::Tension, Variable::Angle] {
            assert_eq!(rod.value(variable, 0.0), Some(value(variable)));
        }
    }
}

#[test]
fn the_zero_of_energy_moves_the_plot_and_the_account_alike() {
    let mut sandbox = sandbox(FALL);
    sandbox.look.view.plot.zero = 3.0;
    step(&mut sandbox, 30);
    let (readings, samples) = (sandbox.snapshot().readings, &sandbox.snapshot().series[0].samples);
    assert_eq!((readings.account.opening, readings.remainders.unexplained), (0.0, 0.0));
    let plotted = samples[30].value(Variable::PotentialEnergy, 3.0).unwrap();
    for energy in [plotted, readings.account.now.potential()] {
        assert!((energy + 9.81 * 9.81 / 4.0).abs() < 1e-9, "{energy}");
    }
}

#[test]
fn an_energy_that_rounding_leaves_is_zero() {
    let sandbox = sandbox("(balls: [(pos: (0, 0.1)), (pos: (1, 0.2)), (pos: (2, -0.3))])");
    assert_eq!(sandbox.snapshot().readings.account.now.potential(), 0.0);
}

#[test]
fn earlier_runs_stay_once_each_and_say_where_their_sliders_stood() {
    let mut sandbox = sandbox(FALL);
    for pull in [9.81, 9.81, 5.0] {
        step(&mut sandbox, 20);
        sandbox.set_sliders(&[(0, pull)]).unwrap();
    }
    // This one is given up by an edit at its start, and not by a restart.
    step(&mut sandbox, 20);
    sandbox.go_to_start();
    step(&mut sandbox, 0);
    sandbox.editor.revise("", |file| file.balls[0].mass = 1.0).unwrap();
    step(&mut sandbox, 0);
    let labels: Vec<_> = sandbox.lab.earlier.iter().map(|it| it.label(sandbox.scene())).collect();
    assert_eq!(labels, ["Pull of gravity = 9.81 m/s²", ""]);
}

#[test]
fn a_sweep_names_its_slider_and_knows_when_the_scene_has_changed() {
    let mut sandbox = sandbox(FALL);
    sandbox.start_sweep();
    finish_sweep(&mut sandbox);
    let sweep = &sandbox.lab.sweeping.as_ref().unwrap().sweep;
    assert_eq!((&*sweep.varied[0].name, sweep.rows().count()), ("pull_of_gravity", 11));
    assert!(sweep.rows().all(|it| (it.readings[0].unwrap() - it.values[0] / 2.0).abs() < 1e-9));

    let is_current = |sandbox: &mut Sandbox| {
        sandbox.follow_sweep();
        sandbox.lab.sweeping.as_ref().unwrap().is_current()
    };
    sandbox.set_sliders(&[(0, 3.0)]).unwrap();
    assert!(is_current(&mut sandbox));
    sandbox.undo();
    sandbox.undo();
    assert!(!is_current(&mut sandbox) && sandbox.editor.file().sweep.vary.is_empty());
}
