//! The events of the first engine know a line by its place among straight pieces. Hoops and smooth
//! paths are arcs now, and have fewer.

use crate::ids::LineId;
use crate::scene::format::{PartEntry, SceneFile};
use crate::world::{Command, Event};

/// The degrees of a hoop, at most, that were one piece.
const HOOP_PIECE: f64 = 5.0;
/// The pieces of a smooth path from one point to the next.
const SMOOTH_PIECES: usize = 12;

/// Makes the `events` of a run that starts from `file` reach the objects that they did.
pub fn to_arcs(file: SceneFile, events: &mut [(u64, Event)]) {
    renumber(file, events, |counts| counts);
}

/// The way back, for writing such a recording again.
pub fn to_straight_pieces(file: SceneFile, events: &mut [(u64, Event)]) {
    renumber(file, events, |[was, is]| [is, was]);
}

/// `order` puts a part's two counts into the order from and to.
fn renumber(mut file: SceneFile, events: &mut [(u64, Event)], order: fn([usize; 2]) -> [usize; 2]) {
    let mut counts = counts_of(&file);
    for (_, event) in events {
        match event {
            // One that is refused here is refused in the replay too.
            Event::Edit(changes) => {
                let has_shapes =
                    changes.iter().any(|it| matches!(it, crate::scene::change::Change::Parts(_)));
                if file.change(changes).is_ok() && has_shapes {
                    counts = counts_of(&file);
                }
            }
            Event::Command(Command::Tilt { line, .. } | Command::SetTilt { line, .. }) => {
                let (mut old, mut new) = (file.lines.len(), file.lines.len());
                for [was, is] in counts
                    .iter()
                    .copied()
                    .map(order)
                    .take_while(|_| line.index() >= file.lines.len())
                {
                    if line.index() < old + was {
                        break;
                    }
                    (old, new) = (old + was, new + is);
                }
                // Any piece takes all of its shape along.
                if line.index() >= file.lines.len() {
                    *line = LineId(new as u32);
                }
            }
            Event::Command(_) => {}
        }
    }
}

/// How many pieces each part had, and has.
fn counts_of(file: &SceneFile) -> Vec<[usize; 2]> {
    let of = |part: &PartEntry| {
        let count = part.pieces().len();
        let earlier = match part {
            _ if count == 0 => 0,
            PartEntry::Path(path) if path.smooth => {
                SMOOTH_PIECES * (path.points.len() - usize::from(!path.closed))
            }
            PartEntry::Hoop(hoop) => {
                let (arcs, gap) = if hoop.gaps == 0.0 { (1.0, 0.0) } else { (hoop.gaps, hoop.gap) };
                (arcs * ((360.0 / arcs - gap) / HOOP_PIECE).ceil()) as usize
            }
            _ => count,
        };
        [earlier, count]
    };
    file.parts.iter().map(of).collect()
}
