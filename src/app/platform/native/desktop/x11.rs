//! Reaches the window through a second connection to the X server.
//!
//! macroquad's own handling of drops refuses `text/uri-list` and discards `file://` URIs, which
//! is what most file managers send. So the window names a hidden one of ours as its proxy in the
//! XDND protocol, and the drops arrive there.

mod closing;
mod keyboard;

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{process, thread};

use macroquad::miniquad::window::dpi_scale;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    self, Atom, AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux,
    ConnectionExt as _, CreateWindowAux, EventMask, KeyPressEvent, PropMode, SelectionNotifyEvent,
    Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::app::platform::native::input::Strokes;
use crate::app::spelling::path_from_text;
use keyboard::Keyboard;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const XDND_VERSION: u32 = 5;
/// How much of a property is read, in units of four bytes: ample for a title or a path.
const LONGEST_PROPERTY: u32 = 4096;
/// A window manager that is just putting the window into its frame can hide it from one search.
const SEARCHES: usize = 5;
/// The longest that input may go unnoticed in an idle window; see [`Link::keep_nudging`].
const NUDGE_INTERVAL: Duration = Duration::from_millis(30);

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        _NET_WM_NAME,
        _NET_WM_ICON_NAME,
        _NET_WM_STATE,
        _NET_WM_STATE_FULLSCREEN,
        UTF8_STRING,
        WM_PROTOCOLS,
        URI_LIST: b"text/uri-list",
        XdndActionCopy,
        XdndAware,
        XdndDrop,
        XdndFinished,
        XdndPosition,
        XdndProxy,
        XdndSelection,
        XdndStatus,
    }
}

pub struct Desktop {
    /// `None` if the second connection failed, which costs only the conveniences.
    link: Option<Arc<Link>>,
    drops: Receiver<PathBuf>,
    /// Whether a press of the close button wakes the window.
    hears_closing: bool,
}

impl Desktop {
    /// A title that no other window has. macroquad keeps the window's id to itself, so this is
    /// what the window is found by.
    pub fn first_title() -> String {
        format!("Carom ({})", process::id())
    }

    /// Finds the window called `title`, and makes it `size` points large.
    pub fn connect(title: &str, size: [u16; 2]) -> Self {
        let (drop_outbox, drops) = mpsc::channel();
        let link = Link::new(title, size).ok().map(Arc::new);
        if let Some(link) = &link {
            let (listener, nudger) = (Arc::clone(link), Arc::clone(link));
            thread::spawn(move || listener.listen(&drop_outbox).ok());
            thread::spawn(move || nudger.keep_nudging().ok());
        }
        let hears_closing = link.clone().is_some_and(|link| {
            let (window, protocols) = (link.window, link.atoms.WM_PROTOCOLS);
            closing::listen(window, protocols, move || drop(link.wake())).is_ok()
        });
        Self { link, drops, hears_closing }
    }

    pub fn set_title(&self, title: &str) {
        if let Some(link) = &self.link {
            link.set_title(title).ok();
        }
    }

    pub fn set_fullscreen(&mut self, on: bool) {
        if let Some(link) = &self.link {
            link.set_fullscreen(on).ok();
        }
    }

    pub fn strokes(&self) -> Option<Strokes> {
        let mut keyboard = Keyboard::listen(self.link.as_ref()?.window).ok()?;
        Some(Box::new(move || keyboard.next_stroke()))
    }

    pub fn can_wake(&self) -> bool {
        self.hears_closing
    }

    /// A function that any thread may call to have a frame drawn.
    pub fn waker(&self) -> impl Fn() + Send + Sync + use<> {
        let link = self.link.clone();
        move || {
            if let Some(link) = &link {
                link.wake().ok();
            }
        }
    }

    pub fn take_dropped_file(&mut self) -> Option<PathBuf> {
        // A source that ignores proxies still reaches macroquad.
        let direct = macroquad::input::get_dropped_files().into_iter().find_map(|file| file.path);
        self.drops.try_recv().ok().or(direct)
    }

    /// A touchpad's gestures arrive as turns of the wheel.
    pub fn take_gestures(&mut self) -> Vec<egui::Event> {
        Vec::new()
    }
}

struct Link {
    x: RustConnection,
    atoms: Atoms,
    window: Window,
    proxy: Window,
}

impl Link {
    fn new(title: &str, size: [u16; 2]) -> Result<Self> {
        let (x, screen) = x11rb::connect(None)?;
        let screen = x.setup().roots[screen].clone();
        let atoms = Atoms::new(&x)?.reply()?;
        let window = (0..SEARCHES)
            .find_map(|_| find_window(&x, screen.root, title))
            .ok_or("the window was not found")?;

        // On X11 macroquad takes the size as pixels, whatever the display's scale.
        let pixels = |points, most| u32::min((f32::from(points) * dpi_scale()) as u32, most);
        let scaled = ConfigureWindowAux::new()
            .width(pixels(size[0], screen.width_in_pixels.into()))
            .height(pixels(size[1], screen.height_in_pixels.into()));
        x.configure_window(window, &scaled)?;
        let exposures = ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE);
        x.change_window_attributes(window, &exposures)?;

        let (proxy, class, plain) =
            (x.generate_id()?, WindowClass::INPUT_ONLY, CreateWindowAux::new());
        x.create_window(0, proxy, screen.root, 0, 0, 1, 1, 0, class, 0, &plain)?;
        let set = |owner, name, kind, value| {
            x.change_property32(PropMode::REPLACE, owner, name, kind, &[value]).map(drop)
        };
        set(proxy, atoms.XdndAware, AtomEnum::ATOM, XDND_VERSION)?;
        set(proxy, atoms.XdndProxy, AtomEnum::WINDOW, proxy)?;
        set(window, atoms.XdndProxy, AtomEnum::WINDOW, proxy)?;
        x.flush()?;
        Ok(Self { x, atoms, window, proxy })
    }

    fn set_title(&self, title: &str) -> Result {
        let Self { x, atoms, window, .. } = self;
        for name in [atoms._NET_WM_NAME, atoms._NET_WM_ICON_NAME, AtomEnum::WM_NAME.into()] {
            x.change_property8(
                PropMode::REPLACE,
                *window,
                name,
                atoms.UTF8_STRING,
                title.as_bytes(),
            )?;
        }
        Ok(x.flush()?)
    }

    /// Asks the window manager. macroquad would hide the window first, which loses the keyboard.
    fn set_fullscreen(&self, on: bool) -> Result {
        const FROM_AN_APPLICATION: u32 = 1;
        let Self { x, atoms, window, .. } = self;
        let data = [on.into(), atoms._NET_WM_STATE_FULLSCREEN, 0, FROM_AN_APPLICATION, 0];
        let message = ClientMessageEvent::new(32, *window, atoms._NET_WM_STATE, data);
        let root = x.get_geometry(*window)?.reply()?.root;
        let manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        x.send_event(false, root, manager, message)?;
        Ok(x.flush()?)
    }

    /// macroquad sleeps until there is input, so this sends it a key that no keyboard has.
    fn wake(&self) -> Result {
        let key = KeyPressEvent {
            response_type: xproto::KEY_PRESS_EVENT,
            detail: self.x.setup().min_keycode,
            event: self.window,
            ..KeyPressEvent::default()
        };
        self.x.send_event(false, self.window, EventMask::KEY_PRESS, key)?;
        Ok(self.x.flush()?)
    }

    /// When macroquad finds events already waiting as it goes idle, it sleeps until one *more*
    /// arrives before it draws. These empty messages are that one more, and cause no frame.
    fn keep_nudging(&self) -> Result {
        loop {
            thread::sleep(NUDGE_INTERVAL);
            self.tell(self.window, AtomEnum::NOTICE.into(), [0; 5])?;
        }
    }

    fn listen(&self, drops: &Sender<PathBuf>) -> Result {
        let atoms = &self.atoms;
        let mut source = x11rb::NONE;
        loop {
            match self.x.wait_for_event()? {
                Event::Expose(_) => self.wake()?,
                Event::ClientMessage(message) if message.type_ == atoms.XdndPosition => {
                    let accept = [self.window, 1, 0, 0, atoms.XdndActionCopy];
                    self.tell(message.data.as_data32()[0], atoms.XdndStatus, accept)?;
                }
                Event::ClientMessage(message) if message.type_ == atoms.XdndDrop => {
                    let [sender, _, time, ..] = message.data.as_data32();
                    source = sender;
                    self.ask_for_drop(atoms.URI_LIST, time)?;
                }
                Event::SelectionNotify(answer)
                    if answer.property == x11rb::NONE && answer.target == atoms.URI_LIST =>
                {
                    self.ask_for_drop(atoms.UTF8_STRING, answer.time)?;
                }
                Event::SelectionNotify(answer) => {
                    if let Some(path) = self.read_drop(&answer) {
                        drops.send(path)?;
                        self.wake()?;
                    }
                    let done = [self.window, 1, atoms.XdndActionCopy, 0, 0];
                    self.tell(source, atoms.XdndFinished, done)?;
                }
                _ => {}
            }
        }
    }

    fn ask_for_drop(&self, format: Atom, time: u32) -> Result {
        let selection = self.atoms.XdndSelection;
        self.x.convert_selection(self.proxy, selection, format, selection, time)?;
        Ok(self.x.flush()?)
    }

    /// The first of the dropped files.
    fn read_drop(&self, answer: &SelectionNotifyEvent) -> Option<PathBuf> {
        let list = read_text(&self.x, self.proxy, answer.property)?;
        list.lines().find(|line| !line.starts_with('#')).map(path_from_text)
    }

    fn tell(&self, window: Window, kind: Atom, data: [u32; 5]) -> Result {
        let message = ClientMessageEvent::new(32, window, kind, data);
        self.x.send_event(false, window, EventMask::NO_EVENT, message)?;
        Ok(self.x.flush()?)
    }
}

/// Whether a key is that of [`Link::wake`], which alone has no time.
fn is_wake(x: &RustConnection, key: &KeyPressEvent) -> bool {
    key.detail == x.setup().min_keycode && key.time == x11rb::CURRENT_TIME
}

/// Children are searched first, since a window manager's frame may carry the same title.
fn find_window(x: &RustConnection, window: Window, title: &str) -> Option<Window> {
    let children = x.query_tree(window).ok()?.reply().ok()?.children;
    // The newest windows are listed last.
    children
        .into_iter()
        .rev()
        .find_map(|child| find_window(x, child, title))
        .or_else(|| (read_text(x, window, AtomEnum::WM_NAME.into())? == title).then_some(window))
}

fn read_text(x: &RustConnection, window: Window, property: Atom) -> Option<String> {
    let request = x.get_property(false, window, property, AtomEnum::ANY, 0, LONGEST_PROPERTY);
    String::from_utf8(request.ok()?.reply().ok()?.value).ok()
}
