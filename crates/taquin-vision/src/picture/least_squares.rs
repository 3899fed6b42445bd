//! Weighted linear least squares with a ridge penalty.

use crate::geometry::solve_linear;

/// The normal equations of a fit with `N` unknowns. Only the upper triangle is summed.
pub(super) struct LeastSquares<const N: usize> {
    matrix: [[f64; N]; N],
    right_side: [f64; N],
}

impl<const N: usize> LeastSquares<N> {
    pub fn new() -> Self {
        Self { matrix: [[0.0; N]; N], right_side: [0.0; N] }
    }

    /// Asks that the unknowns, multiplied by `terms`, add up to `target`.
    pub fn add(&mut self, terms: [f32; N], target: f32, weight: f32) {
        let terms = terms.map(f64::from);
        for (row, term) in terms.iter().enumerate() {
            let weighted = term * f64::from(weight);
            for (sum, other) in self.matrix[row][row..].iter_mut().zip(&terms[row..]) {
                *sum += weighted * other;
            }
            self.right_side[row] += weighted * f64::from(target);
        }
    }

    /// The mean of the diagonal, which is the scale that a ridge is measured against.
    pub fn mean_curvature(&self) -> f32 {
        (0..N).map(|row| self.matrix[row][row]).sum::<f64>() as f32 / N as f32
    }

    /// The best unknowns when each also costs its square times its `ridge`, which must be positive.
    pub fn solve(self, ridge: [f32; N]) -> [f32; N] {
        let entry = |row: usize, column: usize| {
            let penalty = if row == column { f64::from(ridge[row]) } else { 0.0 };
            self.matrix[row.min(column)][row.max(column)] + penalty
        };
        let matrix = std::array::from_fn(|row| std::array::from_fn(|column| entry(row, column)));
        solve_linear(matrix, self.right_side)
            .map_or([0.0; N], |unknowns| unknowns.map(|unknown| unknown as f32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parabola_is_recovered_from_its_points() {
        let mut fit = LeastSquares::new();
        for x in [-2.0, 0.0, 1.0, 3.0, 4.0] {
            fit.add([1.0, x, x * x], 5.0 - 2.0 * x + 0.5 * x * x, 3.0 + x);
        }
        for (found, expected) in fit.solve([1e-9; 3]).into_iter().zip([5.0, -2.0, 0.5]) {
            assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
        }
    }
}
