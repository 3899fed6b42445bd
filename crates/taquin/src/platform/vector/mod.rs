//! Sixteen 32-bit lanes that are worked on together. `portable` says plainly what each operation
//! does, and `avx2` and `avx512` do the same with those instructions.

#[cfg(target_arch = "x86_64")]
pub(super) mod avx2;
#[cfg(target_arch = "x86_64")]
pub(super) mod avx512;
mod portable;

pub(crate) const LANES: usize = 16;

/// A vector in memory, which serves as the portable [`Vector`] too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Lanes(pub(crate) [u32; LANES]);

/// A vector in registers. Arithmetic wraps, and a *mask* has all ones or all zeros in each lane.
pub(crate) trait Vector: Copy {
    fn load(lanes: &Lanes) -> Self;
    fn store(self) -> Lanes;
    fn splat(value: u32) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;

    /// The high 32 bits of each lane's product with `factor`.
    fn mul_high(self, factor: u32) -> Self;

    /// These shift each lane by the same lane of `bits`, which is under 32.
    fn shift_left_by(self, bits: Self) -> Self;
    fn shift_right_by(self, bits: Self) -> Self;

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        self.shift_left_by(Self::splat(bits))
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        self.shift_right_by(Self::splat(bits))
    }

    /// The mask of the lanes that are equal.
    fn equals(self, other: Self) -> Self;

    /// The mask of the lanes that are greater, as signed numbers.
    fn exceeds(self, other: Self) -> Self;

    /// A bit for each lane of a mask, from the lowest.
    fn bits(self) -> u16;

    /// Writes the lanes that have a bit in `wanted` to the front of `out`, and anything to its
    /// rest.
    fn compress(self, wanted: u16, out: &mut [u32; LANES]);

    /// Takes each lane as a high and a low number of 15 bits, in 16 each. Every four lanes have a
    /// *sum*, that of their largest high number and their largest low one. Returns the larger sum
    /// of the first eight lanes, and that of the last eight.
    fn largest_sums(self) -> [u32; 2];
}

/// Work that is compiled once for each kind of [`Vector`]. See [`super::Simd::run_vectors`].
pub(crate) trait VectorWork {
    /// It should be `#[inline(always)]`, as should all that it calls with vectors.
    fn run<V: Vector>(self);
}
