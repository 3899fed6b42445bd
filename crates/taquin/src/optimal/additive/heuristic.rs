//! A catalog's pattern databases, laid out the way that the kernel reads them.
//!
//! With several partitions, the tiles fall into two *groups* that no pattern crosses. Each group
//! counts with the partition that is best for it. So three partitions give the best of nine sums,
//! while a slide changes only three entries.

use std::any::Any;
use std::array::from_fn;
use std::sync::{Arc, Mutex};

use crate::board::{Layout, Move, Size};
use crate::pdb::zero_aware::{Entry, Record, RegionField, look_up};
use crate::pdb::{Cells, MAX_CELLS, Pdb, PdbSet, Position, members, rank_change};

/// The kernel for several partitions takes this many. Their changes of rank share one word, at 16
/// bits each.
pub(crate) const MAX_PARTITIONS: usize = 3;

/// Room for a value for each cell or tile.
pub(super) const CELLS: usize = Cells::BITS as usize;

/// The most tiles that a slide can pass in reading order: the longest side, less one.
const MAX_PASSED: usize = MAX_CELLS / 2 - 1;

/// What a slide does to the board, or to its reflection.
#[derive(Clone, Copy, Default)]
pub(super) struct Effect {
    /// The two cells that change.
    pub(super) toggle: Cells,
    /// Where a record keeps the region of the gap's new cell.
    pub(super) gap_field: RegionField,
    /// This is 0 for the board as it is, and 1 for its reflection.
    pub(super) reflection: u8,
}

/// A slide into a gap on a given cell. Slides are numbered `4 * gap + direction`.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Slide {
    pub(super) gap: u8,
    pub(super) source: u8,
    /// A bit for each direction that is legal afterwards.
    pub(super) legal_next: u8,
    /// All ones if the tile goes back in reading order, and otherwise zero.
    pub(super) goes_back: i8,
    /// A slide is horizontal on one of the board and its reflection, and vertical on the other. The
    /// horizontal effect comes first: it keeps the permutation, so its entry lies close to the
    /// parent's.
    pub(super) effects: [Effect; 2],
    /// The cells that the tile passes in reading order where it goes vertically, padded with the
    /// gap's cell.
    pub(super) passed: [u8; MAX_PASSED],
}

/// One pattern of the board or of its reflection. A node keeps a word of state for each.
pub(crate) struct Slot {
    pub(crate) pdb: Arc<Pdb>,
    pub(crate) reflection: usize,
    pub(crate) group: usize,
    pub(crate) partition: usize,
}

impl Slot {
    pub(crate) fn table(&self) -> Table<'_> {
        let (stride, directory) =
            (self.pdb.placements().stride(), &self.pdb.placements().directory);
        let (high, low, records) = (&directory.high, &directory.low, directory.records());
        Table { bits: &self.pdb.planes()[0], stride, high, low, records }
    }
}

/// All that a lookup reads, borrowed from a slot's PDB.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    pub(crate) bits: &'a [u8],
    pub(crate) stride: usize,
    pub(crate) high: &'a [u32],
    pub(crate) low: &'a [u16],
    pub(crate) records: &'a [Record],
}

/// Where a node keeps the state that one tile's slides change.
#[derive(Clone, Copy, Default)]
pub(super) struct TileSlots {
    /// For each partition, the slot of the tile's pattern.
    pub(super) slots: [u8; MAX_PARTITIONS],
    /// The bit at which the slacks of the tile's group begin.
    pub(super) group_shift: u8,
}

pub(crate) struct AdditivePdbs {
    pub(crate) layout: Layout,
    /// This is 1 or [`MAX_PARTITIONS`].
    pub(crate) partitions: usize,
    pub(crate) slots: Vec<Slot>,
    pub(super) slides: [Slide; 4 * CELLS],
    /// Indexed by reflection and tile.
    pub(super) tile_slots: [[TileSlots; CELLS]; 2],
    /// Indexed by reflection, tile and other tile: what going forward past the other adds to the
    /// ranks of the permutations, at 16 bits for each partition.
    pub(super) rank_changes: [[[i64; CELLS]; CELLS]; 2],
    /// The memory that earlier searches have left. Fresh pages would cost a typical search half its
    /// time.
    pub(super) spare_buffers: Mutex<Vec<Box<dyn Any + Send>>>,
}

impl AdditivePdbs {
    /// Panics if the catalog is beyond the limits that head `pdb/catalog/tiers.rs`.
    pub(crate) fn new(set: &PdbSet) -> Self {
        let (catalog, size) = (&set.catalog, set.catalog.layout.size);
        let partitions = if catalog.partitions[0].len() > 1 { MAX_PARTITIONS } else { 1 };
        let mut this = Self {
            layout: catalog.layout,
            partitions,
            slots: Vec::new(),
            slides: from_fn(|n| Slide::new(size, n / 4, Move::ALL[n % 4]).unwrap_or_default()),
            tile_slots: [[TileSlots::default(); CELLS]; 2],
            rank_changes: [[[0; CELLS]; CELLS]; 2],
            spare_buffers: Mutex::default(),
        };
        for (reflection, given) in catalog.partitions.iter().enumerate() {
            assert!(given.len() <= partitions, "too many partitions");
            let first_group = first_group(given);
            // Where there are too few partitions, the first serves again.
            for (partition, patterns) in given.iter().cycle().take(partitions).enumerate() {
                for &tiles in patterns {
                    let pdb = set.get(catalog.pattern(reflection, tiles)).clone();
                    let group = usize::from(tiles & first_group == 0);
                    this.add(Slot { pdb, reflection, group, partition });
                }
            }
        }
        this
    }

    fn add(&mut self, slot: Slot) {
        let pattern = slot.pdb.pattern;
        // A rank has 16 bits. With several partitions a change of rank must fit them too, with its
        // sign.
        assert!(pattern.len() <= if self.partitions == 1 { 8 } else { 7 }, "too large a pattern");
        // Nodes hold the board as it is, so the tiles of a reflection's pattern are named as they
        // are there.
        let tiles =
            members(pattern.tiles).map(|tile| pattern.layout.size.read(slot.reflection, tile));
        for (number, tile) in tiles.clone().enumerate() {
            let tile_slots = &mut self.tile_slots[slot.reflection][tile];
            tile_slots.slots[slot.partition] = self.slots.len() as u8;
            tile_slots.group_shift = 32 * slot.group as u8;
            for (other_number, other) in tiles.clone().enumerate() {
                let change = rank_change(number, other_number) as i64;
                self.rank_changes[slot.reflection][tile][other] += change << (16 * slot.partition);
            }
        }
        self.slots.push(slot);
    }

    /// The table of each slot. Any further slots of a node repeat the first.
    pub(super) fn tables<const SLOTS: usize>(&self) -> [Table<'_>; SLOTS] {
        from_fn(|slot| self.slots.get(slot).unwrap_or(&self.slots[0]).table())
    }

    /// The `split` of the directories, which is the same for all of them.
    pub(crate) fn directory_split(&self) -> u32 {
        self.slots[0].pdb.placements().directory.split
    }

    /// Looks a solvable position up in the first `count` slots.
    pub(crate) fn entries(&self, position: &Position, count: usize) -> Vec<Entry> {
        let positions = [*position, self.layout.reflect(position)];
        look_up(self.slots.iter().take(count).map(|Slot { pdb, reflection, .. }| {
            (pdb.pattern, pdb.placements(), &pdb.planes()[0][..], &positions[*reflection])
        }))
    }

    /// Adds up the h-values of each slot's entry, by reflection, group and partition.
    pub(super) fn sums(&self, entries: &[Entry]) -> [[[u16; MAX_PARTITIONS]; 2]; 2] {
        let mut sums = [[[0; MAX_PARTITIONS]; 2]; 2];
        for (slot, entry) in self.slots.iter().zip(entries) {
            sums[slot.reflection][slot.group][slot.partition] += entry.h;
        }
        sums
    }
}

/// The smallest set of tiles that holds the first pattern and cuts through none. Each pass over the
/// patterns adds a tile until it is complete, so it takes no more passes than there are cells.
fn first_group(partitions: &[Vec<Cells>]) -> Cells {
    let passes = std::iter::repeat_n(partitions.concat(), CELLS).flatten();
    passes.fold(partitions[0][0], |all, tiles| if all & tiles == 0 { all } else { all | tiles })
}

impl Slide {
    /// Returns `None` where there is no such slide.
    fn new(size: Size, gap: usize, direction: Move) -> Option<Self> {
        let source = size.source(gap, direction).filter(|_| gap < size.cells())?;
        let effect = |reflection: usize| {
            let [gap, source] = [gap, source].map(|cell| size.read(reflection, cell));
            let toggle = (1 << gap) + (1 << source);
            Effect { toggle, gap_field: RegionField::of(source), reflection: reflection as u8 }
        };
        let vertical = usize::from(!direction.is_vertical());
        let [to, from] = [gap, source].map(|cell| size.read(vertical, cell));
        let between = from.min(to) + 1..from.max(to);
        let mut passed = (0..size.cells()).filter(|&c| between.contains(&size.read(vertical, c)));
        Some(Self {
            gap: gap as u8,
            source: source as u8,
            legal_next: size.exits(source),
            goes_back: -i8::from(matches!(direction, Move::Up | Move::Left)),
            effects: [effect(1 - vertical), effect(vertical)],
            passed: from_fn(|_| passed.next().unwrap_or(gap) as u8),
        })
    }
}
