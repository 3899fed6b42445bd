//! Help for a person who is solving a board: lessons, drills, hints, reviews and the game.

mod drill;
mod finished;
mod game;
mod hint;
mod lesson;
mod line_search;
mod puzzle;
mod review;
mod splits;

pub use drill::{Drill, DrillKind};
pub use game::{Game, Score};
pub use hint::Hint;
pub use lesson::Lesson;
pub use review::{Review, WastedMove};
pub use splits::{Split, SplitKind};
