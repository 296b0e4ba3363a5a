//! Frames, slow motion and the story.

use std::fs;

use super::{Studio, ball_in};

/// It falls at 4 m/s, and bounces 3/8 of the way through its first tick.
const BOUNCE: &str = r##"(view: (film: Square, frame: (min: (-2, 0), max: (2, 4))),
    world: (gravity: (0, 0), bounce: 1, rate: 1), lines: [(from: (-9, 0), to: (9, 0), thickness: 0)],
    balls: [(pos: (0, 2), vel: (0, -4), radius: 0.5, color: "#ff0000")])"##;
const RACE: &str = r##"(view: (film: Portrait, follow: Leader("goal")),
    world: (walls: (min: (0, 0), max: (9, 60))),
    balls: [(name: "Ann", pos: (0.5, 50), radius: 0.5, color: "#ff0000")],
    parts: [Finish(name: "goal", from: (0, 5), to: (9, 5))])"##;

impl Studio {
    fn with(scene: &str) -> Self {
        let studio = Self::new();
        fs::write(studio.0.path().join("s.ron"), scene).unwrap();
        studio
    }

    /// The middle of the red ball in each frame of a GIF.
    fn film(&self, arguments: &str) -> Vec<[f64; 2]> {
        let file = self.render("a.gif", &format!("s.ron {arguments}"));
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut film = options.read_info(&file[..]).unwrap();
        let page = usize::from(film.width());
        let (mut screen, mut places) = (vec![0; 4 * page * usize::from(film.height())], Vec::new());
        while let Some(frame) = film.read_next_frame().unwrap() {
            let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
            for (at, pixel) in frame.buffer.chunks(4).enumerate().filter(|it| it.1[3] > 0) {
                let place = (top + at / width) * page + left + at % width;
                screen[4 * place..][..4].copy_from_slice(pixel);
            }
            places.push(ball_in(&screen, page));
        }
        places
    }

    fn svg(&self, arguments: &str) -> String {
        String::from_utf8(self.render("a.svg", &format!("s.ron {arguments}"))).unwrap()
    }
}

#[test]
fn slow_motion_shows_a_bounce_within_a_tick_where_it_is() {
    let places = Studio::with(BOUNCE).film("--time 0.75 --speed 0.25 --fps 4 --size 160x160");
    assert_eq!(places.len(), 12);
    for (frame, [_, y]) in places.into_iter().enumerate() {
        let height = 0.5 + (1.5 - 0.25 * frame as f64).abs();
        assert!((y - 40.0 * (4.0 - height)).abs() <= 0.5, "{frame}: {y}");
    }
}

#[test]
fn a_countdown_comes_before_the_run_unless_the_start_is_left_out() {
    let studio = Studio::with(&BOUNCE.replace("(0, 2)", "(-1.5, 2)"));
    let heights = |more: &str| -> Vec<f64> {
        let arguments = format!("--time 0.375 --fps 8 --size 160x160 --countdown 0.25{more}");
        studio.film(&arguments).iter().map(|place| 4.0 - place[1] / 40.0).collect()
    };
    assert_eq!(heights(""), [2.0, 2.0, 2.0, 1.5, 1.0]);
    assert_eq!(heights(" --start 0.125"), [1.5, 1.0]);
}

#[test]
fn a_race_fills_an_upright_page_and_is_shot_alike_at_any_frame_rate_and_in_a_picture() {
    let studio = Studio::with(RACE);
    assert!(studio.svg("--time 0").contains(r#"width="1080" height="1920""#));
    let [few, many] =
        [2, 14].map(|fps| studio.film(&format!("--time 2.5 --fps {fps} --size 90x160")));
    assert!(few.iter().eq(many.iter().step_by(7)) && few.iter().all(|place| place[0] == 5.0));
    assert_eq!(ball_in(studio.picture("s.ron --time 2 --size 90x160").data(), 90), few[4]);
    assert!(
        !studio.svg("--time 3").contains("WINNER") && studio.svg("--time 4").contains("WINNER")
    );
}

#[test]
fn a_run_that_has_ended_holds_its_banner_and_its_score_and_not_what_has_gone() {
    let studio = Studio::with(
        r#"(balls: [(name: "Ann", pos: (0, 0))], parts: [Label(name: "sign", text: "Wait", pos: (0, 1))],
            scores: [(name: "points", label: "Points")],
            rules: [(when: At(0.5), then: [Score("points", "7"), Remove("sign"), End("Ann")])])"#,
    );
    let has = |time: &str| {
        let svg = studio.svg(time);
        ["Points", "7", "Wait", "Ann"].map(|word| svg.contains(&format!(">{word}<")))
    };
    assert_eq!(has("--time 0.25"), [true, false, true, false]);
    assert_eq!(has("--time 20"), [true, true, false, true]);
}
