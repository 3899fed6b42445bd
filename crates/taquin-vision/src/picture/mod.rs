//! Boards whose tiles are pieces of a picture.

use crate::{Hints, Image, ImageError, Reading};

/// Finds the pieces of the finished `picture` in `image`. They count from 1 in reading order.
pub fn read_picture(_: &Image, _: &Image, _: &Hints) -> Result<Reading, ImageError> {
    Err(ImageError::NoBoard)
}

/// Proposes where each piece belongs, by how their edges fit.
pub fn propose_picture(_: &Image, _: &Hints) -> Result<Reading, ImageError> {
    Err(ImageError::NoBoard)
}
