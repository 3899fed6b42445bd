//! Takes the gap and single tiles from cell to cell.

use std::collections::VecDeque;

use crate::limits::{Limit, MemoryBudget, SearchBudget};
use crate::variant::room::Room;

/// What a cell of the path takes, with room for the list to grow.
const BYTES_PER_STEP: u64 = 2 * size_of::<usize>() as u64;

/// A path of up to this many cells takes about a megabyte, and is allowed whatever the memory limit.
const ALWAYS_ALLOWED_STEPS: usize = 1 << 17;

pub(super) type Limits<'a> = (&'a MemoryBudget, SearchBudget<'a>);

/// A position, and the path that led to it. Tiles are named by the cells that they started on.
#[derive(Clone)]
pub(super) struct Mover<'a> {
    pub(super) room: &'a Room,
    /// By cell.
    pub(super) tiles: Vec<usize>,
    pub(super) path: Vec<usize>,
    /// By cell, whether the gap and the tiles may use it.
    pub(super) is_open: Vec<bool>,
    /// For [`Self::route`], by cell: the number of the last search that saw it, and where from.
    seen: Vec<(usize, usize)>,
    searches: usize,
}

impl<'a> Mover<'a> {
    pub(super) fn new(room: &'a Room) -> Self {
        let count = room.cells.len();
        let (tiles, path) = ((0..count).collect(), vec![room.gap()]);
        Self {
            room,
            tiles,
            path,
            is_open: vec![true; count],
            seen: vec![(0, 0); count],
            searches: 0,
        }
    }

    /// Fails once the caller has stopped the work, or where the path does not fit the memory with
    /// `more` cells.
    pub(super) fn check_limits(&self, more: usize, (memory, budget): Limits) -> Result<(), Limit> {
        let steps = self.path.len() + more;
        memory.claim(steps as u64 * BYTES_PER_STEP, steps <= ALWAYS_ALLOWED_STEPS)?;
        budget.check(0)
    }

    pub(super) fn gap(&self) -> usize {
        self.path[self.path.len() - 1]
    }

    /// Takes the gap along some cells. A step straight back cancels the one before it.
    pub(super) fn go(&mut self, cells: impl IntoIterator<Item = usize>) {
        for cell in cells {
            let gap = self.gap();
            self.tiles.swap(gap, cell);
            if self.path.iter().nth_back(1) == Some(&cell) {
                self.path.pop();
            } else if cell != gap {
                self.path.push(cell);
            }
        }
    }

    /// A shortest route through cells that `may_enter` allows, to the nearest that `is_end`. It
    /// includes both of its ends.
    pub(super) fn route(
        &mut self,
        from: usize,
        may_enter: impl Fn(&Self, usize) -> bool,
        is_end: impl Fn(&Self, usize) -> bool,
    ) -> Option<Vec<usize>> {
        self.searches += 1;
        self.seen[from] = (self.searches, from);
        let mut queue = VecDeque::from([from]);
        while let Some(cell) = queue.pop_front() {
            if is_end(self, cell) {
                let back = |&cell: &usize| (cell != from).then(|| self.seen[cell].1);
                let mut route = Vec::from_iter(std::iter::successors(Some(cell), back));
                route.reverse();
                return Some(route);
            }
            for &next in &self.room.neighbours[cell] {
                if self.seen[next].0 != self.searches && may_enter(self, next) {
                    self.seen[next] = (self.searches, cell);
                    queue.push_back(next);
                }
            }
        }
        None
    }

    /// Walks the gap through open cells, and round one that must stay as it is.
    pub(super) fn walk(&mut self, to: usize, avoided: Option<usize>) {
        let route = self.route(
            self.gap(),
            |this, cell| this.is_open[cell] && Some(cell) != avoided,
            |_, cell| cell == to,
        );
        self.go(route.expect("the open cells are connected even without one of them"));
    }

    /// Takes the tile on the first cell of a route to its last.
    pub(super) fn carry(&mut self, route: &[usize]) {
        for pair in route.windows(2) {
            self.walk(pair[1], Some(pair[0]));
            self.go([pair[0]]);
        }
    }
}
