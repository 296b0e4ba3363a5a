//! An upright rectangle.

use glam::DVec2;

use crate::scene::{Area, Bounds};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub min: DVec2,
    pub max: DVec2,
}

impl Region {
    /// The square that reaches `reach` from `center` in each direction.
    pub fn around(center: DVec2, reach: f64) -> Self {
        Self::between(center, center).grown(reach)
    }

    /// The one with these two opposite corners.
    pub fn between(a: DVec2, b: DVec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The ends of each side, counter-clockwise from the bottom.
    pub fn sides(self) -> [[DVec2; 2]; 4] {
        let Self { min, max } = self;
        let corners = [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)];
        [0, 1, 2, 3].map(|side| [corners[side], corners[(side + 1) % 4]])
    }

    pub fn center(self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub fn centered_on(self, center: DVec2) -> Self {
        Self { min: center - self.size() / 2.0, max: center + self.size() / 2.0 }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn contains(self, point: DVec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }
}

impl From<Area> for Region {
    fn from(area: Area) -> Self {
        Self { min: area.min.0, max: area.max.0 }
    }
}

impl From<Bounds> for Region {
    fn from(bounds: Bounds) -> Self {
        Self { min: bounds.min.into(), max: bounds.max.into() }
    }
}
