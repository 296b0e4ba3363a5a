//! The rows of a scene's view.

use glam::DVec2;

use super::plot::panel;
use super::settings::area;
use super::{Form, label};
use crate::editor::{Item, names};
use crate::scene::{FollowEntry, SceneFile, Shading, ViewEntry};

const FOLLOWED: &[&str] = &["Nothing", "Everything", "Centre of mass", "The player", "A ball"];
const SHADINGS: &[&str] = &["Nothing", "Speed", "Energy"];

pub fn view(file: &mut SceneFile, form: &mut Form) {
    follow(file, form);
    let view = &mut file.view;
    form.row(label("Trails", "s", "How much path is drawn behind the balls."), &mut view.trails);
    form.row(label("Zoom", "×", "How far the view starts zoomed in on its frame."), &mut view.zoom);
    form.row(label("Pan", "m", "How far the view starts from its frame's middle."), &mut view.pan);
    overlays(view, form);
    panel(view, form);
    let frame = label("Frame", "", "What is in view at the start, if not the walls or everything.");
    file.view.frame = area(frame, file.view.frame, file, form);
}

fn overlays(view: &mut ViewEntry, form: &mut Form) {
    form.row(label("Show", "", "Overlays, as in Velocity, Names.").or("nothing"), &mut view.show);
    let shading = view.color_by.map_or(0, |it| it as usize + 1);
    if let Some(chosen) =
        form.choice(label("Colour by", "", "What the colours show."), shading, SHADINGS)
    {
        view.color_by = chosen.checked_sub(1).map(|place| Shading::ALL[place]);
    }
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
    let followed = match file.view.follow {
        None if file.player.is_some() => 3,
        None | Some(FollowEntry::Nothing) => 0,
        Some(FollowEntry::Everything) => 1,
        Some(FollowEntry::CenterOfMass) => 2,
        Some(FollowEntry::Player) => 3,
        Some(FollowEntry::Ball(_) | FollowEntry::Leader(_)) => 4,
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
            _ => file.player.as_ref().map(|_| FollowEntry::Nothing),
        };
    }
    if let Some(FollowEntry::Ball(name)) = &mut file.view.follow {
        form.row(label("Ball", "", "The name of the ball to follow."), name);
    }
}
