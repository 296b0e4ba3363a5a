//! Maps the world (metres, y up) onto the screen (points, y down).

use glam::DVec2;

use crate::picture::Region;

/// Points left free around a fitted scene.
const FIT_MARGIN: f64 = 28.0;
/// How far the view zooms out, relative to the fitted scene.
const WIDEST_ZOOM: f64 = 1e-3;
/// How many views the scene's finest detail may span. Far beyond this, f32 pixels start to shake.
const CLOSEST_DETAIL: f64 = 4.0;
/// Of a view, as a share of its distance from the origin. Around a ball that has run far away, the
/// usual size is lost in rounding.
const FINEST_VIEW: f64 = 1e-14;
const FLIP_Y: DVec2 = DVec2::new(1.0, -1.0);

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// The part of the window that shows the world.
    viewport: Region,
    /// The part of the world that a fitted view shows.
    home: Region,
    /// The size of the smallest thing worth zooming in on.
    detail: f64,
    /// Where the user has moved the view. Until then it stays fitted as the window is resized.
    moved_to: Option<Pose>,
    /// What it shows until then.
    opening: Closeup,
}

/// A view by how it departs from the fitted one, which holds for a window of any size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Closeup {
    pub zoom: f64,
    /// In metres.
    pub pan: DVec2,
}

impl Closeup {
    pub const NONE: Self = Self { zoom: 1.0, pan: DVec2::ZERO };
}

#[derive(Clone, Copy, Debug)]
struct Pose {
    center: DVec2,
    points_per_metre: f64,
}

impl Camera {
    pub fn new(home: Region, detail: f64) -> Self {
        let viewport = Region::around(DVec2::ZERO, 1.0);
        Self { viewport, home, detail, moved_to: None, opening: Closeup::NONE }
    }

    pub fn set_closeup(&mut self, closeup: Closeup) {
        (self.moved_to, self.opening) = (None, closeup);
    }

    pub fn closeup(&self) -> Closeup {
        self.closeup_on(self.home)
    }

    /// What would give the present view, if a fitted one showed `home`.
    pub fn closeup_on(&self, home: Region) -> Closeup {
        if !self.is_moved() {
            return Closeup::NONE;
        }
        let (pose, fitted) = (self.pose(), Self { home, ..*self }.fitted());
        let zoom = pose.points_per_metre / fitted.points_per_metre;
        Closeup { zoom, pan: pose.center - fitted.center }
    }

    /// Keeps showing what `earlier` showed, if the user had chosen that view.
    pub fn keep_view_of(&mut self, earlier: &Self) {
        self.viewport = earlier.viewport;
        self.moved_to = earlier.is_moved().then(|| earlier.pose());
    }

    /// Changes what a fitted view shows. A view that the user has chosen moves along with it.
    pub fn set_home(&mut self, home: Region) {
        if let Some(pose) = &mut self.moved_to {
            pose.center += home.center() - self.home.center();
        }
        self.home = home;
    }

    /// The same, but a view that the user has chosen stays where it is.
    pub fn set_only_home(&mut self, home: Region) {
        self.home = home;
    }

    /// The size of all that would be in view with `home` fitted into it.
    pub fn seen_when_fitted(&self, home: Region) -> DVec2 {
        self.viewport.size() / Self { home, ..*self }.fitted().points_per_metre
    }

    /// Undoes any panning, and keeps the zoom.
    pub fn recenter(&mut self) {
        self.opening.pan = DVec2::ZERO;
        if let Some(pose) = &mut self.moved_to {
            pose.center = self.home.center();
        }
    }

    pub fn viewport(&self) -> Region {
        self.viewport
    }

    pub fn set_viewport(&mut self, viewport: Region) {
        self.viewport = viewport;
    }

    pub fn points_per_metre(&self) -> f64 {
        self.pose().points_per_metre
    }

    /// The part of the world that is in view.
    pub fn view(&self) -> Region {
        let Pose { center, points_per_metre } = self.pose();
        let reach = self.viewport.size() / (2.0 * points_per_metre);
        Region { min: center - reach, max: center + reach }
    }

    pub fn screen_position(&self, world: DVec2) -> DVec2 {
        let pose = self.pose();
        self.viewport.center() + (world - pose.center) * FLIP_Y * pose.points_per_metre
    }

    pub fn world_position(&self, screen: DVec2) -> DVec2 {
        let pose = self.pose();
        pose.center + (screen - self.viewport.center()) * FLIP_Y / pose.points_per_metre
    }

    /// Whether the user has panned or zoomed.
    pub fn is_moved(&self) -> bool {
        self.moved_to.is_some() || self.opening != Closeup::NONE
    }

    pub fn fit(&mut self) {
        self.set_closeup(Closeup::NONE);
    }

    /// Slides the world across the screen by `points`.
    pub fn pan(&mut self, points: DVec2) {
        let center = self.world_position(self.viewport.center() - points);
        self.moved_to = Some(Pose { center, ..self.pose() });
    }

    /// Magnifies by `factor`, keeping whatever is at the screen position `anchor` in place.
    pub fn zoom(&mut self, factor: f64, anchor: DVec2) {
        let points_per_metre = self.within_limits(self.points_per_metre() * factor);

        let anchored = self.world_position(anchor);
        self.moved_to = Some(Pose { center: anchored, points_per_metre });
        self.pan(anchor - self.viewport.center());
    }

    fn pose(&self) -> Pose {
        self.moved_to.unwrap_or_else(|| {
            let (fitted, Closeup { zoom, pan }) = (self.fitted(), self.opening);
            let zoomed = (zoom != 1.0).then(|| self.within_limits(fitted.points_per_metre * zoom));
            let points_per_metre = zoomed.unwrap_or(fitted.points_per_metre);
            Pose { center: fitted.center + pan, points_per_metre }
        })
    }

    fn within_limits(&self, points_per_metre: f64) -> f64 {
        let widest = self.fitted().points_per_metre * WIDEST_ZOOM;
        let closest = self.viewport.size().max_element() * CLOSEST_DETAIL / self.detail;
        points_per_metre.min(closest).max(widest)
    }

    fn fitted(&self) -> Pose {
        let room = self.viewport.grown(-FIT_MARGIN).size().max(DVec2::ONE);
        let least = FINEST_VIEW * self.home.center().abs().max_element();
        let points_per_metre = (room / self.home.size().max(DVec2::splat(least))).min_element();
        Pose { center: self.home.center(), points_per_metre }
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    fn camera(scale: f64) -> Camera {
        let home = Region { min: DVec2::ZERO, max: dvec2(16.0, 9.0) * scale };
        let mut camera = Camera::new(home, 0.5 * scale);
        camera.set_viewport(Region { min: dvec2(0.0, 50.0), max: dvec2(1000.0, 720.0) });
        camera
    }

    #[test]
    fn a_fitted_scene_fills_the_view_with_y_up_at_any_scale() {
        for scale in [1e-3, 1.0, 80.0] {
            let top_left = camera(scale).screen_position(dvec2(0.0, 9.0 * scale));
            assert!(top_left.abs_diff_eq(dvec2(FIT_MARGIN, 119.5), 1e-9), "{top_left}");
        }
    }

    #[test]
    fn zooming_keeps_the_anchor_in_place_even_at_the_limits() {
        let anchor = dvec2(200.0, 300.0);
        for factor in [0.0, 0.5, 3.0, f64::INFINITY] {
            let mut camera = camera(1.0);
            let before = camera.world_position(anchor);
            camera.zoom(factor, anchor);
            assert!(camera.screen_position(before).abs_diff_eq(anchor, 1e-6), "factor {factor}");
        }
    }

    #[test]
    fn panning_carries_the_world_along_and_fitting_undoes_it() {
        let mut camera = camera(1.0);
        let origin = camera.screen_position(DVec2::ZERO);
        camera.pan(dvec2(30.0, 40.0));
        assert!(camera.screen_position(DVec2::ZERO).abs_diff_eq(origin + dvec2(30.0, 40.0), 1e-9));
        camera.fit();
        assert_eq!(camera.screen_position(DVec2::ZERO), origin);
    }

    #[test]
    fn a_view_whose_size_is_lost_in_rounding_still_shows_its_middle() {
        let far = DVec2::new(1e20, -1e20);
        let camera = Camera::new(Region::around(far, 5.0), 1.0);
        assert_eq!(camera.screen_position(far), camera.viewport().center());
    }
}
