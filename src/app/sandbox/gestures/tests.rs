use glam::dvec2;

use super::*;
use crate::picture::Region;
use crate::scene::Scene;
use crate::world::World;

const SCENE: &str = "(
    world: (walls: (min: (0, 0), max: (16, 9))),
    balls: [(pos: (2, 7), radius: 0.5, mass: 3)],
    lines: [(from: (6, 4), to: (10, 4)), (from: (6, 1), to: (10, 1), tilt: true)],
)";
const FRAME_SECONDS: f64 = 0.02;

/// Presses at the first world position of `path`, drags through the others a frame apart, and
/// lets go. Returns the commands and the camera afterwards.
fn perform(button: Button, path: &[(f64, f64)], speed: Option<f64>) -> (Vec<Command>, Camera) {
    let world = World::new(&Scene::parse(SCENE).unwrap());
    let picture = &Picture::of(&world);
    let proportions = &Proportions::of(&world, picture, None);
    let mut camera = Camera::new(proportions.frame, proportions.detail);
    camera.set_viewport(Region { min: DVec2::ZERO, max: dvec2(1000.0, 700.0) });

    let path: Vec<_> = path.iter().map(|&at| camera.screen_position(at.into())).collect();
    let mut events = vec![PointerEvent::Press(button, path[0])];
    events.extend(path.iter().copied().map(PointerEvent::Drag));
    events.push(PointerEvent::Release);

    let mut around = Surroundings {
        grabs: true,
        picture,
        camera: &mut camera,
        proportions,
        speed,
        tilting: true,
        now: 0.0,
    };
    let mut gesture = Gesture::Idle;
    let commands = events.into_iter().filter_map(|event| {
        around.now += FRAME_SECONDS;
        gesture.handle(event, &mut around)
    });
    (commands.collect(), camera)
}

fn near(actual: [f64; 2], x: f64, y: f64) -> bool {
    DVec2::from(actual).abs_diff_eq(dvec2(x, y), 1e-9)
}

#[test]
fn a_slightly_shaky_click_drops_a_ball() {
    let (commands, _) = perform(Button::Primary, &[(12.0, 7.0), (12.02, 7.0)], Some(1.0));
    assert!(matches!(commands[..], [Command::AddBall { pos, .. }] if near(pos, 12.0, 7.0)));
}

#[test]
fn dragging_empty_space_pans_and_drops_nothing() {
    let (commands, camera) = perform(Button::Primary, &[(12.0, 7.0), (13.0, 7.0)], Some(1.0));
    assert!(commands.is_empty());
    assert!(near(camera.view().center().into(), 7.0, 4.5));
}

#[test]
fn a_right_click_removes_a_ball() {
    let (commands, _) = perform(Button::Secondary, &[(2.0, 7.0)], Some(1.0));
    assert!(matches!(commands[..], [Command::RemoveBall(_)]));
}

#[test]
fn a_thrown_ball_leaves_as_fast_as_the_pointer_seemed_to_move() {
    let path: Vec<_> = (0..10).map(|frame| (2.0 + 0.1 * f64::from(frame), 7.0)).collect();
    for (speed, expected) in [(1.0, 5.0), (0.5, 10.0)] {
        let (commands, _) = perform(Button::Primary, &path, Some(speed));
        let Some(&Command::Release { vel: Some(vel), .. }) = commands.last() else { panic!() };
        assert!(near(vel, expected, 0.0), "{vel:?}");
    }
}

#[test]
fn a_ball_held_still_is_let_go_at_rest() {
    let path = [[(2.0, 7.0)].as_slice(), &[(5.0, 7.0); 10]].concat();
    let (commands, _) = perform(Button::Primary, &path, Some(1.0));
    assert!(matches!(commands.last(), Some(Command::Release { vel: Some([0.0, 0.0]), .. })));
}

#[test]
fn a_ball_dragged_while_paused_is_placed_without_jumping_to_the_pointer() {
    let (commands, _) = perform(Button::Primary, &[(2.25, 7.0), (4.25, 6.0)], None);
    let Some(&Command::PlaceBall { pos, .. }) = commands.last() else { panic!() };
    assert!(near(pos, 4.0, 6.0));
}

#[test]
fn an_end_can_be_wound_past_half_a_turn() {
    let circle = [(10.0, 4.0), (8.0, 6.0), (6.0, 4.0), (8.0, 2.0)];
    let (commands, _) = perform(Button::Primary, &circle, Some(1.0));
    let Some(&Command::Tilt { degrees, .. }) = commands.last() else { panic!() };
    assert!((degrees - 270.0).abs() < 1e-9);

    let (commands, _) = perform(Button::Primary, &circle, None);
    assert!(matches!(commands.last(), Some(Command::SetTilt { .. })));
}

#[test]
fn the_end_of_a_line_that_follows_the_mouse_cannot_be_grabbed() {
    let (commands, _) = perform(Button::Primary, &[(10.0, 1.0), (10.0, 2.0)], Some(1.0));
    assert!(commands.is_empty());
}
