//! How much of the world a view shows, and where it may go.

use glam::{DVec2, dvec2};

use crate::picture::Region;
use crate::scene::Axis;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// What is fitted into the view while that rests. A view that moves keeps its size.
    pub frame: Region,
    /// The size of what is really in sight, after zooming, on a sheet of another shape.
    pub seen: DVec2,
    /// What the chase of a leader keeps within, if there are no walls.
    pub course: Option<Region>,
    /// The only axis that the view moves along.
    pub along: Option<Axis>,
    pub film: Option<Crop>,
}

/// What turns a fitted view into a film's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crop {
    /// Width over height.
    pub aspect: f64,
    pub zoom: f64,
    pub pan: DVec2,
}

impl Lens {
    /// One that shows just this frame.
    pub fn plain(frame: Region) -> Self {
        Self { frame, seen: frame.size(), course: None, along: None, film: None }
    }

    /// The nearest place to `center` that the axis of the view allows.
    pub fn on_axis(&self, center: DVec2) -> DVec2 {
        match self.along {
            Some(Axis::X) => center.with_y(self.frame.center().y),
            Some(Axis::Y) => center.with_x(self.frame.center().x),
            None => center,
        }
    }
}

impl Crop {
    pub fn frame_for(&self, fitted: Region) -> Region {
        let size = self.around(fitted).size() / self.zoom;
        Region::between(DVec2::ZERO, size).centered_on(fitted.center() + self.pan)
    }

    /// The smallest region of the film's shape that holds all of this one.
    pub fn around(&self, region: Region) -> Region {
        self.reshaped(region, DVec2::max_element)
    }

    /// The largest that this one fills.
    pub fn within(&self, region: Region) -> Region {
        self.reshaped(region, DVec2::min_element)
    }

    fn reshaped(&self, region: Region, pick: fn(DVec2) -> f64) -> Region {
        let shape = dvec2(self.aspect, 1.0);
        let size = shape * pick(region.size() / shape);
        Region::between(DVec2::ZERO, size).centered_on(region.center())
    }
}

/// The middle of the nearest view of this `size` that wastes no room beyond the `walls`.
pub fn indoors(center: DVec2, size: DVec2, walls: Option<Region>) -> DVec2 {
    let Some(walls) = walls else { return center };
    let play = (walls.size() - size).max(DVec2::ZERO) / 2.0;
    walls.center() + (center - walls.center()).clamp(-play, play)
}
