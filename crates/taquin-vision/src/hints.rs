//! What the user already knows of the board in an image.

use std::ops::RangeInclusive;

use taquin::Size;

use crate::error::ImageError;
use crate::geometry::{Point, point};

/// How many rows, and how many columns, a board in an image may have.
pub(crate) const SIDES: RangeInclusive<usize> = 2..=10;

/// What is already known of the board. The reader works out the rest.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub(crate) size: Option<Size>,
    pub(crate) corners: Option<[Point; 4]>,
}

impl Hints {
    /// Nothing is known.
    pub fn new() -> Self {
        Self::default()
    }

    /// Its rows and columns, 2 to 10 of each.
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// The corners of the area that its tiles fill, clockwise from the top left, each as x and y in
    /// pixels.
    pub fn corners(self, corners: [[f32; 2]; 4]) -> Self {
        Self { corners: Some(corners.map(|[x, y]| point(x, y))), ..self }
    }

    pub(crate) fn check(&self) -> Result<(), ImageError> {
        let is_in_range =
            |size: &Size| SIDES.contains(&size.rows()) && SIDES.contains(&size.columns());
        if let Some(size) = self.size.filter(|size| !is_in_range(size)) {
            return Err(ImageError::UnsupportedSize(size));
        }
        let is_convex = |corners: [Point; 4]| {
            let side = |from: usize| corners[(from + 1) % 4] - corners[from % 4];
            (0..4)
                .map(|from| side(from).cross(side(from + 1)))
                .all(|turn| turn.is_finite() && turn > 0.0)
        };
        if self.corners.is_none_or(is_convex) { Ok(()) } else { Err(ImageError::BadCorners) }
    }

    /// The sizes that the board may have.
    pub(crate) fn sizes(&self) -> impl Iterator<Item = Size> {
        itertools::iproduct!(SIDES, SIDES)
            .filter_map(|(rows, columns)| Size::new(rows, columns).ok())
            .filter(|&size| self.size.is_none_or(|known| known == size))
    }
}
