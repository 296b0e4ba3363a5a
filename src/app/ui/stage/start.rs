//! Shows the starting scene over the running world: its places, its velocities, and the grid.

use egui::{Stroke, StrokeKind};
use glam::DVec2;
use rustc_hash::FxHashMap;

use super::pen::Pen;
use crate::app::ui::theme;
use crate::editor::outline::{self, Outline};
use crate::editor::tools::AIM_SECONDS;
use crate::editor::{Editor, Item, Stage, snap};
use crate::scene::{BallEntry, PartEntry};

/// More outlines than this are a blur, and would slow the window down.
const MOST_OUTLINES: usize = 1500;
/// Among more balls than this, only the selected ones show their velocity.
const MOST_ARROWS: usize = 150;

/// For where things start, once they have left.
fn ghost() -> Stroke {
    Stroke::new(1.0, theme::stage().muted.gamma_multiply(0.45))
}

pub fn grid(pen: &Pen, point: f64) {
    let (step, view) = (snap::grid_step(point), pen.camera.view());
    let (first, counts) = ((view.min / step).ceil(), (view.size() / step).as_uvec2());
    let faint = Stroke::new(1.0, theme::stage().muted.gamma_multiply(0.1));
    for column in 0..=counts.x {
        let x = (first.x + f64::from(column)) * step;
        pen.line([view.min.with_x(x), view.max.with_x(x)], faint);
    }
    for row in 0..=counts.y {
        let y = (first.y + f64::from(row)) * step;
        pen.line([view.min.with_y(y), view.max.with_y(y)], faint);
    }
}

/// Shows the starting scene where the running world has departed from it.
pub fn ghosts(pen: &Pen, editor: &Editor, stage: Stage) {
    let is_few = editor.file().balls.len() <= MOST_OUTLINES;
    let is_wanted = |(item, _): &(Item, Outline)| match *item {
        Item::Ball(_) => is_few,
        Item::Line(_) | Item::Player => true,
        Item::Part(place) => editor.file().parts[place].line().is_some_and(|it| it.mass.is_some()),
        // A link is where its ends are.
        Item::Link(_) | Item::Grid(_) | Item::Ring(_) => false,
    };
    let mut first_pieces = FxHashMap::default();
    let now = stage.sight().into_iter().flat_map(|sight| sight.outlines(editor.file()));
    for (item, piece) in now.filter(is_wanted) {
        first_pieces.entry(item).or_insert(piece);
    }
    let starts: Vec<_> = outline::at_start(editor.file()).filter(is_wanted).collect();
    let has_left = |pieces: &&[(Item, Outline)]| {
        let (item, start) = pieces[0];
        let is_near =
            |now: &Outline| (0..2).all(|end| now.ends[end].distance(start.ends[end]) < stage.point);
        !first_pieces.get(&item).is_some_and(is_near)
    };
    for pieces in starts.chunk_by(|a, b| a.0 == b.0).filter(has_left).take(MOST_OUTLINES) {
        pen.silhouette(&pieces.iter().map(|it| it.1).collect::<Vec<_>>(), ghost());
    }
    for (_, room) in outline::crowds_at_start(editor.file()) {
        pen.painter.rect_stroke(pen.rect(room), 4.0, ghost(), StrokeKind::Outside);
    }
}

/// Outlines some objects, both where they are and where they start.
pub fn outlines(
    pen: &Pen,
    editor: &Editor,
    stage: Stage,
    wanted: impl Fn(Item) -> bool,
    stroke: Stroke,
) {
    let view = pen.camera.view();
    let all =
        stage.outlines(editor.file()).filter(|it| wanted(it.0) && it.1.bounds().overlaps(view));
    let all: Vec<_> = all.map(|(_, outline)| outline).take(2 * MOST_OUTLINES).collect();
    pen.outlines(&all, stroke);
    for (_, room) in outline::crowds_at_start(editor.file()).filter(|it| wanted(it.0)) {
        pen.painter.rect_stroke(pen.rect(room).expand(4.0), 4.0, stroke, StrokeKind::Outside);
    }
}

/// The velocity that each single ball starts with.
pub fn velocities(pen: &Pen, editor: &Editor) {
    for part in &editor.file().parts {
        if let PartEntry::Emitter(emitter) = part
            && emitter.ball.vel.0 != DVec2::ZERO
        {
            pen.arrow(arrow_of(&emitter.ball), ghost().color);
        }
    }
    let balls = editor.file().balls.iter().enumerate().filter(|it| it.1.vel.0 != DVec2::ZERO);
    let is_few = editor.file().balls.len() <= MOST_ARROWS;
    for (place, ball) in balls.take(MOST_OUTLINES) {
        let is_selected = editor.selection().items.contains(&Item::Ball(place));
        if is_selected || is_few {
            pen.arrow(
                arrow_of(ball),
                if is_selected { theme::stage().text } else { ghost().color },
            );
        }
    }
}

pub fn arrow_of(ball: &BallEntry) -> [DVec2; 2] {
    let at = ball.pos.unwrap_or_default().0;
    [at, at + ball.vel.0 * AIM_SECONDS]
}
