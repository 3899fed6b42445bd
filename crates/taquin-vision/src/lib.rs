//! Reads a sliding-tile puzzle from a screenshot or a photo.
//!
//! ```no_run
//! use taquin_vision::{Hints, Image, read_numbers};
//!
//! let image = Image::decode(&std::fs::read("photo.jpg")?)?;
//! let reading = read_numbers(&image, &Hints::new())?;
//! println!("{}", reading.board());
//! for (row, column) in reading.uncertain() {
//!     println!("check row {}, column {}", row + 1, column + 1);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A reading says what the image shows. It is never altered to make the puzzle solvable, and each
//! cell that might be something else is listed as uncertain.

mod assignment;
#[cfg(feature = "decode")]
mod decode;
mod error;
mod geometry;
mod hints;
mod numbers;
mod picture;
mod pyramid;
mod reading;
#[cfg(feature = "trainer")]
#[doc(hidden)]
pub mod trainer;

pub use error::ImageError;
pub use hints::Hints;
pub use numbers::read_numbers;
pub use picture::{propose_picture, read_picture};
pub use pyramid::Image;
pub use reading::Reading;
