//! Boards with numbers on their tiles.

use crate::{Hints, Image, ImageError, Reading};

/// Finds a board with the numbers from 1 on its tiles, and reads it.
pub fn read_numbers(_: &Image, _: &Hints) -> Result<Reading, ImageError> {
    Err(ImageError::NoBoard)
}
