//! The bar along the top: files and scenes, undo, snapping and the view.

use std::path::PathBuf;

use egui::style::StyleModifier;
use egui::{
    AsIdSalt, Button, ComboBox, Context, Id, Margin, Panel, Popup, PopupCloseBehavior, ScrollArea,
    Ui, vec2,
};

use super::actions::Action;
use super::bindings::in_own_words;
use super::icons::Icon;
use super::{layout, theme};
use crate::app::sandbox::Sandbox;
use crate::editor::snap::Snapping;
use crate::format;
use crate::host::IS_PAGE;
use crate::scene::FilmShape;

const BUTTON_HEIGHT: f32 = 28.0;
const ARROW_WIDTH: f32 = 20.0;
const GROUP_GAP: f32 = 12.0;
/// A narrower bar is packed more tightly, so that it keeps to one row and the stage to its height.
const ROOMY_WIDTH: f32 = 1240.0;
/// A narrower one leaves out what the menus also have.
const NARROW_WIDTH: f32 = 1000.0;
const MENU_WIDTH: f32 = 64.0;
const TALLEST_MENU: f32 = 560.0;
const FILE_MENU_WIDTH: f32 = 290.0;

pub fn show(ui: &mut Ui, sandbox: &mut Sandbox, recent: &[PathBuf]) -> Vec<Action> {
    let mut actions = Vec::new();
    Panel::top("toolbar").frame(theme::panel(Margin::symmetric(10, 8))).show(ui, |ui| {
        size_as_bar(ui);
        let is_roomy = ui.available_width() >= ROOMY_WIDTH;
        let is_narrow = ui.available_width() < NARROW_WIDTH;
        let gap = if is_roomy { GROUP_GAP } else { 0.0 };
        if !is_roomy {
            ui.spacing_mut().button_padding.x = 6.0;
        }
        ui.horizontal_wrapped(|ui| {
            if layout::is_compact(ui) {
                return actions.extend(compact(ui, sandbox, recent));
            }
            actions.extend(file_menu(ui, recent));
            let gallery = ui.button("Gallery").on_hover_text("The built-in scenes (B)");
            let new = ui
                .button("New")
                .on_hover_text(in_own_words(ui, "An empty box to build in (Ctrl+N)"));
            actions.extend((!is_narrow).then(|| new_menu(ui)).flatten());
            let save = ui
                .button("Save")
                .on_hover_text(in_own_words(ui, "Save the starting scene (Ctrl+S)"));
            ui.add_space(gap);

            actions.extend(history(ui, sandbox));
            ui.add_space(gap);
            let mut switches = |ui: &mut Ui| snapping(ui, &mut sandbox.editor.snapping);
            if is_roomy {
                switches(ui);
            } else {
                let several = menu("snap").close_behavior(PopupCloseBehavior::CloseOnClickOutside);
                several.selected_text("Snap").show_ui(ui, switches);
            }
            ui.add_space(gap);

            let fit = ui.button("Fit view").on_hover_text(match sandbox.look.view.film {
                Some(_) => "Show the film's frame, or all within the walls (F)",
                None => "Show the whole scene (F)",
            });
            let preview = ui.add(Button::new("Preview").selected(sandbox.previewing));
            let preview =
                preview.on_hover_text("While paused, show where the selected ball will go");
            let trails = ui.add(Button::new("Trails").selected(sandbox.has_trails()));
            let trails = trails.on_hover_text("Show where the balls have been (L)");
            follow_menu(ui, sandbox);
            let measure =
                ui.add(Button::new("Measure").selected(sandbox.look.view.panel.is_some()));
            let measure = measure.on_hover_text("Plots, the energy account and the impacts (M)");
            ui.add_space(gap);

            if !is_narrow {
                let shelf = ui.add(Button::new("Shelf").selected(is_shelf_open(ui)));
                let shelf =
                    shelf.on_hover_text("Ready pieces, and marbles from a list of names (K)");
                actions.extend(shelf.clicked().then_some(Action::ToggleShelf));
                actions.extend(share_button(ui));
            }
            let help = ui.button("Help").on_hover_text("Mouse and keys (F1)");
            let buttons = [
                (new, Action::New(None)),
                (gallery, Action::ToggleGallery),
                (measure, Action::ToggleDock),
                (save, Action::Save),
                (fit, Action::Fit),
                (preview, Action::TogglePreview),
                (trails, Action::ToggleTrails),
                (help, Action::ToggleHelp),
            ];
            actions.extend(buttons.into_iter().filter(|pair| pair.0.clicked()).map(|pair| pair.1));
        });
    });
    actions
}

/// For a phone, which has the panels' buttons in a bar of their own.
fn compact(ui: &mut Ui, sandbox: &mut Sandbox, recent: &[PathBuf]) -> Option<Action> {
    let file = file_menu(ui, recent);
    let gallery = ui.button("Gallery").clicked().then_some(Action::ToggleGallery);
    let mut action = file.or(gallery).or(history(ui, sandbox)).or(share_button(ui));
    let several = menu("view").close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    several.selected_text("View").show_ui(ui, |ui| {
        size_as_bar(ui);
        let entries = [
            ("Fit view", false, Action::Fit),
            ("Preview", sandbox.previewing, Action::TogglePreview),
            ("Trails", sandbox.has_trails(), Action::ToggleTrails),
            ("Help", false, Action::ToggleHelp),
        ];
        for (label, is_on, its_action) in entries {
            if ui.selectable_label(is_on, label).clicked() {
                action = Some(its_action);
                ui.close();
            }
        }
        ui.separator();
        ui.weak("Follow");
        follow_choices(ui, sandbox);
        ui.separator();
        snapping(ui, &mut sandbox.editor.snapping);
    });
    action
}

fn share_button(ui: &mut Ui) -> Option<Action> {
    let button = ui.button("Share").on_hover_text("Copy a link that holds this scene");
    button.clicked().then_some(Action::Share)
}

pub fn is_shelf_open(egui: &Context) -> bool {
    egui.data(|data| data.get_temp(Id::unique("shelf is open"))).unwrap_or(false)
}

pub fn set_shelf_open(egui: &Context, open: bool) {
    egui.data_mut(|data| data.insert_temp(Id::unique("shelf is open"), open));
}

/// Gives the controls that follow the size of those in a bar.
pub fn size_as_bar(ui: &mut Ui) {
    ui.spacing_mut().interact_size.y = BUTTON_HEIGHT;
    ui.spacing_mut().button_padding.y = 6.0;
    ui.spacing_mut().item_spacing.x = 5.0;
}

/// A row of buttons of which one is lit. Returns the value of the one that was clicked.
pub fn choice<T: Copy + PartialEq>(ui: &mut Ui, all: &[(T, &str)], chosen: T) -> Option<T> {
    let row = ui.scope(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (4.0, 2.0);
        ui.columns(all.len(), |columns| {
            let clicked = columns.iter_mut().zip(all).filter_map(|(ui, &(value, name))| {
                let size = [ui.available_width(), ui.spacing().interact_size.y];
                ui.add_sized(size, Button::new(name).selected(value == chosen))
                    .clicked()
                    .then_some(value)
            });
            clicked.fold(None, |_, value| Some(value))
        })
    });
    row.inner
}

pub fn menu(id: impl AsIdSalt) -> ComboBox<'static> {
    ComboBox::from_id_salt(id).width(MENU_WIDTH).height(TALLEST_MENU).icon(
        |ui, rect, visuals, _| {
            Icon::Menu.paint(ui.painter(), rect.center(), visuals.text_color());
        },
    )
}

fn file_menu(ui: &mut Ui, recent: &[PathBuf]) -> Option<Action> {
    let items = [
        ("New", "Ctrl+N", Action::New(None)),
        ("New portrait, for a race", "", Action::New(Some(FilmShape::Portrait))),
        ("New square", "", Action::New(Some(FilmShape::Square))),
        ("Open…", "Ctrl+O", Action::PickFile),
        ("Import an SVG drawing…", "", Action::PickDrawing),
        ("Save", "Ctrl+S", Action::Save),
        ("Save as…", "Ctrl+Shift+S", Action::SaveAs),
        ("Save this moment as a scene…", "", Action::SavePresent),
        ("Save this run as a recording…", "", Action::SaveRecording),
        ("Export a picture or a film…", "Ctrl+E", Action::Export),
        ("Save a screenshot", "F12", Action::Screenshot),
        ("Share…", "", Action::Share),
        ("Earlier takes…", "", Action::ShowTakes),
        ("Quit", "Ctrl+Q", Action::Quit),
    ];
    let mut choice = None;
    let entries = |ui: &mut Ui| {
        ui.set_width(FILE_MENU_WIDTH);
        ui.spacing_mut().item_spacing.y = 2.0;
        for (label, keys, action) in items {
            // A browser keeps these keys for itself, and a page is left by closing its tab.
            let keys = match action {
                Action::Quit if IS_PAGE => continue,
                Action::New(_) | Action::Screenshot if IS_PAGE => "",
                _ => keys,
            };
            let keys = in_own_words(ui, keys);
            if ui.add(Button::selectable(false, label).shortcut_text(keys)).clicked() {
                choice = Some(action);
            }
        }
        if !recent.is_empty() {
            ui.separator();
            ui.label(theme::caption("Recent"));
        }
        for path in recent {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let button = ui.add(Button::selectable(false, name).truncate());
            if button.on_hover_text(path.display().to_string()).clicked() {
                choice = Some(Action::OpenFile(path.clone()));
            }
        }
    };
    tall_menu(ui, "File", entries);
    choice
}

/// It looks like a [`menu`], which would scroll beyond 400 points however much room there is.
fn tall_menu(ui: &mut Ui, label: &str, entries: impl FnOnce(&mut Ui)) {
    let padding = ui.spacing().button_padding.x;
    let button = ui.add(Button::new(label).right_text("").min_size(vec2(MENU_WIDTH + 2.0, 0.0)));
    let arrow = button.rect.right_center() - vec2(padding + ui.spacing().icon_width / 2.0, 0.0);
    Icon::Menu.paint(ui.painter(), arrow, ui.style().interact(&button).text_color());
    let room = (ui.content_rect().bottom() - button.rect.bottom() - 2.0 * GROUP_GAP).max(0.0);
    Popup::menu(&button).style(StyleModifier::default()).show(|ui| {
        ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, entries);
    });
}

/// The arrow beside **New**.
fn new_menu(ui: &mut Ui) -> Option<Action> {
    let shapes = [
        ("Portrait: a tall box for a race", "9:16", FilmShape::Portrait),
        ("Square", "1:1", FilmShape::Square),
        ("Landscape", "16:9", FilmShape::Landscape),
    ];
    ui.add_space(1.0 - ui.spacing().item_spacing.x);
    let arrow = ui.add(Button::new("").min_size(vec2(ARROW_WIDTH, BUTTON_HEIGHT)));
    Icon::Menu.paint(ui.painter(), arrow.rect.center(), ui.style().interact(&arrow).text_color());
    let mut choice = None;
    Popup::menu(&arrow.on_hover_text("A new scene for a film")).show(|ui| {
        for (label, ratio, shape) in shapes {
            if ui.add(Button::new(label).shortcut_text(ratio)).clicked() {
                choice = Some(Action::New(Some(shape)));
            }
        }
    });
    choice
}

fn history(ui: &mut Ui, sandbox: &Sandbox) -> Option<Action> {
    let steps = [
        (Icon::Undo, "Undo", sandbox.next_undo(), "Ctrl+Z", Action::Undo),
        (Icon::Redo, "Redo", sandbox.next_redo(), "Ctrl+Y", Action::Redo),
    ];
    let mut choice = None;
    for (icon, verb, step, keys, action) in steps {
        let keys = in_own_words(ui, keys);
        let tooltip = format!("{verb} {} ({keys})", step.unwrap_or_default());
        if ui.add_enabled(step.is_some(), |ui: &mut Ui| icon.button(ui, &tooltip)).clicked() {
            choice = Some(action);
        }
    }
    choice
}

fn snapping(ui: &mut Ui, Snapping { grid, ends, angles }: &mut Snapping) {
    ui.weak("Snap to").on_hover_text(in_own_words(ui, "Hold Ctrl to place something freely."));
    let switches = [
        (grid, "Grid", "Place things on a grid, which gets finer as you zoom in"),
        (ends, "Ends", "Join lines to the ends of others"),
        (angles, "15°", "Draw and turn in steps of 15°. Holding Shift does so too."),
    ];
    for (on, label, help) in switches {
        *on ^= ui.add(Button::new(label).selected(*on)).on_hover_text(help).clicked();
    }
}

fn follow_menu(ui: &mut Ui, sandbox: &mut Sandbox) {
    let (choices, follow) = (sandbox.follow_choices(), sandbox.follow());
    let current = choices.iter().find(|choice| choice.0 == follow).map_or("a ball", |it| &it.1);
    let menu = menu("follow").selected_text(format!("Follow {current}"));
    let menu = menu.show_ui(ui, |ui| follow_choices(ui, sandbox));
    menu.response.on_hover_text("What the view moves with. C picks the ball under the pointer.");
}

fn follow_choices(ui: &mut Ui, sandbox: &mut Sandbox) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let mut follow = sandbox.follow();
    for (choice, label) in sandbox.follow_choices() {
        ui.selectable_value(&mut follow, choice, format::sentence(&label));
    }
    if follow != sandbox.follow() {
        sandbox.set_follow(follow);
    }
}
