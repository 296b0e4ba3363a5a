//! What is too much for a rig: a joint breaks, or a moving line has it wedged and stalls.

use super::rig::{Ask, Mishap, Node, Part, Rig};
use crate::engine::handle::LineHandle;
use crate::engine::objects::{Between, Duty};
use crate::engine::paths::Step;
use crate::engine::tolerance::ESCAPE_RATIO;

/// A solve that leaves a contact closing at this share of a line's speed found no way out.
const UNYIELDING: f64 = 0.01;

/// What the moving lines do to a rig in one solve.
struct Drive {
    /// The one that works hardest.
    line: LineHandle,
    speed: f64,
    work: f64,
    /// About the most work that they would do if they only pushed the members along.
    at_stake: f64,
}

impl Rig {
    /// Finds what the impulses of a solve, which stand for so many `seconds`, do beyond moving the
    /// rig.
    pub fn check(&self, step: &Step, asks: &[Ask], seconds: f64) -> Result<(), Mishap> {
        check_way_out(step, self, asks)?;
        let mut load = (None, 0.0);
        for (ask, row) in asks.iter().map(|ask| (ask, &self.rows[ask.row])) {
            let Between::Joint(index) = row.restraint.between else { continue };
            let is_force = ask.arms[0].truncate() != glam::DVec2::ZERO;
            let before = if load.0 == Some(index) { load.1 } else { 0.0 };
            load = (
                Some(index),
                if is_force { f64::hypot(before, ask.impulse / seconds) } else { before },
            );
            if step.objects.joints[index]
                .as_ref()
                .and_then(|it| it.breaks)
                .is_some_and(|most| load.1 > most)
            {
                return Err(Mishap::Broke(index));
            }
        }
        Ok(())
    }
}

/// A line stalls if there is no way out for the rig, or only one that takes far too much work.
fn check_way_out(step: &Step, rig: &Rig, asks: &[Ask]) -> Result<(), Mishap> {
    let Some(drive) = Drive::of(step, rig, asks) else { return Ok(()) };
    let is_unmet = |ask: &Ask| match rig.rows[ask.row].restraint.duty {
        Duty::Hold => ask.excess.abs(),
        Duty::Touch(_) | Duty::Stop(_) if ask.part == Part::Push => -ask.excess,
        _ => 0.0,
    } > UNYIELDING * drive.speed;
    drive.stall_if(drive.work > ESCAPE_RATIO.powi(2) * drive.at_stake || asks.iter().any(is_unmet))
}

/// A wedge that is closing squeezes a member out ever faster, in stretches of so few `seconds` that
/// none takes much work. The line stalls once that member far outruns it and is still gaining.
pub fn check_squeeze(step: &Step, rig: &Rig, asks: &[Ask], seconds: f64) -> Result<(), Mishap> {
    let Some(drive) = Drive::of(step, rig, asks) else { return Ok(()) };
    let is_outrun = rig.nodes.iter().any(|node| speed_of(node) > ESCAPE_RATIO * drive.speed);
    let work_in_a_tick = drive.work * step.objects.clock.tick_seconds / seconds;
    drive.stall_if(is_outrun && work_in_a_tick > drive.at_stake)
}

impl Drive {
    /// There is none if no line does any work.
    fn of(step: &Step, rig: &Rig, asks: &[Ask]) -> Option<Self> {
        let span = step.objects.clock.span;
        let (mut speed, mut work, mut hardest) = (0.0f64, 0.0, None);
        for (ask, row) in asks.iter().map(|ask| (ask, &rig.rows[ask.row])) {
            let Some(line) = row.driver(step.objects, rig.time) else { continue };
            let end = usize::from(rig.nodes.get(row.nodes[1]).is_none());
            let (stance, point) = (row.stances[end], row.reading.points[end]);
            let later = stance.after(span);
            speed = speed.max(stance.vel_of(point).length()).max(later.vel_of(point).length());
            let own = -ask.impulse * ask.arms[end].dot(stance.rates().midpoint(later.rates()));
            work += own;
            hardest = hardest.filter(|&(_, most)| most > own).or(Some((line, own)));
        }
        let (line, _) = hardest.filter(|it| it.1 > 0.0)?;
        let at_stake = |node: &Node| {
            node.mass * (speed + speed_of(node) + step.free_fall(node.slot).length() * span).powi(2)
        };
        Some(Self { line, speed, work, at_stake: rig.nodes.iter().map(at_stake).sum() })
    }

    fn stall_if(&self, is_jammed: bool) -> Result<(), Mishap> {
        if is_jammed { Err(Mishap::Jammed(self.line)) } else { Ok(()) }
    }
}

/// Its spin counts too.
fn speed_of(node: &Node) -> f64 {
    (node.stance.rates() * node.scale()).length()
}
