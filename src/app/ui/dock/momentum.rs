//! The momenta of the balls and bodies, tip to tail.

use std::io;

use egui::{Color32, Ui};
use egui_plot::{Corner, Line, PlotUi};
use glam::DVec2;

use super::chart::{chart, legend_beside};
use crate::app::sandbox::Sandbox;
use crate::app::ui::theme;
use crate::export::tables;
use crate::format;
use crate::picture::Picture;
use crate::world::Obstacle;

/// All the others share one arrow.
const MOST_ARROWS: usize = 8;
const DIGITS: usize = 4;
/// Of the view, in lengths of the longest arrow.
const MOST_REACH: f64 = 1e3;
/// In points.
const HEAD: f64 = 11.0;

fn momenta(picture: &Picture) -> impl Iterator<Item = (Obstacle, DVec2)> {
    let balls = picture.balls.iter().filter(|ball| !ball.fixed);
    let bodies = picture.bodies.iter().map(|it| (Obstacle::Line(it.line), it.vel * it.mass));
    balls.map(|it| (Obstacle::Ball(it.id), it.vel * it.mass)).chain(bodies)
}

pub fn show(ui: &mut Ui, sandbox: &Sandbox) {
    let (picture, look) = (sandbox.picture(), &sandbox.look);
    let own = momenta(picture)
        .take(MOST_ARROWS)
        .filter_map(|(it, momentum)| Some((sandbox.name_of(it), momentum, sandbox.color_of(it)?)));
    let others = momenta(picture).skip(MOST_ARROWS).map(|it| it.1).reduce(|a, b| a + b);
    let arrows: Vec<_> =
        own.chain(others.map(|sum| ("the others".to_owned(), sum, look.palette.muted))).collect();
    let total: DVec2 = arrows.iter().map(|arrow| arrow.1).sum();
    let scale = arrows.iter().map(|arrow| arrow.1.length()).fold(total.length(), f64::max);
    let named = |name: &str, it: DVec2| format!("{name}  {}", format::vector(it, scale, DIGITS));
    // A view that kept to the arrows would jump at every impact, and hide that the total does not.
    let typical = look.proportions.momentum;
    let reach = if scale > 0.0 { typical.min(MOST_REACH * scale) } else { typical };
    let axes = ["momentum x", "momentum y"].map(|name| (name.to_owned(), "kg m/s"));
    let mut curves = vec![(named("total", total), theme::ink().text)];
    curves.extend(arrows.iter().map(|it| (named(&it.0, it.1), theme::color(it.2))));
    let room = ui.available_rect_before_wrap();
    let plot = chart(ui, "momentum", axes, Some((Corner::RightTop, curves.len())))
        .data_aspect(1.0)
        .include_y(-0.6 * reach)
        .include_y(0.6 * reach);
    let shown = plot.include_x(-reach).include_x(reach).show(ui, |plot| {
        arrow(plot, &curves[0].0, [DVec2::ZERO, total], 5.0, curves[0].1);
        let mut tail = DVec2::ZERO;
        for ((_, momentum, _), (name, color)) in arrows.iter().zip(&curves[1..]) {
            arrow(plot, name, [tail, tail + *momentum], 2.5, *color);
            tail += *momentum;
        }
    });
    legend_beside(ui, room, shown.response.rect, &curves);
}

fn arrow(plot: &mut PlotUi, name: &str, [tail, tip]: [DVec2; 2], width: f32, color: Color32) {
    let back = (tail - tip).clamp_length_max(HEAD / plot.transform().dpos_dvalue_x());
    for end in [tail, tip + back + back.perp() * 0.45, tip + back - back.perp() * 0.45] {
        plot.line(
            Line::new(name, vec![end.to_array(), tip.to_array()])
                .color(color)
                .width(width)
                .allow_band(false),
        );
    }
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
