//! The order in which things are drawn, from back to front. The sizes named here are in points.

use super::line::{THINNEST_LINE, fill, outline};
use super::palette::mix;
use super::shift::Shift;
use super::{BodyFigure, Canvas, Color, LineFigure, Palette, Picture, Region, Shape, Sheet};
use crate::scene::Style;

/// How much of its rim's colour the inside of a fixed shape has, and that of a body.
const FILL_STRENGTHS: [f64; 2] = [0.2, 0.55];
const WALL_WIDTH: f64 = 2.0;

impl Picture {
    /// The shapes that go `under` it lie on its ground.
    pub(super) fn draw_over(&self, under: &[Shape], sheet: Sheet, canvas: &mut impl Canvas) {
        let Sheet { look, point, .. } = sheet;
        if look.palette.style == Style::Diagram {
            self.walls.inspect(|&walls| draw_walls(walls, look.palette, point, canvas));
            under.iter().for_each(|&shape| canvas.shape(shape));
            self.traces.draw(self, sheet, canvas);
            self.draw_lines(sheet, canvas);
        } else {
            // Their trails are wide, and would hide a finish line.
            self.traces.draw(self, sheet, canvas);
            under.iter().for_each(|&shape| canvas.shape(shape));
            self.draw_tracks(sheet, canvas);
        }
        // These come last, so that the next piece of a shape does not cover them.
        self.present_lines().for_each(|line| line.draw_signs(self.time, sheet, canvas));
        self.links.iter().for_each(|link| link.draw(self.gravity, look.palette, point, canvas));
        self.traces.bursts.draw(self, sheet, canvas);
        self.draw_balls(sheet, canvas);
        self.draw_pins(sheet, canvas);
        if let Some(player) = &self.player {
            player.draw(self.time, look.palette, &mut |shape| canvas.shape(shape));
        }
    }

    /// Solid ground is at the back, so that it hides no line, and bodies are in front.
    fn draw_lines(&self, sheet: Sheet, canvas: &mut impl Canvas) {
        let (palette, mut points) = (sheet.look.palette, Vec::new());
        let ground = self.ground(palette);
        let fixed = || self.present_shapes().filter(|pieces| pieces[0].body.is_none());
        for pieces in fixed() {
            let color = mix(ground, pieces[0].color(palette), FILL_STRENGTHS[0]);
            fill(pieces, color, sheet, &mut points, canvas);
        }
        self.bodies.iter().for_each(|body| body.draw_rail(ground, sheet, canvas));
        for pieces in fixed() {
            outline(pieces, |piece| piece.color(palette), sheet, &mut points, canvas);
        }
        for body in &self.bodies {
            let (pieces, color) = (self.pieces_of(body), sheet.look.shade_of_body(body));
            body.draw_bracket(pieces, color, sheet.point, canvas);
            if sheet.area.grown(body.reach + THINNEST_LINE * sheet.point).contains(body.center) {
                fill(pieces, mix(ground, color, FILL_STRENGTHS[1]), sheet, &mut points, canvas);
                outline(pieces, |_| color, sheet, &mut points, canvas);
                body.draw_spin_mark(pieces, color, sheet.point, canvas);
            }
        }
    }

    /// The outline of a body, somewhere else.
    pub(super) fn draw_image_of(
        &self,
        body: &BodyFigure,
        shift: Shift,
        color: Color,
        sheet: Sheet,
        canvas: &mut impl Canvas,
    ) {
        let moved = |it: &LineFigure| LineFigure { ends: it.ends.map(|end| shift.of(end)), ..*it };
        let pieces: Vec<_> = self.pieces_of(body).iter().map(moved).collect();
        outline(&pieces, |_| color, sheet, &mut Vec::new(), canvas);
    }
}

fn draw_walls(walls: Region, palette: &Palette, point: f64, canvas: &mut impl Canvas) {
    canvas.shape(Shape::rectangle(walls, palette.inside_walls));
    // The outline lies outside the box, so that a ball at rest just touches it.
    let width = WALL_WIDTH * point;
    for [from, to] in walls.grown(width / 2.0).sides() {
        canvas.shape(Shape::stroke(from, to, width, palette.wall));
    }
}
