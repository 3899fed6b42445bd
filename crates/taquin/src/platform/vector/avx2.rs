//! Vectors as two AVX2 registers.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{LANES, Lanes, Vector, VectorWork};

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(in crate::platform) fn run(work: impl VectorWork) {
    work.run::<Avx2>();
}

/// Only [`run`] names this type, so its methods run only on a CPU with AVX2.
#[derive(Clone, Copy)]
struct Avx2(__m256i, __m256i);

/// For each set of eight bits, a list of its members.
static MEMBERS: [[u8; 8]; 256] = {
    let (mut lists, mut set) = ([[0; 8]; 256], 0_usize);
    while set < 256 {
        let (mut rest, mut count) = (set, 0);
        while rest != 0 {
            lists[set][count] = rest.trailing_zeros() as u8;
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        set += 1;
    }
    lists
};

/// Makes methods that are one instruction on each half of two vectors.
macro_rules! binary {
    ($($name:ident: $instruction:ident),*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            // SAFETY: the CPU has AVX2.
            unsafe { Self($instruction(self.0, other.0), $instruction(self.1, other.1)) }
        }
    )*};
}

#[inline]
#[target_feature(enable = "avx2")]
fn mul_high(half: __m256i, factors: __m256i) -> __m256i {
    let even = _mm256_srli_epi64::<32>(_mm256_mul_epu32(half, factors));
    let odd = _mm256_mul_epu32(_mm256_srli_epi64::<32>(half), factors);
    _mm256_blend_epi32::<0b1010_1010>(even, odd)
}

#[inline]
#[target_feature(enable = "avx2")]
fn compress(half: __m256i, wanted: u8) -> [u32; 8] {
    let members = _mm_cvtsi64_si128(i64::from_le_bytes(MEMBERS[usize::from(wanted)]));
    bytemuck::cast(_mm256_permutevar8x32_epi32(half, _mm256_cvtepu8_epi32(members)))
}

#[inline]
#[target_feature(enable = "avx2")]
fn largest_sum(half: __m256i) -> u32 {
    let of_two = _mm256_max_epu16(half, _mm256_shuffle_epi32::<0b1011_0001>(half));
    let of_four = _mm256_max_epu16(of_two, _mm256_shuffle_epi32::<0b0100_1110>(of_two));
    let sums = _mm256_madd_epi16(of_four, _mm256_set1_epi16(1));
    let (first, second) = (_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
    _mm_cvtsi128_si32(_mm_max_epu32(first, second)) as u32
}

impl Vector for Avx2 {
    binary!(add: _mm256_add_epi32, sub: _mm256_sub_epi32, mul: _mm256_mullo_epi32);
    binary!(and: _mm256_and_si256, or: _mm256_or_si256, xor: _mm256_xor_si256);
    binary!(shift_left_by: _mm256_sllv_epi32, shift_right_by: _mm256_srlv_epi32);
    binary!(equals: _mm256_cmpeq_epi32, exceeds: _mm256_cmpgt_epi32);

    #[inline(always)]
    fn load(lanes: &Lanes) -> Self {
        let [first, second]: [__m256i; 2] = bytemuck::cast(lanes.0);
        Self(first, second)
    }

    #[inline(always)]
    fn store(self) -> Lanes {
        Lanes(bytemuck::cast([self.0, self.1]))
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        // SAFETY: the CPU has AVX2.
        unsafe { Self(_mm256_set1_epi32(value as i32), _mm256_set1_epi32(value as i32)) }
    }

    #[inline(always)]
    fn mul_high(self, factor: u32) -> Self {
        let Self(factors, _) = Self::splat(factor);
        // SAFETY: the CPU has AVX2.
        unsafe { Self(mul_high(self.0, factors), mul_high(self.1, factors)) }
    }

    #[inline(always)]
    fn bits(self) -> u16 {
        // SAFETY: the CPU has AVX2.
        unsafe {
            let (first, second) = (_mm256_castsi256_ps(self.0), _mm256_castsi256_ps(self.1));
            (_mm256_movemask_ps(first) | _mm256_movemask_ps(second) << 8) as u16
        }
    }

    #[inline(always)]
    fn compress(self, wanted: u16, out: &mut [u32; LANES]) {
        let [first, second] = wanted.to_le_bytes();
        // SAFETY: the CPU has AVX2.
        let halves = unsafe { [compress(self.0, first), compress(self.1, second)] };
        out[..8].copy_from_slice(&halves[0]);
        out[first.count_ones() as usize..][..8].copy_from_slice(&halves[1]);
    }

    #[inline(always)]
    fn largest_sums(self) -> [u32; 2] {
        // SAFETY: the CPU has AVX2.
        unsafe { [largest_sum(self.0), largest_sum(self.1)] }
    }
}
