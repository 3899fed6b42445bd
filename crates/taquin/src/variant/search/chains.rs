//! A guide for the beam that sees the order of tiles in corridors. It is not a lower bound.
//!
//! To mend a long corridor, its tiles must go round with the gap, away from their homes and back.
//! Distances count that as getting worse. But two tiles that are neighbours in a corridor at the end
//! stay neighbours on such a lap. They form a *link*, and a state's *strain* is how far apart the
//! tiles of all links are.

use super::heuristic::{Position, Slide};
use super::maze::Maze;

pub(super) struct Chains<'a> {
    maze: &'a Maze,
    /// By kind, the kinds that it has links with.
    partners: Vec<Vec<u8>>,
}

impl<'a> Chains<'a> {
    /// A corridor is any edge that is not a side of an open 2×2 square.
    pub(super) fn new(maze: &'a Maze, end: &[u8]) -> Self {
        let around = |cell: u8| maze.neighbours[usize::from(cell)].iter().copied();
        let is_on_square = |a: u8, b: u8| {
            around(a)
                .filter(|&c| c != b)
                .any(|c| around(b).any(|d| d != a && around(c).any(|next| next == d)))
        };
        let single = |cell: u8| {
            Some(end[usize::from(cell)])
                .filter(|&kind| kind != 0 && maze.counts[usize::from(kind)] == 1)
        };
        let mut partners = vec![Vec::new(); maze.counts.len()];
        for (cell, kind) in (0..maze.cells() as u8).filter_map(|cell| Some((cell, single(cell)?))) {
            partners[usize::from(kind)]
                .extend(around(cell).filter(|&next| !is_on_square(cell, next)).filter_map(single));
        }
        Self { maze, partners }
    }

    /// What a slide adds to the strain.
    #[inline(always)]
    pub(super) fn change(&self, position: &Position, Slide { kind, from, gap }: Slide) -> i16 {
        let change = |&partner: &u8| {
            let distances =
                &self.maze.distances[usize::from(position.places[usize::from(partner)])];
            i16::from(distances[gap]) - i16::from(distances[from])
        };
        self.partners[usize::from(kind)].iter().map(change).sum()
    }

    /// The strain of a position.
    pub(super) fn strain(&self, Position { places, .. }: &Position) -> i16 {
        let place = |kind: usize| usize::from(places[kind]);
        let links = self.partners.iter().enumerate().flat_map(|(kind, partners)| {
            partners.iter().map(move |&other| (kind, usize::from(other)))
        });
        links
            .filter(|(a, b)| a < b)
            .map(|(a, b)| i16::from(self.maze.distances[place(a)][place(b)]))
            .sum()
    }
}
