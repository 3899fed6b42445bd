//! Makes boards rather than solving them: seeded scrambles, and the census of a size. These use a
//! solver.

mod census;
mod pushes;
mod puzzle;
mod scramble;
mod seen;
mod uniform;

pub use census::CensusError;
pub(crate) use census::{boards_at, census};
pub use puzzle::PuzzleScrambler;
pub use scramble::{ScrambleError, Scrambler};
