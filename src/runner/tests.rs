use super::*;
use crate::scene::{Panel, Variable, ViewEntry};
use crate::timeline::records::{Sample, Subject};

const AMPLE: Duration = Duration::from_secs(3600);

fn runner(scene: &str) -> Runner {
    Runner::new(Timeline::new(Scene::built_in(scene).unwrap()))
}

fn tilt(runner: &Runner, degrees: f64) -> Request {
    let line = runner.world().lines().find(|line| line.tilt_gain.is_some()).unwrap().id;
    Request::Sway(Command::Tilt { line, degrees })
}

fn steps(count: usize) -> Vec<Request> {
    (0..count).map(|_| Request::Step).collect()
}

#[test]
fn frame_rate_and_playback_speed_never_change_the_result() {
    const SECONDS: f64 = 3.999; // Just short of a tick, so that rounding cannot add one.
    let mut reference = runner("ramps").world().clone();
    while reference.time() < SECONDS {
        reference.step();
    }
    for frames in [1, 7, 240, 3001] {
        let mut runner = runner("ramps");
        for _ in 0..frames {
            runner.answer(vec![Request::Advance(SECONDS / f64::from(frames))], AMPLE);
        }
        assert_eq!(Picture::of(runner.world()), Picture::of(&reference), "{frames} frames");
    }
}

#[test]
fn ticks_beyond_the_budget_are_dropped_and_not_owed() {
    let mut runner = runner("ramps");
    runner.answer(vec![Request::Advance(10.0)], Duration::ZERO);
    assert_eq!(runner.now(), 1);
    runner.answer(vec![Request::Advance(0.0)], AMPLE);
    assert_eq!(runner.now(), 1);
}

#[test]
fn a_pause_and_a_step_show_whole_ticks() {
    let mut runner = runner("ramps");
    let requests = vec![Request::Advance(0.5 / runner.rate()), Request::Align, Request::Step];
    let snapshot = runner.answer(requests, AMPLE).snapshot.develop();
    assert_eq!(runner.now(), 2);
    assert_eq!(snapshot.picture, Picture::of(runner.world()));
}

#[test]
fn a_refused_command_comes_back_as_a_remark() {
    let request = Request::Apply(Command::SetBounce(f64::NAN));
    assert!(runner("ramps").answer(vec![request], AMPLE).remark.is_some());
}

#[test]
fn a_replay_has_the_recorded_tilts_and_ignores_the_mouse() {
    let mut runner = runner("ramps");
    runner.answer(steps(100), AMPLE);
    runner.answer(vec![tilt(&runner, 20.0)], AMPLE);
    let end = runner.answer(steps(100), AMPLE).snapshot.develop().picture;

    runner.answer(vec![Request::Seek(51), Request::StepBack], AMPLE);
    runner.answer(vec![tilt(&runner, -20.0)], AMPLE);
    assert_eq!(runner.answer(steps(150), AMPLE).snapshot.develop().picture, end);
}

#[test]
fn idle_keys_leave_a_replay_alone_and_a_press_starts_a_new_future() {
    let mut runner = runner("maze");
    let right = Steering { right: true, ..Steering::default() };
    runner.answer(steps(10), AMPLE);
    runner.answer(vec![Request::Steer(right)], AMPLE);
    runner.answer(steps(20), AMPLE);
    let end = runner.world().hash();

    runner.answer(vec![Request::Steer(Steering::default()), Request::Seek(0)], AMPLE);
    runner.answer(steps(30), AMPLE);
    assert_eq!(runner.world().hash(), end);

    runner.answer(vec![Request::Seek(5)], AMPLE);
    let history = runner.answer(vec![Request::Steer(right), Request::Step], AMPLE).snapshot.history;
    assert_eq!(history.span, 0..=6);
}

#[test]
fn a_recording_stops_at_its_end() {
    let mut recorded = runner("ramps");
    recorded.answer(steps(30), AMPLE);
    let mut replay = Runner::new(Timeline::replaying(recorded.timeline.recording().unwrap()));
    let history = replay.answer(vec![Request::Advance(9.0)], AMPLE).snapshot.history;
    assert!(history.at_end_of_recording && history.divergence.is_none());
    assert_eq!(replay.world().hash(), recorded.world().hash());
}

fn measuring(scene: &str, panel: Panel) -> Runner {
    let mut runner = runner(scene);
    let first = runner.world().balls().next().map(|ball| crate::world::Obstacle::Ball(ball.id));
    let view = ViewEntry { panel: Some(panel), ..ViewEntry::default() };
    runner.answer(
        vec![Request::Record(Box::new(Wishes {
            view,
            subjects: vec![Subject::Mover(first.unwrap())],
            ..Wishes::default()
        }))],
        AMPLE,
    );
    runner
}

#[test]
fn the_picture_stops_at_the_instant_of_each_impact_and_the_run_is_the_same() {
    // Most of these share their tick with others.
    let mut runner = measuring("pi", Panel::Steps);
    for number in 1..=314 {
        let snapshot = runner
            .answer(vec![Request::Catch(None), Request::Advance(60.0)], AMPLE)
            .snapshot
            .develop();
        let (collision, balls) = (snapshot.caught.unwrap().collision, snapshot.picture.balls);
        let gap = if collision.is_between_balls() {
            balls[1].center.x - balls[0].center.x - 1.2
        } else {
            balls[0].center.x - 0.6
        };
        assert!(
            collision.number == number
                && snapshot.picture.time == collision.time
                && gap.abs() < 1e-9
        );
        let [before, after] =
            [0, 1].map(|when| collision.turned(0)[when] - collision.turned(1)[when]);
        assert!((before + after).length() < 1e-9);
    }
    let mut plain = World::new(&Scene::built_in("pi").unwrap());
    (0..runner.now()).for_each(|_| plain.step());
    assert_eq!(plain.hash(), runner.world().hash());

    let listed = runner.snapshot(false).impacts[156].clone();
    let (tick, number) = (listed.collision.tick, listed.collision.number);
    let snapshot = runner
        .answer(vec![Request::Thaw, Request::Revisit { tick, number }], AMPLE)
        .snapshot
        .develop();
    assert_eq!((snapshot.caught, snapshot.impacts.len()), (Some(listed), 314));
}

#[test]
fn a_plot_jumps_at_an_impact_and_keeps_its_future_until_there_is_another() {
    let mut runner = measuring("drop", Panel::Plot);
    let whole = runner.answer(steps(120), AMPLE).snapshot.series.remove(0).samples;
    let jump = whole.iter().zip(whole.iter().skip(1)).find(|(a, b)| a.time == b.time).unwrap();
    let [y, vy] = [Variable::Y, Variable::VelocityY]
        .map(|variable| move |sample: &Sample| sample.value(variable, 0.0).unwrap());
    assert!((jump.0.time - (10.0f64 / 9.81).sqrt()).abs() < 1e-9 && y(jump.0).abs() < 1e-9);
    assert!((vy(jump.1) / vy(jump.0) + 0.8).abs() < 1e-9);

    runner.answer(vec![Request::Seek(30)], AMPLE);
    assert_eq!(runner.answer(steps(60), AMPLE).snapshot.series[0].samples, whole);
    runner.answer(vec![Request::Seek(30)], AMPLE);
    let branched =
        runner.answer(vec![Request::Apply(Command::SetBounce(0.1))], AMPLE).snapshot.develop();
    assert_eq!(branched.series[0].samples.len(), 31);
}

#[test]
fn records_stay_bounded() {
    use crate::timeline::records::{MOST_IMPACTS, MOST_SAMPLES};
    let mut runner = measuring("escape", Panel::Plot);
    runner.answer(steps(MOST_SAMPLES + 10), AMPLE);
    let records = &runner.instruments.records;
    assert_eq!(
        (records.series(Subject::All).unwrap().samples.len(), records.impacts().len()),
        (MOST_SAMPLES, MOST_IMPACTS)
    );
}

#[test]
fn a_run_that_has_ended_stops_three_seconds_later_and_each_complaint_is_told_once() {
    let scene = r#"(balls: [(name: "a", pos: (0, 0))], rules: [
        (when: At(0.5), then: [Set("a.mass", "1 / (time - time)")]), (when: At(1), then: [End("")])])"#;
    let mut runner = Runner::new(Timeline::new(Scene::parse(scene).unwrap()));
    let reply = runner.answer(vec![Request::Advance(9.0)], AMPLE);
    assert!(reply.remark.is_some() && reply.snapshot.history.at_end_of_recording);
    assert_eq!(runner.now(), 240);
    let reply = runner.answer(vec![Request::Branch, Request::Advance(1.0)], AMPLE);
    assert_eq!((reply.remark, runner.now()), (None, 300));
}

#[test]
fn a_picture_that_is_used_again_is_never_stale() {
    let mut runner = runner("ramps");
    let drop = || Command::AddBall { pos: [0.0, 50.0], vel: [0.0; 2], radius: 0.1, mass: 1.0 };
    let batches = [
        vec![Request::Advance(0.105)],
        vec![Request::Advance(0.001)],
        vec![Request::Apply(drop()), Request::Advance(0.001)],
        vec![Request::Advance(0.02)],
        vec![Request::Seek(2)],
        vec![Request::Advance(0.03), Request::Align, Request::Apply(drop())],
    ];
    for batch in batches {
        let exposure = runner.answer(batch, AMPLE).snapshot.picture;
        assert_eq!(*exposure.latest, Picture::of(runner.world()));
        let gap = exposure.earlier.map(|(earlier, _)| exposure.latest.time - earlier.time);
        assert!(gap.is_none_or(|it| (it * runner.rate() - 1.0).abs() < 1e-9), "{gap:?}");
    }
}
