//! Decides a puzzle exactly, by Wilson's theorem on puzzles over graphs (1974).
//!
//! A room falls into *blocks*, its 2-connected components, which meet at single cells. Walk the gap
//! to its place in the goal, and call the cell of a block that is nearest to it the block's *door*.
//! Any walk that brings the gap back then only permutes the other cells of each block among
//! themselves, and each block independently:
//!
//! | block | the permutations that can be made |
//! |---|---|
//! | two cells, as in a corridor or a dead end | none |
//! | a ring | its rotations |
//! | any other | all the even ones |
//!
//! Wilson's other cases need a cycle of odd length, which a grid does not have. Two identical tiles
//! make an odd permutation look like an even one.

use itertools::Itertools;

use super::room::{Room, follow};

/// Why the goal cannot be reached. Tiles are named by the cells that they start on.
pub(super) enum Obstacle {
    /// The tile is in a block that has no place for it.
    Confined { tile: usize, is_corridor: bool },
    /// The tiles of a ring, in its order, and their cells.
    Ring { tiles: Vec<usize>, cells: Vec<usize> },
    /// A block needs this odd number of swaps, and one of them is that of these two tiles.
    Parity { swaps: usize, tiles: [usize; 2], is_whole_room: bool },
}

/// A block, seen from one cell for the gap.
pub(super) struct Block {
    pub(super) door: usize,
    /// The other cells. Those of a ring are in its order.
    pub(super) cells: Vec<usize>,
    pub(super) is_ring: bool,
}

/// The cells of each 2-connected component, by Hopcroft and Tarjan's depth-first search.
pub(super) fn components(room: &Room) -> Vec<Vec<usize>> {
    // By cell: when it was first seen, and the earliest cell that its subtree has an edge to.
    let (mut seen, mut low) = (vec![0; room.cells.len()], vec![0; room.cells.len()]);
    let (mut stack, mut unassigned, mut components) = (vec![(0, 0)], Vec::new(), Vec::new());
    let mut clock = 1;
    (seen[0], low[0]) = (clock, clock);
    while let Some((cell, tried)) = stack.pop() {
        if let Some(&next) = room.neighbours[cell].get(tried) {
            stack.push((cell, tried + 1));
            if seen[next] == 0 {
                clock += 1;
                (seen[next], low[next]) = (clock, clock);
                unassigned.push(next);
                stack.push((next, 0));
            }
            low[cell] = low[cell].min(seen[next]);
        } else if let Some(&(parent, _)) = stack.last() {
            low[parent] = low[parent].min(low[cell]);
            if low[cell] >= seen[parent] {
                let first = unassigned.partition_point(|&other| seen[other] < seen[cell]);
                components.push(unassigned.drain(first..).chain([parent]).sorted().collect());
            }
        }
    }
    components
}

impl Block {
    /// `distances` are from the gap's cell.
    pub(super) fn new(room: &Room, component: &[usize], distances: &[usize]) -> Self {
        let door = *component.iter().min_by_key(|&&cell| distances[cell]).expect("it has cells");
        let inside = |cell: usize| {
            room.neighbours[cell]
                .iter()
                .copied()
                .filter(|next| component.binary_search(next).is_ok())
        };
        let is_ring = component.iter().all(|&cell| inside(cell).count() == 2);
        let cells = if is_ring {
            let onward = |&(last, cell): &(usize, usize)| {
                inside(cell).find(|&next| next != last).map(|next| (cell, next))
            };
            std::iter::successors(Some((door, door)), onward)
                .map(|(_, cell)| cell)
                .skip(1)
                .take(component.len() - 1)
                .collect()
        } else {
            component.iter().copied().filter(|&cell| cell != door).collect()
        };
        Self { door, cells, is_ring }
    }

    /// `tiles` has, for each cell, the cell that its tile started on.
    fn obstacle(&self, room: &Room, tiles: &[usize]) -> Option<Obstacle> {
        let had = self.cells.iter().map(|&cell| room.start[tiles[cell]]).collect_vec();
        let wanted = self.cells.iter().map(|&cell| room.goal[cell]).collect_vec();
        let (counts, places) = (had.iter().counts(), wanted.iter().counts());
        if let Some(index) = had.iter().position(|kind| counts.get(kind) > places.get(kind)) {
            return Some(Obstacle::Confined {
                tile: tiles[self.cells[index]],
                is_corridor: self.cells.len() == 1,
            });
        }
        if self.is_ring {
            let tiles = self.cells.iter().map(|&cell| tiles[cell]).collect();
            return rotation(&had, &wanted)
                .is_none()
                .then(|| Obstacle::Ring { tiles, cells: self.cells.clone() });
        }
        let swaps = swaps(&had, &wanted);
        let first = swaps.first().filter(|_| swaps.len() % 2 == 1 && counts.len() == had.len())?;
        let is_whole_room = self.cells.len() + 1 == room.cells.len();
        Some(Obstacle::Parity {
            swaps: swaps.len(),
            tiles: first.map(|index| tiles[self.cells[index]]),
            is_whole_room,
        })
    }
}

/// How far a sequence must be rotated to the left to become another.
pub(super) fn rotation(had: &[usize], wanted: &[usize]) -> Option<usize> {
    // As text, with a character for each item, this is a substring search, which takes linear time.
    // All the characters from this one on have the same length.
    let first = 0x1_0000;
    let text = |items: &[usize]| {
        String::from_iter(items.iter().filter_map(|&item| char::from_u32(first + item as u32)))
    };
    text(had).repeat(2).find(&text(wanted)).map(|byte| byte / char::MAX.len_utf8())
}

/// Exchanges that turn a sequence into another with the same items. If all the items differ, no
/// fewer will do.
pub(super) fn swaps(had: &[usize], wanted: &[usize]) -> Vec<[usize; 2]> {
    let order =
        |items: &[usize]| (0..items.len()).sorted_by_key(|&index| items[index]).collect_vec();
    let mut homes = vec![0; had.len()];
    order(had).into_iter().zip(order(wanted)).for_each(|(index, home)| homes[index] = home);
    let mut swaps = Vec::new();
    for index in 0..homes.len() {
        while homes[index] != index {
            let home = homes[index];
            homes.swap(index, home);
            swaps.push([index, home]);
        }
    }
    swaps
}

/// Why the goal cannot be reached with the gap on a cell, if it cannot.
pub(super) fn obstacle(room: &Room, components: &[Vec<usize>], gap_end: usize) -> Option<Obstacle> {
    let (distances, mut tiles) = (room.distances(gap_end), Vec::from_iter(0..room.cells.len()));
    follow(&mut tiles, &room.way_down(room.gap(), &distances));
    components.iter().find_map(|cells| Block::new(room, cells, &distances).obstacle(room, &tiles))
}
