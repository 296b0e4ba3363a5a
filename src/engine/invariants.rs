//! What holds between any two ticks. Debug builds check it after each.

use super::Engine;
use super::handle::{BallHandle, PerBall};
use super::objects::{Objects, Role};

impl Engine {
    pub fn check_invariants(&self) {
        let Self { objects, paths, .. } = self;
        assert!(paths.changed.is_empty() && paths.drained.is_empty(), "a slice left work undone");
        let mut is_listed: PerBall<_> = objects.balls.iter().map(|_| false).collect();
        for &slot in &paths.awake {
            assert!(!std::mem::replace(&mut is_listed[slot], true), "{slot:?} is awake twice");
        }
        assert_eq!(objects.movable_count, objects.movable_balls().count());
        assert!(objects.free_slots.iter().all(|&slot| objects.balls[slot].mass == 0.0));
        assert!(objects.lively_lines.is_sorted());
        for (slot, ball) in objects.balls.entries() {
            assert_eq!(is_listed[slot], ball.role != Role::Fixed && !ball.asleep, "{slot:?}");
            if ball.role != Role::Fixed {
                assert!(ball.since == 0.0, "{slot:?} is still in its slice");
                assert!(ball.pos.is_finite() && ball.vel.is_finite(), "{slot:?} is lost");
                check_bonds(objects, slot);
            }
        }
    }
}

fn check_bonds(objects: &Objects, slot: BallHandle) {
    let ball = &objects.balls[slot];
    assert!(
        ball.role == Role::Exact || ball.supports().is_empty(),
        "{slot:?} is a supported grain"
    );
    for &tie in ball.ties() {
        assert!(!objects.is_cut(tie), "{slot:?} is tied to a link that is cut");
    }
    for support in ball.supports() {
        if let Some((them, seen)) = objects.mirror(slot, support.partner) {
            assert!(objects.balls[them].rests_on(seen), "{them:?} does not bear {slot:?}");
        }
    }
}
