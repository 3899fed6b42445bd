//! The two heuristics of a two-ended search, laid out so that a slide updates each with a few
//! vector instructions.
//!
//! Each partition has a *lane*. The heuristic ahead has four lanes for the board and then four for
//! its reflection, and the heuristic behind has the next eight. A lane has four *slots* for its
//! patterns, two for each group of tiles. A slide changes just one slot of every lane.
//!
//! Cells and tiles are named as they are on the layout of the heuristic ahead.

use std::array::from_fn;
use std::sync::Mutex;

use itertools::izip;
use xxhash_rust::xxh3::xxh3_64;

use super::cache::LookupCache;
use super::keys::Keys;
use super::node::{Node, combine};
use super::tag::{self, GAP, PATTERN, PATTERNS, SLOTS, TILES};
use crate::board::{Board, Move, Size, Symmetry};
use crate::optimal::additive::{AdditivePdbs, Slot, Table};
use crate::optimal::pruning::State;
use crate::pdb::zero_aware::RegionField;
use crate::pdb::{Position, members, position};
use crate::platform::{LANES, Lanes, Vector};

/// The heuristic towards the end that a search is heading for, and that back to its root.
pub(super) const AHEAD: usize = 0;
const BEHIND: usize = 1;

/// What a slide of one tile does to the lanes. Lanes that are not in use are 0.
#[derive(Clone, Copy, Default)]
pub(super) struct TileLanes {
    /// A 1 in the byte of the h-values that belongs to the tile's slot.
    pub(super) unit: Lanes,
    /// The change to those h-values that is best for the child: a fall ahead, and a rise behind.
    pub(super) best_change: Lanes,
    /// The tag of the tile's pattern, with its number and its size.
    pub(super) tags: Lanes,
    /// For each direction, what the key of that pattern gains.
    pub(super) gains: [Lanes; 4],
}

/// One pattern, with all that it takes to look it up in its PDB.
#[derive(Clone, Copy)]
pub(super) struct Pattern<'a> {
    pub(super) table: Table<'a>,
    /// For each value of a tag's gap, where the PDB's records keep its region.
    pub(super) gap_fields: [RegionField; 32],
}

/// The search's view of one heuristic.
struct View<'a> {
    pdbs: &'a AdditivePdbs,
    /// Where each cell lies on the layout of those PDBs, and each tile's home there.
    cells: Position,
    homes: Position,
}

impl View<'_> {
    /// Where a cell lies on the layout of one of the PDBs.
    fn cell_for(&self, slot: &Slot, cell: usize) -> usize {
        self.pdbs.layout.size.read(slot.reflection, self.cells[cell].into())
    }

    /// The tiles of one of the PDBs, in the order in which it numbers them.
    fn tiles_of(&self, slot: &Slot) -> impl Iterator<Item = usize> {
        let size = self.pdbs.layout.size;
        let tile_of = move |home| {
            self.homes.iter().position(|&own| size.read(slot.reflection, own.into()) == home)
        };
        members(slot.pdb.pattern.tiles).filter_map(tile_of)
    }
}

/// The heuristics of one end's search.
pub(crate) struct HeuristicPair<'a> {
    size: Size,
    views: [View<'a>; 2],
    pub(super) tiles: [TileLanes; 32],
    /// Indexed by the number in a tag.
    pub(super) patterns: [Pattern<'a>; PATTERNS],
    pub(super) keys: Keys,
    /// A bit for each lane that is in use.
    pub(super) used_lanes: u16,
    /// For each cell of the gap and each direction, the cell that the tile comes from.
    pub(super) sources: [[u8; 4]; 32],
    /// For each cell of the gap, a bit for each legal direction.
    pub(super) exits: [u8; 32],
    pub(super) directory_split: u32,
    /// The caches of finished searches, which stay true for as long as this pair lasts.
    pub(super) spare_caches: Mutex<Vec<LookupCache>>,
}

/// The lane of each of a heuristic's patterns, and which of that lane's [`SLOTS`] it takes. Returns
/// `None` if they do not fit.
fn places(heuristic: usize, pdbs: &AdditivePdbs) -> Option<Vec<(usize, usize)>> {
    let mut filled = [[0; 2]; LANES];
    let place = |pattern: &Slot| {
        let lane = (2 * heuristic + pattern.reflection) * LANES / 4 + pattern.partition;
        // With one partition, the groups make no difference.
        let (group, room) = if pdbs.partitions == 1 { (0, SLOTS) } else { (pattern.group, 2) };
        filled[lane][group] += 1;
        (filled[lane][group] <= room).then(|| (lane, 2 * group + filled[lane][group] - 1))
    };
    pdbs.slots.iter().map(place).collect()
}

impl<'a> HeuristicPair<'a> {
    /// For a search from `root` to `goal`, which come with the PDBs that lead to them. Returns
    /// `None` where those do not fit a node.
    pub(crate) fn new(
        (root, behind): (&Board, &'a AdditivePdbs),
        (goal, ahead): (&Board, &'a AdditivePdbs),
    ) -> Option<Self> {
        let (size, own) = (ahead.layout.size, Symmetry::new(goal));
        let largest =
            ahead.slots.iter().chain(&behind.slots).map(|slot| slot.pdb.pattern.len()).max()?;
        let unused = Pattern { table: ahead.slots[0].table(), gap_fields: Default::default() };
        let view = |end: &Board, pdbs: &'a AdditivePdbs| {
            let (symmetry, tiles) = (Symmetry::new(end), own.homes(end));
            assert_eq!(symmetry.layout(), pdbs.layout);
            let (mut cells, mut homes) = (Position::default(), Position::default());
            for real in 0..size.cells() {
                cells[own.cell(real)] = symmetry.cell(real) as u8;
                homes[usize::from(tiles[own.cell(real)])] = symmetry.cell(real) as u8;
            }
            View { pdbs, cells, homes }
        };
        let on_board = |gap| Some(gap).filter(|&gap| gap < size.cells());
        let source = |gap, slide| on_board(gap).and_then(|gap| size.source(gap, slide));
        let mut this = Self {
            size,
            views: [view(goal, ahead), view(root, behind)],
            tiles: [TileLanes::default(); 32],
            patterns: [unused; PATTERNS],
            keys: Keys::new(size.cells(), largest)?,
            used_lanes: 0,
            sources: from_fn(|gap| Move::ALL.map(|slide| source(gap, slide).unwrap_or(0) as u8)),
            exits: from_fn(|gap| on_board(gap).map_or(0, |gap| size.exits(gap))),
            directory_split: ahead.directory_split(),
            spare_caches: Mutex::default(),
        };
        for (heuristic, pdbs) in [(AHEAD, ahead), (BEHIND, behind)] {
            for (index, (lane, slot)) in places(heuristic, pdbs)?.into_iter().enumerate() {
                this.add(heuristic, &pdbs.slots[index], lane, slot);
            }
        }
        Some(this)
    }

    /// Puts one of a heuristic's patterns in its place.
    fn add(&mut self, heuristic: usize, source: &'a Slot, lane: usize, slot: usize) {
        let (view, pattern) = (&self.views[heuristic], SLOTS * lane + slot);
        // All slides in one direction change a cell by the same amount, so any of them will do.
        let steps = Move::ALL.map(|slide| {
            let mut slides =
                (0..self.size.cells()).filter_map(|gap| Some([gap, self.size.source(gap, slide)?]));
            let [to, from] = slides
                .next()
                .expect("the board is no line")
                .map(|cell| view.cell_for(source, cell) as u32);
            to.wrapping_sub(from)
        });
        for (number, tile) in view.tiles_of(source).enumerate() {
            let lanes = &mut self.tiles[tile];
            lanes.unit.0[lane] = 1 << (8 * slot);
            lanes.best_change.0[lane] = ([-1, 1][heuristic] << (8 * slot)) as u32;
            lanes.tags.0[lane] = PATTERN.tag(pattern) + TILES.tag(source.pdb.pattern.len());
            for (gains, step) in lanes.gains.iter_mut().zip(steps) {
                gains.0[lane] = self.keys.gain(number, step);
            }
        }
        self.used_lanes |= 1 << lane;
        self.patterns[pattern].table = source.table();
        for cell in 0..self.size.cells() {
            let field = RegionField::of(view.cell_for(source, cell));
            self.patterns[pattern].gap_fields[GAP.of(tag::of_gap(cell as u8))] = field;
        }
    }

    /// A hash of both heuristics, which is the same at both ends.
    pub(crate) fn fingerprint(&self) -> u64 {
        let of_heuristic = |View { pdbs, .. }: &View| {
            let of_slot =
                |slot: &Slot| [slot.pdb.pattern.tiles as usize, slot.reflection, slot.partition];
            let numbers = pdbs.slots.iter().flat_map(of_slot).chain([pdbs.layout.home]);
            xxh3_64(&Vec::from_iter(numbers.flat_map(|number| (number as u32).to_le_bytes())))
        };
        self.views.iter().map(of_heuristic).fold(0, u64::wrapping_add)
    }

    pub(crate) fn has_several_partitions(&self) -> bool {
        self.views[AHEAD].pdbs.partitions > 1
    }

    /// The node of a solvable board, given as the home of what is on each cell.
    pub(super) fn root(&self, homes: &[u16], pruning_state: State) -> Node {
        let tiles = position(homes);
        let gap = self.views[AHEAD].pdbs.layout.gap(&tiles) as u8;
        let pattern_values = Lanes::splat(0x0101_0101);
        let mut node = Node { pattern_values, pruning_state, gap, tiles, ..Node::default() };
        [AHEAD, BEHIND].into_iter().for_each(|heuristic| self.look_up(heuristic, &mut node));
        Node { h_values: combine(node.pattern_values), ..node }
    }

    /// Gives a new node the keys and the h-values of one heuristic's patterns.
    fn look_up(&self, heuristic: usize, node: &mut Node) {
        let view @ View { pdbs, cells, homes } = &self.views[heuristic];
        let (mut position, mut cell_of) = (Position::default(), [0; 32]);
        for (cell, &tile) in node.tiles[..self.size.cells()].iter().enumerate() {
            position[usize::from(cells[cell])] = homes[usize::from(tile)];
            cell_of[usize::from(tile)] = cell;
        }
        let places = places(heuristic, pdbs).expect("they have been added");
        let entries = pdbs.entries(&position, usize::MAX);
        for ((lane, slot), source, entry) in izip!(places, &pdbs.slots, entries) {
            let cells = view.tiles_of(source).map(|tile| view.cell_for(source, cell_of[tile]));
            node.keys[slot].0[lane] = self.keys.key(SLOTS * lane + slot, cells);
            // No pattern on a board of up to 30 cells comes near a byte's range.
            node.pattern_values.0[lane] += u32::from(entry.h) << (8 * slot);
        }
    }
}
