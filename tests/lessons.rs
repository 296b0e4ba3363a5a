//! Every number that a lesson states is right, to its last digit.
//!
//! Each test lists where the numbers in a lesson's steps come from, in the order of the text.

use std::f64::consts::TAU;

use carom::{Scene, World};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename = "Scene")]
struct File {
    lesson: Lesson,
    #[serde(default)]
    sweep: Sweep,
}

#[derive(Deserialize)]
struct Lesson {
    steps: Vec<Step>,
}

#[derive(Deserialize)]
struct Step {
    text: String,
    #[serde(default)]
    answer: String,
}

#[derive(Default, Deserialize)]
struct Sweep {
    time: f64,
    vary: Vec<Vary>,
    reading: String,
}

#[derive(Deserialize)]
struct Vary {
    name: String,
    from: f64,
    to: f64,
    count: u32,
}

struct Lab {
    scene: Scene,
    file: File,
    seconds: f64,
}

/// A run of a lesson, at its end.
struct Trial(World);

impl Trial {
    fn reads(&self, name: &str) -> f64 {
        let reading = self.0.readings().find(|reading| reading.name == name).unwrap();
        reading.value.unwrap_or_else(|| panic!("`{name}` is never taken"))
    }
}

impl Lab {
    fn open(name: &str, seconds: f64) -> Self {
        let path = format!("{}/scenes/{name}.ron", env!("CARGO_MANIFEST_DIR"));
        let file = ron::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
        Self { scene: Scene::built_in(name).unwrap(), file, seconds }
    }

    /// A number that the scene starts with.
    fn given(&self, path: &str) -> f64 {
        let world = World::new(&self.scene);
        let slider = self.scene.sliders().find(|slider| slider.name == path);
        slider.map_or_else(|| world.get(&world.target(path).unwrap()).unwrap(), |it| it.value)
    }

    /// A pupil has to be able to put the sliders there.
    fn run(&self, settings: &[(&str, f64)]) -> Trial {
        self.run_for(settings, self.seconds)
    }

    fn run_for(&self, settings: &[(&str, f64)], seconds: f64) -> Trial {
        let mut scene = self.scene.clone();
        for (name, value) in settings {
            let slider = self.scene.sliders().find(|slider| slider.name == *name).unwrap();
            assert!((slider.min..=slider.max).contains(value));
            scene.set([format!("{name}={value}")]).unwrap();
        }
        let mut world = World::new(&scene);
        while world.time() < seconds {
            world.step();
        }
        assert_eq!(world.fallbacks(), 0);
        Trial(world)
    }

    fn sweep(&self) -> Vec<[f64; 2]> {
        let Sweep { time, vary, reading } = &self.file.sweep;
        let Vary { name, from, to, count } = &vary[0];
        let values =
            (0..*count).map(|at| from + (to - from) * f64::from(at) / f64::from(count - 1));
        values.map(|x| [x, self.run_for(&[(name, x.min(*to))], *time).reads(reading)]).collect()
    }

    /// The power and the factor of the power law that fits the sweep.
    fn power_law(&self) -> [f64; 2] {
        let [power, log] =
            line_through(self.sweep().iter().map(|point| point.map(f64::ln)).collect());
        [power, log.exp()]
    }

    #[track_caller]
    fn states(&self, values: &[&[f64]]) {
        let steps = &self.file.lesson.steps;
        assert_eq!(steps.len(), values.len());
        for (step, values) in steps.iter().zip(values) {
            let text = format!("{} {}", step.text, step.answer);
            let words = text.split(|it: char| !it.is_ascii_digit() && !".-".contains(it));
            let stated: Vec<_> = words
                .map(|it| it.trim_end_matches('.'))
                .filter(|it| it.parse::<f64>().is_ok())
                .collect();
            let rounded = |(word, value): (&&str, &f64)| {
                // Whole numbers are meant exactly, unless they are said to be rough.
                let is_rough = text.contains("about") || text.contains(&format!("{word}%"));
                match word.split_once('.') {
                    Some((_, decimals)) => format!("{value:.*}", decimals.len()),
                    None if is_rough => format!("{value:.0}"),
                    None => format!("{}", (value * 1e4).round() / 1e4),
                }
            };
            assert_eq!(stated.len(), values.len(), "{text}");
            assert_eq!(
                stated,
                stated.iter().zip(*values).map(rounded).collect::<Vec<_>>(),
                "{text}"
            );
        }
    }
}

/// The slope and the intercept.
fn line_through(points: Vec<[f64; 2]>) -> [f64; 2] {
    let mean =
        |of: &dyn Fn(&[f64; 2]) -> f64| points.iter().map(of).sum::<f64>() / points.len() as f64;
    let [x, y] = [mean(&|it| it[0]), mean(&|it| it[1])];
    let slope = mean(&|it| (it[0] - x) * (it[1] - y)) / mean(&|it| (it[0] - x).powi(2));
    [slope, y - slope * x]
}

#[track_caller]
fn assert_same(a: f64, b: f64) {
    assert!((a - b).abs() < 1e-6, "{a} is not {b}");
}

#[test]
fn free_fall() {
    let lab = Lab::open("free-fall", 3.0);
    let [low, high, heavy] =
        [&[][..], &[("height", 20.0)], &[("mass", 10.0)]].map(|it| lab.run(it).reads("fall time"));
    assert_same(heavy, low);
    let (height, [power, factor]) = (lab.given("height"), lab.power_law());
    lab.states(&[
        &[height, 20.0, 10.0],
        &[20.0, low, height, high, 20.0],
        &[power, factor, 2.0, 2.0 / (factor * factor)],
    ]);
}

#[test]
fn range() {
    let lab = Lab::open("range", 3.0);
    let [flat, steep] = [30.0, 60.0].map(|aim| lab.run(&[("aim", aim)]));
    let in_air = [30.0, 60.0].map(|aim| lab.run(&[("aim", aim), ("air", 1.0)]).reads("range"));
    assert_same(flat.reads("range"), steep.reads("range"));
    let best = lab.sweep().into_iter().max_by(|a, b| a[1].total_cmp(&b[1])).unwrap();
    lab.states(&[
        &[lab.given("shot.vel.x").hypot(lab.given("shot.vel.y")), lab.given("aim"), 60.0],
        &[flat.reads("range"), steep.reads("flight time"), flat.reads("flight time")],
        &[2.0, best[0], best[1]],
        &[1.0, in_air[0], in_air[1]],
    ]);
}

#[test]
fn newton() {
    let lab = Lab::open("newton", 1.0);
    let [first, pulled, loaded] = [&[][..], &[("pull", 12.0)], &[("pull", 12.0), ("mass", 4.0)]]
        .map(|it| lab.run(it).reads("acceleration"));
    let [slope, intercept] = line_through(lab.sweep());
    assert_same(intercept, 0.0);
    lab.states(&[
        &[lab.given("pull"), lab.given("mass")],
        &[12.0, 4.0, first, pulled, loaded],
        &[lab.given("mass"), slope],
    ]);
}

#[test]
fn friction() {
    let lab = Lab::open("friction", 1.0);
    let [stuck, sliding, last, first] =
        [8.0, 10.0, 9.806, 9.814].map(|it| lab.run(&[("pull", it)]));
    assert_same(last.reads("acceleration"), 0.0);
    assert_same(first.reads("friction"), sliding.reads("friction"));
    let [mass, sticking, slipping, pull] =
        ["crate.mass", "world.static_friction", "world.friction", "pull"].map(|it| lab.given(it));
    lab.states(&[
        &[mass, sticking, slipping, pull, 10.0],
        &[
            pull,
            stuck.reads("friction"),
            10.0,
            sliding.reads("friction"),
            sliding.reads("acceleration"),
        ],
        &[last.reads("friction")],
    ]);
}

#[test]
fn energy() {
    let lab = Lab::open("energy", 3.0);
    let [low, high] = [lab.run(&[]), lab.run(&[("height", 4.0)])];
    let [slow, fast] = [&low, &high].map(|it| it.reads("speed at the gate"));
    assert_same(fast, 2.0 * slow);
    lab.states(&[
        &[lab.given("ball.mass"), lab.given("height")],
        &[slow, low.reads("kinetic energy there"), low.reads("height reached"), fast, 4.0],
        &[lab.power_law()[0]],
    ]);
}

#[test]
fn drop() {
    let lab = Lab::open("drop", 5.0);
    let [first, second] = ["first rebound", "second rebound"].map(|it| lab.run(&[]).reads(it));
    let [before, after] = [0.0, 1.5].map(|time| lab.run_for(&[], time).0.energy());
    lab.states(&[
        &[lab.given("height"), lab.given("bounce")],
        &[first, second, second / first],
        &[before.total() - after.total(), before.potential],
        &[0.5, lab.run(&[("bounce", 0.5)]).reads("second rebound")],
    ]);
}

#[test]
fn momentum() {
    let lab = Lab::open("momentum", 3.0);
    let [hard, soft] = [lab.run(&[]), lab.run(&[("bounce", 0.0)])];
    assert_same(hard.reads("momentum before"), hard.reads("momentum after"));
    lab.states(&[
        &["red.mass", "red.vel.x", "blue.mass", "blue.vel.x"].map(|it| lab.given(it)),
        &[hard.reads("momentum after"), hard.reads("impulse")],
        &[
            0.0,
            soft.reads("momentum after"),
            soft.reads("energy before"),
            soft.reads("energy after"),
        ],
    ]);
}

#[test]
fn circle() {
    let lab = Lab::open("circle", 1.0);
    let [slow, fast, tight] = [&[][..], &[("speed", 4.0)], &[("speed", 4.0), ("radius", 1.0)]]
        .map(|it| lab.run(it).reads("tension"));
    lab.states(&[
        &["puck.mass", "speed", "radius"].map(|it| lab.given(it)),
        &[4.0, 1.0, slow, fast, tight],
        &[lab.power_law()[0]],
        &[],
    ]);
}

#[test]
fn rolling() {
    let lab = Lab::open("rolling", 4.0);
    let trials = [0.4, 0.5, 1.0].map(|k| lab.run(&[("k", k)]));
    let times = trials.each_ref().map(|it| it.reads("time to the gate"));
    assert_same(lab.run(&[("mass", 10.0)]).reads("time to the gate"), times[1]);
    let [_, disc, hoop] = trials.map(|it| it.reads("energy in spin"));
    lab.states(&[&[0.4, 0.5, 1.0], &times, &[1.0, disc, hoop]]);
}

#[test]
fn pendulum() {
    let lab = Lab::open("pendulum", 8.0);
    let [short, long, heavy, wide] =
        [&[][..], &[("length", 4.0)], &[("mass", 5.0)], &[("swing", 90.0)]]
            .map(|it| lab.run(it).reads("period"));
    assert_same(heavy, short);
    let length = lab.given("length");
    let by_formula = TAU * (length / -lab.given("world.gravity.y")).sqrt();
    lab.states(&[
        &[length],
        &[short, length, long, 4.0],
        &[lab.power_law()[0], 2.0],
        &[length, by_formula, 90.0, wide, 100.0 * (wide / by_formula - 1.0)],
    ]);
}

#[test]
fn kepler() {
    let lab = Lab::open("kepler", 17.0);
    let trial = lab.run(&[]);
    let [axes, periods] = ["half-axis", "period"]
        .map(|what| ["inner", "middle", "outer"].map(|it| trial.reads(&format!("{it} {what}"))));
    for (axis, period) in axes.iter().zip(periods) {
        lab.states(&[&[], &[axes, periods].concat(), &[period * period / axis.powi(3)], &[]]);
    }
}

#[test]
fn gas_law() {
    let lab = Lab::open("gas-law", 30.0);
    let [wide, narrow] = [lab.run(&[]), lab.run(&[("width", 5.0)])];
    let (height, width) = (wide.0.settings().walls.unwrap().max[1], lab.given("width"));
    let excess = narrow.reads("pressure") * 5.0 * height / narrow.reads("energy") - 1.0;
    assert!((0.01..0.1).contains(&excess));
    lab.states(&[
        &[wide.0.balls().len() as f64, wide.reads("energy"), height, width],
        &[lab.seconds, 5.0, wide.reads("pressure"), narrow.reads("pressure")],
        &[lab.power_law()[0]],
    ]);
}

#[test]
fn cyclotron() {
    let lab = Lab::open("cyclotron", 4.0);
    let [slow, fast, strong] =
        [&[][..], &[("speed", 4.0)], &[("speed", 4.0), ("field", 2.0)]].map(|it| lab.run(it));
    assert_same(slow.reads("period"), fast.reads("period"));
    lab.states(&[
        &["ion.mass", "ion.charge", "speed", "field"].map(|it| lab.given(it)),
        &[
            4.0,
            2.0,
            slow.reads("radius"),
            fast.reads("radius"),
            fast.reads("period"),
            strong.reads("period"),
        ],
        &[lab.given("field"), line_through(lab.sweep())[0]],
    ]);
}
