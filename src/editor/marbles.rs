//! A field of marbles from a list of names, and a new draw for their places.

use glam::{DVec2, dvec2};
use oorandom::Rand32;
use rustc_hash::FxHashSet;

use super::room::{HEADROOM, highest_free};
use super::{BallOf, Editor, Item, Items, names};
use crate::picture::{Color, Region};
use crate::rounding::{Decimals, significant};
use crate::scene::{BallEntry, HexColor, Overlay, SceneFile, Vector};

pub const MOST_NAMES: usize = 500;
/// In letters.
const LONGEST_NAME: usize = 40;
/// What formulas and rules have a meaning of their own for.
const RESERVED: [&str; 7] = ["world", "player", "wall", "it", "other", "new", "survivor"];
/// From one marble to the next, in radii: at least, and where there is room for their names.
const PITCH: [f64; 2] = [2.4, 4.0];
/// In radii: what is left above the marbles, for their names.
const NAME_ROOM: f64 = 4.0;
/// Marbles that do not fit are made smaller by this, until they do.
const SHRINKING: f64 = 0.9;
/// Those that are told apart most easily come first.
const COLORS: [u32; 12] = [
    0xf03e3e, 0x339af0, 0xffd43b, 0x40c057, 0xae3ec9, 0xff922b, 0x3bdbd9, 0xf783ac, 0xb5e61d,
    0x4c5fd5, 0xa9714b, 0xdee2e6,
];
/// In degrees. Steps of this round the colour wheel keep as far from each other as any can.
const GOLDEN_ANGLE: f32 = 137.508;

/// The names in a list. Commas, semicolons, tabs and lines part them, but in a table of several
/// lines the cells of each are one name.
pub fn names_in(list: &str) -> Result<Vec<String>, String> {
    let lines = list.lines().filter(|line| !line.trim().is_empty());
    let is_table = lines.clone().nth(1).is_some() && list.contains('\t');
    let mut is_quoted = false;
    let mut parts = |letter: char| {
        is_quoted ^= letter == '"';
        !is_table && !is_quoted && matches!(letter, ',' | ';' | '\t')
    };
    let mut names = Vec::new();
    for line in lines {
        for cell in line.split(&mut parts) {
            let is_blank = |it: char| it.is_whitespace() || it.is_control() || it == '"';
            let words: Vec<_> = cell.split(is_blank).filter(|word| !word.is_empty()).collect();
            let name = words.join(" ");
            if name.chars().count() > LONGEST_NAME {
                let start: String = name.chars().take(LONGEST_NAME / 2).collect();
                return Err(format!("\"{start}…\" is longer than {LONGEST_NAME} letters"));
            }
            names.extend((!name.is_empty()).then_some(name));
            if names.len() > MOST_NAMES {
                return Err(format!("there are more than {MOST_NAMES} names"));
            }
        }
    }
    Ok(names)
}

/// Whether pasted text is meant as names, and not as a piece of a scene.
pub fn is_list(text: &str) -> bool {
    let is_scene =
        ["Scene", "(", "//", "/*", "#!"].iter().any(|it| text.trim_start().starts_with(it));
    !is_scene && text.trim().contains(['\n', '\t', ',', ';'])
}

impl Editor {
    /// Adds a marble for each name, at the top of the walls or else of the `view`.
    pub fn add_marbles(&mut self, names: &[String], view: Region) {
        self.finish();
        let room = self.file().world.walls.map_or(view, Region::from);
        let mut model = BallEntry { fixed: false, ..self.models.ball(DVec2::ZERO) };
        let field = Field::fitting(names.len(), model.radius, room.size().x);
        model.radius = field.radius;
        let below_names = Region { max: room.max - DVec2::Y * NAME_ROOM * field.radius, ..room };
        let free = highest_free(self.file(), below_names, field.size(), field.radius);
        let at_top = room.center().with_y(below_names.max.y - field.size().y / 2.0);
        let middle = if free.min.y >= room.min.y { free.center() } else { at_top };

        let is_made = self.step("adding marbles", |file| {
            let mut taken = names::in_use(file);
            taken.extend(RESERVED.map(str::to_owned));
            let worn: FxHashSet<_> = file.balls.iter().filter_map(|it| Some(it.color?.0)).collect();
            let colors = (0..).map(color).filter(|color| !worn.contains(color));
            for ((name, color), nth) in names.iter().zip(colors).zip(0..) {
                let numbered = (2..).map(|number| format!("{name} {number}"));
                let name =
                    [name.clone()].into_iter().chain(numbered).find(|it| taken.insert(it.clone()));
                let at = Decimals::resolving(field.radius)
                    .for_turned()
                    .round_both(middle + field.place(nth));
                let (pos, color) = (Some(Vector(at)), Some(HexColor(color)));
                file.balls.push(BallEntry { name, pos, color, ..model.clone() });
            }
            if !file.view.show.contains(&Overlay::Names) {
                file.view.show.push(Overlay::Names);
            }
        });
        if is_made {
            self.select_added();
            self.selection.watched =
                self.selection.items.first().map(|&item| BallOf { item, nth: 0 });
        }
        self.document.end();
    }
}

/// Marbles in rows.
struct Field {
    count: usize,
    columns: usize,
    radius: f64,
    pitch: f64,
}

impl Field {
    /// One that is no wider than `width`, and fits into the headroom.
    fn fitting(count: usize, usual_radius: f64, width: f64) -> Self {
        let mut radius = usual_radius;
        loop {
            let pitch = (width / (count + 1) as f64).clamp(PITCH[0] * radius, PITCH[1] * radius);
            let columns = ((width / pitch - 0.5) as usize).clamp(1, count.max(1));
            let field = Self { count, columns, radius, pitch };
            if field.size().y <= (HEADROOM - NAME_ROOM - 1.0) * usual_radius {
                return field;
            }
            radius = significant(radius * SHRINKING, 2);
        }
    }

    fn rows(&self) -> usize {
        self.count.div_ceil(self.columns).max(1)
    }

    fn size(&self) -> DVec2 {
        dvec2(self.columns as f64 - 1.0, self.rows() as f64 - 1.0) * self.pitch + 2.0 * self.radius
    }

    /// From its middle. The lowest row is filled first.
    fn place(&self, nth: usize) -> DVec2 {
        let (row, column) = (nth / self.columns, nth % self.columns);
        let in_row = self.columns.min(self.count - row * self.columns);
        let middle = dvec2(in_row as f64 - 1.0, self.rows() as f64 - 1.0) / 2.0;
        (dvec2(column as f64, row as f64) - middle) * self.pitch
    }
}

fn color(nth: usize) -> Color {
    let [_, red, green, blue] = COLORS.get(nth).map(|hex| hex.to_be_bytes()).unwrap_or_else(|| {
        let (hue, lightness) = (nth as f32 * GOLDEN_ANGLE % 360.0, [0.45, 0.6, 0.75][nth % 3]);
        let [red, green, blue, _] =
            csscolorparser::Color::from_hsla(hue, 0.85, lightness, 1.0).to_rgba8();
        [0, red, green, blue]
    });
    [red, green, blue]
}

/// The places of the free balls among `items`, or of all that have names if those are not several.
pub fn in_field(file: &SceneFile, items: &Items) -> Vec<usize> {
    let free = (0..file.balls.len()).filter(|&place| !file.balls[place].fixed);
    let chosen: Vec<_> = free.clone().filter(|&place| items.contains(&Item::Ball(place))).collect();
    if chosen.len() > 1 {
        chosen
    } else {
        free.filter(|&it| file.balls[it].name.is_some()).collect()
    }
}

/// Every order but the present one is as likely as any other.
pub fn shuffle(file: &mut SceneFile, items: &Items, seed: u64) {
    let (balls, mut random) = (in_field(file, items), Rand32::new(seed));
    let mut order = balls.clone();
    while order == balls && balls.len() > 1 {
        for last in 1..order.len() {
            order.swap(last, random.rand_range(0..last as u32 + 1) as usize);
        }
    }
    let places: Vec<_> = order.iter().map(|&ball| file.balls[ball].pos).collect();
    balls.into_iter().zip(places).for_each(|(ball, pos)| file.balls[ball].pos = pos);
}
