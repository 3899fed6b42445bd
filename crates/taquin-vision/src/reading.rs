//! What was read.

use taquin::{Cell, Grid, Size};

use crate::geometry::Point;

/// A board as an image shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub(crate) size: Size,
    pub(crate) corners: [Point; 4],
    /// In reading order, with 0 for the gap.
    pub(crate) tiles: Vec<u32>,
    pub(crate) goal: Option<Vec<u32>>,
    /// Indexes into `tiles`, ascending.
    pub(crate) uncertain: Vec<usize>,
}

impl Reading {
    /// The tiles and the gap. Pieces of a picture that look alike have the same number.
    pub fn board(&self) -> Grid {
        self.grid(&self.tiles)
    }

    /// For a picture, the finished board, with its gap where the missing piece belongs.
    pub fn goal(&self) -> Option<Grid> {
        self.goal.as_ref().map(|goal| self.grid(goal))
    }

    /// The row and column, from 0, of each cell that a person should check, in reading order.
    pub fn uncertain(&self) -> impl ExactSizeIterator<Item = (usize, usize)> {
        let columns = self.size.columns();
        self.uncertain.iter().map(move |cell| (cell / columns, cell % columns))
    }

    /// The corners of the area that the tiles fill, clockwise from the top left, each as x and y in
    /// pixels. The cells lie evenly in the perspective that they give.
    pub fn corners(&self) -> [[f32; 2]; 4] {
        self.corners.map(|corner| [corner.x, corner.y])
    }

    fn grid(&self, tiles: &[u32]) -> Grid {
        Grid::new(self.size, tiles.iter().map(|&tile| Cell::from(tile)))
            .expect("a reading has a tile for each cell")
    }
}
