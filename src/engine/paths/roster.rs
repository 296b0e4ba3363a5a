//! Balls come and go, and what they touch or are tied to has to notice.

use smallvec::SmallVec;

use super::{Newcomer, Step};
use crate::engine::handle::{BallHandle, Handle, LineHandle};
use crate::engine::objects::{Ball, Partner, Role};
use crate::engine::parallel::{self, PIECE};
use crate::engine::tolerance::{GRAIN_MARGIN, TANGLE_DEPTH};
use crate::math::Vec2;
use crate::model::{BallModel, End, Extras, LinkKind, Model, fit_to_links};

impl Step<'_> {
    /// Adds the balls of a scene, which are indexed in one go.
    pub fn add_first_balls(&mut self, model: &Model) {
        model.balls.iter().for_each(|(_, ball)| _ = self.store_ball(ball));
        let objects = &mut *self.objects;
        (**objects.serials, objects.balls_added) = model.numbering.serials(model.balls.len());
        let links: Vec<_> = objects.links.iter().flatten().copied().collect();
        for (slot, pos) in fit_to_links(&links, |slot| objects.ball_now(slot)) {
            objects.balls[slot].pos = pos;
        }
        objects.balls.handles().for_each(|slot| self.fit_proxy_in_place(slot));
        self.broad.tidy();
        let view = self.view();
        let overlaps = |&slot: &BallHandle| {
            let mut contacts =
                view.surroundings(slot, 0.0, 0.0).map(|it| view.objects.contact(slot, it, 0.0));
            view.objects.has_solids || contacts.any(|it| view.objects.excess(&it) > 0.0)
        };
        let suspects = parallel::share(self.paths.awake.chunks(PIECE), |slots| {
            slots.iter().copied().filter(overlaps).collect::<Vec<_>>()
        });
        for slot in suspects.into_iter().flatten() {
            self.note_overlaps_at(slot, 0.0, model.balls[slot.index()].1.passing);
        }
    }

    pub fn store_ball(&mut self, model: &BallModel) -> BallHandle {
        let objects = &mut *self.objects;
        let slot = objects.free_slots.pop().unwrap_or(BallHandle::at(objects.balls.len()));
        objects.balls.put(slot, Ball::new(model));
        objects.surfaces.put(slot, model.surface);
        objects.set_extras(slot, model.extras);
        objects.note_make(model);
        objects.serials.put(slot, objects.balls_added);
        objects.balls_added += 1;
        if !model.fixed {
            objects.movable_count += 1;
            self.paths.awake.push(slot);
            self.paths
                .newcomers
                .extend(model.piled.then_some(Newcomer { ball: slot, has_woken: false }));
        }
        slot
    }

    pub fn add_ball(&mut self, model: &BallModel) -> BallHandle {
        let slot = self.store_ball(model);
        self.settle_in(slot, model.passing);
        slot
    }

    pub fn remove_ball(&mut self, slot: BallHandle) {
        if self.objects.balls[slot].is_linked() {
            self.cut_links(slot);
        }
        self.lift_out(slot);
        self.broad.remove_ball(slot);
        self.broad.roused.retain(|&other| other != slot);
        // Those that woke last are not yet in order.
        match self.paths.awake.binary_search(&slot) {
            Ok(place) => drop(self.paths.awake.remove(place)),
            Err(_) => self.paths.awake.retain(|&other| other != slot),
        }
        self.paths.tangled.retain(|&other| other != slot);
        self.paths.askew.retain(|&other| other != slot);
        self.objects.balls[slot].bonds = None;
        self.objects.hand = self.objects.hand.filter(|hand| hand.ball != slot);
        self.objects.movable_count -= usize::from(self.objects.balls[slot].role != Role::Fixed);
        (self.objects.balls[slot].role, self.objects.balls[slot].mass) = (Role::Fixed, 0.0);
        self.objects.set_extras(slot, Extras::default());
        self.objects.free_slots.push(slot);
    }

    pub fn remove_drained(&mut self) {
        std::mem::take(&mut self.paths.drained).into_iter().for_each(|slot| self.remove_ball(slot));
    }

    /// Frees a ball from all that it touches, and wakes those.
    pub fn lift_out(&mut self, slot: BallHandle) {
        self.wake(slot);
        self.wake_bodies_in(self.objects.balls[slot].outline(0.0, GRAIN_MARGIN));
        for them in self.view().balls_beside(slot, GRAIN_MARGIN, 0.0).collect::<SmallVec<[_; 8]>>()
        {
            self.wake(them);
            self.objects.let_go(them, Partner::Ball(slot));
        }
        self.objects.let_go_of_all(slot);
        if !self.objects.has_rod(slot) {
            self.objects.leave_pile(slot);
        }
        for tie in self.objects.balls[slot].ties().to_vec() {
            self.objects.movable(tie).inspect(|&them| self.wake(them));
        }
    }

    /// Puts a ball that has been lifted out somewhere else, without going through what is between.
    pub fn leap(&mut self, slot: BallHandle, pos: Vec2, passing: bool) {
        let ball = &mut self.objects.balls[slot];
        if std::mem::replace(&mut ball.pos, pos) != pos
            && let Some(bonds) = &mut ball.bonds
        {
            bonds.crossing.clear();
            bonds.passing.clear();
        }
        self.settle_in(slot, passing);
    }

    /// Finds the neighbours of a ball that has appeared somewhere.
    fn settle_in(&mut self, slot: BallHandle, passing: bool) {
        self.fit_proxy_in_place(slot);
        self.broad.tidy();
        if self.objects.balls[slot].role == Role::Fixed {
            self.wake_bodies_in(self.objects.balls[slot].outline(0.0, GRAIN_MARGIN));
            for them in
                self.view().balls_beside(slot, GRAIN_MARGIN, 0.0).collect::<SmallVec<[_; 8]>>()
            {
                self.wake(them);
                self.note_overlaps(them);
            }
        }
        self.note_overlaps_at(slot, 0.0, passing);
    }

    pub fn note_overlaps(&mut self, slot: BallHandle) {
        self.note_overlaps_at(slot, 0.0, false);
    }

    /// A ball inside a one-way line is passing through it if it was so already, is said to be
    /// `passing`, or has its centre below. Any other overlap is a tangle.
    pub fn note_overlaps_at(&mut self, slot: BallHandle, time: f64, passing: bool) {
        if self.objects.balls[slot].role == Role::Fixed {
            return;
        }
        let (mut tangled, mut passed) =
            (self.view().way_out_of_solids(slot).is_some(), SmallVec::new());
        for partner in self.view().surroundings(slot, 0.0, time) {
            let contact = self.objects.contact(slot, partner, time);
            match partner {
                Partner::Line(index)
                    if !self.objects.blocks(&contact, time)
                        || (passing && self.objects.lines[index].model.one_way) =>
                {
                    passed.extend((contact.gap < 0.0).then_some(index));
                }
                _ => tangled |= self.objects.excess(&contact) > TANGLE_DEPTH * contact.size,
            }
        }
        if !passed.is_empty() || self.objects.balls[slot].is_passing_any() {
            self.objects.balls[slot].bonds_mut().passing = passed;
        }
        if tangled {
            self.paths.tangled.push(slot);
        }
    }

    /// Tells the balls about the rods and ropes that they are tied to.
    pub fn tie_links(&mut self) {
        for index in self.objects.links.handles() {
            let Some(link) = self.objects.links[index] else { continue };
            for (near, far) in [(0, 1), (1, 0)] {
                let End::Ball(slot) = link.ends[near] else { continue };
                match link.kind {
                    LinkKind::Spring { .. } => self.objects.balls[slot].sprung = true,
                    _ => self.objects.balls[slot].bonds_mut().ties.push(Partner::Link(index, far)),
                }
                if link.kind == LinkKind::Rod {
                    self.objects.leave_pile(slot);
                }
                self.objects.take_up_rods(slot);
                self.note_overlaps(slot);
            }
        }
    }

    /// Removes every link of a ball.
    pub fn cut_links(&mut self, slot: BallHandle) {
        let mut freed = self.cut_joints(slot);
        for index in self.objects.links.handles() {
            let Some(link) =
                self.objects.links[index].take_if(|link| link.ends.contains(&End::Ball(slot)))
            else {
                continue;
            };
            let is_other =
                |partner: &Partner| !matches!(*partner, Partner::Link(at, _) if at == index);
            for ball in link.ends.into_iter().filter_map(End::ball) {
                self.objects.balls[ball].bonds_mut().ties.retain(is_other);
                self.objects.balls[ball]
                    .bonds_mut()
                    .supports
                    .retain(|support| is_other(&support.partner));
                self.wake(ball);
                freed.push(ball);
            }
        }
        for ball in freed {
            let is_sprung =
                self.objects.springs().any(|it| it.link.ends.contains(&End::Ball(ball)));
            self.objects.balls[ball].sprung = is_sprung;
        }
    }

    /// Wakes the balls by those of these lines that exist, frees them from it, and returns them.
    pub fn free_from(&mut self, indices: &[LineHandle]) -> Vec<BallHandle> {
        let mut freed = Vec::new();
        for &index in indices {
            let Some(line) = self.objects.lines.get(index.index()) else { break };
            let (surface, area) = (Partner::Line(index), line.sweep(0.0));
            let mut near: Vec<_> = if line.is_wall() {
                self.objects.balls.handles().collect()
            } else {
                self.broad.balls_in(line.sweep(0.0)).into_iter().collect()
            };
            near.retain(|&slot| {
                let ball = &self.objects.balls[slot];
                ball.role != Role::Fixed
                    && ball.body().is_none()
                    && self.objects.contact(slot, surface, 0.0).gap < ball.radius
            });
            for &slot in &near {
                self.wake(slot);
                self.objects.let_go(slot, surface);
            }
            freed.extend(near);
            self.wake_bodies_in(area);
        }
        freed
    }
}
