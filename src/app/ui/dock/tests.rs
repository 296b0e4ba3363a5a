use egui::epaint::{ClippedShape, Shape};
use egui::{Color32, Context, RawInput, Rect, Vec2, vec2};

use super::*;
use crate::app::sandbox::tests::{sandbox, step};
use crate::app::ui::{sidebar::Sidebar, status_bar, tool_rail, toolbar, transport};

/// The window at its first size, and on a small laptop, each at 100%, 125% and 150%.
const WINDOWS: [Vec2; 6] = [
    vec2(1280.0, 720.0),
    vec2(1024.0, 576.0),
    vec2(853.0, 480.0),
    vec2(1366.0, 768.0),
    vec2(1093.0, 614.0),
    vec2(911.0, 512.0),
];

/// A piece of text as it is painted.
#[derive(Debug)]
struct Words {
    text: String,
    /// The part of it that shows.
    room: Rect,
    color: Color32,
}

struct Window {
    egui: Context,
    sandbox: Sandbox,
}

impl Window {
    /// Shows a tab a second after two balls have hit each other off-centre.
    fn after_a_hit(friction: f64, tab: Panel) -> Self {
        let mut sandbox = sandbox(&format!(
            r##"(world: (gravity: (0, 0), bounce: 1, friction: {friction}), balls: [
                (name: "red", pos: (0, 0), vel: (3, 0), radius: 0.5, color: "#f28b6b"),
                (name: "navy", pos: (2, 0.5), radius: 0.5, color: "#101060")])"##
        ));
        sandbox.look.view.panel = Some(tab);
        step(&mut sandbox, 80);
        sandbox.look.focus = Some(crate::world::Obstacle::Ball(sandbox.picture().balls[0].id));
        let egui = Context::default();
        theme::install(&egui);
        Self { egui, sandbox }
    }

    /// Returns the room that is left for the stage, and the words of the whole window.
    fn show(&mut self, size: Vec2) -> (Rect, Vec<Words>) {
        let (mut stage, mut shapes) = (Rect::NOTHING, Vec::new());
        // The bars find their heights in the first frames.
        for _ in 0..3 {
            let screen_rect = Some(Rect::from_min_size(Default::default(), size));
            let sandbox = &mut self.sandbox;
            let mut output = self.egui.run_ui(RawInput { screen_rect, ..<_>::default() }, |ui| {
                toolbar::show(ui, sandbox, &[]);
                Sidebar::default().show(ui, sandbox, &mut <_>::default(), "Hit").unwrap();
                status_bar::show(ui, sandbox);
                transport::show(ui, sandbox);
                tool_rail::show(ui, sandbox.editor.tool());
                show(ui, sandbox);
                stage = ui.available_rect_before_wrap();
            });
            output.textures_delta.clear();
            shapes = output.shapes;
        }
        let words = shapes.into_iter().filter_map(|ClippedShape { clip_rect, shape, .. }| {
            let Shape::Text(it) = shape else { return None };
            let room = it.visual_bounding_rect().intersect(clip_rect);
            let color = it.galley.job.sections.first()?.format.color;
            (room.is_positive() && !it.galley.text().is_empty()).then(|| Words {
                text: it.galley.text().to_owned(),
                room,
                color,
            })
        });
        (stage, words.collect())
    }
}

#[test]
fn at_every_size_the_stage_keeps_half_of_the_height_and_no_words_cover_others() {
    for (size, (tab, name, _)) in WINDOWS.into_iter().flat_map(|it| TABS.map(|tab| (it, tab))) {
        let (stage, mut words) = Window::after_a_hit(0.3, tab).show(size);
        assert!(stage.height() >= size.y / 2.0, "{name} at {size} leaves {stage}");
        words.retain(|it| it.room.top() > stage.bottom() && it.room.left() < stage.right());
        assert!([name, "CSV…"].iter().all(|name| words.iter().any(|it| it.text == *name)));
        for (place, a) in words.iter().enumerate() {
            let covered = words[..place].iter().find(|b| a.room.shrink(1.0).intersects(b.room));
            assert!(covered.is_none(), "{name} at {size}: {a:?} covers {covered:?}");
        }
    }
}

#[test]
fn the_panel_gets_its_height_back_when_the_window_does() {
    let mut window = Window::after_a_hit(0.0, Panel::Steps);
    let (before, _) = window.show(WINDOWS[0]);
    for small in [vec2(1.0, 1.0), vec2(900.0, 300.0)] {
        window.show(small);
        assert_eq!(window.show(WINDOWS[0]).0, before);
    }
}

#[test]
fn kinetic_energy_is_one_number_wherever_it_is_shown() {
    let mut window = Window::after_a_hit(0.3, Panel::Energy);
    let now = window.sandbox.snapshot().readings.account.now;
    assert!(now.rotational > 0.01);
    let (_, words) = window.show(WINDOWS[0]);
    let pairs = words.windows(2).filter(|pair| pair[0].text.starts_with("Kinetic"));
    let shown: Vec<_> = pairs.map(|pair| pair[1].text.as_str()).collect();
    let whole = now.kinetic + now.rotational;
    assert_eq!(shown, [format!("{whole:.4} J").as_str(); 2]);

    (window.sandbox.look.view.panel, window.sandbox.look.focus) = (Some(Panel::Plot), None);
    step(&mut window.sandbox, 1);
    let plot = String::from_utf8(plot::table(&window.sandbox).unwrap()).unwrap();
    let column = plot.split(',').position(|name| name == "kinetic energy (J)").unwrap();
    let plotted = plot.lines().last().unwrap().split(',').nth(column).unwrap();
    assert!((plotted.parse::<f64>().unwrap() - whole).abs() < 1e-9, "{plotted} for {whole}");
}

#[test]
fn the_numbers_of_pale_and_dark_balls_can_be_read_in_both_themes() {
    for light in [false, true] {
        let mut window = Window::after_a_hit(0.0, Panel::Steps);
        theme::set_light(&window.egui, light);
        window.sandbox.look.palette = theme::ink().palette;
        let (_, mut words) = window.show(WINDOWS[0]);
        words.retain(|it| it.text.starts_with('v') && it.text.ends_with("m/s"));
        assert_eq!(words.len(), 8);
        for it in words {
            assert!(theme::contrast(it.color, theme::ink().panel) >= 4.5, "{it:?}");
        }
    }
}

#[test]
fn the_frame_is_turned_the_short_way_and_the_sum_comes_out() {
    let (_, words) = Window::after_a_hit(0.0, Panel::Steps).show(WINDOWS[0]);
    let lines = [
        "x′ is the line of centres, at 30.00°.",
        "v₁′ = (2.598, -1.500) m/s",
        "J = (1 + e)(v₁x′ − v₂x′) / (1/m₁ + 1/m₂)",
        "= 2 × 2.598 / (1/1 + 1/1)",
        "= 2.598 N s passes from 1 to 2",
    ];
    for line in lines {
        assert!(words.iter().any(|it| it.text == line), "{line} is not among {words:?}");
    }
}

#[test]
fn every_tab_can_be_drawn_when_the_numbers_are_zero_tiny_huge_or_all_alike() {
    let crowds = [
        "",
        "(pos: (0, 0))",
        "(pos: (3, 4), fixed: true)",
        "(pos: (0, 0), vel: (1e-150, 0))",
        "(pos: (0, 0), vel: (1e-310, 1e-320))",
        "(pos: (1e6, 0), vel: (0, 1e-20))",
        "(pos: (0, 1e6), vel: (1e-20, 0))",
        "(pos: (0, 0), vel: (1e9, 0), mass: 1e30), (pos: (1, 0), mass: 1e-30)",
    ];
    let plots = ["", "x: X, y: [Y]", "x: X, y: [VelocityY]", "x: Speed, y: [MomentumX]"];
    let egui = Context::default();
    theme::install(&egui);
    let screen_rect = Some(Rect::from_min_size(Default::default(), vec2(1000.0, 600.0)));
    for (balls, plot) in crowds.into_iter().flat_map(|balls| plots.map(|plot| (balls, plot))) {
        let scene = format!("(world: (gravity: (0, 0)), balls: [{balls}], view: (plot: ({plot})))");
        let mut sandbox = sandbox(&scene);
        for (tab, name, _) in TABS {
            println!("{name} of {scene}");
            sandbox.look.view.panel = Some(tab);
            for _ in 0..2 {
                step(&mut sandbox, 1);
                let input = RawInput { screen_rect, ..RawInput::default() };
                let mut output = egui.run_ui(input, |ui| _ = show(ui, &mut sandbox));
                output.textures_delta.clear();
                assert!(!egui.tessellate(output.shapes, 1.0).is_empty());
            }
            assert!(table(&sandbox).is_ok());
        }
    }
}
