//! Exports from the window.
