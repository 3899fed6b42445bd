//! A uniform choice among the positions that a puzzle can reach.
//!
//! A seed gives the same puzzles for ever, so the order of the draws must not change.

use super::blocks::{Block, components, swaps};
use super::room::follow;
use super::setting::Setting;
use crate::board::{Board, Random};
use crate::puzzle::Puzzle;

/// It permutes each block in one of the ways that `blocks` allows, and then walks the gap to any cell.
pub(crate) fn shuffle(puzzle: &Puzzle, random: &mut Random) -> Puzzle {
    let room = &Setting::new(puzzle).room;
    let mut cells = puzzle.board().cells().to_vec();
    let mut tiles = Vec::from_iter(room.cells.iter().map(|&cell| usize::from(cells[cell])));
    let (distances, mut components) = (room.distances(room.gap()), components(room));
    components.sort();
    for block in components.iter().map(|cells| Block::new(room, cells, &distances)) {
        let before = Vec::from_iter(block.cells.iter().map(|&cell| tiles[cell]));
        let mut after = before.clone();
        if block.is_ring {
            after.rotate_left(random.below(before.len()));
        } else {
            random.shuffle(&mut after);
            if swaps(&before, &after).len() % 2 == 1 {
                after.swap(0, 1);
            }
        }
        block.cells.iter().zip(after).for_each(|(&cell, tile)| tiles[cell] = tile);
    }
    let mut walk = room.way_down(random.below(tiles.len()), &distances);
    walk.reverse();
    follow(&mut tiles, &walk);
    room.cells.iter().zip(tiles).for_each(|(&cell, tile)| cells[cell] = tile as u16);
    puzzle.with_board(Board::from_permutation(puzzle.size(), cells.into()))
}
