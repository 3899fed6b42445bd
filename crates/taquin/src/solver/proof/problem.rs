//! What a proof is about, and the tree of slides from its board.

use crate::board::{Board, Move};

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Problem {
    pub(super) board: Board,
    pub(super) goal: Board,
}

impl Problem {
    /// The board after some slides, if they are legal.
    pub(super) fn after(&self, slides: &[Move]) -> Option<Board> {
        let mut board = self.board.clone();
        slides.iter().all(|&slide| board.slide(slide).is_some()).then_some(board)
    }

    pub(super) fn is_solved_by(&self, slides: &[Move]) -> bool {
        self.after(slides).is_some_and(|board| board == self.goal)
    }

    /// The slides that can follow a legal opening without undoing its last, each with a weight for the
    /// work below it. There is far more where the tile goes towards its home.
    pub(super) fn branches(&self, opening: &[Move]) -> Vec<(Move, f64)> {
        let Some(board) = self.after(opening) else { return Vec::new() };
        let (size, gap) = (board.size(), board.gap_cell());
        let weigh = |slide| {
            let source =
                size.source(gap, slide).filter(|_| opening.last() != Some(&slide.opposite()))?;
            let home = self.goal.cells().iter().position(|&tile| tile == board.cells()[source])?;
            Some((
                slide,
                if size.distance(gap, home) < size.distance(source, home) { 4.0 } else { 1.0 },
            ))
        };
        Move::ALL.into_iter().filter_map(weigh).collect()
    }

    pub(super) fn fingerprint(&self) -> u64 {
        let size = self.board.size();
        let sides = [size.rows(), size.columns()].map(|side| side as u16);
        let numbers = sides.iter().chain(self.board.cells()).chain(self.goal.cells());
        xxhash_rust::xxh3::xxh3_64(&numbers.flat_map(|n| n.to_le_bytes()).collect::<Vec<u8>>())
    }

    /// Whether every way to go on from the board begins with exactly one of `openings`.
    pub(super) fn is_covered<'a>(&self, openings: impl Iterator<Item = &'a Vec<Move>>) -> bool {
        // In alphabetical order, each opening must be the first stem that is left, or lie below it.
        let mut stems = vec![Vec::new()];
        for opening in openings {
            loop {
                match stems.pop() {
                    Some(stem) if stem == *opening => break,
                    Some(stem) if opening.starts_with(&stem) => {
                        let branches = self.branches(&stem).into_iter().rev();
                        stems.extend(branches.map(|(slide, _)| [&stem[..], &[slide]].concat()));
                    }
                    _ => return false,
                }
            }
        }
        stems.is_empty()
    }
}
