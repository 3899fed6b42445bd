//! Reads the entries that the lookup cache does not have from their PDBs.
//!
//! A read from memory that the next instruction waits for costs ten times as much as one of many in
//! flight. So all of a batch's entries go through short loops: one prefetches each one's record in
//! the directory, the next prefetches the entry, and a third reads it.

use super::cache::Entries;
use super::heuristic::HeuristicPair;
use super::tag::{GAP, PATTERN, TILES};
use crate::pdb::zero_aware::{MOST_COUNTED_PLACEMENTS, Record, counted_placements};
use crate::platform::{LANES, Lanes, Vector, prefetch};

/// As many entries as a vector has lanes, on their way from memory.
#[derive(Clone, Copy)]
struct Group<'a> {
    records: [&'a Record; LANES],
    ranks: Lanes,
    /// The entries for the regions that may hold the gap are neighbours. This is the number of the
    /// first one's bit.
    firsts: Lanes,
    /// Which of the regions holds the gap, and how many there are.
    regions: Lanes,
    region_counts: Lanes,
}

/// The entries that a batch has to read.
pub(super) struct Reads<'a> {
    keys: Vec<u32>,
    tags: Vec<u32>,
    count: usize,
    groups: Vec<Group<'a>>,
}

impl<'a> Reads<'a> {
    /// With room for so many calls of [`Self::push`].
    pub(super) fn new(vectors: usize) -> Self {
        let (zeros, none) = (vec![0; LANES * vectors], Lanes::default());
        let blank = Group {
            records: [&[0; 4]; LANES],
            ranks: none,
            firsts: none,
            regions: none,
            region_counts: none,
        };
        Self { keys: zeros.clone(), tags: zeros, count: 0, groups: vec![blank; vectors] }
    }

    /// Adds the lanes that have a bit in `wanted`.
    #[inline(always)]
    pub(super) fn push<V: Vector>(&mut self, keys: V, tags: V, wanted: u16) {
        for (vector, list) in [(keys, &mut self.keys), (tags, &mut self.tags)] {
            vector.compress(wanted, list[self.count..].first_chunk_mut().expect("there is room"));
        }
        self.count += wanted.count_ones() as usize;
    }

    /// Hands all that have been added to `take`, and forgets them.
    #[inline(always)]
    pub(super) fn read<V: Vector>(
        &mut self,
        pair: &'a HeuristicPair,
        mut take: impl FnMut(Entries<V>),
    ) {
        let count = std::mem::take(&mut self.count);
        let (groups, split) = (&mut self.groups[..count.div_ceil(LANES)], pair.directory_split);
        let (keys, tags) = (self.keys.as_chunks::<LANES>().0, self.tags.as_chunks::<LANES>().0);
        // The last group's other lanes hold anything, so only vectors may work on them.
        let in_use = |group: usize| tags[group].iter().enumerate().take(count - LANES * group);

        for (number, group) in groups.iter_mut().enumerate() {
            let (keys, tags) = (V::load(&Lanes(keys[number])), V::load(&Lanes(tags[number])));
            let occupied;
            [occupied, group.ranks] =
                pair.keys.decode(keys, PATTERN.of_each(tags), TILES.of_each(tags));
            for (lane, &tag) in in_use(number) {
                let (table, cells) =
                    (&pair.patterns[PATTERN.of(tag)].table, occupied.0[lane] as usize);
                let set = table.high[cells >> split] + u32::from(table.low[cells % (1 << split)]);
                group.records[lane] = &table.records[set as usize];
                prefetch(group.records[lane]);
            }
        }

        for (number, group) in groups.iter_mut().enumerate() {
            for (lane, &tag) in in_use(number) {
                let (pattern, record) = (&pair.patterns[PATTERN.of(tag)], group.records[lane]);
                let first = group.ranks.0[lane] * pattern.table.stride as u32 + record[0];
                prefetch(pattern.table.bits.as_ptr().wrapping_add(first as usize / 8));
                group.firsts.0[lane] = first;
                group.regions.0[lane] = pattern.gap_fields[GAP.of(tag)].region(record);
                group.region_counts.0[lane] = counted_placements(record);
            }
        }

        for (number, group) in groups.iter().enumerate() {
            let mut bytes = Lanes::default();
            for (lane, &tag) in in_use(number) {
                // There are at most eight regions, so two bytes hold them, unless the table ends.
                let rest =
                    &pair.patterns[PATTERN.of(tag)].table.bits[group.firsts.0[lane] as usize / 8..];
                bytes.0[lane] = rest
                    .first_chunk()
                    .map_or_else(|| rest[0].into(), |&two| u16::from_le_bytes(two))
                    .into();
            }
            let (one, counts) = (V::splat(1), V::load(&group.region_counts));
            let of_regions =
                V::load(&bytes).shift_right_by(V::load(&group.firsts).and(V::splat(7)));
            let bits = of_regions.shift_right_by(V::load(&group.regions)).and(one);
            let all_ones = one.shift_left_by(counts).sub(one);
            let all_agree = of_regions.and(all_ones).equals(bits.mul(all_ones));
            take(Entries {
                count: LANES.min(count - LANES * number),
                keys: V::load(&Lanes(keys[number])),
                tags: V::load(&Lanes(tags[number])),
                bits,
                is_for_any_gap: all_agree.and(V::splat(MOST_COUNTED_PLACEMENTS).exceeds(counts)),
            });
        }
    }
}
