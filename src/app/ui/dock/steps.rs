//! One impact in four steps, each with a drawing and with the numbers that the engine had.

mod body;

use egui::{Align, Button, Color32, Id, Layout, RichText, ScrollArea, Sense, Ui, Vec2, vec2};

use super::impacts::{Totals, top_speed};
use super::sketch::Sketch;
use crate::app::sandbox::Sandbox;
use crate::app::ui::theme;
use crate::format;
use crate::timeline::NamedImpact;
use crate::world::Collision;

const DIGITS: usize = 4;
const INDICES: [&str; 2] = ["₁", "₂"];
/// What the heading and the lines of a step need, beside its drawing.
const TEXT_HEIGHT: f32 = 112.0;
/// The same with the spins and the levers of bodies.
const BODY_TEXT_HEIGHT: f32 = 140.0;
const DRAWING_HEIGHTS: [f32; 2] = [70.0, 220.0];
/// A smaller panel shows one step at a time.
const ROOM_FOR_ALL: Vec2 = vec2(880.0, 180.0);
/// Of a lone step: what its lines need of the width, and the shape of its drawing.
const TEXT_WIDTH: f32 = 290.0;
const DRAWING_ASPECT: f32 = 1.7;

/// A line of text, and the party whose colour it has.
type Line = (String, Option<usize>);

pub fn show(ui: &mut Ui, sandbox: &Sandbox) {
    let (snapshot, picture) = (sandbox.snapshot(), sandbox.picture());
    let latest = snapshot.impacts.iter().rfind(|impact| impact.collision.time <= picture.time);
    let Some(impact) = snapshot.caught.as_ref().or(latest) else {
        ui.weak("No impact yet. Press N to run to the next one.");
        return;
    };
    let collision = &impact.collision;
    let color = |thing| sandbox.color_of(thing).map(theme::readable);
    let [ours, theirs] = [collision.first, collision.other].map(color);
    let colors = [
        ours.unwrap_or(theme::ink().accent),
        theirs.filter(|_| theirs != ours).unwrap_or(theme::ink().text),
    ];
    let sketch =
        |step: usize| Sketch { collision, colors, turned: matches!(step, 1 | 2), when: step / 2 };
    let room = ui.available_size();
    let steps = if collision.has_body() { body::steps(impact) } else { steps(impact) };
    ui.spacing_mut().item_spacing = vec2(12.0, 1.0);
    if room.x < ROOM_FOR_ALL.x || room.y < ROOM_FOR_ALL.y {
        ui.horizontal_top(|ui| {
            let step = choose_step(ui, &steps);
            let height = room.y.min(DRAWING_HEIGHTS[1]);
            let width = (DRAWING_ASPECT * height).min(ui.available_width() - TEXT_WIDTH);
            if width >= DRAWING_HEIGHTS[0] {
                draw(ui, &sketch(step), vec2(width, height));
            }
            ScrollArea::vertical().id_salt(step).auto_shrink(false).show(ui, |ui| {
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.label(RichText::new(&steps[step].0).font(theme::bold(13.0)));
                    write(ui, &steps[step].1, colors);
                })
            });
        });
        return;
    }
    let text_height = if collision.has_body() { BODY_TEXT_HEIGHT } else { TEXT_HEIGHT };
    let height = (room.y - text_height).clamp(DRAWING_HEIGHTS[0], DRAWING_HEIGHTS[1]);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.columns(steps.len(), |columns| {
            for (step, (ui, (heading, lines))) in columns.iter_mut().zip(&steps).enumerate() {
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    let heading = format!("{}  {heading}", step + 1);
                    ui.label(RichText::new(heading).font(theme::bold(13.0)));
                    draw(ui, &sketch(step), vec2(ui.available_width(), height + 8.0));
                    write(ui, lines, colors);
                });
            }
        });
    });
}

/// A column of numbered buttons. Returns the one that is lit.
fn choose_step(ui: &mut Ui, steps: &[(String, Vec<Line>)]) -> usize {
    let id = Id::unique("step");
    let mut chosen = ui.data(|data| data.get_temp(id)).unwrap_or(0);
    ui.vertical(|ui| {
        ui.spacing_mut().button_padding.y = 0.0;
        ui.spacing_mut().interact_size.y = (ui.available_height() / 4.0 - 2.0).clamp(16.0, 28.0);
        for (step, (heading, _)) in steps.iter().enumerate() {
            let button = Button::new((step + 1).to_string()).selected(step == chosen);
            if ui.add(button.min_size(vec2(30.0, 0.0))).on_hover_text(heading).clicked() {
                chosen = step;
            }
        }
    });
    ui.data_mut(|data| data.insert_temp(id, chosen));
    chosen
}

fn draw(ui: &mut Ui, sketch: &Sketch, size: Vec2) {
    let room = ui.allocate_exact_size(size, Sense::hover()).0.shrink2(vec2(0.0, 4.0));
    sketch.paint(&ui.painter_at(room), room);
}

fn write(ui: &mut Ui, lines: &[Line], colors: [Color32; 2]) {
    for (text, party) in lines {
        let color = party.map_or(theme::ink().muted, |it| colors[it]);
        ui.label(RichText::new(text).size(12.5).color(color));
    }
}

fn steps(NamedImpact { collision: it, names }: &NamedImpact) -> [(String, Vec<Line>); 4] {
    let speed = top_speed(it);
    let vector = |vel| format::vector(vel, speed, DIGITS);
    let plain = |text: String| (text, None);
    let parties = || {
        (0..2).filter(|&party| {
            it.parties[party].mass.is_some() || it.parties[party].vel[0] != glam::DVec2::ZERO
        })
    };
    let velocity = |party: usize, prime: &str, vel| {
        (format!("v{}{prime} = {} m/s", INDICES[party], vector(vel)), Some(party))
    };
    let angle = format::beside(it.x_axis().to_angle().to_degrees(), 100.0, 5);

    let who = |party: usize| match it.parties[party].mass {
        Some(mass) => (format!("{}, {} kg", names[party], format::setting(mass)), Some(party)),
        None => (names[party].clone(), Some(party)),
    };
    let moving: Vec<_> = parties().collect();
    let mut first: Vec<_> = (0..2)
        .flat_map(|party| {
            [who(party)].into_iter().chain(
                moving.contains(&party).then(|| velocity(party, "", it.parties[party].vel[0])),
            )
        })
        .collect();
    first.push(number_and_time(it));

    let balls = || (0..2).filter(|&party| it.parties[party].mass.is_some());
    let mut second = vec![plain(match it.is_between_balls() {
        true => format!("x′ is the line of centres, at {angle}°."),
        false => format!("x′ runs along the surface, at {angle}°."),
    })];
    if !it.is_between_balls() && moving.contains(&1) {
        second.push(plain("The surface's own v₂ is taken off.".into()));
    }
    second.extend(balls().map(|party| velocity(party, "′", it.turned(party)[0])));

    let mut third = exchange(it, speed);
    third.extend(balls().map(|party| velocity(party, "′", it.turned(party)[1])));

    let mut fourth: Vec<_> =
        balls().map(|party| velocity(party, "", it.parties[party].vel[1])).collect();
    fourth.extend(totals(it));

    let (frame, law) = if it.is_between_balls() {
        ("Turned onto the line of centres", "Momentum traded along x′")
    } else {
        ("Turned into the line's frame", "Bounced along y′")
    };
    [("Just before", first), (frame, second), (law, third), ("Turned back", fourth)]
        .map(|(heading, lines)| (heading.to_owned(), lines))
}

fn number_and_time(it: &Collision) -> Line {
    (format!("Impact {}, at {:.6} s", format::count(it.number), it.time), None)
}

fn totals(it: &Collision) -> [Line; 3] {
    let Totals { momentum, energy } = Totals::of(it);
    [
        format!("Momentum {} kg m/s", momentum[1]),
        format!("It was {}", momentum[0]),
        format!("Kinetic energy {} J; it was {}", energy[1], energy[0]),
    ]
    .map(|line| (line, None))
}

/// The one-dimensional law, with its numbers.
fn exchange(it: &Collision, speed: f64) -> Vec<Line> {
    let number = |value| format::beside(value, speed, DIGITS);
    let (bounce, push) = (format::setting(it.bounce), format::measurement(it.push, DIGITS));
    let mut lines = if it.shared {
        vec![format!("Solved together with other contacts. This one passed J = {push} N s.")]
    } else if it.is_between_balls() {
        // Momentum along x′ passes from the one on the left to the one on the right.
        let [left, right] = if it.normal.dot(it.x_axis()) < 0.0 { [0, 1] } else { [1, 0] };
        let closing = number(it.turned(left)[0].x - it.turned(right)[0].x);
        let gives: Vec<_> = it
            .parties
            .iter()
            .filter_map(|party| Some(format!("1/{}", format::within(party.mass?, 60.0))))
            .collect();
        let law = if gives.len() == 2 { "(1/m₁ + 1/m₂)" } else { "(1/m₁)" };
        vec![
            format!("J = (1 + e)(v{}x′ − v{}x′) / {law}", INDICES[left], INDICES[right]),
            format!("= {} × {closing} / ({})", format::setting(1.0 + it.bounce), gives.join(" + ")),
            format!("= {push} N s passes from {} to {}", left + 1, right + 1),
        ]
    } else {
        let before = it.turned(0)[0].y;
        vec![
            "y′ becomes −e y′".to_owned(),
            format!("= −{bounce} × {} = {}", number(before), number(it.turned(0)[1].y)),
        ]
    };
    if it.friction != 0.0 {
        lines.push(format!(
            "Friction passes {} N s sideways.",
            format::measurement(it.friction.abs(), DIGITS)
        ));
    }
    lines.into_iter().map(|line| (line, None)).collect()
}
