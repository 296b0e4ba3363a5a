//! The rows of a scene's view.

use glam::DVec2;

use super::plot::panel;
use super::settings::area;
use super::{Form, Label, label};
use crate::editor::{Item, names};
use crate::scene::{Axis, FilmShape, FollowEntry, PartEntry, SceneFile, Shading, ViewEntry};

const FOLLOWED: &[&str] =
    &["Nothing", "Everything", "Centre of mass", "The player", "A ball", "The leader"];
const AXES: &[&str] = &["Both axes", "x only", "y only"];
const FILMS: &[&str] = &["None", "Portrait 9:16", "Square 1:1", "Landscape 16:9"];
const SHADINGS: &[&str] = &["Nothing", "Speed", "Energy"];

pub fn view(file: &mut SceneFile, form: &mut Form) {
    follow(file, form);
    let view = &mut file.view;
    form.row(label("Trails", "s", "How much path is drawn behind the balls."), &mut view.trails);
    form.row(label("Zoom", "×", "How far the view starts zoomed in on its frame."), &mut view.zoom);
    form.row(label("Pan", "m", "How far the view starts from its frame's middle."), &mut view.pan);
    film(view, form);
    overlays(view, form);
    panel(view, form);
    let frame = label("Frame", "", "What is in view at the start, if not the walls or everything.");
    file.view.frame = area(frame, file.view.frame, file, form);
}

/// A choice whose first word stands for none of `all`.
fn one_or_none<T: Copy + PartialEq>(
    form: &mut Form,
    label: Label,
    field: &mut Option<T>,
    (all, words): (&[T], &'static [&'static str]),
) {
    let place = all.iter().position(|it| Some(*it) == *field).map_or(0, |place| place + 1);
    if let Some(chosen) = form.choice(label, place, words) {
        *field = chosen.checked_sub(1).map(|place| all[place]);
    }
}

fn film(view: &mut ViewEntry, form: &mut Form) {
    let shape =
        label("Film", "", "The shape of the frame that is drawn on the stage and exported.");
    one_or_none(form, shape, &mut view.film, (FilmShape::ALL, FILMS));
    form.seldom(view.film.is_none() && view.speed == 1.0 && view.countdown == 0.0, |form| {
        form.row(label("Film speed", "×", "Below 1, a film is in slow motion."), &mut view.speed);
        form.row(label("Countdown", "s", "How long the start waits."), &mut view.countdown);
    });
}

fn overlays(view: &mut ViewEntry, form: &mut Form) {
    form.row(label("Show", "", "Overlays, as in Velocity, Names.").or("nothing"), &mut view.show);
    let shading = label("Colour by", "", "What the colours show.");
    one_or_none(form, shading, &mut view.color_by, (Shading::ALL, SHADINGS));
    form.row(label("Strobe", "s", "The time between two strobe images."), &mut view.strobe);
    form.row(
        label("Arrow scale", "", "Makes all arrows longer or shorter."),
        &mut view.arrow_scale,
    );
    let placed = label("Place the ruler", "", "If not, it lies across the middle of the view.");
    if let Some(ruler) = form.optional(placed, &mut view.ruler, || [DVec2::ZERO, DVec2::X].into()) {
        form.row(label("Ruler from", "m", "Its first end."), &mut ruler.from);
        form.row(label("Ruler to", "m", "Its second end."), &mut ruler.to);
    }
}

fn follow(file: &mut SceneFile, form: &mut Form) {
    let finish = file.parts.iter().position(|part| matches!(part, PartEntry::Finish(_)));
    let is_race_film = finish.and(file.view.film).is_some();
    let followed = match file.view.follow {
        None if file.player.is_some() => 3,
        None if is_race_film => 5,
        None | Some(FollowEntry::Nothing) => 0,
        Some(FollowEntry::Everything) => 1,
        Some(FollowEntry::CenterOfMass) => 2,
        Some(FollowEntry::Player) => 3,
        Some(FollowEntry::Ball(_)) => 4,
        Some(FollowEntry::Leader(_)) => 5,
    };
    let follow = label("Follow", "", "What the view moves with when the scene is opened.");
    if let Some(followed) = form.choice(follow, followed, FOLLOWED) {
        file.view.follow = match followed {
            1 => Some(FollowEntry::Everything),
            2 => Some(FollowEntry::CenterOfMass),
            3 => Some(FollowEntry::Player),
            4 if !file.balls.is_empty() => {
                let named = file.balls.iter().position(|ball| ball.name.is_some());
                Some(FollowEntry::Ball(names::ensure(file, Item::Ball(named.unwrap_or(0)))))
            }
            5 if let Some(place) = finish => {
                Some(FollowEntry::Leader(names::ensure(file, Item::Part(place))))
            }
            _ => (file.player.is_some() || is_race_film).then_some(FollowEntry::Nothing),
        };
    }
    match &mut file.view.follow {
        Some(FollowEntry::Ball(name)) => {
            form.row(label("Ball", "", "The name of the ball or the body to follow."), name);
        }
        Some(FollowEntry::Leader(name)) => {
            form.row(label("Finish", "", "The name of the finish line of the race."), name);
        }
        _ => {}
    }
    let along = label("Along", "", "The ways in which the view may move after what it follows.");
    form.seldom(followed < 2 && file.view.along.is_none(), |form| {
        one_or_none(form, along, &mut file.view.along, (Axis::ALL, AXES));
    });
}
