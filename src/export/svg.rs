//! A drawing as SVG.

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use glam::DVec2;
use rustc_hash::FxHashMap;
use tiny_skia::PixmapRef;

use super::drawing::profiles::{bell, dusk, opacity_of};
use super::drawing::{Drawing, FLIP_Y, Form, Mark};
use crate::picture::{Anchor, Color, LIT_SPOT, Text};
use crate::scene::Square;

/// The straight pieces that a gradient's curve is made of.
const GRADIENT_STEPS: u8 = 10;
/// A streak is a line of this width with a blur of this deviation, both in its reach. Its middle
/// then keeps this share of its opacity.
const STREAK_WIDTH: f64 = 0.9;
const STREAK_BLUR: f64 = 0.235;
const STREAK_PEAK: f64 = 0.944;

pub fn write(out: &mut impl Write, drawing: &Drawing) -> io::Result<()> {
    let [width, height] = drawing.size.to_array();
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
    write!(
        out,
        r#"viewBox="0 0 {width} {height}" stroke-linecap="round" stroke-linejoin="round" "#
    )?;
    writeln!(out, r#"font-family="Inter, sans-serif" font-weight="600" xml:space="preserve">"#)?;
    let mut defs = Definitions::default();
    let backdrop = defs.backdrop(drawing);
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="{backdrop}"/>"#)?;
    // Streaks that are blurred together have no seams.
    let reach_of = |mark: &Mark| match mark.form {
        Form::Streak { reach, .. } => Some(reach),
        _ => None,
    };
    for marks in drawing.marks.chunk_by(|a, b| reach_of(a) == reach_of(b)) {
        let blur = reach_of(&marks[0]).map(|reach| defs.blur(reach, drawing));
        blur.iter()
            .try_for_each(|id| writeln!(out, r#"<g filter="url(#{id})" stroke-linecap="butt">"#))?;
        marks.iter().try_for_each(|mark| writeln!(out, "{}", element(mark, &mut defs)))?;
        blur.iter().try_for_each(|_| writeln!(out, "</g>"))?;
    }
    if !defs.all.is_empty() {
        writeln!(out, "<defs>\n{}\n</defs>", defs.all.join("\n"))?;
    }
    writeln!(out, "</svg>")
}

/// The gradients, blurs and pictures that elements refer to, each written once.
#[derive(Default)]
struct Definitions {
    all: Vec<String>,
    ids: FxHashMap<String, String>,
}

impl Definitions {
    /// The id of what `key` stands for. `rest` gives what follows the id in its element.
    fn id(&mut self, tag: &str, key: String, rest: impl FnOnce() -> String) -> String {
        let id = self.ids.entry(key).or_insert_with(|| {
            let id = format!("d{}", self.all.len());
            self.all.push(format!(r#"<{tag} id="{id}" {}</{tag}>"#, rest()));
            id
        });
        id.clone()
    }

    fn backdrop(&mut self, Drawing { backdrop, .. }: &Drawing) -> String {
        let ([top, bottom], [y1, y2]) = (backdrop.colors.map(hex), backdrop.heights);
        if backdrop.is_even() {
            return top;
        }
        let id = self.id("linearGradient", "backdrop".into(), || {
            let way = format!(r#"gradientUnits="userSpaceOnUse" x2="0" y1="{y1:.2}" y2="{y2:.2}""#);
            format!(r#"{way}><stop stop-color="{top}"/><stop offset="1" stop-color="{bottom}"/>"#)
        });
        format!("url(#{id})")
    }

    fn blur(&mut self, reach: f64, drawing: &Drawing) -> String {
        let (size, deviation) = (drawing.size.as_dvec2() + 2.0 * reach, STREAK_BLUR * reach);
        self.id("filter", format!("blur {reach:.2}"), || {
            let corner = format!(r#"x="{0:.2}" y="{0:.2}""#, -reach);
            let area = format!(r#"{corner} width="{:.2}" height="{:.2}""#, size.x, size.y);
            let units = r#"filterUnits="userSpaceOnUse" color-interpolation-filters="sRGB""#;
            format!(r#"{units} {area}><feGaussianBlur stdDeviation="{deviation:.2}"/>"#)
        })
    }

    /// One for a disc, that spreads from a place in it as far as the rim is.
    fn gradient(&mut self, from: DVec2, color: &str, opacity_at: fn(f32) -> f32) -> String {
        self.id("radialGradient", format!("{from} {color}"), || {
            let stops = (0..=GRADIENT_STEPS).map(|step| {
                let offset = f32::from(step) / f32::from(GRADIENT_STEPS);
                let paint =
                    format!(r#"stop-color="{color}" stop-opacity="{:.3}""#, opacity_at(offset));
                format!(r#"<stop offset="{offset}" {paint}/>"#)
            });
            let (DVec2 { x, y }, reach) = (from / 2.0 + 0.5, (1.0 + from.length()) / 2.0);
            format!(r#"cx="{x:.3}" cy="{y:.3}" r="{reach:.3}">{}"#, stops.collect::<String>())
        })
    }

    /// One that fills a disc of radius 1.
    fn picture(&mut self, square: &Square) -> String {
        let disc = self.id("clipPath", "disc".into(), || r#"><circle r="1"/>"#.into());
        self.id("image", format!("{square:p}"), || {
            let pixels = square.of_at_least(Square::SIDE);
            let png =
                PixmapRef::from_bytes(pixels, Square::SIDE, Square::SIDE).map(|it| it.encode_png());
            let data = STANDARD.encode(png.and_then(Result::ok).expect("memory can be written to"));
            let place = format!(r#"x="-1" y="-1" width="2" height="2" clip-path="url(#{disc})""#);
            format!(r#"{place} href="data:image/png;base64,{data}">"#)
        })
    }
}

fn element(Mark { form, color, opacity, rim }: &Mark, defs: &mut Definitions) -> String {
    let color = hex(*color);
    let clearness =
        if *opacity < 1.0 { format!(r#" opacity="{opacity:.2}""#) } else { String::new() };
    let fill = format!(r#"fill="{color}"{clearness}"#);
    let fill_with = |id: String| format!(r#"fill="url(#{id})"{clearness}"#);
    let stroke = |width: f64| format!(r#"stroke="{color}" stroke-width="{width:.2}""#);
    let outline = |width: f64| format!(r#"fill="none" {}{clearness}"#, stroke(width));
    let circle =
        |DVec2 { x, y }, radius: f64| format!(r#"cx="{x:.2}" cy="{y:.2}" r="{radius:.2}""#);
    let placed = |DVec2 { x, y }, axis: DVec2| {
        format!(
            r#"transform="translate({x:.2} {y:.2}) rotate({:.2})""#,
            axis.to_angle().to_degrees()
        )
    };
    match *form {
        Form::Disc { center, radius } => format!("<circle {} {fill}/>", circle(center, radius)),
        Form::Ring { center, radius, width } => {
            format!("<circle {} {}/>", circle(center, radius), outline(width))
        }
        Form::Stroke { points: ref way, width } => {
            format!("<polyline {} {}/>", points(way), outline(width))
        }
        Form::Polygon { ref corners, radius } => {
            format!("<polygon {} {fill} {}/>", points(corners), stroke(2.0 * radius))
        }
        Form::Oval { center, axis, half_size: DVec2 { x: rx, y: ry } } => {
            format!(r#"<ellipse rx="{rx:.2}" ry="{ry:.2}" {} {fill}/>"#, placed(center, axis))
        }
        Form::Halo { center, radius } => {
            let fill = fill_with(defs.gradient(DVec2::ZERO, &color, |share| bell(share * share)));
            format!("<circle {} {fill}/>", circle(center, radius))
        }
        Form::Shade { center, radius } => {
            let fill = fill_with(defs.gradient(LIT_SPOT * FLIP_Y, &color, dusk));
            format!("<circle {} {fill}/>", circle(center, radius))
        }
        Form::Streak { ends, reach } => {
            let opacity = f64::from(opacity_of(*opacity as f32)) / STREAK_PEAK;
            let stroke = stroke(STREAK_WIDTH * reach);
            format!(r#"<polyline {} {stroke} stroke-opacity="{opacity:.2}"/>"#, points(&ends))
        }
        Form::Picture { center, radius, axis, ref square } => {
            let (id, place) = (defs.picture(square), placed(center, axis));
            let picture = format!(r##"<use href="#{id}" transform="scale({radius:.2})"/>"##);
            format!("<g {place}{clearness}>{picture}</g>")
        }
        Form::Text { ref text, at: DVec2 { x, y }, size, anchor } => {
            let anchor = match anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            let rim = rim.map(hex).map_or_else(String::new, |rim| {
                let width = 2.0 * Text::RIM * size;
                format!(r#" stroke="{rim}" stroke-width="{width:.2}" paint-order="stroke""#)
            });
            let style = format!(r#"font-size="{size:.2}" text-anchor="{anchor}" {fill}{rim}"#);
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
