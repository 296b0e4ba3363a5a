//! The system's own dialog for choosing a file, on Windows and macOS.
//!
//! It is waited for in a job. The system goes on asking for frames while it is open, and one
//! cannot be drawn from within another.

use std::path::{Path, PathBuf};
use std::sync::mpsc::TryRecvError;

use egui::Ui;
use rfd::FileDialog;

use super::{Choice, Task, with_ending};
use crate::host::jobs::{Job, Next};

pub struct Picker {
    /// Of the last file. Without one, the system chooses where to start.
    folder: Option<PathBuf>,
    /// Until its dialog has been opened.
    task: Option<Task>,
    dialog: Option<Job<(), Option<PathBuf>>>,
}

impl Picker {
    /// Starts in the folder of `file`.
    pub fn beside(file: Option<&Path>) -> Self {
        let file = file.and_then(|file| std::path::absolute(file).ok());
        let folder = file.as_deref().and_then(Path::parent).map(Path::to_owned);
        Self { folder, task: None, dialog: None }
    }

    pub fn begin(&mut self, task: Task) {
        self.task = Some(task);
    }

    pub fn show(&mut self, ui: &Ui) -> Option<Choice> {
        if let Some(task) = self.task.take() {
            let (dialog, egui) = (self.dialog_for(&task), ui.ctx().clone());
            self.dialog = Some(Job::start(Next::AT_ONCE, move |_, tell| {
                tell(ask(&dialog, &task));
                egui.request_repaint();
                Next::Never
            }));
        }
        match self.dialog.as_ref()?.take_news() {
            Ok(Some(path)) => {
                *self = Self::beside(Some(&path));
                Some(Choice::File(path))
            }
            Ok(None) | Err(TryRecvError::Disconnected) => Some(Choice::Cancel),
            Err(TryRecvError::Empty) => None,
        }
    }

    fn dialog_for(&self, task: &Task) -> FileDialog {
        let (Task::Open { title, .. } | Task::Save { title, .. }) = task;
        let kind = format!("{} files", task.endings().join(", ").to_uppercase());
        let dialog = FileDialog::new().set_title(*title).add_filter(kind, task.endings());
        #[cfg(windows)]
        let dialog = dialog.set_parent(&owner::ActiveWindow);
        self.folder.iter().fold(dialog, FileDialog::set_directory)
    }
}

fn ask(dialog: &FileDialog, task: &Task) -> Option<PathBuf> {
    let Task::Save { name, ending, .. } = task else { return dialog.clone().pick_file() };
    let mut dialog = dialog.clone().set_file_name(format!("{name}.{ending}"));
    loop {
        let chosen = dialog.clone().save_file()?;
        let path = with_ending(chosen.clone(), ending);
        if path == chosen || !path.exists() {
            return Some(path);
        }
        // The system has not asked whether that other file may be replaced.
        let name = path.file_name()?.to_string_lossy();
        dialog = dialog.set_directory(path.parent()?).set_file_name(name);
    }
}

/// A dialog stays in front of the window that owns it, and keeps input from it.
#[cfg(windows)]
#[allow(unsafe_code)]
mod owner {
    use raw_window_handle::{
        DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, Win32WindowHandle,
        WindowHandle,
    };
    use windows_sys::Win32::UI::Input::KeyboardAndMouse::GetActiveWindow;

    pub struct ActiveWindow;

    impl HasWindowHandle for ActiveWindow {
        fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
            // SAFETY: It takes no pointer.
            let number = unsafe { GetActiveWindow() } as isize;
            let number = number.try_into().or(Err(HandleError::Unavailable))?;
            // SAFETY: This thread's only window lasts as long as the program.
            Ok(unsafe { WindowHandle::borrow_raw(Win32WindowHandle::new(number).into()) })
        }
    }

    impl HasDisplayHandle for ActiveWindow {
        fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
            Ok(DisplayHandle::windows())
        }
    }
}
