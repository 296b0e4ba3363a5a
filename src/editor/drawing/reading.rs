//! Reads the lines of an SVG drawing as rows of points. Nothing that it refers to is opened.

use glam::{DVec2, dvec2};
use resvg::usvg::roxmltree::{Document, Node as Element, ParsingOptions};
use resvg::usvg::tiny_skia_path::{PathSegment, Point};
use resvg::usvg::{Group, ImageHrefResolver, Node, Options, Paint, Path, Resolvers, Tree};
use rustc_hash::FxHashMap;

use crate::picture::{Color, Region};

/// In bytes. It also holds once all that is used several times has been written out.
pub const LARGEST_DRAWING: usize = 4 << 20;
const MOST_FIGURES: usize = 2_000;
const MOST_SEGMENTS: usize = 20_000;
const DEEPEST_NESTING: u32 = 64;
/// The points that stand for one segment. A straight one needs them too where it leads into a curve.
const SAMPLES: u32 = 16;
/// The cosine of a bend that counts as a corner: about 8°.
const CORNER: f64 = 0.99;
/// A colour whose channels are closer than this is a grey, which is left to the scene's look.
const LEAST_CHROMA: u8 = 24;
/// A filled rectangle that covers this share of the page each way is the paper.
const PAPER: f64 = 0.98;

pub struct Drawing {
    pub figures: Vec<Figure>,
    /// Whether it has text or pictures.
    pub has_more: bool,
}

/// What is drawn without lifting the pen.
#[derive(Clone, Default)]
pub struct Figure {
    /// From corner to corner. Each run begins where the one before it ends.
    pub runs: Vec<Vec<DVec2>>,
    pub has_corners: bool,
    pub is_filled: bool,
    /// Of its stroke, or 0.
    pub width: f64,
    pub color: Option<Color>,
}

/// A Bézier curve by its control points: two, three or four of them.
type Segment = Vec<DVec2>;

impl Drawing {
    pub fn read(svg: &[u8]) -> Result<Self, String> {
        let text = str::from_utf8(svg).map_err(|_| "it is not plain SVG text in UTF-8")?;
        let lenient = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        let document = Document::parse_with_options(text, lenient)
            .map_err(|error| format!("it is not an SVG drawing: {error}"))?;
        if !document.root_element().has_tag_name("svg") {
            return Err("it is not an SVG drawing".to_owned());
        }
        let ids = document.descendants().filter_map(|it| Some((it.attribute("id")?, it))).collect();
        weigh(document.root_element(), &ids, 0, &mut 0)?;

        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, _, _, _| None),
            resolve_string: Box::new(|_, _, _| None),
        };
        let tree = Tree::from_xmltree(&document, &Options::default(), &Resolvers { image_href })
            .map_err(|error| error.to_string())?;
        let mut figures = Vec::new();
        add_group(tree.root(), &mut figures, &mut 0)?;
        let page = dvec2(tree.size().width().into(), tree.size().height().into());
        if let [first, _, ..] = &figures[..]
            && (first.is_filled && first.width == 0.0 && first.runs.len() == 4)
            && first.bounds().size().cmpge(page * PAPER).all()
        {
            figures.remove(0);
        }

        let has = |tag| document.descendants().any(|it| it.has_tag_name(tag));
        let reason = match (has("text"), has("image")) {
            (text, image) if !figures.is_empty() => {
                return Ok(Self { figures, has_more: text || image });
            }
            (true, _) => "it has only text; turn that into paths in the drawing program",
            (_, true) => "it has only pictures; trace them as paths in the drawing program",
            _ => "it has no visible lines or shapes",
        };
        Err(reason.to_owned())
    }
}

impl Figure {
    pub fn bounds(&self) -> Region {
        let first = Region::around(self.runs[0][0], 0.0);
        self.runs.iter().flatten().fold(first, |all, &at| all.union(Region::around(at, 0.0)))
    }
}

/// Adds up the `bytes` of an element with all that it holds and uses. A few lines that use each
/// other can stand for more than any memory holds.
fn weigh<'a>(
    element: Element<'a, 'a>,
    ids: &FxHashMap<&str, Element<'a, 'a>>,
    depth: u32,
    bytes: &mut usize,
) -> Result<(), String> {
    *bytes += "<g/>".len() + element.attributes().map(|it| it.value().len()).sum::<usize>();
    if *bytes > LARGEST_DRAWING {
        return Err(format!("with all its copies it is larger than {} MiB", LARGEST_DRAWING >> 20));
    }
    if depth > DEEPEST_NESTING {
        return Err(format!("its groups and copies lie more than {DEEPEST_NESTING} deep"));
    }
    let target = element.attributes().find(|it| it.name() == "href" && element.has_tag_name("use"));
    let used = target.and_then(|it| ids.get(it.value().trim().strip_prefix('#')?)).copied();
    let mut inner = element.children().filter(Element::is_element).chain(used);
    inner.try_for_each(|it| weigh(it, ids, depth + 1, bytes))
}

fn add_group(group: &Group, figures: &mut Vec<Figure>, segments: &mut usize) -> Result<(), String> {
    for node in group.children().iter().filter(|_| group.opacity().get() > 0.0) {
        match node {
            Node::Group(inner) => add_group(inner, figures, segments)?,
            Node::Path(path) if path.is_visible() => {
                *segments += path.data().len();
                if *segments > MOST_SEGMENTS {
                    return Err(format!("it has more than {MOST_SEGMENTS} points; simplify it"));
                }
                add_path(path, figures);
            }
            _ => {}
        }
        if figures.len() > MOST_FIGURES {
            return Err(format!("it has more than {MOST_FIGURES} lines and shapes; simplify it"));
        }
    }
    Ok(())
}

fn add_path(path: &Path, figures: &mut Vec<Figure>) {
    let stroke = path.stroke();
    let Some(paint) = stroke.map(|it| it.paint()).or(path.fill().map(|it| it.paint())) else {
        return;
    };
    let color = if let Paint::Color(it) = paint { Some([it.red, it.green, it.blue]) } else { None };
    let is_vivid = |[red, green, blue]: &Color| {
        red.max(green).max(blue) - red.min(green).min(blue) >= LEAST_CHROMA
    };
    let (across, down) = path.abs_transform().get_scale();
    let width = stroke.map_or(0.0, |it| f64::from(it.width().get() * (across * down).sqrt()));

    for mut segments in strands_of(path) {
        let (start, end) =
            (segments[0][0], *segments[segments.len() - 1].last().unwrap_or(&DVec2::ZERO));
        // What is only filled is closed, whether it says so or not.
        segments.extend((stroke.is_none() && start != end).then(|| vec![end, start]));
        let is_closed = stroke.is_none() || start == end;
        let is_smooth =
            |a: &Segment, b: &Segment| -heading(a.iter().rev()).dot(heading(b.iter())) > CORNER;
        let run = |run: &[Segment]| {
            let shares = (1..=SAMPLES).map(|step| f64::from(step) / f64::from(SAMPLES));
            let rest = run.iter().flat_map(|it| shares.clone().map(|share| point_on(it, share)));
            [run[0][0]].into_iter().chain(rest).collect()
        };
        let runs: Vec<Vec<_>> = segments.chunk_by(is_smooth).map(run).collect();
        let has_corners = runs.len() > 1 || !is_smooth(&segments[segments.len() - 1], &segments[0]);
        let is_filled = is_closed && path.fill().is_some();
        if runs.iter().flatten().all(|at| at.is_finite()) && width.is_finite() {
            figures.push(Figure {
                runs,
                has_corners,
                is_filled,
                width,
                color: color.filter(is_vivid),
            });
        }
    }
}

/// The segments between one lifting of the pen and the next, on the page.
fn strands_of(path: &Path) -> Vec<Vec<Segment>> {
    let place = |mut point: Point| {
        path.abs_transform().map_point(&mut point);
        dvec2(point.x.into(), point.y.into())
    };
    let (mut strands, mut start, mut pen) = (Vec::<Vec<_>>::new(), DVec2::ZERO, DVec2::ZERO);
    for segment in path.data().segments() {
        let segment = match segment {
            PathSegment::MoveTo(to) => {
                (start, pen) = (place(to), place(to));
                strands.push(Vec::new());
                continue;
            }
            PathSegment::LineTo(to) => vec![pen, place(to)],
            PathSegment::QuadTo(over, to) => vec![pen, place(over), place(to)],
            PathSegment::CubicTo(first, second, to) => {
                vec![pen, place(first), place(second), place(to)]
            }
            PathSegment::Close => vec![pen, start],
        };
        if let Some(strand) = strands.last_mut().filter(|_| segment.iter().any(|&at| at != pen)) {
            pen = segment[segment.len() - 1];
            strand.push(segment);
        }
    }
    strands.retain(|strand| !strand.is_empty());
    strands
}

/// The way that a segment leaves the first of these control points.
fn heading<'a>(mut points: impl Iterator<Item = &'a DVec2>) -> DVec2 {
    let first = points.next().copied().unwrap_or_default();
    points.find_map(|next| (*next - first).try_normalize()).unwrap_or_default()
}

/// By De Casteljau's construction.
fn point_on(controls: &[DVec2], share: f64) -> DVec2 {
    match controls {
        [] => DVec2::ZERO,
        [only] => *only,
        [.., last] if share == 1.0 => *last,
        [rest @ .., _] => point_on(rest, share).lerp(point_on(&controls[1..], share), share),
    }
}
