//! A graph, described without any graphics library.
