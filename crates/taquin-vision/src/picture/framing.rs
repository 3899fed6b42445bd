//! The parts of the finished picture's image that the puzzle may have been cut from.

use taquin::Size;

use super::grid::{Candidate, Scene};
use super::lattice::{Lattice, extent};
use crate::geometry::{Point, point, rectangle};
use crate::pyramid::Image;

/// How many rectangles are tried, for an image of a window with the picture in it.
const RECTANGLES: usize = 24;
/// How many grids are tried, for an image of the solved board.
const GRIDS: usize = 12;
/// A crop that takes less than this share off a side is left to registration.
const SLIGHTEST_CROP: f32 = 0.02;

/// Where the picture may lie in its image.
pub(super) struct Framings {
    whole: Point,
    rectangles: Vec<[Point; 4]>,
    grids: Vec<Candidate>,
}

impl Framings {
    pub fn new(picture: &Image, size: Option<Size>) -> Self {
        let scene = Scene::new(picture);
        let whole = point(picture.width() as f32, picture.height() as f32);
        Self { whole, rectangles: scene.rectangles(RECTANGLES), grids: scene.grids(size, GRIDS) }
    }

    /// The whole image, its rectangles and its grids.
    pub fn of_size(&self, size: Size) -> impl Iterator<Item = Lattice> {
        let outlines =
            [rectangle(self.whole.x, self.whole.y)].into_iter().chain(self.rectangles.clone());
        let grids =
            self.grids.iter().map(|grid| grid.lattice).filter(move |grid| grid.size == size);
        outlines.map(move |corners| Lattice::new(corners, size)).chain(grids)
    }

    /// The place of a board in its own image, for a second screenshot of the same window.
    pub fn same_place(&self, board: Lattice, image: &Image) -> Lattice {
        board.scaled(self.whole.x / image.width() as f32)
    }

    /// The largest crops with the shape of a board, from the centre and from the top left. A photo
    /// foreshortens that shape, so the one with square cells is tried as well.
    pub fn crops_for(&self, board: Lattice) -> Vec<Lattice> {
        let square_cells = point(board.size.columns() as f32, board.size.rows() as f32);
        let mut crops: Vec<Lattice> = Vec::new();
        for shape in [square_cells, extent(board.corners)] {
            let kept = shape * (self.whole.x / shape.x).min(self.whole.y / shape.y);
            let spare = self.whole - kept;
            for origin in [spare * 0.5, Point::default()] {
                let crop =
                    Lattice::new(rectangle(kept.x, kept.y).map(|at| at + origin), board.size);
                let is_new = !crops.iter().any(|known| known.is_near(&crop, SLIGHTEST_CROP));
                if is_new && spare.length() > SLIGHTEST_CROP * kept.x {
                    crops.push(crop);
                }
            }
        }
        crops
    }
}
