//! The box with the live values of what is selected. Sizes are in points.

use glam::{DVec2, dvec2};

use super::{Anchor, LETTER_WIDTH, Notepad, SMALL_TEXT};
use crate::format::{beside, vector};
use crate::picture::traces::Inspection;
use crate::picture::{Region, Shape};
use crate::rounding::significant;
use crate::scene::Variable;
use crate::timeline::records::Subject;
use crate::world::Obstacle;

const DIGITS: usize = 4;
/// Of what is typical of the scene. A smaller value gets no more decimals than this one does, so
/// that what rounding leaves of a zero is shown as zero.
const FINEST_SCALE: f64 = 0.1;
const WIDTH: f64 = 286.0;
const ROW_HEIGHT: f64 = 18.0;
const PADDING: f64 = 9.0;
/// The column of the units, with the gap before it.
const UNIT_WIDTH: f64 = 36.0;
const UNIT_GAP: f64 = 5.0;
/// From the sides of the sheet, and from its top or bottom: clear of the captions and the grid's
/// numbers.
const INSET: DVec2 = dvec2(14.0, 66.0);
const ROUNDING: f64 = 6.0;

/// A name, a number and its unit.
type Row = (&'static str, String, &'static str);

impl Notepad<'_> {
    pub(super) fn values(&mut self) {
        let Some(inspection) = &self.picture.traces.inspection else { return };
        let (rows, palette, point) =
            (self.rows(inspection), self.sheet.look.palette, self.sheet.point);
        let height = ROW_HEIGHT * (rows.len() + 1) as f64 + 2.0 * PADDING;
        let card = self.room_for(dvec2(WIDTH, height), inspection.subject);
        self.taken.words.push(card);
        // The window writes all words over all shapes, so these would show through.
        self.notes.texts.retain(|text| !card.contains(text.at));
        let core = card.grown(-ROUNDING * point);
        for (radius, color) in [(ROUNDING, palette.wall), (ROUNDING - 1.0, palette.background)] {
            self.notes.over.push(Shape { radius: radius * point, ..Shape::rectangle(core, color) });
        }

        let at = |x: f64, row: usize| {
            dvec2(card.min.x, card.max.y)
                + dvec2(x, -PADDING - ROW_HEIGHT * (row as f64 + 0.5)) * point
        };
        let units = WIDTH - PADDING - UNIT_WIDTH;
        let room = (WIDTH / 2.0 / (LETTER_WIDTH * SMALL_TEXT)) as usize;
        let name: String = inspection.name.replace('\n', " ").chars().take(room).collect();
        let time = format!("at {:.3}", inspection.sample.time);
        let heading = (name.as_str(), time, "s");
        for (row, (name, number, unit)) in [heading].into_iter().chain(rows).enumerate() {
            let [left, right] = if row == 0 {
                [palette.line, palette.muted]
            } else {
                [palette.muted, palette.line]
            };
            self.write(name, at(PADDING, row), SMALL_TEXT, Anchor::Start, left);
            self.write(&number, at(units, row), SMALL_TEXT, Anchor::End, right);
            self.write(unit, at(units + UNIT_GAP, row), SMALL_TEXT, Anchor::Start, palette.muted);
        }
        let rule = |x| at(x, 0).midpoint(at(x, 1));
        self.line(rule(PADDING), rule(WIDTH - PADDING), 1.0, palette.wall);
    }

    fn rows(&self, Inspection { subject, sample, .. }: &Inspection) -> Vec<Row> {
        use Variable::*;
        let (look, usual) = (self.sheet.look, self.sheet.look.proportions);
        let value = |variable| sample.value(variable, look.view.plot.zero);
        // It is rounded first, or 9.99999 would get a digit more than 10.
        let scale =
            |size: f64, typical: f64| significant(size.max(FINEST_SCALE * typical), DIGITS as i32);
        let one = |name, variable, typical: f64, unit| {
            let value = value(variable)?;
            Some((name, beside(value, scale(value.abs(), typical), DIGITS), unit))
        };
        let two = |name, [x, y]: [Variable; 2], typical: f64, unit| {
            let value = dvec2(value(x)?, value(y)?);
            Some((name, vector(value, scale(value.abs().max_element(), typical), DIGITS), unit))
        };
        let (span, half_turn) = (usual.frame.size().max_element(), 180.0);
        let mass = match *subject {
            Subject::Mover(Obstacle::Ball(id)) => self.picture.ball(id).map(|it| it.mass),
            Subject::Mover(Obstacle::Line(id)) => self.picture.body(id).map(|it| it.mass),
            _ => None,
        };
        let mass = mass.unwrap_or(usual.usual_mass);
        let energy = mass * usual.speed * usual.speed * FINEST_SCALE;
        // The sums of forces have been cleared of noise already.
        let rows = [
            two("place", [X, Y], span, "m"),
            two("velocity", [VelocityX, VelocityY], usual.speed, "m/s"),
            one("speed", Speed, usual.speed, "m/s"),
            two("acceleration", [AccelerationX, AccelerationY], 0.0, "m/s²"),
            two("net force", [ForceX, ForceY], 0.0, "N"),
            one("tension", Tension, energy / span, "N"),
            one("angle", Angle, half_turn, "deg").filter(|_| value(X).is_none()),
            one("kinetic energy", KineticEnergy, energy, "J"),
            one("potential energy", PotentialEnergy, energy, "J"),
            one("total energy", TotalEnergy, energy, "J"),
        ];
        rows.into_iter().flatten().collect()
    }

    /// The first corner that has neither the subject nor other words in it.
    fn room_for(&self, size: DVec2, subject: Subject) -> Region {
        let (sheet, picture) = (self.sheet, self.picture);
        let center = match subject {
            Subject::Mover(Obstacle::Ball(id)) => picture.ball(id).map(|it| it.center),
            Subject::Mover(Obstacle::Line(id)) => picture.body(id).map(|it| it.center),
            _ => None,
        };
        let corners = [(0.0, 1.0), (1.0, 1.0), (0.0, 0.0), (1.0, 0.0)].map(|corner| {
            let inwards = 1.0 - 2.0 * DVec2::from(corner);
            let [near, far] = [INSET, INSET + size].map(|it| sheet.pinned(corner, it * inwards));
            Region::between(near, far)
        });
        let is_free = |card: &Region| {
            let mut larger_words = self.notes.texts.iter().filter(|it| it.size > SMALL_TEXT);
            center.is_none_or(|at| !card.contains(at))
                && !larger_words.any(|it| it.room(sheet.point).overlaps(*card))
                && !self.taken.words.iter().any(|it| it.overlaps(*card))
        };
        corners.into_iter().find(is_free).unwrap_or(corners[0])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::{Look, Notes, Picture, Sheet};
    use crate::scene::{Overlay, Scene};
    use crate::world::World;

    /// Those of a bob of 2 kg that swings through the bottom of its circle at 3 m/s.
    fn rows(link: Option<usize>) -> Vec<String> {
        let scene = r#"(world: (gravity: (0, -10)),
            balls: [(name: "bob", pos: (1, 4), vel: (3, 0), mass: 2)],
            links: [Rod(a: Point(1, 6), b: Ball("bob"))])"#;
        let world = World::new(&Scene::parse(scene).unwrap());
        let (mut picture, mut look) = (Picture::of(&world), Look::plain(&world));
        (look.view.show, look.view.plot.zero) = (vec![Overlay::Values], 1.0);
        picture.traces.suit(&look.view);
        picture.traces.select_link(link);
        picture.traces = picture.traces.for_picture(&world, None);
        let sheet = Sheet { look: &look, area: Region::around(DVec2::ZERO, 8.0), point: 0.01 };
        let texts: Vec<_> =
            Notes::of(&picture, sheet).texts.into_iter().map(|it| it.text).collect();
        texts.chunks(3).map(|row| row.join(" ")).collect()
    }

    #[test]
    fn the_box_has_the_textbook_values_of_a_pendulum() {
        let bob = [
            "bob at 0.000 s",
            "place (1.000, 4.000) m",
            "velocity (3.000, 0.000) m/s",
            "speed 3.000 m/s",
            "acceleration (0.000, 4.500) m/s²",
            "net force (0.000, 9.000) N",
            "tension 29.00 N",
            "kinetic energy 9.000 J",
            "potential energy 60.00 J",
            "total energy 69.00 J",
        ];
        assert_eq!(rows(None), bob);
        assert_eq!(rows(Some(0)), ["rod at 0.000 s", "tension 29.00 N", "angle 0.00 deg"]);
    }
}
