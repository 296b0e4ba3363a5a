//! What the tools draw over the world: the selection, its handles, and what is being drawn.

use egui::{Color32, CursorIcon, Rect, Stroke, StrokeKind, Vec2};
use glam::DVec2;

use super::measuring::outline_body;
use super::pen::Pen;
use super::start::{arrow_of, ghosts, grid, outlines, velocities};
use crate::app::sandbox::Sandbox;
use crate::app::sandbox::gestures::{self, Target};
use crate::app::ui::icons::Icon;
use crate::app::ui::theme;
use crate::editor::outline::{self, Outline};
use crate::editor::tools::AIM_SECONDS;
use crate::editor::tools::brush::BRUSH_RADIUS;
use crate::editor::tools::frame::{Edge, FRAME_GAP};
use crate::editor::tools::grip::{self, Grip, Handle, TURN_HANDLE_RISE};
use crate::editor::tools::sketch::Sketch;
use crate::editor::{Editor, Gesture, Item, Pointer, Stage, Tool, groups};
use crate::format;
use crate::model::Course;
use crate::scene::{GridEntry, LineEntry};

const OUTLINE_WIDTH: f32 = 1.5;
const SQUARE_HANDLE: Vec2 = Vec2::splat(7.0);
/// In points. A shorter drag of a body is a click.
const LEAST_PULL: f64 = 12.0;
const MEASUREMENT_DIGITS: usize = 3;

/// Returns the cursor to show.
pub fn for_hand(pen: &Pen, sandbox: &Sandbox, pointer: Option<DVec2>) -> Option<CursorIcon> {
    match sandbox.target(pointer)? {
        Target::Ball(ball) => {
            pen.outline(Outline::disc(ball.center, ball.radius), stroke(theme::stage().text))
        }
        Target::Body(body) => {
            outline_body(pen, sandbox.picture(), body, stroke(theme::stage().text));
            if let Some([grip, wanted]) = sandbox.gesture().pull(sandbox.picture()) {
                pen.line([grip, wanted], stroke(theme::stage().accent));
                pen.handle(grip, true);
                if !sandbox.is_playing() && grip.distance(wanted) > LEAST_PULL * sandbox.point() {
                    pen.note(wanted, "The hand pulls a body while the scene plays".to_owned());
                }
            }
        }
        Target::End(line, end) => {
            pen.painter.circle_filled(pen.on_screen(line.pivot), 3.0, theme::stage().accent);
            pen.handle(line.ends[end], false);
            // A curve has no one direction, so it shows how far it has been turned.
            let slope = line.direction().to_angle().to_degrees();
            let degrees = if line.bulge == 0.0 { slope } else { line.turn };
            pen.note(line.ends[end], format!("{degrees:.1}°"));
        }
    }
    let is_idle = matches!(sandbox.gesture(), gestures::Gesture::Idle);
    Some(if is_idle { CursorIcon::Grab } else { CursorIcon::Grabbing })
}

/// Returns the cursor to show.
pub fn for_tool(pen: &Pen, sandbox: &Sandbox, pointer: Option<Pointer>) -> Option<CursorIcon> {
    let (editor, stage) = (&sandbox.editor, sandbox.stage());
    if editor.snapping.grid {
        grid(pen, stage.point);
    }
    if sandbox.snapshot().history.tick > 0 || sandbox.snapshot().history.has_edits_ahead {
        ghosts(pen, editor, stage);
    }
    // What is being drawn is easier to judge bare.
    if !matches!(editor.gesture(), Gesture::Draw(_)) {
        outlines(
            pen,
            editor,
            stage,
            |item| editor.selection().items.contains(&item),
            stroke(theme::stage().accent),
        );
    }
    velocities(pen, editor);
    let handles = match editor.tool() {
        Tool::Select => grip::handles(editor.file(), &editor.selection().items, stage.point),
        _ => Vec::new(),
    };
    match editor.gesture() {
        Gesture::Idle => return idle(pen, editor, stage, handles, pointer),
        Gesture::Band { region, .. } => {
            let fill = theme::stage().accent.gamma_multiply(0.08);
            pen.painter.rect(
                pen.rect(*region),
                0.0,
                fill,
                (1.0, theme::stage().accent),
                StrokeKind::Middle,
            );
        }
        Gesture::Drag { grip, .. } => {
            measure_drag(pen, editor, *grip, pointer);
            return Some(CursorIcon::Grabbing);
        }
        Gesture::Draw(sketch) => draw(pen, editor, stage, sketch, pointer),
        Gesture::Repeat(repeat) => {
            pen.line([repeat.middle, repeat.handle()], Stroke::new(1.0, theme::stage().muted));
            pen.handle(repeat.handle(), true);
        }
        Gesture::Erase { .. } => {}
    }
    pointer.map(|_| CursorIcon::Crosshair)
}

/// Shows the handles, and what a press would do.
fn idle(
    pen: &Pen,
    editor: &Editor,
    stage: Stage,
    handles: Vec<Handle>,
    pointer: Option<Pointer>,
) -> Option<CursorIcon> {
    let lit = pointer.and_then(|pointer| grip::handle_at(handles.clone(), pointer.at, stage.point));
    let frame = handles
        .iter()
        .find_map(|it| if let Grip::Scale(edge) = it.grip { Some(edge.of) } else { None });
    if let Some(frame) = frame {
        pen.painter.rect_stroke(
            pen.rect(frame.grown(FRAME_GAP * stage.point)),
            0.0,
            thin(),
            StrokeKind::Middle,
        );
    }
    for Handle { at, grip } in handles {
        let is_lit = lit.is_some_and(|lit| lit.grip == grip);
        if matches!(grip, Grip::Turn { .. }) {
            stalk(pen, editor, at, frame.map(|_| TURN_HANDLE_RISE - FRAME_GAP), stage.point);
            let (center, fill) = (
                pen.on_screen(at),
                if is_lit { theme::stage().selection } else { theme::stage().border },
            );
            pen.painter.circle_filled(center, 11.0, fill);
            Icon::Restart.paint(&pen.painter, center, theme::stage().text);
        } else if matches!(grip, Grip::Scale(_)) {
            let fill = if is_lit { theme::stage().accent } else { theme::stage().field };
            let square = Rect::from_center_size(pen.on_screen(at), SQUARE_HANDLE);
            pen.painter.rect(square, 1.0, fill, stroke(theme::stage().accent), StrokeKind::Middle);
        } else if matches!(grip, Grip::Bend { .. } | Grip::Pulley { is_new: true, .. }) && !is_lit {
            pen.painter.circle_filled(pen.on_screen(at), 3.5, theme::stage().accent);
        } else {
            pen.handle(at, is_lit);
        }
    }
    let pointer = pointer?;
    let (place, models) = (editor.place_for(pointer, stage), editor.models());
    let object = || stage.object_at(editor.file(), pointer.at).map(|(item, _)| item);
    let ball = || stage.ball_at(editor.file(), pointer.at).map(|(_, outline)| outline);
    let faint = Stroke::new(1.0, theme::stage().muted);
    match editor.tool() {
        Tool::Select if lit.is_some() => return Some(CursorIcon::Grab),
        Tool::Select => {
            let Some(object) = object() else {
                let wall = Edge::of_walls(editor.file(), pointer.at, stage.point)?;
                wall.sides()
                    .for_each(|side| pen.line(side, Stroke::new(3.0, theme::stage().accent)));
                return Some(CursorIcon::Grab);
            };
            if !editor.selection().items.contains(&object) {
                let whole = groups::completed(editor.file(), [object]);
                outlines(
                    pen,
                    editor,
                    stage,
                    |item| whole.contains(&item),
                    stroke(theme::stage().text),
                );
            }
            return Some(CursorIcon::Grab);
        }
        Tool::Eraser => {
            if let Some(object) = object() {
                outlines(pen, editor, stage, |item| item == object, stroke(theme::stage().error));
            }
        }
        Tool::Ball => pen.outline(Outline::disc(place, models.ball(place).radius), faint),
        Tool::Brush => {
            pen.outline(
                Outline::disc(pointer.at, BRUSH_RADIUS * models.grain(place).radius),
                faint,
            );
        }
        Tool::Player => {
            Sketch::Player(place).outlines(models).into_iter().for_each(|it| pen.outline(it, faint))
        }
        Tool::Rod | Tool::Rope | Tool::Spring if let Some(ball) = ball() => {
            pen.outline(ball, stroke(theme::stage().text));
        }
        Tool::Rod | Tool::Rope | Tool::Spring | Tool::Hinge => {
            fastenings(pen, editor, stage, pointer);
            pen.handle(place, false);
        }
        _ => pen.handle(place, false),
    }
    Some(CursorIcon::Crosshair)
}

/// Outlines what a link or a hinge would be fastened to.
fn fastenings(pen: &Pen, editor: &Editor, stage: Stage, pointer: Pointer) {
    let mut things = editor.things_for(pointer, stage);
    things.retain(|item| !matches!(item, Item::Grid(_) | Item::Ring(_)));
    outlines(pen, editor, stage, |item| things.contains(&item), stroke(theme::stage().text));
}

/// What the turning handle stands on. It is `length` points long, or else reaches the selection.
fn stalk(pen: &Pen, editor: &Editor, at: DVec2, length: Option<f64>, point: f64) {
    let items = &editor.selection().items;
    let middle =
        || Some(outline::bounds_at_start(editor.file(), |it| items.contains(&it))?.center());
    if let Some(foot) = length.map(|length| at - DVec2::Y * length * point).or_else(middle) {
        pen.line([at, foot], thin());
    }
}

fn draw(pen: &Pen, editor: &Editor, stage: Stage, sketch: &Sketch, pointer: Option<Pointer>) {
    if !sketch.acts_at_once(stage.playing) {
        sketch
            .outlines(editor.models())
            .into_iter()
            .for_each(|it| pen.outline(it, stroke(theme::stage().text)));
    }
    match (sketch, pointer) {
        (&Sketch::Ball { at, vel }, _) if vel != DVec2::ZERO => {
            let tip = at + vel * AIM_SECONDS;
            pen.arrow([at, tip], theme::stage().text);
            pen.note(tip, measurement(vel, "m/s"));
        }
        (Sketch::Link(..) | Sketch::Hinge(_), Some(pointer)) => {
            fastenings(pen, editor, stage, pointer)
        }
        (Sketch::Pour(_), Some(Pointer { at, .. })) => {
            let radius = BRUSH_RADIUS * editor.models().grain(at).radius;
            pen.outline(Outline::disc(at, radius), Stroke::new(1.0, theme::stage().muted));
        }
        _ => {}
    }
    if let Some([from, to]) = sketch.reach() {
        pen.handle(to, false);
        if from != to {
            pen.note(to, measurement(to - from, "m"));
        }
    }
}

fn measure_drag(pen: &Pen, editor: &Editor, grip: Grip, pointer: Option<Pointer>) {
    let line = |place: usize| editor.file().lines.get(place).and_then(LineEntry::course);
    let (line, end) = match (grip, editor.selection().only()) {
        (Grip::LineEnd { line: place, end }, _) => (line(place), Some(end)),
        (Grip::Turn { .. }, Some(Item::Line(place))) => (line(place), None),
        (Grip::Bend { line: place }, _) => {
            let Some(middle) = line(place).map(Course::middle) else { return };
            pen.handle(middle, true);
            return pen.note(middle, format!("{:.1}°", editor.file().lines[place].arc));
        }
        (Grip::Velocity { ball }, _) => {
            let ball = &editor.file().balls[ball];
            return pen.note(arrow_of(ball)[1], measurement(ball.vel.0, "m/s"));
        }
        (Grip::Walls(_), _) => {
            let Some((walls, pointer)) = editor.file().world.walls.zip(pointer) else { return };
            let size = (walls.max.0 - walls.min.0).to_array().map(format::setting);
            return pen.note(pointer.at, format!("{} × {} m", size[0], size[1]));
        }
        (Grip::Scale(_), Some(Item::Grid(place))) => {
            let GridEntry { columns, rows, .. } = editor.file().grids[place];
            return pointer.iter().for_each(|it| pen.note(it.at, format!("{columns} × {rows}")));
        }
        _ => return,
    };
    let Some(Course { ends, .. }) = line else { return };
    if let Some(at) = end.map(|end| ends[end]).or(pointer.map(|pointer| pointer.at)) {
        pen.handle(at, true);
        pen.note(at, measurement(ends[1] - ends[0], "m"));
    }
}

fn measurement(vector: DVec2, unit: &str) -> String {
    let size = format::measurement(vector.length(), MEASUREMENT_DIGITS);
    format!("{size} {unit} at {:.1}°", vector.to_angle().to_degrees())
}

fn thin() -> Stroke {
    Stroke::new(1.0, theme::stage().accent.gamma_multiply(0.45))
}

fn stroke(color: Color32) -> Stroke {
    Stroke::new(OUTLINE_WIDTH, color)
}
