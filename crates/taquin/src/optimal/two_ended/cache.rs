//! A thread's cache of the PDB entries that it has read lately.
//!
//! Neighbouring subtrees slide the same few tiles in another order, so most lookups are for an
//! entry that has been read before. In its PDB, that one bit takes up a whole line of the CPU's
//! cache, and so does the record that leads to it. Here it takes four bytes.
//!
//! The cache is exact. A key's top bits are the *place* of its word, and the word holds the key's
//! other bits, above the entry, the gap and the pattern as `tag.rs` lays them out. Where an entry
//! is the same wherever the gap is, the gap's field is all ones. An empty word is 0, which matches
//! no gap.

use super::tag::{self, ENTRY, GAP, PATTERN};
use crate::optimal::additive::MAX_PARTITIONS;
use crate::platform::{LARGE_PAGE, Lanes, Pages, Vector};

/// The cache takes 1 MB, which is about what a core's second-level cache holds. Tests have the
/// fewest bits that leave room for the rest of a word, so that words are often replaced.
const PLACE_BITS: u32 = if cfg!(test) { 12 } else { 18 };
const WORDS: usize = 1 << PLACE_BITS;

/// Entries that have been read, in the first `count` lanes.
pub(super) struct Entries<V> {
    pub(super) count: usize,
    pub(super) keys: V,
    pub(super) tags: V,
    /// Each is 0 or 1.
    pub(super) bits: V,
    /// The mask of those that are the same wherever the gap is.
    pub(super) is_for_any_gap: V,
}

pub(super) struct LookupCache(Pages);

/// The cache's words, which a batch borrows.
pub(super) struct Words<'a>(&'a mut [u32; WORDS]);

impl LookupCache {
    /// It takes a whole large page, as on small ones most lookups would miss the TLB.
    pub(super) fn new() -> Self {
        let bytes = if cfg!(test) { size_of::<[u32; WORDS]>() } else { LARGE_PAGE };
        Self(Pages::zeroed(bytes).expect("a few megabytes are free"))
    }

    #[inline(always)]
    pub(super) fn words(&mut self) -> Words<'_> {
        Words(bytemuck::cast_slice_mut(&mut self.0).first_chunk_mut().expect("it has them all"))
    }
}

impl Words<'_> {
    /// Fetches the word at each key's place. [`hits`] tells which are for those keys.
    ///
    /// A gather instruction is no quicker on Intel's CPUs, and far slower on AMD's.
    #[inline(always)]
    pub(super) fn get(&self, keys: &Lanes, words: &mut Lanes) {
        // Of every four lanes, only those of the partitions are in use.
        for first in [0, 4, 8, 12] {
            let places: [u32; MAX_PARTITIONS] =
                std::array::from_fn(|lane| keys.0[first + lane] >> (u32::BITS - PLACE_BITS));
            let found = places.map(|place| self.0[place as usize]);
            words.0[first..][..MAX_PARTITIONS].copy_from_slice(&found);
        }
    }

    #[inline(always)]
    pub(super) fn put<V: Vector>(&mut self, entries: &Entries<V>) {
        let &Entries { count, keys, tags, bits, is_for_any_gap } = entries;
        let tags = tags
            .and(V::splat(GAP.all() + PATTERN.all()))
            .or(is_for_any_gap.and(V::splat(GAP.all())));
        let words = keys.shift_left(PLACE_BITS).add(tags).add(bits).store();
        let places = keys.shift_right(u32::BITS - PLACE_BITS).store();
        for (&place, &word) in places.0.iter().zip(&words.0).take(count) {
            self.0[place as usize % WORDS] = word;
        }
    }
}

/// The mask of the lanes whose word is for this key, the pattern of this tag, and this gap.
#[inline(always)]
pub(super) fn hits<V: Vector>(words: V, keys: V, tags: V, gap: u8) -> V {
    let wanted = keys.shift_left(PLACE_BITS).add(tags.and(V::splat(PATTERN.all())));
    // Where all else matches, only the word's gap is left of this.
    let rest = words.xor(wanted).and(V::splat(!ENTRY.all()));
    rest.equals(V::splat(GAP.all())).or(rest.equals(V::splat(tag::of_gap(gap))))
}
