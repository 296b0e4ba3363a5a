//! The looks, by their pixels.

use glam::{DVec2, UVec2, dvec2};
use resvg::usvg::{Options, Tree};
use tiny_skia::{Pixmap, Transform};

use super::paint;
use crate::export::drawing::{Drawing, Form};
use crate::export::svg;
use crate::picture::palette::DARK;
use crate::picture::{Color, Look, Picture, Proportions, Region, Sheet, Traces};
use crate::scene::{Scene, Style};
use crate::world::Run;

/// The page shows 2 m on each side of the origin.
const PIXELS_PER_METRE: f64 = 40.0;
const SIDE: u32 = 160;

fn drawing(scene: &str, ticks: u32) -> Drawing {
    let (mut run, mut traces) = (Run::new(Scene::parse(scene).unwrap()), Traces::default());
    let look = &Look::new(
        run.scene(),
        &DARK,
        Proportions::of(run.world(), &Picture::of(run.world()), None),
    );
    traces.suit(&look.view);
    for _ in 0..ticks {
        traces.record(run.world());
        run.step_witnessing(|instant| traces.note(instant.collision()));
    }
    let sheet =
        Sheet { look, area: Region::around(DVec2::ZERO, 2.0), point: 1.0 / PIXELS_PER_METRE };
    Drawing::on(&Picture { traces, ..Picture::of(run.world()) }, sheet, UVec2::splat(SIDE))
}

fn color_at(page: &Pixmap, place: DVec2) -> Color {
    let at = (dvec2(2.0 + place.x, 2.0 - place.y) * PIXELS_PER_METRE).as_uvec2();
    let pixel = page.pixel(at.x, at.y).unwrap();
    [pixel.red(), pixel.green(), pixel.blue()]
}

#[test]
fn an_svg_looks_like_the_pixels_in_every_look() {
    for look in Style::WORDS {
        let scene = format!(
            "(view: (look: {look}, trails: 1, show: [Flashes]),
              world: (walls: (min: (-1.7, -1.7), max: (1.7, 1.7))),
              balls: [(pos: (-1, 1), vel: (2, 0), radius: 0.3)],
              lines: [(from: (-1.5, -0.5), to: (1.2, -0.3), arc: 50)])"
        );
        let (drawing, mut text) = (drawing(&scene, 36), Vec::new());
        svg::write(&mut text, &drawing).unwrap();
        let tree =
            Tree::from_str(str::from_utf8(&text).unwrap(), &Options::default(), &<_>::default());
        let (ours, mut theirs) = (paint(&drawing), Pixmap::new(SIDE, SIDE).unwrap());
        resvg::render(&tree.unwrap(), Transform::identity(), &mut theirs.as_mut());
        let gaps = ours.data().iter().zip(theirs.data()).map(|(a, b)| u32::from(a.abs_diff(*b)));
        let mean = f64::from(gaps.sum::<u32>()) / f64::from(3 * SIDE * SIDE);
        assert!(mean < 1.5, "{look} is off by {mean} of 255");
    }
}

#[test]
fn a_glow_is_even_where_the_pieces_of_a_line_meet() {
    let line = |lines| {
        paint(&drawing(
            &format!("(view: (look: Neon), balls: [(pos: (9, 9), radius: 0.3)], lines: [{lines}])"),
            0,
        ))
    };
    let whole = line("(from: (-3, 0), to: (3, 0))");
    let pieces = line(
        "(from: (-3, 0), to: (0, 0)), (from: (0, 0), to: (0.1, 0)), (from: (0.1, 0), to: (3, 0))",
    );
    let [near, far] = [0.3, 1.5].map(|y| color_at(&whole, dvec2(0.0, y))[2]);
    assert!(near > far + 30, "{near} and {far}");
    // The rows above the line itself, whose smooth edge is painted twice where round ends overlap.
    let glow = ..(4 * SIDE * (SIDE / 2 - 3)) as usize;
    assert!(whole.data()[glow].iter().zip(&pieces.data()[glow]).all(|(a, b)| a.abs_diff(*b) <= 3));
}

#[test]
fn a_flag_fills_its_ball_and_turns_with_it() {
    let scene = r#"(world: (gravity: (0, 0)), balls: [(pos: (0, 0), radius: 1.5, spin: 5400, picture: "flag:FR")])"#;
    let (blue, red) = ([0x00, 0x24, 0x95], [0xed, 0x29, 0x39]);
    for (ticks, hoist) in [(0, dvec2(-1.3, 0.0)), (1, dvec2(0.0, -1.3))] {
        let page = paint(&drawing(scene, ticks));
        assert_eq!([hoist, -hoist].map(|at| color_at(&page, at)), [blue, red]);
    }
}

#[test]
fn a_harder_impact_flashes_more_brightly_and_every_flash_ends() {
    let light = |mass: f64, ticks| {
        let scene = |show| {
            format!(
                "(view: (show: [{show}]), world: (gravity: (0, 0)), lines: [(from: (0, -1), to: (0, 1))],
                  balls: [(pos: (-0.35, 0), vel: (6, 0), radius: 0.3, mass: {mass}),
                    (pos: (0, 9), radius: 0.3, mass: 1), (pos: (9, 9), radius: 0.4, mass: 1)])"
            )
        };
        let [lit, plain] = ["Flashes", ""].map(|show| paint(&drawing(&scene(show), ticks)));
        lit.data().iter().zip(plain.data()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>()
    };
    let [hard, soft] = [0.4, 0.1].map(|mass| light(mass, 3));
    assert!(soft > 0 && hard > 3 * soft, "{hard} and {soft}");
    assert_eq!(light(0.4, 20), 0);
}

#[test]
fn a_trail_tapers_and_fades() {
    let scene = r##"(view: (look: Toy, background: "#ffffff", trails: 1), world: (gravity: (0, 0)),
        balls: [(pos: (-1.5, 0), vel: (3, 0), radius: 0.3, color: "#000000")])"##;
    let page = paint(&drawing(scene, 60));
    let [(new_width, new_shade), (old_width, old_shade)] = [0.7, -1.0].map(|x| {
        let across =
            (-20..20).map(|y| color_at(&page, dvec2(x, f64::from(y) / PIXELS_PER_METRE))[0]);
        (across.clone().filter(|&red| red < 250).count(), across.min())
    });
    assert!(
        new_width > 15 && (4..new_width * 2 / 3).contains(&old_width),
        "{new_width}, {old_width}"
    );
    assert!(new_shade < old_shade);
}

#[test]
fn what_rules_have_changed_is_drawn_as_it_is_now() {
    let scene = r##"(world: (gravity: (0, 0)), balls: [(name: "a", pos: (0, 0), radius: 0.2)],
        lines: [(name: "b", from: (-1, 1.5), to: (1, 1.5), thickness: 0.2)],
        rules: [(when: At(0.02), then: [Set("a.radius", "1"), Paint("a", "#ff0000"), Remove("b")])])"##;
    let seen = |ticks| {
        let page = paint(&drawing(scene, ticks));
        [dvec2(-0.9, 0.0), dvec2(0.0, 1.5)].map(|at| color_at(&page, at))
    };
    assert_eq!([seen(0), seen(3)], [[DARK.background, DARK.line], [[255, 0, 0], DARK.background]]);
}

#[test]
fn a_see_through_card_is_the_same_all_over() {
    let mut drawing = Drawing::blank(UVec2::splat(SIDE), [0; 3]);
    let corners = [(40.0, 40.0), (120.0, 40.0), (120.0, 100.0), (40.0, 100.0)].map(DVec2::from);
    drawing.add(Form::Polygon { corners: corners.into(), radius: 10.0 }, [200; 3]);
    drawing.marks[0].opacity = 0.5;
    let page = paint(&drawing);
    let down_the_middle = [25, 35, 45, 70, 105, 115].map(|y| page.pixel(80, y).unwrap().red());
    assert_eq!(down_the_middle, [0, 100, 100, 100, 100, 0]);
}
