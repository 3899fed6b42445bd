//! The cells that the gap can reach, as a graph, and the states of a search on it.

use crate::board::Size;
use crate::variant::room::{GAP, Room};

/// A set of cells.
pub(super) type Cells = u128;

/// The most cells that a search takes.
pub(in crate::variant) const MAX_SEARCHED_CELLS: usize = Cells::BITS as usize;

/// The kind of tile on each cell. Tiles of one kind are interchangeable, and the gap's kind is 0.
pub(super) type State = Vec<u8>;

/// The two ends of a search, as indexes.
pub(super) const START: usize = 0;
pub(super) const GOAL: usize = 1;

pub(super) struct Maze {
    /// By cell, its row and column.
    pub(super) points: Vec<[usize; 2]>,
    pub(super) neighbours: Vec<Vec<u8>>,
    /// The steps between two cells.
    pub(super) distances: Vec<Vec<u8>>,
    /// The states at each end. There is one start, and a goal for each cell that the gap may end on.
    pub(super) ends: [Vec<State>; 2],
    /// By kind, how many tiles it has.
    pub(super) counts: Vec<usize>,
    pub(super) size: Size,
}

pub(super) fn members(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// The cell of a kind's first tile.
pub(super) fn place(state: &[u8], kind: u8) -> usize {
    state.iter().take_while(|&&other| other != kind).count()
}

impl Maze {
    /// `gap_ends` are the cells on which a solution can leave the gap.
    pub(super) fn new(room: &Room, gap_ends: &[usize]) -> Self {
        let state = |kinds: &[usize]| Vec::from_iter(kinds.iter().map(|&kind| kind as u8));
        let mut counts = vec![0; room.kinds];
        room.start.iter().for_each(|&kind| counts[kind] += 1);
        Self {
            points: room.cells.iter().map(|&cell| room.size.locate(cell).into()).collect(),
            neighbours: room.neighbours.iter().map(|cells| state(cells)).collect(),
            ends: [
                vec![state(&room.start)],
                gap_ends.iter().map(|&gap| state(&room.goal_with_gap(gap))).collect(),
            ],
            distances: (0..room.cells.len()).map(|cell| state(&room.distances(cell))).collect(),
            counts,
            size: room.size,
        }
    }

    pub(super) fn cells(&self) -> usize {
        self.points.len()
    }

    /// A generous guess at the length of a solution, for sizing beams: four slides a cell.
    pub(super) fn typical_length(&self) -> usize {
        4 * self.cells()
    }

    /// The difference between two possible lengths. Walks between two cells all have one parity.
    pub(super) fn length_step(&self) -> usize {
        let parity = |goal: &State| self.points[place(goal, GAP as u8)].iter().sum::<usize>() % 2;
        let goals = &self.ends[GOAL];
        if goals.iter().all(|goal| parity(goal) == parity(&goals[0])) { 2 } else { 1 }
    }
}
