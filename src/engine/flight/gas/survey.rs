//! Tells whether a world is a gas, and sends each ball's sketch to the strips that need it.

use super::sketch::{Easel, Scale, Sketch};
use crate::engine::collide::Proxy;
use crate::engine::flight::borders::{Borders, Sorter};
use crate::engine::handle::{BallHandle, Handle};
use crate::engine::objects::{Ball, FETCH_AHEAD, Objects, Role};
use crate::engine::parallel::{self, PIECE};
use crate::math::Vec2;

/// The balls that what is typical is judged by.
const SAMPLES: usize = 127;
/// Typical radii that a typical ball may cover in a slice. Beyond that, tracks and short looks do
/// better.
const FARTHEST_TRAVEL: f32 = 6.0;
/// Each of them adds to the cost of every search.
const MOST_GIANTS: usize = 64;
/// Long lists are read faster than short ones, so the balls are cut into no more pieces.
const MOST_PIECES: usize = 16;
/// An `f32` can still hold the squares of sums of such lengths.
const FARTHEST_REACH: f32 = 1e10;

#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub sketch: Sketch,
    pub slot: BallHandle,
}

/// The balls of one piece that are in one strip.
#[derive(Debug, Default)]
pub struct Members {
    pub usual: Vec<Member>,
    /// Around the middles of those, and the farthest that any reaches from there.
    pub bounds: Proxy,
    pub reach: f32,
    pub giants: Vec<Member>,
}

impl Members {
    fn clear(&mut self) {
        self.usual.clear();
        self.giants.clear();
        (self.bounds, self.reach) = (Proxy::NONE, 0.0);
    }

    #[inline(always)]
    fn add(&mut self, member @ Member { sketch, .. }: Member) {
        self.usual.push(member);
        self.bounds = self.bounds.including(Proxy::at(sketch.middle()));
        self.reach = if sketch.reach() > self.reach { sketch.reach() } else { self.reach };
    }
}

/// For each piece of the balls, its members of each strip.
#[derive(Debug, Default)]
pub struct Survey(Vec<Vec<Members>>);

/// Sketches of some of the balls that are `awake`, unless those already show that this is no gas.
pub fn sample(
    objects: &Objects,
    awake: &[BallHandle],
    easel: &Easel,
) -> Option<(Vec<Sketch>, Scale)> {
    let balls =
        (0..SAMPLES).map(|it| &objects.balls[awake[(2 * it + 1) * awake.len() / (2 * SAMPLES)]]);
    let sketches: Vec<_> = balls
        .map(|ball| ball.is_free().then(|| easel.sketch_at_start(ball)))
        .collect::<Option<_>>()?;
    let median = |of: fn(&Sketch) -> f32| {
        let mut values: [f32; SAMPLES] = std::array::from_fn(|it| of(&sketches[it]));
        *values.select_nth_unstable_by(SAMPLES / 2, f32::total_cmp).1
    };
    let scale = Scale { radius: median(|it| it.radius), reach: median(Sketch::reach) };
    let fits = (FARTHEST_REACH.recip()..FARTHEST_REACH).contains(&scale.radius);
    (fits && scale.travel() <= FARTHEST_TRAVEL).then_some((sketches, scale))
}

impl Survey {
    /// Lets all balls fall freely, and returns whether they are a gas.
    pub fn take(
        &mut self,
        objects: &mut Objects,
        easel: &Easel,
        scale: Scale,
        borders: &Borders,
    ) -> bool {
        let length = objects.balls.len().div_ceil(MOST_PIECES).max(PIECE);
        let (gravity, pieces) =
            (objects.laws.gravity, objects.balls.chunks_mut(length).enumerate());
        self.0.resize_with(pieces.len(), Vec::new);
        let sorter = borders.sorter();
        let giants = parallel::share(pieces.zip(&mut self.0), |((piece, balls), lists)| {
            lists.resize_with(borders.strips(), Members::default);
            lists.iter_mut().for_each(Members::clear);
            survey_piece(piece * length, balls, gravity, (easel, scale, &sorter), lists)
        });
        giants.into_iter().sum::<Option<usize>>().is_some_and(|giants| giants <= MOST_GIANTS)
    }

    pub fn members_of(&self, strip: usize) -> Vec<&Members> {
        self.0.iter().map(|lists| &lists[strip]).collect()
    }
}

/// Returns the number of giants, unless there is a ball that no gas can have.
fn survey_piece(
    first_slot: usize,
    balls: &mut [Ball],
    gravity: Vec2,
    (easel, scale, sorter): (&Easel, Scale, &Sorter),
    lists: &mut [Members],
) -> Option<usize> {
    let mut giants = 0;
    for place in 0..balls.len() {
        balls.get(place + FETCH_AHEAD).inspect(|ball| ball.prefetch());
        let (slot, ball) = (BallHandle::at(first_slot + place), &mut balls[place]);
        if ball.role == Role::Fixed {
            continue;
        }
        ball.is_free().then_some(())?;
        // A ball that is only read need not be written back to the memory.
        if ball.acc != gravity || ball.spin_acc != 0.0 {
            ball.accelerate(gravity, 0.0);
        }
        let member = Member { sketch: easel.sketch_at_start(ball), slot };
        let lists = &mut lists[sorter.strips_with(member.sketch.middle(), member.sketch.reach())];
        if scale.is_giant(&member.sketch) {
            (member.sketch.reach() < FARTHEST_REACH).then_some(())?;
            lists.iter_mut().for_each(|list| list.giants.push(member));
            giants += 1;
        } else {
            lists.iter_mut().for_each(|list| list.add(member));
        }
    }
    Some(giants)
}
