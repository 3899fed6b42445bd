//! Names where a pattern's tiles are by a *key* of 32 bits, which a slide changes by one addition.
//!
//! The cells of the tiles are the digits of a number, whose base is the number of cells. That is
//! multiplied by an odd constant, and a salt for the pattern is added, so that a key's top bits
//! serve as a hash. Neither step loses anything modulo 2³², so the cells can be read back.

use crate::platform::{Lanes, Vector};

/// The most tiles in a pattern.
const MAX_TILES: usize = 8;

/// Odd numbers whose bits look random, and the inverse of the first modulo 2³².
const FACTOR: u32 = 0x9e37_79b1;
const SALT: u32 = 0x85eb_ca6b;
const INVERSE_FACTOR: u32 = 0x0e8b_2f51;
const _: () = assert!(FACTOR.wrapping_mul(INVERSE_FACTOR) == 1);

/// The keys for one size of board.
#[derive(Clone, Copy)]
pub(super) struct Keys {
    base: u32,
    /// The tiles of the largest pattern.
    tiles: usize,
    /// Dividing by the base is multiplying by this, and dropping 32 + `shift` bits.
    reciprocal: u32,
    shift: u32,
}

impl Keys {
    /// Returns `None` where the largest pattern has too many arrangements. The division is exact
    /// only for numbers of 31 bits, unless the base is a power of 2.
    pub(super) fn new(cells: usize, tiles: usize) -> Option<Self> {
        let (base, bits) = (cells as u64, 31 + u32::from(cells.is_power_of_two()));
        let shift = (base - 1).ilog2();
        let reciprocal = (1_u64 << (32 + shift)).div_ceil(base) as u32;
        let fits = tiles <= MAX_TILES && base.pow(tiles as u32) <= 1 << bits;
        fits.then_some(Self { base: base as u32, tiles, reciprocal, shift })
    }

    /// What a key gains when the cell of a pattern's tile, given by its number, rises by `step`.
    pub(super) fn gain(self, number: usize, step: u32) -> u32 {
        self.base.pow(number as u32).wrapping_mul(FACTOR).wrapping_mul(step)
    }

    /// The key of a pattern whose tiles are on these cells.
    pub(super) fn key(self, pattern: usize, cells: impl Iterator<Item = usize>) -> u32 {
        let terms = cells.enumerate().map(|(number, cell)| self.gain(number, cell as u32));
        terms.fold(SALT.wrapping_mul(pattern as u32), u32::wrapping_add)
    }

    /// For the keys of some patterns with so many `tiles`: the cells that are occupied, and the
    /// rank of the permutation, as `pdb/permutation.rs` defines it.
    #[inline(always)]
    pub(super) fn decode<V: Vector>(self, keys: V, patterns: V, tiles: V) -> [Lanes; 2] {
        let mut digits = keys.sub(patterns.mul(V::splat(SALT))).mul(V::splat(INVERSE_FACTOR));
        let (mut occupied, mut rank) = (V::splat(0), V::splat(0));
        let (mut cells, mut factorial) = ([V::splat(0); MAX_TILES], 1);
        for number in 0..self.tiles.min(MAX_TILES) {
            let rest = digits.mul_high(self.reciprocal).shift_right(self.shift);
            let cell = digits.sub(rest.mul(V::splat(self.base)));
            // The rank counts, for each tile, the smaller ones that come after it. A mask is −1.
            let mut later = V::splat(0);
            for other in &cells[..number] {
                later = later.sub(other.exceeds(cell));
            }
            let is_in_pattern = tiles.exceeds(V::splat(number as u32));
            rank = rank.add(later.mul(V::splat(factorial)).and(is_in_pattern));
            occupied = occupied.add(V::splat(1).shift_left_by(cell).and(is_in_pattern));
            (digits, cells[number], factorial) = (rest, cell, factorial * (number as u32 + 1));
        }
        [occupied.store(), rank.store()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Random;
    use crate::pdb::rank;

    /// The last cells make the largest numbers, where an inexact division would show.
    #[test]
    fn a_key_gives_back_the_cells_and_the_rank_of_its_tiles() {
        let mut random = Random::new(18);
        for (cells, most) in [(9, 8), (14, 8), (16, 8), (18, 7), (21, 7), (25, 6), (30, 6)] {
            let keys = Keys::new(cells, most).unwrap();
            for _ in 0..2_000 {
                let (tiles, pattern) = (most - random.below(2), random.below(64));
                let mut free = Vec::from_iter([0, cells - most][random.below(2)]..cells);
                let places =
                    Vec::from_iter((0..tiles).map(|_| free.swap_remove(random.below(free.len()))));
                let mut order = Vec::from_iter(0..tiles as u8);
                order.sort_by_key(|&tile| places[usize::from(tile)]);
                let key = keys.key(pattern, places.iter().copied());
                let [key, pattern, tiles] = [key, pattern as u32, tiles as u32].map(Lanes::splat);
                let expected = [places.iter().map(|cell| 1 << cell).sum(), rank(&order) as u32];
                assert_eq!(keys.decode(key, pattern, tiles), expected.map(Lanes::splat));
            }
        }
        assert!(
            [(15, 8), (22, 7), (10, 9)]
                .iter()
                .all(|&(cells, tiles)| Keys::new(cells, tiles).is_none())
        );
    }
}
