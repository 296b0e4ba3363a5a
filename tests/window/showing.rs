//! What is on screen is true, and can be read.
