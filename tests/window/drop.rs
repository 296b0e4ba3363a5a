//! Plays a file manager's part in the XDND protocol, which xdotool does not speak.

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt as _, CreateWindowAux, EventMask, PropMode,
    SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, Window, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use crate::desk::poll;

const XDND_VERSION: u32 = 5;

/// Drops `uri` on `target` as a `text/uri-list`.
pub fn drop_uri(x: &impl Connection, target: Window, uri: &str) {
    let atom = |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let (source, root) = (x.generate_id().unwrap(), x.setup().roots[0].root);
    let plain = CreateWindowAux::new();
    x.create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &plain).unwrap();
    x.set_selection_owner(source, atom("XdndSelection"), CURRENT_TIME).unwrap();

    let proxy = x.get_property(false, target, atom("XdndProxy"), AtomEnum::WINDOW, 0, 1);
    let proxy = proxy.unwrap().reply().unwrap().value32().and_then(|mut values| values.next());
    let send = |kind, data: [u32; 5]| {
        let message = ClientMessageEvent::new(32, target, atom(kind), data);
        x.send_event(false, proxy.unwrap_or(target), EventMask::NO_EVENT, message).unwrap();
        x.flush().unwrap();
    };
    // Every client hears of xdotool's changes to the keyboard.
    let is_ours = |event: &Event| !matches!(event, Event::MappingNotify(_));
    let next_event =
        || poll(|| x.poll_for_event().unwrap().filter(is_ours)).expect("the window answers");

    let uri_list = atom("text/uri-list");
    send("XdndEnter", [source, XDND_VERSION << 24, uri_list, NONE, NONE]);
    send("XdndPosition", [source, 0, 0, CURRENT_TIME, atom("XdndActionCopy")]);
    let Event::ClientMessage(status) = next_event() else { panic!("expected XdndStatus") };
    assert_eq!(status.data.as_data32()[1] & 1, 1, "the drop is refused");

    send("XdndDrop", [source, 0, CURRENT_TIME, 0, 0]);
    let Event::SelectionRequest(request) = next_event() else { panic!("expected a request") };
    assert_eq!(request.target, uri_list);
    let (requestor, property, list) = (request.requestor, request.property, format!("{uri}\r\n"));
    x.change_property8(PropMode::REPLACE, requestor, property, uri_list, list.as_bytes()).unwrap();
    let answer = SelectionNotifyEvent {
        response_type: SELECTION_NOTIFY_EVENT,
        sequence: 0,
        time: request.time,
        requestor,
        selection: request.selection,
        target: uri_list,
        property,
    };
    x.send_event(false, requestor, EventMask::NO_EVENT, answer).unwrap();
    x.flush().unwrap();
}
