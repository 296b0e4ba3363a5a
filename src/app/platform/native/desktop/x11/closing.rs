//! Notices a press of the window's close button.
//!
//! macroquad notes that press but draws no frame for it, so an idle window would neither close
//! nor ask about unsaved work until the next input. The window manager's message goes to
//! macroquad's connection alone; the RECORD extension lets another one overhear it.

use std::thread;

use x11rb::connection::Connection;
use x11rb::protocol::record::{ConnectionExt as _, Range, Range8};
use x11rb::protocol::xproto::{Atom, CLIENT_MESSAGE_EVENT, ClientMessageEvent, Window};
use x11rb::x11_utils::TryParse;

/// The size of every core event, in bytes.
const EVENT_SIZE: usize = 32;

/// Calls `wake` for each message of the type `protocols` that goes to the program that owns
/// `window`.
pub fn listen(window: Window, protocols: Atom, wake: impl Fn() + Send + 'static) -> super::Result {
    let (x, _) = x11rb::connect(None)?;
    let context = x.generate_id()?;
    let delivered_events = Range8 { first: CLIENT_MESSAGE_EVENT, last: CLIENT_MESSAGE_EVENT };
    let messages = Range { delivered_events, ..Range::default() };
    x.record_create_context(context, 0, &[window], &[messages])?.check()?;
    thread::spawn(move || {
        let is_protocol = |event: &[u8]| {
            ClientMessageEvent::try_parse(event)
                .is_ok_and(|(message, _)| message.type_ == protocols)
        };
        let replies = x.record_enable_context(context).into_iter().flatten().map_while(Result::ok);
        for reply in replies {
            if reply.data.chunks_exact(EVENT_SIZE).any(is_protocol) {
                wake();
            }
        }
    });
    Ok(())
}
