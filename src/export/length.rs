//! How long a film of a run should be.

use crate::picture::Picture;
use crate::picture::film::Race;
use crate::timeline::Replay;

/// How long the film goes on after its story has ended, for the banner to be read.
const APPLAUSE: f64 = 3.0;
/// How long it waits for stragglers after the winner of a race.
const PATIENCE: f64 = 10.0;
/// A run that has not ended after so many seconds is taken to have no end.
const LONGEST: f64 = 180.0;

pub enum Outlook {
    /// It is too early to tell.
    Open,
    /// The time on the world's clock at which the film should stop.
    Ends(f64),
    Endless,
}

/// Plays one more tick in search of the end, in a film of this `speed` that is about the race to
/// the `finish` at this place.
pub fn seek_end(replay: &mut Replay, finish: Option<usize>, speed: f64) -> Outlook {
    let picture = Picture::of(replay.world());
    let race = Race::of(&picture, finish);
    let is_over = |race: Race| {
        let winner = race.arrivals().first();
        winner.is_some_and(|it| race.leader().is_none() || race.age_of(it) > PATIENCE)
    };
    let has_rules = !replay.run().scene().file().rules.is_empty();
    if picture.story.ending.is_some() || race.is_some_and(is_over) {
        Outlook::Ends(picture.time + APPLAUSE * speed)
    } else if picture.time > LONGEST || (race.is_none() && !has_rules) {
        Outlook::Endless
    } else {
        replay.step();
        Outlook::Open
    }
}
