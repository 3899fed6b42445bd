//! Seeded random numbers and boards.
//!
//! A seed must give the same boards everywhere and for ever. So only the generator's raw output
//! is used, which the PCG family fixes, and the sampling on top of it is ours and never changes.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::RngCore;

use super::{Board, is_solvable};

/// A seeded generator, with the ways to sample from it.
#[derive(Clone, Debug)]
pub(crate) struct Random(Pcg64Mcg);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        // The state must be odd. The multiplier spreads neighbouring seeds apart.
        const SPREAD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
        Self(Pcg64Mcg::new((2 * u128::from(seed) + 1).wrapping_mul(SPREAD)))
    }

    /// A uniform number in `0..bound`, by rejection sampling.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.below_u64(bound as u64) as usize
    }

    fn below_u64(&mut self, bound: u64) -> u64 {
        let mask = bound.next_power_of_two() - 1;
        loop {
            let number = self.0.next_u64() & mask;
            if number < bound {
                return number;
            }
        }
    }

    /// An index, each as likely as its weight.
    pub(crate) fn weighted(&mut self, weights: &[u64]) -> usize {
        let (number, mut total) = (self.below_u64(weights.iter().sum()), 0);
        let is_passed = |&weight: &&u64| {
            total += weight;
            total <= number
        };
        weights.iter().take_while(is_passed).count()
    }

    /// The Fisher–Yates shuffle.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A uniform choice among the boards that can reach `goal`, which include the goal itself.
    pub(crate) fn solvable_board(&mut self, goal: &Board) -> Board {
        let size = goal.size();
        let mut cells = goal.cells().to_vec();
        if size.is_line() {
            cells.remove(goal.gap_cell());
            cells.insert(self.below(size.cells()), 0);
            return Board::from_permutation(size, cells.into());
        }
        loop {
            self.shuffle(&mut cells);
            let board = Board::from_permutation(size, cells.as_slice().into());
            if is_solvable(&board, goal) {
                return board;
            }
        }
    }

    /// Makes two random exchanges of cells on `board`, such that it can still reach the same goals.
    pub(crate) fn similar_board(&mut self, board: &Board) -> Board {
        loop {
            let mut cells = board.cells().to_vec();
            let [a, b, c, d] = [(); 4].map(|()| self.below(cells.len()));
            cells.swap(a, b);
            cells.swap(c, d);
            let changed = Board::from_permutation(board.size(), cells.into());
            if is_solvable(&changed, board) {
                return changed;
            }
        }
    }
}
