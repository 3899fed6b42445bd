//! Why an image gives no reading.

use taquin::Size;

use crate::hints::SIDES;
use crate::pyramid::{Image, MAX_SIDE};

/// Why an image gives no reading.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// The file is not a whole PNG, JPEG, WebP or GIF. It holds the decoder's words.
    #[error("this image cannot be decoded: {0}")]
    Undecodable(String),
    /// It has more than [`Image::MAX_PIXELS`], or a side of more than 65,535.
    #[error(
        "this image has {width} × {height} pixels, and the most that is read is {} million, or {MAX_SIDE} a side",
        Image::MAX_PIXELS / 1_000_000
    )]
    TooLarge {
        /// In pixels.
        width: usize,
        /// In pixels.
        height: usize,
    },
    /// The process cannot have the memory that reading it takes.
    #[error("there is not enough memory for an image of {width} × {height} pixels")]
    NoMemory {
        /// In pixels.
        width: usize,
        /// In pixels.
        height: usize,
    },
    /// The pixels are none, or not as many as the width and height say.
    #[error("the pixels do not fill the width and height that were given")]
    WrongLength,
    /// The size in the hints is out of range.
    #[error(
        "an image is read with {} to {} rows and columns, not {}x{}",
        SIDES.start(), SIDES.end(), .0.rows(), .0.columns()
    )]
    UnsupportedSize(Size),
    /// The corners in the hints are crossed, in one line, or not numbers.
    #[error("the corners must go round the board clockwise")]
    BadCorners,
    /// No grid of numbered tiles was found.
    #[error("no board with numbers was found in this image")]
    NoBoard,
    /// No grid of pieces was found, or none that matches the finished picture.
    #[error("no board with the pieces of a picture was found in this image")]
    NoPieces,
}
