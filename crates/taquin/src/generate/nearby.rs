//! The boards within a few multi-tile moves of a goal. They prove small distances on the sizes that
//! have no tables in that metric, by a search that meets them in the middle.

use std::collections::HashMap;

use crate::board::{Board, Metric, Move};
use crate::limits::{Limit, SearchBudget};

/// The most memory that the boards may take, even where more is allowed. It sets how far scrambles go.
const MAX_BYTES: u64 = 200 << 20;

/// About what a board takes in the map and in the last layer, beside two bytes for each cell in each.
const BYTES_PER_BOARD: usize = 130;

pub(super) struct Nearby {
    /// Every board up to `radius` moves from the goal, with its distance.
    distances: HashMap<Board, usize>,
    radius: usize,
}

impl Nearby {
    /// Searches breadth-first from the goal, half-way to `distance`. `None` if that takes too much room.
    pub(super) fn new(
        goal: &Board,
        distance: usize,
        memory: u64,
        budget: SearchBudget,
    ) -> Result<Option<Self>, Limit> {
        let (radius, mut distances) = (distance / 2, HashMap::from([(goal.clone(), 0)]));
        let mut layer = vec![goal.clone()];
        for depth in 1..=radius {
            let mut next = Vec::new();
            for board in &layer {
                budget.check(0)?;
                let bytes = (distances.len() * (BYTES_PER_BOARD + 4 * goal.size().cells())) as u64;
                if bytes > MAX_BYTES {
                    return Ok(None);
                } else if bytes > memory {
                    return Err(Limit::Memory);
                }
                for push in Metric::Multi.legal_moves(board) {
                    let child = after(board, &push);
                    if !distances.contains_key(&child) {
                        distances.insert(child.clone(), depth);
                        next.push(child);
                    }
                }
            }
            layer = next;
        }
        Ok(Some(Self { distances, radius }))
    }

    /// Whether a board can be solved in at most so many moves.
    pub(super) fn is_within(&self, board: &Board, moves: usize) -> bool {
        self.is_within_after(board, moves, None)
    }

    /// The same, by way of pushes that do not continue along the axis of `last`.
    fn is_within_after(&self, board: &Board, moves: usize, last: Option<Move>) -> bool {
        if let Some(&distance) = self.distances.get(board) {
            return distance <= moves;
        }
        let turns =
            |push: &Vec<Move>| last.is_none_or(|last| last.is_vertical() != push[0].is_vertical());
        moves > self.radius
            && Metric::Multi
                .legal_moves(board)
                .filter(turns)
                .any(|push| self.is_within_after(&after(board, &push), moves - 1, Some(push[0])))
    }
}

pub(super) fn after(board: &Board, push: &[Move]) -> Board {
    let mut board = board.clone();
    push.iter().for_each(|&slide| _ = board.slide(slide));
    board
}
