//! Reading and writing boards and moves.

mod read;
mod write;

pub use read::{ReadError, Reader};
pub use write::Notation;
