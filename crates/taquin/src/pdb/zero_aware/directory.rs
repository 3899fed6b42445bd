//! Finds the number of a placement from its occupied cells and the gap's cell, in three small
//! reads.

use crate::board::Size;
use crate::pdb::cells::{Cells, all_cells};
use crate::platform::Pages;

/// The placements of one set of occupied cells. There is one for each region of the other cells,
/// and their numbers follow each other.
///
/// | word | content |
/// |---|---|
/// | 0 | the number of the first placement |
/// | 1–3 | three bits for each cell, ten cells to a word: which region the cell lies in |
///
/// The top two bits of word 1 count the placements after the first, up to 3.
pub(crate) type Record = [u32; 4];

const COUNT_SHIFT: u32 = 30;

/// Nearly all records have fewer placements than this.
pub(crate) const MOST_COUNTED_PLACEMENTS: u32 = 4;

pub(super) fn write_count(record: &mut Record, placements: u32) {
    record[1] |= (placements.min(MOST_COUNTED_PLACEMENTS) - 1) << COUNT_SHIFT;
}

/// The placements of a record, or [`MOST_COUNTED_PLACEMENTS`] if it has more.
#[inline(always)]
pub(crate) fn counted_placements(record: &Record) -> u32 {
    1 + (record[1] >> COUNT_SHIFT)
}

/// Where a [`Record`] keeps the region of a cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct RegionField {
    word: u8,
    shift: u8,
}

impl RegionField {
    #[inline]
    pub(crate) fn of(cell: usize) -> Self {
        Self { word: 1 + cell as u8 / 10, shift: 3 * (cell as u8 % 10) }
    }

    pub(super) fn write(self, record: &mut Record, region: u32) {
        assert!(region < 8, "a pattern leaves at most eight regions");
        record[usize::from(self.word)] |= region << self.shift;
    }

    /// The number of the region that this cell lies in.
    #[inline(always)]
    pub(crate) fn region(self, record: &Record) -> u32 {
        record[usize::from(self.word) % 4].wrapping_shr(self.shift.into()) & 7
    }

    /// The placement that has the gap on this cell.
    #[inline(always)]
    pub(crate) fn placement(self, record: &Record) -> usize {
        (record[0] + self.region(record)) as usize
    }
}

/// A record for each set of k cells, in the order of the sets as numbers.
///
/// A set's rank in that order is `high[set >> split] + low[set % 2^split]`: two small tables stand
/// in for one with an entry for every set.
pub(crate) struct Directory {
    pub(crate) split: u32,
    /// For each value of the high bits, how many sets have a smaller one.
    pub(crate) high: Vec<u32>,
    /// For each value of the low bits, how many smaller values have as many bits set.
    pub(crate) low: Vec<u16>,
    records: Pages,
}

impl Directory {
    /// Returns blank records, and the sets that they stand for.
    pub(super) fn new(size: Size, tiles: usize) -> (Self, Vec<Cells>) {
        let split = size.cells() as u32 / 2;
        let mut lows: Vec<Vec<Cells>> = vec![Vec::new(); size.cells() + 1];
        let mut enrol = |part: Cells| {
            let peers = &mut lows[part.count_ones() as usize];
            peers.push(part);
            peers.len() as u16 - 1
        };
        let low = (0..1 << split).map(&mut enrol).collect();
        let (mut high, mut sets) = (Vec::new(), Vec::new());
        for part in 0..=all_cells(size) >> split {
            high.push(sets.len() as u32);
            if let Some(rest) = tiles.checked_sub(part.count_ones() as usize) {
                sets.extend(lows[rest].iter().map(|low| part << split | low));
            }
        }
        let records =
            Pages::zeroed(sets.len() * size_of::<Record>()).expect("a few megabytes are free");
        (Self { split, high, low, records }, sets)
    }

    pub(crate) fn records(&self) -> &[Record] {
        bytemuck::cast_slice(&self.records)
    }

    pub(super) fn records_mut(&mut self) -> &mut [Record] {
        bytemuck::cast_slice_mut(&mut self.records)
    }

    #[inline]
    pub(super) fn rank(&self, set: Cells) -> usize {
        self.high[(set >> self.split) as usize] as usize
            + usize::from(self.low[(set & !(Cells::MAX << self.split)) as usize])
    }
}
