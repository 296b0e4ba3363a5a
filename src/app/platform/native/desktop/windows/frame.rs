//! The window's size and place.
//!
//! macroquad takes a size as pixels, whatever the display's scale. It would fill only the first
//! display, which is seldom the projector, and would not give the window its place back.

use std::ptr;

use windows_sys::Win32::Foundation::{HWND, RECT};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    AdjustWindowRect, GWL_STYLE, GetWindowLongW, GetWindowPlacement, SW_MAXIMIZE, SWP_FRAMECHANGED,
    SWP_NOZORDER, SetWindowLongW, SetWindowPlacement, SetWindowPos, ShowWindow, WINDOWPLACEMENT,
    WS_MAXIMIZE, WS_OVERLAPPEDWINDOW,
};

pub struct Frame {
    window: HWND,
    /// While the window fills its display: where it was before.
    before: Option<WINDOWPLACEMENT>,
}

impl Frame {
    pub fn of(window: HWND) -> Self {
        Self { window, before: None }
    }

    /// Centres the window with so many pixels inside it, or maximises it if they do not fit.
    pub fn resize(&self, [width, height]: [i32; 2]) {
        let Some(MONITORINFO { rcWork: room, .. }) = self.display() else { return };
        let mut outline = RECT { left: 0, top: 0, right: width, bottom: height };
        // SAFETY: It writes to `outline`.
        unsafe { AdjustWindowRect(&mut outline, self.style(), 0) };
        let spare_x = (room.right - room.left) - (outline.right - outline.left);
        let spare_y = (room.bottom - room.top) - (outline.bottom - outline.top);
        let (x, y) = (spare_x.max(0), spare_y.max(0));
        self.place(RECT {
            left: room.left + x / 2,
            top: room.top + y / 2,
            right: room.right - (x - x / 2),
            bottom: room.bottom - (y - y / 2),
        });
        if spare_x < 0 || spare_y < 0 {
            // SAFETY: It takes no pointer.
            unsafe { ShowWindow(self.window, SW_MAXIMIZE) };
        }
    }

    pub fn set_fullscreen(&mut self, on: bool) {
        match (on, self.before, self.display()) {
            (true, None, Some(display)) => {
                let length = size_of::<WINDOWPLACEMENT>() as u32;
                let before = self.before.insert(WINDOWPLACEMENT { length, ..Default::default() });
                // SAFETY: It writes to `before`, and has been told its size.
                unsafe { GetWindowPlacement(self.window, before) };
                self.set_style(self.style() & !(WS_OVERLAPPEDWINDOW | WS_MAXIMIZE));
                self.place(display.rcMonitor);
            }
            (false, Some(before), _) => {
                self.before = None;
                self.set_style(self.style() | WS_OVERLAPPEDWINDOW);
                // This brings the border back. The placement may then maximise it again.
                self.place(before.rcNormalPosition);
                // SAFETY: It reads what `GetWindowPlacement` has written.
                unsafe { SetWindowPlacement(self.window, &before) };
            }
            _ => {}
        }
    }

    /// The one that most of the window is on.
    fn display(&self) -> Option<MONITORINFO> {
        let mut info = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..<_>::default() };
        // SAFETY: It writes to `info`, and has been told its size.
        let found = unsafe {
            GetMonitorInfoW(MonitorFromWindow(self.window, MONITOR_DEFAULTTONEAREST), &mut info)
        };
        (found != 0).then_some(info)
    }

    fn place(&self, RECT { left, top, right, bottom }: RECT) {
        let (width, height, how) = (right - left, bottom - top, SWP_NOZORDER | SWP_FRAMECHANGED);
        // SAFETY: It takes no pointer.
        unsafe { SetWindowPos(self.window, ptr::null_mut(), left, top, width, height, how) };
    }

    fn style(&self) -> u32 {
        // SAFETY: It takes no pointer.
        unsafe { GetWindowLongW(self.window, GWL_STYLE) }.cast_unsigned()
    }

    fn set_style(&self, style: u32) {
        // SAFETY: A style is no pointer.
        unsafe { SetWindowLongW(self.window, GWL_STYLE, style.cast_signed()) };
    }
}
