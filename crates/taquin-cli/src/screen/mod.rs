//! Full-screen views: the game, and a solution to watch.

mod game;
mod page;
mod replay;
mod sheet;
mod terminal;
mod thinker;
mod tray;
mod watch;

pub use game::play;
pub use watch::watch;
