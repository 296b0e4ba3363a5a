//! The momenta of the balls and bodies, tip to tail.

use std::io;

use egui::Ui;
use egui_plot::Corner;
use glam::DVec2;

use super::chart;
use crate::app::sandbox::Sandbox;
use crate::app::ui::theme;
use crate::export::graph::{Axis, Curve, Graph, Style};
use crate::export::tables;
use crate::format;
use crate::picture::{Palette, Picture};
use crate::world::Obstacle;

/// All the others share one arrow.
const MOST_ARROWS: usize = 8;
const DIGITS: usize = 4;
/// Of the view, in lengths of the longest arrow.
const MOST_REACH: f64 = 1e3;

fn momenta(picture: &Picture) -> impl Iterator<Item = (Obstacle, DVec2)> {
    let balls = picture.balls.iter().filter(|ball| !ball.fixed);
    let bodies = picture.bodies.iter().map(|it| (Obstacle::Line(it.line), it.vel * it.mass));
    balls.map(|it| (Obstacle::Ball(it.id), it.vel * it.mass)).chain(bodies)
}

pub fn show(ui: &mut Ui, sandbox: &Sandbox) {
    chart::show(ui, "momentum", &graph(sandbox, theme::ink().palette), Some(Corner::RightTop));
}

pub fn graph(sandbox: &Sandbox, palette: &Palette) -> Graph {
    let picture = sandbox.picture();
    let own = momenta(picture).take(MOST_ARROWS).filter_map(|(it, momentum)| {
        Some((sandbox.name_of(it), momentum, palette.legible(sandbox.color_of(it)?)))
    });
    let others = momenta(picture).skip(MOST_ARROWS).map(|it| it.1).reduce(|a, b| a + b);
    let arrows: Vec<_> =
        own.chain(others.map(|sum| ("the others".to_owned(), sum, palette.muted))).collect();
    let total: DVec2 = arrows.iter().map(|arrow| arrow.1).sum();
    let scale = arrows.iter().map(|arrow| arrow.1.length()).fold(total.length(), f64::max);
    let arrow = |name: &str, tail: DVec2, momentum, width, color| Curve {
        name: format!("{name}  {}", format::vector(momentum, scale, DIGITS)),
        color,
        style: Style::Arrow { width },
        points: vec![tail, tail + momentum],
        ..Curve::default()
    };
    let (mut curves, mut tail) =
        (vec![arrow("total", DVec2::ZERO, total, 5.0, palette.line)], DVec2::ZERO);
    for (name, momentum, color) in arrows {
        curves.push(arrow(&name, tail, momentum, 2.5, color));
        tail += momentum;
    }
    // A view that kept to the arrows would jump at every impact, and hide that the total does not.
    let typical = sandbox.look.proportions.momentum;
    let reach = if scale > 0.0 { typical.min(MOST_REACH * scale) } else { typical };
    let [x, left] = [("momentum x", reach), ("momentum y", 0.6 * reach)]
        .map(|(name, reach)| Axis { reaches: vec![-reach, reach], ..Axis::new(name, "kg m/s") });
    Graph { x, left, is_to_scale: true, curves, ..Graph::default() }
}

pub fn table(sandbox: &Sandbox) -> io::Result<Vec<u8>> {
    let picture = sandbox.picture();
    let named: Vec<_> =
        momenta(picture).map(|(it, momentum)| (sandbox.name_of(it), momentum)).collect();
    let columns =
        ["time (s)", "ball", "momentum x (kg m/s)", "momentum y (kg m/s)"].map(String::from);
    tables::numbers(
        &columns,
        named.iter().map(|(name, it)| (Some(name.as_str()), vec![picture.time, it.x, it.y])),
    )
}
