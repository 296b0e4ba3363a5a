//! Hands events to egui at a pace that it can follow.

use std::collections::VecDeque;

use egui::{Event, Key, Pos2, RawInput, Rect, Vec2};
use macroquad::miniquad::window;

use crate::host::clock::Instant;

/// The input for one frame, of a window that has this `size` in points.
pub fn next_input(backlog: &mut VecDeque<Event>, size: Vec2, started: Instant) -> RawInput {
    let mut input = RawInput {
        screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size)),
        time: Some(started.elapsed().as_secs_f64()),
        events: take_one_frame(backlog),
        ..RawInput::default()
    };
    let viewport = input.viewports.entry(input.viewport_id).or_default();
    viewport.native_pixels_per_point = Some(window::dpi_scale());
    input
}

/// egui looks at a frame's events all at once, so a quick drag would be seen only at its end, and
/// typing would miss the field that has just been opened for it. Events that can change who gets
/// the following ones therefore have a frame to themselves. So has C, which acts on what is
/// under the pointer just then.
fn take_one_frame(backlog: &mut VecDeque<Event>) -> Vec<Event> {
    let stands_alone = |event: &Event| match event {
        Event::PointerButton { .. } | Event::Copy | Event::Cut | Event::Paste(_) => true,
        Event::Key { key, pressed: true, modifiers, .. } => {
            modifiers.command || matches!(key, Key::Enter | Key::Escape | Key::Tab | Key::C)
        }
        _ => false,
    };
    let count = backlog.iter().position(stands_alone).map_or(backlog.len(), |index| index.max(1));
    backlog.drain(..count).collect()
}

#[cfg(test)]
mod tests {
    use egui::{Modifiers, PointerButton};

    use super::*;

    #[test]
    fn a_drag_within_one_frame_is_spread_over_several() {
        let moved = Event::PointerMoved(Pos2::ZERO);
        let button = |pressed| Event::PointerButton {
            pos: Pos2::ZERO,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let mut backlog =
            VecDeque::from([moved.clone(), button(true), moved.clone(), moved, button(false)]);
        assert_eq!([(); 5].map(|()| take_one_frame(&mut backlog).len()), [1, 1, 2, 1, 0]);
    }

    #[test]
    fn following_a_ball_does_not_see_where_the_pointer_goes_next() {
        let (key, modifiers) = (Key::C, Modifiers::NONE);
        let press = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
        let mut backlog = VecDeque::from([press.clone(), Event::PointerMoved(Pos2::ZERO)]);
        assert_eq!(take_one_frame(&mut backlog), [press]);
    }
}
