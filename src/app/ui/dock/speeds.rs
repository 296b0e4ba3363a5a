//! A histogram of the balls' speeds, with the curve of a gas in equilibrium over it.

use std::io;

use egui::Ui;
use egui_plot::Corner;
use glam::DVec2;

use super::chart;
use crate::app::ui::theme;
use crate::export::graph::{Axis, Curve, Graph, Style};
use crate::export::tables;
use crate::picture::{Palette, Picture};
use crate::rounding::round_step;

/// The bins reach to this many root-mean-square speeds at least. One ball in 8,000 of a gas is
/// faster.
const REACH: f64 = 3.0;
/// The curve goes by the masses of an even sample of this many balls.
const SAMPLED: usize = 200;
const CURVE_POINTS: u32 = 120;

struct Histogram {
    /// Of a bin, in m/s.
    width: f64,
    counts: Vec<f64>,
    /// The mean kinetic energy, which in two dimensions is kT.
    temperature: f64,
    masses: Vec<f64>,
    balls: f64,
}

impl Histogram {
    fn of(picture: &Picture) -> Option<Self> {
        let movable = || picture.balls.iter().filter(|ball| !ball.fixed);
        let (count, balls) = (movable().count(), movable().count() as f64);
        let temperature =
            movable().map(|it| 0.5 * it.mass * it.vel.length_squared()).sum::<f64>() / balls;
        let usual = (movable().map(|it| it.vel.length_squared()).sum::<f64>() / balls).sqrt();
        if !(usual.is_normal() && temperature.is_normal()) {
            return None;
        }
        let top = movable().map(|it| it.vel.length()).fold(REACH * usual, f64::max);
        let width = round_step(top / (1.5 * balls.sqrt()).clamp(12.0, 80.0));
        let mut counts = vec![0.0; (top / width) as usize + 1];
        movable().for_each(|ball| counts[(ball.vel.length() / width) as usize] += 1.0);
        let masses = movable().step_by(count.div_ceil(SAMPLED)).map(|ball| ball.mass).collect();
        Some(Self { width, counts, temperature, masses, balls })
    }

    /// The balls that Maxwell's law in two dimensions puts in a bin about `speed`. By it, a share
    /// of exp(-m v² / 2kT) is faster than v.
    fn expected(&self, speed: f64) -> f64 {
        let faster =
            |speed: f64, mass: f64| (-0.5 * mass * speed.max(0.0).powi(2) / self.temperature).exp();
        let shares = self
            .masses
            .iter()
            .map(|&it| faster(speed - self.width / 2.0, it) - faster(speed + self.width / 2.0, it));
        self.balls * shares.sum::<f64>() / self.masses.len() as f64
    }

    /// The middle of each, and its count.
    fn bins(&self) -> impl Iterator<Item = (f64, f64)> {
        (0..).zip(&self.counts).map(|(bin, &count)| ((f64::from(bin) + 0.5) * self.width, count))
    }
}

pub fn show(ui: &mut Ui, picture: &Picture) {
    match graph(picture, theme::ink().palette) {
        Some(graph) => chart::show(ui, "speeds", &graph, Some(Corner::RightTop)),
        None => _ = ui.weak("Nothing moves."),
    }
}

pub fn graph(picture: &Picture, palette: &Palette) -> Option<Graph> {
    let histogram = Histogram::of(picture)?;
    let top = histogram.width * histogram.counts.len() as f64;
    let speeds = (0..=CURVE_POINTS).map(|point| top * f64::from(point) / f64::from(CURVE_POINTS));
    let law = Curve {
        name: "Maxwell, at the same energy".to_owned(),
        color: palette.stalled_line,
        points: speeds.map(|speed| DVec2::new(speed, histogram.expected(speed))).collect(),
        ..Curve::default()
    };
    let bars = Curve {
        name: "counted".to_owned(),
        color: palette.tilting_line,
        style: Style::Bars { width: histogram.width },
        points: histogram.bins().map(DVec2::from).collect(),
        ..Curve::default()
    };
    let reaches = vec![0.0, 1.4 * law.top()?.y];
    let left = Axis { reaches, ..Axis::new("balls in a bin", "") };
    Some(Graph { x: Axis::new("speed", "m/s"), left, curves: vec![bars, law], ..Graph::default() })
}

pub fn table(picture: &Picture) -> io::Result<Vec<u8>> {
    let columns =
        ["speed from (m/s)", "speed to (m/s)", "balls", "balls by Maxwell"].map(String::from);
    let histogram = Histogram::of(picture);
    let rows = histogram.iter().flat_map(|it| {
        it.bins().map(|(speed, count)| {
            (None, vec![speed - it.width / 2.0, speed + it.width / 2.0, count, it.expected(speed)])
        })
    });
    tables::numbers(&columns, rows)
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::scene::Scene;
    use crate::world::World;

    #[test]
    fn a_gas_comes_to_lie_under_the_curve() {
        let grid = |y, mass| {
            format!(
                "(ball: (pos: (0.2, {y}), radius: 0.06, mass: {mass}),
                  columns: 50, rows: 25, step: (0.2, 0.4), speed: 3)"
            )
        };
        let scene = format!(
            "(world: (gravity: (0, 0), bounce: 1, walls: (min: (0, 0), max: (10.2, 10.2))),
              grids: [{}, {}])",
            grid(0.2, 1),
            grid(0.4, 9)
        );
        let mut world = World::new(&Scene::parse(&scene).unwrap());
        let misfit = |world: &World| {
            let it = Histogram::of(&Picture::of(world)).unwrap();
            it.bins().map(|(speed, count)| (count - it.expected(speed)).abs()).sum::<f64>()
                / it.balls
        };
        assert!(misfit(&world) > 1.0);
        (0..120).for_each(|_| world.step());
        assert!(misfit(&world) < 0.15, "{}", misfit(&world));
    }
}
