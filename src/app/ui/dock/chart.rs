//! Draws a graph in the window.

use egui::{
    Align, Align2, AsIdSalt, Color32, FontId, Label, Layout, Rect, RichText, ScrollArea, Sense,
    TextStyle, Ui, UiBuilder, Vec2, epaint, pos2, vec2,
};
use egui_plot::{
    Bar, BarChart, Corner, GridInput, GridMark, HoverPosition, Legend, Line, Plot, PlotTransform,
    PlotUi, Points, uniform_grid_spacer,
};
use glam::DVec2;

use crate::app::ui::theme;
use crate::export::graph::{Axis, Curve, Graph, Span, Style, barbs};
use crate::format;
use crate::rounding::round_step;

/// The pointer reads a value to this share of its axis.
const HOVER_STEP: f64 = 1e-4;
/// Of its numbers and its name together, in points.
const X_AXIS_HEIGHT: f32 = 36.0;
const AXIS_NAME_WIDTH: f32 = 22.0;
const TICK_LENGTH: f32 = 4.0;
const LEGEND_ROW: f32 = 21.0;
/// Of the width, for a legend that is beside its chart.
const LEGEND_SHARE: f32 = 0.38;
/// The library's finest step, in points.
const FINEST_STEP: f32 = 8.0;
/// The least distance between the numbers on each axis, in such steps.
const NUMBER_SPACING: [f64; 2] = [9.0, 3.5];
const FAINTNESS: f32 = 0.35;
/// In points.
const ARROW_HEAD: f64 = 11.0;

/// Steps of 1, 2 or 5. Those of 1 and 10 alone can leave an axis with two numbers on it.
fn round_marks(spacing: f64) -> impl Fn(GridInput) -> Vec<GridMark> {
    uniform_grid_spacer(move |input| [round_step(spacing * input.base_step_size); 3])
}

/// Fills what is left of `ui`. If there is a `corner` for a legend, that goes there, or without
/// room there, beside the graph.
pub fn show(ui: &mut Ui, id: impl AsIdSalt, graph: &Graph, corner: Option<Corner>) {
    let (room, [x, left, right], named) =
        (ui.available_rect_before_wrap(), graph.spans(), graph.legend());
    let height = room.height() - X_AXIS_HEIGHT;
    let corner = corner.filter(|_| named.len() > 1);
    let is_beside = corner.is_some() && (named.len() as f32 + 0.5) * LEGEND_ROW > height;
    let width = room.width() * if is_beside { 1.0 - LEGEND_SHARE } else { 1.0 };
    let right_width = graph.right.as_ref().map_or(0.0, |_| width_of_axis(ui, right, height));

    // The library knows only the left axis, so what is on the right one is carried over to that.
    let reading = |hover: &HoverPosition| {
        let (name, at) = match hover {
            HoverPosition::NearDataPoint { plot_name, position, .. } => (*plot_name, position),
            HoverPosition::Elsewhere { position } => ("", position),
        };
        let line = |axis: &Axis, span: Span, value| {
            let step = round_step(HOVER_STEP * span.length());
            format!("\n{} {}", format::tick(value, step), axis.unit)
        };
        let side = named.iter().find(|it| it.name == name).map(|it| it.is_on_right);
        let mut text = name.to_owned() + &line(&graph.x, x, at.x);
        text.extend((side != Some(true)).then(|| line(&graph.left, left, at.y)));
        let other = graph.right.as_ref().filter(|_| side != Some(false));
        text.extend(other.map(|axis| line(axis, right, left.carry_to(right, at.y))));
        Some(text.trim().to_owned())
    };
    let mut plot = Plot::new(id)
        .width(width - right_width)
        .x_grid_spacer(round_marks(NUMBER_SPACING[0]))
        .y_grid_spacer(round_marks(NUMBER_SPACING[1]))
        .grid_spacing(FINEST_STEP..=60.0)
        .x_axis_label(graph.x.label())
        .y_axis_label(upright_name(ui, &graph.left, height))
        .y_axis_min_width(44.0)
        .x_axis_formatter(|mark, _| format::tick(mark.value, mark.step_size))
        .y_axis_formatter(|mark, _| format::tick(mark.value, mark.step_size))
        .grid_color(theme::ink().border)
        .set_margin_fraction(Vec2::ZERO)
        .label_formatter(reading);
    plot = plot.include_x(x.min).include_x(x.max).include_y(left.min).include_y(left.max);
    if graph.is_to_scale {
        plot = plot.data_aspect(1.0);
    }
    if let Some(corner) = corner.filter(|_| !is_beside) {
        let legend = Legend::default().position(corner).text_style(TextStyle::Small);
        plot = plot.legend(legend.follow_insertion_order(true));
    }
    let carried = |curve: &Curve, at: DVec2| match curve.is_on_right {
        true => at.with_y(right.carry_to(left, at.y)),
        false => at,
    };
    let shown = plot.show(ui, |plot| {
        graph.curves.iter().for_each(|curve| draw(plot, curve, |at| carried(curve, at)));
    });
    let tops = graph.curves.iter().filter(|it| it.style == Style::Faint && !it.name.is_empty());
    label_tops(ui, &shown.transform, tops.filter_map(|it| Some((it, carried(it, it.top()?)))));
    if let Some(axis) = &graph.right {
        let bounds = shown.transform.bounds();
        let [min, max] = [bounds.min()[1], bounds.max()[1]].map(|it| left.carry_to(right, it));
        right_axis(ui, *shown.transform.frame(), right_width, axis, Span { min, max });
    }
    if is_beside {
        legend_beside(ui, room.with_min_x(room.left() + width + FINEST_STEP), &named);
    }
}

fn draw(plot: &mut PlotUi, curve: &Curve, carried: impl Fn(DVec2) -> DVec2) {
    let color = theme::color(curve.color);
    let line = |name: &str, points: &[DVec2], width: f32, color: Color32| {
        let points: Vec<_> = points.iter().map(|&at| carried(at).to_array()).collect();
        Line::new(name, points).color(color).width(width).allow_band(false)
    };
    match curve.style {
        Style::Line => {
            curve.stretches().for_each(|it| plot.line(line(&curve.name, it, 2.0, color)))
        }
        Style::Faint => {
            let color = color.gamma_multiply(FAINTNESS);
            curve.stretches().for_each(|it| plot.line(line("", it, 1.5, color)));
        }
        Style::Dots => {
            let dots: Vec<_> = curve.finite_points().map(|at| carried(at).to_array()).collect();
            plot.points(Points::new(&curve.name, dots).color(color).radius(3.5));
        }
        Style::Bars { width } => {
            let bar =
                |at: DVec2| Bar::new(at.x, at.y).width(width).fill(color.gamma_multiply(0.55));
            let bars = curve.finite_points().map(bar).collect();
            plot.bar_chart(BarChart::new(&curve.name, bars).color(color));
        }
        Style::Arrow { width } => {
            let &[tail, tip] = &curve.points[..] else { return };
            let [left, right] = barbs([tail, tip], ARROW_HEAD / plot.transform().dpos_dvalue_x());
            for end in [tail, left, right] {
                plot.line(line(&curve.name, &[end, tip], width as f32, color));
            }
        }
    }
}

/// Writes each curve's name at a place on it, unless another is there.
fn label_tops<'a>(ui: &Ui, view: &PlotTransform, tops: impl Iterator<Item = (&'a Curve, DVec2)>) {
    let (frame, color, mut taken) = (*view.frame(), theme::ink().muted, Vec::<Rect>::new());
    let painter = ui.painter_at(frame);
    for (curve, top) in tops {
        let at = view.position_from_point(&top.to_array().into());
        let text =
            painter.layout_no_wrap(curve.name.clone(), TextStyle::Small.resolve(ui.style()), color);
        let corner = Align2::CENTER_BOTTOM.anchor_size(at, text.size()).min;
        let corner = corner.min(frame.max - text.size()).max(frame.min);
        let room = Rect::from_min_size(corner, text.size());
        if frame.contains(at) && !taken.iter().any(|other| other.intersects(room)) {
            painter.galley(corner, text, color);
            taken.push(room);
        }
    }
}

/// In a low panel there is room for the unit alone.
fn upright_name(ui: &Ui, axis: &Axis, height: f32) -> String {
    if width_of(ui, axis.label()) <= height { axis.label() } else { axis.unit.clone() }
}

fn width_of(ui: &Ui, text: String) -> f32 {
    ui.painter().layout_no_wrap(text, TextStyle::Body.resolve(ui.style()), Color32::WHITE).size().x
}

/// The values that are marked on an upright axis of this `height`, as they are written.
fn numbers(span: Span, height: f32) -> impl Iterator<Item = (f64, String)> {
    let (values, step) = span.ticks(NUMBER_SPACING[1] * f64::from(FINEST_STEP / height.max(1.0)));
    values.map(move |value| (value, format::tick(value, step)))
}

fn width_of_axis(ui: &Ui, span: Span, height: f32) -> f32 {
    let widest = numbers(span, height).map(|it| width_of(ui, it.1)).fold(30.0, f32::max);
    2.0 * TICK_LENGTH + widest + AXIS_NAME_WIDTH
}

fn right_axis(ui: &Ui, frame: Rect, width: f32, axis: &Axis, span: Span) {
    let (font, color) = (TextStyle::Body.resolve(ui.style()), theme::ink().text);
    for (value, text) in numbers(span, frame.height()) {
        let at = pos2(frame.right(), frame.bottom() - span.share_of(value) as f32 * frame.height());
        ui.painter().hline(at.x..=at.x + TICK_LENGTH, at.y, (1.0, theme::ink().muted));
        let at = at + vec2(2.0 * TICK_LENGTH, 0.0);
        ui.painter().text(at, Align2::LEFT_CENTER, text, font.clone(), color);
    }
    let name = ui.painter().layout_no_wrap(upright_name(ui, axis, frame.height()), font, color);
    let at = frame.right_center() + vec2(width - name.size().y, name.size().x / 2.0);
    ui.painter().add(epaint::TextShape::new(at, name, color).with_angle(-90f32.to_radians()));
}

fn legend_beside(ui: &mut Ui, room: Rect, curves: &[&Curve]) {
    let mut ui = ui.new_child(UiBuilder::new().max_rect(room).layout(Layout::top_down(Align::Min)));
    let font = TextStyle::Small.resolve(ui.style());
    legend(&mut ui, curves, font, room.height());
}

/// Lists curves, in a `height` at most.
pub fn legend(ui: &mut Ui, curves: &[&Curve], font: FontId, height: f32) {
    let area = ScrollArea::vertical().id_salt("legend").auto_shrink([false, true]);
    area.min_scrolled_height(0.0).max_height(height).show(ui, |ui| {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = (vec2(4.0, 1.0), 0.0);
        for curve in curves {
            ui.horizontal(|ui| {
                let (dot, _) = ui.allocate_exact_size(vec2(8.0, font.size + 2.0), Sense::hover());
                ui.painter().circle_filled(dot.center(), 4.0, theme::color(curve.color));
                let name = RichText::new(&curve.name).font(font.clone());
                ui.add(Label::new(name).selectable(true).wrap());
            });
        }
    });
}
