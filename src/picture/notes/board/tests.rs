use glam::{DVec2, dvec2};

use super::width_of;
use crate::picture::{Anchor, Look, Notes, Picture, Region, Sheet, Text};
use crate::scene::{Overlay, Scene};
use crate::world::{Ending, Message, Tally, Winner, World};

/// They cross the line after 1, 4 and 2.5 s. At first the slowest is in second place.
const RACE: &str = r##"(name: "A race", world: (gravity: (0, 0)), parts: [Finish(from: (0, 0), to: (9, 0))],
    balls: [(name: "Ann", pos: (1, 1), vel: (0, -1), color: "#ff0000"),
            (name: "Bob", pos: (4, 2), vel: (0, -0.5)), (name: "Cy", pos: (7, 5), vel: (0, -2)),
            (pos: (8, 0.5), fixed: true)])"##;
const PHONE: DVec2 = dvec2(420.0, 747.0);

fn race_at(time: f64, overlays: &[Overlay]) -> (Picture, Look) {
    let mut world = World::new(&Scene::parse(RACE).unwrap());
    while world.time() < time {
        world.step();
    }
    let mut look = Look::plain(&world);
    look.view.show = overlays.to_vec();
    (Picture::of(&world), look)
}

/// On a page where a point is a metre.
fn notes(picture: &Picture, look: &Look, size: DVec2) -> Notes {
    let (area, mut look) = (Region::between(DVec2::ZERO, size), look.clone());
    look.shot.frame = Some(area);
    Notes::of(picture, Sheet { look: &look, area, point: 1.0 })
}

fn words(picture: &Picture, look: &Look) -> String {
    let texts = notes(picture, look, PHONE).texts.into_iter().map(|it| it.text);
    texts.collect::<Vec<_>>().join(" ")
}

#[test]
fn the_standings_are_live_and_the_banner_makes_way_for_the_rest_of_the_race() {
    for (time, expected) in [
        (0.0, "left 3 1 Ann 2 Bob 3 Cy"),
        (2.2, "left 2 WINNER Ann 1 Ann 1.00 2 Cy 3 Bob"),
        (9.0, "left 0 WINNER Ann 1 Ann 1.00 2 Cy 2.50 3 Bob 4.00"),
    ] {
        let (picture, look) = race_at(time, &[Overlay::Standings, Overlay::Left]);
        assert_eq!(words(&picture, &look), expected);
    }
    // In slow motion, it is gone before the second has come in.
    let (picture, mut look) = race_at(2.2, &[Overlay::Standings]);
    look.shot.speed = 0.25;
    assert_eq!(words(&picture, &look), "1 Ann 1.00 2 Cy 3 Bob");
}

#[test]
fn a_message_fades_and_an_ending_stays() {
    let (mut picture, look) = race_at(0.0, &[]);
    let score = |label: Option<&str>| Tally {
        name: "n".into(),
        label: label.map(Box::from),
        value: 1200.0,
    };
    picture.story.scores = vec![score(Some("Points")), score(None)];
    picture.story.message = Some(Message { text: "Tilt!".into(), time: 1.0 });
    for (time, opacity) in [(1.0, Some(1.0)), (3.2, Some(0.5)), (3.6, None)] {
        picture.time = time;
        let shown = notes(&picture, &look, PHONE).texts.into_iter().find(|it| it.text == "Tilt!");
        assert_eq!(shown.map(|it| (it.opacity * 1e6).round() / 1e6), opacity);
    }
    picture.time = 100.0;
    for (time, expected) in [(2.0, "Points 1,200 Tilt!"), (50.0, "Points 1,200 The end")] {
        picture.story.ending = Some(Ending { time, winner: None });
        assert_eq!(words(&picture, &look), expected);
    }
    let winner = Winner { name: "Zed".into(), color: Some([1, 2, 200]), ball: None };
    picture.story.ending = Some(Ending { time: 50.0, winner: Some(winner) });
    assert_eq!(words(&picture, &look), "Points 1,200 WINNER Zed");
    let shapes = notes(&picture, &look, PHONE).over;
    assert!(shapes.iter().any(|it| it.color == [1, 2, 200] && it.half_size.x > 50.0));
}

#[test]
fn long_words_stay_apart_and_clear_of_the_edges_and_of_a_phones_buttons() {
    let all = [Overlay::Title, Overlay::Time, Overlay::Standings, Overlay::Left];
    let (mut picture, mut look) = race_at(1.5, &all);
    let long = "Wonderful Wilhelmina of the Western Marches ".repeat(9);
    look.title.clone_from(&long);
    picture.parts[0].arrivals[0].label.name = Some(long.as_str().into());
    picture.story.message = Some(Message { text: long.into(), time: 1.5 });
    let room = |Text { text, at, size, anchor, .. }: &Text| {
        let half = dvec2(width_of(text), 0.8) * size / 2.0;
        let shift = [(Anchor::Start, 1.0), (Anchor::End, -1.0)]
            .iter()
            .find(|it| it.0 == *anchor)
            .map_or(0.0, |it| it.1);
        Region::between(-half, half).centered_on(at + DVec2::X * shift * half.x)
    };
    for size in [PHONE, dvec2(PHONE.y, PHONE.x), DVec2::splat(PHONE.x)] {
        let rooms: Vec<_> = notes(&picture, &look, size).texts.iter().map(room).collect();
        assert!(rooms.len() > 14);
        for (place, room) in rooms.iter().enumerate() {
            let page = Region::between(DVec2::ZERO, size).grown(-20.0);
            assert!(page.contains(room.min) && page.contains(room.max), "{size}: {room:?}");
            assert!(size != PHONE || (room.min.y > 0.21 * size.y && room.max.y < 0.91 * size.y));
            assert!(rooms[..place].iter().all(|other| !other.overlaps(*room)), "{size}: {room:?}");
        }
    }
}
