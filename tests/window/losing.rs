//! Nothing that a person made is lost by a click or a key.
