//! Makes boards rather than solving them: seeded scrambles, and the census of a size. These use a
//! solver.

mod census;
mod scramble;
mod uniform;

pub use census::CensusError;
pub(crate) use census::{boards_at, census};
pub use scramble::{ScrambleError, Scrambler};
