//! Keyboard layouts, and other things that differ from one desktop to the next.
