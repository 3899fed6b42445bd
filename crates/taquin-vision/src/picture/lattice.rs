//! Where the cells of a board, or the pieces of a finished picture, lie in an image.

use taquin::Size;

use crate::geometry::{Homography, Point, point, rectangle};

/// Rows and columns that lie evenly in the perspective of four corners.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    /// Clockwise from the top left. Half a gutter lies between them and the outer tiles.
    pub corners: [Point; 4],
    pub size: Size,
    /// The share of a cell's width and height that its tile fills. The rest is gutter.
    pub fill: Point,
}

impl Lattice {
    /// One with no gutters.
    pub fn new(corners: [Point; 4], size: Size) -> Self {
        Self { corners, size, fill: point(1.0, 1.0) }
    }

    /// The map from columns and rows to pixels.
    pub fn to_image(self) -> Homography {
        onto(self.size.columns() as f32, self.size.rows() as f32, self.corners)
    }

    /// The centre of a cell, in columns and rows.
    pub fn centre(&self, cell: usize) -> Point {
        let columns = self.size.columns();
        point((cell % columns) as f32 + 0.5, (cell / columns) as f32 + 0.5)
    }

    /// The mean width and height of a cell, in pixels.
    pub fn pitch(&self) -> Point {
        let whole = extent(self.corners);
        point(whole.x / self.size.columns() as f32, whole.y / self.size.rows() as f32)
    }

    /// Whether both have the same size, and corners within this share of a cell of each other.
    pub fn is_near(&self, other: &Self, share: f32) -> bool {
        self.size == other.size && {
            let pitch = self.pitch();
            are_within(self.corners, other.corners, share * pitch.x.min(pitch.y))
        }
    }

    /// With each corner moved by so many columns and rows.
    pub fn moved(self, shifts: [Point; 4]) -> Self {
        let to_image = self.to_image();
        let own = rectangle(self.size.columns() as f32, self.size.rows() as f32);
        Self { corners: std::array::from_fn(|at| to_image.map(own[at] + shifts[at])), ..self }
    }
}

/// The map from a rectangle at the origin onto a quadrilateral. It is affine if that is degenerate.
pub(super) fn onto(width: f32, height: f32, corners: [Point; 4]) -> Homography {
    Homography::between(rectangle(width, height), corners).unwrap_or_else(|| {
        let [origin, right, _, below] = corners;
        let step = |to: Point, count: f32| (to - origin) * count.recip();
        Homography::affine(origin, step(right, width), step(below, height))
    })
}

/// The mean width and height of a quadrilateral.
pub(super) fn extent([a, b, c, d]: [Point; 4]) -> Point {
    point((b - a).length() + (c - d).length(), (d - a).length() + (c - b).length()) * 0.5
}

/// Whether each corner of one quadrilateral is within a distance of that of the other.
pub(super) fn are_within(a: [Point; 4], b: [Point; 4], distance: f32) -> bool {
    a.into_iter().zip(b).all(|(a, b)| (a - b).length() <= distance)
}
