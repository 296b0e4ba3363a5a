//! What a body has besides its lines: its motion, and what holds it. The sizes named here are in
//! points.

use std::f64::consts::PI;
use std::ops::Range;

use glam::DVec2;

use super::look::Scale;
use super::palette::mix;
use super::shift::Shift;
use super::{Canvas, Color, LineFigure, Look, Shape, Sheet};
use crate::model::Guide;
use crate::world::{LineId, World};

const BRACKET_WIDTH: f64 = 2.5;
const RAIL_WIDTH: f64 = 1.5;
/// How much of the colour of a rod a rail has.
const RAIL_STRENGTH: f64 = 0.45;
/// How far the stops of a rail stand out on each side.
const RAIL_STOP: f64 = 5.0;
/// The radius below which a spin mark is only noise.
const SMALLEST_MARKED: f64 = 5.0;
/// The place and the size of the dot on a solid wheel, in radii.
const MARK_OFFSET: f64 = 0.64;
const MARK_RADIUS: f64 = 0.14;
/// The radius of the bead on a hoop, in the width of its line.
const BEAD_RADIUS: f64 = 1.3;
/// A body whose rim keeps its distance from the centre to within this share is a wheel.
const ROUND: f64 = 1e-3;

#[derive(Clone, Debug, PartialEq)]
pub struct BodyFigure {
    /// Its first line.
    pub line: LineId,
    /// Among the picture's lines.
    pub pieces: Range<usize>,
    /// Among the bodies.
    pub place: usize,
    pub name: Option<Box<str>>,
    /// Its centre of mass.
    pub center: DVec2,
    pub vel: DVec2,
    /// Degrees turned since the start, whole turns included.
    pub angle: f64,
    pub mass: f64,
    /// From the centre to the farthest point, at most.
    pub reach: f64,
    pub color: Option<Color>,
    pub guide: Option<Guide>,
    /// Where its centre meets the limits of its rail.
    pub stops: Option<[DVec2; 2]>,
}

impl BodyFigure {
    pub(super) fn all_in(world: &World, lines: &[LineFigure]) -> Vec<Self> {
        let present = world.bodies().enumerate().filter(|it| !lines[it.1.line.index()].gone);
        let figures = present.map(|(place, body)| {
            let first = body.line.index();
            Self {
                line: body.line,
                pieces: first..first + 1 + lines[first].fellows[1] as usize,
                place,
                name: body.name.map(Into::into),
                center: body.pos.into(),
                vel: body.vel.into(),
                angle: body.angle,
                mass: body.mass,
                reach: body.reach,
                color: lines[first].color,
                guide: body.guide,
                stops: body.stops,
            }
        });
        figures.collect()
    }

    /// The fixed point that it turns about, if it has one.
    pub fn hinge(&self) -> Option<DVec2> {
        if let Some(Guide::Hinge(at)) = self.guide { Some(at) } else { None }
    }

    /// What would bring it to another place and angle.
    pub(super) fn shift_to(&self, center: DVec2, angle: f64) -> Shift {
        let rotation = DVec2::from_angle((angle - self.angle).to_radians());
        Shift { from: self.center, to: center, rotation }
    }

    /// Goes a `fraction` of the way back to where it `was`, and returns what that does to its points.
    /// It goes by its angle, since its lines cannot tell which way a fast wheel has turned.
    pub(super) fn blend_towards(&mut self, was: &Self, fraction: f64) -> Shift {
        let turn = (was.angle - self.angle) * fraction;
        let (from, to) = match self.hinge() {
            Some(hinge) => (hinge, hinge),
            None => (self.center, self.center.lerp(was.center, fraction)),
        };
        let shift = Shift { from, to, rotation: DVec2::from_angle(turn.to_radians()) };
        (self.center, self.vel) = (shift.of(self.center), self.vel.lerp(was.vel, fraction));
        self.angle += turn;
        shift
    }

    /// From stop to stop, or else right across the sheet.
    pub(super) fn draw_rail(&self, ground: Color, sheet: Sheet, canvas: &mut impl Canvas) {
        let Some(Guide::Rail(way)) = self.guide else { return };
        let nearest = self.center + way * way.dot(sheet.area.center() - self.center);
        let reach = way * sheet.area.size().length();
        let color = mix(ground, sheet.look.palette.muted, RAIL_STRENGTH);
        let mut draw = |[from, to]: [DVec2; 2]| {
            canvas.shape(Shape::stroke(from, to, RAIL_WIDTH * sheet.point, color));
        };
        draw(self.stops.unwrap_or([nearest - reach, nearest + reach]));
        let across = way.perp() * RAIL_STOP * sheet.point;
        self.stops.iter().flatten().for_each(|&stop| draw([stop - across, stop + across]));
    }

    /// What joins it to a hinge that is beside it.
    pub(super) fn draw_bracket(
        &self,
        pieces: &[LineFigure],
        color: Color,
        point: f64,
        canvas: &mut impl Canvas,
    ) {
        let Some(hinge) = self.hinge() else { return };
        let courses = || pieces.iter().map(LineFigure::course);
        let is_inside =
            pieces[0].filled && courses().map(|it| it.angle_from(hinge)).sum::<f64>() > PI;
        if is_inside || hinge.distance(self.center) < ROUND * self.reach {
            return;
        }
        // Of two that are equally near, rounding must not choose.
        let nearer = |best: DVec2, it: DVec2| {
            if it.distance(hinge) < (1.0 - ROUND) * best.distance(hinge) { it } else { best }
        };
        if let Some(foot) = courses().map(|it| it.nearest(hinge)).reduce(nearer) {
            canvas.shape(Shape::stroke(hinge, foot, BRACKET_WIDTH * point, color));
        }
    }

    /// A wheel looks the same however it has turned, so it gets a dot.
    pub(super) fn draw_spin_mark(
        &self,
        pieces: &[LineFigure],
        color: Color,
        point: f64,
        canvas: &mut impl Canvas,
    ) {
        let (first, radius) = (&pieces[0], pieces[0].ends[0].distance(self.center));
        let is_on_rim = |at: DVec2| (at.distance(self.center) - radius).abs() < ROUND * radius;
        let is_round = |it: &LineFigure| is_on_rim(it.ends[0]) && is_on_rim(it.course().middle());
        let is_closed = pieces[pieces.len() - 1].ends[1].distance(first.ends[0]) < ROUND * radius;
        if radius < SMALLEST_MARKED * point || !is_closed || !pieces.iter().all(is_round) {
            return;
        }
        let (offset, size) = match first.filled {
            true => (MARK_OFFSET, MARK_RADIUS * radius),
            false => {
                (1.0, (BEAD_RADIUS * first.width(point)).min(first.width(point) + 3.0 * point))
            }
        };
        canvas.shape(Shape::disc(self.center.lerp(first.ends[0], offset), size, color));
    }
}

impl Look {
    /// Bodies are dealt the same colours from the other end, so that the first of each differ.
    pub fn color_of_body(&self, body: &BodyFigure) -> Color {
        let colors = &self.palette.balls;
        let dealt = colors[colors.len() - 1 - body.place % colors.len()];
        body.color.map_or(dealt, |own| self.palette.solid(own))
    }

    /// The same, unless things are coloured by their speed or their energy.
    pub(super) fn shade_of_body(&self, body: &BodyFigure) -> Color {
        let shade = |scale: Scale| self.palette.shade(scale.share_at(body.vel, body.mass));
        self.scale().map_or_else(|| self.color_of_body(body), shade)
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;
    use crate::picture::canvas::Sketch;
    use crate::picture::palette::DARK;
    use crate::picture::{Picture, Region, Traces};
    use crate::scene::Scene;

    fn halfway_through_a_tick(scene: &str) -> Picture {
        let mut world = World::new(&Scene::parse(scene).unwrap());
        let before = Picture::of(&world);
        world.step();
        let mut halfway = before.followed_by(&world);
        halfway.blend_towards(&before, 0.5);
        halfway
    }

    #[test]
    fn a_blend_follows_a_body_through_more_than_half_a_turn() {
        let picture = halfway_through_a_tick(
            "(world: (gravity: (0, 0)),
              lines: [(from: (-1, 0), to: (1, 0), mass: 1, vel: (60, 0), spin: 14400)])",
        );
        let end = dvec2(0.5, 0.0) + DVec2::from_angle(120f64.to_radians());
        assert!(picture.lines[0].ends[1].abs_diff_eq(end, 1e-9), "{:?}", picture.lines[0]);
    }

    #[test]
    fn in_a_blend_a_body_stays_on_its_hinge_and_a_link_on_the_body() {
        let picture = halfway_through_a_tick(
            r#"(world: (gravity: (0, 0)),
                lines: [(name: "arm", from: (0, 0), to: (1, 0), mass: 1, hinged: true, pivot: (0, 0), spin: 1200)],
                links: [Rope(a: On("arm", (1, 0)), b: Point(0, 5), length: 9)])"#,
        );
        let [from, to] = picture.lines[0].ends;
        assert!(from.length() < 1e-4 && to.distance(picture.links[0].ends[0]) < 1e-9);
        assert!((to.to_angle().to_degrees() - 10.0).abs() < 0.1);
    }

    #[test]
    fn a_strobe_shows_a_body_as_it_lay_and_a_trail_follows_its_centre() {
        let scene = "(world: (gravity: (0, 0)), view: (show: [Strobe], strobe: 1, trails: 5),
            lines: [(from: (-1, 0), to: (1, 0), mass: 1, vel: (3, 0), spin: 90)])";
        let scene = Scene::parse(scene).unwrap();
        let (mut world, mut traces) = (World::new(&scene), Traces::default());
        traces.suit(&scene.file().view);
        for _ in 0..90 {
            traces.record(&world);
            world.step();
        }
        let (look, mut sketch) = (&Look::plain(&world), Sketch::default());
        let sheet = Sheet { look, area: Region::around(DVec2::ZERO, 9.0), point: 0.01 };
        traces.draw(&Picture::of(&world), sheet, &mut sketch);
        assert!(sketch.paths[1].0[1].abs_diff_eq(dvec2(3.0, 1.0), 1e-9));
        let trail: f64 = sketch.shapes.iter().map(|piece| 2.0 * piece.half_size.x).sum();
        assert!((trail - 4.5).abs() < 0.03, "{trail}");
    }

    #[test]
    fn bodies_count_in_the_centre_of_mass_and_arcs_in_the_extent() {
        let scene = "(balls: [(pos: (0, 0), radius: 0.1, mass: 1)], lines: [
            (from: (3, 0), to: (5, 0), mass: 3), (from: (0, -1), to: (4, -1), arc: 180)])";
        let picture = Picture::of(&World::new(&Scene::parse(scene).unwrap()));
        assert_eq!(picture.center_of_mass(), Some(dvec2(3.0, 0.0)));
        assert!((picture.extent().unwrap().min.y + 3.0).abs() < 1e-9);
    }

    #[test]
    fn a_body_has_a_colour_of_its_own_and_a_rail_ends_at_its_limits() {
        let scene = r##"(lines: [(from: (0, 0), to: (1, 0)),
            (from: (0, 1), to: (2, 1), mass: 1, rail: (0, 1), limits: (-0.5, 2)),
            (from: (4, 2), to: (5, 2), mass: 1, color: "#ff0000")])"##;
        let sketch = Sketch::of(scene, Region::around(DVec2::ZERO, 9.0));
        let colors: Vec<_> = sketch.paths.iter().map(|it| it.1).collect();
        assert_eq!([colors[0], colors[2]], [DARK.line, [255, 0, 0]]);
        assert!(DARK.balls.contains(&colors[1]));
        let rail = sketch.shapes[0];
        assert_eq!((rail.center, rail.half_size.x), (dvec2(1.0, 1.75), 1.25));
    }
}
