//! The menu of a right click on the stage, while a tool other than the hand is in use.

use egui::{Button, Popup, SetOpenCommand, Ui};

use crate::app::sandbox::Sandbox;
use crate::app::ui::actions::Action;
use crate::app::ui::bindings::in_own_words;
use crate::app::ui::stage;
use crate::editor::tools::repeat::Pattern;
use crate::editor::{Arrangement, Editor, Gesture, Tool};
use crate::scene::Axis;

const WIDTH: f32 = 210.0;

#[derive(Default)]
pub struct Menu {
    /// Whether a gesture was under way before the right button went down. The click then only
    /// gives that up.
    was_busy: bool,
}

impl Menu {
    pub fn show(&mut self, ui: &Ui, sandbox: &mut Sandbox) -> Option<Action> {
        let stage = ui.read_response(stage::id()).filter(|_| sandbox.is_building())?;
        let opens = stage.secondary_clicked() && !self.was_busy;
        if !ui.input(|input| input.pointer.secondary_down()) {
            self.was_busy = !matches!(sandbox.editor.gesture(), Gesture::Idle);
        }
        let mut chosen = None;
        if let Some(at) = ui.pointer_latest_pos().filter(|_| opens) {
            let at = sandbox.camera.world_position(stage::vector(at));
            sandbox.build(|editor, stage| editor.select_for_menu(at, stage));
            chosen = (!sandbox.editor.selection().items.is_empty())
                .then_some(Action::Take(Tool::Select));
        }
        let popup = Popup::menu(&stage).open_memory(opens.then_some(SetOpenCommand::Bool(true)));
        popup.at_pointer_fixed().show(|ui| {
            ui.set_min_width(WIDTH);
            let mut entries = Entries { editor: &sandbox.editor, chosen: &mut chosen };
            match sandbox.editor.selection().items.is_empty() {
                true => entries.for_nothing(ui),
                false => entries.for_selection(ui),
            }
        });
        chosen
    }
}

struct Entries<'a> {
    editor: &'a Editor,
    chosen: &'a mut Option<Action>,
}

impl Entries<'_> {
    fn for_nothing(&mut self, ui: &mut Ui) {
        self.entry(ui, "Marbles from names…", "", Action::AskForNames);
        self.entry(ui, "Shuffle the marbles", "", Action::Arrange(Arrangement::Shuffle));
        ui.separator();
        self.entry(ui, "Shelf", "K", Action::ToggleShelf);
        self.entry(ui, "Import an SVG drawing…", "", Action::PickDrawing);
        self.entry(ui, "Select all", "Ctrl+A", Action::SelectAll);
    }

    fn for_selection(&mut self, ui: &mut Ui) {
        use Arrangement::{Align, Distribute, Group, Mirror, MirrorCopy, Repeat, Shuffle, Ungroup};
        self.entry(ui, "Group", "Ctrl+G", Action::Arrange(Group));
        self.entry(ui, "Ungroup", "Ctrl+Shift+G", Action::Arrange(Ungroup));
        ui.separator();
        self.submenu(
            ui,
            "Mirror",
            &[
                ("Left to right", Mirror(Axis::X)),
                ("Upside down", Mirror(Axis::Y)),
                ("A copy on the other side", MirrorCopy(Axis::X)),
                ("A copy above or below", MirrorCopy(Axis::Y)),
            ],
        );
        self.submenu(
            ui,
            "Repeat",
            &[
                ("In a row…", Repeat(Pattern::Row)),
                ("In a grid…", Repeat(Pattern::Grid)),
                ("Round a circle…", Repeat(Pattern::Circle)),
            ],
        );
        self.submenu(
            ui,
            "Align",
            &[
                ("Left", Align(Axis::X, 0.0)),
                ("Centre", Align(Axis::X, 0.5)),
                ("Right", Align(Axis::X, 1.0)),
                ("Top", Align(Axis::Y, 1.0)),
                ("Middle", Align(Axis::Y, 0.5)),
                ("Bottom", Align(Axis::Y, 0.0)),
            ],
        );
        let gaps = [("Across", Distribute(Axis::X)), ("Up and down", Distribute(Axis::Y))];
        self.submenu(ui, "Distribute", &gaps);
        if self.editor.selection().has_several_balls() {
            self.entry(ui, "Shuffle their places", "", Action::Arrange(Shuffle));
        }
        ui.separator();
        self.entry(ui, "Add to the shelf…", "", Action::AskToShelve);
        self.entry(ui, "Copy", "Ctrl+C", Action::Copy);
        self.entry(ui, "Duplicate", "Ctrl+D", Action::Duplicate);
        self.entry(ui, "Delete", "Del", Action::Delete);
    }

    /// Its entries are all possible, or none is.
    fn submenu(&mut self, ui: &mut Ui, label: &str, entries: &[(&str, Arrangement)]) {
        ui.add_enabled_ui(self.editor.can(entries[0].1), |ui| {
            ui.menu_button(label, |ui| {
                for &(label, arrangement) in entries {
                    self.entry(ui, label, "", Action::Arrange(arrangement));
                }
            })
        });
    }

    fn entry(&mut self, ui: &mut Ui, label: &str, keys: &str, action: Action) {
        let is_possible = !matches!(action, Action::Arrange(it) if !self.editor.can(it));
        let keys = in_own_words(ui, keys);
        if ui.add_enabled(is_possible, Button::new(label).shortcut_text(keys)).clicked() {
            *self.chosen = Some(action);
        }
    }
}
