//! The table of the boards that a graph search has reached, each with its best node so far.
//!
//! It is a hash map, laid out flat so that its memory is known and can be kept to a limit.

use hashbrown::HashTable;
use xxhash_rust::xxh3::xxh3_64;

use super::problem::Node;
use crate::board::{Board, Move, Size};
use crate::limits::{Claim, Limit, MemoryBudget};

/// What a board takes besides its cells and its node: 31 bytes in the hash table at the moment when
/// that grows, and 33 for an entry in the search's queue.
const OVERHEAD_BYTES: usize = 64;

/// Memory is claimed in steps of this size. The first is allowed whatever the limit.
const CLAIM_BYTES: u64 = 1 << 20;

/// A board's place in the table.
pub(super) type Id = u32;

pub(super) struct Reached<'a> {
    size: Size,
    /// The cells of all boards, one board after another.
    cells: Vec<u16>,
    nodes: Vec<Node>,
    /// Each entry has its board's hash, so that the table can grow without reading the boards.
    index: HashTable<(Id, u32)>,
    memory: &'a MemoryBudget,
    claims: Vec<Claim>,
}

fn hash(board: &Board) -> u32 {
    xxh3_64(bytemuck::cast_slice(board.cells())) as u32
}

/// The table takes its buckets from the low bits of a hash, and its tags from the high ones.
fn widen(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl<'a> Reached<'a> {
    pub(super) fn new(size: Size, memory: &'a MemoryBudget) -> Self {
        Self { size, cells: vec![], nodes: vec![], index: HashTable::new(), memory, claims: vec![] }
    }

    fn cells(&self, id: Id) -> &[u16] {
        &self.cells[id as usize * self.size.cells()..][..self.size.cells()]
    }

    pub(super) fn get(&self, id: Id) -> (Board, Node) {
        (Board::from_permutation(self.size, self.cells(id).into()), self.node(id))
    }

    pub(super) fn node(&self, id: Id) -> Node {
        self.nodes[id as usize]
    }

    pub(super) fn find(&self, board: &Board) -> Option<Id> {
        let hash = hash(board);
        let is_same = |&(id, other): &(Id, u32)| other == hash && self.cells(id) == board.cells();
        self.index.find(widen(hash), is_same).map(|&(id, _)| id)
    }

    /// Adds a board that is not in the table yet.
    pub(super) fn insert(&mut self, board: &Board, node: Node) -> Result<Id, Limit> {
        let id = Id::try_from(self.nodes.len()).map_err(|_| Limit::Memory)?;
        let bytes_each = size_of_val(board.cells()) + size_of::<Node>() + OVERHEAD_BYTES;
        if (u64::from(id) + 1) * bytes_each as u64 > self.claims.len() as u64 * CLAIM_BYTES {
            self.claims.push(self.memory.claim(CLAIM_BYTES, self.claims.is_empty())?);
        }
        self.cells.extend(board.cells());
        self.nodes.push(node);
        let hash = hash(board);
        self.index.insert_unique(widen(hash), (id, hash), |&(_, hash)| widen(hash));
        Ok(id)
    }

    /// Gives a board a better node.
    pub(super) fn replace(&mut self, id: Id, node: Node) {
        self.nodes[id as usize] = node;
    }

    /// The slides from the root to a board in the table, found by undoing them one at a time.
    pub(super) fn path_to(&self, mut board: Board) -> Vec<Move> {
        let mut path = Vec::new();
        while let Some(slide) = self.find(&board).and_then(|id| self.node(id).slide) {
            board.slide(slide.opposite());
            path.push(slide);
        }
        path.reverse();
        path
    }
}
