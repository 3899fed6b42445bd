//! The part of a puzzle that can change: the cells that the gap can reach, as a graph.

use std::collections::{HashMap, VecDeque};

use itertools::Itertools;

use crate::board::{Metric, Move, Size};

/// The gap's kind.
pub(super) const GAP: usize = 0;

/// The kind of all the tiles that the goal does not name.
pub(super) const UNNAMED: usize = 1;

/// Its cells are numbered from 0, in reading order. Tiles of one *kind* are interchangeable.
///
/// A solution is a *path*: the gap's cells, from where it starts.
#[derive(Clone)]
pub(super) struct Room {
    /// That of the whole puzzle.
    pub(super) size: Size,
    /// By cell, its number in the whole puzzle.
    pub(super) cells: Vec<usize>,
    pub(super) neighbours: Vec<Vec<usize>>,
    /// The kind on each cell. If the goal has no gap, that may end on any of its unnamed cells.
    pub(super) start: Vec<usize>,
    pub(super) goal: Vec<usize>,
    /// One more than the largest kind.
    pub(super) kinds: usize,
}

impl Room {
    /// Takes connected cells of a puzzle in ascending order, and the kinds on each.
    pub(super) fn new(size: Size, cells: Vec<usize>, start: Vec<usize>, goal: Vec<usize>) -> Self {
        let around = |&cell: &usize| {
            let next = Move::ALL.into_iter().filter_map(|way| size.neighbour(cell, way));
            next.filter_map(|next| cells.binary_search(&next).ok()).collect()
        };
        let neighbours = cells.iter().map(around).collect();
        // Kinds are numbered afresh, so that a small room has small numbers.
        let mut numbers = HashMap::from([(GAP, GAP), (UNNAMED, UNNAMED)]);
        let [start, goal] = [start, goal].map(|kinds| {
            let number = |kind| {
                let next = numbers.len();
                *numbers.entry(kind).or_insert(next)
            };
            kinds.into_iter().map(number).collect()
        });
        Self { size, cells, neighbours, start, goal, kinds: numbers.len() }
    }

    pub(super) fn gap(&self) -> usize {
        self.start.iter().take_while(|&&kind| kind != GAP).count()
    }

    /// The cells on which the goal allows the gap, from the last.
    pub(super) fn gap_ends(&self) -> Vec<usize> {
        let kind = if self.goal.contains(&GAP) { GAP } else { UNNAMED };
        self.goal.iter().positions(|&own| own == kind).rev().collect()
    }

    pub(super) fn goal_with_gap(&self, gap: usize) -> Vec<usize> {
        let mut goal = self.goal.clone();
        goal[gap] = GAP;
        goal
    }

    /// The steps from a cell to each of the others.
    pub(super) fn distances(&self, from: usize) -> Vec<usize> {
        let (mut distances, mut queue) =
            (vec![usize::MAX; self.cells.len()], VecDeque::from([from]));
        distances[from] = 0;
        while let Some(cell) = queue.pop_front() {
            for &next in &self.neighbours[cell] {
                if distances[next] == usize::MAX {
                    distances[next] = distances[cell] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }

    /// A shortest path from a cell to the one that `distances` are from.
    pub(super) fn way_down(&self, from: usize, distances: &[usize]) -> Vec<usize> {
        let lower = |&cell: &usize| {
            self.neighbours[cell].iter().copied().find(|&next| distances[next] < distances[cell])
        };
        std::iter::successors(Some(from), lower).collect()
    }

    /// The slides that take the gap along a path.
    pub(super) fn slides(&self, path: &[usize]) -> Vec<Move> {
        let slide = |pair: &[usize]| {
            let is_it = |&slide: &Move| {
                self.size.source(self.cells[pair[0]], slide) == Some(self.cells[pair[1]])
            };
            Move::ALL.into_iter().find(is_it).expect("a path goes from neighbour to neighbour")
        };
        path.windows(2).map(slide).collect()
    }

    /// A lower bound that needs no table: each named tile must get to the nearest cell of its kind.
    pub(super) fn plain_bound(&self, metric: Metric) -> usize {
        let homes = (0..self.cells.len()).into_group_map_by(|&cell| self.goal[cell]);
        let is_astray =
            |&cell: &usize| self.start[cell] > UNNAMED && self.start[cell] != self.goal[cell];
        let journey = |cell| {
            let distances = self.distances(cell);
            homes[&self.start[cell]].iter().map(|&home| distances[home]).min().unwrap_or(0)
        };
        let slides: usize = (0..self.cells.len()).filter(is_astray).map(journey).sum();
        let longest_push = (self.size.rows().max(self.size.columns()) - 1).max(1);
        if metric == Metric::Multi { slides.div_ceil(longest_push) } else { slides }
    }

    /// Cuts a path off where it first reaches the goal.
    pub(super) fn end_at_goal(&self, path: &mut Vec<usize>) {
        let is_wrong = |kinds: &[usize], cell: usize| {
            usize::from(self.goal[cell] != UNNAMED && self.goal[cell] != kinds[cell])
        };
        let mut kinds = self.start.clone();
        let mut wrong: usize = (0..kinds.len()).map(|cell| is_wrong(&kinds, cell)).sum();
        let mut made = 0;
        while let (1.., Some(&[a, b])) = (wrong, path.get(made..made + 2)) {
            wrong -= is_wrong(&kinds, a) + is_wrong(&kinds, b);
            kinds.swap(a, b);
            wrong += is_wrong(&kinds, a) + is_wrong(&kinds, b);
            made += 1;
        }
        path.truncate(made + 1);
    }
}

/// Moves what is on the cells as the gap goes along a path.
pub(super) fn follow<T>(contents: &mut [T], path: &[usize]) {
    path.windows(2).for_each(|pair| contents.swap(pair[0], pair[1]));
}
