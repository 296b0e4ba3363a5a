//! Measures what is heard, as one would a recording.

use std::f64::consts::TAU;

use super::mixer::CEILING;
use super::*;
use crate::scene::Instrument;
use crate::world::Run;

const SECOND: f64 = RATE as f64;

fn hear_at(scene: &str, span: Span) -> Vec<Frame> {
    let (mut run, mut listener) = (Run::new(Scene::parse(scene).unwrap()), Listener::default());
    while run.world().time() < span.start + span.seconds * span.speed {
        run.step_witnessing(|instant| listener.note(instant));
        listener.end_tick(&run);
    }
    Track::new(listener, span).frames().collect()
}

fn hear(scene: &str, seconds: f64) -> Vec<Frame> {
    hear_at(scene, Span { start: 0.0, speed: 1.0, lead_in: 0.0, seconds })
}

/// A ball that lands on the floor of a box 0.2 s after the start, and half as hard 0.2 s later.
fn drop_of(ball: &str, more: &str) -> String {
    format!(
        "(world: (gravity: (0, -10), bounce: 0.5, walls: (min: (-2, 0), max: (2, 2))),
          balls: [(pos: (0, 0.3), radius: 0.1, {ball})], {more})"
    )
}

/// Each first sample after a hundredth of a second of silence.
pub fn onsets(frames: &[Frame]) -> Vec<usize> {
    let is_onset = |&at: &usize| {
        frames[at] != [0; 2] && frames[at.saturating_sub(480)..at].iter().all(|&it| it == [0; 2])
    };
    (0..frames.len()).filter(is_onset).collect()
}

fn peak(frames: &[Frame], side: usize) -> f64 {
    frames.iter().map(|it| f64::from(it[side]).abs() / f64::from(i16::MAX)).fold(0.0, f64::max)
}

/// The amplitude at one frequency.
fn amount(frames: &[Frame], hertz: f64) -> f64 {
    let terms = frames.iter().enumerate().map(|(at, it)| {
        glam::DVec2::from_angle(TAU * hertz * at as f64 / SECOND) * f64::from(it[0])
    });
    terms.sum::<glam::DVec2>().length() / frames.len() as f64
}

fn strongest(frames: &[Frame], among: impl Iterator<Item = f64>) -> f64 {
    among.map(|it| (it, amount(frames, it))).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
}

#[test]
fn an_impact_sounds_at_its_own_sample_and_as_loud_as_its_impulse() {
    let heard = hear(&drop_of("", "").replace("0.3", "0.9"), 1.0);
    assert_eq!((heard.len(), &onsets(&heard)[..]), (48_000, &[19_200, 38_400][..]));
    let ratio = peak(&heard[38_400..], 0) / peak(&heard[..38_400], 0);
    assert!((ratio - 0.5).abs() < 1e-3, "{ratio}");
    // Between two ticks, too: a fall of 0.21 m takes 9837.07 samples.
    assert_eq!(onsets(&hear(&drop_of("", "").replace("0.3", "0.31"), 0.3)), [9837]);
}

#[test]
fn slow_motion_moves_the_onsets_and_keeps_the_sound() {
    let scene = drop_of(r#"note: "A4""#, "");
    let slow = hear_at(&scene, Span { start: 0.1, speed: 0.25, lead_in: 0.1, seconds: 0.6 });
    assert_eq!((slow.len(), &onsets(&slow)[..]), (28_800, &[24_000][..]));
    let usual = hear(&scene, 0.3);
    let mut pairs = slow[24_000..28_000].iter().zip(&usual[9600..]);
    assert!(pairs.all(|(slow, usual)| (slow[0] - usual[0]).abs() <= 1));
}

#[test]
fn a_countdown_ends_on_a_higher_note() {
    let heard = hear_at("()", Span { start: 0.0, speed: 1.0, lead_in: 1.0, seconds: 1.2 });
    let pitch = |at: usize| strongest(&heard[at..at + 4800], [440.0, 880.0].into_iter());
    assert_eq!((pitch(0), pitch(48_000)), (440.0, 880.0));
}

/// The pitch of each of the first three bounces, which are at 0.2, 0.6 and 1 s.
fn tune(more: &str) -> [f64; 3] {
    let heard = hear(&drop_of("bounce: 1", more).replace("bounce: 0.5", "bounce: 1"), 1.1);
    assert_eq!(onsets(&heard)[0], 9600);
    let pitches = [220.0, 440.0, 880.0];
    [9600, 28_800, 48_000].map(|at| strongest(&heard[at..at + 2400], pitches.into_iter()))
}

#[test]
fn a_melody_is_played_one_note_to_a_bounce_and_starts_again() {
    assert_eq!(tune(r#"sound: (melody: "A5 A3")"#), [880.0, 220.0, 880.0]);
}

#[test]
fn a_rule_plays_its_note_at_the_instant_of_its_event() {
    let rule = r#"sound: (clicks: 0), rules: [(when: Hit("*", "wall"), then: [Note("A4")])]"#;
    assert_eq!(tune(rule), [440.0; 3]);
}

#[test]
fn every_instrument_plays_a_note_at_its_pitch() {
    for instrument in Instrument::WORDS {
        let scene =
            drop_of(r#"note: "A4", bounce: 0"#, &format!("sound: (instrument: {instrument})"));
        let heard = &hear(&scene, 0.5)[9600..];
        let semitones = (-12..=36).map(|it| 440.0 * (f64::from(it) / 12.0).exp2());
        assert_eq!(strongest(heard, semitones), 440.0, "{instrument}");
        assert_eq!(strongest(heard, [439.5, 440.0, 440.5].into_iter()), 440.0, "{instrument}");
    }
}

#[test]
fn a_ball_four_times_the_size_clicks_an_octave_lower() {
    let pitch = |radius: f64| {
        let ball = format!("pos: (0, {}), radius: {radius}", radius + 0.2);
        let heard = hear(&drop_of("", "").replace("pos: (0, 0.3), radius: 0.1", &ball), 0.3);
        strongest(&heard[9600..12_000], (20..150).map(|it| f64::from(it) * 10.0))
    };
    let (small, large) = (pitch(0.05), pitch(0.2));
    assert!((small / large - 2.0).abs() < 0.05, "{small} and {large}");
}

#[test]
fn a_sound_comes_from_the_side_of_its_impact() {
    let balance = |x: &str| {
        let heard = hear(&drop_of("", "").replace("(0, 0.3)", &format!("({x}, 0.3)")), 0.25);
        peak(&heard, 1) / peak(&heard, 0)
    };
    assert!(balance("-1.5") < 0.51 && balance("0") == 1.0 && balance("1.5") > 1.99);
}

#[test]
fn atoms_and_planets_sound_as_marbles_do() {
    let sound = |size: f64, mass: f64| {
        let scene = format!(
            "(world: (gravity: (0, 0), bounce: 1), balls: [
                (pos: (0, 0), vel: ({size:e}, 0), radius: {size:e}, mass: {mass:e}),
                (pos: ({:e}, 0), radius: {size:e}, mass: {mass:e})])",
            2.1 * size
        );
        let heard = hear(&scene, 0.15);
        (onsets(&heard), (peak(&heard, 0) * 1000.0).round())
    };
    let marbles = sound(0.01, 0.005);
    assert!(marbles.0 == [4800] && marbles.1 > 100.0, "{marbles:?}");
    assert_eq!([sound(1e-10, 1e-26), sound(6e6, 6e24)], [marbles.clone(), marbles]);
}

#[test]
fn what_has_come_to_rest_is_silent() {
    let heard = hear(&drop_of("", ""), 1.2);
    assert!(peak(&heard[..38_400], 0) > 0.05 && peak(&heard[38_400..], 0) == 0.0);
}

#[test]
fn any_number_of_strikes_stays_under_the_ceiling() {
    let mut mixer = mixer::Mixer::default();
    for number in 0..2000 {
        let timbre = [Timbre::Knock, Timbre::Note(Instrument::Bell)][number % 2];
        // All in step, which is the worst that they can do.
        mixer.add(
            number as u64 / 500 * 700,
            Strike { time: 0.0, timbre, hertz: 480.0, level: 2.0, pan: 0.8 },
        );
    }
    let heard: Vec<_> = (0..40).flat_map(|_| mixer.next_block()).collect();
    let peak = peak(&heard, 1);
    assert!(peak > 0.7 && peak < f64::from(CEILING) + 1e-4, "{peak}");
}

#[test]
fn a_gas_is_a_steady_rustle() {
    let scene = "(world: (gravity: (0, 0), bounce: 1, walls: (min: (0, 0), max: (4, 4))),
        grids: [(ball: (pos: (0.2, 0.2), radius: 0.07), columns: 18, rows: 18, step: (0.2, 0.2), speed: 3)])";
    let heard = hear(scene, 0.6);
    for piece in heard[9600..].chunks(4800) {
        let squares = piece.iter().map(|it| (f64::from(it[0]) / f64::from(i16::MAX)).powi(2));
        let level = (squares.sum::<f64>() / piece.len() as f64).sqrt();
        assert!((0.01..0.1).contains(&level) && peak(piece, 0) < 0.5, "{level}");
    }
}

#[test]
fn notes_and_music_make_a_scene_musical() {
    let is = |ball, more| is_musical(&Scene::parse(&drop_of(ball, more)).unwrap());
    assert!(!is("", "sound: (instrument: Bell)"));
    assert!(is(r#"note: "C4""#, "") && is("", r#"sound: (melody: "C4")"#));
    assert!(is("", r#"rules: [(when: At(1), then: [Note("C4")])]"#));
    assert!(is("", r#"parts: [Box(center: (1, 1), size: (0.5, 0.5), line: (note: "C4"))]"#));
}
