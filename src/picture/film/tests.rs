use glam::{DVec2, dvec2};

use super::Race;
use crate::picture::{Follow, Picture, Proportions, Region, Tracker};
use crate::scene::{FilmShape, Scene};
use crate::world::World;

/// A shaft of 9 by 400 metres without gravity, with the finish line 10 m above its floor.
fn shaft(view: &str, balls: &str) -> Scene {
    let text = format!(
        r#"(view: (film: Portrait, {view}), balls: [{balls}],
            world: (gravity: (0, 0), bounce: 0, rate: 240, walls: (min: (0, 0), max: (9, 400))),
            parts: [Finish(name: "goal", from: (0, 10), to: (9, 10))])"#
    );
    Scene::parse(&text).unwrap()
}

/// The pictures and the film's frames, of one tick in so many.
fn filmed(scene: &Scene, seconds: f64, every: u32) -> Vec<(Picture, Region)> {
    let (mut world, view) = (World::new(scene), &scene.file().view);
    let first = Picture::of(&world);
    let proportions = Proportions::of(&world, &first, view.frame.map(Region::from));
    let (follow, aspect) = (Follow::of(view, &first), view.film.map(FilmShape::aspect));
    let lens = Follow::lens(follow, view, &proportions, aspect, Region::size);
    let (mut tracker, mut frames) = (Tracker::through(lens, follow, &first), Vec::new());
    while world.time() <= seconds {
        let picture = Picture::of(&world);
        tracker.update(&picture, f64::from(every) / f64::from(world.settings().rate));
        frames.push((picture, tracker.film_frame().unwrap()));
        (0..every).for_each(|_| world.step());
    }
    frames
}

#[test]
fn a_tall_race_fills_the_frame_which_stays_within_the_walls_and_has_the_leader_at_any_speed() {
    for speed in [30.0, 300.0, 3000.0] {
        let scene = shaft("", &format!("(pos: (2, 399), vel: (0, -{speed}))"));
        let frames = filmed(&scene, 400.0 / speed + 3.0, 4);
        for (picture, frame) in &frames {
            assert!(frame.size().abs_diff_eq(dvec2(9.0, 16.0), 1e-9) && frame.min.x.abs() < 1e-9);
            assert!(frame.min.y > -1e-9 && frame.max.y < 400.0 + 1e-9);
            let leader = Race::of(picture, None).unwrap().leader();
            assert!(leader.is_none_or(|it| frame.contains(it.center)), "{speed}: {frame:?}");
        }
        assert!((frames.last().unwrap().1.center().y - 10.0).abs() < 0.1, "it ends on the line");
    }
}

#[test]
fn a_steady_leader_is_trailed_by_the_same_way_at_any_frame_rate() {
    let scene = shaft("", "(pos: (2, 300), vel: (0, -5))");
    for every in [1, 4, 10, 48] {
        let (picture, frame) = filmed(&scene, 6.0, every).pop().unwrap();
        assert!((frame.center().y - picture.balls[0].center.y - 2.0).abs() < 1e-9, "{every}");
    }
}

#[test]
fn a_change_of_lead_does_not_jerk_and_a_fixed_axis_does_not_sway() {
    // The second passes the first after 2 s, on the other side of the shaft.
    let balls = "(pos: (1, 300), vel: (0, -3)), (pos: (8, 304), vel: (0, -5))";
    let path = |view| -> Vec<DVec2> {
        filmed(&shaft(view, balls), 6.0, 4).iter().map(|it| it.1.center()).collect()
    };
    let free = path("zoom: 2");
    assert!(free[0].x < 2.3 && free.last().unwrap().x > 6.7);
    assert!(free.windows(2).all(|two| two[1].x >= two[0].x - 1e-9 && two[1].y <= two[0].y));
    let kick = |three: &[DVec2]| (three[0] - 2.0 * three[1] + three[2]).length();
    // A cut would be 4.5 m. This is 2.4 pixels of the film.
    assert!(free.windows(3).all(|three| kick(three) < 0.01));
    assert!(path("zoom: 2, along: Y").iter().all(|center| (center.x - 4.5).abs() < 1e-9));
}

#[test]
fn the_camera_stays_for_the_winner_and_then_goes_back_for_the_next() {
    let scene = shaft("", "(pos: (2, 20), vel: (0, -10)), (pos: (6, 100), vel: (0, -1))");
    let frames = filmed(&scene, 4.0, 4);
    assert!(frames[45..120].iter().all(|it| it.1.contains(dvec2(2.0, 10.0))));
    let (picture, frame) = frames.last().unwrap();
    assert!(frame.grown(-2.0).contains(picture.balls[1].center));
}

#[test]
fn a_course_without_walls_fills_the_frame_too_and_a_body_can_be_followed() {
    let scene = |view: &str| {
        let text = format!(
            r#"(view: (film: Portrait, {view}), balls: [(pos: (5, 59), radius: 0.2)],
                lines: [(from: (0, 0), to: (0, 60)), (from: (10, 0), to: (10, 60)),
                        (name: "stick", from: (2, 50), to: (4, 50), mass: 1)],
                parts: [Finish(name: "goal", from: (0, 1), to: (10, 1))])"#
        );
        Scene::parse(&text)
    };
    let (_, frame) = filmed(&scene("").unwrap(), 1.0, 1).pop().unwrap();
    assert!(frame.min.x < 0.0 && frame.max.x > 10.0 && frame.size().x < 11.0, "{frame:?}");
    let (picture, frame) =
        filmed(&scene(r#"follow: Ball("stick")"#).unwrap(), 1.0, 1).pop().unwrap();
    assert!(frame.center().abs_diff_eq(picture.bodies[0].center, 1e-9));

    for (view, cause) in [
        (r#"follow: Leader("stick")"#, "not a finish line"),
        (r#"follow: Leader("gaol")"#, "goal"),
        (r#"follow: Ball("goal")"#, "not a ball"),
        ("speed: 0", "from 0.001"),
        ("countdown: 11", "from 0 to 10"),
    ] {
        let error = scene(view).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
