use glam::dvec2;

use super::*;
use crate::app::sandbox::tests::{sandbox, step};
use crate::editor::names;
use crate::scene::{Axis, FilmShape};

const RACE: &str = r#"(world: (walls: (min: (0, 0), max: (9, 60))), balls: [(pos: (4, 59))],
    parts: [Label(text: "Go", pos: (4, 55)), Finish(from: (0, 2), to: (9, 2))])"#;

fn frame_of(sandbox: &mut Sandbox) -> Region {
    step(sandbox, 0);
    sandbox.move_camera(f64::INFINITY);
    sandbox.look.shot.frame.unwrap()
}

#[test]
fn a_film_follows_its_leader_and_opens_with_the_same_frame_wherever_the_user_has_looked() {
    let mut first = sandbox(RACE);
    first.set_film(Some(FilmShape::Portrait));
    assert_eq!(frame_of(&mut first), Region::between(dvec2(0.0, 44.0), dvec2(9.0, 60.0)));

    (first.look.view.zoom, first.look.view.along) = (2.0, Some(Axis::Y));
    let frame = frame_of(&mut first);
    first.camera.zoom(0.2, dvec2(10.0, 20.0));
    assert_eq!((frame_of(&mut first), frame.size()), (frame, dvec2(4.5, 8.0)));
    let saved = first.scene_as_seen().unwrap();
    assert!(matches!(saved.file().view.follow, Some(FollowEntry::Leader(_))));
    assert_eq!(frame_of(&mut sandbox(&saved.file().to_text())), frame);

    first.set_follow(None);
    assert_eq!(sandbox(&first.scene_as_seen().unwrap().file().to_text()).follow(), None);
}

#[test]
fn the_leader_is_followed_to_the_same_line_through_edits_until_that_goes() {
    let mut sandbox = sandbox(RACE);
    sandbox.set_follow(Some(Follow::Leader(1)));
    for follow in [Some(Follow::Leader(0)), None] {
        let mut file = sandbox.scene().file().clone();
        names::remove(&mut file, &[Item::Part(0)].into());
        sandbox.editor.reload(Scene::from_file(file).unwrap().into());
        sandbox.finish_editing();
        assert_eq!(sandbox.follow(), follow);
    }
}

#[test]
fn a_countdown_holds_the_start_for_its_seconds_each_time() {
    let mut sandbox = sandbox("(view: (countdown: 1), balls: [(pos: (0, 0))])");
    for _ in 0..2 {
        assert_eq!([0.75, 0.5, 0.5].map(|seconds| sandbox.count_down(seconds)), [0.0, 0.25, 0.5]);
        sandbox.restart();
    }
}
