//! The bar along the top: scenes, playback and the view.

use carom::{Follow, Scene};
use egui::{Button, ComboBox, Margin, Panel, Ui};

use super::actions::Action;
use super::icons::Icon;
use super::{format, theme};
use crate::app::sandbox::{SPEEDS, Sandbox};
use crate::app::source::Source;

const BUTTON_HEIGHT: f32 = 28.0;
const GROUP_GAP: f32 = 14.0;
const MENU_WIDTH: f32 = 88.0;
const TALLEST_MENU: f32 = 560.0;
const SCENES_PER_COLUMN: usize = 11;
const SCENE_COLUMN_WIDTH: f32 = 160.0;
/// Any other ball is followed by pointing at it.
const MOST_BALLS_IN_MENU: usize = 12;

pub fn show(ui: &mut Ui, sandbox: &mut Sandbox, source: &Source) -> Vec<Action> {
    let mut actions = Vec::new();
    Panel::top("toolbar").frame(theme::panel(Margin::symmetric(12, 8))).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = BUTTON_HEIGHT;
        ui.spacing_mut().button_padding.y = 6.0;
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.horizontal_wrapped(|ui| {
            actions.extend(scene_menu(ui, source));
            let open = ui.button("Open…").on_hover_text("Open a scene file (Ctrl+O)");
            ui.add_space(GROUP_GAP);

            let play = if sandbox.is_playing() {
                Icon::Pause.button(ui, "Pause (P)")
            } else {
                Icon::Play.button(ui, "Play (P)")
            };
            let step = Icon::Step.button(ui, "Run one tick (.)");
            let restart = Icon::Restart.button(ui, "Restart (R)");
            speed_menu(ui, &mut sandbox.speed);
            ui.add_space(GROUP_GAP);

            let fit = ui.button("Fit view").on_hover_text("Show the whole scene (F)");
            let trails = ui.add(Button::new("Trails").selected(sandbox.has_trails()));
            let trails = trails.on_hover_text("Show where the balls have been (L)");
            follow_menu(ui, sandbox);
            ui.add_space(GROUP_GAP);

            let help = ui.button("Help").on_hover_text("Mouse and keys (F1)");
            let buttons = [
                (open, Action::PickFile),
                (play, Action::TogglePlay),
                (step, Action::Step),
                (restart, Action::Restart),
                (fit, Action::Fit),
                (trails, Action::ToggleTrails),
                (help, Action::ToggleHelp),
            ];
            actions.extend(buttons.iter().filter(|pair| pair.0.clicked()).map(|pair| pair.1));
        });
    });
    actions
}

fn menu(id: &str) -> ComboBox<'_> {
    ComboBox::from_id_salt(id).width(MENU_WIDTH).height(TALLEST_MENU).icon(
        |ui, rect, visuals, _| {
            Icon::Menu.paint(ui.painter(), rect.center(), visuals.text_color());
        },
    )
}

fn scene_menu(ui: &mut Ui, source: &Source) -> Option<Action> {
    let mut choice = None;
    let menu = menu("scenes").selected_text("Scenes").show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let names: Vec<_> = Scene::built_in_names().collect();
        let groups = names.chunks(SCENES_PER_COLUMN);
        ui.set_width(SCENE_COLUMN_WIDTH * groups.len() as f32);
        ui.columns(groups.len(), |columns| {
            for (ui, group) in columns.iter_mut().zip(groups) {
                for &name in group {
                    let label = format::sentence(&name.replace('-', " "));
                    if ui.selectable_label(source.is_built_in(name), label).clicked() {
                        choice = Some(Action::OpenBuiltIn(name));
                    }
                }
            }
        });
    });
    menu.response.on_hover_text("The built-in scenes (Page Up, Page Down)");
    choice
}

fn follow_menu(ui: &mut Ui, sandbox: &mut Sandbox) {
    let picture = sandbox.picture();
    let mut choices = vec![
        (None, "nothing"),
        (Some(Follow::Everything), "everything"),
        (Some(Follow::CenterOfMass), "the centre of mass"),
    ];
    choices.extend(picture.player.map(|_| (Some(Follow::Player), "the player")));
    let named = sandbox.named_balls().iter().take(MOST_BALLS_IN_MENU);
    let named = named.filter(|(id, _)| picture.ball(*id).is_some());
    choices.extend(named.map(|(id, name)| (Some(Follow::Ball(*id)), name.as_str())));

    let mut follow = sandbox.follow();
    let current = choices.iter().find(|choice| choice.0 == follow).map_or("a ball", |it| it.1);
    let menu = menu("follow").selected_text(format!("Follow {current}")).show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (choice, label) in choices {
            ui.selectable_value(&mut follow, choice, format::sentence(label));
        }
    });
    menu.response.on_hover_text("What the view moves with. C picks the ball under the pointer.");
    if follow != sandbox.follow() {
        sandbox.set_follow(follow);
    }
}

fn speed_menu(ui: &mut Ui, speed: &mut f64) {
    let label = |speed| format!("{speed}×");
    let menu = menu("speed").selected_text(label(*speed)).show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for choice in SPEEDS {
            ui.selectable_value(speed, choice, label(choice));
        }
    });
    menu.response.on_hover_text("Playback speed ([ and ])");
}
