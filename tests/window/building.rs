//! Building, previewing and rewinding.

use glam::{DVec2, dvec2};

use crate::desk::{Desk, SCENE_FILE};
use crate::screenshot::{Color, Screenshot};
use crate::{GREEN, RED, ball_is, line_is_at, plain_scene, scene};

const LINE: Color = [0xc9, 0xd2, 0xdf];
const FIRST_BALL: Color = [0xe6, 0x9f, 0x00];
/// The left end of the timeline.
const TIMELINE: DVec2 = dvec2(339.0, 677.0);
const SAVE_MOMENT: DVec2 = dvec2(270.0, 237.0);
const SAVE_RECORDING: DVec2 = dvec2(270.0, 263.0);
/// The inspector's field for a selected ball's radius.
const RADIUS: usize = 6;

fn marble_is(test: impl Fn(DVec2) -> bool) -> impl Fn(&Screenshot) -> bool {
    move |screen| screen.blob(FIRST_BALL).is_some_and(|ball| test(ball.center))
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_ramp_and_a_ball_are_drawn_played_rewound_undone_saved_and_reopened() {
    const PREVIEW_SWITCH: DVec2 = dvec2(695.0, 22.0);
    let (ramp, stray, start) = (dvec2(300.0, 300.0), dvec2(800.0, 200.0), dvec2(200.0, 150.0));
    let is_at_start = marble_is(|at| at.distance(start) < 3.0);
    let has_rolled_off = marble_is(|at| at.x > 500.0 && at.y > 570.0);
    let mut desk = Desk::open(None);
    desk.press("ctrl+n");
    desk.wait_for_title("Untitled");
    // The path has the ball's colour, and would be taken for it.
    desk.click(PREVIEW_SWITCH);

    desk.drag(ramp - dvec2(150.0, 50.0), ramp + dvec2(150.0, 50.0));
    desk.press("1");
    desk.click(start);
    desk.press("3");
    desk.drag(stray - dvec2(50.0, 0.0), stray + dvec2(50.0, 0.0));
    desk.wait_until("all three are there", |screen| {
        screen.has_near(ramp, LINE) && screen.has_near(stray, LINE) && is_at_start(screen)
    });

    desk.press("space");
    desk.wait_until("the ball has rolled off the ramp", &has_rolled_off);
    desk.drag(TIMELINE + dvec2(380.0, 0.0), TIMELINE);
    desk.wait_until("the run is rewound", &is_at_start);
    desk.press("ctrl+z");
    desk.wait_until("the last line is undone", |screen| !screen.has_near(stray, LINE));

    desk.wait_for_title("*Untitled");
    desk.press("ctrl+s");
    desk.wait_for_dialog();
    desk.enter_text("marbles");
    desk.wait_for_title("marbles.ron");
    assert_eq!(desk.wait_for_text("marbles.ron", "balls").matches("from:").count(), 1);
    desk.press("ctrl+q");
    assert!(desk.wait_for_exit().success());

    desk.start_again(Some("marbles.ron"));
    desk.wait_until("the ball has rolled off again", &has_rolled_off);
    desk.press("Home");
    desk.wait_until("it is back at the start, and the preview is still off", &is_at_start);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_selected_balls_path_follows_a_line_while_that_is_dragged() {
    let falling = scene("Preview", (8.0, 4.0), false).replace("gravity: (0, 0), ", "");
    let desk = Desk::open(Some(&falling));
    desk.press("Home");
    desk.wait_until("the ball is at its start", ball_is(|at| at.y < 190.0));
    let (ball, line) = (desk.find(GREEN), desk.find(RED));
    // A thin path has no pixel of the pure colour.
    let has_path = |screen: &Screenshot, at: DVec2| {
        (-2..=2)
            .any(|x| matches!(screen.pixel(at + dvec2(x.into(), 0.0)), [0..40, 128..=255, 0..40]))
    };
    let (above, below) = (line.center - dvec2(0.0, 60.0), line.center + dvec2(0.0, 120.0));

    desk.press("v");
    desk.click(ball.center);
    desk.wait_until("the path ends on the line", |it| has_path(it, above) && !has_path(it, below));
    desk.hold_and_move(line.center, line.center + dvec2(300.0, 0.0));
    desk.wait_until("the path goes on to the floor", |screen| has_path(screen, below));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_value_typed_while_running_outlasts_a_restart_and_a_copy_is_pasted() {
    let desk = Desk::open(Some(&plain_scene("Typed")));
    let ball = desk.find(GREEN);
    // A point that the ball covers only at twice its size.
    let outskirt = dvec2(-0.5, 0.5) * ball.width;
    desk.press("v");
    desk.click(ball.center);
    desk.inspect(RADIUS, "0,8 m");
    desk.wait_until("the ball has grown", |screen| screen.pixel(ball.center + outskirt) == GREEN);

    let place = ball.center + dvec2(300.0, 200.0);
    desk.press("r");
    desk.point_at(place);
    desk.press_at_once(&["ctrl+c", "ctrl+v", "ctrl+s"]);
    desk.wait_until("there is a second ball", |screen| screen.pixel(place + outskirt) == GREEN);
    assert_eq!(desk.wait_for_text(SCENE_FILE, "0.8").matches("radius: 0.8").count(), 2);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_run_with_a_tilt_is_saved_as_a_recording_and_as_a_scene_of_its_last_moment() {
    let mut desk = Desk::open(Some(&scene("Tilt", (8.0, 3.0), true)));
    desk.point_at(desk.find(RED).center + dvec2(200.0, 0.0));
    desk.wait_until("the line is at 20°", line_is_at(20.0));
    for (item, name) in [(SAVE_RECORDING, "run"), (SAVE_MOMENT, "moment")] {
        desk.choose_from_file_menu(item);
        desk.wait_for_dialog();
        desk.enter_text(name);
        desk.wait_for_text(&format!("{name}.ron"), "lines");
    }
    // The command fails if the replay does not come to the recorded hash.
    desk.command(&["run", "run.ron"]);

    for name in ["run.ron", "moment.ron"] {
        desk.start_again(Some(name));
        desk.wait_until("the line is at 20° again", line_is_at(20.0));
    }
}
