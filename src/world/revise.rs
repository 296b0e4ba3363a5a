//! Changes one object of a running world, at a cost that does not depend on the others. Edits of
//! the scene and [targets](super::Target) both come through here.

use super::{Member, World};
use crate::engine::{BallHandle, energy_of};
use crate::ids::BallId;
use crate::model::{BallModel, Label, Laws, PlayerModel, mixed};

impl World {
    pub(super) fn change_laws(&mut self, old: &Laws, new: &Laws) {
        let walls = self.engine.objects().laws.walls;
        if old != new {
            self.engine.change_laws(|now| *now = now.changed(old, new));
        }
        if self.engine.objects().laws.walls != walls {
            self.engine.replace_walls(walls);
        }
    }

    /// Returns its id, and the energy that it brings.
    pub(super) fn admit(&mut self, label: Label, ball: &BallModel) -> (BallId, f64) {
        let slot = self.engine.add_ball(ball);
        let id = BallId(self.engine.objects().serials[slot]);
        self.cast.members.push(Member { id, slot, label });
        (id, energy_of(self.engine.objects(), slot))
    }

    /// Returns the ball if it has been moved, so that its links may no longer fit.
    pub(super) fn change_ball(
        &mut self,
        id: BallId,
        (old_label, old): &(Label, BallModel),
        (Label { name, color, trim }, new): &(Label, BallModel),
    ) -> Option<BallHandle> {
        let place = self.cast.place_of(id)?;
        let Member { slot, label, .. } = &mut self.cast.members[place];
        *label = Label {
            name: name.clone(),
            color: mixed(old_label.color, *color, label.color),
            trim: trim.clone(),
        };
        let now = self.engine.objects().ball_now(*slot);
        let ball = now.changed(old, new);
        if ball != now {
            self.engine.change_ball(*slot, &ball);
        }
        (ball.pos != now.pos).then_some(*slot)
    }

    /// One that has been moved, or given another tank or speed to start with, starts again.
    pub(super) fn change_player(&mut self, old: Option<PlayerModel>, new: Option<PlayerModel>) {
        let start = |it: PlayerModel| (it.pos, it.vel, it.fuel, it.fuel_used);
        let now = self.player().filter(|_| old.map(start) == new.map(start));
        let pos = |new: &PlayerModel| now.map_or(new.pos, |now| now.pos.into());
        if old != new {
            self.engine.replace_player(
                new.map(|new| PlayerModel { pos: pos(&new), ..new }),
                now.is_some(),
            );
        }
    }
}
