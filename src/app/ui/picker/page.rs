//! The browser's own dialog for choosing a file.
