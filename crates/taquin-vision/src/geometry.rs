//! Points in the plane, and the perspective in which a flat board is seen.

use std::ops::{Add, Mul, Sub};

/// A point or a vector. In an image, the centre of the top left pixel is at (0.5, 0.5).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f32,
    pub y: f32,
}

pub(crate) const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Self {
        self * self.length().recip()
    }

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// Positive if `other` points clockwise of this vector, as an image shows them.
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

/// The corners of a rectangle at the origin, clockwise from there.
pub(crate) fn rectangle(width: f32, height: f32) -> [Point; 4] {
    [point(0.0, 0.0), point(width, 0.0), point(width, height), point(0.0, height)]
}

/// A projective map of the plane: a 3×3 matrix by rows, whose last entry is 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Homography([f32; 8]);

impl Homography {
    /// The affine map that takes the origin to `origin`, and the axes to `right` and `down`.
    pub fn affine(origin: Point, right: Point, down: Point) -> Self {
        Self([right.x, down.x, origin.x, right.y, down.y, origin.y, 0.0, 0.0])
    }

    /// The map that takes four points to four others.
    pub fn between(from: [Point; 4], to: [Point; 4]) -> Option<Self> {
        Self::fit(&[0, 1, 2, 3].map(|corner| (from[corner], to[corner])), 0.0)
    }

    /// The least-squares map from the first point of each pair to the second, by the direct linear
    /// transform. `ridge` penalises perspective, so that few or noisy pairs give a nearly affine
    /// map. It is in the units of a squared error times a squared coordinate.
    pub fn fit(pairs: &[(Point, Point)], ridge: f64) -> Option<Self> {
        let mut normal_equations = [[0.0; 9]; 8];
        for &(from, to) in pairs {
            let [x, y, u, v] = [from.x, from.y, to.x, to.y].map(f64::from);
            for equation in [
                [x, y, 1.0, 0.0, 0.0, 0.0, -u * x, -u * y, u],
                [0.0, 0.0, 0.0, x, y, 1.0, -v * x, -v * y, v],
            ] {
                for (row, weight) in normal_equations.iter_mut().zip(equation) {
                    row.iter_mut().zip(equation).for_each(|(sum, term)| *sum += weight * term);
                }
            }
        }
        normal_equations[6][6] += ridge;
        normal_equations[7][7] += ridge;
        solve_linear(
            normal_equations.map(|row| std::array::from_fn(|column| row[column])),
            normal_equations.map(|row| row[8]),
        )
        .map(|entries| Self(entries.map(|entry| entry as f32)))
    }

    pub fn map(&self, Point { x, y }: Point) -> Point {
        let [a, b, c, d, e, f, g, h] = self.0;
        point(a * x + b * y + c, d * x + e * y + f) * (g * x + h * y + 1.0).recip()
    }

    /// What a unit step to the right and a unit step down, centred at a point, are mapped to.
    pub fn steps_at(&self, at: Point) -> (Point, Point) {
        let step = |half: Point| self.map(at + half) - self.map(at - half);
        (step(point(0.5, 0.0)), step(point(0.0, 0.5)))
    }
}

/// Solves `N` linear equations by Gauss-Jordan elimination, unless they are singular.
pub(crate) fn solve_linear<const N: usize>(
    mut matrix: [[f64; N]; N],
    mut right_side: [f64; N],
) -> Option<[f64; N]> {
    for column in 0..N {
        let size = |row: usize| matrix[row][column].abs();
        let largest = (column..N).max_by(|&a, &b| size(a).total_cmp(&size(b)))?;
        matrix.swap(column, largest);
        right_side.swap(column, largest);
        let scale = matrix[column][column].recip();
        let pivot = (matrix[column].map(|entry| entry * scale), right_side[column] * scale);
        for (row, value) in matrix.iter_mut().zip(&mut right_side) {
            let factor = row[column];
            row.iter_mut().zip(pivot.0).for_each(|(entry, by)| *entry -= factor * by);
            *value -= factor * pivot.1;
        }
        (matrix[column], right_side[column]) = pivot;
    }
    Some(right_side).filter(|values| values.iter().all(|value| value.is_finite()))
}
