//! Optimal search in the multi-tile metric: breadth first, from both ends, a layer at a time.
//!
//! Once the sides have reached all states up to depths a and b without meeting, a solution needs at
//! least a + b + 1 moves. So the first meeting is on a shortest one.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use super::closed::{Closed, Id, Node};
use super::maze::{GOAL, Maze, START, place};
use super::schedule::Bounds;
use crate::limits::{Limit, MemoryBudget, SearchBudget};

/// The limits are checked after this many expansions.
const CHECK_INTERVAL: usize = 256;

/// Brings the lower bound up to `upper`, or finds a solution with fewer moves than that.
pub(super) fn search(
    maze: &Maze,
    upper: usize,
    bounds: &mut Bounds,
    (memory, budget): (&MemoryBudget, SearchBudget),
) -> Result<(), Limit> {
    let (mut closed, runs) = (Closed::new(maze.cells(), 0, memory)?, runs(maze));
    let mut layers: [Range<usize>; 2] = [START, GOAL].map(|side| {
        let first = closed.len();
        for cells in &maze.ends[side] {
            closed.insert_root(
                Node {
                    hash: hash(cells),
                    parent: 0,
                    g: 0,
                    gap: place(cells, 0) as u8,
                    side: side as u8,
                },
                cells,
            );
        }
        first..closed.len()
    });
    let mut cells = Vec::new();
    for length in 1..upper {
        bounds.lower = bounds.lower.max(length);
        let side = usize::from(layers[GOAL].len() < layers[START].len());
        let first = closed.len();
        for parent in layers[side].clone() {
            if parent % CHECK_INTERVAL == 0 {
                budget.check(bounds.nodes)?;
            }
            closed.reserve(maze.cells())?;
            let (parent, node) = (parent as Id, closed.get(parent as Id).0);
            for run in &runs[usize::from(node.gap)] {
                closed.get(parent).1.clone_into(&mut cells);
                for (&old, &gap) in run.iter().zip(&run[1..]) {
                    cells.swap(old, gap);
                    bounds.nodes += 1;
                    let hash = hash(&cells);
                    match closed.find_state(&cells, hash) {
                        None => {
                            _ = closed.insert_state(
                                Node { hash, parent, g: node.g + 1, gap: gap as u8, ..node },
                                &cells,
                            )
                        }
                        Some(other) if closed.get(other).0.side != node.side => {
                            let [first, last] =
                                if side == START { [parent, other] } else { [other, parent] };
                            let stops = closed
                                .way_back(first)
                                .into_iter()
                                .rev()
                                .chain(closed.way_back(last));
                            bounds.path =
                                path_through(&Vec::from_iter(stops.map(usize::from)), &runs);
                            return Ok(());
                        }
                        Some(_) => {}
                    }
                }
            }
        }
        layers[side] = first..closed.len();
    }
    bounds.lower = upper;
    Ok(())
}

fn hash(cells: &[u8]) -> u32 {
    xxh3_64(cells) as u32
}

/// For each cell and each direction, the cells from it as far as a wall or the edge.
fn runs(maze: &Maze) -> Vec<Vec<Vec<usize>>> {
    let run = |from: usize, next: usize| {
        let onward = |&(last, cell): &(usize, usize)| {
            let is_straight = |&next: &usize| {
                (0..2).all(|axis| {
                    maze.points[last][axis] + maze.points[next][axis] == 2 * maze.points[cell][axis]
                })
            };
            maze.neighbours[cell]
                .iter()
                .map(|&next| usize::from(next))
                .find(is_straight)
                .map(|next| (cell, next))
        };
        [from]
            .into_iter()
            .chain(std::iter::successors(Some((from, next)), onward).map(|(_, cell)| cell))
            .collect()
    };
    (0..maze.cells())
        .map(|cell| maze.neighbours[cell].iter().map(|&next| run(cell, next.into())).collect())
        .collect()
}

/// Every cell that the gap passes, given those on which its pushes end.
fn path_through(stops: &[usize], runs: &[Vec<Vec<usize>>]) -> Vec<usize> {
    let between = |pair: &[usize]| {
        let part = runs[pair[0]]
            .iter()
            .find_map(|run| Some(&run[1..=run.iter().position(|&cell| cell == pair[1])?]));
        part.expect("a push goes straight").iter().copied()
    };
    [stops[0]].into_iter().chain(stops.windows(2).flat_map(between)).collect()
}
