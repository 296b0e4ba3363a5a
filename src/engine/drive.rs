//! Moves what is driven: the lines, and the player.

mod gates;
mod limits;
mod lines;
mod walk;

pub use gates::let_player_through;
pub use lines::drive_lines;
pub use walk::{find_player_a_footing, move_player};
