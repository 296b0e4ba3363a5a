//! A drawing as SVG.

use std::io::{self, Write};

use glam::DVec2;

use super::drawing::{Drawing, Form, Mark};
use crate::picture::{Anchor, Color};

pub fn write(out: &mut impl Write, drawing: &Drawing) -> io::Result<()> {
    let [width, height] = drawing.size.to_array();
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
    write!(
        out,
        r#"viewBox="0 0 {width} {height}" stroke-linecap="round" stroke-linejoin="round" "#
    )?;
    writeln!(out, r#"font-family="Inter, sans-serif" font-weight="600" xml:space="preserve">"#)?;
    let background = hex(drawing.background);
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="{background}"/>"#)?;
    drawing.marks.iter().try_for_each(|mark| writeln!(out, "{}", element(mark)))?;
    writeln!(out, "</svg>")
}

fn element(Mark { form, color, opacity }: &Mark) -> String {
    let color = hex(*color);
    let clearness =
        if *opacity < 1.0 { format!(r#" opacity="{opacity:.2}""#) } else { String::new() };
    let fill = format!(r#"fill="{color}"{clearness}"#);
    let stroke = |width: f64| format!(r#"stroke="{color}" stroke-width="{width:.2}""#);
    let circle =
        |DVec2 { x, y }, radius: f64| format!(r#"cx="{x:.2}" cy="{y:.2}" r="{radius:.2}""#);
    match *form {
        Form::Disc { center, radius } => format!("<circle {} {fill}/>", circle(center, radius)),
        Form::Ring { center, radius, width } => {
            format!(r#"<circle {} fill="none" {}/>"#, circle(center, radius), stroke(width))
        }
        Form::Stroke { points: ref way, width } => {
            format!(r#"<polyline {} fill="none" {}/>"#, points(way), stroke(width))
        }
        Form::Polygon { ref corners, radius } => {
            format!("<polygon {} {fill} {}/>", points(corners), stroke(2.0 * radius))
        }
        Form::Oval { center: DVec2 { x, y }, axis, half_size: DVec2 { x: rx, y: ry } } => {
            let place =
                format!("translate({x:.2} {y:.2}) rotate({:.2})", axis.to_angle().to_degrees());
            format!(r#"<ellipse rx="{rx:.2}" ry="{ry:.2}" transform="{place}" {fill}/>"#)
        }
        Form::Text { ref text, at: DVec2 { x, y }, size, anchor } => {
            let anchor = match anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            let style = format!(r#"font-size="{size:.2}" text-anchor="{anchor}" {fill}"#);
            format!(r#"<text x="{x:.2}" y="{y:.2}" {style}>{text}</text>"#)
        }
    }
}

fn points(points: &[DVec2]) -> String {
    let pairs: Vec<_> = points.iter().map(|DVec2 { x, y }| format!("{x:.2},{y:.2}")).collect();
    format!(r#"points="{}""#, pairs.join(" "))
}

fn hex([red, green, blue]: Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
