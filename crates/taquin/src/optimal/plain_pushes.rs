//! The depth-limited search of IDA* in the multi-tile metric, with no tables, for a board of any size.
//! Its heuristic is weak, so it proves only short solutions: each axis needs enough moves to cover its
//! share of the Manhattan distance, and the axes take turns.

use crate::board::{Board, Move};
use crate::limits::Limit;

/// The nodes between two polls, which take some tens of microseconds.
const POLL_NODES: u64 = 4_096;

/// By axis, the slides that take the gap forwards and backwards, each with the gap's step.
const SLIDES: [[(Move, i32); 2]; 2] =
    [[(Move::Up, 1), (Move::Down, -1)], [(Move::Left, 1), (Move::Right, -1)]];

/// A solution of at most `moves` multi-tile moves, if there is one. `poll` is told how many nodes have
/// been generated since its last call, and may end the search.
pub(crate) fn pushes_within(
    board: &Board,
    goal: &Board,
    moves: usize,
    poll: &dyn Fn(u64) -> Result<(), Limit>,
) -> Result<Option<Vec<Move>>, Limit> {
    let size = board.size();
    let point = |cell: usize| <[usize; 2]>::from(size.locate(cell)).map(|line| line as i32);
    let homes: Vec<[i32; 2]> = board.homes(goal).map(point).collect();
    let tiles = || (0..size.cells()).filter(|&cell| cell != board.gap_cell());
    let distances =
        [0, 1].map(|axis| tiles().map(|cell| (homes[cell][axis] - point(cell)[axis]).abs()).sum());
    let sides = [size.rows(), size.columns()].map(|side| side as i32);
    let mut search = PushSearch {
        sides,
        homes,
        gap: point(board.gap_cell()),
        distances,
        path: Vec::new(),
        nodes: 0,
        poll,
    };
    let is_found = search.solves(0, moves as i32)? || search.solves(1, moves as i32)?;
    let _ = poll(search.nodes);
    Ok(is_found.then_some(search.path))
}

/// A board on its way through the search. Pairs are by axis: the row first, and then the column.
struct PushSearch<'a> {
    sides: [i32; 2],
    /// By cell, the home of its tile.
    homes: Vec<[i32; 2]>,
    gap: [i32; 2],
    distances: [i32; 2],
    path: Vec<Move>,
    nodes: u64,
    poll: &'a dyn Fn(u64) -> Result<(), Limit>,
}

impl PushSearch<'_> {
    /// Whether so many moves will do, of which the first is along `axis`. If so, `path` ends with them.
    fn solves(&mut self, axis: usize, moves: i32) -> Result<bool, Limit> {
        let is_in_reach =
            |axis: usize, moves: i32| self.distances[axis] <= moves * (self.sides[axis] - 1);
        if self.distances == [0, 0] {
            return Ok(true);
        } else if !is_in_reach(axis, moves - moves / 2) || !is_in_reach(1 - axis, moves / 2) {
            return Ok(false);
        }
        let made = self.path.len();
        for (slide, step) in SLIDES[axis] {
            while (0..self.sides[axis]).contains(&(self.gap[axis] + step)) {
                self.move_gap(axis, step);
                self.path.push(slide);
                self.nodes += 1;
                if self.nodes == POLL_NODES {
                    (self.poll)(std::mem::take(&mut self.nodes))?;
                }
                if self.solves(1 - axis, moves - 1)? {
                    return Ok(true);
                }
            }
            (made..self.path.len()).for_each(|_| self.move_gap(axis, -step));
            self.path.truncate(made);
        }
        Ok(false)
    }

    fn move_gap(&mut self, axis: usize, step: i32) {
        let (to, columns) = (self.gap, self.sides[1]);
        self.gap[axis] += step;
        let cell = |[row, column]: [i32; 2]| (row * columns + column) as usize;
        let home = self.homes[cell(self.gap)];
        self.homes[cell(to)] = home;
        self.distances[axis] += (home[axis] - to[axis]).abs() - (home[axis] - self.gap[axis]).abs();
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::board::{Goal, Metric, Size};

    #[test]
    fn it_finds_a_solution_at_the_distance_that_breadth_first_search_gives_and_none_below() {
        for (rows, columns, depth) in [(2, 3, 12), (3, 5, 5), (6, 2, 6), (5, 5, 4)] {
            let goal = Goal::Snail.board(Size::new(rows, columns).unwrap()).unwrap();
            let (mut seen, mut level) = (HashSet::from([goal.clone()]), vec![goal.clone()]);
            for distance in 1..=depth {
                for board in std::mem::take(&mut level) {
                    for push in Metric::Multi.legal_moves(&board) {
                        let mut next = board.clone();
                        next.follow(&push).unwrap();
                        level.extend(seen.insert(next.clone()).then_some(next));
                    }
                }
                for board in &level {
                    let within = |moves| pushes_within(board, &goal, moves, &|_| Ok(())).unwrap();
                    assert_eq!(within(distance - 1), None, "{board}");
                    let (solution, mut end) = (within(distance).unwrap(), board.clone());
                    end.follow(&solution).unwrap();
                    assert_eq!((&end, Metric::Multi.length(&solution)), (&goal, distance));
                }
            }
        }
    }
}
