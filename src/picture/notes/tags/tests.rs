//! Judges tags by what is drawn, as a reader would.

use super::*;
use crate::picture::{Look, Notes, Picture, Sheet, Text};
use crate::scene::{Overlay, Scene};
use crate::world::World;

/// Of the stage, in points: with the panel open, and without.
const STAGES: [DVec2; 2] = [dvec2(948.0, 360.0), dvec2(948.0, 612.0)];

struct Drawn {
    picture: Picture,
    notes: Notes,
    point: f64,
}

impl Drawn {
    fn of(world: &World, overlays: &[Overlay], frame: Region, stage: DVec2) -> Self {
        let (mut picture, mut look) = (Picture::of(world), Look::plain(world));
        (look.view.show, look.title) = (overlays.to_vec(), "The great marble race".into());
        picture.traces.suit(&look.view);
        picture.traces = picture.traces.for_picture(world, None);
        let point = (frame.size() / (stage - 56.0)).max_element();
        let area = Region::between(DVec2::ZERO, stage * point).centered_on(frame.center());
        Self { notes: Notes::of(&picture, Sheet { look: &look, area, point }), picture, point }
    }

    fn text(&self, wanted: &str) -> &Text {
        let found = self.notes.texts.iter().find(|it| it.text == wanted && it.size == SMALL_TEXT);
        found.unwrap_or_else(|| panic!("{wanted} is not shown at {} s", self.picture.time))
    }

    /// The ball that a line leads to from the text, or else the one that is by far the nearest.
    fn ball_of(&self, text: &Text) -> Option<BallId> {
        let (room, point) = (text.room(self.point), self.point);
        let gap = |ball: &BallFigure, at: DVec2| at.distance(ball.center) - ball.radius;
        let mut balls: Vec<_> = self.picture.balls.iter().filter(|ball| !ball.fixed).collect();
        let leaders = self.notes.over.iter().filter(|it| it.radius == LEADER_WIDTH * point / 2.0);
        let ends =
            leaders.map(|it| [-1.0, 1.0].map(|end| it.center + it.axis * it.half_size.x * end));
        let half = room.size() / 2.0 + dvec2(PADDING * SMALL_TEXT / 2.0 + 0.1, 0.1) * point;
        let plate = Region::between(room.center() - half, room.center() + half);
        if let Some([_, end]) = ends.into_iter().find(|ends| plate.contains(ends[0])) {
            return balls.iter().find(|ball| gap(ball, end) < 0.0).map(|ball| ball.id);
        }
        let gap = |ball: &BallFigure| distance(plate, ball.center) - ball.radius;
        balls.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
        (gap(balls[1]) > 1.5 * gap(balls[0])).then_some(balls[0].id)
    }

    fn check(&self, words: &str, ball: BallId) {
        let (text, time) = (self.text(words), self.picture.time);
        let room = text.room(self.point);
        assert_eq!(self.ball_of(text), Some(ball), "{words} at {time} s");
        for it in self.picture.balls.iter().filter(|ball| !ball.fixed) {
            assert!(distance(room, it.center) >= it.radius, "{words} hides a ball at {time} s");
        }
        for other in self.notes.texts.iter().filter(|other| *other != text) {
            assert!(!other.room(self.point).overlaps(room), "{words} is on {other:?} at {time} s");
        }
    }
}

#[test]
fn a_speed_is_written_by_its_own_ball_though_its_arrow_ends_on_another() {
    let mut world = World::new(&Scene::built_in("momentum").unwrap());
    let frame = Picture::of(&world).walls.unwrap();
    while world.time() < 3.0 {
        for stage in STAGES {
            let drawn = Drawn::of(&world, &[Overlay::Velocity], frame, stage);
            for ball in &drawn.picture.balls {
                let speed = crate::format::measurement(ball.vel.length(), 3);
                drawn.check(&format!("v {speed} m/s"), ball.id);
            }
        }
        world.step();
    }
}

#[test]
fn every_marble_of_a_race_has_its_name_and_no_name_hides_anything() {
    let mut world = World::new(&Scene::parse(include_str!("race.ron")).unwrap());
    let frame = Region::between(DVec2::ZERO, dvec2(22.0, 13.5));
    while world.time() < 20.0 {
        let drawn = Drawn::of(&world, &[Overlay::Names, Overlay::Title], frame, STAGES[1]);
        drawn.picture.names.iter().for_each(|(ball, name)| drawn.check(name, *ball));
        (0..5).for_each(|_| world.step());
    }
}

#[test]
fn a_tight_pack_under_the_title_has_all_its_names() {
    let balls = (0..9).map(|it| {
        let (x, y) = (0.4 * f64::from(it % 3), 0.4 * f64::from(it / 3));
        format!("(name: \"Marble {it}\", pos: ({x}, {y}), radius: 0.2),")
    });
    let scene = Scene::parse(&format!("(balls: [{}])", String::from_iter(balls))).unwrap();
    let frame = Region::between(dvec2(-10.0, -12.0), dvec2(11.0, 1.5));
    let drawn = Drawn::of(&World::new(&scene), &[Overlay::Names, Overlay::Title], frame, STAGES[1]);
    drawn.picture.names.iter().for_each(|(ball, name)| drawn.check(name, *ball));
}

#[test]
fn a_force_whose_arrow_is_too_short_to_draw_still_has_its_number() {
    let mut world = World::new(&Scene::built_in("rolling-race").unwrap());
    (0..60).for_each(|_| world.step());
    let frame = Region::between(DVec2::ZERO, dvec2(15.0, 9.0));
    let drawn = Drawn::of(&world, &[Overlay::Forces], frame, STAGES[1]);
    // A third of the weight along the slope, for the light ball and the heavy one that roll.
    let texts = drawn.notes.texts.iter().filter(|it| it.text.starts_with("friction"));
    let frictions: Vec<_> = texts.map(|it| it.text.as_str()).collect();
    assert_eq!(frictions, ["friction 0.916 N", "friction 9.16 N"]);
}
