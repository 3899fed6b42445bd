//! The closed list of a search from both ends: each state that has been expanded, and how it was
//! reached.
//!
//! It is a hash table with open addressing, so that a slot can be fetched from memory before it is
//! needed. A hash only finds a state: two states count as the same if all their cells are.

use crate::limits::{Claim, Limit, MemoryBudget};
use crate::platform::{Pages, prefetch};

/// The table begins with room for this many nodes, which it has whatever the memory limit.
const FIRST_CAPACITY: usize = 1 << 12;

/// What a search needs for each node besides its record: two slots, and its open successors.
const OVERHEAD_BYTES: usize = 2 * size_of::<Slot>() + 48;

pub(super) type Id = u32;

/// A hash in the high half, and the id plus 1 in the low half. An empty slot is 0.
type Slot = u64;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) hash: u32,
    /// A root is its own parent.
    pub(super) parent: Id,
    pub(super) g: u16,
    pub(super) gap: u8,
    /// The end that it was reached from.
    pub(super) side: u8,
}

/// A [`Node`] as it is stored.
type Head = [u32; 3];

impl Node {
    #[inline(always)]
    fn pack(self) -> Head {
        [
            self.hash,
            self.parent,
            u32::from(self.g) << 16 | u32::from(self.gap) << 8 | u32::from(self.side),
        ]
    }

    #[inline(always)]
    fn unpack([hash, parent, rest]: Head) -> Self {
        Self { hash, parent, g: (rest >> 16) as u16, gap: (rest >> 8) as u8, side: rest as u8 }
    }
}

pub(super) struct Closed<'a> {
    /// For each node, its [`Node`] and then its cells.
    records: Pages,
    record_bytes: usize,
    /// Twice as many as there is room for nodes. A hash's high bits choose the first to try.
    slots: Pages,
    capacity: usize,
    len: usize,
    memory: &'a MemoryBudget,
    _claim: Claim,
}

impl<'a> Closed<'a> {
    /// With room for at least `nodes`, if the memory allows that. It grows as it must.
    pub(super) fn new(cells: usize, nodes: usize, memory: &'a MemoryBudget) -> Result<Self, Limit> {
        let (record_bytes, capacity) =
            (size_of::<Head>() + cells, nodes.max(FIRST_CAPACITY).next_power_of_two());
        let bytes = capacity as u64 * (record_bytes + OVERHEAD_BYTES) as u64;
        let _claim = memory.claim(bytes, capacity == FIRST_CAPACITY)?;
        if capacity > Id::MAX as usize / 2 || isize::try_from(bytes).is_err() {
            return Err(Limit::Memory);
        }
        let (records, slots) = Pages::zeroed(capacity * record_bytes)
            .zip(Pages::zeroed(2 * capacity * size_of::<Slot>()))
            .ok_or(Limit::Memory)?;
        Ok(Self { records, record_bytes, slots, capacity, len: 0, memory, _claim })
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Makes sure that some more nodes fit.
    pub(super) fn reserve(&mut self, more: usize) -> Result<(), Limit> {
        if self.len + more > self.capacity {
            let mut larger =
                Self::new(self.record_bytes - size_of::<Head>(), self.len + more, self.memory)?;
            larger.records[..self.records.len()].copy_from_slice(&self.records);
            self.slots().iter().filter(|&&slot| slot != 0).for_each(|&slot| larger.fill_slot(slot));
            larger.len = self.len;
            *self = larger;
        }
        Ok(())
    }

    #[inline(always)]
    fn slots(&self) -> &[Slot] {
        bytemuck::cast_slice(&self.slots)
    }

    #[inline(always)]
    fn first_slot(&self, hash: u32) -> usize {
        ((u64::from(hash) * 2 * self.capacity as u64) >> 32) as usize
    }

    #[inline(always)]
    fn fill_slot(&mut self, slot: Slot) {
        let (mut index, mask) = (self.first_slot((slot >> 32) as u32), 2 * self.capacity - 1);
        let slots: &mut [Slot] = bytemuck::cast_slice_mut(&mut self.slots);
        while slots[index] != 0 {
            index = (index + 1) & mask;
        }
        slots[index] = slot;
    }

    #[inline(always)]
    pub(super) fn get(&self, id: Id) -> (Node, &[u8]) {
        let record = &self.records[id as usize * self.record_bytes..][..self.record_bytes];
        let (node, cells) = record.split_at(size_of::<Head>());
        (Node::unpack(bytemuck::pod_read_unaligned(node)), cells)
    }

    #[inline(always)]
    pub(super) fn prefetch_record(&self, id: Id) {
        prefetch(&self.records[id as usize * self.record_bytes]);
        prefetch(&self.records[(id as usize + 1) * self.record_bytes - 1]);
    }

    #[inline(always)]
    pub(super) fn prefetch_slot(&self, hash: u32) {
        prefetch(&self.slots[self.first_slot(hash) * size_of::<Slot>()]);
    }

    /// Looks for the state that a node has after its gap has gone to a cell, given that state's hash.
    #[inline(always)]
    pub(super) fn find(&self, parent: Id, gap: u8, hash: u32) -> Option<Id> {
        self.probe(hash, |id| self.is_successor(id, parent, gap))
    }

    pub(super) fn find_state(&self, cells: &[u8], hash: u32) -> Option<Id> {
        self.probe(hash, |id| self.get(id).1 == cells)
    }

    #[inline(always)]
    fn probe(&self, hash: u32, is_it: impl Fn(Id) -> bool) -> Option<Id> {
        let (slots, mut index) = (self.slots(), self.first_slot(hash));
        while slots[index] != 0 {
            let id = slots[index] as Id - 1;
            if (slots[index] >> 32) as u32 == hash && is_it(id) {
                return Some(id);
            }
            index = (index + 1) & (slots.len() - 1);
        }
        None
    }

    fn is_successor(&self, id: Id, parent: Id, gap: u8) -> bool {
        let ((node, cells), (parent, before)) = (self.get(id), self.get(parent));
        let (old, new) = (usize::from(parent.gap), usize::from(gap));
        // The two cells that the slide changes are the only ones that differ.
        let differences =
            cells.iter().zip(before).map(|(a, b)| u8::from(a != b)).fold(0, u8::wrapping_add);
        node.gap == gap && cells[old] == before[new] && differences == 2
    }

    /// Adds a root. There must be room for it.
    pub(super) fn insert_root(&mut self, node: Node, cells: &[u8]) -> Id {
        self.insert_state(Node { parent: self.len as Id, ..node }, cells)
    }

    /// Adds a node with any state. There must be room for it.
    pub(super) fn insert_state(&mut self, node: Node, cells: &[u8]) -> Id {
        let id = self.insert(node);
        self.records[id as usize * self.record_bytes + size_of::<Head>()..][..cells.len()]
            .copy_from_slice(cells);
        id
    }

    /// Adds a node, whose state is its parent's with the gap moved. There must be room for it.
    #[inline(always)]
    pub(super) fn insert(&mut self, node: Node) -> Id {
        let (id, bytes) = (self.len as Id, self.record_bytes);
        let (from, to, old_gap) =
            (node.parent as usize * bytes, self.len * bytes, self.get(node.parent).0.gap);
        self.records.copy_within(from..from + bytes, to);
        let (head, cells) = self.records[to..to + bytes].split_at_mut(size_of::<Head>());
        head.copy_from_slice(bytemuck::bytes_of(&node.pack()));
        cells.swap(old_gap.into(), node.gap.into());
        self.fill_slot(Slot::from(node.hash) << 32 | Slot::from(id + 1));
        self.len += 1;
        id
    }

    /// The gap's cells from a node back to its root.
    pub(super) fn way_back(&self, id: Id) -> Vec<u8> {
        let ids = std::iter::successors(Some(id), |&id| {
            Some(self.get(id).0.parent).filter(|&parent| parent != id)
        });
        ids.map(|id| self.get(id).0.gap).collect()
    }
}
