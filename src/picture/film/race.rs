//! Who is where in the race to a finish line.

use glam::DVec2;

use crate::model::{Arrival, PartModel};
use crate::picture::{BallFigure, Picture};
use crate::world::Part;

#[derive(Clone, Copy)]
pub struct Race<'a> {
    picture: &'a Picture,
    finish: &'a Part,
    ends: [DVec2; 2],
}

impl<'a> Race<'a> {
    /// All of a picture's races, each with the place of its finish line among the parts.
    pub fn all_in(picture: &'a Picture) -> impl Iterator<Item = (usize, Self)> {
        picture.parts.iter().enumerate().filter_map(move |(place, finish)| match finish.model {
            PartModel::Finish(ends) => Some((place, Self { picture, finish, ends })),
            _ => None,
        })
    }

    /// That to the finish line at this `place`, or else the first.
    pub fn of(picture: &'a Picture, place: Option<usize>) -> Option<Self> {
        Self::all_in(picture).min_by_key(|race| Some(race.0) != place).map(|race| race.1)
    }

    pub fn name(&self) -> Option<&'a str> {
        self.finish.label.name.as_deref()
    }

    /// The point of the finish line that is nearest to a place.
    pub fn nearest_to(&self, at: DVec2) -> DVec2 {
        let [from, to] = self.ends;
        from.lerp(to, ((at - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0))
    }

    pub fn middle(&self) -> DVec2 {
        self.ends[0].midpoint(self.ends[1])
    }

    pub fn arrivals(&self) -> &'a [Arrival] {
        &self.finish.arrivals
    }

    /// The simulated seconds since an arrival.
    pub fn age_of(&self, arrival: &Arrival) -> f64 {
        self.finish.elapsed + self.picture.time - arrival.time
    }

    /// The balls that can move and have not crossed the line.
    pub fn runners(&self) -> impl Iterator<Item = &'a BallFigure> + use<'a> {
        let finished = &self.finish.finished;
        self.picture.balls.iter().filter(|it| !it.fixed && !finished.contains(&Some(it.id)))
    }

    /// The runner that is nearest to the line.
    pub fn leader(&self) -> Option<&'a BallFigure> {
        self.runners().min_by(|a, b| self.way_left(a).total_cmp(&self.way_left(b)))
    }

    /// So many of the nearest, in order.
    pub fn leaders(&self, count: usize) -> Vec<&'a BallFigure> {
        let mut best: Vec<(f64, &BallFigure)> = Vec::with_capacity(count + 1);
        for ball in self.runners() {
            let way = self.way_left(ball);
            best.insert(best.partition_point(|ahead| ahead.0 <= way), (way, ball));
            best.truncate(count);
        }
        best.into_iter().map(|(_, ball)| ball).collect()
    }

    fn way_left(&self, ball: &BallFigure) -> f64 {
        ball.center.distance(self.nearest_to(ball.center))
    }
}
