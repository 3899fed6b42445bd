//! Vectors as plain arrays, which the compiler may turn into any CPU's vector instructions.

use std::array::from_fn;

use super::{LANES, Lanes, Vector};

impl Lanes {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        Self(from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }
}

impl Vector for Lanes {
    #[inline(always)]
    fn load(lanes: &Lanes) -> Self {
        *lanes
    }

    #[inline(always)]
    fn store(self) -> Lanes {
        self
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_add)
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_sub)
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_mul)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }

    #[inline(always)]
    fn mul_high(self, factor: u32) -> Self {
        self.zip(self, |a, _| ((u64::from(a) * u64::from(factor)) >> u32::BITS) as u32)
    }

    #[inline(always)]
    fn shift_left_by(self, bits: Self) -> Self {
        self.zip(bits, u32::wrapping_shl)
    }

    #[inline(always)]
    fn shift_right_by(self, bits: Self) -> Self {
        self.zip(bits, u32::wrapping_shr)
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        self.zip(other, |a, b| u32::from(a == b).wrapping_neg())
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        self.zip(other, |a, b| u32::from(a as i32 > b as i32).wrapping_neg())
    }

    #[inline(always)]
    fn bits(self) -> u16 {
        (0..LANES).map(|lane| self.0[lane] & 1 << lane).sum::<u32>() as u16
    }

    #[inline(always)]
    fn compress(self, wanted: u16, out: &mut [u32; LANES]) {
        let mut count = 0;
        for (lane, value) in self.0.into_iter().enumerate() {
            out[count % LANES] = value;
            count += usize::from(wanted >> lane & 1);
        }
    }

    #[inline(always)]
    fn largest_sums(self) -> [u32; 2] {
        let largest = |first: usize, shift: u32| {
            self.0[first..][..4].iter().fold(0, |most, lane| most.max(lane >> shift & 0xffff))
        };
        let sum = |first| largest(first, 16) + largest(first, 0);
        [sum(0).max(sum(4)), sum(8).max(sum(12))]
    }
}
