//! Where the cells of a board, or the pieces of a finished picture, lie in an image.

use taquin::Size;

use crate::geometry::{Homography, Point, point, rectangle};
use crate::hints::SIDES;
use crate::pyramid::Image;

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

    /// Whether the centre of every cell is in an image.
    pub fn lies_in(&self, image: &Image) -> bool {
        let to_image = self.to_image();
        (0..self.size.cells()).all(|cell| image.contains(to_image.map(self.centre(cell))))
    }

    /// The same place in an image that is `scale` times as large.
    pub fn scaled(self, scale: f32) -> Self {
        Self { corners: self.corners.map(|corner| corner * scale), ..self }
    }

    /// With one more column (axis 0) or row (axis 1), first or last, unless that is too many.
    pub fn extended(self, axis: usize, is_first: bool) -> Option<Self> {
        let (rows, columns) = (self.size.rows() + axis, self.size.columns() + 1 - axis);
        let size = Size::new(rows, columns).ok().filter(|_| SIDES.contains(&rows.max(columns)))?;
        let step = point(1.0 - axis as f32, axis as f32);
        let origin = if is_first { step * -1.0 } else { Point::default() };
        let to_image = self.to_image();
        let corners = rectangle(columns as f32, rows as f32).map(|at| to_image.map(origin + at));
        Some(Self { corners, size, ..self })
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
