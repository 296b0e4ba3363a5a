//! Small pictures drawn from lines, which stay sharp at any scale.

use egui::{Button, Color32, Painter, Pos2, Response, Shape, Stroke, Ui, Vec2, vec2};

use crate::editor::Tool;

#[derive(Clone, Copy)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "some are for Linux's file dialog"))]
pub enum Icon {
    Play,
    Pause,
    Step,
    StepBack,
    Start,
    Impact,
    Close,
    Undo,
    Redo,
    Tool(Tool),
    Restart,
    Folder,
    File,
    Up,
    Menu,
    Folded,
}

impl Icon {
    /// A button that shows only the icon.
    pub fn button(self, ui: &mut Ui, tooltip: &str) -> Response {
        let response = ui.add(Button::new("").min_size(vec2(34.0, ui.spacing().interact_size.y)));
        let color = ui.style().interact(&response).text_color();
        self.paint(ui.painter(), response.rect.center(), color);
        response.on_hover_text(tooltip)
    }

    /// Paints the icon about 14 points large, and a tool's about 18.
    pub fn paint(self, painter: &Painter, center: Pos2, color: Color32) {
        let place =
            |points: &[(f32, f32)]| points.iter().map(|&p| center + Vec2::from(p)).collect();
        let pen = Stroke::new(1.6, color);
        let fill = |points: &[_]| {
            painter.add(Shape::convex_polygon(place(points), color, Stroke::NONE));
        };
        let line = |points: &[_]| {
            painter.add(Shape::line(place(points), pen));
        };
        let bar = |left, right| fill(&[(left, -6.0), (right, -6.0), (right, 6.0), (left, 6.0)]);
        match self {
            Self::Play => fill(&[(-4.0, -6.5), (6.5, 0.0), (-4.0, 6.5)]),
            Self::Pause => {
                bar(-5.0, -2.0);
                bar(2.0, 5.0);
            }
            Self::Step => {
                bar(-6.0, -4.0);
                fill(&[(-1.5, -6.0), (6.5, 0.0), (-1.5, 6.0)]);
            }
            Self::StepBack => {
                fill(&[(1.5, -6.0), (1.5, 6.0), (-6.5, 0.0)]);
                bar(4.0, 6.0);
            }
            Self::Start => {
                bar(-8.0, -6.0);
                fill(&[(1.0, -6.0), (1.0, 6.0), (-6.0, 0.0)]);
                fill(&[(8.0, -6.0), (8.0, 6.0), (1.0, 0.0)]);
            }
            Self::Impact => {
                line(&[(-8.0, -6.0), (-3.0, 0.0)]);
                line(&[(-8.0, 6.5), (8.0, 6.5)]);
                line(&[(5.0, -1.0), (8.0, -4.5)]);
                painter.circle_filled(center + vec2(0.5, 2.2), 3.4, color);
            }
            Self::Close => [1.0, -1.0]
                .into_iter()
                .for_each(|side| line(&[(-4.5, -4.5 * side), (4.5, 4.5 * side)])),
            Self::Undo | Self::Redo => {
                let side = if matches!(self, Self::Undo) { 1.0 } else { -1.0 };
                let bend = arc((1.5, 1.5), 4.5, -90, 90);
                let shaft = [&[(-5.5, -3.0)], &bend[..], &[(-2.5, 6.0)]].concat();
                for part in [&shaft[..], &[(-2.5, -6.5), (-6.0, -3.0), (-2.5, 0.5)]] {
                    line(&part.iter().map(|&(x, y)| (x * side, y)).collect::<Vec<_>>());
                }
            }
            Self::Tool(tool) => {
                let (lines, discs) = tool_drawing(tool);
                lines.iter().for_each(|points| line(points));
                for (x, y, radius) in discs {
                    painter.circle_filled(center + vec2(x, y), radius, color);
                }
            }
            Self::Restart => {
                line(&arc((0.0, 0.0), 5.5, -140, 160));
                fill(&[(-7.0, -7.0), (-1.5, -1.5), (-7.0, -1.5)]);
            }
            Self::Folder => {
                fill(&[(-7.0, -6.0), (-2.0, -6.0), (0.0, -3.0), (-7.0, -3.0)]);
                fill(&[(-7.0, -4.0), (7.0, -4.0), (7.0, 5.0), (-7.0, 5.0)]);
            }
            Self::File => fill(&[(-5.0, -6.0), (1.0, -6.0), (5.0, -2.0), (5.0, 6.0), (-5.0, 6.0)]),
            Self::Menu => line(&[(-4.0, -2.0), (0.0, 2.0), (4.0, -2.0)]),
            Self::Folded => line(&[(-2.0, -4.0), (2.0, 0.0), (-2.0, 4.0)]),
            Self::Up => {
                line(&[(-5.0, -0.5), (0.0, -5.5), (5.0, -0.5)]);
                line(&[(0.0, -5.5), (0.0, 6.0)]);
            }
        }
    }
}

pub fn arrow(painter: &Painter, [from, tip]: [Pos2; 2], stroke: Stroke) {
    const HEAD: f32 = 9.0;
    let back = (from - tip).normalized() * HEAD.min(from.distance(tip));
    let head = vec![tip, tip + back + back.rot90() * 0.45, tip + back - back.rot90() * 0.45];
    painter.line_segment([from, tip + back], stroke);
    painter.add(Shape::convex_polygon(head, stroke.color, Stroke::NONE));
}

type Points = Vec<(f32, f32)>;

/// Clockwise on the screen, from one angle in degrees to another.
fn arc(center: (f32, f32), radius: f32, from: i16, to: i16) -> Points {
    let on_circle = |degrees: i16| Vec2::angled(f32::from(degrees).to_radians()) * radius;
    (from..=to)
        .step_by(15)
        .map(|degrees| (Vec2::from(center) + on_circle(degrees)).into())
        .collect()
}

/// A tool's lines, and its discs by centre and radius.
#[rustfmt::skip]
fn tool_drawing(tool: Tool) -> (Vec<Points>, Vec<(f32, f32, f32)>) {
    let wave = |x: f32| (x, -5.5 * (x * 0.36).sin());
    let (anchor, bob) = ((-7.0, -7.0, 2.0), (5.5, 5.5, 3.6));
    match tool {
        Tool::Hand => (
            vec![
                vec![(-4.5, -6.5), (-4.5, 3.0)], vec![(-1.2, -8.5), (-1.2, 0.0)], vec![(2.2, -8.0), (2.2, 0.0)],
                [&[(5.5, -5.5)], &arc((0.0, 3.0), 5.5, 0, 150)[..], &[(-8.5, 0.0)]].concat(),
            ],
            vec![(0.3, 3.3, 5.2)],
        ),
        Tool::Select => (
            vec![vec![(-1.5, 3.0), (-5.0, 6.5), (-5.0, -8.0), (6.0, 2.0), (1.5, 2.2), (4.0, 7.6), (1.2, 8.8), (-1.5, 3.0)]],
            vec![],
        ),
        Tool::Ball => (vec![], vec![(0.0, 0.0, 6.5)]),
        Tool::Brush => (
            vec![],
            vec![(0.0, -5.5, 2.6), (-3.2, 0.0, 2.6), (3.2, 0.0, 2.6), (-6.4, 5.5, 2.6), (0.0, 5.5, 2.6), (6.4, 5.5, 2.6)],
        ),
        Tool::Line => (vec![vec![(-7.5, -5.0), (7.5, 5.0)]], vec![(-7.5, -5.0, 2.0), (7.5, 5.0, 2.0)]),
        Tool::Path => (vec![(-9..=9i8).map(|x| wave(x.into())).collect()], vec![]),
        Tool::Box => (vec![vec![(0.0, -6.0), (7.5, -6.0), (7.5, 6.0), (-7.5, 6.0), (-7.5, -6.0), (0.0, -6.0)]], vec![]),
        Tool::Rod => (vec![vec![(-7.0, -7.0), (5.5, 5.5)]], vec![anchor, bob]),
        Tool::Rope => (vec![arc((5.0, -6.0), 12.0, 90, 180)], vec![anchor, bob]),
        Tool::Spring => (
            vec![vec![(-7.0, -7.0), (-6.0, -6.0), (-1.5, -7.0), (-6.0, -0.5), (1.5, -4.0), (-3.0, 2.5), (4.0, -1.0), (2.0, 2.0), (5.5, 5.5)]],
            vec![anchor, bob],
        ),
        Tool::Hinge => (
            vec![arc((-3.0, 3.0), 4.2, 0, 360), vec![(1.2, 3.0), (9.0, 3.0)], vec![(-1.2, -0.8), (2.5, -8.5)]],
            vec![(-3.0, 3.0, 1.5)],
        ),
        Tool::Player => (
            vec![
                [&arc((0.0, -3.5), 5.0, 180, 360)[..], &arc((0.0, 3.0), 5.0, 0, 180), &[(-5.0, -3.5)]].concat(),
                vec![(-7.5, -2.0), (-7.5, 3.5)],
            ],
            vec![(-0.6, -3.2, 1.2), (2.4, -3.2, 1.2)],
        ),
        Tool::Part => (
            vec![arc((0.0, 0.0), 8.0, -30, 270)],
            vec![(-1.0, 1.0, 2.8)],
        ),
        Tool::Eraser => (
            vec![
                vec![(0.0, 7.0), (-4.0, 7.0), (-8.0, 3.0), (2.0, -7.0), (8.0, -1.0), (0.0, 7.0)],
                vec![(-3.5, -1.5), (2.5, 4.5)],
            ],
            vec![],
        ),
    }
}
