//! A line or a shape that has a mass, and the joints between such things.

use std::ops::Range;

use super::{Course, LinkKind};
use crate::math::Vec2;

/// A body counts as no thinner than this share of its reach, where tolerances go by its size.
const THINNEST: f64 = 0.1;

#[derive(Clone, Debug, PartialEq)]
pub struct BodyModel {
    /// Among the lines.
    pub pieces: Range<usize>,
    pub mass: f64,
    pub spread: Spread,
    pub vel: Vec2,
    /// Radians that it starts turned by, about its centre, from how its pieces are given.
    pub angle: f64,
    pub spin: f64,
    /// A steady force on its centre of mass.
    pub force: Vec2,
    /// Whether it is part of a pile, whose overlaps carry a load.
    pub piled: bool,
    pub mount: Option<Mount>,
}

/// How a mass lies, whatever it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    pub centre: Vec2,
    /// The moment of inertia about that is the mass times the square of this.
    pub gyration: f64,
    /// From the centre to the farthest point, at most.
    pub reach: f64,
    /// About half of its width. It stands where a ball has its radius.
    pub size: f64,
}

impl Spread {
    /// Evenly along some pieces or, if they are `filled`, over the area inside them.
    pub fn of(pieces: &[Course], half_thickness: f64, filled: bool) -> Self {
        let samples = |origin: Vec2| {
            pieces.iter().flat_map(move |&Course { ends, bulge }| {
                Course { ends: ends.map(|end| end - origin), bulge }.samples()
            })
        };
        // An area is summed in thin triangles from the origin.
        let weight =
            |(pos, way): (Vec2, Vec2)| if filled { pos.perp_dot(way) } else { way.length() };
        let [first, second] = if filled { [2.0 / 3.0, 0.5] } else { [1.0, 1.0] };
        let start = pieces[0].ends[0].midpoint(pieces[0].ends[1]);
        let total: f64 = samples(start).map(weight).sum();
        let offset = samples(start).map(|it| it.0 * weight(it)).sum::<Vec2>() * (first / total);
        let is_lone_stick = matches!(pieces, [Course { bulge: 0.0, .. }]);
        let centre = if is_lone_stick { start } else { start + offset };
        let moment: f64 = samples(centre).map(|it| it.0.length_squared() * weight(it)).sum();

        let farthest = |it: &Course| {
            let bulge = 0.5 * it.bulge.abs() * it.ends[0].distance(it.ends[1]);
            it.ends[0].distance(centre).max(it.ends[1].distance(centre)) + bulge
        };
        let reach = pieces.iter().map(farthest).fold(0.0, f64::max) + half_thickness;
        let rim: f64 = pieces.iter().map(|it| it.length()).sum();
        let half_width = half_thickness + if filled { total.abs() / rim } else { 0.0 };
        Self {
            centre,
            gyration: (second * moment / total).sqrt(),
            reach,
            size: half_width.max(THINNEST * reach),
        }
    }
}

/// What holds a body to the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mount {
    pub guide: Guide,
    pub drive: Drive,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guide {
    /// About this point.
    Hinge(Vec2),
    /// Along this unit vector.
    Rail(Vec2),
}

/// What acts on the one motion that a hinge or a rail leaves, in radians or in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drive {
    pub limits: Option<[f64; 2]>,
    pub motor: Option<Motor>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motor {
    pub speed: f64,
    /// The torque or the force.
    pub most: f64,
}

/// A link that takes more than the centres of two balls to describe.
#[derive(Clone, Debug, PartialEq)]
pub struct JointModel {
    pub kind: JointKind,
    /// What each end is on, and where: from its centre, as if it had not turned.
    pub ends: [(Bearer, Vec2); 2],
    /// The force above which it breaks.
    pub breaks: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum JointKind {
    Link {
        kind: LinkKind,
        length: f64,
        over: Vec<Vec2>,
    },
    /// Its drive goes by the angle of the second end, less that of the first.
    Hinge(Drive),
}

/// By its place in a model's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bearer {
    World,
    Ball(usize),
    Body(usize),
}

/// The length of a link that leads from one end `over` some pulleys to the other.
pub fn length_over([first, last]: [Vec2; 2], over: &[Vec2]) -> f64 {
    let points = || [first].into_iter().chain(over.iter().copied()).chain([last]);
    points().zip(points().skip(1)).map(|(a, b)| a.distance(b)).sum()
}
