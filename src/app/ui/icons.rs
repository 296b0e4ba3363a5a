//! Small pictures drawn from lines, which stay sharp at any scale.

use egui::{Button, Color32, Painter, Pos2, Response, Shape, Stroke, Ui, Vec2, vec2};

#[derive(Clone, Copy)]
pub enum Icon {
    Play,
    Pause,
    Step,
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
        let response = ui.add(Button::new("").min_size(vec2(38.0, ui.spacing().interact_size.y)));
        let color = ui.style().interact(&response).text_color();
        self.paint(ui.painter(), response.rect.center(), color);
        response.on_hover_text(tooltip)
    }

    /// Paints the icon about 14 points large.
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
                fill(&[(-6.0, -6.0), (3.0, 0.0), (-6.0, 6.0)]);
                bar(4.0, 6.0);
            }
            Self::Restart => {
                let on_circle = |degrees: i16| Vec2::angled(f32::from(degrees).to_radians()) * 5.5;
                let arc = (-140..=160).step_by(15).map(|degrees| on_circle(degrees).into());
                line(&arc.collect::<Vec<_>>());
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
